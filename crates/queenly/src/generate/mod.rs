//! Sets of puzzles: all different, graded, and each with exactly one solution, or with none.
//!
//! ```
//! use queenly::generate::Recipe;
//! use queenly::reasoning::Difficulty;
//!
//! let mut recipe = Recipe::new(9);
//! recipe.rules.regions = true;
//! recipe.difficulty = Some(Difficulty::Medium);
//! let graded = recipe.puzzles(7, &queenly::Control::new())?.next().unwrap()?;
//! assert_eq!(queenly::count::Counter::new(&graded.puzzle).count()?, 1);
//! # Ok::<(), queenly::Error>(())
//! ```

mod clues;
mod generator;
mod graded;
mod puzzles;
mod recipe;
mod record;
mod regions;
mod single;
mod split;
mod year;

pub use graded::Graded;
pub use puzzles::Puzzles;
pub use recipe::{Clues, Recipe};
pub use record::Extras;
pub use split::Split;
pub use year::Daily;
