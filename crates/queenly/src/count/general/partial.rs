//! Boards on which rows or columns stay empty, by the colour split with sums over subsets.
//!
//! Some of the placements are *held*: they are tallied by their rows and columns. For each set of the other
//! colour's rows, its tally is summed over subsets of the columns. Each held cell then looks up how many of those
//! placements leave it alone. There are two departures:
//!
//! 1. A *pass* holds only the placements that have one pattern on the last rows, which bounds the memory. The other
//!    colour's placements that avoid that pattern then go into one tally, whichever of those rows they take.
//! 2. A tally is also summed over subsets of the first rows, so that far fewer sets of rows have to be paired.

use std::sync::OnceLock;

use super::colours::{Colours, Extend, Placements, extender};
use super::units::Job;
use crate::{Control, Result, memory};

/// The columns of some placements, and how many take them.
type Cell = (u32, u32);

/// Every two sets of rows are paired, which a long and narrow board does not repay.
pub(super) fn can_count(colours: &Colours) -> bool {
    colours.rows.len() <= if colours.columns < 12 { 18 } else { 20 }
}

/// How the work is cut. It never changes the answer, but ledgers depend on its fixed and its sliced rows.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The first so many rows are summed over.
    pub summed_rows: usize,
    /// The last so many have the held colour's pattern fixed in a pass.
    pub fixed_rows: usize,
    /// So many before those have the other colour's pattern fixed in a unit.
    pub sliced_rows: usize,
    /// A tally is used up and cleared before it has more placements, so that no cell wraps.
    pub most_tallied: usize,
}

impl Cut {
    fn of(colours: &Colours) -> Self {
        // With 31 lines that are not fixed, or four queens, what is held stays under a gigabyte.
        let (rows, most_tallied) = (colours.rows.len(), u32::MAX as usize);
        let too_many = (rows + colours.columns).saturating_sub(31);
        let Some(queens) = colours.left else {
            // Either kind of row spares a third of the pairs. With a number of queens, the pairs are few anyway.
            let summed_rows = (rows / 4).min(4);
            return Self { summed_rows, fixed_rows: too_many.max(summed_rows), sliced_rows: 0, most_tallied };
        };
        let fixed_rows = if queens < 10 { 0 } else { too_many };
        Self { summed_rows: 0, fixed_rows, sliced_rows: rows.saturating_sub(fixed_rows + 10), most_tallied }
    }

    fn units(self) -> usize {
        1 << (self.fixed_rows + self.sliced_rows)
    }
}

pub(super) fn count(colours: &Colours, job: Job) -> Result<u128> {
    count_in_passes(colours, Cut::of(colours), job)
}

pub(super) fn unit_count(colours: &Colours) -> usize {
    Cut::of(colours).units()
}

/// The lowest bits of a unit's number are its pass, so that the units of a pass come together.
pub(super) fn count_in_passes(colours: &Colours, cut: Cut, job: Job) -> Result<u128> {
    // A pass that serves many units is no part of the first one's progress.
    let (mut last, holding) = (None, if cut.sliced_rows > 0 { 0.0 } else { 0.1 });
    job.sum_in_turn(cut.units(), &mut |unit, job| {
        let (number, slice) = (unit % (1 << cut.fixed_rows), unit >> cut.fixed_rows);
        last.take_if(|(held, _)| *held != number);
        let (_, pass) = match &mut last {
            Some(last) => last,
            none => {
                none.insert((number, job.part([0.0, holding], |job| Pass::hold(colours, cut, number, job))?))
            }
        };
        job.part([holding, 1.0], |job| pass.count(slice, job))
    })
}

/// The same sums by other lists and tallies: the rows that a unit leaves free come in reverse.
pub(super) fn recount(mut colours: Colours, job: Job) -> Result<u128> {
    let cut = Cut::of(&colours);
    let free = colours.rows.len() - cut.fixed_rows - cut.sliced_rows;
    colours.rows[..free].reverse();
    count_in_passes(&colours, Cut { summed_rows: (cut.summed_rows + 1).min(free), ..cut }, job)
}

