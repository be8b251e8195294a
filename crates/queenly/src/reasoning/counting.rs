//! Counting over neighbouring lines and the regions that cross them.
//!
//! A region can put no more queens in some lines than it has room for there, and must put there those that it has
//! no room for elsewhere. What the other regions can or must put there then bounds its own share.

use std::ops::ControlFlow::{self, Continue};

use super::arguments::{Argument, Finding, Visit};
use super::bits::ones;
use super::position::{Groups, Kind, MAX_SIZE, Position, Squares};
use super::room::room;

/// The part of a region that is inside some lines, or the part outside.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub lines: Groups,
    pub region: usize,
    pub is_inside: bool,
}

/// What the regions put in some lines.
pub(super) struct Tally {
    /// What the lines need.
    pub needs: u32,
    /// For each region, the least and the most.
    bounds: [[u8; 2]; MAX_SIZE],
    sums: [u32; 2],
}

impl Tally {
    /// The regions that can put a queen in the lines if the share is inside, and otherwise those that must.
    pub(super) fn counted(&self, share: Share) -> u64 {
        let counts = |bounds: &[u8; 2]| u64::from(bounds[usize::from(share.is_inside)] > 0);
        self.bounds.iter().rfold(0, |set, bounds| set << 1 | counts(bounds))
    }

    /// The most that the other regions put in the lines if the share is inside, and otherwise the least.
    pub(super) fn others(&self, share: Share) -> u32 {
        let side = usize::from(share.is_inside);
        self.sums[side] - u32::from(self.bounds[share.region][side])
    }
}

impl Position<'_> {
    pub(super) fn each_share(&self, visit: Visit) -> ControlFlow<()> {
        for width in 1..self.layout.size {
            for kind in [Kind::Row, Kind::Column] {
                let unfilled = self.unfilled(kind);
                for first in ones(unfilled & unfilled >> (width - 1)) {
                    let lines = Groups(kind, ((1 << width) - 1) << first & unfilled);
                    let tally = self.tally(lines);
                    for region in ones(self.unfilled(Kind::Region)) {
                        for share in [true, false].map(|is_inside| Share { lines, region, is_inside }) {
                            if let Some(found) = self.apply_share(share, &tally) {
                                visit(Argument::Share(share), &found)?;
                            }
                        }
                    }
                }
            }
        }
        Continue(())
    }

    pub(super) fn tally(&self, lines: Groups) -> Tally {
        let mut tally = Tally { needs: self.needs(lines), bounds: [[0; 2]; MAX_SIZE], sums: [0; 2] };
        let (size, in_lines) = (self.layout.size, self.area(lines));
        let [mut inside, mut outside] = [[0; MAX_SIZE]; 2];
        for region in ones(self.unfilled(Kind::Region)) {
            let (need, whole, mut any) = (self.need(Kind::Region, region), self.layout.region(region), 0);
            for row in 0..size {
                inside[row] = whole[row] & in_lines[row];
                outside[row] = whole[row] & self.open[row] & !in_lines[row];
                any |= inside[row];
            }
            if any != 0 {
                let bounds = [need - room(&outside[..size], need), room(&inside[..size], need)];
                tally.bounds[region] = bounds.map(|bound| bound as u8);
                tally.sums = [0, 1].map(|side| tally.sums[side] + bounds[side]);
            }
        }
        tally
    }

    /// How many queens a share has at least.
    pub(super) fn least_of(&self, share: Share, tally: &Tally) -> u32 {
        match share.is_inside {
            true => tally.needs.saturating_sub(tally.others(share)),
            false => {
                (self.need(Kind::Region, share.region) + tally.others(share)).saturating_sub(tally.needs)
            }
        }
    }

    pub(super) fn apply_share(&self, share: Share, tally: &Tally) -> Option<Finding> {
        let (least, need) = (self.least_of(share, tally), self.need(Kind::Region, share.region));
        let [must, can] = tally.bounds[share.region].map(u32::from);
        // What the region's own room shows is left to the simpler argument.
        if can == 0 || least <= if share.is_inside { must } else { need - can } {
            return None;
        }
        if least > need {
            return Some(Finding::Contradiction);
        }
        let (mut part, in_lines) =
            (self.area(Groups(Kind::Region, 1 << share.region)), self.area(share.lines));
        let mut rest: Squares = [0; MAX_SIZE];
        for row in 0..self.layout.size {
            let other_side = if share.is_inside { !in_lines[row] } else { in_lines[row] };
            rest[row] = if least == need { part[row] & other_side } else { 0 };
            part[row] &= !other_side;
        }
        self.make_room(&part, least, rest)
    }
}
