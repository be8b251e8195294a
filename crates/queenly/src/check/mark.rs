//! The verdict on a whole file.

use std::fmt;
use std::ops::Range;

use serde_json::{Value, json};

use super::{Coverage, Report};
use crate::Board;
use crate::read::{About, Note, Origin, last_tagged, line_starts};
use crate::words::counted;

/// What a [`Marker`](super::Marker) made of a file. It displays as the reason for its verdict, on one line.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// How many boards were judged. It is 0 for a file that says that there is no solution.
    pub boards: u64,
    /// How many of them are valid.
    pub valid: u64,
    /// The file says that there is no solution, and there is one.
    pub denies_solutions: bool,
    /// Which solutions are missing or repeated, if all were demanded.
    pub coverage: Option<Coverage>,
    /// Of many puzzles, how many have no answer.
    pub unanswered: u64,
    /// For each puzzle of a set, the [score](super::Checker::score) of its answer, if it has one.
    pub scores: Vec<Option<f64>>,
    /// The number of another puzzle of the set that the first wrong answer solves. Only a class, and a file with one
    /// answer, are searched for that.
    pub solves: Option<u64>,
    /// Why the file, or a cell of a form's row, cannot be read.
    pub unreadable: Option<String>,
    /// What was passed over, and totals that do not match.
    pub notes: Vec<Note>,
    pub(super) sum_of_scores: f64,
    pub(super) first_wrong: Option<Box<FirstWrong>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct FirstWrong {
    pub number: u64,
    pub line: u64,
    pub report: Report,
}

/// One board of a file, and its verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MarkedBoard {
    /// Its place among the file's boards, or in a set that of its puzzle, from 1.
    pub number: u64,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The line on which it ends.
    pub last_line: u64,
    /// The board, without any queens that are off it.
    pub board: Board,
    /// What is wrong with it, if anything.
    pub report: Report,
    /// Its [score](super::Checker::score).
    pub score: f64,
    pub(super) origin: Origin,
    pub(super) is_final: bool,
}

impl MarkedBoard {
    /// Where it stands in the text that was marked: its lines, and of those only what is inside a tag around it.
    pub fn span(&self, text: &str) -> Range<usize> {
        let start_of = |line: u64| match line.checked_sub(2) {
            Some(ends) => line_starts(text).nth(ends as usize).unwrap_or(text.len()),
            None => 0,
        };
        let lines = start_of(self.line)..start_of(self.last_line + 1);
        let inside = last_tagged(text).map(|tag| tag.start.max(lines.start)..tag.end.min(lines.end));
        let span = inside.filter(|inside| !inside.is_empty()).unwrap_or(lines);
        let start = span.end - text[span.clone()].trim_start().len();
        start..start + text[span].trim().len()
    }
}

impl Mark {
    /// That of a file that cannot be read.
    pub fn unreadable(cause: impl ToString) -> Self {
        Self { unreadable: Some(cause.to_string()), ..Self::default() }
    }

    pub(super) fn add(&mut self, &MarkedBoard { number, line, ref report, score, .. }: &MarkedBoard) {
        self.boards += 1;
        self.sum_of_scores += score;
        match report.is_valid() {
            true => self.valid += 1,
            false => drop(
                self.first_wrong
                    .get_or_insert_with(|| FirstWrong { number, line, report: report.clone() }.into()),
            ),
        }
    }

    /// For a text that had so many more lines above it.
    pub(super) fn move_down(&mut self, board: &mut MarkedBoard, lines: u64) {
        (board.line, board.last_line) = (board.line + lines, board.last_line + lines);
        self.first_wrong.iter_mut().for_each(|wrong| wrong.line += lines);
        for note in &mut self.notes {
            note.line += lines;
            if let About::PassedOver { lines: passed, .. } = &mut note.about {
                passed.iter_mut().for_each(|line| *line += lines);
            }
        }
    }

    /// Whether every board is valid, and the file meets whatever else was demanded.
    pub fn is_right(&self) -> bool {
        self.valid == self.boards
            && !self.denies_solutions
            && self.unanswered == 0
            && self.unreadable.is_none()
            && self.coverage.as_ref().is_none_or(Coverage::is_complete)
    }

    /// `right`, `wrong` or `unreadable`.
    pub fn verdict(&self) -> &'static str {
        match self.unreadable {
            Some(_) => "unreadable",
            None if self.is_right() => "right",
            None => "wrong",
        }
    }

    /// From 0 to 1, and 1 only if it is right: the mean score of the answers that it gives or owes.
    ///
    /// Where all solutions were demanded, each earns 1 the first time, and any other board nothing.
    pub fn score(&self) -> f64 {
        let (earned, owed) = match &self.coverage {
            _ if self.is_right() => return 1.0,
            Some(coverage) if coverage.missing_is_exact => (coverage.present as f64, coverage.missing.count),
            Some(_) => return 0.0,
            None => (self.sum_of_scores, self.unanswered),
        };
        (earned / (self.boards + owed).max(1) as f64).min(1_f64.next_down())
    }

    /// Whether it has just one answer for a set of several puzzles.
    pub fn answers_one_of_many(&self) -> bool {
        self.boards == 1 && self.unanswered > 0
    }

    /// How many boards there are and how many are valid, in words.
    pub fn tally(&self) -> String {
        match (self.boards, self.boards - self.valid) {
            (0, _) if self.unanswered > 0 => "no answer".into(),
            (boards, wrong) if self.unanswered > 0 => {
                let puzzles = boards + self.unanswered;
                format!(
                    "{} for {puzzles} puzzles: {} valid, {wrong} wrong, {} missing",
                    counted(boards, "answer"),
                    self.valid,
                    self.unanswered
                )
            }
            (0, _) if self.denies_solutions => {
                "no boards: the file says that there is no solution, but there is one".into()
            }
            (0, _) => "no boards: the file says that there is no solution, and there is none".into(),
            (1, 0) => "1 board: valid".into(),
            (boards, 0) => format!("{boards} boards: all valid"),
            (boards, wrong) => format!("{}: {} valid, {wrong} wrong", counted(boards, "board"), self.valid),
        }
    }

    /// One JSON object on one line, with rows and columns counted from 0.
    pub fn to_json(&self) -> String {
        let is_read = self.unreadable.is_none();
        let mut object = json!({
            "verdict": self.verdict(),
            "reason": self.to_string(),
            "boards": is_read.then_some(self.boards),
            "valid_boards": is_read.then_some(self.valid),
            "all": self.coverage.as_ref().map(Coverage::to_value),
            "notes": self.notes.iter().map(Note::to_string).collect::<Value>(),
            "score": self.score(),
        });
        if !self.scores.is_empty() {
            object["scores"] = json!(self.scores);
        }
        object.to_string()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cause) = &self.unreadable {
            return f.write_str(cause);
        }
        let first_line = |text: &str| text.lines().next().unwrap_or_default().trim().to_owned();
        f.write_str(&self.tally())?;
        if let Some(FirstWrong { number, line, report }) = self.first_wrong.as_deref() {
            let text = report.to_string();
            let fault = text.split_once('\n').map_or(&text[..], |(_, faults)| faults);
            write!(f, "; board {number} (line {line}): {}", first_line(fault))?;
        }
        self.solves.iter().try_for_each(|number| write!(f, "; it solves puzzle {number}"))?;
        self.coverage.iter().try_for_each(|coverage| write!(f, "; {}", first_line(&coverage.to_string())))
    }
}
