//! Cuts a sheet into parts whose tables fit in memory.
//!
//! A table serves a *line* of a sheet: every `a` with one `b`, or every `b` with one `a`. Which of the
//! two depends on the colour and on how its table is filled. If the colours' lines cross, all of
//! the first colour's tables must be held until the second's last is done.

use super::class::{Class, Colour};
use super::cpu::Method;
use super::crowding::{Rows, is_crowded};
use super::lines::Parity;
use super::plan::Plan;
use super::sheet::{Sheet, cut};
use super::table::BATCH;
use super::terms::{Place, Terms};

/// With fewer row sets than this to share a tree, the sweep's look ahead is worth more.
const FEWEST_IN_A_TREE: usize = 4;
/// The rows of a table that is not held. The join's groups gain little from more.
const ROWS_IN_A_LINE: usize = 1024;

/// What fills a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filler {
    Join,
    Tree,
    Sweep,
}

/// How one colour's tables are made throughout a sheet.
#[derive(Clone, Copy)]
pub(super) struct Lining {
    pub colour: Colour,
    pub filler: Filler,
    /// The columns of the class that differs along a line.
    pub pooled_columns: Parity,
    /// The half of the row sets that differs along a line.
    pub pooled_rows: Parity,
}

impl Lining {
    /// A tree comes second if it can, since it then needs no table.
    pub(super) fn of_both(size: u32, sheet: &Sheet, method: Method) -> [Self; 2] {
        let [white, black] = Rows::of_both_colours(size, sheet.last());
        let mut linings = [(Colour::White, white), (Colour::Black, black)].map(|(colour, rows)| {
            let filler = match method {
                Method::Sweep => Filler::Sweep,
                _ if !is_crowded(size, rows.queens) => Filler::Join,
                _ if sheet.half(colour.rows_for(Parity::Even)).len() >= FEWEST_IN_A_TREE => Filler::Tree,
                _ => Filler::Sweep,
            };
            let pooled_columns = if filler == Filler::Tree { Parity::Even } else { Parity::Odd };
            Self { colour, filler, pooled_columns, pooled_rows: colour.rows_for(pooled_columns) }
        });
        linings.sort_by_key(|lining| lining.filler == Filler::Tree);
        linings
    }

    /// The row sets of a line.
    pub(super) fn places(self, sheet: &Sheet, line: usize) -> impl Iterator<Item = Place> + Clone + use<> {
        (0..sheet.half(self.pooled_rows).len()).map(move |member| {
            let mut place = [line; 2];
            place[self.pooled_rows as usize] = member;
            place
        })
    }

    /// The classes that differ along a line, which are the same for every line.
    pub(super) fn pool<'a>(self, plan: &'a Plan, terms: &Terms) -> Vec<Class<'a>> {
        let class = |place| Class::new(plan, terms.row_set(place), self.colour, self.pooled_columns);
        self.places(terms.sheet, 0).map(class).collect()
    }
}

/// Parts that cover the sheet, in an order that lets neighbours share their lists.
pub(super) fn parts<'a>(plan: &Plan, sheet: &Sheet<'a>, [first, second]: [Lining; 2]) -> Vec<Sheet<'a>> {
    let cells = plan.column_sets(sheet.last(), Parity::Even).len().next_multiple_of(BATCH);
    // On a small board, tables that stay in the cache are worth more than large groups. On a large one,
    // a cell takes five bytes with its surplus.
    let held_rows = match plan.size() {
        ..=20 => 4 << 20,
        21..=22 => 16 << 20,
        _ => 12 << 20,
    } / cells;
    let longest_line = sheet.half(first.pooled_rows).len().max(sheet.half(second.pooled_rows).len());
    let (side, width) = if first.pooled_rows == second.pooled_rows {
        (usize::MAX, ROWS_IN_A_LINE / longest_line)
    } else if first.filler == Filler::Tree {
        // A tree gains with every set in its family, and needs only one `d`.
        (held_rows.isqrt(), held_rows / longest_line.pow(2))
    } else {
        let width = sheet.odd_sets.len().clamp(1, 64);
        ((held_rows / width).isqrt(), width)
    };
    let families = |half: Parity| match first.filler {
        Filler::Tree => plan.families(half, sheet.half(half), side),
        _ => cut(0..sheet.half(half).len(), side).collect(),
    };
    sheet.parts(&Parity::BOTH.map(families), width)
}
