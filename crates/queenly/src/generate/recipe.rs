//! What kind of puzzle is wanted.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::regions;
use crate::board::label::StableHash;
use crate::error::check_size;
use crate::reasoning::technique::Technique;
use crate::reasoning::{Difficulty, Grade};
use crate::words::counted;
use crate::{Control, Error, Place, Puzzle, Reason, Result, Rules, Symmetry};

/// What kind of puzzle is wanted. [`puzzles`](Self::puzzles) makes them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The number of rows and of columns.
    pub size: u32,
    /// Under the rules of regions, the regions are the only clue.
    pub rules: Rules,
    /// What a puzzle shows.
    pub clues: Clues,
    /// How many clues, of which some may then be spare. Otherwise none is.
    pub givens: Option<RangeInclusive<u32>>,
    /// A clue cannot be spared if the puzzle would be harder than this without it.
    pub difficulty: Option<Difficulty>,
    /// The same for the [level](Grade::level).
    pub level: Option<u8>,
    /// The turn that leaves a board's regions unchanged, and so its solution. Otherwise a board may have one or not.
    pub symmetry: Symmetry,
    /// Puzzles without a solution. Unless they are to be easy, forced squares alone do not show that.
    pub impossible: bool,
    /// No puzzle is a rotation or reflection of another.
    pub unique: bool,
    /// No two puzzles have the same solution.
    pub distinct_answers: bool,
}

/// What a puzzle shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clues {
    /// Given queens.
    #[default]
    Queens,
    /// Blocked squares.
    Blocks,
}

impl Recipe {
    /// Given queens with one completion, none of which can be spared, of any difficulty.
    pub fn new(size: u32) -> Self {
        Self {
            size,
            rules: Rules::CLASSIC,
            clues: Clues::Queens,
            givens: None,
            difficulty: None,
            level: None,
            symmetry: Symmetry::None,
            impossible: false,
            unique: false,
            distinct_answers: false,
        }
    }

    /// The [symmetry](field@Self::symmetry) of this name: `half-turn`, `quarter-turn` or `none`.
    pub fn symmetry_named(name: &str) -> Result<Symmetry> {
        Rules::CLASSIC.with_symmetry(name).map(|rules| rules.symmetry).map_err(|_| {
            Error::Invalid(format!(
                "'{name}' is no symmetry of regions: expected half-turn or quarter-turn, since regions that mirror left and right would have a second solution"
            ))
        })
    }

    /// Why the empty board has no solution, if the puzzles need one of its solutions.
    pub fn why_impossible(&self, control: &Control) -> Result<Option<Reason>> {
        if self.impossible {
            return Ok(None);
        }
        self.bare_board(self.symmetry)?.why_impossible(control)
    }

    /// The same as a clause for people. Regions are yet to be drawn, so it speaks of the board without them.
    pub fn why_no_puzzle(&self, control: &Control) -> Result<Option<String>> {
        let Some(reason) = self.why_impossible(control)? else { return Ok(None) };
        if !self.rules.regions {
            return Ok(Some(format!("the board has no solution: {reason}")));
        }
        let (size, queens) = (self.size, counted(self.rules.stars.into(), "queen"));
        let is_turn_to_blame = self.bare_board(Symmetry::None)?.why_impossible(control)?.is_none();
        Ok(Some(match self.rules.has_diagonals() {
            _ if is_turn_to_blame => format!("no solution of size {size} has the symmetry {}", self.symmetry),
            true => format!("the board has no solution: {reason}"),
            false => format!(
                "a board of size {size} has no room for {queens} in each row and column, with no two touching"
            ),
        }))
    }

    /// The board without clues or regions, whose solutions have this symmetry.
    pub(super) fn bare_board(&self, symmetry: Symmetry) -> Result<Puzzle> {
        let no_touch = !self.rules.has_diagonals();
        Puzzle::new(self.size, self.size, Rules { regions: false, no_touch, symmetry, ..self.rules })
    }

