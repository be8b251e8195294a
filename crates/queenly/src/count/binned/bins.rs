//! The placements of so many queens, kept apart by the even columns that they take.

use super::brood::Brood;
use crate::simd::{Simd, Vector};

/// Bin after bin. A placement is only its diagonals.
pub(super) struct Bins<V> {
    /// The sums and the differences of some placements that are all of one lane.
    vectors: Vec<[V; 2]>,
    /// The lane of each.
    lanes: Vec<u8>,
    /// Where each bin ends.
    ends: Vec<usize>,
}

impl<V: Vector> Bins<V> {
    pub(super) fn new() -> Self {
        Self { vectors: Vec::new(), lanes: Vec::new(), ends: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.vectors.clear();
        self.lanes.clear();
        self.ends.clear();
    }

    /// Its vectors, and the lane of each.
    #[inline(always)]
    pub(super) fn bin(&self, bin: usize) -> (&[[V; 2]], &[u8]) {
        let range = bin.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[bin];
        (&self.vectors[range.clone()], &self.lanes[range])
    }

    /// Adds the next bin, with each lane padded to whole vectors.
    pub(super) fn push(&mut self, simd: impl Simd<Vector = V>, brood: &mut Brood) {
        let vectors = (0..V::WORDS).map(|lane| brood.len(lane).div_ceil(V::WORDS)).sum::<usize>();
        if self.vectors.capacity() < self.vectors.len() + vectors {
            // Doubling would waste too much.
            self.vectors.reserve_exact(vectors + self.vectors.len() / 8);
        }
        simd.run(
            #[inline(always)]
            || {
                (0..V::WORDS).for_each(|lane| brood.pad(simd, lane));
                for lane in 0..V::WORDS {
                    let len = brood.len(lane).next_multiple_of(V::WORDS);
                    let list = |word| brood.list(word, lane)[..len].chunks_exact(V::WORDS);
                    for (sums, differences) in list(0).zip(list(1)) {
                        self.vectors.push([simd.load(sums), simd.load(differences)]);
                        self.lanes.push(lane as u8);
                    }
                }
            },
        );
        self.ends.push(self.vectors.len());
    }
}
