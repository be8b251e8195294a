//! Takes the placements of a few `d` through a tree of rows.

use std::ops::Range;

use super::cells::{cells, tags};
use super::placements::Placements;
use super::rules::{Complete, Extend, List, WORDS};
use super::squares::Squares;
use super::tree::Branch;
use crate::count::class::{Class, Row};
use crate::count::factor::Factor;
use crate::count::table::Table;
use crate::simd::{MAX_WORDS, Simd};
use crate::sweep::Sweep;
use crate::{Control, Result};

/// A list is sent on up the tree once it is this long.
const LONGEST_LIST: usize = 1 << 16;
/// The placements that are extended before a list's length is looked at again.
const PARENTS: usize = 1 << 12;
/// With more placements than this to a cell and two rows to go, [`Squares`] is the faster way to end.
const DENSE: usize = 6;

/// What is kept from one climb to the next.
pub(super) struct Gear<S> {
    simd: S,
    extend: Sweep<S, Extend, WORDS>,
    complete: Sweep<S, Complete, 1>,
    squares: Sweep<S, Squares<S>, WORDS>,
    cells: Vec<u16>,
}

impl<S: Simd> Gear<S> {
    pub(super) fn new(simd: S) -> Self {
        Self {
            simd,
            extend: Sweep::new(simd, Extend::default(), 1),
            complete: Sweep::new(simd, Complete::new(), 1),
            squares: Sweep::new(simd, Squares::new(simd), 1),
            cells: Vec::new(),
        }
    }

    /// Readies it to count the first so many column sets of a class.
    pub(super) fn set_cells(&mut self, class: &Class, kept: usize) {
        self.cells = cells(class, kept);
        self.complete.rules.set_cells(&self.cells, tags(class) << class.all_columns.len());
        self.squares.rules.set_cells(class, &self.cells);
    }
}

pub(super) struct Climb<'a, S> {
    pub gear: &'a mut Gear<S>,
    pub factor: &'a Factor<'a>,
    /// The places in the table of the `d` that climb, one for each tag.
    pub sets: Range<usize>,
    pub table: &'a mut Table,
    pub control: &'a Control,
}

impl<S: Simd> Climb<'_, S> {
    /// Counts all that grows from `placements` along these branches. `lists` is room for each depth.
    pub(super) fn climb(
        &mut self,
        branches: &[Branch],
        placements: Placements,
        lists: &mut [List],
    ) -> Result<()> {
        let (first_set, cells) = (self.sets.start, self.factor.pool[0].set_count() * self.sets.len());
        for branch in branches.iter().filter(|branch| first_set < branch.kept_odd_sets && placements.len > 0)
        {
            match &branch.branches[..] {
                [] => self.complete(branch, placements),
                [next, _, ..] if next.branches.is_empty() && placements.len > DENSE * cells => {
                    self.count_squares(branch, placements);
                }
                branches => {
                    let (list, deeper) = lists.split_first_mut().expect("a class has at most 16 rows");
                    let mut parents = placements;
                    while parents.len > 0 {
                        let children = self.extend(branch.row, &mut parents, list);
                        self.climb(branches, children, deeper)?;
                    }
                }
            }
        }
        self.control.check()
    }

    /// Takes parents until their children, with a queen in `row`, fill the `list`.
    fn extend<'l>(&mut self, row: Row, parents: &mut Placements, list: &'l mut List) -> Placements<'l> {
        let Gear { simd, extend: sweep, .. } = self.gear;
        list.iter_mut().for_each(Vec::clear);
        sweep.rules = Extend { row, list: std::mem::take(list) };
        while parents.len > 0 && sweep.rules.list[0].len() < LONGEST_LIST {
            parents.split_off_first(PARENTS).sweep(*simd, row, sweep);
        }
        *list = std::mem::take(&mut sweep.rules.list);
        let len = list[0].len();
        list.iter_mut().for_each(|words| words.extend([0; MAX_WORDS]));
        Placements { words: list.each_ref().map(Vec::as_slice), len }
    }

    /// Adds to the table the ways to fill a leaf's row.
    fn complete(&mut self, leaf: &Branch, placements: Placements) {
        let Gear { simd, complete, .. } = self.gear;
        placements.sweep(*simd, leaf.row, complete);
        if std::mem::take(&mut complete.rules.has_counted) {
            self.move_counts(leaf);
        }
    }

    /// Adds to the table the ways to fill a branch's row and then that of each of its leaves.
    fn count_squares(&mut self, branch: &Branch, placements: Placements) {
        let (simd, sweep) = (self.gear.simd, &mut self.gear.squares);
        let last_row = |at: usize| branch.branches.get(at).map_or_else(Row::default, |leaf| leaf.row);
        (sweep.rules.row, sweep.rules.last_rows) = (branch.row, std::array::from_fn(last_row));
        placements.sweep(simd, branch.row, sweep);
        sweep.rules.gather();
        for (row, leaf) in branch.branches.iter().enumerate() {
            let Gear { squares, cells, complete, .. } = self.gear;
            simd.run(
                #[inline(always)]
                || squares.rules.copy_row(row, cells, &mut complete.rules.counts[..]),
            );
            self.move_counts(leaf);
        }
        self.gear.squares.rules.clear_surplus();
    }

    /// No count has wrapped, since a placement adds at most 2 to each.
    fn move_counts(&mut self, leaf: &Branch) {
        let Self { gear: Gear { simd, complete, cells, .. }, factor, sets, table, .. } = self;
        let (counts, width) = (&mut complete.rules.counts, cells.len() / tags(&factor.pool[0]));
        simd.run(
            #[inline(always)]
            || {
                for (set, counts) in sets.clone().zip(counts.chunks_exact_mut(width)) {
                    table.move_into_row(factor.table_row(leaf.member, set), counts);
                }
            },
        );
    }
}
