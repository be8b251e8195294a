//! Every choice that turns on the size of the board. Each was found by timing, and none changes a sum.

use super::worker::Method;
use crate::count::plan::colour::Rows;
use crate::count::plan::section::Section;
use crate::count::plan::{Plan, PlanKind};

/// Whether backtracking fills this colour's table sooner than the join.
///
/// The join tests every pair, and with more queens fewer and fewer are at peace. Paired timings at n = 19
/// to 27 put the break-even here; two queens past it, the tree is about 4 times faster.
pub(crate) fn is_crowded(size: u32, queens: u32) -> bool {
    queens > if size <= 22 { 11.min(size / 2 + 1) } else { 12 }
}

/// With fewer row sets than this to share a tree, the sweep's look ahead is worth more.
pub(crate) const FEWEST_IN_A_TREE: usize = 4;

/// Whether the bins sum a section sooner than the join and the tree.
///
/// A bin has a cost even if it is empty. So they need many placements to a cell, even of the colour with
/// fewer queens, and many row sets to share them. Paired timings at n = 23 to 30 put the break-even here.
pub(crate) fn suits_bins(plan: &Plan, section: &Section) -> bool {
    let [white, black] = Rows::of_both_colours(plan.size(), section.last());
    let least_size = (19 + 2 * white.queens.abs_diff(black.queens)).max(23);
    section.rows.iter().all(|family| family.len() >= 8) && like_size(plan) >= least_size.into()
}

/// What counts a colour's representatives, in the plan of necklaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filler {
    Join,
    Tree,
    Bins,
}

/// White's and black's, where white has so many `lines` in each half.
pub(crate) fn translate_fillers(size: u32, lines: usize, method: Method) -> [Filler; 2] {
    [2 * lines as u32, size - 2 * lines as u32].map(|queens| match (size, queens) {
        (_, 6..) if method == Method::Bins => Filler::Bins,
        (..=18, ..=10) | (20.., ..=12) => Filler::Join,
        (24, 14) | (26, ..=14) | (28, ..=16) if method == Method::Fastest => Filler::Bins,
        _ => Filler::Tree,
    })
}

/// The most pairs of a set of rows and a `d` that the join slices at once there. Its groups gain little from more.
pub(crate) const ROWS_IN_A_POOL: usize = 4096;

/// The most runs of the rows, and of the columns, in a part for the tree or the bins there. A large board has
/// enough parts for a team, and a small one keeps its trees for as long as it can.
pub(crate) fn runs_in_a_part(size: u32, filler: Filler) -> [usize; 2] {
    match (filler, size) {
        (Filler::Bins, ..=24) => [16, 1],
        (Filler::Bins, _) => [8, 1],
        (_, ..=20) => [usize::MAX; 2],
        (_, ..=24) => [usize::MAX, 8],
        _ => [4, 4],
    }
}

/// The most threads that work on one block, and so share white's counts.
pub(crate) fn largest_team(plan: PlanKind, size: u32, method: Method) -> usize {
    if plan == PlanKind::Necklaces && size >= 26 && method != Method::Sweep { 8 } else { 1 }
}

/// About the most bytes that a count takes on so many threads, as measured.
pub(crate) fn memory_bytes(plan: PlanKind, size: u32, threads: usize) -> u64 {
    let [each_team, each_thread]: [u64; 2] = match (plan, size) {
        (_, ..=18) => [0, 20],
        (PlanKind::Ranks, ..=30) => [0, 100],
        (PlanKind::Ranks, _) => [0, 300],
        (PlanKind::Necklaces, ..=20) => [0, 60],
        (PlanKind::Necklaces, ..=24) => [0, 200],
        (PlanKind::Necklaces, 26) => [700, 200],
        _ => [1300, 300],
    };
    let teams = threads.div_ceil(largest_team(plan, size, Method::Fastest));
    (each_team * teams as u64 + each_thread * threads as u64) * 1_000_000
}

/// About how the placements in a cell grow from one size of board to the next.
pub(crate) const GROWTH: f64 = 1.8;

/// The size of an empty board that has about as many placements to a cell.
pub(crate) fn like_size(plan: &Plan) -> f64 {
    let size = plan.size();
    let open_share = |row: u32| {
        let colours =
            [0x5555_5555, 0xaaaa_aaaa].iter().filter(|&&columns| plan.open(row) & columns != 0).count();
        f64::from(plan.open(row).count_ones()) / (f64::from(size) * colours.max(1) as f64 / 2.0)
    };
    // Half of the rows thin out each colour's placements.
    let thinning = (0..size).map(open_share).product::<f64>().sqrt();
    f64::from(size) + thinning.log(GROWTH)
}

/// A tiny board is counted sooner than a vector kernel can pass its self-check.
pub(crate) fn repays_vectors(size: u32) -> bool {
    size > 10
}

/// A small board is counted sooner than threads can start.
pub(crate) fn repays_threads(size: u32) -> bool {
    size > 12
}

