//! The way to the next queen, without the steps that she does not need.

use std::ops::ControlFlow::Continue;

use super::arguments::{Argument, Finding};
use super::position::Position;
use super::reasoner::Oracle;
use super::technique::Technique;
use crate::{Control, Result};

/// How many queens are compared for the shortest way.
const MOST_QUEENS: usize = 8;

impl Position<'_> {
    /// Arguments that rule out squares, of which none can be left out, and then one that places a queen.
    /// The position has a solution.
    pub(super) fn way_to_a_queen(&self, oracle: Oracle, control: &Control) -> Result<Vec<Argument>> {
        let (mut position, mut way, mut hardest) = (self.clone(), Vec::new(), Technique::Forced);
        let first = loop {
            control.check()?;
            let Some((technique, argument)) = position.simplest(oracle)? else { return Ok(way) };
            hardest = hardest.max(technique);
            match position.apply(argument) {
                Some(finding) if finding.queen().is_none() => position.take(&finding),
                _ => break argument,
            }
            way.push(argument);
        };
        // The first queen that turns up need not be the nearest, so one more round looks for others.
        let mut ends = vec![first];
        if !way.is_empty() {
            let techniques = hardest.min(Technique::Counting).up_to(self.layout.stars);
            for technique in techniques.skip(1).chain([Technique::Forced]) {
                _ = position.clone().find(technique, &mut |argument, finding| {
                    if finding.queen().is_some() {
                        ends.push(argument);
                    } else {
                        position.take(finding);
                        way.push(argument);
                    }
                    Continue(())
                });
            }
        }
        let ways = ends.into_iter().take(MOST_QUEENS).map(|end| self.pruned(&way, end, control));
        let ways = ways.collect::<Result<Vec<_>>>()?;
        Ok(ways.into_iter().flatten().min_by_key(Vec::len).unwrap_or_default())
    }

    fn pruned(&self, way: &[Argument], end: Argument, control: &Control) -> Result<Option<Vec<Argument>>> {
        let Some(mut way) = self.replay(way.iter().chain([&end])) else { return Ok(None) };
        // The latest go first, since they are the hardest, and each frees those that only it needed.
        let mut at = way.len() - 1;
        while at > 0 {
            control.check()?;
            at -= 1;
            if let Some(shorter) = self.replay(way[..at].iter().chain(&way[at + 1..])) {
                (at, way) = (at.min(shorter.len() - 1), shorter);
            }
        }
        Ok(Some(way))
    }

    /// Those of the arguments that find something, up to the first queen, if they come to one.
    fn replay<'a>(&self, arguments: impl Iterator<Item = &'a Argument>) -> Option<Vec<Argument>> {
        let (mut position, mut useful) = (self.clone(), Vec::new());
        for &argument in arguments {
            if let Some(finding @ Finding::Progress { .. }) = position.apply(argument) {
                useful.push(argument);
                if finding.queen().is_some() {
                    return Some(useful);
                }
                position.take(&finding);
            }
        }
        None
    }
}
