//! One colour's factors: its number of placements for each `d` and each `c`.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// Counts that are added to at once.
pub(super) const CHUNK: usize = 16;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
struct Chunk([u16; CHUNK]);

/// A row of cells, one for each `c`, for each `d` and each class of a pool.
///
/// Cells have 16 bits, to keep the table in the cache. When one passes 15 bits they are all emptied into
/// 64-bit cells, which only the largest boards come to need.
#[derive(Default)]
pub(super) struct Table {
    chunks: Vec<Chunk>,
    chunks_per_row: usize,
    /// Every bit that is set in some cell.
    bits: u16,
    spilled: Vec<u64>,
}

impl Table {
    /// Makes it all zeros, in a new shape.
    pub(super) fn reset(&mut self, rows: usize, cells: usize) {
        (self.chunks_per_row, self.bits) = (cells.div_ceil(CHUNK), 0);
        self.chunks.clear();
        self.chunks.reserve_exact(rows * self.chunks_per_row);
        self.chunks.resize(rows * self.chunks_per_row, Chunk::zeroed());
        self.spilled.clear();
    }

    /// Fills a row that is still all zeros.
    pub(super) fn set_row(&mut self, row: usize, counts: impl Iterator<Item = u32> + Clone) {
        let first = row * self.chunks_per_row * CHUNK;
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.chunks);
        let mut bits = 0;
        for (cell, count) in cells[first..].iter_mut().zip(counts.clone()) {
            (*cell, bits) = (count as u16, bits | count);
        }
        if bits >= 1 << 15 {
            self.spilled.resize(cells.len(), 0);
            for ((cell, spilled), count) in
                cells[first..].iter_mut().zip(&mut self.spilled[first..]).zip(counts)
            {
                (*cell, *spilled) = (0, count.into());
            }
        } else {
            self.bits |= bits as u16;
        }
    }

    /// Adds bytes to rows, from their `first_chunk` on. A row may come up to 128 times.
    #[inline(always)]
    pub(super) fn add<C: Iterator<Item = [u8; CHUNK]>>(
        &mut self,
        first_chunk: usize,
        rows: impl Iterator<Item = (usize, C)>,
    ) {
        let (chunks, stride, mut bits) = (&mut self.chunks[first_chunk..], self.chunks_per_row, [0; CHUNK]);
        for (row, counts) in rows {
            for (Chunk(totals), counts) in chunks[row * stride..].iter_mut().zip(counts) {
                let sums: [u16; CHUNK] = from_fn(|cell| totals[cell].wrapping_add(counts[cell].into()));
                (*totals, bits) = (sums, from_fn(|cell| bits[cell] | sums[cell]));
            }
        }
        self.bits = bits.iter().fold(self.bits, |all, bits| all | bits);
        if self.bits >= 1 << 15 {
            self.spill();
        }
    }

    #[cold]
    fn spill(&mut self) {
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.chunks);
        self.spilled.resize(cells.len(), 0);
        for (spilled, cell) in self.spilled.iter_mut().zip(cells) {
            *spilled += u64::from(std::mem::take(cell));
        }
        self.bits = 0;
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> TableRow<'_> {
        let chunks = row * self.chunks_per_row..(row + 1) * self.chunks_per_row;
        let spilled = self.spilled.get(chunks.start * CHUNK..chunks.end * CHUNK).unwrap_or_default();
        TableRow { chunks: &self.chunks[chunks], bits: self.bits, spilled }
    }
}

#[derive(Clone, Copy)]
pub(super) struct TableRow<'a> {
    chunks: &'a [Chunk],
    bits: u16,
    spilled: &'a [u64],
}

impl TableRow<'_> {
    /// The exact sum of the products of two rows' cells.
    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> u128 {
        let cells = CHUNK * self.chunks.len().min(other.chunks.len());
        let bound = u64::from(self.bits) * u64::from(other.bits) * cells as u64;
        if bound > i32::MAX as u64 || !self.spilled.is_empty() || !other.spilled.is_empty() {
            return self.exact_dot(other, 0..cells);
        }
        // Signed, since processors multiply and add pairs of signed halves in one instruction.
        let [ours, theirs] = [self.chunks, other.chunks].map(bytemuck::cast_slice::<_, i16>);
        ours.iter().zip(theirs).map(|(&a, &b)| i32::from(a).wrapping_mul(b.into())).fold(0, i32::wrapping_add)
            as u128
    }

    /// The same for some cells, one at a time.
    #[inline(always)]
    pub(super) fn exact_dot(self, other: Self, cells: Range<usize>) -> u128 {
        let count = |row: Self, cell: usize| {
            u128::from(
                u64::from(row.chunks[cell / CHUNK].0[cell % CHUNK]) + row.spilled.get(cell).unwrap_or(&0),
            )
        };
        cells.map(|cell| count(self, cell) * count(other, cell)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_past_16_bits_and_sums_past_32_are_exact() {
        let mut table = Table::default();
        for times in [1, 30, 128, 129, 3000] {
            table.reset(2, 16);
            for _ in 0..times {
                table.add(0, [(1, [[255; CHUNK]].into_iter())].into_iter());
            }
            table.set_row(0, [0, 0, 30 * times as u32].into_iter());
            assert_eq!(table.row(1).dot(table.row(1)), 16 * (255 * times) * (255 * times));
            assert_eq!(table.row(0).dot(table.row(1)), (30 * times) * (255 * times));
        }
    }
}
