//! Boards that are too large to count.

use queenly::Puzzle;
use queenly::estimate::{Estimate, Estimator};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::setup::Problem;
use crate::{Progress, one_thread};

const MAX_SIZE: u32 = 100;

/// Never a count, so that the page need not word the answer in two ways.
fn estimator<'a>(puzzle: &'a Puzzle, progress: Progress<'a>) -> Estimator<'a> {
    Estimator::new(puzzle).never_count().control(&one_thread()).on_progress(|so_far| {
        if let Estimate::Sampled(about) = so_far {
            progress(about.progress);
        }
    })
}

/// The number of solutions, as the program prints it: `2.349e17 ± 0.98%`.
pub(crate) fn total(problem: &Problem, progress: Progress) -> Result<Value> {
    match estimator(&problem.to_puzzle(MAX_SIZE)?, progress).estimate()? {
        Estimate::Sampled(about) => Ok(about.to_string().into()),
        Estimate::Counted(0) => Err(Failure::Impossible),
        Estimate::Unreached { .. } => Err(Failure::Unreached),
        other => Err(Failure::other(other)),
    }
}

/// Each square's share of the solutions, and the picture of that which the program draws.
pub(crate) fn shares(problem: &Problem, progress: Progress) -> Result<Value> {
    let (_, shares) = estimator(&problem.to_puzzle(MAX_SIZE)?, progress).map()?;
    Ok(json!({"uses": shares.rows().collect::<Vec<_>>(), "svg": shares.to_svg()}))
}
