//! The closed forms of Hoffman, Loessi and Moore (1969).

use super::construction::{Construction, Rule, Run};
use super::has_no_solution;
use crate::Result;

/// A solution for any size up to 10^18, or `None` for 2 and 3, which have none.
///
/// ```
/// let board = queenly::build::formula(6)?.unwrap();
/// assert!(board.columns(0..6).eq([1, 3, 5, 0, 2, 4]));
/// # Ok::<(), queenly::Error>(())
/// ```
pub fn formula(size: u64) -> Result<Option<Construction>> {
    (!has_no_solution(size)).then(|| Construction::new(size, Rule::Formula)).transpose()
}

pub(super) fn run_from(size: u64, row: u64) -> Run {
    // An odd board is the even one below it with a queen in the last corner.
    let even = size - size % 2;
    if row == even {
        return Run { column: even, rows: 1 };
    }
    let half = even / 2;
    let in_top_half = row < half;
    let (start, end) = if in_top_half { (0, half) } else { (half, even) };
    let first_column = match (even % 6, in_top_half) {
        (2, true) => half - 1,
        // The top half, turned about the centre.
        (2, false) => half + 2,
        (_, true) => 1,
        (_, false) => 0,
    };
    let column = (first_column + 2 * (row - start)) % even;
    Run { column, rows: (end - row).min((even - column).div_ceil(2)) }
}
