//! What the host and the device exchange. `kernel/layout.h` has the same structures.

use bytemuck::{Pod, Zeroable};

use crate::count::plan::Plan;

const MAX_SIZE: usize = Plan::MAX_SIZE as usize;
pub(super) const MAX_SLOTS: usize = 16;
pub(super) const MAX_MEMBERS: usize = 4;
/// The rows that a branch's members have in common beyond their stem.
pub(super) const SHARED_ROWS: usize = 3;
/// The bit of a row's first square.
pub(super) const FIRST_COLUMN: u32 = 16;
pub(super) const MAX_JOBS: usize = 1 << 15;
pub(super) const MAX_BRANCHES: usize = 1 << 13;
pub(super) const STATE_BYTES: usize = 16;

/// The kernel's first arguments, in order.
#[derive(Clone, Copy)]
pub(super) enum Buffer {
    Board,
    Queue,
    Jobs,
    Branches,
    Outcomes,
    /// Each group's lists of partial placements.
    States,
    /// White's weighted counts, from its jobs until black's.
    WhiteTable,
}

/// The squares of one row that belong to a class.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Row {
    pub open: u32,
    /// The sums, and the differences, times these are the squares that they cross.
    pub views: [u32; 2],
    /// A column, from bit 0, times these is its square's sum, and its difference.
    pub factors: [u32; 2],
}

/// What is the same for every job of a plan.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Board {
    pub size: u32,
    pub symmetry: u32,
    /// For each colour, its rows on the even columns and then, from 16, those on the odd ones. Each is at
    /// the place of its digit in a rank, so that the highest is the most central.
    pub rows: [[Row; MAX_SIZE]; 2],
    /// The plan's lists of `c`, end to end. On an even board each has its key in the upper half.
    pub even_sets: [u32; 1 << 16],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Queue {
    /// The device counts it up. All jobs before it are done when a launch ends.
    pub next_job: u32,
    pub jobs: u32,
    /// No job starts once the most `steps` of any lane have reached the `budget`.
    pub budget: u32,
    pub steps: u32,
    pub states_per_group: u32,
}

/// An `a` or a `b`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Half {
    pub rank: u32,
    /// Twice its key, and 1 more if it stands for its complement as a leader, as it mostly does.
    pub key: u32,
    /// Its place in its family.
    pub place: u32,
}

/// Sets of rows on the even columns, its members, that differ only in their last row.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Branch {
    pub shared_rows: [Row; SHARED_ROWS],
    pub last_rows: [Row; MAX_MEMBERS],
    pub members: [Half; MAX_MEMBERS],
    pub member_count: u32,
}

/// How often the pipeline's stages run, each at least once.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pace {
    /// Turns of the lower stages, in each round of the top one.
    pub turns: u32,
    /// The most leaves of a member that such a turn tallies: 1, 2 or 3.
    pub tallies: u32,
}

/// One colour and one `d`, with a few sets of rows on the odd columns, the slots, and the branches of a stem.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    /// Comes back in the outcome, so that one left over from an earlier job is noticed.
    pub serial: u32,
    pub colour: u32,
    /// This colour's odd columns, and the key of `d`.
    pub odd_columns: u32,
    pub odd_key: u32,
    /// The rows that all its branches have in common, as a rank.
    pub stem: u32,
    pub first_branch: u32,
    pub branch_count: u32,
    /// Its `c`, in [`Board::even_sets`].
    pub first_set: u32,
    pub set_count: u32,
    /// Where its part's cells begin in white's table, and how far on each further place is.
    pub first_cell: u32,
    pub slot_stride: u32,
    pub member_stride: u32,
    pub pace: Pace,
    pub slot_count: u32,
    pub slots: [Half; MAX_SLOTS],
}

/// Long numbers are sums of limbs, each worth 2^16 of the one before.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outcome {
    pub serial: u32,
    /// Lanes that saw a cell of white's table wrap.
    pub overflows: u32,
    pub sum: [u32; 6],
}

impl Outcome {
    /// The job's sum, or why it cannot be trusted.
    pub(super) fn sum_of(&self, job: &Job) -> Result<u128, &'static str> {
        if self.serial != job.serial {
            Err("it left a job undone")
        } else if self.overflows != 0 {
            Err("one colour has more placements than a 32-bit table entry holds")
        } else {
            Ok(self.sum.iter().rfold(0, |sum, &limb| (sum << 16) + u128::from(limb)))
        }
    }
}
