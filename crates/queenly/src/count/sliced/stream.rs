//! One class's placements, in the form that is run past the other's stripes.

use super::stripes::Plane;
use crate::count::class::{Class, Diagonals, Placement};
use crate::count::shelf::Bytes;
use crate::simd::{MAX_WORDS, Simd, Vector};

/// Up to five words a placement, each in a list of its own:
///
/// ```text
/// sums | differences | cell, pair 0 | pair 1, pair 2 | pair 3
/// ```
///
/// A pair names the columns of two rows, and the cell is the place of the whole column set among the
/// stream's. A class of up to six rows goes without the last word.
#[derive(Clone, Default)]
pub(super) struct Stream {
    words: [Vec<u32>; 5],
    len: usize,
    pairs: usize,
}

/// Where the words that a join reads begin.
const CODES: usize = 2;

/// One of 256 planes, by its distance in bytes, so that the join spends nothing on the address.
#[derive(Clone, Copy)]
pub(super) struct Offset(u16);

#[allow(unsafe_code)]
impl Offset {
    #[inline(always)]
    pub(super) fn plane(self, planes: &[Plane; 256]) -> &Plane {
        // SAFETY: offsets come from `Stream::codes`. Every half word there is 0, or was made by `offsets`
        // from a byte times the size of a plane, and filters only move whole words.
        unsafe { &*planes.as_ptr().byte_add(self.0.into()) }
    }

    #[inline(always)]
    pub(super) fn plane_mut(self, planes: &mut [Plane; 256]) -> &mut Plane {
        // SAFETY: as above.
        unsafe { &mut *planes.as_mut_ptr().byte_add(self.0.into()) }
    }
}

/// The offsets of the planes that the lowest two bytes of `code` number.
fn offsets(code: u64) -> u32 {
    (u32::from(code as u8) | u32::from((code >> 8) as u8) << 16) * size_of::<Plane>() as u32
}

impl Stream {
    pub(super) fn new(class: &Class, placements: &[Placement]) -> Self {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let (width, pairs) = (class.all_columns.len() as u64, class.rows.len().div_ceil(2).max(1));
        let code = |placement: Placement| {
            let columns = placement.columns();
            ((columns & LOW_NIBBLES) + (columns >> 4 & LOW_NIBBLES) * width) << 8 | placement.set() as u64
        };
        let words = [
            padded(placements, |placement| placement.diagonals.sums),
            padded(placements, |placement| placement.diagonals.differences),
            padded(placements, |placement| offsets(code(placement))),
            padded(placements, |placement| offsets(code(placement) >> 16)),
            padded(if pairs > 3 { placements } else { &[] }, |placement| offsets(code(placement) >> 32)),
        ];
        Self { words, len: placements.len(), pairs }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn pairs(&self) -> usize {
        self.pairs
    }

    /// Each placement's cell and pairs. `PAIRS` is [`Self::pairs`].
    #[inline(always)]
    pub(super) fn codes<const PAIRS: usize>(&self) -> impl Iterator<Item = (Offset, [Offset; 4])> {
        let halves = |word: usize| bytemuck::cast_slice::<u32, [u16; 2]>(&self.words[word][..self.len]);
        let words =
            halves(CODES).iter().zip(halves(CODES + 1)).zip(halves(CODES + 1 + usize::from(PAIRS > 3)));
        let (low, high) = if cfg!(target_endian = "little") { (0, 1) } else { (1, 0) };
        words.map(move |((a, b), c)| {
            (Offset(a[low]), [Offset(a[high]), Offset(b[low]), Offset(b[high]), Offset(c[low])])
        })
    }

    /// The placements whose cell is below `cells`, and that use none of the `taken` diagonals.
    ///
    /// After the `last` filter they go without their own diagonals.
    pub(super) fn filter<'a, S: Simd>(
        &self,
        simd: S,
        cells: usize,
        taken: Diagonals,
        last: bool,
        into: &'a mut Self,
    ) -> &'a Self {
        let copy = match (last, self.pairs > 3) {
            (false, false) => Self::copy::<S, 0, 4>,
            (false, true) => Self::copy::<S, 0, 5>,
            (true, false) => Self::copy::<S, CODES, 4>,
            (true, true) => Self::copy::<S, CODES, 5>,
        };
        (into.len, into.pairs) = (copy(self, simd, cells, taken, &mut into.words), self.pairs);
        into
    }

    /// Copies words `FIRST..END` of the placements that pass, and counts them.
    fn copy<S: Simd, const FIRST: usize, const END: usize>(
        &self,
        simd: S,
        cells: usize,
        taken: Diagonals,
        into: &mut [Vec<u32>; 5],
    ) -> usize {
        let len = self.len;
        for words in &mut into[FIRST..END] {
            words.resize(words.len().max(len + MAX_WORDS), 0);
        }
        simd.run(
            #[inline(always)]
            move || {
                let width = S::Vector::WORDS;
                let from = |word: usize| {
                    self.words[word.min(END - 1)][..len.next_multiple_of(width)].chunks_exact(width)
                };
                let to = into.each_mut().map(|words| words.get_mut(..len + MAX_WORDS).unwrap_or_default());
                let [sums, differences, last_cell] = [
                    simd.splat(taken.sums),
                    simd.splat(taken.differences),
                    simd.splat(offsets(cells as u64 - 1)),
                ];
                let (mut kept, mut lanes) = (0, 0);
                for ((((a, b), c), d), e) in from(0).zip(from(1)).zip(from(2)).zip(from(3)).zip(from(4)) {
                    let words = [simd.load(a), simd.load(b), simd.load(c), simd.load(d), simd.load(e)];
                    let past_the_cells =
                        last_cell.wrapping_sub(words[CODES].and(simd.splat(0xffff))).shift_right(31);
                    lanes = words[0].and(sums).or(words[1].and(differences)).or(past_the_cells).zero_lanes();
                    for word in FIRST..END {
                        words[word].compress(lanes).store(&mut to[word][kept.min(len)..]);
                    }
                    kept += lanes.count_ones() as usize;
                }
                // The last vector may have reached past the end.
                kept - (lanes >> (len.wrapping_sub(1) % width + 1)).count_ones() as usize
            },
        )
    }
}

fn padded(placements: &[Placement], word: impl Fn(Placement) -> u32) -> Vec<u32> {
    let mut words = Vec::with_capacity(placements.len() + MAX_WORDS);
    words.extend(placements.iter().copied().map(word));
    words.extend([0; MAX_WORDS]);
    words
}

impl Bytes for Stream {
    fn bytes(&self) -> usize {
        self.words.iter().map(|words| size_of_val(&words[..])).sum()
    }
}
