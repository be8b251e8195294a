//! What a table of cells holds. Grids, matrices, spreadsheets and boards of regions are all read here.

use std::ops::Range;

use super::edges::Edges;
use super::{Context, Value, Values, drawing, regions, sheet};
use crate::Result;
use crate::read::line::row::{Cell, Row, Style};
use crate::read::symbols::{self, Meaning};
use crate::read::{Cause, Form, Purpose};

const WIDEST: usize = 100_000;

/// Some rows, each with its line, and the columns of them that count.
#[derive(Clone)]
pub(in crate::read) struct Table<'a> {
    pub(super) rows: Vec<(u64, &'a Row)>,
    pub(super) columns: Range<usize>,
}

impl<'a> Table<'a> {
    pub(in crate::read) fn new(rows: Vec<(u64, &'a Row)>) -> Self {
        Self { columns: 0..rows.iter().map(|(_, row)| row.width).max().unwrap_or(0), rows }
    }

    pub(super) fn line(&self) -> u64 {
        self.rows.first().map_or(0, |&(line, _)| line)
    }

    pub(super) fn shape(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    /// The cells that are not blank, each with its row and its column.
    pub(super) fn cells(&self) -> impl Iterator<Item = ([usize; 2], &'a Cell)> + Clone + '_ {
        self.rows.iter().enumerate().flat_map(move |(row, &(_, cells))| {
            let inside = cells.cells.iter().filter(move |(at, _)| self.columns.contains(at));
            inside.map(move |(at, cell)| ([row, at - self.columns.start], cell))
        })
    }

    pub(super) fn part(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let start = self.columns.start;
        Self { rows: self.rows[rows].to_vec(), columns: start + columns.start..start + columns.end }
    }

    /// The rows and the columns between the outermost cells that are not blank.
    pub(super) fn extent(&self) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let places = self.cells().map(|(place, _)| place[axis]);
            places.clone().min().unwrap_or(0)..places.max().map_or(0, |last| last + 1)
        })
    }

    /// The first row that is not as wide as the one above. A spreadsheet may leave out the blanks that end a row.
    pub(super) fn demand_even(&self) -> Result<()> {
        let is_sheet = self.rows.iter().all(|(_, row)| row.style == Style::Sheet);
        let width =
            |row: &Row| if is_sheet { row.cells.last().map_or(0, |&(at, _)| at + 1) } else { row.width };
        let Some(two) = self.rows.windows(2).find(|two| width(two[0].1) != width(two[1].1)) else {
            return Ok(());
        };
        let [above, width] =
            [two[0].1, two[1].1].map(|row| width(row).saturating_sub(self.columns.start) as u32);
        Err(Cause::Ragged { width, above }.at(two[1].0))
    }

    pub(super) fn not_square(&self) -> crate::Error {
        Cause::NotSquare { height: self.rows.len(), width: self.columns.len() as u32 }.at(self.line())
    }
}

/// What stands around a table.
#[derive(Clone, Copy, Default)]
pub(in crate::read) struct Around {
    /// Markdown's rule is below the first row.
    pub(super) has_header: bool,
    pub(super) has_text_above: bool,
    pub(super) has_heading_below: bool,
}

/// The boards of a table, or its fault, or nothing if it is no table after all.
pub(in crate::read) fn read(table: &Table, around: Around, context: &Context) -> Option<Result<Values>> {
    let expected = &context.expected;
    if table.columns.len() > WIDEST + 2 {
        let is_drawn = table.cells().any(|(_, cell)| !cell.is_number());
        return is_drawn.then(|| Err(Cause::TooWide { limit: WIDEST }.at(table.line())));
    }
    if let Some(boards) = expected.is_problem().then(|| regions::one_a_line(table, context)).flatten() {
        return Some(boards);
    }
    let edges = Edges::of(table, around.has_header);
    let body = edges.strip(table);
    if expected.is_problem() && regions::could_be(&body, context) {
        let regions = regions::read(table, edges, context);
        if regions.is_some() || !body.cells().all(|(_, cell)| cell.is_number()) {
            return regions;
        }
    }
    let is_sheet = body.rows.iter().all(|(_, row)| row.style == Style::Sheet);
    let has_blanks = is_sheet && !body.cells().any(|(_, cell)| is_empty_square(cell));
    let body =
        if is_sheet && !has_blanks { body.part(0..body.rows.len(), body.extent()[1].clone()) } else { body };
    let is_numeric = body.cells().all(|(_, cell)| cell.is_number());
    if is_numeric && matches!(expected.options.form, Some(Form::Columns | Form::Coordinates))
        || body.rows.is_empty()
    {
        return None;
    }
    let boards = match has_blanks {
        true => sheet::boards(&body, edges, around, context)?,
        false => boards(&body, is_numeric, context)?,
    };
    let entry = |board: Table| Ok((board.line(), Value::Board(drawing::read(&board, context)?)));
    Some(boards.and_then(|boards| boards.into_iter().map(entry).collect()))
}

pub(super) fn is_empty_square(cell: &Cell) -> bool {
    cell.symbol().and_then(symbols::meaning) == Some(Meaning::Empty)
}

