//! Sums units on the processor: a table for each colour, and their weighted product.

use super::class::{Class, Colour};
use super::lines::Parity;
use super::plan::{Plan, Unit};
use super::schedule::{Appetite, Worker};
use super::sliced::Slicer;
use super::swept;
use super::table::{Table, dot};
use crate::simd::{Simd, WithSimd};
use crate::{Control, Kernel, Result};

/// How tables are filled. The two methods share no search, so one can audit the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// The bit-sliced join, and the sweep where that is faster or the lists are too long.
    Fastest,
    /// The sweep alone.
    Sweep,
}

/// A worker that has not been through the self-check.
pub(super) fn unchecked_worker(plan: &Plan, kernel: Kernel, method: Method) -> Result<Box<dyn Worker + '_>> {
    struct Make<'a>(&'a Plan, Method);
    impl<'a> WithSimd for Make<'a> {
        type Output = Box<dyn Worker + 'a>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            let Self(plan, method) = self;
            let slicer = Slicer::new(simd, plan.size(), plan.row_sets_per_block());
            Box::new(Cpu { simd, plan, method, slicer, tables: Default::default() })
        }
    }
    kernel.dispatch(Make(plan, method))
}

pub(crate) fn worker(plan: &Plan, kernel: Kernel, method: Method) -> Result<Box<dyn Worker + '_>> {
    super::self_check::demand(kernel)?;
    unchecked_worker(plan, kernel, method)
}

struct Cpu<'a, S> {
    simd: S,
    plan: &'a Plan,
    method: Method,
    slicer: Slicer<S>,
    tables: [Table; 2],
}

impl<S: Simd> Worker for Cpu<'_, S> {
    fn appetite(&self) -> Appetite {
        let size = self.plan.size();
        Appetite {
            sets_per_unit: if size <= 28 { 512 } else { 256 },
            units_per_call: 1,
            // Up to here, making a unit's lists takes long enough to be worth sharing with its neighbours.
            units_per_claim: if size <= 24 { 16 * self.plan.row_sets_per_block() } else { 1 },
        }
    }

    fn sums(&mut self, units: &[Unit], control: &Control) -> Result<Vec<u128>> {
        units.iter().map(|unit| self.sum(unit, control)).collect()
    }
}

impl<S: Simd> Cpu<'_, S> {
    fn sum(&mut self, unit: &Unit, control: &Control) -> Result<u128> {
        let (plan, rows) = (self.plan, unit.rows);
        let odd_sets =
            unit.odd_sets.end.min(plan.kept(rows, Parity::Odd)).saturating_sub(unit.odd_sets.start);
        let even_sets = plan.kept(rows, Parity::Even);
        if odd_sets == 0 || even_sets == 0 {
            return Ok(0);
        }
        for (colour, table) in [Colour::White, Colour::Black].into_iter().zip(&mut self.tables) {
            let classes = [Parity::Odd, Parity::Even].map(|columns| Class::new(plan, rows, colour, columns));
            let queens = classes[0].rows.len() + classes[1].rows.len();
            // A colour with this many queens has so few placements that backtracking ends early.
            let crowded = 2 * queens > plan.size() as usize + super::sliced::knob("CROWD", 8);
            if self.method == Method::Fastest && !crowded {
                table.reset(odd_sets, even_sets);
                if self.slicer.fill(&classes, unit.odd_sets.clone(), table, control)?.is_ok() {
                    continue;
                }
            }
            table.reset(odd_sets, even_sets);
            swept::fill(self.simd, &classes, unit.odd_sets.start, table, control)?;
        }
        Ok(self.weigh(unit))
    }

    fn weigh(&self, unit: &Unit) -> u128 {
        let (weights, rows, [white, black]) = (self.plan.weights(), unit.rows, &self.tables);
        let even_sets = &self.plan.column_sets(rows, Parity::Even)[..white.even_sets];
        let odd_sets = &self.plan.column_sets(rows, Parity::Odd)[unit.odd_sets.start..][..white.odd_sets];
        let untied = even_sets.partition_point(|&set| !weights.ties(rows, Parity::Even, set));
        self.simd.run(
            #[inline(always)]
            || {
                let mut sum = 0;
                for (row, &set) in odd_sets.iter().enumerate() {
                    let (white, black) = (white.row(row).split_at(untied), black.row(row).split_at(untied));
                    sum += u128::from(weights.weight(rows, set, false)) * dot(white.0, black.0);
                    sum += u128::from(weights.weight(rows, set, true)) * dot(white.1, black.1);
                }
                sum
            },
        )
    }
}
