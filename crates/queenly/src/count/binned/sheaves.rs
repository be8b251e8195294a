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

    /// Takes so many sheaves off the front of each of a bin's `lanes`.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        simd: impl Simd<Vector = V>,
        bin: &Brood,
        lanes: &mut [Range<usize>],
        sheaves: usize,
    ) {
        let lanes = &mut lanes[..V::WORDS];
        for (taken, present) in self.taken.iter_mut().zip(&mut self.present).take(sheaves) {
            for (taken, words) in taken.iter_mut().zip(&bin.words) {
                by_diagonal(simd, words, lanes, taken);
            }
            let mut words = [0; MAX_WORDS];
            for (word, lane) in words.iter_mut().zip(&mut *lanes) {
                let placements = (lane.end - lane.start).min(SHEAF);
                (*word, lane.start) = (FIRST_PLACEMENTS[placements], lane.start + placements);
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

/// A vector for each bit of the `words`. In each lane, it has a bit from each placement of that lane's sheaf.
#[inline(always)]
fn by_diagonal<S: Simd>(simd: S, words: &[u32], lanes: &[Range<usize>], into: &mut [S::Vector; 32]) {
    let mut sheaves = [&[0; SHEAF]; MAX_WORDS];
    for (sheaf, lane) in sheaves.iter_mut().zip(lanes) {
        *sheaf = words[lane.start..].first_chunk().expect("bins have slack");
    }
    let mut by_byte = [[simd.splat(0); 16]; 2];
    for (half, by_byte) in by_byte.iter_mut().enumerate() {
        let mut square = [simd.splat(0); 16];
        for lane in 0..4 {
            for byte in 0..4 {
                square[4 * lane + byte] =
                    simd.load_pieces(|piece| sheaves[4 * piece + lane].as_chunks().0[4 * half + byte]);
            }
        }
        *by_byte = transpose_bytes(square);
    }
    for (byte, into) in into.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut eight = [simd.splat(0); 8];
        for (at, vector) in eight.iter_mut().enumerate() {
            *vector = by_byte[at / 4][4 * (at % 4) + byte];
        }
        *into = transpose_bits(simd, eight);
    }
}
