//! An argument and its finding as a step to show.

use super::arguments::{Argument, Finding};
use super::bits::{ones, squares};
use super::counting::Share;
use super::position::{Groups, Kind, Position};
use super::{Group, Squeeze, Step};
use crate::Letter;

impl Position<'_> {
    /// The step of an argument that finds something here. It is then taken.
    pub(super) fn step(&mut self, argument: Argument) -> Step {
        let finding = self.apply(argument).expect("the argument was found in this position");
        let step = match &finding {
            Finding::Contradiction => self.contradiction(argument),
            Finding::Progress { struck, .. } => {
                let struck = || Squeeze::Struck(squares(&struck[..self.layout.size]).collect());
                self.progress_step(argument, finding.queen().map_or_else(struck, Squeeze::Queen))
            }
        };
        self.take(&finding);
        step
    }

    fn named(&self, Groups(kind, set): Groups) -> Vec<Group> {
        let group = |number: usize| match kind {
            Kind::Region => Group::Region(number as u32, Letter(self.layout.letters[number])),
            Kind::Row => Group::Row(number as u32),
            Kind::Column => Group::Column(number as u32),
        };
        ones(set).map(group).collect()
    }

    fn progress_step(&self, argument: Argument, outcome: Squeeze) -> Step {
        let one = |group| self.named(group)[0];
        match (argument, outcome) {
            (Argument::Forced(group), Squeeze::Queen(queen)) => {
                Step::Forced { group: one(group), needs: self.needs(group), queen }
            }
            (Argument::Room(group), Squeeze::Struck(struck)) if self.needs(group) == 1 => {
                Step::Covering { group: one(group), struck }
            }
            (Argument::Room(groups) | Argument::Forced(groups), outcome) => {
                Step::Blocks { groups: self.named(groups), needs: self.needs(groups), outcome }
            }
            (Argument::Confined(kind, within), Squeeze::Struck(struck)) => {
                let groups = self.named(self.lying_in(kind, within));
                Step::Confined { groups, within: self.named(within), needs: self.needs(within), struck }
            }
            (Argument::Confined(..), Squeeze::Queen(_)) => unreachable!("confining only rules out squares"),
            (Argument::Share(share), outcome) => self.counting_step(share, outcome),
            (Argument::Trial(struck), _) => {
                let (forced, empty) = self.follow(struck).expect("the trial has just failed");
                Step::Trial { struck, forced, empty: one(empty), stars: self.layout.stars.into() }
            }
            (Argument::Search(struck), _) => Step::Search { struck },
            (Argument::Choice(group, queen), _) => Step::Choice { group: one(group), queen },
        }
    }

    fn counting_step(&self, share: Share, outcome: Squeeze) -> Step {
        let (tally, region) = (self.tally(share.lines), 1 << share.region);
        Step::Counting {
            region: self.named(Groups(Kind::Region, region))[0],
            own: self.need(Kind::Region, share.region),
            within: self.named(share.lines),
            needs: tally.needs,
            others: self.named(Groups(Kind::Region, tally.counted(share) & !region)),
            theirs: tally.others(share),
            is_inside: share.is_inside,
            least: self.least_of(share, &tally),
            outcome,
        }
    }

    fn contradiction(&self, argument: Argument) -> Step {
        let (groups, within) = match argument {
            Argument::Confined(kind, within) => (self.lying_in(kind, within), Some(within)),
            Argument::Share(share) if share.is_inside => (share.lines, None),
            Argument::Share(share) => {
                (Groups(Kind::Region, self.tally(share.lines).counted(share)), Some(share.lines))
            }
            Argument::Forced(groups) | Argument::Room(groups) => (groups, None),
            _ => unreachable!("trials and choices always make progress"),
        };
        let within = within.map(|within| self.named(within)).unwrap_or_default();
        Step::Contradiction { groups: self.named(groups), within, needs: self.needs(groups) }
    }
}
