//! A board that somebody is filling in.

use queenly::count::Counter;
use queenly::reasoning::Hint;
use queenly::write::Language;
use queenly::{Board, Puzzle, Reason, Solutions, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::Result;
use crate::setup::{Problem, marked};
use crate::wire::{self, At};
use crate::{Progress, one_thread};

pub(crate) const MAX_SIZE: u32 = 32;
/// The most completions that a survey visits.
const MAX_SURVEYED: usize = 20_000;

#[derive(Deserialize)]
pub(crate) struct Position {
    #[serde(flatten)]
    problem: Problem,
    /// The player's queens and blocks, oldest first.
    queens: Vec<At>,
    blocks: Vec<At>,
}

impl Position {
    /// The puzzle, with these of the player's queens and blocks.
    fn puzzle_with(&self, queens: &[At], blocks: &[At]) -> Result<Puzzle> {
        marked(self.problem.to_puzzle(MAX_SIZE)?, queens, blocks)
    }

    fn solve_with(&self, queens: &[At], blocks: &[At]) -> Result<std::result::Result<Board, Reason>> {
        Ok(self.puzzle_with(queens, blocks)?.solve(&one_thread())?.decided()?.map(Board::from))
    }

    /// The checker's report, and the squares that are under attack. It needs no search.
    pub(crate) fn inspect(&self) -> Result<Value> {
        let position = self.puzzle_with(&self.queens, &self.blocks)?;
        let attacked: Vec<At> = position.attacked_squares().map(At::from).collect();
        let report = wire::report_on(&self.problem.setup.to_puzzle(MAX_SIZE)?, &position.to_board()?)?;
        Ok(json!({"report": report, "attacked": attacked}))
    }

    /// Visits the completions, up to a limit. If that is all of them, tells how many use each square.
    pub(crate) fn survey(&self) -> Result<Value> {
        let position = self.puzzle_with(&self.queens, &self.blocks)?;
        let mut solutions = position.solutions_in_any_order(&one_thread())?;
        let survey = Self::tally(&position, &mut solutions)?;
        Ok(survey.unwrap_or_else(|| json!({"kind": "none", "reason": describe(solutions.reason_for_none())})))
    }

    fn tally(position: &Puzzle, solutions: &mut Solutions) -> Result<Option<Value>> {
        let (mut found, mut uses) =
            (0, vec![vec![0_u32; position.width() as usize]; position.height() as usize]);
        for solution in solutions {
            if found == MAX_SURVEYED {
                return Ok(Some(json!({"kind": "many", "moreThan": found})));
            }
            found += 1;
            solution?.queens().for_each(|queen| uses[queen.row as usize][queen.column as usize] += 1);
        }
        Ok((found > 0).then(|| json!({"kind": "all", "count": found, "uses": uses})))
    }

    /// The number of completions, as a decimal string.
    pub(crate) fn completions(&self, progress: Progress) -> Result<Value> {
        let puzzle = &self.puzzle_with(&self.queens, &self.blocks)?;
        Ok(Counter::new(puzzle).control(&one_thread()).on_progress(progress).count()?.to_string().into())
    }

    pub(crate) fn hint(&self) -> Result<Value> {
        let [moves, marks] =
            [&self.queens, &self.blocks].map(|squares| Vec::from_iter(squares.iter().map(Square::from)));
        let advice = self.puzzle_with(&[], &[])?.hint_with_marks(&moves, &marks, &one_thread())?;
        let mut hint = advice.to_value(Language::English);
        for (number, step) in advice.steps.iter().enumerate() {
            hint["steps"][number]["chinese"] = step.words(Language::Chinese).into();
        }
        if let Hint::Impossible(reason) = advice.hint {
            hint["reason"] = describe(reason);
        }
        Ok(hint)
    }

    /// A completion, and the blocks that it leaves. Where the player has spoilt a puzzle, it is the puzzle's own.
    pub(crate) fn solve(&self) -> Result<Value> {
        let mut outcome = self.solve_with(&self.queens, &self.blocks)?;
        let afresh = outcome.is_err() && !self.puzzle_with(&[], &[])?.is_plain();
        if afresh {
            outcome = self.solve_with(&[], &[])?;
        }
        Ok(match outcome {
            Ok(solution) => {
                let puzzle = self.puzzle_with(&[], &[])?.to_board()?;
                let added = solution.queens().filter(|&square| !puzzle.has_queen(square));
                let blocks = self.blocks.iter().filter(|&block| !solution.has_queen(block.into()));
                json!({
                    "kind": "solved",
                    "queens": added.map(At::from).collect::<Vec<_>>(),
                    "blocks": blocks.collect::<Vec<_>>(),
                    "afresh": afresh,
                })
            }
            Err(reason) => json!({"kind": "impossible", "reason": describe(reason)}),
        })
    }
}

pub(crate) fn describe(reason: Reason) -> Value {
    match reason {
        Reason::GivenConflict(_) | Reason::TooManyGiven { .. } => {
            json!({"kind": "attack"})
        }
        Reason::GivenOnForbidden(_) => json!({"kind": "blocked"}),
        Reason::EmptyRow(row) => json!({"kind": "row", "index": row}),
        Reason::EmptyColumn(column) => json!({"kind": "column", "index": column}),
        Reason::EmptyRegion(region, _) => json!({"kind": "region", "index": region}),
        _ => json!({"kind": "exhausted"}),
    }
}
