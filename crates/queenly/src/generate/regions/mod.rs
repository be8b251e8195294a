//! Boards of regions. A solution is planted, any regions are drawn around it, and the drawing is then changed a
//! stroke at a time, until it looks designed and reasoning finishes it at the level wanted.

mod canvas;
mod design;
mod theme;

use fastrand::Rng;

use super::generator::Generator;
use super::{Graded, Recipe};
use crate::reasoning::Difficulty;
use crate::reasoning::bits::{cells, squares};
use crate::reasoning::position::Position;
use crate::reasoning::technique::Technique;
use crate::{Method, Puzzle, Regions, Result, Symmetry};
pub(super) use canvas::MAX_SIZE;
use canvas::{Canvas, shape_of};
use design::{Design, Goal};

/// Unless a symmetry is asked for, one try in so many has a half turn.
const TRIES_FOR_A_HALF_TURN: u32 = 5;
const TRIES_AT_A_CANVAS: u32 = 20;

impl Generator {
    pub(super) fn attempt_regions(&self, random: &mut Rng) -> Result<Option<Graded>> {
        let Some(canvas) = self.canvas(random)? else { return Ok(None) };
        let mut design = Design::new(canvas, self.recipe.goal(random), &self.layout, random);
        if !design.reach_goal(&self.control)? || self.recipe.impossible && !design.spoil() {
            return Ok(None);
        }
        let (canvas, mut layout) = (design.canvas, self.layout.clone());
        // A region is numbered by where it first comes, which tells nothing of its queens.
        let first = |at| cells(&canvas.regions()[canvas.region_of(at)]).next();
        let row = |row| Vec::from_iter((0..canvas.size).map(|column| first((row, column))));
        let regions = Regions::new(&Vec::from_iter((0..canvas.size).map(row)))?;
        layout.set_regions(&regions);
        let solution = Vec::from_iter(squares(&canvas.queens));
        let solution = (!self.recipe.impossible).then_some(&solution[..]);
        let puzzle = || Puzzle::from(regions).with_rules(self.recipe.rules);
        self.finish(Position::new(&layout, layout.all()), solution, puzzle)
    }

    fn canvas(&self, random: &mut Rng) -> Result<Option<Canvas>> {
        let symmetry = match self.recipe.symmetry {
            Symmetry::None if self.recipe.size > 5 && random.u32(..TRIES_FOR_A_HALF_TURN) == 0 => {
                Symmetry::HalfTurn
            }
            wanted => wanted,
        };
        let board = self.recipe.bare_board(symmetry)?;
        let Ok(solution) = board.solve_by(Method::Random(random.u64(..)), &self.control)?.decided()? else {
            return Ok(None);
        };
        let queens = shape_of(solution.queens().map(|queen| (queen.row as usize, queen.column as usize)));
        let (size, turns) = (self.recipe.size as usize, 8 / symmetry.class_size() as usize);
        Ok((0..TRIES_AT_A_CANVAS).find_map(|_| Canvas::around(queens, size, turns, random)))
    }
}

impl Recipe {
    fn goal(&self, random: &mut Rng) -> Goal {
        let stars = self.rules.stars as u8;
        let floor = match self.difficulty {
            Some(Difficulty::Hard) => Technique::Trial,
            Some(Difficulty::Medium) => Technique::ConfinedOne,
            None if self.impossible => Technique::ConfinedOne,
            _ => Technique::Forced,
        };
        let floor = floor.max(Technique::easiest_of(self.level.unwrap_or(1), stars));
        // The first drawing that reasoning finishes mostly needs the hardest technique allowed, so that varies.
        let level = self.level.unwrap_or_else(|| random.u8(2..=4));
        let ceiling = Technique::hardest_of(level, stars).min(self.ceiling().unwrap_or(Technique::Trial));
        Goal { floor, ceiling: ceiling.max(floor) }
    }
}
