//! The N-Queens toolkit: list, count, build, check and complete boards.
//!
//! Rows and columns count from 0, and row 0 is the top row. Messages for people count from 1.

mod board;
pub mod build;
pub mod check;
mod control;
mod error;
pub mod puzzle;
pub mod read;
mod solution;
mod square;
mod symmetry;
mod words;
pub mod write;

pub use board::{Attack, Attacks, Board, Tile};
pub use control::Control;
pub use error::{Error, Result};
pub use solution::Solution;
pub use square::{Line, Square};
pub use symmetry::{Symmetry, Transform};
