//! A vector kernel must agree with the portable one before it is trusted with a count.

use std::sync::OnceLock;

use super::cpu::{Method, unchecked_worker};
use super::lines::Lines;
use super::plan::Plan;
use super::sheet::Sheet;
use crate::puzzle::Puzzle;
use crate::{Control, Error, Kernel, Result};

/// Checks each kernel once a process.
pub(super) fn demand(kernel: Kernel) -> Result<()> {
    static PASSED: [OnceLock<()>; Kernel::ALL.len()] = [const { OnceLock::new() }; Kernel::ALL.len()];
    let passed = &PASSED[kernel as usize];
    if kernel != Kernel::Scalar && passed.get().is_none() {
        // A millisecond's work, with a colour for the join and one for the tree, that fills whole vectors.
        let plan = Plan::new(&Puzzle::new(18)?)?;
        let rows: [&[_]; 2] = [
            &[0b1_1100_0111, 0b1_1010_0111, 0b1_1100_1011, 0b1_1101_0011].map(Lines),
            &[Lines(0b1_1010_0111)],
        ];
        let sheet = [Sheet { rows, odd_sets: 0..4 }];
        let sum = |kernel, method| {
            unchecked_worker(&plan, kernel, method)?.sums(&sheet, &Control::new(), &mut |_| Ok(()))
        };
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
