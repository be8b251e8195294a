//! One bin in the making, with a list for each lane.

use std::array::from_fn;

use super::bins::Bins;
use super::lattice::Lattice;
use super::sheaves::SHEAF;
use crate::count::class::{Diagonals, Row};
use crate::count::lines::Lines;
use crate::simd::{MAX_WORDS, Simd, Vector};

#[derive(Default)]
pub(super) struct Brood {
    /// The sums, and the differences.
    words: [Vec<u32>; 2],
    /// From the start of one list to the next.
    stride: usize,
    ends: [usize; MAX_WORDS],
}

impl Brood {
    #[inline(always)]
    pub(super) fn len(&self, lane: usize) -> usize {
        self.ends[lane] - lane * self.stride
    }

    /// A lane's sums (0) or differences (1), and then at least a sheaf of any values.
    #[inline(always)]
    pub(super) fn list(&self, word: usize, lane: usize) -> &[u32] {
        &self.words[word][lane * self.stride..][..self.stride]
    }

    /// Follows a lane with placements that have taken every diagonal, so that nothing grows from them.
    #[inline(always)]
    pub(super) fn pad(&mut self, simd: impl Simd, lane: usize) {
        simd.splat(!0).store(&mut self.words[0][self.ends[lane]..]);
    }

    /// Empties it, with room for so many placements in each of so many lanes.
    #[inline(always)]
    pub(super) fn reset(&mut self, lanes: usize, placements: usize) {
        if self.stride < placements + SHEAF || self.words[0].len() < lanes * self.stride {
            // An odd number of cache lines, so that the lists do not compete for the same sets.
            self.stride = (2 * placements + SHEAF).next_multiple_of(2 * MAX_WORDS) + MAX_WORDS;
            self.words = from_fn(|_| vec![0; lanes * self.stride]);
        }
        self.ends = from_fn(|lane| lane * self.stride);
    }

    pub(super) fn push(&mut self, lane: usize, Diagonals { sums, differences }: Diagonals) {
        (self.words[0][self.ends[lane]], self.words[1][self.ends[lane]]) = (sums, differences);
        self.ends[lane] += 1;
    }

    /// Becomes the bin of these `columns`. For each of them, it takes the `parents` on the others that
    /// leave its square in `row` alone, and puts a queen there.
    #[allow(unsafe_code)]
    pub(super) fn breed<S: Simd>(
        &mut self,
        simd: S,
        lattice: &Lattice,
        parents: &Bins<S::Vector>,
        row: Row,
        columns: Lines,
    ) {
        simd.run(
            #[inline(always)]
            move || {
                let (width, open) = (S::Vector::WORDS, Lines(columns.0 & row.open));
                let mut sources = [(&[][..], &[][..]); 16];
                let sources = &mut sources[..open.len()];
                for (source, column) in sources.iter_mut().zip(open.indices()) {
                    let bin = lattice.place(Lines(columns.0 ^ 1 << column));
                    *source = parents.bin(bin.expect("a lattice has every parent"));
                }
                self.reset(width, width * sources.iter().map(|(vectors, _)| vectors.len()).sum::<usize>());
                let Self { ends, words: [sums, differences], .. } = self;
                let (sums, differences) = (&mut sums[..], &mut differences[..]);
                for (number, (column, &(vectors, lanes))) in open.indices().zip(&*sources).enumerate() {
                    let sum = simd.splat(1 << (column + row.sum_shift));
                    let difference = simd.splat(1 << (column + row.difference_shift));
                    // Fetching the bin that is likely to be read next is 1.03 times faster.
                    let next =
                        sources.get(number + 1).map_or(sources[0].0.as_ptr_range().end, |it| it.0.as_ptr());
                    for (at, (&[a, b], &lane)) in vectors.iter().zip(lanes).enumerate() {
                        simd.prefetch(next.wrapping_add(at));
                        let safe = a.and(sum).or(b.and(difference)).zero_lanes();
                        // SAFETY: a bin's lanes are below the vectors' width, and `reset` gave each room
                        // for every parent. Checking would cost 5%.
                        unsafe {
                            let end = ends.get_unchecked_mut(usize::from(lane));
                            let room = *end..*end + width;
                            *end += safe.count_ones() as usize;
                            a.or(sum).compress(safe).store(sums.get_unchecked_mut(room.clone()));
                            b.or(difference).compress(safe).store(differences.get_unchecked_mut(room));
                        }
                    }
                }
            },
        );
    }
}
