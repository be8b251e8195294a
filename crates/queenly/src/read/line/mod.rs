//! What each line could be. Every recogniser here sees one line, and none decides: a row of numbers is both a list
//! and a row of cells until the lines around it are known.

pub(super) mod codes;
pub(super) mod lists;
pub(super) mod queens;
pub(super) mod remark;
pub(super) mod row;
mod rules;
pub(super) mod statements;
mod tokens;
mod verdict;

use std::collections::VecDeque;

use self::lists::{Axis, List};
use self::queens::{Queens, Spelling};
use self::remark::Remark;
use self::row::{Cell, Row};
use self::statements::Statement;
use self::tokens::{Kind, Token};
use super::text::bulk::Bulks;
use super::text::{Sign, Text};
use super::vocabulary::Senses;
use super::{Cause, Expected, Quote, colours, symbols};
use crate::Result;

#[derive(Default)]
pub(super) struct Line {
    pub(super) number: u64,
    /// That of the last line that a bracket joins to it.
    pub(super) last_number: u64,
    /// Its start, for a message.
    text: String,
    pub(super) row: Option<Row>,
    pub(super) data: Data,
    pub(super) statements: Vec<Statement>,
    /// What its data and its statements leave.
    pub(super) remark: Remark,
    pub(super) has_words: bool,
    /// It is like MATLAB's `Columns 1 through 4`, which stands inside a list.
    pub(super) heads_columns: bool,
    pub(super) is_comment: bool,
    /// It comes from a JSON object.
    pub(super) is_member: bool,
}

#[derive(Default)]
pub(super) enum Data {
    #[default]
    Words,
    Blank,
    /// A line that is drawn across, such as `+---+---+`.
    Ruling,
    Sign(Sign),
    List(List),
    Queens(Queens),
    /// A part of a SAT model: each variable, and whether it is true.
    Model(Vec<(u32, bool)>),
    /// The names of a table's columns.
    Header(Header),
    Code(codes::Code),
}

pub(super) enum Header {
    Axes(Vec<Option<Axis>>),
    /// The first column numbers the boards.
    Serial,
    /// Sizes, counts, times and the like.
    Figures,
}

impl Line {
    pub(super) fn quote(&self) -> Quote {
        self.text[..].into()
    }

    pub(super) fn list(&self) -> Option<&List> {
        if let Data::List(list) = &self.data { Some(list) } else { None }
    }

    pub(super) fn queens(&self) -> Option<&Queens> {
        if let Data::Queens(queens) = &self.data { Some(queens) } else { None }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.data, Data::Blank)
    }

    /// Whether it separates and says nothing.
    pub(super) fn is_gap(&self) -> bool {
        matches!(self.data, Data::Blank | Data::Ruling)
    }

    /// Whether it has a name and a number, as `Puzzle 3` does.
    pub(super) fn is_heading(&self) -> bool {
        (self.has_words || self.text.starts_with("## ") || self.text.starts_with("### "))
            && self.statements.iter().any(|statement| matches!(statement, Statement::Number { .. }))
            && self.row.as_ref().is_some_and(|row| !row.cell(0).is_number())
    }

    /// Whether it states more than its own number, so that no board runs on into it.
    pub(super) fn states(&self) -> bool {
        self.statements.iter().any(|statement| !matches!(statement, Statement::Number { .. }))
    }
}

