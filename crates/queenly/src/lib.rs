//! The N-Queens toolkit: list, count, build, check and complete boards.
//!
//! Rows and columns count from 0, and row 0 is the top row. Messages for people count from 1.

mod board;
pub mod build;
pub mod check;
mod control;
pub mod count;
mod error;
pub mod puzzle;
pub mod read;
pub mod search;
mod simd;
mod solution;
mod square;
mod sweep;
mod symmetry;
#[cfg(test)]
mod testing;
mod words;
pub mod write;

pub use board::{Attack, Attacks, Board, Tile};
pub use control::Control;
pub use count::count;
pub use error::{Error, Result};
pub use search::{list, trace};
pub use simd::Kernel;
pub use solution::Solution;
pub use square::{Line, Square};
pub use symmetry::{Symmetry, Transform};
