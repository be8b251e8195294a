//! What a puzzle's given queens leave open, in memory linear in the sides of the board.

use std::collections::BTreeSet;

use super::puzzle::{Diagonal, Puzzle};
use super::{Family, Geometry};
use crate::{Control, Error, Result, Solution, Square, Transform};

#[derive(Clone)]
pub(crate) struct Residual<'a> {
    pub puzzle: &'a Puzzle,
    /// The transforms that must leave a solution unchanged, the identity first.
    pub symmetry: &'a [Transform],
    /// The queens that the symmetry adds to the given ones, in reading order.
    added: Vec<Square>,
    /// The queens still to place, unless any number will do.
    pub left: Option<u32>,
    /// The rows and columns that can still take a queen. Among walls, they are all.
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    /// For each family, how many more queens each group can take.
    pub room: Vec<Vec<u8>>,
    beside_given: BTreeSet<Square>,
    /// Some given queens are too many for a group, or neighbours.
    pub(super) is_crowded: bool,
    /// The rules are the classic ones, with no symmetry.
    pub is_classic: bool,
}

/// A square and its different images under a symmetry, in reading order. One queen stands for them all.
#[derive(Clone, Copy)]
pub(crate) struct Orbit {
    squares: [Square; 8],
    len: usize,
}

impl std::ops::Deref for Orbit {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.squares[..self.len]
    }
}

impl Orbit {
    #[inline]
    pub(crate) fn of(square: Square, geometry: &Geometry, symmetry: &[Transform]) -> Self {
        let mut orbit = Self { squares: [square; 8], len: 1 };
        if symmetry.len() == 1 {
            return orbit;
        }
        for image in symmetry[1..].iter().map(|&transform| geometry.image(transform, square)) {
            if !orbit.contains(&image) {
                orbit.squares[orbit.len] = image;
                orbit.len += 1;
            }
        }
        orbit.squares[..orbit.len].sort_unstable();
        orbit
    }

    #[inline]
    pub(crate) fn attacks_itself(&self, geometry: &Geometry) -> bool {
        (1..self.len).any(|at| self[..at].iter().any(|&earlier| geometry.excludes(earlier, self[at])))
    }
}

