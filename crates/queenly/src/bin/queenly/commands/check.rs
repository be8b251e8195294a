use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use queenly::Board;
use queenly::check::{Checker, Report, RollCall};
use queenly::puzzle::Puzzle;
use queenly::write::{Format, Writer};

use crate::context::Context;
use crate::exit::Answer;
use crate::input::{Boards, InputArgs, is_standard_input};
use crate::output::{self, Output, OutputArgs};
use crate::problem::ConstraintArgs;
use crate::size::{looks_like_size, parse_size};

/// Say whether each board is a solution, and why not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 2 4 1 3 | queenly check
  queenly check answers.txt --problem 8 --all    are these the 92 solutions?
  queenly check mine.txt --problem puzzle.param
  queenly check mine.txt --format svg > attacks.svg")]
#[command(mut_arg("format", |format| format.help("Also print every board so [default: draw wrong boards on a terminal]")))]
pub struct Args {
    /// A file of one board or many, in any common form; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Also demand this size, or this puzzle file's size and constraints
    #[arg(long, short, allow_negative_numbers = true)]
    problem: Option<String>,
    /// Demand every solution of the problem, each once
    #[arg(long, requires = "problem")]
    all: bool,
    /// Print one JSON object for each board
    #[arg(long, conflicts_with = "format")]
    json: bool,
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
    Any,
    /// Unlike a puzzle, it may be as large as any board.
    Size(u64),
    Puzzle(Puzzle),
}

pub fn run(args: Args, context: &Context) -> Result<Answer> {
    let problem = args.problem()?;
    let (checker, mut roll_call) = match &problem {
        Problem::Any => (Checker::new(), None),
        Problem::Size(size) => (Checker::for_size(*size), None),
        Problem::Puzzle(puzzle) => (
            Checker::for_puzzle(puzzle),
            args.all.then(|| RollCall::new(puzzle, &context.control)).transpose()?,
        ),
    };
    let checker = checker.listing(args.max_listed.into());
    let mut boards = Boards::open(&args.file, args.input.options(), context)?.peekable();
    let mut printer = Printer::new(&args, context);
    let (mut count, mut wrong) = (0u64, 0u64);
    while let Some((line, board)) = boards.next().transpose()? {
        count += 1;
        let report = checker.check(&board);
        wrong += u64::from(!report.is_valid());
        let is_alone = count == 1 && boards.peek().is_none();
        printer.board(&board, &report, (!is_alone).then_some((count, line)))?;
        roll_call.iter_mut().for_each(|roll_call| roll_call.add(&board));
    }
    match (count, wrong) {
        (1, _) => {}
        (_, 0) => printer.conclusion(format_args!("{count} boards: all valid"))?,
        _ => printer.conclusion(format_args!("{count} boards: {} valid, {wrong} wrong", count - wrong))?,
    }
    let attendance = roll_call.map(|roll_call| roll_call.finish(args.max_listed.into())).transpose()?;
    attendance.iter().try_for_each(|attendance| printer.conclusion(attendance))?;
    printer.finish()?;
    let is_right = wrong == 0 && attendance.is_none_or(|attendance| attendance.is_complete());
    Ok(if is_right { Answer::Yes } else { Answer::No })
}

impl Args {
    fn problem(&self) -> Result<Problem> {
        let Some(problem) = &self.problem else {
            ensure!(
                self.constraints.is_empty(),
                "--queen, --block and --diagonals need --problem, such as --problem 8"
            );
            return Ok(Problem::Any);
        };
        if looks_like_size(problem) && self.constraints.is_empty() && !self.all {
            let size = parse_size(problem)?;
            ensure!(
                size <= Board::MAX_SIZE.into(),
                "check takes boards up to {}, and this is {size}",
                Board::MAX_SIZE
            );
            return Ok(Problem::Size(size));
        }
        ensure!(
            problem != "-" || !is_standard_input(&self.file),
            "the problem and the boards cannot both come from standard input"
        );
        // --from and --base describe the boards. A puzzle file's form says what it counts from.
        self.constraints.puzzle(problem, &self.input.only_star()).map(Problem::Puzzle)
    }
}

/// Verdicts go to standard output, unless a picture has that to itself.
struct Printer<'a> {
    args: &'a Args,
    context: &'a Context,
    text: BufWriter<Box<dyn Write>>,
    picture: Option<Output>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args, context: &'a Context) -> Self {
        let picture =
            (args.output.format == Some(Format::Svg)).then(|| args.output.open(Format::Svg, context));
        let text: Box<dyn Write> =
            if picture.is_some() { Box::new(io::stderr()) } else { Box::new(output::stdout()) };
        Self { args, context, text: BufWriter::with_capacity(1 << 16, text), picture }
    }

    /// `place` is the board's number and line, if it is one of several.
    fn board(&mut self, board: &Board, report: &Report, place: Option<(u64, u64)>) -> Result<()> {
        if self.args.json {
            return Ok(writeln!(self.text, "{}", report.to_json())?);
        }
        if let Some((number, line)) = place {
            write!(self.text, "board {number} (line {line}): ")?;
        }
        writeln!(self.text, "{report}")?;
        let is_worth_drawing = || !report.is_valid() && output::fits_terminal(board.size().into());
        if let Some(picture) = &mut self.picture {
            picture.board(board)?;
        } else if let Some(format) =
            self.args.output.format.or_else(|| is_worth_drawing().then_some(Format::Board))
        {
            let mut drawing =
                Writer::new(&mut self.text, self.args.output.style(format)).under(&self.context.control);
            drawing.board(board)?;
            drawing.finish()?;
        }
        Ok(())
    }

    /// Stays out of the JSON, which has one object for each board and no other.
    fn conclusion(&mut self, conclusion: impl Display) -> Result<()> {
        if self.args.json {
            self.text.flush()?;
            self.context.note(conclusion);
            return Ok(());
        }
        Ok(writeln!(self.text, "{conclusion}")?)
    }

    fn finish(mut self) -> Result<()> {
        self.picture.map(Writer::finish).transpose()?;
        Ok(self.text.flush()?)
    }
}
