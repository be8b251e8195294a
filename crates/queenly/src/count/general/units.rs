//! Shares the units of a count out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::count::run::schedule::scattered;
use crate::{Control, Kernel, Result};

/// What a count runs on, and where it reports the fraction done.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub kernel: Kernel,
    pub control: &'a Control,
    pub progress: &'a (dyn Fn(f64) + Sync),
    /// Whether anyone hears of the progress.
    is_watched: bool,
    /// For each unit whether it is wanted, and what is given its sum. Otherwise all are wanted.
    chosen: Option<(&'a [bool], Finished<'a>)>,
}

type Finished<'a> = &'a (dyn Fn(usize, u128) -> Result<()> + Sync);

/// Counts the unit of a number. Each thread has its own.
pub(crate) type Worker<'a> = Box<dyn FnMut(usize) -> Result<u128> + 'a>;

pub(crate) fn worker_without_a_sum<'a>(mut work: impl FnMut(usize) -> Result<()> + 'a) -> Worker<'a> {
    Box::new(move |unit| work(unit).map(|()| 0))
}

impl<'a> Job<'a> {
    /// Fails if the kernel is missing, or fails its self-check.
    pub(crate) fn new(
        kernel: Kernel,
        control: &'a Control,
        progress: &'a (dyn Fn(f64) + Sync),
    ) -> Result<Self> {
        super::self_check::demand(kernel).map(|()| Self {
            progress,
            is_watched: true,
            ..Self::silent(kernel, control)
        })
    }

    /// It reports no progress, and takes the kernel on trust.
    pub(crate) fn silent(kernel: Kernel, control: &'a Control) -> Self {
        Self { kernel, control, progress: &|_| {}, is_watched: false, chosen: None }
    }

    /// Whether work is worth cutting into units: for threads, or for the progress.
    pub(super) fn wants_units(self) -> bool {
        self.is_watched || self.control.threads() > 1
    }

    /// A job for a ledger, whose next sum is of the `wanted` units alone.
    pub(crate) fn only(self, wanted: &'a [bool], finished: Finished<'a>) -> Self {
        Self { chosen: Some((wanted, finished)), ..self }
    }

    /// The sum over so many units, which the threads share.
    pub(crate) fn sum<'w>(
        self,
        units: usize,
        hire: &(dyn Fn() -> Result<Worker<'w>> + Sync),
    ) -> Result<u128> {
        let (units, next, done) = (self.wanted(scattered(units)), AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |_| {
            let (mut worker, mut sum) = (hire()?, 0);
            while let Some(&unit) = units.get(next.fetch_add(1, Ordering::Relaxed)) {
                sum += self
                    .finish(unit, &mut worker)
                    .inspect_err(|_| next.store(units.len(), Ordering::Relaxed))?;
                (self.progress)((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / units.len() as f64);
            }
            Ok(sum)
        };
        let threads = self.control.threads().min(units.len().max(1));
        self.control.clone().with_threads(threads).on_each_thread(work)?.into_iter().sum()
    }

    /// The sum over so many units, each of which is a job for all the threads. They are a power of two.
    pub(super) fn sum_in_turn(
        self,
        units: usize,
        sum: &mut dyn FnMut(usize, Job) -> Result<u128>,
    ) -> Result<u128> {
        // A unit's work depends on how many ones its number has, so the first ones have about half.
        let order = scattered(units).map(|unit| unit ^ (units / 3));
        let (units, whole) = (self.wanted(order), Self { chosen: None, ..self });
        let share = |done: usize| [done, done + 1].map(|done| done as f64 / units.len() as f64);
        let sum =
            |(done, &unit)| self.finish(unit, &mut |unit| whole.part(share(done), |job| sum(unit, job)));
        units.iter().enumerate().map(sum).sum()
    }

    fn wanted(self, units: impl Iterator<Item = usize>) -> Vec<usize> {
        units.filter(|&unit| self.chosen.is_none_or(|(wanted, _)| wanted[unit])).collect()
    }

    fn finish(self, unit: usize, sum: &mut dyn FnMut(usize) -> Result<u128>) -> Result<u128> {
        let sum = self.control.check().and_then(|()| sum(unit))?;
        self.chosen.map_or(Ok(()), |(_, finished)| finished(unit, sum)).map(|()| sum)
    }

    /// Does a part of the work, which takes the progress from one fraction to another.
    pub(super) fn part<T>(self, [from, to]: [f64; 2], work: impl FnOnce(Job) -> T) -> T {
        work(Job { progress: &|done| (self.progress)(from + (to - from) * done), ..self })
    }
}
