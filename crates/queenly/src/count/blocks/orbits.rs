//! A map in brief: one number for each square together with its images.

use super::Sum;
use crate::board::Orbit;
use crate::count::Map;
use crate::{Error, Puzzle, Result};

/// The orbits of a puzzle's squares under its symmetries, in the reading order of their first squares.
pub(crate) struct Orbits {
    empty: Map,
    orbits: Vec<Orbit>,
}

impl Orbits {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let (geometry, symmetries) = (&puzzle.geometry, puzzle.symmetries());
        let orbit =
            |square| Some(Orbit::of(square, geometry, &symmetries)).filter(|orbit| orbit[0] == square);
        Self { empty: Map::new(puzzle), orbits: geometry.squares().filter_map(orbit).collect() }
    }

    pub(crate) fn all(&self) -> &[Orbit] {
        &self.orbits
    }

    /// How many numbers a folded map has.
    pub(crate) fn width(&self) -> usize {
        1 + self.orbits.len()
    }

    /// The solutions of a part of the puzzle, and then their queens on each orbit, all times a weight.
    pub(crate) fn fold(&self, mut map: Map, weight: u32) -> Sum {
        let total = map.total;
        let queens = self.orbits.iter().map(|orbit| orbit.iter().map(|&square| *map.at(square)).sum());
        std::iter::once(total).chain(queens).map(|number: u128| number * u128::from(weight)).collect()
    }

    /// The whole map from its folded parts, whose weights are too great by a `divisor`.
    pub(crate) fn unfold(&self, sums: &[&Sum], divisor: u128) -> Result<Map> {
        let share = |place: usize, squares: usize| {
            let sum: u128 = sums.iter().map(|sum| sum.numbers()[place]).sum();
            let shares = divisor * squares as u128;
            sum.is_multiple_of(shares).then_some(sum / shares).ok_or_else(|| {
                Error::FailedCheck("the map lacks the symmetry of its board, so it is wrong".into())
            })
        };
        let mut map = self.empty.clone();
        map.total = share(0, 1)?;
        for (place, orbit) in (1..).zip(&self.orbits) {
            let each = share(place, orbit.len())?;
            orbit.iter().for_each(|&square| *map.at(square) = each);
        }
        Ok(map)
    }
}
