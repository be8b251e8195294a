//! Sums the sheets of a large board, where a colour has a hundred placements in a cell, and visits none.
//!
//! Each colour's table equals this loop, over its placements that lack only two queens:
//!
//! ```text
//! for each set of even columns, and each two columns x and y outside it:
//!     for each placement on that set:
//!         if it leaves (upper row, x) and (lower row, y) alone, and so do they each other:
//!             table[the set with x and y] += 1
//! ```
//!
//! with these departures:
//!
//! 1. Placements are kept in a bin for each set of columns (`lattice`, `bins`). A bin is made from those
//!    of one queen fewer by a filter, so no placement is ever sorted or looked up (`brood`).
//! 2. The inner loop is bit-sliced: an AND and a count of ones (`sheaves`, `planes`, `pairs`).
//! 3. The row sets of a family are the paths of a tree, so that about eight share the same bins (`climb`).
//! 4. Each lane of a vector starts from another set of rows on the odd columns (`lanes`), so counts never
//!    cross lanes.
//! 5. White's families are of `a` and black's of `b`, so white's whole table waits for black's (`held`).
//!
//! Where it is used, it is 1.3 to 1.5 times faster than the join and the tree at n = 24, and 2 to 3 at 28.

mod ascent;
mod bins;
mod brood;
mod climb;
mod endings;
mod held;
mod lanes;
mod lattice;
mod pairs;
mod planes;
mod sheaves;

use std::cmp::Ordering;
use std::time::Instant;

use self::ascent::Ascent;
use self::climb::Climber;
use self::held::Held;
use super::class::Colour;
use super::crowding::Rows;
use super::lines::Parity;
use super::plan::Plan;
use super::schedule::Listener;
use super::sheet::Sheet;
use super::terms::Terms;
use crate::simd::{Simd, Vector};
use crate::{Control, Result};

/// White's table holds families of 70 sets at n = 28, which are up to 1.1 times faster than those of 35.
fn held_cells(plan: &Plan) -> usize {
    (18 << 20) * roominess(plan)
}

/// The most that one level of bins takes. 16 MB takes n = 28 past 100 MB, and is hardly faster.
pub(super) fn level_bytes(plan: &Plan) -> usize {
    (12 << 20) * roominess(plan)
}

/// More room makes n = 32 twice as fast, and does nothing for 30.
fn roominess(plan: &Plan) -> usize {
    if plan.size() <= 30 { 1 } else { 4 }
}

/// Whether both colours have a queen on the even columns before their last two.
pub(super) fn can_sum(size: u32, sheet: &Sheet) -> bool {
    let rows = sheet.last();
    rows.even.len().min(size as usize / 2 - rows.odd.len()) > 2
}

/// Parts of one `d` that cover the sheet.
pub(super) fn parts<'a>(plan: &Plan, sheet: &Sheet<'a>) -> Vec<Sheet<'a>> {
    let rows = sheet.last();
    let row_sets = held_cells(plan) / plan.column_sets(rows, Parity::Even).len();
    let [white, black] = Rows::of_both_colours(plan.size(), rows).map(|rows| rows.queens);
    // A colour with more queens is most of the work, so its families stay whole.
    let [height, width] = sheet.rows.map(<[_]>::len);
    let sides = match white.cmp(&black) {
        Ordering::Greater => [height, row_sets / height],
        Ordering::Equal => [row_sets.isqrt(); 2],
        Ordering::Less => [row_sets / width, width],
    };
    let families = Parity::BOTH.map(|half| plan.families(half, sheet.half(half), sides[half as usize]));
    sheet.parts(&families, 1)
}

pub(super) struct Binner<'a, S: Simd> {
    plan: &'a Plan,
    climber: Climber<S>,
    white: Held,
}

impl<'a, S: Simd> Binner<'a, S> {
    pub(super) fn new(simd: S, plan: &'a Plan, level_bytes: usize) -> Self {
        Self { plan, climber: Climber::new(simd, level_bytes), white: Held::with_capacity(held_cells(plan)) }
    }

    /// The sum of one of the [`parts`].
    pub(super) fn sum(&mut self, terms: &Terms, control: &Control, listener: Listener) -> Result<u128> {
        let Some(ascents) = self.prepare(terms, control)? else { return Ok(0) };
        let climbs: Vec<_> = ascents
            .iter()
            .flat_map(|ascent| (0..ascent.climbs()).map(move |climb| (ascent, climb)))
            .collect();
        let mut sum = 0;
        for (done, &(ascent, climb)) in (1..).zip(&climbs) {
            sum += self.climb(terms, ascent, climb, control)?;
            listener(f64::from(done) / climbs.len() as f64)?;
        }
        Ok(sum)
    }

    /// The seconds that [`Self::sum`] would take, from one climb of each colour, which a `fraction` picks.
    pub(super) fn sample(&mut self, terms: &Terms, fraction: f64, control: &Control) -> Result<f64> {
        let started = Instant::now();
        let ascents = self.prepare(terms, control)?;
        let mut seconds = started.elapsed().as_secs_f64();
        for ascent in ascents.iter().flatten() {
            let (started, climbs) = (Instant::now(), ascent.climbs() as f64);
            self.climb(terms, ascent, (fraction * climbs) as usize, control)?;
            seconds += started.elapsed().as_secs_f64() * climbs;
        }
        Ok(seconds)
    }

    /// White's and then black's, unless the sum is plainly 0.
    fn prepare(&mut self, terms: &Terms, control: &Control) -> Result<Option<[Ascent; 2]>> {
        let ascent = |colour| Ascent::new(self.plan, terms, colour, S::Vector::WORDS, control);
        let (Some(white), Some(black)) = (ascent(Colour::White)?, ascent(Colour::Black)?) else {
            return Ok(None);
        };
        self.white.reset(terms.sheet.rows.map(<[_]>::len), white.lattice.cells());
        Ok(Some([white, black]))
    }

    /// White's climbs add to its table, and black's to the sum.
    fn climb(&mut self, terms: &Terms, ascent: &Ascent, climb: usize, control: &Control) -> Result<u128> {
        let (white, mut sum) = (&mut self.white, 0);
        self.climber.climb(ascent, climb, control, &mut |member, counts| {
            for (lane, place) in ascent.places(climb, member).enumerate() {
                let counts = |first_cell| counts.of_lane(lane, first_cell);
                match ascent.colour {
                    _ if terms.kept(place).0 == 0 => {}
                    Colour::White => white.add(place, counts(0)),
                    Colour::Black => {
                        for (cells, weight) in terms.weights(place)(0) {
                            sum += u128::from(weight) * white.dot(place, cells.clone(), counts(cells.start));
                        }
                    }
                }
            }
        })?;
        Ok(sum)
    }
}
