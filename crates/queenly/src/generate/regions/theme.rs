//! What a board is meant to look like: how far a drawing is from that, and the strokes that may bring it nearer.

use fastrand::Rng;

use super::canvas::{At, Canvas, EMPTY, MAX_SIZE, Shape, any_cell, below, both, shape_of};
use crate::reasoning::bits::{cells, count};

/// What a bend in a border costs, and what a region that is a figure gains.
const BEND: i32 = 6;
const FIGURE: i32 = 22;
/// What a side of a square costs in a border: anywhere, between two figures, and without a mirror image.
const SIDE: i32 = 1;
const CROWDED: i32 = 2;
const UNMIRRORED: i32 = 6;
/// What it gains along a band's border, and costs elsewhere in a theme of bands.
const ON_GUIDE: i32 = 3;
const OFF_GUIDE: i32 = 3;

/// Small figures, with `/` between their rows. A theme repeats one of these families.
const FIGURES: [&[&str]; 12] = [
    &[".#./###/.#.", "###/.#."],
    &["###/.#."],
    &["##/##", "###/###"],
    &["##/#."],
    &["###/#..", "##/#."],
    &["##./.##"],
    &["###/#.#", "##/##"],
    &["###", "####"],
    &["###/#../#..", "##/#."],
    &["###/.#./.#.", "###/.#."],
    &["##./.##/..#", "##/#."],
    &["###/#.#/###", ".#./###/.#.", "##/##"],
];
/// The same for several stars, which need more room.
const LARGE_FIGURES: [&[&str]; 5] = [
    &["###/#.#", "###/#.#/#.#"],
    &["###/.#./.#.", ".#./###/.#."],
    &["###/#../#..", "####/#..."],
    &["###/###", "####/####", "###/###/###"],
    &["#####", "####", "######"],
];

/// The sides between squares that are on a border: those to the right of a square, and those below one.
#[derive(Clone, Copy, Default)]
struct Borders {
    right: Shape,
    below: Shape,
}

impl Borders {
    fn of(regions: &[Shape], size: usize) -> Self {
        let mut borders = Self::default();
        for region in regions {
            (0..MAX_SIZE).for_each(|row| borders.right[row] |= region[row] ^ region[row] >> 1);
            (1..MAX_SIZE).for_each(|row| borders.below[row - 1] |= region[row - 1] ^ region[row]);
        }
        borders.right.iter_mut().for_each(|row| *row &= (1 << (size - 1)) - 1);
        borders.below[size - 1] = 0;
        borders
    }

    /// The points below a row at which a border bends, with a bit for the square to the left of each.
    fn bends(&self, row: usize) -> u32 {
        let next = self.right.get(row + 1).unwrap_or(&0);
        (self.right[row] ^ next) & (self.below[row] ^ self.below[row] >> 1)
    }
}

pub(super) struct Theme {
    size: usize,
    /// Frames, stripes or stairs, whose borders the regions should follow.
    bands: Vec<Shape>,
    guide: Borders,
    /// Each figure in each position, at the top left.
    figures: Vec<Shape>,
    /// Whether the right half should mirror the left. It never quite can, or a solution's image would be another.
    is_mirrored: bool,
}

impl Theme {
    pub(super) fn pick(canvas: &Canvas, random: &mut Rng) -> Self {
        let (size, motif) = (canvas.size, random.u32(..10));
        let is_mirrored = canvas.turns == 1 && (motif >= 8 || random.u32(..3) == 0);
        let bands = match motif {
            0..=3 => bands(canvas, is_mirrored, random),
            _ => Vec::new(),
        };
        let families = if canvas.stars == 1 { &FIGURES[..] } else { &LARGE_FIGURES };
        let family = if (4..=8).contains(&motif) { families[below(families.len(), random)] } else { &[] };
        let figures = family.iter().flat_map(|figure| positions(figure)).collect();
        Self { size, guide: Borders::of(&bands, size), bands, figures, is_mirrored }
    }

    /// Lower is better.
    pub(super) fn ugliness(&self, canvas: &Canvas) -> i32 {
        let (size, borders) = (self.size, Borders::of(canvas.regions(), self.size));
        let (mut in_figures, mut sum) = (EMPTY, 0);
        for region in canvas.regions().iter().filter(|region| self.is_figure(region)) {
            (0..MAX_SIZE).for_each(|row| in_figures[row] |= region[row]);
            sum -= FIGURE;
        }
        let count = |bits: u32| bits.count_ones() as i32;
        for row in 0..size {
            let (one, next) = (in_figures[row], *in_figures.get(row + 1).unwrap_or(&0));
            let near_figure = one | next;
            sum +=
                BEND * count(borders.bends(row) & !self.guide.bends(row) & !(near_figure | near_figure >> 1));
            let sides = [
                (borders.right[row], self.guide.right[row], one >> 1, size - 1),
                (borders.below[row], self.guide.below[row], next, size),
            ];
            for (drawn, guide, other, width) in sides {
                let off_guide = if self.bands.is_empty() { SIDE } else { OFF_GUIDE };
                sum += off_guide * count(drawn & !guide & !(one | other)) - ON_GUIDE * count(drawn & guide);
                sum += CROWDED * count(drawn & one & other);
                if self.is_mirrored {
                    sum += UNMIRRORED * count(drawn & !mirrored(drawn, width));
                }
            }
        }
        sum
    }

