//! Judges a whole file: each of its boards, and what they are together.

use std::io::{Cursor, Read};

use super::mark::{Mark, MarkedBoard};
use super::set::Set;
use super::whole_text::whole_text;
use super::{Checker, Marking, RollCall};
use crate::board::rules::Place;
use crate::read::{self, Cause, Expected, Options, Purpose};
use crate::{Board, Control, Error, Label, Puzzle, Result, Selection};

/// Marks files of answers, such as those of a class or of a model's run.
///
/// It reads them as answers: `X` may be a queen, and the checker's size settles what is ambiguous. A queen off
/// that board, or -1 for none, makes a wrong board and no error.
///
/// ```
/// use queenly::check::{Checker, Marker};
///
/// let marker = Marker::new(Checker::for_size(4));
/// let mark = marker.read("[1, 3, 0, 2]\n[1, 3, -1, -1]\n".as_bytes())?.finish()?;
/// assert_eq!((mark.boards, mark.valid, mark.is_right()), (2, 1, false));
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone)]
pub struct Marker<'a> {
    pub(super) checker: Checker<'a>,
    /// If it has any puzzles, each board answers one of them.
    pub(super) set: Set<'a>,
    pub(super) options: Options,
    pub(super) scope: Scope,
    pub(super) is_tagged: bool,
    pub(super) gives_credit: bool,
    pub(super) control: Control,
}

/// Which boards a file is marked on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Each board that it holds.
    #[default]
    Each,
    /// Only its answer: the last that is tagged or called final, or else the last, as in the log of a search.
    /// Other lines that cannot be read are passed over.
    Last,
    /// Each, and they must be every solution of the checker's puzzle, once.
    All,
    /// Each, and they must be one solution from every class of the checker's puzzle.
    AllUnique,
}

impl<'a> Marker<'a> {
    /// Marks each board with this checker.
    pub fn new(checker: Checker<'a>) -> Self {
        Self {
            checker,
            set: Set::default(),
            options: Options::default(),
            scope: Scope::Each,
            is_tagged: false,
            gives_credit: true,
            control: Control::new(),
        }
    }

    /// Marks the first answer against the first of these puzzles, and so on, unless an answer has a number.
    /// An answer may be that there is no solution.
    #[must_use]
    pub fn for_each(self, puzzles: &'a [Puzzle]) -> Self {
        let shape = |puzzle: &Puzzle| (puzzle.height(), puzzle.width(), puzzle.rules());
        // Where all have one shape, the reader is told it.
        let alike = puzzles.first().filter(|first| puzzles.iter().all(|other| shape(other) == shape(first)));
        Self {
            checker: alike.map_or_else(Checker::new, Checker::for_puzzle).listing(self.checker.most),
            set: Set::new(puzzles, &[]),
            ..self
        }
    }

    /// Knows the puzzles of [`for_each`](Self::for_each) by these numbers and students.
    #[must_use]
    pub fn labelled(self, labels: &'a [Label]) -> Self {
        Self { set: Set::new(self.set.puzzles, labels), ..self }
    }

    /// Reads only what is inside the last `<answer>` tag or `\boxed{}`. A text without one is unreadable.
    #[must_use]
    pub fn tagged(self, is_tagged: bool) -> Self {
        Self { is_tagged, ..self }
    }

    /// Whether a wrong board gets partial credit, as it does by default. That takes as long again as its check.
    #[must_use]
    pub fn partial_credit(self, gives_credit: bool) -> Self {
        Self { gives_credit, ..self }
    }

    /// Reads with these options.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Marks on these boards.
    #[must_use]
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Stops when told to, and searches on these threads.
    #[must_use]
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Starts on a file. It fails only if the scope does not suit the problem.
    pub fn read<R: Read>(&self, mut source: R) -> Result<Marking<'a, R>> {
        let mut marker = self.clone();
        match self.set.puzzles.len() {
            // A tag holds one answer, which a model may write in several forms.
            0 | 1 if self.is_tagged && self.scope == Scope::Each => marker.scope = Scope::Last,
            2.. if self.scope != Scope::Each => {
                return Err(Error::Invalid(
                    "many puzzles take one answer each, so neither all solutions nor only the last, \
                     unless each file has its own puzzle"
                        .into(),
                ));
            }
            _ => {}
        }
        if marker.scope != Scope::Each {
            marker.set = Set::default();
        }
        let roll_call = match (self.scope, self.checker.puzzle) {
            (Scope::Each | Scope::Last, _) => None,
            (Scope::All, Some(puzzle)) => Some(RollCall::new(puzzle, &self.control)?),
            (Scope::AllUnique, Some(puzzle)) => Some(RollCall::of(puzzle, Selection::Unique, &self.control)?),
            (_, None) => {
                return Err(Error::Invalid("to demand all solutions, give the problem".into()));
            }
        };
        let (answer, failure) = match self.is_tagged.then(|| tagged_answer(&mut source)).transpose() {
            Ok(answer) => (answer.unwrap_or_default(), None),
            Err(error) => (String::new(), Some(error)),
        };
        let input = Cursor::new(answer).chain(source.take(if self.is_tagged { 0 } else { u64::MAX }));
        Ok(Marking::new(&marker, input, roll_call, failure))
    }

    /// The mark of a file and its boards. What cannot be read is a verdict, with the boards above the fault.
    pub fn mark(&self, source: impl Read) -> Result<(Mark, Vec<MarkedBoard>)> {
        let (mut marking, mut boards) = (self.read(source)?, Vec::new());
        let judged = marking.by_ref().try_for_each(|marked| marked.map(|marked| boards.push(marked)));
        match judged.and_then(|()| marking.finish()) {
            Err(error @ (Error::Stopped | Error::OutOfMemory)) => Err(error),
            mark => Ok((mark.unwrap_or_else(Mark::unreadable), boards)),
        }
    }

    pub(super) fn expected(&self) -> Expected {
        let fits = |shape: &[u64; 2]| shape.iter().all(|side| (1..=Board::MAX_SIZE.into()).contains(side));
        let puzzles = || self.set.puzzles.iter().chain(self.checker.puzzle);
        Expected {
            options: self.options,
            purpose: if self.set.puzzles.is_empty() { Purpose::Answers } else { Purpose::AnswersToSet },
            shape: self.checker.shape.filter(fits).map(|shape| shape.map(|side| side as u32)),
            rules: self.checker.rules,
            has_walls: puzzles().any(|puzzle| !puzzle.walls().is_empty()),
            allows_no_queens: matches!(self.checker.rules.place, Place::Any | Place::Exactly(0))
                && puzzles().all(|puzzle| puzzle.queens().len() == 0),
        }
    }

    /// Whether the problem has a solution, if there is a problem.
    pub(super) fn is_solvable(&self) -> Result<Option<bool>> {
        match (self.checker.puzzle, self.checker.shape) {
            (Some(puzzle), _) => Ok(Some(puzzle.why_impossible(&self.control)?.is_none())),
            (None, Some([size, _])) => Ok(Some(crate::build::formula(size)?.is_some())),
            (None, None) => Ok(None),
        }
    }
}

/// The last tagged answer of a text, on the lines that it has there.
fn tagged_answer(source: impl Read) -> Result<String> {
    let text = whole_text(source)?;
    let inside = read::last_tagged(&text).ok_or_else(|| Cause::NoTag.at(1))?;
    let above = "\n".repeat(read::line_starts(&text[..inside.start]).count());
    Ok(format!("{above}<answer>{}</answer>", &text[inside]))
}
