//! The lines ahead, as far as anyone has looked.

use std::collections::VecDeque;
use std::io::Read;

use super::Expected;
use super::line::{self, Line};
use super::text::Texts;
use super::text::source::Source;
use crate::Error;

pub(super) trait Window {
    /// The line so many from the first that has not been taken.
    fn peek(&mut self, ahead: usize) -> Option<&mut Line>;

    /// The lines that have been peeked at.
    fn lines(&self) -> &VecDeque<Line>;

    /// Takes the first line, whose data have been read. What they leave of it is still to be accounted for.
    fn take(&mut self) -> Line;

    /// Drops so many lines, which have been read whole.
    fn skip(&mut self, lines: usize);

    /// The place of the first line from here on that is not a gap, if it is near.
    fn after_gaps(&mut self, start: usize) -> Option<usize> {
        (start..start + 8).find(|&at| self.peek(at).is_some_and(|line| !line.is_gap()))
    }
}

pub(super) struct Lines<R> {
    texts: Texts<R>,
    expected: Expected,
    ahead: VecDeque<Line>,
    /// How many lines are no longer ahead.
    pub(super) behind: u64,
    /// Where the last of them ends.
    pub(super) last_line: u64,
    /// The first doubt about what was left of a line that has been taken.
    pub(super) doubt: Option<Error>,
    /// Why nothing more can be read.
    pub(super) failure: Option<Error>,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: Source<R>, expected: Expected) -> Self {
        let (texts, ahead) = (Texts::new(source), VecDeque::new());
        Self { texts, expected, ahead, behind: 0, last_line: 0, doubt: None, failure: None, has_ended: false }
    }
}

impl<R: Read> Window for Lines<R> {
    fn peek(&mut self, ahead: usize) -> Option<&mut Line> {
        while self.ahead.len() <= ahead && !self.has_ended {
            let scanned = self.texts.next().and_then(|text| {
                self.ahead.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                text.map(|text| {
                    line::scan(text, &self.expected, &mut self.texts.source.bulks, &mut self.ahead)
                })
                .transpose()
            });
            if let (Ok(Some(())), Some(line)) = (&scanned, self.ahead.back_mut()) {
                line.last_number = self.texts.last_line;
            }
            self.has_ended = !matches!(scanned, Ok(Some(())));
            self.failure = scanned.err();
        }
        self.ahead.get_mut(ahead)
    }

    fn lines(&self) -> &VecDeque<Line> {
        &self.ahead
    }

    fn take(&mut self) -> Line {
        self.behind += 1;
        let mut line = self.ahead.pop_front().unwrap_or_default();
        self.last_line = line.last_number;
        self.doubt =
            self.doubt.take().or_else(|| line.remark.doubt.take().map(|doubt| doubt.at(line.number)));
        line
    }

    fn skip(&mut self, lines: usize) {
        self.behind += lines as u64;
        self.last_line =
            self.ahead.drain(..lines).next_back().map_or(self.last_line, |line| line.last_number);
    }
}
