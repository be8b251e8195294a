//! The expected time of a count, from timing a sample of its units.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::cpu::{self, Method};
use super::plan::{Plan, Unit};
use super::schedule::Worker;
use super::{Counter, cost};
use crate::{Control, Error, Result};

/// A sample is neighbouring units for about this long, so that they share lists as in the real count.
const SAMPLE_SECONDS: f64 = 0.15;

impl Counter<'_> {
    /// How long [`count`](Self::count) would take on this machine, from sampling for about `effort`.
    ///
    /// A few seconds usually bring it within a quarter. WebAssembly has no clock for this.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let puzzle = queenly::puzzle::Puzzle::new(24)?;
    /// let time = queenly::count::Counter::new(&puzzle).estimate(Duration::from_millis(100))?;
    /// println!("about {} hours", time.as_secs() / 3600);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn estimate(&self, effort: Duration) -> Result<Duration> {
        if cfg!(target_family = "wasm") {
            return Err(Error::Unavailable("there is no clock to time a sample with".into()));
        }
        #[cfg(feature = "gpu")]
        if let Some(device) = &self.device {
            return device.estimate(self.puzzle, effort, &self.control);
        }
        let as_duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        if self.uses_exact_search() {
            return Ok(as_duration(self.puzzle.estimate_search_seconds() / self.control.threads() as f64));
        }
        let plan = Plan::new(self.puzzle)?;
        let started = Instant::now();
        let rough_seconds = cost::rough_seconds(&plan);
        if rough_seconds < effort.as_secs_f64() {
            return self.count().map(|_| started.elapsed());
        }

        let sampler = Sampler::new(&plan, rough_seconds);
        let next_turn = AtomicUsize::new(0);
        let rates = self.control.on_each_thread(|_| {
            let mut worker = cpu::worker(&plan, self.chosen_kernel(), Method::Fastest)?;
            let mut rates = Vec::new();
            while rates.is_empty() || started.elapsed() < effort {
                rates.extend(sampler.seconds_per_cost(
                    next_turn.fetch_add(1, Ordering::Relaxed),
                    &mut *worker,
                    &self.control,
                )?);
                (self.progress)((started.elapsed().as_secs_f64() / effort.as_secs_f64()).min(1.0));
            }
            Ok(rates)
        })?;
        let threads = rates.len() as f64;
        let rates = rates.into_iter().collect::<Result<Vec<_>>>()?.concat();
        Ok(as_duration(sampler.total_cost() * rates.iter().sum::<f64>() / rates.len() as f64 / threads))
    }
}

/// Draws units in proportion to their modelled cost, so that the mean of time over cost is unbiased.
struct Sampler<'a> {
    plan: &'a Plan,
    /// The cost of each block and all before it.
    cost_through: Vec<f64>,
    share_per_sample: f64,
}

impl<'a> Sampler<'a> {
    fn new(plan: &'a Plan, rough_seconds: f64) -> Self {
        let running_sum = |sum: &mut f64, block| {
            *sum += cost::of_block(plan, block);
            Some(*sum)
        };
        let cost_through = (0..plan.block_count()).scan(0.0, running_sum).collect();
        Self { plan, cost_through, share_per_sample: SAMPLE_SECONDS / rough_seconds }
    }

    fn total_cost(&self) -> f64 {
        self.cost_through.last().copied().unwrap_or(0.0)
    }

    fn seconds_per_cost(
        &self,
        turn: usize,
        worker: &mut dyn Worker,
        control: &Control,
    ) -> Result<Option<f64>> {
        // Multiples of the golden ratio cover the plan evenly, however few there are.
        let point = (0.5 + turn as f64 * 0.618_033_988_749_895).fract() * self.total_cost();
        let first_block = self.cost_through.partition_point(|&cost| cost <= point);
        let mut to_skip = point - first_block.checked_sub(1).map_or(0.0, |before| self.cost_through[before]);

        // Whole units of the largest boards take longer than anyone wants to wait.
        let most_sets = worker.appetite().sets_per_unit >> self.plan.size().saturating_sub(28).div_ceil(2);
        let units =
            (first_block..self.plan.block_count()).flat_map(|block| self.plan.units(block, most_sets));
        let wanted = self.share_per_sample * self.total_cost();
        if wanted > cost::of_block(self.plan, first_block.min(self.plan.block_count() - 1)) {
            to_skip = 0.0;
        }
        let (mut sample, mut cost): (Vec<Unit>, f64) = (Vec::new(), 0.0);
        for unit in units {
            let unit_cost = cost::of_unit(self.plan, &unit);
            to_skip -= unit_cost;
            if to_skip < 0.0 {
                sample.push(unit);
                cost += unit_cost;
            }
            if cost >= wanted {
                break;
            }
        }
        let started = Instant::now();
        worker.sums(&sample, control)?;
        Ok((cost > 0.0).then(|| started.elapsed().as_secs_f64() / cost))
    }
}
