//! What the unit tests share.

use std::io::Write;

use crate::Kernel;

/// The kernels that can run here. It names the others, writing past the harness that hides output.
pub(crate) fn kernels(test: &str) -> Vec<Kernel> {
    let (present, absent): (Vec<_>, Vec<_>) = Kernel::ALL.iter().partition(|kernel| kernel.is_available());
    writeln!(std::io::stderr(), "SKIPPED {test} for {absent:?}: this processor lacks them").unwrap();
    present
}

pub(crate) fn random_words(seed: u64) -> impl FnMut() -> u32 {
    let mut random = fastrand::Rng::with_seed(seed);
    move || random.u32(..)
}
