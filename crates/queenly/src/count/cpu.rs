//! Sums units on the processor: a table for each colour, and their weighted product.

use super::class::{Class, Colour, Placement};
use super::crowding::{is_crowded, is_hopeless};
use super::factor::{Factor, table_row};
use super::lines::Parity;
use super::plan::{Plan, Unit};
use super::schedule::{Appetite, Worker};
use super::sliced::Slicer;
use super::swept::Sweeper;
use super::table::Table;
use super::tile::{Placed, Tile, tiles};
use crate::simd::{Simd, WithSimd};
use crate::{Control, Error, Kernel, Result};

/// How tables are filled. The two methods share no search, so one can audit the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// The bit-sliced join, and the sweep where that is faster or the lists are too long.
    Fastest,
    /// The sweep alone.
    Sweep,
}

/// A worker that has not been through the self-check.
pub(super) fn unchecked_worker(plan: &Plan, kernel: Kernel, method: Method) -> Result<Box<dyn Worker + '_>> {
    struct Make<'a>(&'a Plan, Method);
    impl<'a> WithSimd for Make<'a> {
        type Output = Box<dyn Worker + 'a>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            let Self(plan, method) = self;
            // A block's partners, and the leaders of two tiles.
            let classes_to_keep = plan.row_sets_per_block() + 17;
            let (slicer, sweeper) =
                (Slicer::new(simd, plan.size(), classes_to_keep), Sweeper::new(simd, classes_to_keep));
            Box::new(Cpu {
                simd,
                plan,
                method,
                slicer,
                sweeper,
                room: Vec::new(),
                white: Vec::new(),
                black: Table::default(),
            })
        }
    }
    kernel.dispatch(Make(plan, method))
}

pub(crate) fn worker(plan: &Plan, kernel: Kernel, method: Method) -> Result<Box<dyn Worker + '_>> {
    super::self_check::demand(kernel)?;
    unchecked_worker(plan, kernel, method)
}

struct Cpu<'a, S> {
    simd: S,
    plan: &'a Plan,
    method: Method,
    slicer: Slicer<S>,
    sweeper: Sweeper<S>,
    /// For lists in the making.
    room: Vec<Placement>,
    /// One for each `a` of a tile.
    white: Vec<Table>,
    black: Table,
}

impl<S: Simd> Worker for Cpu<'_, S> {
    fn appetite(&self) -> Appetite {
        let (size, block) = (self.plan.size(), self.plan.row_sets_per_block());
        Appetite {
            sets_per_unit: if size <= 28 { 512 } else { 256 },
            units_per_call: if self.tile_side() > 1 { 8 * self.tile_side() * block } else { 1 },
            // Up to here, making a unit's lists takes long enough to be worth sharing with its neighbours.
            units_per_claim: if size <= 24 { 64 * block } else { 1 },
        }
    }

    fn sums(&mut self, units: &[Unit], control: &Control) -> Result<Vec<u128>> {
        let mut sums = vec![0; units.len()];
        for tile in tiles(self.plan, units, self.tile_side()) {
            if !tile.units.iter().all(|placed| is_hopeless(self.plan.size(), units[placed.unit].rows)) {
                self.sum_tile(&tile, units, &mut sums, control)?;
            }
        }
        Ok(sums)
    }
}

impl<S: Simd> Cpu<'_, S> {
    /// An odd board keeps only a third of its `d`, so small ones pool row sets: 1.4 times faster at n = 19.
    fn tile_side(&self) -> usize {
        match self.plan.size() {
            size if size % 2 == 0 => 1,
            ..=19 => 8,
            21 => 4,
            23 => 2,
            _ => 1,
        }
    }

    fn sum_tile(&mut self, tile: &Tile, units: &[Unit], sums: &mut [u128], control: &Control) -> Result<()> {
        let plan = self.plan;
        let odd_sets = units[tile.units[0].unit].odd_sets.clone();
        let class = |colour, columns, even, odd| Class::new(plan, tile.row_set(even, odd), colour, columns);
        let (simd, method, slicer, sweeper, room) =
            (self.simd, self.method, &mut self.slicer, &mut self.sweeper, &mut self.room);
        let mut fill = |odd: &[Class], even: &Class, serves: &dyn Fn(&Placed) -> bool, table: &mut Table| {
            let row_sets =
                tile.units.iter().filter(|placed| serves(placed)).map(|placed| units[placed.unit].rows);
            let kept = |parity| row_sets.clone().map(|rows| plan.kept(rows, parity)).max().unwrap_or(0);
            let kept_odd_sets = kept(Parity::Odd).min(odd_sets.end).saturating_sub(odd_sets.start);
            if kept_odd_sets == 0 {
                return Ok(());
            }
            let factor = Factor {
                odd,
                even,
                odd_sets: odd_sets.clone(),
                kept_odd_sets,
                kept_even_sets: kept(Parity::Even),
            };
            let crowded = is_crowded(plan.size(), odd[0].rows.len() + even.rows.len());
            if method == Method::Sweep || crowded || slicer.fill(&factor, table, room, control)?.is_err() {
                sweeper.fill(&factor, table, room, control)?;
            }
            Ok::<_, Error>(())
        };

        let pool: Vec<_> =
            (0..tile.odd_rows.len()).map(|odd| class(Colour::White, Parity::Odd, 0, odd)).collect();
        self.white.resize_with(self.white.len().max(tile.even_rows.len()), Table::default);
        for (even, table) in self.white[..tile.even_rows.len()].iter_mut().enumerate() {
            fill(&pool, &class(Colour::White, Parity::Even, even, 0), &|placed| placed.even == even, table)?;
        }
        let pool: Vec<_> =
            (0..tile.even_rows.len()).map(|even| class(Colour::Black, Parity::Odd, even, 0)).collect();
        for odd in 0..tile.odd_rows.len() {
            fill(
                &pool,
                &class(Colour::Black, Parity::Even, 0, odd),
                &|placed| placed.odd == odd,
                &mut self.black,
            )?;
            for placed in tile.units.iter().filter(|placed| placed.odd == odd) {
                sums[placed.unit] = simd.run(
                    #[inline(always)]
                    || {
                        weigh(
                            plan,
                            &units[placed.unit],
                            tile,
                            placed,
                            [&self.white[placed.even], &self.black],
                        )
                    },
                );
            }
        }
        Ok(())
    }
}

/// A unit's sum, from the two tables that hold its factors.
#[inline(always)]
fn weigh(plan: &Plan, unit: &Unit, tile: &Tile, placed: &Placed, [white, black]: [&Table; 2]) -> u128 {
    let (weights, rows) = (plan.weights(), unit.rows);
    let kept = |parity| &plan.column_sets(rows, parity)[..plan.kept(rows, parity)];
    let even_sets = kept(Parity::Even);
    let tied = even_sets.partition_point(|&set| !weights.ties(rows, Parity::Even, set))..even_sets.len();
    let mut sum = 0;
    for (place, &set) in
        kept(Parity::Odd).iter().skip(unit.odd_sets.start).take(unit.odd_sets.len()).enumerate()
    {
        let white = white.row(table_row(place, placed.odd, tile.odd_rows.len()));
        let black = black.row(table_row(place, placed.even, tile.even_rows.len()));
        // White's table is that of one leader, or of a board that keeps every `c`, so it has no other cells.
        let (all, tied) = (white.dot(black), white.exact_dot(black, tied.clone()));
        sum += u128::from(weights.weight(rows, set, false)) * (all - tied)
            + u128::from(weights.weight(rows, set, true)) * tied;
    }
    sum
}
