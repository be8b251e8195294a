//! Decides what the lines of a text are. All precedence is here.

use std::collections::VecDeque;
use std::io::Read;

use super::claim::Claim;
use super::forms::{self, Context, Value, Values, block, lists, queens, table};
use super::line::codes::Code;
use super::line::remark::Remark;
use super::line::row::{Cell, Row, Style};
use super::line::statements::Statement;
use super::line::{Data, Line};
use super::text::Sign;
use super::text::source::Source;

use super::window::{Lines, Window};
use super::{Cause, Expected, Quote};
use crate::{Error, Result};

type Form = fn(&mut dyn Window, &mut Context) -> Option<Result<Values>>;

/// After a table, the first of these that takes the lines ahead has them. `docs/formats.md` prints this order.
const FORMS: [Form; 8] = [
    lists::under_header,
    lists::model,
    lists::one_a_line,
    lists::rows_and_columns,
    lists::numbered,
    lists::wrapped,
    lists::alone,
    queens::find,
];

/// A board with more queens is too large to be talked about square by square.
const MOST_TALKED_ABOUT: usize = 64;

pub(super) enum Event {
    Value(Value),
    /// Words that no form takes, and that could be no board.
    Remark {
        text: Quote,
        remark: Remark,
        is_comment: bool,
    },
    Sign(Sign),
    /// So many squares of the last puzzle had a player's marks.
    Marks(usize),
}

pub(super) struct Resolver<R> {
    window: Lines<R>,
    pub(super) context: Context,
    events: VecDeque<(u64, Event)>,
    /// A board has been held against the stated size, so the next remark ends it.
    is_shape_used: bool,
    pub(super) has_lines: bool,
    /// The last line that has words beside its data.
    pub(super) line_with_words: u64,
}

impl<R: Read> Resolver<R> {
    pub(super) fn new(source: Source<R>, expected: Expected) -> Self {
        let (window, context) = (Lines::new(source, expected), Context::new(expected));
        Self {
            window,
            context,
            events: VecDeque::new(),
            is_shape_used: false,
            has_lines: false,
            line_with_words: 0,
        }
    }

    /// What the next lines are. After [`Error::Unreadable`] it can go on below them.
    pub(super) fn next(&mut self) -> Result<Option<(u64, Event)>> {
        while self.events.is_empty() {
            if self.window.peek(0).is_none() {
                return self.window.failure.take().map_or(Ok(None), Err);
            }
            self.has_lines = true;
            let before = self.window.behind;
            let stepped = self.step();
            self.context.no_table_for =
                self.context.no_table_for.saturating_sub((self.window.behind - before) as usize);
            if let Some(error) = self.window.doubt.take().or(stepped.err()) {
                self.events.retain(|(_, event)| matches!(event, Event::Value(Value::Statement(_))));
                return Err(error);
            }
        }
        Ok(self.events.pop_front())
    }

    fn step(&mut self) -> Result<()> {
        if let Some(values) = block::find(&mut self.window, &mut self.context) {
            return values.map(|values| self.emit(values));
        }
        let Some(line) = self.window.peek(0) else { return Ok(()) };
        let (number, is_comment, quote) =
            (line.number, line.is_comment, line.is_comment.then(|| line.quote()));
        // A number before a single queen is hers, and not her board's.
        let is_one_queen = line.queens().is_some_and(|queens| queens.squares.len() < 3);
        self.line_with_words = if line.has_words { number } else { self.line_with_words };
        let is_titled = line.is_heading() || line.has_words;
        let mut statements = std::mem::take(&mut line.statements);
        statements.retain(|statement| !(is_one_queen && matches!(statement, Statement::Number { .. })));
        // Each size of a table of counts, or of a sentence about several, is that of no board.
        let shapes =
            statements.iter().filter(|statement| matches!(statement, Statement::Shape { .. })).count();
        let (is_heading, states) = (!statements.is_empty(), is_titled && !statements.is_empty());
        self.emit(statements.into_iter().map(|statement| (number, Value::Statement(statement))).collect());
        if shapes > 1 && !self.context.expected.is_problem() {
            self.context.shape = None;
        }
        match FORMS.iter().find_map(|form| form(&mut self.window, &mut self.context)) {
            Some(values)
                if is_comment
                    && values.iter().flatten().any(|(_, value)| matches!(value, Value::Board(_))) =>
            {
                let cause = if self.context.expected.is_problem() {
                    Cause::CouldBeConstraint
                } else {
                    Cause::BoardInComment { text: quote.unwrap_or_default() }
                };
                Err(cause.at(number))
            }
            Some(values) => values.map(|values| self.emit(values)),
            None => {
                let line = self.window.take();
                self.leave(line, is_heading, states)
            }
        }
    }

