//! A text that may be answers or a problem, as when it is pasted with no word about which.

use super::problem;
use super::text::source::Source;
use super::vocabulary::{Senses, words_of};
use super::{About, Answers, Entry, Expected, Note, Origin, Purpose};
use crate::board::puzzle::Puzzle;
use crate::{Board, Regions, Result};

/// What a text turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Attempts at a solution, right or wrong.
    Answers(Vec<Board>),
    /// A puzzle or a board of regions.
    Problem(Puzzle),
}

/// Reads answers or one problem, whichever the text is.
///
/// Boards with about a queen in each row are answers, even where `X` or 0 would make a puzzle of them too.
/// Numbers are regions if [the text shows it](shows_regions).
///
/// ```
/// use queenly::read::{Reading, answers_or_problem};
///
/// assert!(matches!(answers_or_problem("[0, 4, 7, 5, 2, 6, 1, 0]")?.0, Reading::Answers(_)));
/// assert!(matches!(answers_or_problem("0 0 0 2 4 0 0 0")?.0, Reading::Problem(_)));
/// # Ok::<(), queenly::Error>(())
/// ```
pub fn answers_or_problem(text: &str) -> Result<(Reading, Vec<Note>)> {
    let mut reader = Answers::new(
        Source::of_text(text.as_bytes()),
        Expected { purpose: Purpose::Answers, ..Expected::default() },
    );
    let entries: Result<Vec<Entry>> = std::iter::from_fn(|| reader.next().transpose()).collect();
    let problem = problem::one_of_text(text);
    let entries =
        entries.and_then(|entries| if entries.is_empty() { Err(reader.no_board()) } else { Ok(entries) });
    match (entries, problem) {
        (Ok(entries), Ok((puzzle, mut notes))) if is_problem(text, &entries, &puzzle) => {
            let has_open_rows = matches!(entries[..], [Entry { origin: Origin::List { .. }, .. }]);
            notes.extend(has_open_rows.then(|| Note { line: entries[0].line, about: About::OpenRows }));
            Ok((Reading::Problem(puzzle), notes))
        }
        (Ok(entries), Err(error)) if matches!(&entries[..], [entry] if !is_full(&entry.board)) => Err(error),
        (Ok(entries), _) => Ok((
            Reading::Answers(entries.into_iter().map(Entry::into_board).collect::<Result<_>>()?),
            reader.notes(),
        )),
        (Err(_), problem) if problem.is_ok() || problem::looks_like_problem(text) => {
            problem.map(|(puzzle, notes)| (Reading::Problem(puzzle), notes))
        }
        (Err(error), _) => Err(error),
    }
}

/// Whether a board has a queen for each row, give or take one.
fn is_full(board: &Board) -> bool {
    board.queens().len() + usize::from(board.size() > 4) >= board.size() as usize
}

/// Whether the regions that were read from a text are meant as such, and not as lists of columns: each hangs
/// together, or the text has a word for them or for stars.
pub fn shows_regions(text: &str, regions: &Regions) -> bool {
    regions.hang_together()
        || words_of(text).iter().any(|word| Senses::of(word).has(Senses::REGION) || word == "stars")
}

fn is_problem(text: &str, entries: &[Entry], puzzle: &Puzzle) -> bool {
    let (size, given) = (puzzle.height() as usize, puzzle.queens().len());
    match (entries, puzzle.regions()) {
        (_, Some(regions)) => shows_regions(text, regions) || entries.len() != size,
        ([Entry { origin: Origin::List { is_bracketed }, .. }], _) => {
            given > 0 && 3 * given < 2 * size + usize::from(!is_bracketed) && size - given > 1
        }
        // Its crosses were taken for queens, or there are some to place.
        ([entry], _) if given == 0 => {
            entry.board.queens().len().abs_diff(size) > 1 || entry.board.queens().len() < 3
        }
        ([entry], _) => {
            entry.board.queens().len() < size || puzzle.blocks().len() > 0 && !entry.board.blocks().is_empty()
        }
        _ => false,
    }
}
