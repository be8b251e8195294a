mod puzzle;
mod rows;

use anyhow::Result;
use queenly::Solution;
use queenly::build::{self, Construction};

use crate::context::Context;
use crate::exit::{self, Answer};
use crate::output::{Output, OutputArgs};
use crate::problem::ProblemArgs;
use rows::Rows;

/// Print one solution, at any size
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly solve 8
  queenly solve 1000000 --method random --seed 7
  queenly solve 8 --queen b5 --queen d4
  queenly solve puzzle.param --timeout 60
  queenly solve 10^18 --rows 1-5
  queenly solve 33 --method divide --format svg > tiles.svg")]
pub struct Args {
    /// How to find it [default: formula; a search for a puzzle]
    #[arg(long, short, value_enum, ignore_case = true)]
    method: Option<Method>,
    /// Makes a random solution repeatable [default: picked and noted]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Print only the columns of rows A to B, counted from 1
    #[arg(long, value_name = "A-B", allow_hyphen_values = true, value_parser = Rows::parse)]
    rows: Option<Rows>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// A closed form, up to 10^18
    Formula,
    /// Divide and conquer, up to 10^18; pictures show its tiles
    Divide,
    /// Another solution for each seed, up to 10^9
    Random,
    /// The lexicographically first, with up to 64 open rows
    First,
}

pub fn run(args: Args, context: &Context) -> Result<Answer> {
    let Some(size) = args.problem.plain_size()? else { return puzzle::run(&args, context) };
    let construct = match args.method {
        None | Some(Method::Formula) => build::formula,
        Some(Method::Divide) => build::divide,
        Some(Method::First) => return puzzle::run(&args, context),
        Some(Method::Random) => return random(&args, size, context),
    };
    if args.seed.is_some() {
        context.note("note: --seed changes nothing here; it is for --method random");
    }
    match construct(size)? {
        Some(board) => args.print_construction(&board, context),
        None => Ok(none(size)),
    }
}

fn random(args: &Args, size: u64, context: &Context) -> Result<Answer> {
    let output = args.open(size, context)?;
    let seed = context.seed(args.seed);
    let Some(solution) = build::random(size, seed, &context.control)? else { return Ok(none(size)) };

    args.print(&solution, output)
}

fn none(size: u64) -> Answer {
    exit::say(&format!("there is no solution for {size}: only 2 and 3 have none"));
    Answer::No
}

impl Args {
    /// Refuses rows or a format that do not suit the size, before any work is done.
    fn open(&self, size: u64, context: &Context) -> Result<Output> {
        let Some(rows) = self.rows else { return self.output.single(size, context) };
        rows.on_board(size)?;
        Ok(self.output.open(rows::format(self.output.format)?, context))
    }

    fn print(&self, solution: &Solution, mut output: Output) -> Result<Answer> {
        let columns = solution.columns();
        match self.rows.map(|rows| rows.on_board(columns.len() as u64)).transpose()? {
            Some(rows) => output.columns(&columns[rows.start as usize..rows.end as usize])?,
            None => output.columns(columns)?,
        }
        output.finish()?;
        Ok(Answer::Yes)
    }

    fn print_construction(&self, board: &Construction, context: &Context) -> Result<Answer> {
        let mut output = self.open(board.size(), context)?;
        match self.rows {
            Some(rows) => output.stream(board.columns(rows.on_board(board.size())?))?,
            None => board.write(&mut output)?,
        }
        output.finish()?;
        Ok(Answer::Yes)
    }
}
