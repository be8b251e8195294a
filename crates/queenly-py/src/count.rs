use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenly::count::gpu::Device;
use queenly::count::ledger::{self, BlockSums, Ledger, Shard, Sum};
use queenly::count::{Map, PlanKind};
use queenly::{Control, Kernel};

use crate::job::Job;
use crate::puzzle::Puzzle;
use crate::raise;

type Shared = Arc<std::sync::Mutex<Option<ledger::Recorder>>>;

/// A problem and what to count it on.
#[pyclass(frozen, module = "queenly._native")]
pub struct Counter {
    puzzle: Arc<queenly::Puzzle>,
    kernel: Option<Kernel>,
    device: Option<Device>,
    plan: Option<PlanKind>,
    job: Py<Job>,
    progress: Option<Py<PyAny>>,
}

impl Counter {
    /// Gives the work a function to tell its progress to.
    fn watch<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Control, &(dyn Fn(f64) + Send + Sync)) -> queenly::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let done = Arc::new(AtomicU64::new(0));
        let report = |fraction: f64| {
            self.progress.as_ref().map_or(Ok(()), |call| call.call1(py, (fraction,)).map(drop))
        };
        let seen = done.clone();
        let watch = || report(f64::from_bits(seen.load(Ordering::Relaxed)));
        let work = move |control: &Control| {
            work(control, &|fraction| done.store(fraction.to_bits(), Ordering::Relaxed))
        };
        let answer = self.job.get().run_watched(py, watch, work)?;
        report(1.0)?;
        Ok(answer)
    }

    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(queenly::count::Counter) -> queenly::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (puzzle, kernel, device, plan) =
            (self.puzzle.clone(), self.kernel, self.device.clone(), self.plan);
        self.watch(py, move |control, progress| {
            let mut counter = queenly::count::Counter::new(&puzzle).control(control).on_progress(progress);
            if let Some(kernel) = kernel {
                counter = counter.kernel(kernel);
            }
            if let Some(device) = device {
                counter = counter.device(device);
            }
            if let Some(plan) = plan {
                counter = counter.plan(plan);
            }
            work(counter)
        })
    }
}

pub(crate) fn rows(map: &Map) -> Vec<Vec<u128>> {
    map.rows().map(<[u128]>::to_vec).collect()
}

fn shard((number, count): (u32, u32)) -> PyResult<Shard> {
    Shard::new(number, count).map_err(raise)
}

#[pymethods]
impl Counter {
    #[new]
    #[pyo3(signature = (puzzle, kernel, device, job, progress, plan = None))]
    fn new(
        puzzle: &Puzzle,
        kernel: Option<&str>,
        device: Option<&str>,
        job: Py<Job>,
        progress: Option<Py<PyAny>>,
        plan: Option<&str>,
    ) -> PyResult<Self> {
        let plan = plan.map(str::parse).transpose().map_err(raise)?;
        let kernel = kernel.map(str::parse).transpose().map_err(raise)?;
        let device = device.map(str::parse).transpose().map_err(raise)?;
        if kernel.is_some() && device.is_some() {
            return Err(PyValueError::new_err("name a kernel or a device, not both"));
        }
        Ok(Self { puzzle: puzzle.0.clone(), kernel, device, plan, job, progress })
    }

    fn count(&self, py: Python<'_>, unique: bool) -> PyResult<u128> {
        self.run(py, move |counter| if unique { Ok(counter.classes()?.unique()) } else { counter.count() })
    }

    /// The classes of a torus with so many solutions, if shifts count too. Without a total, it only checks the problem.
    fn classes_with_shifts(&self, py: Python<'_>, total: Option<u128>) -> PyResult<u128> {
        let puzzle = self.puzzle.clone();
        self.job.get().run(py, move |control| match total {
            Some(total) => puzzle.classes_with_shifts(total, control),
            None => puzzle.demand_shifts().map(|()| 0),
        })
    }

    fn map(&self, py: Python<'_>) -> PyResult<Vec<Vec<u128>>> {
        self.run(py, |counter| Ok(rows(&counter.map()?)))
    }

    /// The expected seconds, after sampling for about so many.
    fn dry_run(&self, py: Python<'_>, seconds: f64, slice: Option<(u32, u32)>) -> PyResult<f64> {
        let effort =
            Duration::try_from_secs_f64(seconds).map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        let slice = slice.map(shard).transpose()?;
        self.run(py, move |counter| {
            Ok(slice
                .map_or_else(|| counter.estimate(effort), |slice| counter.estimate_shard(slice, effort))?
                .as_secs_f64())
        })
    }

