//! Takes a vector's worth of lanes through a tree of rows, a whole level of bins at a time.

use super::ascent::Ascent;
use super::bins::Bins;
use super::brood::Brood;
use super::lattice::Lattice;
use super::pairs::{Counts, Pairs};
use crate::count::lines::Lines;
use crate::count::tree::Branch;
use crate::simd::{Simd, Vector};
use crate::{Control, Result};

/// Hears a member of the tree, with counts to add to those that it has had.
pub(super) type Listener<'a> = &'a mut dyn FnMut(usize, Counts);

pub(super) struct Climber<S: Simd> {
    /// By how many more levels are kept after each.
    levels: [Bins<S::Vector>; 16],
    simd: S,
    brood: Brood,
    pairs: Pairs<S>,
}

impl<S: Simd> Climber<S> {
    /// The last level that is kept has `level_bytes`, and each before it half as many, down to an eighth.
    pub(super) fn new(simd: S, level_bytes: usize) -> Self {
        let levels = std::array::from_fn(|level| Bins::new(level_bytes >> level.min(3)));
        Self { levels, simd, brood: Brood::default(), pairs: Pairs::new(simd) }
    }

    pub(super) fn climb(
        &mut self,
        ascent: &Ascent,
        climb: usize,
        control: &Control,
        listener: Listener,
    ) -> Result<()> {
        let Self { levels, simd, brood, pairs } = self;
        brood.reset(S::Vector::WORDS, ascent.starts(climb).map(|starts| starts.len()).max().unwrap_or(0));
        for (lane, starts) in ascent.starts(climb).enumerate() {
            starts.for_each(|start| brood.push(lane, start));
        }
        let (later, [starts, ..]) = levels.split_at_mut(ascent.lattice.queens() - 3) else {
            unreachable!("a class has at most 16 rows")
        };
        starts.reset(0);
        starts.push(*simd, brood);
        let mut climb = Climb { simd: *simd, pairs, lattice: &ascent.lattice, control, listener };
        climb.grow(starts, &ascent.first_rows, later, brood)
    }
}

struct Climb<'a, S: Simd> {
    simd: S,
    pairs: &'a mut Pairs<S>,
    lattice: &'a Lattice,
    control: &'a Control,
    listener: Listener<'a>,
}

impl<S: Simd> Climb<'_, S> {
    /// Counts all that grows from the `parents` along these branches, by way of the `later` levels.
    fn grow(
        &mut self,
        parents: &Bins<S::Vector>,
        branches: &[Branch],
        later: &mut [Bins<S::Vector>],
        brood: &mut Brood,
    ) -> Result<()> {
        let sets = self.lattice.sets(self.lattice.queens() - 2 - later.len());
        for branch in branches {
            let Some((children, later)) = later.split_last_mut() else {
                self.finish(parents, branch, sets, brood)?;
                continue;
            };
            // Counts add up, so a level that does not fit can go on in parts.
            let mut bin = 0;
            while bin < sets.len() {
                children.reset(bin);
                for &columns in &sets[bin..] {
                    self.control.check()?;
                    brood.breed(self.simd, self.lattice, parents, branch.row, columns);
                    if !children.push(self.simd, brood) {
                        break;
                    }
                    bin += 1;
                }
                self.grow(children, &branch.branches, later, brood)?;
            }
        }
        Ok(())
    }

    /// The last bins are counted as they are made, and never kept.
    fn finish(
        &mut self,
        parents: &Bins<S::Vector>,
        branch: &Branch,
        sets: &[Lines],
        brood: &mut Brood,
    ) -> Result<()> {
        self.pairs.reset(&branch.branches, self.lattice.cells());
        for &columns in sets {
            self.control.check()?;
            brood.breed(self.simd, self.lattice, parents, branch.row, columns);
            self.pairs.add(brood, self.lattice, columns);
        }
        self.pairs.counts()?.for_each(|(member, counts)| (self.listener)(member, counts));
        Ok(())
    }
}
