//! Runs a stream past one stripe. Nearly all the time of a count is spent here.

use std::ops::Range;

use bytemuck::Zeroable;

use super::TooMany;
use super::stream::Stream;
use super::stripes::{LANES, Plane, Stripe};
use crate::count::class::{Class, Diagonals};
use crate::count::lines::Lines;
use crate::count::table::{CHUNK, Table};
use crate::simd::{Simd, Vector};

const MAX_PAIRS: usize = 5;
pub(super) const MAX_ROWS: usize = 2 * MAX_PAIRS;
/// The most `c` in a stream, so that a byte names one.
pub(super) const MAX_CELLS: usize = 256;

pub(super) struct Joiner {
    /// For each two rows and each two columns, the placements that leave both squares alone.
    allows: Box<[[Plane; 256]; MAX_PAIRS]>,
    /// For each `c`, a byte a lane. All zero between joins.
    counts: Box<[Plane; MAX_CELLS]>,
}

impl Joiner {
    pub(super) fn new() -> Self {
        Self { allows: bytemuck::zeroed_box(), counts: bytemuck::zeroed_box() }
    }

    /// Adds to the `cells` of `table` the pairs of placements that share no diagonal.
    #[allow(clippy::too_many_arguments)]
    pub(super) fn join<S: Simd>(
        &mut self,
        simd: S,
        stripe: &Stripe,
        shared: Diagonals,
        even: &Class,
        stream: &Stream,
        cells: Range<usize>,
        table: &mut Table,
    ) -> Result<(), TooMany> {
        let sets = &stripe.sets[..stripe.sets.partition_point(|&set| usize::from(set) < table.odd_sets)];
        if sets.is_empty() {
            return Ok(());
        }
        if sets.len() <= LANES / 2 {
            self.prepare::<S, { LANES / 8 }>(simd, stripe, shared, even);
            self.count::<S, { LANES / 8 }>(simd, even.rows.len().div_ceil(2), stream);
        } else {
            self.prepare::<S, { LANES / 4 }>(simd, stripe, shared, even);
            self.count::<S, { LANES / 4 }>(simd, even.rows.len().div_ceil(2), stream);
        }
        simd.run(
            #[inline(always)]
            || add_counts(simd, &mut self.counts, sets, cells, table),
        )
    }

    /// Fills `allows` for the squares that the `shared` queens leave, in the first `WORDS` of each plane.
    fn prepare<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        stripe: &Stripe,
        shared: Diagonals,
        even: &Class,
    ) {
        let width = even.all_columns.len();
        let mut squares = [[Plane::zeroed(); 16]; 2];
        simd.run(
            #[inline(always)]
            || {
                for (pair, allows) in
                    self.allows.iter_mut().take(even.rows.len().div_ceil(2).max(1)).enumerate()
                {
                    let mut open = [Lines(1); 2];
                    for half in 0..2 {
                        // A row that is not there counts as a queen in column 0 that nothing attacks.
                        let Some(&row) = even.rows.get(2 * pair + half) else {
                            squares[half][0] = *stripe.present();
                            continue;
                        };
                        open[half] = Lines(row.safe_squares(shared));
                        for column in open[half].indices() {
                            let [sum, difference] = stripe.through(row, column);
                            for at in (0..WORDS).step_by(S::Vector::WORDS) {
                                let attackers = simd.load(&sum.0[at..]).or(simd.load(&difference.0[at..]));
                                let safe = simd.load(&stripe.present().0[at..]).without(attackers);
                                safe.store(&mut squares[half][column as usize % 16].0[at..]);
                            }
                        }
                    }
                    for second in open[1].indices().map(|column| column as usize % 16) {
                        for first in open[0].indices().map(|column| column as usize % 16) {
                            for at in (0..WORDS).step_by(S::Vector::WORDS) {
                                let both = simd
                                    .load(&squares[0][first].0[at..])
                                    .and(simd.load(&squares[1][second].0[at..]));
                                both.store(&mut allows[(first + second * width) % 256].0[at..]);
                            }
                        }
                    }
                }
            },
        );
    }

    fn count<S: Simd, const WORDS: usize>(&mut self, simd: S, pairs: usize, stream: &Stream) {
        match pairs {
            0 | 1 => self.count_with::<S, WORDS, 1>(simd, stream),
            2 => self.count_with::<S, WORDS, 2>(simd, stream),
            3 => self.count_with::<S, WORDS, 3>(simd, stream),
            4 => self.count_with::<S, WORDS, 4>(simd, stream),
            _ => self.count_with::<S, WORDS, MAX_PAIRS>(simd, stream),
        }
    }

    fn count_with<S: Simd, const WORDS: usize, const PAIRS: usize>(&mut self, simd: S, stream: &Stream) {
        let (allows, counts) = (&*self.allows, &mut *self.counts);
        simd.run(
            #[inline(always)]
            move || {
                for (pairs, cell) in stream.codes() {
                    for at in (0..WORDS).step_by(S::Vector::WORDS) {
                        let mut peaceful = simd.load(&allows[0][usize::from(pairs[0])].0[at..]);
                        for pair in 1..PAIRS {
                            peaceful =
                                peaceful.and(simd.load(&allows[pair][usize::from(pairs[pair])].0[at..]));
                        }
                        let count = &mut counts[usize::from(cell)].0[at..];
                        simd.load(count).saturating_add_bytes(peaceful.count_ones_in_bytes()).store(count);
                    }
                }
            },
        );
    }
}

