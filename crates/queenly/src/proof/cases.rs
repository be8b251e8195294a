//! A claim as some puzzles that must all be impossible.

use super::{Claim, objective};
use crate::board::Residual;
use crate::write::veripb::Literal;
use crate::{Puzzle, Result, Solution, Square};

/// Is given a case, and the clause that holds if the case is impossible. The clause's denial and the earlier
/// clauses propagate to all the constraints of the case.
type Refute<'a> = &'a mut dyn FnMut(&Puzzle, &[Literal]) -> Result<()>;

pub(super) fn each(puzzle: &Puzzle, claim: Claim, refute: Refute) -> Result<()> {
    let mut agreement = Agreement { puzzle: puzzle.clone(), departures: Vec::new(), refute };
    match claim {
        Claim::Impossible => agreement.refute([], [], &[]),
        Claim::First(first) => agreement.refute_earlier(first),
        Claim::Only(only) => agreement.refute_others(only),
    }
}

/// The solutions that agree with the claimed one so far.
struct Agreement<'a> {
    puzzle: Puzzle,
    /// One of these holds in any other solution.
    departures: Vec<Literal>,
    refute: Refute<'a>,
}

impl Agreement<'_> {
    fn queen(&self, square: Square) -> Literal {
        Literal::queen(square, self.puzzle.width())
    }

    fn residual(&self) -> Residual<'_> {
        Residual::new(&self.puzzle, self.puzzle.geometry.turns())
    }

    /// `clause` denies that these squares have queens and those have none.
    fn refute(
        &mut self,
        queens: impl IntoIterator<Item = Square>,
        blocks: impl IntoIterator<Item = Square>,
        clause: &[Literal],
    ) -> Result<()> {
        let mut case = self.puzzle.clone();
        case.queens.extend(queens);
        case.blocks.extend(blocks);
        (self.refute)(&case, &[&self.departures, clause].concat())
    }

    fn rule_out(&mut self, square: Square) -> Result<()> {
        self.refute([square], [], &[!self.queen(square)])?;
        self.puzzle.block(square)
    }

    fn agree_on(&mut self, square: Square) {
        if self.puzzle.queens.insert(square) {
            self.departures.push(!self.queen(square));
        }
    }

    /// Any other solution lacks one of these queens, or has them all and one more.
    fn refute_others(&mut self, only: &Solution) -> Result<()> {
        for square in only.queens() {
            if !self.puzzle.queens.contains(&square) {
                self.refute([], [square], &[self.queen(square)])?;
                self.agree_on(square);
            }
        }
        let mut more = Vec::new();
        if self.puzzle.queens_wanted().is_none() {
            more.extend(self.residual().open_orbits().map(|orbit| orbit[0]));
        }
        more.into_iter().try_for_each(|square| self.rule_out(square))
    }

    /// An earlier solution agrees up to some queen, and then has one to the left of her, or no more in her row.
    fn refute_earlier(&mut self, first: &Solution) -> Result<()> {
        for row in objective::rows(&self.puzzle) {
            let (residual, width) = (self.residual(), self.puzzle.width());
            let from = |column| (column..width).map(move |column| Square::new(row, column));
            let mut open: Vec<Square> =
                from(0).filter(|&square| residual.open_orbit(square).is_some()).collect();
            for square in first.queens().filter(|queen| queen.row == row) {
                for left in open.extract_if(.., |other| *other <= square).filter(|&other| other != square) {
                    self.rule_out(left)?;
                }
                self.refute([], from(square.column), &objective::row_goes_on(&self.puzzle, square))?;
                self.agree_on(square);
            }
            let residual = self.residual();
            open.retain(|&square| residual.open_orbit(square).is_some());
            self.departures.extend(open.iter().map(|&square| Literal::queen(square, width)));
            self.puzzle.blocks.extend(open);
        }
        Ok(())
    }
}
