//! What is left of a line when all that could be read has been, and whether it is harmless.

use super::tokens::{self, Kind, Token};
use crate::read::vocabulary::{self, Senses};
use crate::read::{Cause, numbers, symbols};

#[derive(Default)]
pub(in crate::read) struct Remark {
    pub(in crate::read) numbers: usize,
    /// Why it could be a board, and so cannot be passed over.
    pub(in crate::read) doubt: Option<Cause>,
    /// It names a part of the board, which in a puzzle could be a constraint.
    pub(in crate::read) names_part: bool,
    pub(in crate::read) senses: Senses,
}

pub(super) fn of(tokens: &[Token], text: &str) -> Remark {
    let free = || tokens.iter().filter(|token| !token.is_used);
    let numbers = free().filter(|token| token.has_digits()).count();
    let could_be_board = || Cause::CouldBeBoard { text: text.into() };
    let is_garbled = |three: &[Token]| {
        three.iter().any(|token| token.is("\u{fffd}")) && three.iter().any(Token::has_digits)
    };
    let has_bulk = || free().any(|token| matches!(token.kind, Kind::BulkList(_) | Kind::BulkPairs(_)));
    let doubt = match () {
        _ if free().all(|token| token.is("[](){},;:=.")) => None,
        _ if tokens.windows(3.min(tokens.len())).any(is_garbled) => Some(Cause::OtherEncoding),
        _ => odd_field(tokens).map(|field| Cause::NotNumber { text: field[..].into() }).or_else(|| {
            let tests = [has_chain, has_damaged_run, is_yaml_square, has_drawn_row];
            (tests.iter().any(|test| test(tokens)) || has_bulk()).then(could_be_board)
        }),
    };
    Remark { numbers, doubt, names_part: names_part(tokens), senses: tokens::senses(free()) }
}

/// In a line of short fields that are mostly numbers, the first that is none: the `l` of `2 4 l 3`.
fn odd_field(tokens: &[Token]) -> Option<String> {
    let start = tokens.iter().rposition(|token| token.is(":")).map_or(0, |colon| colon + 1);
    let is_separator = |token: &Token| token.is(",;|[](){}");
    let fields =
        tokens[start..].chunk_by(|one, other| other.space == 0 && !is_separator(one) && !is_separator(other));
    let fields: Vec<&[Token]> = fields.filter(|field| !is_separator(&field[0])).collect();
    let is_number = |field: &&[Token]| matches!(field, [one] if one.number().is_some_and(|number| number as usize <= fields.len() + 1));
    let is_short = |field: &&[Token]| {
        tokens::spelled(field).trim().len() < 3 && !field[0].means(Senses::FILLER)
            || field[0].is("#") && field.len() > 2
    };
    let numbers = fields.iter().filter(|field| is_number(field) && !field[0].is_used).count();
    let is_list = fields.len() > 3
        && !tokens::senses(tokens).has(Senses::MEASURE | Senses::RANGE)
        && 2 * numbers >= fields.len()
        && fields.iter().all(|field| is_number(field) || is_short(field));
    fields
        .iter()
        .find(|field| is_list && !is_number(field) && field[0].number().is_none())
        .map(|field| tokens::spelled(field))
}

/// Whether small numbers follow one another closely, as those of a list do, though they were not all read.
fn has_chain(tokens: &[Token]) -> bool {
    let is_sum =
        tokens.iter().skip_while(|token| !token.has_digits()).filter(|token| token.is("=+≠")).count() > 1
            && !tokens.iter().any(|token| token.is("["))
            || tokens::has_formula(tokens);
    if is_sum
        || tokens::senses(tokens.iter().filter(|token| !token.is_used)).has(Senses::RANGE | Senses::ASIDE)
    {
        return false;
    }
    let value = |token: &Token| match token.kind {
        Kind::Number(number) | Kind::Negative(number) => Some(number),
        Kind::Fraction => {
            token.text.split('.').next()?.parse().ok().filter(|&whole| whole > 0 && token.text.len() == 3)
        }
        _ => token.means(Senses::CARDINAL).then(|| vocabulary::numeral(token.text))?,
    };
    let has_no_words = tokens.iter().all(|token| token.text.len() == 1 || !token.is_word());
    let places: Vec<usize> = (0..tokens.len()).filter(|&at| value(&tokens[at]).is_some()).collect();
    let words = |one: usize, other: usize| {
        tokens[one + 1..other]
            .iter()
            .filter(|token| token.is_word() && token.text.len() > 1 && !token.says("then"))
    };
    places.chunk_by(|&one, &other| other - one < 6 && words(one, other).count() == 0).any(|chain| {
        let numbers: Vec<u32> = chain.iter().filter_map(|&at| value(&tokens[at])).collect();
        let unread = chain.iter().filter(|&&at| !tokens[at].is_used).count();
        let is_even = chain.windows(3).all(|three| {
            tokens::joint(tokens, three[0], three[1]) == tokens::joint(tokens, three[1], three[2])
        });
        let label = tokens::senses(tokens[..chain[0]].iter().rev().take_while(|token| !token.has_digits()));
        let mut after_label = tokens[..=chain[0]].iter().rev().take_while(|token| !token.is_word());
        let is_figures = label.has(Senses::MEASURE)
            && !label.has(Senses::ANSWER)
            && after_label.any(|token| token.space > 0 || token.is(":=,;("));
        let has_digits_of_list = || numbers::could_be_digits(&tokens::spelled(&tokens[chain[0]..=chain[2]]));
        let is_labelled = label.has(Senses::ANSWER) || has_no_words;
        let large = numbers.iter().filter(|&&number| number as usize > chain.len() + 2).count();
        let is_in_order = numbers.windows(2).all(|two| two[1] == two[0] + 1);
        let is_short = chain.len() == 3
            && is_even
            && !is_labelled
            && (label.has(Senses::HOLDS_QUEENS) || !has_digits_of_list());
        chain.len() > 2 && unread > 1 && large < 2 && !is_in_order && !is_short && !is_figures
    })
}

