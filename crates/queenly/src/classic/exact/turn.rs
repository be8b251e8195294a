//! What a thread does with a task between two looks at the agenda.

use super::branch::{Brancher, Step};
use super::leaf::{LeafSearch, Player};
use super::log::{Event, Log, ProofFormat};
use super::model::{Model, Placement};
use super::node::Node;
use crate::Control;

/// The work of a turn: about half a millisecond.
const TURN: u64 = 50_000;
/// The checker of a proof searches its leaves again, and slowly.
const PROOF_SMALL_BITS: i64 = 1;
/// VeriPB takes about as long for a move as for prices.
const VERIPB_SMALL_BITS: i64 = -8;
const PROOF_NEAR_LEAF_BITS: i64 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// This many solutions at the front of the agenda, or this much work before them.
    Find {
        wanted: usize,
        most_work: u64,
    },
    Count,
    /// A solution, or a stretch of the proof that there is none, at the front of the agenda.
    Prove(ProofFormat),
}

pub(super) enum Task {
    Node(Node),
    /// The leaf search knows no quotas, so its solutions are sifted by those of the node that it came from.
    Leaf(Box<LeafSearch>, Node),
    /// Steps of a proof that belong at this place, such as the start of a case.
    Steps(String),
}

pub(super) struct Turn {
    pub found: Vec<Placement>,
    pub counted: u64,
    pub work: u64,
    pub steps: String,
    /// A stack, like the agenda.
    pub left: Vec<Task>,
}

pub(super) struct Worker<'a> {
    pub brancher: Brancher<'a>,
    goal: Goal,
    player: &'a dyn Player,
    /// A finished leaf search, for its buffers.
    spare: Option<Box<LeafSearch>>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(model: &'a Model, goal: Goal, player: &'a dyn Player, control: &'a Control) -> Self {
        let mut brancher = Brancher::new(model, control);
        if let Goal::Prove(format) = goal {
            brancher.position.log = Log::kept(format);
            brancher.small_bits =
                if format == ProofFormat::VeriPb { VERIPB_SMALL_BITS } else { PROOF_SMALL_BITS };
            brancher.near_leaf_bits = PROOF_NEAR_LEAF_BITS;
        }
        Self { brancher, goal, player, spare: None }
    }

    pub(super) fn take_turn(&mut self, task: Task) -> Turn {
        let mut turn =
            Turn { found: Vec::new(), counted: 0, work: 0, steps: String::new(), left: vec![task] };
        let (wanted, keeps) = match self.goal {
            Goal::Find { wanted, .. } => (wanted, true),
            Goal::Prove(_) => (1, true),
            Goal::Count => (usize::MAX, false),
        };
        while turn.work < TURN
            && turn.found.len() < wanted
            && let Some(task) = turn.left.pop()
        {
            match task {
                Task::Node(node) => match self.brancher.step(&node) {
                    Step::DeadEnd => {}
                    Step::Complete if keeps => turn.found.push(self.brancher.position.placed.clone()),
                    Step::Complete => turn.counted += 1,
                    Step::Split(children) => {
                        let children = children.into_iter().map(|child| child.0);
                        self.brancher.position.push_cases(children, &mut turn.left);
                    }
                    Step::Small => {
                        let mut leaf = self.spare.take().unwrap_or_default();
                        leaf.load(&self.brancher.position);
                        self.brancher.position.record(Event::End("search"));
                        turn.left.push(Task::Leaf(leaf, node));
                    }
                },
                Task::Steps(steps) => self.brancher.position.log.add(&steps),
                Task::Leaf(mut leaf, node) => {
                    let has_quotas = node.quotas().next().is_some();
                    let (mut found, model) = (Vec::new(), self.brancher.position.model);
                    let keep = (keeps || has_quotas).then_some(&mut found);
                    let (moves, solutions) = self.player.advance(&mut leaf, TURN, keep);
                    found.retain(|placement| node.quotas().all(|quota| quota.is_met_by(placement, model)));
                    turn.work += moves;
                    turn.counted += if has_quotas { found.len() as u64 } else { solutions };
                    if keeps {
                        turn.found.append(&mut found);
                    }
                    if leaf.is_finished() {
                        self.spare = Some(leaf);
                    } else {
                        turn.left.push(Task::Leaf(leaf, node));
                    }
                }
            }
            turn.work += std::mem::take(&mut self.brancher.work);
        }
        turn.steps = self.brancher.position.log.take();
        turn
    }
}
