//! Counts solutions. Under the classic rules it does so without visiting them, by the colour split.
//!
//! Queens on squares of different colours never share a diagonal. So once the rows and columns are shared
//! out between the colours, each colour's placements can be counted alone, and the two counts multiplied.

mod blocks;
mod cpu;
mod engine;
mod estimate;
pub(crate) mod general;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod ledger;
mod map;
mod plan;
mod run;
#[cfg(test)]
mod tests;
mod unique;

use std::sync::OnceLock;

pub use self::blocks::PlanKind;
pub use self::map::Map;
use self::plan::Plan;
use self::run::cost;
pub use self::unique::Classes;
use crate::{Control, Kernel, Puzzle, Result};

/// The largest empty board that can be counted.
pub const MAX_SIZE: u32 = Plan::MAX_SIZE;

/// The number of solutions of an empty board, on all cores. [`Counter`] has the options.
///
/// ```
/// assert_eq!(queenly::count(12)?, 14_200);
/// # Ok::<(), queenly::Error>(())
/// ```
pub fn count(size: u32) -> Result<u128> {
    Counter::new(&empty_board(size.into())?).count()
}

/// An empty board of a size that can be counted, or the error that names the limit.
pub fn empty_board(size: u64) -> Result<Puzzle> {
    crate::error::check_size("the board size for counting", size, MAX_SIZE.into())?;
    Puzzle::classic(size as u32)
}

/// Counts the solutions of any puzzle, by the quickest method that takes it.
///
/// ```
/// use queenly::count::Counter;
/// use queenly::Puzzle;
/// use queenly::{Control, Square};
///
/// let mut puzzle = Puzzle::classic(8)?;
/// puzzle.give_queen(Square::new(0, 0))?;
/// assert_eq!(Counter::new(&puzzle).control(&Control::new().with_threads(1)).count()?, 4);
/// # Ok::<(), queenly::Error>(())
/// ```
#[must_use]
pub struct Counter<'a> {
    puzzle: &'a Puzzle,
    kernel: Option<Kernel>,
    plan: Option<PlanKind>,
    #[cfg(feature = "gpu")]
    device: Option<gpu::Device>,
    control: Control,
    progress: Box<dyn Fn(f64) + Send + Sync + 'a>,
    search_is_quicker: OnceLock<bool>,
}

impl<'a> Counter<'a> {
    /// A count on all cores, with the fastest kernel.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            kernel: None,
            plan: None,
            #[cfg(feature = "gpu")]
            device: None,
            control: Control::new(),
            progress: Box::new(|_| {}),
            search_is_quicker: OnceLock::new(),
        }
    }

    /// Forces this kernel, and under the classic rules the colour split. Counting fails if the processor lacks it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// Forces this plan. A ledger that is resumed or audited keeps its own.
    pub fn plan(self, plan: PlanKind) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Forces the colour split on these GPUs. Counting fails if one is missing or fails its self-check.
    #[cfg(feature = "gpu")]
    pub fn device(self, device: gpu::Device) -> Self {
        Self { device: Some(device), ..self }
    }

    /// Sets the number of threads, and the switch that stops the count.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Has `progress` called with the fraction of the expected time that has passed, from 0 to 1.
    ///
    /// It is called often and from any thread, so it should be quick.
    pub fn on_progress(self, progress: impl Fn(f64) + Send + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// The number of solutions. That of an empty classic board is checked against its symmetric solutions.
    pub fn count(&self) -> Result<u128> {
        self.settled(|counter| match counter.puzzle {
            puzzle if puzzle.is_classic() && puzzle.is_plain() => Ok(counter.classes()?.solutions()),
            _ => counter.unchecked_count(),
        })
    }

    /// The name of the method that will count, or the error that names the limit. It does no counting.
    pub fn method_name(&self) -> Result<&'static str> {
        self.settled(|counter| match counter.puzzle {
            puzzle if !puzzle.is_classic() => general::method_name(puzzle, counter.job()?.control),
            puzzle if puzzle.is_plain() => empty_board(puzzle.size().into()).map(|_| "classic"),
            _ => Ok("classic"),
        })
    }

    /// Does the work with a counter whose puzzle names its number of queens, or takes any.
    fn settled<T>(&self, work: impl FnOnce(&Counter) -> Result<T>) -> Result<T> {
        match self.puzzle.settled(&self.control)? {
            Some(settled) => work(&self.of(&settled).on_progress(&*self.progress)),
            None => work(self),
        }
    }

    /// A counter on the same engine, which reports no progress.
    fn of<'b>(&self, puzzle: &'b Puzzle) -> Counter<'b> {
        Counter {
            kernel: self.kernel,
            plan: self.plan,
            #[cfg(feature = "gpu")]
            device: self.device.clone(),
            ..Counter::new(puzzle).control(&self.control)
        }
    }

    fn unchecked_count(&self) -> Result<u128> {
        match self.plan {
            None if !self.puzzle.is_classic() => general::count(self.puzzle, self.job()?),
            None if self.uses_exact_search() => self.puzzle.count_by_search(&self.control),
            _ => self.count_blocks(self.own_plan()),
        }
    }

    /// Whether [`count`](Self::count) will visit each solution of a classic puzzle, as is quicker on a tight one.
    pub fn uses_exact_search(&self) -> bool {
        self.puzzle.is_classic()
            && !self.is_forced()
            && self.plan.is_none()
            && *self.search_is_quicker.get_or_init(|| cost::search_is_quicker(self.puzzle))
    }

    /// The solutions up to the puzzle's [symmetries](Puzzle::symmetries).
    pub fn classes(&self) -> Result<Classes> {
        self.settled(|counter| {
            Classes::of(counter.puzzle, counter.unchecked_count()?, &counter.threads_worth_starting())
        })
    }
}
