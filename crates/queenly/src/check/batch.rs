//! Verdicts on boards by the million, without a report for each.

use super::Checker;
use super::score::Credit;
use crate::{Board, Control, Error, Puzzle, Result, Square};

/// What is wrong with one board of many, in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Whether it is a solution, and meets whatever else was demanded.
    pub is_valid: bool,
    /// The pairs of queens that attack each other, or break another rule.
    pub attacking_pairs: u64,
    /// The rows whose number is no column of the board.
    pub empty_rows: u32,
    /// Its [score](Checker::score), from 0 to 1.
    pub score: f64,
}

impl Checker<'_> {
    /// Scores boards of `height` rows that follow one another, each row a column from 0, or -1 for no queen.
    /// Any other number makes its board wrong.
    ///
    /// ```
    /// let scores = queenly::check::Checker::new().score_all(&[1, 3, 0, 2, 0, 1, 2, -1], 4, &queenly::Control::new())?;
    /// assert!(scores[0].is_valid);
    /// assert_eq!((scores[1].attacking_pairs, scores[1].empty_rows), (3, 1));
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn score_all(&self, columns: &[i32], height: u32, control: &Control) -> Result<Vec<Score>> {
        crate::error::check_size("the size of a board in memory", height.into(), Board::MAX_SIZE.into())?;
        let wanted = self.shape.map_or(height.into(), |[wanted, _]| wanted);
        if wanted != u64::from(height) || !columns.len().is_multiple_of(height as usize) {
            return Err(Error::Invalid(format!(
                "each board must have {wanted} rows, and these come in rows of {height}"
            )));
        }
        let (mut scores, mut lines) = (Vec::new(), Vec::new());
        crate::memory::reserve(&mut scores, columns.len() / height as usize)?;
        for board in columns.chunks(height as usize) {
            control.check()?;
            scores.push(self.score_columns(board, &mut lines)?);
        }
        Ok(scores)
    }

    fn score_columns(&self, columns: &[i32], lines: &mut Vec<[u32; 3]>) -> Result<Score> {
        let height = columns.len() as u32;
        let width = self.puzzle.map_or(height, Puzzle::width);
        let on_board = (0..).zip(columns).filter(|&(_, &column)| (0..width as i32).contains(&column));
        let queens = on_board.map(|(row, &column)| Square::new(row, column as u32));
        let empty_rows = height - queens.clone().count() as u32;
        let placed = columns.iter().filter(|&&column| column != -1).count() as u64;
        if self.puzzle.is_none_or(Puzzle::is_classic) && self.rules == Default::default() {
            let attacking_pairs = pairs_among(queens.clone(), height, lines);
            let puzzle = self.puzzle.filter(|puzzle| !puzzle.is_plain());
            let meets_puzzle = |puzzle: &Puzzle| puzzle.accepts_columns(bytemuck::cast_slice(columns));
            if attacking_pairs == 0 && empty_rows == 0 && puzzle.is_none_or(meets_puzzle) {
                return Ok(Score { is_valid: true, attacking_pairs, empty_rows, score: 1.0 });
            } else if puzzle.is_none() {
                let is_safe =
                    |&queen: &Square| lines_of(queen, height).all(|(kind, line)| lines[line][kind] == 1);
                let safe = queens.filter(is_safe).count() as u64;
                let score = Credit { placed, safe, wanted: height.into(), left_out: 0 }.score();
                return Ok(Score { is_valid: false, attacking_pairs, empty_rows, score });
            }
        }
        let board = Board::rectangle(height, width, queens)?;
        let mut report = self.listing(0).try_check(&board)?;
        report.off_board.count = placed - report.queens;
        let (attacking_pairs, score) = (report.conflicts.count, self.score(&board, &report));
        Ok(Score { is_valid: report.is_valid(), attacking_pairs, empty_rows, score })
    }
}

/// Each kind of line but rows, with the one that a queen is on.
fn lines_of(Square { row, column }: Square, size: u32) -> impl Iterator<Item = (usize, usize)> {
    [column, row + column, row + size - column].map(|line| line as usize).into_iter().enumerate()
}

/// It leaves in `lines` the number of queens on each column and diagonal.
fn pairs_among(queens: impl Iterator<Item = Square>, size: u32, lines: &mut Vec<[u32; 3]>) -> u64 {
    lines.clear();
    lines.resize(2 * size as usize, [0; 3]);
    let mut pairs = 0;
    for queen in queens {
        for (kind, line) in lines_of(queen, size) {
            pairs += u64::from(lines[line][kind]);
            lines[line][kind] += 1;
        }
    }
    pairs
}
