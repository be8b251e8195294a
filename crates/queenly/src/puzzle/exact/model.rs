//! A puzzle as the exact search sees it: the open squares, and the four lines through each.

use std::ops::Range;

use crate::puzzle::opening::Opening;
use crate::{Solution, Square};

/// Queens placed by the search, as numbers of the model's squares.
pub type Placement = Vec<u32>;

/// An open square and its row, column, diagonal and anti-diagonal, all in the model's numbers.
#[derive(Clone, Copy)]
pub struct Cell {
    pub square: u32,
    pub lines: [u32; 4],
}

impl Cell {
    /// True of the cell itself too.
    pub fn meets(&self, other: &Cell) -> bool {
        (0..4).fold(false, |met, family| met | (self.lines[family] == other.lines[family]))
    }
}

/// Squares are numbered row by row, so sorted placements compare as their solutions do.
pub struct Model {
    /// The given queens' columns, with anything in the open rows.
    given: Vec<u32>,
    squares: Vec<Square>,
    pub cells: Vec<Cell>,
    /// The numbers of the rows, the columns and the two kinds of diagonal.
    pub families: [Range<usize>; 4],
}

impl Model {
    /// `squares` are all the open squares, row by row, and no open row or column is without one.
    pub fn new(opening: &Opening, squares: Vec<Square>) -> Self {
        let size = opening.size();
        let mut cells: Vec<_> =
            (0..squares.len() as u32).map(|square| Cell { square, lines: [0; 4] }).collect();
        let mut next = 0;
        let families = [0, 1, 2, 3].map(|family| {
            let line = |square: &Square| {
                [square.row, square.column, opening.difference(*square), opening.sum(*square)][family]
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
            next += lines.len();
            next - lines.len()..next
        });
        Self { given: opening.given_columns(), squares, cells, families }
    }

    pub fn rows(&self) -> usize {
        self.families[0].len()
    }

    pub fn line_count(&self) -> usize {
        self.families[3].end
    }

    pub fn solution(&self, placement: &[u32]) -> Solution {
        let mut columns = self.given.clone();
        for &queen in placement {
            let square = self.squares[queen as usize];
            columns[square.row as usize] = square.column;
        }
        Solution::trusted(columns)
    }

    /// The whole problem.
    pub fn root(&self) -> Node {
        self.node(Vec::new(), &self.cells, vec![1.0; self.line_count()])
    }

    pub fn node<'a>(
        &self,
        placed: Placement,
        cells: impl IntoIterator<Item = &'a Cell>,
        weights: Vec<f32>,
    ) -> Node {
        let mut open = vec![0; self.cells.len().div_ceil(64)];
        for cell in cells {
            open[cell.square as usize / 64] |= 1 << (cell.square % 64);
        }
        Node { placed, open, weights }
    }

    pub fn open_cells<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Cell> {
        node.open.iter().zip(self.cells.chunks(64)).flat_map(|(&word, cells)| {
            let words = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            words.take_while(|&word| word != 0).map(|word| &cells[word.trailing_zeros() as usize])
        })
    }

    /// A child for each open square of the first row that has one, from left to right.
    pub fn split_first_row(&self, node: &Node) -> Vec<Node> {
        let cells: Vec<_> = self.open_cells(node).collect();
        let child = |queen: &&Cell| {
            let placed = node.placed.iter().copied().chain([queen.square]).collect();
            self.node(placed, cells.iter().copied().filter(|cell| !cell.meets(queen)), node.weights.clone())
        };
        cells.iter().take_while(|cell| cell.lines[0] == cells[0].lines[0]).map(child).collect()
    }
}

/// A subproblem. What the search makes of it depends on nothing else, so any thread may take it.
#[derive(Clone)]
pub struct Node {
    pub placed: Placement,
    /// A bit for each square of the model.
    open: Vec<u64>,
    /// Where the relaxation of the parent ended, for each line.
    pub weights: Vec<f32>,
}
