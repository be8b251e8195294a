//! Any count or map as numbered blocks, which can be summed at any time and on any machine.
//!
//! Ledgers store the sums of blocks, so what a block holds may never change. `docs/internals/` defines them all.

mod colours;
mod kind;
mod orbits;
mod squares;
mod sum;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

pub use self::kind::PlanKind;
pub(super) use self::orbits::Orbits;
pub use self::sum::Sum;
use super::general::{self, Job};
use super::plan::Plan;
use super::run::schedule::{lock, scattered};
use super::{Counter, Map};
use crate::{Puzzle, Result};

/// The longest side of a board.
pub(super) const MAX_SIZE: u32 = 128;

/// The blocks of one problem, by one plan.
pub(crate) trait Blocks: Send + Sync {
    fn count(&self) -> usize;

    /// How many numbers the sum of a block has.
    fn width(&self) -> usize {
        1
    }

    /// What a ledger's header says of them, after their number.
    fn details(&self) -> String;

    /// A block's expected time, in any unit.
    fn cost(&self, _block: usize) -> f64 {
        1.0
    }

    /// Every block, in a good order to hand out.
    fn order(&self) -> Vec<usize> {
        scattered(self.count()).collect()
    }

    /// Sums some blocks. The `counter` is of their problem.
    fn sum(&self, counter: &Counter, request: Request) -> Result<()>;

    /// The number of solutions, from the sum of every block.
    fn total(&self, sums: &[&Sum]) -> Result<u128> {
        Ok(sums.iter().map(|sum| sum.first()).sum())
    }

    /// The same for the map, if they are the blocks of one.
    fn map(&self, _sums: &[&Sum]) -> Option<Result<Map>> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// For each block, whether to sum it.
    pub wanted: &'a [bool],
    /// An audit takes another route than a count. This gives what a block is said to hold, since a route
    /// that visits each solution is out of reach for a large one.
    pub audit: Option<&'a (dyn Fn(usize) -> u128 + Sync)>,
    pub finished: &'a (dyn Fn(usize, Sum) -> Result<()> + Sync),
}

impl Request<'_> {
    /// Has a worker on each thread sum the wanted blocks. Each worker is given a job of one thread.
    pub(super) fn one_by_one<W: FnMut(usize, Job) -> Result<Sum>>(
        self,
        job: Job,
        hire: impl Fn() -> Result<W> + Sync,
    ) -> Result<()> {
        let alone = &job.control.clone().with_threads(1);
        let hire = || {
            let mut worker = hire()?;
            let sum = move |block| (self.finished)(block, worker(block, Job::silent(job.kernel, alone))?);
            Ok(general::worker_without_a_sum(sum))
        };
        job.only(self.wanted, &|_, _| Ok(())).sum(self.wanted.len(), &hire).map(drop)
    }
}

/// Fails unless the plan takes the puzzle, which must be [settled](Puzzle::settled).
pub(super) fn of(puzzle: &Puzzle, kind: PlanKind) -> Result<Arc<dyn Blocks>> {
    crate::error::check_size("the board size for a plan", puzzle.size().into(), MAX_SIZE.into())?;
    Ok(match kind {
        PlanKind::Ranks | PlanKind::Necklaces => Arc::new(Plan::of_kind(puzzle, kind)?),
        PlanKind::Prefixes => Arc::new(general::Prefixes::new(puzzle, None)?),
        PlanKind::Map if puzzle.is_classic() && (puzzle.is_plain() || puzzle.size() <= Map::MAX_SIZE) => {
            Arc::new(colours::MapBlocks::new(puzzle)?)
        }
        PlanKind::Map => match general::plan_of_throughs(puzzle) {
            Some(kind) => Arc::new(squares::Squares::new(puzzle, kind)?),
            None => Arc::new(general::Prefixes::new(puzzle, Some(Orbits::of(puzzle)))?),
        },
        _ => Arc::new(general::Units::new(puzzle, kind)?),
    })
}

impl Counter<'_> {
    /// Sums the blocks that are `wanted`, and gives each to `finished`, one at a time.
    pub(super) fn sum_wanted(
        &self,
        blocks: &dyn Blocks,
        wanted: impl Fn(usize) -> bool,
        audit: Option<&(dyn Fn(usize) -> u128 + Sync)>,
        finished: impl FnMut(usize, Sum) -> Result<()> + Send,
    ) -> Result<()> {
        let (wanted, finished) = (Vec::from_iter((0..blocks.count()).map(wanted)), Mutex::new(finished));
        blocks.sum(
            self,
            Request { wanted: &wanted, audit, finished: &|block, sum| lock(&finished)(block, sum) },
        )
    }

    /// The number of solutions by a plan, with no ledger.
    pub(super) fn count_blocks(&self, kind: PlanKind) -> Result<u128> {
        let (blocks, mut sums) = (of(self.puzzle, kind)?, Vec::new());
        let keep = |block, sum| {
            sums.push((block, sum));
            Ok(())
        };
        self.sum_wanted(&*blocks, |_| true, None, keep)?;
        sums.sort_unstable_by_key(|&(block, _)| block);
        blocks.total(&Vec::from_iter(sums.iter().map(|(_, sum)| sum)))
    }
}
