//! What a count runs on.

use super::general::Job;
use super::plan::section::share;
use super::plan::{Plan, PlanKind};
use super::run::schedule;
use super::run::schedule::Event;
use super::run::thresholds::{largest_team, memory_bytes, repays_threads, repays_vectors};
use super::run::worker::{Method, Worker};
use super::{Counter, cpu};
use crate::{Control, Error, Kernel, Result};

impl Counter<'_> {
    /// What does the counting: a kernel's name, `cuda`, `opencl`, or `search` for the exact search.
    pub fn engine_name(&self) -> &'static str {
        #[cfg(feature = "gpu")]
        if let Some(device) = &self.device {
            return device.api().name();
        }
        if self.uses_exact_search() { "search" } else { self.chosen_kernel().name() }
    }

    /// Whether the caller has named what to run the colour split on.
    pub(super) fn is_forced(&self) -> bool {
        #[cfg(feature = "gpu")]
        if self.device.is_some() {
            return true;
        }
        self.kernel.is_some()
    }

    pub(super) fn is_on_a_device(&self) -> bool {
        self.is_forced() && self.kernel.is_none()
    }

    /// The plan of a count that keeps no ledger, and so need agree with no other. A GPU counts every translate.
    pub(super) fn own_plan(&self) -> PlanKind {
        self.plan.unwrap_or(if self.is_on_a_device() {
            PlanKind::Ranks
        } else {
            PlanKind::of_colour_split(self.puzzle)
        })
    }

    /// About the most memory that the colour split takes on the processor, in bytes, if that is what counts.
    pub fn memory(&self) -> Option<u64> {
        let fits = match self.own_plan() {
            PlanKind::Necklaces => PlanKind::demand_necklaces(self.puzzle).is_ok(),
            kind => kind == PlanKind::Ranks && self.puzzle.is_classic(),
        };
        let is_split = fits && !self.is_on_a_device() && !self.uses_exact_search();
        is_split.then(|| {
            memory_bytes(self.own_plan(), self.puzzle.size(), self.threads_worth_starting().threads())
        })
    }

    pub(super) fn chosen_kernel(&self) -> Kernel {
        self.kernel.unwrap_or_else(|| {
            if !self.puzzle.is_classic() || repays_vectors(self.puzzle.size()) {
                Kernel::best()
            } else {
                Kernel::Scalar
            }
        })
    }

    /// What any method but the colour split runs on.
    pub(super) fn job(&self) -> Result<Job<'_>> {
        if self.is_on_a_device() {
            Plan::demand_colour_split(self.puzzle)?;
            return Err(Error::Invalid("a device counts only by the plans of ranks and necklaces".into()));
        }
        Job::new(self.chosen_kernel(), &self.control, &*self.progress)
    }

    /// Sums the blocks that are `wanted`, and gives each one's number and sum to `finished`.
    pub(super) fn sum_blocks(
        &self,
        plan: &Plan,
        wanted: impl Fn(usize) -> bool + Sync,
        method: Method,
        mut finished: impl FnMut(usize, u128) -> Result<()> + Send,
    ) -> Result<()> {
        let report = |event| match event {
            Event::Progress(fraction) => {
                (self.progress)(fraction);
                Ok(())
            }
            Event::Finished { block, sum } => finished(block, sum),
        };
        #[cfg(feature = "gpu")]
        if let Some(device) = &self.device {
            let members = device.members()?;
            let control = self.control.clone().with_threads(members.len() * super::gpu::STREAMS);
            let hire =
                |thread: usize| device.worker(&members[thread % members.len()], plan, method, &control);
            return schedule::run(plan, wanted, &control, hire, report);
        }
        let threads = self.threads_worth_starting().threads();
        let teams = threads.div_ceil(largest_team(plan.kind(), plan.size(), method));
        let hire = |team| {
            let threads = share(0..threads, team, teams).len();
            Ok(cpu::worker(plan, self.chosen_kernel(), method, threads)? as Box<dyn Worker>)
        };
        schedule::run(plan, wanted, &self.control.clone().with_threads(teams), hire, report)
    }

    pub(super) fn threads_worth_starting(&self) -> Control {
        if !self.puzzle.is_classic() || repays_threads(self.puzzle.size()) {
            self.control.clone()
        } else {
            self.control.clone().with_threads(1)
        }
    }
}
