//! Semi-queens, by the two triangles on either side of the long anti-diagonal.
//!
//! The triangles share only rows and columns. Each is filled one anti-diagonal after another, and placements
//! that take the same rows and columns are merged into one with a count. Few of them can be completed, since the
//! queens of one triangle must be as far from the long anti-diagonal in sum as those of the other.

use super::units::Job;
use crate::board::Residual;
use crate::{Control, Puzzle, Result, Square, Symmetry, memory};

pub(super) const MAX_SIZE: u32 = 22;

/// A cell is a set of columns, and above it a count. A triangle holds at most 15 queens, and 15! fits.
const COUNT_SHIFT: u32 = MAX_SIZE;

pub(super) fn can_count(residual: &Residual) -> bool {
    let (geometry, rules) = (residual.geometry(), residual.puzzle.rules());
    let is_only_semi = rules.semi && !rules.toroidal && !rules.knights && rules.symmetry == Symmetry::None;
    is_only_semi && geometry.is_full() && geometry.height <= MAX_SIZE
}

pub(super) fn count(residual: &Residual, job: Job) -> Result<u128> {
    count_in_units(residual, fixed_rows(residual), job)
}

/// For an audit, which need not keep to the units. Each has a cost even when it is empty, and a column that lies
/// within one triangle bounds the memory as a fixed row does.
pub(super) fn recount(residual: &Residual, job: Job) -> Result<u128> {
    let size = residual.puzzle.height();
    let is_one_sided =
        |&(column, rows): &(u32, u32)| rows >> (size - column) == 0 || rows.trailing_zeros() >= size - column;
    // The first column has no square in the lower triangle, on any board.
    let one_sided = (0..).zip(residual.open_columns(true)).skip(1).filter(is_one_sided).count();
    count_in_units(residual, fixed_rows(residual).saturating_sub(one_sided), job)
}

/// A unit says which triangle gets each of so many central rows, which bounds its memory. Ledgers depend on it.
fn fixed_rows(residual: &Residual) -> usize {
    (3 * (residual.puzzle.height() as usize).saturating_sub(14) / 2).min(12)
}

pub(super) fn unit_count(residual: &Residual) -> usize {
    1 << fixed_rows(residual)
}

/// The puzzle whose solutions a unit counts, and their weight.
pub(super) fn case(residual: &Residual, unit: usize) -> Result<(Puzzle, u32)> {
    let (mut puzzle, size, fixed) =
        (residual.puzzle.clone(), residual.puzzle.height(), fixed_rows(residual) as u32);
    for (place, column) in (0..fixed).flat_map(|place| (0..size).map(move |column| (place, column))) {
        let row = (size - fixed) / 2 + place;
        if (row + column < size) != (unit >> place & 1 == 1) {
            puzzle.block(Square::new(row, column))?;
        }
    }
    Ok((puzzle, 1))
}

pub(super) fn count_in_units(residual: &Residual, fixed_rows: usize, job: Job) -> Result<u128> {
    let upper = residual.open_columns(false);
    let size = upper.len();
    let turned = |set: u32| set.reverse_bits() >> (32 - size);
    let lower: Vec<u32> = upper.iter().rev().map(|&columns| turned(columns)).collect();
    let (all, first_fixed) = ((1_u32 << size) - 1, (size - fixed_rows) / 2);
    let sums: Vec<u8> =
        (0..=all).map(|set| (0..size as u8).filter(|line| set >> line & 1 == 1).sum()).collect();
    let (upper, lower, sums) = (&upper, &lower, &sums);
    job.sum(1 << fixed_rows, &|| {
        let mut filler =
            Filler { sums, counts: vec![0; all as usize + 1], reached: Vec::new(), control: job.control };
        Ok(Box::new(move |unit| {
            let above = (unit as u32) << first_fixed;
            let below = above ^ ((1 << fixed_rows) - 1) << first_fixed;
            let upper = filler.fill(upper, size, [above, below])?;
            let lower = filler.fill(lower, size - 1, [turned(below), turned(above)])?;
            let mut sum = 0;
            for (rows, cells) in (0..).zip(&upper).filter(|(_, cells)| !cells.is_empty()) {
                let others = &lower[turned(all ^ rows) as usize];
                let other_columns = |cell: u64| turned(!cell as u32 & all) as usize;
                others.iter().for_each(|&cell| filler.counts[other_columns(cell)] = cell >> COUNT_SHIFT);
                let pairs = |&cell: &u64| {
                    u128::from(cell >> COUNT_SHIFT) * u128::from(filler.counts[(cell as u32 & all) as usize])
                };
                sum += cells.iter().map(pairs).sum::<u128>();
                others.iter().for_each(|&cell| filler.counts[other_columns(cell)] = 0);
            }
            Ok(sum)
        }))
    })
}

