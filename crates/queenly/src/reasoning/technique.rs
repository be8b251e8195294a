//! The ladder of techniques, and the rating that comes from climbing it.

use std::ops::ControlFlow::{Break, Continue};

use super::arguments::Finding;
use super::bits::{count, squares};
use super::position::{Groups, Kind, MAX_SIZE, Position};

/// The ways to make progress, the easiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Technique {
    /// A group has as many open squares as it needs queens.
    #[default]
    Forced,
    /// One group lies within another.
    ConfinedOne,
    /// A queen would leave a group no room, or the group has none without her.
    Covering,
    ConfinedTwo,
    ConfinedMany,
    /// As `Covering`, for two neighbouring lines. Like `Counting`, it is for several stars.
    Blocks,
    /// What each region can and must put in some neighbouring lines.
    Counting,
    Trial,
}

impl Technique {
    const ALL: [Self; 8] = [
        Self::Forced,
        Self::ConfinedOne,
        Self::Covering,
        Self::ConfinedTwo,
        Self::ConfinedMany,
        Self::Blocks,
        Self::Counting,
        Self::Trial,
    ];

    /// Those up to this one that serve with so many stars.
    pub(super) fn up_to(self, stars: u8) -> impl Iterator<Item = Self> {
        let serves = move |technique| stars > 1 || !matches!(technique, Self::Blocks | Self::Counting);
        Self::ALL.into_iter().filter(move |&technique| technique <= self && serves(technique))
    }

    /// With several stars hardly a board can start without covering, so that is level 1.
    pub(crate) fn level(self, stars: u8) -> u8 {
        let (with_one, with_several) = match self {
            Self::Forced | Self::ConfinedOne => (1, 1),
            Self::Covering => (2, 1),
            Self::ConfinedTwo => (3, 2),
            Self::ConfinedMany => (4, 2),
            Self::Blocks => (4, 3),
            Self::Counting => (4, 4),
            Self::Trial => (5, 5),
        };
        if stars == 1 { with_one } else { with_several }
    }

    /// The easiest of a level.
    pub(crate) fn easiest_of(level: u8, stars: u8) -> Self {
        Self::ALL.into_iter().find(|technique| technique.level(stars) >= level).unwrap_or(Self::Trial)
    }

    /// The hardest of a level.
    pub(crate) fn hardest_of(level: u8, stars: u8) -> Self {
        Self::ALL.into_iter().rfind(|technique| technique.level(stars) <= level).unwrap_or_default()
    }

    /// What a round of it adds to the effort.
    fn effort(self) -> u32 {
        match self {
            Self::Forced => 1,
            Self::ConfinedOne => 3,
            Self::Covering => 6,
            Self::ConfinedTwo => 10,
            Self::ConfinedMany | Self::Blocks => 14,
            Self::Counting => 20,
            Self::Trial => 40,
        }
    }
}

/// Where reasoning in rounds came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Solved,
    Contradiction,
    Stuck,
}

/// What reasoning in rounds took.
#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub hardest: Technique,
    pub effort: u32,
    pub end: End,
}

impl Position<'_> {
    /// Reasons as far as techniques up to `ceiling` go.
    ///
    /// Each round takes at once all that the easiest technique of any use finds. So no order of rows, columns or
    /// regions plays a part, and a board's images have its rating.
    pub(crate) fn rate(&mut self, ceiling: Technique) -> Rating {
        self.rate_until(ceiling, &|| false)
    }

    /// The same for a board that may take long. Once it is stopped, the rating means nothing.
    pub(super) fn rate_until(&mut self, ceiling: Technique, is_stopped: &dyn Fn() -> bool) -> Rating {
        let mut rating = Rating { hardest: Technique::Forced, effort: 0, end: End::Solved };
        while rating.end == End::Solved && !self.is_complete() {
            let mut techniques = ceiling.up_to(self.layout.stars).take_while(|_| !is_stopped());
            let Some((technique, holds)) = techniques.find_map(|next| Some((next, self.round(next)?))) else {
                // What is left to search for counts as a trial for each queen.
                let left = self.needs(Groups(Kind::Row, self.unfilled(Kind::Row)));
                let effort = rating.effort + left * ceiling.effort();
                return Rating { effort, end: End::Stuck, ..rating };
            };
            rating.hardest = rating.hardest.max(technique);
            rating.effort += technique.effort();
            rating.end = if holds { End::Solved } else { End::Contradiction };
        }
        rating
    }

    /// Whether techniques up to `ceiling` reach a solution or a contradiction. It goes as far as they do.
    pub(crate) fn is_settled_by(&mut self, ceiling: Technique) -> bool {
        self.rate(ceiling).end != End::Stuck
    }

    /// `None` if the technique finds nothing, and otherwise whether there can still be a solution.
    fn round(&mut self, technique: Technique) -> Option<bool> {
        let (size, mut struck, mut queens) = (self.layout.size, [0; MAX_SIZE], [0; MAX_SIZE]);
        let flow = self.find(technique, &mut |_, finding| {
            let Finding::Progress { struck: more_struck, queens: more_queens } = finding else {
                return Break(());
            };
            for row in 0..size {
                struck[row] |= more_struck[row];
                queens[row] |= more_queens[row];
            }
            Continue(())
        });
        if flow.is_break() {
            return Some(false);
        }
        self.open.iter_mut().zip(&struck[..size]).for_each(|(open, struck)| *open &= !struck);
        let holds = squares(&queens[..size]).all(|queen| self.try_place(queen));
        (count(&struck[..size]) + count(&queens[..size]) > 0).then_some(holds)
    }
}
