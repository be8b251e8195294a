//! The N-Queens toolkit: list, count, build, check and complete boards.
//!
//! Rows and columns count from 0, and row 0 is the top row. Messages for people count from 1.
//!
//! ```
//! use queenly::write::{Format, to_string};
//!
//! assert_eq!(queenly::count(8)?, 92);
//!
//! let first = queenly::list(4)?.next().unwrap()?;
//! assert_eq!(first.columns(), [1, 3, 0, 2]);
//! assert_eq!(to_string(&first.into(), Format::Grid)?, ".Q..\n...Q\nQ...\n..Q.\n\n");
//! # Ok::<(), queenly::Error>(())
//! ```
//!
//! Every operation takes a [`Puzzle`]: a board of any shape, with its [`Rules`] and any constraints.
//!
//! | To | Use |
//! |---|---|
//! | solve it, or list its solutions | [`Puzzle::solve`], [`Puzzle::list`]; for a bare size, [`Problem`] |
//! | resume a search, or have its answer checked by others | [`Checkpoint`], [`proof`] |
//! | count them, for a second or a year | [`count()`], [`count::Counter`], [`count::ledger`] |
//! | estimate their number, or draw some evenly | [`estimate`] |
//! | build one of any size, or reach one by its rank | [`build`], [`search`] |
//! | make sets of puzzles, grade and explain them | [`generate`], [`reasoning`] |
//! | watch and compare the algorithms of a course | [`textbook`] |
//! | read, judge and draw boards | [`read`], [`check`], [`mod@write`] |
//! | limit threads, or stop a job | [`Control`] |
//!
//! The default features are `cli`, the program, and `gpu`, counting on a GPU. A library user who wants
//! neither can turn them off. `pictures`, which comes with `cli`, reads a board from a PNG, JPEG or WebP file.

mod board;
pub mod build;
pub mod check;
mod classic;
mod control;
pub mod count;
mod error;
pub mod estimate;
mod export;
mod general;
pub mod generate;
mod list;
mod local;
#[cfg(doctest)]
mod manual;
mod memory;
mod problem;
pub mod proof;
pub mod read;
pub mod reasoning;
#[doc(hidden)]
pub mod saved;
pub mod search;
mod shuffle;
mod simd;
mod solve;
mod sweep;
#[cfg(test)]
mod testing;
pub mod textbook;
mod words;
pub mod write;

pub use board::label::{Label, Student};
pub use board::outcome::{Outcome, Reason};
pub use board::puzzle::{Diagonal, Puzzle};
pub use board::regions::{Colour, Letter, Regions};
pub use board::rules::{Conflict, Miscount, Place, Rule, Rules};
pub use board::{Attack, Attacks, Board, Line, Solution, Square, Symmetry, Tile, Transform};
pub use control::Control;
pub use count::count;
pub use error::{Error, Result};
pub use list::{Selection, Solutions, list};
pub use problem::Problem;
pub use simd::Kernel;
pub use solve::{Checkpoint, Method};
pub use words::printable;

/// Other paths to [`Puzzle`] and its outcome.
pub mod puzzle {
    pub use crate::{Outcome, Puzzle};
}

/// Other paths to [`Puzzle`] and its counter. A *variant* is a puzzle under other rules.
pub mod variant {
    pub use crate::Puzzle as Variant;
    pub use crate::count::Counter;
}
