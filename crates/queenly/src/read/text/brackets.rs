//! Gives each innermost list one line: joins a list that runs over several, and splits a line that holds many.

use std::collections::VecDeque;

use super::{Sign, Text};
use crate::Result;
use crate::read::vocabulary::Senses;
use crate::read::{Cause, symbols};

const OPEN: [char; 3] = ['[', '(', '{'];
const CLOSE: [char; 3] = [']', ')', '}'];

/// Whether a text has no word outside quotes, other than a value such as `true` or `None`.
fn is_data(text: &str) -> bool {
    let words = text.split(['"', '\'']).step_by(2).flat_map(|part| part.split(|c: char| !c.is_alphabetic()));
    words.filter(|word| word.len() > 1).all(|word| Senses::of(word).has(Senses::MISSING | Senses::TRUTH))
}

/// The line with those that close its last bracket, and the lines that were taken and not used.
pub(super) fn join(
    mut first: Text,
    mut next: impl FnMut() -> Result<Option<Text>>,
) -> Result<(Text, Vec<Text>)> {
    let last = first.text.rfind(|character| OPEN.contains(&character) || CLOSE.contains(&character));
    let inside = match last.map(|at| first.text[at..].split_at(1)) {
        Some(("[" | "(" | "{", inside)) if is_data(inside) => inside,
        // SMT-LIB puts a value below its name.
        Some((_, " Int" | " Bool")) => "",
        _ => return Ok((first, Vec::new())),
    };
    let has_numbers =
        inside.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count() > 1;
    let mut taken = Vec::<Text>::new();
    while let Some(text) = next()? {
        let end = text.text.find(|character| OPEN.contains(&character) || CLOSE.contains(&character));
        let (inside, rest) = text.text.split_at(end.unwrap_or(text.text.len()));
        let (goes_on, closes) = (text.sign.is_none() && is_data(inside), rest.starts_with(CLOSE));
        taken.push(text);
        if goes_on && closes {
            taken.iter().for_each(|text| first.text.extend(["\n", &text.text]));
            return Ok((first, Vec::new()));
        }
        if !goes_on || end.is_some() {
            break;
        }
    }
    Ok((if has_numbers { first.with_sign(Sign::Fault(Cause::Unclosed)) } else { first }, taken))
}

/// The spans of the brackets that have none inside them.
fn innermost(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut open = None;
    text.bytes().enumerate().filter_map(move |(at, byte)| match byte {
        b'[' | b'(' | b'{' => open.replace(at).and(None),
        b']' | b')' | b'}' => open.take().map(|start| (start, at + 1)),
        _ => None,
    })
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|[](){}".contains(c)).filter(|field| !field.is_empty())
}

pub(super) fn split(text: Text, out: &mut VecDeque<Text>) {
    let whole = &text.text[..];
    let lists: Vec<_> = innermost(whole).collect();
    let is_between = |text: &str| text.chars().all(|c| c.is_whitespace() || ",;[]{}()".contains(c));
    // Pairs of numbers are squares, and single cells make a row. Each stays with its fellows.
    let is_row = |&(start, end): &(usize, usize)| match fields(&whole[start..end]).collect::<Vec<_>>()[..] {
        [] | [_] | [_, ".", _] => false,
        [one, other] => [one, other].iter().all(|field| !field.contains(|c: char| c.is_ascii_digit())),
        _ => is_data(&whole[start..end]) || whole[start..end].contains(','),
    };
    let is_table =
        lists.iter().all(is_row) && lists.windows(2).all(|two| is_between(&whole[two[0].1..two[1].0]));
    let (start, end) = match lists[..] {
        [] => (0, whole.len()),
        [.., (_, end)] if is_table => (lists[0].0, end),
        [.., last] if lists.len() == 1 || rows(&whole[last.0..last.1]).is_some() => last,
        _ => return out.push_back(text.with(whole.replace('\n', " "))),
    };
    let is_bare = lists.is_empty();
    let start = if is_bare { whole.rfind(':').map_or(0, |colon| colon + 1) } else { start };
    let spans =
        if is_bare { vec![(start, end)] } else { lists.into_iter().filter(|list| list.0 >= start).collect() };
    if spans.len() == 1 && rows(&whole[start..end]).is_none() {
        return out.push_back(text.with(whole.replace('\n', " ")));
    }
    let beside =
        |part: &str| (!is_between(part)).then(|| text.with(part.trim_matches(|c| "[]{}() ".contains(c))));
    out.extend(beside(&whole[..start]));
    let mut done = start;
    for (start, end) in spans {
        if whole[done..start].contains(CLOSE) {
            out.push_back(text.with_sign(Sign::GroupCloses));
        }
        match rows(&whole[start..end]) {
            Some(rows) => out.extend(
                rows.into_iter().map(|row| text.with(row)).chain([text.with_sign(Sign::GroupCloses)]),
            ),
            None => out.push_back(text.with(whole[start..end].replace('\n', " "))),
        }
        done = end;
    }
    out.extend(whole[end..].contains(CLOSE).then(|| text.with_sign(Sign::GroupCloses)));
    out.extend(beside(&whole[end..]));
}

