//! New puzzles, each with exactly one solution.

use std::ops::RangeInclusive;

use queenly::generate::Recipe;
use queenly::reasoning::Grade;
use serde_json::{Value, json};

use crate::failure::{Failure, Result, check_size};
use crate::wire::Picture;
use crate::{one_thread, play};

const REGION_SIZES: RangeInclusive<u32> = 4..=20;

pub(crate) fn new(size: u32, seed: u64, regions: bool, difficulty: Option<&str>) -> Result<Value> {
    if regions && !REGION_SIZES.contains(&size) {
        return Err(Failure::RegionsSize { least: *REGION_SIZES.start(), most: *REGION_SIZES.end() });
    }
    let mut recipe = Recipe::new(check_size(size, play::MAX_SIZE)?);
    (recipe.rules.regions, recipe.difficulty) = (regions, difficulty.map(str::parse).transpose()?);
    let none =
        if (2..=3).contains(&size) { Failure::NoSolution { size } } else { Failure::NoSuchPuzzle { size } };
    let graded = recipe.puzzles(seed, &one_thread())?.next().ok_or(none)??;
    let puzzle = &graded.puzzle;
    let mut answer = rating(graded.grade);
    answer["picture"] = json!(Picture::new(&puzzle.to_board()?, []).with_regions(puzzle.regions()));
    Ok(answer)
}

pub(crate) fn rating(grade: Grade) -> Value {
    json!({"difficulty": grade.difficulty().to_string(), "level": grade.level(), "score": grade.score()})
}
