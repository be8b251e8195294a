//! The expected time of a count, from timing a sample of its tables.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::ledger::Shard;
use super::plan::section::Section;
use super::plan::{Plan, PlanKind};
use super::run::thresholds::fewest_samples;
use super::run::worker::Method;
use super::run::{cost, schedule};
use super::{Counter, blocks, cpu};
use crate::{Control, Error, Result};

impl Counter<'_> {
    /// How long [`count`](Self::count) would take on this machine, from sampling for about `effort`.
    ///
    /// A few seconds usually bring it within a quarter. WebAssembly has no clock for this.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let puzzle = queenly::Puzzle::classic(24)?;
    /// let time = queenly::count::Counter::new(&puzzle).estimate(Duration::from_millis(100))?;
    /// println!("about {} hours", time.as_secs() / 3600);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn estimate(&self, effort: Duration) -> Result<Duration> {
        demand_a_clock()?;
        if self.plan.is_some() {
            return self.estimate_shard(Shard::WHOLE, effort);
        }
        if !self.puzzle.is_classic() {
            return self
                .settled(|counter| counter.estimate_by_trial(effort, &|trial| trial.count().map(drop)));
        }
        if self.uses_exact_search() {
            return Ok(as_duration(self.puzzle.estimate_search_seconds() / self.control.threads() as f64));
        }
        self.estimate_blocks(self.own_plan(), Shard::WHOLE, effort)
    }

    /// The same for [`map`](Self::map).
    pub fn estimate_map(&self, effort: Duration) -> Result<Duration> {
        demand_a_clock()?;
        self.estimate_by_trial(effort, &|trial| trial.map().map(drop))
    }

    /// Starts the count, whose units come in an order of even pace, and stops it once it has shown that pace.
    fn estimate_by_trial(
        &self,
        effort: Duration,
        count: &(dyn Fn(&Counter) -> Result<()> + Sync),
    ) -> Result<Duration> {
        let (started, trial, pace) =
            (Instant::now(), Control::new().with_threads(self.control.threads()), Mutex::new(None));
        // Work that reports a progress of 0 prepares for the rest, and does not recur at that pace.
        let prepared = Mutex::new(Duration::ZERO);
        let counter = self.of(self.puzzle).control(&trial).on_progress(|done| {
            let (mut prepared, now) =
                (prepared.lock().unwrap_or_else(PoisonError::into_inner), started.elapsed());
            if done == 0.0 {
                *prepared = now;
            } else if now >= *prepared + effort && !trial.is_stopped() {
                *pace.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(prepared.as_secs_f64() + (now - *prepared).as_secs_f64() / done);
                trial.stop();
            }
        });
        let counted = std::thread::scope(|scope| {
            let counting = scope.spawn(|| count(&counter).map(|()| started.elapsed()));
            while !counting.is_finished() {
                if self.control.is_stopped() {
                    trial.stop();
                }
                (self.progress)((started.elapsed().as_secs_f64() / effort.as_secs_f64()).min(1.0));
                std::thread::sleep(Duration::from_millis(5));
            }
            counting.join().expect("a count does not panic")
        });
        let pace = *pace.lock().unwrap_or_else(PoisonError::into_inner);
        counted.or_else(|error| pace.map(as_duration).ok_or(error))
    }

    /// The same for the blocks of one shard, from its start.
    pub fn estimate_shard(&self, shard: Shard, effort: Duration) -> Result<Duration> {
        demand_a_clock()?;
        self.settled(|counter| match counter.plan.unwrap_or_else(|| PlanKind::of(counter.puzzle)) {
            plan if plan.is_colour_split() => counter.estimate_blocks(plan, shard, effort),
            plan => {
                let (blocks, wanted) = (blocks::of(counter.puzzle, plan)?, |block| shard.contains(block));
                counter.estimate_by_trial(effort, &|trial| {
                    trial.sum_wanted(&*blocks, wanted, None, |_, _| Ok(()))
                })
            }
        })
    }

    fn estimate_blocks(&self, plan: PlanKind, shard: Shard, effort: Duration) -> Result<Duration> {
        let plan = Plan::of_kind(self.puzzle, plan)?;
        #[cfg(feature = "gpu")]
        if let Some(device) = &self.device {
            return Ok(device.estimate(&plan, effort, &self.control)? / shard.count());
        }
        let started = Instant::now();
        if cost::rough_seconds(&plan) <= effort.as_secs_f64() {
            self.sum_blocks(&plan, |block| shard.contains(block), Method::Fastest, |_, _| Ok(()))?;
            return Ok(started.elapsed());
        }

        let sampler = Sampler::new(&plan, shard);
        if sampler.batches.is_empty() {
            return Ok(Duration::ZERO);
        }
        let next_turn = AtomicUsize::new(0);
        let rates = self.control.on_each_thread(|_| {
            let mut worker = cpu::worker(&plan, self.chosen_kernel(), Method::Fastest, 1)?;
            let mut rates = Vec::new();
            let is_too_few = || next_turn.load(Ordering::Relaxed) < fewest_samples(plan.size());
            while rates.is_empty() || is_too_few() || started.elapsed() < effort {
                // Multiples of these two irrationals cover a square evenly, however few there are.
                let turn = next_turn.fetch_add(1, Ordering::Relaxed) as f64;
                let [which, within] =
                    [0.618_033_988_749_895, 0.414_213_562_373_095].map(|step| (0.5 + turn * step).fract());
                let (section, cost) = sampler.draw(which);
                rates.push(worker.sample(&section, within, &self.control)?.as_secs_f64() / cost);
                (self.progress)((started.elapsed().as_secs_f64() / effort.as_secs_f64()).min(1.0));
            }
            Ok(rates)
        })?;
        let threads = rates.len() as f64;
        let rates = rates.into_iter().collect::<Result<Vec<_>>>()?.concat();
        Ok(as_duration(sampler.total_cost() * rates.iter().sum::<f64>() / rates.len() as f64 / threads))
    }
}

