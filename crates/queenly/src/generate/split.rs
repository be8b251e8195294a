//! Parts of a data set that share nothing.

use std::str::FromStr;

use crate::board::label::StableHash;
use crate::{Board, Control, Error, Puzzle, Result, Transform};

/// Named parts with their shares, such as `train=80,test=20`.
///
/// A puzzle's part follows from its solution up to rotation and reflection, and from nothing else. So two parts
/// share no puzzle, image or answer, even if they come from different sets.
///
/// ```
/// let split: queenly::generate::Split = "train=80,test=20".parse()?;
/// let [puzzle, mirrored] = [".Q..\n....\n....\n....", "..Q.\n....\n....\n...."].map(|text| text.parse().unwrap());
/// assert_eq!(split.part_of(&puzzle, &queenly::Control::new())?, split.part_of(&mirrored, &queenly::Control::new())?);
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    /// Each name, and where its part ends between 0 and 1.
    parts: Vec<(String, f64)>,
}

impl Split {
    /// The shares count in proportion to their sum.
    pub fn new(shares: Vec<(String, f64)>) -> Result<Self> {
        let total: f64 = shares.iter().map(|(_, share)| share).sum();
        if shares.len() < 2 || !total.is_finite() || shares.iter().any(|(_, share)| *share <= 0.0) {
            return Err(Error::Invalid("a split takes two parts or more, each with a share above 0".into()));
        }
        let (mut parts, mut end) = (Vec::new(), 0.0);
        for (name, share) in shares {
            if name.is_empty() || parts.iter().any(|(other, _)| *other == name) {
                return Err(Error::Invalid("each part of a split needs a name of its own".into()));
            }
            end += share / total;
            parts.push((name, end));
        }
        Ok(Self { parts })
    }

    /// The names of the parts, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|(name, _)| &name[..])
    }

    /// The part of a puzzle, which is solved for that. One with several solutions has none.
    pub fn part_of(&self, puzzle: &Puzzle, control: &Control) -> Result<&str> {
        let mut solutions = puzzle.solutions(control)?;
        let solution = solutions.next().transpose()?.map(Board::from);
        if solutions.next().transpose()?.is_some() {
            let id = puzzle.id();
            return Err(Error::Invalid(format!("puzzle {id} has several solutions, so it fits no one part")));
        }
        Ok(self.part_with(puzzle, solution.as_ref()))
    }

    /// The part of a puzzle that has only this solution, or none.
    pub fn part_with(&self, puzzle: &Puzzle, solution: Option<&Board>) -> &str {
        let class = solution.map_or_else(
            || puzzle.fingerprint(&puzzle.geometry.transforms()),
            |solution| fingerprint(solution, &Transform::ALL),
        );
        // The least of several hashes is not spread evenly, and its hash is.
        let mut hash = StableHash::default();
        hash.add(class);
        let place = (hash.0 >> 11) as f64 / (1_u64 << 53) as f64;
        let part = self.parts.partition_point(|&(_, end)| end <= place);
        &self.parts[part.min(self.parts.len() - 1)].0
    }
}

/// The same for two boards that one of these transforms takes to each other.
pub(super) fn fingerprint(board: &Board, transforms: &[Transform]) -> u64 {
    let of_image = |transform: &Transform| {
        let mut hash = StableHash::default();
        hash.add_squares(board.queens().map(|at| transform.apply_within(at, board.height(), board.width())));
        hash.0
    };
    transforms.iter().map(of_image).min().unwrap_or(0)
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let part = |part: &str| {
            let (name, share) = part.split_once(['=', ':'])?;
            Some((name.trim().into(), share.trim().trim_end_matches('%').parse().ok()?))
        };
        let shares = text.split(',').map(part).collect::<Option<_>>();
        Self::new(shares.ok_or_else(|| Error::Invalid("expected parts such as train=80,test=20".into()))?)
    }
}
