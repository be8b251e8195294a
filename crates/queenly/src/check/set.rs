//! The puzzles of a set, by the numbers that answers call them.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Board, Label, Puzzle, Student};

#[derive(Clone, Default)]
pub(super) struct Set<'a> {
    pub puzzles: &'a [Puzzle],
    /// One for each puzzle, or none.
    pub labels: &'a [Label],
    numbers: Arc<[u64]>,
    /// The place, from 0, that an answer means by a number.
    places: Arc<HashMap<u64, usize>>,
}

impl<'a> Set<'a> {
    pub(super) fn new(puzzles: &'a [Puzzle], labels: &'a [Label]) -> Self {
        let labels = if labels.len() == puzzles.len() { labels } else { &[] };
        let (numbers, count) = (Label::numbers(labels, puzzles.len()), puzzles.len() as u64);
        let mut places: HashMap<u64, usize> = numbers.iter().copied().zip(0..).collect();
        // Where no number could be taken for a place, places serve as well.
        if numbers.iter().all(|&number| number > count) {
            places.extend((1..=count).zip(0..));
        }
        Self { puzzles, labels, numbers: numbers.into(), places: places.into() }
    }

    pub(super) fn place(&self, number: u64) -> Option<usize> {
        self.places.get(&number).copied()
    }

    pub(super) fn number(&self, place: usize) -> u64 {
        self.numbers[place]
    }

    /// Whose puzzle it is, if that is known.
    pub(super) fn student(&self, place: usize) -> Option<&'a Student> {
        self.labels.get(place).map(|label| &label.student).filter(|student| !student.is_unknown())
    }

    pub(super) fn has_students(&self) -> bool {
        self.labels.iter().any(|label| !label.student.is_unknown())
    }

    /// The number of the first puzzle that a board solves.
    pub(super) fn solved_by(&self, board: &Board) -> Option<u64> {
        self.puzzles.iter().position(|puzzle| puzzle.accepts(board)).map(|place| self.number(place))
    }
}
