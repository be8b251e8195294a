//! The rules of a puzzle, and the ways in which two queens can break them.

use std::fmt;
use std::str::FromStr;

use super::regions::Letter;
use crate::words::counted;
use crate::{Attack, Error, Line, Result, Square, Symmetry};

/// What differs from the classic problem. The default is the classic problem.
///
/// ```
/// use queenly::{Place, Rules};
///
/// let mut rules: Rules = "toroidal, super".parse()?;
/// rules.place = Place::Exactly(5);
/// assert_eq!(rules.to_string(), "toroidal, super, 5 queens");
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Diagonals wrap around the edges, and so do knight's moves.
    pub toroidal: bool,
    /// Queens also move as knights. Its name is `super`.
    pub knights: bool,
    /// Of the diagonals, only the anti-diagonals count.
    pub semi: bool,
    /// No diagonal counts, and no two queens touch. Its name is `no-touch`. Regions and stars imply it.
    pub no_touch: bool,
    /// The board has regions, and each takes as many queens as a row does.
    pub regions: bool,
    /// The most queens in a row, a column or a region: more than one only in Star Battle.
    pub stars: u32,
    /// The turn that must leave a solution unchanged.
    pub symmetry: Symmetry,
    /// How many queens a solution has.
    pub place: Place,
}

/// How many queens a solution has, the given ones included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// As many as the board's shorter side, times the number of stars.
    #[default]
    Full,
    /// This many.
    Exactly(u32),
    /// Any number, even none.
    Any,
    /// As many as fit.
    Most,
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Rules {
    /// The classic problem's.
    pub const CLASSIC: Self = Self {
        toroidal: false,
        knights: false,
        semi: false,
        no_touch: false,
        regions: false,
        stars: 1,
        symmetry: Symmetry::None,
        place: Place::Full,
    };

    /// The most [stars](Self::with_stars).
    pub const MAX_STARS: u32 = 32;

    /// The names that it parses from, without its stars, its symmetry and its number of queens.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [
            (self.toroidal, "toroidal"),
            (self.knights, "super"),
            (self.semi, "semi"),
            (!self.has_diagonals() && !self.regions, "no-touch"),
            (self.regions, "regions"),
        ]
        .into_iter()
        .filter_map(|(applies, name)| applies.then_some(name))
    }

    /// The number of queens on a board with this shorter side, if the rules name one.
    pub(crate) fn queens_on(self, side: Option<u32>) -> Option<u32> {
        match self.place {
            Place::Full => side.map(|side| side.saturating_mul(self.stars)),
            Place::Exactly(queens) => Some(queens),
            Place::Any | Place::Most => None,
        }
    }

    /// Whether queens attack along diagonals. Otherwise they only must not touch.
    pub(crate) fn has_diagonals(self) -> bool {
        !self.no_touch && !self.regions && self.stars == 1
    }

    /// The rules of both, unless they have no meaning together.
    pub fn and(self, other: Self) -> Result<Self> {
        fn either<T: PartialEq + fmt::Display>(what: &str, [one, other]: [T; 2], unset: T) -> Result<T> {
            match (one, other) {
                (one, other) if other == unset || one == other => Ok(one),
                (one, other) if one == unset => Ok(other),
                (one, other) => Err(Error::Invalid(format!("{what} is given twice: {one} and {other}"))),
            }
        }
        let (regions, has_diagonals) =
            (self.regions || other.regions, self.has_diagonals() && other.has_diagonals());
        let rules = Self {
            toroidal: self.toroidal || other.toroidal,
            knights: self.knights || other.knights,
            semi: self.semi || other.semi,
            no_touch: !has_diagonals && !regions,
            regions,
            stars: either("the number of stars", [self.stars, other.stars], 1)?,
            symmetry: either("the symmetry", [self.symmetry, other.symmetry], Symmetry::None)?,
            place: either("the number of queens", [self.place, other.place], Place::Full)?,
        };
        match rules.names().collect::<Vec<_>>()[..] {
            [other, .., last] if !has_diagonals => Err(Error::Invalid(format!(
                "{last} and {other} do not combine: where queens only must not touch, they have no diagonals and no other moves"
            ))),
            _ if !(1..=Self::MAX_STARS).contains(&rules.stars) => Err(Error::Invalid(format!(
                "the number of stars goes from 1 to {}, and this is {}",
                Self::MAX_STARS,
                rules.stars
            ))),
            _ if rules.symmetry == Symmetry::Full => Err(no_symmetry("full")),
            _ => Ok(rules),
        }
    }

    /// These rules and those of Star Battle: so many queens in each row, column and region, and no two touch.
    pub fn with_stars(self, stars: u32) -> Result<Self> {
        self.and(Self { no_touch: true, stars, ..Self::CLASSIC })
    }

    /// The same rules with the symmetry of this name: `half-turn`, `quarter-turn` or `none`.
    pub fn with_symmetry(self, name: &str) -> Result<Self> {
        let symmetry = match name.trim().to_lowercase().replace(['_', ' '], "-").as_str() {
            "none" => Symmetry::None,
            "half-turn" | "half" => Symmetry::HalfTurn,
            "quarter-turn" | "quarter" => Symmetry::QuarterTurn,
            _ => return Err(no_symmetry(name)),
        };
        Ok(Self { symmetry, ..self })
    }
}