struct Pass<'a> {
    colours: &'a Colours,
    cut: Cut,
    /// The fixed rows that every held placement takes.
    pattern: usize,
    /// The rows that are summed over, the middle ones and the fixed ones.
    parts: [usize; 3],
    /// For each colour, by the rows that are not fixed.
    held: [Vec<OnceLock<Box<[Cell]>>>; 2],
}

impl<'a> Pass<'a> {
    fn hold(colours: &'a Colours, cut: Cut, number: usize, job: Job) -> Result<Self> {
        let first_fixed = colours.rows.len() - cut.fixed_rows;
        let [first, free, all] =
            [cut.summed_rows, first_fixed, colours.rows.len()].map(|rows| (1 << rows) - 1);
        let (pattern, held) = (number << first_fixed, [(); 2].map(|()| vec![OnceLock::new(); free + 1]));
        let pass = Self { colours, cut, pattern, parts: [first, free ^ first, all ^ free], held };
        let units = Vec::from_iter(
            of_both_colours(free).filter(|&(colour, rows)| pass.is_held(colour, size(rows | pattern))),
        );
        job.sum(units.len(), &|| {
            let (mut tallier, pass, units) = (Tallier::new(colours, 0, extender(job.kernel)?), &pass, &units);
            Ok(Box::new(move |unit| pass.hold_rows(units[unit], &mut tallier).map(|()| 0)))
        })?;
        Ok(pass)
    }

    /// The solutions in which the colour that is not held has this pattern on the sliced rows.
    fn count(&self, slice: usize, job: Job) -> Result<u128> {
        let first_sliced = self.colours.rows.len() - self.cut.fixed_rows - self.cut.sliced_rows;
        let unsliced = of_both_colours(self.parts[1] % (1 << first_sliced));
        let mut units = Vec::from_iter(unsliced.map(|(colour, rows)| (colour, rows | slice << first_sliced)));
        units.retain(|&(_, rows)| size(rows) <= self.most());
        job.sum(units.len(), &|| {
            let (mut tallier, units) =
                (Tallier::new(self.colours, self.cut.summed_rows, extender(job.kernel)?), &units);
            Ok(Box::new(move |unit| self.solutions(units[unit], &mut tallier, job.control)))
        })
    }

    fn most(&self) -> usize {
        self.colours.left.unwrap_or(self.colours.columns)
    }

    /// Of a solution's two colours, the one with fewer queens is held if their number is known, and otherwise black.
    fn is_held(&self, colour: usize, queens: usize) -> bool {
        let is_black = colour == 1 && queens <= self.most();
        self.colours.left.map_or(is_black, |left| 2 * queens + 1 - colour <= left)
    }

    fn hold_rows(&self, (colour, rows): (usize, usize), tallier: &mut Tallier) -> Result<()> {
        tallier.list(rows | self.pattern, colour);
        tallier.add_to_tally(0);
        let (tally, mut cells) = (&mut tallier.tally, Vec::new());
        memory::reserve(&mut cells, tally.iter().filter(|&&count| count > 0).count())?;
        cells.extend((0..).zip(tally.iter_mut().map(std::mem::take)).filter(|&(_, count)| count > 0));
        self.held[colour][rows].get_or_init(|| cells.into());
        Ok(())
    }

    /// The solutions in which a colour is not held, and takes just these of the middle rows.
    fn solutions(&self, unit: (usize, usize), tallier: &mut Tallier, control: &Control) -> Result<u128> {
        let ((colour, taken), [first, middle, fixed], left) = (unit, self.parts, self.colours.left);
        // With a number of queens, a tally can serve only one way to share them between the colours.
        let share = |queens: usize| left.map(|_| queens);
        let mut sets: Vec<_> = subsets(first | (fixed ^ self.pattern)).map(|rows| rows | taken).collect();
        sets.retain(|&rows| size(rows) <= self.most() && !self.is_held(colour, size(rows)));
        sets.sort_by_key(|&rows| share(size(rows)));
        let mut sum = 0;
        for sets in sets.chunk_by(|&one, &other| share(size(one)) == share(size(other))) {
            let partners: Vec<_> = subsets(first | (middle ^ taken))
                .filter(|&rows| left.is_none_or(|left| size(rows | self.pattern) + size(sets[0]) == left))
                .filter_map(|rows| Some((rows & first, &**self.held[1 - colour][rows].get()?)))
                .collect();
            let mut tallied = 0;
            for &rows in sets.iter().filter(|_| !partners.is_empty()) {
                control.check()?;
                let placements = tallier.list(rows, colour);
                if left == Some(size(rows)) {
                    sum += placements as u128;
                    continue;
                }
                if tallied + placements > self.cut.most_tallied {
                    (sum, tallied) = (sum + tallier.take_pairs(&partners), 0);
                }
                tallier.add_to_tally(rows & first);
                tallied += placements;
            }
            sum += if tallied > 0 { tallier.take_pairs(&partners) } else { 0 };
        }
        Ok(sum)
    }
}

