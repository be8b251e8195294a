//! `solve` by search: any puzzle, and `--method first`.

use anyhow::{Result, bail};
use queenly::puzzle::{Outcome, Puzzle};

use super::{Args, Method};
use crate::context::Context;
use crate::exit::{self, Answer};

pub fn run(args: &Args, context: &Context) -> Result<Answer> {
    if matches!(args.method, Some(Method::Formula | Method::Divide)) {
        bail!(
            "formula and divide build plain boards only: for a puzzle, leave out --method or use first or random"
        );
    }
    let puzzle = match args.problem.plain_size()? {
        Some(size) if size > Puzzle::MAX_LISTED_ROWS.into() => {
            bail!("--method first goes up to {} open rows, and this is {size}", Puzzle::MAX_LISTED_ROWS)
        }
        _ => args.problem.puzzle()?,
    };
    let output = args.open(puzzle.size().into(), context)?;
    let outcome = match (args.method, args.seed) {
        (Some(Method::First), seed) => {
            if seed.is_some() {
                context.note("note: --seed changes nothing about the first solution");
            }
            puzzle.first(&context.control)?
        }
        (None, None) => puzzle.solve(&context.control)?,
        (_, seed) => puzzle.solve_with_seed(context.seed(seed), &context.control)?,
    };
    match outcome {
        Outcome::Solved(solution) => args.print(&solution, output),
        Outcome::Impossible(reason) => {
            exit::say(&format!("impossible: {reason}"));
            Ok(Answer::No)
        }
        Outcome::GaveUp => Err(queenly::Error::Stopped.into()),
    }
}
