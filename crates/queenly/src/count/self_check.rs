//! A vector kernel must agree with the portable one before it is trusted with a count.

use std::sync::OnceLock;

use super::cpu::{Method, unchecked_worker};
use super::lines::Lines;
use super::plan::{Plan, RowSet, Unit};
use crate::puzzle::Puzzle;
use crate::{Control, Error, Kernel, Result};

/// Checks each kernel once a process.
pub(super) fn demand(kernel: Kernel) -> Result<()> {
    static PASSED: [OnceLock<()>; Kernel::ALL.len()] = [const { OnceLock::new() }; Kernel::ALL.len()];
    let passed = &PASSED[kernel as usize];
    if kernel != Kernel::Scalar && passed.get().is_none() {
        // Small enough for a millisecond, and large enough to fill whole stripes and batches.
        let plan = Plan::new(&Puzzle::new(16)?)?;
        let unit =
            [Unit { rows: RowSet { even: Lines(0b0110_1101), odd: Lines(0b0101_1011) }, odd_sets: 0..56 }];
        let sum = |kernel, method| unchecked_worker(&plan, kernel, method)?.sums(&unit, &Control::new());
        let expected = sum(Kernel::Scalar, Method::Fastest)?;
        debug_assert_ne!(expected, [0], "a sum of 0 would prove nothing");
        if sum(kernel, Method::Fastest)? != expected || sum(kernel, Method::Sweep)? != expected {
            return Err(Error::Unavailable(format!(
                "the {kernel} kernel failed its self-check on this processor; the scalar kernel can still count"
            )));
        }
        passed.get_or_init(|| ());
    }
    Ok(())
}
