//! The words, numbers and symbols of a line.

use std::ops::Range;

use logos::Logos;

use crate::Board;
use crate::read::text::bulk::{self, Bulks};
use crate::read::vocabulary::Senses;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Logos, Clone, Copy)]
#[logos(skip r"[ \t]+")]
enum Lexeme {
    #[regex(r"[0-9]+")]
    Digits,
    #[regex(r"[0-9]+\.[0-9]+([eE][-+]?[0-9]+)?")]
    Decimal,
    #[regex(r"(np|numpy)\.u?int[0-9]+\(-?[0-9]+\)")]
    NumPy,
    /// A date, a time, a version or a range.
    #[regex(r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}")]
    #[regex(r"[0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,][0-9]{3,9})?")]
    #[regex(r"[0-9]+\.[0-9]+(\.[0-9]+)+|[0-9]+\.\.[0-9]+")]
    Figure,
    #[regex(r"[A-Za-z\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{24f}\u{370}-\u{52f}]+")]
    Word,
    #[regex(r"[^ \t]", priority = 0)]
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number(u32),
    Negative(u32),
    Fraction,
    TooLarge,
    Figure,
    Word(Senses),
    Symbol(char),
    /// The mark of a long list, or of many pairs.
    BulkList(char),
    BulkPairs(char),
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// The width of the space before it.
    pub(super) space: u16,
    /// A recogniser has accounted for it.
    pub(super) is_used: bool,
}

impl Token<'_> {
    pub(super) fn number(&self) -> Option<u32> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub(super) fn symbol(&self) -> Option<char> {
        if let Kind::Symbol(symbol) = self.kind { Some(symbol) } else { None }
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    pub(super) fn has_digits(&self) -> bool {
        !matches!(self.kind, Kind::Word(_) | Kind::Symbol(_))
    }

    pub(super) fn senses(&self) -> Senses {
        if let Kind::Word(senses) = self.kind { senses } else { Senses::empty() }
    }

    pub(super) fn means(&self, senses: Senses) -> bool {
        self.senses().has(senses)
    }

    /// Whether it is one of these symbols.
    pub(super) fn is(&self, symbols: &str) -> bool {
        self.symbol().is_some_and(|symbol| symbols.contains(symbol))
    }

    /// Whether it is one of these words, which have spaces between them.
    pub(super) fn says(&self, words: &str) -> bool {
        self.is_word()
            && words
                .as_bytes()
                .split(|&byte| byte == b' ')
                .any(|word| word.eq_ignore_ascii_case(self.text.as_bytes()))
    }

    /// A word of one letter, as a number from 1.
    pub(super) fn letter(&self) -> Option<u32> {
        match self.text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
            }
            _ => None,
        }
    }
}

pub(super) fn of<'a>(text: &'a str, bulks: &Bulks) -> Vec<Token<'a>> {
    let (mut tokens, mut end) = (Vec::<Token>::with_capacity(text.len().min(64) / 2 + 1), 0);
    for (lexeme, span) in Lexeme::lexer(text).spanned() {
        let (slice, gap) = (&text[span.clone()], &text[end..span.start]);
        let space = if gap == "\t" { 4 } else { gap.len().min(99) as u16 };
        let mut token = Token {
            kind: kind(lexeme.unwrap_or(Lexeme::Other), slice, bulks),
            text: slice,
            space,
            is_used: false,
        };
        // A dash is a sign only where it joins nothing to the number.
        let is_sign = |dash: &Token, before: Option<&Token>| {
            dash.is("-") && before.is_none_or(|before| dash.space > 0 || before.is("[({<,;:=|"))
        };
        if let (Kind::Number(number), 0, [before @ .., dash]) = (token.kind, space, &tokens[..])
            && is_sign(dash, before.last())
        {
            token = Token { kind: Kind::Negative(number), text: &text[span.start - 1..span.end], ..*dash };
            tokens.pop();
        }
        tokens.push(token);
        end = span.end;
    }
    mark_days(&mut tokens);
    tokens
}

