//! One solution, or that there is none. The work comes in short slices, between which it can be stored.

use super::beam::Beam;
use super::branch::{Brancher, Step};
use super::model::{Model, Placement};
use super::node::Node;
use super::search::{Decision, Search};
use crate::{Control, Result};

/// The work of the complete search before the first beam: about a twentieth of a second, and for each
/// row and square enough to go down to the leaves twice.
const HEAD_START: u64 = 5_000_000;
const DESCENT_WORK: u64 = 20;
/// After that it gets so many times the work of each beam.
const SEARCH_PER_BEAM: u64 = 2;
/// What the nodes of one depth of a beam may take.
const BEAM_BYTES: usize = 1 << 26;
/// A position with about 2 to this power of solutions is taken to have one.
const LOOSE_BITS: f64 = 30.0;

/// The work of a slice for each thread: about a tenth of a second.
const SLICE: u64 = 10_000_000;

pub(crate) fn find_one(model: &Model, node: &Node, control: &Control) -> Result<Option<Placement>> {
    let mut turns = Turns::new(model, node);
    loop {
        match turns.advance(model, node, control)? {
            Decision::Found(placement) => return Ok(Some(placement)),
            Decision::Impossible => return Ok(None),
            Decision::Open => control.check()?,
        }
    }
}

/// The complete search takes turns with ever wider beams. Turns are measured in work, not time, so the
/// solution is always the same.
pub(super) struct Turns {
    pub search: Search,
    /// The work at which the search gives way to a beam.
    pub allowed: u64,
    /// Of that beam.
    pub width: usize,
    /// While it has its turn.
    pub beam: Option<Beam>,
}

impl Turns {
    fn new(model: &Model, node: &Node) -> Self {
        let allowed = HEAD_START + DESCENT_WORK * model.rows() as u64 * model.cells.len() as u64;
        Self { search: Search::new(node.clone()), allowed, width: 2, beam: None }
    }

    fn advance(&mut self, model: &Model, node: &Node, control: &Control) -> Result<Decision> {
        let slice = SLICE * control.threads() as u64;
        let Some(beam) = &mut self.beam else {
            let has_beam = self.width.saturating_mul(Node::bytes(model)) <= BEAM_BYTES;
            let allowed = if has_beam { self.allowed } else { u64::MAX };
            let most_work = allowed.min(self.search.work() + slice);
            let decision = self.search.decide(model, most_work, control)?;
            if decision == Decision::Open && most_work == allowed {
                self.beam = Some(Beam::new(node.clone()));
            }
            return Ok(decision);
        };
        let found = beam.advance(model, self.width, slice, control)?;
        if beam.waiting.is_empty() {
            self.allowed += SEARCH_PER_BEAM * beam.work;
            (self.width, self.beam) = (2 * self.width, None);
        }
        Ok(found.map_or(Decision::Open, Decision::Found))
    }
}

/// Like [`find_one`], but it first fills rows with their leftmost squares for as long as the board stays
/// loose. A solution from there settles all those rows of the first solution at once.
pub(crate) struct EarlyFinder {
    /// Each node has one more row filled.
    pub(super) path: Vec<Node>,
    /// On the last of them, once the path has its full length.
    pub(super) turns: Option<Turns>,
}

impl EarlyFinder {
    pub(crate) fn new(node: Node) -> Self {
        Self { path: vec![node], turns: None }
    }

    pub(crate) fn advance(&mut self, model: &Model, control: &Control) -> Result<Decision> {
        let Some(last) = self.path.last() else { return Ok(Decision::Impossible) };
        let Some(turns) = &mut self.turns else {
            let mut brancher = Brancher::new(model, control);
            if matches!(brancher.step(last), Step::Split(_)) && brancher.relaxation.entropy() > LOOSE_BITS {
                self.path.push(last.split_first_row(model).swap_remove(0));
            } else {
                self.turns = Some(Turns::new(model, last));
            }
            return Ok(Decision::Open);
        };
        let decision = turns.advance(model, last, control)?;
        if decision != Decision::Impossible {
            return Ok(decision);
        }
        self.path.pop();
        self.turns = self.path.last().map(|node| Turns::new(model, node));
        Ok(Decision::Open)
    }
}
