//! Puzzle files: grids, CSPLib parameter files, JSON and ASP facts.

mod statements;
mod syntax;
mod tokens;

use std::io::Read;

use self::statements::Statements;
use super::Puzzle;
use crate::read::{self, Base, Star};
use crate::{Board, Error, Result};

/// How much of a file is looked at to tell its form.
const HEAD: u64 = 1 << 20;

/// What [`Puzzle::read`] is told instead of working it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// For grids and other boards. Its `base` also overrules what the squares of any file count from.
    /// By default a `*` among dots is an error, since published puzzles use it both ways.
    pub board: read::Options,
    /// Keeps only the first so many of the file's excluded diagonals. By default, all.
    pub diagonals: Option<usize>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { board: read::Options { star: Star::Ask, ..read::Options::default() }, diagonals: None }
    }
}

impl Puzzle {
    /// Reads a grid, a CSPLib parameter file, JSON or ASP facts. Text can also be [parsed](str::parse).
    ///
    /// ```
    /// use queenly::puzzle::{Puzzle, ReadOptions};
    ///
    /// let grid = Puzzle::read(&b".Q..\n....\n#...\n....\n"[..], ReadOptions::default())?;
    /// assert_eq!(grid, r#"{"n": 4, "queens": [[0,1]], "blocks": [[2,0]]}"#.parse()?);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn read(source: impl Read, options: ReadOptions) -> Result<Self> {
        let (mut source, mut bytes) = (read::decode(source), Vec::new());
        source.by_ref().take(HEAD).read_to_end(&mut bytes)?;
        let Some(syntax) = syntax::detect(&String::from_utf8_lossy(&bytes)) else {
            let puzzle = only_board(bytes.chain(source), options.board)?;
            diagonals_kept(options.diagonals, 0)?;
            return Ok(puzzle);
        };
        source.read_to_end(&mut bytes)?;
        let statements = Statements::read(&String::from_utf8_lossy(&bytes), syntax)?;
        drop(bytes);
        statements.into_puzzle(options.board.base.map(|base| u32::from(base == Base::One)), options.diagonals)
    }
}

impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), ReadOptions::default())
    }
}

fn only_board(source: impl Read, options: read::Options) -> Result<Puzzle> {
    let mut boards = read::Reader::new(source, options);
    let board: Board = boards.next().expect("a reader yields a board or an error")?;
    if boards.next().transpose()?.is_some() {
        let cause = "a second board starts here, and a puzzle file holds one".into();
        return Err(Error::Unreadable { line: boards.line(), cause });
    }
    Puzzle::try_from(&board)
}

fn diagonals_kept(kept: Option<usize>, listed: usize) -> Result<usize> {
    match kept {
        Some(kept) if kept > listed => {
            Err(Error::Invalid(format!("cannot keep {kept} diagonals: the puzzle lists {listed}")))
        }
        _ => Ok(kept.unwrap_or(listed)),
    }
}
