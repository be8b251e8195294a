//! Finds the board: square boxes between edges, and then boxes that stand in rows and columns.
//!
//! All evidence is local, so the rest of a screen does no harm, and neither does the scale.

use std::cmp::Reverse;

use super::image::Edges;
use crate::Regions;
use crate::read::Cause;

/// What counts as an edge. Each is tried, since faint lines need a low one and noise a high one.
const THRESHOLDS: [u8; 4] = [48, 20, 9, 4];
/// The fewest pixels inside a square.
const SMALLEST_BOX: usize = 7;
const FEWEST_LINES: usize = 4;

/// Where the squares lie.
pub(super) struct Grid {
    /// The number of columns and of rows.
    pub(super) shape: [usize; 2],
    /// The top left corner, and the distance from one square to the next.
    pub(super) corner: [f32; 2],
    pub(super) pitch: [f32; 2],
    /// The share of a square's side that a thick line takes at either end.
    pub(super) inset: f32,
    boxes: usize,
    threshold: u8,
}

/// The largest grid, if it is a whole board and has no rival.
pub(super) fn find(edges: &Edges) -> Result<Grid, Cause> {
    let mut all: Vec<Grid> = THRESHOLDS.iter().flat_map(|&least| Boxes::find(edges, least).grids()).collect();
    all.sort_unstable_by_key(|grid| Reverse((grid.boxes, grid.threshold)));
    let mut grids: Vec<Grid> = Vec::new();
    for grid in all {
        match grids.iter_mut().find(|fuller| fuller.overlaps(&grid)) {
            // Noise beside a line makes it seem wider at a low threshold.
            Some(same) if same.shape == grid.shape => same.inset = same.inset.min(grid.inset),
            Some(_) => {}
            None => grids.push(grid),
        }
    }
    let largest = (0..grids.len()).max_by_key(|&at| grids[at].area() as u64).ok_or(Cause::NoGrid)?;
    let grid = grids.swap_remove(largest);
    let [width, height] = grid.shape;
    match () {
        // The small examples beside a game's rules are no rivals.
        _ if grids.iter().any(|other| 2.0 * other.area() > grid.area()) => Err(Cause::SeveralGrids),
        _ if width != height || width > Regions::MAX_SIZE as usize => Err(Cause::GridShape { height, width }),
        _ if grid.runs_on(edges) => Err(Cause::GridCutOff),
        _ => Ok(grid),
    }
}

impl Grid {
    /// The point that lies so many squares from the corner.
    pub(super) fn point(&self, squares: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.pitch[axis] * squares[axis])
    }

    fn area(&self) -> f32 {
        self.pitch[0] * self.pitch[1] * (self.shape[0] * self.shape[1]) as f32
    }

    fn overlaps(&self, other: &Self) -> bool {
        let starts_before_end = |one: &Self, other: &Self| {
            let (start, end) = (one.point([0.5; 2]), other.point(other.shape.map(|lines| lines as f32)));
            start[0] < end[0] && start[1] < end[1]
        };
        starts_before_end(self, other) && starts_before_end(other, self)
    }

    /// Whether a line across an axis is there, so many squares along it.
    fn shows(&self, edges: &Edges, axis: usize, line: usize, along: f32) -> bool {
        let at = self.corner[axis] + self.pitch[axis] * line as f32;
        let aside = self.corner[1 - axis] + self.pitch[1 - axis] * along;
        let reach = self.inset * self.pitch[axis] + 1.0;
        // The outermost pixels have no edges of their own.
        let mut near = ((at - reach) as usize).max(1)..((at + reach) as usize + 1).min(edges.shape[axis] - 1);
        aside >= 0.0 && near.any(|at| edges.get(axis, at, aside as usize) >= Some(self.threshold.max(9)))
    }

    /// Whether most lines go on past one side, into squares that are cut or hidden.
    fn runs_on(&self, edges: &Edges) -> bool {
        let size = self.shape[0];
        [(0, true), (0, false), (1, true), (1, false)].into_iter().any(|(axis, is_start)| {
            let asides = [0.08, 0.13, 0.18]
                .map(|past| if is_start { -past - self.inset } else { size as f32 + past + self.inset });
            let lines = (1..size)
                .filter(|&line| asides.iter().filter(|&&at| self.shows(edges, axis, line, at)).count() > 1);
            3 * lines.count() > 2 * size
        })
    }
}

