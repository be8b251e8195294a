//! Lists of columns, on one line or with one number a line.

use super::row::{Row, Symbol};
use super::{Base, unreadable};
use crate::{Board, Result};

/// The board with these columns. `line` is where the largest of them stands.
pub(super) fn board(mut columns: Vec<u32>, base: Option<Base>, line: u64) -> Result<Board> {
    let (least, most) =
        columns.iter().fold((u32::MAX, 0), |(least, most), &one| (least.min(one), most.max(one)));
    let first = base.map_or(least.min(1), |base| base as u32);
    let last = columns.len() as u64 - 1 + u64::from(first);
    if let Some(column) = [least, most].into_iter().find(|&column| column < first || u64::from(column) > last)
    {
        let board = match columns.len() {
            1 => format!("a lone number is a board of one square, in column {first}"),
            size => format!("{size} numbers make a board with columns {first} to {last}"),
        };
        return Err(unreadable(line, format!("column {column} is off the board: {board}")));
    }
    if first == 1 {
        columns.iter_mut().for_each(|column| *column -= 1);
    }
    Board::from_columns(columns).map_err(|error| unreadable(line, error.to_string()))
}

/// Lines of one number each.
pub(super) struct Singles {
    pub(super) numbers: Vec<u32>,
    pub(super) line: u64,
    /// The largest number and its line.
    pub(super) most: (u32, u64),
    /// How many digits each has, while they all agree.
    digits: Option<usize>,
    has_gap: bool,
}

/// What lines of one number turn out to be.
pub(super) enum Reading {
    OneList,
    /// A digit a row: `47382516`.
    ListEach(Vec<Vec<u32>>),
    /// A digit a square: `0100`.
    Matrix(Vec<Row>),
}

impl Singles {
    pub(super) fn new(number: u32, digits: usize, line: u64) -> Self {
        Self { numbers: vec![number], line, most: (number, line), digits: Some(digits), has_gap: false }
    }

    #[inline]
    pub(super) fn push(&mut self, number: u32, digits: usize, line: u64) -> Result<()> {
        if self.numbers.len() == Board::MAX_SIZE as usize {
            return Err(unreadable(line, "a board has at most 1000000000 rows, and this list is longer"));
        }
        self.numbers.push(number);
        self.digits = self.digits.filter(|&same| same == digits);
        if number > self.most.0 {
            self.most = (number, line);
        }
        Ok(())
    }

    /// Whether a blank line ends the list. It does if the list is a board already, and not double-spaced.
    pub(super) fn ends_at_gap(&mut self) -> bool {
        let is_whole = self.numbers.len() >= (self.most.0 as usize).max(4);
        is_whole & !std::mem::replace(&mut self.has_gap, true)
    }

    pub(super) fn reading(&self) -> Reading {
        let Some(length @ 2..=9) = self.digits else { return Reading::OneList };
        let count = self.numbers.len();
        if count > 1 && self.most.0 as usize <= count && self.most.0 > 1 {
            return Reading::OneList;
        }
        let digits = |number: u32| (0..length as u32).rev().map(move |place| number / 10u32.pow(place) % 10);
        let rows = self.numbers.iter().map(|&number| digits(number).map(Symbol::of_number).collect());
        match rows.collect::<Option<Vec<Row>>>() {
            Some(rows) if count > 1 => Reading::Matrix(rows),
            _ if length >= 4 => {
                Reading::ListEach(self.numbers.iter().map(|&run| digits(run).collect()).collect())
            }
            _ => Reading::OneList,
        }
    }
}
