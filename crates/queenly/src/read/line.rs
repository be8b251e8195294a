//! Tells lines of data from titles, comments and totals, and takes labels off them.
//!
//! A line that is mostly data is never skipped as a title: it is read, or it is an error.

use super::assemble::Assembler;
use super::lists::ListReader;
use super::row::WIDEST;
use super::text::Piece;
use super::word::{self, is_digits, words};
use super::{Options, drawn, prose, quoted, unreadable};
use crate::{Board, Result};

pub(super) struct LineReader {
    lists: ListReader,
    boards: Assembler,
    /// Within the frame of Queenly's own board.
    in_frame: bool,
    /// The first line that was skipped, for the error if nothing else comes.
    first_title: Option<(u64, String)>,
}

impl LineReader {
    pub(super) fn new(options: Options) -> Self {
        Self {
            lists: ListReader::default(),
            boards: Assembler::new(options),
            in_frame: false,
            first_title: None,
        }
    }

    pub(super) fn take_board(&mut self) -> Option<(u64, Board)> {
        self.boards.take()
    }

    pub(super) fn read(&mut self, piece: Piece) -> Result<()> {
        let Piece { text, line, starts_line, ends_line } = piece;
        self.boards.line = line;
        // Files of one number a line can have a billion lines. This way past the list reader halves their time.
        if starts_line
            && !self.lists.is_open()
            && let Some(number) = short_number(text)
        {
            return self.boards.single(number, text.len());
        }
        if !starts_line || self.lists.is_open() || is_plain_list(text) {
            self.lists.read(text, &mut self.boards)?;
        } else if !self.read_drawing(text)? && !self.read_labelled(text)? {
            if !ends_line {
                return Err(unreadable(
                    line,
                    format!("{} starts a huge line that is no board", quoted(text)),
                ));
            }
            self.first_title.get_or_insert_with(|| (line, quoted(text.trim())));
        }
        if ends_line { self.lists.end_line(&mut self.boards) } else { Ok(()) }
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.lists.finish()?;
        self.boards.end()?;
        match &self.first_title {
            _ if self.boards.count() > 0 => Ok(()),
            Some((line, title)) => Err(unreadable(*line, format!("found no board: {title} is not one"))),
            None => Err(unreadable(1, "found no board: the input is empty")),
        }
    }

    /// Reads a blank line or a part of a drawn board, and says whether it was one.
    fn read_drawing(&mut self, text: &str) -> Result<bool> {
        let trimmed = text.trim();
        if self.in_frame
            && let Some(row) = drawn::framed_row(trimmed)
        {
            self.boards.row(row)?;
            return Ok(true);
        }
        if !trimmed.is_empty() {
            self.in_frame = drawn::is_frame_top(trimmed);
        }
        let is_numbering =
            trimmed.strip_prefix('#').is_some_and(|rest| is_digits(rest.trim_matches([' ', ':'])));
        if trimmed.is_empty() && !text.contains('\t') {
            self.boards.blank_line()?;
        } else if self.in_frame || is_numbering || drawn::is_border(trimmed) {
            self.boards.gap()?;
        } else if let Some(row) = drawn::row(text) {
            self.boards.row(row)?;
        } else if let Some(rows) = drawn::slashed_rows(trimmed) {
            self.boards.end()?;
            rows.into_iter().try_for_each(|row| self.boards.row(row))?;
            self.boards.end()?;
        } else if let Some(width) = prose::letters_in_order(trimmed) {
            self.boards.column_letters(width)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads the data after any label, and says whether there was some.
    fn read_labelled(&mut self, text: &str) -> Result<bool> {
        let line = self.boards.line;
        let text = prose::without_comment(text).trim();
        if text.is_empty() {
            self.boards.gap()?;
            return Ok(false);
        }
        if text.starts_with("<svg") {
            return Err(unreadable(line, "this is a picture, and only text formats can be read"));
        }
        if self.read_table_header(text)? {
            return Ok(false);
        }
        if let Some(pair) = prose::pair_in_words(text) {
            self.boards.numbers(&mut pair.to_vec(), 0)?;
            return Ok(true);
        }
        let (label, rest) = prose::split_label(text);
        if let Some(first) = words(text).next().filter(|first| word::names_constraint(first))
            && (first == "letting" || text.contains(['(', '[']))
        {
            return Err(word::puzzle_file(first, line));
        }
        if let Some(row) =
            drawn::row(rest).filter(|row| row.width > 2 && row.filler.is_none() && !row.numeric)
        {
            self.boards.row(row)?;
            return Ok(true);
        }
        if let Some(spaced) = prose::numbers_between_signs(rest) {
            self.lists.read(&spaced, &mut self.boards)?;
            return Ok(true);
        }
        if prose::holds_data(label, rest) {
            self.lists.read(rest, &mut self.boards)?;
            return Ok(true);
        }
        if let Some(stray) = drawn::stray_character(text) {
            let known = "Q is a queen, . is empty and # is blocked";
            return Err(unreadable(line, format!("'{stray}' is not a square of a grid: {known}")));
        }
        self.boards.end()?;

        match words(rest).next().and_then(|size| size.parse().ok()) {
            Some(size) if word::names_size(label) => self.boards.size(size, None)?,
            _ => {}
        }
        Ok(false)
    }

    /// Takes note of a header like `column,row` or `id,a,b,c,d`, and says whether it was one.
    fn read_table_header(&mut self, text: &str) -> Result<bool> {
        let names: Vec<&str> = words(text).take(WIDEST).collect();
        let is_numbered =
            names.len() > 2 && word::names_serial_number(names[0]) && text.contains([',', ';', '\t']);
        let column_first = matches!(names[usize::from(is_numbered)..], [first, second] if word::names_column(first) && word::names_row(second));
        let is_header = (is_numbered || column_first)
            && !text.contains([':', '[', '('])
            && names.iter().all(|name| name.starts_with(char::is_alphabetic));
        if is_header {
            self.boards.end()?;
            (self.boards.numbered_width, self.boards.column_first) =
                (is_numbered.then_some(names.len()), column_first);
        }
        Ok(is_header)
    }
}

fn short_number(text: &str) -> Option<u32> {
    let append = |number: u32, byte: u8| byte.is_ascii_digit().then(|| number * 10 + u32::from(byte - b'0'));
    (1..=9).contains(&text.len()).then(|| text.bytes().try_fold(0, append))?
}

/// The lines that come by the million, which need no closer look.
fn is_plain_list(text: &str) -> bool {
    let all = |allowed: fn(u8) -> bool| text.bytes().fold(true, |all, byte| all & allowed(byte));
    match text.as_bytes() {
        [b'0'..=b'9', ..] => all(|byte| matches!(byte, b'0'..=b'9' | b' ')),
        [b'[' | b'(', b'0'..=b'9', b'0'..=b'9' | b',', ..] => {
            text.ends_with([']', ')'])
                && all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'(' | b')' | b'[' | b']'))
        }
        _ => false,
    }
}
