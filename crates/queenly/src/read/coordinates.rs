//! Queens given by row and column, or as chess squares.

use super::{Base, unreadable};
use crate::{Board, Result, Square};

/// The size that a file states, and what its form counts from where the numbers leave that open.
#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    pub(super) size: u32,
    pub(super) likely_base: Option<Base>,
}

/// Pairs as they were written. Chess squares are kept as rank and file.
pub(super) struct Pairs {
    pub(super) line: u64,
    pub(super) is_chess: bool,
    pub(super) stated: Option<StatedSize>,
    /// The first pairs, for as long as their rows count up from `first_row`: half the memory.
    columns: Vec<u32>,
    first_row: u32,
    others: Vec<Square>,
    /// The least and the largest number, each with its line.
    least: (u32, u64),
    most: (u32, u64),
    has_gap: bool,
}

impl Pairs {
    pub(super) fn new(line: u64, is_chess: bool, stated: Option<StatedSize>) -> Self {
        let (columns, others) = (Vec::new(), Vec::new());
        let (least, most) = ((u32::MAX, line), (0, line));
        Self { line, is_chess, stated, columns, first_row: 0, others, least, most, has_gap: false }
    }

    pub(super) fn push(&mut self, row: u32, column: u32, line: u64) -> Result<()> {
        match self.len() {
            0 => self.first_row = row,
            length if length == Board::MAX_SIZE as usize => {
                return Err(unreadable(line, "a board has at most 1000000000 queens, and there are more"));
            }
            _ => {}
        }
        if self.others.is_empty() && row == self.first_row + self.columns.len() as u32 {
            self.columns.push(column);
        } else {
            self.others.push(Square::new(row, column));
        }
        self.least = self.least.min((row.min(column), line));
        if row.max(column) > self.most.0 {
            self.most = (row.max(column), line);
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.columns.len() + self.others.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let in_order = (self.first_row..).zip(&self.columns).map(|(row, &column)| Square::new(row, column));
        in_order.chain(self.others.iter().copied())
    }

    pub(super) fn is_binary(&self) -> bool {
        self.most.0 < 2
    }

    /// Whether a blank line ends the board. It does if the board is full, and not double-spaced.
    pub(super) fn ends_at_gap(&mut self) -> bool {
        let size = self.stated.map_or(self.most.0 + u32::from(self.least.0 == 0), |stated| stated.size);
        (self.len() >= size.max(2) as usize) & !std::mem::replace(&mut self.has_gap, true)
    }

    pub(super) fn into_board(mut self, base: Option<Base>) -> Result<Board> {
        let ((least, least_line), (most, most_line)) = (self.least, self.most);
        let likely = self.stated.filter(|stated| most < stated.size).and_then(|stated| stated.likely_base);
        let first = if self.is_chess { 1 } else { base.or(likely).map_or(least.min(1), |base| base as u32) };
        if least < first {
            return Err(unreadable(least_line, "0 is off a board that counts from 1"));
        }
        let needed = most + 1 - first;
        let size = match self.stated {
            Some(StatedSize { size, .. }) if size < needed => {
                let board = format!("the {size} x {size} board, counted from {first}");
                return Err(unreadable(most_line, format!("{most} is off {board}")));
            }
            Some(stated) => stated.size,
            None if self.is_chess && self.len() < needed as usize => needed.max(8),
            None => needed,
        };
        let (line, count) = (self.line, self.len());
        let board = if !self.is_chess && self.others.is_empty() && count == size as usize {
            self.columns.iter_mut().for_each(|column| *column -= first);
            Board::from_columns(self.columns)
        } else {
            let row = |written| if self.is_chess { size - written } else { written - first };
            Board::from_squares(size, self.iter().map(|pair| Square::new(row(pair.row), pair.column - first)))
        };
        match board {
            Ok(board) if board.queens().len() == count => Ok(board),
            Ok(_) => Err(unreadable(line, "the queens that start here name one square twice")),
            Err(error) => Err(unreadable(line, error.to_string())),
        }
    }
}
