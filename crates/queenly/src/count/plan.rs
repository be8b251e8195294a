//! The work of one count, cut into numbered blocks and their units.
//!
//! A square is white if its row and column are both even or both odd. A solution's white queens stand on
//! even rows `a`, odd rows `b`, even columns `c` and odd columns `d`: four sets of at most 16 lines, where
//! bit i is line 2i or 2i + 1. The count is the sum over all four of `weight * White * Black`, divided by
//! 3 on
//! an empty board of even size. `docs/counting.md` defines the weights and the numbering of blocks.
//!
//! Ledgers store the sums of blocks, so neither the weights nor the numbering may ever change.

use std::ops::Range;

use super::lines::{Lines, Parity};
use super::weights::Weights;
use crate::error::check_size;
use crate::puzzle::Puzzle;
use crate::square::Square;
use crate::{Error, Result};

/// The white queens' rows: `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowSet {
    pub even: Lines,
    pub odd: Lines,
}

impl RowSet {
    pub(crate) fn half(self, parity: Parity) -> Lines {
        match parity {
            Parity::Even => self.even,
            Parity::Odd => self.odd,
        }
    }
}

/// A row set with a slice of its `d`. Its sum runs over those `d` and every `c`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub rows: RowSet,
    /// Places in [`Plan::column_sets`] of the odd columns. Those past [`Plan::kept`] weigh nothing.
    pub odd_sets: Range<usize>,
}

/// Everything with the same number of white queens on odd rows.
struct Layer {
    /// One side of the row sets: `b` on an empty board of odd size, else `a`.
    leaders: Vec<Lines>,
    /// The other side. Those that go with a leader come first, as in both lists of column sets.
    partners: Vec<Lines>,
    even_column_sets: Vec<Lines>,
    odd_column_sets: Vec<Lines>,
}

/// Consecutive blocks that pair one run of partners with each leader in turn.
struct Strip {
    first_block: usize,
    layer: usize,
    first_leader: usize,
    first_partner: usize,
}

pub(crate) struct Plan {
    /// For each row, the columns where its queen may stand.
    open: Vec<u32>,
    weights: Weights,
    layers: Vec<Layer>,
    strips: Vec<Strip>,
    blocks: usize,
}

impl Plan {
    pub(crate) const MAX_SIZE: u32 = 32;

    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self> {
        check_size("the board size for counting", puzzle.size().into(), Self::MAX_SIZE.into())?;
        let weights = Weights::of(puzzle);
        let mut plan =
            Self { open: open_squares(puzzle), weights, layers: vec![], strips: vec![], blocks: 0 };
        plan.add_layers();
        plan.number_blocks();
        Ok(plan)
    }

    pub(crate) fn size(&self) -> u32 {
        self.open.len() as u32
    }

    /// The columns where this row's queen may stand.
    pub(crate) fn open(&self, row: u32) -> u32 {
        self.open[row as usize]
    }

    pub(crate) fn weights(&self) -> Weights {
        self.weights
    }

    /// The count, from the sum of every block.
    pub(crate) fn solutions(&self, sum: u128) -> Result<u128> {
        let divisor = self.weights.divisor();
        if !sum.is_multiple_of(divisor) {
            return Err(Error::Unavailable(format!(
                "the sum {sum} is no multiple of {divisor}, so it is wrong"
            )));
        }
        Ok(sum / divisor)
    }

    pub(crate) fn block_count(&self) -> usize {
        self.blocks
    }

