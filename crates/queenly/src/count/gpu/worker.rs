//! Cuts units into jobs, launches until they are done, and checks what comes back.

use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::launcher::Attempt;
use super::layout::{Buffer, Job, MAX_JOBS, Outcome, Queue, SEEDS_PER_GROUP, Translation};
use super::pool::Lease;
use super::shape::{Shape, Tuning};
use crate::count::lines::Parity;
use crate::count::plan::{Plan, Unit, even_share};
use crate::count::schedule::{Appetite, Worker};
use crate::{Control, Result};

/// A step is about 100 instructions of one lane, so this many take some tens of milliseconds.
const STEPS_PER_LAUNCH: u32 = 1 << 17;
const SETS_PER_UNIT: usize = 1024;
const MAX_UNITS_PER_CALL: usize = 1 << 14;

pub(super) struct Gpu<'p> {
    pub lease: Lease,
    plan: &'p Plan,
    translation: Translation,
    tuning: Tuning,
    pub shape: Shape,
    /// Tallies the colour with more queens: the same sums by another route.
    tally_other: bool,
    pub budget: u32,
    pub seeds_per_group: u32,
    units_per_call: usize,
}

impl<'p> Gpu<'p> {
    pub(super) fn new(mut lease: Lease, plan: &'p Plan, tuning: Tuning, tally_other: bool) -> Result<Self> {
        let shape = Shape::new(lease.limits(), tuning, plan.size()).map_err(|cause| lease.error(&cause))?;
        let translation = Translation::new(plan);
        lease.attempt(|launcher| launcher.write(Buffer::Board, bytes_of(&*translation.board)))?;
        let (budget, seeds_per_group) = (STEPS_PER_LAUNCH, SEEDS_PER_GROUP as u32);
        Ok(Self {
            lease,
            plan,
            translation,
            tuning,
            shape,
            tally_other,
            budget,
            seeds_per_group,
            units_per_call: 1,
        })
    }

    /// Each job with the place of its unit.
    fn jobs(&mut self, units: &[Unit]) -> (Vec<usize>, Vec<Job>) {
        let (mut owners, mut jobs) = (Vec::new(), Vec::new());
        for (place, unit) in units.iter().enumerate() {
            let sets = unit.odd_sets.start..unit.odd_sets.end.min(self.plan.kept(unit.rows, Parity::Odd));
            let blank =
                self.translation.job(unit.rows, self.tally_other, |surplus| self.tuning.pace(surplus));
            let width = even_share(sets.len(), self.shape.sets);
            for start in sets.clone().step_by(width) {
                let mut job = blank;
                job.serial = self.lease.next_serial();
                job.first_set += start as u32;
                job.sets = width.min(sets.end - start) as u32;
                owners.push(place);
                jobs.push(job);
            }
        }
        (owners, jobs)
    }

    /// Each job's sum, and the number of launches that it took.
    fn run(&mut self, jobs: &[Job], control: &Control) -> Result<(Vec<u128>, usize)> {
        let Self { shape, budget, seeds_per_group, .. } = *self;
        let mut queue = Queue { next_job: 0, jobs: jobs.len() as u32, budget, seeds_per_group };
        let shape = Shape { groups: shape.groups.min(jobs.len()), ..shape };
        self.lease.attempt(|launcher| {
            launcher.write(Buffer::Jobs, cast_slice(jobs))?;
            launcher.write(Buffer::Queue, bytes_of(&queue))
        })?;
        let mut launches = 0;
        while (queue.next_job as usize) < jobs.len() {
            control.check()?;
            launches += 1;
            self.lease.attempt(|launcher| {
                let before = queue.next_job;
                launcher.launch(shape)?;
                launcher.read(Buffer::Queue, bytes_of_mut(&mut queue))?;
                if queue.next_job > before { Ok(()) } else { Err("a launch did no work".into()) }
            })?;
        }
        let sums = self.lease.attempt(|launcher| -> Attempt<_> {
            let mut outcomes = vec![Outcome::default(); jobs.len()];
            launcher.read(Buffer::Outcomes, cast_slice_mut(&mut outcomes))?;
            outcomes.iter().zip(jobs).map(|(outcome, job)| Ok(outcome.sum_of(job)?)).collect()
        })?;
        Ok((sums, launches))
    }

    /// A call should keep every group busy for a few launches: longer delays progress, shorter wastes ends.
    fn adjust_appetite(&mut self, jobs: usize, launches: usize) {
        let jobs_per_group = jobs / self.shape.groups;
        if launches <= 1 || jobs_per_group < 8 {
            self.units_per_call = MAX_UNITS_PER_CALL.min(2 * self.units_per_call);
        } else if launches > 4 && jobs_per_group > 32 {
            self.units_per_call = self.units_per_call.div_ceil(2);
        }
    }
}

impl Worker for Gpu<'_> {
    fn appetite(&self) -> Appetite {
        let units = self.units_per_call;
        Appetite { sets_per_unit: SETS_PER_UNIT, units_per_call: units, units_per_claim: units }
    }

    fn sums(&mut self, units: &[Unit], control: &Control) -> Result<Vec<u128>> {
        let (owners, jobs) = self.jobs(units);
        let (mut sums, mut launches) = (vec![0; units.len()], 0);
        for (owners, jobs) in owners.chunks(MAX_JOBS).zip(jobs.chunks(MAX_JOBS)) {
            let (parts, taken) = self.run(jobs, control)?;
            launches += taken;
            for (&owner, part) in owners.iter().zip(parts) {
                sums[owner] += part;
            }
        }
        self.adjust_appetite(jobs.len(), launches);
        Ok(sums)
    }
}