    fn is_figure(&self, region: &Shape) -> bool {
        let Some(top) = region.iter().position(|&row| row != 0).filter(|_| !self.figures.is_empty()) else {
            return false;
        };
        let left = region.iter().fold(0, |all, row| all | row).trailing_zeros();
        let is_it =
            |figure: &Shape| (0..7).all(|row| figure[row] == region.get(top + row).unwrap_or(&0) >> left);
        self.figures.iter().any(is_it)
    }

    /// Changes the drawing near a square. It may well be unsound afterwards.
    pub(super) fn stroke(&self, canvas: &mut Canvas, at: At, random: &mut Rng) {
        let (own, side) = (canvas.region_of(at), below(4, random));
        let mut along = std::iter::successors(Some(at), |&at| canvas.beside(at, side));
        let Some(edge) = along.find(|&at| canvas.region_of(at) != own) else { return };
        let (other, is_recut) = (canvas.region_of(edge), random.u32(..3) == 0);
        let mirror = |(row, column): At| (row, self.size - 1 - column);
        let twins = [at, edge].map(|at| canvas.region_of(mirror(at)));
        // Either the other region takes a shape, or it takes all, and the shape is then cut out anew.
        let (shape, region) = if is_recut {
            canvas.paint(&canvas.regions()[own].clone(), other);
            let Some(queen) = any_cell(&both(&canvas.regions()[other], &canvas.queens), random) else {
                return;
            };
            (self.shape(queen, canvas.stars as usize + 2, random), own)
        } else {
            (self.shape(at, 1, random), other)
        };
        let victim = if is_recut { other } else { own };
        let shape = if random.bool() { shape } else { both(&shape, &canvas.regions()[victim]) };
        canvas.paint(&shape, region);
        if self.is_mirrored && random.bool() {
            let twin = twins[usize::from(!is_recut)];
            if is_recut && twin != own {
                canvas.paint(&canvas.regions()[twin].clone(), twins[1]);
            }
            canvas.paint(&shape.map(|row| mirrored(row, self.size)), twin);
        }
    }

    /// A figure, a rectangle or a stretch of a band that covers a square. Rectangles are about `reach` across.
    fn shape(&self, (row, column): At, reach: usize, random: &mut Rng) -> Shape {
        if reach > 1 && !self.figures.is_empty() && random.u32(..4) > 0 {
            let figure = &self.figures[below(self.figures.len(), random)];
            let (down, right) = any_cell(figure, random).unwrap_or_default();
            let moved = cells(figure)
                .map(|at| ((at.0 + row).wrapping_sub(down), (at.1 + column).wrapping_sub(right)));
            return shape_of(moved.filter(|at| at.0 < self.size && at.1 < self.size));
        }
        let [up, down, left, right] = [(); 4].map(|()| match random.u32(..8) {
            0 => below(self.size, random),
            1..=3 => below(reach + 1, random),
            _ => 0,
        });
        let columns = (2 << (column + right).min(self.size - 1)) - (1 << column.saturating_sub(left));
        let mut shape = EMPTY;
        shape[row.saturating_sub(up)..=(row + down).min(self.size - 1)].fill(columns);
        match self.bands.iter().find(|band| band[row] >> column & 1 == 1) {
            Some(band) if random.bool() => both(&shape, band),
            _ => shape,
        }
    }
}

fn mirrored(row: u32, width: usize) -> u32 {
    row.reverse_bits().unbounded_shr(32 - width as u32)
}

/// Squares by their distance from the centre, a corner or the middle of a side.
fn bands(canvas: &Canvas, is_mirrored: bool, random: &mut Rng) -> Vec<Shape> {
    let (size, is_centred) = (canvas.size, canvas.turns > 1 || random.bool());
    // In half squares, since the centre may be a corner of four.
    let [top, left] = [is_centred, is_centred || is_mirrored]
        .map(|is_middle| (size - 1) * if is_middle { 1 } else { below(3, random) });
    let (pattern, width) = (random.u32(..6), 1 + below(1 + size / 8, random));
    let band = |(row, column): At| {
        let [down, across] = [(2 * row).abs_diff(top) / 2, (2 * column).abs_diff(left) / 2];
        match pattern {
            0 if canvas.turns < 4 => across,
            1 if size < 14 => (down + across) / (width + 1),
            _ => down.max(across) / width,
        }
    };
    let all = || (0..size * size).map(|at| (at / size, at % size));
    (0..=size)
        .map(|number| shape_of(all().filter(|&at| band(at) == number)))
        .filter(|band| count(band) > 0)
        .collect()
}

/// The eight rotations and reflections of a figure.
fn positions(figure: &str) -> impl Iterator<Item = Shape> {
    let rows = figure.split('/').enumerate();
    let drawn: Vec<At> =
        rows.flat_map(|(row, text)| text.match_indices('#').map(move |(column, _)| (row, column))).collect();
    let (bottom, right) = drawn.iter().fold((0, 0), |most, at| (most.0.max(at.0), most.1.max(at.1)));
    (0..8).map(move |way| {
        shape_of(drawn.iter().map(|&(row, column)| {
            let at = (
                if way & 1 == 0 { row } else { bottom - row },
                if way & 2 == 0 { column } else { right - column },
            );
            if way & 4 == 0 { at } else { (at.1, at.0) }
        }))
    })
}
