//! A residual as a problem of exact cover: options, and the groups that each of them fills.

use std::ops::Range;
use std::sync::OnceLock;

use super::learning::Formula;
use super::quotas::Quotas;
use crate::board::{Family, Geometry};
use crate::board::{Orbit, Residual};
use crate::{Square, Transform};

/// An *option* is an open square, or under a symmetry an open orbit. Options are numbered in reading order.
///
/// Groups that a symmetry takes to each other are filled together, so they are one group here, which is
/// *worth* as many queens as they were groups.
pub(crate) struct Model {
    pub orbits: Vec<Orbit>,
    /// Each family with the numbers of its groups. The rows come first.
    pub families: Vec<(Family, Range<usize>)>,
    pub worth: Vec<u32>,
    groups: Lists,
    neighbours: Lists,
    /// The queens to place, unless any number will do.
    pub left: Option<u32>,
    /// Each option is one queen, and no two break more than one rule.
    pub has_single_conflicts: bool,
    /// The groups as the general search takes them, if the search by the tightest group cannot serve.
    pub quotas: Option<Quotas>,
    pub given: Vec<Square>,
    pub geometry: Geometry,
    /// Made when the search that learns first needs it.
    pub(super) formula: OnceLock<Formula>,
}

/// A short list for each option.
struct Lists {
    items: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    fn new(options: usize, mut fill: impl FnMut(usize, &mut Vec<u32>)) -> Self {
        let (mut lists, mut list) = (Self { items: Vec::new(), ends: vec![0] }, Vec::new());
        for option in 0..options {
            fill(option, &mut list);
            list.sort_unstable();
            list.dedup();
            lists.items.append(&mut list);
            lists.ends.push(lists.items.len() as u32);
        }
        lists
    }

    #[inline]
    fn of(&self, option: u32) -> &[u32] {
        &self.items[self.ends[option as usize] as usize..self.ends[option as usize + 1] as usize]
    }
}

impl Model {
    /// Past these, a model is not worth building: its search would not end.
    const MOST_CROSSINGS: usize = 1 << 22;
    const MOST_OPTIONS: usize = 1 << 17;
    /// The search by the tightest group recurses once for each.
    const MOST_QUEENS: usize = 1000;

    /// The model of a residual of any size, unless it is too large.
    pub(crate) fn if_small(residual: &Residual) -> Option<Self> {
        let (rows, columns) = (residual.rows.len(), residual.columns.len());
        let queens = rows.min(columns).min(residual.left.unwrap_or(u32::MAX) as usize);
        let is_small = rows.saturating_mul(columns) <= Self::MOST_CROSSINGS
            && queens <= Self::MOST_QUEENS
            && residual.open_orbits().nth(Self::MOST_OPTIONS).is_none();
        is_small.then(|| Self::new(residual))
    }

    pub(crate) fn new(residual: &Residual) -> Self {
        let (geometry, symmetry) = (residual.geometry(), residual.symmetry);
        let orbits: Vec<Orbit> = residual.open_orbits().collect();
        // A quarter turn takes the columns to the rows, and the diagonals to the anti-diagonals.
        let is_repeat = |family| {
            matches!(family, Family::Columns | Family::Diagonals)
                && symmetry.contains(&Transform::QuarterTurn)
                && geometry.walls().is_empty()
        };
        let (mut families, mut worth, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for &family in geometry.families().iter().filter(|&&family| !is_repeat(family)) {
            let (first, mut number_of) = (worth.len(), vec![u32::MAX; geometry.group_count(family) as usize]);
            for &square in orbits.iter().flat_map(|orbit| orbit.iter()) {
                if number_of[geometry.group(family, square) as usize] == u32::MAX {
                    let (number, mut members) = (worth.len() as u32, 0);
                    for &transform in symmetry.iter().filter(|&&transform| geometry.keeps(family, transform))
                    {
                        let slot = &mut number_of
                            [geometry.group(family, geometry.image(transform, square)) as usize];
                        members += u32::from(std::mem::replace(slot, number) != number);
                    }
                    worth.push(members);
                }
            }
            families.push((family, first..worth.len()));
            numbers.push(number_of);
        }
        let groups = Lists::new(orbits.len(), |option, list| {
            for ((family, _), number_of) in families.iter().zip(&numbers) {
                list.extend(
                    orbits[option].iter().map(|&square| number_of[geometry.group(*family, square) as usize]),
                );
            }
        });
        let option_on = option_finder(&orbits, geometry, symmetry);
        let neighbours = Lists::new(orbits.len(), |option, list| {
            list.extend(geometry.neighbours(orbits[option][0]).filter_map(&option_on))
        });
        drop(option_on);
        let (left, given, formula) = (residual.left, residual.given().collect(), OnceLock::new());
        let has_single_conflicts = symmetry.len() == 1 && !geometry.rules.toroidal && !geometry.rules.regions;
        let is_deep = left.unwrap_or(residual.most_added()) as usize > Self::MOST_QUEENS;
        let quotas = (geometry.most() > 1 || is_deep).then(|| Quotas::new(residual, &orbits));
        let geometry = geometry.clone();
        Self {
            orbits,
            families,
            worth,
            groups,
            neighbours,
            left,
            has_single_conflicts,
            quotas,
            given,
            geometry,
            formula,
        }
    }

    /// The groups that an option fills, ascending.
    #[inline]
    pub(crate) fn groups(&self, option: u32) -> &[u32] {
        self.groups.of(option)
    }

    /// The options that it excludes without sharing a group.
    #[inline]
    pub(crate) fn neighbours(&self, option: u32) -> &[u32] {
        self.neighbours.of(option)
    }

    /// How many queens an option places.
    #[inline]
    pub(crate) fn queens(&self, option: u32) -> u32 {
        self.orbits[option as usize].len() as u32
    }

    pub(crate) fn options(&self) -> Range<u32> {
        0..self.orbits.len() as u32
    }

    pub(crate) fn squares<'a>(&'a self, placed: &'a [u32]) -> impl Iterator<Item = Square> + 'a {
        placed.iter().flat_map(|&option| self.orbits[option as usize].iter().copied())
    }
}

/// Gives the option that has a square, if any has. Only a small board repays a table of its squares.
fn option_finder(
    orbits: &[Orbit],
    geometry: &Geometry,
    symmetry: &[Transform],
) -> impl Fn(Square) -> Option<u32> {
    let is_small = geometry.height.max(geometry.width) <= 128;
    let mut table = vec![None; if is_small { (geometry.height * geometry.width) as usize } else { 0 }];
    for (option, orbit) in (0..).zip(orbits).filter(|_| is_small) {
        orbit.iter().for_each(|&square| table[geometry.index(square)] = Some(option));
    }
    move |square| {
        if is_small {
            return table[geometry.index(square)];
        }
        let first = Orbit::of(square, geometry, symmetry)[0];
        orbits.binary_search_by_key(&first, |orbit| orbit[0]).ok().map(|option| option as u32)
    }
}