/// Its first pixel and the one past its last, on each axis.
#[derive(Clone, Copy)]
struct Box([[usize; 2]; 2]);

impl Box {
    fn sides(self) -> [usize; 2] {
        self.0.map(|[start, end]| end - start)
    }

    fn side(self) -> usize {
        (self.sides()[0] + self.sides()[1]) / 2
    }

    fn centre(self) -> [f32; 2] {
        self.0.map(|[start, end]| (start + end) as f32 / 2.0)
    }

    fn is_square(self) -> bool {
        are_alike(self.sides()) && self.sides().iter().all(|&side| side >= SMALLEST_BOX)
    }

    /// Whether an edge, which may be dashed, or the end of the picture runs along each side.
    fn is_enclosed(self, edges: &Edges, threshold: u8) -> bool {
        (0..2).all(|axis| {
            let ([start, end], [first, last]) = (self.0[axis], self.0[1 - axis]);
            [start.wrapping_sub(2), end].into_iter().all(|outside| {
                let is_edge = |step: &usize| {
                    let aside = first + (last - first) * step / 20;
                    let mut near = [0, 1].into_iter().map(|depth| outside.wrapping_add(depth));
                    near.any(|at| edges.get(axis, at, aside).is_none_or(|edge| edge >= threshold))
                };
                (2..19).filter(is_edge).count() > 7
            })
        })
    }
}

fn are_alike([one, other]: [usize; 2]) -> bool {
    one.abs_diff(other) <= one.max(other) / 5 + 2
}

struct Boxes {
    all: Vec<Box>,
    /// The smallest box around each probe. Probes stand `step` pixels apart, so many on each axis.
    owners: Vec<Option<u32>>,
    probes: [usize; 2],
    step: usize,
    threshold: u8,
}

impl Boxes {
    /// From each probe, walks four ways to the nearest edges. Those near a corner get past a queen in the middle.
    fn find(edges: &Edges, threshold: u8) -> Self {
        let step = 2 + (edges.shape[0] * edges.shape[1]).isqrt() / 800;
        let probes = edges.shape.map(|side| side.div_ceil(step));
        let mut spans = vec![[[0_u32; 2]; 2]; probes[0] * probes[1]];
        for (axis, [along, aside]) in [[1, probes[0]], [probes[0], 1]].into_iter().enumerate() {
            for line in 0..probes[1 - axis] {
                let is_edge =
                    |&at: &usize| edges.get(axis, at, line * step).is_none_or(|edge| edge >= threshold);
                let mut start = 0_usize;
                for end in (0..=edges.shape[axis]).filter(is_edge) {
                    for probe in start.div_ceil(step)..end.div_ceil(step) {
                        spans[line * aside + probe * along][axis] = [start as u32, end as u32];
                    }
                    start = end + 1;
                }
            }
        }
        let mut boxes = Self { all: Vec::new(), owners: vec![None; spans.len()], probes, step, threshold };
        for (probe, span) in spans.into_iter().enumerate() {
            let found = Box(span.map(|ends| ends.map(|end| end as usize)));
            if boxes.has_room(probe, found) && found.is_square() && found.is_enclosed(edges, threshold) {
                boxes.add(found);
            }
        }
        boxes
    }

    /// A box that is not much smaller than the one around it is the same again.
    fn has_room(&self, probe: usize, found: Box) -> bool {
        self.owners[probe].is_none_or(|owner| 2 * self.all[owner as usize].side() > 3 * found.side())
    }