fn no_symmetry(name: &str) -> Error {
    Error::Invalid(format!("'{name}' is no symmetry to demand: expected half-turn or quarter-turn"))
}

/// Reads `toroidal`, `super`, `semi`, `no-touch`, `regions` or `classic`, or several with commas between.
impl FromStr for Rules {
    type Err = Error;

    fn from_str(names: &str) -> Result<Self> {
        let mut rules = Self::CLASSIC;
        for name in names.split([',', '+']).map(str::trim) {
            match name.to_lowercase().as_str() {
                "classic" => {}
                "toroidal" => rules.toroidal = true,
                "super" => rules.knights = true,
                "semi" => rules.semi = true,
                "no-touch" | "no_touch" | "no touch" => rules.no_touch = true,
                "regions" => rules.regions = true,
                _ => {
                    return Err(Error::Invalid(format!(
                        "no rules are called '{name}': there are toroidal, super, semi, no-touch, regions and classic"
                    )));
                }
            }
        }
        rules.and(Self::CLASSIC)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.names().map(String::from).collect();
        parts.extend((self.stars > 1).then(|| format!("{} stars", self.stars)));
        parts.extend((self.symmetry != Symmetry::None).then(|| format!("{} symmetry", self.symmetry)));
        parts.extend(match self.place {
            Place::Full => None,
            Place::Exactly(queens) => Some(counted(queens.into(), "queen")),
            Place::Any => Some("any number of queens".into()),
            Place::Most => Some("as many queens as fit".into()),
        });
        if parts.is_empty() { f.write_str("classic") } else { f.write_str(&parts.join(", ")) }
    }
}

/// Reads a number, `any` or `most`.
impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().replace('_', "").parse() {
            Ok(queens) => Ok(Self::Exactly(queens)),
            _ if text.trim().eq_ignore_ascii_case("any") => Ok(Self::Any),
            _ if text.trim().eq_ignore_ascii_case("most") => Ok(Self::Most),
            _ => Err(Error::Invalid(format!(
                "'{text}' is no number of queens: expected a whole number, such as 5, or any or most"
            ))),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("full"),
            Self::Exactly(queens) => write!(f, "{queens}"),
            Self::Any => f.write_str("any"),
            Self::Most => f.write_str("most"),
        }
    }
}

/// A rule that two queens can break. It displays as its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// They share a row.
    Row,
    /// They share a column.
    Column,
    /// They share a diagonal, down and to the right.
    Diagonal,
    /// They share an anti-diagonal, down and to the left.
    AntiDiagonal,
    /// They share a diagonal only once it wraps around the edges.
    WrappedDiagonal,
    /// They share an anti-diagonal only once it wraps around the edges.
    WrappedAntiDiagonal,
    /// They share a region.
    Region,
    /// They are a knight's move apart.
    KnightsMove,
    /// They touch: at a corner, or with several stars also along a side.
    Touch,
    /// One excludes the other's image under the demanded turn. Only a trace says so.
    Symmetry,
}

impl From<Line> for Rule {
    fn from(line: Line) -> Self {
        match line {
            Line::Row => Self::Row,
            Line::Column => Self::Column,
            Line::Diagonal => Self::Diagonal,
            Line::AntiDiagonal => Self::AntiDiagonal,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
            Self::WrappedDiagonal => "wrapped diagonal",
            Self::WrappedAntiDiagonal => "wrapped anti-diagonal",
            Self::Region => "region",
            Self::KnightsMove => "knight's move",
            Self::Touch => "touch",
            Self::Symmetry => "symmetry",
        })
    }
}

/// Two queens that break a rule. It displays as a clause for people, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Conflict {
    /// The queen that comes first in reading order.
    pub first: Square,
    /// The other queen.
    pub second: Square,
    /// What they break.
    pub rule: Rule,
}

impl From<Attack> for Conflict {
    fn from(Attack { first, second, line }: Attack) -> Self {
        Self { first, second, rule: line.into() }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {} ", self.first, self.second)?;
        match self.rule {
            Rule::KnightsMove => f.write_str("are a knight's move apart"),
            Rule::Touch => f.write_str("touch"),
            Rule::AntiDiagonal => f.write_str("share an anti-diagonal"),
            rule => write!(f, "share a {rule}"),
        }
    }
}

/// A row, column or region of Star Battle with a wrong number of queens. It displays as a clause for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Miscount {
    /// [`Rule::Row`], [`Rule::Column`] or [`Rule::Region`].
    pub rule: Rule,
    /// Which one, from 0.
    pub number: u32,
    /// How many queens it has.
    pub queens: u32,
    /// How many it takes.
    pub stars: u32,
    /// What it is called, if it is a region.
    pub letter: Option<Letter>,
}

impl fmt::Display for Miscount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letter {
            Some(Letter(letter)) => write!(f, "region {letter}")?,
            None => write!(f, "{} {}", self.rule, self.number + 1)?,
        }
        write!(f, " has {}, and takes {}", counted(self.queens.into(), "queen"), self.stars)
    }
}
