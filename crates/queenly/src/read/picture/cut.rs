//! Whether the picture ends at a line inside the board. Without a row and a column, a board is still square.

use super::grid::Grid;
use super::image::Image;
use super::measure::{Face, distance, median};
use super::quantile;
use crate::Colour;

/// With so much of a square's side past the last line, the lines themselves are seen to run on.
const NEAR: f32 = 0.35;
/// Pixels that differ by less are of one paint.
const ALIKE: u8 = 24;

/// A square grid has lost as many rows as columns, so it takes a doubtful side on each axis.
pub(super) fn is_cut(image: &Image, grid: &Grid, faces: &[Face]) -> bool {
    (0..2).all(|axis| {
        let [first, last] = [false, true].map(|is_last| Side { image, grid, faces, axis, is_last });
        first.may_be_cut(&last) || last.may_be_cut(&first)
    })
}

struct Side<'a> {
    image: &'a Image,
    grid: &'a Grid,
    faces: &'a [Face],
    axis: usize,
    is_last: bool,
}

impl Side<'_> {
    fn may_be_cut(&self, opposite: &Self) -> bool {
        let (room, pitch) = (self.room(), self.grid.pitch[self.axis]);
        let half_line = self.grid.inset * pitch;
        let shared = room.min(opposite.room()).min(half_line + 1.0);
        let ink = opposite.ink(shared);
        let (own, other) = (self.boldness(ink, shared), opposite.boldness(ink, shared));
        let is_fainter = own < 0.7 * other && own < other - 0.6;
        // A margin on the far side only is a sign of a careless crop.
        let is_lopsided = room < half_line + 1.0 && opposite.room() > room + 2.5;
        room < NEAR * pitch && (is_fainter || is_lopsided || room >= 2.0 && self.goes_on(opposite))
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

    /// The width of the last line where it is thin, in pixels of this ink, up to `out` pixels past its middle.
    fn boldness(&self, ink: Colour, out: f32) -> f32 {
        let width = |square: usize| {
            let from_own = |other: Colour| f32::from(distance(other, self.colour(square)));
            self.across(square, out).map(from_own).sum::<f32>() / from_own(ink).max(16.0) / 4.0
        };
        quantile((0..self.size()).map(width).collect(), 0.15)
    }

    fn ink(&self, out: f32) -> Colour {
        let boldest =
            |square| self.across(square, out).max_by_key(|&pixel| distance(pixel, self.colour(square)));
        median(&(0..self.size()).filter_map(boldest).collect::<Vec<_>>())
    }

    /// Four samples to a pixel, from inside a square to `out` pixels past the middle of the last line.
    fn across(&self, square: usize, out: f32) -> impl Iterator<Item = Colour> {
        let start = self.grid.inset * self.grid.pitch[self.axis] + 2.0;
        (0..(4.0 * (start + out)) as usize)
            .map(move |step| self.pixel(square as f32 + 0.5, step as f32 / 4.0 - start))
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
