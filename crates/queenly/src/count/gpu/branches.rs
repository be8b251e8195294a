//! Arranges one colour's sets of rows on the even columns, so that they share as much work as may be.
//!
//! The members of a branch differ in their last row, and the branches of a stem in three rows before that.

use std::ops::Range;

use super::board::{padding_row, row};
use super::layout::{Branch, Half, SHARED_ROWS};
use crate::count::plan::Plan;
use crate::count::plan::colour::Colour;
use crate::count::plan::lines::{LineMask, Parity};
use crate::count::run::cover::cover;

pub(super) struct Stem {
    /// Its rows, as a rank.
    pub rank: u32,
    pub branches: Range<usize>,
}

pub(super) struct Trie {
    pub stems: Vec<Stem>,
    pub branches: Vec<Branch>,
}

/// A place in the family, and the colour's own rows.
type Member = (usize, LineMask);

impl Trie {
    /// For a family of `a` if the colour is white, and of `b` if it is black.
    pub(super) fn new(plan: &Plan, colour: Colour, family: &[LineMask], most_members: usize) -> Self {
        let (size, weights, parity) = (plan.size(), plan.weights(), colour.rows_for(Parity::Even));
        let members: Vec<Member> =
            family.iter().map(|&set| colour.own(set, parity.all(size))).enumerate().collect();
        let rows = members[0].1.len();
        let branches = cover(members, |member| member.1, rows.min(1), most_members, size);
        let stems =
            cover(branches, |branch| branch.0, rows.saturating_sub(1).min(SHARED_ROWS), usize::MAX, size);

        let mut trie = Self { stems: Vec::new(), branches: Vec::new() };
        for (stem, mut branches) in stems {
            // A leader keeps more as its key grows, and a partner is kept less. So the branches that a job
            // needs are neighbours.
            branches.sort_by_key(|(_, members)| {
                let keys = members.iter().map(|member| weights.key(parity, family[member.0]));
                if parity == weights.leader_parity() { keys.max() } else { keys.min() }
            });
            let first = trie.branches.len();
            let branch =
                |(common, members): &(LineMask, Vec<_>)| branch(plan, colour, family, stem, *common, members);
            trie.branches.extend(branches.iter().map(branch));
            trie.stems
                .push(Stem { rank: weights.rank(parity, stem).into(), branches: first..trie.branches.len() });
        }
        trie
    }
}

fn branch(
    plan: &Plan,
    colour: Colour,
    family: &[LineMask],
    stem: LineMask,
    common: LineMask,
    members: &[Member],
) -> Branch {
    let parity = colour.rows_for(Parity::Even);
    let shared: Vec<_> = common.without(stem).indices_from_the_centre(parity, plan.size()).collect();
    let mut branch = Branch { member_count: members.len() as u32, ..Branch::default() };
    branch.shared_rows =
        std::array::from_fn(|number| match (number + shared.len()).checked_sub(SHARED_ROWS) {
            Some(place) => row(plan, colour, Parity::Even, shared[place]),
            None => padding_row(number),
        });
    for (number, &(place, rows)) in members.iter().enumerate() {
        let last = rows.without(common).indices().next();
        branch.members[number] = half(plan, parity, family, place);
        branch.last_rows[number] =
            last.map_or(padding_row(SHARED_ROWS), |index| row(plan, colour, Parity::Even, index));
    }
    branch
}

pub(super) fn half(plan: &Plan, parity: Parity, family: &[LineMask], place: usize) -> Half {
    let (weights, set) = (plan.weights(), family[place]);
    let key = 2 * u32::from(weights.key(parity, set)) + u32::from(!weights.is_own_complement(set));
    Half { rank: weights.rank(parity, set).into(), key, place: place as u32 }
}
