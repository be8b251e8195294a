mod boards;
mod key;
mod sink;

use std::collections::HashSet;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use queenly::check::Roster;
use queenly::generate::{Clues, Recipe, Split};
use queenly::reasoning::Difficulty;
use queenly::write::Format;
use queenly::{Puzzle, Rules, Student};

use crate::context::Context;
use crate::exit::{self, Answer};
use crate::input;
use crate::output::OutputArgs;
use crate::progress::Progress;
use crate::size::{parse_range, parse_size};
use key::Key;
use sink::Sink;

/// Make puzzles with exactly one solution: one, a sheet with its answer key, or a graded data set
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly puzzle 10
  queenly puzzle 20 --seed 7 > puzzle.txt; queenly solve puzzle.txt
  queenly puzzle 8 --count 12 --difficulty easy --format svg --key key.svg > sheet.svg
  queenly puzzle 8 --roster class.csv --distinct-answers --title 'Week 3' --format svg > class.svg
  queenly puzzle 12 --count 100000 --unique --prompt --split train=90,test=10 > set.jsonl
  queenly puzzle 7-11 --rules regions --level 3 --symmetry
  queenly puzzle 10 --rules regions --stars 2
  queenly puzzle --year 2027 > year.jsonl")]
#[command(mut_arg("format", |format| format.help("grid, board, json or svg [default: board on a terminal that it fits, otherwise grid]")))]
pub(crate) struct Args {
    /// The board size or a range of sizes, up to 64; with blocked squares 32, and with regions 20
    #[arg(value_name = "N", allow_negative_numbers = true, required_unless_present_any = ["year", "symmetry"])]
    size: Option<String>,
    /// How many different puzzles of each size, and for each student; exit with 3 if there are fewer
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count, default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a new one, noted on standard error]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// easy: forced squares are enough; medium: it needs arguments across lines or regions; hard: it needs trial
    #[arg(long, value_name = "easy|medium|hard")]
    difficulty: Option<Difficulty>,
    #[command(flatten)]
    boards: boards::BoardArgs,
    /// From A to B clues, or just A [default: no clue can be spared]
    #[arg(long, value_name = "A-B", allow_hyphen_values = true, value_parser = givens)]
    givens: Option<RangeInclusive<u32>>,
    /// What the clues are [default: queens]
    #[arg(long, value_enum, ignore_case = true)]
    clues: Option<ClueName>,
    /// regions, for boards like the daily game's; or toroidal, super or semi
    #[arg(long, value_name = "RULES")]
    rules: Vec<Rules>,
    /// Puzzles with no solution, and no obvious reason
    #[arg(long)]
    impossible: bool,
    /// No puzzle is a rotation or reflection of another
    #[arg(long)]
    unique: bool,
    /// No two puzzles have the same solution
    #[arg(long)]
    distinct_answers: bool,
    /// Make puzzles for each student in this list or table; svg gives each a page
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The heading of each page of svg
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// How many puzzles a page of svg has, up to 20 [default: as many as their size allows]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count)]
    per_page: Option<u64>,
    /// As --json, with a prompt for a language model and the answer that it asks for
    #[arg(long, conflicts_with = "format")]
    prompt: bool,
    /// As --json, with each puzzle's part, as in train=80,test=20; parts share no puzzle, image or answer
    #[arg(long, value_name = "PARTS", conflicts_with = "format")]
    split: Option<Split>,
    /// Print a JSON object for each: the puzzle, its id, its solution, its difficulty and the measures behind that
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write the answers to this file, as pages if the puzzles are svg; it replaces only an earlier key
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ClueName {
    /// Given queens
    Queens,
    /// Blocked squares
    #[value(alias = "blocked")]
    Blocks,
    /// The same as --rules regions
    Regions,
}

fn count(text: &str) -> Result<u64, &'static str> {
    parse_size(text).map_err(|_| "expected a number of at least 1")
}

fn givens(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (fewest, most) =
        text.split_once(['-', '–']).or_else(|| text.split_once("..")).unwrap_or((text, text));
    let ends = fewest.trim().parse().ok().zip(most.trim().parse().ok());
    ends.map(|(fewest, most)| fewest..=most).ok_or("expected a range such as 3-5, or one number")
}

impl Args {
    fn recipes(&self) -> Result<Vec<Recipe>> {
        let sizes = match &self.size {
            Some(size) => parse_range(size)?.map_or_else(|| parse_size(size).map(|size| size..=size), Ok)?,
            None => self.boards.usual_sizes()?,
        };
        sizes.map(|size| self.recipe(size)).collect()
    }

    fn recipe(&self, size: u64) -> Result<Recipe> {
        let limit = Puzzle::MAX_EXPLAINED_SIZE.into();
        ensure!(size <= limit, queenly::Error::TooLarge { what: "the size of a new puzzle", limit, size });
        let mut recipe = Recipe::new(size as u32);
        recipe.rules.regions = self.clues == Some(ClueName::Regions);
        recipe.rules = self.rules.iter().try_fold(recipe.rules, |all, &more| all.and(more))?;
        self.boards.add_to(&mut recipe)?;
        ensure!(
            !recipe.rules.regions || self.clues != Some(ClueName::Queens),
            "a board of regions has no givens and no other clues"
        );
        recipe.clues = if self.clues == Some(ClueName::Blocks) { Clues::Blocks } else { Clues::Queens };
        (recipe.givens, recipe.difficulty) = (self.givens.clone(), self.difficulty);
        (recipe.impossible, recipe.unique) = (self.impossible, self.unique);
        recipe.distinct_answers = self.distinct_answers;
        Ok(recipe)
    }

