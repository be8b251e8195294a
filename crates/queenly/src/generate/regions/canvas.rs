//! A board that is being drawn: regions around a planted solution. Each stroke is repeated by the board's symmetry.

use fastrand::Rng;

use crate::Square;
use crate::reasoning::bits::{cells, count, ones};
use crate::reasoning::position::Layout;
use crate::reasoning::room::needed;
use crate::shuffle::shuffle;

pub(crate) const MAX_SIZE: usize = 20;

/// A set of squares, with a word for each row.
pub(super) type Shape = [u32; MAX_SIZE];

pub(super) const EMPTY: Shape = [0; MAX_SIZE];

/// A row and a column.
pub(super) type At = (usize, usize);

pub(super) fn shape_of(cells: impl IntoIterator<Item = At>) -> Shape {
    let mut shape = EMPTY;
    cells.into_iter().for_each(|(row, column)| shape[row] |= 1 << column);
    shape
}

pub(super) fn both(one: &Shape, other: &Shape) -> Shape {
    std::array::from_fn(|row| one[row] & other[row])
}

/// The same on any machine, which a number drawn as a `usize` would not be.
pub(super) fn below(end: usize, random: &mut Rng) -> usize {
    random.u32(..end as u32) as usize
}

/// Whether a region's shape alone, which has room for so many queens, shows where one of them stands.
pub(super) fn fixes_a_queen(region: &Shape, stars: u32) -> bool {
    // A 2 x 2 colouring puts a quarter of the squares apart, so a larger region has room for one queen more.
    count(region) <= 4 * stars && needed(&region.map(u64::from), stars)[..MAX_SIZE] != [0; MAX_SIZE]
}

pub(super) fn any_cell(shape: &Shape, random: &mut Rng) -> Option<At> {
    cells(shape).nth(below(count(shape).max(1) as usize, random))
}

fn is_connected(shape: &Shape) -> bool {
    let Some(top) = shape.iter().position(|&row| row != 0) else { return false };
    let bottom = shape.iter().rposition(|&row| row != 0).unwrap_or(top);
    let mut reached = [0; MAX_SIZE + 2];
    reached[top + 1] = shape[top] & shape[top].wrapping_neg();
    loop {
        let before = reached;
        for row in (top..=bottom).chain((top..bottom).rev()) {
            let mut next = reached[row] | reached[row + 1] | reached[row + 2];
            while reached[row + 1] != next & shape[row] {
                reached[row + 1] = next & shape[row];
                next = reached[row + 1] | reached[row + 1] << 1 | reached[row + 1] >> 1;
            }
            reached[row + 1] |= (reached[row + 1] << 1 | reached[row + 1] >> 1) & shape[row];
        }
        if reached[1..=MAX_SIZE] == *shape || reached == before {
            return reached[1..=MAX_SIZE] == *shape;
        }
    }
}

const NO_REGION: u8 = MAX_SIZE as u8;

#[derive(Clone)]
pub(super) struct Canvas {
    pub size: usize,
    pub stars: u32,
    /// How many turns leave the board as it is: 1, 2 or 4. The regions come in runs of so many, each the last one
    /// turned. One that is left over is its own image.
    pub turns: usize,
    pub queens: Shape,
    /// After the regions come the squares that have none yet.
    regions: [Shape; MAX_SIZE + 1],
    region_of: [[u8; MAX_SIZE]; MAX_SIZE],
    /// The regions that have changed since they were last found sound.
    changed: u32,
}

impl Canvas {
    /// Any regions of which these queens, who have the symmetry, are a solution. A try may fail.
    pub(super) fn around(queens: Shape, size: usize, turns: usize, random: &mut Rng) -> Option<Self> {
        let mut regions = [EMPTY; MAX_SIZE + 1];
        regions[MAX_SIZE][..size].fill((1 << size) - 1);
        let (stars, region_of) = (queens[0].count_ones(), [[NO_REGION; MAX_SIZE]; MAX_SIZE]);
        let mut canvas = Self { size, stars, turns, queens, regions, region_of, changed: 0 };
        if !size.is_multiple_of(turns) {
            canvas.paint_cell((size / 2, size / 2), size - 1);
            canvas.gather(size - 1, random)?;
        }
        // The outermost go first, since a queen that is left there has the fewest others to join.
        let mut starts: Vec<At> = cells(&queens).collect();
        shuffle(&mut starts, random);
        starts.sort_by_key(|&(row, column)| row.min(size - 1 - row) + column.min(size - 1 - column));
        for region in (0..size - size % turns).step_by(turns) {
            let start = starts.iter().copied().find(|&at| canvas.is_free(at))?;
            canvas.paint_cell(start, region);
            canvas.gather(region, random)?;
        }
        while let Some(at) = any_cell(&canvas.regions[MAX_SIZE], random) {
            if let Some(beside) =
                canvas.beside(at, below(4, random)).filter(|&beside| !canvas.is_free(beside))
            {
                canvas.paint_cell(at, canvas.region_of(beside));
            }
        }
        canvas.is_sound().then_some(canvas)
    }