/// Whether a word has the digits of a list with one slip, as `12l3` does, or has them at its end.
fn has_damaged_run(tokens: &[Token]) -> bool {
    let is_date =
        |token: &Token| token.kind == Kind::Figure && token.text.split('.').map(str::len).eq([2; 3]);
    let is_figure = |token: &Token| {
        token.is_used || token.kind == Kind::Figure && token.text.contains(['-', '/', ':']) || is_date(token)
    };
    let words = tokens.chunk_by(|_, next| next.space == 0).filter(|word| !word.iter().any(is_figure));
    !tokens::senses(tokens).has(Senses::MEASURE)
        && words.into_iter().any(|word| {
            let is_alone = word.len() == tokens.len();
            let text = tokens::spelled(&word[usize::from(word[0].is_word() && word.len() == 2)..]);
            let digits: Vec<u32> = text.chars().filter_map(|digit| digit.to_digit(10)).collect();
            let distinct = digits.iter().fold(0u32, |seen, digit| seen | 1 << digit).count_ones() as usize;
            let has_one_slip = text.trim().chars().count() < digits.len() + 2;
            let is_year = text.contains("20") && digits.len() == 4 && !is_alone;
            let is_among_words = digits.len() > 3
                && distinct + usize::from(distinct > 4) >= digits.len()
                && !numbers::is_in_order(&digits)
                && word[0].kind != Kind::Fraction;
            digits.len() > 2
                && numbers::could_be_digits(&text)
                && !is_year
                && (has_one_slip && (is_alone || is_among_words) || is_alone && word[0].kind == Kind::Figure)
        })
}

/// `- row: 1`, with the column on another line.
fn is_yaml_square(tokens: &[Token]) -> bool {
    matches!(tokens, [.., name, colon, value] if tokens.len() < 5 && name.says("row col column") && colon.is(":=") && !value.is_used && value.number().is_some())
}

/// Whether a queen stands among empty squares.
fn has_drawn_row(tokens: &[Token]) -> bool {
    let is_drawn = |token: &Token| !token.is_used && token.text.chars().all(symbols::is_square);
    tokens.split(|token| !is_drawn(token)).any(|run| {
        let count =
            |is_wanted: fn(char) -> bool| run.iter().filter(|token| token.text.contains(is_wanted)).count();
        count(symbols::is_queen) > 0 && count(symbols::is_plainly_empty) > 2
    })
}

fn names_part(tokens: &[Token]) -> bool {
    let words: Vec<&Token> = tokens.iter().filter(|token| token.symbol().is_none()).collect();
    let is_line = |token: &Token| {
        token.text.len() > 1
            && (token.means(Senses::ROW | Senses::COLUMN) || token.says("diagonal diagonals"))
    };
    let picks = |token: &Token| {
        token.number().is_some()
            || token.means(Senses::CARDINAL)
            || token.letter().is_some() && !token.says("a i")
    };
    let is_picked = |two: &[&Token]| {
        !two[0].is_used && is_line(two[0]) && picks(two[1])
            || two[0].means(Senses::ORDINAL | Senses::WHICH) && is_line(two[1])
            || two[0].says("st nd rd th") && is_line(two[1])
    };
    let senses = tokens::senses(tokens.iter().filter(|token| !token.is_used));
    let is_cut_short = tokens.iter().enumerate().any(|(at, token)| {
        token.says("letting") && !tokens.get(at + 1).is_some_and(|next| next.is_used) && at + 1 < tokens.len()
    });
    let demands = senses.has(Senses::DEMAND | Senses::BLOCKED);
    words.windows(2).any(is_picked)
        || senses.has(Senses::PART) && (demands || senses.has(Senses::QUEEN))
        || senses.has(Senses::BLOCKED)
            && tokens.iter().filter(|token| !token.is_used && token.has_digits()).count() > 1
        || is_cut_short
}
