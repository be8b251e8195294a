use std::fmt;
use std::str::FromStr;

use crate::count::general;
use crate::count::plan::Plan;
use crate::{Error, Puzzle, Result};

/// How a count is cut into blocks. Sums of blocks are added together only if they are of one plan.
///
/// ```
/// use queenly::count::{PlanKind, empty_board};
///
/// assert_eq!(PlanKind::of(&empty_board(20)?), "necklaces".parse()?);
/// assert_eq!(PlanKind::of(&empty_board(21)?), PlanKind::Ranks);
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanKind {
    /// By sets of lines that agree near the centre. It takes the classic rules, and suits a GPU best.
    Ranks,
    /// By sets of lines that are rotations of each other, so that a processor counts each colour once for all
    /// its translates. It takes the empty boards of even size up to 28.
    Necklaces,
    /// By the first queens of a solution. It takes any rules.
    Prefixes,
    /// By the kinds of triples of queens on an empty torus.
    Torus,
    /// By the side of the long anti-diagonal on which some rows have their semi-queens.
    Semi,
    /// By the colours of some rows' queens, in solutions that a half turn leaves unchanged.
    HalfTurn,
    /// By the rows that one colour takes, where some rows or columns stay empty.
    Partial,
    /// For the solutions through each square, under any rules.
    Map,
}

impl PlanKind {
    pub(crate) const ALL: [Self; 8] = [
        Self::Ranks,
        Self::Necklaces,
        Self::Prefixes,
        Self::Torus,
        Self::Semi,
        Self::HalfTurn,
        Self::Partial,
        Self::Map,
    ];

    /// The plan of a new ledger for a count. It depends on nothing else, so that the shards of any machines can be merged.
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle {
            _ if !puzzle.is_classic() => general::plan_of(puzzle),
            _ if puzzle.size() > Plan::MAX_SIZE && !puzzle.is_plain() => Self::Prefixes,
            _ => Self::of_colour_split(puzzle),
        }
    }

    pub(crate) fn of_colour_split(puzzle: &Puzzle) -> Self {
        // On a smaller board, finding the translates takes longer than counting them.
        if puzzle.size() >= 18 && Self::demand_necklaces(puzzle).is_ok() {
            Self::Necklaces
        } else {
            Self::Ranks
        }
    }

    /// Whether it counts by the colour split under the classic rules, as a GPU can.
    pub(crate) fn is_colour_split(self) -> bool {
        matches!(self, Self::Ranks | Self::Necklaces)
    }

    /// The word that parses as it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ranks => "ranks",
            Self::Necklaces => "necklaces",
            Self::Prefixes => "prefixes",
            Self::Torus => "torus",
            Self::Semi => "semi",
            Self::HalfTurn => "half-turn",
            Self::Partial => "partial",
            Self::Map => "map",
        }
    }

    pub(crate) fn demand_necklaces(puzzle: &Puzzle) -> Result<()> {
        let cause = match puzzle.size() {
            _ if !puzzle.is_classic() || !puzzle.is_plain() => {
                "only an empty board looks the same when it is moved"
            }
            size if size % 2 == 1 => "only on a board of even size does a mirror turn black into white",
            29.. => "past a size of 28 its blocks would take hours",
            _ => return Ok(()),
        };
        Err(Error::Invalid(format!("this problem has no plan of necklaces: {cause}")))
    }
}

impl fmt::Display for PlanKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for PlanKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        let names = Self::ALL.map(Self::name).join(", ");
        kind.ok_or_else(|| Error::Invalid(format!("no plan is called '{name}'; there are: {names}")))
    }
}
