//! Help for somebody who is completing a puzzle.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Step;
use super::step::pair;
use crate::write::Language;
use crate::{Control, Error, Place, Puzzle, Reason, Result, Solution, Square};

/// A hint looks at every square for every queen.
const MAX_SIZE: u64 = 500;

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The board is complete.
    Solved,
    /// The next queen that reasoning finds, which leads to a solution.
    Place {
        /// Where she goes.
        square: Square,
    },
    /// A queen to take back, since the moves lead nowhere.
    Remove {
        /// The latest that is alone to blame, or else the first that went wrong.
        square: Square,
        /// Whether the other moves lead to a solution.
        is_enough: bool,
    },
    /// One of the player's marks to rub out, since the queens lead to a solution only without some of them.
    Unblock {
        /// The latest that is alone to blame, or else the latest that a solution needs.
        square: Square,
        /// Whether the other marks leave a solution.
        is_enough: bool,
    },
    /// The puzzle itself has no solution.
    Impossible(Reason),
}

/// A hint with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What to do next.
    pub hint: Hint,
    /// For [`Hint::Place`], the steps that this queen needs, of which the last places her. Otherwise, none.
    pub steps: Vec<Step>,
}

impl Advice {
    /// One JSON object on one line: `kind`, `square`, `enough`, `steps` and `words`.
    pub fn to_json_in(&self, language: Language) -> String {
        self.to_value(language).to_string()
    }

    /// The same object, for a caller that adds to it.
    pub fn to_value(&self, language: Language) -> Value {
        let (kind, square, is_enough) = match self.hint {
            Hint::Solved => ("solved", None, None),
            Hint::Place { square } => ("place", Some(square), None),
            Hint::Remove { square, is_enough } => ("remove", Some(square), Some(is_enough)),
            Hint::Unblock { square, is_enough } => ("unblock", Some(square), Some(is_enough)),
            Hint::Impossible(_) => ("impossible", None, None),
        };
        json!({
            "kind": kind,
            "square": square.as_ref().map(pair),
            "enough": is_enough,
            "steps": self.steps.iter().map(|step| step.to_value(language)).collect::<Value>(),
            "words": self.hint.words(language),
        })
    }
}

impl Puzzle {
    /// Advice for a player who has put queens on these squares, oldest first.
    ///
    /// On a board that cannot be explained, it is a queen of some solution, in the row with the least choice.
    ///
    /// ```
    /// use queenly::{Control, Square, reasoning::Hint, Puzzle};
    ///
    /// let (puzzle, corner) = (Puzzle::new(4, 4, Default::default())?, Square::new(0, 0));
    /// let advice = puzzle.hint(&[corner], &Control::new())?;
    /// assert_eq!(advice.hint, Hint::Remove { square: corner, is_enough: true });
    /// let advice = puzzle.hint(&[Square::new(0, 1)], &Control::new())?;
    /// assert_eq!(advice.hint, Hint::Place { square: Square::new(1, 3) });
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn hint(&self, moves: &[Square], control: &Control) -> Result<Advice> {
        self.hint_with_marks(moves, &[], control)
    }

    /// As [`hint`](Self::hint), for a player who has also crossed out these squares, oldest first.
    ///
    /// The steps go on from the crosses, so none comes again once its squares are crossed out. On a board of regions,
    /// queens and blocked squares that came with the board can be named as wrong too.
    pub fn hint_with_marks(&self, moves: &[Square], marks: &[Square], control: &Control) -> Result<Advice> {
        crate::error::check_size("the size of a puzzle for a hint", self.size().into(), MAX_SIZE)?;
        if self.rules().place == Place::Any {
            return Err(Error::Invalid(
                "a hint needs a number of queens to reach, or the most: with any number, even an empty board is a solution".into(),
            ));
        }
        let settled = self.settled(control)?;
        let puzzle = settled.as_ref().unwrap_or(self);
        let position = puzzle.marked(marks)?.after(moves)?;
        match position.solve(control)?.decided()? {
            Ok(solution) => position.way_on(&solution, control),
            Err(_) => Ok(Advice { hint: puzzle.way_back(moves, marks, control)?, steps: Vec::new() }),
        }
    }

