//! The problems of a text: each board, with what is stated above it.

use std::io::Read;

use super::draft::{self, Draft};
use super::literals::Found;
use crate::read::claim::{self, Claim, Mention};
use crate::read::forms::Value;
use crate::read::line::statements::Statement;
use crate::read::notes::Notes;
use crate::read::resolve::{Event, Resolver};
use crate::read::text::source::Source;
use crate::read::vocabulary::Senses;
use crate::read::{About, Cause, Entry, Expected, Origin, Purpose, Quote};
use crate::{Regions, Result, Rules};

#[derive(Default)]
struct Sections {
    drafts: Vec<Draft>,
    /// What has been stated since the last board.
    stated: Draft,
    /// The form and the shape of the first board, and whether it has a queen in every row.
    first: Option<(Option<Origin>, [u32; 2])>,
    answer: Option<u64>,
    /// The first remark, and the line of the first with several numbers.
    remark: Option<(u64, Quote)>,
    figures: Option<u64>,
    /// The line of a remark since the last board that speaks of blocked squares.
    speaks_of_blocks: Option<u64>,
    /// A remark since the last board has a word such as `difficulty`.
    is_rated: bool,
    /// The line and the number of a heading such as `Puzzle 2` since the last board, and the number of that board.
    heading: Option<(u64, u32)>,
    last_number: Option<u32>,
    /// Whether the last board was a code, unless it has been given both as a code and as a grid.
    was_code: Option<bool>,
}

/// `found` is what was in the literals, which are no longer in the text.
pub(super) fn read(
    source: Source<impl Read>,
    expected: Expected,
    found: Found,
    notes: &mut Notes,
) -> Result<Vec<Draft>> {
    let (mut resolver, mut sections) = (Resolver::new(source, expected), Sections::default());
    let has_literals = found.drafts.iter().any(Draft::has_squares);
    while let Some((line, event)) = resolver.next()? {
        match event {
            Event::Value(Value::Board(_) | Value::Regions(..)) if has_literals => {
                return Err(Cause::CouldBeConstraint.at(line));
            }
            Event::Value(Value::Board(entry)) => sections.add_board(entry, notes)?,
            Event::Value(Value::Regions(regions, pieces)) => {
                sections.stated.extend(pieces.map(|board| (line, Claim::Board(board))));
                sections.add_regions(line, regions)?
            }
            // Files of contests end with a size of 0.
            Event::Value(Value::Number(0)) if !sections.drafts.is_empty() => {}
            Event::Value(Value::Number(size)) => sections.stated.add(line, Claim::of_shape([size; 2])),
            Event::Value(Value::Statement(statement)) => sections.state(line, statement)?,
            Event::Remark { remark, .. } if remark.names_part => {
                return Err(Cause::CouldBeConstraint.at(line));
            }
            Event::Remark { text, remark, is_comment } => {
                sections.stated.label.title = text.as_str().into();
                sections.remark.get_or_insert((line, text));
                sections.is_rated |= remark.senses.has(Senses::RATING);
                sections.speaks_of_blocks =
                    sections.speaks_of_blocks.or(remark.senses.has(Senses::BLOCKED).then_some(line));
                if remark.numbers > 0 {
                    notes.pass_over(line)?;
                    let is_beside_size = sections
                        .stated
                        .claims
                        .last()
                        .is_some_and(|(at, claim)| *at == line && matches!(claim, Claim::Shape(_)));
                    let are_figures = (remark.numbers > 1 || is_beside_size) && !is_comment;
                    sections.figures = sections.figures.or(are_figures.then_some(line));
                }
            }
            Event::Value(Value::PassedOver) => {
                sections.figures.get_or_insert(line);
                notes.pass_over(line)?;
            }
            Event::Marks(squares) => notes.add(line, About::Marks { squares }),
            Event::Sign(_) => {}
        }
    }
    sections.finish(found, resolver.has_lines, expected.rules)
}

