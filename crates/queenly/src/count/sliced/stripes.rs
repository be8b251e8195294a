//! The placements on the odd columns, grouped by their central queens and bit-sliced.

use bytemuck::{Pod, Zeroable};

use super::shelf::Bytes;
use crate::count::class::{Diagonals, Placement, Row};

/// Bytes to a plane.
pub(super) const LANES: usize = 64;
/// Placements to a lane.
const SLOTS: usize = 8;

/// One bit for each placement of a stripe.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Plane(pub [u32; LANES / 4]);

impl Plane {
    #[inline(always)]
    pub(super) fn lanes(&self) -> &[u8; LANES] {
        bytemuck::cast_ref(self)
    }

    fn lanes_mut(&mut self) -> &mut [u8; LANES] {
        bytemuck::cast_mut(self)
    }
}

/// Up to 512 placements, turned so that each diagonal has a plane of the placements that use it.
///
/// ```text
///                 lane 0    lane 1    lane 2
/// set d           0         0         3         ...
/// present         11111111  00000111  00011111
/// sum 0           00100000  00000001  00000000
/// sum 1           01001010  00000100  00010010
/// ```
///
/// The placements of a lane share their `d`, so the number of bits in a byte belongs to one table row.
pub(super) struct Stripe {
    /// Each lane's `d`, ascending.
    pub sets: Vec<u16>,
    /// Present, then a sum and a difference in turn.
    planes: Vec<Plane>,
}

impl Stripe {
    #[inline(always)]
    pub(super) fn present(&self) -> &Plane {
        &self.planes[0]
    }

    /// The two diagonals through a square.
    #[inline(always)]
    pub(super) fn through(&self, row: Row, column: u32) -> [&Plane; 2] {
        let [sum, difference] = Self::planes_through(row, column);
        [&self.planes[sum], &self.planes[difference]]
    }

    #[inline(always)]
    fn planes_through(row: Row, column: u32) -> [usize; 2] {
        [1 + 2 * (column + row.sum_shift) as usize, 2 + 2 * (column + row.difference_shift) as usize]
    }
}

/// Placements whose first queens are the same.
pub(super) struct Group {
    /// The diagonals of those queens.
    pub shared: Diagonals,
    /// The least `d` of any member.
    pub first_set: usize,
    pub members: Members,
}

pub(super) enum Members {
    Groups(Vec<Group>),
    Stripes(Vec<Stripe>),
}

pub(crate) fn knob(name: &str, default: usize) -> usize {
    static K: std::sync::OnceLock<std::collections::HashMap<String, String>> = std::sync::OnceLock::new();
    K.get_or_init(|| std::env::vars().collect()).get(name).map_or(default, |v| v.parse().unwrap())
}

impl Group {
    /// `placements` are in the order of their columns.
    pub(super) fn new(size: u32, rows: &[Row], placements: &[Placement]) -> Self {
        let sets = placements.iter().map(|placement| placement.set() + 1).max().unwrap_or(0);
        Builder { size, rows, per_set: vec![0; sets] }.group(0, Diagonals::default(), placements)
    }
}

struct Builder<'a> {
    size: u32,
    rows: &'a [Row],
    per_set: Vec<usize>,
}

impl Builder<'_> {
    fn group(&mut self, depth: usize, shared: Diagonals, placements: &[Placement]) -> Group {
        self.per_set.fill(0);
        for placement in placements {
            self.per_set[placement.set()] += 1;
        }
        let first_set = self.per_set.iter().position(|&count| count > 0).unwrap_or(0);
        let sets = self.per_set.iter().filter(|&&count| count > 0).count();
        // Smaller groups meet shorter streams, but leave more of their lanes and vectors empty.
        let splits =
            depth + 1 < self.rows.len() && placements.len() >= (knob("T1", 12) * sets).max(knob("T2", 1000));
        let members = if splits {
            let parts = placements.chunk_by(|a, b| a.column(depth) == b.column(depth));
            let row = self.rows[depth];
            Members::Groups(
                parts
                    .map(|part| self.group(depth + 1, row.place(part[0].column(depth), shared), part))
                    .collect(),
            )
        } else {
            Members::Stripes(self.stripes(depth, placements))
        };
        Group { shared, first_set, members }
    }

    /// The first `depth` queens are left out of the planes: the stream is already clear of them.
    fn stripes(&mut self, depth: usize, placements: &[Placement]) -> Vec<Stripe> {
        let mut lane_sets = Vec::new();
        let next_slot = &mut self.per_set;
        for (set, count) in next_slot.iter_mut().enumerate() {
            let lanes = std::mem::replace(count, lane_sets.len() * SLOTS).div_ceil(SLOTS);
            lane_sets.extend(std::iter::repeat_n(set as u16, lanes));
        }
        let empty = |sets: &[u16]| Stripe {
            sets: sets.to_vec(),
            planes: vec![Plane::zeroed(); 1 + 2 * self.size as usize],
        };
        let mut stripes: Vec<Stripe> = lane_sets.chunks(LANES).map(empty).collect();
        for placement in placements {
            let slot = next_slot[placement.set()];
            next_slot[placement.set()] += 1;
            let planes = &mut stripes[slot / SLOTS / LANES].planes[..];
            let (lane, bit) = (slot / SLOTS % LANES, 1 << (slot % SLOTS));
            planes[0].lanes_mut()[lane] |= bit;
            for (number, &row) in self.rows.iter().enumerate().skip(depth) {
                for plane in Stripe::planes_through(row, placement.column(number)) {
                    planes[plane].lanes_mut()[lane] |= bit;
                }
            }
        }
        stripes
    }
}

impl Bytes for Group {
    fn bytes(&self) -> usize {
        match &self.members {
            Members::Groups(groups) => groups.iter().map(Bytes::bytes).sum(),
            Members::Stripes(stripes) => stripes.iter().map(|stripe| (stripe.planes.len() + 3) * LANES).sum(),
        }
    }
}
