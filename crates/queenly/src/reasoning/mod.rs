//! Solves a puzzle in steps that a person can follow, and grades it by the steps that it needs.
//!
//! At each step the simplest kind that makes progress is taken: a forced square, then an argument across lines or
//! regions, then a trial.
//!
//! ```
//! use queenly::reasoning::Difficulty;
//! use queenly::{Control, Puzzle};
//!
//! let puzzle: Puzzle = ".Q..\n....\n....\n....".parse()?;
//! let explanation = puzzle.explain(&Control::new())?;
//! assert_eq!(explanation.steps[0].to_string(), "Row 2 has one open square, so a queen goes on (2,4).");
//! assert_eq!(explanation.grade.difficulty(), Difficulty::Easy);
//! # Ok::<(), queenly::Error>(())
//! ```

mod arguments;
pub(crate) mod bits;
mod confined;
mod counting;
mod describe;
mod explain;
mod grade;
mod hint;
pub(crate) mod position;
mod reasoner;
mod reasons;
pub(crate) mod room;
mod shortest;
mod step;
pub(crate) mod technique;
mod words;

pub use explain::Explanation;
pub(crate) use explain::solution_value;
pub use grade::{Difficulty, Grade};
pub use hint::{Advice, Hint};
pub use step::{Group, Squeeze, Step};
