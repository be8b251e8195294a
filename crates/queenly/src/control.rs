use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Error, Result};

/// How many threads a long job may use, and a switch that stops it.
///
/// Clones share the switch, so another thread can end the job:
///
/// ```
/// let control = queenly::Control::new();
/// let remote = control.clone();
/// std::thread::spawn(move || remote.stop()).join().unwrap();
/// assert!(control.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control {
    threads: Option<NonZeroUsize>,
    stopped: Arc<AtomicBool>,
}

impl Control {
    /// The most threads that a job starts, whatever is asked for.
    pub const MAX_THREADS: usize = 4096;

    /// All cores, and not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same switch with another number of threads. 0 stands for all cores.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = NonZeroUsize::new(threads.min(Self::MAX_THREADS));
        Self { threads, ..self }
    }

    /// How many threads a job may use.
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// Makes every job under this control end soon with [`Error::Stopped`].
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Fails once the job has been told to stop.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Runs `work` once on each thread, given the thread's number, and gathers the results.
    ///
    /// One thread means the caller's own, which is all that WebAssembly has.
    pub(crate) fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Result<Vec<T>> {
        match self.threads() {
            1 => Ok(vec![work(0)]),
            threads => Ok(pool(threads)?.broadcast(|context| work(context.index()))),
        }
    }

    /// Does the work on each item, on all threads, and gives the results in order or else the first error.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        use rayon::prelude::*;
        let work = |item| self.check().and_then(|()| work(item));
        match self.threads().min(items.len()) {
            0 | 1 => items.iter().map(work).collect(),
            threads => pool(threads)?
                .install(|| items.par_iter().map(work).collect::<Vec<_>>())
                .into_iter()
                .collect(),
        }
    }

    /// Has a worker on each thread do the pieces, and gives `take` their results in order until it breaks.
    /// So the outcome is the one that a single thread would have.
    ///
    /// `work` is also given a test of whether its result is still wanted, and returns `None` if not.
    pub(crate) fn in_order<W, T: Send>(
        &self,
        numbers: Range<u64>,
        hire: impl Fn() -> Result<W> + Sync,
        work: impl Fn(&mut W, u64, &dyn Fn() -> bool) -> Option<T> + Sync,
        take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let (next, is_over) = (AtomicU64::new(numbers.start), AtomicBool::new(false));
        let queue = Mutex::new((numbers.start, BTreeMap::new(), take));
        let is_wanted = || !is_over.load(Ordering::Relaxed) && !self.is_stopped();
        let threads = (self.threads() as u64).min(numbers.end - numbers.start).max(1);
        let outcomes = self.clone().with_threads(threads as usize).on_each_thread(|_| {
            let mut worker = hire().inspect_err(|_| is_over.store(true, Ordering::Relaxed))?;
            while is_wanted() {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let result = numbers.contains(&number).then(|| work(&mut worker, number, &is_wanted));
                let Some(result) = result.flatten() else { break };
                let (due, waiting, take) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
                waiting.insert(number, result);
                while let Some(result) = waiting.remove(due).filter(|_| is_wanted()) {
                    *due += 1;
                    if take(result).is_break() || *due == numbers.end {
                        is_over.store(true, Ordering::Relaxed);
                    }
                }
            }
            Ok(())
        })?;
        outcomes.into_iter().collect::<Result<()>>()?;
        if is_over.into_inner() { Ok(()) } else { Err(Error::Stopped) }
    }
}

/// A pool of the job's own, so that the thread count is the caller's choice.
pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|cause| Error::Unavailable(format!("cannot start {threads} threads: {cause}")))
}
