//! The one rule of partial credit.

use super::{Checker, Report};
use crate::board::{Family, Geometry};
use crate::{Board, Place, Puzzle, Square};

/// The queens of a wrong answer, apart from the given ones.
pub(super) struct Credit {
    /// How many it places, on the board or off it.
    pub placed: u64,
    /// How many of those break no rule.
    pub safe: u64,
    /// How many a solution places.
    pub wanted: u64,
    /// How many given queens it leaves out.
    pub left_out: u64,
}

impl Credit {
    pub(super) fn score(&self) -> f64 {
        let earned = self.safe.min(self.wanted);
        let possible = self.placed.max(self.wanted) + self.left_out;
        // A fault that is no queen's, such as a spare row, costs as much as a spare queen.
        earned as f64 / possible.max(earned + 1) as f64
    }
}

impl Checker<'_> {
    /// 1 for a valid board. For any other, the share of the queens to be placed that break no rule.
    ///
    /// Given queens earn nothing. Each that is left out, and each queen too many, adds one to the divisor.
    ///
    /// ```
    /// let (checker, board) = (queenly::check::Checker::new(), queenly::Board::from_columns(vec![1, 3, 0, 0])?);
    /// assert_eq!(checker.score(&board, &checker.check(&board)), 0.5);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn score(&self, board: &Board, report: &Report) -> f64 {
        if report.is_valid() || report.says_none.is_some() {
            return report.is_valid().into();
        }
        let [height, width] = self.shape.map_or(report.shape, |shape| shape.map(|side| side as u32));
        let geometry = match self.puzzle {
            Some(puzzle) => puzzle.geometry.clone(),
            None => Geometry::new(height, width, self.rules),
        };
        let given = || self.puzzle.into_iter().flat_map(Puzzle::queens);
        let is_given = |queen: &Square| self.puzzle.is_some_and(|puzzle| puzzle.queens.contains(queen));
        let mut queens: Vec<Square> = board.queens().filter(|queen| !is_given(queen)).collect();
        let placed = queens.len() as u64 + report.off_board.count;
        queens.retain(|queen| queen.row < height && queen.column < width);
        // A given queen attacks even if the answer leaves her out.
        queens.extend(given());
        queens.sort_unstable();
        let is_allowed = |queen: Square| {
            !is_given(&queen)
                && !self.puzzle.is_some_and(|puzzle| puzzle.forbids(queen))
                && board.blocks().binary_search(&queen).is_err()
        };
        let safe = queens
            .iter()
            .zip(keep_rules(&geometry, &queens))
            .filter(|&(&queen, keeps)| keeps && is_allowed(queen));
        let wanted = match self.rules.place {
            Place::Any => None,
            _ => geometry.queens().or(report.wanted_queens),
        };
        let wanted = wanted.map_or(placed, |wanted| u64::from(wanted).saturating_sub(given().count() as u64));
        let left_out = given().filter(|&queen| !board.has_queen(queen)).count() as u64;
        Credit { placed, safe: safe.count() as u64, wanted, left_out }.score()
    }
}

/// For each queen in reading order, whether she has no neighbour, is in no overfull group, and has her images.
fn keep_rules(geometry: &Geometry, queens: &[Square]) -> Vec<bool> {
    let has_queen = |square| queens.binary_search(&square).is_ok();
    let turns = || {
        geometry.turns()[1..].iter().filter(|&&turn| geometry.is_square() || Family::Rows.is_kept_by(turn))
    };
    let is_alone = |&queen: &Square| {
        !geometry.neighbours(queen).any(has_queen)
            && turns().all(|&turn| has_queen(geometry.image(turn, queen)))
    };
    let (mut keep, mut members): (Vec<bool>, Vec<(u32, u32)>) =
        (queens.iter().map(is_alone).collect(), Vec::new());
    for &family in geometry.families() {
        members.clear();
        members.extend((0..).zip(queens).map(|(index, &queen)| (geometry.group(family, queen), index)));
        members.sort_unstable();
        let groups = members.chunk_by(|one, other| one.0 == other.0);
        let overfull = groups.filter(|group| group.len() > geometry.most() as usize);
        overfull.flatten().for_each(|&(_, index)| keep[index as usize] = false);
    }
    keep
}
