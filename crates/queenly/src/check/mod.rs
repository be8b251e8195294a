//! Whether a board is a solution, and why not.
//!
//! ```
//! use queenly::check::Checker;
//!
//! let board = queenly::Board::from_columns(vec![1, 3, 2, 0])?;
//! let report = Checker::new().check(&board);
//! assert!(!report.is_valid());
//! assert_eq!(report.conflicts.listed[0].to_string(), "(2,4) and (3,3) share an anti-diagonal");
//! # Ok::<(), queenly::Error>(())
//! ```

mod batch;
mod class;
mod ending;
mod form;
mod mark;
mod marker;
mod marking;
mod names;
mod pairing;
mod report;
mod roll_call;
mod roster;
mod score;
mod set;
mod table;
mod whole_text;

pub use batch::Score;
pub use class::{Class, StudentMark, Submission};
pub use mark::{Mark, MarkedBoard};
pub use marker::{Marker, Scope};
pub use marking::Marking;
pub use pairing::PairedBy;
pub use report::{Listing, Report};
pub use roll_call::{Coverage, Repeat, RollCall};
pub use roster::Roster;

use crate::board::solution::is_toroidal;
use crate::board::{Family, Geometry};
use crate::{Board, Conflict, Control, Place, Puzzle, Regions, Result, Rules, Square, Symmetry};

/// Checks boards, on their own or against a problem, in time linear in their queens.
#[derive(Clone, Copy, Debug)]
pub struct Checker<'a> {
    /// The height and width.
    shape: Option<[u64; 2]>,
    puzzle: Option<&'a Puzzle>,
    rules: Rules,
    most: usize,
}

impl Default for Checker<'_> {
    fn default() -> Self {
        Self { shape: None, puzzle: None, rules: Rules::CLASSIC, most: 20 }
    }
}

impl<'a> Checker<'a> {
    /// Accepts a solution of any size.
    pub fn new() -> Self {
        Self::default()
    }

    /// Demands this size.
    pub fn for_size(size: u64) -> Self {
        Self { shape: Some([size; 2]), ..Self::new() }
    }

    /// Demands the puzzle's shape, rules and constraints.
    ///
    /// For as many queens as fit, each check takes a search, unless the puzzle is [settled](Puzzle::settled) first.
    pub fn for_puzzle(puzzle: &'a Puzzle) -> Self {
        let shape = Some([puzzle.height(), puzzle.width()].map(u64::from));
        Self { shape, puzzle: Some(puzzle), rules: puzzle.rules(), ..Self::new() }
    }

    /// Another name for [`for_puzzle`](Self::for_puzzle).
    pub fn for_variant(puzzle: &'a Puzzle) -> Self {
        Self::for_puzzle(puzzle)
    }

    /// Accepts a solution under these rules, on a square board of any size. Regions need a puzzle.
    pub fn for_rules(rules: Rules) -> Result<Self> {
        Puzzle::new(1, 1, rules).map(|_| Self { rules, ..Self::new() })
    }

    /// Lists up to `most` faults of each kind, in place of 20. Counts are always complete.
    #[must_use]
    pub fn listing(self, most: usize) -> Self {
        Self { most, ..self }
    }

    /// As [`check`](Self::check), but too little memory for a vast board is an error, not the process's end.
    pub fn try_check(&self, board: &Board) -> Result<Report> {
        if !self.is_classic(board) {
            crate::memory::require(2 * size_of::<Square>() * board.queens().len())?;
        }
        board.require_memory_to_check()?;
        self.judge(board)
    }

    /// Everything that is wrong with a board, or its symmetry if nothing is.
    pub fn check(&self, board: &Board) -> Report {
        self.judge(board).expect("only the search for the most queens can fail, on a vast board")
    }

    fn is_classic(&self, board: &Board) -> bool {
        self.puzzle.is_none_or(Puzzle::is_classic)
            && self.rules == Rules::CLASSIC
            && board.height() == board.width()
    }

