//! Subproblems, stored small enough to keep thousands.

use std::sync::Arc;

use super::model::{Cell, Model, Placement};
use super::quota::Quota;

/// A subproblem. What the search makes of it depends on nothing else, so any thread may take it.
#[derive(Clone)]
pub(crate) struct Node {
    pub(super) parent: Arc<Parent>,
    /// What sets it apart from its siblings. The root has none.
    pub choice: Option<Choice>,
}

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Queen(Cell),
    Quota(Quota),
}

/// What siblings share.
pub(super) struct Parent {
    pub placed: Placement,
    /// A bit for each square of the model.
    pub open: Vec<u64>,
    /// The diagonals that must yet get a queen.
    pub required: Vec<u32>,
    pub quotas: Vec<Quota>,
    pub prices: Vec<f64>,
}

impl Node {
    /// The whole problem.
    pub(crate) fn root(model: &Model) -> Self {
        Self::new(model, Vec::new(), &model.cells, Vec::new(), Vec::new(), vec![0.0; model.line_count()])
    }

    pub(super) fn new(
        model: &Model,
        placed: Placement,
        cells: &[Cell],
        required: Vec<u32>,
        quotas: Vec<Quota>,
        prices: Vec<f64>,
    ) -> Self {
        let mut open = vec![0; model.cells.len().div_ceil(64)];
        for cell in cells {
            open[cell.square as usize / 64] |= 1 << (cell.square % 64);
        }
        Self { parent: Arc::new(Parent { placed, open, required, quotas, prices }), choice: None }
    }

    /// About what a node takes that has no sibling.
    pub(super) fn bytes(model: &Model) -> usize {
        model.cells.len() / 8 + 12 * model.line_count() + 1000
    }

    /// A node fresh from [`new`](Self::new), with one more choice.
    pub(super) fn with(&self, choice: Choice) -> Self {
        Self { parent: self.parent.clone(), choice: Some(choice) }
    }

    pub(crate) fn queen(&self) -> Option<Cell> {
        if let Some(Choice::Queen(queen)) = self.choice { Some(queen) } else { None }
    }

    pub(crate) fn placed(&self) -> impl Iterator<Item = u32> {
        self.parent.placed.iter().copied().chain(self.queen().map(|queen| queen.square))
    }

    /// The diagonals that must get a queen, though the node's own may stand on one.
    pub(super) fn required(&self) -> impl Iterator<Item = usize> {
        self.parent.required.iter().map(|&line| line as usize)
    }

    pub(super) fn quotas(&self) -> impl Iterator<Item = Quota> {
        let own = if let Some(Choice::Quota(quota)) = self.choice { Some(quota) } else { None };
        self.parent.quotas.iter().copied().chain(own)
    }

    /// Where the relaxation of the parent ended, for each line.
    pub(super) fn prices(&self) -> &[f64] {
        &self.parent.prices
    }

    /// Replaces `cells` with the open squares, row by row.
    pub(crate) fn list_open(&self, model: &Model, cells: &mut Vec<Cell>) {
        cells.clear();
        for (&(mut word), chunk) in self.parent.open.iter().zip(model.cells.chunks(64)) {
            while word != 0 {
                cells.push(chunk[word.trailing_zeros() as usize]);
                word &= word - 1;
            }
        }
        if let Some(queen) = self.queen() {
            keep(cells, |_, cell| !cell.meets(&queen));
        }
    }

    /// A child for each open square of the first row that has one, from left to right.
    pub(crate) fn split_first_row(&self, model: &Model) -> Vec<Self> {
        debug_assert_eq!(self.required().count() + self.quotas().count(), 0, "only queens lead here");
        let mut cells = Vec::new();
        self.list_open(model, &mut cells);
        let parent =
            Self::new(model, self.placed().collect(), &cells, Vec::new(), Vec::new(), self.prices().to_vec());
        cells
            .iter()
            .take_while(|cell| cell.lines[0] == cells[0].lines[0])
            .map(|&queen| parent.with(Choice::Queen(queen)))
            .collect()
    }
}

/// `Vec::retain` without a branch on each verdict. `wanted` is also given the place in the list.
pub(super) fn keep(cells: &mut Vec<Cell>, wanted: impl Fn(usize, &Cell) -> bool) {
    let mut kept = 0;
    for index in 0..cells.len() {
        let cell = cells[index];
        cells[kept] = cell;
        kept += usize::from(wanted(index, &cell));
    }
    cells.truncate(kept);
}
