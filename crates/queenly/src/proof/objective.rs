//! A claim about a solution as an objective that it makes least. The checker then tests the solution too.

use std::fmt::Write;

use super::Claim;
use crate::error::check_size;
use crate::write::export::opb::Objective;
use crate::write::veripb::Literal;
use crate::{Board, Puzzle, Result, Solution, Square};

const MAX_SPELLED_ROWS: u64 = 256;
const MAX_SPELLED_SQUARES: u64 = 4096;

pub(super) struct Least {
    pub objective: Objective,
    /// Of every variable of the model.
    pub assignment: Vec<Literal>,
    /// In decimal digits.
    pub value: String,
}

pub(super) fn of(puzzle: &Puzzle, claim: Claim) -> Result<Option<Least>> {
    let Some(solution) = claim.solution() else { return Ok(None) };
    matches!(claim, Claim::First(_)).then(|| check_first(puzzle)).transpose()?;
    let (board, width) = (Board::from(solution.clone()), puzzle.width());
    let fact = |square| Literal::queen(square, width).holding(board.has_queen(square));
    let assignment = puzzle.geometry.squares().map(fact).collect();
    let mut least = Least { objective: Objective::default(), assignment, value: "0".into() };
    match claim {
        Claim::Only(_) => least.count_queens(puzzle, &board),
        _ if puzzle.has_one_queen_a_row() => least.spell_columns(puzzle, solution),
        _ => least.spell_squares(puzzle, &board),
    }
    least.value.drain(..least.value.find(|digit| digit != '0').unwrap_or(least.value.len() - 1));
    Ok(Some(least))
}

/// The objective of a first solution takes room in the square of its digits.
pub(super) fn check_first(puzzle: &Puzzle) -> Result<()> {
    if puzzle.has_one_queen_a_row() {
        let what = "for a proof of the first solution, the number of rows without a given queen";
        check_size(what, rows(puzzle).len().max(1) as u64, MAX_SPELLED_ROWS)
    } else {
        let what = "for a proof of the first solution with walls or stars, the number of squares";
        check_size(what, (puzzle.height() * puzzle.width()).into(), MAX_SPELLED_SQUARES)
    }
}

/// The rows in which solutions can differ.
pub(super) fn rows(puzzle: &Puzzle) -> Vec<u32> {
    let is_decided = |row| puzzle.queens.range(Square::new(row, 0)..Square::new(row + 1, 0)).next().is_some();
    (0..puzzle.height()).filter(|&row| !puzzle.has_one_queen_a_row() || !is_decided(row)).collect()
}

/// The clause that a square, or one further along its row, has a queen.
pub(super) fn row_goes_on(puzzle: &Puzzle, from: Square) -> Vec<Literal> {
    let queen = |row, column| Literal::queen(Square::new(row, column), puzzle.width());
    if puzzle.has_one_queen_a_row() {
        (from.column..puzzle.width()).map(|column| queen(from.row, column)).collect()
    } else {
        vec![queen(puzzle.height() + from.row, from.column)]
    }
}

impl Least {
    fn add(&mut self, factor: i64, zeros: usize, variable: Literal) {
        write!(self.objective.terms, "{factor:+}{} {variable} ", "0".repeat(zeros))
            .expect("a string takes anything");
    }

    fn count_queens(&mut self, puzzle: &Puzzle, board: &Board) {
        let is_open_ended = puzzle.queens_wanted().is_none();
        for square in puzzle.geometry.squares().filter(|&square| is_open_ended || board.has_queen(square)) {
            self.add(if board.has_queen(square) { 1 } else { -1 }, 0, Literal::queen(square, puzzle.width()));
        }
        self.value = board.queens().count().to_string();
        self.objective.meaning = format!(
            "The objective counts the queens on {0} squares{1}.\nIf it is never below {0}, those squares are the only solution.",
            self.value,
            if is_open_ended { ", less those on the others" } else { "" }
        );
    }

    fn spell_columns(&mut self, puzzle: &Puzzle, first: &Solution) {
        let (rows, digits) = (rows(puzzle), puzzle.width().to_string().len());
        for (later, &row) in (0..rows.len()).rev().zip(&rows) {
            for column in 0..puzzle.width() {
                self.add(
                    i64::from(column) + 1,
                    later * digits,
                    Literal::queen(Square::new(row, column), puzzle.width()),
                );
            }
            let column = first.queens().find(|queen| queen.row == row).map_or(0, |queen| queen.column + 1);
            self.value += &format!("{column:0digits$}");
        }
        self.objective.meaning = format!(
            "In base 1{}, the objective has a digit for each row without a given queen: its queen's column, or 0.\n\
             So it is least for the first solution, and spells it.",
            "0".repeat(digits)
        );
    }

    fn spell_squares(&mut self, puzzle: &Puzzle, first: &Board) {
        let (squares, width) = (puzzle.geometry.squares().count(), puzzle.width());
        for (later, square) in (0..squares).rev().zip(puzzle.geometry.squares()) {
            let (queen, goes_on) = (Literal::queen(square, width), row_goes_on(puzzle, square)[0]);
            self.add(2, later, goes_on);
            self.add(-1, later, queen);
            self.objective.implications.push([queen, goes_on]);
            let mut rest = (square.column + 1..width).map(|column| Square::new(square.row, column));
            self.objective
                .implications
                .extend(rest.clone().next().map(|next| [row_goes_on(puzzle, next)[0], goes_on]));
            let digit = if first.has_queen(square) {
                '1'
            } else if rest.any(|next| first.has_queen(next)) {
                '2'
            } else {
                '0'
            };
            self.assignment.push(goes_on.holding(digit != '0'));
            self.value.push(digit);
        }
        self.objective.variables = squares;
        self.objective.meaning = format!(
            "The variable x({squares} + I) must be 1 if square I, or one further along its row, has a queen.\n\
             The objective has a decimal digit for each square: 1 for a queen, 2 if one follows in the row, or else 0.\n\
             So it is least for the first solution, and spells it."
        );
    }
}