/// The boards of a table whose every square is written out, below or beside one another.
fn boards<'a>(table: &Table<'a>, is_numeric: bool, context: &Context) -> Option<Result<Vec<Table<'a>>>> {
    let (expected, [height, width]) = (&context.expected, table.shape());
    let parts = table
        .rows
        .iter()
        .map(|(_, row)| row.parts)
        .min()
        .filter(|&parts| width == parts * height)
        .unwrap_or(1);
    let known = context.known_shape().map(|shape| shape.map(|side| side as usize));
    let side = match known {
        Some([rows, columns]) if columns == width && height.is_multiple_of(rows) => Some(rows),
        _ if parts > 1 || height == width => Some(height),
        _ => Some(width).filter(|_| height.is_multiple_of(width) && width > 1 && !expected.is_problem()),
    };
    let is_told = expected.options.form == Some(Form::Grid);
    let is_plainly_drawn = table.rows.iter().any(|(_, row)| is_plainly_drawn(row));
    let queens = || table.cells().filter(|(_, cell)| !is_empty_square(cell));
    let is_binary = is_numeric && queens().all(|(_, cell)| *cell == Cell::Number(1));
    let has_queen = queens().any(|(_, cell)| cell.is_queen() || cell.symbol() == Some('*'));
    // Squares between bars, beside the numbers of their rows, are a puzzle however few or blank they are.
    let is_framed = expected.is_problem()
        && table.columns.start > 0
        && width > 0
        && table.rows.iter().all(|(_, row)| row.style == Style::Boxed)
        && table.cells().all(|(_, cell)| cell.is_square() && !cell.is_number());
    let is_board = match (side, height) {
        _ if is_framed => true,
        _ if table.cells().any(|(_, cell)| context.is_wall(cell)) => true,
        _ if is_told => height > 1 || side.is_some() || is_binary,
        (Some(_), 1) if is_numeric => width > 1,
        (Some(_), 1) => {
            width > 1
                || has_queen && table.cells().count() == 1
                || (expected.is_problem() || expected.shape == Some([1, 1])) && queens().count() == 0
        }
        (None, 1) => has_queen && is_plainly_drawn,
        _ if width == 1 => {
            has_queen && !is_numeric && table.cells().all(|(_, cell)| cell.symbol() != Some('*'))
                || known == Some([height, 1]) && !is_numeric
                || expected.is_problem()
                    && table.cells().all(|(_, cell)| cell.is_square() && !cell.is_number())
                    && table.cells().any(|(_, cell)| is_empty_square(cell))
        }
        (Some(_), _) if is_numeric => {
            let has_one_a_row =
                queens().map(|([row, _], _)| row).eq(0..height) && width > 3 && !expected.has_empty_lines();
            is_binary
                || has_one_a_row
                || width > 2
                    && (expected.is_problem() && 2 * queens().count() < height * width
                        || !context.legend.is_empty()
                        || table.rows[0].1.style == Style::Compact && width > 3)
        }
        (None, _) if is_numeric => {
            is_binary
                && width > 2
                && (expected.is_problem() || queens().count().abs_diff(height) <= height / 2)
        }
        (Some(_), _) => is_plainly_drawn || !table.cells().any(|(_, cell)| matches!(cell, Cell::Number(2..))),
        (None, _) => {
            is_plainly_drawn
                || height.min(width) > 2
                    && table.cells().all(|(_, cell)| cell.symbol().is_some_and(symbols::is_square))
        }
    };
    // Boards side by side are no rectangle.
    let has_gaps =
        table.rows[0].1.style == Style::Sheet && width <= 128 && table.cells().count() < height * width;
    let has_numbers = is_numeric && table.cells().next().is_some();
    // An answer that is known to have another shape is wrong, as a list that stops short is.
    let is_judged =
        expected.shape.is_some() && expected.is_answer() || expected.purpose == Purpose::AnswersToSet;
    is_board.then(|| {
        let is_short = is_judged && height > 1 && known.is_some_and(|[rows, _]| height < rows);
        if is_short && table.rows[height - 1].1.width < table.rows[0].1.width {
            let whole_rows = table.part(0..height - 1, 0..width);
            return whole_rows.demand_even().map(|()| vec![whole_rows]);
        }
        table.demand_even()?;
        match side {
            Some(2) if is_numeric && expected.has_empty_lines() && !is_told => {
                Err(Cause::OneBoardOrMany.at(table.line()))
            }
            Some(side) => {
                let board = |at: usize| {
                    table.part(
                        at / parts * side..(at / parts + 1) * side,
                        at % parts * width / parts..(at % parts + 1) * width / parts,
                    )
                };
                Ok((0..height / side * parts).map(board).collect())
            }
            None if width == 1 && !is_framed && table.cells().all(|(_, cell)| cell.is_queen()) => {
                Err(Cause::SpacesForSquares.at(table.line()))
            }
            None if expected.is_problem() && known.is_none() && (is_told || !has_numbers) && !has_gaps => {
                Ok(vec![table.clone()])
            }
            None if is_judged && !has_gaps => Ok(vec![table.clone()]),
            None => Err(table.not_square()),
        }
    })
}

/// Whether a row can hardly be anything else.
pub(super) fn is_plainly_drawn(row: &Row) -> bool {
    let is_empty = |cell: &&Cell| !cell.is_number() && cell.symbol().is_some_and(symbols::is_plainly_empty);
    let blanks = if row.style == Style::Boxed || row.width > 128 { row.width - row.cells.len() } else { 0 };
    let (empty, numbers) = (
        row.values().filter(is_empty).count() + blanks,
        row.values().filter(|cell| cell.is_number()).count(),
    );
    let has_piece =
        row.values().any(|cell| cell.is_queen() || matches!(cell, Cell::Symbol('#' | '*' | 'x' | 'X')));
    empty > numbers.max(1)
        || has_piece && (empty > numbers || row.width > 2 && row.values().any(Cell::is_queen))
}

/// Whether a row has so few different cells that it is no title.
pub(in crate::read) fn is_repetitive(row: &Row) -> bool {
    let mut kinds: Vec<&Cell> = row.values().take(128).collect();
    let cells = kinds.len();
    kinds.sort_unstable();
    kinds.dedup();
    cells > 2 && 5 * kinds.len() <= 3 * cells
}
