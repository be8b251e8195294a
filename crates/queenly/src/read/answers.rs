//! The boards of a text, each with what the text says about it: its size, its number, and whether it is the answer.

use std::io::Read;

use super::claim::{self, Claim};
use super::entry::Origin;
use super::forms::Value;
use super::line::statements::{Rank, Statement};
use super::notes::Notes;
use super::resolve::{self, Event, Resolver};
use super::text::Sign;
use super::text::source::Source;
use super::{Cause, Entry, Expected, Note, Purpose, Quote, numbers};
use crate::board::rules::Place;
use crate::write::export::dimacs;
use crate::{Board, Control, Error, Puzzle, Result};

pub(crate) struct Answers<R> {
    resolver: Resolver<R>,
    notes: Notes,
    /// How many boards there have been.
    count: u64,
    /// The shape of the last board, if the text stated none for it.
    unstated: Option<[u32; 2]>,
    /// A size that no board has followed, with its line, and whether it must then be that of the board above.
    unused_size: Option<(u64, u32, bool)>,
    /// A number by itself, with its line.
    number: Option<(u64, u32)>,
    /// One above the first board that is not its size, and so must be the total.
    total_above: Option<Error>,
    /// The number of the next answer, and whether a heading may overrule it.
    label: Option<(u32, bool)>,
    last_label: u64,
    /// The line of a heading such as `Solution 2:`, below `Solution 1:`, that has not yet had its board.
    heading: Option<u64>,
    marks: Marks,
    first_remark: Option<(u64, Quote)>,
    says_none: bool,
    has_ended: bool,
}

/// How the text marks its answer.
#[derive(Default)]
struct Marks {
    is_inside: bool,
    /// What words have announced that has not yet come, and their line.
    announced: Option<(Rank, u64)>,
    /// The line of a tag or a box that has had no answer, and whether it must have one.
    empty_tag: Option<(u64, bool)>,
    /// The line where a model's reasoning ends. What it calls its answer there may be taken back.
    reasoning_end: u64,
    /// Only the last answer is wanted.
    is_last_wanted: bool,
}

/// A board, a claim that there is none, or a fault where one could be.
struct Attempt {
    entry: Result<Entry>,
    rank: Rank,
}

impl Attempt {
    fn line(&self) -> u64 {
        match self.entry {
            Ok(Entry { line, .. }) | Err(Error::Unreadable { line, .. }) => line,
            Err(_) => 0,
        }
    }
}

impl<R: Read> Answers<R> {
    pub(super) fn new(source: Source<R>, expected: Expected) -> Self {
        let (unstated, unused_size, number, total_above, label, marks, first_remark) = Default::default();
        Self {
            resolver: Resolver::new(source, expected),
            notes: Notes::new(expected.options.strict),
            count: 0,
            unstated,
            unused_size,
            number,
            total_above,
            label,
            last_label: 0,
            heading: None,
            marks,
            first_remark,
            says_none: false,
            has_ended: false,
        }
    }

    pub(crate) fn of_bytes(bytes: R, expected: Expected) -> Self {
        Self::new(Source::of_bytes(bytes), expected)
    }

    /// A SAT solver's answer names its squares as the export of this problem does.
    pub(crate) fn answering(mut self, problem: Option<Puzzle>) -> Self {
        self.resolver.context.problem = problem.map(dimacs::Variables::of);
        self
    }

    fn expected(&self) -> Expected {
        self.resolver.context.expected
    }

