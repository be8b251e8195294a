//! The sweep's rules for one more row.
//!
//! A placement is three words: its free columns, its sums and its differences. While it waits in a sweep,
//! the squares that it has yet to try are in the high half of the first.

use bytemuck::zeroed_box;

use crate::count::class::Row;
use crate::simd::{Simd, Vector};
use crate::sweep::{Batch, Move, Rules};

pub(super) const WORDS: usize = 3;

/// Placements, with each word in a list of its own.
pub(super) type List = [Vec<u32>; WORDS];

/// Plays each lane's lowest untried square: the queen, and what becomes of the first word.
#[inline(always)]
fn play_lowest<S: Simd>(simd: S, word: S::Vector) -> (S::Vector, Move<S::Vector, 1, 1>) {
    let untried = word.without(simd.splat(0xffff));
    let lowest = untried.and(simd.splat(0).wrapping_sub(untried));
    let queen = lowest.shift_right(16);
    let (child, parent) = ([word.xor(untried).xor(queen)], [word.xor(lowest)]);
    (queen, Move { child, viable: None, parent, exhausted: untried.xor(lowest).zero_lanes() })
}

/// The same for a whole placement, whose queen goes in `row`.
#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    row: Row,
    [word, sums, differences]: [S::Vector; WORDS],
) -> Move<S::Vector, WORDS, WORDS> {
    let (queen, Move { child: [free_columns], parent: [word], exhausted, .. }) = play_lowest(simd, word);
    let child = [
        free_columns,
        sums.or(queen.shift_left(row.sum_shift)),
        differences.or(queen.shift_left(row.difference_shift)),
    ];
    Move { child, viable: None, parent: [word, sums, differences], exhausted }
}

/// Lists the placements with one more queen.
#[derive(Default)]
pub(super) struct Extend {
    pub row: Row,
    pub list: List,
}

impl Rules<WORDS> for Extend {
    fn step<S: Simd>(&self, _: usize, batch: Batch<S, WORDS>) {
        let (simd, row) = (batch.simd, self.row);
        batch.play(
            #[inline(always)]
            move |parent| play(simd, row, parent),
        );
    }

    fn finish(&mut self, states: [&[u32]; WORDS]) {
        self.list.iter_mut().zip(states).for_each(|(list, words)| list.extend_from_slice(words));
    }
}

/// Counts the placements with a last queen, whose diagonals no longer matter.
pub(super) struct Complete {
    /// For each tag and each set of free columns, its place in `counts`.
    places: Box<[u16; 1 << 16]>,
    /// One for each cell. The very last is for all those that are not kept.
    pub counts: Box<[u32; 1 << 16]>,
    pub has_counted: bool,
}

impl Complete {
    pub(super) fn new() -> Self {
        Self { places: zeroed_box(), counts: zeroed_box(), has_counted: false }
    }

    /// Readies it to count into these [`cells`](super::cells::cells), which are all below `limit`.
    pub(super) fn set_cells(&mut self, cells: &[u16], limit: usize) {
        self.places[..limit].fill(u16::MAX);
        (0..).zip(cells).for_each(|(place, &free)| self.places[usize::from(free)] = place);
    }
}

impl Rules<1> for Complete {
    fn step<S: Simd>(&self, _: usize, batch: Batch<S, 1>) {
        let simd = batch.simd;
        batch.play(
            #[inline(always)]
            move |[word]: [S::Vector; 1]| play_lowest(simd, word).1,
        );
    }

    fn finish(&mut self, [free_columns]: [&[u32]; 1]) {
        let (places, counts) = (&*self.places, &mut *self.counts);
        for &free in free_columns {
            let count = &mut counts[usize::from(places[usize::from(free as u16)])];
            *count = count.wrapping_add(1);
        }
        self.has_counted = true;
    }
}
