//! A device must reproduce units that the processor has summed before it is trusted with a count.

use super::pool::Lease;
use super::shape::Tuning;
use super::worker::Gpu;
use crate::count::cpu::{self, Method};
use crate::count::lines::Parity;
use crate::count::plan::Plan;
use crate::count::schedule::Worker;
use crate::count::sheet::Unit;
use crate::puzzle::Puzzle;
use crate::{Control, Kernel, Result};

/// A worker that has passed on fixed units, once a process, and on units of this plan in this tuning.
pub(super) fn checked_worker<'p>(
    mut lease: Lease,
    plan: &'p Plan,
    tuning: Tuning,
    method: Method,
    control: &Control,
) -> Result<Gpu<'p>> {
    if !*lease.proven() {
        for size in [13, 14] {
            let plan = Plan::new(&Puzzle::new(size)?)?;
            let mut gpu = Gpu::new(lease, &plan, tuning, false)?;
            compare(&mut gpu, &plan, &samples(&plan, 8, 64), control)?;
            lease = gpu.lease;
        }
        *lease.proven() = true;
    }
    let mut gpu = Gpu::new(lease, plan, tuning, method == Method::Sweep)?;
    // The processor's time for one `d` triples with each size.
    let (count, sets) = match plan.size() {
        ..=24 => (3, 8),
        25..=28 => (2, 1),
        _ => (1, 1),
    };
    compare(&mut gpu, plan, &samples(plan, count, sets), control)?;
    Ok(gpu)
}

/// From blocks evenly spread over the plan, the last unit of each, which is where weights differ most.
fn samples(plan: &Plan, count: usize, sets: usize) -> Vec<Unit> {
    let blocks = (1..=count).map(|part| plan.block_count() * part / (count + 1));
    let unit = |block| {
        let rows = plan.block(block).units(plan).last()?.rows;
        let kept = plan.kept(rows, Parity::Odd);
        Some(Unit { rows, odd_sets: kept.saturating_sub(sets)..kept })
    };
    blocks.filter(|&block| block < plan.block_count()).filter_map(unit).collect()
}

fn compare(gpu: &mut Gpu, plan: &Plan, units: &[Unit], control: &Control) -> Result<()> {
    let expected = cpu::worker(plan, Kernel::best(), Method::Sweep)?.unit_sums(units, control)?;
    if gpu.unit_sums(units, control)? == expected {
        Ok(())
    } else {
        let size = plan.size();
        Err(gpu
            .lease
            .fail(&format!("it failed its self-check: its sums at size {size} differ from the processor's")))
    }
}
