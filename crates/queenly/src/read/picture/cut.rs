//! Whether the picture ends at a line inside the board. Without a row and a column, a board is still square.

use super::grid::Grid;
use super::image::Image;
use super::measure::{Face, distance};
use super::quantile;
use crate::Colour;

/// With so much of a square's side past the last line, the lines themselves are seen to run on.
const NEAR: f32 = 0.35;
/// Pixels that differ by less are of one paint.
const ALIKE: u8 = 24;

/// A square grid has lost as many rows as columns, so the picture must end near it on both axes. One doubtful side
/// is enough, since the other may be a border from end to end, which looks like a frame.
pub(super) fn is_cut(image: &Image, grid: &Grid, faces: &[Face]) -> bool {
    let axes = [0, 1].map(|axis| [false, true].map(|is_last| Side { image, grid, faces, axis, is_last }));
    axes.iter().all(|sides| sides.iter().any(Side::is_near_end))
        && axes.iter().any(|[first, last]| first.may_be_cut(last) || last.may_be_cut(first))
}

struct Side<'a> {
    image: &'a Image,
    grid: &'a Grid,
    faces: &'a [Face],
    axis: usize,
    is_last: bool,
}

impl Side<'_> {
    fn is_near_end(&self) -> bool {
        self.room() < NEAR * self.grid.pitch[self.axis]
    }

    fn may_be_cut(&self, opposite: &Self) -> bool {
        let (room, pitch) = (self.room(), self.grid.pitch[self.axis]);
        let half_line = self.grid.inset * pitch;
        let shared = room.min(opposite.room()).min(half_line + 1.0);
        let (own, other) = (self.boldness(shared), opposite.boldness(shared));
        let is_fainter = own < 0.6 * other;
        // A margin on the far side only is a sign of a careless crop.
        let is_lopsided = room < half_line + 1.0 && opposite.room() > room + 2.5;
        self.is_near_end() && (is_fainter || is_lopsided || room >= 2.0 && self.goes_on(opposite))
    }

    /// Whether the outermost pixels have the colours of the squares, or not those around the opposite side.
    fn goes_on(&self, opposite: &Self) -> bool {
        let (squares, out) = (0..self.size(), self.room() - 0.5);
        let outermost = |square: usize| self.pixel(square as f32 + 0.5, out);
        let continued: Vec<Colour> = (squares.clone().map(|square| [self.colour(square), outermost(square)]))
            .filter_map(|[own, outer]| (distance(own, outer) < ALIKE).then_some(own))
            .collect();
        let is_foreign = |&square: &usize| {
            let around = [-1.0, 0.0, 1.0].map(|shift| opposite.pixel(square as f32 + 0.5, out + shift));
            around.iter().all(|&other| distance(other, outermost(square)) > ALIKE)
        };
        continued.iter().any(|&other| distance(continued[0], other) > 2 * ALIKE)
            || opposite.room() > out + 1.0 && 2 * squares.filter(is_foreign).count() > self.size()
    }

    /// How much ink the last line has where it is thin, up to `out` pixels past its middle.
    fn boldness(&self, out: f32) -> f32 {
        let start = self.grid.inset * self.grid.pitch[self.axis] + 2.0;
        let ink = |square: usize| {
            let steps = (0..(4.0 * (start + out)) as usize).map(|step| step as f32 / 4.0 - start);
            let pixels = steps.map(|past| self.pixel(square as f32 + 0.5, past));
            pixels.map(|pixel| f32::from(distance(pixel, self.colour(square)))).sum()
        };
        quantile((0..self.size()).map(ink).collect(), 0.15)
    }

    fn size(&self) -> usize {
        self.grid.shape[0]
    }

    /// The pixels from the middle of the last line to the end of the picture.
    fn room(&self) -> f32 {
        match self.is_last {
            true => self.image.shape[self.axis] as f32 - self.grid.point([self.size() as f32; 2])[self.axis],
            false => self.grid.corner[self.axis],
        }
    }

    /// What lies `past` pixels outside the last line, so many squares along it.
    fn pixel(&self, along: f32, past: f32) -> Colour {
        let mut squares = [along; 2];
        squares[self.axis] = if self.is_last { self.size() as f32 } else { 0.0 };
        let mut point = self.grid.point(squares);
        point[self.axis] += if self.is_last { past } else { -past };
        self.image.at(point)
    }

    /// The colour of a square along this side.
    fn colour(&self, square: usize) -> Colour {
        let mut place = [square; 2];
        place[self.axis] = if self.is_last { self.size() - 1 } else { 0 };
        self.faces[place[1] * self.size() + place[0]].colour
    }
}
