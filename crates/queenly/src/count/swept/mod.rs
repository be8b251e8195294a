//! Fills a table by backtracking: from each placement on the odd columns, a sweep places the queens of
//! the even columns. It gives up early where a row has no square left, which suits a crowded colour.

mod rules;
mod starts;

use std::ops::Range;

use self::rules::{Tally, WORDS};
use self::starts::Starts;
use super::class::{Class, Placement};
use super::factor::{Factor, table_row};
use super::lines::Lines;
use super::shelf::Shelf;
use super::table::Table;
use crate::simd::{Simd, Vector};
use crate::sweep::Sweep;
use crate::{Control, Error, Result};

/// Several `d` share a sweep, told apart by a tag, so long as their tally fits the first-level cache.
const TALLY_BITS: usize = 12;
/// A longer list is made in parts, unless it is of a single `d`.
const MOST_STARTS: usize = 400_000;

pub(super) struct Sweeper<S> {
    simd: S,
    starts: Shelf<Option<Starts>>,
    /// Kept from one fill to the next, unless that ended midway.
    drained: Option<Sweep<S, Tally, WORDS>>,
}

impl<S: Simd> Sweeper<S> {
    pub(super) fn new(simd: S, classes_to_keep: usize) -> Self {
        Self { simd, starts: Shelf::new(2 * classes_to_keep, 8 << 20), drained: None }
    }

    /// `room` is for lists in the making.
    pub(super) fn fill(
        &mut self,
        factor: &Factor,
        table: &mut Table,
        room: &mut Vec<Placement>,
        control: &Control,
    ) -> Result<()> {
        table.reset(factor.table_rows(), factor.kept_even_sets);
        let (simd, rows) = (self.simd, &factor.even.rows);
        let mut sweep = self.drained.take().unwrap_or_else(|| Sweep::new(simd, Tally::new(), 0));
        sweep.rules.set_rows(rows);
        sweep.set_rows(rows.len());
        let all = factor.even.all_columns;
        let cells: Vec<_> =
            factor.even.column_sets(0..factor.kept_even_sets).map(|set| all.without(set).0 as u16).collect();
        let kept_end = factor.odd_sets.start + factor.kept_odd_sets;
        for (member, odd) in factor.odd.iter().enumerate() {
            let mut parts = vec![factor.odd_sets.clone()];
            while let Some(sets) = parts.pop() {
                let most = if sets.len() > 1 { MOST_STARTS } else { usize::MAX };
                let make = || {
                    room.clear();
                    odd.list(sets.clone(), most, control, |placement| placement, room).ok()?;
                    Some(Starts::new(room, sets.len()))
                };
                let Some(starts) = self.starts.get(std::slice::from_ref(odd), sets.clone(), make) else {
                    let middle = sets.start.midpoint(sets.end);
                    parts.extend(
                        [sets.start..middle, middle..sets.end]
                            .into_iter()
                            .filter(|part| part.start < kept_end),
                    );
                    control.check()?;
                    continue;
                };
                let tags = 1 << TALLY_BITS.saturating_sub(factor.even.all_columns.len());
                let kept = sets.end.min(kept_end).min(odd.useful_sets).saturating_sub(sets.start);
                for first in (0..kept).step_by(tags) {
                    let batch = first..kept.min(first + tags);
                    search(simd, &mut sweep, factor.even, starts, batch.clone(), control)?;
                    let places = batch.map(|set| sets.start + set - factor.odd_sets.start);
                    empty_tally(
                        &mut sweep.rules,
                        all,
                        &cells,
                        places.map(|set| table_row(set, member, factor.odd.len())),
                        table,
                    )?;
                }
            }
        }
        self.drained = Some(sweep);
        Ok(())
    }
}

/// Tallies every placement that follows from the starts of these `sets`, each under the next tag.
fn search<S: Simd>(
    simd: S,
    sweep: &mut Sweep<S, Tally, WORDS>,
    even: &Class,
    starts: &Starts,
    sets: Range<usize>,
    control: &Control,
) -> Result<()> {
    simd.run(
        #[inline(always)]
        || {
            let mut state = [simd.splat(0); WORDS];
            for (tag, set) in (0..).zip(sets) {
                let placements = starts.of_set(set);
                for at in placements.clone().step_by(S::Vector::WORDS) {
                    control.check()?;
                    let (sums, differences) =
                        (simd.load(&starts.sums[at..]), simd.load(&starts.differences[at..]));
                    let mut viable = S::Vector::first_lanes(placements.end - at);
                    state[0] = simd.splat(tag << even.all_columns.len() | even.all_columns.0);
                    for (field, row) in (1..).zip(even.rows.iter().rev()) {
                        let attacked =
                            sums.shift_right(row.sum_shift).or(differences.shift_right(row.difference_shift));
                        let open = simd.splat(row.open).without(attacked);
                        viable &= !open.zero_lanes();
                        state[field / 2] =
                            if field % 2 == 0 { open } else { state[field / 2].or(open.shift_left(16)) };
                    }
                    sweep.push(&state[..=even.rows.len() / 2], viable);
                }
            }
            sweep.drain();
            Ok(())
        },
    )
}

/// Moves the tally into the table, a tag to each of `rows`. `cells` are the columns that each `c` leaves free.
fn empty_tally(
    tally: &mut Tally,
    all: Lines,
    cells: &[u16],
    rows: impl Iterator<Item = usize>,
    table: &mut Table,
) -> Result<()> {
    match std::mem::take(&mut tally.total) {
        0 => return Ok(()),
        total if total > u32::MAX.into() => {
            return Err(Error::Unavailable(
                "one colour has more placements than a 32-bit tally holds".into(),
            ));
        }
        _ => {}
    }
    for (row, counts) in rows.zip(tally.counts.chunks_exact_mut(all.0 as usize + 1)) {
        table.set_row(
            row,
            cells.iter().map(|&free_columns| counts[usize::from(free_columns) & (counts.len() - 1)]),
        );
        counts.fill(0);
    }
    Ok(())
}
