//! A board's shape and rules, and the puzzle that is set on it.

use queenly::{Colour, Place, Puzzle, Regions, Rules, Square, Symmetry};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result, check_size};
use crate::wire::At;

/// An empty board. With a size alone, it is the classic one.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Setup {
    /// The rows, and the columns too unless there is a `width`.
    size: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<u32>,
    /// As `--rules`, `--stars` and `--place` take them.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walls: Vec<At>,
    /// The region of each square, row by row, or [`Regions::HOLE`].
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<Vec<u8>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<Vec<char>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<Vec<Colour>>,
}

impl Setup {
    pub(crate) fn classic(size: u32) -> Self {
        Self { size, ..Self::default() }
    }

    /// Fails for the rules that the page has no way to show.
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self> {
        let (rules, regions) = (puzzle.rules(), puzzle.regions());
        let place = match rules.place {
            _ if rules.symmetry != Symmetry::None => return Err(Failure::OtherRules),
            Place::Full => None,
            Place::Exactly(queens) => Some(queens),
            _ => return Err(Failure::OtherRules),
        };
        let names = rules.names().filter(|&name| name != "regions").collect::<Vec<_>>().join(",");
        Ok(Self {
            size: puzzle.height(),
            width: Some(puzzle.width()).filter(|&width| width != puzzle.height()),
            rules: Some(names).filter(|names| !names.is_empty()),
            stars: Some(rules.stars).filter(|&stars| stars > 1),
            place,
            walls: puzzle.walls().iter().copied().map(At::from).collect(),
            regions: regions.map(|regions| regions.rows().map(Vec::from).collect()),
            letters: regions.map(|regions| regions.letters().into()),
            colours: regions.and_then(Regions::colours).map(Vec::from),
        })
    }

    /// Fails if a side is longer than `limit`.
    pub(crate) fn to_puzzle(&self, limit: u32) -> Result<Puzzle> {
        let (height, width) =
            (check_size(self.size, limit)?, check_size(self.width.unwrap_or(self.size), limit)?);
        let mut rules = self.rules.as_deref().map_or(Ok(Rules::CLASSIC), str::parse)?;
        if let Some(stars) = self.stars {
            rules = rules.with_stars(stars)?;
        }
        rules.place = self.place.map_or(Place::Full, Place::Exactly);
        let puzzle = match &self.regions {
            Some(rows) if [height, width] != [rows.len() as u32; 2] => {
                return Err(Failure::other("the regions are of another size"));
            }
            Some(rows) => Puzzle::from(self.to_regions(rows)?).with_rules(rules)?,
            None => Puzzle::new(height, width, rules)?,
        };
        Ok(puzzle.with_walls(self.walls.iter().map(Square::from))?)
    }

    fn to_regions(&self, rows: &[Vec<u8>]) -> Result<Regions> {
        let label = |&number: &u8| (number != Regions::HOLE).then_some(number);
        let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(label).collect()).collect();
        let mut regions = Regions::with_holes(&rows)?;
        if let Some(letters) = &self.letters {
            regions = regions.with_letters(letters)?;
        }
        if let Some(colours) = &self.colours {
            regions = regions.with_colours(colours)?;
        }
        Ok(regions)
    }
}

/// A board with the queens and blocks that belong to its puzzle.
#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Problem {
    #[serde(flatten)]
    pub(crate) setup: Setup,
    #[serde(default)]
    given: Vec<At>,
    #[serde(default)]
    barred: Vec<At>,
}

impl Problem {
    /// Fails if a side is longer than `limit`.
    pub(crate) fn to_puzzle(&self, limit: u32) -> Result<Puzzle> {
        marked(self.setup.to_puzzle(limit)?, &self.given, &self.barred)
    }
}

/// The puzzle with these queens and blocks as well as its own.
pub(crate) fn marked(mut puzzle: Puzzle, queens: &[At], blocks: &[At]) -> Result<Puzzle> {
    queens.iter().try_for_each(|queen| puzzle.give_queen(queen.into()))?;
    blocks.iter().try_for_each(|block| puzzle.block(block.into()))?;
    Ok(puzzle)
}
