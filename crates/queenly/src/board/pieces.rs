//! The connected pieces of a square board.

use crate::Square;

/// Each square with the one to its right, row by row, and then each with the one below it.
pub(crate) fn neighbours(size: u32) -> impl Iterator<Item = [Square; 2]> + Clone {
    [[0, 1], [1, 0]].into_iter().flat_map(move |[down, right]| {
        let (height, width) = (size - down, size - right);
        (0..height * width).map(move |at| {
            let (row, column) = (at / width, at % width);
            [Square::new(row, column), Square::new(row + down, column + right)]
        })
    })
}

/// The piece of each square, where `borders` says which [`neighbours`] are parted.
pub(crate) fn within(size: u32, borders: impl IntoIterator<Item = bool>) -> Vec<usize> {
    let joined = neighbours(size).zip(borders).filter(|(_, is_border)| !is_border);
    let index = |square: Square| (square.row * size + square.column) as usize;
    join((size * size) as usize, joined.map(|(pair, _)| pair.map(index)))
}

/// The piece of each of so many things, when these pairs are joined. Pieces are numbered as they first appear.
pub(crate) fn join(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    // Each points to an earlier one of its piece, and the first to itself.
    let mut links: Vec<usize> = (0..count).collect();
    for pair in pairs {
        let [one, other] = pair.map(|mut at| {
            while links[at] != at {
                links[at] = links[links[at]];
                at = links[at];
            }
            at
        });
        links[one.max(other)] = one.min(other);
    }
    let mut pieces = 0;
    for at in 0..count {
        let is_first = links[at] == at;
        links[at] = if is_first { pieces } else { links[links[at]] };
        pieces += usize::from(is_first);
    }
    links
}

/// How many pieces there are.
pub(crate) fn count(pieces: &[usize]) -> usize {
    pieces.iter().max().map_or(0, |last| last + 1)
}
