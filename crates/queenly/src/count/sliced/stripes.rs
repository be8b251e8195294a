//! Placements turned on their side: a bit for each, in a plane for each diagonal.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::count::class::{Placement, Row};
use crate::count::shelf::Bytes;

/// Bytes to a plane.
pub(super) const LANES: usize = 64;
/// Placements to a lane.
pub(super) const SLOTS: usize = 8;

/// One bit for each placement of a stripe.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Plane(pub [u32; LANES / 4]);

impl Plane {
    #[inline(always)]
    pub(super) fn lanes(&self) -> &[u8; LANES] {
        bytemuck::cast_ref(self)
    }
}

/// Up to 512 placements, with a plane for each diagonal that marks the placements on it.
///
/// ```text
///                 lane 0    lane 1    lane 2
/// table row       0         0         3         ...
/// present         11111111  00000111  00011111
/// sum 0           00100000  00000001  00000000
/// sum 1           01001010  00000100  00010010
/// ```
///
/// The placements of a lane share their column set and their class, so a byte's bits count for one table row.
#[derive(Clone, Copy)]
pub(super) struct Stripe<'a> {
    /// Each lane's table row, ascending.
    pub sets: &'a [u16],
    size: usize,
    /// The sums, the differences, and last of all `present`.
    planes: &'a [Plane],
    /// The planes of the stripe that is likely to be next.
    pub upcoming: &'a [Plane],
}

impl Stripe<'_> {
    #[inline(always)]
    pub(super) fn present(&self) -> &Plane {
        &self.planes[self.planes.len() - 1]
    }

    /// The two diagonals through each square of a row, from its first column on.
    #[inline(always)]
    pub(super) fn through(&self, row: Row) -> impl Iterator<Item = (&Plane, &Plane)> {
        self.planes[row.sum_shift as usize..]
            .iter()
            .zip(&self.planes[self.size + row.difference_shift as usize..])
    }
}

/// Numbered stripes, one after another in memory.
pub(super) struct Stripes {
    size: usize,
    planes_each: usize,
    planes: Vec<Plane>,
    /// `LANES` a stripe, with `u16::MAX` in those left empty.
    sets: Vec<u16>,
}

impl Stripes {
    pub(super) fn with_capacity(size: u32, stripes: usize) -> Self {
        let planes_each = (2 * size as usize).next_multiple_of(8) + 1;
        Self {
            size: size as usize,
            planes_each,
            planes: Vec::with_capacity(stripes * planes_each),
            sets: Vec::with_capacity(stripes * LANES),
        }
    }

    /// A stripe, less its lanes from the table row `kept` on.
    pub(super) fn get(&self, number: usize, kept: usize) -> Stripe<'_> {
        let sets = &self.sets[number * LANES..][..LANES];
        let lanes = sets.iter().map(|&set| u16::from(set < kept as u16)).sum::<u16>();
        let (planes, later) = self.planes[number * self.planes_each..].split_at(self.planes_each);
        Stripe {
            size: self.size,
            sets: &sets[..lanes.into()],
            planes,
            upcoming: &later[..later.len().min(self.planes_each)],
        }
    }

    /// Adds stripes that hold these placements. `per_set` is room to count in.
    pub(super) fn add(&mut self, placements: &[&[Placement]], per_set: &mut [usize]) {
        let first_plane = self.planes.len();
        count_sets(placements, per_set);
        let next_slot = per_set;
        for (set, count) in next_slot.iter_mut().enumerate() {
            let lanes = std::mem::replace(count, self.sets.len() * SLOTS).div_ceil(SLOTS);
            self.sets.extend(std::iter::repeat_n(set as u16, lanes));
        }
        self.sets.resize(self.sets.len().next_multiple_of(LANES), u16::MAX);
        self.planes.resize(self.sets.len() / LANES * self.planes_each, Plane::zeroed());

        let planes: &mut [[u8; LANES]] = bytemuck::cast_slice_mut(&mut self.planes);
        for placement in placements.iter().copied().flatten() {
            let slot = next_slot[placement.set()];
            next_slot[placement.set()] += 1;
            let (lane, stripe) = (slot / SLOTS % LANES, slot / SLOTS / LANES);
            let (squares, present) =
                planes[stripe * self.planes_each..][..self.planes_each].as_chunks_mut::<SLOTS>();
            present[0][lane] |= 1 << (slot % SLOTS);
            let mut diagonals =
                u64::from(placement.diagonals.sums) | u64::from(placement.diagonals.differences) << self.size;
            // For now a byte holds eight diagonals of one placement.
            for square in squares {
                square[slot % SLOTS][lane] = diagonals as u8;
                diagonals >>= 8;
            }
        }
        for stripe in self.planes[first_plane..].chunks_exact_mut(self.planes_each) {
            stripe.as_chunks_mut().0.iter_mut().for_each(transpose_bits);
        }
    }
}

/// In each lane, bit j of plane i changes places with bit i of plane j: halves, then quarters, then bits.
fn transpose_bits(planes: &mut [Plane; SLOTS]) {
    for (gap, low_bits) in [(4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for pair in planes.chunks_exact_mut(2 * gap) {
            let (uppers, lowers) = pair.split_at_mut(gap);
            for (Plane(upper), Plane(lower)) in uppers.iter_mut().zip(lowers) {
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let differing = (*upper >> gap ^ *lower) & low_bits;
                    (*upper, *lower) = (*upper ^ differing << gap, *lower ^ differing);
                }
            }
        }
    }
}

/// The stripes that so many lanes take, after `taken` others.
pub(super) fn stripes_after(taken: usize, lanes: usize) -> Range<usize> {
    taken..taken + lanes.div_ceil(LANES)
}

/// Sets `per_set` to the number of placements on each column set.
pub(super) fn count_sets(placements: &[&[Placement]], per_set: &mut [usize]) {
    per_set.fill(0);
    for placement in placements.iter().copied().flatten() {
        per_set[placement.set()] += 1;
    }
}

impl Bytes for Stripes {
    fn bytes(&self) -> usize {
        size_of_val(&self.planes[..]) + size_of_val(&self.sets[..])
    }
}