    /// The next board. Among the answers to a set, a claim that there is no solution is one too.
    pub(crate) fn next(&mut self) -> Result<Option<Entry>> {
        while let Some(attempt) = self.next_attempt() {
            let entry = attempt.entry.inspect_err(|_| self.has_ended = true)?;
            if entry.origin != Origin::NoSolution || self.expected().purpose == Purpose::AnswersToSet {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// All the boards that are left, and the claims that there is none, where they should give one answer.
    pub(crate) fn every(&mut self, control: &Control) -> Result<Vec<Entry>> {
        self.marks.is_last_wanted = true;
        std::iter::from_fn(|| self.next_attempt()).map(|attempt| control.check().and(attempt.entry)).collect()
    }

    /// The last answer of the highest rank, with its place among the boards. What cannot be read elsewhere is
    /// passed over.
    pub(crate) fn last(&mut self, control: &Control) -> Result<Option<(u64, Entry)>> {
        let (mut best, mut place) = (None::<Attempt>, 0);
        self.marks.is_last_wanted = true;
        while let Some(mut attempt) = self.next_attempt() {
            match attempt.entry {
                _ if control.is_stopped() => return Err(Error::Stopped),
                Err(error) if !resolve::is_local(&error) || self.expected().options.strict => {
                    return Err(error);
                }
                // Only a problem can show whether it is true.
                Ok(Entry { origin: Origin::NoSolution, .. })
                    if self.expected().shape.is_none() && attempt.rank == Rank::Plain =>
                {
                    continue;
                }
                _ => {}
            }
            if best.as_ref().is_none_or(|best| self.replaces(&mut attempt, best)) {
                place = self.count;
                let Some(beaten) = best.replace(attempt) else { continue };
                attempt = beaten;
            }
            if let Err(Error::Unreadable { line, .. }) = attempt.entry {
                self.notes.pass_over(line)?;
            }
        }
        let ranked =
            |Attempt { entry, rank }| entry.map(|entry| Entry { is_final: rank == Rank::Final, ..entry });
        let entry = best.map(ranked).transpose()?;
        Ok(entry.filter(|entry| entry.origin != Origin::NoSolution).map(|entry| (place, entry)))
    }

    /// Whether a later attempt is the answer in place of the best so far. If that is in doubt, it becomes the doubt.
    fn replaces(&self, later: &mut Attempt, best: &Attempt) -> bool {
        let is_reasoning = best.line() < self.marks.reasoning_end;
        let is_among_words = later.line() == self.resolver.line_with_words;
        match (&best.entry, best.rank, &later.entry) {
            _ if later.rank >= best.rank || is_reasoning => true,
            (_, Rank::Final, _) if later.rank == Rank::Plain => false,
            (Ok(one), _, Ok(other)) if one.board == other.board => false,
            (Err(_), ..) | (_, Rank::Labelled, Ok(Entry { origin: Origin::NoSolution, .. })) => true,
            (_, Rank::Labelled, _) if !is_among_words => true,
            (.., Err(_)) => false,
            (.., Ok(other)) if other.board.columns().is_some_and(numbers::is_in_order) => false,
            (.., Ok(other)) => {
                later.entry = Err(Cause::TwoAnswers.at(other.line));
                true
            }
        }
    }

    fn next_attempt(&mut self) -> Option<Attempt> {
        while !self.has_ended {
            let announced = self.marks.announced.map_or(Rank::Plain, |(rank, _)| rank);
            let rank = if self.marks.is_inside { Rank::Final } else { announced };
            let entry = match self.resolver.next() {
                Ok(Some((line, event))) => self.follow(line, event),
                Ok(None) => self.finish().map(|()| None),
                Err(error) => Err(error),
            };
            if let Some(entry) = entry.transpose() {
                // A fault between the words and the answer does not use them up.
                self.marks.announced.take_if(|_| entry.is_ok());
                (self.marks.empty_tag, self.heading) = (None, None);
                // Words such as "the final answer is as above" take nothing back.
                let rank = if self.has_ended { rank.min(Rank::Labelled) } else { rank };
                return Some(Attempt { entry, rank });
            }
        }
        None
    }

    fn follow(&mut self, line: u64, event: Event) -> Result<Option<Entry>> {
        match event {
            Event::Value(Value::Board(entry)) => return self.count_board(entry).map(Some),
            Event::Value(Value::Statement(statement)) => return self.state(line, statement),
            Event::Value(Value::Number(number)) => {
                if let Some((line, total)) = self.number.replace((line, number)) {
                    self.notes.state_total(total, line, self.count)?;
                }
            }
            Event::Value(Value::PassedOver | Value::Regions(..)) | Event::Marks(_) => {
                self.notes.pass_over(line)?
            }
            Event::Remark { text, remark, .. } => {
                self.first_remark.get_or_insert((line, text));
                (remark.numbers > 0).then(|| self.notes.pass_over(line)).transpose()?;
            }
            Event::Sign(Sign::AnswerOpens { is_tag }) => {
                self.marks.is_inside = true;
                self.marks.empty_tag = self.marks.empty_tag.or(Some((line, is_tag)));
            }
            Event::Sign(Sign::AnswerCloses) => {
                self.marks.is_inside = false;
                let has_count = self.number.is_some_and(|(_, number)| number > 0);
                if let Some((line, _)) = self
                    .marks
                    .empty_tag
                    .take()
                    .filter(|&(_, is_tag)| self.marks.is_last_wanted && (is_tag || !has_count))
                {
                    return Err(Cause::EmptyAnswer.at(line));
                }
            }
            Event::Sign(Sign::ReasoningEnds) => {
                (self.marks.reasoning_end, self.marks.announced) = (line + 1, None)
            }
            Event::Sign(_) => {}
        }
        Ok(None)
    }

    fn count_board(&mut self, mut entry: Entry) -> Result<Entry> {
        self.count += 1;
        let size = entry.board.size();
        match self.number.take() {
            Some((_, number)) if self.expected().purpose == Purpose::AnswersToSet && number != size => {
                self.label = Some((number, false))
            }
            Some((_, number)) if number == size || u64::from(number) == self.count => {}
            Some((line, number)) if self.count == 1 => {
                self.total_above = Some(Cause::NeitherSizeNorTotal { number, size }.at(line));
            }
            Some((line, number)) => return Err(Cause::LoneNumber { number }.at(line)),
            None => {}
        }
        self.unstated = self.resolver.context.shape.is_none().then(|| entry.shape());
        self.unused_size = None;
        entry.label = self.take_label();
        Ok(entry)
    }

    fn take_label(&mut self) -> Option<u64> {
        let label = self.label.take().map(|(number, _)| number.into());
        self.last_label = label.unwrap_or(self.last_label + 1);
        label.filter(|_| self.expected().purpose == Purpose::AnswersToSet)
    }

    fn state(&mut self, line: u64, statement: Statement) -> Result<Option<Entry>> {
        let expected = self.expected();
        match statement {
            Statement::Shape { shape, is_alone } => {
                self.notes.start_section(self.count)?;
                // Sizes that follow one another with other figures are a table of counts.
                if !is_alone && self.unused_size.is_some_and(|(_, size, _)| size != shape[0]) {
                    self.resolver.context.shape = None;
                }
                self.unused_size = Some((line, shape[0], is_alone && self.unstated.is_some()));
                // It stands below its board.
                if self.unstated.take() == Some(shape) {
                    (self.resolver.context.shape, self.unused_size) = (None, None);
                }
            }
            Statement::Total(total) => {
                self.says_none |= total == 0;
                self.unused_size.iter_mut().for_each(|size| size.2 &= size.0 != line);
                self.notes.state_total(total, line, self.count)?;
            }
            Statement::EmptyList => {
                return match expected.shape.filter(|_| expected.allows_no_queens) {
                    Some(shape) => self
                        .count_board(Entry::of_queens(shape, std::iter::empty(), line, Origin::Grid)?)
                        .map(Some),
                    None => self.state(line, Statement::NoSolution),
                };
            }
            // It speaks of another size.
            Statement::NoSolution
                if self.unused_size.is_some_and(|(at, size, _)| {
                    at == line && expected.size().is_some_and(|own| own != size)
                }) && self.count > 0 => {}
            Statement::NoSolution => {
                self.says_none = true;
                self.unused_size.iter_mut().for_each(|size| size.2 = false);
                let label = self.take_label();
                return Ok(Some(Entry {
                    label,
                    ..Entry::new(Board::from_columns(vec![0])?, line, Origin::NoSolution)
                }));
            }
            Statement::NoAnswer if expected.purpose == Purpose::AnswersToSet => {
                let entry = Entry::new(Board::from_columns(vec![0])?, line, Origin::LeftOpen);
                return Ok(Some(Entry { label: self.take_label(), ..entry }));
            }
            Statement::Number { number, is_weak } => {
                let follows = is_weak
                    && number > 1
                    && u64::from(number) == self.count + 1
                    && self.last_label == self.count;
                let is_due =
                    follows && expected.purpose != Purpose::AnswersToSet && !self.marks.is_last_wanted;
                if let Some(above) = self.heading.filter(|_| is_weak && !is_due) {
                    return Err(Cause::EmptyHeading.at(above));
                }
                self.heading = self.heading.or(is_due.then_some(line));
                if !is_weak || self.label.is_none_or(|(_, is_weak)| is_weak) {
                    self.label = Some((number, is_weak));
                }
            }
            Statement::Announces(rank) => {
                let above = self.marks.announced.map_or(rank, |(rank, _)| rank);
                self.marks.announced = Some((rank.max(above), line));
            }
            Statement::Claim(Claim::Stars(stars @ 2..))
                if expected.purpose == Purpose::Answers && stars != expected.rules.stars =>
            {
                return Err(Cause::UnappliedRules { option: "stars", value: stars.to_string() }.at(line));
            }
            Statement::Claim(Claim::Rules(stated)) if expected.purpose == Purpose::Answers => {
                let is_full = expected
                    .shape
                    .is_some_and(|[height, width]| stated.place == Place::Exactly(height.min(width)));
                if !is_full && expected.rules.and(stated).ok() != Some(expected.rules) {
                    return Err(claim::unapplied(stated).at(line));
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn finish(&mut self) -> Result<()> {
        self.has_ended = true;
        match (self.marks.announced, self.heading) {
            (Some((Rank::Final, line)), _) if self.marks.is_last_wanted => {
                return Err(Cause::EmptyAnswer.at(line));
            }
            (_, Some(line)) => return Err(Cause::EmptyHeading.at(line)),
            _ => {}
        }
        match (self.number.take(), &self.total_above) {
            (Some((line, number)), _) if self.count == 0 && !self.says_none => {
                return Err(Cause::LoneNumber { number }.at(line));
            }
            (Some((line, number @ 100..)), _)
                if u64::from(number) != self.count && numbers::could_be_digits(&number.to_string()) =>
            {
                return Err(Cause::BoardOrFigures { text: number.to_string()[..].into() }.at(line));
            }
            (Some((line, total)), _) => self.notes.state_total(total, line, self.count)?,
            _ => {}
        }
        let is_wrong = |error: &mut Error| matches!(error, Error::Unreadable { cause: Cause::NeitherSizeNorTotal { number, .. }, .. } if u64::from(*number) != self.count);
        self.total_above.take_if(is_wrong).map_or(Ok(()), Err)?;
        self.notes.close_section(self.count)?;
        match (self.unused_size, self.expected().size()) {
            (Some((line, stated, _)), Some(size)) if self.count == 0 && stated != size => {
                Err(Cause::OtherProblem { stated, size }.at(line))
            }
            (Some((line, stated, true)), _) => Err(Cause::SizeBelow { stated }.at(line)),
            (Some((line, ..)), _) if self.count > 0 && !self.says_none => self.notes.pass_over(line),
            _ => Ok(()),
        }
    }

    pub(crate) fn notes(&self) -> Vec<Note> {
        self.notes.to_vec()
    }

    /// Whether the text says that there is no solution.
    pub(crate) fn says_none(&self) -> bool {
        self.says_none
    }

    /// The error for a text without a board.
    pub(crate) fn no_board(&self) -> Error {
        match self.first_remark.clone() {
            first if self.says_none => Cause::SaysNone.at(first.map_or(1, |(line, _)| line)),
            Some((line, text)) => Cause::NoBoard { text }.at(line),
            None if self.resolver.has_lines => Cause::OnlyBlank.at(1),
            None => Cause::Empty.at(1),
        }
    }
}
