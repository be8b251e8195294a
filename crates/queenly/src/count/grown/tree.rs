//! Arranges a pool's sets of rows in a tree, so that they have as many first rows in common as may be.

use std::cmp::Reverse;

use super::squares::LAST_ROWS;
use crate::count::class::Row;
use crate::count::factor::Factor;
use crate::count::lines::Lines;

/// A row, and those that can follow it. Each path to a leaf is the rows of one member of the pool.
pub(super) struct Branch {
    pub row: Row,
    /// How many `d` are wanted for some member below.
    pub kept_odd_sets: usize,
    /// The member that a leaf completes.
    pub member: usize,
    pub branches: Vec<Branch>,
}

/// A set of rows, and all that grows from it.
struct Stem {
    rows: Lines,
    kept_odd_sets: usize,
    member: usize,
    branches: Vec<Branch>,
}

/// The first rows. It works from the leaves up, and each time takes the set that the most others extend.
pub(super) fn tree(size: u32, factor: &Factor) -> Vec<Branch> {
    let mut rows = [factor.pool[0].rows[0]; 16];
    factor.pool.iter().flat_map(|class| &class.rows).for_each(|&row| rows[row.index as usize] = row);
    let members = factor.pool.iter().zip(factor.kept_odd_sets).enumerate();
    let mut stems: Vec<_> = members
        .filter(|(_, (_, kept))| **kept > 0)
        .map(|(member, (class, &kept_odd_sets))| Stem {
            rows: class.set_of_rows(),
            kept_odd_sets,
            member,
            branches: vec![],
        })
        .collect();
    // Central queens attack the most, so they leave the shortest lists.
    let spread = |set: Lines| set.indices().map(|index| (4 * index + 2).abs_diff(size).pow(2)).sum::<u32>();
    for level in 0..factor.pool[0].rows.len() {
        let most = if level == 0 { LAST_ROWS } else { usize::MAX };
        let mut parents: Vec<_> = stems.iter().flat_map(|stem| stem.rows.less_one()).collect();
        parents.sort_unstable();
        let mut parents: Vec<_> =
            parents.chunk_by(Lines::eq).map(|same| (same[0], same.len(), spread(same[0]))).collect();
        let mut shorter = Vec::new();
        while let Some(&(parent, children, _)) = parents
            .iter()
            .max_by_key(|(_, children, spread)| (most.min(*children), Reverse(*children), Reverse(*spread)))
            && children > 0
        {
            let mut branches = Vec::new();
            for Stem { rows: set, kept_odd_sets, member, branches: below } in
                stems.extract_if(.., |stem| parent.is_within(stem.rows)).take(most)
            {
                parents
                    .iter_mut()
                    .filter(|(other, ..)| other.is_within(set))
                    .for_each(|(_, children, _)| *children -= 1);
                let row = rows[set.without(parent).0.trailing_zeros() as usize];
                branches.push(Branch { row, kept_odd_sets, member, branches: below });
            }
            let kept_odd_sets = branches.iter().map(|branch| branch.kept_odd_sets).max().unwrap_or(0);
            shorter.push(Stem { rows: parent, kept_odd_sets, member: 0, branches });
        }
        stems = shorter;
    }
    stems.into_iter().flat_map(|stem| stem.branches).collect()
}
