//! One search of a literal finds its problems wherever they lie: a square array of labels, a list of cells with a
//! row, a column and a colour, a drawing in a string, or Queenly's own keys.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::literals::Found;
use super::{labels, sections};
use crate::board::rules::Rules;
use crate::read::claim::{Claim, ListKind, Mention, Pairs};
use crate::read::forms::table::{self, Around, Table};
use crate::read::forms::{Context, Value};
use crate::read::line::codes;
use crate::read::line::row::{Cell, Row, Style};
use crate::read::notes::Notes;
use crate::read::text::literal::Node;
use crate::read::text::source::Source;
use crate::read::vocabulary::Senses;
use crate::read::{Cause, Expected, symbols};
use crate::{Error, Result, memory};

pub(super) struct Search {
    expected: Expected,
    /// The first list of squares under a name that is not known.
    pub(super) unknown_list: Option<Error>,
}

fn plain(key: &str) -> String {
    key.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

fn list_kind(key: &str) -> Option<ListKind> {
    match &plain(key)[..] {
        "queens" | "init" => Some(ListKind::Queens),
        "blocks" => Some(ListKind::Blocks),
        "walls" => Some(ListKind::Walls),
        "diags" => Some(ListKind::Diagonals),
        _ => None,
    }
}

/// Whether a value of this name must be a part of a problem.
pub(super) fn names_data(key: &str) -> bool {
    list_kind(key).is_some() || plain(key) == "regions"
}

/// Whether a value of this name says where queens or blocked squares are.
fn holds_squares(key: &str) -> bool {
    Senses::of_key(key).has(Senses::DEMAND | Senses::BLOCKED | Senses::QUEEN)
        || ["board", "grid", "fen", "positions", "state"].contains(&&plain(key)[..])
}

impl Search {
    pub(super) fn new(expected: &Expected) -> Self {
        Self { expected: *expected, unknown_list: None }
    }

    /// The problems in a value. One may be no more than a size.
    pub(super) fn value(&mut self, key: &str, node: Node) -> Result<Vec<Draft>> {
        let line = node.line();
        if let Some(mut members) = node.members() {
            let label = labels::take_label(&mut members);
            let (mut drafts, mut own) = self.members(members, line, 0)?;
            match &mut drafts[..] {
                [] => own.label = label,
                [only] if label != Default::default() => only.label = label,
                _ => {}
            }
            if drafts.is_empty() {
                if holds_squares(key)
                    && own.has(|claim| matches!(claim, Claim::Unread(_)))
                    && !own.has_squares()
                {
                    self.unknown_list.get_or_insert(Cause::UnknownList { text: key.into() }.at(line));
                }
                return Ok(Vec::from_iter((!own.claims.is_empty()).then_some(own)));
            }
            drafts.iter_mut().for_each(|draft| drop(draft.claims.splice(..0, own.claims.iter().cloned())));
            return Ok(drafts);
        }
        let Some(items) = node.items().map(Iterator::collect::<Vec<_>>) else {
            return self.drawing(key, node);
        };

        let rows = rows_of_cells(&items).or_else(|| rows_of_regions(&items)).or_else(|| rows(key, &items));
        // Under such a name, a 1 is no queen.
        if let Some(rows) = rows.filter(|_| !Senses::of_key(key).has(Senses::BLOCKED)) {
            let names_regions = plain(key).ends_with("regions") || self.expected.rules.regions;
            let mut context = Context::new(self.expected);
            context.expected.rules.regions = names_regions;
            context.has_no_labels = names_data(key) && rows.iter().all(|(_, row)| row.width == rows.len());
            if let Some(drafts) = in_rows(&rows, &context) {
                return drafts;
            }
        }
        let has_numbers = node.json.contains(|c: char| c.is_ascii_digit()) && !node.json.contains(['"', '.']);
        let is_squares = items.first().is_some_and(|first| {
            pair(*first).is_ok() || first.items().is_some_and(|row| row.len() == items.len())
        });
        let is_constraint = holds_squares(key)
            && items.first().is_some_and(|first| first.members().is_none() || pair(*first).is_ok());
        let mut drafts = Vec::new();
        let mut without_problem = None;
        for item in items.into_iter().filter(|item| item.json.starts_with(['[', '{', '"'])) {
            let found = self.value("", item)?;
            let is_lost = item.json.starts_with('{')
                && !found.iter().any(|draft| draft.has_size() || draft.has_squares());
            without_problem = without_problem.or(is_lost.then_some(item));
            memory::reserve(&mut drafts, found.len())?;
            drafts.extend(found);
        }
        // A puzzle that drops out of a set would shift the answers to the others.
        if let Some(item) = without_problem.filter(|_| drafts.iter().any(Draft::has_squares)) {
            return Err(Cause::NoBoard { text: item.json.into() }.at(item.line()));
        }
        drafts.retain(|draft| key.is_empty() || draft.has_size() || draft.has_squares());
        if drafts.is_empty()
            && (!key.is_empty() && has_numbers && is_squares || is_constraint || names_data(key))
        {
            self.unknown_list.get_or_insert(Cause::UnknownList { text: key.into() }.at(line));
        }
        Ok(drafts)
    }

    /// The problems among the members of an object, and what the object says itself.
    pub(super) fn members(
        &mut self,
        members: Vec<(String, Node)>,
        line: u64,
        base_of_blocks: u32,
    ) -> Result<(Vec<Draft>, Draft)> {
        let (mut drafts, mut own) = (Vec::new(), Draft::new(line));
        let has_set = members.iter().any(|(_, node)| node.json.starts_with('[') && node.json.contains('{'));
        // Among the keys A, B and so on, N is a region and no size.
        let are_labels = ["a", "b"].iter().all(|label| members.iter().any(|(key, _)| plain(key) == *label));
        let is_rated = members.iter().any(|(key, node)| {
            let is_grade = |text: String| text.len() < 40 && Senses::of_key(&text).has(Senses::RATING);
            node.scalar().is_some_and(|text| Senses::of_key(key).has(Senses::RATING) || is_grade(text))
        });
        for (key, node) in members.into_iter().filter(|(_, node)| !are_labels || node.scalar().is_none()) {
            let (senses, line) = (Senses::of_key(&key), node.line());
            if matches!(node.json, "null" | "false") || senses.has(Senses::REPLY) {
                continue;
            }
            if let Some(mut claim) = setting(&key, node).and_then(|value| Claim::of_setting(&key, &value)) {
                // A key such as `starsPerRow` is no rating.
                if is_rated
                    && claim.stars() > Some(1)
                    && plain(&key).contains("star")
                    && !plain(&key).contains("per")
                {
                    claim.doubt();
                }
                own.add(line, claim);
            } else if let Some(kind) = list_kind(&key) {
                if own.has(|claim| matches!(claim, Claim::List(other, _) if *other == kind)) {
                    return Err(Cause::GivenTwice { text: key[..].into() }.at(line));
                }
                own.add(line, list(kind, node, if kind == ListKind::Blocks { base_of_blocks } else { 0 })?);
            } else if senses.has(Senses::WALL | Senses::LIZARD) && node.json != "[]" {
                own.add(line, Claim::Fault(Cause::UnknownList { text: key[..].into() }));
            } else {
                // A size, a rule or a further list deeper down, with no board of its own, is this object's.
                let mut found = self.value(&key, node)?;
                let mut claims = if found.is_empty() { unread(&key, node) } else { Vec::new() };
                let is_part =
                    node.json.starts_with('{') && matches!(&found[..], [only] if !only.has_squares());
                claims.extend(found.pop_if(|_| is_part).into_iter().flat_map(|part| part.claims));
                for (line, mut claim) in claims {
                    if senses.has(Senses::RATING)
                        || is_rated && matches!(claim, Claim::MentionsStars(2.., Mention::Plain))
                    {
                        claim.doubt();
                    }
                    own.add(line, claim);
                }
                drafts.extend(found.into_iter().filter(|draft| draft.has_size() || draft.has_squares()));
            }
        }
        // Queens under one key and blocked squares under another are one puzzle.
        if let [one, other] = &drafts[..]
            && let ([(_, Claim::List(kind, _))], [(_, Claim::List(other, _))]) =
                (&one.claims[..], &other.claims[..])
            && kind != other
            && !has_set
        {
            own.extend(drafts.drain(..).flat_map(|part| part.claims));
        }
        Ok((without_repeats(drafts)?, own))
    }

    /// The problems that are drawn in a string.
    fn drawing(&mut self, key: &str, node: Node) -> Result<Vec<Draft>> {
        let (line, text) =
            (node.line(), node.scalar().filter(|_| node.json.starts_with('"')).unwrap_or_default());
        let is_code = matches!(codes::find(&text), Some((_, Ok(_))));
        if !(is_code || text.trim().contains('\n') || holds_squares(key) && text.contains('/')) {
            if holds_squares(key) && text.contains(|c: char| c.is_ascii_digit() || "Q#".contains(c)) {
                self.unknown_list.get_or_insert(Cause::UnknownList { text: key.into() }.at(line));
            }
            return Ok(Vec::new());
        }
        match sections::read(
            Source::of_text(text.as_bytes()),
            self.expected,
            Found::default(),
            &mut Notes::default(),
        ) {
            Ok(drafts) => {
                let placed = |draft: Draft| Draft {
                    line,
                    claims: draft.claims.into_iter().map(|(_, claim)| (line, claim)).collect(),
                    ..draft
                };
                Ok(drafts.into_iter().filter(Draft::has_squares).map(placed).collect())
            }
            Err(Error::Unreadable { cause: Cause::NoBoard { .. } | Cause::OnlyBlank, .. }) => Ok(Vec::new()),
            Err(Error::Unreadable { cause, .. }) => Err(cause.at(line)),
            Err(error) => Err(error),
        }
    }
}

/// A short value as text. Rules and a size may be lists.
fn setting(key: &str, node: Node) -> Option<String> {
    let is_list = plain(key) == "rules" || Senses::of_key(key).has(Senses::SIZE) && node.json.len() < 40;
    let items =
        || Some(is_list.then(|| node.items())??.map(Node::scalar).collect::<Option<Vec<_>>>()?.join(","));
    node.scalar().or_else(items).filter(|value| !value.is_empty() && value.split(' ').count() < 4)
}

/// What a value claims that is no setting and holds no problem.
fn unread(key: &str, node: Node) -> Vec<(u64, Claim)> {
    let (senses, line, text) = (Senses::of_key(key), node.line(), node.scalar().unwrap_or_default());
    let is_name = senses.has(Senses::SERIAL)
        || ["by", "author", "link", "url", "path", "difficulty"].iter().any(|end| plain(key).ends_with(end));
    let length = node.items().map_or(text.len() / 8 + 1, |items| items.len());
    let is_square = matches!(text.as_bytes(), [b'a'..=b'z', b'1'..=b'9']);
    let is_data = node.json.starts_with('[') && length > 0
        || !is_name && (is_square || text.len() > 15 && (!text.contains(' ') || text.starts_with('[')))
        || senses.has(Senses::ROW | Senses::COLUMN)
        || key.starts_with(|first: char| first.is_ascii_digit());
    // Regions that cannot be read must not leave a classic board behind.
    let has_regions = senses.has(Senses::REGION) && !(1..4).contains(&length);
    let claims = [
        is_data.then(|| Claim::Unread(key.into())),
        has_regions.then_some(Claim::SpeaksOfRules(Rules { regions: true, ..Rules::CLASSIC })),
    ];
    // A puzzle's own name may hold any word, but a number of stars in it is no accident.
    let has_words = node.json.starts_with('"') && (!is_name || senses.has(Senses::SERIAL));
    let spoken = sections::rules_in(if has_words { &text } else { "" }, line)
        .filter(|(_, claim)| !is_name || claim.stars().is_some());
    claims.into_iter().flatten().map(|claim| (line, claim)).chain(spoken).collect()
}

/// Beside regions, the same regions under other labels and an empty board to play on are no further problems.
fn without_repeats(mut drafts: Vec<Draft>) -> Result<Vec<Draft>> {
    let regions = |draft: &Draft| match &draft.claims[..] {
        [(_, Claim::Regions(regions))] => Some(regions.rows().flatten().copied().collect::<Vec<u8>>()),
        _ => None,
    };
    let Some(labels) = drafts.iter().find_map(regions) else { return Ok(drafts) };
    let first_places = |labels: &[u8]| {
        labels.iter().map(|label| labels.iter().position(|other| other == label)).collect::<Vec<_>>()
    };
    drafts.retain(|draft| !matches!(&draft.claims[..], [(_, Claim::Board(board))] if board.queens().len() + board.blocks().len() == 0));
    if let Some(drawn) = drafts.iter().find(|draft| matches!(&draft.claims[..], [(_, Claim::Board(_))])) {
        return Err(Cause::MixedSet.at(drawn.line));
    }
    if drafts
        .iter()
        .all(|draft| regions(draft).is_some_and(|other| first_places(&other) == first_places(&labels)))
    {
        drafts.truncate(1);
    }
    Ok(drafts)
}

fn pair(node: Node) -> Result<[u32; 2]> {
    let not_pair = || Cause::NotPair { text: node.json.replace([' ', '\n'], "")[..].into() }.at(node.line());
    let of_members = || {
        Some([Senses::ROW, Senses::COLUMN].map(|axis| member(&node.members()?, axis)?.parse().ok()))
            .and_then(|[row, column]| Some([row?, column?]))
    };
    serde_json::from_str(node.json).ok().or_else(of_members).ok_or_else(not_pair)
}

fn member(members: &[(String, Node)], senses: Senses) -> Option<String> {
    members.iter().filter(|(key, _)| Senses::of_key(key).has(senses)).find_map(|(_, value)| value.scalar())
}

fn list(kind: ListKind, node: Node, base: u32) -> Result<Claim> {
    let items = node.items().ok_or_else(|| Cause::NotPair { text: node.json.into() }.at(node.line()))?;
    let mut pairs = Vec::new();
    memory::reserve(&mut pairs, items.len())?;
    for item in items {
        pairs.push((item.line() as u32, pair(item)?));
    }
    Ok(Claim::List(kind, Pairs { pairs, base }))
}

type Rows = Vec<(u64, Row)>;

/// The problems in some rows, if they are a table.
pub(super) fn in_rows(rows: &Rows, context: &Context) -> Option<Result<Vec<Draft>>> {
    let table = Table::new(rows.iter().map(|(line, row)| (*line, row)).collect());
    let draft = |(line, value)| {
        let claim = match value {
            Value::Regions(regions, _) => Claim::Regions(regions),
            Value::Board(entry) => Claim::Board(entry.board),
            _ => return None,
        };
        Some(Draft { claims: vec![(line, claim)], ..Draft::new(line) })
    };
    Some(
        table::read(&table, Around::default(), context)?
            .map(|values| values.into_iter().filter_map(draft).collect()),
    )
}

/// The rows of an array of arrays, of strings, or of objects that hold one array each. A flat array has rows only
/// under a name that says so.
fn rows(key: &str, items: &[Node]) -> Option<Rows> {
    let null = if names_data(key) { Cell::Symbol(symbols::NO_REGION) } else { Cell::Blank };
    let cell = |node: Node| {
        if node.json == "null" { Some(null.clone()) } else { node.scalar().map(|text| Cell::of(&text)) }
    };
    let row = |item: &Node| {
        let inner = item.members().filter(|members| members.len() == 1).map_or(*item, |members| members[0].1);
        let of_cell = |node: Node| {
            cell(node).or_else(|| member(&node.members()?, Senses::REGION).map(|label| Cell::of(&label)))
        };
        match inner.items() {
            Some(cells) => Some(Row::new(Style::Boxed, cells.map(of_cell).collect::<Option<Vec<_>>>()?)),
            None => {
                Row::of(&inner.scalar().filter(|text| inner.json.starts_with('"') && !text.contains('\n'))?)
            }
        }
        .map(|row| (item.line(), row))
    };
    let is_named = Senses::of_key(key).has(Senses::REGION) || ["grid", "board", "cells"].contains(&key);
    let flat = || {
        let side = crate::read::numbers::side_of(items.len()).filter(|&side| side > 3 && is_named)?;
        items
            .chunks(side)
            .map(|row| {
                Some((
                    row[0].line(),
                    Row::new(Style::Boxed, row.iter().map(|&node| cell(node)).collect::<Option<Vec<_>>>()?),
                ))
            })
            .collect::<Option<Rows>>()
    };
    let is_table = |rows: &Rows| {
        let fitting = rows.iter().filter(|(_, row)| {
            row.width.abs_diff(rows.len()) < 2 && (row.width > 3 || row.width == rows.len() && row.width > 2)
        });
        let is_drawn = rows.iter().all(|(_, row)| {
            row.width > 2 && row.values().all(Cell::is_square) && !row.values().all(Cell::is_number)
        });
        !rows.is_empty() && (names_data(key) || 2 * fitting.count() > rows.len() || is_drawn)
    };
    flat().or_else(|| items.iter().map(row).collect::<Option<Rows>>().filter(is_table))
}

/// The rows of a list of cells, each with its row, its column and its label.
fn rows_of_cells(items: &[Node]) -> Option<Rows> {
    let cell = |item: &Node| Some((pair(*item).ok()?, Cell::of(&member(&item.members()?, Senses::REGION)?)));
    arranged(items.iter().map(cell).collect::<Option<Vec<_>>>()?, items.first()?.line())
}

/// The rows of a list of regions, each a list of its squares.
fn rows_of_regions(items: &[Node]) -> Option<Rows> {
    let squares = |(region, item): (u32, &Node)| {
        item.items()?
            .map(|square| Some((pair(square).ok()?, Cell::Number(region))))
            .collect::<Option<Vec<_>>>()
    };
    let cells: Vec<_> = (0..).zip(items).map(squares).collect::<Option<Vec<_>>>()?.concat();
    (cells.len() == items.len() * items.len()).then(|| arranged(cells, items.first()?.line()))?
}

pub(super) fn arranged(cells: Vec<([u32; 2], Cell)>, line: u64) -> Option<Rows> {
    let (count, cells) = (cells.len(), cells.into_iter().collect::<BTreeMap<_, _>>());
    let cells: Vec<_> = cells.into_iter().collect();
    let row =
        |row: &[([u32; 2], Cell)]| (line, Row::new(Style::Boxed, row.iter().map(|(_, cell)| cell.clone())));
    (cells.len() == count).then(|| cells.chunk_by(|one, other| one.0[0] == other.0[0]).map(row).collect())
}
