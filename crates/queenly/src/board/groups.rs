//! What the rules come to: groups of squares that take a least and a most number of queens, and neighbours.

use super::geometry::Geometry;
use super::lines::all_differ;
use super::rules::{Conflict, Miscount, Rule};
use crate::{Letter, Line, Square, Symmetry, Transform};

/// The group of a wall, and the region of a hole.
pub(super) const NO_GROUP: u32 = u32::MAX;

/// A way to cut the board into groups. Walls cut each line into several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Rows,
    Columns,
    Diagonals,
    AntiDiagonals,
    Regions,
}

impl Family {
    pub(crate) fn rule(self) -> Rule {
        match self {
            Self::Rows => Rule::Row,
            Self::Columns => Rule::Column,
            Self::Diagonals => Rule::Diagonal,
            Self::AntiDiagonals => Rule::AntiDiagonal,
            Self::Regions => Rule::Region,
        }
    }

    /// Whether a transform takes each of its groups to one of its groups.
    pub(crate) fn is_kept_by(self, transform: Transform) -> bool {
        use Transform::*;
        match self {
            Self::Regions => transform == Identity,
            Self::Rows | Self::Columns => {
                matches!(transform, Identity | HalfTurn | MirrorLeftRight | MirrorTopBottom)
            }
            Self::Diagonals | Self::AntiDiagonals => {
                matches!(transform, Identity | HalfTurn | MirrorDiagonal | MirrorAntiDiagonal)
            }
        }
    }
}

const KNIGHT: &[[i32; 2]] = &[[1, 2], [1, -2], [2, 1], [2, -1], [-1, 2], [-1, -2], [-2, 1], [-2, -1]];
const CORNERS: &[[i32; 2]] = &[[1, 1], [1, -1], [-1, 1], [-1, -1]];
const AROUND: &[[i32; 2]] = &[[0, 1], [1, 0], [1, 1], [1, -1], [0, -1], [-1, 0], [-1, 1], [-1, -1]];