/// The number beside a month is a day, and so neither a size nor half of a square.
fn mark_days(tokens: &mut [Token]) {
    let is_month = |token: &Token| {
        token.text.len() > 2
            && MONTHS
                .iter()
                .any(|month| month.starts_with(token.text) && [3, month.len()].contains(&token.text.len()))
    };
    for at in 0..tokens.len() {
        if is_month(&tokens[at]) {
            let mut beside = [at.wrapping_sub(1), at + 1].into_iter();
            let day = beside.find(|&at| matches!(tokens.get(at).and_then(Token::number), Some(1..=31)));
            day.into_iter().for_each(|day| tokens[day].kind = Kind::Figure);
        }
    }
}

fn kind(lexeme: Lexeme, text: &str, bulks: &Bulks) -> Kind {
    let whole = |value: f64| match value {
        _ if value.abs() > Board::MAX_SIZE.into() => Kind::TooLarge,
        _ if value.fract() != 0.0 => Kind::Fraction,
        ..0.0 => Kind::Negative(-value as u32),
        _ => Kind::Number(value as u32),
    };
    let first = text.chars().next().unwrap_or_default();
    match lexeme {
        Lexeme::Digits => text.parse::<u32>().map_or(Kind::TooLarge, |number| whole(number.into())),
        Lexeme::Decimal => text.parse().map_or(Kind::Fraction, whole),
        Lexeme::NumPy => {
            text.split(['(', ')']).nth(1).and_then(|value| value.parse().ok()).map_or(Kind::TooLarge, whole)
        }
        Lexeme::Figure => Kind::Figure,
        Lexeme::Other if bulk::is_mark(first) && bulks.has_pairs(first) => Kind::BulkPairs(first),
        Lexeme::Other if bulk::is_mark(first) => Kind::BulkList(first),
        Lexeme::Other if !first.is_alphabetic() => Kind::Symbol(first),
        Lexeme::Word | Lexeme::Other => Kind::Word(Senses::of(text)),
    }
}

/// All that the words among these tokens can mean.
pub(super) fn senses<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> Senses {
    tokens.into_iter().map(Token::senses).collect()
}

/// Whether every word is one that says nothing beside a board.
pub(super) fn are_plain<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> bool {
    tokens.into_iter().all(|token| !token.is_word() || token.means(Senses::PLAIN))
}

/// Whether a row and a column are added or subtracted, as in `r + c`.
pub(super) fn has_formula(tokens: &[Token]) -> bool {
    let is_line = |token: &Token| token.means(Senses::ROW | Senses::COLUMN);
    let is_order = tokens.iter().any(|token| token.says("order format pairs notation form coordinates"));
    !is_order && tokens.windows(3).any(|three| three[1].is("+-") && is_line(&three[0]) && three[2].is_word())
}

pub(super) fn mark_used(tokens: &mut [Token], range: Range<usize>) {
    tokens[range].iter_mut().for_each(|token| token.is_used = true);
}

/// The tokens as they were written, but for the width of their spaces.
pub(super) fn spelled(tokens: &[Token]) -> String {
    tokens.iter().flat_map(|token| [if token.space > 0 { " " } else { "" }, token.text]).collect()
}

/// What stands between two numbers, if it is punctuation that could join them: its symbols, packed.
pub(super) fn joint(tokens: &[Token], one: usize, other: usize) -> Option<u64> {
    let between = &tokens[one + 1..other];
    if between.is_empty() {
        return (tokens[other].space > 0).then_some(b' '.into());
    }
    let pack = |packed: u64, token: &Token| Some(packed << 12 ^ u64::from(token.symbol()?));
    (between.len() <= 5 && between.iter().all(|token| token.is(",;|:/-=>→.'\"")))
        .then(|| between.iter().try_fold(0, pack))?
}