fn size(set: usize) -> usize {
    set.count_ones() as usize
}

fn of_both_colours(rows: usize) -> impl Iterator<Item = (usize, usize)> {
    subsets(rows).flat_map(|rows| [(0, rows), (1, rows)])
}

fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|subset| subset & set))
}

/// Makes each cell the sum of those of its subsets.
fn sum_over_subsets(cells: &mut [u32]) {
    /// So many cells stay in the first-level cache.
    const CACHED: usize = 1 << 12;
    let add = |(without, with): (&mut [u32], &mut [u32])| {
        with.iter_mut().zip(without).for_each(|(with, without)| *with += *without)
    };
    if cells.len() > CACHED {
        let half = cells.len() / 2;
        cells.chunks_exact_mut(half).for_each(sum_over_subsets);
        return add(cells.split_at_mut(half));
    }
    // The lowest three bits go together, since loops of so few cells would not be vectorised.
    let (eights, _) = cells.as_chunks_mut::<8>();
    for eight in &mut *eights {
        for bit in [1, 2, 4] {
            *eight = std::array::from_fn(|at| eight[at] + if at & bit == 0 { 0 } else { eight[at ^ bit] });
        }
    }
    let first = if eights.is_empty() { 0 } else { 3 };
    for half in (first..cells.len().ilog2()).map(|bit| 1 << bit) {
        cells.chunks_exact_mut(2 * half).map(|both| both.split_at_mut(half)).for_each(add);
    }
}

struct Tallier<'a> {
    colours: &'a Colours,
    extend: Extend,
    lists: [Placements; 2],
    /// For each set of the rows that are summed over, how many placements take each set of columns.
    tally: Vec<u32>,
}

impl<'a> Tallier<'a> {
    fn new(colours: &'a Colours, summed_rows: usize, extend: Extend) -> Self {
        let tally = vec![0; 1 << (summed_rows + colours.columns)];
        Self { colours, extend, lists: Default::default(), tally }
    }

    /// Lists the placements of a colour on just these rows, and counts them.
    fn list(&mut self, rows: usize, colour: usize) -> usize {
        let [list, next] = &mut self.lists;
        list.set_to_no_queens();
        for row in (0..self.colours.rows.len()).filter(|row| rows >> row & 1 == 1) {
            (self.extend)(list, &self.colours.rows[row][colour], next);
            std::mem::swap(list, next);
        }
        list.columns().len()
    }

    /// Adds the listed placements, which take these of the rows that are summed over.
    fn add_to_tally(&mut self, rows: usize) {
        let all = (1 << self.colours.columns) - 1;
        let tally = &mut self.tally[rows << self.colours.columns..][..=all];
        self.lists[0].columns().iter().for_each(|&columns| tally[columns as usize & all] += 1);
    }

    /// Clears the tally, and counts its pairs with held placements that share no line. Those come with their rows.
    fn take_pairs(&mut self, partners: &[(usize, &[Cell])]) -> u128 {
        sum_over_subsets(&mut self.tally);
        let (all, width) = (self.tally.len() - 1, self.colours.columns);
        let within = &self.tally[..=all];
        let pairs = |&(rows, cells): &(usize, &[Cell])| {
            let free = |columns: u32| !(rows << width | columns as usize) & all;
            let pairs =
                cells.iter().map(|&(columns, count)| u64::from(count) * u64::from(within[free(columns)]));
            u128::from(pairs.sum::<u64>())
        };
        let sum = partners.iter().map(pairs).sum();
        self.tally.fill(0);
        sum
    }
}