struct Filler<'a> {
    /// The sum of the numbers in each set of lines.
    sums: &'a [u8],
    /// For each set of columns; all zeros between uses.
    counts: Vec<u64>,
    reached: Vec<u32>,
    control: &'a Control,
}

impl Filler<'_> {
    /// For each set of rows, the cells of the placements on the first so many anti-diagonals.
    fn fill(&mut self, open: &[u32], diagonals: usize, [needed, barred]: [u32; 2]) -> Result<Vec<Vec<u64>>> {
        let size = open.len();
        memory::require(size_of::<Vec<u64>>() << size)?;
        let mut table = vec![Vec::new(); 1 << size];
        table[0].push(1 << COUNT_SHIFT);
        for diagonal in 0..diagonals {
            let most_sums: Vec<i32> =
                (0..=size).map(|queens| most_sum(size, queens, diagonal + 1, diagonals)).collect();
            let crossed = (0..=diagonal)
                .filter(|&row| open[row] >> (diagonal - row) & 1 == 1)
                .fold(0, |set, row| set | 1 << row);
            let within = ((2 << diagonal) - 1) & !barred;
            // Downwards, so that each set is read before it is changed.
            for rows in
                std::iter::successors(Some(within), |&rows| rows.checked_sub(1).map(|rows| rows & within))
            {
                let room = most_sums[rows.count_ones() as usize] - i32::from(self.sums[rows as usize]);
                let least = (rows.count_ones() * rows.count_ones().saturating_sub(1) / 2) as i32;
                let can_end =
                    room >= least && ((needed & !rows).count_ones() as usize) < diagonals - diagonal;
                table[rows as usize] =
                    if can_end { self.merge(&table, rows, crossed, diagonal, room)? } else { Vec::new() };
            }
        }
        Ok(table)
    }

    /// The cells of these rows once the diagonal may hold a queen, if their columns add up to at most `room`.
    fn merge(
        &mut self,
        table: &[Vec<u64>],
        rows: u32,
        crossed: u32,
        diagonal: usize,
        room: i32,
    ) -> Result<Vec<u64>> {
        self.control.check()?;
        let (all, mut count) = (self.counts.len() - 1, 0);
        let (counts, sums) = (&mut self.counts[..=all], &self.sums[..=all]);
        let with_queen = (0..=diagonal)
            .filter(|row| (rows & crossed) >> row & 1 == 1)
            .map(|row| (rows ^ 1 << row, 1 << (diagonal - row)));
        for (source, column) in with_queen.chain([(rows, 0)]) {
            let cells = &table[source as usize];
            self.reached.resize(self.reached.len().max(count + cells.len()), 0);
            // No branch here could be predicted.
            for &cell in cells {
                let columns = (cell | column) as usize & all;
                let added = if cell & column == 0 { cell >> COUNT_SHIFT } else { 0 };
                self.reached[count] = columns as u32;
                count += usize::from((counts[columns] == 0) & (added != 0));
                counts[columns] += added;
            }
        }
        let (mut cells, mut kept) = (vec![0; count], 0);
        for &columns in &self.reached[..count] {
            cells[kept] =
                std::mem::take(&mut counts[columns as usize & all]) << COUNT_SHIFT | u64::from(columns);
            kept += usize::from(i32::from(sums[columns as usize & all]) <= room);
        }
        cells.truncate(kept);
        cells.shrink_to_fit();
        Ok(cells)
    }
}

/// The most that the rows and columns of so many queens can add up to, if the anti-diagonals from `next` up to
/// `end` are still free, and the other triangle is to balance them.
fn most_sum(size: usize, queens: usize, next: usize, end: usize) -> i32 {
    let depth = |diagonal: usize| (size - 1 - diagonal) as i32;
    let least_depth = |more: usize| {
        // The other triangle has the long anti-diagonal, of depth 0, if this one has not.
        let (others, nearest) = ((size - queens - more) as i32, i32::from(end == size));
        others * (others - 1) / 2 + others * nearest - (next..next + more).map(depth).sum::<i32>()
    };
    (queens * (size - 1)) as i32 - (0..=(end - next).min(size - queens)).map(least_depth).min().unwrap_or(0)
}
