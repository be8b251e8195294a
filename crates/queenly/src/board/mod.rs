//! What things are: squares, boards that may be wrong, solutions that cannot be, and puzzles.

mod accepts;
mod attacks;
mod examine;
pub(crate) mod geometry;
mod groups;
mod invariance;
pub(crate) mod label;
mod lines;
pub(crate) mod order;
pub(crate) mod outcome;
pub(crate) mod pieces;
pub(crate) mod puzzle;
pub(crate) mod regions;
mod residual;
pub(crate) mod rules;
pub(crate) mod solution;
mod square;
pub(crate) mod symmetry;
mod walls;

pub(crate) use attacks::attacks_among;
pub use attacks::{Attack, Attacks};
pub(crate) use geometry::Geometry;
pub(crate) use groups::Family;
use lines::LineSet;
pub(crate) use residual::{Orbit, Residual};
pub use solution::Solution;
pub use square::{Line, Square};
pub use symmetry::{Symmetry, Transform};

use crate::error::check_size;
use crate::{Error, Result, memory};

/// Queens and blocked squares on a board. Unlike a [`Solution`], it may be wrong.
///
/// A board with one queen in each row takes four bytes a queen.
///
/// ```
/// use queenly::{Board, Square};
///
/// let board = Board::from_squares(4, [Square::new(0, 1), Square::new(0, 3)])?;
/// assert_eq!(board.columns(), None);
/// assert_eq!(board.attacks(10).listed[0].to_string(), "(1,2) and (1,4) share a row");
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    height: u32,
    width: u32,
    queens: Queens,
    /// In reading order, each once.
    blocks: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Queens {
    OneARow(Vec<u32>),
    /// In reading order, each once, and never one a row.
    Anywhere(Vec<Square>),
}

/// A square part of a board that was solved on its own. Pictures outline it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Its top row.
    pub row: u64,
    /// Its leftmost column.
    pub column: u64,
    /// Its width and height.
    pub size: u64,
}

impl Board {
    /// The largest board that is held in memory.
    pub const MAX_SIZE: u32 = 1_000_000_000;

    /// One queen in each row, in the given columns.
    pub fn from_columns(columns: Vec<u32>) -> Result<Self> {
        let size = checked_size(columns.len() as u64)?;
        if let Some(row) = columns.iter().position(|&column| column >= size) {
            return Err(off_the_board(Square::new(row as u32, columns[row]), size, size));
        }
        Ok(Self { height: size, width: size, queens: Queens::OneARow(columns), blocks: Vec::new() })
    }

    /// Queens on these squares, given in any order. A square named twice holds one queen.
    pub fn from_squares(size: u32, queens: impl IntoIterator<Item = Square>) -> Result<Self> {
        Self::rectangle(size, size, queens)
    }

    /// As [`from_squares`](Self::from_squares), on a board of `height` rows and `width` columns.
    pub fn rectangle(height: u32, width: u32, queens: impl IntoIterator<Item = Square>) -> Result<Self> {
        let queens = in_reading_order(checked_size(height.into())?, checked_size(width.into())?, queens)?;
        let one_a_row = queens.len() == height as usize && (0..).zip(&queens).all(|(row, at)| at.row == row);
        let queens = if one_a_row {
            memory::require(size_of::<u32>() * queens.len())?;
            Queens::OneARow(queens.iter().map(|queen| queen.column).collect())
        } else {
            Queens::Anywhere(queens)
        };
        Ok(Self { height, width, queens, blocks: Vec::new() })
    }

    /// The same queens, with exactly these squares blocked.
    pub fn with_blocks(self, blocks: impl IntoIterator<Item = Square>) -> Result<Self> {
        Ok(Self { blocks: in_reading_order(self.height, self.width, blocks)?, ..self })
    }

