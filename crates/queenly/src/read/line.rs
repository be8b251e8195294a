//! Tells lines of data from titles, comments and totals, and takes labels off them.
//!
//! A line that is mostly data is never skipped as a title: it is read, or it is an error.

use super::assemble::Assembler;
use super::lists::ListReader;
use super::text::Piece;
use super::word::{self, is_digits, words};
use super::{Options, drawn, quoted, unreadable};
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
        if self.in_frame
            || is_numbering
            || (trimmed.is_empty() && !text.contains('\t'))
            || drawn::is_border(trimmed)
        {
            self.boards.gap()?;
        } else if let Some(row) = drawn::row(text) {
            self.boards.row(row)?;
        } else if let Some(rows) = drawn::slashed_rows(trimmed) {
            self.boards.end()?;
            rows.into_iter().try_for_each(|row| self.boards.row(row))?;
            self.boards.end()?;
        } else if let Some(width) = letters_in_order(trimmed) {
            self.boards.column_letters(width)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads the data after any label, and says whether there was some.
    fn read_labelled(&mut self, text: &str) -> Result<bool> {
        let line = self.boards.line;
        let text = without_comment(text).trim();
        if text.is_empty() {
            self.boards.gap()?;
            return Ok(false);
        }
        if let Some(pair) = pair_in_words(text) {
            self.boards.numbers(&mut pair.to_vec(), 0)?;
            return Ok(true);
        }
        let (label, rest) = split_label(text);
        if let Some(first) = words(text).next().filter(|first| word::names_constraint(first))
            && (first == "letting" || text.contains(['(', '[']))
        {
            return Err(word::puzzle_file(first, line));
        }
        if !label.is_empty()
            && let Some(row) =
                drawn::row(rest).filter(|row| row.width > 2 && row.filler.is_none() && !row.numeric)
        {
            self.boards.row(row)?;
            return Ok(true);
        }
        if let Some(spaced) = numbers_between_signs(rest) {
            self.lists.read(&spaced, &mut self.boards)?;
            return Ok(true);
        }
        if holds_data(label, rest) {
            self.lists.read(rest, &mut self.boards)?;
            return Ok(true);
        }
        if let Some(stray) = drawn::stray_character(text) {
            let known = "Q is a queen, . is empty and # is blocked";
            return Err(unreadable(line, format!("'{stray}' is not a square of a grid: {known}")));
        }
        self.boards.end()?;
        let mut header = words(text);
        if let (Some(first), Some(second), None) = (header.next(), header.next(), header.next()) {
            self.boards.column_first = word::names_column(first) && word::names_row(second);
        }
        match words(rest).next().and_then(|size| size.parse().ok()) {
            Some(size) if word::names_size(label) => self.boards.size(size, None)?,
            _ => {}
        }
        Ok(false)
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

fn without_comment(text: &str) -> &str {
    if text.trim_start().starts_with(['#', '%']) {
        return "";
    }
    let is_remark =
        |start: &usize| !text[*start..].contains(word::is_bracket) || !text[..*start].contains(['"', '\'']);
    let start =
        ["//", " # ", " % ", "\t#"].iter().filter_map(|marker| text.find(marker)).filter(is_remark).min();
    &text[..start.unwrap_or(text.len())]
}

/// The width of `a b c d`.
fn letters_in_order(text: &str) -> Option<usize> {
    let mut width = 0;
    for word in words(text) {
        let letter = ('a'..='z').nth(width)?;
        word.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])).then_some(())?;
        width += 1;
    }
    (width > 1).then_some(width)
}

/// The row and column of `Queen 3 is at row 2, column 5`.
fn pair_in_words(text: &str) -> Option<[u32; 2]> {
    let words: Vec<&str> = words(text).take(16).collect();
    let after = |names: fn(&str) -> bool| {
        let mut numbers = words.windows(2).filter(|pair| pair[0].len() > 1 && names(pair[0]));
        let number = numbers.next()?[1].trim_end_matches('.').parse().ok();
        number.filter(|&number| number <= Board::MAX_SIZE && numbers.next().is_none())
    };
    (!text.starts_with(['{', '['])).then(|| Some([after(word::names_row)?, after(word::names_column)?]))?
}

