//! What a `PROBLEM` argument names: one problem, one for each size of a range, or the many of a file.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use queenly::{Problem, Puzzle};

use crate::exit::Answer;

pub(crate) struct Problems {
    /// There is at least one.
    pub all: Vec<Named>,
    pub is_range: bool,
    /// What a file calls each of its puzzles.
    pub labels: Vec<queenly::Label>,
}

/// A [`Problem`] that owns its puzzle.
pub(crate) enum Named {
    Size(u64),
    Puzzle(Box<Puzzle>),
}

/// What tells one problem's output from the next.
#[derive(Clone, Copy)]
pub(crate) enum Label {
    None,
    Size(u64),
    /// From 1.
    Number(usize),
}

impl Problems {
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Problem<'_>> {
        self.all.iter().map(|named| match named {
            Named::Size(size) => Problem::Size(*size),
            Named::Puzzle(puzzle) => Problem::Puzzle(puzzle),
        })
    }

    /// The problem, unless there are many or it is a range.
    pub(crate) fn only(&self) -> Option<Problem<'_>> {
        self.iter().next().filter(|_| self.all.len() == 1 && !self.is_range)
    }

    /// Fails for many. `what` takes one problem.
    pub(crate) fn demand_one(&self, what: &str) -> Result<()> {
        ensure!(!self.is_range, "{what} one size, and not a range");
        if let [Named::Puzzle(first), _, ..] = &self.all[..] {
            let (puzzles, id) = (self.all.len(), first.id());
            bail!(
                "{what} one puzzle, and the file has {puzzles}: pick one by its id, such as --id {id} for the first"
            );
        }
        Ok(())
    }

    pub(crate) fn into_puzzles(self) -> Result<Vec<Puzzle>> {
        let puzzle = |named| match named {
            Named::Size(size) => Ok(Problem::Size(size).to_puzzle()?.into_owned()),
            Named::Puzzle(puzzle) => Ok(*puzzle),
        };
        self.all.into_iter().map(puzzle).collect()
    }

    /// Does the work on each in turn, and gives the worst of the answers.
    pub(crate) fn each(&self, mut work: impl FnMut(Problem, Label) -> Result<Answer>) -> Result<Answer> {
        (1..).zip(self.iter()).try_fold(Answer::Yes, |worst, (number, problem)| {
            let label = match self.only() {
                Some(_) => Label::None,
                None if self.is_range => Label::Size(problem.size()),
                None => Label::Number(number),
            };
            Ok(worst.max(work(problem, label)?))
        })
    }
}

impl Label {
    /// What stands before an answer of one line. The lines of a file's puzzles need nothing but their order.
    pub(crate) fn prefix(self) -> String {
        if let Self::Size(size) = self { format!("{size} ") } else { String::new() }
    }

    /// `Size 5` or `Puzzle 2`.
    pub(crate) fn title(self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Size(size) => Some(format!("Size {size}")),
            Self::Number(number) => Some(format!("Puzzle {number}")),
        }
    }

    /// Prints the line that stands above an answer of many lines.
    pub(crate) fn print_heading(self, is_json: bool) -> io::Result<()> {
        match self {
            Self::Size(size) if is_json => writeln!(io::stdout(), "{{\"n\": {size}}}"),
            Self::Number(number) if is_json => writeln!(io::stdout(), "{{\"puzzle\": {number}}}"),
            _ => self.title().map_or(Ok(()), |title| writeln!(io::stdout(), "{title}:")),
        }
    }
}
