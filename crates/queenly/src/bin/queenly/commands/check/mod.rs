mod printer;
mod sheet;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use printer::Printer;
use queenly::check::{Checker, Mark, Marker, Scope};
use queenly::write::Writer;
use queenly::{Board, Error, Puzzle, Rules};

use crate::context::Context;
use crate::exit::Answer;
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
  queenly check search.log --problem 8 --last
  queenly check mine.txt --problem puzzle.param
  queenly check mine.txt --rules toroidal
  queenly check mine.txt --format svg > attacks.svg")]
#[command(mut_arg("format", |format| format.help("Also print every board so [default: draw wrong boards on a terminal]")))]
pub(crate) struct Args {
    /// Files of one board or many, in any common form; `-` is standard input. Several get a line each
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also demand this size, or this puzzle file's size and constraints; many puzzles take an answer each
    #[arg(long, short, allow_negative_numbers = true)]
    problem: Option<String>,
    /// Demand every solution of the problem, each once
    #[arg(long, requires = "problem")]
    all: bool,
    /// With --all: demand one solution from each class of rotations and reflections
    #[arg(long, requires = "all")]
    unique: bool,
    /// Judge only the last board of each file, as in the log of a search
    #[arg(long, conflicts_with = "all")]
    last: bool,
    /// Print one JSON object for each board
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print one JSON object for each file, with the result of --all
    #[arg(long, conflicts_with_all = ["format", "json"])]
    json_summary: bool,
    /// Print one row for each file, for a spreadsheet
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
    Puzzles(Vec<Puzzle>),
}

impl Problem {
    /// Has a writer draw by the rules of the problem that the board of this number answers.
    fn set_on(&self, number: u64, writer: &mut Writer<impl io::Write>) {
        match self {
            Self::Any(rules) if *rules != Rules::CLASSIC => writer.set_rules(*rules),
            Self::Puzzles(puzzles) => writer.set_puzzle(&puzzles[(number as usize).min(puzzles.len()) - 1]),
            _ => {}
        }
    }
}

/// A file of answers, and its names in words and in JSON.
struct File<'a> {
    path: &'a Path,
    name: String,
    json_name: String,
}

const CANNOT_OPEN: &str = "cannot open it: ";

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    let problem = args.problem(context)?;
    let marker = args.marker(&problem)?.control(&context.control);
    // What is wrong with the problem is said once, and not of each file.
    marker.read(io::empty())?;
    let mut printer = Printer::new(&args, &problem, context);
    let (mut right, mut wrong, mut unreadable) = (0, 0, 0);
    for path in &args.files {
        let file = File::new(path);
        // The files that were marked before a stop keep their rows.
        let ending =
            mark(&file, &marker, &mut printer, context).inspect_err(|_| drop(printer.end_sheet()))?;
        let outcome = match ending {
            Ending::Marked(mark) => Ok(*mark),
            Ending::Unreadable(cause) => Err(cause),
            Ending::Abandoned { .. } if unreadable > 0 => return Ok(Answer::Unreadable),
            Ending::Abandoned { has_wrong } => {
                return Ok(if has_wrong || wrong > 0 { Answer::No } else { Answer::Incomplete });
            }
        };
        match &outcome {
            Ok(mark) if mark.is_right() => right += 1,
            Ok(_) => wrong += 1,
            Err(_) => unreadable += 1,
        }
        printer.file(&file, &outcome)?;
    }
    printer.end_sheet()?;
    if args.is_batch() {
        let files = args.files.len();
        printer.conclusion(format_args!(
            "{files} files: {right} right, {wrong} wrong, {unreadable} unreadable"
        ))?;
    }
    printer.finish(args.is_batch() || unreadable == 0)?;
    Ok(match (unreadable, wrong) {
        (0, 0) => Answer::Yes,
        (0, _) => Answer::No,
        _ => Answer::Unreadable,
    })
}

enum Ending {
    Marked(Box<Mark>),
    Unreadable(String),
    /// The output was closed, and the input may have no end.
    Abandoned {
        has_wrong: bool,
    },
}

/// Prints the boards of a file. An error is one of the whole command, such as a failed write.
fn mark(file: &File, marker: &Marker, printer: &mut Printer, context: &Context) -> Result<Ending> {
    let unreadable = |error| match error {
        Error::Stopped => Err(error.into()),
        _ => Ok(Ending::Unreadable(error.to_string())),
    };
    let mut marking = match input::open(file.path, context) {
        Ok(source) => marker.read(source)?,
        Err(cause) => return Ok(Ending::Unreadable(format!("{CANNOT_OPEN}{cause}"))),
    };
    let (mut boards, mut has_wrong) = (marking.by_ref().peekable(), false);
    let has_end = !is_standard_input(file.path) && file.path.is_file();
    while let Some(marked) = boards.next() {
        let marked = match marked {
            Ok(marked) => marked,
            Err(error) => return unreadable(error),
        };
        has_wrong |= !marked.report.is_valid();
        printer.board(file, &marked, marked.number == 1 && boards.peek().is_none())?;
        if printer.is_closed && !has_end && boards.peek().is_some() {
            return Ok(Ending::Abandoned { has_wrong });
        }
    }
    marking.finish().map_or_else(unreadable, |mark| Ok(Ending::Marked(mark.into())))
}

fn verdict(outcome: &Result<Mark, String>) -> &'static str {
    match outcome {
        Ok(mark) if mark.is_right() => "right",
        Ok(_) => "wrong",
        Err(_) => "unreadable",
    }
}

impl<'a> File<'a> {
    fn new(path: &'a Path) -> Self {
        let json_name = printer::terminal_safe_json(&path.to_string_lossy().into());
        Self { path, name: input::name(path), json_name }
    }

    /// Why it is unreadable, as a message of its own.
    fn blame(&self, cause: &str) -> String {
        match cause.strip_prefix(CANNOT_OPEN) {
            Some(cause) => format!("cannot open {}: {cause}", self.name),
            None => format!("{}: {cause}", self.name),
        }
    }
}

impl Args {
    fn is_batch(&self) -> bool {
        self.files.len() > 1
    }

    fn marker<'a>(&self, problem: &'a Problem) -> Result<Marker<'a>> {
        let checker = match problem {
            Problem::Any(rules) => Checker::for_rules(*rules)?,
            Problem::Size(size) => Checker::for_size(*size),
            Problem::Puzzles(puzzles) => Checker::for_puzzle(&puzzles[0]),
        };
        let scope = match self {
            Self { unique: true, .. } => Scope::AllUnique,
            Self { all: true, .. } => Scope::All,
            Self { last: true, .. } => Scope::Last,
            _ => Scope::Each,
        };
        let marker =
            Marker::new(checker.listing(self.max_listed.into())).options(self.input.options()).scope(scope);
        Ok(match problem {
            Problem::Puzzles(puzzles) if puzzles.len() > 1 => marker.for_each(puzzles),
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
        let problems = self.constraints.problems(problem, &self.input.only_star())?;
        if let Some(queenly::Problem::Size(size)) = problems.only().filter(|_| !self.all) {
            ensure!(
                size <= Board::MAX_SIZE.into(),
                "check takes boards up to {}, and this is {size}",
                Board::MAX_SIZE
            );
            return Ok(Problem::Size(size));
        }
        let settled = |puzzle: Puzzle| Ok(puzzle.settled(&context.control)?.unwrap_or(puzzle));
        problems.into_puzzles()?.into_iter().map(settled).collect::<Result<_>>().map(Problem::Puzzles)
    }
}
