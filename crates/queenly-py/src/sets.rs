//! Sets of puzzles, and their pages.

use pyo3::prelude::*;
use queenly::generate::{Clues, Recipe};
use queenly::write::Worksheet;

use crate::job::Job;
use crate::puzzle::{Puzzle, language};
use crate::raise;
use crate::rules::Rules;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wishes {
    level: Option<u8>,
    symmetry: String,
    blocks: bool,
    givens: Option<(u32, u32)>,
    difficulty: Option<String>,
    impossible: bool,
    unique: bool,
}

/// Up to `count` records as JSON, and whether it is proved that there are no others.
#[pyfunction]
pub(crate) fn make_puzzles(
    py: Python<'_>,
    size: u32,
    count: usize,
    rules: &Rules,
    wishes: Wishes,
    seed: u64,
    job: &Job,
) -> PyResult<(Vec<String>, bool)> {
    let mut recipe = Recipe::new(size);
    (recipe.rules, recipe.impossible, recipe.unique) = (rules.0, wishes.impossible, wishes.unique);
    (recipe.level, recipe.symmetry) =
        (wishes.level, Recipe::symmetry_named(&wishes.symmetry).map_err(raise)?);
    recipe.clues = if wishes.blocks { Clues::Blocks } else { Clues::Queens };
    recipe.givens = wishes.givens.map(|(fewest, most)| fewest..=most);
    recipe.difficulty = wishes.difficulty.map(|name| name.parse()).transpose().map_err(raise)?;
    job.run(py, move |control| {
        let mut puzzles = recipe.puzzles(seed, control)?;
        let records =
            puzzles.by_ref().take(count).map(|graded| graded?.to_json()).collect::<Result<_, _>>()?;
        Ok((records, puzzles.is_complete()))
    })
}

/// The puzzles with their captions as SVG, or else their answer key.
#[pyfunction]
pub(crate) fn worksheet(
    py: Python<'_>,
    puzzles: Vec<(Py<Puzzle>, String)>,
    key: bool,
    chinese: bool,
) -> PyResult<String> {
    Job::default().run(py, move |control| {
        let (mut sheet, mut svg) = (Worksheet::new(language(chinese)), Vec::new());
        for (puzzle, caption) in puzzles.iter().map(|(puzzle, caption)| (&puzzle.get().0, caption)) {
            match key {
                true => sheet
                    .add_answer(puzzle, puzzle.solve(control)?.decided()?.ok().map(Into::into).as_ref())?,
                false => sheet.add_puzzle(puzzle, caption)?,
            }
        }
        sheet.write(&mut svg)?;
        Ok(String::from_utf8_lossy(&svg).into_owned())
    })
}
