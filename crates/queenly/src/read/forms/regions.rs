//! A table of labels as a board of regions.

use std::collections::{BTreeMap, BTreeSet};

use super::edges::Edges;
use super::table::{self, Table};
use super::{Context, Value, Values};
use crate::board::regions::Regions;
use crate::read::cause::located;
use crate::read::line::row::{Cell, Row, Style};
use crate::read::numbers::side_of;
use crate::read::{Cause, colours, symbols};
use crate::{Board, Result, Square};

/// The cells of the largest board on one line, with a dash after each row.
const LONGEST_LINE: usize = (Regions::MAX_SIZE * (Regions::MAX_SIZE + 1)) as usize;

/// A board's line, its regions, and the pieces on them.
type Drawn = (u64, Regions, Option<Board>);

fn label(cell: &Cell) -> Cell {
    if let Cell::Labelled { label, .. } = *cell { Cell::Symbol(label) } else { cell.clone() }
}

fn labels(table: &Table) -> BTreeSet<Cell> {
    let mut labels = BTreeSet::new();
    table.cells().for_each(|(_, cell)| _ = labels.insert(label(cell)));
    labels
}

/// Whether a cell can be a square in no region. Unless the rules are known, `@` could be a queen.
fn could_be_hole(cell: &Cell, context: &Context) -> bool {
    match *cell {
        Cell::Symbol('@') => context.speaks_of_stars || !context.expected.rules.has_diagonals(),
        Cell::Symbol(symbol) => matches!(symbol, '#' | symbols::NO_REGION),
        _ => false,
    }
}

fn is_dot(cell: &Cell) -> bool {
    matches!(cell, Cell::Symbol('.' | '_' | '-' | '·'))
}

/// Whether the cells are labels, and not the squares of a drawing.
pub(super) fn could_be(body: &Table, context: &Context) -> bool {
    let is_told = |cell: &Cell| context.told(cell).is_some();
    let ([rows, columns], labels) = (body.extent(), labels(body));
    let is_solid = 4 * body.cells().count() > 3 * rows.len() * columns.len();
    // Numbered queens among blocked squares are fewer than this.
    let is_full =
        body.cells().filter(|(_, cell)| matches!(cell, Cell::Number(1..))).count() > 2 * columns.len();
    // Among many labels, a few dots were meant as squares in no region.
    let has_few_dots = labels.len() > 3
        && rows.len() == columns.len()
        && 4 * body.cells().filter(|(_, cell)| is_dot(cell)).count() < rows.len() * columns.len();
    let is_hole = |cell: &Cell| could_be_hole(cell, context) || has_few_dots && is_dot(cell);
    let is_numeric = labels.iter().all(|cell| cell.is_number() || is_full && is_hole(cell))
        && labels.len() > 2
        && labels.iter().all(|cell| !is_told(cell));
    let names = labels.iter().filter(|cell| !cell.is_square() && !is_told(cell)).count();
    let has_names = if labels.iter().any(is_dot) { names > 2 && has_few_dots } else { names > 0 };
    context.expected.rules.regions
        || context.expected.options.form.is_none() && is_solid && (is_numeric || has_names)
}

