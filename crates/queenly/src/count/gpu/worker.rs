//! Cuts sheets into jobs, launches until they are done, and checks what comes back.

use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::launcher::Attempt;
use super::layout::{Buffer, Job, MAX_JOBS, Outcome, Queue, SEEDS_PER_GROUP, Translation};
use super::pool::Lease;
use super::shape::{Shape, Tuning};
use crate::count::plan::Plan;
use crate::count::schedule::{Listener, Worker};
use crate::count::sheet::{Sheet, Unit, cut};
use crate::{Control, Result};

/// A step is about 100 instructions of one lane, so this many take some tens of milliseconds.
const STEPS_PER_LAUNCH: u32 = 1 << 17;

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
}

impl<'p> Gpu<'p> {
    pub(super) fn new(mut lease: Lease, plan: &'p Plan, tuning: Tuning, tally_other: bool) -> Result<Self> {
        let shape = Shape::new(lease.limits(), tuning, plan.size()).map_err(|cause| lease.error(&cause))?;
        let translation = Translation::new(plan);
        lease.attempt(|launcher| launcher.write(Buffer::Board, bytes_of(&*translation.board)))?;
        let (budget, seeds_per_group) = (STEPS_PER_LAUNCH, SEEDS_PER_GROUP as u32);
        Ok(Self { lease, plan, translation, tuning, shape, tally_other, budget, seeds_per_group })
    }

    /// Each job with the place of its sheet.
    fn jobs(&mut self, sheets: &[Sheet]) -> (Vec<usize>, Vec<Job>) {
        let (mut owners, mut jobs) = (Vec::new(), Vec::new());
        for (place, sheet) in sheets.iter().enumerate() {
            for Unit { rows, odd_sets } in sheet.units(self.plan) {
                let blank = self.translation.job(rows, self.tally_other, |surplus| self.tuning.pace(surplus));
                for sets in cut(odd_sets, self.shape.sets) {
                    let mut job = blank;
                    job.serial = self.lease.next_serial();
                    job.first_set += sets.start as u32;
                    job.sets = sets.len() as u32;
                    owners.push(place);
                    jobs.push(job);
                }
            }
        }
        (owners, jobs)
    }

    /// Each job's sum. `listener` hears how many are done after each launch.
    fn run(&mut self, jobs: &[Job], control: &Control, listener: Listener) -> Result<Vec<u128>> {
        let Self { shape, budget, seeds_per_group, .. } = *self;
        let mut queue = Queue { next_job: 0, jobs: jobs.len() as u32, budget, seeds_per_group };
        let shape = Shape { groups: shape.groups.min(jobs.len()), ..shape };
        self.lease.attempt(|launcher| {
            launcher.write(Buffer::Jobs, cast_slice(jobs))?;
            launcher.write(Buffer::Queue, bytes_of(&queue))
        })?;
        while (queue.next_job as usize) < jobs.len() {
            control.check()?;
            self.lease.attempt(|launcher| {
                let before = queue.next_job;
                launcher.launch(shape)?;
                launcher.read(Buffer::Queue, bytes_of_mut(&mut queue))?;
                if queue.next_job > before { Ok(()) } else { Err("a launch did no work".into()) }
            })?;
            listener(jobs.len().min(queue.next_job as usize) as f64)?;
        }
        self.lease.attempt(|launcher| -> Attempt<_> {
            let mut outcomes = vec![Outcome::default(); jobs.len()];
            launcher.read(Buffer::Outcomes, cast_slice_mut(&mut outcomes))?;
            outcomes.iter().zip(jobs).map(|(outcome, job)| Ok(outcome.sum_of(job)?)).collect()
        })
    }
}

impl Worker for Gpu<'_> {
    fn sums(&mut self, sheets: &[Sheet], control: &Control, listener: Listener) -> Result<Vec<u128>> {
        let (owners, jobs) = self.jobs(sheets);
        let mut sums = vec![0; sheets.len()];
        for some in cut(0..jobs.len(), MAX_JOBS) {
            let mut listener = |done| listener((some.start as f64 + done) / jobs.len() as f64);
            let parts = self.run(&jobs[some.clone()], control, &mut listener)?;
            for (&owner, part) in owners[some].iter().zip(parts) {
                sums[owner] += part;
            }
        }
        Ok(sums)
    }
}
