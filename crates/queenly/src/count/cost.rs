//! How long work takes, in proportion. It steers progress bars and sampling, and never a sum.

use super::lines::Parity;
use super::plan::{Plan, RowSet, Unit};
use crate::puzzle::Puzzle;

pub(crate) fn of_block(plan: &Plan, block: usize) -> f64 {
    let mut row_sets = plan.row_sets(block);
    row_sets.len() as f64
        * row_sets.next().map_or(0.0, |rows| plan.kept(rows, Parity::Odd) as f64 * of_odd_set(plan, rows))
}

pub(super) fn of_unit(plan: &Plan, Unit { rows, odd_sets }: &Unit) -> f64 {
    (odd_sets.start..odd_sets.end.min(plan.kept(*rows, Parity::Odd))).len() as f64 * of_odd_set(plan, *rows)
}

/// One `d`, where a cell of both tables costs 1 when the colours have as many queens each.
fn of_odd_set(plan: &Plan, rows: RowSet) -> f64 {
    // The colour with more queens has the longer lists. Fitted to timings at n = 19 to 24.
    let imbalance = (2 * (rows.even.len() + rows.odd.len())).abs_diff(plan.size() as usize) as f64;
    plan.kept(rows, Parity::Even) as f64 * (1.0 + imbalance * imbalance / 24.0).min(4.0)
}

/// Whether the exact search is likely to count a puzzle sooner than the colour split. It reads no clock.
pub(super) fn search_is_quicker(puzzle: &Puzzle) -> bool {
    /// A search that is shorter than this is over before a large plan is made.
    const NEGLIGIBLE_SECONDS: f64 = 0.002;
    if puzzle.is_plain() {
        return false;
    }
    if puzzle.size() > Plan::MAX_SIZE {
        return true;
    }
    let search = puzzle.estimate_search_seconds();
    search < NEGLIGIBLE_SECONDS || Plan::new(puzzle).is_ok_and(|plan| search < rough_seconds(&plan))
}

/// The time of the colour split on one core with AVX2, to within a few times.
pub(super) fn rough_seconds(plan: &Plan) -> f64 {
    const SECONDS_PER_ROW_SET: f64 = 5e-6;
    const SECONDS_PER_CELL: f64 = 3e-9;
    /// How the lists behind a cell grow with each size past 19.
    const GROWTH: f64 = 1.8;
    let size = plan.size();
    let open_share = |row: u32| {
        let colours =
            [0x5555_5555, 0xaaaa_aaaa].iter().filter(|&&columns| plan.open(row) & columns != 0).count();
        f64::from(plan.open(row).count_ones()) / (f64::from(size) * colours.max(1) as f64 / 2.0)
    };
    // Half of the rows thin out each colour's placements.
    let thinning = (0..size).map(open_share).product::<f64>().sqrt();
    let per_cell = SECONDS_PER_CELL * (1.0 + thinning * GROWTH.powi(size as i32 - 19));
    let stride = plan.block_count() / 1000 + 1;
    let seconds =
        |block| of_block(plan, block) * per_cell + plan.row_sets(block).len() as f64 * SECONDS_PER_ROW_SET;
    (0..plan.block_count()).step_by(stride).map(seconds).sum::<f64>() * stride as f64
}
