//! A saved page of the game or of a clone, whose squares are elements with a colour. The rest of the page is passed
//! over, except where it speaks of stars.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::{search, sections};
use crate::Result;
use crate::read::claim::Claim;
use crate::read::forms::Context;
use crate::read::line::row::Cell;
use crate::read::notes::Notes;
use crate::read::numbers::side_of;
use crate::read::text::html::{self, Element};
use crate::read::{About, Cause, Expected};

const FEWEST_SQUARES: usize = 16;

/// Where an element may name its region. Those that give its colour too come first.
const LABELS: [fn(&Element) -> Option<String>; 4] = [
    |element| {
        let mut rules =
            element.get("style").unwrap_or_default().split(';').filter_map(|rule| rule.split_once(':'));
        let style = rules.rfind(|(name, _)| matches!(name.trim(), "background" | "background-color"));
        style.map(|(_, value)| value).or(element.get("bgcolor")).map(|colour| colour.replace(' ', ""))
    },
    |element| spoken(element, &["color ", "colour ", "region "]),
    |element| {
        element.data(&["region", "region-id", "color", "colour", "zone", "area", "group"]).map(Into::into)
    },
    |element| {
        let names_one =
            |class: &&str| ["color-", "colour-", "region", "bg-"].iter().any(|part| class.contains(part));
        let classes: Vec<_> = element
            .get("class")?
            .split_whitespace()
            .filter(names_one)
            .filter(|class| !class.contains(':'))
            .collect();
        (!classes.is_empty()).then(|| classes.join(" "))
    },
];

/// What a square is known by, from the surest sign to none.
const SIGNS: [fn(&Element) -> bool; 3] = [
    |element| place(element).is_some() || index(element).is_some(),
    |element| {
        let class = element.get("class").unwrap_or_default().to_lowercase();
        element.name == "td" || ["cell", "square", "tile"].iter().any(|word| class.contains(word))
    },
    |_| true,
];

pub(super) fn could_be_in(text: &str) -> bool {
    ["<div", "<td", "<button", "<span", "<html", "<!DOCTYPE", "<!doctype"]
        .iter()
        .any(|tag| text.contains(tag))
}

/// Nothing if the markup has no coloured board, since it may have a table or a drawing.
pub(super) fn read(text: &str, expected: &Expected, notes: &mut Notes) -> Result<Option<Draft>> {
    let (elements, words) = html::parse(text);
    let (mut context, mut fault) = (Context::new(*expected), None);
    (context.expected.rules.regions, context.has_no_labels) = (true, true);
    for (rank, label) in (0..SIGNS.len()).flat_map(|rank| LABELS.map(|label| (rank, label))) {
        let found = elements.iter().filter(|element| SIGNS[rank](element));
        let squares: Vec<_> = found.filter_map(|element| Some((element, label(element)?))).collect();
        // Two colours are a chessboard.
        let labels = squares.iter().map(|(_, label)| label).collect::<BTreeSet<_>>().len();
        if squares.len() < FEWEST_SQUARES || labels < 3 {
            continue;
        }
        match board(&squares, &context) {
            Ok(mut draft) => {
                match squares.iter().filter(|(element, _)| is_marked(element)).count() {
                    0 => {}
                    squares => notes.add(draft.line, About::Marks { squares }),
                }
                draft.extend(stars_in(&words));
                return Ok(Some(draft));
            }
            Err(error) => fault = fault.or((rank == 0).then_some(error)),
        }
    }
    let has_text = elements.iter().any(|element| matches!(&element.name[..], "td" | "pre" | "code" | "br"));
    let is_page = !has_text && (words.is_empty() || elements.iter().any(|element| element.name == "html"));
    fault.or(is_page.then(|| Cause::NoBoardInPage.at(1))).map_or(Ok(None), Err)
}

fn board(squares: &[(&Element, String)], context: &Context) -> Result<Draft> {
    let (line, count) = (squares[0].0.line, squares.len());
    let no_board = || Cause::PageSquares { count }.at(line);
    let size = side_of(count).ok_or_else(no_board)? as u32;
    let first = squares.iter().filter_map(|(element, _)| index(element)).min().unwrap_or(0);
    let cells = (0..).zip(squares).map(|(order, (element, label))| {
        let at = index(element).map_or(order, |index| index - first);
        (place(element).unwrap_or([at / size, at % size]), Cell::of(label))
    });
    let rows = search::arranged(cells.collect(), line)
        .filter(|rows| rows.iter().all(|(_, row)| row.width == rows.len()));
    search::in_rows(&rows.ok_or_else(no_board)?, context).ok_or_else(no_board)??.pop().ok_or_else(no_board)
}

/// What follows one of these words in a label such as `Empty cell of color Lavender, row 1, column 2`.
fn spoken(element: &Element, words: &[&str]) -> Option<String> {
    let label = element.get("aria-label")?.to_lowercase();
    let (_, rest) = words.iter().find_map(|word| label.split_once(word))?;
    Some(rest.split([',', '.']).next()?.trim().into())
}

fn place(element: &Element) -> Option<[u32; 2]> {
    let number = |names: &[&str], word| {
        let said = || spoken(element, &[word])?.split(' ').next()?.parse().ok();
        element.data(names).map_or_else(said, |number| number.parse().ok())
    };
    Some([number(&["row", "r", "y"], "row ")?, number(&["col", "column", "c", "x"], "column ")?])
}

fn index(element: &Element) -> Option<u32> {
    element.data(&["cell-idx", "cell-index", "idx", "index"])?.parse().ok()
}

fn is_marked(element: &Element) -> bool {
    let label = element.get("aria-label").unwrap_or_default();
    element.has_content || label.starts_with("Queen") || label.starts_with("Cross")
}

/// A page has many words, so only those about each row are believed.
fn stars_in(words: &[(u64, String)]) -> impl Iterator<Item = (u64, Claim)> {
    let sentences =
        words.iter().filter(|(_, text)| text.to_lowercase().contains("star") || text.contains('★'));
    let claims = sentences.flat_map(|(line, text)| sections::rules_in(text, *line));
    claims.filter(|(_, claim)| claim.stars().is_some()).map(|(line, mut claim)| {
        if matches!(claim, Claim::MentionsStars(..)) {
            claim.doubt();
        }
        (line, claim)
    })
}
