//! The plan of prefixes, which takes any puzzle. A block is the solutions that begin with some queens.
//!
//! The cutting rests on the rules and on plain arithmetic alone, so that the searches stay free to change.

use super::method::Method;
use super::units::Job;
use super::{cases, recount};
use crate::board::{Family, Orbit, Residual};
use crate::count::blocks::{Blocks, Orbits, Request, Sum};
use crate::count::{Counter, Map};
use crate::{Control, Puzzle, Result, Square};

/// On a wider board there would be thousands of cases.
const WIDEST_WITH_CASES: u32 = 32;
/// So few are counted in a moment.
const UNCUT_QUEENS: u32 = 3;
const MOST_BLOCKS: usize = 1 << 18;
/// In the sums of all the blocks of a map.
const MOST_NUMBERS: usize = 1 << 24;

pub(crate) struct Prefixes {
    /// Puzzles, each with how many times its solutions count.
    cases: Vec<(Puzzle, u32)>,
    prefixes: Vec<Prefix>,
    /// Only a map has them.
    orbits: Option<Orbits>,
    /// What counts the whole puzzle, unless it is classic or plainly impossible.
    method: Option<Method>,
}

/// The solutions of a case whose first queens, in reading order, are these. The given queens are left out, and
/// under a symmetry so are each queen's later images.
#[derive(Clone)]
struct Prefix {
    case: usize,
    queens: Vec<Square>,
    /// They have no other queen.
    is_whole: bool,
    /// They are not cut further.
    is_final: bool,
}

impl Prefixes {
    /// With `orbits`, they are the blocks of a map.
    pub(crate) fn new(puzzle: &Puzzle, orbits: Option<Orbits>) -> Result<Self> {
        let residual = Residual::of(puzzle, &Control::new())?.ok().filter(|_| !puzzle.is_classic());
        let method = residual.as_ref().map(Method::choose).transpose()?;
        let cases =
            if puzzle.size() <= WIDEST_WITH_CASES { cases::of(puzzle)? } else { vec![(puzzle.clone(), 1)] };
        let prefixes = (0..cases.len())
            .map(|case| Prefix { case, queens: Vec::new(), is_whole: false, is_final: false })
            .collect();
        let most = MOST_BLOCKS.min(MOST_NUMBERS / orbits.as_ref().map_or(1, Orbits::width));
        let mut plan = Self { cases, prefixes, orbits, method };
        let wanted = 1 << Residual::unexamined(puzzle).rows.len().saturating_sub(6).clamp(2, 14);
        while plan.prefixes.len() < wanted
            && plan.prefixes.iter().any(|prefix| !prefix.is_final)
            && let Some(longer) = plan.longer_prefixes(most)?
        {
            plan.prefixes = longer;
        }
        Ok(plan)
    }

    /// Each prefix with each queen that can come next, unless that makes more than `most`.
    fn longer_prefixes(&self, most: usize) -> Result<Option<Vec<Prefix>>> {
        let mut longer = Vec::new();
        for prefix in &self.prefixes {
            let puzzle = self.puzzle(prefix)?;
            let residual = Residual::new(&puzzle, puzzle.geometry.turns());
            let is_final = prefix.is_final || residual.left.is_some_and(|left| left <= UNCUT_QUEENS);
            if is_final || residual.left.is_none() {
                longer.push(Prefix {
                    is_whole: prefix.is_whole || !is_final,
                    is_final: true,
                    ..prefix.clone()
                });
            }
            if is_final {
                continue;
            }
            let with = |queen| Prefix { queens: [&prefix.queens[..], &[queen]].concat(), ..*prefix };
            longer.extend(next_queens(&residual).into_iter().map(with));
            if longer.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(longer))
    }

    fn puzzle(&self, Prefix { case, queens, is_whole, .. }: &Prefix) -> Result<Puzzle> {
        let (case, last) = (&self.cases[*case].0, queens.last());
        let (mut puzzle, residual) = (case.clone(), Residual::new(case, case.geometry.turns()));
        for orbit in residual.open_orbits().take_while(|orbit| *is_whole || Some(&orbit[0]) <= last) {
            if queens.contains(&orbit[0]) { puzzle.give_queen(orbit[0])? } else { puzzle.block(orbit[0])? }
        }
        Ok(puzzle)
    }

    fn count_case(&self, puzzle: &Puzzle, job: Job) -> Result<u128> {
        match (self.method, Residual::of(puzzle, job.control)?) {
            (_, Err(_)) => Ok(0),
            // A few given queens would make it look like a case for the search.
            (Some(Method::Sweep), Ok(residual)) => Method::Sweep.count(&residual, job),
            (Some(_), Ok(residual)) => Method::choose(&residual)?.count(&residual, job),
            (None, Ok(_)) => Counter::new(puzzle).control(job.control).count(),
        }
    }
}

/// The open squares that can hold the first queen still to come, since the rows have room for the others from there on.
fn next_queens(residual: &Residual) -> Vec<Square> {
    let (mut room, mut fitting) = (residual.room[0].clone(), 0);
    let orbits: Vec<Orbit> = residual.open_orbits().collect();
    let leaves_room = |orbit: &&Orbit| {
        for &square in orbit.iter() {
            let room = &mut room[residual.geometry().group(Family::Rows, square) as usize];
            fitting += u32::from(*room > 0);
            *room = room.saturating_sub(1);
        }
        residual.left.is_none_or(|left| (orbit.len() as u32..=fitting).contains(&left))
    };
    let mut queens: Vec<Square> = orbits.iter().rev().filter(leaves_room).map(|orbit| orbit[0]).collect();
    queens.reverse();
    queens
}

impl Blocks for Prefixes {
    fn count(&self) -> usize {
        self.prefixes.len()
    }

    fn width(&self) -> usize {
        self.orbits.as_ref().map_or(1, Orbits::width)
    }

    fn details(&self) -> String {
        if self.orbits.is_some() { "by=prefixes divisor=1" } else { "divisor=1" }.into()
    }

    fn sum(&self, counter: &Counter, request: Request) -> Result<()> {
        let sum = |block: usize, job: Job| {
            let prefix = &self.prefixes[block];
            let (puzzle, weight) = (&self.puzzle(prefix)?, self.cases[prefix.case].1);
            let said = request.audit.map(|recorded| recorded(block) / u128::from(weight));
            let solutions = match (&self.orbits, said) {
                (None, None) => self.count_case(puzzle, job)?,
                (None, Some(said)) => recount::count(puzzle, self.method, said, job)?,
                (Some(orbits), None) => return Ok(orbits.fold(super::map(puzzle, job)?, weight)),
                (Some(orbits), Some(_)) => return Ok(orbits.fold(recount::map(puzzle, job)?, weight)),
            };
            Ok(Sum::from(solutions * u128::from(weight)))
        };
        request.one_by_one(counter.job()?, || Ok(sum))
    }

    fn map(&self, sums: &[&Sum]) -> Option<Result<Map>> {
        self.orbits.as_ref().map(|orbits| orbits.unfold(sums, 1))
    }
}
