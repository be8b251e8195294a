//! How hard a puzzle is, by the steps that it needs.

use std::fmt;
use std::str::FromStr;

use super::Step;
use super::technique::{End, Rating, Technique};
use crate::write::Language;
use crate::{Error, Result};

/// The hardest kind of step that a puzzle cannot do without. It does not depend on the order of the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Forced squares are enough.
    Easy,
    /// It needs arguments across lines or regions.
    Medium,
    /// It needs trial.
    Hard,
}

/// A puzzle's level and score, and how many steps of each kind its explanation has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// Queens placed in a group that has no open square to spare.
    pub forced: u32,
    /// Arguments across lines or regions.
    pub arguments: u32,
    /// Squares ruled out by following forced squares.
    pub trials: u32,
    /// The most queens that one of those forces.
    pub longest_trial: u32,
    /// Squares that only trials within trials rule out.
    pub searches: u32,
    /// Free choices, which a puzzle with one solution never has.
    pub choices: u32,
    level: u8,
    effort: u32,
}

/// The effort that puts a score halfway to the next level, for each star.
const HALFWAY_EFFORT: u32 = 40;

impl Grade {
    /// The levels that a puzzle can have.
    pub const LEVELS: std::ops::RangeInclusive<u8> = 1..=5;

    pub(super) fn new(rating: Rating, stars: u8) -> Self {
        let hardest = if rating.end == End::Stuck { Technique::Trial } else { rating.hardest };
        Self { level: hardest.level(stars), effort: rating.effort / u32::from(stars), ..Self::default() }
    }

    /// From 1 to 5, by the hardest technique that the puzzle needs. Only level 5 needs trial.
    pub fn level(self) -> u8 {
        self.level
    }

    /// The level, and a fraction that grows with the work. A board's rotations and reflections have its score.
    pub fn score(self) -> f64 {
        let thousandths = 1000 * self.effort / (self.effort + HALFWAY_EFFORT);
        f64::from(1000 * u32::from(self.level) + thousandths) / 1000.0
    }

    /// What these steps come to.
    pub fn difficulty(self) -> Difficulty {
        match (self.trials + self.searches + self.choices, self.arguments) {
            (0, 0) => Difficulty::Easy,
            (0, _) => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }

    pub(super) fn add(&mut self, step: &Step) {
        match step {
            Step::Forced { .. } => self.forced += 1,
            Step::Contradiction { within, .. } if within.is_empty() => {}
            Step::Trial { forced, .. } => {
                self.trials += 1;
                self.longest_trial = self.longest_trial.max(forced.len() as u32);
            }
            Step::Search { .. } => self.searches += 1,
            Step::Choice { .. } => self.choices += 1,
            _ => self.arguments += 1,
        }
    }
}

impl Difficulty {
    /// The levels that it can have.
    pub(crate) fn levels(self) -> std::ops::RangeInclusive<u8> {
        match self {
            Self::Easy => 1..=1,
            Self::Medium => 1..=4,
            Self::Hard => 5..=5,
        }
    }

    /// The hardest technique that it allows.
    pub(crate) fn ceiling(self) -> Technique {
        match self {
            Self::Easy => Technique::Forced,
            Self::Medium => Technique::Counting,
            Self::Hard => Technique::Trial,
        }
    }

    /// Its word for a caption.
    pub fn name(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Easy => ("easy", "简单"),
            Self::Medium => ("medium", "中等"),
            Self::Hard => ("hard", "困难"),
        };
        if language == Language::Chinese { chinese } else { english }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name(Language::English))
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = [Self::Easy, Self::Medium, Self::Hard]
            .into_iter()
            .find(|known| known.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            Error::Invalid(format!("'{name}' is no difficulty: expected easy, medium or hard"))
        })
    }
}
