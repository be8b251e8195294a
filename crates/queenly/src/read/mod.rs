//! Reads boards in the forms that people and programs write them.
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
//! Text passes through four stages: `text` cuts it into clean lines, `line` and `prose` find the data,
//! `drawn` and `lists` turn data into rows, and `assemble` decides which rows make a board.

mod assemble;
mod columns;
mod coordinates;
mod drawn;
mod grid;
mod line;
mod lists;
mod options;
mod prose;
mod row;
mod text;
mod word;

use std::io::Read;

use line::LineReader;
pub use options::{Base, Form, Options, Star};
use text::Pieces;
pub use text::decode;

use crate::{Board, Error, Result};

/// All the boards in a text. There is at least one, or an error.
pub fn boards(text: &str, options: Options) -> Result<Vec<Board>> {
    Reader::new(text.as_bytes(), options).collect()
}

/// The boards of a file or stream, one at a time, holding no more than the board in hand.
///
/// It ends after the first error. Input without any board is an error too.
pub struct Reader<R> {
    pieces: Pieces<R>,
    lines: LineReader,
    line: u64,
    ended: bool,
    failure: Option<Error>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte order mark. The source needs no buffer.
    pub fn new(source: R, options: Options) -> Self {
        Self {
            pieces: Pieces::new(source),
            lines: LineReader::new(options),
            line: 0,
            ended: false,
            failure: None,
        }
    }

    /// The line, counted from 1, on which the board last returned starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    fn advance(&mut self) -> Result<()> {
        match self.pieces.next()? {
            Some(piece) => self.lines.read(piece),
            None => {
                self.ended = true;
                self.lines.finish()
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        loop {
            if let Some((line, board)) = self.lines.take_board() {
                self.line = line;
                return Some(Ok(board));
            }
            if self.ended {
                return self.failure.take().map(Err);
            }
            if let Err(error) = self.advance() {
                (self.ended, self.failure) = (true, Some(error));
            }
        }
    }
}

fn unreadable(line: u64, cause: impl Into<String>) -> Error {
    Error::Unreadable { line, cause: cause.into() }
}

/// The user's text for a message, cut to a readable length.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None => format!("'{text}'"),
    }
}