/// What a title beside other data claims. It may name no square.
pub(super) fn title(text: &str, line: u64) -> Result<Vec<(u64, Claim)>> {
    let expected = Expected { purpose: Purpose::Problems, ..Expected::default() };
    let (mut resolver, mut sections) =
        (Resolver::new(Source::of_text(text.as_bytes()), expected), Sections::default());
    loop {
        match resolver.next() {
            Ok(None) => return Ok(sections.stated.claims),
            Ok(Some((_, Event::Value(Value::Statement(statement))))) => sections.state(line, statement)?,
            Ok(Some((_, Event::Remark { remark, .. }))) if !remark.names_part => {}
            Ok(Some((_, Event::Sign(_) | Event::Value(Value::Number(_) | Value::PassedOver)))) => {}
            _ => return Err(Cause::CouldBeConstraint.at(line)),
        }
    }
}

/// The rules that some words speak of, and how they say that squares are numbered. Whatever else they say is ignored.
pub(super) fn rules_in(text: &str, line: u64) -> impl Iterator<Item = (u64, Claim)> {
    let is_rule = |(_, claim): &(u64, Claim)| match claim {
        Claim::SpeaksOfRules(rules) => rules.has_diagonals() || rules.stars > 1,
        claim => matches!(
            claim,
            Claim::Rules(_)
                | Claim::Stars(_)
                | Claim::SpeaksOfStars(_)
                | Claim::MentionsStars(..)
                | Claim::NamesStarBattle
                | Claim::Base(_)
                | Claim::ColumnFirst(_)
        ),
    };
    text.lines().flat_map(move |text| title(text, line)).flatten().filter(is_rule)
}

impl Sections {
    fn state(&mut self, line: u64, statement: Statement) -> Result<()> {
        match statement {
            Statement::Shape { shape, .. } => self.stated.add(line, Claim::of_shape(shape)),
            Statement::Claim(claim) => self.stated.add(line, claim),
            Statement::Number { number, .. } => {
                if self.heading.is_some_and(|(_, above)| above + 1 == number) {
                    self.demand_board()?;
                }
                self.heading = Some((line, number));
            }
            _ => {}
        }
        Ok(())
    }

    /// A puzzle that drops out of a set would shift the answers to the others.
    fn demand_board(&self) -> Result<()> {
        let is_due = |&(_, number): &(u64, u32)| self.last_number.is_some_and(|last| last + 1 == number);
        self.heading.filter(is_due).map_or(Ok(()), |(line, _)| Err(Cause::EmptyHeading.at(line)))
    }

    fn add_board(&mut self, mut entry: Entry, notes: &mut Notes) -> Result<()> {
        let (line, origin, [height, width]) = (entry.line, entry.origin, entry.shape());
        if let Some(line) = self
            .speaks_of_blocks
            .take()
            .filter(|_| entry.board.blocks().is_empty() && entry.board.queens().len() > 0)
        {
            return Err(Cause::CouldBeConstraint.at(line));
        }
        if height != width && !self.stated.has_size() {
            notes.add(line, About::Rectangle { height, width });
        }
        self.answer = self.answer.or(entry.board.columns().filter(|columns| columns.len() > 1).map(|_| line));
        let walls = std::mem::take(&mut entry.walls);
        self.stated.extend((!walls.is_empty()).then_some((line, Claim::Walls(walls))));
        self.add(line, Some(origin), [height, width], Claim::Board(entry.into_board()?))
    }

    /// A grid and its own address, one after the other, are one puzzle.
    fn add_regions(&mut self, line: u64, regions: Regions) -> Result<()> {
        // Only a code states its stars on the line of its regions.
        let is_code = matches!(self.stated.claims.last(), Some(&(at, Claim::Stars(_))) if at == line);
        let (shape, claim) = ([regions.size(); 2], Claim::Regions(regions));
        let is_other_form = self.was_code.replace(is_code) == Some(!is_code) && self.heading.is_none();
        match self.drafts.last_mut().filter(|last| is_other_form && last.has(|own| *own == claim)) {
            Some(last) => {
                last.extend(std::mem::take(&mut self.stated).claims);
                // The grid has the letters.
                last.extend((!is_code).then_some((line, claim)));
                self.was_code = None;
                Ok(())
            }
            None => self.add(line, None, shape, claim),
        }
    }

