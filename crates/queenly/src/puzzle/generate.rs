//! Puzzles with exactly one completion.

use fastrand::Rng;

use super::{Outcome, Puzzle};
use crate::error::check_size;
use crate::{Control, Error, Result, Square};

impl Puzzle {
    /// Given queens that have exactly one completion, and none of which can be spared.
    /// Sizes 2 and 3 have no solution, and so no puzzle.
    ///
    /// ```
    /// use queenly::{Control, puzzle::Puzzle};
    ///
    /// let control = Control::new();
    /// let puzzle = Puzzle::generate(12, 7, &control)?.unwrap();
    /// assert_eq!(puzzle.solutions(&control)?.count(), 1);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn generate(size: u64, seed: u64, control: &Control) -> Result<Option<Self>> {
        check_size("the size of a new puzzle", size, Self::MAX_LISTED_ROWS.into())?;
        let solve = |puzzle: &Self, seed| match puzzle.solve_with_seed(seed, control)? {
            Outcome::GaveUp => Err(Error::Stopped),
            outcome => Ok(outcome.solution()),
        };
        let mut random = Rng::with_seed(seed);
        let mut puzzle = Self::new(size as u32)?;
        let Some(solution) = solve(&puzzle, random.u64(..))? else { return Ok(None) };
        let mut queens: Vec<_> =
            (0..).zip(solution.columns()).map(|(row, &column)| Square::new(row, column)).collect();
        puzzle.queens.extend(&queens);

        // A queen can go if no completion leaves its square empty. One that must stay must stay later too,
        // when there are fewer others, so a single pass leaves none to spare.
        while !queens.is_empty() {
            let queen = queens.swap_remove(random.u32(..queens.len() as u32) as usize);
            puzzle.queens.remove(&queen);
            puzzle.blocks.insert(queen);
            if solve(&puzzle, 0)?.is_some() {
                puzzle.queens.insert(queen);
            }
            puzzle.blocks.clear();
        }
        Ok(Some(puzzle))
    }
}