/// `2-4-1-3` or `0 -> 3` with spaces for its signs. Three parts would be a date.
fn numbers_between_signs(text: &str) -> Option<String> {
    [("->", 2), ("=>", 2), ("→", 2), ("-", 4), ("/", 4)].into_iter().find_map(|(sign, fewest)| {
        let mut parts = text.split(sign);
        (parts.clone().count() >= fewest && parts.all(|part| is_digits(part.trim())))
            .then(|| text.replace(sign, " "))
    })
}

/// Splits `Solution 3: 2 4 1 3`, `q = [1,3,0,2]`, `3) 2 4 1 3` or `alice,2,4,1,3` before its data.
fn split_label(text: &str) -> (&str, &str) {
    let (first, after_first) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let is_numbering = is_digits(first.trim_start_matches(['[', '(']).trim_end_matches(['.', ')', ']']))
        && first.ends_with(['.', ')', ']'])
        && first.starts_with(['[', '(']) <= first.ends_with([']', ')'])
        && !(first.ends_with('.') && after_first.contains('.'));
    if is_numbering && words(after_first).next().is_some() {
        return (first, after_first.trim());
    }
    if text.starts_with(['[', '(', '{']) && (text.starts_with('{') || opens_list(text)) {
        return ("", text);
    }
    let list =
        text.match_indices(['[', '(', '{']).take(8).map(|(at, _)| at).find(|&at| opens_list(&text[at..]));
    let before_list = &text[..list.unwrap_or(text.len())];
    let is_name = |word: &str| !word::is_data(word) && word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let (label, rest) = match (before_list.rfind([':', '=']), list) {
        (Some(sign), _) => (&text[..sign], &text[sign + 1..]),
        (None, Some(list)) => text.split_at(list),
        (None, None) => {
            let after_names = words(text)
                .take_while(|word| is_name(word))
                .last()
                .map(|last| text.split_at(last.as_ptr().addr() - text.as_ptr().addr() + last.len()));
            let is_list = |rest: &str| longest_run(rest) > 2;
            after_names.filter(|(_, rest)| is_list(rest)).unwrap_or(("", text))
        }
    };
    if longest_run(label) > 2 { ("", text) } else { (label.trim(), rest.trim()) }
}

/// Whether a bracket at the start holds data, and not an aside such as `(8 queens)` or an index.
fn opens_list(text: &str) -> bool {
    let Some((inside, _)) = text[1..].split_once([']', ')', '}']) else { return true };
    let mut words = words(inside);
    inside.contains(['[', '(', '{', '"', '\''])
        || longest_run(inside) > 2
        || (words.clone().count() > 1 || !is_digits(inside)) && words.all(word::is_data)
}

/// The most numbers or chess squares in a row. The parts of a time of day are not a row.
fn longest_run(text: &str) -> usize {
    let runs = |part| {
        words(part).scan(0, |run, word| {
            *run =
                if word::value(word).is_some() || word::chess_square(word).is_some() { *run + 1 } else { 0 };
            Some(*run)
        })
    };
    text.split(':').flat_map(runs).max().unwrap_or(0)
}

/// Whether what follows a label is meant as a board or a part of one.
fn holds_data(label: &str, rest: &str) -> bool {
    let (data, other) = words(rest).fold((0, 0), |(data, other), word| match word::is_data(word) {
        true => (data + 1, other),
        false => (data, other + 1),
    });
    let depth = rest.matches(['[', '(', '{']).count().saturating_sub(rest.matches([']', ')', '}']).count());
    if rest.starts_with(['[', '(', '{'])
        && (depth > 0 && other == 0 || rest.starts_with('{') || data > 1 && opens_list(rest))
        || rest.starts_with("[{")
    {
        return true;
    }
    match (data, other) {
        (0, _) => false,
        // `Row 3: 5` is data, where `Total: 92` and `n = 8` are not.
        (1, 0) => {
            let index = label.trim_start_matches(|character: char| {
                character.is_alphabetic() || " #[(".contains(character)
            });
            let is_indexed = is_digits(index.trim_end_matches([']', ')', '.']));
            label.is_empty()
                || rest.starts_with('[')
                || (is_indexed && !words(rest).any(|word| word.contains('.')))
        }
        (_, 0) => longest_run(rest) > 1 || rest.contains(word::is_bracket),
        _ => {
            longest_run(rest) > 2
                || (data > 2 * other && words(rest).filter(|word| is_digits(word)).count() > 2)
        }
    }
}
