//! What follows from how many queens one colour has, and how central their rows are.

use super::lines::Parity;
use super::plan::RowSet;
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
pub(super) fn suits_bins(size: u32, sheet: &Sheet) -> bool {
    let most_queens = Rows::of_both_colours(size, sheet.last()).map(|rows| rows.queens).into_iter().max();
    size >= 25 && most_queens <= Some(size * 4 / 7)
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
