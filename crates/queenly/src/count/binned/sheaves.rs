//! Part of a bin, turned on its side: for each diagonal, a bit for each placement that takes it.

use std::ops::Range;

use super::brood::Brood;
use crate::count::class::Row;
use crate::count::transpose::{transpose_bits, transpose_bytes};
use crate::simd::{MAX_WORDS, Simd, Vector};

/// The placements of one lane that are turned at once: the bits of a word.
pub(super) const SHEAF: usize = 32;
/// With more, their counts could pass 127 in a byte, and their planes the first-level cache.
pub(super) const MAX_SHEAVES: usize = 6;

/// The bits of a sheaf's first so many placements. Its first half is the low nibble of each byte.
static FIRST_PLACEMENTS: [u32; SHEAF + 1] = {
    let (mut bits, mut at) = ([0; SHEAF + 1], 0);
    while at < SHEAF {
        bits[at + 1] = bits[at] | 1 << (at % 16 / 4 * 8 + at / 16 * 4 + at % 4);
        at += 1;
    }
    bits
};

/// A few sheaves of each lane.
pub(super) struct Sheaves<V> {
    /// For each sheaf, the placements that take each sum, and each difference.
    taken: [[[V; 32]; 2]; MAX_SHEAVES],
    present: [V; MAX_SHEAVES],
}

impl<V: Vector> Sheaves<V> {
    pub(super) fn new(zero: V) -> Self {
        Self { taken: [[[zero; 32]; 2]; MAX_SHEAVES], present: [zero; MAX_SHEAVES] }
    }

    /// Turns these sheaves of each of a bin's lanes.
    #[inline(always)]
    pub(super) fn take(&mut self, simd: impl Simd<Vector = V>, bin: &Brood, sheaves: Range<usize>) {
        for (sheaf, (taken, present)) in sheaves.zip(self.taken.iter_mut().zip(&mut self.present)) {
            for (word, taken) in taken.iter_mut().enumerate() {
                by_diagonal(simd, |lane| &bin.list(word, lane)[sheaf * SHEAF..], taken);
            }
            let mut words = [0; MAX_WORDS];
            for (lane, word) in words[..V::WORDS].iter_mut().enumerate() {
                *word = FIRST_PLACEMENTS[bin.len(lane).saturating_sub(sheaf * SHEAF).min(SHEAF)];
            }
            *present = simd.load(&words);
        }
    }

    /// The placements of one sheaf that leave both diagonals of a square alone.
    #[inline(always)]
    pub(super) fn leaving(&self, sheaf: usize, row: Row, column: u32) -> V {
        let [sums, differences] = &self.taken[sheaf];
        let (sum, difference) = ((column + row.sum_shift) % 32, (column + row.difference_shift) % 32);
        self.present[sheaf].without(sums[sum as usize].or(differences[difference as usize]))
    }
}

/// A vector for each bit of a word. In each lane, it has a bit from each word of that lane's `sheaf`.
#[inline(always)]
fn by_diagonal<'a, S: Simd>(simd: S, sheaf: impl Fn(usize) -> &'a [u32], into: &mut [S::Vector; 32]) {
    let mut sheaves = [&[[0; 4]; SHEAF / 4]; MAX_WORDS];
    for (lane, words) in sheaves[..S::Vector::WORDS].iter_mut().enumerate() {
        *words = sheaf(lane).as_chunks().0.first_chunk().expect("a list has slack");
    }
    let by_byte = into.as_chunks_mut::<8>().0;
    for half in 0..2 {
        let bytes = transpose_bytes(
            #[inline(always)]
            |at| simd.load_pieces(|piece| sheaves[4 * piece + at / 4][4 * half + at % 4]),
        );
        for (byte, eight) in by_byte.iter_mut().enumerate() {
            eight.as_chunks_mut().0[half] = [bytes[0][byte], bytes[1][byte], bytes[2][byte], bytes[3][byte]];
        }
    }
    for eight in by_byte {
        *eight = transpose_bits(simd, *eight);
    }
}
