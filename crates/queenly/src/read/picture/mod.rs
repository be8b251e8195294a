//! A board of regions in a picture. `docs/internals/pictures.md` has the method.
//!
//! ```text
//! file ─ decode ─> image ─ grid ─> where the squares lie ─ measure ─> colours and lines ─ regions ─> a board
//! ```

mod cut;
#[cfg(feature = "pictures")]
pub(super) mod decode;
mod grid;
mod image;
mod measure;
mod regions;

use self::image::Image;
use super::{About, Cause, Note};
use crate::board::pieces;
use crate::error::check_size;
use crate::{Colour, Error, Regions, Result, Square};

/// What a picture shows of a board. It may be only nearly right, so that a person can correct it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scan {
    /// The region of each square, row by row. They are numbered from 0 as they first appear.
    pub rows: Vec<Vec<usize>>,
    /// The colour of each region, unless the board is in black and white.
    pub colours: Option<Vec<Colour>>,
    /// The squares with a queen, a cross or another mark. A player may have put them wrongly, so they are no givens.
    pub marked: Vec<Square>,
    /// Why the rows are only a guess, such as that they have a region too many.
    pub fault: Option<Cause>,
}

impl Scan {
    /// The most pixels of a picture.
    pub const MAX_PIXELS: u64 = 40_000_000;

    /// Finds the board in a screenshot, which has four bytes for each pixel: red, green, blue and alpha.
    ///
    /// It fails if there is no one whole grid. [`Puzzle::read`](crate::Puzzle::read) takes the file of a picture.
    pub fn of_pixels(rgba: &[u8], width: u32, height: u32) -> Result<Self> {
        let shape = checked_shape(width, height)?;
        if rgba.len() != 4 * shape[0] * shape[1] {
            return Err(Error::Invalid(format!("{} bytes are not {width} x {height} pixels", rgba.len())));
        }
        Self::of_image(&Image::new(rgba, shape))
    }

    fn of_image(image: &Image) -> Result<Self> {
        let grid = grid::find(&image.edges()).map_err(Cause::in_picture)?;
        let size = grid.shape[0];
        let squares = || Square::all(size as u32, size as u32);
        let faces: Vec<_> = squares().map(|square| measure::face(image, &grid, square)).collect();
        if cut::is_cut(image, &grid, &faces) {
            return Err(Cause::GridCutOff.in_picture());
        }
        let (regions, fault) = regions::decide(size, &faces, &measure::lines(image, &grid, &faces));
        let colour = |region: usize| {
            let own = faces.iter().zip(&regions).filter(|&(_, &other)| other == region);
            measure::median(&own.map(|(face, _)| face.colour).collect::<Vec<_>>())
        };
        let colours: Vec<Colour> = (0..pieces::count(&regions)).map(colour).collect();
        let coloured = colours.iter().filter(|&&other| measure::distance(colours[0], other) > 16).count();
        Ok(Self {
            rows: regions.chunks(size).map(Vec::from).collect(),
            colours: (2 * coloured >= colours.len()).then_some(colours),
            marked: squares().zip(&faces).filter(|(_, face)| face.is_marked).map(|(at, _)| at).collect(),
            fault,
        })
    }

    /// The regions in their colours, unless there is a fault.
    pub fn regions(&self) -> Result<Regions> {
        self.fault.clone().map_or(Ok(()), |cause| Err(cause.in_picture()))?;
        self.colours.iter().try_fold(Regions::new(&self.rows)?, |regions, own| regions.with_colours(own))
    }

    /// What the picture shows, or may show, beside its regions.
    pub fn notes(&self) -> Vec<Note> {
        let marks = (!self.marked.is_empty()).then_some(About::Marks { squares: self.marked.len() });
        let stars = (self.colours.is_none() && self.rows.len() >= 8).then_some(About::OneStar);
        let scattered = regions::first_stray(self.rows.len(), &self.rows.concat())
            .filter(|_| self.fault.is_none())
            .map(|at| About::Scattered { row: at / self.rows.len() + 1, column: at % self.rows.len() + 1 });
        [marks, stars, scattered].into_iter().flatten().map(|about| Note { line: 0, about }).collect()
    }
}

/// The name of a picture's format, from the first 12 bytes of its file.
pub fn picture_format(head: &[u8]) -> Option<&'static str> {
    Some(match (head, head.get(4..12).unwrap_or_default()) {
        ([0x89, b'P', b'N', b'G', ..], _) => "PNG",
        ([0xff, 0xd8, 0xff, ..], _) => "JPEG",
        ([b'R', b'I', b'F', b'F', ..], [.., b'W', b'E', b'B', b'P']) => "WebP",
        ([b'G', b'I', b'F', b'8', ..], _) => "GIF",
        ([b'B', b'M', ..], [_, _, 0, 0, 0, 0, ..]) => "BMP",
        ([b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..], _) => "TIFF",
        (_, b"ftypheic" | b"ftypmif1") => "HEIC",
        (_, b"ftypavif") => "AVIF",
        _ => return None,
    })
}

fn checked_shape(width: u32, height: u32) -> Result<[usize; 2]> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Cause::NoGrid.in_picture()),
        pixels => check_size("the number of pixels in a picture", pixels, Scan::MAX_PIXELS),
    }
    .map(|()| [width as usize, height as usize])
}

/// The value that this share of the values lies below.
fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    values.sort_unstable_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied().unwrap_or(0.0)
}
