//! How long a count would take, from the time of a sample of its jobs.

use std::time::{Duration, Instant};

use super::Device;
use super::pool::Lease;
use super::self_check::checked_worker;
use super::worker::Gpu;
use crate::count::cpu::Method;
use crate::count::plan::{Plan, RowSet};
use crate::count::schedule::Worker;
use crate::count::sheet::{Sheet, Unit};
use crate::puzzle::Puzzle;
use crate::{Control, Result};

impl Device {
    /// Projects the time of a count on these GPUs. Each sums random units for about `sample_for`, in turn.
    pub(crate) fn estimate(
        &self,
        puzzle: &Puzzle,
        sample_for: Duration,
        control: &Control,
    ) -> Result<Duration> {
        let plan = Plan::new(puzzle)?;
        let sampler = Sampler::new(&plan);
        let mut sets_per_second = 0.0;
        for member in self.members()? {
            let mut gpu =
                checked_worker(Lease::take(&member)?, &plan, self.tuning, Method::Fastest, control)?;
            sets_per_second += sampler.sets_per_second(&mut gpu, sample_for, control)?;
        }
        Ok(Duration::try_from_secs_f64(sampler.sets() as f64 / sets_per_second).unwrap_or_default())
    }
}

/// Draws from all the blocks' pairs of a row set and a `d` alike, with those that have no weight.
struct Sampler<'p> {
    plan: &'p Plan,
    /// How many pairs there are up to the end of each block.
    ends: Vec<u64>,
}

impl<'p> Sampler<'p> {
    fn new(plan: &'p Plan) -> Self {
        let mut sets = 0;
        let end_of = |block| {
            let Sheet { rows: [even, odd], odd_sets } = plan.block(block);
            sets += (even.len() * odd.len() * odd_sets.len()) as u64;
            sets
        };
        Self { plan, ends: (0..plan.block_count()).map(end_of).collect() }
    }

    fn sets(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    fn draw(&self, random: &mut fastrand::Rng, most_sets: usize) -> Option<Unit> {
        let pair = random.u64(..self.sets());
        let Sheet { rows: [even, odd], odd_sets } =
            self.plan.block(self.ends.partition_point(|&end| end <= pair));
        let rows = RowSet { even: *random.choice(even)?, odd: *random.choice(odd)? };
        let start = random.usize(odd_sets.start..=odd_sets.end.saturating_sub(most_sets).max(odd_sets.start));
        Some(Unit { rows, odd_sets: start..odd_sets.end.min(start + most_sets) })
    }

    /// Doubles the sample until it is long enough, or as large as the count, and times the last.
    fn sets_per_second(&self, gpu: &mut Gpu, sample_for: Duration, control: &Control) -> Result<f64> {
        let (mut random, mut jobs) = (fastrand::Rng::with_seed(0), gpu.shape.groups);
        while self.sets() > 0 {
            let units: Vec<_> = (0..jobs).filter_map(|_| self.draw(&mut random, gpu.shape.sets)).collect();
            let (sets, started) =
                (units.iter().map(|unit| unit.odd_sets.len() as u64).sum::<u64>(), Instant::now());
            gpu.unit_sums(&units, control)?;
            let taken = started.elapsed();
            if taken >= sample_for / 3 || sets >= self.sets() || jobs >= 1 << 20 {
                return Ok(sets as f64 / taken.as_secs_f64());
            }
            jobs *= 2;
        }
        Ok(f64::INFINITY)
    }
}
