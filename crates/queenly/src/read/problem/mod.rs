//! Problems: grids and boards of regions, literals in JSON or code, CSPLib parameter files, and ASP facts.

mod draft;
mod facts;
mod labels;
mod literals;
mod search;
mod sections;

use std::io::Read;

use self::draft::Draft;
use super::notes::Notes;
use super::text::source::Source;
use super::{Cause, Expected, Note, Options, Purpose, Star};
use crate::board::puzzle::Puzzle;
use crate::board::rules::Rules;
use crate::write::Worksheet;
use crate::{Error, Label, Result};

/// How much of a file is looked at to tell whether it is code.
const HEAD: usize = 1 << 18;

/// What [`Puzzle::read`] is told instead of working it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// For grids and other boards. Its `base` also overrules what the squares of any file count from.
    /// By default a `*` among dots is an error, since published puzzles use it both ways.
    pub board: Options,
    /// Keeps only the first so many of the file's excluded diagonals. By default, all.
    pub diagonals: Option<usize>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { board: Options { star: Star::Ask, ..Options::default() }, diagonals: None }
    }
}

/// A problem, with the line where it starts.
type Located = (u64, Puzzle, Label);

/// Every problem of a text, of which there is at least one.
fn all(
    mut source: Source<impl Read>,
    options: ReadOptions,
    rules: Rules,
) -> Result<(Vec<Located>, Vec<Note>)> {
    let expected =
        Expected { options: options.board, purpose: Purpose::Problems, rules, ..Expected::default() };
    let mut notes = Notes::new(options.board.strict);
    if Worksheet::set_in(source.head(HEAD)?).is_some() {
        let sheet = source.head(usize::MAX)?;
        *sheet = Worksheet::set_in(sheet).unwrap_or_default().into();
    }
    let students = match labels::names_students(source.head(HEAD)?) {
        true => labels::take_students(source.head(usize::MAX)?),
        false => Vec::new(),
    };
    let head = source.head(HEAD)?;
    let drafts: Vec<Draft> = if facts::are_in(head) {
        vec![facts::read(source.head(usize::MAX)?)?]
    } else if literals::could_be_in(head) {
        let found = literals::extract(source.head(usize::MAX)?, &expected)?;
        sections::read(source, expected, found, &mut notes)?
    } else {
        sections::read(source, expected, literals::Found::default(), &mut notes)?
    };
    let puzzle = |mut draft: Draft| {
        let mut label = std::mem::take(&mut draft.label);
        label.student = labels::student_above(&students, draft.line).unwrap_or(label.student);
        Ok((draft.line, draft.into_puzzle(options, rules)?, label))
    };
    Ok((drafts.into_iter().map(puzzle).collect::<Result<_>>()?, notes.to_vec()))
}

pub(super) fn one(
    source: Source<impl Read>,
    options: ReadOptions,
    rules: Rules,
) -> Result<(Puzzle, Vec<Note>)> {
    let (mut puzzles, notes) = all(source, options, rules)?;
    match puzzles.get(1) {
        Some(&(line, ..)) => Err(Cause::SecondBoard.at(line)),
        None => Ok((puzzles.swap_remove(0).1, notes)),
    }
}

/// Whether a text that is neither answers nor a problem has gone wrong as a problem.
pub(super) fn looks_like_one(text: &str) -> bool {
    let error = super::boards(text, Options::default()).err();
    let is_fault_of_board = |cause: &Cause| {
        !matches!(
            cause,
            Cause::PuzzleFile { .. }
                | Cause::NoBoard { .. }
                | Cause::CouldBeBoard { .. }
                | Cause::NotSquare { .. }
        )
    };
    !matches!(error, Some(Error::Unreadable { cause, .. }) if is_fault_of_board(&cause))
}

impl Puzzle {
    /// Reads a size, a grid, regions, a CSPLib parameter file, JSON or ASP facts. Text can also be
    /// [parsed](str::parse).
    ///
    /// ```
    /// use queenly::{Puzzle, read::ReadOptions};
    ///
    /// let grid = Puzzle::read(&b".Q..\n....\n#...\n....\n"[..], ReadOptions::default())?;
    /// assert_eq!(grid, r#"{"n": 4, "queens": [[0,1]], "blocks": [[2,0]]}"#.parse()?);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn read(source: impl Read, options: ReadOptions) -> Result<Self> {
        Self::read_with_rules(source, options, Rules::CLASSIC).map(|(puzzle, _)| puzzle)
    }

    /// As [`read`](Self::read), with these `rules` added to any that the text states, and with notes on what was
    /// passed over.
    ///
    /// A grid of labels is a board of regions if it can be nothing else, or if the rules say so.
    pub fn read_with_rules(
        source: impl Read,
        options: ReadOptions,
        rules: Rules,
    ) -> Result<(Self, Vec<Note>)> {
        one(Source::of_bytes(source), options, rules)
    }

    /// As [`read_with_rules`](Self::read_with_rules), for a file of one puzzle or many: grids below one another, or
    /// a collection in JSON or code, such as the records of [`Graded::to_json`](crate::generate::Graded::to_json).
    pub fn read_all(source: impl Read, options: ReadOptions, rules: Rules) -> Result<(Vec<Self>, Vec<Note>)> {
        Self::read_labelled(source, options, rules).map(|(puzzles, _, notes)| (puzzles, notes))
    }

    /// As [`read_all`](Self::read_all), with what the file calls each puzzle.
    pub fn read_labelled(
        source: impl Read,
        options: ReadOptions,
        rules: Rules,
    ) -> Result<(Vec<Self>, Vec<Label>, Vec<Note>)> {
        let (found, notes) = all(Source::of_bytes(source), options, rules)?;
        let (puzzles, labels) = found.into_iter().map(|(_, puzzle, label)| (puzzle, label)).unzip();
        Ok((puzzles, labels, notes))
    }
}

impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one(Source::of_text(text.as_bytes()), ReadOptions::default(), Rules::CLASSIC)
            .map(|(puzzle, _)| puzzle)
    }
}
