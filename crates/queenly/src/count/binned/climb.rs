//! Takes a vector's worth of lanes through a tree of rows, a whole level of bins at a time.

use super::ascent::Ascent;
use super::bins::Bins;
use super::brood::Brood;
use super::lattice::Lattice;
use super::pairs::{Counts, Pairs};
use crate::count::tree::Branch;
use crate::simd::{Simd, Vector};
use crate::{Control, Result};

/// Hears each member of the tree, with its counts.
pub(super) type Listener<'a> = &'a mut dyn FnMut(usize, Counts);

pub(super) struct Climber<S: Simd> {
    /// For each number of queens on the even columns.
    levels: [Bins<S::Vector>; 16],
    gear: Gear<S>,
}

struct Gear<S: Simd> {
    simd: S,
    brood: Brood,
    pairs: Pairs<S>,
}

impl<S: Simd> Climber<S> {
    pub(super) fn new(simd: S) -> Self {
        let gear = Gear { simd, brood: Brood::default(), pairs: Pairs::new(simd) };
        Self { levels: std::array::from_fn(|_| Bins::new()), gear }
    }

    pub(super) fn climb(
        &mut self,
        ascent: &Ascent,
        climb: usize,
        control: &Control,
        listener: Listener,
    ) -> Result<()> {
        let (Gear { simd, brood, .. }, [starts, ..]) = (&mut self.gear, &mut self.levels);
        brood.reset(S::Vector::WORDS, ascent.starts(climb).map(|starts| starts.len()).max().unwrap_or(0));
        for (lane, starts) in ascent.starts(climb).enumerate() {
            starts.for_each(|start| brood.push(lane, start));
        }
        starts.clear();
        starts.push(*simd, brood);
        self.gear.grow(&ascent.lattice, &ascent.first_rows, 1, &mut self.levels, control, listener)
    }
}

impl<S: Simd> Gear<S> {
    /// Counts all that grows along these branches, whose rows bring the first of `levels` to so many `queens`.
    fn grow(
        &mut self,
        lattice: &Lattice,
        branches: &[Branch],
        queens: usize,
        levels: &mut [Bins<S::Vector>],
        control: &Control,
        listener: Listener,
    ) -> Result<()> {
        let (simd, (parents, higher)) =
            (self.simd, levels.split_first_mut().expect("a class has at most 16 rows"));
        let is_last = queens + 2 == lattice.queens();
        for branch in branches {
            if is_last {
                self.pairs.reset(&branch.branches, lattice.cells());
            } else {
                higher[0].clear();
            }
            for &columns in lattice.sets(queens) {
                control.check()?;
                self.brood.breed(simd, lattice, parents, branch.row, columns);
                if is_last {
                    self.pairs.add(&self.brood, lattice, columns);
                } else {
                    higher[0].push(simd, &mut self.brood);
                }
            }
            if is_last {
                self.pairs.counts()?.for_each(|(member, counts)| listener(member, counts));
            } else {
                self.grow(lattice, &branch.branches, queens + 1, higher, control, listener)?;
            }
        }
        Ok(())
    }
}