    fn judge(&self, board: &Board) -> Result<Report> {
        if self.rules.place == Place::Most {
            let puzzle = self
                .puzzle
                .map_or_else(|| Puzzle::of_blocks(board, self.rules), |puzzle| Ok(puzzle.clone()))?;
            if let Some(settled) = puzzle.settled(&Control::new())? {
                return Checker::for_puzzle(&settled).listing(self.most).judge(board);
            }
        }
        let geometry = match self.puzzle {
            Some(puzzle) => puzzle.geometry.fitted_to(board),
            None => Geometry::new(board.height(), board.width(), self.rules),
        };
        let mut report = Report::of(board);
        report.wanted_shape = self.shape.filter(|&wanted| wanted != report.shape.map(u64::from));
        if geometry.has_one_a_line() && geometry.queens() == Some(board.height()) {
            report.empty_rows = empty_rows(board, self.most);
        } else {
            report.wanted_queens = geometry.queens().filter(|&wanted| u64::from(wanted) != report.queens);
        }
        let puzzle = self.puzzle.filter(|puzzle| report.wanted_shape.is_none() && !puzzle.is_plain());
        if puzzle.is_some() || !board.blocks().is_empty() {
            let is_forbidden = |queen: &_| {
                board.blocks().binary_search(queen).is_ok()
                    || puzzle.is_some_and(|puzzle| puzzle.forbids(*queen))
            };
            report.forbidden_queens = Listing::of(board.queens().filter(is_forbidden), self.most);
            let given = puzzle.into_iter().flat_map(Puzzle::queens);
            report.missing_queens = Listing::of(given.filter(|&given| !board.has_queen(given)), self.most);
        }
        if self.is_classic(board) {
            self.add_attacks(board, &mut report)
        } else {
            self.add_conflicts(board, &geometry, &mut report)
        }
        Ok(report)
    }

    /// The classic rules take little more than a byte for each row.
    fn add_attacks(&self, board: &Board, report: &mut Report) {
        let attacks = board.attacks(self.most);
        report.conflicts = Listing {
            count: attacks.pairs,
            listed: attacks.listed.into_iter().map(Conflict::from).collect(),
        };
        if let Some(columns) = board.columns().filter(|_| report.is_valid()) {
            report.symmetry = Some(Symmetry::of(columns));
            report.toroidal = Some(is_toroidal(columns));
        }
    }

    fn add_conflicts(&self, board: &Board, geometry: &Geometry, report: &mut Report) {
        let queens: Vec<Square> = board.queens().collect();
        let (count, listed) = geometry.conflicts(&queens, self.most);
        let lacks_image = |&queen: &Square| {
            let mut turns = geometry
                .turns()
                .iter()
                .filter(|&&turn| geometry.is_square() || Family::Rows.is_kept_by(turn));
            turns.any(|&turn| !board.has_queen(geometry.image(turn, queen)))
        };
        report.rules = Some(self.rules);
        report.conflicts = Listing { count, listed };
        report.miscounts = Listing::of(geometry.miscounts(&queens).into_iter(), self.most);
        report.has_voids =
            !geometry.walls().is_empty() || geometry.regions.as_ref().is_some_and(Regions::has_holes);
        report.asymmetric_queens = Listing::of(board.queens().filter(lacks_image), self.most);
    }
}

/// Looks only at the gaps between queens, so a vast and nearly empty board costs nothing.
fn empty_rows(board: &Board, most: usize) -> Listing<u32> {
    let mut rows = Listing::default();
    if board.columns().is_none() {
        let mut next = 0;
        for row in board.queens().map(|queen| queen.row).chain([board.height()]) {
            rows.count += u64::from(row.saturating_sub(next));
            rows.listed.extend((next..row).take(most - rows.listed.len()));
            next = row + 1;
        }
    }
    rows
}
