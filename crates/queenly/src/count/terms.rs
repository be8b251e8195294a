//! Which of a sheet's terms count, and with what weights.

use std::ops::Range;

use super::crowding::is_hopeless;
use super::lines::Parity;
use super::plan::{Plan, RowSet};
use super::sheet::Sheet;

/// What a sheet's leaders keep, and with what weights.
pub(super) struct Terms<'a> {
    plan: &'a Plan,
    pub sheet: &'a Sheet<'a>,
    leaders: Vec<Leader>,
    /// For each `a` and each `b`, whether they can have any solution that counts.
    wanted: Vec<bool>,
}

struct Leader {
    /// For each `d` of the slice that it keeps, the weight if none, one or both of `b` and `c` tie.
    weights: Vec<[u32; 3]>,
    /// The last of the `c` that it keeps.
    tied: Range<usize>,
}

/// The places of a row set's `a` and `b` in a sheet.
pub(super) type Place = [usize; 2];

impl<'a> Terms<'a> {
    pub(super) fn new(plan: &'a Plan, sheet: &'a Sheet<'a>) -> Self {
        let (weights, [even, odd]) = (plan.weights(), sheet.rows);
        let leader = |&leader| {
            let rows = sheet.last().with_half(weights.leader_parity(), leader);
            let odd_sets = &plan.column_sets(rows, Parity::Odd)[sheet.odd_sets.start..]
                [..sheet.kept_odd_sets(plan, rows)];
            let even_sets = &plan.column_sets(rows, Parity::Even)[..plan.kept(rows, Parity::Even)];
            Leader {
                weights: odd_sets
                    .iter()
                    .map(|&set| [0, 1, 2].map(|ties| weights.weight(leader, set, ties)))
                    .collect(),
                tied: even_sets.partition_point(|&set| !weights.ties(leader, Parity::Even, set))
                    ..even_sets.len(),
            }
        };
        let row_sets = even.iter().flat_map(|&even| odd.iter().map(move |&odd| RowSet { even, odd }));
        let wanted = row_sets.map(|rows| plan.keeps(rows) && !is_hopeless(plan.size(), rows)).collect();
        Self {
            plan,
            sheet,
            leaders: sheet.half(weights.leader_parity()).iter().map(leader).collect(),
            wanted,
        }
    }

    pub(super) fn row_set(&self, [even, odd]: Place) -> RowSet {
        RowSet { even: self.sheet.rows[0][even], odd: self.sheet.rows[1][odd] }
    }

    /// How many `d` of the slice, and how many `c`, a row set needs, from the first.
    pub(super) fn kept(&self, place: Place) -> (usize, usize) {
        let Leader { weights, tied } = self.leader(place);
        let wanted = self.wanted[place[0] * self.sheet.rows[1].len() + place[1]];
        if wanted && !weights.is_empty() && tied.end > 0 { (weights.len(), tied.end) } else { (0, 0) }
    }

    /// For one `d` that is kept, a range of `c` and their weight, then the same for those that tie.
    #[inline(always)]
    pub(super) fn weights(&self, place: Place) -> impl Fn(usize) -> [(Range<usize>, u32); 2] {
        let (Leader { weights, tied }, row_set) = (self.leader(place), self.row_set(place));
        let ties = usize::from(self.plan.weights().ties(row_set.even, Parity::Odd, row_set.odd));
        move |set| [(0..tied.start, weights[set][ties]), (tied.clone(), weights[set][ties + 1])]
    }

    fn leader(&self, place: Place) -> &Leader {
        &self.leaders[place[self.plan.weights().leader_parity() as usize]]
    }
}
