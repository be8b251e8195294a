//! What the host and the device exchange. `kernel/layout.h` has the same structures.

use bytemuck::{Pod, Zeroable};

use crate::count::lines::{Lines, Parity};
use crate::count::plan::{Plan, RowSet};
use crate::count::weights::Symmetry;

const MAX_SIZE: usize = Plan::MAX_SIZE as usize;
/// The most `d` in a job.
pub(super) const MAX_SETS: usize = 64;
pub(super) const MAX_JOBS: usize = 1 << 17;
pub(super) const SEEDS_PER_GROUP: usize = 1 << 14;
const SEED_BYTES: usize = 16;

/// The kernel's arguments, in order.
#[derive(Clone, Copy)]
pub(super) enum Buffer {
    Board,
    Queue,
    Jobs,
    Outcomes,
    Seeds,
}

impl Buffer {
    /// The length of each, for launches of up to this many groups.
    pub(super) fn lengths(groups: usize) -> [usize; 5] {
        let mut bytes = [0; 5];
        bytes[Self::Board as usize] = size_of::<Board>();
        bytes[Self::Queue as usize] = size_of::<Queue>();
        bytes[Self::Jobs as usize] = MAX_JOBS * size_of::<Job>();
        bytes[Self::Outcomes as usize] = MAX_JOBS * size_of::<Outcome>();
        bytes[Self::Seeds as usize] = groups * SEEDS_PER_GROUP * SEED_BYTES;
        bytes
    }
}

/// What is the same for every job of a plan. Rows are in order from the centre outwards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Board {
    size: u32,
    symmetry: u32,
    odd_rows: u32,
    row_numbers: [u32; MAX_SIZE],
    /// Each row's open even columns and open odd columns.
    open: [[u32; 2]; MAX_SIZE],
    /// The plan's lists of `d`, end to end, each set [`with_reversal`].
    sets: [u32; 1 << 16],
    /// On an even board, the key of each set of even lines. Otherwise zeros.
    keys: [u32; 1 << 16],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Queue {
    /// The device counts it up. All jobs before it are done when a launch ends.
    pub next_job: u32,
    pub jobs: u32,
    /// The steps after which a group takes no further job.
    pub budget: u32,
    pub seeds_per_group: u32,
}

/// How often the pipeline's stages run, each at least once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pace {
    /// Turns of the middle stages for each new seed.
    pub middle: u32,
    /// Turns of the last stages for each of those.
    pub bottom: u32,
}

/// A row set with as many `d` as fit a group's table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    /// Comes back in the outcome, so that one left over from an earlier job is noticed.
    pub serial: u32,
    /// The key that no set of a kept term passes, on an even board.
    largest_key: u32,
    odd_rows: u32,
    /// A place in [`Board::sets`].
    pub first_set: u32,
    pub sets: u32,
    /// The colour that is tallied: 0 is white.
    first_colour: u32,
    /// The rows of that colour and of the other, in the board's order.
    rows: [u32; 2],
    pace: [Pace; 2],
}

/// Long numbers are sums of limbs, each worth 2^16 of the one before.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outcome {
    pub serial: u32,
    /// Lanes that met a cell too large to take its weight.
    pub overflows: u32,
    pub sum: [u32; 6],
    /// The leaves tallied less the table's total, modulo 2^64.
    pub balance: [u32; 4],
}

impl Outcome {
    /// The job's sum, or why it cannot be trusted.
    pub(super) fn sum_of(&self, job: &Job) -> Result<u128, &'static str> {
        let value = |limbs: &[u32]| limbs.iter().rfold(0, |sum, &limb| (sum << 16) + u128::from(limb));
        if self.serial != job.serial {
            Err("it left a job undone")
        } else if self.overflows != 0 {
            Err("one colour has more placements than a 32-bit table entry holds")
        } else if value(&self.balance) as u64 != 0 {
            Err("its table does not hold every placement that it found")
        } else {
            Ok(value(&self.sum))
        }
    }
}

/// A plan in the device's terms.
pub(super) struct Translation {
    pub board: Box<Board>,
    /// Where the `d` of each size begin in [`Board::sets`].
    starts: Vec<usize>,
}

impl Translation {
    pub(super) fn new(plan: &Plan) -> Self {
        let size = plan.size();
        let mut board: Box<Board> = bytemuck::zeroed_box();
        board.size = size;
        let weights = plan.weights();
        board.symmetry = match weights.symmetry {
            Symmetry::None => 0,
            Symmetry::OddBoard => 1,
            Symmetry::EvenBoard => 2,
        };
        for set in Parity::Even.all(size).subsets().filter(|_| weights.symmetry == Symmetry::EvenBoard) {
            board.keys[set.0 as usize] = weights.key(Parity::Even, set).into();
        }
        let mut numbers: Vec<u32> = (0..size).collect();
        numbers.sort_by_key(|&row| (2 * row).abs_diff(size - 1));
        for (place, number) in numbers.into_iter().enumerate() {
            board.odd_rows |= (number % 2) << place;
            board.row_numbers[place] = number;
            board.open[place] = [Parity::Even, Parity::Odd].map(|columns| {
                columns.all(size).filter(|index| plan.open(number) >> columns.line(index) & 1 == 1).0
            });
        }
        let (mut starts, mut filled) = (Vec::new(), 0);
        for queens in 0..=size / 2 {
            starts.push(filled);
            let any_rows = RowSet { even: Lines(0), odd: Lines((1 << queens) - 1) };
            for &set in plan.column_sets(any_rows, Parity::Odd) {
                board.sets[filled] = with_reversal(set, size);
                filled += 1;
            }
        }
        Self { board, starts }
    }

    /// The job for a row set and none of its `d`. It tallies the colour with fewer queens, or the other.
    pub(super) fn job(&self, rows: RowSet, tally_other: bool, pace: impl Fn(i32) -> Pace) -> Job {
        let size = self.board.size;
        let is_white = |row: u32| [rows.even, rows.odd][row as usize % 2].0 >> (row / 2) & 1;
        let numbers = &self.board.row_numbers[..size as usize];
        let white = numbers.iter().rfold(0, |white, &row| white << 1 | is_white(row));
        let black = white ^ u32::MAX >> (32 - size);
        let black_first = (black.count_ones() < white.count_ones()) != tally_other;
        let colours = if black_first { [black, white] } else { [white, black] };
        Job {
            serial: 0,
            largest_key: self.board.keys[rows.even.0 as usize],
            odd_rows: with_reversal(rows.odd, size),
            first_set: self.starts[rows.odd.len()] as u32,
            sets: 0,
            first_colour: black_first.into(),
            rows: colours,
            pace: colours.map(|own| pace(2 * own.count_ones() as i32 - size as i32)),
        }
    }
}

/// A set of odd lines, with its reversal in the upper half.
fn with_reversal(set: Lines, size: u32) -> u32 {
    set.0 | set.reversed(Parity::Odd.all(size)).0 << 16
}
