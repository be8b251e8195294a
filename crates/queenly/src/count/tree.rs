//! Arranges a pool's sets of rows in a tree, so that they have as many first rows in common as may be.

use std::cmp::Reverse;

use super::class::{Class, Row};
use super::lines::Lines;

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

/// The first rows of the tree, which is built from its leaves. A member that keeps no `d` is left out.
///
/// Each member's `own_rows` last rows are a path that no other shares.
pub(super) fn tree(size: u32, pool: &[Class], kept_odd_sets: &[usize], own_rows: usize) -> Vec<Branch> {
    let mut rows = [pool[0].rows[0]; 16];
    pool.iter().flat_map(|class| &class.rows).for_each(|&row| rows[row.index as usize] = row);
    let members = pool.iter().zip(kept_odd_sets).enumerate();
    let mut stems: Vec<_> = members
        .filter(|(_, (_, kept))| **kept > 0)
        .map(|(member, (class, &kept_odd_sets))| Stem {
            rows: class.set_of_rows(),
            kept_odd_sets,
            member,
            branches: vec![],
        })
        .collect();
    stems = shorten(stems, own_rows, size, &rows);
    for _ in own_rows..pool[0].rows.len() {
        stems = shorten(stems, 1, size, &rows);
    }
    stems.into_iter().flat_map(|stem| stem.branches).collect()
}

/// A few sets that are shorter `by` so many rows, with the `stems` as their branches.
///
/// It takes the set that the most stems extend, and so on. Of two such, it prefers the more central, since
/// central queens leave the shortest lists.
fn shorten(mut stems: Vec<Stem>, by: usize, size: u32, rows: &[Row; 16]) -> Vec<Stem> {
    let spread = |set: Lines| set.indices().map(|index| (4 * index + 2).abs_diff(size).pow(2)).sum::<u32>();
    let shorter_sets = |stem: &Stem| {
        let mut sets =
            (0..by).fold(vec![stem.rows], |sets, _| sets.into_iter().flat_map(Lines::less_one).collect());
        sets.sort_unstable();
        sets.dedup();
        sets
    };
    let mut sets: Vec<_> = stems.iter().flat_map(shorter_sets).collect();
    sets.sort_unstable();
    let candidate = |same: &[Lines]| Candidate { rows: same[0], stems: same.len(), spread: spread(same[0]) };
    let (mut candidates, mut shorter): (Vec<_>, _) =
        (sets.chunk_by(Lines::eq).map(candidate).collect(), Vec::new());
    let merit = |it: &&Candidate| (it.stems, Reverse(it.spread));
    while let Some(best) =
        candidates.iter().max_by_key(merit).filter(|best| best.stems > 0).map(|best| best.rows)
    {
        let mut branches = Vec::new();
        for stem in stems.extract_if(.., |stem| best.is_within(stem.rows)) {
            candidates.iter_mut().filter(|it| it.rows.is_within(stem.rows)).for_each(|it| it.stems -= 1);
            let Stem { kept_odd_sets, member, .. } = stem;
            branches.extend(stem.rows.without(best).indices().fold(stem.branches, |branches, index| {
                vec![Branch { row: rows[index as usize], kept_odd_sets, member, branches }]
            }));
        }
        let kept_odd_sets = branches.iter().map(|branch| branch.kept_odd_sets).max().unwrap_or(0);
        shorter.push(Stem { rows: best, kept_odd_sets, member: 0, branches });
    }
    shorter
}

struct Candidate {
    rows: Lines,
    /// How many of the stems that are left extend it.
    stems: usize,
    spread: u32,
}
