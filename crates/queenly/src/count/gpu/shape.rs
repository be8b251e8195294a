//! How a launch is laid over a device.

use super::layout::{
    Board, Branch, Buffer, Job, MAX_BRANCHES, MAX_JOBS, MAX_MEMBERS, MAX_SLOTS, Outcome, Pace, Queue,
    STATE_BYTES,
};
use crate::count::run::thresholds::slot_branches_per_job;

/// The kernel is compiled for no more lanes to a group, and a multiprocessor is given about as many in all.
pub(super) const MAX_LANES: usize = 640;
pub(super) const MAX_GROUPS_PER_PROCESSOR: usize = 4;

/// What a device allows this kernel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub processors: usize,
    pub lanes: usize,
    /// The local memory that the groups on a multiprocessor share, or as much of it as is known.
    pub local_bytes: usize,
    /// What each group takes of it beside its table.
    pub overhead_bytes: usize,
    pub table_bytes: usize,
    pub memory_bytes: usize,
}

impl Limits {
    /// A stream's lists take this much, and its table of white twice as much.
    fn list_bytes(self) -> usize {
        // Even the least leaves room in each of 28 lists for the children of two states.
        (self.memory_bytes / 24 / self.processors).clamp(128 << 10, 2 << 20) * self.processors
    }

    pub(super) fn buffer_bytes(self) -> [usize; 7] {
        let mut bytes = [0; 7];
        bytes[Buffer::Board as usize] = size_of::<Board>();
        bytes[Buffer::Queue as usize] = size_of::<Queue>();
        bytes[Buffer::Jobs as usize] = MAX_JOBS * size_of::<Job>();
        bytes[Buffer::Branches as usize] = MAX_BRANCHES * size_of::<Branch>();
        bytes[Buffer::Outcomes as usize] = MAX_JOBS * size_of::<Outcome>();
        bytes[Buffer::States as usize] = self.states() * STATE_BYTES;
        bytes[Buffer::WhiteTable as usize] = self.white_cells() * size_of::<u32>();
        bytes
    }

    pub(super) fn states(self) -> usize {
        self.list_bytes() / STATE_BYTES
    }

    pub(super) fn white_cells(self) -> usize {
        (2 * self.list_bytes() / size_of::<u32>()).min(1 << 30)
    }
}

/// The user's choices. None changes a sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tuning {
    pub lanes: Option<usize>,
    /// For each multiprocessor.
    pub groups: Option<usize>,
    /// Turns in a round of the pipeline.
    pub pace: Option<usize>,
}

impl Tuning {
    /// The pace for a colour of so many queens. The more crowded, the fewer of its states reach the last rows.
    /// Each pace took the fewest instructions for a leaf, in a simulation of one lane at n = 22 to 30.
    pub(super) fn pace(self, size: u32, queens: u32) -> Pace {
        let (turns, tallies) = match 100 * queens / size {
            ..48 => (3, 3),
            48..51 => (3, 2),
            51..54 => (2, 2),
            54..58 => (2, 1),
            58.. => (1, 1),
        };
        Pace { turns: self.pace.map_or(turns, |turns| turns as u32), tallies }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub groups: usize,
    pub lanes: usize,
    /// The most members of a branch, and the most slots and branches of a job.
    pub members: usize,
    pub slots: usize,
    pub branches: usize,
    /// A member has a table for each slot, and one cell in which idle lanes tally.
    pub member_cells: usize,
}

impl Shape {
    /// By default two groups share a multiprocessor, so that one works while the other is at a barrier.
    /// But the members of a branch, who share its work, come first.
    pub(super) fn new(
        limits: Limits,
        tuning: Tuning,
        size: u32,
        most_members: usize,
    ) -> Result<Self, String> {
        let cells = 1 << (size.div_ceil(2) - 1);
        let table_bytes = cells * size_of::<u32>();
        let room = |groups: usize| {
            let room = (limits.local_bytes / groups).saturating_sub(limits.overhead_bytes);
            room.min(limits.table_bytes).saturating_sub(MAX_MEMBERS * size_of::<u32>())
        };
        let members = most_members.min(room(1) / table_bytes);
        if members == 0 {
            let (needed, room) = (table_bytes / 1024, room(1) / 1024);
            return Err(format!(
                "too little memory: size {size} needs a table of {needed} KiB in a group's local memory, \
                 and there is room for {room} KiB"
            ));
        }
        let slots = |groups: usize| room(groups) / (members * table_bytes);
        let groups = (1..=tuning.groups.unwrap_or(2)).rfind(|&groups| slots(groups) > 0).unwrap_or(1);
        let lanes = tuning.lanes.unwrap_or((MAX_LANES / groups / 32 * 32).min(limits.lanes));
        if lanes > limits.lanes {
            return Err(format!("a group can have {} lanes here, not {lanes}", limits.lanes));
        }
        let most = slot_branches_per_job(size);
        let slots = slots(groups).min(MAX_SLOTS).min(most.div_ceil(32));
        // OpenCL tells only what one group may have, and a multiprocessor mostly holds several such. Groups that
        // do not fit merely wait, and then find the queue empty, so there are always enough to fill it.
        let groups =
            tuning.groups.unwrap_or(MAX_LANES.div_ceil(lanes).clamp(groups, MAX_GROUPS_PER_PROCESSOR));
        let (groups, branches) = (groups * limits.processors, most / slots);
        Ok(Self { groups, lanes, members, slots, branches, member_cells: slots * cells + 1 })
    }

    pub(super) fn table_bytes(self) -> usize {
        self.members * self.member_cells * size_of::<u32>()
    }
}
