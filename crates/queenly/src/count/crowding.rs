//! What follows from how many queens one colour has.

use super::lines::Parity;
use super::plan::RowSet;

/// Whether the sweep fills this colour's table sooner than the join.
///
/// The join tests every pair, and with more queens fewer and fewer are at peace. Paired timings at
/// n = 19 to 28 put the break-even here; two queens past it, the sweep is 2 to 5 times faster.
pub(super) fn is_crowded(size: u32, queens: usize) -> bool {
    queens > if size <= 20 { size / 2 + 2 } else { 12 + (size - 21) / 4 } as usize
}

/// Whether one colour's rows are too many and too central to hold their queens, on any columns.
///
/// Measure rows and columns from the centre, in half squares. A queen at (x, y) takes the diagonals x + y
/// and x - y, whose squares add up to 2(x² + y²). One colour's diagonals lie 4 apart, so the squares of m of
/// them add up to at least 4m(m² - 1)/3 in each direction. Hence so does x² + y², over its m queens.
/// This spares the most crowded row sets, whose lists are the longest of all.
pub(super) fn is_hopeless(size: u32, rows: RowSet) -> bool {
    let square = |line: u32| (2 * line).abs_diff(size - 1).pow(2);
    let white_lines = |parity: Parity| rows.half(parity).indices().map(move |index| parity.line(index));
    let white_squares: u32 = white_lines(Parity::Even).chain(white_lines(Parity::Odd)).map(square).sum();
    let white_queens = (rows.even.len() + rows.odd.len()) as u32;
    let black = (size - white_queens, (0..size).map(square).sum::<u32>() - white_squares);
    [(white_queens, white_squares), black].into_iter().any(|(queens, row_squares)| {
        let outermost_columns: u32 = (0..queens).map(|queen| square(queen / 2)).sum();
        3 * (row_squares + outermost_columns) + 4 * queens < 4 * queens.pow(3)
    })
}
