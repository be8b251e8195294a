//! Anneals a drawing: first for its looks alone, and then also until reasoning finishes it at the level wanted.

use fastrand::Rng;

use super::canvas::{At, Canvas, Shape, any_cell, below, fixes_a_queen};
use super::theme::Theme;
use crate::reasoning::bits::{cells, count};
use crate::reasoning::position::{Layout, Position};
use crate::reasoning::technique::{End, Technique};
use crate::shuffle::shuffle;
use crate::{Control, Result};

/// The most of a board that one region covers.
const LARGEST_PERCENT: u32 = 45;
/// Below this size, a board has no room for a theme, or for the limits on its regions.
const SMALLEST_LIMITED: usize = 6;

// Costs are in the units of `Theme::ugliness`.
/// For each square or region that breaks a limit.
const MISFIT: i32 = 20;
/// Times the square of what a region falls short of a comfortable size.
const SMALL: i32 = 3;
/// Each level too easy is as far from the goal as so many open squares.
const TOO_EASY: i32 = 10;

/// What a board must ask of its player.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Reasoning needs a technique from `floor` to `ceiling`, and none harder.
    pub floor: Technique,
    pub ceiling: Technique,
}

/// How near a drawing is to the goal.
#[derive(Clone, Copy)]
struct Verdict {
    /// The squares that reasoning leaves open.
    open: Shape,
    /// It is 0 at the goal.
    distance: i32,
}

pub(super) struct Design<'a> {
    pub canvas: Canvas,
    theme: Theme,
    goal: Goal,
    layout: Layout,
    ugliness: i32,
    random: &'a mut Rng,
}

impl<'a> Design<'a> {
    pub(super) fn new(canvas: Canvas, goal: Goal, layout: &Layout, random: &'a mut Rng) -> Self {
        let theme = Theme::pick(&canvas, random);
        let mut design = Self { canvas, theme, goal, layout: layout.clone(), ugliness: 0, random };
        design.ugliness = design.ugliness_of(&design.canvas);
        design
    }

    /// Says whether this try did.
    pub(super) fn reach_goal(&mut self, control: &Control) -> Result<bool> {
        self.sketch();
        control.check()?;
        let is_reached = self.tighten(control)?;
        if is_reached {
            self.polish(control)?;
        }
        Ok(is_reached)
    }

    /// So many strokes for each square.
    fn strokes(&self, each: i32) -> i32 {
        each * (self.canvas.size.pow(2) / self.canvas.turns) as i32
    }

    /// Cools the drawing for its looks alone. It has many solutions yet, so the planted one can move out of the way.
    fn sketch(&mut self) {
        let strokes = self.strokes(60);
        for stroke in 0..strokes {
            self.canvas.replant(self.random);
            let allowance = self.allowance(8 - 6 * stroke / strokes);
            if let Some(redrawn) = self.redrawn(None, allowance) {
                (self.canvas, self.ugliness) = redrawn;
            }
        }
    }

    /// Draws where reasoning stops short, and weighs the goal more and more against the looks.
    fn tighten(&mut self, control: &Control) -> Result<bool> {
        // A symmetry leaves fewer drawings, which lie further apart, so they are sought for longer and ever hotter.
        let turns = self.canvas.turns as i32;
        let (mut verdict, strokes) = (self.judge(&self.canvas.clone()), self.strokes(250) * turns);
        for stroke in 0..=strokes {
            if verdict.distance == 0 && self.misfits(&self.canvas) == 0 {
                return Ok(true);
            }
            self.canvas.replant(self.random);
            let rising = |by| by * stroke / strokes.max(1);
            let (weight, allowance) = (
                2 + rising(if turns == 4 { 3 } else { 12 }),
                self.allowance(5 + rising(if turns > 1 { 4 } else { 0 })),
            );
            let near = any_cell(&verdict.open, self.random).filter(|_| self.random.u32(..4) > 0);
            // Reasoning costs far more than a stroke, so it is spent only on those that a small gain would repay.
            let hope = self.random.i32(0..10 + 2 * weight);
            let Some((canvas, ugliness)) = self.redrawn(near, allowance + hope) else { continue };
            control.check()?;
            let new = self.judge(&canvas);
            if ugliness - self.ugliness - allowance <= weight * (verdict.distance - new.distance) {
                (self.canvas, self.ugliness, verdict) = (canvas, ugliness, new);
            }
        }
        Ok(false)
    }

