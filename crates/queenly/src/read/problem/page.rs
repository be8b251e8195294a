//! A saved page of the game or of a clone, whose squares are elements with a colour. The rest of the page is passed
//! over, except where it speaks of stars.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::places::{self, spoken};
use super::{search, sections};
use crate::board::pieces;
use crate::read::claim::{Claim, Mention};
use crate::read::forms::Context;
use crate::read::line::row::Cell;
use crate::read::notes::Notes;
use crate::read::numbers::side_of;
use crate::read::text::html::{self, Element};
use crate::read::vocabulary::words_of;
use crate::read::{About, Cause, Expected};
use crate::{Error, Result, Square};

const FEWEST_SQUARES: usize = 16;
/// Light squares, dark squares, queens and blocked squares.
const MOST_PLAIN_COLOURS: usize = 4;

pub(super) enum Page {
    Board(Draft),
    /// It has no coloured board, and may have a table or a drawing.
    Text,
    /// The same, but this is what is wrong if its text has no board either.
    Doubtful(Error),
    /// A table in many colours that make no board. Its text may still have regions, but is no plain puzzle.
    Coloured(Error),
}

/// Where an element may name its region.
#[derive(Clone, Copy)]
enum Naming {
    Data,
    Spoken,
    NumberedClass,
    Background,
    OtherClass,
}

impl Naming {
    /// Names come before colours, which a game changes to show a mistake.
    const ALL: [Self; 5] =
        [Self::Data, Self::Spoken, Self::NumberedClass, Self::Background, Self::OtherClass];

    fn of(self, element: &Element) -> Option<String> {
        let classes = |is_wanted: &dyn Fn(&str) -> bool| {
            let all = element.get("class")?.split_whitespace();
            let own: Vec<_> = all
                .filter(|class| !class.contains(':') && !class.starts_with("border-") && is_wanted(class))
                .collect();
            (!own.is_empty()).then(|| own.join(" "))
        };
        let names_region =
            |class: &str| ["color-", "colour-", "region"].iter().any(|part| class.contains(part));
        match self {
            Self::Data => (element.data(&["region", "region-id"]))
                .or(element.data(&["color", "colour", "zone", "area", "group"]))
                .map(Into::into),
            Self::Spoken => spoken(element, &["color ", "colour ", "region "]),
            Self::NumberedClass => {
                classes(&|class| names_region(class) && class.ends_with(|last: char| last.is_ascii_digit()))
            }
            Self::Background => (element.style(&["background", "background-color"]))
                .or(element.get("bgcolor"))
                .map(|colour| colour.replace(' ', "")),
            Self::OtherClass => classes(&|class| names_region(class) || class.contains("bg-")),
        }
    }
}

/// What a square is known by.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Place,
    Kind,
    Nothing,
}

impl Sign {
    /// The surest comes first.
    const ALL: [Self; 3] = [Self::Place, Self::Kind, Self::Nothing];

    fn is_on(self, element: &Element) -> bool {
        match self {
            Self::Place => places::is_stated(element),
            Self::Kind => {
                let class = element.get("class").unwrap_or_default().to_lowercase();
                element.name == "td" || ["cell", "square", "tile"].iter().any(|word| class.contains(word))
            }
            Self::Nothing => true,
        }
    }
}

pub(super) fn could_be_in(text: &str) -> bool {
    ["<div", "<td", "<button", "<span", "<html", "<!DOCTYPE", "<!doctype"]
        .iter()
        .any(|tag| text.contains(tag))
}

pub(super) fn read(text: &str, expected: &Expected, notes: &mut Notes) -> Result<Page> {
    let (elements, words) = html::parse(text);
    let (mut context, mut fault) = (Context::new(*expected), None);
    (context.expected.rules.regions, context.has_no_labels) = (true, true);
    for (sign, naming) in Sign::ALL.into_iter().flat_map(|sign| Naming::ALL.map(|naming| (sign, naming))) {
        let found = elements.iter().filter(|element| sign.is_on(element));
        let (squares, labels): (Vec<_>, Vec<_>) =
            found.filter_map(|element| Some((element, naming.of(element)?))).unzip();
        let colours = labels.iter().collect::<BTreeSet<_>>().len();
        // Two colours are a chessboard.
        if squares.len() < FEWEST_SQUARES || colours < 3 {
            continue;
        }
        match board(&elements, &squares, in_colours(&squares, labels), &context) {
            Ok(None) => {}
            Ok(Some(mut draft)) => {
                match squares.iter().filter(|element| is_marked(element)).count() {
                    0 => {}
                    squares => notes.add(draft.line, About::Marks { squares }),
                }
                draft.extend(stars_in(&words));
                return Ok(Page::Board(draft));
            }
            Err(error) => fault = fault.or(Some((sign, squares[0].name == "td", colours, error))),
        }
    }
    let has_text = elements.iter().any(|element| matches!(&element.name[..], "td" | "pre" | "code" | "br"));
    let is_page = !has_text && (words.is_empty() || elements.iter().any(|element| element.name == "html"));
    Ok(match fault {
        Some((Sign::Place, _, _, error) | (Sign::Kind, false, _, error)) => return Err(error),
        Some((_, true, colours, error)) if colours > MOST_PLAIN_COLOURS => Page::Coloured(error),
        Some((_, is_table, _, error)) if is_table || !has_text => Page::Doubtful(error),
        _ if is_page => Page::Doubtful(Cause::NoBoardInPage.at(1)),
        _ => Page::Text,
    })
}