/// Adds what a text could be. One with several boards gives a line for each.
pub(super) fn scan(
    text: Text,
    expected: &Expected,
    bulks: &mut Bulks,
    out: &mut VecDeque<Line>,
) -> Result<()> {
    let Text { line: number, text, is_member, sign } = text;
    let excerpt = text.trim_start();
    let excerpt = &excerpt[..excerpt.floor_char_boundary(128)];
    let start = || Line { number, text: excerpt.into(), is_member, ..Line::default() };
    if let Some(list) =
        lists::plain(&text).filter(|_| !expected.is_problem() && expected.options.form.is_none())
    {
        out.push_back(Line { data: Data::List(list), ..start() });
        return Ok(());
    }
    if let Some((word, code)) = codes::find(&text) {
        let data = match code {
            _ if !expected.is_problem() => Err(Cause::PuzzleFile { text: word.into() }),
            code => code.map(Data::Code),
        };
        // Any words beside it are its title.
        let title = text.replacen(word, " ", 1);
        if title.contains(char::is_alphanumeric) {
            scan(Text { line: number, text: title, is_member, sign }, expected, bulks, out)?;
        }
        out.push_back(Line { data: data.unwrap_or_else(|cause| Data::Sign(Sign::Fault(cause))), ..start() });
        return Ok(());
    }
    let row = Row::of(&text);
    let data = match sign {
        Some(sign) => Some(Data::Sign(sign)),
        None if text.chars().all(|c| " \t,;\"".contains(c)) => Some(Data::Blank),
        None if text.trim().chars().all(|c| "[](){},; ".contains(c))
            && !text.contains("[]")
            && !text.contains("[ ]") =>
        {
            Some(Data::Sign(Sign::GroupCloses))
        }
        None => is_ruling(&text).then_some(Data::Ruling),
    };
    if let Some(data) = data {
        let row = row.filter(|row| row.values().all(Cell::is_square) && !matches!(data, Data::Sign(_)));
        out.push_back(Line { row, data, ..start() });
        return Ok(());
    }
    // A row with a queen among dots is nothing else. Nor is a wide one, which has too many tokens to look.
    let is_dotted = |row: &Row| {
        row.width > 3 && row.values().any(Cell::is_queen) && text.bytes().all(|byte| b"Q.#_ ".contains(&byte))
    };
    // Nor is a row of colours such as `#f80`, whose parts look like headings and squares.
    let is_coloured = |row: &Row| {
        let is_colour = |cell: &Cell| matches!(cell, Cell::Word(word) if word.len() > 3 && colours::of_css(word).is_some());
        expected.is_problem() && row.cells.len() > 3 && row.values().all(is_colour)
    };
    if row.as_ref().is_some_and(|row| {
        is_dotted(row) || is_coloured(row) || row.width > 200 && row.cells.len() < row.width / 2
    }) {
        let remark =
            Remark { doubt: Some(Cause::CouldBeBoard { text: excerpt.into() }), ..Remark::default() };
        out.push_back(Line { row, remark, ..start() });
        return Ok(());
    }
    let mut tokens = tokens::of(&text, bulks);
    let is_drawn = |row: &Row| {
        let is_label = |cell: &Cell| {
            cell.index().is_some() && [row.values().next(), row.values().next_back()].contains(&Some(cell))
        };
        !row.values().all(Cell::is_number)
            && row
                .values()
                .all(|cell| cell.is_square() && !matches!(cell, Cell::Number(2..)) || is_label(cell))
    };
    let is_drawn = row.as_ref().is_some_and(is_drawn);
    let comment = comment_start(&tokens).filter(|_| !is_drawn);
    let end = comment.filter(|&at| at > 0).unwrap_or(tokens.len());
    let (body, trailing) = tokens.split_at_mut(end);
    let first = out.len();
    recognise(body, &text, expected, bulks, || Line { is_comment: comment == Some(0), ..start() }, out)?;
    out[first].row = row;
    // The pieces of a drawn row are no lists of their own.
    if is_drawn && out.len() > first + 1 {
        out.truncate(first + 1);
        out[first].remark.doubt = Some(Cause::CouldBeBoard { text: excerpt.into() });
    }
    if !trailing.is_empty() {
        recognise(trailing, &text, expected, bulks, || Line { is_comment: true, ..start() }, out)?;
        // One that is harmless does not come between the lines of a board.
        let is_harmless = |line: &mut Line| {
            let says = line.states()
                || line.remark.doubt.is_some()
                || line.remark.names_part && expected.is_problem();
            matches!(line.data, Data::Words | Data::Header(_)) && !says
        };
        out.pop_back_if(is_harmless);
    }
    Ok(())
}

