//! A vector kernel must agree with the portable one before it is trusted with a puzzle.

use std::sync::OnceLock;

use super::method::Method;
use super::units::Job;
use crate::board::Residual;
use crate::{Control, Error, Kernel, Puzzle, Result, Rules, Symmetry};

/// Runs a trial of each method that has vector code, once a process. They take well under a millisecond.
pub(super) fn demand(kernel: Kernel) -> Result<()> {
    static PASSED: [OnceLock<()>; Kernel::ALL.len()] = [const { OnceLock::new() }; Kernel::ALL.len()];
    if kernel == Kernel::Scalar || PASSED[kernel as usize].get().is_some() {
        return Ok(());
    }
    let control = Control::new().with_threads(1);
    for (method, size, rules) in [
        (Method::Sweep, [5, 8], Rules { knights: true, ..Rules::CLASSIC }),
        (Method::HalfTurn, [12, 12], Rules { symmetry: Symmetry::HalfTurn, ..Rules::CLASSIC }),
    ] {
        let puzzle = Puzzle::new(size[0], size[1], rules)?;
        let Ok(residual) = Residual::of(&puzzle, &control)? else { continue };
        let count = |kernel| method.count(&residual, Job::silent(kernel, &control));
        if count(kernel)? != count(Kernel::Scalar)? {
            return Err(Error::Unavailable(format!(
                "the {kernel} kernel failed its self-check on this processor; the scalar kernel can still count"
            )));
        }
    }
    PASSED[kernel as usize].get_or_init(|| ());
    Ok(())
}
