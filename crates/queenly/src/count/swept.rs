//! Fills a colour's table by backtracking: from each placement on the odd columns, a sweep places the
//! queens of the even columns. It needs next to no memory, and gives up early on a crowded colour.

use std::ops::ControlFlow;

use super::class::{Class, Row};
use super::table::{CHUNK, Table};
use crate::simd::{Simd, Vector};
use crate::sweep::{Rules, Sweep};
use crate::{Control, Error, Result};

/// A state is `[open squares, sums, differences, place of d << 16 | even columns used]`.
struct Tally<'a> {
    rows: &'a [Row],
    /// The cell of each set of even columns, or `u16::MAX` for one without a weight.
    cells: Vec<u16>,
    table: &'a mut Table,
    wrapped: bool,
}

impl Rules<4> for Tally<'_> {
    #[inline(always)]
    fn play<S: Simd>(
        &self,
        simd: S,
        row: usize,
        state: [S::Vector; 4],
        queen: S::Vector,
    ) -> ([S::Vector; 4], u32) {
        let [_, sums, differences, used] = state;
        let sums = sums.or(queen.shift_left(self.rows[row].sum_shift));
        let differences = differences.or(queen.shift_left(self.rows[row].difference_shift));
        let used = used.or(queen);
        let (mut open, mut stuck) = (queen, 0);
        // Backwards, so that the next row's squares are the ones left in `open`.
        for later in self.rows[row + 1..].iter().rev() {
            let attacked =
                sums.shift_right(later.sum_shift).or(differences.shift_right(later.difference_shift));
            open = simd.splat(later.open).without(used.or(attacked));
            stuck |= open.zero_lanes();
        }
        ([open, sums, differences, used], stuck)
    }

    fn finish(&mut self, [.., used]: [&[u32]; 4]) {
        for &used in used {
            let cell = usize::from(self.cells[used as usize & 0xffff]);
            if cell < self.table.even_sets {
                let count = &mut self.table.chunk_mut(used as usize >> 16, cell / CHUNK)[cell % CHUNK];
                *count = count.wrapping_add(1);
                self.wrapped |= *count == 0;
            }
        }
    }
}

/// Adds to `table`, whose first row is the set at `first_odd_set`.
pub(super) fn fill<S: Simd>(
    simd: S,
    [odd, even]: &[Class; 2],
    first_odd_set: usize,
    table: &mut Table,
    control: &Control,
) -> Result<()> {
    let mut cells = vec![u16::MAX; even.all_columns.0 as usize + 1];
    for (cell, set) in even.column_sets(0..table.even_sets).enumerate() {
        cells[set.0 as usize] = cell as u16;
    }
    let odd_sets = first_odd_set..first_odd_set + table.odd_sets;
    let mut sweep =
        Sweep::new(simd, Tally { rows: &even.rows, cells, table, wrapped: false }, even.rows.len());
    let _ = odd.place(odd_sets, |placement| {
        let taken = placement.diagonals;
        let open = even.rows.first().map_or(u32::MAX, |row| row.safe_squares(taken));
        if open != 0 {
            sweep.push([open, taken.sums, taken.differences, (placement.set() as u32) << 16]);
        }
        if control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    control.check()?;
    if sweep.drain().wrapped {
        return Err(Error::Unavailable(
            "one colour has more placements than a 32-bit table entry holds".into(),
        ));
    }
    Ok(())
}