    /// Accounts for a line that no form takes.
    fn leave(&mut self, line: Line, is_heading: bool, states: bool) -> Result<()> {
        let event = match line.data {
            Data::Blank | Data::Ruling => return Ok(()),
            Data::Sign(Sign::Fault(cause)) => return Err(cause.at(line.number)),
            Data::Code(Code { regions, stars, marks }) => {
                let stars = Value::Statement(Statement::Claim(Claim::Stars(stars)));
                self.emit(vec![(line.number, stars), (line.number, Value::Regions(regions, None))]);
                if marks == 0 {
                    return Ok(());
                }
                Event::Marks(marks)
            }
            Data::Sign(ref sign) => Event::Sign(sign.clone()),
            _ if line
                .row
                .as_ref()
                .is_some_and(|row| could_be_lost_row(row, self.context.expected.is_problem()))
                && !states =>
            {
                return Err(Cause::CouldBeBoard { text: line.quote() }.at(line.number));
            }
            _ => {
                let (text, numbers) = (line.quote(), if line.is_member { 0 } else { line.remark.numbers });
                Event::Remark { text, remark: Remark { numbers, ..line.remark }, is_comment: line.is_comment }
            }
        };
        let ends_shape = matches!(event, Event::Remark { .. }) && !is_heading
            || line.is_member && matches!(event, Event::Sign(_));
        if self.is_shape_used && ends_shape && !self.context.expected.is_problem() {
            self.context.shape = None;
        }
        self.events.push_back((line.number, event));
        Ok(())
    }

    /// Passes values on, and keeps what they say about those to come.
    fn emit(&mut self, values: Values) {
        let mut values = values.into_iter().peekable();
        while let Some((line, mut value)) = values.next() {
            let context = &mut self.context;
            let number_above = context.number_above.take();
            match &mut value {
                Value::Board(entry) => {
                    let end = values.peek().map_or(self.window.last_line, |(next, _)| next.saturating_sub(1));
                    entry.last_line = entry.line.max(end);
                    let queens = entry.board.queens();
                    let mut above = context.queens_above.take().unwrap_or_default();
                    above.clear();
                    above.extend(queens.clone().take_while(|_| queens.len() <= MOST_TALKED_ABOUT));
                    context.queens_above = Some(above);
                    entry.stated_size =
                        context.shape.filter(|&shape| shape != entry.shape()).map(|[height, _]| height);
                    self.is_shape_used = true;
                }
                Value::Regions(..) => context.queens_above = Some(Vec::new()),
                Value::Number(number) => context.number_above = Some(*number),
                // Beside a size that is known, one in a sentence may be that of anything.
                Value::Statement(Statement::Shape { shape, is_alone })
                    if *is_alone || context.expected.shape.is_none() =>
                {
                    (context.shape, self.is_shape_used) = (Some(*shape), false);
                }
                Value::Statement(Statement::Legend(symbol, meaning)) => {
                    context.legend.retain(|known| known.0 != *symbol);
                    context.legend.push((*symbol, *meaning));
                }
                Value::Statement(Statement::Claim(Claim::ColumnFirst(is_first))) => {
                    context.is_column_first = *is_first
                }
                Value::Statement(Statement::Claim(Claim::Base(base))) => context.base = Some(*base),
                Value::Statement(Statement::Claim(claim)) if claim.stars().is_some() => {
                    context.speaks_of_stars = true
                }
                _ => context.number_above = number_above,
            }
            self.events.push_back((line, Event::Value(value)));
        }
    }
}

/// Whether a line has so few different cells, or a word so few different letters, that it belongs to a board.
fn could_be_lost_row(row: &Row, is_problem: bool) -> bool {
    let is_one_symbol = row.values().all(|cell| {
        Some(cell) == row.values().next() && cell.symbol().is_some_and(|symbol| !symbol.is_alphanumeric())
    });
    let is_labels = |cell: &Cell| match cell {
        Cell::Word(word) if word.len() > 4 && word.bytes().all(|letter| letter.is_ascii_uppercase()) => {
            Row::of(word).is_some_and(|row| forms::table::is_repetitive(&row))
        }
        Cell::Word(word) => {
            row.width > 3
                && word.len() == row.width
                && row.values().all(|other| other.text().len() == row.width)
        }
        _ => false,
    };
    let is_word = row.style == Style::Compact
        && row.values().any(|cell| !cell.is_square())
        && (row.values().any(|cell| cell.symbol().is_some_and(char::is_lowercase)) && row.width < 16
            || row.spells_word());
    let are_symbols = row.values().all(|cell| cell.symbol().is_some());
    let is_zeros = 2 * row.values().filter(|cell| **cell == Cell::Number(0)).count() > row.width
        && row.values().any(|cell| matches!(cell, Cell::Symbol('#' | 'X' | 'x')));
    let is_decoration = is_one_symbol
        && (row.width < 4 || !is_problem || row.values().all(|cell| cell.symbol() != Some('.')));
    is_zeros
        || row.width > 3
            && table::is_repetitive(row)
            && !is_decoration
            && !is_word
            && (are_symbols && 2 * row.values().filter(|cell| !cell.is_number()).count() > row.width
                || is_problem && !are_symbols)
        || is_problem && row.values().filter(|cell| is_labels(cell)).count() > usize::from(row.width > 2)
}

/// Whether the lines below an error can still be read.
pub(super) fn is_local(error: &Error) -> bool {
    matches!(error, Error::Unreadable { cause, .. } if !matches!(cause, Cause::NotText { .. } | Cause::RunsOn { .. }))
}