/// The boards of regions, with whichever edges as labels leave some.
pub(super) fn read(table: &Table, edges: Edges, context: &Context) -> Option<Result<Values>> {
    let is_told = context.expected.rules.regions;
    let mut readings = Vec::new();
    let choices = (0..if context.has_no_labels { 1 } else { 16 })
        .filter(|choice| (edges.top || choice & 1 == 0) && (edges.bottom || choice & 2 == 0));
    for choice in choices {
        let keeps = |bit: u32, could: bool| could && choice >> bit & 1 == 0 && !context.has_no_labels;
        let sides =
            Edges { top: keeps(0, edges.top), bottom: keeps(1, edges.bottom), ..edges }.with_sides(table);
        let edges = Edges { left: keeps(2, sides.left), right: keeps(3, sides.right), ..sides };
        if readings.iter().all(|(other, _)| *other != edges) {
            readings.push((edges, boards(&solid(&edges.strip(table)), context)));
        }
    }
    let body = solid(&edges.strip(table));
    let ([height, width], kinds) = (body.shape(), labels(&body));
    let is_numeric = kinds.iter().all(|cell| cell.is_number());
    // Lists of columns have no number twice in a row, and numbered queens none twice but 0.
    let is_doubtful = is_numeric && !is_told && {
        let nonzero = body.cells().filter(|(_, cell)| **cell != Cell::Number(0)).count();
        let has_neighbours =
            body.rows.iter().any(|(_, row)| row.cells.windows(2).any(|two| two[0].1 == two[1].1));
        width < 3 || !has_neighbours || nonzero < kinds.len()
    };
    // One board is not cut into several by taking its sides for labels.
    let valid = || readings.iter().filter_map(|(_, boards)| boards.as_ref().ok());
    let is_one = valid().any(|boards| boards.len() == 1);
    let mut valid = valid().filter(|boards| !is_one || boards.len() == 1);
    match (valid.next(), valid.next()) {
        _ if is_doubtful => None,
        (Some(one), Some(other)) if one != other => Some(Err(Cause::LabelsOrRegions.at(table.line()))),
        (Some(boards), _) => Some(Ok(boards
            .iter()
            .cloned()
            .map(|(line, regions, pieces)| (line, Value::Regions(regions, pieces)))
            .collect())),
        _ if is_told && height > 1 => readings.swap_remove(0).1.err().map(Err),
        _ if height < 3 || width < 3 + usize::from(is_numeric) => None,
        _ if kinds.len() > width * 2
            && (is_numeric || kinds.iter().any(|cell| cell.symbol().is_none()))
            && !body.rows.iter().any(|(_, row)| table::is_repetitive(row)) =>
        {
            None
        }
        _ => readings.swap_remove(0).1.err().map(Err),
    }
}

/// The boards of a table whose every row is a whole board.
pub(super) fn one_a_line(table: &Table, context: &Context) -> Option<Result<Values>> {
    let [height, width] = table.shape();
    if height == 0 || height == width || width > LONGEST_LINE {
        return None;
    }
    let unfolded = table.rows.iter().map(|&(line, row)| Some((line, unfold(row, context)?)));
    let board = |(line, rows): (u64, Vec<Row>)| {
        let table = Table::new(rows.iter().map(|row| (line, row)).collect());
        table.demand_even()?;
        Ok((line, Value::Regions(regions(&table, context)?, None)))
    };
    Some(unfolded.collect::<Option<Vec<_>>>()?.into_iter().map(board).collect())
}

/// The rows of `AABB-ACCB-DDCB-DDDB`, of the same as four words, or of 16 labels in a run.
fn unfold(row: &Row, context: &Context) -> Option<Vec<Row>> {
    let is_told = context.expected.rules.regions;
    let cells: Vec<Cell> = row.values().cloned().collect();
    let is_label =
        |cell: &Cell| cell.symbol().is_none_or(|symbol| symbol.is_alphanumeric() || !symbol.is_ascii());
    let letters = |cell: &Cell| match *cell {
        Cell::Run(letter) => vec![Cell::Symbol(letter); cells.len()],
        _ => cell.text().chars().map(Cell::of_character).collect(),
    };
    let parted: Vec<Vec<Cell>> =
        cells.split(|cell| matches!(cell, Cell::Symbol('-' | '/'))).map(Vec::from).collect();
    let words =
        Some(parted).filter(|rows| rows.len() > 1).unwrap_or_else(|| cells.iter().map(letters).collect());
    let fits = |rows: &Vec<Vec<Cell>>| {
        let (size, kinds) = (rows.len(), rows.iter().flatten().collect::<BTreeSet<_>>().len());
        // Lists of columns have no number twice running, unless it is 0 for an open row.
        let pairs = rows.iter().flat_map(|row| row.windows(2));
        let runs = pairs.filter(|two| two[0] == two[1] && two[0] != Cell::Number(0)).count();
        let is_numeric = rows.iter().flatten().all(Cell::is_number);
        size > 3
            && rows.iter().filter(|row| row.len() != size).count() < 2
            && rows.iter().all(|row| row.len() <= size + 1 && row.iter().all(is_label))
            && kinds.abs_diff(size) <= usize::from(is_told || !is_numeric)
            && (is_told || runs >= size.div_ceil(2) && kinds > 3)
    };
    let run = || Some(cells.chunks(side_of(cells.len())?.max(1)).map(Vec::from).collect());
    let rows = Some(words).filter(fits).or_else(|| run().filter(fits))?;
    Some(rows.into_iter().map(|row| Row::new(Style::Boxed, row)).collect())
}

