//! A list of placements, as a row is about to be filled.

use super::rules::WORDS;
use crate::count::class::Row;
use crate::simd::{Simd, Vector};
use crate::sweep::{Rules, Sweep};

/// The first `len` placements of three lists that go on for a vector more.
#[derive(Clone, Copy)]
pub(super) struct Placements<'a> {
    /// The free columns, with a tag above them, the sums and the differences.
    pub words: [&'a [u32]; WORDS],
    pub len: usize,
}

/// The squares of a row that share a diagonal with a queen, and some bits above the row.
#[inline(always)]
pub(super) fn attacked<V: Vector>(row: Row, [_, sums, differences]: [V; WORDS]) -> V {
    sums.shift_right(row.sum_shift).or(differences.shift_right(row.difference_shift))
}

impl<'a> Placements<'a> {
    pub(super) fn split_off_first(&mut self, most: usize) -> Self {
        let first = Self { len: most.min(self.len), ..*self };
        *self = Self { words: self.words.map(|words| &words[first.len..]), len: self.len - first.len };
        first
    }

    /// The words of each vector's worth, and a bit for each lane that is in use.
    #[inline(always)]
    pub(super) fn chunks<V: Vector>(self) -> impl Iterator<Item = ([&'a [u32]; WORDS], u32)> {
        let [a, b, c] =
            self.words.map(|words| words[..self.len.next_multiple_of(V::WORDS)].chunks_exact(V::WORDS));
        let lanes = move |number: usize| V::first_lanes(self.len.wrapping_sub(number.wrapping_mul(V::WORDS)));
        a.zip(b).zip(c).enumerate().map(move |(number, ((a, b), c))| ([a, b, c], lanes(number)))
    }

    /// Has the sweep play each of their safe squares in `row`. It gets the first `N` words of each.
    pub(super) fn sweep<S: Simd, R: Rules<N>, const N: usize>(
        self,
        simd: S,
        row: Row,
        sweep: &mut Sweep<S, R, N>,
    ) {
        simd.run(
            #[inline(always)]
            move || {
                let mut chunks = self.chunks::<S::Vector>();
                sweep.push_all(
                    #[inline(always)]
                    move || {
                        let ([a, b, c], lanes) = chunks.next()?;
                        let mut state = [simd.load(a), simd.load(b), simd.load(c)];
                        let open = state[0].and(simd.splat(row.open)).without(attacked(row, state));
                        state[0] = state[0].or(open.shift_left(16));
                        Some((std::array::from_fn(|word| state[word]), lanes & !open.zero_lanes()))
                    },
                );
                sweep.drain();
            },
        );
    }
}
