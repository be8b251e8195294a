//! Recomputes records by another route than the one that made them.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::format::split_engine;
use super::{Claim, Ledger, Place, Sum};
use crate::count::Counter;
use crate::{Kernel, Result};

/// Which records an audit recomputes. Records that disagree with each other are always among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Every one.
    All,
    /// Those of so many blocks, drawn evenly at random.
    Sample {
        /// How many blocks.
        blocks: usize,
        /// The same seed draws the same blocks from the same records.
        seed: u64,
    },
}

/// A record whose sum is not what the audit computed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The block's number.
    pub block: usize,
    /// Where the record stands.
    pub place: Place,
    /// The sum in the record.
    pub recorded: Sum,
    /// The sum that the audit found.
    pub recomputed: Sum,
}

/// How an audit ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many blocks were recomputed.
    pub blocks: usize,
    /// How many records were wrong.
    pub mismatches: usize,
    /// The kernel or device that recomputed them.
    pub engine: &'static str,
}

impl Counter<'_> {
    /// Recomputes records, and gives each wrong one to `found` at once.
    ///
    /// Under the classic rules, a count shares work between row sets, and an audit searches each alone, by the plain sweep.
    /// Unless a kernel is forced, it also prefers a vector kernel that did not make the records.
    /// On a device, it gives each row set a branch of its own. Other plans have routes of their own.
    pub fn audit(
        mut self,
        ledger: &Ledger,
        selection: Selection,
        mut found: impl FnMut(Mismatch) + Send,
    ) -> Result<Audit> {
        ledger.demand_problem(self.puzzle)?;
        let claims = ledger.select(selection);
        if !self.is_forced() {
            let used = claims.values().flatten().map(|claim| split_engine(&claim.engine).0).collect();
            self.kernel = Some(other_kernel(Kernel::available(), &used));
        }
        let mut mismatches = 0;
        let compare = |block, recomputed: Sum| {
            for claim in claims[&block].iter().filter(|claim| claim.sum != recomputed) {
                mismatches += 1;
                let (recorded, recomputed) = (claim.sum.clone(), recomputed.clone());
                found(Mismatch { block, place: claim.place.clone(), recorded, recomputed });
            }
            Ok(())
        };
        let recorded = |block| claims[&block].iter().map(|claim| claim.sum.first()).max().unwrap_or(0);
        self.sum_wanted(&*ledger.blocks, |block| claims.contains_key(&block), Some(&recorded), compare)?;
        Ok(Audit { blocks: claims.len(), mismatches, engine: self.block_engine_name() })
    }
}

impl Ledger {
    fn select(&self, selection: Selection) -> HashMap<usize, Vec<&Claim>> {
        let mut recorded: Vec<_> = self.recorded().collect();
        if let Selection::Sample { blocks, seed } = selection {
            let mut random = fastrand::Rng::with_seed(seed);
            recorded.sort_by_cached_key(|_| random.u64(..));
            recorded.truncate(blocks);
        }
        let mut claims: HashMap<_, _> =
            recorded.into_iter().map(|(block, claim)| (block, vec![claim])).collect();
        for (block, rival) in &self.rivals {
            claims.entry(*block).or_insert_with(|| self.claims[*block].iter().collect()).push(rival);
        }
        claims
    }
}

/// The fastest vector kernel that is not `used`, or else the fastest: the scalar one is far too slow.
fn other_kernel(slowest_first: impl Iterator<Item = Kernel>, used: &HashSet<&str>) -> Kernel {
    let is_other = |kernel: &Kernel| *kernel != Kernel::Scalar && !used.contains(kernel.name());
    slowest_first.max_by_key(is_other).unwrap_or(Kernel::Scalar)
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { block, place, recorded, recomputed } = self;
        write!(f, "{place}: block {block} is recorded as {recorded}, but recomputes as {recomputed}")
    }
}

#[test]
fn an_audit_prefers_another_vector_kernel() {
    use Kernel::{Avx2, Avx512, Scalar};
    let choice = |kernels: &[Kernel], used| other_kernel(kernels.iter().copied(), &HashSet::from([used]));
    assert_eq!(choice(&[Scalar, Avx2, Avx512], "avx512"), Avx2);
    assert_eq!(choice(&[Scalar, Avx2, Avx512], "avx2"), Avx512);
    assert_eq!(choice(&[Scalar, Avx2, Avx512], "cuda"), Avx512);
    assert_eq!(choice(&[Scalar, Avx2], "avx2"), Avx2);
    assert_eq!(choice(&[Scalar], "avx2"), Scalar);
}