impl Geometry {
    /// The rows and the columns come first.
    pub(crate) fn families(&self) -> &'static [Family] {
        use Family::*;
        match self.rules {
            _ if self.regions.is_some() => &[Rows, Columns, Regions],
            rules if !rules.has_diagonals() => &[Rows, Columns],
            rules if rules.semi => &[Rows, Columns, AntiDiagonals],
            _ => &[Rows, Columns, Diagonals, AntiDiagonals],
        }
    }

    /// The most queens in a group.
    pub(crate) fn most(&self) -> u32 {
        self.rules.stars
    }

    /// The least queens in a group. Where a family has no room to spare, each of its groups must be filled.
    pub(crate) fn least(&self, family: Family) -> u32 {
        let room = self.group_count(family).checked_mul(self.most());
        if room.is_some() && self.queens() == room { self.most() } else { 0 }
    }

    /// Whether a transform is sure to take each group of a family to one of its groups.
    pub(crate) fn keeps(&self, family: Family, transform: Transform) -> bool {
        if self.walls.is_some() { transform == Transform::Identity } else { family.is_kept_by(transform) }
    }

    /// The squares of each group.
    pub(crate) fn groups(&self, family: Family) -> Vec<Vec<Square>> {
        let mut groups = vec![Vec::new(); self.group_count(family) as usize];
        for square in self.squares() {
            if let Some(group) = groups.get_mut(self.group(family, square) as usize) {
                group.push(square);
            }
        }
        groups
    }

    pub(crate) fn group_count(&self, family: Family) -> u32 {
        if let Some(walls) = &self.walls {
            return walls.counts[family as usize];
        }
        match family {
            Family::Rows | Family::Regions => self.height,
            Family::Columns => self.width,
            _ if self.rules.toroidal => self.wrapped,
            _ => self.height + self.width - 1,
        }
    }

    /// Which of a family's groups holds a square, which must be no wall and no hole.
    #[inline]
    pub(crate) fn group(&self, family: Family, square: Square) -> u32 {
        if let Some(walls) = &self.walls {
            return walls.stretches[self.index(square)][family as usize];
        }
        let diagonal = match family {
            Family::Rows => return square.row,
            Family::Columns => return square.column,
            Family::Regions => {
                return self.regions.as_ref().and_then(|regions| regions.of(square)).unwrap_or(NO_GROUP);
            }
            Family::Diagonals => square.row + self.width - 1 - square.column,
            Family::AntiDiagonals => square.row + square.column,
        };
        match diagonal.checked_sub(self.wrapped).filter(|_| self.rules.toroidal) {
            None => diagonal,
            // A square torus needs no division.
            Some(less) if less < self.wrapped => less,
            Some(less) => less % self.wrapped,
        }
    }

    /// The steps to a queen's neighbours: the squares that she excludes, and that no group of one queen does.
    pub(crate) fn steps(&self) -> &'static [[i32; 2]] {
        match self.rules {
            rules if rules.stars > 1 => AROUND,
            rules if !rules.has_diagonals() => CORNERS,
            rules if rules.knights => KNIGHT,
            _ => &[],
        }
    }

    #[inline]
    pub(crate) fn step(&self, from: Square, [down, right]: [i32; 2]) -> Option<Square> {
        let along = |start: u32, step: i32, length: u32| match start as i32 + step {
            end if self.rules.toroidal => Some(end.rem_euclid(length as i32) as u32),
            end => u32::try_from(end).ok().filter(|&end| end < length),
        };
        Some(Square::new(along(from.row, down, self.height)?, along(from.column, right, self.width)?))
    }

    /// On a small torus, one may come twice.
    pub(crate) fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        self.steps().iter().filter_map(move |&step| self.step(square, step)).filter(move |&to| to != square)
    }

    /// The families in which two queens are already too many.
    fn exclusive_families(&self) -> &'static [Family] {
        if self.most() == 1 { self.families() } else { &[] }
    }

    /// Whether queens on two different squares break a rule by themselves.
    pub(crate) fn excludes(&self, one: Square, other: Square) -> bool {
        self.exclusive_families().iter().any(|&family| self.group(family, one) == self.group(family, other))
            || self.neighbours(one).any(|neighbour| neighbour == other)
    }

    /// The first rule that queens on two squares break by themselves. The two may be the same square.
    pub(crate) fn broken_rule(&self, one: Square, other: Square) -> Option<Rule> {
        let is_shared = |&&family: &&Family| self.group(family, one) == self.group(family, other);
        let shared = self.exclusive_families().iter().find(is_shared);
        let is_near = || one == other || self.neighbours(one).any(|neighbour| neighbour == other);
        shared
            .map(|&family| in_group(family, one, other).rule)
            .or_else(|| is_near().then(|| self.rule_of_neighbours()))
    }

    fn rule_of_neighbours(&self) -> Rule {
        if self.rules.knights { Rule::KnightsMove } else { Rule::Touch }
    }

    /// How many conflicts there are among queens in reading order, and the first `most`.
    ///
    /// A pair that breaks two rules has two conflicts. The cost follows the queens, not the pairs.
    pub(crate) fn conflicts(&self, queens: &[Square], most: usize) -> (u64, Vec<Conflict>) {
        let (mut count, mut listed) = (0, Vec::new());
        for &family in self.exclusive_families() {
            // A bit for each group is quicker than sorting, unless there are few queens for so many groups.
            let groups =
                queens.iter().map(|&queen| self.group(family, queen)).filter(|&group| group != NO_GROUP);
            let lines = self.group_count(family) as usize;
            if lines / 64 <= queens.len() && all_differ(groups, lines) {
                continue;
            }
            let mut members: Vec<(u32, u32)> =
                (0..).zip(queens).map(|(index, &queen)| (self.group(family, queen), index)).collect();
            members.retain(|&(group, _)| group != NO_GROUP);
            members.sort_unstable();
            // Each queen that has later ones in her group, with those.
            let mut crowds = Vec::new();
            for crowd in members.chunk_by(|one, other| one.0 == other.0).filter(|crowd| crowd.len() > 1) {
                count += crowd.len() as u64 * (crowd.len() as u64 - 1) / 2;
                crowds.extend((0..crowd.len() - 1).map(|at| (crowd[at].1, &crowd[at + 1..])));
            }
            crowds.sort_unstable_by_key(|&(first, _)| first);
            let pairs = crowds.iter().flat_map(|&(first, later)| {
                later.iter().map(move |&(_, second)| [queens[first as usize], queens[second as usize]])
            });
            listed.extend(pairs.take(most).map(|[first, second]| in_group(family, first, second)));
        }
        let rule = self.rule_of_neighbours();
        let (most_listed, mut later) = (listed.len().saturating_add(most), Vec::new());
        for (index, &first) in queens.iter().enumerate().filter(|_| !self.steps().is_empty()) {
            later.clear();
            later.extend(self.neighbours(first).filter(|&to| to > first && holds(&queens[index..], to)));
            later.sort_unstable();
            later.dedup();
            count += later.len() as u64;
            let room = most_listed - listed.len();
            listed.extend(later.iter().take(room).map(|&second| Conflict { first, second, rule }));
        }
        listed.sort_unstable();
        listed.truncate(most);
        (count, listed)
    }

    /// The groups of several queens that have too few or too many. In a group of one, too many are a conflict.
    pub(crate) fn miscounts(&self, queens: &[Square]) -> Vec<Miscount> {
        let (stars, mut miscounts) = (self.most(), Vec::new());
        for &family in self.families().iter().filter(|_| stars > 1) {
            let mut counts = vec![0; self.group_count(family) as usize];
            let groups = queens.iter().map(|&queen| self.group(family, queen));
            groups.filter(|&group| group != NO_GROUP).for_each(|group| counts[group as usize] += 1);
            let wrong = (0..).zip(counts).filter(|(_, count)| !(self.least(family)..=stars).contains(count));
            let regions = self.regions.as_ref().filter(|_| family == Family::Regions);
            miscounts.extend(wrong.map(|(number, queens)| Miscount {
                rule: family.rule(),
                number,
                queens,
                stars,
                letter: regions.map(|regions| Letter(regions.letters()[number as usize])),
            }));
        }
        miscounts
    }

    pub(crate) fn image(&self, transform: Transform, square: Square) -> Square {
        transform.apply_within(square, self.height, self.width)
    }

    /// The turns that must leave a solution unchanged, the identity first.
    pub(crate) fn turns(&self) -> &'static [Transform] {
        match self.rules.symmetry {
            Symmetry::None => &[Transform::Identity],
            Symmetry::HalfTurn => &[Transform::Identity, Transform::HalfTurn],
            Symmetry::QuarterTurn | Symmetry::Full => &Transform::ALL[..4],
        }
    }
}

/// Whether squares in reading order hold one that is probably near their start.
fn holds(squares: &[Square], square: Square) -> bool {
    let near = &squares[..squares.len().min(4)];
    if near.last().is_some_and(|&last| last >= square) { near } else { squares }
        .binary_search(&square)
        .is_ok()
}

fn in_group(family: Family, first: Square, second: Square) -> Conflict {
    let rule = match (family, first.line_to(second)) {
        (Family::Diagonals, line) if line != Some(Line::Diagonal) => Rule::WrappedDiagonal,
        (Family::AntiDiagonals, line) if line != Some(Line::AntiDiagonal) => Rule::WrappedAntiDiagonal,
        _ => family.rule(),
    };
    Conflict { first, second, rule }
}
