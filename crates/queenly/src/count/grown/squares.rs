//! Places the last queen but one, and counts the last one's squares in four rows without placing her.
//!
//! A placement's open squares are added all at once to a line of bytes, which its free columns choose.
//! Only at the end does each column go to its own cell, so this pays for long lists: for 14 queens
//! at n = 28 it is 1.7 times faster than placing her.

use std::array::from_fn;

use bytemuck::cast_slice;

use super::state::{self, State};
use crate::count::class::{Class, Row};
use crate::count::lines::Lines;
use crate::simd::{Line, MAX_WORDS, Simd, Vector};
use crate::sweep::{Batch, Move, Rules};

/// The rows that are counted at once: the bytes of a word.
pub(super) const LAST_ROWS: usize = 4;

pub(super) struct Squares<S> {
    simd: S,
    pub row: Row,
    pub last_rows: [Row; LAST_ROWS],
    queens: usize,
    /// For each set of free columns: a word for each column, and in it a byte for each row.
    lines: Vec<Line>,
    /// A byte with one of these bits could overflow in a sum of one for each queen.
    too_large: u32,
    /// What has been emptied out of such lines, by the columns that the last queen leaves.
    surplus: Vec<[u32; LAST_ROWS]>,
    has_surplus: bool,
    /// The lines that placements can reach.
    reachable: Vec<u16>,
    /// For each cell, the word of each of its columns, were that the last to be taken.
    sources: Vec<u32>,
    /// For each cell, the sum of those words.
    sums: Vec<u32>,
}

impl<S: Simd> Squares<S> {
    pub(super) fn new(simd: S) -> Self {
        let (row, last_rows) = Default::default();
        let (lines, surplus, reachable, sources, sums) = Default::default();
        Self {
            simd,
            row,
            last_rows,
            queens: 0,
            lines,
            too_large: 0,
            surplus,
            has_surplus: false,
            reachable,
            sources,
            sums,
        }
    }

    /// Readies it to count into these [`cells`](super::cells::cells) of a class.
    pub(super) fn set_cells(&mut self, class: &Class, cells: &[u16]) {
        let (all, queens, places) = (class.all_columns, class.rows.len(), 1 << class.all_columns.len());
        self.queens = queens;
        self.too_large = 0x0101_0101 * (0x100 - 0x100 / queens.max(2).next_power_of_two() as u32);
        self.lines.resize(places, Line::default());
        self.surplus.resize(places, [0; LAST_ROWS]);
        let is_reachable = |&free: &u16| Lines(free.into()).len() + queens == all.len() + 1;
        self.reachable = (0..places).map(|free| free as u16).filter(is_reachable).collect();
        self.sources.clear();
        for (cell, &free) in cells.iter().enumerate() {
            let word = |last: u32| (u32::from(free) | 1 << last) * MAX_WORDS as u32 + last;
            self.sources.extend(all.without(Lines(free.into())).indices().map(word));
            // A cell that only fills up a batch reads a line that stays empty.
            self.sources.resize((cell + 1) * queens, 0);
        }
        self.sums.resize(cells.len(), 0);
    }

