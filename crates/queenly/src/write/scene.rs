//! What a drawing shows besides queens and blocks: lines of attack and tiles.

use crate::{Board, Line, Square, Tile};

pub(super) struct Scene<'a> {
    pub(super) board: &'a Board,
    pub(super) tiles: &'a [Tile],
    /// For each kind of line and each line of it, the first and the last queen there.
    ends: [Vec<Option<(Square, Square)>>; 4],
}

impl<'a> Scene<'a> {
    pub(super) fn new(board: &'a Board, tiles: &'a [Tile]) -> Self {
        let ends = Line::ALL.map(|line| {
            let mut ends = vec![None; 2 * board.size() as usize];
            for queen in board.queens() {
                ends[line.through(queen, board.size()) as usize].get_or_insert((queen, queen)).1 = queen;
            }
            ends
        });
        Self { board, tiles, ends }
    }

    /// The outermost queens of every line that holds several.
    pub(super) fn attacks(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        self.ends.iter().flatten().flatten().copied().filter(|(first, last)| first != last)
    }

    /// The lines of attack that touch a square.
    pub(super) fn attacks_through(&self, square: Square) -> impl Iterator<Item = Line> + '_ {
        Line::ALL.into_iter().zip(&self.ends).filter_map(move |(line, ends)| {
            let (first, last) = ends[line.through(square, self.board.size()) as usize]?;
            (first != last && (first..=last).contains(&square)).then_some(line)
        })
    }

    pub(super) fn is_attacked(&self, queen: Square) -> bool {
        self.attacks_through(queen).next().is_some()
    }

    /// Whether a tile is the odd one out: the corner that divide and conquer solves apart.
    pub(super) fn is_odd(&self, tile: &Tile) -> bool {
        self.tiles.last().is_some_and(|last| last.size != tile.size)
    }
}
