//! The placements of so many queens, kept apart by the even columns that they take.

use super::brood::Brood;
use crate::simd::{Simd, Vector};

/// Bin after bin. A placement is only its diagonals.
pub(super) struct Bins<V> {
    /// The sums and the differences of some placements that are all of one lane.
    vectors: Vec<[V; 2]>,
    /// The lane of each vector that is in use.
    lanes: Vec<u8>,
    /// Where each bin ends.
    ends: Vec<usize>,
    most_vectors: usize,
}

impl<V: Vector> Bins<V> {
    pub(super) fn new(most_bytes: usize) -> Self {
        let most_vectors = most_bytes / size_of::<[V; 2]>();
        Self { vectors: Vec::new(), lanes: Vec::new(), ends: Vec::new(), most_vectors }
    }

    /// Leaves so many bins, all empty.
    pub(super) fn reset(&mut self, bins: usize) {
        self.vectors.reserve_exact(self.most_vectors.saturating_sub(self.vectors.len()));
        self.lanes.clear();
        self.ends.clear();
        self.ends.resize(bins, 0);
    }

    /// Its vectors, and the lane of each. A bin that has not been added is empty.
    #[inline(always)]
    pub(super) fn bin(&self, bin: usize) -> (&[[V; 2]], &[u8]) {
        let Some(&end) = self.ends.get(bin) else { return (&self.vectors[..0], &[]) };
        let range = bin.checked_sub(1).map_or(0, |before| self.ends[before])..end;
        (&self.vectors[range.clone()], &self.lanes[range])
    }

    /// Adds the next bin, with each lane padded to whole vectors. Returns whether there was room, as there
    /// always is for the first placements.
    pub(super) fn push(&mut self, simd: impl Simd<Vector = V>, brood: &mut Brood) -> bool {
        let start = self.lanes.len();
        let end = start + (0..V::WORDS).map(|lane| brood.len(lane).div_ceil(V::WORDS)).sum::<usize>();
        if start > 0 && end > self.most_vectors {
            return false;
        }
        self.ends.push(end);
        self.lanes.resize(end, 0);
        simd.run(
            #[inline(always)]
            || {
                if self.vectors.len() < end {
                    self.vectors.resize(end, [simd.splat(0); 2]);
                }
                for lane in 0..V::WORDS {
                    brood.pad(simd, lane);
                }
                let mut room = self.vectors[start..end].iter_mut().zip(&mut self.lanes[start..end]);
                for lane in 0..V::WORDS {
                    let len = brood.len(lane).next_multiple_of(V::WORDS);
                    let list = |word| brood.list(word, lane)[..len].chunks_exact(V::WORDS);
                    for ((sums, differences), (vectors, their_lane)) in list(0).zip(list(1)).zip(&mut room) {
                        (*vectors, *their_lane) = ([simd.load(sums), simd.load(differences)], lane as u8);
                    }
                }
            },
        );
        true
    }
}
