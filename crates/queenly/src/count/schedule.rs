//! Hands a plan's units to workers, and gathers their sums into the sums of blocks.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cost;
use super::plan::{Plan, Unit};
use crate::{Control, Error, Result};

/// How a worker likes its work cut.
#[derive(Clone, Copy)]
pub(crate) struct Appetite {
    /// The most `d` in a unit.
    pub sets_per_unit: usize,
    /// The most units in one call of [`Worker::sums`].
    pub units_per_call: usize,
    /// The most neighbouring units that it takes from the queue at once.
    pub units_per_claim: usize,
}

/// Something that sums units: a thread, or a device.
pub(crate) trait Worker {
    fn appetite(&self) -> Appetite;

    /// Each unit's weighted sum. Ends soon with [`Error::Stopped`] once `control` is stopped.
    fn sums(&mut self, units: &[Unit], control: &Control) -> Result<Vec<u128>>;
}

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
    let order = || spread(plan.block_count()).filter(|&block| wanted(block));
    let (blocks, cost) =
        order().fold((0, 0.0), |(blocks, sum), block| (blocks + 1, sum + cost::of_block(plan, block)));
    let queue = Mutex::new(Queue {
        plan,
        blocks: order(),
        blocks_left: blocks,
        workers: control.threads(),
        units: VecDeque::new(),
        open: HashMap::new(),
        cost,
        cost_done: 0.0,
        report,
        failure: None,
    });
    control.on_each_thread(|thread| {
        if let Err(error) = hire(thread).and_then(|mut worker| work(&mut *worker, &queue, control)) {
            lock(&queue).failure.get_or_insert(error);
        }
    })?;
    lock(&queue).failure.take().map_or(Ok(()), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    // A panic in one worker is raised again by the pool, so the others need not add their own.
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work<B, R>(worker: &mut dyn Worker, queue: &Mutex<Queue<B, R>>, control: &Control) -> Result<()>
where
    B: Iterator<Item = usize>,
    R: FnMut(Event) -> Result<()>,
{
    loop {
        let appetite = worker.appetite();
        let (blocks, units): (Vec<usize>, Vec<Unit>) = lock(queue).claim(appetite)?.unzip();
        if units.is_empty() {
            return Ok(());
        }
        let (mut sums, mut reported) = (Vec::new(), 0);
        while sums.len() < units.len() {
            control.check()?;
            let call = &units[sums.len()..]
                [..whole_blocks(&blocks[sums.len()..], appetite.units_per_call, |&block| block)];
            sums.extend(worker.sums(call, control)?);
            // Reporting only where a block ends keeps many threads off the lock.
            if blocks.get(sums.len()) != Some(&blocks[reported]) {
                lock(queue).record(&blocks[reported..], &sums[reported..])?;
                reported = sums.len();
            }
        }
    }
}

/// How many units to take: up to `most`, and without a block's first part, unless that is all there is.
fn whole_blocks<T>(units: &[T], most: usize, block_of: impl Fn(&T) -> usize) -> usize {
    let Some(cut) = units.get(most).map(&block_of) else { return units.len() };
    units[..most].iter().rposition(|unit| block_of(unit) != cut).map_or(most, |last| last + 1)
}

/// Every block once, in short runs taken from all over the plan.
///
/// Neighbours in a run share their lists, and any part of the order is a fair sample for the progress bar.
pub(crate) fn spread(blocks: usize) -> impl Iterator<Item = usize> + Send {
    const RUN: usize = 64;
    let runs = blocks.div_ceil(RUN);
    let bits = runs.next_power_of_two().trailing_zeros();
    (0..runs.next_power_of_two())
        .map(move |turn| turn.reverse_bits().unbounded_shr(usize::BITS - bits))
        .flat_map(move |run| run * RUN..blocks.min((run + 1) * RUN))
}

struct OpenBlock {
    sum: u128,
    units_left: usize,
    cost_per_unit: f64,
}

struct Queue<'p, B, R> {
    plan: &'p Plan,
    blocks: B,
    blocks_left: usize,
    workers: usize,
    /// What is unclaimed of the open blocks.
    units: VecDeque<(usize, Unit)>,
    open: HashMap<usize, OpenBlock>,
    cost: f64,
    cost_done: f64,
    report: R,
    failure: Option<Error>,
}

impl<B: Iterator<Item = usize>, R: FnMut(Event) -> Result<()>> Queue<'_, B, R> {
    fn claim(&mut self, appetite: Appetite) -> Result<impl Iterator<Item = (usize, Unit)>> {
        self.check()?;
        // Claims shrink towards the end, so that the workers finish together.
        let units_left = self.units.len() + self.blocks_left * self.plan.row_sets_per_block();
        let share = if self.workers == 1 { units_left } else { units_left / (2 * self.workers) };
        let wanted = share
            .max(4 * self.plan.row_sets_per_block())
            .min(appetite.units_per_claim.max(appetite.units_per_call));
        while self.units.len() < wanted
            && let Some(block) = self.blocks.next()
        {
            self.blocks_left -= 1;
            let before = self.units.len();
            self.units.extend(self.plan.units(block, appetite.sets_per_unit).map(|unit| (block, unit)));
            match self.units.len() - before {
                0 => (self.report)(Event::Finished { block, sum: 0 })?,
                units_left => {
                    let cost_per_unit = cost::of_block(self.plan, block) / units_left as f64;
                    self.open.insert(block, OpenBlock { sum: 0, units_left, cost_per_unit });
                }
            }
        }
        let claimed = whole_blocks(self.units.make_contiguous(), wanted, |&(block, _)| block);
        Ok(self.units.drain(..claimed))
    }

    fn record(&mut self, blocks: &[usize], sums: &[u128]) -> Result<()> {
        for (&block, &sum) in blocks.iter().zip(sums) {
            let open = self.open.get_mut(&block).expect("a claimed unit's block is open");
            open.sum += sum;
            open.units_left -= 1;
            self.cost_done += open.cost_per_unit;
            if open.units_left == 0 {
                let sum = open.sum;
                self.open.remove(&block);
                (self.report)(Event::Finished { block, sum })?;
            }
        }
        (self.report)(Event::Progress((self.cost_done / self.cost).min(1.0)))?;
        self.check()
    }

    /// Fails once another worker has.
    fn check(&self) -> Result<()> {
        if self.failure.is_some() { Err(Error::Stopped) } else { Ok(()) }
    }
}
