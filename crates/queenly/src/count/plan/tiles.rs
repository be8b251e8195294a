//! The numbering of a plan's blocks. Ledgers depend on it, so it may never change.

use std::ops::Range;

use super::lines::{LineMask, Parity, RowSet};
use super::section::{Section, cut, share};
use super::{Layer, Plan, PlanKind};

/// The most sets in a family of `a` or of `b`, in the plan of ranks.
const FAMILY: usize = 128;

/// Some `a`, `b` and `d`, as places in their lists. Its blocks share out its `d` in the plan of ranks, and
/// its necklaces of `b` in the other.
pub(super) struct Tile {
    blocks: Range<usize>,
    layer: usize,
    sets: [Range<usize>; 3],
}

impl Plan {
    pub(crate) fn block_count(&self) -> usize {
        self.tiles.last().map_or(0, |tile| tile.blocks.end)
    }

    pub(crate) fn block(&self, block: usize) -> Section<'_> {
        self.blocks(block..block + 1)
    }

    /// Each tile's blocks, which have lists in common.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Range<usize>> {
        self.tiles.iter().map(|tile| tile.blocks.clone())
    }

    /// Some blocks of one tile, as one section.
    pub(crate) fn blocks(&self, blocks: Range<usize>) -> Section<'_> {
        let tile = self.tile_of(blocks.start);
        let ([a, mut b, mut d], layer) = (tile.sets.clone(), &self.layers[tile.layer]);
        let of_block =
            |whole: Range<usize>, block| share(whole, block - tile.blocks.start, tile.blocks.len());
        let part = |whole: Range<usize>| {
            of_block(whole.clone(), blocks.start).start..of_block(whole, blocks.end - 1).end
        };
        match self.kind {
            PlanKind::Ranks => d = part(d),
            _ => b = between(&layer.necklaces, part(0..before(&layer.necklaces, b.end))),
        }
        Section { rows: [&layer.row_sets[0][a], &layer.row_sets[1][b]], odd_sets: d }
    }

    fn tile_of(&self, block: usize) -> &Tile {
        &self.tiles[self.tiles.partition_point(|tile| tile.blocks.end <= block)]
    }

    /// Each tile as one section.
    #[cfg(any(test, feature = "gpu"))]
    pub(crate) fn whole_tiles(&self) -> impl Iterator<Item = Section<'_>> {
        self.tiles().map(|blocks| self.blocks(blocks))
    }

    /// In the plan of ranks, about this many pairs of a row set and a `d` make a block: few enough for a small board to have some
    /// hundreds of blocks, and enough for the largest to have under a million.
    pub(crate) fn pairs_per_block(&self) -> usize {
        match self.size() {
            size @ ..=23 => 1 << size.saturating_sub(7),
            24..=28 => 1 << 17,
            size => 1 << (size - 11),
        }
    }

    pub(super) fn add_tiles(&mut self, layer: usize) {
        if self.layers[layer].column_sets.iter().any(Vec::is_empty) {
            return;
        }
        let tiles = match self.kind {
            PlanKind::Ranks => self.tiles_of_ranks(&self.layers[layer]),
            _ => self.tiles_of_necklaces(&self.layers[layer]),
        };
        for (sets, blocks) in tiles.into_iter().filter(|&(_, blocks)| blocks > 0) {
            let first = self.block_count();
            self.tiles.push(Tile { blocks: first..first + blocks, layer, sets });
        }
    }

    /// Each with its number of blocks.
    fn tiles_of_ranks(&self, Layer { row_sets, .. }: &Layer) -> Vec<([Range<usize>; 3], usize)> {
        let [of_a, of_b] = Parity::BOTH.map(|half| self.families(half, &row_sets[half as usize], FAMILY));
        let mut tiles = Vec::new();
        for (a, b) in of_a.iter().flat_map(|a| of_b.iter().map(move |b| (a, b))) {
            let last = RowSet { even: row_sets[0][a.end - 1], odd: row_sets[1][b.end - 1] };
            if row_sets[1][b.clone()].iter().any(|&odd| self.keeps(RowSet { odd, ..last })) {
                let odd_sets = self.kept(last, Parity::Odd);
                let blocks = (a.len() * b.len() * odd_sets).div_ceil(self.pairs_per_block()).min(odd_sets);
                tiles.push(([a.clone(), b.clone(), 0..odd_sets], blocks));
            }
        }
        tiles
    }

    fn tiles_of_necklaces(&self, layer: &Layer) -> Vec<([Range<usize>; 3], usize)> {
        let ([even, odd], mut tiles) = (&layer.row_sets, Vec::new());
        let [most_a, most_b, most_d] = necklaces_in_a_block(self.size(), odd[0].len());
        let leaders = self.necklace_starts(even);
        for a in cut(0..leaders.len() - 1, most_a).map(|necklaces| between(&leaders, necklaces)) {
            let kept = self.kept(RowSet { even: even[a.end - 1], odd: odd[0] }, Parity::Odd);
            let necklaces = before(&layer.necklaces, kept);
            for d in cut(0..necklaces, most_d).map(|necklaces| between(&layer.necklaces, necklaces)) {
                tiles.push(([a.clone(), 0..kept, d], necklaces.div_ceil(most_b)));
            }
        }
        tiles
    }

    /// The place at which each necklace begins in a list, and last of all the list's end.
    pub(super) fn necklace_starts(&self, sets: &[LineMask]) -> Vec<usize> {
        let is_start = |&at: &usize| self.weights.necklace(sets[at]) != self.weights.necklace(sets[at - 1]);
        let later = (1..sets.len()).filter(is_start).chain((!sets.is_empty()).then_some(sets.len()));
        std::iter::once(0).chain(later).collect()
    }
}

/// The most necklaces of `a`, `b` and `d` in a block, where each set has so many lines.
fn necklaces_in_a_block(size: u32, lines: usize) -> [usize; 3] {
    const ALL: usize = usize::MAX;
    let black_queens = size as usize - 2 * lines;
    // The join needs many `d` to pool. The tree and the bins need many sets of rows, to share their first queens.
    match (size, black_queens) {
        (..=18, ..=10) => [2, 2, ALL],
        (..=18, _) => [1, ALL, ALL],
        (..=22, ..=12) => [1, 1, ALL],
        (20, _) => [1, ALL, 4],
        (24, ..=12) => [1, 1, 20],
        (..=24, _) => [1, ALL, 2],
        (26, _) => [1, ALL, 1],
        (_, ..=14) => [5, 6, 1],
        _ => [1, 32, 1],
    }
}

/// The places of the sets of some necklaces.
fn between(starts: &[usize], necklaces: Range<usize>) -> Range<usize> {
    starts[necklaces.start]..starts[necklaces.end]
}

/// How many necklaces begin before a place.
fn before(starts: &[usize], place: usize) -> usize {
    starts.partition_point(|&start| start < place)
}
