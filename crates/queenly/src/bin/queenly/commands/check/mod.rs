mod printer;
mod sheet;

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use printer::{Printer, Row};
use queenly::check::{Checker, Mark, Marker, Scope, StudentMark, Submission};
use queenly::write::Writer;
use queenly::{Board, Error, Label, Puzzle, Rules};

use crate::context::Context;
use crate::exit::{self, Answer};
use crate::input::{self, InputArgs, is_standard_input};
use crate::output::OutputArgs;
use crate::problem::ConstraintArgs;

/// Say whether each board is a solution, and why not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 2 4 1 3 | queenly check
  queenly check answers.txt --problem 8 --all    are these the 92 solutions?
  queenly check class/*.txt --problem 8 --csv    a row for each student
  queenly check class/*.txt --problem class.svg --one-each --csv
  queenly check responses.csv --problem set.txt --csv
  queenly check search.log --problem 8 --last
  queenly check mine.txt --problem puzzle.param
  queenly check mine.txt --rules toroidal
  queenly check mine.txt --format svg > attacks.svg")]
#[command(mut_arg("format", |format| format.help("Also print every board so [default: draw wrong boards on a terminal]")))]
pub(crate) struct Args {
    /// Files of one board or many, in any common form; `-` is standard input. Several get a line each, as do the rows of a form's export
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also demand this size, or this puzzle file's size and constraints; many puzzles take an answer each
    #[arg(long, short, allow_negative_numbers = true)]
    problem: Option<String>,
    /// Hold each file against its own puzzle of the set: by a name, id or number that it gives, or else in order
    #[arg(long, requires = "problem")]
    one_each: bool,
    /// Demand every solution of the problem, each once
    #[arg(long, requires = "problem")]
    all: bool,
    /// With --all: demand one solution from each class of rotations and reflections
    #[arg(long, requires = "all")]
    unique: bool,
    /// Judge only the last board of each file, as in the log of a search
    #[arg(long, conflicts_with = "all")]
    last: bool,
    /// Judge only what is inside the last <answer> tag or \boxed{} of each file
    #[arg(long)]
    tagged: bool,
    /// Print one JSON object for each board
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print one JSON object for each file, with its score and the result of --all
    #[arg(long, conflicts_with_all = ["format", "json"])]
    json_summary: bool,
    /// Print one row for each file, with its score, for a spreadsheet
    #[arg(long, conflicts_with_all = ["format", "json", "json_summary"])]
    csv: bool,
    /// How many faults of each kind to list; counts are always complete
    #[arg(long, value_name = "K", default_value_t = 20, value_parser = clap::value_parser!(u16).range(..=1000))]
    max_listed: u16,
    #[command(flatten)]
    constraints: ConstraintArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

enum Problem {
    /// Of any size.
    Any(Rules),
    /// Unlike a puzzle, it may be as large as any board.
    Size(u64),
    /// One, or one for each answer.
    Puzzles(Vec<Puzzle>, Vec<Label>),
}

impl Problem {
    /// Has a writer draw by the rules of the problem that the board of this number answers.
    fn set_on(&self, number: u64, writer: &mut Writer<impl io::Write>) {
        match self {
            Self::Any(rules) if *rules != Rules::CLASSIC => writer.set_rules(*rules),
            Self::Puzzles(puzzles, _) => {
                writer.set_puzzle(&puzzles[(number as usize).min(puzzles.len()) - 1])
            }
            _ => {}
        }
    }
}

const CANNOT_OPEN: &str = "cannot open it: ";

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    let problem = args.problem(context)?;
    let marker = args.marker(&problem)?.control(&context.control);
    let mut printer = Printer::new(&args, &problem, context);
    let marked = if args.one_each { mark_one_each } else { mark_each_file };
    // The files that were marked before a stop keep their rows.
    let abandoned =
        marked(&args, &marker, &mut printer, context).inspect_err(|_| drop(printer.end_sheet()))?;
    let count = |verdict| printer.marks.iter().filter(|mark| mark.verdict() == verdict).count();
    let [right, wrong, unreadable] = ["right", "wrong", "unreadable"].map(count);
    let answer = match (unreadable, wrong) {
        (0, 0) => Answer::Yes,
        (0, _) => Answer::No,
        _ => Answer::Unreadable,
    };
    if let Some(so_far) = abandoned {
        return Ok(if answer == Answer::Yes { so_far } else { answer });
    }
    printer.end_sheet()?;
    if printer.is_batch {
        let (marks, noun) = (printer.marks.len(), if printer.has_rows { "row" } else { "file" });
        let plural = if marks == 1 { "" } else { "s" };
        printer.conclusion(format_args!(
            "{marks} {noun}{plural}: {right} right, {wrong} wrong, {unreadable} unreadable"
        ))?;
    }
    let warning = marker.one_each_warning(&printer.marks).filter(|_| !args.one_each);
    let is_whole = printer.is_batch || unreadable == 0;
    printer.finish(is_whole)?;
    warning.inspect(|warning| exit::say(&format!("warning: {warning}: for a puzzle each, say --one-each")));
    Ok(answer)
}

/// Reads all the files first, since the pairing of each depends on the others.
fn mark_one_each(
    args: &Args,
    marker: &Marker,
    printer: &mut Printer,
    context: &Context,
) -> Result<Option<Answer>> {
    let (mut paths, mut submissions) = (Vec::new(), Vec::new());
    for path in &args.files {
        let name = input::name(path);
        match input::open(path, context) {
            Ok(source) => submissions.extend(marker.submissions(&name, source, args.files.len() == 1)),
            Err(cause) => submissions.push(Submission::unreadable(&name, format!("{CANNOT_OPEN}{cause}"))),
        }
        paths.resize(submissions.len(), path);
    }
    let class = marker.mark_one_each(&submissions)?;
    for ((path, submission), marked) in paths.into_iter().zip(&submissions).zip(class.marks) {
        printer.submission(path, submission.line, marked)?;
    }
    printer.conclusion(class.pairing)?;
    class.notes.iter().try_for_each(|note| printer.note(note)).map(|()| None)
}

/// Gives the answer so far if the output was closed, and the input may have no end.
fn mark_each_file(
    args: &Args,
    marker: &Marker,
    printer: &mut Printer,
    context: &Context,
) -> Result<Option<Answer>> {
    // What is wrong with the problem is said once, and not of each file.
    marker.read(io::empty())?;
    for path in &args.files {
        let mut source = match input::open(path, context) {
            Ok(source) => BufReader::with_capacity(1 << 14, source),
            Err(cause) => {
                printer.file(path, Mark::unreadable(format!("{CANNOT_OPEN}{cause}")))?;
                continue;
            }
        };
        let is_marking = args.problem.is_some() || args.csv || args.json_summary;
        if is_marking && source.fill_buf().is_ok_and(Submission::could_be_export) {
            for submission in marker.submissions(&input::name(path), source, false) {
                printer.submission(path, submission.line, marker.mark_submission(&submission)?)?;
            }
        } else if let Some(so_far) = mark_stream(path, source, marker, printer)? {
            return Ok(Some(so_far));
        }
    }
    Ok(None)
}

/// Prints the boards of a file as they come. An error is one of the whole command, such as a failed write.
fn mark_stream(
    path: &Path,
    source: impl Read,
    marker: &Marker,
    printer: &mut Printer,
) -> Result<Option<Answer>> {
    let (mut marking, row) = (marker.read(source)?, Row::new(path, None, StudentMark::default()));
    let (mut boards, mut so_far, mut failure) = (marking.by_ref().peekable(), Answer::Incomplete, None);
    let (has_end, mut is_first) = (!is_standard_input(path) && path.is_file(), true);
    while let Some(marked) =
        boards.next().and_then(|marked| marked.map_err(|error| failure = Some(error)).ok())
    {
        so_far = if marked.report.is_valid() { so_far } else { Answer::No };
        printer.board(
            &row,
            &marked,
            std::mem::take(&mut is_first) && marked.number == 1 && boards.peek().is_none(),
        )?;
        if printer.is_closed && !has_end && boards.peek().is_some() {
            return Ok(Some(so_far));
        }
    }
    match failure.map_or_else(|| marking.finish(), Err) {
        Err(Error::Stopped) => Err(Error::Stopped.into()),
        mark => printer.file(path, mark.unwrap_or_else(Mark::unreadable)).map(|()| None),
    }
}

impl Args {
    fn marker<'a>(&self, problem: &'a Problem) -> Result<Marker<'a>> {
        let checker = match problem {
            Problem::Any(rules) => Checker::for_rules(*rules)?,
            Problem::Size(size) => Checker::for_size(*size),
            Problem::Puzzles(puzzles, _) => Checker::for_puzzle(&puzzles[0]),
        };
        let scope = match self {
            Self { unique: true, .. } => Scope::AllUnique,
            Self { all: true, .. } => Scope::All,
            Self { last: true, .. } => Scope::Last,
            _ => Scope::Each,
        };
        let marker =
            Marker::new(checker.listing(self.max_listed.into())).options(self.input.options()).scope(scope);
        let marker = marker.tagged(self.tagged).partial_credit(self.csv || self.json_summary);
        Ok(match problem {
            Problem::Puzzles(puzzles, labels) if puzzles.len() > 1 || self.one_each => {
                marker.for_each(puzzles).labelled(labels)
            }
            _ => marker,
        })
    }

    fn problem(&self, context: &Context) -> Result<Problem> {
        let from_standard_input = self.files.iter().filter(|path| is_standard_input(path)).count();
        ensure!(from_standard_input < 2, "standard input can be read only once");
        let rules = self.constraints.rules.rules()?;
        let Some(problem) = &self.problem else {
            ensure!(
                self.constraints.is_empty(),
                "--queen, --block, --wall, --diagonals and --id need --problem, such as --problem 8"
            );
            return Ok(Problem::Any(rules));
        };
        ensure!(
            problem != "-" || from_standard_input == 0,
            "the problem and the boards cannot both come from standard input"
        );
        // --from and --base describe the boards. A puzzle file's form says what it counts from.
        let mut problems = self.constraints.problems(problem, &self.input.only_star())?;
        if let Some(queenly::Problem::Size(size)) = problems.only().filter(|_| !self.all) {
            ensure!(
                size <= Board::MAX_SIZE.into(),
                "check takes boards up to {}, and this is {size}",
                Board::MAX_SIZE
            );
            return Ok(Problem::Size(size));
        }
        let settled = |puzzle: Puzzle| Ok(puzzle.settled(&context.control)?.unwrap_or(puzzle));
        let labels = std::mem::take(&mut problems.labels);
        Ok(Problem::Puzzles(
            problems.into_puzzles()?.into_iter().map(settled).collect::<Result<_>>()?,
            labels,
        ))
    }
}
