//! Counts under other rules. `method` chooses among the other files, each of which suits some puzzles.

mod blocks;
mod cases;
mod classes;
mod colours;
mod half_turn;
mod map;
mod method;
mod partial;
mod prefixes;
mod recount;
mod self_check;
mod semi;
mod shifts;
mod sweep;
#[cfg(test)]
mod tests;
mod torus;
mod units;

pub(super) use self::blocks::{Units, plan_of, plan_of_throughs};
pub(super) use self::classes::classes;
pub(crate) use self::map::{Throughs, map, map_by_search};
use self::method::Method;
pub(super) use self::prefixes::Prefixes;
pub(crate) use self::units::Job;
pub(super) use self::units::worker_without_a_sum;
use crate::board::Residual;
use crate::{Control, Kernel, Puzzle, Result, Rules, Symmetry};

pub(super) fn method_name(puzzle: &Puzzle, control: &Control) -> Result<&'static str> {
    Residual::of(puzzle, control)?
        .map_or(Ok("reason"), |residual| Method::choose(&residual).map(Method::name))
}

pub(super) fn count(puzzle: &Puzzle, job: Job) -> Result<u128> {
    let Ok(residual) = Residual::of(puzzle, job.control)? else { return Ok(0) };
    Method::choose(&residual)?.count(&residual, job)
}

/// The solutions of a classic board that a turn leaves unchanged.
pub(super) fn count_symmetric(size: u32, symmetry: Symmetry, control: &Control) -> Result<u128> {
    let puzzle = Puzzle::new(size, size, Rules { symmetry, ..Default::default() })?;
    // On a smaller board, neither vectors nor threads would repay their start.
    let is_large = size >= 20;
    let kernel = Some(Kernel::best()).filter(|&kernel| is_large && self_check::demand(kernel).is_ok());
    let control = if is_large { control.clone() } else { control.clone().with_threads(1) };
    count(&puzzle, Job::silent(kernel.unwrap_or(Kernel::Scalar), &control))
}
