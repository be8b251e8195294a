//! Regions by colour and regions by thick borders. Either will do where it is beyond doubt, and they must not differ.

use super::measure::{Face, Line, distance};
use super::quantile;
use crate::board::pieces::{self, count};
use crate::read::Cause;

/// The region of each square, and why that is only a guess, if it is.
pub(super) fn decide(size: usize, faces: &[Face], lines: &[Line]) -> (Vec<usize>, Option<Cause>) {
    let index = |square: crate::Square| square.row as usize * size + square.column as usize;
    let pairs: Vec<[usize; 2]> = pieces::neighbours(size as u32).map(|pair| pair.map(index)).collect();
    let (colours, are_distinct) = by_colour(faces);
    let patches =
        pieces::within(size as u32, pairs.iter().map(|&[one, other]| colours[one] != colours[other]));
    // Rounding to pixels makes whole lines thicker than others, which says nothing against a board's colours.
    let borders =
        by_borders(size, &pairs, lines).filter(|pieces| count(&colours) == 1 || !is_ruled(size, pieces));
    // A region may lie in several patches, or a colour may serve several regions.
    let painted = if count(&colours) < size && count(&patches) <= size { &patches } else { &colours };
    let hidden = pairs.iter().zip(lines).find(|(_, line)| !line.is_seen).map(|(pair, _)| pair[0]);
    // Queens that fill their squares could pass for one scattered region.
    let is_scattered = count(&patches) > size && borders.is_none();
    let unclear = faces.iter().position(|face| !face.is_clear || face.is_marked && is_scattered).or(hidden);
    let is_painted = count(painted) == size && are_distinct && unclear.is_none();
    let at = |square: usize| Cause::UnclearSquare { row: square / size + 1, column: square % size + 1 };
    let first_difference =
        |borders: &[usize]| borders.iter().zip(&patches).position(|(one, other)| one != other).map(at);
    let (regions, doubt) = match borders {
        Some(borders) if is_painted => (painted.clone(), first_difference(&borders)),
        Some(borders) if count(&borders).abs_diff(size) <= count(painted).abs_diff(size) => {
            (borders, hidden.map(at))
        }
        _ if !are_distinct || count(&patches) > 2 * size => (painted.clone(), Some(Cause::UnclearColours)),
        _ => (painted.clone(), unclear.map(at)),
    };
    let fault = match count(&regions) {
        found if found != size => Some(Cause::GridRegions { found, size }),
        _ if is_ruled(size, &regions) || is_jigsaw(size, &regions, faces) && count(&colours) < size => {
            Some(Cause::Sudoku)
        }
        _ => doubt,
    };
    (regions, fault)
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
fn by_borders(size: usize, pairs: &[[usize; 2]], lines: &[Line]) -> Option<Vec<usize>> {
    let mut widths: Vec<f32> = lines.iter().map(|line| line.width.max(0.0)).collect();
    widths.sort_unstable_by(f32::total_cmp);
    let enclosed = |least: f32| {
        let is_thick = || lines.iter().map(move |line| line.width >= least);
        let pieces = pieces::within(size as u32, is_thick());
        let is_closed = pairs.iter().map(|&[one, other]| pieces[one] != pieces[other]).eq(is_thick());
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
