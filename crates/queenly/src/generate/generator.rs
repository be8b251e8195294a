//! One try at a puzzle, and what every kind of clue needs for it.

use fastrand::Rng;

use super::{Graded, Recipe};
use crate::reasoning::bits::squares;
use crate::reasoning::position::{Found, Layout, Position};
use crate::{Board, Control, Method, Puzzle, Result, Rules, Square};

/// Past so many nodes of plain backtracking, the searches of `solve` repay their start.
const PLAIN_NODES: u32 = 20_000;

pub(super) struct Generator {
    pub recipe: Recipe,
    pub layout: Layout,
    /// For one thread.
    pub control: Control,
}

impl Generator {
    pub(super) fn new(recipe: &Recipe, control: &Control) -> Self {
        Self {
            recipe: recipe.clone(),
            layout: Layout::new(recipe.size, recipe.rules),
            control: control.clone().with_threads(1),
        }
    }

    /// A puzzle that meets the recipe, if this try leads to one.
    pub(super) fn attempt(&self, random: &mut Rng) -> Result<Option<Graded>> {
        if self.recipe.rules.regions { self.attempt_regions(random) } else { self.attempt_clues(random) }
    }

    pub(super) fn empty_board(&self) -> Result<Puzzle> {
        Puzzle::new(self.recipe.size, self.recipe.size, Rules { regions: false, ..self.recipe.rules })
    }

    /// The queens of a solution that a position lacks, if it has one. It has these queens so far, and no regions.
    pub(super) fn complete(
        &self,
        position: &Position,
        queens: &[Square],
        random: Option<&mut Rng>,
    ) -> Result<Option<Vec<Square>>> {
        let mut random = random;
        let mut pick = |squares| random.as_mut().map_or(0, |random| random.u16(..squares));
        match position.search(&mut { PLAIN_NODES }, &mut pick, &self.control) {
            Found::Solution(added) => return Ok(Some(added)),
            Found::Nothing => return Ok(None),
            Found::GaveUp => {}
        }
        let (mut puzzle, all) = (self.empty_board()?, self.layout.all());
        puzzle.queens.extend(queens);
        puzzle
            .blocks
            .extend(squares(&all).filter(|square| !position.is_open(*square) && !queens.contains(square)));
        let outcome =
            puzzle.solve_by(Method::Random(random.map_or(0, |random| random.u64(..))), &self.control)?;
        Ok(outcome
            .decided()?
            .ok()
            .map(|solution| solution.queens().filter(|queen| !queens.contains(queen)).collect()))
    }

    /// The puzzle with its grade, if that meets the recipe. It has no solution but this one, which is in reading order.
    pub(super) fn finish(
        &self,
        position: Position,
        solution: Option<&[Square]>,
        puzzle: impl FnOnce() -> Result<Puzzle>,
    ) -> Result<Option<Graded>> {
        let is_obvious = position.tightest().is_some_and(|(_, open)| open == 0);
        let mut oracle = |square| Ok(solution.is_some_and(|queens| queens.contains(&square)));
        let grade = position.reason(&mut oracle, &mut |_| {}, &self.control)?;
        if is_obvious || !self.recipe.accepts(grade) {
            return Ok(None);
        }
        let solution = solution
            .map(|queens| Board::from_squares(self.recipe.size, queens.iter().copied()))
            .transpose()?;
        Ok(Some(Graded { puzzle: puzzle()?, solution, grade }))
    }
}