    /// The squares on which one more queen would break a rule with the given ones, row by row.
    pub fn attacked_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.geometry.squares().filter(move |&square| self.is_attacked(square))
    }

    fn is_attacked(&self, square: Square) -> bool {
        let (geometry, others) = (&self.geometry, || self.queens().filter(|&queen| queen != square));
        let is_full = |&family| {
            let sharing =
                others().filter(|&queen| geometry.group(family, queen) == geometry.group(family, square));
            sharing.count() >= self.rules().stars as usize
        };
        others().any(|queen| geometry.excludes(queen, square))
            || self.rules().stars > 1 && geometry.families().iter().any(is_full)
    }

    fn way_on(&self, solution: &Solution, control: &Control) -> Result<Advice> {
        let (layout, mut steps) = (self.layout().ok(), Vec::new());
        if let Some(mut position) = layout.as_ref().and_then(|layout| self.position(layout)) {
            let mut oracle = |square| {
                Ok(solution.queens().any(|queen| queen == square) || self.can_have(square, control)?)
            };
            let way = position.way_to_a_queen(&mut oracle, control)?;
            steps.extend(way.into_iter().map(|argument| position.step(argument)));
        }
        let is_open = |&square: &Square| {
            !self.forbids(square) && !self.queens.contains(&square) && !self.is_attacked(square)
        };
        let choices = |square: &Square| {
            (0..self.width()).map(|column| Square::new(square.row, column)).filter(is_open).count()
        };
        let least_choice =
            || solution.queens().filter(|queen| !self.queens.contains(queen)).min_by_key(choices);
        let next = steps.last().and_then(Step::queen).or_else(least_choice);
        Ok(Advice { hint: next.map_or(Hint::Solved, |square| Hint::Place { square }), steps })
    }

    /// The moves and marks lead to no solution.
    fn way_back(&self, moves: &[Square], marks: &[Square], control: &Control) -> Result<Hint> {
        if let Some(reason) = self.why_impossible(control)? {
            if self.regions().is_none() || self.queens.len() + self.blocks.len() == 0 {
                return Ok(Hint::Impossible(reason));
            }
            let (mut bare, take) = (self.clone(), std::mem::take::<BTreeSet<Square>>);
            let [moves, marks] = [(take(&mut bare.queens), moves), (take(&mut bare.blocks), marks)]
                .map(|(own, later)| Vec::from_iter(own.into_iter().chain(later.iter().copied())));
            return bare.way_back(&moves, &marks, control);
        }
        if let Some(hint) = self.after(moves)?.mark_to_blame(marks, control)? {
            return Ok(hint);
        }
        let (square, others) = self.move_to_blame(moves, control)?;
        let is_enough = self.marked(marks)?.after(&others)?.why_impossible(control)?.is_none();
        Ok(Hint::Remove { square, is_enough })
    }

    /// `None` unless only the marks prevent a solution.
    fn mark_to_blame(&self, marks: &[Square], control: &Control) -> Result<Option<Hint>> {
        let Ok(solution) = self.solve(control)?.decided()? else { return Ok(None) };
        let needed = |mark: &Square| solution.queens().any(|queen| queen == *mark);
        for &square in marks.iter().rev() {
            let others = Vec::from_iter(marks.iter().copied().filter(|&other| other != square));
            if self.marked(&others)?.why_impossible(control)?.is_none() {
                return Ok(Some(Hint::Unblock { square, is_enough: true }));
            }
        }
        Ok(marks.iter().copied().rfind(needed).map(|square| Hint::Unblock { square, is_enough: false }))
    }

    fn marked(&self, marks: &[Square]) -> Result<Self> {
        let mut position = self.clone();
        marks.iter().try_for_each(|&square| position.block(square))?;
        Ok(position)
    }

    /// The latest move that is alone to blame, or else the first that went wrong, and the other moves.
    fn move_to_blame(&self, moves: &[Square], control: &Control) -> Result<(Square, Vec<Square>)> {
        let leads_on =
            |moves: &[Square]| self.after(moves)?.why_impossible(control).map(|reason| reason.is_none());
        let blamed =
            |square| (square, Vec::from_iter(moves.iter().copied().filter(|&other| other != square)));
        for (square, others) in moves.iter().rev().copied().map(blamed) {
            if leads_on(&others)? {
                return Ok((square, others));
            }
        }
        let mut sound = 0;
        while leads_on(&moves[..=sound])? {
            sound += 1;
        }
        Ok(blamed(moves[sound]))
    }

    fn after(&self, moves: &[Square]) -> Result<Self> {
        let mut position = self.clone();
        moves.iter().try_for_each(|&square| position.give_queen(square))?;
        Ok(position)
    }
}