fn recognise(
    tokens: &mut [Token],
    text: &str,
    expected: &Expected,
    bulks: &mut Bulks,
    start: impl Fn() -> Line,
    out: &mut VecDeque<Line>,
) -> Result<()> {
    let fault = |cause| Data::Sign(Sign::Fault(cause));
    let mut data: Vec<Data> = model(tokens).map(Data::Model).into_iter().collect();
    if data.is_empty() {
        data.extend(
            lists::find(tokens, expected, bulks)?.into_iter().map(|list| list.map_or_else(fault, Data::List)),
        );
    }
    let mut line = start();
    line.has_words = tokens.iter().any(|token| token.text.len() > 1 && token.is_word());
    line.heads_columns = matches!(tokens, [name, number, rest @ ..] if name.says("column columns") && number.has_digits() && rest.len() < 3 && rest.first().is_none_or(|word| word.says("through to and")));
    if tokens.iter().any(|token| !token.is_used && !token.is("[](){},")) || data.is_empty() {
        line.statements = rules::settings(tokens, expected);
        let before: Vec<bool> = tokens.iter().map(|token| token.is_used).collect();
        let mut queens = queens::find(tokens, bulks)?;
        // In a title, `B3` is a name.
        let could_be_name = line.has_words
            && !tokens::senses(&*tokens)
                .has(Senses::HOLDS_QUEENS | Senses::BLOCKED | Senses::DEMAND | Senses::ANSWER);
        if queens
            .pop_if(|last| last.spelling == Spelling::Chess && last.squares.len() == 1 && could_be_name)
            .is_some()
        {
            line.remark.numbers = 1;
        }
        let names_squares = queens.iter().any(|queens| queens.spelling != Spelling::Unknown);
        let is_aside = queens::is_aside(tokens);
        let names_board = is_aside && !expected.is_problem() && queens.iter().any(Queens::could_be_board);
        // Squares that are only talked about, or that stand beside a list, go back to being a remark.
        if is_aside || !data.is_empty() && queens.iter().all(|queens| queens.squares.len() < 3) {
            queens.clear();
            let is_label = |at: usize| !data.is_empty() && at < 4;
            (0..tokens.len()).filter(|&at| is_label(at)).for_each(|at| tokens[at].is_used = before[at]);
            line.remark.numbers = 2 * usize::from(names_squares && data.is_empty());
        }
        let is_unknown = queens.iter().any(|queens| queens.spelling == Spelling::Unknown);
        let has_data = !data.is_empty() || !queens.is_empty() && !is_unknown;
        line.statements.extend(statements::remarks(tokens, has_data));
        let remark = remark::of(tokens, text);
        let numbers = line.remark.numbers + if has_data { 0 } else { remark.numbers };
        let doubt =
            remark.doubt.clone().or_else(|| names_board.then(|| Cause::CouldBeBoard { text: text.into() }));
        let are_blocks = has_data && expected.is_problem() && remark.senses.has(Senses::BLOCKED);
        let doubt = doubt.or(are_blocks.then_some(Cause::CouldBeConstraint));
        line.remark = Remark { numbers, doubt, names_part: remark.names_part || names_squares, ..remark };
        match puzzle_word(tokens).filter(|_| !expected.is_problem()) {
            Some(word)
                if !tokens.iter().any(|token| token.is_used && token.means(Senses::QUEEN))
                    || word.says("letting blocks") =>
            {
                data = vec![fault(Cause::PuzzleFile { text: word.text.into() })];
            }
            _ => data.extend(
                queens.into_iter().filter(|_| !is_unknown || line.statements.is_empty()).map(Data::Queens),
            ),
        }
    }
    let mut data = data.into_iter();
    line.data = data.next().or_else(|| header(tokens).map(Data::Header)).unwrap_or_default();
    out.push_back(line);
    out.extend(data.map(|data| Line { data, ..start() }));
    Ok(())
}

fn is_ruling(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '~' | '*' | '─' | '━' | '═');
    let is_joint = |c: char| matches!(c, ' ' | '+' | '|' | ':' | '\u{2500}'..='\u{2570}');
    let text = text.trim().trim_end_matches([',', ';']);
    let is_drawn = text.chars().all(|c| is_stroke(c) || is_joint(c)) && !text.contains('│');
    text.starts_with(['┌', '╔'])
        || is_drawn
            && text.matches(is_stroke).count() > 1
            && !text.contains("* *")
            && !text.contains(" * ")
            && !(text.contains('*') && text.contains(symbols::is_plainly_empty) && !text.starts_with("*--"))
}

