//! Lists of numbers or squares, bare or in brackets, on one line or many.

use super::assemble::Assembler;
use super::row::{Row, Symbol, WIDEST};
use super::word::{self, is_digits};
use super::{Base, drawn, quoted, unreadable};
use crate::{Board, Error, Result};

/// Boards need four levels at most: an object, its boards, their rows, and a call around each number.
const DEEPEST: usize = 16;
/// The only number of ten digits that a board can hold.
const LARGEST: &str = "1000000000";

#[derive(Default)]
pub(super) struct ListReader {
    open: Vec<Bracket>,
    list: List,
    /// The name whose value comes next.
    key: Option<String>,
    /// Commas or semicolons since the last entry.
    commas: u32,
    /// Lists that were closed on this line.
    closed: u32,
    /// Words after a list have begun a remark, which lasts to the end of the line.
    in_remark: bool,
}

struct Bracket {
    closer: u8,
    line: u64,
    inner_lists: u64,
    /// The name of the puzzle constraint that it lies in.
    constraint: Option<String>,
}

/// The innermost list so far.
#[derive(Default)]
struct List {
    numbers: Vec<u32>,
    /// Entries before `numbers`, once one of them has shown that the list is a row of squares.
    symbols: Vec<Symbol>,
    /// How many digits the last number was written with.
    digits: usize,
    /// How many numbers its first line holds, once that has ended.
    first_line: Option<usize>,
    has_semicolons: bool,
    /// Its numbers alternate between row and column, as in `{0: 1, 1: 3}`.
    is_mapping: bool,
    column_first: bool,
}

