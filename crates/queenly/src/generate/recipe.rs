//! What kind of puzzle is wanted.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::board::label::StableHash;
use crate::error::check_size;
use crate::reasoning::technique::Technique;
use crate::reasoning::{Difficulty, Grade};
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
    /// The same for the [level](Grade::level). From level 3, a board of regions gives no queen away at the start.
    pub level: Option<u8>,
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
            impossible: false,
            unique: false,
            distinct_answers: false,
        }
    }

    /// Why the empty board has no solution, if the puzzles need one of its solutions.
    pub fn why_impossible(&self, control: &Control) -> Result<Option<Reason>> {
        if self.impossible || self.rules.regions {
            return Ok(None);
        }
        Puzzle::new(self.size, self.size, self.rules)?.why_impossible(control)
    }

    pub(super) fn check(&self) -> Result<()> {
        let (what, limit) = match self.clues {
            _ if self.rules.regions => ("the size of a new board of regions", 20),
            Clues::Blocks => ("the size of a new puzzle of blocked squares", 32),
            Clues::Queens => ("the size of a new puzzle", Puzzle::MAX_EXPLAINED_SIZE),
        };
        check_size(what, self.size.into(), limit.into())?;
        let rules = self.rules.and(Rules::CLASSIC)?;
        let most = self.most_clues();
        let fault = match &self.givens {
            _ if rules.symmetry != Symmetry::None || rules.place != Place::Full || rules.stars > 1 => {
                "a new puzzle has one queen in every row and column, and no symmetry".into()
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
            level: _,
            impossible,
            unique: _,
            distinct_answers: _,
        } = self;
        let wishes = [
            (*rules != Rules::CLASSIC).then(|| rules.to_string()),
            (*clues == Clues::Blocks).then(|| "blocks".into()),
            givens.as_ref().map(|givens| format!("{}-{}", givens.start(), givens.end())),
            difficulty.map(|difficulty| difficulty.to_string()),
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
