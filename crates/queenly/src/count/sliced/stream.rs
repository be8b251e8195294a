//! The placements on the even columns, in the form that is run past the stripes.

use super::shelf::Bytes;
use crate::count::class::{Diagonals, Placement};
use crate::count::lines::Lines;
use crate::simd::{MAX_WORDS, Simd, Vector};

/// Four words a placement, each in a list of its own:
///
/// ```text
/// sums | differences | pair 3, pair 2, pair 1, pair 0 | 0, 0, pair 4, cell
/// ```
///
/// A pair is a byte that names the columns of two rows; the cell is the place of `c` among the stream's sets.
#[derive(Clone, Default)]
pub(super) struct Stream {
    words: [Vec<u32>; 4],
    len: usize,
}

/// Where the two words that a join reads begin.
const CODES: usize = 2;

impl Stream {
    pub(super) fn new(all_columns: Lines, placements: &[Placement]) -> Self {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let width = all_columns.len() as u64;
        let pairs = |p: &Placement| (p.columns() & LOW_NIBBLES) + (p.columns() >> 4 & LOW_NIBBLES) * width;
        let padded = std::iter::repeat_n(0, MAX_WORDS);
        let each = || placements.iter();
        let words = [
            each().map(|p| p.diagonals.sums).chain(padded.clone()).collect(),
            each().map(|p| p.diagonals.differences).chain(padded.clone()).collect(),
            each().map(|p| pairs(p) as u32).chain(padded.clone()).collect(),
            each().map(|p| ((pairs(p) >> 32) as u32) << 8 | p.set() as u32).chain(padded).collect(),
        ];
        Self { words, len: placements.len() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each placement's pairs and cell.
    #[inline(always)]
    pub(super) fn codes(&self) -> impl Iterator<Item = ([u8; 5], u8)> {
        self.words[CODES][..self.len].iter().zip(&self.words[CODES + 1]).map(|(pairs, rest)| {
            let ([first, second, third, fourth], [cell, fifth, ..]) =
                (pairs.to_le_bytes(), rest.to_le_bytes());
            ([first, second, third, fourth, fifth], cell)
        })
    }

    /// The placements whose cell is below `cells`.
    pub(super) fn keep_cells<'a, S: Simd>(&self, simd: S, cells: usize, into: &'a mut Self) -> &'a Self {
        self.keep::<S, 0>(
            simd,
            into,
            #[inline(always)]
            |[.., rest]| simd.splat(cells as u32 - 1).wrapping_sub(rest.and(simd.splat(255))).shift_right(31),
        )
    }

    /// The placements that use none of these diagonals. After the `last` filter they lose their own.
    pub(super) fn keep_clear_of<'a, S: Simd>(
        &self,
        simd: S,
        taken: Diagonals,
        last: bool,
        into: &'a mut Self,
    ) -> &'a Self {
        let clashes = inlined(
            #[inline(always)]
            |[sums, differences, ..]: [S::Vector; 4]| {
                sums.and(simd.splat(taken.sums)).or(differences.and(simd.splat(taken.differences)))
            },
        );
        if last { self.keep::<S, CODES>(simd, into, clashes) } else { self.keep::<S, 0>(simd, into, clashes) }
    }

    /// Copies words `FIRST..` of the placements for which `objection` is zero.
    fn keep<'a, S: Simd, const FIRST: usize>(
        &self,
        simd: S,
        into: &'a mut Self,
        objection: impl Fn([S::Vector; 4]) -> S::Vector,
    ) -> &'a Self {
        let padded = self.len + MAX_WORDS;
        for words in &mut into.words[FIRST..] {
            words.resize(words.len().max(padded), 0);
        }
        into.len = simd.run(
            #[inline(always)]
            || {
                let from = self.words.each_ref().map(|words| &words[..padded]);
                let to = into.words.each_mut().map(Vec::as_mut_slice);
                let (mut at, mut kept) = (0, 0);
                while at < self.len {
                    let mut words = [simd.splat(0); 4];
                    for word in 0..4 {
                        words[word] = simd.load(&from[word][at..]);
                    }
                    let lanes = objection(words).zero_lanes() & S::Vector::first_lanes(self.len - at);
                    for word in FIRST..4 {
                        words[word].compress(lanes).store(&mut to[word][kept..]);
                    }
                    kept += lanes.count_ones() as usize;
                    at += S::Vector::WORDS;
                }
                kept
            },
        );
        into
    }
}

/// Lets a closure that is bound to a name carry an attribute.
fn inlined<F>(closure: F) -> F {
    closure
}

impl Bytes for Stream {
    fn bytes(&self) -> usize {
        16 * self.len
    }
}
