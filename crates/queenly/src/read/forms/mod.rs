//! The forms that a board can have, over one line or many. Each looks at the lines ahead, and either leaves them all
//! or takes some and says what they are.

pub(super) mod block;
mod columns;
mod drawing;
mod edges;
pub(super) mod lists;
pub(super) mod queens;
mod regions;
mod sheet;
pub(super) mod table;

use super::line::row::Cell;
use super::line::statements::Statement;
use super::symbols::Meaning;
use super::{Entry, Expected};
use crate::board::regions::Regions;
use crate::write::WALL;
use crate::write::export::dimacs;
use crate::{Board, Square};

/// What some lines are.
pub(super) enum Value {
    Board(Entry),
    /// With any queens and blocked squares that are drawn on them.
    Regions(Regions, Option<Board>),
    /// A number by itself: a size, a total or a heading.
    Number(u32),
    Statement(Statement),
    /// Figures, or squares that are only talked about.
    PassedOver,
}

/// Each value with its line.
pub(super) type Values = Vec<(u64, Value)>;

/// What is expected, and what the text has said so far.
#[derive(Default)]
pub(super) struct Context {
    pub(super) expected: Expected,
    /// What the boards answer, if that is one problem.
    pub(super) problem: Option<dimacs::Variables>,
    /// The height and the width that the text states.
    pub(super) shape: Option<[u32; 2]>,
    /// A number by itself on the line above.
    pub(super) number_above: Option<u32>,
    pub(super) legend: Vec<(char, Meaning)>,
    pub(super) is_column_first: bool,
    pub(super) speaks_of_stars: bool,
    /// No row or column of the table numbers the others.
    pub(super) has_no_labels: bool,
    /// What the text says that it counts from. Its numbers overrule that.
    pub(super) base: Option<u32>,
    /// The queens of the board above, if there is one and it is small enough to be talked about.
    pub(super) queens_above: Option<Vec<Square>>,
    /// The serial number that is due, and how many numbers its line should have.
    serial: Option<(u32, usize)>,
    /// What bare and bracketed lists have counted from, where rows may stay empty.
    list_bases: [Option<u32>; 2],
    /// So many of the lines ahead have been found to be no table.
    pub(super) no_table_for: usize,
}

impl Context {
    pub(super) fn new(expected: Expected) -> Self {
        let legend = Vec::from_iter(expected.has_walls.then_some((WALL, Meaning::Wall)));
        Self { expected, legend, ..Self::default() }
    }

    /// What the legend says that a cell means.
    fn told(&self, cell: &Cell) -> Option<Meaning> {
        self.legend.iter().rev().find(|told| cell.symbol() == Some(told.0)).map(|told| told.1)
    }

    fn is_wall(&self, cell: &Cell) -> bool {
        self.told(cell) == Some(Meaning::Wall)
    }

    /// The shape that a board should have.
    fn known_shape(&self) -> Option<[u32; 2]> {
        self.expected.shape.or(self.shape)
    }
}
