mod explain;
mod first;
mod prefix;
mod proof;
mod rows;
mod set;

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};
use queenly::build::Construction;
use queenly::{Checkpoint, Method, Problem, Reason, Solution};

use crate::context::Context;
use crate::exit::{self, Answer};
use crate::output::{JsonAlias, Output, OutputArgs};
use crate::problem::ProblemArgs;
use prefix::Prefix;
use proof::Proof;
use rows::Rows;

/// Print one solution, at any size
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queenly solve 8
  queenly solve 1000000 --method random --seed 7
  queenly solve 8 --queen b5 --queen d4
  queenly solve puzzle.param --timeout 60
  queenly solve regions.txt --format svg > solved.svg
  queenly solve 8 --queen b5 --queen d4 --queen a3 --explain
  queenly solve regions.txt --hint --queen 1,3 --block 2,5
  queenly solve 62 --method first --proof 62.proof
  queenly solve 9 --rules toroidal --proof 9.pbp --proof-format veripb
  queenly solve 10^18 --rows 1-5
  queenly solve 33 --method divide --format svg > tiles.svg")]
pub(crate) struct Args {
    /// How to find it [default: formula; a search for a puzzle]
    #[arg(long, short, value_enum, ignore_case = true)]
    method: Option<MethodName>,
    /// Makes a random solution repeatable [default: picked and noted]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Print only the columns of rows A to B, counted from 1
    #[arg(long, value_name = "A-B", allow_hyphen_values = true, value_parser = Rows::parse)]
    rows: Option<Rows>,
    /// With --method first: pass over all that comes before these columns of the first open rows
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true, value_parser = Prefix::parse)]
    start: Option<Prefix>,
    /// With --method first: keep the work done in this file, and go on from it
    #[arg(long, value_name = "FILE", conflicts_with = "start")]
    checkpoint: Option<PathBuf>,
    /// Save why the puzzle is impossible, or why the solution is the first or the only one, for another program to check
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Which program that is [default: queenly]
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, requires = "proof")]
    proof_format: Option<proof::FormatName>,
    /// Print the reasoning that leads to it, step by step, and the puzzle's difficulty, level and score
    #[arg(long, conflicts_with_all = ["method", "seed", "rows", "start", "checkpoint", "proof"])]
    explain: bool,
    /// Print the steps to the next queen, or name a mistake; --queen and --block are the player's queens and crosses
    #[arg(long, conflicts_with_all = ["explain", "method", "seed", "rows", "start", "checkpoint", "proof"])]
    hint: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    json: JsonAlias,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MethodName {
    /// A closed form, up to 10^18
    Formula,
    /// Divide and conquer, up to 10^18; pictures show its tiles
    Divide,
    /// Another solution for each seed, up to 10^9
    Random,
    /// The lexicographically first, with up to 128 open rows
    First,
}

pub(super) fn run(args: Args, context: &Context) -> Result<Answer> {
    if args.hint {
        return explain::hint(&args, context);
    }
    let problems = args.problem.problems()?;
    match problems.only() {
        _ if args.explain => explain::explain_each(&problems, &args, context),
        Some(problem) => solve(problem, &args, context),
        None => set::solve_each(&problems, &args, context),
    }
}

fn solve(problem: Problem, args: &Args, context: &Context) -> Result<Answer> {
    let (output, method) = (args.open(problem, context)?, args.method(problem, context));
    ensure!(
        method == Method::First || args.start.is_none() && args.checkpoint.is_none(),
        "--start and --checkpoint are for --method first"
    );
    let for_first = (method == Method::First).then(|| problem.for_first()).transpose()?;
    let open = |(path, puzzle): (&PathBuf, _)| {
        Checkpoint::open(path, puzzle).with_context(|| format!("--checkpoint {}", path.display()))
    };
    let checkpoint = args.checkpoint.as_ref().zip(for_first.as_deref()).map(open).transpose()?;
    let (proof, control) = (Proof::open(args, problem, method)?, &context.control);
    if let Some(board) = problem.construction(method)? {
        let answer = args.print_construction(&board, output)?;
        proof.map(|proof| proof.save(|file| file.save_built(&board, control), context)).transpose()?;
        return Ok(answer);
    }
    let outcome = match &for_first {
        Some(puzzle) => first::search(puzzle, args.start.clone().unwrap_or_default(), checkpoint, context)?,
        None => problem.solve(method, control)?,
    };
    let found = outcome.decided()?;
    let answer = match (&found, args.start.as_ref().filter(|start| !start.0.is_empty())) {
        (Ok(solution), _) => args.print(solution, output),
        (Err(Reason::Exhausted), Some(start)) => {
            exit::say(&format!("no solution starts with {} or comes after it", start.join(" ")));
            if proof.is_some() {
                context.note("note: no proof is written, as nothing is known of the earlier prefixes");
            }
            return Ok(Answer::No);
        }
        (Err(reason), _) => {
            let opening = if matches!(reason, Reason::TwoOrThree(_)) { "" } else { "impossible: " };
            exit::say(&format!("{opening}{reason}"));
            Ok(Answer::No)
        }
    };
    proof.map(|proof| proof.save(|file| file.save(found.as_ref().ok(), control), context)).transpose()?;
    answer
}

impl Args {
    fn method(&self, problem: Problem, context: &Context) -> Method {
        let is_searched = matches!(problem, Problem::Puzzle(_));
        let method = match self.method {
            Some(MethodName::Random) => return Method::Random(context.seed(self.seed)),
            None if is_searched && self.seed.is_some() => return Method::Random(context.seed(self.seed)),
            None => Method::Quickest,
            Some(MethodName::Formula) => Method::Formula,
            Some(MethodName::Divide) => Method::Divide,
            Some(MethodName::First) => Method::First,
        };
        if self.seed.is_some() {
            context.note("note: --seed changes nothing here; it is for --method random");
        }
        method
    }

    /// Refuses rows or a format that do not suit the size, before any work is done.
    fn open(&self, problem: Problem, context: &Context) -> Result<Output> {
        let Some(rows) = self.rows else { return self.output.for_problem(problem, false, context) };
        rows.on_board(problem.size())?;
        Ok(self.output.open(rows::format(self.output.format)?, context))
    }

    fn print(&self, solution: &Solution, mut output: Output) -> Result<Answer> {
        match self.rows.map(|rows| rows.on_board(solution.shape()[0].into())).transpose()? {
            Some(_) if !solution.has_one_queen_a_row() => bail!("--rows needs one queen in every row"),
            Some(rows) => output.columns(&solution.columns()[rows.start as usize..rows.end as usize])?,
            None => output.solution(solution)?,
        }
        output.finish()?;
        Ok(Answer::Yes)
    }

    fn print_construction(&self, board: &Construction, mut output: Output) -> Result<Answer> {
        match self.rows {
            Some(rows) => output.stream(board.columns(rows.on_board(board.size())?))?,
            None => board.write(&mut output)?,
        }
        output.finish()?;
        Ok(Answer::Yes)
    }
}
