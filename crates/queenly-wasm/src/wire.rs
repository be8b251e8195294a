//! The library's values in the shapes that the page takes.

use queenly::check::Checker;
use queenly::write::{self, Format};
use queenly::{Board, Square, Tile};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::failure::{Failure, Result, check_size};

/// The largest board that the page draws.
pub(crate) const MAX_DRAWN: u32 = 400;
/// The most faults of each kind that the page is given to draw.
const MAX_FAULTS: usize = 500;

/// A square as `[row, column]`.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct At(u32, u32);

impl From<Square> for At {
    fn from(square: Square) -> Self {
        Self(square.row, square.column)
    }
}

impl From<&At> for Square {
    fn from(&At(row, column): &At) -> Self {
        Self::new(row, column)
    }
}

/// The queens of a board that has one in each of its top rows.
pub(crate) fn squares(columns: &[u32]) -> impl Iterator<Item = Square> + '_ {
    (0..).zip(columns).map(|(row, &column)| Square::new(row, column))
}

/// A board to draw or to save.
#[derive(Deserialize, Serialize)]
pub(crate) struct Picture {
    size: u32,
    queens: Vec<At>,
    #[serde(default)]
    blocks: Vec<At>,
    /// Each is a top row, a left column and a size.
    #[serde(default)]
    tiles: Vec<[u64; 3]>,
}

impl Picture {
    pub(crate) fn new(board: &Board, tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self {
            size: board.size(),
            queens: board.queens().map(At::from).collect(),
            blocks: board.blocks().iter().copied().map(At::from).collect(),
            tiles: tiles.into_iter().map(|tile| [tile.row, tile.column, tile.size]).collect(),
        }
    }

    pub(crate) fn to_svg(&self) -> Result<String> {
        let board =
            Board::from_squares(check_size(self.size, MAX_DRAWN)?, self.queens.iter().map(Square::from))?
                .with_blocks(self.blocks.iter().map(Square::from))?;
        let tiles: Vec<_> =
            self.tiles.iter().map(|&[row, column, size]| Tile { row, column, size }).collect();
        Ok(write::to_string_with_tiles(&board, &tiles, Format::Svg)?)
    }
}

/// What `queenly check --json` says of a board.
pub(crate) fn report(board: &Board) -> Result<Value> {
    serde_json::from_str(&Checker::new().listing(MAX_FAULTS).check(board).to_json()).map_err(Failure::other)
}
