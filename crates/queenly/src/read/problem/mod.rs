//! Problems: grids and boards of regions, literals in JSON or code, CSPLib parameter files, ASP facts, saved
//! pages and pictures.

mod draft;
mod facts;
mod labels;
mod literals;
mod page;
mod places;
mod search;
mod sections;

use std::io::Read;

use self::draft::Draft;
use self::page::Page;
use super::claim::Claim;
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
    if Worksheet::holds_set(source.head(HEAD)?) {
        let sheet = source.head(usize::MAX)?;
        *sheet = Worksheet::set_in(sheet).ok_or(Cause::CutShort.at(1))?.into();
    }
    let students = match labels::names_students(source.head(HEAD)?) {
        true => labels::take_students(source.head(usize::MAX)?),
        false => Vec::new(),
    };
    let is_markup = page::could_be_in(source.head(HEAD)?);
    let page =
        if is_markup { page::read(source.head(usize::MAX)?, &expected, &mut notes)? } else { Page::Text };
    let drafts = match page {
        Page::Board(draft) => vec![draft],
        Page::Text => in_text(source, expected, &mut notes)?,
        Page::Coloured(fault) => {
            let has_regions = |draft: &Draft| draft.has(|claim| matches!(claim, Claim::Regions(_)));
            in_text(source, expected, &mut notes)
                .ok()
                .filter(|all| all.iter().all(has_regions))
                .ok_or(fault)?
        }
        Page::Doubtful(fault) => match in_text(source, expected, &mut notes) {
            Ok(drafts) if drafts.iter().all(Draft::has_squares) => drafts,
            Err(
                error @ Error::Unreadable {
                    cause: Cause::Ragged { .. } | Cause::RegionCount { .. } | Cause::StrayLabel { .. },
                    ..
                },
            ) => return Err(error),
            _ => return Err(fault),
        },
    };
    let puzzle = |mut draft: Draft| {
        let mut label = std::mem::take(&mut draft.label);
        label.student = labels::student_above(&students, draft.line).unwrap_or(label.student);
        Ok((draft.line, draft.into_puzzle(options, rules)?, label))
    };
    Ok((drafts.into_iter().map(puzzle).collect::<Result<_>>()?, notes.to_vec()))
}

fn in_text(mut source: Source<impl Read>, expected: Expected, notes: &mut Notes) -> Result<Vec<Draft>> {
    let head = source.head(HEAD)?;
    if facts::are_in(head) {
        return Ok(vec![facts::read(source.head(usize::MAX)?)?]);
    }
    let found = match literals::could_be_in(head) {
        true => literals::extract(source.head(usize::MAX)?, &expected)?,
        false => literals::Found::default(),
    };
    sections::read(source, expected, found, notes)
}

/// Every problem of a file, which may be a picture.
fn all_of_file(mut file: impl Read, options: ReadOptions, rules: Rules) -> Result<(Vec<Located>, Vec<Note>)> {
    let mut head = Vec::new();
    file.by_ref().take(12).read_to_end(&mut head)?;
    // A terminal that has ended once would wait for more.
    let file = head.chain(file.take(if head.len() < 12 { 0 } else { u64::MAX }));
    match super::picture_format(&head) {
        #[cfg(feature = "pictures")]
        Some(format) => {
            let (scan, is_told) = (super::picture::decode::scan(format, file)?, draft::names_stars(rules));
            let notes =
                scan.notes().into_iter().filter(|note| note.about != super::About::OneStar || !is_told);
            let puzzle = Puzzle::from(scan.regions()?).with_rules(rules)?;
            Ok((vec![(0, puzzle, Label::default())], notes.collect()))
        }
        #[cfg(not(feature = "pictures"))]
        Some(_) => Err(Error::Unavailable("reading a picture needs the feature `pictures`".into())),
        None => all(Source::of_bytes(file), options, rules),
    }
}

pub(super) fn one_of_text(text: &str) -> Result<(Puzzle, Vec<Note>)> {
    only(all(Source::of_text(text.as_bytes()), ReadOptions::default(), Rules::CLASSIC)?)
}

fn only((mut puzzles, notes): (Vec<Located>, Vec<Note>)) -> Result<(Puzzle, Vec<Note>)> {
    match puzzles.get(1) {
        Some(&(line, ..)) => Err(Cause::SecondBoard.at(line)),
        None => Ok((puzzles.swap_remove(0).1, notes)),
    }
}

/// Whether a text that is neither answers nor a problem has gone wrong as a problem.
pub fn looks_like_problem(text: &str) -> bool {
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
    page::could_be_in(text) && !text.contains("<td")
        || !matches!(error, Some(Error::Unreadable { cause, .. }) if is_fault_of_board(&cause))
}

impl Puzzle {
    /// Reads a size, a grid, regions, a CSPLib parameter file, JSON, ASP facts, a saved page of the game or, with
    /// the feature `pictures`, a screenshot. Text can also be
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
        only(all_of_file(source, options, rules)?)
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
        let (found, notes) = all_of_file(source, options, rules)?;
        let (puzzles, labels) = found.into_iter().map(|(_, puzzle, label)| (puzzle, label)).unzip();
        Ok((puzzles, labels, notes))
    }
}

impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one_of_text(text).map(|(puzzle, _)| puzzle)
    }
}
