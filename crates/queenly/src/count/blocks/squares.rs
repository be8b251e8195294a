//! A map as a series of counts: that of the puzzle, and then one with a queen on each orbit of its squares.

use std::ops::Range;
use std::sync::Arc;

use super::{Blocks, PlanKind, Request, Sum};
use crate::board::Residual;
use crate::count::general::Throughs;
use crate::count::{Counter, Map};
use crate::{Control, Puzzle, Result};

pub(super) struct Squares {
    kind: PlanKind,
    throughs: Throughs,
    /// One that is plainly impossible has no blocks.
    counts: Vec<Option<Count>>,
    blocks: usize,
}

/// A puzzle to count, its blocks, and their places among all.
type Count = (Puzzle, Arc<dyn Blocks>, Range<usize>);

impl Squares {
    pub(super) fn new(puzzle: &Puzzle, kind: PlanKind) -> Result<Self> {
        let mut squares = Self { kind, throughs: Throughs::of(puzzle), counts: Vec::new(), blocks: 0 };
        for puzzle in squares.throughs.puzzles() {
            let (puzzle, first) = (puzzle?, squares.blocks);
            let is_possible = Residual::of(&puzzle, &Control::new())?.is_ok();
            let blocks = is_possible.then(|| super::of(&puzzle, kind)).transpose()?;
            squares.blocks += blocks.as_ref().map_or(0, |blocks| blocks.count());
            squares.counts.push(blocks.map(|blocks| (puzzle, blocks, first..squares.blocks)));
        }
        Ok(squares)
    }

    fn totals(&self, sums: &[&Sum]) -> impl Iterator<Item = Result<u128>> {
        let counts = self.counts.iter().map(Option::as_ref);
        counts.map(|count| count.map_or(Ok(0), |(_, blocks, places)| blocks.total(&sums[places.clone()])))
    }
}

impl Blocks for Squares {
    fn count(&self) -> usize {
        self.blocks
    }

    fn details(&self) -> String {
        format!("by=squares,{}", self.kind)
    }

    fn sum(&self, counter: &Counter, request: Request) -> Result<()> {
        let wanted_before =
            |end: usize| request.wanted[..end].iter().filter(|&&wanted| wanted).count() as f64;
        let all = wanted_before(self.blocks);
        for (puzzle, blocks, places) in self.counts.iter().flatten() {
            let [before, after] = [places.start, places.end].map(wanted_before);
            let progress = |done| (counter.progress)((before + done * (after - before)) / all);
            let recorded = |block| request.audit.map_or(0, |recorded| recorded(places.start + block));
            let part = Request {
                wanted: &request.wanted[places.clone()],
                audit: request.audit.map(|_| &recorded as _),
                finished: &|block, sum| (request.finished)(places.start + block, sum),
            };
            if after > before {
                blocks.sum(&counter.of(puzzle).on_progress(progress), part)?;
            }
        }
        Ok(())
    }

    fn total(&self, sums: &[&Sum]) -> Result<u128> {
        self.totals(sums).next().unwrap_or(Ok(0))
    }

    fn map(&self, sums: &[&Sum]) -> Option<Result<Map>> {
        Some(self.totals(sums).collect::<Result<Vec<_>>>().map(|totals| self.throughs.map(&totals)))
    }
}
