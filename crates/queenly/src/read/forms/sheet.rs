//! Where the boards lie in a spreadsheet whose empty squares are empty cells, as its padding and its gaps are.

use std::ops::Range;

use super::Context;
use super::edges::Edges;
use super::table::{Around, Table};
use crate::Result;
use crate::read::Cause;
use crate::read::line::row::Cell;

pub(super) fn boards<'a>(
    table: &Table<'a>,
    edges: Edges,
    around: Around,
    context: &Context,
) -> Option<Result<Vec<Table<'a>>>> {
    let mut table = table.clone();
    if edges.label_columns() > 0 {
        table.rows.retain(|(_, row)| !row.cells.is_empty());
    }
    let ([height, width], [rows, columns]) = (table.shape(), table.extent());
    let (is_problem, filled) = (context.expected.is_problem(), table.cells().count());
    let is_numeric = table.cells().all(|(_, cell)| cell.is_number());
    let is_lone_queen = filled == 1
        && table.cells().all(|(_, cell)| *cell == Cell::Number(1))
        && height + 1 >= width
        && width > 2;
    let is_labelled = edges.top || edges.bottom || edges.label_columns() > 0;
    let is_board = match filled {
        0 => is_problem && (is_labelled || height == width && height > 1),
        // Numbers that lie close together are a list or a table, with padding.
        _ if is_numeric => {
            is_lone_queen
                || height > 1 && 2 * filled <= rows.len() * columns.len()
                || is_labelled && filled < height && is_problem
        }
        _ => table.cells().all(|(_, cell)| cell.is_square()) || height > 2,
    };
    if !is_board {
        return (filled == 0).then_some(Ok(Vec::new()));
    }
    let known = context.known_shape().map(|shape| shape.map(|side| side as usize));
    let expected = &context.expected;
    let is_short = |[rows, columns]: [u32; 2]| height < rows as usize && width == columns as usize;
    if expected.is_answer() && !expected.has_empty_lines() && expected.shape.is_some_and(is_short) {
        return Some(Ok(vec![table]));
    }
    let shape = match known.filter(|&[rows, columns]| rows <= height && columns <= width) {
        Some(shape) if edges.width.is_none_or(|width| width == shape[1]) => shape,
        _ if edges.width.is_some() && edges.label_columns() > 0 && height % width > 0 && is_problem => {
            [height, width]
        }
        _ if edges.width.is_some() => [width; 2],
        _ => [height.min(width); 2],
    };
    let place = |shape: [usize; 2]| {
        let columns = across(&columns, width, shape[1], is_problem && known.is_none())?;
        let boards = down(&table, shape[0], shape[1] == width, edges, around, context)?;
        let board = |rows: Vec<usize>| Table {
            rows: rows.iter().map(|&row| table.rows[row]).collect(),
            ..table.part(0..0, columns.clone())
        };
        Some(boards.into_iter().map(board).collect())
    };
    Some(
        place(shape)
            .or_else(|| place([width; 2]).filter(|_| height == width))
            .ok_or_else(|| Cause::EmptyCells.at(table.line())),
    )
}

/// The first places of the windows of this length that hold a range.
fn starts(filled: &Range<usize>, total: usize, length: usize) -> Range<usize> {
    let last = if filled.is_empty() { total } else { filled.start };
    filled.end.saturating_sub(length)..(last + 1).min((total + 1).saturating_sub(length))
}

/// The columns of a board. A spreadsheet saves no blank column after the last, so one that is there is padding.
fn across(filled: &Range<usize>, width: usize, length: usize, is_unbounded: bool) -> Option<Range<usize>> {
    let starts = starts(filled, width, length);
    // A puzzle may have lost its empty rows, and then its empty first columns are no padding.
    let is_settled =
        starts.len() == 1 && !is_unbounded || starts.start == 0 && (width <= length + 1 || starts.len() == 1);
    (is_settled && !starts.is_empty()).then_some(starts.start..starts.start + length)
}

/// The rows of each board, by the first layout that fits.
fn down(
    table: &Table,
    length: usize,
    is_full_width: bool,
    edges: Edges,
    around: Around,
    context: &Context,
) -> Option<Vec<Vec<usize>>> {
    let (is_problem, is_stated) = (context.expected.is_problem(), context.known_shape().is_some());
    let mut filled: Vec<usize> = table.cells().map(|([row, _], _)| row).collect();
    filled.dedup();
    let extent = table.extent()[0].clone();
    let has_gap_below =
        edges.label_columns() == 0 && around.has_heading_below && table.rows.len() > length.max(extent.end);
    let height = table.rows.len() - usize::from(has_gap_below);
    // Boards below one another from the first row, with so many blank rows between them, and perhaps after them.
    let stacked = |gap: usize| {
        let step = length + gap;
        let boards: Vec<Vec<usize>> =
            (0..(height + gap) / step).map(|board| (board * step..board * step + length).collect()).collect();
        let mut used: Vec<usize> = filled.iter().map(|row| row / step).collect();
        used.dedup();
        let fits =
            [0, gap].contains(&((height + gap) % step)) && filled.iter().all(|row| row % step < length);
        (fits && boards.len() > 1 && used.len() == boards.len()).then_some(boards)
    };
    let single = || {
        let starts = starts(&extent, height, length);
        let start = match () {
            _ if edges.top && !edges.bottom => Some(0),
            _ if edges.bottom && !edges.top => height.checked_sub(length),
            _ => (starts.len() == 1)
                .then_some(starts.start)
                .filter(|&start| start == 0 || around.has_text_above || !is_problem),
        };
        start.filter(|start| starts.contains(start)).map(|start| vec![(start..start + length).collect()])
    };
    let with_stray_rows = || (filled.len() == length && is_full_width).then(|| vec![filled.clone()]);
    // Rows that have labels are all there are.
    if edges.label_columns() > 0 {
        return height
            .is_multiple_of(length)
            .then(|| Vec::from_iter(0..height).chunks(length).map(<[usize]>::to_vec).collect());
    }
    stacked(1)
        .or_else(|| stacked(2))
        .or_else(single)
        .or_else(with_stray_rows)
        .or_else(|| stacked(0).filter(|_| filled.len() == height || is_stated))
}
