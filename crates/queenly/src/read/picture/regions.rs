//! Regions by colour and regions by thick borders. Either will do where it is beyond doubt, and they must not differ.

use super::measure::{Face, Line, distance};
use super::quantile;
use crate::Colour;
use crate::board::pieces::{self, count};
use crate::read::Cause;

/// The region of each square, and why that is only a guess, if it is.
pub(super) fn decide(size: usize, faces: &[Face], lines: &[Line]) -> (Vec<usize>, Option<Cause>) {
    let paint = Paint::of(size, faces);
    // Rounding to pixels makes whole lines thicker than others, which says nothing against a board's colours.
    let borders = by_borders(size, lines).filter(|pieces| paint.colours == 1 || !is_ruled(size, pieces));
    let (regions, doubt) = reconcile(size, &paint, borders, faces, lines);
    let fault = match count(&regions) {
        found if found != size => Some(Cause::GridRegions { found, size }),
        _ if is_ruled(size, &regions) || is_jigsaw(size, &regions, faces) && paint.colours < size => {
            Some(Cause::Sudoku)
        }
        _ => doubt,
    };
    (regions, fault)
}

/// The reading by colour.
struct Paint {
    regions: Vec<usize>,
    /// The connected pieces of each colour.
    patches: Vec<usize>,
    colours: usize,
    are_distinct: bool,
}

impl Paint {
    fn of(size: usize, faces: &[Face]) -> Self {
        let (own, are_distinct) = by_colour(faces);
        let (patches, colours) = (patches(size, &own), count(&own));
        // A region may lie in several patches, or a colour may serve several regions.
        let regions = if colours < size && count(&patches) <= size { patches.clone() } else { own };
        Self { regions, patches, colours, are_distinct }
    }

    /// A square whose colour may be the game's doing, where no borders vouch for it.
    fn first_suspect(&self, size: usize, faces: &[Face]) -> Option<usize> {
        let mates =
            |square: usize| (0..faces.len()).filter(move |&at| self.regions[at] == self.regions[square]);
        let is_under_pointer = |&[one, other]: &[usize; 2]| {
            is_shade(faces[one].colour, faces[other].colour) && mates(one).count() == 1
        };
        let is_mistake = |&square: &usize| {
            let [red, green, blue] = faces[square].colour;
            red / 3 > green.max(blue) && mates(square).all(|at| faces[at].is_marked)
        };
        // Queens that fill their squares could pass for one scattered region.
        let is_scattered = count(&self.patches) > size;
        let hovered =
            pairs(size).flat_map(|[one, other]| [[one, other], [other, one]]).find(is_under_pointer);
        (hovered.map(|pair| pair[0]))
            .or_else(|| (0..faces.len()).find(is_mistake))
            .or_else(|| faces.iter().position(|face| face.is_marked && is_scattered))
    }
}

/// The likelier of the two readings, and any doubt of it.
fn reconcile(
    size: usize,
    paint: &Paint,
    borders: Option<Vec<usize>>,
    faces: &[Face],
    lines: &[Line],
) -> (Vec<usize>, Option<Cause>) {
    let at = |square: usize| Cause::UnclearSquare { row: square / size + 1, column: square % size + 1 };
    let hidden = pairs(size).zip(lines).find(|(_, line)| !line.is_seen).map(|(pair, _)| pair[0]);
    let unclear = faces.iter().position(|face| !face.is_clear).or(hidden);
    let is_painted = count(&paint.regions) == size && paint.are_distinct && unclear.is_none();
    let doubt = match borders {
        Some(borders) if is_painted => {
            borders.iter().zip(&paint.patches).position(|(one, other)| one != other).map(at)
        }
        Some(borders) if count(&borders).abs_diff(size) <= count(&paint.regions).abs_diff(size) => {
            return (borders, hidden.map(at));
        }
        _ if !paint.are_distinct || paint.colours < size || count(&paint.patches) > 2 * size => {
            Some(Cause::UnclearColours)
        }
        _ => unclear.or_else(|| paint.first_suspect(size, faces)).map(at),
    };
    (paint.regions.clone(), doubt)
}