    fn add(&mut self, found: Box) {
        let [columns, rows] = found.0.map(|[start, end]| start.div_ceil(self.step)..end.div_ceil(self.step));
        for probe in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let probe = probe.0 * self.probes[0] + probe.1;
            if self.has_room(probe, found) {
                self.owners[probe] = Some(self.all.len() as u32);
            }
        }
        self.all.push(found);
    }

    /// The like box that lies one square away in a direction.
    fn beside(&self, from: Box, direction: [i32; 2]) -> Option<usize> {
        let (side, centre) = (from.side() as f32, from.centre());
        let owner = |aside: f32| {
            let shift =
                direction.map(|step| if step == 0 { aside * side } else { step as f32 * (1.1 * side + 3.0) });
            let [x, y] = [0, 1].map(|axis| (centre[axis] + shift[axis]) / self.step as f32 + 0.5);
            let is_inside = (0.0..self.probes[0] as f32).contains(&x) && y >= 0.0;
            *self.owners.get(y as usize * self.probes[0] + x as usize).filter(|_| is_inside)?
        };
        let is_like = |next: Box| {
            let is_in_line = |axis: usize| (next.centre()[axis] - centre[axis]).abs() < 0.15 * side + 1.0;
            are_alike([from.side(), next.side()]) && is_in_line(usize::from(direction[0] != 0))
        };
        // The middle of a square may belong to a mark.
        [0.0, -0.4, 0.4]
            .into_iter()
            .filter_map(owner)
            .map(|next| next as usize)
            .find(|&next| is_like(self.all[next]))
    }

    fn grids(&self) -> Vec<Grid> {
        let (mut is_taken, mut grids) = (vec![false; self.all.len()], Vec::new());
        for first in 0..self.all.len() {
            let (mut placed, mut due) = (Vec::new(), vec![(first, [0, 0])]);
            while let Some((at, [x, y])) = due.pop() {
                if !std::mem::replace(&mut is_taken[at], true) {
                    placed.push(([x, y], self.all[at]));
                    due.extend([[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().filter_map(|[right, down]| {
                        Some((self.beside(self.all[at], [right, down])?, [x + right, y + down]))
                    }));
                }
            }
            grids.extend(fit(placed, self.threshold));
        }
        grids
    }
}

/// The evenly spaced grid that boxes with their columns and rows lie on, if there is one.
fn fit(mut placed: Vec<([i32; 2], Box)>, threshold: u8) -> Option<Grid> {
    let mut grid = Grid { shape: [0; 2], corner: [0.0; 2], pitch: [0.0; 2], inset: 0.0, boxes: 0, threshold };
    for axis in 0..2 {
        placed.sort_unstable_by_key(|(place, _)| place[axis]);
        let lines = placed.chunk_by(|one, next| one.0[axis] == next.0[axis]);
        // A button beside the board makes no further row.
        let fullest = lines.clone().map(<[_]>::len).max()?;
        let mut full = lines.filter(|line| 4 * line.len() > fullest).map(|line| line[0].0[axis]);
        let (first, last) = (full.next()?, full.next_back()?);
        placed.retain(|(place, _)| (first..=last).contains(&place[axis]));
        let points =
            || placed.iter().map(|(place, found)| ((place[axis] - first) as f32 + 0.5, found.centre()[axis]));
        let mean = |of: &dyn Fn((f32, f32)) -> f32| points().map(of).sum::<f32>() / placed.len() as f32;
        let (line, pixel) = (mean(&|point| point.0), mean(&|point| point.1));
        let pitch = mean(&|(x, y)| (x - line) * (y - pixel)) / mean(&|(x, _)| (x - line) * (x - line));
        let corner = pixel - pitch * line;
        if mean(&|(x, y)| (corner + pitch * x - y).abs()) > 0.08 * pitch {
            return None;
        }
        (grid.shape[axis], grid.corner[axis], grid.pitch[axis]) =
            ((last - first + 1) as usize, corner, pitch);
    }
    let share = |found: Box, axis: usize| found.sides()[axis] as f32 / grid.pitch[axis];
    let insets = placed.iter().map(|&(_, found)| (1.0 - share(found, 0).min(share(found, 1))) / 2.0);
    (grid.inset, grid.boxes) = (super::quantile(insets.collect(), 0.75).clamp(0.03, 0.25), placed.len());
    let [width, height] = grid.shape;
    (width.min(height) >= FEWEST_LINES && 2 * grid.boxes > width * height).then_some(grid)
}
