//! Units that are worked on together.
//!
//! White's even columns go with the rows `a`, and black's with the rows `not b`. So in a rectangle of row
//! sets, each `a` has one white table for all the `b`, and each `b` one black table for all the `a`.
//! Pooling them gives the join more lanes to fill.

use std::collections::BTreeMap;

use super::lines::{Lines, Parity};
use super::plan::{Plan, RowSet, Unit};

/// Some `a` by some `b`, with the same slice of `d`.
#[derive(Default)]
pub(super) struct Tile {
    pub even_rows: Vec<Lines>,
    pub odd_rows: Vec<Lines>,
    pub units: Vec<Placed>,
}

/// A unit's place in the list that was tiled, and in its tile.
pub(super) struct Placed {
    pub unit: usize,
    pub even: usize,
    pub odd: usize,
}

impl Tile {
    pub(super) fn row_set(&self, even: usize, odd: usize) -> RowSet {
        RowSet { even: self.even_rows[even], odd: self.odd_rows[odd] }
    }
}

/// Covers the units with tiles of at most `side` by `side`. Neighbouring blocks fill theirs completely.
pub(super) fn tiles(plan: &Plan, units: &[Unit], side: usize) -> impl Iterator<Item = Tile> {
    let leader = plan.weights().leader_parity();
    // Blocks that start with the same partner have the same run of partners.
    let mut strips = BTreeMap::<_, Vec<usize>>::new();
    let mut numbers = 0..;
    for block in units.chunk_by(|a, b| a.rows.half(leader) == b.rows.half(leader) && a.odd_sets == b.odd_sets)
    {
        let Unit { rows, odd_sets } = &block[0];
        let strip = strips.entry((rows.half(leader.other()), odd_sets.start, odd_sets.end)).or_default();
        strip.extend(numbers.by_ref().take(block.len()));
    }
    strips.into_values().flat_map(move |strip| {
        let rows = || strip.iter().map(|&number| units[number].rows);
        let [leaders, partners] = [leader, leader.other()]
            .map(|half| pools(plan.size(), half, rows().map(|rows| rows.half(half)), side));
        // In this order, the lists of some leaders are needed together and then no more.
        let mut tiles = BTreeMap::<_, Tile>::new();
        for (&unit, rows) in strip.iter().zip(rows()) {
            let corner = (leaders[&rows.half(leader)], partners[&rows.half(leader.other())]);
            let Tile { even_rows, odd_rows, units } = tiles.entry(corner).or_default();
            units.push(Placed {
                unit,
                even: place_in(even_rows, rows.even),
                odd: place_in(odd_rows, rows.odd),
            });
        }
        tiles.into_values()
    })
}

/// Gives each set the number of its pool. The join groups by central queens, so those rows should agree.
fn pools(
    size: u32,
    parity: Parity,
    sets: impl Iterator<Item = Lines>,
    side: usize,
) -> BTreeMap<Lines, usize> {
    let mut sets: Vec<_> = sets.collect();
    sets.sort_unstable();
    sets.dedup();
    let from_the_centre: Vec<_> = parity.all(size).indices_from_the_centre(parity, size).collect();
    sets.sort_by_cached_key(|set| from_the_centre.iter().fold(0, |key, index| key << 1 | set.0 >> index & 1));
    sets.into_iter().enumerate().map(|(place, set)| (set, place / side)).collect()
}

/// Where `item` is in `list`, which gets it if it is new.
pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().rposition(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
