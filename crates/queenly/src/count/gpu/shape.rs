//! How a launch is laid over a device.

use super::layout::{MAX_SETS, Pace};

/// The kernel is compiled for no more lanes to a group, and a multiprocessor is given about as many in all.
pub(super) const MAX_LANES: usize = 512;
pub(super) const MAX_GROUPS_PER_PROCESSOR: usize = 4;

/// What a device allows this kernel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub processors: usize,
    pub lanes: usize,
    /// The local memory that the groups on a multiprocessor share.
    pub local_bytes: usize,
    /// What each group takes of it beside its table.
    pub overhead_bytes: usize,
    pub table_bytes: usize,
}

impl Limits {
    pub(super) fn groups(self) -> usize {
        self.processors * MAX_GROUPS_PER_PROCESSOR
    }
}

/// The user's choices. None changes a sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tuning {
    pub lanes: Option<usize>,
    /// For each multiprocessor.
    pub groups: Option<usize>,
    /// Turns of the pipeline's last stages for each turn of the middle ones.
    pub pace: Option<usize>,
}

impl Tuning {
    /// The pace for a colour with this many more queens than the other. The more crowded the colour, the
    /// fewer of its states reach the last rows.
    pub(super) fn pace(self, surplus: i32) -> Pace {
        let (middle, bottom) = match surplus {
            ..=-3 => (4, 4),
            -2..=0 => (3, 3),
            1 => (3, 2),
            2..=4 => (4, 1),
            5..=7 => (2, 1),
            8.. => (1, 1),
        };
        Pace { middle, bottom: self.pace.map_or(bottom, |turns| turns as u32) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub groups: usize,
    pub lanes: usize,
    /// The most `d` in a job.
    pub sets: usize,
    pub table_bytes: usize,
}

impl Shape {
    /// By default two groups share a multiprocessor, so that one works while the other is at a barrier.
    pub(super) fn new(limits: Limits, tuning: Tuning, size: u32) -> Result<Self, String> {
        let set_bytes = size_of::<u32>() << (size.div_ceil(2) - 1);
        let room = |groups: usize| {
            (limits.local_bytes / groups).saturating_sub(limits.overhead_bytes).min(limits.table_bytes)
        };
        let Some(groups) = (1..=tuning.groups.unwrap_or(2)).rfind(|&groups| room(groups) >= set_bytes) else {
            let (needed, room) = (set_bytes / 1024, room(1) / 1024);
            return Err(format!(
                "too little memory: size {size} needs a table of {needed} KiB in a group's local memory, \
                 and there is room for {room} KiB"
            ));
        };
        let lanes = tuning.lanes.unwrap_or((MAX_LANES / groups).next_power_of_two().min(limits.lanes));
        if lanes > limits.lanes {
            return Err(format!("a group can have {} lanes here, not {lanes}", limits.lanes));
        }
        let sets = (room(groups) / set_bytes).min(MAX_SETS);
        Ok(Self { groups: groups * limits.processors, lanes, sets, table_bytes: sets * set_bytes })
    }
}
