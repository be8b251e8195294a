//! What a drawing shows besides queens and blocks: lines of attack, tiles, and a puzzle's regions and conflicts.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::rules::{Conflict, Rule};
use crate::board::{Family, Geometry};
use crate::{Board, Line, Square, Tile};

/// A drawing with more would show nothing.
const MOST_CONFLICTS: usize = 200;

const LINES: [(Line, Family); 4] = [
    (Line::Row, Family::Rows),
    (Line::Column, Family::Columns),
    (Line::Diagonal, Family::Diagonals),
    (Line::AntiDiagonal, Family::AntiDiagonals),
];

/// Steps of one square, each with where it ends.
pub(super) type Path = Vec<([i32; 2], Square)>;

pub(super) struct Scene<'a> {
    pub(super) board: &'a Board,
    pub(super) tiles: &'a [Tile],
    pub(super) geometry: &'a Geometry,
    flat: Geometry,
    /// For each kind of line, and each line or stretch between walls, the first and the last queen there.
    ends: [Vec<Option<(Square, Square)>>; 4],
    /// Those that are no straight lines, each with the way from its first queen to its second.
    pub(super) conflicts: Vec<(Conflict, Path)>,
    /// The queens of those and of groups with too many, and the line on which their ways cross each square.
    in_conflict: BTreeSet<Square>,
    crossed: BTreeMap<Square, Line>,
}

impl<'a> Scene<'a> {
    /// The geometry must have the board's shape.
    pub(super) fn new(board: &'a Board, tiles: &'a [Tile], geometry: &'a Geometry) -> Self {
        // What wraps around the edges is drawn as a conflict, with its path.
        let flat = geometry.flattened();
        let ends = LINES.map(|(_, family)| {
            let mut ends = Vec::new();
            if flat.most() == 1 && flat.families().contains(&family) {
                ends.resize(flat.group_count(family) as usize, None);
            }
            for queen in board.queens() {
                if let Some(ends) = ends.get_mut(flat.group(family, queen) as usize) {
                    ends.get_or_insert((queen, queen)).1 = queen;
                }
            }
            ends
        });
        let (queens, mut conflicts) = (board.queens().collect::<Vec<_>>(), Vec::new());
        if geometry.rules.names().next().is_some() {
            let (_, listed) = geometry.conflicts(&queens, MOST_CONFLICTS);
            let is_straight = |conflict: &Conflict| {
                let on_line =
                    |family| flat.group(family, conflict.first) == flat.group(family, conflict.second);
                LINES.iter().any(|&(_, family)| family.rule() == conflict.rule && on_line(family))
            };
            let bent = listed.into_iter().filter(|conflict| !is_straight(conflict));
            conflicts.extend(bent.map(|conflict| (conflict, path(geometry, conflict))));
        }
        let mut in_conflict: BTreeSet<Square> =
            conflicts.iter().flat_map(|(conflict, _)| [conflict.first, conflict.second]).collect();
        for crowd in geometry.miscounts(&queens).into_iter().filter(|group| group.queens > group.stars) {
            let family = geometry.families().iter().find(|family| family.rule() == crowd.rule);
            in_conflict.extend(queens.iter().filter(|&&queen| {
                family.is_some_and(|&family| geometry.group(family, queen) == crowd.number)
            }));
        }
        let line = |[down, right]: [i32; 2]| match down * right {
            0 if down == 0 => Line::Row,
            0 => Line::Column,
            1 => Line::Diagonal,
            _ => Line::AntiDiagonal,
        };
        let crossed =
            conflicts.iter().flat_map(|(_, path)| path).map(|&(step, square)| (square, line(step))).collect();
        Self { board, tiles, geometry, flat, ends, conflicts, in_conflict, crossed }
    }

    /// The outermost queens of every line that holds several.
    pub(super) fn attacks(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        self.ends.iter().flatten().flatten().copied().filter(|(first, last)| first != last)
    }

    fn lines_through(&self, square: Square) -> impl Iterator<Item = Line> + '_ {
        LINES.into_iter().zip(&self.ends).filter_map(move |((line, family), ends)| {
            let (first, last) = (*ends.get(self.flat.group(family, square) as usize)?)?;
            (first != last && (first..=last).contains(&square)).then_some(line)
        })
    }

    /// The lines of attack that touch a square.
    pub(super) fn attacks_through(&self, square: Square) -> impl Iterator<Item = Line> + '_ {
        self.lines_through(square).chain(self.crossed.get(&square).copied())
    }

    pub(super) fn is_attacked(&self, queen: Square) -> bool {
        self.lines_through(queen).next().is_some() || self.in_conflict.contains(&queen)
    }

    /// Whether a tile is the odd one out: the corner that divide and conquer solves apart.
    pub(super) fn is_odd(&self, tile: &Tile) -> bool {
        self.tiles.last().is_some_and(|last| last.size != tile.size)
    }
}

/// The shorter way round a wrapped line, or a knight's way with its long leg first.
pub(super) fn path(geometry: &Geometry, Conflict { first, second, rule }: Conflict) -> Path {
    let follow = |steps: &mut dyn Iterator<Item = [i32; 2]>| {
        let mut at = Some(first);
        let steps = steps.map_while(|step| {
            at = geometry
                .step(at.filter(|&at| at != second)?, step)
                .filter(|&to| rule == Rule::KnightsMove || !geometry.is_wall(to));
            Some((step, at?))
        });
        Some(steps.collect::<Path>()).filter(|path| path.last().is_some_and(|last| last.1 == second))
    };
    let around = |[down, right]: [i32; 2]| {
        // On a torus that is not square, a diagonal may wind round too often to draw.
        let longest = 4 * geometry.height.max(geometry.width) as usize;
        let ways = [[down, right], [-down, -right]]
            .into_iter()
            .filter_map(|step| follow(&mut std::iter::repeat_n(step, longest)));
        ways.min_by_key(Vec::len)
    };
    let leap = |&[down, right]: &[i32; 2]| {
        let (along, across) = ([down.signum(), 0], [0, right.signum()]);
        follow(
            &mut if down.abs() == 2 { [along, along, across] } else { [across, across, along] }.into_iter(),
        )
    };
    match rule {
        Rule::Row => around([0, 1]),
        Rule::Column => around([1, 0]),
        Rule::Diagonal | Rule::WrappedDiagonal => around([1, 1]),
        Rule::AntiDiagonal | Rule::WrappedAntiDiagonal => around([1, -1]),
        Rule::KnightsMove => geometry.steps().iter().find_map(leap),
        _ => None,
    }
    .unwrap_or_default()
}
