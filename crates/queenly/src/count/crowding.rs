//! What follows from how many queens one colour has, and how central their rows are.

use super::lines::Parity;
use super::plan::{Plan, RowSet};
use super::sheet::Sheet;
use super::sliced::MAX_QUEENS;

/// Whether backtracking fills this colour's table sooner than the join.
///
/// The join tests every pair, and with more queens fewer and fewer are at peace. Paired timings at n = 19
/// to 27 put the break-even here; two queens past it, the tree is about 4 times faster.
pub(super) fn is_crowded(size: u32, queens: u32) -> bool {
    queens > if size <= 22 { 11.min(size / 2 + 1) } else { MAX_QUEENS }
}

/// Whether the bins sum a sheet sooner than the join and the tree.
///
/// A bin has a cost even if it is empty. So they need many placements to a cell, even of the colour with
/// fewer queens, and many row sets to share them. Paired timings at n = 23 to 30 put the break-even here.
pub(super) fn suits_bins(plan: &Plan, sheet: &Sheet) -> bool {
    let [white, black] = Rows::of_both_colours(plan.size(), sheet.last());
    let least_size = (19 + 2 * white.queens.abs_diff(black.queens)).max(23);
    sheet.rows.iter().all(|family| family.len() >= 8) && like_size(plan) >= least_size.into()
}

/// About how the placements in a cell grow from one size of board to the next.
pub(super) const GROWTH: f64 = 1.8;

/// The size of an empty board that has about as many placements to a cell.
pub(super) fn like_size(plan: &Plan) -> f64 {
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

/// Whether one colour's rows are too many and too central to hold their queens, on any columns.
///
/// Measure rows and columns from the centre, in half squares. A queen at (x, y) takes the diagonals x + y
/// and x - y, whose squares add up to 2(x² + y²). One colour's diagonals lie 4 apart, so the squares of m of
/// them add up to at least 4m(m² - 1)/3 in each direction. Hence so does x² + y², over its m queens.
/// This spares the most crowded row sets, whose lists are the longest of all.
pub(super) fn is_hopeless(size: u32, rows: RowSet) -> bool {
    let square = |line: u32| (2 * line).abs_diff(size - 1).pow(2);
    Rows::of_both_colours(size, rows).into_iter().any(|Rows { queens, squares }| {
        let outermost_columns: u32 = (0..queens).map(|queen| square(queen / 2)).sum();
        3 * (squares + outermost_columns) + 4 * queens < 4 * queens.pow(3)
    })
}

/// One colour's rows, in brief.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub queens: u32,
    /// The sum of the squares of their distances from the centre, in half squares.
    pub squares: u32,
}

impl Rows {
    /// By what fraction their squares pass those of as many average rows.
    pub(super) fn spread(self, size: u32) -> f64 {
        3.0 * f64::from(self.squares) / f64::from(self.queens * (size * size - 1)).max(1.0) - 1.0
    }

    pub(super) fn of_both_colours(size: u32, rows: RowSet) -> [Self; 2] {
        let lines = |parity: Parity| rows.half(parity).indices().map(move |index| parity.line(index));
        let squares = lines(Parity::Even)
            .chain(lines(Parity::Odd))
            .map(|line| (2 * line).abs_diff(size - 1).pow(2))
            .sum();
        let (queens, all_squares) = ((rows.even.len() + rows.odd.len()) as u32, size * (size * size - 1) / 3);
        [Self { queens, squares }, Self { queens: size - queens, squares: all_squares - squares }]
    }
}