    pub(super) fn check(&self) -> Result<()> {
        let (what, limit) = match self.clues {
            _ if self.rules.regions => ("the size of a new board of regions", regions::MAX_SIZE as u32),
            Clues::Blocks => ("the size of a new puzzle of blocked squares", 32),
            Clues::Queens => ("the size of a new puzzle", Puzzle::MAX_EXPLAINED_SIZE),
        };
        check_size(what, self.size.into(), limit.into())?;
        let rules = self.rules.and(Rules::CLASSIC)?;
        let most = self.most_clues();
        let fault = match &self.givens {
            _ if rules.symmetry != Symmetry::None || rules.place != Place::Full => {
                "a new puzzle fills every row and column, and its rules demand no symmetry".into()
            }
            _ if !rules.regions && (rules.stars > 1 || self.symmetry != Symmetry::None) => {
                "several stars and symmetry are for boards of regions".into()
            }
            _ if self.symmetry == Symmetry::Full => "regions have a half turn or a quarter turn".into(),
            _ if self.symmetry == Symmetry::QuarterTurn && self.size % 4 > u32::from(rules.stars % 4 < 2) => {
                let or_more = if rules.stars % 4 < 2 { ", or one more" } else { "" };
                format!("regions with a quarter turn need a size that is a multiple of 4{or_more}")
            }
            _ if self.level.is_some_and(|level| !Grade::LEVELS.contains(&level)) => {
                "a level goes from 1 to 5".into()
            }
            // What three groups within three show, the other groups show too, and they are then fewer.
            _ if rules.stars == 1 && matches!((self.level, self.size), (Some(3), ..4) | (Some(4), ..6)) => {
                "level 3 needs a size of at least 4, and level 4 a size of at least 6".into()
            }
            _ if self
                .level
                .zip(self.difficulty)
                .is_some_and(|(level, kind)| !kind.levels().contains(&level)) =>
            {
                "the level and the difficulty disagree: easy is level 1, medium is 1 to 4, and hard is 5"
                    .into()
            }
            _ if rules.stars > 1 && self.difficulty == Some(Difficulty::Easy) => {
                "forced squares alone never solve a board with several stars: ask for level 1".into()
            }
            givens if rules.regions && (givens.is_some() || self.clues != Clues::Queens) => {
                "a board of regions has no givens and no other clues".into()
            }
            _ if self.impossible && self.distinct_answers => {
                "impossible puzzles have no answers that could be distinct".into()
            }
            Some(givens) if givens.is_empty() => "a range of givens runs upwards".into(),
            Some(givens) if *givens.start() > most => {
                format!("a puzzle of size {} has at most {most} such givens", self.size)
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid(fault))
    }

    /// The seed of its tries. With the user's seed alone, another kind of puzzle would start from the same solutions.
    pub(super) fn seed_of_tries(&self, seed: u64) -> u64 {
        // The last two only leave puzzles out, so they keep the order of the others.
        let Self {
            size: _,
            rules,
            clues,
            givens,
            difficulty,
            level,
            symmetry,
            impossible,
            unique: _,
            distinct_answers: _,
        } = self;
        let wishes = [
            (*rules != Rules::CLASSIC).then(|| rules.to_string()),
            (*clues == Clues::Blocks).then(|| "blocks".into()),
            givens.as_ref().map(|givens| format!("{}-{}", givens.start(), givens.end())),
            difficulty.map(|difficulty| difficulty.to_string()),
            level.map(|level| format!("level {level}")),
            (*symmetry != Symmetry::None).then(|| symmetry.to_string()),
            impossible.then(|| "impossible".into()),
        ];
        let mut hash = StableHash(seed);
        wishes.iter().flatten().flat_map(|wish| wish.bytes()).for_each(|byte| hash.add(byte.into()));
        // Tries count on from the seed, so seeds that are close must be set apart.
        Rng::with_seed(hash.0).u64(..)
    }

    /// How many clues one try is to keep at least.
    pub(super) fn fewest_clues(&self, random: &mut Rng) -> usize {
        self.givens
            .as_ref()
            .map_or(0, |givens| random.u32(*givens.start()..=self.most_clues().min(*givens.end())) as usize)
    }

    pub(super) fn most_clues(&self) -> u32 {
        if self.clues == Clues::Blocks { self.size * (self.size - 1) } else { self.size - 1 }
    }

    /// The hardest steps that a puzzle may need, unless it may need any.
    pub(super) fn ceiling(&self) -> Option<Technique> {
        let of_level = self.level.map(|level| Technique::hardest_of(level, self.rules.stars as u8));
        let ceiling = of_level.into_iter().chain(self.difficulty.map(Difficulty::ceiling)).min();
        ceiling.filter(|&ceiling| ceiling < Technique::Trial)
    }

    pub(super) fn accepts(&self, grade: Grade) -> bool {
        let difficulty = grade.difficulty();
        self.level.is_none_or(|level| level == grade.level())
            && self
                .difficulty
                .map_or(!self.impossible || difficulty > Difficulty::Easy, |wanted| wanted == difficulty)
    }
}
