//! What tells the puzzles of a set apart: an id that follows from the puzzle, and whatever its file calls it.

use std::collections::HashSet;
use std::fmt;

use super::puzzle::{Diagonal, Puzzle};
use super::rules::Place;
use crate::{Square, Symmetry, Transform};

/// No vowel, so that an id spells no word, and no digit, `q` or `x`, so that it is never read as a board.
const ID_LETTERS: &[u8; 16] = b"bcdfghjkmnprstwz";

/// Someone on a roster. What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Student {
    /// The name as it is written.
    pub name: String,
    /// A student number or a login.
    pub id: String,
    /// An email address.
    pub email: String,
}

/// What a file says of one of its puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The number in its heading.
    pub number: Option<u32>,
    /// The words above it.
    pub title: String,
    /// Whose puzzle it is.
    pub student: Student,
}

impl Label {
    /// The numbers of so many puzzles: those of their headings if each has one of its own, and otherwise their places.
    pub fn numbers(labels: &[Self], puzzles: usize) -> Vec<u64> {
        let numbers: Vec<u64> = labels.iter().filter_map(|label| label.number.map(u64::from)).collect();
        let are_own = numbers.len() == puzzles && HashSet::<&u64>::from_iter(&numbers).len() == puzzles;
        if are_own { numbers } else { (1..=puzzles as u64).collect() }
    }
}

impl Student {
    /// What records and tables call the name, the id and the email address.
    pub const KEYS: [&str; 3] = ["student", "student_id", "student_email"];

    /// From a name, an id and an email address.
    pub fn new([name, id, email]: [String; 3]) -> Self {
        Self { name, id, email }
    }

    /// In the order of [`KEYS`](Self::KEYS).
    pub fn fields(&self) -> [&str; 3] {
        [&self.name, &self.id, &self.email]
    }

    /// Each field that is known, after its key.
    pub fn known(&self) -> impl Iterator<Item = (&'static str, &str)> {
        Self::KEYS.into_iter().zip(self.fields()).filter(|(_, field)| !field.is_empty())
    }

    /// Whether nothing is known.
    pub fn is_unknown(&self) -> bool {
        self.known().next().is_none()
    }
}

/// `Ann Lee (s1024, ann@example.org)`.
impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.known().map(|(_, field)| field).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            [only] => f.write_str(only),
            [first, others @ ..] => write!(f, "{first} ({})", others.join(", ")),
        }
    }
}

/// A hash that is the same on every machine and in every release, as ids and splits must be.
#[derive(Default)]
pub(crate) struct StableHash(pub(crate) u64);

impl StableHash {
    /// One step of SplitMix64, by Steele, Lea and Flood.
    pub(crate) fn add(&mut self, number: u64) {
        let mut mixed = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    /// Their order makes no difference.
    pub(crate) fn add_squares(&mut self, squares: impl Iterator<Item = Square>) {
        let hash = |Square { row, column }| {
            let mut hash = Self::default();
            hash.add(u64::from(row) << 32 | u64::from(column));
            hash.0
        };
        self.add(squares.map(hash).fold(0, u64::wrapping_add));
    }
}

impl Puzzle {
    /// Twelve letters that follow from the puzzle alone: not from its seed, its file or the letters of its regions.
    ///
    /// ```
    /// let puzzle: queenly::Puzzle = ".Q..\n....\n....\n....".parse()?;
    /// assert_eq!(puzzle.id(), r#"{"n": 4, "queens": [[0, 1]]}"#.parse::<queenly::Puzzle>()?.id());
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn id(&self) -> String {
        let (mut id, fingerprint) = (String::new(), self.fingerprint(&[Transform::Identity]));
        for place in 0..12 {
            id.extend((place == 4 || place == 8).then_some('-'));
            id.push(ID_LETTERS[(fingerprint >> (4 * place) & 15) as usize].into());
        }
        id
    }

    /// Whether this is its [id](Self::id), in any letter case, and with or without hyphens.
    pub fn has_id(&self, id: &str) -> bool {
        id.replace(['-', ' '], "").eq_ignore_ascii_case(&self.id().replace('-', ""))
    }

    /// The same for two puzzles that one of these transforms takes to each other. It has the 48 bits of an id.
    pub(crate) fn fingerprint(&self, transforms: &[Transform]) -> u64 {
        let rules = self.rules();
        let flags = [rules.toroidal, rules.knights, rules.semi, rules.no_touch].map(u32::from);
        let turns = match rules.symmetry {
            Symmetry::None => 1,
            Symmetry::HalfTurn => 2,
            Symmetry::QuarterTurn | Symmetry::Full => 4,
        };
        let [kind, queens] = match rules.place {
            Place::Full => [0, 0],
            Place::Exactly(queens) => [1, queens],
            Place::Any => [2, 0],
            Place::Most => [3, 0],
        };
        let numbers = [self.height(), self.width(), rules.stars, turns, kind, queens];
        let of_image = |&transform: &Transform| {
            let (image, mut hash) = (|square| self.geometry.image(transform, square), StableHash::default());
            numbers.iter().chain(&flags).for_each(|&number| hash.add(number.into()));
            hash.add_squares(self.queens().map(image));
            hash.add_squares(self.blocks().map(image));
            hash.add_squares(self.walls().iter().copied().map(image));
            hash.add_squares(self.diagonals().map(|diagonal| match diagonal {
                Diagonal::Difference(number) => Square::new(number, 0),
                Diagonal::Sum(number) => Square::new(number, 1),
            }));
            if let Some(regions) = self.regions() {
                // A region is named by where it first comes.
                let mut firsts = [None; 256];
                for (at, square) in (1..).zip(self.geometry.squares()) {
                    let region = regions.of(image(square));
                    hash.add(region.map_or(0, |region| *firsts[region as usize].get_or_insert(at)));
                }
            }
            hash.0 >> 16
        };
        transforms.iter().map(of_image).min().unwrap_or(0)
    }
}