    /// Empties the lines into a sum for each cell.
    pub(super) fn gather(&mut self) {
        self.simd.run(
            #[inline(always)]
            || {
                // With a constant length the loop unrolls.
                match self.queens {
                    6 => self.add_sources(6),
                    7 => self.add_sources(7),
                    queens => self.add_sources(queens),
                }
                let lines = &mut self.lines[..];
                self.reachable.iter().for_each(|&free| lines[usize::from(free)] = Line::default());
            },
        );
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn add_sources(&mut self, queens: usize) {
        let words: &[u32] = cast_slice(&self.lines);
        for (sum, sources) in self.sums.iter_mut().zip(self.sources.chunks_exact(queens)) {
            // SAFETY: `set_cells` made the sources for these lines, from cells that are places among them.
            let word = |&source: &u32| unsafe { *words.get_unchecked(source as usize) };
            *sum = sources.iter().map(word).fold(0, u32::wrapping_add);
        }
    }

    /// Writes out the counts of one of the last rows, once they are gathered.
    #[inline(always)]
    pub(super) fn copy_row(&self, row: usize, cells: &[u16], counts: &mut [u32]) {
        counts.iter_mut().zip(&self.sums).for_each(|(count, sum)| *count = sum >> (8 * row) & 0xff);
        if self.has_surplus {
            counts
                .iter_mut()
                .zip(cells)
                .for_each(|(count, &free)| *count += self.surplus[usize::from(free)][row]);
        }
    }

    pub(super) fn clear_surplus(&mut self) {
        if std::mem::take(&mut self.has_surplus) {
            self.surplus.fill([0; LAST_ROWS]);
        }
    }
}

impl<T: Simd> Rules<{ state::MAX_WORDS }> for Squares<T> {
    /// A child is its free columns, then a byte a row for the low eight columns, and the same for the high.
    fn step<S: Simd>(&self, _: usize, batch: Batch<S, { state::MAX_WORDS }>) {
        let (simd, row, last_rows) = (batch.simd, self.row, self.last_rows);
        batch.play(
            #[inline(always)]
            move |parent: [_; state::MAX_WORDS]| {
                let Move { child, parent, exhausted, .. } = State(parent).play(simd, row);
                let (child, free_columns) = (State(child), State(child).free_columns(simd));
                // Rows 0 and 2 in the halves of one word, and 1 and 3 in the other.
                let mut open = [free_columns.or(free_columns.shift_left(16)); 2];
                for (word, open) in open.iter_mut().enumerate() {
                    let (low, high) = (last_rows[word], last_rows[word + 2]);
                    let attacked =
                        child.attacked(low).and(simd.splat(0xffff)).or(child.attacked(high).shift_left(16));
                    *open = open.and(simd.splat(low.open | high.open << 16)).without(attacked);
                }
                // The first's high bytes change places with the second's low ones.
                let differing = open[0].shift_right(8).xor(open[1]).and(simd.splat(0x00ff_00ff));
                let child = [free_columns, open[0].xor(differing.shift_left(8)), open[1].xor(differing)];
                Move { child, viable: Some(!open[0].or(open[1]).zero_lanes()), parent, exhausted }
            },
        );
    }

    fn finish(&mut self, [free_columns, low, high]: [&[u32]; state::MAX_WORDS]) {
        let (simd, too_large, lines) = (self.simd, self.too_large, &mut self.lines[..]);
        let (surplus, has_surplus) = (&mut self.surplus, &mut self.has_surplus);
        simd.run(
            #[inline(always)]
            move || {
                for ((&free, &low), &high) in free_columns.iter().zip(low).zip(high) {
                    let line = &mut lines[free as usize];
                    if !add(simd, line, [low, high]).and(simd.splat(too_large)).is_zero() {
                        *has_surplus = true;
                        empty(line, Lines(free), surplus);
                    }
                }
            },
        );
    }
}

/// Adds each bit of `open` to a byte of its own. Returns every bit of the sums.
#[inline(always)]
fn add<S: Simd>(simd: S, Line(line): &mut Line, open: [u32; 2]) -> S::Vector {
    const BITS: [u32; MAX_WORDS] = [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7];
    let mut all = simd.splat(0);
    for at in (0..MAX_WORDS).step_by(S::Vector::WORDS) {
        let open = match S::Vector::WORDS {
            MAX_WORDS => simd.load_pieces(|piece| [open[piece / 2]; 4]),
            _ => simd.splat(open[at / 8]),
        };
        let ones = open.shift_each_right(simd.load(&BITS[at..])).and(simd.splat(0x0101_0101));
        let sums = simd.load(&line[at..]).wrapping_add(ones);
        sums.store(&mut line[at..]);
        all = all.or(sums);
    }
    all
}

#[inline(always)]
fn empty(line: &mut Line, free: Lines, surplus: &mut [[u32; LAST_ROWS]]) {
    for column in free.indices() {
        let (counts, bytes) = (
            &mut surplus[(free.0 ^ 1 << column) as usize],
            line.0[column as usize % MAX_WORDS].to_le_bytes(),
        );
        *counts = from_fn(|row| counts[row].wrapping_add(bytes[row].into()));
    }
    *line = Line::default();
}
