//! Sorts the sliced class's placements into groups by their most central queens.

use std::ops::Range;

use super::stripes::{LANES, SLOTS, Stripes, count_sets, stripes_after};
use crate::count::class::{Diagonals, Placement, Row};
use crate::count::factor::Factor;
use crate::count::shelf::Bytes;
use crate::count::tile::place_in;

// Measured times, with one streamed placement meeting 32 lanes as the unit.
const FILTER_A_PLACEMENT: f64 = 0.25;
const MOVE_A_COUNT: f64 = 0.1;
const PREPARE_A_STRIPE: f64 = 300.0;

/// A tree of groups and the stripes at its leaves.
pub(super) struct Sliced {
    pub root: Group,
    pub stripes: Stripes,
}

/// Placements whose first queens are the same.
pub(super) struct Group {
    /// The diagonals of those queens.
    pub shared: Diagonals,
    /// The least column set of any member.
    pub first_set: usize,
    pub members: Members,
}

pub(super) enum Members {
    Groups(Vec<Group>),
    Stripes(Range<usize>),
}

impl Group {
    pub(super) fn is_leaf(&self) -> bool {
        matches!(self.members, Members::Stripes(_))
    }
}

impl Sliced {
    /// Groups a pool's `placements`, whose members' lists stop at `ends`, to suit streams of this many `cells`.
    pub(super) fn new(
        size: u32,
        factor: &Factor,
        placements: &[Placement],
        ends: &[usize],
        cells: usize,
    ) -> Self {
        let (streamed, sets) = (factor.even, factor.odd_sets.len() * factor.odd.len());
        // The symmetry of an even board drops some cells, and one more row has 2.5 times the placements.
        let (cells, longer) = match size % 2 {
            0 => (cells * 4 / 5, 1.0),
            _ => (cells, if streamed.rows.len() > factor.odd[0].rows.len() { 2.5 } else { 1.0 }),
        };
        let listed: usize = factor
            .odd
            .iter()
            .map(|class| (factor.odd_sets.start..factor.odd_sets.end.min(class.useful_sets)).len())
            .sum();
        let stream = (cells * placements.len()) as f64 / listed.max(1) as f64 * longer;
        // Queens crowd on the longer diagonals, as if there were only 0.7 n in each direction.
        let survival = (1.0 - streamed.rows.len() as f64 / (0.7 * f64::from(size))).powi(2);
        let mut sorter =
            Sorter { cells: cells as f64, survival, per_set: vec![0; sets], leaves: vec![], stripes: 0 };
        let starts = [0].iter().chain(ends);
        let parts = factor
            .odd
            .iter()
            .zip(starts.zip(ends))
            .map(|(class, (&start, &end))| (&class.rows[..], &placements[start..end]));
        let root = sorter.group(0, Diagonals::default(), parts.unzip(), stream);
        let mut stripes = Stripes::with_capacity(size, sorter.stripes);
        for placements in sorter.leaves {
            stripes.add(&placements, &mut sorter.per_set);
        }
        Self { root, stripes }
    }
}

/// For some members of the pool: their rows, and some of their placements in the order of their columns.
type Parts<'a> = (Vec<&'a [Row]>, Vec<&'a [Placement]>);

struct Sorter<'a> {
    cells: f64,
    /// The share of a stream that one more queen leaves.
    survival: f64,
    per_set: Vec<usize>,
    leaves: Vec<Vec<&'a [Placement]>>,
    stripes: usize,
}

impl<'a> Sorter<'a> {
    /// The group will meet streams of about this length.
    fn group(
        &mut self,
        depth: usize,
        shared: Diagonals,
        (rows, placements): Parts<'a>,
        stream: f64,
    ) -> Group {
        count_sets(&placements, &mut self.per_set);
        let first_set = self.per_set.iter().position(|&count| count > 0).unwrap_or(0);
        let lanes = self.per_set.iter().map(|count| count.div_ceil(SLOTS)).sum();
        let members = if depth + 1 < rows[0].len() && self.splitting_pays(depth, shared, &rows, lanes, stream)
        {
            let (mut keys, mut parts) = (Vec::new(), Vec::<Parts>::new());
            for (rows, mut rest) in rows.into_iter().zip(placements) {
                while let Some(column) = rest.first().map(|first| first.column(depth)) {
                    let part;
                    (part, rest) =
                        rest.split_at(rest.partition_point(|placement| placement.column(depth) == column));
                    let place = place_in(&mut keys, rows[depth].place(column, shared));
                    parts.resize_with(keys.len(), Parts::default);
                    parts[place].extend([(rows, part)]);
                }
            }
            let stream = stream * self.survival;
            Members::Groups(
                keys.into_iter()
                    .zip(parts)
                    .map(|(shared, parts)| self.group(depth + 1, shared, parts, stream))
                    .collect(),
            )
        } else {
            let stripes = stripes_after(self.stripes, lanes);
            self.stripes = stripes.end;
            self.leaves.push(placements);
            Members::Stripes(stripes)
        };
        Group { shared, first_set, members }
    }

    /// Smaller groups meet shorter streams, but each filters its own, and leaves more slots empty.
    fn splitting_pays(
        &self,
        depth: usize,
        shared: Diagonals,
        rows: &[&[Row]],
        lanes: usize,
        stream: f64,
    ) -> bool {
        let time = |lanes: f64, stream: f64| {
            (lanes / 32.0 + 0.5) * stream
                + lanes * self.cells * MOVE_A_COUNT
                + (lanes / LANES as f64 + 0.5) * PREPARE_A_STRIPE
        };
        let mut next_rows = Vec::new();
        rows.iter().for_each(|rows| _ = place_in(&mut next_rows, rows[depth]));
        let squares = |row: &Row| row.safe_squares(shared).count_ones().saturating_sub(depth as u32).max(1);
        let parts = f64::from(next_rows.iter().map(squares).sum::<u32>());
        // A set's placements go to as many parts as it has columns left, and half fill a last lane in each.
        let columns_left = (rows[0].len() - depth) as f64;
        let split_lanes = |&count: &usize| {
            (count as f64 / SLOTS as f64 + 0.45 * columns_left).max(0.8 * columns_left).min(count as f64)
        };
        let split_lanes: f64 = self.per_set.iter().map(split_lanes).sum();
        parts * (stream * FILTER_A_PLACEMENT + time(split_lanes / parts, stream * self.survival))
            < time(lanes as f64, stream)
    }
}

impl Bytes for Sliced {
    fn bytes(&self) -> usize {
        self.stripes.bytes()
    }
}