/// Without the blank cells around it.
fn solid<'a>(table: &Table<'a>) -> Table<'a> {
    let mut table = table.part(0..table.rows.len(), table.extent()[1].clone());
    table.rows.retain(|(_, row)| !row.cells.is_empty());
    table
}

fn boards(table: &Table, context: &Context) -> Result<Vec<Drawn>> {
    let [height, width] = table.shape();
    table.demand_even()?;
    if height == 0 || !height.is_multiple_of(width) {
        return Err(table.not_square());
    }
    let board = |start: usize| {
        let table = table.part(start..start + width, 0..width);
        Ok((table.line(), regions(&table, context)?, pieces(&table)?))
    };
    (0..height).step_by(width).map(board).collect()
}

fn regions(table: &Table, context: &Context) -> Result<Regions> {
    let size = table.columns.len();
    // Each kind of cell is named once, and the squares refer to their kinds.
    let kinds: Vec<Cell> = labels(table).into_iter().collect();
    let names = |is_hole: &dyn Fn(&Cell) -> bool, fold: fn(String) -> String| -> Vec<Option<String>> {
        kinds.iter().map(|cell| (!is_hole(cell)).then(|| fold(cell.text()))).collect()
    };
    let count = |names: &[Option<String>]| names.iter().flatten().collect::<BTreeSet<_>>().len();
    let is_piece = |cell: &Cell| {
        matches!(*cell, Cell::Symbol(symbol) | Cell::Run(symbol)
            if !symbol.is_alphanumeric() && (symbols::is_queen(symbol) || symbol == '#'))
    };
    let is_told = context.expected.rules.regions;
    let blank = table
        .rows
        .iter()
        .find(|(_, row)| table.columns.clone().any(|at| *row.cell(at) == Cell::Blank))
        .map(|&(line, _)| (line, String::new()));
    // Mostly zeros, it is rather a drawing with blocked squares.
    let is_drawing = 2 * table.cells().filter(|(_, cell)| **cell == Cell::Number(0)).count() > size * size
        && context.expected.rules.has_diagonals();
    let piece = table
        .cells()
        .find(|(_, cell)| {
            !is_told && (is_dot(cell) || is_piece(cell) && (is_drawing || !could_be_hole(cell, context)))
        })
        .map(|([row, _], cell)| (table.rows[row].0, cell.text()));
    if let Some((line, text)) = blank.or(piece) {
        return Err(Cause::NotRegion { text: text[..].into() }.at(line));
    }
    // Capitals, and the signs of a hole, are regions of their own only where the board needs that many.
    let is_any_hole = |cell: &Cell| could_be_hole(cell, context);
    let is_sure_hole =
        |cell: &Cell| *cell == Cell::Symbol(symbols::NO_REGION) || !is_told && is_any_hole(cell);
    let holes: [&dyn Fn(&Cell) -> bool; 2] = [&is_any_hole, &is_sure_hole];
    let folds: [fn(String) -> String; 2] = [|name| name.to_lowercase(), |name| name];
    let mut readings = holes.into_iter().flat_map(|is_hole| folds.map(|fold| names(is_hole, fold)));
    match readings.find(|names| count(names) == size) {
        Some(names) => numbered(table, &kinds, &names).map_err(located(table.line())),
        None => {
            let names = names(&is_any_hole, folds[0]);
            let found = count(&names);
            let is_sign = |cell: &Cell| is_dot(cell) || cell.text() == "-1";
            if let Some(([row, _], cell)) = table.cells().find(|(_, cell)| found == size + 1 && is_sign(cell))
            {
                return Err(Cause::NotRegion { text: cell.text()[..].into() }.at(table.rows[row].0));
            }
            let stray = (size + 1..size + 4).contains(&found).then(|| stray(table)).flatten();
            Err(stray.map_or(Cause::RegionCount { found, size }.at(table.line()), |(row, text)| {
                Cause::StrayLabel { found, size, text: text[..].into(), row: row + 1 }.at(table.rows[row].0)
            }))
        }
    }
}