/// Nothing for a chessboard, which may have a few squares in other colours.
fn board(
    all: &[Element],
    squares: &[&Element],
    labels: Vec<String>,
    context: &Context,
) -> Result<Option<Draft>> {
    let (line, count) = (squares[0].line, squares.len());
    let no_board = || Cause::PageSquares { count }.at(line);
    let size = side_of(count).ok_or_else(no_board)?;
    let places = places::of(all, squares, size).ok_or(Cause::PagePlaces.at(line))?;
    let mut cells: Vec<_> = places.into_iter().zip(labels).collect();
    cells.sort_unstable();
    let label = |square: Square| &cells[square.row as usize * size + square.column as usize].1;
    let borders = pieces::neighbours(size as u32).filter(|&[one, other]| label(one) != label(other));
    if 4 * borders.count() > 3 * 2 * size * (size - 1) {
        return Ok(None);
    }
    let rows = search::arranged(cells.iter().map(|(place, label)| (*place, Cell::of(label))).collect(), line)
        .filter(|rows| rows.iter().all(|(_, row)| row.width == rows.len()));
    let mut drafts = search::in_rows(&rows.ok_or_else(no_board)?, context).ok_or_else(no_board)??;
    drafts.pop().ok_or_else(no_board).map(Some)
}

/// Calls each region by its commonest background, if that tells them all apart.
fn in_colours(squares: &[&Element], labels: Vec<String>) -> Vec<String> {
    let mut counts = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for (element, label) in squares.iter().zip(&labels) {
        *counts.entry(label).or_default().entry(Naming::Background.of(element)).or_default() += 1;
    }
    let commonest =
        |own: &BTreeMap<Option<String>, usize>| own.iter().max_by_key(|(_, count)| **count)?.0.clone();
    let colours: BTreeMap<_, _> =
        counts.iter().filter_map(|(&label, own)| Some((label, commonest(own)?))).collect();
    match colours.values().collect::<BTreeSet<_>>().len() == counts.len() {
        true => labels.iter().map(|label| colours[label].clone()).collect(),
        false => labels,
    }
}

fn is_marked(element: &Element) -> bool {
    let label = element.get("aria-label").unwrap_or_default();
    element.has_content || label.starts_with("Queen") || label.starts_with("Cross")
}

/// A page has many words, and may advertise other games. So stars are believed only in a rule about the rows, and
/// only if no such rule is about queens.
fn stars_in(paragraphs: &[(u64, String)]) -> Vec<(u64, Claim)> {
    let says =
        |text: &str, any: &str| words_of(text).iter().any(|word| any.split(' ').any(|known| known == word));
    let is_rule = |text: &str| {
        says(text, "row rows")
            && says(text, "place put fill must should contain contains has have needs exactly per")
            && !says(text, "also try more other another")
    };
    let is_about_queens = paragraphs
        .iter()
        .any(|(_, text)| says(text, "queen queens crown crowns") && is_rule(text) || text.contains('👑'));
    let mut claims = Vec::new();
    for (line, text) in paragraphs {
        if !text.to_lowercase().contains("star") && !text.contains(['★', '⭐']) {
            continue;
        }
        let is_believed = !is_about_queens && is_rule(text);
        let spoken =
            text.split_inclusive(['.', '!']).flat_map(|sentence| sections::rules_in(sentence, *line));
        claims.extend(spoken.filter_map(|(line, claim)| {
            let stars = claim.stars()?;
            Some(match claim {
                Claim::Stars(_) => (line, claim),
                _ if is_believed => (line, Claim::SpeaksOfStars(stars)),
                _ => (line, Claim::MentionsStars(stars, Mention::Doubtful)),
            })
        }));
    }
    claims
}
