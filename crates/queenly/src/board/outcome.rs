//! How an attempt on a puzzle ends.

use std::fmt;

use crate::board::regions::Letter;
use crate::board::rules::{Conflict, Miscount, Rule};
use crate::words::counted;
use crate::{Error, Result, Solution, Square, Symmetry};

/// The three ways in which [`Puzzle::solve`](crate::Puzzle::solve) ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution, checked against every rule and constraint.
    Solved(Solution),
    /// There is none, by a complete argument.
    Impossible(Reason),
    /// The search was stopped before it knew.
    GaveUp,
}

impl Outcome {
    /// Takes [`Error::Stopped`] for giving up.
    pub(crate) fn of(result: Result<Result<Solution, Reason>>) -> Result<Self> {
        match result {
            Err(Error::Stopped) => Ok(Self::GaveUp),
            result => Ok(result?.map_or_else(Self::Impossible, Self::Solved)),
        }
    }

    /// The solution, or why there is none. Giving up is [`Error::Stopped`].
    pub fn decided(self) -> Result<Result<Solution, Reason>> {
        match self {
            Self::Solved(solution) => Ok(Ok(solution)),
            Self::Impossible(reason) => Ok(Err(reason)),
            Self::GaveUp => Err(Error::Stopped),
        }
    }

    /// The solution, if one was found.
    pub fn solution(self) -> Option<Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) | Self::GaveUp => None,
        }
    }
}

/// Why a puzzle has no solution. It displays as a clause for people, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Two given queens break a rule. A demanded symmetry gives each queen's images too.
    GivenConflict(Conflict),
    /// A given queen stands on a blocked square or an excluded diagonal.
    GivenOnForbidden(Square),
    /// This row has no queen and no open square.
    EmptyRow(u32),
    /// This column has no queen and no open square.
    EmptyColumn(u32),
    /// The exact search ruled out every placement.
    Exhausted,
    /// The board is empty, and of one of the two sizes that have no solution.
    TwoOrThree(u32),
    /// The rows and columns fix the sums of the numbers of the queens' diagonals, and of their squares.
    /// No sets of open diagonals have those.
    DiagonalSums,
    /// A given queen stands on a wall, or on a square in no region.
    GivenOnVoid(Square),
    /// A row, column or region has more given queens than it takes.
    GivenCrowd(Miscount),
    /// With walls or stars, the lines or regions of one kind cannot hold the queens between them.
    TooLittleRoom {
        /// Which kind.
        rule: Rule,
        /// How many more queens they can take.
        room: u32,
        /// Queens still to place.
        queens: u32,
    },
    /// More queens are given than a solution has.
    TooManyGiven {
        /// Those given, with their images under a symmetry.
        given: u32,
        /// Those of a solution.
        queens: u32,
    },
    /// Each queen needs a row, a column and so on to herself, and there are too few of one kind.
    TooFewGroups {
        /// Which kind.
        rule: Rule,
        /// How many can still take a queen.
        left: u32,
        /// Queens still to place.
        queens: u32,
    },
    /// This region has no queen and no open square.
    EmptyRegion(u32, Letter),
    /// The turn moves queens in pairs or in fours, and this many leave some over.
    OddOnesOut {
        /// The turn.
        symmetry: Symmetry,
        /// The queens of a solution.
        queens: u32,
    },
    /// A full torus has no solution if its size is a multiple of 2 or 3, or for semi-queens of 2.
    Torus {
        /// The size.
        size: u32,
        /// 2 or 3.
        divisor: u32,
    },
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::GivenConflict(Conflict {
                first,
                second,
                rule: line @ (Rule::Row | Rule::Column | Rule::Diagonal | Rule::AntiDiagonal),
            }) => {
                write!(f, "the given queens {first} and {second} attack each other along their {line}")
            }
            Self::GivenConflict(conflict) => write!(f, "the given queens {conflict}"),
            Self::GivenOnForbidden(queen) => {
                write!(f, "the given queen {queen} stands on a blocked square or an excluded diagonal")
            }
            Self::EmptyRow(row) => write!(f, "row {} has no open square", u64::from(row) + 1),
            Self::EmptyColumn(column) => write!(f, "column {} has no open square", u64::from(column) + 1),
            Self::DiagonalSums => {
                f.write_str("whole diagonals cannot reach the sums that the rows and columns demand")
            }
            Self::GivenOnVoid(queen) => write!(f, "the given queen {queen} stands on a wall or in no region"),
            Self::GivenCrowd(miscount) => write!(f, "with the queens that are demanded, {miscount}"),
            Self::TooLittleRoom { rule, room, queens } => {
                write!(f, "the queens still to place ({queens}) outnumber the room in the {rule}s ({room})")
            }
            Self::TooManyGiven { given, queens } => {
                write!(f, "{} given, and a solution has {queens}", counted(given.into(), "queen"))
            }
            Self::TooFewGroups { rule, left, queens } => {
                write!(f, "the queens still to place ({queens}) outnumber the open {rule}s ({left})")
            }
            Self::EmptyRegion(_, Letter(letter)) => write!(f, "region {letter} has no open square"),
            Self::OddOnesOut { symmetry, queens } => {
                let (turn, sets) =
                    if symmetry == Symmetry::HalfTurn { ("half", "pairs") } else { ("quarter", "fours") };
                write!(
                    f,
                    "a {turn} turn moves queens in {sets}, but for one on a central square, and {} cannot stand so",
                    counted(queens.into(), "queen")
                )
            }
            Self::Torus { size, divisor } => {
                write!(f, "a torus has no solution when its size is a multiple of {divisor}, as {size} is")
            }
            Self::Exhausted => f.write_str("a complete search ruled out every placement"),
            Self::TwoOrThree(size) => write!(f, "there is no solution for {size}: only 2 and 3 have none"),
        }
    }
}