impl<'a> Residual<'a> {
    /// The residual of any puzzle, even one whose given queens are at fault. It leaves out any demanded symmetry.
    pub(crate) fn unexamined(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle, &[Transform::Identity])
    }

    /// The same under a group of transforms, with the identity first.
    pub(crate) fn new(puzzle: &'a Puzzle, symmetry: &'a [Transform]) -> Self {
        let (geometry, added) = (&puzzle.geometry, added_queens(puzzle, symmetry));
        let given = || puzzle.queens().chain(added.iter().copied());
        let room_in = |&family: &Family| vec![geometry.most() as u8; geometry.group_count(family) as usize];
        let mut room: Vec<Vec<u8>> = geometry.families().iter().map(room_in).collect();
        let beside_given: BTreeSet<Square> = given().flat_map(|queen| geometry.neighbours(queen)).collect();
        let mut is_crowded = !beside_given.is_empty() && given().any(|queen| beside_given.contains(&queen));
        for queen in given() {
            for (&family, room) in geometry.families().iter().zip(&mut room) {
                if let Some(room) = room.get_mut(geometry.group(family, queen) as usize) {
                    is_crowded |= *room == 0;
                    *room = room.saturating_sub(1);
                }
            }
        }
        for diagonal in puzzle.diagonals().filter(|_| geometry.is_classic()) {
            match diagonal {
                Diagonal::Difference(number) => room[Family::Diagonals as usize][number as usize] = 0,
                Diagonal::Sum(number) => room[Family::AntiDiagonals as usize][number as usize] = 0,
            }
        }
        // A middle line is its own image, so it has room for the central queen alone. If she is wanted, she is given.
        if symmetry.contains(&Transform::HalfTurn)
            && geometry.has_one_a_line()
            && (geometry.queens().is_some() || geometry.centre().is_none())
        {
            for lines in room[..2].iter_mut().filter(|lines| lines.len() % 2 == 1) {
                let middle = lines.len() / 2;
                lines[middle] = 0;
            }
        }
        let has_walls = !geometry.walls().is_empty();
        let open = |lines: u32, room: &[u8]| {
            (0..lines).filter(|&line| has_walls || room[line as usize] > 0).collect()
        };
        let placed = (puzzle.queens().len() + added.len()) as u32;
        Self {
            puzzle,
            symmetry,
            added,
            left: geometry.queens().map(|queens| queens.saturating_sub(placed)),
            rows: open(geometry.height, &room[0]),
            columns: open(geometry.width, &room[1]),
            room,
            beside_given,
            is_crowded,
            is_classic: geometry.is_classic() && symmetry.len() == 1,
        }
    }

    pub(crate) fn geometry(&self) -> &'a Geometry {
        &self.puzzle.geometry
    }

    /// The given queens, and then those that the symmetry adds.
    pub(crate) fn given(&self) -> impl Iterator<Item = Square> + '_ {
        self.puzzle.queens().chain(self.added.iter().copied())
    }

    pub(crate) fn is_given(&self, square: Square) -> bool {
        self.puzzle.queens.contains(&square) || self.added.binary_search(&square).is_ok()
    }

    fn is_open(&self, square: Square) -> bool {
        let geometry = self.geometry();
        let mut families = geometry.families().iter().zip(&self.room);
        families.all(|(&family, room)| room.get(geometry.group(family, square) as usize) > Some(&0))
            && !self.beside_given.contains(&square)
            && (geometry.most() == 1 || !self.is_given(square))
            && !self.puzzle.forbids(square)
    }

    /// Whether a queen may stand where an open row meets an open column.
    #[inline]
    pub(crate) fn admits(&self, square: Square) -> bool {
        let (true, [_, _, differences, sums]) = (self.is_classic, &self.room[..]) else {
            return self.open_orbit(square).is_some();
        };
        differences[self.difference(square) as usize] & sums[self.sum(square) as usize] != 0
            && !self.puzzle.blocks.contains(&square)
    }

    #[inline]
    pub(crate) fn difference(&self, square: Square) -> u32 {
        square.row + self.puzzle.width() - 1 - square.column
    }

    #[inline]
    pub(crate) fn sum(&self, square: Square) -> u32 {
        square.row + square.column
    }

    /// The most queens that can be added, going by the room in each family.
    pub(crate) fn most_added(&self) -> u32 {
        self.room.iter().map(|room| total(room)).min().unwrap_or(0)
    }

    /// The orbit of a square, if each of its squares is open, and no two of them exclude each other.
    #[inline]
    pub(crate) fn open_orbit(&self, square: Square) -> Option<Orbit> {
        let orbit = self.is_open(square).then(|| Orbit::of(square, self.geometry(), self.symmetry))?;
        let is_open = orbit.iter().all(|&image| image == square || self.is_open(image));
        (is_open && !orbit.attacks_itself(self.geometry())).then_some(orbit)
    }

    /// Every open orbit, in the reading order of their first squares.
    pub(crate) fn open_orbits(&self) -> impl Iterator<Item = Orbit> + '_ {
        self.crossings().filter_map(|square| self.open_orbit(square).filter(|orbit| orbit[0] == square))
    }

    /// Where the open rows meet the open columns, in reading order.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = Square> + '_ {
        self.rows.iter().flat_map(|&row| self.columns.iter().map(move |&column| Square::new(row, column)))
    }

    /// For each row, or else each column, a bit for each square that holds a given queen or is open.
    pub(crate) fn open_columns(&self, is_turned: bool) -> Vec<u32> {
        let mut lines = vec![0; if is_turned { self.puzzle.width() } else { self.puzzle.height() } as usize];
        for Square { row, column } in
            self.crossings().filter(|&square| self.is_open(square)).chain(self.given())
        {
            let (line, across) = if is_turned { (column, row) } else { (row, column) };
            lines[line as usize] |= 1 << across;
        }
        lines
    }

    /// Refuses more open rows or columns than `limit`.
    pub(crate) fn check_lines(&self, what: &'static str, limit: u32) -> Result<()> {
        match self.rows.len().max(self.columns.len()) as u64 {
            size if size > limit.into() => Err(Error::TooLarge { what, limit: limit.into(), size }),
            _ => Ok(()),
        }
    }

    /// The solution with the given queens and these.
    pub(crate) fn solution(&self, placed: impl IntoIterator<Item = Square>) -> Solution {
        self.geometry().solution(self.given().chain(placed))
    }

    /// The column of each given queen, and 0 in the open rows.
    pub(crate) fn given_columns(&self) -> Vec<u32> {
        let mut columns = vec![0; self.puzzle.height() as usize];
        self.puzzle.queens().for_each(|queen| columns[queen.row as usize] = queen.column);
        columns
    }

    /// The open squares row by row, unless there are more than `limit`.
    pub(crate) fn squares(&self, limit: usize, control: &Control) -> Result<Option<Vec<Square>>> {
        let mut squares = Vec::new();
        for &row in &self.rows {
            control.check()?;
            squares.extend(
                self.columns
                    .iter()
                    .map(|&column| Square::new(row, column))
                    .filter(|&square| self.admits(square)),
            );
            if squares.len() > limit {
                return Ok(None);
            }
        }
        Ok(Some(squares))
    }

    /// The open rows, or columns, that have at most `most` open squares, each with those. A stop ends it early.
    pub(crate) fn narrow_lines(
        &self,
        columns: bool,
        most: usize,
        control: &Control,
    ) -> impl Iterator<Item = (u32, Vec<Square>)> {
        let (lines, across) = if columns { (&self.columns, &self.rows) } else { (&self.rows, &self.columns) };
        // Diagonals shift by one from line to line, so open squares are usually near the last one found.
        let mut last = 0;
        lines.iter().take_while(|_| !control.is_stopped()).filter_map(move |&line| {
            let (start, mut squares) = (last + across.len(), Vec::new());
            for step in 0..across.len() {
                let place =
                    if step % 2 == 0 { start + step / 2 } else { start - step.div_ceil(2) } % across.len();
                let square =
                    if columns { Square::new(across[place], line) } else { Square::new(line, across[place]) };
                if self.admits(square) {
                    last = place;
                    if squares.len() == most {
                        return None;
                    }
                    squares.push(square);
                }
            }
            Some((line, squares))
        })
    }
}

pub(super) fn total(room: &[u8]) -> u32 {
    room.iter().copied().map(u32::from).sum()
}

/// The images of the given queens, and the central queen if the turns leave one over.
fn added_queens(puzzle: &Puzzle, symmetry: &[Transform]) -> Vec<Square> {
    let geometry = &puzzle.geometry;
    let images = |&transform| puzzle.queens().map(move |queen| geometry.image(transform, queen));
    let is_odd =
        symmetry.contains(&Transform::HalfTurn) && geometry.queens().is_some_and(|queens| queens % 2 == 1);
    let mut added: Vec<Square> =
        symmetry[1..].iter().flat_map(images).chain(geometry.centre().filter(|_| is_odd)).collect();
    added.retain(|queen| !puzzle.queens.contains(queen));
    added.sort_unstable();
    added.dedup();
    added
}