impl ListReader {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub(super) fn read(&mut self, text: &str, boards: &mut Assembler) -> Result<()> {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii_digit() && self.key.is_none() && !self.in_remark && self.commas < 2 {
                let after = self.plain_numbers(bytes, at);
                if after > at {
                    at = after;
                    continue;
                }
            }
            at += 1;
            match byte {
                b' ' | b'\t' if self.ends_bare_pair(bytes, at) => self.end_list(boards)?,
                b' ' | b'\t' | b'|' | b'`' => {}
                b';' if self.list.numbers.len() > 1 && !self.list.has_semicolons => self.end_list(boards)?,
                b',' | b';' => {
                    self.list.has_semicolons |= byte == b';';
                    self.commas = self.commas.saturating_add(1);
                }
                b':' | b'=' => {
                    self.list.is_mapping |=
                        self.is_open() && self.key.is_none() && !self.list.numbers.is_empty()
                }
                b'(' | b'[' | b'{' => self.open(byte, boards)?,
                b')' | b']' | b'}' => self.close(byte, boards)?,
                b'"' | b'\'' => at += self.string(&text[at..], byte.into(), boards)?,
                _ => at += self.bare_word(&text[at - 1..], boards)? - 1,
            }
        }
        if self.list.numbers.len() > Board::MAX_SIZE as usize {
            return Err(unreadable(
                boards.line,
                "a board has at most 1000000000 rows, and this list is longer",
            ));
        }
        Ok(())
    }

    pub(super) fn end_line(&mut self, boards: &mut Assembler) -> Result<()> {
        if self.is_open() {
            if !self.list.numbers.is_empty() {
                self.list.first_line.get_or_insert(self.list.numbers.len());
            }
            return Ok(());
        }
        self.end_list(boards)?;
        (self.key, self.in_remark) = (None, false);
        // A whole board of pairs may stand on each line.
        if std::mem::take(&mut self.closed) > 2 { boards.gap() } else { Ok(()) }
    }

    pub(super) fn finish(&self) -> Result<()> {
        match self.open.last() {
            Some(bracket) => Err(unreadable(bracket.line, "a bracket opens here and is never closed")),
            None => Ok(()),
        }
    }

    /// Takes numbers of up to nine digits with plain separators, and returns where the last one ends.
    #[inline]
    fn plain_numbers(&mut self, bytes: &[u8], mut at: usize) -> usize {
        let mut end = at;
        loop {
            let (number, digits) = leading_number(&bytes[at..]);
            let follower = bytes.get(at + digits).copied().unwrap_or(b'\n');
            if digits == 0 || !matches!(follower, b' ' | b',' | b'\n' | b']' | b')' | b';' | b'\t') {
                return end;
            }
            self.list.numbers.push(number);
            (self.list.digits, self.commas) = (digits, 0);
            end = at + digits;
            // The separator after the second number may end a pair, so it gets a closer look.
            if !matches!(follower, b' ' | b',') || self.list.numbers.len() == 2 {
                return end;
            }
            at = end + 1;
        }
    }

    /// Whether the space before `at` parts two pairs, as in `1,2 2,4`.
    fn ends_bare_pair(&self, bytes: &[u8], at: usize) -> bool {
        let comma = at.checked_sub(self.list.digits + 2).map(|index| bytes[index]);
        self.list.numbers.len() == 2 && self.commas == 0 && comma == Some(b',') && {
            let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            digits > 0 && bytes.get(at + digits) == Some(&b',')
        }
    }

    fn open(&mut self, opener: u8, boards: &mut Assembler) -> Result<()> {
        let line = boards.line;
        if self.open.len() == DEEPEST {
            return Err(unreadable(line, format!("brackets are nested more than {DEEPEST} deep")));
        }
        match self.list.numbers.len() + self.list.symbols.len() {
            0 => {}
            // One number before a list is its index.
            1 => self.list = List::default(),
            _ => return Err(unreadable(line, "a list holds both numbers and other lists")),
        }
        let outer = self.open.last_mut().and_then(|outer| {
            outer.inner_lists += 1;
            outer.constraint.clone()
        });
        let constraint = self.key.take().filter(|key| word::names_constraint(key)).or(outer);
        let closer = if opener == b'(' { b')' } else { opener + 2 };
        self.open.push(Bracket { closer, line, inner_lists: 0, constraint });
        (self.commas, self.in_remark) = (0, false);
        Ok(())
    }

    fn close(&mut self, closer: u8, boards: &mut Assembler) -> Result<()> {
        let line = boards.line;
        let Some(bracket) = self.open.pop().filter(|bracket| bracket.closer == closer) else {
            return Err(unreadable(line, format!("'{}' closes no bracket", char::from(closer))));
        };
        if let Some(name) = bracket.constraint.filter(|_| !self.list.numbers.is_empty()) {
            return Err(word::puzzle_file(&name, line));
        }
        boards.line = bracket.line;
        self.end_list(boards)?;
        boards.line = line;
        self.closed = self.closed.saturating_add(1);
        self.key = None;
        if bracket.inner_lists > 1 { boards.end() } else { Ok(()) }
    }

    /// Reads from after an opening quote, and returns how much it took.
    fn string(&mut self, text: &str, quote: char, boards: &mut Assembler) -> Result<usize> {
        let Some((inside, after)) = text.split_once(quote) else { return Ok(0) };
        let content = inside.trim();
        if after.trim_start().starts_with(':') && !is_digits(content) {
            self.key = Some(content.to_owned());
        } else if is_digits(content)
            && content.len() > 3
            && self.is_open()
            && self.key.is_none()
            && self.list.numbers.is_empty()
            && let Some(row) = Row::of_run(content)
        {
            boards.row(row)?;
        } else if !content.contains(word::is_separator) {
            self.word(content, boards)?;
        } else if let Some(row) = drawn::row(inside) {
            boards.row(row)?;
        } else if self.key.take().is_none() || word::words(content).all(word::is_data) {
            // A whole list in one string or one cell. It cannot hold its own quote, so this ends.
            self.end_list(boards)?;
            self.read(content, boards)?;
            self.end_list(boards)?;
        }
        Ok(inside.len() + 1)
    }

    /// Reads the word at the start, and returns its length.
    fn bare_word(&mut self, text: &str, boards: &mut Assembler) -> Result<usize> {
        if self.is_open()
            && (text.starts_with("//") || text.starts_with("# ") && !self.list.numbers.is_empty())
        {
            return Ok(text.len());
        }
        let (word, after) = text.split_at(text.find(word::is_separator).unwrap_or(text.len()));
        let is_name = word.starts_with(|first: char| first.is_alphabetic());
        if is_name && (after.starts_with(['(', '[']) || after.trim_start().starts_with([':', '='])) {
            self.key = Some(word.to_owned());
        } else {
            self.word(word, boards)?;
        }
        Ok(word.len())
    }

    fn word(&mut self, word: &str, boards: &mut Assembler) -> Result<()> {
        let line = boards.line;
        if let Some(key) = self.key.take() {
            return self.named_value(&key, word, boards);
        }
        let is_long_binary = word.len() > 9
            && word != LARGEST
            && self.list.numbers.is_empty()
            && word.bytes().all(|byte| byte | 1 == b'1');
        if self.in_remark
            || (word.is_empty() && !self.is_open())
            || (word == "." && self.closed > 0 && !self.is_open())
        {
            return Ok(());
        }
        if let Some(value) = word::value(word).filter(|_| !is_long_binary && !word.starts_with('.')) {
            if self.commas > 1 && !self.list.numbers.is_empty() {
                return Err(unreadable(line, format!("a number is missing before {}", quoted(word))));
            }
            self.list.numbers.push(word::index(word, value, line)?);
            self.list.digits = if is_digits(word) { word.len() } else { 0 };
        } else if let Some((file, rank)) = word::chess_square(word).filter(|_| self.list.numbers.is_empty()) {
            boards.chess_square(file, rank)?;
            self.closed = self.closed.saturating_add(1);
        } else if let Some(symbol) = Symbol::of_word(word) {
            self.list.numbers_to_symbols().ok_or_else(|| not_a_number(word, line))?;
            self.list.symbols.push(symbol);
            if self.list.symbols.len() > WIDEST {
                return Err(unreadable(line, format!("a row has more than {WIDEST} squares")));
            }
        } else if let Some(row) = Row::of_run(word).filter(|_| self.list.numbers.is_empty()) {
            boards.row(Row { numeric: is_long_binary, is_one_number: is_long_binary, ..row })?;
        } else if self.closed > 0
            && !self.is_open()
            && self.list.numbers.is_empty()
            && !word.contains(char::is_numeric)
        {
            self.in_remark = true;
        } else {
            return Err(not_a_number(word, line));
        }
        self.commas = 0;
        Ok(())
    }

    /// Of an object's single values, only the size and a queen's row and column matter.
    fn named_value(&mut self, key: &str, word: &str, boards: &mut Assembler) -> Result<()> {
        let Some(value) = word::value(word) else { return Ok(()) };
        if word::names_size(key) {
            // Queenly's JSON puzzles count from 0, even with no queen on the first row or column.
            boards.size(word::index(word, value, boards.line)?, Some(Base::Zero))?;
        } else if word::names_row(key) || word::names_column(key) {
            self.list.column_first |= self.list.numbers.is_empty() && word::names_column(key);
            self.list.numbers.push(word::index(word, value, boards.line)?);
        }
        Ok(())
    }

    fn end_list(&mut self, boards: &mut Assembler) -> Result<()> {
        let list = &mut self.list;
        if list.column_first {
            list.numbers.reverse();
        }
        let length = list.numbers.len();
        let is_matrix = |width: &usize| {
            *width > 1
                && width.checked_mul(*width) == Some(length)
                && list.numbers.iter().all(|&number| number < 2)
        };
        if !list.symbols.is_empty() {
            list.numbers_to_symbols()
                .ok_or_else(|| unreadable(boards.line, "a list mixes numbers and squares"))?;
            boards.row(list.symbols.drain(..).collect())?;
        } else if let Some(width) = if list.is_mapping { Some(2) } else { list.first_line.filter(is_matrix) }
        {
            list.numbers.chunks(width).try_for_each(|part| boards.numbers(&mut part.to_vec(), 0))?;
            boards.end()?;
        } else {
            boards.numbers(&mut list.numbers, list.digits)?;
        }
        list.numbers.clear();
        (list.first_line, list.has_semicolons, list.is_mapping, list.column_first) =
            (None, false, false, false);
        self.commas = 0;
        Ok(())
    }
}

