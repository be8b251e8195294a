//! Takes the placements of a few `d` through a tree of rows.

use std::ops::Range;

use super::cells::{cells, tags};
use super::complete::Complete;
use super::extend::Extend;
use super::placements::{List, Placements};
use super::squares::Squares;
use super::state::{MAX_WORDS, State};
use crate::count::class::{Class, Row};
use crate::count::factor::Factor;
use crate::count::product::Product;
use crate::count::table::Table;
use crate::count::tree::Branch;
use crate::simd::{Simd, Vector};
use crate::sweep::Sweep;
use crate::{Control, Result};

/// A list is sent on up the tree once it is this long.
const LONGEST_LIST: usize = 1 << 16;
/// The placements that are extended before a list's length is looked at again.
const PARENTS: usize = 1 << 12;
/// With more placements than this to a cell and two rows to go, [`Squares`] is the faster way to end.
/// It never is on a board whose placements take two words.
const DENSE: usize = 6;

/// What is kept from one climb to the next.
pub(super) struct Gear<S, const N: usize> {
    simd: S,
    extend: Sweep<S, Extend<N>, MAX_WORDS>,
    complete: Sweep<S, Complete, 1>,
    squares: Sweep<S, Squares<S>, MAX_WORDS>,
    cells: Vec<u16>,
}

impl<S: Simd, const N: usize> Gear<S, N> {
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
        self.complete.rules.set_cells(&self.cells, tags(class), class.all_columns.len());
        if N == MAX_WORDS {
            self.squares.rules.set_cells(class, &self.cells);
        }
    }
}

/// Where the counts go.
pub(in crate::count) enum Sink<'a> {
    Table(&'a mut Table),
    /// Straight into the product, since the other colour's tables are ready.
    Product(Product<'a>),
}

pub(super) struct Climb<'a, 's, S, const N: usize> {
    pub gear: &'a mut Gear<S, N>,
    pub factor: &'a Factor<'a>,
    /// The places in the table of the `d` that climb, one for each tag.
    pub sets: Range<usize>,
    pub sink: &'a mut Sink<'s>,
    pub control: &'a Control,
}

impl<S: Simd, const N: usize> Climb<'_, '_, S, N> {
    /// Counts all that grows from `placements` along these branches. `lists` is room for each depth.
    pub(super) fn climb(
        &mut self,
        branches: &[Branch],
        placements: Placements<N>,
        lists: &mut [List],
    ) -> Result<()> {
        let (first_set, cells) = (self.sets.start, self.factor.pool[0].set_count());
        let is_dense = N == MAX_WORDS && placements.len > (DENSE * cells).min(LONGEST_LIST / 2);
        for branch in branches.iter().filter(|branch| first_set < branch.kept_odd_sets && placements.len > 0)
        {
            match &branch.branches[..] {
                [] => self.complete(branch, placements),
                [next, _, ..] if next.branches.is_empty() && is_dense => {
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
    fn extend<'l>(&mut self, row: Row, parents: &mut Placements<N>, list: &'l mut List) -> Placements<'l, N> {
        let Gear { simd, extend: sweep, .. } = self.gear;
        list.iter_mut().for_each(Vec::clear);
        sweep.rules = Extend { row, list: std::mem::take(list) };
        while parents.len > 0 && sweep.rules.list[0].len() < LONGEST_LIST {
            parents.split_off_first(PARENTS).sweep(*simd, row, sweep, State::with_untried);
        }
        *list = std::mem::take(&mut sweep.rules.list);
        Placements::new(list)
    }

    /// Counts the ways to fill a leaf's row.
    fn complete(&mut self, leaf: &Branch, placements: Placements<N>) {
        self.gear.complete.rules.looks_up = matches!(self.sink, Sink::Product(_));
        self.find_worth(leaf, self.gear.complete.rules.bits_per_tag);
        let Gear { simd, complete, .. } = self.gear;
        let simd = *simd;
        placements.sweep(
            simd,
            leaf.row,
            complete,
            #[inline(always)]
            move |state, squares| [state.free_columns(simd).or(squares.shift_left(16))],
        );
        let Sink::Product(product) = self.sink else { return self.move_counts(leaf) };
        for (set, sum) in self.sets.clone().zip(std::mem::take(&mut complete.rules.sums)) {
            product.sums[set] += sum;
        }
    }

    /// For a product, sets what each of a leaf's cells is worth, with each tag so many `bits` further left.
    fn find_worth(&mut self, leaf: &Branch, bits: u32) {
        let (width, Self { gear, sets, sink: Sink::Product(product), .. }) = (self.width(), self) else {
            return;
        };
        gear.simd.run(
            #[inline(always)]
            || {
                let rows = gear.complete.rules.worth.chunks_exact_mut(width);
                for ((tag, set), worth) in (0..).zip(sets.clone()).zip(rows) {
                    product.worth(leaf.member, set, tag * bits, worth);
                }
            },
        );
    }

    /// Counts the ways to fill a branch's row and then that of each of its leaves.
    fn count_squares(&mut self, branch: &Branch, placements: Placements<N>) {
        let (simd, sweep) = (self.gear.simd, &mut self.gear.squares);
        let last_row = |at: usize| branch.branches.get(at).map_or_else(Row::default, |leaf| leaf.row);
        (sweep.rules.row, sweep.rules.last_rows) = (branch.row, std::array::from_fn(last_row));
        placements.sweep(simd, branch.row, sweep, State::with_untried);
        sweep.rules.gather();
        for (row, leaf) in branch.branches.iter().enumerate() {
            let Gear { squares, cells, complete, .. } = self.gear;
            simd.run(
                #[inline(always)]
                || squares.rules.copy_row(row, cells, &mut complete.rules.counts[..]),
            );
            self.find_worth(leaf, 0);
            self.move_counts(leaf);
        }
        self.gear.squares.rules.clear_surplus();
    }

    /// No count has wrapped, since a placement adds at most 1 to each for each row left.
    fn move_counts(&mut self, leaf: &Branch) {
        let (width, Self { gear, factor, sets, sink, .. }) = (self.width(), self);
        let Complete { counts, worth, .. } = &mut gear.complete.rules;
        gear.simd.run(
            #[inline(always)]
            || {
                for ((set, counts), worth) in
                    sets.clone().zip(counts.chunks_exact_mut(width)).zip(worth.chunks_exact(width))
                {
                    match sink {
                        Sink::Table(table) => table.move_into_row(factor.table_row(leaf.member, set), counts),
                        Sink::Product(product) => {
                            let term = |(count, &worth)| {
                                u128::from(std::mem::take::<u32>(count)) * u128::from(worth)
                            };
                            product.sums[set] += counts.iter_mut().zip(worth).map(term).sum::<u128>();
                        }
                    }
                }
            },
        );
    }

    /// The cells of one tag.
    fn width(&self) -> usize {
        self.gear.cells.len() / tags(&self.factor.pool[0])
    }
}
