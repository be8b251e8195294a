//! Fills the table of a pool of row sets by one search, in which they share all rows but their last.
//!
//! It equals this recursion, from each placement on the odd columns:
//!
//! ```text
//! grow(placement, branch):
//!     for each safe square of the branch's row:
//!         if the branch is a leaf: table[its member][d][the columns taken] += 1
//!         for each branch above it: grow(placement with a queen there, that branch)
//! ```
//!
//! with these departures:
//!
//! 1. The pool's row sets are the paths of a tree (`tree`). With three or four leaves to a branch, a row
//!    set costs under a third of the placements that it would alone.
//! 2. A whole list of placements takes a row at once, in a sweep (`climb`, `placements`, `rules`).
//! 3. From a long list the last queen is never placed. One addition counts her squares in four rows (`squares`).

mod cells;
mod climb;
mod placements;
mod rules;
mod squares;
mod tree;

use self::cells::tags;
use self::climb::{Climb, Gear};
use self::placements::Placements;
use self::rules::List;
use self::tree::{Branch, tree};
use super::class::{ClassId, Placement};
use super::factor::Factor;
use super::starts::StartsShelf;
use super::table::Table;
use crate::simd::{MAX_WORDS, Simd};
use crate::{Control, Result};

pub(super) struct Grower<S> {
    size: u32,
    starts: StartsShelf,
    /// The last tree, which the next line of a sheet can mostly use again, and what it was made for.
    first_rows: Vec<Branch>,
    members: Vec<(ClassId, usize)>,
    /// The class and the number of cells that `gear` is set for.
    cells: Option<(ClassId, usize)>,
    gear: Gear<S>,
    lists: [List; 16],
}

impl<S: Simd> Grower<S> {
    pub(super) fn new(simd: S, size: u32) -> Self {
        let (starts, gear) = (StartsShelf::new(1 << 20), Gear::new(simd));
        Self {
            size,
            starts,
            first_rows: Vec::new(),
            members: Vec::new(),
            cells: None,
            gear,
            lists: Default::default(),
        }
    }

    /// The pool is on the even columns, and has rows. `room` is for lists in the making.
    pub(super) fn fill(
        &mut self,
        factor: &Factor,
        table: &mut Table,
        room: &mut Vec<Placement>,
        control: &Control,
    ) -> Result<()> {
        table.reset(factor.table_rows(), factor.kept_even_sets);
        let members: Vec<_> =
            factor.pool.iter().map(|class| class.id).zip(factor.kept_odd_sets.iter().copied()).collect();
        let cells = Some((members[0].0, factor.kept_even_sets));
        if members != self.members {
            (self.first_rows, self.members) = (tree(self.size, factor), members);
        }
        if std::mem::replace(&mut self.cells, cells) != cells {
            self.gear.set_cells(&factor.pool[0], factor.kept_even_sets);
        }
        self.starts.in_parts(
            factor.common,
            factor.odd_sets.clone(),
            factor.sets(),
            room,
            control,
            |starts, first_set| {
                let (class, kept) = (&factor.pool[0], starts.sets().min(factor.sets() - first_set));
                for first in (0..kept).step_by(tags(class)) {
                    let sets = first..kept.min(first + tags(class));
                    let mut free_columns = Vec::new();
                    for (tag, set) in (0..).zip(sets.clone()) {
                        let word = tag << class.all_columns.len() | class.all_columns.0;
                        free_columns.extend(starts.of_set(set).map(|_| word));
                    }
                    let (at, len) = (starts.of_set(first).start, free_columns.len());
                    free_columns.extend([0; MAX_WORDS]);
                    let words = [&free_columns[..], &starts.sums[at..], &starts.differences[at..]];
                    let sets = first_set + sets.start..first_set + sets.end;
                    let mut climb = Climb { gear: &mut self.gear, factor, sets, table, control };
                    climb.climb(&self.first_rows, Placements { words, len }, &mut self.lists)?;
                }
                Ok(())
            },
        )
    }
}