    /// The number of rows and of columns, or the longer side of a rectangle.
    pub fn size(&self) -> u32 {
        self.height.max(self.width)
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Fails for a rectangle, which cannot be `what`.
    pub(crate) fn demand_square(&self, what: &str) -> Result<()> {
        let Self { height, width, .. } = self;
        if height == width {
            return Ok(());
        }
        Err(Error::Invalid(format!("not {what}: the board is {height} x {width}, which is not square")))
    }

    /// The column of each row's first queen, if it has one.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Option<u32>> + '_ {
        let mut queens = self.queens().peekable();
        (0..self.height).map(move |row| {
            let first = queens.next_if(|queen| queen.row == row);
            while queens.next_if(|queen| queen.row == row).is_some() {}
            first.map(|queen| queen.column)
        })
    }

    /// The column of each row's queen, if every row has exactly one.
    pub fn columns(&self) -> Option<&[u32]> {
        match &self.queens {
            Queens::OneARow(columns) => Some(columns),
            Queens::Anywhere(_) => None,
        }
    }

    /// As [`columns`](Self::columns), without a copy.
    pub fn into_columns(self) -> Option<Vec<u32>> {
        match self.queens {
            Queens::OneARow(columns) => Some(columns),
            Queens::Anywhere(_) => None,
        }
    }

    /// The queens, row by row.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        let count = match &self.queens {
            Queens::OneARow(columns) => columns.len(),
            Queens::Anywhere(squares) => squares.len(),
        };
        (0..count).map(|index| match &self.queens {
            Queens::OneARow(columns) => Square::new(index as u32, columns[index]),
            Queens::Anywhere(squares) => squares[index],
        })
    }

    /// Whether a queen stands on this square.
    pub fn has_queen(&self, square: Square) -> bool {
        match &self.queens {
            Queens::OneARow(columns) => columns.get(square.row as usize) == Some(&square.column),
            Queens::Anywhere(squares) => squares.binary_search(&square).is_ok(),
        }
    }

    /// Whether a queen on another square shares a line with this one.
    pub fn is_attacked(&self, square: Square) -> bool {
        self.queens().any(|queen| queen != square && queen.line_to(square).is_some())
    }

    /// The blocked squares, row by row.
    pub fn blocks(&self) -> &[Square] {
        &self.blocks
    }

    /// Counts all attacking pairs, and lists the first `most` of them.
    pub fn attacks(&self, most: usize) -> Attacks {
        match &self.queens {
            Queens::OneARow(columns) if self.height == self.width => attacks_among(columns, most),
            Queens::OneARow(_) => {
                attacks::attacks_among_squares(self.size(), &self.queens().collect::<Vec<_>>(), most)
            }
            Queens::Anywhere(squares) => attacks::attacks_among_squares(self.size(), squares, most),
        }
    }

    /// Fails if the working memory of [`attacks`](Self::attacks) cannot be had.
    pub(crate) fn require_memory_to_check(&self) -> Result<()> {
        memory::require(match &self.queens {
            Queens::OneARow(columns) => columns.len() / 4 * 5,
            Queens::Anywhere(squares) => squares.len() * 6,
        })
    }
}

impl From<Solution> for Board {
    fn from(solution: Solution) -> Self {
        let [height, width] = solution.shape();
        let queens = match solution.has_one_queen_a_row() {
            true => Queens::OneARow(solution.into_columns()),
            false => Queens::Anywhere(solution.queens().collect()),
        };
        Self { height, width, queens, blocks: Vec::new() }
    }
}

fn checked_size(size: u64) -> Result<u32> {
    check_size("the size of a board in memory", size, Board::MAX_SIZE.into())?;
    Ok(size as u32)
}

fn in_reading_order(
    height: u32,
    width: u32,
    squares: impl IntoIterator<Item = Square>,
) -> Result<Vec<Square>> {
    let (given, mut squares) = (squares, Vec::new());
    for square in given {
        memory::reserve(&mut squares, 1)?;
        squares.push(square);
    }
    if let Some(&square) = squares.iter().find(|square| square.row >= height || square.column >= width) {
        return Err(off_the_board(square, height, width));
    }
    squares.sort_unstable();
    squares.dedup();
    Ok(squares)
}

fn off_the_board(square: Square, height: u32, width: u32) -> Error {
    Error::Invalid(format!("square {square} is off the {height} x {width} board"))
}
