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
//! with three departures:
//!
//! 1. The `p` are bit-sliced, 512 to a [stripe](stripes::Stripe), so one `q` meets them all in a few ANDs
//!    and a count of bits ([`join`]).
//! 2. The `p` are grouped by their most central queens, and a group meets only the `q` that those queens
//!    leave alone ([`stream`]). Each queen removes about two thirds.
//! 3. Each list depends on one half of the row set only, so neighbouring units share it ([`shelf`]).

mod join;
mod shelf;
mod stream;
mod stripes;

use std::ops::{ControlFlow, Range};

use self::join::Joiner;
use self::shelf::Shelf;
use self::stream::Stream;
use self::stripes::{Group, Members};
use super::class::{Class, Placement};
use super::plan::even_share;
use super::table::{CHUNK, Table};
use crate::simd::Simd;
use crate::{Control, Result};

/// The table was not filled: a list was too long to hold, or a byte counter was full.
pub(super) struct TooMany;

pub(super) struct Slicer<S> {
    simd: S,
    size: u32,
    joiner: Joiner,
    groups: Shelf<Option<Group>>,
    streams: Shelf<Option<Stream>>,
    /// Room for what is left of a stream at each depth of the groups.
    survivors: Vec<Stream>,
    placements: Vec<Placement>,
}

/// What stays the same while one stream meets a tree of groups.
struct Meeting<'a> {
    even: &'a Class<'a>,
    cells: Range<usize>,
    table: &'a mut Table,
    joiner: &'a mut Joiner,
    control: &'a Control,
}

impl<S: Simd> Slicer<S> {
    pub(super) fn new(simd: S, size: u32, row_sets_per_block: usize) -> Self {
        Self {
            simd,
            size,
            joiner: Joiner::new(),
            groups: Shelf::new(row_sets_per_block),
            streams: Shelf::new(row_sets_per_block),
            survivors: vec![Stream::default(); Placement::RECORDED_ROWS + 1],
            placements: Vec::new(),
        }
    }

    /// Adds to `table`, whose rows are the first of `odd_sets`.
    pub(super) fn fill(
        &mut self,
        [odd, even]: &[Class; 2],
        odd_sets: Range<usize>,
        table: &mut Table,
        control: &Control,
    ) -> Result<Result<(), TooMany>> {
        if odd.rows.len().max(even.rows.len()) > join::MAX_ROWS {
            return Ok(Err(TooMany));
        }
        // These bounds keep a thread under 100 MB up to n = 28, and a table's 32-bit cells from wrapping.
        let (most_odd, most_even, most_cells) = match self.size {
            ..=24 => (1_100_000, 400_000, join::MAX_CELLS),
            25..=28 => (1_100_000, 400_000, join::MAX_CELLS / 2),
            _ => (3_000_000, 2_000_000, join::MAX_CELLS / 2),
        };
        let (simd, size, placements) = (self.simd, self.size, &mut self.placements);
        let Some(root) = self.groups.get(odd.id, odd_sets.clone(), || {
            list(odd, odd_sets, most_odd, placements).map(|list| Group::new(size, &odd.rows, list))
        }) else {
            return Ok(Err(TooMany));
        };
        let width = even_share(even.set_count(), most_cells).next_multiple_of(CHUNK);
        for start in (0..table.even_sets).step_by(width) {
            control.check()?;
            let sets = start..even.set_count().min(start + width);
            let Some(stream) = self.streams.get(even.id, sets.clone(), || {
                list(even, sets.clone(), most_even, placements)
                    .map(|list| Stream::new(even.all_columns, list))
            }) else {
                return Ok(Err(TooMany));
            };
            let cells = start..sets.end.min(table.even_sets);
            let (kept, deeper) = self.survivors.split_at_mut(1);
            let stream =
                if cells == sets { stream } else { stream.keep_cells(simd, cells.len(), &mut kept[0]) };
            let mut meeting = Meeting { even, cells, table, joiner: &mut self.joiner, control };
            if let Err(too_many) = meeting.meet(simd, root, stream, deeper) {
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
                    if group.first_set < self.table.odd_sets {
                        let last = matches!(group.members, Members::Stripes(_));
                        let stream = stream.keep_clear_of(simd, group.shared, last, &mut survivors[0]);
                        self.meet(simd, group, stream, deeper)?;
                    }
                }
            }
            Members::Stripes(stripes) => {
                for stripe in stripes {
                    self.joiner.join(
                        simd,
                        stripe,
                        group.shared,
                        self.even,
                        stream,
                        self.cells.clone(),
                        self.table,
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// Every placement on these column sets, unless there are more than `most`.
fn list<'a>(
    class: &Class,
    sets: Range<usize>,
    most: usize,
    room: &'a mut Vec<Placement>,
) -> Option<&'a [Placement]> {
    room.clear();
    let listing = class.place(sets, |placement| {
        room.push(placement);
        if room.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    listing.is_continue().then_some(room)
}
pub(crate) use stripes::knob;
