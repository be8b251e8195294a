//! Solutions that a half turn leaves unchanged, by the colour split.
//!
//! The turn keeps colours, so a pair of queens has one. Every way to share the pairs of rows out between the
//! colours is tried. Each colour has a list of its placements on its rows, and those that take the right
//! columns between them are counted, never joined.

use super::colours::{Choice, Colours, Extend, Placements, extender};
use super::units::Job;
use crate::board::Residual;
use crate::{Control, Puzzle, Result, Square, Symmetry};

/// A unit has the colours of all its rows fixed but these. Ledgers depend on it.
const ROWS_IN_A_UNIT: usize = 6;

pub(super) fn can_count(residual: &Residual) -> bool {
    residual.geometry().is_full() && residual.puzzle.rules().symmetry == Symmetry::HalfTurn
}

pub(super) fn unit_count(colours: &Colours) -> usize {
    let rows = colours.rows.len();
    if Some(rows) == colours.left && colours.columns == rows {
        1 << rows.saturating_sub(ROWS_IN_A_UNIT)
    } else {
        0
    }
}

/// Whether each colour can be mirrored alone, as on an odd board, and whether a mirror swaps them, as on an even one.
fn mirrors(residual: &Residual) -> [bool; 2] {
    let (puzzle, has_rows) = (residual.puzzle, !residual.rows.is_empty());
    [1, 0].map(|parity| puzzle.is_plain() && !puzzle.rules().semi && has_rows && puzzle.width() % 2 == parity)
}

/// The puzzle whose solutions a unit counts, and their weight.
pub(super) fn case(residual: &Residual, unit: usize) -> Result<(Puzzle, u32)> {
    let (mut puzzle, upper) = (residual.puzzle.clone(), &residual.rows[..residual.rows.len() / 2]);
    let fixed = upper.get(ROWS_IN_A_UNIT..).unwrap_or_default();
    for (place, &row) in fixed.iter().enumerate() {
        let mut others =
            (0..puzzle.width()).filter(|column| (row + column) as usize % 2 != unit >> place & 1);
        others.try_for_each(|column| puzzle.block(Square::new(row, column)))?;
    }
    let is_halved = mirrors(residual)[1] && !fixed.is_empty();
    Ok((puzzle, if is_halved { 2 * u32::from(unit >> (fixed.len() - 1) == 0) } else { 1 }))
}

pub(super) fn count(residual: &Residual, mut colours: Colours, job: Job) -> Result<u128> {
    let (rows, [halves_first_queens, is_halved]) = (colours.rows.len(), mirrors(residual));
    // The central rows have the longest diagonals, so lists stay shorter if they come first.
    colours.rows.reverse();
    if let Some([_, black]) = colours.rows.first_mut().filter(|_| is_halved) {
        black.clear();
    }
    let fixed_rows = rows.saturating_sub(ROWS_IN_A_UNIT);
    job.sum(unit_count(&colours), &|| {
        let mut worker = Worker {
            rows: &colours.rows,
            extend: extender(job.kernel)?,
            tally: vec![0; 1 << rows],
            halves_first_queens,
            fixed_rows,
            control: job.control,
        };
        let mut lists: Vec<Placements> = (0..rows).map(|_| Placements::default()).collect();
        let none = Placements::of_no_queens();
        Ok(Box::new(move |unit| {
            Ok(worker.share(0, unit, [(&none, 0), (&none, 0)], &mut lists)? << u32::from(is_halved))
        }))
    })
}

struct Worker<'a> {
    rows: &'a [[Vec<Choice>; 2]],
    extend: Extend,
    /// All zeros between uses.
    tally: Vec<u32>,
    halves_first_queens: bool,
    fixed_rows: usize,
    control: &'a Control,
}

impl Worker<'_> {
    /// Gives each row from this one on to each colour, which so far has these placements of so many queens.
    fn share(
        &mut self,
        row: usize,
        unit: usize,
        so_far: [(&Placements, u32); 2],
        lists: &mut [Placements],
    ) -> Result<u128> {
        let Some((list, later_lists)) = lists.split_first_mut() else {
            return Ok(self.pairs(so_far.map(|(placements, _)| placements.columns())));
        };
        self.control.check()?;
        let mut sum = 0;
        for colour in 0..2 {
            if row < self.fixed_rows && unit >> (self.fixed_rows - 1 - row) & 1 != colour {
                continue;
            }
            let ((placements, queens), choices) = (so_far[colour], &self.rows[row][colour]);
            let is_halved = self.halves_first_queens && queens == 0;
            let left_half: Vec<Choice> =
                choices.iter().copied().filter(|choice| is_halved && choice.is_left).collect();
            (self.extend)(placements, if is_halved { &left_half } else { choices }, list);
            if !list.columns().is_empty() {
                let mut next = so_far;
                next[colour] = (list, queens + 1);
                sum += self.share(row + 1, unit, next, later_lists)? << u32::from(is_halved);
            }
        }
        Ok(sum)
    }

    /// How many pairs of a white and a black placement take every column.
    fn pairs(&mut self, [white, black]: [&[u32]; 2]) -> u128 {
        let (shorter, longer) = if white.len() < black.len() { (white, black) } else { (black, white) };
        let all = self.tally.len() - 1;
        let tally = &mut self.tally[..=all];
        shorter.iter().for_each(|&columns| tally[!columns as usize & all] += 1);
        let pairs: u64 = longer.iter().map(|&columns| u64::from(tally[columns as usize & all])).sum();
        if shorter.len() > all / 16 {
            tally.fill(0);
        } else {
            shorter.iter().for_each(|&columns| tally[!columns as usize & all] = 0);
        }
        pairs.into()
    }
}
