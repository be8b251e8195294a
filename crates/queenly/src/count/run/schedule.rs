//! Hands a plan's blocks to workers, and reports their sums.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cost;
use super::thresholds::{blocks_per_batch, has_few_blocks, least_progress};
use super::worker::Worker;
use crate::count::plan::Plan;
use crate::count::plan::section::cut;
use crate::{Control, Error, Result};

/// News of a run. It is delivered on the workers' threads, one at a time.
pub(crate) enum Event {
    /// This fraction of the expected work is done.
    Progress(f64),
    Finished {
        block: usize,
        sum: u128,
    },
}

/// Sums the blocks that are `wanted`, on one worker for each of `control`'s threads.
///
/// The first error, from a worker or from `report`, ends the run. Otherwise every wanted block is reported.
pub(crate) fn run<'w>(
    plan: &Plan,
    wanted: impl Fn(usize) -> bool + Sync,
    control: &Control,
    hire: impl Fn(usize) -> Result<Box<dyn Worker + 'w>> + Sync,
    report: impl FnMut(Event) -> Result<()> + Send,
) -> Result<()> {
    let mut waiting = Vec::new();
    for (batch, blocks) in order(plan).enumerate() {
        let claim = |block| Claim { block, batch, cost: cost::of_block(plan, block) };
        waiting.extend(blocks.filter(|&block| wanted(block)).map(claim));
    }
    let (cost, workers) = (waiting.iter().map(|claim| claim.cost).sum(), control.threads());
    let queue = Mutex::new(Queue { waiting: &waiting, workers, cost, cost_done: 0.0, report, failure: None });
    control.on_each_thread(|thread| {
        if let Err(error) = hire(thread).and_then(|mut worker| work(plan, &mut *worker, &queue, control)) {
            lock(&queue).failure.get_or_insert(error);
        }
    })?;
    lock(&queue).failure.take().map_or(Ok(()), Err)
}

/// The most blocks that a worker takes at once. Those of one tile share their lists, but none is
/// recorded until all are done, so a batch is a few seconds at most, or a single block.
pub(crate) fn batches(plan: &Plan) -> impl Iterator<Item = Range<usize>> {
    plan.tiles().flat_map(|blocks| cut(blocks, blocks_per_batch(plan)))
}

/// Every batch once, in an order of which any stretch is a fair sample for the progress bar. If the blocks are
/// few, the largest come first instead, so that the workers finish together.
pub(crate) fn order(plan: &Plan) -> impl Iterator<Item = Range<usize>> + use<> {
    let batches: Vec<_> = batches(plan).collect();
    let mut order: Vec<_> = scattered(batches.len()).map(|batch| batches[batch].clone()).collect();
    if has_few_blocks(plan) {
        order.sort_by_cached_key(|blocks| Reverse(cost::of_block(plan, blocks.start) as u64));
    }
    order.into_iter()
}

/// The numbers below `count`, with their bits reversed. Neighbours are alike in cost, so this order has an even pace.
pub(crate) fn scattered(count: usize) -> impl Iterator<Item = usize> {
    let places = count.next_power_of_two();
    let reversed =
        (0..places).map(move |place| place.reverse_bits().unbounded_shr(usize::BITS - places.ilog2()));
    reversed.filter(move |&number| number < count)
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    // A panic in one worker is raised again by the pool, so the others need not add their own.
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work<R>(plan: &Plan, worker: &mut dyn Worker, queue: &Mutex<Queue<R>>, control: &Control) -> Result<()>
where
    R: FnMut(Event) -> Result<()> + Send,
{
    loop {
        control.check()?;
        let claims = lock(queue).claim();
        if claims.is_empty() {
            return Ok(());
        }
        let sections: Vec<_> = claims.iter().map(|claim| plan.block(claim.block)).collect();
        let (cost, mut counted) = (claims.iter().map(|claim| claim.cost).sum::<f64>(), 0.0);
        let least_step = least_progress(plan.size());
        let sums = worker.sums(&sections, control, &mut |done| match done - counted {
            step if step < least_step => Ok(()),
            step => {
                counted = done;
                lock(queue).advance(step * cost)
            }
        })?;
        let mut queue = lock(queue);
        for (claim, sum) in claims.iter().zip(sums) {
            (queue.report)(Event::Finished { block: claim.block, sum })?;
        }
        queue.advance((1.0 - counted) * cost)?;
    }
}

struct Claim {
    block: usize,
    batch: usize,
    cost: f64,
}

struct Queue<'a, R> {
    waiting: &'a [Claim],
    workers: usize,
    cost: f64,
    cost_done: f64,
    report: R,
    failure: Option<Error>,
}

impl<'a, R: FnMut(Event) -> Result<()>> Queue<'a, R> {
    fn claim(&mut self) -> &'a [Claim] {
        // Claims shrink towards the end, so that the workers finish together.
        let most = if self.workers == 1 { usize::MAX } else { self.waiting.len().div_ceil(2 * self.workers) };
        let batch = self.waiting.chunk_by(|a, b| a.batch == b.batch).next().unwrap_or_default();
        self.waiting.split_off(..batch.len().min(most)).unwrap_or_default()
    }

    /// Fails once another worker has.
    fn advance(&mut self, cost: f64) -> Result<()> {
        self.cost_done += cost;
        (self.report)(Event::Progress((self.cost_done / self.cost).min(1.0)))?;
        if self.failure.is_some() { Err(Error::Stopped) } else { Ok(()) }
    }
}
