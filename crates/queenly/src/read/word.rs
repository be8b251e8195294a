//! What one word of input can be.

use super::row::{Row, Symbol};
use super::{quoted, unreadable};
use crate::{Board, Error, Result};

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'' | ':' | '=' | '`') || is_bracket(character)
}

pub(super) fn is_bracket(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a word written as a number in any way: `3`, `-1`, `3.` or `3.0e+00`.
pub(super) fn value(word: &str) -> Option<f64> {
    word.contains(|character: char| character.is_ascii_digit()).then(|| word.parse().ok())?
}

/// A value that can be a row, a column or a size.
pub(super) fn index(word: &str, value: f64, line: u64) -> Result<u32> {
    let cause = match value {
        _ if value < 0.0 => "is negative: rows and columns count from 0 or 1",
        _ if value > Board::MAX_SIZE.into() => "is too large: boards go up to 1000000000 rows",
        _ if value.fract() != 0.0 => "is not a whole number",
        _ => return Ok(value as u32),
    };
    Err(unreadable(line, format!("{} {cause}", quoted(word))))
}

/// The file and rank, both from 1, of `d8` or `Qd8`.
pub(super) fn chess_square(word: &str) -> Option<(u32, u32)> {
    let bare = |word: &str| {
        let (file, rank) = word.split_at_checked(1)?;
        let file = file.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let rank = rank.parse().ok().filter(|number| is_digits(rank) && (1..=26).contains(number))?;
        Some((u32::from(file - b'a') + 1, rank))
    };
    let word = word.strip_suffix('.').unwrap_or(word);
    bare(word).or_else(|| bare(word.strip_prefix(['Q', 'q', '♛', '♕'])?))
}

/// Whether a word could be part of a board.
pub(super) fn is_data(word: &str) -> bool {
    value(word).is_some()
        || is_missing_value(word)
        || chess_square(word).is_some()
        || Symbol::of_word(word).is_some()
        || Row::of_run(word).is_some()
}

/// What programs and spreadsheets write for a value that they lack. It is a fault, never a label.
pub(super) fn is_missing_value(word: &str) -> bool {
    is_one_of(word, &["nan", "na", "n/a", "#n/a", "null", "none", "inf", "infinity", "undefined"])
        || (word.starts_with('#') && word.ends_with(['!', '?']))
}

fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

pub(super) fn names_size(word: &str) -> bool {
    is_one_of(word, &["n", "size", "board size", "board_size"])
}

pub(super) fn names_serial_number(word: &str) -> bool {
    is_one_of(word, &["id", "no", "no.", "nr", "number", "index", "solution", "queen", "序号"])
}

pub(super) fn names_row(word: &str) -> bool {
    is_one_of(word, &["row", "r", "y", "行"])
}

pub(super) fn names_column(word: &str) -> bool {
    is_one_of(word, &["column", "col", "c", "x", "列"])
}

/// Whether a name belongs to a puzzle file, whose pairs must not be taken for queens.
pub(super) fn names_constraint(word: &str) -> bool {
    is_one_of(word, &["letting", "block", "blocks", "diags", "numdiags", "num"])
}

pub(super) fn puzzle_file(word: &str, line: u64) -> Error {
    let word = quoted(word);
    unreadable(
        line,
        format!("{word} belongs to a puzzle file, which is given to `solve` or `check --problem`"),
    )
}
