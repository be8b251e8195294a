//! The simple reasons against a puzzle, which need no search.

use super::residual::{Residual, total};
use crate::{Control, Letter, Puzzle, Reason, Result, Square, Symmetry, Transform, memory};

/// What a residual and a local search on it take together, for each row and each column.
const BYTES_PER_LINE: usize = 28;

impl<'a> Residual<'a> {
    /// The residual under the puzzle's own symmetry, unless there is a simple reason against the puzzle.
    pub(crate) fn of(puzzle: &'a Puzzle, control: &Control) -> Result<Result<Self, Reason>> {
        Self::under(puzzle, puzzle.geometry.turns(), control)
    }

    /// `symmetry` is a group of transforms, with the identity first.
    pub(crate) fn under(
        puzzle: &'a Puzzle,
        symmetry: &'a [Transform],
        control: &Control,
    ) -> Result<Result<Self, Reason>> {
        memory::require(BYTES_PER_LINE * (puzzle.height() + puzzle.width()) as usize)?;
        let residual = Self::new(puzzle, symmetry);
        let reason = residual
            .fault_of_given()
            .or_else(|| residual.shortage())
            .or_else(|| residual.empty_group(control));
        control.check()?;
        Ok(reason.map_or(Ok(residual), Err))
    }

    /// The queens that every solution has by the constraints and the symmetry, unless they are at fault.
    pub(crate) fn given_of(puzzle: &Puzzle) -> Result<Vec<Square>, Reason> {
        let residual = Residual::new(puzzle, puzzle.geometry.turns());
        residual.fault_of_given().map_or_else(|| Ok(residual.given_in_order()), Err)
    }

    fn given_in_order(&self) -> Vec<Square> {
        let mut given = Vec::from_iter(self.given());
        given.sort_unstable();
        given
    }

    fn fault_of_given(&self) -> Option<Reason> {
        let (puzzle, geometry) = (self.puzzle, self.geometry());
        if let Some(queens) = geometry.queens().filter(|_| self.symmetry.contains(&Transform::HalfTurn)) {
            let (symmetry, over) = match self.symmetry.contains(&Transform::QuarterTurn) {
                true => (Symmetry::QuarterTurn, queens % 4),
                false => (Symmetry::HalfTurn, queens % 2),
            };
            if over != u32::from(geometry.centre().is_some_and(|centre| self.is_given(centre))) {
                return Some(Reason::OddOnesOut { symmetry, queens });
            }
        }
        if let Some(queen) = self.given().find(|&queen| puzzle.forbids(queen)) {
            let is_blocked = puzzle.is_blocked(queen);
            return Some(if is_blocked {
                Reason::GivenOnForbidden(queen)
            } else {
                Reason::GivenOnVoid(queen)
            });
        }
        if self.is_crowded {
            let given = self.given_in_order();
            let crowd = geometry.miscounts(&given).into_iter().find(|group| group.queens > group.stars);
            return crowd
                .map(Reason::GivenCrowd)
                .or_else(|| geometry.conflicts(&given, 1).1.pop().map(Reason::GivenConflict));
        }
        let queens = geometry.queens().filter(|_| self.left == Some(0))?;
        let given = self.given().count() as u32;
        (given > queens).then_some(Reason::TooManyGiven { given, queens })
    }

    fn shortage(&self) -> Option<Reason> {
        let (geometry, queens) = (self.geometry(), self.left?);
        let too_few = geometry.families().iter().zip(&self.room).find_map(|(family, room)| {
            let (rule, room) = (family.rule(), total(room));
            (room < queens).then_some(match geometry.has_one_a_line() {
                true => Reason::TooFewGroups { rule, left: room, queens },
                false => Reason::TooLittleRoom { rule, room, queens },
            })
        });
        // Euler's argument for 2 adds up the numbers of the diagonals, and Pólya's for 3 their squares.
        let (size, divisors) = (geometry.height, if geometry.rules.semi { &[2][..] } else { &[2, 3] });
        let divisor = divisors.iter().find(|&&divisor| size.is_multiple_of(divisor));
        let is_full_torus = geometry.rules.toroidal && geometry.is_full();
        too_few.or(divisor.filter(|_| is_full_torus).map(|&divisor| Reason::Torus { size, divisor }))
    }

    /// A row, column or region that needs a queen and has no open square. A stop ends it early.
    fn empty_group(&self, control: &Control) -> Option<Reason> {
        if !self.geometry().has_one_a_line() {
            return None;
        }
        let first_empty = |columns, lines: &[u32]| {
            let are_needed = self.left == Some(lines.len() as u32);
            are_needed.then(|| self.narrow_lines(columns, 0, control).next())?.map(|(line, _)| line)
        };
        first_empty(false, &self.rows)
            .map(Reason::EmptyRow)
            .or_else(|| first_empty(true, &self.columns).map(Reason::EmptyColumn))
            .or_else(|| self.empty_region())
    }

    fn empty_region(&self) -> Option<Reason> {
        let regions = self.puzzle.regions().filter(|_| self.geometry().is_full())?;
        let squares = self.given().chain(self.crossings().filter(|&at| self.admits(at)));
        let reached = squares
            .filter_map(|square| regions.of(square))
            .fold(0_u64, |reached, region| reached | 1 << region);
        let region = reached.trailing_ones();
        regions.letters().get(region as usize).map(|&letter| Reason::EmptyRegion(region, Letter(letter)))
    }
}