    /// The row sets of a block. Its sum is the sum over these.
    pub(crate) fn row_sets(&self, block: usize) -> impl ExactSizeIterator<Item = RowSet> + Clone + '_ {
        let strip = &self.strips[self.strips.partition_point(|strip| strip.first_block <= block) - 1];
        let layer = &self.layers[strip.layer];
        let leader = layer.leaders[strip.first_leader + block - strip.first_block];
        let partners = &layer.partners[strip.first_partner..];
        let kept = partners.partition_point(|&partner| self.weights.keeps_partner(leader, partner));
        let run = &partners[..kept.min(self.row_sets_per_block())];
        run.iter().map(move |&partner| self.weights.row_set(leader, partner))
    }

    /// A block cut into units of at most `most_sets` sets each, which together give its sum.
    pub(crate) fn units(&self, block: usize, most_sets: usize) -> impl Iterator<Item = Unit> + '_ {
        let row_sets = self.row_sets(block);
        let (all, kept) = row_sets
            .clone()
            .next()
            .map_or((0, 0), |rows| (self.column_sets(rows, Parity::Odd).len(), self.kept(rows, Parity::Odd)));
        let width = even_share(all, most_sets);
        (0..kept).step_by(width).flat_map(move |start| {
            row_sets.clone().map(move |rows| Unit { rows, odd_sets: start..all.min(start + width) })
        })
    }

    /// Every `c` or every `d` that is of the right size for these rows, those with a weight first.
    pub(crate) fn column_sets(&self, rows: RowSet, parity: Parity) -> &[Lines] {
        let layer = &self.layers[rows.odd.len()];
        match parity {
            Parity::Even => &layer.even_column_sets,
            Parity::Odd => &layer.odd_column_sets,
        }
    }

    /// How many of [`Self::column_sets`] have a weight.
    pub(crate) fn kept(&self, rows: RowSet, parity: Parity) -> usize {
        self.column_sets(rows, parity).partition_point(|&set| self.weights.keeps_columns(rows, parity, set))
    }

    /// Long enough to keep blocks near a million at most, and for a block to repay its leader's lists.
    pub(crate) fn row_sets_per_block(&self) -> usize {
        match self.size() {
            ..=24 => 32,
            25..=28 => 16,
            29..=30 => 64,
            _ => 256,
        }
    }

    fn add_layers(&mut self) {
        let (size, weights) = (self.size(), self.weights);
        let row_has = |row: u32, colour: u32| self.open(row) & 0x5555_5555 << ((row + colour) % 2) != 0;
        let column_has = |column: u32, colour: u32| {
            (0..size).any(|row| (row + column) % 2 == colour && self.open(row) >> column & 1 == 1)
        };
        let [mut a, mut b] = [Parity::Even, Parity::Odd].map(|parity| possible_sets(size, parity, row_has));
        let [mut c, mut d] =
            [Parity::Even, Parity::Odd].map(|parity| possible_sets(size, parity, column_has));
        for odd in 0..=size as usize / 2 {
            let even = odd + size as usize % 2;
            let [a, b, mut c, mut d] =
                [&mut a[even], &mut b[odd], &mut c[even], &mut d[odd]].map(std::mem::take);
            let (leaders, partners) = weights.arrange_rows(a, b);
            weights.arrange_columns(&mut c, &mut d);
            self.layers.push(Layer { leaders, partners, even_column_sets: c, odd_column_sets: d });
        }
    }

    fn number_blocks(&mut self) {
        for (number, layer) in self.layers.iter().enumerate() {
            if layer.even_column_sets.is_empty() || layer.odd_column_sets.is_empty() {
                continue;
            }
            for first_partner in (0..layer.partners.len()).step_by(self.row_sets_per_block()) {
                let partner = layer.partners[first_partner];
                let first_leader =
                    layer.leaders.partition_point(|&leader| !self.weights.keeps_partner(leader, partner));
                self.strips.push(Strip {
                    first_block: self.blocks,
                    layer: number,
                    first_leader,
                    first_partner,
                });
                self.blocks += layer.leaders.len() - first_leader;
            }
        }
    }
}

/// The length of the equal parts, of at most `most` each, that `total` is cut into.
pub(super) fn even_share(total: usize, most: usize) -> usize {
    total.div_ceil(total.div_ceil(most).max(1)).max(1)
}

/// By size and then ascending, the sets of lines that can be white while the rest are black.
///
/// `has(line, colour)` says whether a line has an open square of that colour: 0 is white.
fn possible_sets(size: u32, parity: Parity, has: impl Fn(u32, u32) -> bool) -> Vec<Vec<Lines>> {
    let all = parity.all(size);
    let [white, black] = [0, 1].map(|colour| all.filter(|index| has(parity.line(index), colour)));
    let mut by_size = vec![Vec::new(); all.len() + 1];
    for set in all.subsets().filter(|set| set.is_within(white) && all.without(*set).is_within(black)) {
        by_size[set.len()].push(set);
    }
    by_size
}

/// A given queen is her row's one open square, and closes all that she attacks.
fn open_squares(puzzle: &Puzzle) -> Vec<u32> {
    let is_open = |square: Square| {
        !puzzle.forbids(square)
            && puzzle.queens().all(|queen| queen == square || queen.line_to(square).is_none())
    };
    let lines = || 0..puzzle.size();
    lines()
        .map(|row| lines().map(|column| u32::from(is_open(Square::new(row, column))) << column).sum())
        .collect()
}
