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

/// The first rows of the tree, which is built from its leaves.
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
    for level in 0..factor.pool[0].rows.len() {
        stems = shorten(stems, if level == 0 { LAST_ROWS } else { usize::MAX }, size, &rows);
    }
    stems.into_iter().flat_map(|stem| stem.branches).collect()
}

/// A few sets of one row fewer, each with up to `most` of the `stems` as its branches.
///
/// It takes the set that the most stems extend, and so on. Of those that fill up, it prefers the one that
/// leaves the fewest out, and then the most central, since central queens leave the shortest lists.
fn shorten(mut stems: Vec<Stem>, most: usize, size: u32, rows: &[Row; 16]) -> Vec<Stem> {
    let spread = |set: Lines| set.indices().map(|index| (4 * index + 2).abs_diff(size).pow(2)).sum::<u32>();
    let mut sets: Vec<_> = stems.iter().flat_map(|stem| stem.rows.less_one()).collect();
    sets.sort_unstable();
    let candidate = |same: &[Lines]| Candidate { rows: same[0], stems: same.len(), spread: spread(same[0]) };
    let (mut candidates, mut shorter): (Vec<_>, _) =
        (sets.chunk_by(Lines::eq).map(candidate).collect(), Vec::new());
    let merit = |it: &&Candidate| (most.min(it.stems), Reverse(it.stems), Reverse(it.spread));
    while let Some(best) =
        candidates.iter().max_by_key(merit).filter(|best| best.stems > 0).map(|best| best.rows)
    {
        let mut branches = Vec::new();
        for stem in stems.extract_if(.., |stem| best.is_within(stem.rows)).take(most) {
            candidates.iter_mut().filter(|it| it.rows.is_within(stem.rows)).for_each(|it| it.stems -= 1);
            let row = rows[stem.rows.without(best).0.trailing_zeros() as usize];
            branches.push(Branch {
                row,
                kept_odd_sets: stem.kept_odd_sets,
                member: stem.member,
                branches: stem.branches,
            });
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
