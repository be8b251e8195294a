//! Finds the data in a line that may also hold words: a title, a label or a comment.

use super::word::{self, is_digits, words};
use crate::Board;

pub(super) fn without_comment(text: &str) -> &str {
    if text.trim_start().starts_with(['#', '%']) && !words(text).next().is_some_and(word::is_missing_value) {
        return "";
    }
    let is_remark =
        |start: &usize| !text[*start..].contains(word::is_bracket) || !text[..*start].contains(['"', '\'']);
    let start =
        ["//", " # ", " % ", "\t#"].iter().filter_map(|marker| text.find(marker)).filter(is_remark).min();
    &text[..start.unwrap_or(text.len())]
}

/// The width of `a b c d`.
pub(super) fn letters_in_order(text: &str) -> Option<usize> {
    let mut width = 0;
    for word in words(text) {
        let letter = ('a'..='z').nth(width)?;
        word.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])).then_some(())?;
        width += 1;
    }
    (width > 1).then_some(width)
}

/// The row and column of `Queen 3 is at row 2, column 5`.
pub(super) fn pair_in_words(text: &str) -> Option<[u32; 2]> {
    let words: Vec<&str> = words(text).take(16).collect();
    let after = |names: fn(&str) -> bool| {
        let mut numbers = words.windows(2).filter(|pair| pair[0].len() > 1 && names(pair[0]));
        let number = numbers.next()?[1].trim_end_matches('.').parse().ok();
        number.filter(|&number| number <= Board::MAX_SIZE && numbers.next().is_none())
    };
    (!text.starts_with(['{', '['])).then(|| Some([after(word::names_row)?, after(word::names_column)?]))?
}

/// `2-4-1-3` or `0 -> 3` with spaces for its signs. Three parts would be a date.
pub(super) fn numbers_between_signs(text: &str) -> Option<String> {
    [("->", 2), ("=>", 2), ("→", 2), ("-", 4), ("/", 4)].into_iter().find_map(|(sign, fewest)| {
        let mut parts = text.split(sign);
        (parts.clone().count() >= fewest && parts.all(|part| is_digits(part.trim())))
            .then(|| text.replace(sign, " "))
    })
}

/// Splits `Solution 3: 2 4 1 3`, `q = [1,3,0,2]`, `3) 2 4 1 3` or `alice,2,4,1,3` before its data.
pub(super) fn split_label(text: &str) -> (&str, &str) {
    let (first, after_first) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let is_numbering = is_digits(first.trim_start_matches(['[', '(']).trim_end_matches(['.', ')', ']']))
        && first.ends_with(['.', ')', ']'])
        && first.starts_with(['[', '(']) <= first.ends_with([']', ')'])
        && !(first.ends_with('.') && after_first.contains('.'));
    let is_bullet = matches!(first, "-" | "*" | "•") && longest_run(after_first) > 2;
    if is_bullet || (is_numbering && words(after_first).next().is_some()) {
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
pub(super) fn holds_data(label: &str, rest: &str) -> bool {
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
    let starts_with_numbers =
        rest.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()).take(2).all(is_digits);
    match (data, other) {
        (0, _) => false,
        _ if label.is_empty() && data > 1 && starts_with_numbers => true,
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
