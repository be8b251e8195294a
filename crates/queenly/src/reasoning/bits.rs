//! Sets of squares, with a word of bits for each row.

use crate::Square;

/// The places of a word's ones, ascending.
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The row and column of each square, in reading order.
pub(crate) fn cells<Word: Copy + Into<u64>>(
    rows: &[Word],
) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
    let (mut next_row, mut rest) = (0, 0_u64);
    std::iter::from_fn(move || {
        while rest == 0 {
            rest = (*rows.get(next_row)?).into();
            next_row += 1;
        }
        let column = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some((next_row - 1, column))
    })
}

pub(crate) fn squares<Word: Copy + Into<u64>>(rows: &[Word]) -> impl Iterator<Item = Square> + Clone + '_ {
    cells(rows).map(|(row, column)| Square::new(row as u32, column as u32))
}

pub(crate) fn count<Word: Copy + Into<u64>>(rows: &[Word]) -> u32 {
    rows.iter().map(|&row| row.into().count_ones()).sum()
}

pub(crate) fn has(rows: &[u64], square: Square) -> bool {
    rows[square.row as usize] >> square.column & 1 == 1
}

pub(crate) fn add(rows: &mut [u64], square: Square) {
    rows[square.row as usize] |= 1 << square.column;
}
