//! Counts the placements of a pool of row sets by one search, in which they share their first rows.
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
//! 2. A whole list of placements takes a row at once, in a sweep (`climb`, `placements`, `extend`, `state`).
//! 3. For the second colour no table is made. Each placement looks up what it is worth (`complete`).

mod cells;
mod climb;
mod complete;
mod extend;
mod placements;
mod state;

use self::cells::tags;
pub(super) use self::climb::Sink;
use self::climb::{Climb, Gear};
use self::placements::{List, Placements};
use super::class::{ClassId, Placement};
use super::factor::Factor;
use super::starts::{Starts, StartsShelf};
use super::tree::{Branch, tree};
use crate::simd::Simd;
use crate::{Control, Result};

pub(super) trait Grow {
    /// The pool is on the even columns, and has rows. `room` is for lists in the making.
    fn fill(
        &mut self,
        factor: &Factor,
        sink: Sink,
        room: &mut Vec<Placement>,
        control: &Control,
    ) -> Result<()>;
}

pub(super) fn grower<S: Simd>(simd: S, size: u32) -> Box<dyn Grow> {
    match state::words(size) {
        2 => Box::new(Grower::<S, 2>::new(simd, size)),
        _ => Box::new(Grower::<S, { state::MAX_WORDS }>::new(simd, size)),
    }
}

struct Grower<S, const N: usize> {
    size: u32,
    starts: StartsShelf,
    /// The last tree, which the next line of a sheet can mostly use again, and what it was made for.
    first_rows: Vec<Branch>,
    members: Vec<(ClassId, usize)>,
    /// The class and the number of cells that `gear` is set for.
    cells: Option<(ClassId, usize)>,
    gear: Gear<S, N>,
    /// Room for the starts, and for a list at each row of the tree.
    lists: [List; 17],
}

impl<S: Simd, const N: usize> Grower<S, N> {
    fn new(simd: S, size: u32) -> Self {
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
}

impl<S: Simd, const N: usize> Grow for Grower<S, N> {
    fn fill(
        &mut self,
        factor: &Factor,
        mut sink: Sink,
        room: &mut Vec<Placement>,
        control: &Control,
    ) -> Result<()> {
        if let Sink::Table(table) = &mut sink {
            table.reset(factor.table_rows(), factor.kept_even_sets);
        }
        let members: Vec<_> =
            factor.pool.iter().map(|class| class.id).zip(factor.kept_odd_sets.iter().copied()).collect();
        let cells = Some((members[0].0, factor.kept_even_sets));
        if members != self.members {
            (self.first_rows, self.members) =
                (tree(self.size, factor.pool, factor.kept_odd_sets, 1), members);
        }
        if std::mem::replace(&mut self.cells, cells) != cells {
            self.gear.set_cells(&factor.pool[0], factor.kept_even_sets);
        }
        let (Self { size, starts: shelf, first_rows, gear, lists: [list, deeper @ ..], .. }, class) =
            (self, &factor.pool[0]);
        let climb_from = |starts: &Starts, first_set: usize| {
            let kept = starts.sets().min(factor.sets() - first_set);
            for first in (0..kept).step_by(tags(class)) {
                let sets = first..kept.min(first + tags(class));
                let placements =
                    Placements::from_starts(*size, class.all_columns, starts, sets.clone(), list);
                let sets = first_set + sets.start..first_set + sets.end;
                Climb { gear, factor, sets, sink: &mut sink, control }
                    .climb(first_rows, placements, deeper)?;
            }
            Ok(())
        };
        shelf.in_parts(factor.common, factor.odd_sets.clone(), factor.sets(), room, control, climb_from)
    }
}
