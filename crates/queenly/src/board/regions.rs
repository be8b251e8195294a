//! A square board cut into as many regions as it has rows.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::pieces;
use crate::error::check_size;
use crate::words::counted;
use crate::{Error, Result, Square};

/// The coloured regions of a board. They are numbered from 0 in the order of their labels, and need not be connected.
///
/// A *hole* is a square in no region. No queen stands there.
///
/// Each region has a [letter](Self::letters), and may have a [colour](Self::colours). They are only for showing it:
/// boards that differ in nothing else are equal.
///
/// ```
/// use queenly::{Regions, Square};
///
/// let regions = Regions::new(&["aabb", "aabb", "ccdd", "ccdd"].map(str::as_bytes))?;
/// assert_eq!(regions.of(Square::new(3, 0)), Some(2));
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Regions {
    size: u32,
    numbers: Arc<[u8]>,
    letters: Arc<[char]>,
    colours: Option<Arc<[Colour]>>,
}

/// Red, green and blue, as in sRGB.
pub type Colour = [u8; 3];

/// A region's [letter](Regions::letters), which a result carries to word itself. All compare as equal, so that no
/// result depends on what the regions are called.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Letter(pub char);

impl PartialEq for Letter {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialOrd for Letter {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Letter {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Letter {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Hash for Regions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.numbers).hash(state);
    }
}

impl Regions {
    /// The largest board of regions.
    pub const MAX_SIZE: u32 = 64;
    /// What [`rows`](Self::rows) has for a square in no region.
    pub const HOLE: u8 = u8::MAX;

    /// Squares with equal labels make a region. There must be as many regions as rows and columns.
    pub fn new<T: Ord>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        Self::with_holes(
            &rows.iter().map(|row| row.as_ref().iter().map(Some).collect()).collect::<Vec<Vec<_>>>(),
        )
    }

    /// As [`new`](Self::new), with `None` for a square in no region.
    pub fn with_holes<T: Ord>(rows: &[impl AsRef<[Option<T>]>]) -> Result<Self> {
        let size = rows.len();
        check_size("the size of a board of regions", size as u64, Self::MAX_SIZE.into())?;
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != size) {
            return Err(Error::Invalid(format!(
                "a board of regions is square, and this has {}, with {} in row {}",
                counted(size as u64, "row"),
                counted(rows[row].as_ref().len() as u64, "square"),
                row + 1
            )));
        }
        let mut labels: Vec<&T> = rows.iter().flat_map(AsRef::as_ref).flatten().collect();
        labels.dedup();
        labels.sort_unstable();
        labels.dedup();
        if labels.len() != size {
            return Err(Error::Invalid(format!(
                "this board has {}, and a board of {size} x {size} needs {size}",
                counted(labels.len() as u64, "region")
            )));
        }
        let numbers = rows.iter().flat_map(AsRef::as_ref).map(|label| {
            label.as_ref().map_or(Self::HOLE, |label| labels.partition_point(|&other| other < label) as u8)
        });
        let letters = (0..size as u32).map(Self::letter).collect();
        Ok(Self { size: size as u32, numbers: numbers.collect(), letters, colours: None })
    }

    /// Calls the regions by these letters, in the order of their numbers. They are Latin or small Greek, and all differ.
    ///
    /// ```
    /// use queenly::Regions;
    ///
    /// let regions = Regions::new(&["bbgg", "bbgg", "rryy", "rryy"].map(str::as_bytes))?;
    /// let named = regions.clone().with_letters(&['b', 'g', 'r', 'y'])?;
    /// assert_eq!((regions.letters()[2], named.letters()[2]), ('C', 'r'));
    /// assert_eq!(named, regions);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn with_letters(self, letters: &[char]) -> Result<Self> {
        let is_fit = |(at, letter): (usize, &char)| {
            matches!(letter, 'A'..='Z' | 'a'..='z' | 'α'..='ω') && !letters[..at].contains(letter)
        };
        match letters.len() == self.size as usize && letters.iter().enumerate().all(is_fit) {
            true => Ok(Self { letters: letters.into(), ..self }),
            false => Err(Error::Invalid(format!("these regions need {} different letters", self.size))),
        }
    }

    /// Draws the regions in these colours, in the order of their numbers.
    pub fn with_colours(self, colours: &[Colour]) -> Result<Self> {
        match colours.len() == self.size as usize {
            true => Ok(Self { colours: Some(colours.into()), ..self }),
            false => Err(Error::Invalid(format!("these regions need {} colours", self.size))),
        }
    }

    /// What each region is called in drawings and messages: its own letter, or else `A`, `B` and so on.
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// The colour of each region, if the board came with colours.
    pub fn colours(&self) -> Option<&[Colour]> {
        self.colours.as_deref()
    }

    /// The number of rows, columns and regions.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The region of a square of the board, unless it is a hole.
    pub fn of(&self, square: Square) -> Option<u32> {
        let number = self.numbers[(square.row * self.size + square.column) as usize];
        (number != Self::HOLE).then_some(number.into())
    }

    /// Whether any square is in no region.
    pub fn has_holes(&self) -> bool {
        self.numbers.contains(&Self::HOLE)
    }

    /// Whether nearly every region is connected, which tells a table of regions from one of other numbers.
    pub fn hang_together(&self) -> bool {
        self.piece_starts().len() as u32 <= self.size + self.size / 4
    }

    /// Whether a border parts each pair of [`pieces::neighbours`].
    pub(crate) fn borders(&self) -> impl Iterator<Item = bool> {
        pieces::neighbours(self.size).map(|[one, other]| self.of(one) != self.of(other))
    }

    /// The first square of each connected piece of a region, with that region.
    pub(crate) fn piece_starts(&self) -> Vec<(Square, u32)> {
        let mut due = 0;
        let squares = Square::all(self.size, self.size).zip(pieces::within(self.size, self.borders()));
        let firsts = squares.filter(|&(_, piece)| {
            let is_first = piece == due;
            due += usize::from(is_first);
            is_first
        });
        firsts.filter_map(|(square, _)| Some((square, self.of(square)?))).collect()
    }

    /// The region of each square, row by row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.numbers.chunks(self.size as usize)
    }

    /// The letter of a region that has none of its own: `A` to `Z`, then small letters, then Greek ones.
    pub(crate) fn letter(region: u32) -> char {
        ('A'..='Z')
            .chain('a'..='z')
            .chain('α'..)
            .nth(region as usize % Self::MAX_SIZE as usize)
            .unwrap_or('A')
    }
}