/// A heading of Markdown and a number such as `#1` are no comments.
fn comment_start(tokens: &[Token]) -> Option<usize> {
    (0..tokens.len()).filter(|&at| at == 0 || tokens[at].space > 0).find(|&at| match &tokens[at..] {
        [one, other, ..] if one.is("/") => other.is("/") && other.space == 0,
        [one, other, rest @ ..] if one.is("#") => {
            let is_heading =
                at == 0 && (other.means(Senses::ANSWER) || rest.first().is_some_and(|next| next.is(":.")));
            other.space > 0
                && !other.is("|")
                && !is_heading
                && (at == 0 || !tokens[at - 1].means(Senses::SERIAL | Senses::TASK))
        }
        [one, ..] => one.is("%") && (at == 0 || !tokens[at - 1].has_digits() || tokens.len() > at + 1),
        [] => false,
    })
}

/// `v -1 2 -3`, or the same without its `v`, or the `v -x1 x2 -x3` of a pseudo-Boolean solver.
fn model(tokens: &mut [Token]) -> Option<Vec<(u32, bool)>> {
    let is_marked = tokens.first()?.says("v");
    if !is_marked && !tokens.iter().take(3).any(|token| matches!(token.kind, Kind::Negative(2..))) {
        return None;
    }
    let literal = |tokens: &[Token]| match (tokens.split_last()?, tokens.last()?.kind) {
        ((_, []), Kind::Number(variable)) => Some((variable, true)),
        ((_, []), Kind::Negative(variable)) => Some((variable, false)),
        ((_, [sign @ .., x]), Kind::Number(variable))
            if x.says("x") && sign.iter().all(|sign| sign.is("-")) =>
        {
            Some((variable, sign.is_empty()))
        }
        _ => None,
    };
    let literals = tokens[usize::from(is_marked)..].split_inclusive(Token::has_digits);
    let model: Vec<_> = literals.map(literal).collect::<Option<_>>()?;
    let is_model = is_marked
        || model.len() > 3 && (1..).zip(&model).all(|(due, &(variable, _))| variable == due || variable == 0);
    is_model.then(|| tokens::mark_used(tokens, 0..tokens.len())).map(|()| model)
}

/// A word such as `letting` or `blocks`, before a name or a bracket.
fn puzzle_word<'a>(tokens: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    let starts_list = |after: &[Token]| {
        after.iter().take(2).any(|token| token.is("[(") || token.is("=") && after[0].means(Senses::SIZE))
    };
    let is_word = |&at: &usize| {
        tokens[at].means(Senses::PUZZLE_FILE)
            && starts_list(&tokens[at + 1..])
            && (at == 0 || !tokens[at - 1].is_word())
    };
    (0..tokens.len()).find(is_word).map(|at| &tokens[at])
}

fn header(tokens: &[Token]) -> Option<Header> {
    let is_name = |token: &Token| token.is_word() || token.is("#");
    let (senses, has_digits) = (tokens::senses(tokens), tokens.iter().any(Token::has_digits));
    // A name may be a formula, as `r+c` is.
    let fields = tokens.chunk_by(|one, next| next.space == 0 && !one.is(",;|/") && !next.is(",;|/"));
    let names: Vec<&[Token]> = fields.filter(|field| field.iter().any(is_name)).collect();
    let axis = |name: &&[Token]| {
        let senses = tokens::senses(*name);
        let counts_boards = senses.has(Senses::REPLY | (Senses::TASK - Senses::SERIAL));
        counts_boards.then_some(Axis::Board).or(Axis::of(senses)).or(name[0].is("#").then_some(Axis::Index))
    };
    let axes: Vec<_> = names.iter().map(axis).collect();
    let has = |axis| axes.contains(&Some(axis));
    match () {
        _ if names.len() < 2 => None,
        _ if has_digits => {
            (names[0][0].is("#") || names[0][0].means(Senses::SERIAL)).then_some(Header::Serial)
        }
        _ if names.len() < 7
            && axes.iter().flatten().count() > 1
            && (has(Axis::Row) || has(Axis::Column)) =>
        {
            Some(Header::Axes(axes))
        }
        _ => senses.has(Senses::SIZE | Senses::MEASURE).then_some(Header::Figures),
    }
}