    /// Wins back what looks it can without leaving the goal. Several stars take longer to judge, and get fewer strokes.
    fn polish(&mut self, control: &Control) -> Result<()> {
        let strokes = self.strokes(if self.canvas.stars == 1 { 90 } else { 15 });
        for stroke in 0..strokes {
            let allowance = if 3 * stroke < 2 * strokes { self.allowance(2) - 1 } else { -1 };
            if let Some((canvas, ugliness)) = self.redrawn(None, allowance)
                && self.misfits(&canvas) == 0
                && self.judge(&canvas).distance == 0
            {
                control.check()?;
                (self.canvas, self.ugliness) = (canvas, ugliness);
            }
        }
        Ok(())
    }

    /// Moves a queen's square to a region beside it, so that reasoning ends in a contradiction. Says if it could.
    pub(super) fn spoil(&mut self) -> bool {
        let mut moves =
            Vec::from_iter(cells(&self.canvas.queens).flat_map(|at| (0..4).map(move |side| (at, side))));
        shuffle(&mut moves, self.random);
        moves.into_iter().any(|(at, side)| {
            let mut canvas = self.canvas.clone();
            canvas.paint_cell(at, canvas.region_of(canvas.beside(at, side).unwrap_or(at)));
            canvas.lay_out(&mut self.layout);
            let rating = Position::new(&self.layout, self.layout.all()).rate(self.goal.ceiling);
            let is_spoilt = rating.end == End::Contradiction
                && rating.hardest >= self.goal.floor
                && canvas.hangs_together(0..canvas.size)
                && self.misfits(&canvas) == 0;
            is_spoilt.then(|| self.canvas = canvas).is_some()
        })
    }

    /// A symmetry repeats each stroke, and so what it costs. Heat and penalties grow nearly as much.
    fn repeats(&self) -> i32 {
        1 + self.canvas.turns as i32 / 2
    }

    /// How much uglier one stroke may make it. Each further `heat` is half as likely.
    fn allowance(&mut self, heat: i32) -> i32 {
        let heat = heat * self.repeats();
        heat * self.random.u32(..).leading_zeros() as i32 + self.random.i32(0..heat)
    }

    /// The drawing after one stroke, with its ugliness, if it is sound and within the allowance.
    fn redrawn(&mut self, near: Option<At>, allowance: i32) -> Option<(Canvas, i32)> {
        let mut canvas = self.canvas.clone();
        let at = near.unwrap_or_else(|| (below(canvas.size, self.random), below(canvas.size, self.random)));
        self.theme.stroke(&mut canvas, at, self.random);
        let is_new = canvas.is_sound() && canvas.regions() != self.canvas.regions();
        let ugliness = is_new.then(|| self.ugliness_of(&canvas))?;
        (ugliness <= self.ugliness + allowance).then_some((canvas, ugliness))
    }

    fn ugliness_of(&self, canvas: &Canvas) -> i32 {
        let smallness = |region: &Shape| (2 * canvas.stars as i32 + 2 - count(region) as i32).max(0).pow(2);
        let looks =
            || self.theme.ugliness(canvas) + SMALL * canvas.regions().iter().map(smallness).sum::<i32>();
        MISFIT * self.misfits(canvas) as i32 + if canvas.size < SMALLEST_LIMITED { 0 } else { looks() }
    }

    /// By how many squares regions swamp the board, and how many too many give their queens away.
    fn misfits(&self, canvas: &Canvas) -> u32 {
        let (size, is_gentle) = (canvas.size as u32, self.goal.ceiling.level(canvas.stars as u8) < 3);
        let (mut excess, mut giveaways) = (0, 0_u32);
        for region in canvas.regions() {
            let squares = count(region);
            excess += squares.saturating_sub(LARGEST_PERCENT * size * size / 100);
            // With one star, only a single square fixes a queen.
            let is_plain = || !is_gentle && canvas.stars > 1 && fixes_a_queen(region, canvas.stars);
            giveaways += u32::from(squares < 2 * canvas.stars || is_plain());
        }
        match self.goal.ceiling {
            _ if canvas.size < SMALLEST_LIMITED && is_gentle => 0,
            _ if canvas.size < SMALLEST_LIMITED => giveaways,
            Technique::Forced => excess + giveaways.saturating_sub(1 + size / 4),
            _ => excess + giveaways,
        }
    }

    fn judge(&mut self, canvas: &Canvas) -> Verdict {
        canvas.lay_out(&mut self.layout);
        let mut position = Position::new(&self.layout, self.layout.all());
        let rating = position.rate(self.goal.ceiling);
        let open: Shape = std::array::from_fn(|row| position.open[row] as u32 & !canvas.queens[row]);
        let level = |technique: Technique| i32::from(technique.level(self.layout.stars));
        let (floor, hardest) = (self.goal.floor, rating.hardest);
        let too_easy = if hardest >= floor { 0 } else { (level(floor) - level(hardest)).max(1) };
        let distance = TOO_EASY * self.repeats() * too_easy + count(&open) as i32;
        Verdict { open, distance }
    }
}
