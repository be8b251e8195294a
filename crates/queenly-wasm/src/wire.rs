//! The library's values in the shapes that the page takes.

use queenly::check::Checker;
use queenly::write::{Format, Writer};
use queenly::{Board, Conflict, Puzzle, Square, Tile};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::setup::Setup;

/// The largest board that the page draws.
pub(crate) const MAX_DRAWN: u32 = 400;
/// The most faults of each kind that the page is given to draw.
const MAX_FAULTS: usize = 500;

/// A square as `[row, column]`.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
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

/// A board to draw or to save.
#[derive(Deserialize, Serialize)]
pub(crate) struct Picture {
    #[serde(flatten)]
    setup: Setup,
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
            setup: Setup::classic(board.size()),
            queens: board.queens().map(At::from).collect(),
            blocks: board.blocks().iter().copied().map(At::from).collect(),
            tiles: tiles.into_iter().map(|tile| [tile.row, tile.column, tile.size]).collect(),
        }
    }

    /// A puzzle's board, with its given queens and its blocks.
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self { setup: Setup::of(puzzle)?, ..Self::new(&puzzle.to_board_blocking_diagonals()?, []) })
    }

    pub(crate) fn to_svg(&self) -> Result<String> {
        let empty = self.setup.to_puzzle(MAX_DRAWN)?;
        let board = Board::rectangle(empty.height(), empty.width(), self.queens.iter().map(Square::from))?
            .with_blocks(self.blocks.iter().map(Square::from))?;
        let tiles: Vec<_> =
            self.tiles.iter().map(|&[row, column, size]| Tile { row, column, size }).collect();
        let mut svg = Vec::new();
        let mut writer = Writer::new(&mut svg, Format::Svg);
        if !empty.is_classic() {
            writer.set_puzzle(&empty);
        }
        writer.board_with_tiles(&board, &tiles)?;
        writer.finish()?;
        String::from_utf8(svg).map_err(Failure::other)
    }
}

/// What `queenly check --json` says of a classic board.
pub(crate) fn report(board: &Board) -> Result<Value> {
    parsed(&Checker::new().listing(MAX_FAULTS).check(board).to_json())
}

/// The same under a puzzle's rules, but a pair that breaks two rules comes once, with the second as `also`.
/// Each pair has the `path` of its line of attack.
pub(crate) fn report_on(puzzle: &Puzzle, board: &Board) -> Result<Value> {
    if puzzle.is_classic() {
        return parsed(&Checker::for_puzzle(puzzle).listing(MAX_FAULTS).check(board).to_json());
    }
    let mut checked = Checker::for_puzzle(puzzle).listing(usize::MAX).check(board);
    let mut conflicts = std::mem::take(&mut checked.conflicts.listed);
    conflicts.sort_unstable();
    let pairs = || conflicts.chunk_by(|one, other| (one.first, one.second) == (other.first, other.second));
    let attack = |pair: &[Conflict]| {
        json!({
            "queens": [At::from(pair[0].first), At::from(pair[0].second)],
            "line": pair[0].rule.to_string(),
            "also": pair.get(1).map(|conflict| conflict.rule.to_string()),
            "path": puzzle.line_of_attack(pair[0]),
        })
    };
    let mut report = parsed(&checked.to_json())?;
    report["attacking_pairs"] = pairs().count().into();
    report["attacks"] = pairs().take(MAX_FAULTS).map(attack).collect();
    Ok(report)
}

/// JSON that the library wrote.
pub(crate) fn parsed(json: &str) -> Result<Value> {
    serde_json::from_str(json).map_err(Failure::other)
}
