//! A puzzle as the exact search sees it: the open squares, and the four lines through each.

use std::ops::Range;

use crate::board::Residual;
use crate::{Control, Error, Reason, Result, Solution, Square};

/// The most open squares that the exact search takes on.
const MAX_EXACT_SQUARES: usize = 2_000_000;

/// Up to this many open rows, trying every placement is the shorter argument.
const FEW_ROWS: usize = 6;

/// Queens placed by the search, as numbers of the model's squares.
pub(crate) type Placement = Vec<u32>;

/// An open square and its row, column, diagonal and anti-diagonal, all in the model's numbers.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub square: u32,
    pub lines: [u32; 4],
}

impl Cell {
    /// True of the cell itself too.
    pub(crate) fn meets(&self, other: &Cell) -> bool {
        (0..4).fold(false, |met, family| met | (self.lines[family] == other.lines[family]))
    }
}

/// Squares are numbered row by row, so sorted placements compare as their solutions do.
pub(crate) struct Model {
    /// The given queens' columns, with anything in the open rows.
    given: Vec<u32>,
    squares: Vec<Square>,
    pub cells: Vec<Cell>,
    /// The numbers of the rows, the columns and the two kinds of diagonal.
    pub families: [Range<usize>; 4],
    /// Each line's row, column, row - column or row + column on the board.
    numbers: Vec<i32>,
}

impl Residual<'_> {
    /// The model of an [examined](Self::of), classic residual, unless it is too large for the exact search.
    pub(crate) fn try_model(&self, control: &Control) -> Result<Option<Model>> {
        Ok(self.squares(MAX_EXACT_SQUARES, control)?.map(|squares| Model::new(self, squares)))
    }

    pub(crate) fn model(&self, control: &Control) -> Result<Model> {
        self.try_model(control)?.ok_or_else(|| {
            Error::Invalid(format!(
                "the exact search goes up to {MAX_EXACT_SQUARES} open squares, and this puzzle has more"
            ))
        })
    }
}

impl Model {
    /// `squares` are all the open squares, row by row, and no open row or column is without one.
    pub(crate) fn new(residual: &Residual, squares: Vec<Square>) -> Self {
        let size = residual.puzzle.size();
        let mut cells: Vec<_> =
            (0..squares.len() as u32).map(|square| Cell { square, lines: [0; 4] }).collect();
        let (mut next, mut on_board) = (0, Vec::new());
        let families = [0, 1, 2, 3].map(|family| {
            let line = |square: &Square| {
                [square.row, square.column, residual.difference(*square), residual.sum(*square)][family]
            };
            let mut numbers = vec![0_u32; 2 * size as usize];
            let mut lines = Vec::new();
            for line in squares.iter().map(line) {
                if std::mem::replace(&mut numbers[line as usize], 1) == 0 {
                    lines.push(line);
                }
            }
            lines.sort_unstable();
            for (number, &line) in (next..).zip(&lines) {
                numbers[line as usize] = number as u32;
            }
            for (cell, square) in cells.iter_mut().zip(&squares) {
                cell.lines[family] = numbers[line(square) as usize];
            }
            let origin = if family == 2 { size as i32 - 1 } else { 0 };
            on_board.extend(lines.iter().map(|&line| line as i32 - origin));
            next += lines.len();
            next - lines.len()..next
        });
        Self { given: residual.given_columns(), squares, cells, families, numbers: on_board }
    }

    /// Why the puzzle is impossible, if the search finds no solution.
    pub(crate) fn reason_for_none(&self) -> Reason {
        if self.rows() > FEW_ROWS && super::cannot_reach_sums(self) {
            Reason::DiagonalSums
        } else {
            Reason::Exhausted
        }
    }

    /// Of the whole board.
    pub(crate) fn size(&self) -> u32 {
        self.given.len() as u32
    }

    pub(crate) fn rows(&self) -> usize {
        self.families[0].len()
    }

    /// As numbered on the board.
    pub(crate) fn open_rows(&self) -> Vec<u32> {
        self.numbers[self.families[0].clone()].iter().map(|&row| row as u32).collect()
    }

    pub(crate) fn line_count(&self) -> usize {
        self.families[3].end
    }

    pub(crate) fn number(&self, line: usize) -> i64 {
        self.numbers[line].into()
    }

    pub(crate) fn family_of(&self, line: usize) -> usize {
        self.families.partition_point(|lines| lines.end <= line)
    }

    pub(crate) fn square(&self, square: u32) -> Square {
        self.squares[square as usize]
    }

    pub(crate) fn solution(&self, placement: &[u32]) -> Solution {
        let mut columns = self.given.clone();
        for &queen in placement {
            let square = self.squares[queen as usize];
            columns[square.row as usize] = square.column;
        }
        Solution::trusted(columns)
    }
}
