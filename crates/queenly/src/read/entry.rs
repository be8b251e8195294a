//! A board as it was written, with the faults that a [`Board`] cannot hold.

use super::Cause;
use super::cause::located;
use crate::{Board, Result, Square};

/// So many queens off the board are kept. They are all counted.
const MOST_OFF_BOARD: usize = 1000;

pub(crate) struct Entry {
    pub(crate) board: Board,
    pub(super) walls: Vec<Square>,
    /// Where it starts.
    pub(crate) line: u64,
    pub(crate) last_line: u64,
    pub(crate) origin: Origin,
    /// The size that the text states, if the board has another.
    pub(crate) stated_size: Option<u32>,
    /// Only on a board whose size is known beforehand.
    pub(crate) off_board: OffBoard,
    /// Among the answers to a set, the number of the puzzle that it says it answers.
    pub(crate) label: Option<u64>,
    /// As the last answer of a text, it is tagged or called final.
    pub(crate) is_final: bool,
}

/// The form that a board was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Grid,
    List {
        is_bracketed: bool,
    },
    Queens,
    /// In place of a board, the text says that there is no solution.
    NoSolution,
    /// Among the answers to a set, a `?` that keeps the place of one.
    LeftOpen,
}

#[derive(Default)]
pub(crate) struct OffBoard {
    pub(crate) count: u64,
    pub(crate) listed: Vec<Square>,
}

impl Entry {
    pub(super) fn new(board: Board, line: u64, origin: Origin) -> Self {
        Self {
            board,
            walls: Vec::new(),
            line,
            last_line: line,
            origin,
            stated_size: None,
            off_board: OffBoard::default(),
            label: None,
            is_final: false,
        }
    }

    pub(super) fn of_queens(
        [height, width]: [u32; 2],
        queens: impl Iterator<Item = Square>,
        line: u64,
        origin: Origin,
    ) -> Result<Self> {
        let mut off_board = OffBoard::default();
        let on_board = queens.filter(|&queen| {
            let is_off = queen.row >= height || queen.column >= width;
            off_board.count += u64::from(is_off);
            // A chess square above the top rank has no row to name.
            if is_off
                && off_board.listed.len() < MOST_OFF_BOARD
                && queen.row.max(queen.column) <= Board::MAX_SIZE
            {
                off_board.listed.push(queen);
            }
            !is_off
        });
        let board = Board::rectangle(height, width, on_board).map_err(located(line))?;
        Ok(Self { off_board, ..Self::new(board, line, origin) })
    }

    pub(super) fn shape(&self) -> [u32; 2] {
        [self.board.height(), self.board.width()]
    }

    /// The board, unless it is at odds with its stated size.
    pub(crate) fn into_board(self) -> Result<Board> {
        let [height, width] = self.shape();
        match self.stated_size {
            Some(stated) => Err(Cause::OtherSize { stated, height, width }.at(self.line)),
            None => Ok(self.board),
        }
    }
}
