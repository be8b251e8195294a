//! A vector kernel must agree with the portable one before it is trusted with a count.

use std::ops::Range;
use std::sync::OnceLock;

use super::cpu::{Method, Unchecked};
use super::lines::Lines;
use super::plan::Plan;
use super::sheet::Sheet;
use crate::puzzle::Puzzle;
use crate::{Control, Error, Kernel, Result, Square};

/// A few milliseconds' work at most, with a colour for the join and one for the tree.
struct Trial {
    size: u32,
    even_rows: [u32; 4],
    odd_rows: u32,
    odd_sets: Range<usize>,
    methods: &'static [Method],
}

/// The second has the wide states, the long lists and the bins that only larger boards have.
const TRIALS: [Trial; 2] = [
    Trial {
        size: 16,
        even_rows: [0b1100_0111, 0b1010_0111, 0b1100_1011, 0b1110_0011],
        odd_rows: 0b1100_0111,
        odd_sets: 20..24,
        methods: &[Method::Lines, Method::Sweep],
    },
    Trial {
        size: 22,
        even_rows: [0b111_0000_0111, 0b110_1000_0111, 0b110_0000_1111, 0b110_0001_0111],
        odd_rows: 0b111_0000_0111,
        odd_sets: 200..201,
        methods: &[Method::Lines, Method::Bins, Method::Sweep],
    },
];

/// Runs the trials that a board of this size calls for, each once a process.
pub(super) fn demand(kernel: Kernel, size: u32) -> Result<()> {
    static PASSED: [[OnceLock<()>; 2]; Kernel::ALL.len()] =
        [const { [const { OnceLock::new() }; 2] }; Kernel::ALL.len()];
    let needed = if size < TRIALS[1].size { 1 } else { 2 };
    for (trial, passed) in TRIALS[..needed].iter().zip(&PASSED[kernel as usize]) {
        if kernel != Kernel::Scalar && passed.get().is_none() {
            trial.run(kernel)?;
            passed.get_or_init(|| ());
        }
    }
    Ok(())
}

impl Trial {
    fn run(&self, kernel: Kernel) -> Result<()> {
        // With a square blocked there is no symmetry, so every term has a weight.
        let mut puzzle = Puzzle::new(self.size)?;
        puzzle.block(Square::new(0, 0))?;
        let (plan, even_rows) = (Plan::new(&puzzle)?, self.even_rows.map(Lines));
        let sheet = [Sheet { rows: [&even_rows, &[Lines(self.odd_rows)]], odd_sets: self.odd_sets.clone() }];
        // All are kept to the end, since memory that is used again must be cleared, and fresh memory need not.
        let mut workers = vec![Kernel::Scalar.dispatch(Unchecked(&plan, Method::Lines))?];
        for &method in self.methods {
            workers.push(kernel.dispatch(Unchecked(&plan, method))?);
        }
        let mut sums = Vec::new();
        for worker in &mut workers {
            sums.extend(worker.sums(&sheet, &Control::new(), &mut |_| Ok(()))?);
        }
        debug_assert_ne!(sums[0], 0, "a sum of 0 would prove nothing");
        if sums.iter().any(|&sum| sum != sums[0]) {
            return Err(Error::Unavailable(format!(
                "the {kernel} kernel failed its self-check on this processor; the scalar kernel can still count"
            )));
        }
        Ok(())
    }
}