    /// `origin` is nothing for regions.
    fn add(&mut self, line: u64, origin: Option<Origin>, shape: [u32; 2], claim: Claim) -> Result<()> {
        let is_square = |[height, width]: [u32; 2]| height == width;
        let not_square = |[height, width]: [u32; 2]| Cause::NotSquare { height: height as usize, width };
        match (self.first.get_or_insert((origin, shape)), self.answer) {
            _ if self.drafts.is_empty() => {}
            (&mut (first, _), _)
                if [first, origin]
                    .iter()
                    .any(|origin| origin.is_some_and(|origin| origin != Origin::Grid)) =>
            {
                return Err(Cause::ListsAsSet.at(line));
            }
            (&mut (first, _), _) if first != origin => return Err(Cause::MixedSet.at(line)),
            // A grid with a row too few or too many is no rectangle.
            (&mut (_, first), _) if first != shape && !is_square(first) => {
                return Err(not_square(first).at(self.drafts[0].line));
            }
            (&mut (_, first), _) if first != shape && !is_square(shape) => {
                return Err(not_square(shape).at(line));
            }
            (_, Some(line)) => return Err(Cause::AnswerInSet.at(line)),
            _ => {}
        }
        self.last_number = self.heading.take().map(|(_, number)| number);
        let mut draft = Draft { line, ..std::mem::take(&mut self.stated) };
        draft.label.number = self.last_number;
        if std::mem::take(&mut self.is_rated) {
            for (_, claim) in &mut draft.claims {
                match *claim {
                    Claim::Stars(stars @ 2..) if !claim::stars_fit(stars, shape[0]) => claim.doubt(),
                    Claim::MentionsStars(2.., _) => claim.doubt(),
                    _ => {}
                }
            }
        }
        draft.add(line, claim);
        crate::memory::reserve(&mut self.drafts, 1)?;
        self.drafts.push(draft);
        Ok(())
    }

    fn finish(mut self, found: Found, has_lines: bool, told: Rules) -> Result<Vec<Draft>> {
        self.demand_board()?;
        let mut shared = self.stated;
        shared.extend(found.shared.claims);
        if self.drafts.is_empty() {
            self.drafts = found.drafts;
        } else {
            shared.extend(found.drafts.into_iter().flat_map(|draft| draft.claims));
            if let Some(without) = without_rules(&self.drafts, told) {
                return Err(Cause::RulesForSome.at(without.line));
            }
        }
        if self.drafts.is_empty() {
            // With other figures beside it, a size may have lost its constraints.
            let line = shared.claims.first().map_or(1, |&(line, _)| line);
            return match (self.figures, self.remark) {
                (figures, _) if shared.has_size() && figures.is_none() || shared.has_squares() => {
                    Ok(vec![Draft { line, ..shared }])
                }
                (Some(line), _) if shared.has_size() => Err(Cause::CouldBeConstraint.at(line)),
                (_, Some((line, text))) => Err(Cause::NoBoard { text }.at(line)),
                _ => Err(if has_lines { Cause::OnlyBlank } else { Cause::Empty }.at(1)),
            };
        }
        self.drafts.iter_mut().for_each(|draft| draft.claims.extend(shared.claims.iter().cloned()));
        Ok(self.drafts)
    }
}

/// A puzzle that states no rules, where another has some that are not `told`: they could be meant for both.
fn without_rules(drafts: &[Draft], told: Rules) -> Option<&Draft> {
    let has = |is_wanted: &dyn Fn(&Claim) -> bool| drafts.iter().any(|draft| draft.has(is_wanted));
    let adds_rules = has(
        &|claim| matches!(claim, Claim::Rules(rules) if told.and(*rules).ok() != told.and(Rules::CLASSIC).ok()),
    );
    let adds_stars = has(&|claim| match *claim {
        Claim::MentionsStars(_, mention) if mention != Mention::Plain || draft::names_stars(told) => false,
        _ => claim.stars().is_some_and(|stars| stars != told.stars),
    });
    let states_rules = |claim: &Claim| matches!(claim, Claim::Rules(_) | Claim::Stars(_));
    drafts.iter().find(|draft| {
        !draft.has(states_rules) && (adds_rules || adds_stars && !draft.has(|claim| claim.stars().is_some()))
    })
}
