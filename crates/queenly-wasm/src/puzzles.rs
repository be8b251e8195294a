//! New puzzles, each with exactly one solution, and how hard a puzzle is.

use std::ops::RangeInclusive;

use queenly::generate::Recipe;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Result, check_size};
use crate::setup::Problem;
use crate::wire::Picture;
use crate::{one_thread, play};

const REGION_SIZES: RangeInclusive<u32> = 4..=20;

/// What kind of puzzle is wanted.
#[derive(Deserialize)]
pub(crate) struct Order {
    size: u32,
    seed: u64,
    regions: bool,
    rules: Option<String>,
    stars: Option<u32>,
    level: Option<u8>,
    symmetry: Option<String>,
}

impl Order {
    pub(crate) fn make(self) -> Result<Value> {
        let Self { size, seed, regions, rules, stars, level, symmetry } = self;
        if regions && !REGION_SIZES.contains(&size) {
            return Err(Failure::RegionsSize { least: *REGION_SIZES.start(), most: *REGION_SIZES.end() });
        }
        let mut recipe = Recipe::new(check_size(size, play::MAX_SIZE)?);
        recipe.rules = rules.as_deref().map_or(Ok(recipe.rules), str::parse)?;
        (recipe.rules.regions, recipe.rules.stars, recipe.level) = (regions, stars.unwrap_or(1), level);
        recipe.symmetry = Recipe::symmetry_named(symmetry.as_deref().unwrap_or("none"))?;
        let none = if (2..=3).contains(&size) {
            Failure::NoSolution { size }
        } else {
            Failure::NoSuchPuzzle { size }
        };
        let graded = match recipe.puzzles(seed, &one_thread()) {
            // A small board cannot have every level.
            Err(queenly::Error::Invalid(_)) if level.is_some() => return Err(none),
            puzzles => puzzles?.next().ok_or(none)??,
        };
        Ok(json!({"picture": Picture::of(&graded.puzzle)?}))
    }
}

/// How many solutions there are, and the level of a single one. It tells nothing of the solution itself.
pub(crate) fn grade(problem: &Problem) -> Result<Value> {
    let puzzle = problem.to_puzzle(play::MAX_SIZE)?;
    let solutions = puzzle.solutions_in_any_order(&one_thread())?.take(2);
    Ok(match solutions.collect::<queenly::Result<Vec<_>>>()?.len() {
        0 => json!({"solutions": "none"}),
        1 => {
            // Not all rules can be reasoned about in steps.
            let grade = puzzle.explain(&one_thread()).ok().and_then(|explained| explained.rated());
            json!({"solutions": "one", "level": grade.map(|grade| grade.level())})
        }
        _ => json!({"solutions": "several"}),
    })
}
