//! The blocks of the colour split, for a count and for a map.

use std::ops::Range;

use super::{Blocks, Orbits, PlanKind, Request, Sum};
use crate::count::map::NewMapper;
use crate::count::plan::Plan;
use crate::count::plan::section::cut;
use crate::count::run::worker::Method;
use crate::count::run::{cost, schedule};
use crate::count::{Counter, Map, cpu};
use crate::error::check_size;
use crate::{Error, Puzzle, Result};

impl Blocks for Plan {
    fn count(&self) -> usize {
        self.block_count()
    }

    fn details(&self) -> String {
        let divisor = self.weights().divisor();
        match self.kind() {
            PlanKind::Ranks => format!("pairs={} divisor={divisor}", self.pairs_per_block()),
            _ => format!("divisor={divisor}"),
        }
    }

    fn cost(&self, block: usize) -> f64 {
        cost::of_block(self, block)
    }

    fn order(&self) -> Vec<usize> {
        schedule::order(self).flatten().collect()
    }

    fn sum(&self, counter: &Counter, Request { wanted, audit, finished }: Request) -> Result<()> {
        let method = if audit.is_some() { Method::Sweep } else { Method::Fastest };
        counter.sum_blocks(self, |block| wanted[block], method, |block, sum| finished(block, sum.into()))
    }

    fn total(&self, sums: &[&Sum]) -> Result<u128> {
        self.solutions(sums.iter().map(|sum| sum.first()).sum())
    }
}

/// Each is several blocks of the plan of ranks, since its sum is long.
pub(super) struct MapBlocks {
    plan: Plan,
    blocks: Vec<Range<usize>>,
    orbits: Orbits,
}

impl MapBlocks {
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self> {
        check_size("the board size for a map", puzzle.size().into(), Map::MAX_SIZE.into())?;
        let plan = Plan::new(puzzle)?;
        let most = if plan.size() <= 23 { 16 } else { 2 };
        let blocks = plan.tiles().flat_map(|blocks| cut(blocks, most)).collect();
        Ok(Self { plan, blocks, orbits: Orbits::of(puzzle) })
    }
}

impl Blocks for MapBlocks {
    fn count(&self) -> usize {
        self.blocks.len()
    }

    fn width(&self) -> usize {
        self.orbits.width()
    }

    fn details(&self) -> String {
        format!("by=ranks divisor={}", self.plan.weights().divisor())
    }

    fn cost(&self, block: usize) -> f64 {
        self.blocks[block].clone().map(|block| cost::of_block(&self.plan, block)).sum()
    }

    /// Every block is also counted, which shares no search with its map.
    fn sum(&self, counter: &Counter, request: Request) -> Result<()> {
        let (plan, job) = (&self.plan, counter.job()?);
        let method = if request.audit.is_some() { Method::Sweep } else { Method::Fastest };
        request.one_by_one(job, || {
            let mut mapper = job.kernel.dispatch(NewMapper(plan))?;
            let mut worker = cpu::worker(plan, job.kernel, method, 1)?;
            Ok(move |block: usize, job: super::Job| {
                let section = [plan.blocks(self.blocks[block].clone())];
                let total = worker.sums(&section, job.control, &mut |_| Ok(()))?[0];
                let map = mapper.map(&section[0], job.control, &mut |_| Ok(()))?;
                Ok::<_, Error>(self.orbits.fold(map.demand_total(total)?, 1))
            })
        })
    }

    fn total(&self, sums: &[&Sum]) -> Result<u128> {
        self.plan.total(sums)
    }

    fn map(&self, sums: &[&Sum]) -> Option<Result<Map>> {
        let map = self.orbits.unfold(sums, self.plan.weights().divisor());
        Some(map.and_then(|map| map.clone().demand_total(map.total)))
    }
}