fn demand_a_clock() -> Result<()> {
    match cfg!(target_family = "wasm") {
        true => Err(Error::Unavailable("there is no clock to time a sample with".into())),
        false => Ok(()),
    }
}

fn as_duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// Draws batches in proportion to their modelled cost, so that the mean of time over cost is unbiased.
struct Sampler<'a> {
    plan: &'a Plan,
    batches: Vec<Range<usize>>,
    /// The cost of the batches before each, and last of them all.
    cost_before: Vec<f64>,
}

impl<'a> Sampler<'a> {
    fn new(plan: &'a Plan, shard: Shard) -> Self {
        // A shard's blocks have no neighbours to share their lists with, and blocks of necklaces are summed singly.
        let batches: Vec<_> = match shard {
            Shard::WHOLE if plan.kind() == PlanKind::Ranks => schedule::batches(plan).collect(),
            _ => shard.blocks(plan.block_count()).map(|block| block..block + 1).collect(),
        };
        let mut cost_before = vec![0.0];
        for (number, blocks) in batches.iter().cloned().enumerate() {
            cost_before
                .push(cost_before[number] + blocks.map(|block| cost::of_block(plan, block)).sum::<f64>());
        }
        Self { plan, batches, cost_before }
    }

    fn total_cost(&self) -> f64 {
        self.cost_before[self.batches.len()]
    }

    /// The batch at a fraction of the whole cost, as one section, and its cost.
    fn draw(&self, fraction: f64) -> (Section<'a>, f64) {
        let batch = self.cost_before[1..self.batches.len()]
            .partition_point(|&cost| cost <= fraction * self.total_cost());
        let (blocks, cost) = (&self.batches[batch], self.cost_before[batch + 1] - self.cost_before[batch]);
        (self.plan.blocks(blocks.clone()), cost)
    }
}
