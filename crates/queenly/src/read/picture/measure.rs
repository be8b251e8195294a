//! What each square and each line of a grid looks like.

use super::grid::Grid;
use super::image::Image;
use super::quantile;
use crate::board::pieces;
use crate::{Colour, Square};

/// So many samples are taken along a square's side.
const SAMPLES: usize = 12;
/// Pixels that differ by less are of one paint, and by twice as much of two.
const NOISE: u8 = 24;

pub(super) struct Face {
    /// What lies behind any mark.
    pub(super) colour: Colour,
    /// How far its pixels usually are from that.
    pub(super) noise: f32,
    /// No other colour takes nearly as much of its rim.
    pub(super) is_clear: bool,
    pub(super) is_marked: bool,
}

pub(super) struct Line {
    /// In pixels, were it drawn in the strongest ink of the board.
    pub(super) width: f32,
    /// There is a line or a change of colour, as there is not under a dialog.
    pub(super) is_seen: bool,
}

pub(super) fn distance(one: Colour, other: Colour) -> u8 {
    (0..3).map(|at| one[at].abs_diff(other[at])).max().unwrap_or(0)
}

pub(super) fn median(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|at| quantile(colours.iter().map(|colour| colour[at].into()).collect(), 0.5) as u8)
}

fn lightness([red, green, blue]: Colour) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

/// Where a sample lies in its square, clear of the lines.
fn offset(grid: &Grid, sample: usize) -> f32 {
    let inset = grid.inset + 0.03;
    inset + (1.0 - 2.0 * inset) * sample as f32 / (SAMPLES - 1) as f32
}

/// A mark stands in the middle, so the commonest colour towards the corners of the rim is the square's own.
pub(super) fn face(image: &Image, grid: &Grid, Square { row, column }: Square) -> Face {
    // Samples are chosen by how far they are from the nearest side, and from the nearest one across it.
    let samples = |is_wanted: fn(usize, usize) -> bool| -> Vec<Colour> {
        let all = (0..SAMPLES * SAMPLES).map(|at| [at % SAMPLES, at / SAMPLES]);
        let depths = |place: [usize; 2]| place.map(|at| at.min(SAMPLES - 1 - at));
        all.filter(|&place| matches!(depths(place), [x, y] if is_wanted(x.min(y), x.max(y))))
            .map(|[x, y]| {
                image.at(grid.point([column as f32 + offset(grid, x), row as f32 + offset(grid, y)]))
            })
            .collect()
    };
    let (rim, middle) = (samples(|near, far| near == 0 && far < 5), samples(|near, _| near > 2));
    let support = |&colour: &Colour| rim.iter().filter(|&&other| distance(colour, other) < NOISE).count();
    let commonest = rim.iter().copied().max_by_key(support).unwrap_or_default();
    let mut own = samples(|_, _| true);
    own.retain(|&other| distance(commonest, other) < NOISE);
    let colour = median(&own);
    let is_other = |other: &&Colour| distance(colour, **other) > 2 * NOISE;
    Face {
        colour,
        noise: quantile(own.iter().map(|&other| distance(colour, other).into()).collect(), 0.5),
        is_clear: 5 * rim.iter().filter(is_other).map(support).max().unwrap_or(0) < 3 * support(&commonest),
        is_marked: middle.iter().any(|other| is_other(&other)),
    }
}

/// The lines between [`pieces::neighbours`].
pub(super) fn lines(image: &Image, grid: &Grid, faces: &[Face]) -> Vec<Line> {
    let size = grid.shape[0] as u32;
    // Several cuts across a line. Each has the colour of its pixels, and of the squares that they lie in.
    let cuts = |pair: [Square; 2]| -> Vec<Vec<[Colour; 2]>> {
        let axis = usize::from(pair[0].row < pair[1].row);
        let grounds = pair.map(|square| faces[(square.row * size + square.column) as usize].colour);
        let start = grid.point([pair[1].column as f32, pair[1].row as f32]);
        let reach = (grid.inset * grid.pitch[axis]).ceil() as i32 + 1;
        let pixel = |sample: usize, step: i32| {
            let mut point = [0, 1].map(|axis| start[axis] + grid.pitch[axis] * offset(grid, sample));
            point[axis] = start[axis] + step as f32 + 0.5;
            [image.at(point), grounds[usize::from(step >= 0)]]
        };
        (1..SAMPLES - 1).map(|sample| (-reach..reach).map(|step| pixel(sample, step)).collect()).collect()
    };
    let all = || pieces::neighbours(size).map(cuts);
    // Lines may be dark or light. The ink is what stands out most, on more than a stray few of them.
    let contrast = |pixel: &[Colour; 2]| (lightness(pixel[0]) - lightness(pixel[1])).abs();
    let boldest: Vec<[Colour; 2]> =
        all().flatten().filter_map(|cut| cut.into_iter().max_by_key(|pixel| contrast(pixel) as u8)).collect();
    let bold = quantile(boldest.iter().map(contrast).collect(), 0.9);
    let inked = boldest.iter().filter(|pixel| contrast(pixel) >= bold);
    let ink = quantile(inked.map(|pixel| lightness(pixel[0])).collect(), 0.5);
    let cover = |&[pixel, ground]: &[Colour; 2]| {
        let full = ink - lightness(ground);
        (lightness(pixel) - lightness(ground)) / full.abs().max(16.0).copysign(full)
    };
    let line = |cuts: Vec<Vec<[Colour; 2]>>| {
        let varies = |cut: &&Vec<[Colour; 2]>| cut.iter().any(|pixel| distance(pixel[0], cut[0][0]) > 3);
        Line {
            width: quantile(cuts.iter().map(|cut| cut.iter().map(cover).sum()).collect(), 0.25),
            is_seen: 3 * cuts.iter().filter(varies).count() > cuts.len(),
        }
    };
    all().map(line).collect()
}
