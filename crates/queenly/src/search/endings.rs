//! Finishes a batch of openings in one sweep, and puts the solutions back in order.

use super::openings;
use crate::simd::{Simd, Vector, WithSimd};
use crate::sweep::{Batch, Move, Rules, Sweep};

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
    fn step<S: Simd>(&self, row: usize, batch: Batch<S, 6>) {
        let (simd, rows_left) = (batch.simd, self.rows - row);
        batch.play(
            #[inline(always)]
            move |mut parent: [S::Vector; 6]| {
                let [open, free, rightward, leftward, mut early, mut late] = parent;
                parent[0] = open.and(open.wrapping_sub(simd.splat(1)));
                let queen = open.xor(parent[0]);
                let free = free.xor(queen);
                let (rightward, leftward) =
                    (rightward.or(queen).shift_left(1), leftward.or(queen).shift_right(1));
                if rows_left > COLUMNS_PER_WORD {
                    early = early.shift_left(COLUMN_BITS).or(queen.bit_position());
                } else {
                    late = late.shift_left(COLUMN_BITS).or(queen.bit_position());
                }
                let open = free.without(rightward.or(leftward));
                let mut stuck = open.zero_lanes();
                for ahead in (1..4).take_while(|&ahead| ahead < rows_left as u32) {
                    stuck |= free
                        .without(rightward.shift_left(ahead).or(leftward.shift_right(ahead)))
                        .zero_lanes();
                }
                Move {
                    child: [open, free, rightward, leftward, early, late],
                    viable: Some(!stuck),
                    parent,
                    exhausted: parent[0].zero_lanes(),
                }
            },
        );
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
    pub batch: openings::Batch,
}

impl WithSimd for Finish {
    type Output = Vec<u32>;

    fn with<S: Simd>(self, simd: S) -> Vec<u32> {
        let Self { size, batch } = self;
        let depth = batch.columns.len() / batch.next_rows.len();
        let rows = size - depth - 1;
        let mut sweep = Sweep::new(simd, Endings { rows, paths: Vec::new() }, rows);
        simd.run(
            #[inline(always)]
            || {
                for (number, row) in (0..).zip(&batch.next_rows) {
                    let state = [row.open, row.free_columns, row.rightward, row.leftward, number, 0];
                    sweep.push(&state.map(|word| simd.splat(word)), 1);
                }
            },
        );
        sweep.drain();
        let mut paths = sweep.rules.paths;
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
