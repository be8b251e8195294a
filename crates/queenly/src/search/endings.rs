//! Finishes a batch of openings in one sweep, and puts the solutions back in order.

use super::openings::Batch;
use crate::simd::{Simd, Vector, WithSimd};
use crate::sweep::{Rules, Sweep};

/// The most rows below an opening. The last has one free column, so the sweep plays all but that.
pub(super) const MAX_ROWS: usize = 11;
pub(super) const MAX_BATCH: usize = 1 << (64 - COLUMN_BITS as usize * (MAX_ROWS - 1) - 2);

const COLUMN_BITS: u32 = 5;
/// The columns that a word of the path holds.
const COLUMNS_PER_WORD: usize = 6;

/// A state is `[open, free columns, rightward, leftward, early path, late path]`.
///
/// The path is the opening's number and then each column played, so paths sort as their solutions do.
struct Endings {
    rows: usize,
    paths: Vec<u64>,
}

impl Rules<6> for Endings {
    #[inline(always)]
    fn play<S: Simd>(
        &self,
        _: S,
        row: usize,
        state: [S::Vector; 6],
        queen: S::Vector,
    ) -> ([S::Vector; 6], u32) {
        let [_, free, rightward, leftward, mut early, mut late] = state;
        let (free, rightward, leftward) =
            (free.xor(queen), rightward.or(queen).shift_left(1), leftward.or(queen).shift_right(1));
        if self.rows - row > COLUMNS_PER_WORD {
            early = early.shift_left(COLUMN_BITS).or(queen.bit_position());
        } else {
            late = late.shift_left(COLUMN_BITS).or(queen.bit_position());
        }
        let open = free.without(rightward.or(leftward));
        let mut stuck = open.zero_lanes();
        for ahead in 1..4 {
            if row + ahead < self.rows {
                stuck |= free
                    .without(rightward.shift_left(ahead as u32).or(leftward.shift_right(ahead as u32)))
                    .zero_lanes();
            }
        }
        ([open, free, rightward, leftward, early, late], stuck)
    }

    fn finish(&mut self, [.., early, late]: [&[u32]; 6]) {
        let late_bits = COLUMN_BITS as usize * self.rows.min(COLUMNS_PER_WORD);
        self.paths.extend(
            early.iter().zip(late).map(|(&early, &late)| u64::from(early) << late_bits | u64::from(late)),
        );
    }
}

/// Gives the columns of every solution that a batch leads to, in order, one solution after another.
pub(super) struct Finish {
    pub size: usize,
    pub batch: Batch,
}

impl WithSimd for Finish {
    type Output = Vec<u32>;

    fn with<S: Simd>(self, simd: S) -> Vec<u32> {
        let Self { size, batch } = self;
        let depth = batch.columns.len() / batch.next_rows.len();
        let rows = size - depth - 1;
        let mut sweep = Sweep::new(simd, Endings { rows, paths: Vec::new() }, rows);
        for (number, row) in batch.next_rows.iter().enumerate() {
            sweep.push([row.open, row.free_columns, row.rightward, row.leftward, number as u32, 0]);
        }
        let mut paths = sweep.drain().paths;
        paths.sort_unstable();

        let mut solutions = vec![0; paths.len() * size];
        for (solution, mut path) in solutions.chunks_exact_mut(size).zip(paths) {
            let number = (path >> (COLUMN_BITS as usize * rows)) as usize;
            let (opening, ending) = solution.split_at_mut(depth);
            opening.copy_from_slice(&batch.columns[number * depth..][..depth]);
            let mut free = batch.next_rows[number].free_columns;
            for column in ending[..rows].iter_mut().rev() {
                *column = path as u32 % (1 << COLUMN_BITS);
                free ^= 1 << *column;
                path >>= COLUMN_BITS;
            }
            ending[rows] = free.trailing_zeros();
        }
        solutions
    }
}
