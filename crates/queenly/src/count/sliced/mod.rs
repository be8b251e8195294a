//! Fills a colour's table without backtracking, as a join of two lists.
//!
//! It equals this double loop:
//!
//! ```text
//! for each placement p on the odd columns, with column set d:
//!     for each placement q on the even columns, with column set c:
//!         if p and q share no diagonal: table[d][c] += 1
//! ```
//!
//! with these departures:
//!
//! 1. The `p` are bit-sliced, 512 to a stripe, so one `q` meets them all in a few ANDs and a count of
//!    bits (`stripes`, `join`).
//! 2. The `p` are grouped by their most central queens, and a group meets only the `q` that those queens
//!    leave alone (`groups`, `stream`). Each queen removes about two thirds.
//! 3. Each list depends on one half of the row set only, so neighbouring units share it ([`Shelf`]).

mod groups;
mod join;
mod stream;
mod stripes;

use self::groups::{Group, Members, Sliced};
use self::join::{Joiner, Target};
use self::stream::Stream;
use self::stripes::Stripes;
use super::class::{Placement, TooMany};
use super::factor::{Factor, table_row};
use super::plan::even_share;
use super::shelf::Shelf;
use super::table::{CHUNK, Table};
use crate::simd::Simd;
use crate::{Control, Result};

/// No list of a colour that is not crowded comes near this. It bounds the memory all the same.
const MOST_PLACEMENTS: usize = 1 << 20;

pub(super) struct Slicer<S> {
    simd: S,
    size: u32,
    joiner: Joiner,
    groups: Shelf<Option<Sliced>>,
    streams: Shelf<Option<Stream>>,
    /// Room for what is left of a stream at each depth of the groups.
    survivors: Vec<Stream>,
}

/// What stays the same while one stream meets a tree of groups.
struct Meeting<'a> {
    stripes: &'a Stripes,
    target: Target<'a>,
    joiner: &'a mut Joiner,
    control: &'a Control,
}

impl<S: Simd> Slicer<S> {
    pub(super) fn new(simd: S, size: u32, classes: usize) -> Self {
        // Larger lists would not fit anyway, and are soon repaid by the join.
        let [for_groups, for_streams] = if size <= 22 { [12 << 20, 36 << 20] } else { [12 << 20, 12 << 20] };
        Self {
            simd,
            size,
            joiner: Joiner::new(),
            groups: Shelf::new(classes, for_groups),
            streams: Shelf::new(classes, for_streams),
            survivors: vec![Stream::default(); Placement::RECORDED_ROWS + 1],
        }
    }

    pub(super) fn fill(
        &mut self,
        factor: &Factor,
        table: &mut Table,
        placements: &mut Vec<Placement>,
        control: &Control,
    ) -> Result<Result<(), TooMany>> {
        let &Factor { odd, even, kept_even_sets, .. } = factor;
        if odd[0].rows.len().max(even.rows.len()) > join::MAX_ROWS {
            return Ok(Err(TooMany));
        }
        let (simd, size) = (self.simd, self.size);
        let width = even_share(even.set_count(), join::MAX_CELLS).next_multiple_of(CHUNK);
        let make = || {
            placements.clear();
            let mut ends = Vec::new();
            for (member, class) in odd.iter().enumerate() {
                let row =
                    |placement: Placement| placement.with_set(table_row(placement.set(), member, odd.len()));
                class.list(factor.odd_sets.clone(), MOST_PLACEMENTS, control, row, placements).ok()?;
                ends.push(placements.len());
            }
            Some(Sliced::new(size, factor, placements, &ends, width.min(even.set_count())))
        };
        let Some(Sliced { root, stripes }) = self.groups.get(odd, factor.odd_sets.clone(), make) else {
            return Ok(Err(TooMany));
        };

        table.reset(factor.table_rows(), kept_even_sets);
        for start in (0..kept_even_sets).step_by(width) {
            control.check()?;
            let sets = start..even.useful_sets.min(start + width);
            let make = || {
                placements.clear();
                even.list(sets.clone(), MOST_PLACEMENTS, control, |placement| placement, placements).ok()?;
                Some(Stream::new(even, placements))
            };
            let Some(stream) = self.streams.get(std::slice::from_ref(even), sets.clone(), make) else {
                return Ok(Err(TooMany));
            };
            let cells = start..sets.end.min(kept_even_sets);
            let (kept, deeper) = self.survivors.split_at_mut(1);
            let stream = if cells == sets {
                stream
            } else {
                stream.filter(simd, cells.len(), root.shared, root.is_leaf(), &mut kept[0])
            };
            let target = Target { streamed: even, rows: factor.table_rows(), cells, table };
            if let Err(too_many) = (Meeting { stripes, target, joiner: &mut self.joiner, control })
                .meet(simd, root, stream, deeper)
            {
                return Ok(Err(too_many));
            }
        }
        control.check().map(Ok)
    }
}

impl Meeting<'_> {
    fn meet<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        stream: &Stream,
        room: &mut [Stream],
    ) -> Result<(), TooMany> {
        if stream.is_empty() || self.control.is_stopped() {
            return Ok(());
        }
        match &group.members {
            Members::Groups(groups) => {
                let (survivors, deeper) = room.split_at_mut(1);
                for group in groups {
                    if group.first_set < self.target.rows {
                        let stream = stream.filter(
                            simd,
                            join::MAX_CELLS,
                            group.shared,
                            group.is_leaf(),
                            &mut survivors[0],
                        );
                        self.meet(simd, group, stream, deeper)?;
                    }
                }
            }
            Members::Stripes(stripes) => {
                for number in stripes.clone() {
                    let stripe = self.stripes.get(number, self.target.rows);
                    if stripe.sets.is_empty() {
                        break;
                    }
                    self.joiner.join(simd, &stripe, group.shared, stream, &mut self.target)?;
                }
            }
        }
        Ok(())
    }
}
