//! The marking of one file, board by board.

use std::io::{Chain, Cursor, Read, Take};

use super::mark::{Mark, MarkedBoard};
use super::marker::{Marker, Scope};
use super::tag::Tag;
use super::{Checker, Listing, Report, RollCall};
use crate::read::{Answers, Cause, Entry, Origin};
use crate::{Board, Error, Puzzle, Result};

/// A tagged answer that was cut out of a source, or else the source.
pub(super) type Input<R> = Chain<Cursor<String>, Take<R>>;

/// The boards of one file with their verdicts, one at a time. It ends after the first error.
pub struct Marking<'a, R> {
    marker: Marker<'a>,
    reader: Answers<Input<R>>,
    tag: Option<Tag>,
    roll_call: Option<RollCall<'a>>,
    mark: Mark,
    /// The number of the last board, or in a set the place of its puzzle, from 1.
    last: u64,
    /// In a set, the first answer if it is wrong.
    wrong_first: Option<Board>,
    /// What went wrong before any board was read.
    failure: Option<Error>,
    has_failed: bool,
}

impl<'a, R: Read> Marking<'a, R> {
    pub(super) fn new(
        marker: &Marker<'a>,
        input: Input<R>,
        tag: Option<Tag>,
        roll_call: Option<RollCall<'a>>,
        failure: Option<Error>,
    ) -> Self {
        let mark = Mark { scores: vec![None; marker.set.puzzles.len()], ..Mark::default() };
        let expected = marker.expected();
        let of_size =
            || expected.shape.and_then(|[height, width]| Puzzle::new(height, width, expected.rules).ok());
        let problem =
            (marker.set.puzzles.len() <= 1).then(|| marker.checker.puzzle.cloned().or_else(of_size));
        let (reader, marker) =
            (Answers::of_bytes(input, expected).answering(problem.flatten()), marker.clone());
        Self { marker, reader, tag, roll_call, mark, last: 0, wrong_first: None, failure, has_failed: false }
    }

    /// Judges the boards that are left, and then the file. After an error, the file has no mark.
    pub fn finish(mut self) -> Result<Mark> {
        if self.has_failed {
            return Err(Error::Invalid("a file that cannot be read to its end has no mark".into()));
        }
        self.by_ref().try_for_each(|board| board.map(drop))?;
        let (mut mark, set) = (self.mark, &self.marker.set);
        if mark.boards == 0 && self.last == 0 {
            let is_solvable = if self.reader.says_none() { self.marker.is_solvable()? } else { None };
            mark.denies_solutions = is_solvable.ok_or_else(|| self.reader.no_board())?;
        }
        mark.unanswered = (set.puzzles.len() as u64).saturating_sub(mark.boards);
        mark.solves = self.wrong_first.filter(|_| mark.boards == 1).and_then(|board| set.solved_by(&board));
        mark.coverage =
            self.roll_call.map(|roll_call| roll_call.finish(self.marker.checker.most)).transpose()?;
        Ok(Mark { notes: self.reader.notes(), ..mark })
    }

    /// The next answer, with `last` set to its number.
    fn next_entry(&mut self) -> Result<Option<Entry>> {
        self.failure.take().map_or_else(|| self.marker.control.check(), Err)?;
        if self.marker.scope == Scope::Last {
            if let Some(tag) = &self.tag {
                let entry = tag.only_board(&mut self.reader, self.marker.expected(), &self.marker.control)?;
                self.last += u64::from(entry.is_some());
                return Ok(entry);
            }
            return Ok(self.reader.last(&self.marker.control)?.map(|(place, entry)| {
                self.last = place;
                entry
            }));
        }
        while let Some(entry) = self.reader.next()? {
            let set = &self.marker.set;
            self.last = match entry.label.filter(|_| set.puzzles.len() > 1) {
                Some(number) => {
                    set.place(number).ok_or_else(|| Cause::NoSuchPuzzle { number }.at(entry.line))? as u64
                }
                None => self.last,
            } + 1;
            if entry.origin != Origin::LeftOpen {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// The checker of the puzzle that is due.
    fn checker(&self, line: u64) -> Result<Checker<'a>> {
        let (Marker { set, checker, .. }, place) = (&self.marker, self.last as usize - 1);
        match (set.puzzles.get(place), self.mark.scores.get(place)) {
            (_, Some(Some(_))) => Err(Cause::AnsweredTwice { number: set.number(place) }.at(line)),
            (Some(puzzle), _) => Ok(Checker::for_puzzle(puzzle).listing(checker.most)),
            _ if set.puzzles.is_empty() => Ok(*checker),
            _ => Err(Cause::TooManyAnswers { number: self.last, puzzles: set.puzzles.len() }.at(line)),
        }
    }

    fn judge(&mut self, mut entry: Entry) -> Result<MarkedBoard> {
        let checker =
            if self.marker.scope == Scope::Last { self.marker.checker } else { self.checker(entry.line)? };
        let report = match checker.puzzle.filter(|_| entry.origin == Origin::NoSolution) {
            Some(puzzle) => {
                entry.board = puzzle.to_board()?;
                let is_right = puzzle.why_impossible(&self.marker.control)?.is_some();
                Report { says_none: Some(is_right), ..Report::of(&entry.board) }
            }
            None => report(&checker, &mut entry)?,
        };
        let Entry { board, line, last_line, origin, is_final, .. } = entry;
        let score =
            if self.marker.gives_credit { checker.score(&board, &report) } else { report.is_valid().into() };
        if let Some(roll_call) = &mut self.roll_call {
            roll_call.add_if(&board, report.is_valid());
        }
        if let Some(slot) = self.mark.scores.get_mut((self.last as usize).wrapping_sub(1)) {
            *slot = Some(score);
            self.wrong_first = (self.mark.boards == 0 && !report.is_valid()).then(|| board.clone());
        }
        let marked =
            MarkedBoard { number: self.last, line, last_line, board, report, score, origin, is_final };
        self.mark.add(&marked);
        Ok(marked)
    }
}

/// The verdict on a board as it was written.
fn report(checker: &Checker, entry: &mut Entry) -> Result<Report> {
    // A grid that stops short lacks the queens of its last rows, as a list does.
    if let Some([height, width]) = checker.shape
        && height == width
        && checker.rules.place == crate::Place::Full
        && u64::from(entry.board.width()) == width
        && u64::from(entry.board.height()) < height
    {
        let (size, short) = (height as u32, &entry.board);
        entry.board = Board::from_squares(size, short.queens())?.with_blocks(short.blocks().to_vec())?;
        entry.stated_size.take_if(|stated| *stated == size);
    }
    let mut report = checker.try_check(&entry.board)?;
    let listed = entry.off_board.listed.iter().copied().take(checker.most).collect();
    report.off_board = Listing { count: entry.off_board.count, listed };
    report.stated_size = entry.stated_size;
    if !report.is_valid() {
        (report.symmetry, report.toroidal) = (None, None);
    }
    Ok(report)
}

impl<R: Read> Iterator for Marking<'_, R> {
    type Item = Result<MarkedBoard>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let marked = self.next_entry().transpose()?.and_then(|entry| self.judge(entry));
        self.has_failed = marked.is_err();
        Some(marked)
    }
}