/// The rows of a board, or the boards, that one list holds.
fn rows(list: &str) -> Option<Vec<String>> {
    let inside = list.trim().trim_start_matches(OPEN).trim_end_matches(CLOSE);
    let parts = |separators: &[char]| -> Vec<&str> {
        inside.split(separators).map(str::trim).filter(|part| !part.is_empty()).collect()
    };
    let owned = |parts: Vec<&str>| Some(parts.into_iter().map(String::from).collect());
    // MATLAB and MiniZinc. Lines are rows only if they make a square, since a long list is wrapped as it falls.
    for separator in [';', '|', '\n'].into_iter().filter(|&separator| inside.contains(separator)) {
        let rows = parts(&[separator]);
        let width = rows.first().map_or(0, |row| fields(row).count());
        let is_row = |row: &&str| fields(row).count() == width && is_data(row) && !row.contains('"');
        let is_inside = inside.len() < list.trim().len();
        let may_split =
            if separator == ';' { !inside.contains(";;") } else { is_inside && rows.len() == width };
        if rows.len() > 1 && width > 2 && may_split && rows.iter().all(is_row) {
            return owned(rows);
        }
    }
    if let Some(rows) = fen(inside.split_whitespace().next()?).filter(|_| is_fen_record(inside)) {
        return Some(rows);
    }
    // Strings that are each a row or a board.
    let is_quoted = inside.trim().starts_with(['"', '\'']) && inside.len() < list.trim().len();
    let rows: Vec<&str> = match is_quoted {
        true => inside.split(['"', '\'']).skip(1).step_by(2).collect(),
        false if inside.contains("  ") => return None,
        false => parts(&[',', ' ', '/']),
    };
    let width = |row: &&str| row.chars().filter(|c| !c.is_whitespace()).count();
    let is_drawn =
        |row: &&str| row.chars().all(symbols::is_square) && row.contains(symbols::is_plainly_empty);
    let is_row =
        |row: &&str| width(row) == rows.len() && (is_quoted && !row.contains(['(', ',']) || is_drawn(row));
    let is_short =
        is_quoted && rows.iter().all(|row| is_drawn(row) && width(row) > 3 && row.len() == rows[0].len());
    let are_lists = is_quoted && rows.iter().all(|row| fields(row).count() > 3 && is_data(row));
    (rows.len() > 1 && (rows.len() > 2 || !is_quoted) && rows.iter().all(is_row)
        || rows.len() > 1 && (are_lists || is_short))
        .then(|| owned(rows))?
}

fn is_fen_record(text: &str) -> bool {
    matches!(text.split_whitespace().nth(1), None | Some("w" | "b"))
}

/// The rows of a position in Forsyth-Edwards Notation, where a number is so many empty squares.
fn fen(field: &str) -> Option<Vec<String>> {
    let is_fen =
        field.contains('/') && field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'Q' | b'q' | b'/'));
    let row = |rank: &str| {
        let gap = |digits: &str| {
            if digits.is_empty() { Some(0) } else { digits.parse().ok().filter(|&gap| gap <= 10_000) }
        };
        let gaps = rank.split(['Q', 'q']).map(|digits| gap(digits).map(|gap| ".".repeat(gap)));
        Some(gaps.collect::<Option<Vec<_>>>()?.join("Q"))
    };
    let ranks = || field.split('/');
    let is_empty_board = || ranks().all(|rank| rank.parse() == Ok(ranks().count()));
    (is_fen && ranks().count() <= 10_000 && (field.contains(['Q', 'q']) || is_empty_board()))
        .then(|| ranks().map(row).collect())?
}
