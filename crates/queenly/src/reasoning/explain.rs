//! The whole reasoning for a puzzle.

use serde_json::{Value, json};

use super::position::{Layout, MAX_SIZE, Position};
use super::step::pair;
use super::{Difficulty, Grade, Step};
use crate::error::check_size;
use crate::write::Language;
use crate::{Board, Control, Error, Puzzle, Reason, Result, Square, Symmetry};

/// What [`Puzzle::explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// They end with the last queen, or with a contradiction. There are none if the given queens are at fault.
    pub steps: Vec<Step>,
    /// What they come to.
    pub grade: Grade,
    /// The solution that they reach, or why there is none.
    pub outcome: std::result::Result<Board, Reason>,
}

impl Explanation {
    /// The grade, unless the puzzle has several solutions, or its given queens are at fault.
    pub fn rated(&self) -> Option<Grade> {
        (self.grade.choices == 0 && (self.outcome.is_ok() || !self.steps.is_empty())).then_some(self.grade)
    }

    /// That of the grade, if the puzzle is [rated](Self::rated).
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.rated().map(Grade::difficulty)
    }

    /// One JSON object on one line: `solution`, `reason` if there is none, `difficulty`, `level`, `score` and `steps`.
    pub fn to_json(&self) -> String {
        self.to_json_in(Language::English)
    }

    /// The same, with the reason and the steps' words in this language.
    pub fn to_json_in(&self, language: Language) -> String {
        let object = json!({
            "solution": self.outcome.as_ref().ok().map(solution_value),
            "reason": self.outcome.as_ref().err().map(|reason| reason.words(language)),
            "difficulty": self.difficulty().map(|difficulty| difficulty.to_string()),
            "level": self.rated().map(Grade::level),
            "score": self.rated().map(Grade::score),
            "steps": self.steps.iter().map(|step| step.to_value(language)).collect::<Value>(),
        });
        object.to_string()
    }
}

/// Its columns, or with several stars its squares.
pub(crate) fn solution_value(board: &Board) -> Value {
    board.columns().map_or_else(|| board.queens().map(|queen| pair(&queen)).collect(), Value::from)
}

impl Puzzle {
    /// The largest board that can be explained.
    pub const MAX_EXPLAINED_SIZE: u32 = MAX_SIZE as u32;

    /// Solves it step by step. A solution must fill every row and column, and no symmetry be demanded.
    pub fn explain(&self, control: &Control) -> Result<Explanation> {
        if let Some(settled) = self.settled(control)? {
            return settled.explain(control);
        }
        let (layout, mut steps) = (self.layout()?, Vec::new());
        // Struck squares are in no solution, so the queens alone say what a position leads to.
        let so_far = std::cell::RefCell::new(self.clone());
        let mut oracle = |square| so_far.borrow().can_have(square, control);
        let mut visit = |step: Step| {
            so_far.borrow_mut().queens.extend(step.queen());
            steps.push(step);
        };
        let grade = self.position(&layout).map(|position| position.reason(&mut oracle, &mut visit, control));
        let grade = grade.transpose()?.unwrap_or_default();
        let board = Board::from_squares(self.height(), so_far.borrow().queens())?;
        let outcome = if self.is_solved_by(&board) {
            Ok(board)
        } else {
            Err(self.why_impossible(control)?.unwrap_or(Reason::Exhausted))
        };
        Ok(Explanation { steps, grade, outcome })
    }

    /// Fails unless the puzzle can be explained.
    pub(super) fn layout(&self) -> Result<Layout> {
        let (rules, size) = (self.rules(), self.height());
        let is_full =
            self.geometry.is_square() && self.queens_wanted() == Some(size.saturating_mul(rules.stars));
        if !is_full || !self.walls().is_empty() || rules.symmetry != Symmetry::None {
            return Err(Error::Invalid(format!(
                "reasoning in steps needs as many queens in every row and column, no walls and no symmetry, and this board is {self}"
            )));
        }
        check_size("the size of a board for reasoning in steps", size.into(), MAX_SIZE as u64)?;
        let mut layout = Layout::new(size, rules);
        self.regions().inspect(|regions| layout.set_regions(regions));
        Ok(layout)
    }

    /// There is none if the given queens are at fault.
    pub(super) fn position<'a>(&self, layout: &'a Layout) -> Option<Position<'a>> {
        let mut position = Position::new(layout, layout.all());
        self.geometry
            .squares()
            .filter(|&square| self.forbids(square))
            .for_each(|square| position.strike(square));
        self.queens().all(|queen| position.try_place(queen)).then_some(position)
    }

    /// Whether a solution has a queen on this square.
    pub(super) fn can_have(&self, square: Square, control: &Control) -> Result<bool> {
        let mut tried = self.clone();
        tried.give_queen(square)?;
        Ok(tried.why_impossible(control)?.is_none())
    }
}
