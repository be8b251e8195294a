//! Counts of some blocks only.

use std::collections::{BTreeMap, HashSet};

use super::{Ledger, Recorder, Shard, Sum, title};
use crate::count::{Counter, PlanKind, blocks};
use crate::{Error, Puzzle, Result};

/// What some blocks add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockSums {
    /// The plan that numbers them.
    pub plan: PlanKind,
    /// Each one's sum, by its number.
    pub by_block: BTreeMap<usize, Sum>,
    /// The kernel or device that computed them.
    pub engine: String,
}

impl Counter<'_> {
    /// Counts and records the blocks of a shard that a ledger lacks. [`Shard::WHOLE`] finishes the count.
    pub fn resume(&self, recorder: &mut Recorder, shard: Shard) -> Result<()> {
        self.settled(|counter| {
            recorder.ledger().demand_problem(counter.puzzle)?;
            recorder.take_on(shard)?;
            let (blocks, engine) = (recorder.ledger().blocks.clone(), counter.block_engine_name());
            let missing: HashSet<_> = recorder.ledger().missing(shard).collect();
            let record = |block, sum| recorder.record(block, sum, engine);
            counter.sum_wanted(&*blocks, |block| missing.contains(&block), None, record)
        })
    }

    /// The sums of these blocks of a plan, for a [`Recorder`] that may be on another machine.
    ///
    /// ```
    /// use queenly::count::{Counter, PlanKind};
    ///
    /// let puzzle = queenly::count::empty_board(5)?;
    /// let sums = Counter::new(&puzzle).block_sums(PlanKind::Ranks, &[0, 1, 2])?;
    /// assert_eq!(sums.by_block.values().map(|sum| sum.numbers()[0]).sum::<u128>(), 10);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn block_sums(&self, plan: PlanKind, blocks: &[usize]) -> Result<BlockSums> {
        self.settled(|counter| {
            let all = blocks::of(counter.puzzle, plan)?;
            if let Some(block) = blocks.iter().find(|&&block| block >= all.count()) {
                let (title, count) = (title(counter.puzzle), all.count());
                return Err(Error::Invalid(format!("{title} has no block {block}: it has {count}, from 0")));
            }
            let (wanted, mut by_block) = (blocks.iter().collect::<HashSet<_>>(), BTreeMap::new());
            let keep = |block, sum| {
                by_block.insert(block, sum);
                Ok(())
            };
            counter.sum_wanted(&*all, |block| wanted.contains(&block), None, keep)?;
            Ok(BlockSums { plan, by_block, engine: counter.block_engine_name().into() })
        })
    }

    /// What sums blocks: [`engine_name`](Self::engine_name), but never the exact search.
    pub fn block_engine_name(&self) -> &'static str {
        if self.is_forced() { self.engine_name() } else { self.chosen_kernel().name() }
    }
}

impl Ledger {
    pub(super) fn demand_problem(&self, puzzle: &Puzzle) -> Result<()> {
        if *puzzle == self.puzzle {
            return Ok(());
        }
        Err(Error::Invalid(format!("the ledger is of another problem: {self}, not {}", title(puzzle))))
    }
}
