//! The work of one count, cut into numbered blocks.
//!
//! A square is white if its row and column are both even or both odd. A solution's white queens stand on
//! even rows `a`, odd rows `b`, even columns `c` and odd columns `d`: four sets of at most 16 lines, where
//! bit i is line 2i or 2i + 1. The count is the sum over all four of `weight * White * Black`, divided by
//! 3 on an empty board of even size. `docs/internals/counting.md` defines the weights and the numbering of blocks.
//!
//! Ledgers store the sums of blocks, so neither the weights nor the numbering may ever change.

pub(crate) mod colour;
pub(crate) mod hopeless;
mod kept;
pub(crate) mod lines;
mod necklaces;
#[cfg(test)]
mod pins;
pub(crate) mod row;
pub(crate) mod section;
pub(crate) mod terms;
mod tiles;
pub(crate) mod weights;

use std::ops::Range;

use self::lines::{LineMask, Parity, RowSet};
use self::section::cut;
use self::tiles::Tile;
use self::weights::Weights;
pub(crate) use super::PlanKind;
use crate::error::check_size;
use crate::{Error, Puzzle, Result, Square};

/// Everything with the same number of white queens on odd rows. Each pair is even lines, then odd.
struct Layer {
    row_sets: [Vec<LineMask>; 2],
    column_sets: [Vec<LineMask>; 2],
    /// Where each necklace begins among the `d`. In the plan of necklaces, the `b` are the same list.
    necklaces: Vec<usize>,
}

pub(crate) struct Plan {
    /// For each row, the columns where its queen may stand.
    open: Vec<u32>,
    kind: PlanKind,
    weights: Weights,
    layers: Vec<Layer>,
    tiles: Vec<Tile>,
}

impl Plan {
    pub(crate) const MAX_SIZE: u32 = 32;

    pub(crate) fn demand_colour_split(puzzle: &Puzzle) -> Result<()> {
        puzzle.demand_classic(
            "a device, or the plan of ranks or necklaces, takes the colour split, which holds only for a full square board with the classic moves",
        )
    }

    /// The plan of ranks, which any classic puzzle has.
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self> {
        Self::of_kind(puzzle, PlanKind::Ranks)
    }

    pub(crate) fn of_kind(puzzle: &Puzzle, kind: PlanKind) -> Result<Self> {
        Self::demand_colour_split(puzzle)?;
        check_size("the board size for counting", puzzle.size().into(), Self::MAX_SIZE.into())?;
        if kind == PlanKind::Necklaces {
            PlanKind::demand_necklaces(puzzle)?;
        }
        let weights = Weights::of(puzzle, kind);
        let mut plan = Self { open: open_squares(puzzle), kind, weights, layers: vec![], tiles: vec![] };
        plan.add_layers();
        (0..plan.layers.len()).for_each(|layer| plan.add_tiles(layer));
        Ok(plan)
    }

    pub(crate) fn kind(&self) -> PlanKind {
        self.kind
    }

    pub(crate) fn size(&self) -> u32 {
        self.open.len() as u32
    }

    /// The columns where this row's queen may stand.
    pub(crate) fn open(&self, row: u32) -> u32 {
        self.open[row as usize]
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The count, from the sum of every block.
    pub(crate) fn solutions(&self, sum: u128) -> Result<u128> {
        let divisor = self.weights.divisor();
        if !sum.is_multiple_of(divisor) {
            return Err(Error::FailedCheck(format!(
                "the sum {sum} is no multiple of {divisor}, so it is wrong"
            )));
        }
        Ok(sum / divisor)
    }

    /// Every `c` or every `d` that is of the right size for these rows, those with a weight first.
    pub(crate) fn column_sets(&self, rows: RowSet, parity: Parity) -> &[LineMask] {
        &self.layers[rows.odd.len()].column_sets[parity as usize]
    }

    /// How many of [`Self::column_sets`] have a weight. Only the leader matters.
    pub(crate) fn kept(&self, rows: RowSet, parity: Parity) -> usize {
        let leader = self.weights.leader(rows);
        self.column_sets(rows, parity).partition_point(|&set| self.weights.keeps(leader, parity, set))
    }

    /// Whether the partner goes with the leader.
    pub(crate) fn keeps(&self, rows: RowSet) -> bool {
        let partner = self.weights.leader_parity().other();
        self.weights.keeps(self.weights.leader(rows), partner, rows.half(partner))
    }

    /// Cuts sets, in the plan's order, into families of at most `most`. By ranks, they agree in their central lines.
    pub(crate) fn families(&self, parity: Parity, sets: &[LineMask], most: usize) -> Vec<Range<usize>> {
        if self.kind == PlanKind::Necklaces {
            return cut(0..sets.len(), most).collect();
        }
        let (mut families, mut parts) = (Vec::new(), Vec::new());
        parts.push(0..sets.len());
        while let Some(part) = parts.pop() {
            if part.len() <= most.max(1) {
                families.extend((!part.is_empty()).then_some(part));
                continue;
            }
            let rank = |set: LineMask| self.weights.rank(parity, set);
            let line = (rank(sets[part.start]) ^ rank(sets[part.end - 1])).ilog2();
            let middle = part.start + sets[part.clone()].partition_point(|&set| rank(set) >> line & 1 == 0);
            parts.extend([middle..part.end, part.start..middle]);
        }
        families
    }

    fn add_layers(&mut self) {
        let size = self.size();
        let row_has = |row: u32, colour: u32| self.open(row) & 0x5555_5555 << ((row + colour) % 2) != 0;
        let column_has = |column: u32, colour: u32| {
            (0..size).any(|row| (row + column) % 2 == colour && self.open(row) >> column & 1 == 1)
        };
        let mut rows = Parity::BOTH.map(|parity| possible_sets(size, parity, row_has));
        let mut columns = Parity::BOTH.map(|parity| possible_sets(size, parity, column_has));
        for odd in 0..=size as usize / 2 {
            let take = |sets: &mut [Vec<Vec<LineMask>>; 2], parity: Parity| {
                let lines = odd + usize::from(parity == Parity::Even && size % 2 == 1);
                std::mem::take(&mut sets[parity as usize][lines])
            };
            let column_sets =
                Parity::BOTH.map(|half| self.weights.arrange_columns(half, take(&mut columns, half)));
            self.layers.push(Layer {
                row_sets: Parity::BOTH.map(|half| self.weights.arrange_rows(half, take(&mut rows, half))),
                necklaces: self.necklace_starts(&column_sets[1]),
                column_sets,
            });
        }
    }
}

/// By size and then ascending, the sets of lines that can be white while the rest are black.
///
/// `has(line, colour)` says whether a line has an open square of that colour: 0 is white.
fn possible_sets(size: u32, parity: Parity, has: impl Fn(u32, u32) -> bool) -> Vec<Vec<LineMask>> {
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
