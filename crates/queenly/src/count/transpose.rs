//! Transpositions, which lead into and out of a bit-sliced view.

use crate::simd::{Simd, Vector};

/// In each field of `N` bits, which is 4 or 8, bit j of vector i changes places with bit i of vector j.
#[inline(always)]
pub(super) fn transpose_bits<S: Simd, const N: usize>(
    simd: S,
    mut vectors: [S::Vector; N],
) -> [S::Vector; N] {
    for (gap, low_bits) in [(4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for upper in 0..N {
            if gap < N && upper & gap == 0 {
                let (a, b) = (vectors[upper], vectors[upper + gap]);
                let differing = a.shift_right(gap as u32).xor(b).and(simd.splat(low_bits));
                (vectors[upper], vectors[upper + gap]) =
                    (a.xor(differing.shift_left(gap as u32)), b.xor(differing));
            }
        }
    }
    vectors
}

/// Transposes each square of 16 by 16 bytes: four perfect shuffles do it.
#[inline(always)]
pub(super) fn transpose_bytes<V: Vector>(square: [V; 16]) -> [V; 16] {
    #[inline(always)]
    fn shuffle<V: Vector>(square: [V; 16]) -> [V; 16] {
        let mut mixed = square;
        for row in 0..8 {
            [mixed[2 * row], mixed[2 * row + 1]] = square[row].interleave_bytes(square[row + 8]);
        }
        mixed
    }
    shuffle(shuffle(shuffle(shuffle(square))))
}
