//! One colour's factor for a unit: its number of placements for each `d` and each `c`.

use bytemuck::{Pod, Zeroable};

/// Counts to a cache line.
pub(super) const CHUNK: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Chunk(pub [u32; CHUNK]);

/// A row for each `d` and a cell for each `c`, in the order of the plan's lists.
#[derive(Default)]
pub(super) struct Table {
    chunks: Vec<Chunk>,
    chunks_per_row: usize,
    pub odd_sets: usize,
    pub even_sets: usize,
}

impl Table {
    /// Makes it all zeros, in a new shape.
    pub(super) fn reset(&mut self, odd_sets: usize, even_sets: usize) {
        // An odd length keeps a column from crowding into a few cache sets.
        self.chunks_per_row = even_sets.div_ceil(CHUNK) | 1;
        (self.odd_sets, self.even_sets) = (odd_sets, even_sets);
        self.chunks.clear();
        self.chunks.reserve_exact(odd_sets * self.chunks_per_row);
        self.chunks.resize(odd_sets * self.chunks_per_row, Chunk::zeroed());
    }

    #[inline(always)]
    pub(super) fn row(&self, odd_set: usize) -> &[u32] {
        &bytemuck::cast_slice(&self.chunks[odd_set * self.chunks_per_row..])[..self.even_sets]
    }

    #[inline(always)]
    pub(super) fn chunk_mut(&mut self, odd_set: usize, chunk: usize) -> &mut [u32; CHUNK] {
        &mut self.chunks[odd_set * self.chunks_per_row + chunk].0
    }
}

/// The exact sum of the products of two rows.
#[inline(always)]
pub(super) fn dot(white: &[u32], black: &[u32]) -> u128 {
    let pairs = || white.iter().zip(black);
    let (mut sum, mut bits) = (0u64, 0);
    for (&white, &black) in pairs() {
        sum = sum.wrapping_add(u64::from(white) * u64::from(black));
        bits |= white | black;
    }
    // A row has fewer than 2^14 cells, so products of 25-bit counts cannot wrap the sum.
    if bits < 1 << 25 {
        sum.into()
    } else {
        pairs().map(|(&white, &black)| u128::from(white) * u128::from(black)).sum()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_dot_product_past_64_bits_is_exact() {
        assert_eq!(super::dot(&[u32::MAX; 9], &[u32::MAX; 9]), 9 * u128::from(u32::MAX).pow(2));
    }
}
