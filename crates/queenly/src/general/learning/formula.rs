//! A model as the search that learns takes it: variables, sets of facts that cannot all hold, and quotas.
//!
//! Stars get further variables, which follow from the options. They add no solutions and remove none, but they
//! name what makes a board tight, so a lesson about them stands for a great many about single squares. On public
//! boards of 21 x 21, the two kinds together make the search over a hundred times faster.

use super::fact::Fact;
use crate::Square;
use crate::board::Family;
use crate::general::model::Model;
use crate::general::quotas::{Quota, Quotas};

/// With more blocks than this to spare, a region's cover tells too little.
const MOST_SPARE_BLOCKS: usize = 2;

pub(crate) struct Formula {
    /// A fact that always holds.
    pub(super) truth: Fact,
    /// For each fact, those that follow from it alone.
    pub(super) implied: Vec<Vec<Fact>>,
    /// Sets of any other size than two that cannot all hold.
    pub(super) clashes: Vec<Vec<Fact>>,
    /// Its options are any variables.
    pub(super) quotas: Quotas,
}

/// Blocks of squares, each with the fact that it has a queen.
pub(super) type Cover = Vec<(Fact, Vec<Square>)>;

/// What some added variables mean, which a proof must define.
pub(super) enum Addition {
    /// Blocks of 2 x 2 that hold the stars of a region.
    Blocks { region: usize, cover: Cover },
    /// The groups of a family, which hold one queen each or none.
    Groups { family: Family, cover: Cover },
    /// A line and the next. `stars` says for each star and place whether it is there or before, with a margin.
    Band { family: Family, line: usize, places: Vec<[Square; 2]>, stars: Vec<Vec<Fact>> },
}

impl Formula {
    pub(super) fn new(model: &Model, quotas: &Quotas) -> Self {
        Self::build(model, quotas, false).0
    }

    /// It also takes models whose groups hold one queen. It has a variable for each group that may stay empty,
    /// since lessons about squares alone would need vast numbers to say that too few groups are left.
    pub(super) fn for_proof(model: &Model, quotas: &Quotas) -> (Self, Vec<Addition>) {
        Self::build(model, quotas, model.geometry.most() == 1)
    }

    fn build(model: &Model, quotas: &Quotas, counts_groups: bool) -> (Self, Vec<Addition>) {
        let (options, geometry) = (model.orbits.len(), &model.geometry);
        let (truth, implied) = (Fact::new(options as u32, true), vec![Vec::new(); 2 * options]);
        let mut formula = Self { truth, implied, clashes: Vec::new(), quotas: quotas.clone() };
        formula.new_variable();
        let mut has_queen = vec![truth.opposite(); geometry.squares().count()];
        model.given.iter().for_each(|&queen| has_queen[geometry.index(queen)] = truth);
        for option in model.options() {
            let placed = Fact::new(option, true);
            model.squares(&[option]).for_each(|square| has_queen[geometry.index(square)] = placed);
            let beside = model.neighbours(option).iter().map(|&neighbour| Fact::new(neighbour, false));
            formula.implied[placed.index()].extend(beside);
        }
        let (has_queen, stars) = (|square| has_queen[geometry.index(square)], geometry.most());
        let mut additions = Vec::new();
        for &family in geometry.families() {
            match (family, geometry.least(family), model.left) {
                (Family::Regions, 2.., _) => {
                    for (region, squares) in geometry.groups(family).iter().enumerate() {
                        let covers = formula.add_covers(squares, stars, &has_queen).into_iter();
                        additions.extend(covers.map(|cover| Addition::Blocks { region, cover }));
                    }
                }
                (_, 2.., _) => {
                    for (line, lines) in geometry.groups(family).windows(2).enumerate() {
                        let places: Vec<_> =
                            lines[0].iter().zip(&lines[1]).map(|(&one, &other)| [one, other]).collect();
                        let across: Vec<_> = places.iter().map(|place| place.map(has_queen)).collect();
                        let stars = formula.add_band(&across, 2 * stars as i32);
                        additions.push(Addition::Band { family, line, places, stars });
                        // The band is too short for its stars, and nothing more need be said.
                        if (across.len() as u32) < 4 * geometry.most() - 1 {
                            return (formula, additions);
                        }
                    }
                }
                (_, _, Some(left)) if counts_groups => {
                    let mut groups = geometry.groups(family);
                    groups
                        .iter_mut()
                        .for_each(|group| group.retain(|&at| has_queen(at).variable() < options));
                    groups.retain(|group| !group.is_empty());
                    additions.push(Addition::Groups {
                        family,
                        cover: formula.add_cover(groups, left, &has_queen),
                    });
                }
                _ => {}
            }
        }
        (formula, additions)
    }

    pub(super) fn variables(&self) -> usize {
        self.quotas.of_option.len()
    }

    fn new_variable(&mut self) -> Fact {
        self.quotas.of_option.push(Vec::new());
        self.implied.extend([Vec::new(), Vec::new()]);
        Fact::new(self.variables() as u32 - 1, true)
    }

