//! Runs a stream past one stripe. Up to n = 22, most of the time of a count is spent here.

use std::ops::Range;

use super::TooMany;
use super::stream::Stream;
use super::stripes::{LANES, Plane, Stripe};
use crate::count::class::{Class, Diagonals};
use crate::count::lines::Lines;
use crate::count::table::{CHUNK, Table};
use crate::simd::{Simd, Vector};

const MAX_PAIRS: usize = 4;
pub(super) const MAX_ROWS: usize = 2 * MAX_PAIRS;
/// The most `c` in a stream, so that their counts stay in the first-level cache.
pub(super) const MAX_CELLS: usize = 256;

/// The part of a table that a join adds to, and the class that is streamed.
pub(super) struct Target<'a> {
    pub streamed: &'a Class<'a>,
    pub rows: usize,
    pub cells: Range<usize>,
    pub table: &'a mut Table,
}

pub(super) struct Joiner {
    /// For each two rows and each two columns, the placements that leave both squares alone.
    allows: Box<[Plane; 256 * MAX_PAIRS]>,
    /// For each column of two rows, the placements that leave the square alone.
    squares: Box<[[Plane; 16]; 2]>,
    /// For each `c`, a byte a lane. All zero between joins.
    counts: Box<[Plane; MAX_CELLS]>,
}

impl Joiner {
    pub(super) fn new() -> Self {
        Self {
            allows: bytemuck::zeroed_box(),
            squares: bytemuck::zeroed_box(),
            counts: bytemuck::zeroed_box(),
        }
    }

    /// Adds to `target` the pairs of placements that share no diagonal.
    pub(super) fn join<S: Simd>(
        &mut self,
        simd: S,
        stripe: &Stripe,
        shared: Diagonals,
        stream: &Stream,
        target: &mut Target,
    ) -> Result<(), TooMany> {
        stripe.upcoming.iter().for_each(|plane| simd.prefetch(plane));
        if stripe.sets.len() <= LANES / 2 {
            self.join_words::<S, { LANES / 8 }>(simd, stripe, shared, stream, target)
        } else {
            self.join_words::<S, { LANES / 4 }>(simd, stripe, shared, stream, target)
        }
    }

    /// Works on the first `WORDS` of each plane.
    fn join_words<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        stripe: &Stripe,
        shared: Diagonals,
        stream: &Stream,
        target: &mut Target,
    ) -> Result<(), TooMany> {
        self.prepare::<S, WORDS>(simd, stripe, shared, target.streamed);
        let width = target.streamed.all_columns.len();
        match stream.pairs() {
            1 => self.count::<S, WORDS, 1>(simd, width, stream),
            2 => self.count::<S, WORDS, 2>(simd, width, stream),
            3 => self.count::<S, WORDS, 3>(simd, width, stream),
            _ => self.count::<S, WORDS, MAX_PAIRS>(simd, width, stream),
        }
        let counts = &mut self.counts.as_chunks_mut().0[..target.cells.len().div_ceil(CHUNK)];
        simd.run(
            #[inline(always)]
            move || move_counts::<S, WORDS>(simd, counts, stripe.sets, target),
        )
    }

    /// Fills `allows` for the squares that the `shared` queens leave.
    fn prepare<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        stripe: &Stripe,
        shared: Diagonals,
        streamed: &Class,
    ) {
        let (Self { allows, squares, .. }, stripe) = (self, *stripe);
        let (allows, squares, rows) = (&mut **allows, &mut **squares, &streamed.rows[..]);
        let width = streamed.all_columns.len().clamp(1, 16);
        simd.run(
            #[inline(always)]
            move || {
                for (pair, allows) in
                    allows.chunks_exact_mut(width * width).take(rows.len().div_ceil(2).max(1)).enumerate()
                {
                    let mut open = [Lines(1); 2];
                    for half in 0..2 {
                        // A row that is not there counts as a queen in column 0 that nothing attacks.
                        let Some(&row) = rows.get(2 * pair + half) else {
                            squares[half][0] = *stripe.present();
                            continue;
                        };
                        open[half] = Lines(row.safe_squares(shared));
                        for (square, (sum, difference)) in
                            squares[half][..width].iter_mut().zip(stripe.through(row))
                        {
                            for at in (0..WORDS).step_by(S::Vector::WORDS) {
                                let attackers = simd.load(&sum.0[at..]).or(simd.load(&difference.0[at..]));
                                simd.load(&stripe.present().0[at..])
                                    .without(attackers)
                                    .store(&mut square.0[at..]);
                            }
                        }
                    }
                    for column in open[1].indices().map(|column| column as usize % 16) {
                        let second = squares[1][column];
                        for (both, first) in allows[column * width..][..width].iter_mut().zip(&squares[0]) {
                            for at in (0..WORDS).step_by(S::Vector::WORDS) {
                                simd.load(&first.0[at..])
                                    .and(simd.load(&second.0[at..]))
                                    .store(&mut both.0[at..]);
                            }
                        }
                    }
                }
            },
        );
    }

    fn count<S: Simd, const WORDS: usize, const PAIRS: usize>(
        &mut self,
        simd: S,
        width: usize,
        stream: &Stream,
    ) {
        // The tables lie back to back, so that they spread evenly over the cache.
        let table = |pair| {
            self.allows[pair * width * width..].first_chunk().expect("each table has room for 16 columns")
        };
        let allows: [&[Plane; 256]; PAIRS] = std::array::from_fn(table);
        let counts = &mut *self.counts;
        simd.run(
            #[inline(always)]
            move || {
                for (cell, pairs) in stream.codes::<PAIRS>() {
                    for at in (0..WORDS).step_by(S::Vector::WORDS) {
                        let mut peaceful = simd.load(&pairs[0].plane(allows[0]).0[at..]);
                        for pair in 1..PAIRS {
                            peaceful = peaceful.and(simd.load(&pairs[pair].plane(allows[pair]).0[at..]));
                        }
                        let count = &mut cell.plane_mut(counts).0[at..];
                        simd.load(count).saturating_add_bytes(peaceful.count_ones_in_bytes()).store(count);
                    }
                }
            },
        );
    }
}

/// Moves `counts`, which has a plane for each cell, into the table, which has a row for each lane's set.
#[inline(always)]
fn move_counts<S: Simd, const WORDS: usize>(
    simd: S,
    counts: &mut [[Plane; CHUNK]],
    sets: &[u16],
    target: &mut Target,
) -> Result<(), TooMany> {
    let ones = simd.splat(0x0101_0101);
    // Adding 1 flips the lowest bit of every byte but a full one.
    let mut never_full = ones;
    for planes in counts.iter_mut() {
        for at in (0..WORDS).step_by(S::Vector::WORDS) {
            let mut square = [ones; CHUNK];
            for (vector, plane) in square.iter_mut().zip(&*planes) {
                *vector = simd.load(&plane.0[at..]);
                never_full = never_full.and(vector.xor(vector.saturating_add_bytes(ones)));
            }
            for (vector, plane) in transpose(square).iter().zip(planes.iter_mut()) {
                vector.store(&mut plane.0[at..]);
            }
        }
    }
    let turned = &*counts;
    let lane_bytes = |lane: usize| {
        turned.iter().map(move |planes| planes[lane % CHUNK].lanes().as_chunks().0[lane % LANES / CHUNK])
    };
    target.table.add(
        target.cells.start / CHUNK,
        sets.iter().enumerate().map(|(lane, &row)| (row.into(), lane_bytes(lane))),
    );
    bytemuck::fill_zeroes(counts);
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