    /// Without a roster, all the puzzles are for one student of whom nothing is known.
    fn students(&self, context: &Context) -> Result<Vec<Student>> {
        let Some(path) = &self.roster else { return Ok(vec![Student::default()]) };
        let name = input::name(path);
        let source = input::open(path, context).with_context(|| format!("cannot open {name}"))?;
        let Roster { students, notes, .. } = Roster::read(source).with_context(|| name.clone())?;
        notes.iter().for_each(|note| context.note(format_args!("note: {name}: {note}")));
        let (first, last) = (&students[0], &students[students.len() - 1]);
        context.note(format_args!("students: {}, from {first} to {last}", students.len()));
        Ok(students)
    }
}

pub(super) fn run(mut args: Args, context: &Context) -> Result<Answer> {
    args.size = args.size.or_else(|| args.boards.take_size());
    let (recipes, is_svg) = (args.recipes()?, args.output.format == Some(Format::Svg));
    if let Some(year) = args.boards.year {
        return boards::print_year(year, &recipes, context.seed(args.seed), context);
    }
    let students = args.students(context)?;
    let of_a_size = args.count.saturating_mul(students.len() as u64);
    let wanted = of_a_size.saturating_mul(recipes.len() as u64);
    ensure!(
        !is_svg || wanted <= Format::MAX_SHEET as u64,
        "a picture holds up to {} boards, and this is {wanted}",
        Format::MAX_SHEET
    );
    let mut sink = Sink::new(&recipes[recipes.len() - 1], &args, context)?;
    let seed = context.seed(args.seed);
    let mut sources = recipes
        .iter()
        .map(|recipe| recipe.puzzles(seed, &context.control))
        .collect::<queenly::Result<Vec<_>>>()?;
    let a_line_each = if recipes[0].rules.stars > 1 { Format::Json } else { Format::Columns };
    let key_style = args.output.style(if is_svg { Format::Svg } else { a_line_each });
    let pages = sink::pages(&args);
    let open_key = |path| Key::open(path, key_style, is_svg.then_some(pages));
    let mut key = args.key.as_deref().map(open_key).transpose()?;

    // On a terminal, the puzzles themselves show the progress.
    let progress = (!io::IsTerminal::is_terminal(&io::stdout())).then(|| Progress::start(context));
    let (mut made, mut answers) = (vec![0_u64; recipes.len()], HashSet::new());
    let ending = students.iter().try_for_each(|student| {
        for (size, puzzles) in sources.iter_mut().enumerate() {
            for _ in 0..args.count {
                if puzzles.size_hint().0 == 0 {
                    sink.flush()?;
                }
                let Some(graded) = puzzles.next().transpose()? else { break };
                sink.add(&graded, student)?;
                key.as_mut().map(|key| key.add(&graded, student)).transpose()?;
                answers.extend(graded.solution.filter(|_| args.roster.is_some()));
                made[size] += 1;
                progress.as_ref().inspect(|bar| bar.set(made.iter().sum::<u64>() as f64 / wanted as f64));
            }
        }
        anyhow::Ok(())
    });
    drop(progress);
    // The puzzles that were made before a stop are still printed, with their answers.
    let saved = key.map_or(Ok(()), Key::finish);
    saved.and(ending).and(sink.finish(context))?;
    let (puzzles, answers) = (made.iter().sum::<u64>(), answers.len() as u64);
    if (1..puzzles).contains(&answers) {
        context.note(format_args!(
            "note: the {puzzles} puzzles have only {answers} different answers; --distinct-answers gives each its own"
        ));
    }
    let mut shortfalls = recipes.iter().zip(made).zip(sources).filter(|((_, made), _)| *made < of_a_size);
    shortfalls.try_fold(Answer::Yes, |worst, ((recipe, made), puzzles)| {
        let (answer, why) = shortfall(recipe, made, of_a_size, puzzles.is_complete(), context)?;
        exit::say(&if recipes.len() > 1 { format!("size {}: {why}", recipe.size) } else { why });
        Ok(worst.max(answer))
    })
}

/// Why fewer puzzles were made than were wanted.
fn shortfall(
    recipe: &Recipe,
    made: u64,
    wanted: u64,
    is_complete: bool,
    context: &Context,
) -> Result<(Answer, String)> {
    if made == 0 {
        if let Some(why) = recipe.why_no_puzzle(&context.control)? {
            return Ok((Answer::No, format!("there is no puzzle, since {why}")));
        }
        let how = if is_complete { "there is" } else { "many tries found" };
        let what = recipe.level.map_or(String::new(), |level| format!(" and level {level}"));
        let advice = "try a larger size, or other options";
        return Ok((
            Answer::Incomplete,
            format!("{how} no such puzzle of size {}{what}: {advice}", recipe.size),
        ));
    }
    let how = if is_complete { "this kind has" } else { "many tries found" };
    let which = if recipe.distinct_answers { " with different answers" } else { "" };
    Ok((
        Answer::Incomplete,
        format!("the puzzles ran out: {how} only {made}{which}, of the {wanted} asked for"),
    ))
}
