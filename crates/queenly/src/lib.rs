//! The N-Queens toolkit: list, count, build, check and complete boards.
//!
//! Rows and columns count from 0, and row 0 is the top row. Messages for people count from 1.

mod control;
mod error;
pub mod puzzle;
mod solution;
mod square;

pub use control::Control;
pub use error::{Error, Result};
pub use solution::Solution;
pub use square::{Line, Square};