/// The first square that lies apart from the earlier ones of its region.
pub(super) fn first_stray(size: usize, regions: &[usize]) -> Option<usize> {
    // Both are numbered as they first appear.
    patches(size, regions).iter().zip(regions).position(|(patch, region)| patch != region)
}

/// The [`pieces::neighbours`], by their places in a list of the squares.
fn pairs(size: usize) -> impl Iterator<Item = [usize; 2]> {
    let index = move |square: crate::Square| square.row as usize * size + square.column as usize;
    pieces::neighbours(size as u32).map(move |pair| pair.map(index))
}

fn patches(size: usize, colours: &[usize]) -> Vec<usize> {
    pieces::within(size as u32, pairs(size).map(|[one, other]| colours[one] != colours[other]))
}

/// Whether a colour is another with a little black or white mixed in.
fn is_shade(shade: Colour, base: Colour) -> bool {
    let mixed = |with: u32, percent: u32| {
        base.map(|value| ((u32::from(value) * (100 - percent) + with * percent) / 100) as u8)
    };
    [0, 255].into_iter().any(|with| (1..=35).any(|percent| distance(mixed(with, percent), shade) <= 5))
}

/// Squares of one colour, within the noise of this picture, and whether the colours are well apart.
fn by_colour(faces: &[Face]) -> (Vec<usize>, bool) {
    let pairs = || (0..faces.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
    let apart = |[one, other]: [usize; 2]| distance(faces[one].colour, faces[other].colour);
    let noise = quantile(faces.iter().map(|face| face.noise).collect(), 0.8);
    let tolerance = (2.0 + 2.0 * noise).min(12.0) as u8;
    let colours = pieces::join(faces.len(), pairs().filter(|&pair| apart(pair) <= tolerance));
    // Each colour's widest spread, and its distance from the nearest other.
    let mut ranges = vec![[0, u8::MAX]; count(&colours)];
    for pair @ [one, other] in pairs() {
        for colour in pair.map(|square| colours[square]) {
            let [spread, gap] = &mut ranges[colour];
            match colours[one] == colours[other] {
                true => *spread = apart(pair).max(*spread),
                false => *gap = apart(pair).min(*gap),
            }
        }
    }
    (colours, ranges.iter().all(|&[spread, gap]| spread < gap && spread <= 2 * tolerance))
}

/// The pieces between thick lines, if lines are plainly of two widths and no thick one ends inside a piece.
fn by_borders(size: usize, lines: &[Line]) -> Option<Vec<usize>> {
    let mut widths: Vec<f32> = lines.iter().map(|line| line.width.max(0.0)).collect();
    widths.sort_unstable_by(f32::total_cmp);
    let enclosed = |least: f32| {
        let is_thick = || lines.iter().map(move |line| line.width >= least);
        let pieces = pieces::within(size as u32, is_thick());
        let is_closed = pairs(size).map(|[one, other]| pieces[one] != pieces[other]).eq(is_thick());
        (is_closed && count(&pieces) <= 2 * size).then_some(pieces)
    };
    // Whole pixels give either kind several widths, so every step is tried, from the thinnest up.
    let steps = widths[size - 1..=widths.len() - size].windows(2);
    steps.filter(|step| step[1] > 1.08 * step[0] + 0.1).find_map(|step| enclosed(step[1]))
}

/// Whether every border runs across the whole board.
fn is_ruled(size: usize, regions: &[usize]) -> bool {
    let is_whole = |[along, across]: [usize; 2], line: usize| {
        let is_border =
            |at: usize| regions[at * along + line * across] != regions[at * along + (line - 1) * across];
        (1..size).all(|at| is_border(at) == is_border(0))
    };
    (1..size).all(|line| is_whole([1, size], line) && is_whole([size, 1], line))
}

/// Whether the regions have one area, and there are signs in them, as in a jigsaw sudoku.
fn is_jigsaw(size: usize, regions: &[usize], faces: &[Face]) -> bool {
    let area = |region: usize| regions.iter().filter(|&&other| other == region).count();
    (0..size).all(|region| area(region) == size) && faces.iter().any(|face| face.is_marked)
}