impl List {
    fn numbers_to_symbols(&mut self) -> Option<()> {
        for number in self.numbers.drain(..) {
            self.symbols.push(Symbol::of_number(number)?);
        }
        Some(())
    }
}

fn not_a_number(word: &str, line: u64) -> Error {
    unreadable(line, format!("expected a number, and found {}", quoted(word)))
}

/// The value and length of the digits at the start, up to nine of them.
#[inline(always)]
fn leading_number(bytes: &[u8]) -> (u32, usize) {
    let Some((&word, rest)) = bytes.split_first_chunk::<8>() else {
        let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
        return digits
            .fold((0, 0), |(number, length), digit| (number * 10 + u32::from(digit - b'0'), length + 1));
    };
    // Eight bytes at once, which spares a branch on each number's length.
    let every = |byte: u8| u64::from_le_bytes([byte; 8]);
    let digits = u64::from_le_bytes(word) ^ every(b'0');
    let length = ((digits | digits.wrapping_add(every(0x76))) & every(0x80)).trailing_zeros() / 8;
    let digits = digits.unbounded_shl(64 - 8 * length);
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    let number = (fours as u32) * 10_000 + (fours >> 32) as u32;
    match rest.first() {
        Some(ninth @ b'0'..=b'9') if length == 8 => (number * 10 + u32::from(ninth - b'0'), 9),
        _ => (number, length as usize),
    }
}