/// The row and the text of the label that is likeliest to be a slip: a rare one, out of the sequence of the others.
fn stray(table: &Table) -> Option<(usize, String)> {
    let mut squares: BTreeMap<String, (usize, usize, String)> = BTreeMap::new();
    for ([row, _], cell) in table.cells() {
        squares.entry(cell.text().to_lowercase()).or_insert_with(|| (0, row, cell.text())).0 += 1;
    }
    let code = |name: &str| name.parse::<char>().map_or(0, u32::from);
    let neighbours =
        |name: &str| squares.keys().filter(|other| code(other).abs_diff(code(name)) == 1).count();
    let rare = squares.iter().rev().filter(|(_, (count, ..))| *count < 3);
    rare.min_by_key(|(name, (count, ..))| (neighbours(name), *count))
        .map(|(_, (_, row, text))| (*row, text.clone()))
}

/// The regions in the order of their names, with numbers in their order as numbers.
fn numbered(table: &Table, kinds: &[Cell], names: &[Option<String>]) -> Result<Regions> {
    let keys: Vec<_> =
        names.iter().map(|name| name.as_ref().map(|name| (name.parse().unwrap_or(u64::MAX), name))).collect();
    let ranks: Vec<_> =
        keys.iter().map(|key| key.map(|_| keys.iter().filter(|&other| other < key).count())).collect();
    let rank = |cell: &Cell| ranks[kinds.binary_search(&label(cell)).ok()?];
    let row =
        |&(_, row): &(u64, &Row)| table.columns.clone().map(|at| rank(row.cell(at))).collect::<Vec<_>>();
    let regions = Regions::with_holes(&table.rows.iter().map(row).collect::<Vec<_>>())?;
    let firsts = (0..=kinds.len()).filter_map(|rank| ranks.iter().position(|&own| own == Some(rank)));
    Ok(as_labelled(regions, &firsts.map(|at| kinds[at].text()).collect::<Vec<_>>()))
}

/// With the letters or the colours that their labels are.
fn as_labelled(regions: Regions, labels: &[String]) -> Regions {
    let letters: Vec<char> = labels.iter().filter_map(|label| label.parse().ok()).collect();
    let lettered = regions.clone().with_letters(&letters).ok();
    lettered.or_else(|| regions.clone().with_colours(&colours::of_labels(labels)?).ok()).unwrap_or(regions)
}

/// The queens and the blocked squares that stand beside the letters of their regions.
fn pieces(table: &Table) -> Result<Option<Board>> {
    let squares = |wanted: char| {
        let cells = table
            .cells()
            .filter(|(_, cell)| matches!(cell, Cell::Labelled { piece, .. } if *piece == wanted));
        cells.map(|([row, column], _)| Square::new(row as u32, column as u32)).collect::<Vec<_>>()
    };
    let (size, queens, blocks) = (table.columns.len() as u32, squares('♛'), squares('#'));
    (queens.len() + blocks.len() > 0)
        .then(|| Board::rectangle(size, size, queens)?.with_blocks(blocks))
        .transpose()
}

/// Whether a row is words that happen to be as many as the labels: few of its cells are labels of the other rows.
pub(super) fn is_title(table: &Table, at: usize) -> bool {
    let row = table.rows[at].1;
    let others: BTreeSet<String> = table
        .cells()
        .filter(|&([row, _], _)| row != at)
        .map(|(_, cell)| cell.text().to_lowercase())
        .collect();
    let known = row.values().filter(|cell| others.contains(&cell.text().to_lowercase())).count();
    let is_small = |cell: &Cell| cell.symbol().is_some_and(char::is_lowercase);
    let is_word =
        row.style == Style::Compact && row.values().skip(1).all(is_small) && !row.values().all(is_small);

    !table::is_repetitive(row) && (2 * known < row.cells.len() || is_word)
}

pub(super) fn ends_with_title(table: &Table, context: &Context) -> bool {
    let [height, width] = table.shape();
    context.expected.is_problem()
        && (width + 1..width + 5).contains(&height)
        && could_be(table, context)
        && is_title(table, height - 1)
}
