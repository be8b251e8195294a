//! One step of the upper search: refute a node, split it in two, or hand it to the sweep.

use super::model::{Model, Node};
use super::position::Position;
use super::relax::{BIT, Relaxation, price};
use super::sweep::Sweep;

pub enum Step {
    DeadEnd,
    /// The position is a solution.
    Complete,
    /// The position is best left to the sweep.
    Small,
    /// With the likeliest square played, and with it closed.
    Split([Node; 2]),
}

pub struct Brancher<'a> {
    pub position: Position<'a>,
    relaxation: Relaxation,
    /// Effort spent, in about the time of a move of the sweep.
    pub work: u64,
}

impl<'a> Brancher<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { position: Position::new(model), relaxation: Relaxation::default(), work: 0 }
    }

    pub fn step(&mut self, node: Node) -> Step {
        let Self { position, relaxation, work } = self;
        position.load(&node);
        let mut weights = node.weights;
        let mut last_slack = i64::MAX;
        let mut changed = true;
        let mut turns = 0;
        loop {
            *work += (position.cells.len() + weights.len()) as u64 * 2;
            if changed && !position.settle() {
                return Step::DeadEnd;
            }
            if position.rows_left() == 0 {
                return Step::Complete;
            }
            if Sweep::fits(position) && breadth(position) < 200 * BIT {
                return Step::Small;
            }

            relaxation.scale(position, &mut weights, 4);
            let slack = relaxation.slack(position, &weights);
            if slack < 0 {
                return Step::DeadEnd;
            }
            changed = relaxation.close_dear_squares(position, slack);
            turns += 1;
            // Go on while the slack falls fast enough to reach 0 soon.
            if !changed && (turns > 50 || last_slack.saturating_sub(slack).saturating_mul(10) < slack) {
                break;
            }
            last_slack = slack;
        }
        let merit = |index: usize| relaxation.shares[index];
        let likeliest = (0..position.cells.len()).max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        let queen = position.cells[likeliest.expect("a settled row has squares")];
        let others = position.cells.iter().filter(|cell| cell.square != queen.square);
        let closed = position.model.node(position.placed.clone(), others, weights.clone());
        position.play(queen);
        Step::Split([position.model.node(position.placed.clone(), &position.cells, weights), closed])
    }
}

/// The log of the ways to choose a square in each row, averaged with the same for columns.
fn breadth(position: &Position) -> i64 {
    position.choices().iter().map(|&count| -i64::from(price(count.max(1) as f32))).sum::<i64>() / 2
}