    fn resume(&self, py: Python<'_>, recorder: &Recorder, slice: (u32, u32)) -> PyResult<()> {
        let (recorder, slice) = (recorder.0.clone(), shard(slice)?);
        self.run(py, move |counter| with_open(&recorder, |recorder| counter.resume(recorder, slice)))
    }

    /// The sums by block, and the name of what computed them.
    fn block_sums(
        &self,
        py: Python<'_>,
        plan: &str,
        blocks: Vec<usize>,
    ) -> PyResult<(BTreeMap<usize, Vec<u128>>, String)> {
        let plan = plan.parse().map_err(raise)?;
        self.run(py, move |counter| {
            let BlockSums { by_block, engine, .. } = counter.block_sums(plan, &blocks)?;
            Ok((by_block.into_iter().map(|(block, sum)| (block, sum.numbers().to_vec())).collect(), engine))
        })
    }
}

/// An open ledger file.
#[pyclass(frozen, module = "queenly._native")]
pub struct Recorder(Shared);

fn lock(recorder: &Shared) -> std::sync::MutexGuard<'_, Option<ledger::Recorder>> {
    recorder.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn with_open<T>(
    recorder: &Shared,
    work: impl FnOnce(&mut ledger::Recorder) -> queenly::Result<T>,
) -> queenly::Result<T> {
    work(lock(recorder).as_mut().ok_or_else(|| queenly::Error::Invalid("the ledger is closed".into()))?)
}

impl Recorder {
    fn read<T: Send>(&self, py: Python<'_>, look: impl FnOnce(&Ledger) -> T + Send) -> PyResult<T> {
        py.detach(|| with_open(&self.0, |recorder| Ok(look(recorder.ledger())))).map_err(raise)
    }
}

#[pymethods]
impl Recorder {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, puzzle: &Puzzle, plan: Option<&str>) -> PyResult<Self> {
        let plan = plan.map(str::parse).transpose().map_err(raise)?;
        let recorder = py.detach(|| ledger::Recorder::open_with(path, &puzzle.0, plan)).map_err(raise)?;
        Ok(Self(Arc::new(Some(recorder).into())))
    }

    fn plan(&self, py: Python<'_>) -> PyResult<&'static str> {
        self.read(py, |ledger| ledger.plan().name())
    }

    fn threads_per_block(&self, py: Python<'_>) -> PyResult<usize> {
        self.read(py, Ledger::threads_per_block)
    }

    fn damage(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.read(py, |ledger| ledger.damage().iter().map(ToString::to_string).collect())
    }

    fn work_left(&self, py: Python<'_>) -> PyResult<Vec<(usize, f64)>> {
        self.read(py, |ledger| ledger.work_left().collect())
    }

    fn record(
        &self,
        py: Python<'_>,
        plan: &str,
        by_block: BTreeMap<usize, Vec<u128>>,
        engine: String,
    ) -> PyResult<()> {
        let by_block =
            by_block.into_iter().map(|(block, numbers)| (block, Sum::from_iter(numbers))).collect();
        let sums = BlockSums { plan: plan.parse().map_err(raise)?, by_block, engine };
        py.detach(|| with_open(&self.0, |recorder| recorder.record_all(&sums))).map_err(raise)
    }

    fn total(&self, py: Python<'_>, unique: bool, job: &Job) -> PyResult<u128> {
        let recorder = self.0.clone();
        let total = job.run(py, move |control| {
            with_open(&recorder, |recorder| match unique {
                true => Ok(recorder.ledger().classes(control)?.map(|classes| classes.unique())),
                false => recorder.ledger().checked_total(control),
            })
        })?;
        total.ok_or_else(|| PyValueError::new_err("the ledger lacks blocks"))
    }

    fn map(&self, py: Python<'_>) -> PyResult<Vec<Vec<u128>>> {
        let map = self.read(py, Ledger::map)?.map_err(raise)?;
        map.as_ref().map(rows).ok_or_else(|| PyValueError::new_err("the ledger lacks blocks"))
    }

    fn close(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| lock(&self.0).take().map(ledger::Recorder::close).transpose()).map(drop).map_err(raise)
    }
}
