//! Min-conflicts.
//!
//! ```text
//! start from a random board
//! while queens attack:
//!     pick an attacked queen at random
//!     put her on the square of her row that the fewest queens attack; lots decide a tie
//! ```

use super::position::Position;
use super::random::Random;
use super::{Cause, Step};

pub(super) fn step(position: &mut Position, random: &mut Random) -> Result<Step, Cause> {
    position.take_step()?;
    // Given queens are at peace with each other, so every attack has a queen that may move.
    let (variable, conflicts) = *random.pick(&position.attacked());
    let queen = position.queens[variable];
    let choices = position.choices(variable, conflicts);
    Ok(match random.pick_cheapest(&choices) {
        Some((square, fewest)) if square != queen => {
            position.move_to(variable, square, position.attacks - conflicts + fewest)
        }
        _ => Step::Stay { queen, conflicts },
    })
}
