//! One colour's queens on the columns of one parity, and the ways to place them.

use std::ops::ControlFlow;

use super::lines::{Lines, Parity};
use super::plan::{Plan, RowSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    White,
    Black,
}

/// The squares of one row that belong to a class. Bit i is the class's column i.
///
/// One colour has at most 32 diagonals in each direction, so a word holds them, and a shift takes a row's
/// squares to their diagonals.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub open: u32,
    pub sum_shift: u32,
    pub difference_shift: u32,
}

impl Row {
    #[inline(always)]
    pub(crate) fn safe_squares(self, taken: Diagonals) -> u32 {
        self.open & !(taken.sums >> self.sum_shift | taken.differences >> self.difference_shift)
    }

    #[inline(always)]
    pub(crate) fn place(self, column: u32, taken: Diagonals) -> Diagonals {
        Diagonals {
            sums: taken.sums | 1 << (column + self.sum_shift),
            differences: taken.differences | 1 << (column + self.difference_shift),
        }
    }
}

/// Diagonals of one colour, in both directions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Diagonals {
    pub sums: u32,
    pub differences: u32,
}

/// A queen on each row of a class, none attacking another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub diagonals: Diagonals,
    /// The columns of the first [`Self::RECORDED_ROWS`] rows, four bits each from the lowest, and in the
    /// top 16 bits the place of the whole set of columns in its list.
    packed: u64,
}

impl Placement {
    pub(crate) const RECORDED_ROWS: usize = 12;

    pub(crate) fn columns(self) -> u64 {
        self.packed & (u64::MAX >> 16)
    }

    pub(crate) fn column(self, row: usize) -> u32 {
        (self.packed >> (4 * row)) as u32 & 15
    }

    pub(crate) fn set(self) -> usize {
        (self.packed >> 48) as usize
    }
}

/// What tells one class from another within a plan.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ClassId {
    colour: Colour,
    columns: Parity,
    rows: Lines,
}

pub(crate) struct Class<'a> {
    pub id: ClassId,
    /// From the centre outwards, since central queens attack the most.
    pub rows: Vec<Row>,
    pub all_columns: Lines,
    /// The white queens' column sets. Black takes what they leave.
    white_sets: &'a [Lines],
}

impl<'a> Class<'a> {
    pub(crate) fn new(plan: &'a Plan, row_set: RowSet, colour: Colour, columns: Parity) -> Self {
        let size = plan.size();
        let row_parity = if colour == Colour::White { columns } else { columns.other() };
        let white_rows = if row_parity == Parity::Even { row_set.even } else { row_set.odd };
        let own_rows =
            if colour == Colour::White { white_rows } else { row_parity.all(size).without(white_rows) };
        let mut numbers: Vec<u32> = own_rows.indices().map(|index| row_parity.line(index)).collect();
        numbers.sort_by_key(|&row| (2 * row).abs_diff(size - 1));

        let all_columns = columns.all(size);
        let row = |number: u32| Row {
            open: all_columns.filter(|index| plan.open(number) >> columns.line(index) & 1 == 1).0,
            sum_shift: (number + columns as u32) / 2,
            difference_shift: (size - 1 - number + columns as u32) / 2,
        };
        Self {
            id: ClassId { colour, columns, rows: own_rows },
            rows: numbers.into_iter().map(row).collect(),
            all_columns,
            white_sets: plan.column_sets(row_set, columns),
        }
    }

    pub(crate) fn set_count(&self) -> usize {
        self.white_sets.len()
    }

    /// This colour's columns at some places in the plan's list of column sets.
    pub(crate) fn column_sets(&self, places: std::ops::Range<usize>) -> impl Iterator<Item = Lines> {
        let flip = if self.id.colour == Colour::White { 0 } else { self.all_columns.0 };
        self.white_sets[places].iter().map(move |set| Lines(set.0 ^ flip))
    }

    /// Visits each placement on one of these column sets, in the order of its columns.
    /// [`Placement::set`] counts from the first of `places`.
    pub(crate) fn place<B>(
        &self,
        places: std::ops::Range<usize>,
        mut visit: impl FnMut(Placement) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut guide = vec![0; self.all_columns.0 as usize + 1];
        for (place, set) in self.column_sets(places).enumerate() {
            guide[set.0 as usize] = place as u16;
            open_ways_to(set, &mut guide);
        }
        match self.rows.len() {
            0 => visit(Placement::default()),
            _ => extend(&self.rows, 0, &guide, 0, Placement::default(), &mut visit),
        }
    }
}

/// The guide gives a wanted set its place, and each part of one the columns that lead on towards one.
fn open_ways_to(set: Lines, guide: &mut [u16]) {
    for column in set.indices() {
        let part = set.without(Lines(1 << column));
        if guide[part.0 as usize] == 0 {
            open_ways_to(part, guide);
        }
        guide[part.0 as usize] |= 1 << column;
    }
}

fn extend<B>(
    rows: &[Row],
    row: usize,
    guide: &[u16],
    used: usize,
    so_far: Placement,
    visit: &mut impl FnMut(Placement) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let record = if row < Placement::RECORDED_ROWS { 1 << (4 * row) } else { 0 };
    for column in Lines(rows[row].safe_squares(so_far.diagonals) & u32::from(guide[used])).indices() {
        let used = used | 1 << column;
        let diagonals = rows[row].place(column, so_far.diagonals);
        let packed = so_far.packed + u64::from(column) * record;
        if row + 1 == rows.len() {
            visit(Placement { diagonals, packed: packed | u64::from(guide[used]) << 48 })?;
        } else {
            extend(rows, row + 1, guide, used, Placement { diagonals, packed }, visit)?;
        }
    }
    ControlFlow::Continue(())
}