    /// Says that these facts cannot all hold.
    fn forbid(&mut self, facts: &[Fact]) {
        if facts.iter().any(|fact| *fact == self.truth.opposite() || facts.contains(&fact.opposite())) {
            return;
        }
        let truth = self.truth;
        let is_new = |&(at, fact): &(usize, &Fact)| *fact != truth && !facts[..at].contains(fact);
        let distinct = facts.iter().enumerate().filter(is_new).map(|(_, &fact)| fact);
        let mut rest = distinct.clone();
        if let [Some(one), Some(other), None] = [(); 3].map(|()| rest.next()) {
            self.implied[one.index()].push(other.opposite());
            self.implied[other.index()].push(one.opposite());
        } else {
            let mut clash: Vec<Fact> = distinct.collect();
            clash.sort_unstable();
            self.clashes.push(clash);
        }
    }

    /// Two lines side by side have their stars at least two places apart, so each star has few places to be:
    /// ten stars in 21 places have three each. The new variables say that a star is at a place or before it.
    fn add_band(&mut self, places: &[[Fact; 2]], stars: i32) -> Vec<Vec<Fact>> {
        let (truth, spare) = (self.truth, places.len() as i32 - (2 * stars - 1));
        if spare < 0 {
            self.forbid(&[]);
        }
        let variables: Vec<Fact> = (0..stars * spare).map(|_| self.new_variable()).collect();
        let by = |star: i32, place: i32| match place - 2 * star {
            _ if star < 0 => truth,
            shift if star >= stars || shift < 0 => truth.opposite(),
            shift if shift >= spare => truth,
            shift => variables[(star * spare + shift) as usize],
        };
        for (place, &[one, other]) in (0..).zip(places) {
            for star in 0..=stars {
                let is_by_now = by(star, place);
                self.forbid(&[is_by_now, by(star, place + 1).opposite()]);
                self.forbid(&[by(star + 1, place + 2), is_by_now.opposite()]);
                self.forbid(&[is_by_now, by(star, place - 1).opposite(), one.opposite(), other.opposite()]);
                for has_queen in [one, other] {
                    self.forbid(&[has_queen, by(star - 1, place - 1), is_by_now.opposite()]);
                }
            }
        }
        (-1..=stars)
            .map(|star| (-1..places.len() as i32 + 2).map(|place| by(star, place)).collect())
            .collect()
    }

    /// A block of 2 x 2 holds at most one star, so if few blocks cover a region, nearly each of them must have
    /// one. The new variables say that a block has. There is a cover from each corner, along rows and columns.
    fn add_covers(
        &mut self,
        region: &[Square],
        stars: u32,
        has_queen: &dyn Fn(Square) -> Fact,
    ) -> Vec<Cover> {
        let mut open: Vec<Square> = region.to_vec();
        let stars = stars - open.iter().filter(|&&square| has_queen(square) == self.truth).count() as u32;
        open.retain(|&square| has_queen(square).variable() != self.truth.variable());
        let mut covers: Vec<Vec<Vec<Square>>> = (0..8).map(|way| cover(&open, way)).collect();
        covers.retain(|cover| cover.len() <= stars as usize + MOST_SPARE_BLOCKS);
        covers.sort_unstable();
        covers.dedup();
        covers.into_iter().map(|cover| self.add_cover(cover, stars, has_queen)).collect()
    }

    fn add_cover(
        &mut self,
        blocks: Vec<Vec<Square>>,
        queens: u32,
        has_queen: &dyn Fn(Square) -> Fact,
    ) -> Cover {
        let mut cover = Vec::new();
        for block in blocks {
            let is_taken = if let [square] = block[..] { has_queen(square) } else { self.new_variable() };
            block.iter().for_each(|&square| self.forbid(&[has_queen(square), is_taken.opposite()]));
            let empty = block.iter().map(|&square| has_queen(square).opposite());
            self.forbid(&empty.chain([is_taken]).collect::<Vec<_>>());
            cover.push((is_taken, block));
        }
        let options = cover.iter().map(|(is_taken, _)| is_taken.variable() as u32).collect();
        self.quotas.add(Quota { options, least: queens, most: queens });
        cover
    }
}

/// Takes the squares in one of eight orders, and gives each that is left the block that covers most.
fn cover(squares: &[Square], way: u32) -> Vec<Vec<Square>> {
    let (mut left, mut blocks) = (squares.to_vec(), Vec::new());
    left.sort_unstable_by_key(|square| {
        let [row, column] = [(square.row, 1), (square.column, 2)]
            .map(|(line, bit)| if way & bit == 0 { line } else { !line });
        if way & 4 == 0 { (row, column) } else { (column, row) }
    });
    while let Some(&first) = left.first() {
        let is_in = |[up, back]: [u32; 2], square: &Square| {
            (square.row + up).wrapping_sub(first.row) < 2
                && (square.column + back).wrapping_sub(first.column) < 2
        };
        let size = |&shift: &[u32; 2]| left.iter().filter(|square| is_in(shift, square)).count();
        let best = [[1, 1], [1, 0], [0, 1], [0, 0]].into_iter().max_by_key(size).unwrap_or_default();
        let mut block: Vec<Square> = left.extract_if(.., |square| is_in(best, square)).collect();
        block.sort_unstable();
        blocks.push(block);
    }
    blocks.sort_unstable();
    blocks
}