/// Moves `counts`, which has a plane for each `c`, into `table`, which has a row for each `d`.
#[inline(always)]
fn add_counts<S: Simd>(
    simd: S,
    counts: &mut [Plane; MAX_CELLS],
    sets: &[u16],
    cells: Range<usize>,
    table: &mut Table,
) -> Result<(), TooMany> {
    let ones = simd.splat(0x0101_0101);
    // Adding 1 flips the lowest bit of every byte but a full one.
    let mut never_full = ones;
    let mut turned = [Plane::zeroed(); CHUNK];
    let words = if sets.len() <= LANES / 2 { LANES / 8 } else { LANES / 4 };
    for (chunk, counts) in
        counts.as_chunks_mut::<CHUNK>().0[..cells.len().div_ceil(CHUNK)].iter_mut().enumerate()
    {
        for at in (0..words).step_by(S::Vector::WORDS) {
            let mut square = [ones; CHUNK];
            for (vector, plane) in square.iter_mut().zip(counts.iter_mut()) {
                *vector = simd.load(&plane.0[at..]);
                simd.splat(0).store(&mut plane.0[at..]);
                never_full = never_full.and(vector.xor(vector.saturating_add_bytes(ones)));
            }
            for (vector, plane) in transpose(square).iter().zip(&mut turned) {
                vector.store(&mut plane.0[at..]);
            }
        }
        for (lane, &set) in sets.iter().enumerate() {
            let counts = &turned[lane % CHUNK].lanes().as_chunks::<CHUNK>().0[lane % LANES / CHUNK];
            let totals = table.chunk_mut(set.into(), cells.start / CHUNK + chunk);
            *totals = std::array::from_fn(|cell| totals[cell].wrapping_add(counts[cell].into()));
        }
    }
    if never_full.xor(ones).zero_lanes() == S::Vector::first_lanes(LANES) { Ok(()) } else { Err(TooMany) }
}

/// Transposes each square of 16 by 16 bytes: four perfect shuffles do it.
#[inline(always)]
fn transpose<V: Vector>(square: [V; CHUNK]) -> [V; CHUNK] {
    #[inline(always)]
    fn shuffle<V: Vector>(square: [V; CHUNK]) -> [V; CHUNK] {
        let mut mixed = square;
        for row in 0..CHUNK / 2 {
            [mixed[2 * row], mixed[2 * row + 1]] = square[row].interleave_bytes(square[row + CHUNK / 2]);
        }
        mixed
    }
    shuffle(shuffle(shuffle(shuffle(square))))
}