    /// Joins the nearest free queens to a region by paths of free squares, until it has its number.
    fn gather(&mut self, region: usize, random: &mut Rng) -> Option<()> {
        while self.queens_in(region) < self.stars {
            let mut reached: Vec<(At, Option<usize>)> =
                cells(&self.regions[region]).map(|at| (at, None)).collect();
            let (mut seen, mut next, first_side) = (EMPTY, 0, below(4, random));
            shuffle(&mut reached, random);
            while reached.get(next)?.1.is_none() || !self.has_queen(reached[next].0) {
                for side in first_side..first_side + 4 {
                    let is_new =
                        |&(row, column): &At| self.is_free((row, column)) && seen[row] >> column & 1 == 0;
                    if let Some(at) = self.beside(reached[next].0, side % 4).filter(is_new) {
                        seen[at.0] |= 1 << at.1;
                        reached.push((at, Some(next)));
                    }
                }
                next += 1;
            }
            while let (at, Some(from)) = reached[next] {
                self.is_free(at).then(|| self.paint_cell(at, region))?;
                next = from;
            }
        }
        Some(())
    }

    fn is_free(&self, at: At) -> bool {
        self.region_of(at) == MAX_SIZE
    }

    pub(super) fn has_queen(&self, (row, column): At) -> bool {
        self.queens[row] >> column & 1 == 1
    }

    fn queens_in(&self, region: usize) -> u32 {
        count(&both(&self.regions[region], &self.queens))
    }

    pub(super) fn regions(&self) -> &[Shape] {
        &self.regions[..self.size]
    }

    pub(super) fn region_of(&self, (row, column): At) -> usize {
        self.region_of[row][column].into()
    }

    /// The square on one of the four sides, if the board has it.
    pub(super) fn beside(&self, (row, column): At, side: usize) -> Option<At> {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side];
        let at = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        (at.0 < self.size && at.1 < self.size).then_some(at)
    }

    /// A square and its images, each the last one turned.
    fn images(&self, at: At) -> impl Iterator<Item = At> + use<> {
        let (last, turns) = (self.size - 1, self.turns);
        let turned = move |&(row, column): &At| {
            Some(if turns == 4 { (column, last - row) } else { (last - row, last - column) })
        };
        std::iter::successors(Some(at), turned).take(turns)
    }

    pub(super) fn paint_cell(&mut self, at: At, region: usize) {
        let (first, turns) = (region & !(self.turns - 1), self.turns);
        for (turn, (row, column)) in self.images(at).enumerate() {
            let new =
                if first + turns > self.size { region } else { first + ((region + turn) & (turns - 1)) };
            let old = usize::from(std::mem::replace(&mut self.region_of[row][column], new as u8));
            self.regions[old][row] &= !(1 << column);
            self.regions[new][row] |= 1 << column;
            self.changed |= if old == new { 0 } else { 1 << old | 1 << new };
        }
    }

    pub(super) fn paint(&mut self, shape: &Shape, region: usize) {
        cells(shape).for_each(|at| self.paint_cell(at, region));
    }

    /// Whether something has changed, and each region is still in one piece and has its number of queens.
    pub(super) fn is_sound(&mut self) -> bool {
        let changed = ones((std::mem::take(&mut self.changed) & !(1 << MAX_SIZE)).into());
        changed.clone().all(|region| self.queens_in(region) == self.stars) && self.hangs_together(changed)
    }

    pub(super) fn hangs_together(&self, mut regions: impl Iterator<Item = usize> + Clone) -> bool {
        let centre = self.region_of((self.size / 2, self.size / 2));
        regions.clone().next().is_some()
            && (self.size.is_multiple_of(self.turns) || centre == self.size - 1)
            && regions.all(|region| is_connected(&self.regions[region]))
    }

    /// Swaps the columns of two queens, if that gives another solution.
    pub(super) fn replant(&mut self, random: &mut Rng) {
        let before = self.queens;
        let [Some(one), Some(other)] = [(); 2].map(|()| any_cell(&before, random)) else { return };
        for at in [one, other, (one.0, other.1), (other.0, one.1)] {
            self.images(at).for_each(|(row, column)| self.queens[row] ^= 1 << column);
        }
        let rows = &self.queens[..self.size];
        let in_column = |column: usize| rows.iter().map(|row| row >> column & 1).sum::<u32>();
        let is_solution = rows.iter().all(|row| row.count_ones() == self.stars && row & row << 1 == 0)
            && rows.windows(2).all(|pair| pair[0] & (pair[1] | pair[1] << 1 | pair[1] >> 1) == 0)
            && (0..self.size)
                .all(|number| self.queens_in(number) == self.stars && in_column(number) == self.stars);
        if !is_solution {
            self.queens = before;
        }
    }

    /// Gives its regions to a layout of its size.
    pub(super) fn lay_out(&self, layout: &mut Layout) {
        for square in Square::all(self.size as u32, self.size as u32) {
            layout.set_region(square, Some(self.region_of((square.row as usize, square.column as usize))));
        }
    }
}
