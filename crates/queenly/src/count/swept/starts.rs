//! The placements on the odd columns, from which the sweep starts.

use std::ops::Range;

use crate::count::class::Placement;
use crate::count::shelf::Bytes;
use crate::simd::MAX_WORDS;

/// Their diagonals, sorted by column set. Both lists end with a vector's worth of padding.
pub(super) struct Starts {
    pub sums: Vec<u32>,
    pub differences: Vec<u32>,
    /// Where each set's placements end.
    ends: Vec<usize>,
}

impl Starts {
    pub(super) fn new(placements: &[Placement], sets: usize) -> Self {
        let mut next = vec![0; sets];
        placements.iter().for_each(|placement| next[placement.set()] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let (mut sums, mut differences) =
            (vec![0; placements.len() + MAX_WORDS], vec![0; placements.len() + MAX_WORDS]);
        for placement in placements {
            let at = &mut next[placement.set()];
            (sums[*at], differences[*at]) = (placement.diagonals.sums, placement.diagonals.differences);
            *at += 1;
        }
        Self { sums, differences, ends: next }
    }

    pub(super) fn of_set(&self, set: usize) -> Range<usize> {
        set.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[set]
    }
}

impl Bytes for Starts {
    fn bytes(&self) -> usize {
        2 * size_of_val(&self.sums[..])
    }
}
