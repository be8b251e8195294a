//! A new puzzle with its answer.

use serde_json::json;

use crate::reasoning::{Grade, solution_value};
use crate::write::Export;
use crate::{Board, Control, Puzzle, Result};

/// A new puzzle, its answer and its grade.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graded {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its one solution, unless it is impossible.
    pub solution: Option<Board>,
    /// That of [`Puzzle::explain`].
    pub grade: Grade,
}

impl Graded {
    /// One JSON object on one line: `puzzle`, which is a puzzle file, `solution`, `difficulty`, the measures and `id`.
    pub fn to_json(&self) -> Result<String> {
        let (puzzle, grade) = (&self.puzzle, self.grade);
        let rest = json!({
            "solution": self.solution.as_ref().map(solution_value),
            "difficulty": grade.difficulty().to_string(),
            "level": grade.level(),
            "score": grade.score(),
            "n": puzzle.height(),
            "givens": puzzle.queens().len() + puzzle.blocks().len(),
            "forced": grade.forced,
            "arguments": grade.arguments,
            "trials": grade.trials,
            "longest_trial": grade.longest_trial,
            "searches": grade.searches,
            "id": puzzle.id(),
        });
        let file = puzzle.export_to_string(Export::Json, &Control::new())?.replace(' ', "");
        Ok(format!("{{\"puzzle\":{},{}", file.trim_end(), &rest.to_string()[1..]))
    }
}
