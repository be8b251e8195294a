//! The solutions through each square, under any rules.

use std::sync::{Mutex, PoisonError};

use super::method::{self, FEW_QUEENS, Method};
use super::units::Job;
use crate::board::{Orbit, Residual};
use crate::count::Map;
use crate::count::blocks::Orbits;
use crate::general::model::Model;
use crate::general::search::{Node, Search, Task};
use crate::{Puzzle, Result, Symmetry};

pub(crate) fn map(puzzle: &Puzzle, job: Job) -> Result<Map> {
    let Ok(residual) = Residual::of(puzzle, job.control)? else { return Ok(Map::new(puzzle)) };
    // Every other method, and the search among few queens, counts far faster than it could visit.
    if puzzle.is_classic()
        || Method::choose(&residual)? == Method::Search && residual.left.is_none_or(|left| left > FEW_QUEENS)
    {
        return map_by_search(&residual, job);
    }
    let throughs = Throughs::of(puzzle);
    let share = |part: usize| [part, part + 1].map(|done| done as f64 / (throughs.orbits.len() + 1) as f64);
    let count = |(part, puzzle): (_, Result<_>)| job.part(share(part), |job| super::count(&puzzle?, job));
    Ok(throughs.map(&throughs.puzzles().enumerate().map(count).collect::<Result<Vec<_>>>()?))
}

/// A map as counts: that of the puzzle, and one through each orbit of its open squares.
pub(crate) struct Throughs {
    puzzle: Puzzle,
    orbits: Vec<Orbit>,
    /// The queens of a solution, if a shift takes any square to any other, as on an empty torus.
    even_queens: Option<u32>,
}

impl Throughs {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let (rules, residual) = (puzzle.rules(), Residual::new(puzzle, puzzle.geometry.turns()));
        let is_even = puzzle.is_plain() && rules.toroidal && rules.symmetry == Symmetry::None;
        let (even_queens, mut orbits) =
            (residual.left.filter(|_| is_even), Orbits::of(puzzle).all().to_vec());
        orbits.retain(|orbit| even_queens.is_none() && residual.open_orbit(orbit[0]).is_some());
        Self { puzzle: puzzle.clone(), orbits, even_queens }
    }

    /// What there is to count.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = Result<Puzzle>> + use<> {
        let (puzzle, queens) =
            (self.puzzle.clone(), Vec::from_iter(self.orbits.iter().map(|orbit| Some(orbit[0]))));
        std::iter::once(None).chain(queens).map(move |queen| {
            let mut through = puzzle.clone();
            queen.map_or(Ok(()), |queen| through.give_queen(queen)).map(|()| through)
        })
    }

    /// The map, from the solutions of each of the [`puzzles`](Self::puzzles).
    pub(crate) fn map(&self, counts: &[u128]) -> Map {
        let (geometry, total, mut map) = (&self.puzzle.geometry, counts[0], Map::new(&self.puzzle));
        if let Some(queens) = self.even_queens {
            let each = total * u128::from(queens) / u128::from(geometry.height * geometry.width);
            geometry.squares().for_each(|square| *map.at(square) = each);
        }
        for (orbit, &solutions) in self.orbits.iter().zip(&counts[1..]) {
            orbit.iter().for_each(|&square| *map.at(square) = solutions);
        }
        Residual::new(&self.puzzle, geometry.turns()).given().for_each(|queen| *map.at(queen) = total);
        map.total = total;
        map
    }
}

/// Visits each solution.
pub(crate) fn map_by_search(residual: &Residual, job: Job) -> Result<Map> {
    let (model, map) = (Model::new(residual), Mutex::new(Map::new(residual.puzzle)));
    let mut search = Search::new(&model, job.kernel, job.control)?;
    let parts = match method::count_if_few(&model, &mut search)? {
        Some(_) => vec![Node::root(&model)],
        None => method::parts(&model, &mut search, 1),
    };
    let total = job.sum(parts.len(), &|| {
        Ok(Box::new(|unit| {
            let mut uses = vec![0_u64; model.orbits.len()];
            let mut visit = |placed: &[u32]| {
                placed.iter().for_each(|&option| uses[option as usize] += 1);
                true
            };
            let task = Task { visit: Some(&mut visit), ..Task::default() };
            let solutions = Search::new(&model, job.kernel, job.control)?.run(&parts[unit], task)?;
            let mut map = map.lock().unwrap_or_else(PoisonError::into_inner);
            for (orbit, uses) in model.orbits.iter().zip(uses) {
                orbit.iter().for_each(|&square| *map.at(square) += u128::from(uses));
            }
            Ok(solutions.unwrap_or(0).into())
        }))
    })?;
    let mut map = map.into_inner().unwrap_or_else(PoisonError::into_inner);
    residual.given().for_each(|queen| *map.at(queen) = total);
    map.total = total;
    Ok(map)
}
