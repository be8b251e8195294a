//! Reads boards and puzzles in the forms that people and programs write them.
//!
//! ```
//! use queenly::read::{self, Options};
//!
//! let boards = read::boards("My answers:\n2 4 1 3\n(2, 0, 3, 1)\nb4 d3 a2 c1\n", Options::default())?;
//! assert_eq!(boards.len(), 3);
//! assert_eq!(boards[1].columns(), Some(&[2, 0, 3, 1][..]));
//! assert_eq!(boards[0], boards[2]);
//! # Ok::<(), queenly::Error>(())
//! ```
//!
//! A reading accounts for the whole text. Whatever it leaves over is plainly harmless, or the text is refused with
//! a line and a [`Cause`].

mod answers;
mod cause;
mod claim;
mod colours;
mod either;
mod entry;
mod forms;
mod line;
mod notes;
mod numbers;
mod options;
mod picture;
pub(crate) mod problem;
mod resolve;
mod squares;
mod symbols;
mod text;
mod vocabulary;
mod window;

use std::io::Read;

pub(crate) use answers::Answers;
pub use cause::{About, Cause, Note, Quote};
pub use either::{Reading, answers_or_problem, shows_regions};
pub(crate) use entry::{Entry, Origin};
pub use options::{Base, Form, Options, Star};
pub(crate) use options::{Expected, Purpose};
pub use picture::{Scan, picture_format};
pub use problem::{ReadOptions, looks_like_problem};
use text::source::Source;
pub use text::source::decode;
pub(crate) use text::tagged::{last_tagged, line_starts};

use crate::{Board, Result};

/// All the boards in a text. There is at least one, or an error.
pub fn boards(text: &str, options: Options) -> Result<Vec<Board>> {
    Reader::of_text(text, options).collect()
}

/// The boards of a file or stream, one at a time, holding little more than the board in hand.
///
/// It ends after the first error. Input without any board is an error too.
pub struct Reader<R> {
    answers: Answers<R>,
    /// Where the last board starts, or 0 before the first.
    line: u64,
    is_spent: bool,
}

impl<'a> Reader<&'a [u8]> {
    /// Reads a string, which needs no decoding.
    pub fn of_text(text: &'a str, options: Options) -> Self {
        Self::start(Source::of_text(text.as_bytes()), Expected { options, ..Expected::default() })
    }
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte order mark. The source needs no buffer.
    pub fn new(source: R, options: Options) -> Self {
        Self::start(Source::of_bytes(source), Expected { options, ..Expected::default() })
    }

    fn start(source: Source<R>, expected: Expected) -> Self {
        Self { answers: Answers::new(source, expected), line: 0, is_spent: false }
    }

    /// The line, counted from 1, on which the board last returned starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What there is to say about the text so far, beside its boards.
    ///
    /// ```
    /// use queenly::read::{Options, Reader};
    ///
    /// let mut reader = Reader::new("2 4 1 3\nTook 12 ms\n".as_bytes(), Options::default());
    /// assert_eq!(reader.by_ref().count(), 1);
    /// assert_eq!(reader.notes()[0].line, 2);
    /// ```
    pub fn notes(&self) -> Vec<Note> {
        self.answers.notes()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        if self.is_spent {
            return None;
        }
        let next = match self.answers.next() {
            Ok(None) if self.line == 0 => Some(Err(self.answers.no_board())),
            next => next.transpose().map(|entry| entry.inspect(|entry| self.line = entry.line)?.into_board()),
        };
        self.is_spent = !matches!(next, Some(Ok(_)));
        next
    }
}
