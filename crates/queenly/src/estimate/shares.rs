//! Each square's share of the solutions.

use std::fmt;

use crate::board::Orbit;
use crate::count::Map;
use crate::write::heat_map::HeatMap;
use crate::{Puzzle, Square};

/// For each square, the fraction of the solutions with a queen there. It displays as a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Shares {
    shape: [u32; 2],
    shares: Vec<f64>,
    /// What the shares are out of.
    whole: f64,
}

impl Shares {
    /// The largest board.
    pub const MAX_SIZE: u32 = Map::MAX_PUZZLE_SIZE;

    pub(super) fn new(shape: [u32; 2]) -> Self {
        Self { shape, shares: vec![0.0; (shape[0] * shape[1]) as usize], whole: 0.0 }
    }

    pub(super) fn of_counts(map: &Map) -> Self {
        let total = map.solutions().max(1) as f64;
        Self {
            shape: map.shape(),
            shares: map.rows().flatten().map(|&count| count as f64 / total).collect(),
            whole: 1.0,
        }
    }

    /// The number of rows and of columns, or the longer side of a rectangle.
    pub fn size(&self) -> u32 {
        self.shape[0].max(self.shape[1])
    }

    /// Each row's shares, from the top. They add up to the row's mean number of queens, or are all 0 if no solution
    /// was met.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.shares.chunks_exact(self.shape[1] as usize)
    }

    /// A heat map in SVG, with each square's share as a percentage.
    pub fn to_svg(&self) -> String {
        let [height, width] = self.shape;
        let in_full = |share| format!("{:.*}%", self.size().ilog10() as usize + 1, 100.0 * share);
        HeatMap {
            width: width as usize,
            values: &self.shares,
            caption: format!("estimated shares of the solutions on {height} x {width}"),
            in_full: &in_full,
            on_scale: &in_full,
            in_brief: &|share| format!("{:.1}%", 100.0 * share),
        }
        .to_svg()
    }

    fn at(&mut self, Square { row, column }: Square) -> &mut f64 {
        &mut self.shares[(row * self.shape[1] + column) as usize]
    }

    /// Adds a solution, without its given queens.
    pub(super) fn add(&mut self, queens: &[Square], weight: f64) {
        queens.iter().for_each(|&queen| *self.at(queen) += weight);
        self.whole += weight;
    }

    pub(super) fn multiply(&mut self, factor: f64) {
        self.shares.iter_mut().for_each(|share| *share *= factor);
        self.whole *= factor;
    }

    /// Turns weights into fractions, and averages each square with its images, which have the same share.
    pub(super) fn finish(&mut self, puzzle: &Puzzle, given: impl Iterator<Item = Square>) {
        if self.whole == 0.0 {
            return;
        }
        let (symmetries, whole) = (puzzle.symmetries(), std::mem::replace(&mut self.whole, 1.0));
        for square in puzzle.geometry.squares() {
            let orbit = Orbit::of(square, &puzzle.geometry, &symmetries);
            if orbit[0] == square {
                let mean = orbit.iter().map(|&image| *self.at(image)).sum::<f64>() / orbit.len() as f64;
                orbit.iter().for_each(|&image| *self.at(image) = mean / whole);
            }
        }
        given.for_each(|queen| *self.at(queen) = 1.0);
    }
}

impl fmt::Display for Shares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Three digits of a typical share.
        let decimals = self.size().ilog10() as usize + 3;
        self.rows().try_for_each(|row| {
            let cells: Vec<String> = row.iter().map(|share| format!("{share:.decimals$}")).collect();
            writeln!(f, "{}", cells.join(" "))
        })
    }
}
