//! The arguments of each technique, and what they find in a position.

use std::ops::ControlFlow::{self, Continue};

use super::bits::{add, ones, squares};
use super::counting::Share;
use super::position::{Groups, Kind, MAX_SIZE, Position, Squares};
use super::room::{fits, needed};
use super::technique::Technique;
use crate::Square;

/// Where to look. It can be [applied](Position::apply) again in another position.
#[derive(Clone, Copy)]
pub(super) enum Argument {
    /// A group has no open square to spare.
    Forced(Groups),
    /// A group, or two neighbouring lines, must have room for their queens.
    Room(Groups),
    /// The groups of a kind that lie within these need all their queens.
    Confined(Kind, Groups),
    /// A region must have room for its share of some lines.
    Share(Share),
    /// A queen on a square forces others until a group has no room.
    Trial(Square),
    /// A search has ruled out a square.
    Search(Square),
    /// A square of a group is picked.
    Choice(Groups, Square),
}

#[expect(clippy::large_enum_variant, reason = "nearly every finding is progress, and none is stored")]
pub(super) enum Finding {
    /// Some open squares that hold no queen, and some that must.
    Progress {
        struck: Squares,
        queens: Squares,
    },
    Contradiction,
}

pub(super) type Visit<'a> = &'a mut dyn FnMut(Argument, &Finding) -> ControlFlow<()>;

const NONE: Squares = [0; MAX_SIZE];

fn only(square: Square) -> Squares {
    let mut set = NONE;
    add(&mut set, square);
    set
}

impl Position<'_> {
    /// Visits each argument of a technique that finds something.
    pub(super) fn find(&self, technique: Technique, visit: Visit) -> ControlFlow<()> {
        let mut offer = |argument| self.apply(argument).map_or(Continue(()), |found| visit(argument, &found));
        match technique {
            Technique::Forced => {
                let mut sets = [[0; 3]; 2];
                self.each_group(|choices, kind, number| {
                    if choices < 2 {
                        sets[usize::from(choices)][kind as usize] |= 1 << number;
                    }
                });
                for (sets, &kind) in
                    sets.iter().flat_map(|sets| std::iter::repeat(sets).zip(self.layout.kinds()))
                {
                    ones(sets[kind as usize])
                        .try_for_each(|number| offer(Argument::Forced(Groups(kind, 1 << number))))?;
                }
                Continue(())
            }
            Technique::ConfinedOne => self.each_confined(1..=1, &mut offer),
            Technique::ConfinedTwo => self.each_confined(2..=2, &mut offer),
            Technique::ConfinedMany => self.each_confined(3..=MAX_SIZE as u32, &mut offer),
            Technique::Covering => self.tightest_first().map(Argument::Room).try_for_each(offer),
            Technique::Blocks => [Kind::Row, Kind::Column].into_iter().try_for_each(|kind| {
                let firsts = ones(self.unfilled(kind) & self.unfilled(kind) >> 1);
                firsts.map(|first| Argument::Room(Groups(kind, 3 << first))).try_for_each(&mut offer)
            }),
            Technique::Counting => self.each_share(visit),
            Technique::Trial => self.open_squares().map(Argument::Trial).try_for_each(offer),
        }
    }

    pub(super) fn apply(&self, argument: Argument) -> Option<Finding> {
        match argument {
            Argument::Forced(group) => {
                let needs = self.needs(group) as usize;
                match self.squares_of(group).take(needs + 1).count() {
                    open if open < needs => Some(Finding::Contradiction),
                    open if open == needs => self.progress(NONE, self.area(group)),
                    _ => None,
                }
            }
            Argument::Room(groups) => self.make_room(&self.area(groups), self.needs(groups), NONE),
            Argument::Confined(kind, within) => self.confine(kind, within),
            Argument::Share(share) => self.apply_share(share, &self.tally(share.lines)),
            Argument::Trial(square) => self.follow(square).and_then(|_| self.progress(only(square), NONE)),
            Argument::Search(square) => self.is_open(square).then(|| self.progress(only(square), NONE))?,
            Argument::Choice(_, square) => self.progress(NONE, only(square)),
        }
    }

    pub(super) fn progress(&self, struck: Squares, queens: Squares) -> Option<Finding> {
        let is_news = (0..self.layout.size).any(|row| struck[row] | queens[row] != 0);
        is_news.then_some(Finding::Progress { struck, queens })
    }

    /// What follows if an area holds at least so many queens, beside the squares that are `struck` anyway.
    pub(super) fn make_room(&self, area: &Squares, queens: u32, mut struck: Squares) -> Option<Finding> {
        let rows = &area[..self.layout.size];
        if !fits(rows, queens) {
            return Some(Finding::Contradiction);
        }
        struck
            .iter_mut()
            .zip(&self.crowding(area, queens)[..rows.len()])
            .for_each(|(all, more)| *all |= more);
        // With one star, a square that is needed is the group's last, which is simply forced.
        self.progress(struck, if self.layout.stars > 1 { needed(rows, queens) } else { NONE })
    }

    /// The unfilled groups.
    pub(super) fn tightest_first(&self) -> impl Iterator<Item = Groups> + use<> {
        let mut groups = Vec::with_capacity(3 * self.layout.size);
        self.each_group(|choices, kind, number| groups.push((choices, kind, number as u8)));
        groups.sort_by_key(|&(choices, ..)| choices);
        groups.into_iter().map(|(_, kind, number)| Groups(kind, 1 << number))
    }

    /// The queens that one on an open square forces, and the group that they leave no room, if they do.
    pub(super) fn follow(&self, mut queen: Square) -> Option<(Vec<Square>, Groups)> {
        let (mut position, mut forced) = (self.is_open(queen).then(|| self.clone())?, Vec::new());
        loop {
            position.place(queen);
            let next = match position.tightest()? {
                (group, 0) => Err(group),
                (group, 1) => Ok(position.squares_of(group).next()?),
                _ if self.layout.stars == 1 => return None,
                _ => position.tightest_first().find_map(|group| position.needed_in(group))?,
            };
            match next {
                Ok(next) => queen = next,
                Err(group) => return Some((forced, group)),
            }
            forced.push(queen);
        }
    }

    /// A square that a group cannot do without, or else the group if it has no room anyway.
    fn needed_in(&self, group: Groups) -> Option<Result<Square, Groups>> {
        let needs = Some(self.needs(group)).filter(|&needs| needs > 1)?;
        let area = &self.area(group)[..self.layout.size];
        if fits(area, needs) {
            squares(&needed(area, needs)[..area.len()]).next().map(Ok)
        } else {
            Some(Err(group))
        }
    }
}