/// The most blocks of a tile that a worker takes at once, since they have lists in common.
pub(crate) fn blocks_per_batch(plan: &Plan) -> usize {
    match (plan.kind(), plan.size()) {
        (PlanKind::Ranks, ..=20) => (1 << 20) / plan.pairs_per_block(),
        (PlanKind::Ranks, 21) => 32,
        (PlanKind::Ranks, 22) => 8,
        (PlanKind::Necklaces, ..=22) => 16,
        (PlanKind::Necklaces, 24) => 4,
        _ => 1,
    }
}

/// Whether one block can be a good part of a thread's work.
pub(crate) fn has_few_blocks(plan: &Plan) -> bool {
    plan.kind() == PlanKind::Necklaces && plan.size() <= 22
}

/// The least share of a batch that is reported as progress, to keep many threads off the lock.
pub(crate) fn least_progress(size: u32) -> f64 {
    if size <= 22 { 0.05 } else { 0.0 }
}

/// The row sets that a block's cost is modelled from, since a plan has up to a million blocks.
pub(crate) fn cost_samples(size: u32) -> usize {
    match size {
        ..=24 => 34,
        25..=28 => 8,
        _ => 5,
    }
}

/// The samples that an estimate takes however little time it is given. Many are empty, so one says nothing.
pub(crate) fn fewest_samples(size: u32) -> usize {
    match size {
        ..=24 => 32,
        25..=28 => 6,
        _ => 3,
    }
}

/// About how a colour's work grows with each queen.
pub(crate) fn cost_per_queen(size: u32) -> f64 {
    if size <= 22 { 1.7 } else { 2.3 }
}

/// The most cells in the first colour's tables. On a small board, tables that stay in the cache are worth
/// more than large groups. On a large one, a cell takes five bytes with its surplus.
pub(crate) fn held_table_cells(size: u32) -> usize {
    match size {
        ..=20 => 4 << 20,
        21..=22 => 16 << 20,
        _ => 12 << 20,
    }
}

/// The join's cache of streams. By ranks it holds those of a tile, or else few: a larger board's are soon
/// repaid. By necklaces it holds those of one product of rows, which meet both products of columns.
pub(crate) fn stream_cache_bytes(plan: &Plan) -> usize {
    match (plan.kind(), plan.size()) {
        (PlanKind::Ranks, ..=22) => 36 << 20,
        (PlanKind::Necklaces, ..=20) => 1 << 20,
        (PlanKind::Necklaces, 22..=24) => 12 << 20,
        _ => 4 << 20,
    }
}

/// The join's cache of stripes. By necklaces, the blocks of a tile have the same.
pub(crate) fn stripe_cache_bytes(plan: &Plan) -> usize {
    match (plan.kind(), plan.size()) {
        (PlanKind::Necklaces, 20..=24) => 24 << 20,
        _ => 4 << 20,
    }
}

/// How many `d` go through the tree together, on a board with so many even columns. Two keep a small
/// board's lists long enough to fill the lanes: 1.05 times faster at n = 19. `Complete::worth` limits it.
pub(crate) fn tags_in_a_tree(columns: usize) -> usize {
    if columns <= 10 { 2 } else { 1 }
}

/// The bins' table of white holds families of 70 sets at n = 28, which are up to 1.1 times faster than those of 35.
pub(crate) fn white_table_cells(plan: &Plan) -> usize {
    (18 << 20) * roominess(plan)
}

/// The most that one level of bins takes. More is hardly faster. By necklaces a level has more bins, and the room
/// to fill them makes n = 28 about 1.3 times faster.
pub(crate) fn level_bytes(plan: &Plan) -> usize {
    if plan.kind() == PlanKind::Necklaces { 64 << 20 } else { (12 << 20) * roominess(plan) }
}

/// About the most placements in a walk's last bins. With fewer the bins are too empty, and with more those below
/// them outgrow their room.
pub(crate) fn most_load(plan: &Plan) -> f64 {
    if plan.kind() == PlanKind::Necklaces { 48e6 } else { 6e6 }
}

/// More room makes n = 32 twice as fast, and does nothing for 30.
fn roominess(plan: &Plan) -> usize {
    if plan.size() <= 30 { 1 } else { 4 }
}

/// The most slots times branches of a GPU's job. It is never cut short, so larger boards get fewer.
#[cfg(feature = "gpu")]
pub(crate) fn slot_branches_per_job(size: u32) -> usize {
    match size {
        ..=24 => 1024,
        25..=26 => 256,
        27..=28 => 48,
        29..=30 => 12,
        _ => 2,
    }
}

/// How many corners of blocks a GPU's self-check sums, and how many `a`, `b` and `d` each has. The
/// processor's time for one row set and `d` triples with each size.
#[cfg(feature = "gpu")]
pub(crate) fn device_trial(size: u32) -> (usize, [usize; 3]) {
    match size {
        ..=24 => (3, [4, 4, 1]),
        25..=28 => (2, [3, 3, 1]),
        _ => (1, [2, 2, 1]),
    }
}
