//! A search that keeps only the most promising nodes of each depth. It proves nothing, but unlike the
//! depth-first search it never stays under one early mistake.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::branch::{Brancher, Step};
use super::leaf::{LeafSearch, Player};
use super::model::{Model, Placement};
use super::node::Node;
use super::self_check::checked_player;
use crate::{Control, Kernel, Result};

/// A leaf that is far larger than was guessed is given up after so many moves.
const MAX_LEAF_MOVES: u64 = 1 << 19;
/// A depth with fewer nodes is not worth starting threads.
const NODES_FOR_THREADS: usize = 8;

/// What came of one node.
#[derive(Default)]
struct Visit {
    found: Option<Placement>,
    /// Each with a guess at log2 of its number of solutions.
    children: Vec<(Node, f64)>,
    work: u64,
}

pub(super) struct Beam {
    /// The nodes of this depth that are still to visit. With none, the beam is over.
    pub waiting: Vec<Node>,
    /// The best children of the others, each with its promise.
    pub children: Vec<(Node, f64)>,
    pub work: u64,
}

impl Beam {
    pub(super) fn new(root: Node) -> Self {
        Self { waiting: vec![root], children: Vec::new(), work: 0 }
    }

    /// Visits the rest of a depth, or about `most_work` of it, and gives a solution if it meets one.
    /// Neither that solution nor the work until then depends on the number of threads.
    pub(super) fn advance(
        &mut self,
        model: &Model,
        width: usize,
        most_work: u64,
        control: &Control,
    ) -> Result<Option<Placement>> {
        let player = &*checked_player(Kernel::best())?;
        let (nodes, next, spent) = (&self.waiting, AtomicUsize::new(0), AtomicU64::new(0));
        let serve = |_| {
            let (mut brancher, mut leaf, mut visits) =
                (Brancher::new(model, control), LeafSearch::default(), Vec::new());
            while spent.load(Ordering::Relaxed) < most_work
                && !control.is_stopped()
                && let place = next.fetch_add(1, Ordering::Relaxed)
                && let Some(node) = nodes.get(place)
            {
                let visit = visit(node, &mut brancher, &mut leaf, player);
                spent.fetch_add(visit.work, Ordering::Relaxed);
                visits.push((place, visit));
            }
            visits
        };
        let visits =
            if nodes.len() < NODES_FOR_THREADS { vec![serve(0)] } else { control.on_each_thread(serve)? };
        let mut visits: Vec<_> = visits.into_iter().flatten().collect();
        visits.sort_unstable_by_key(|visit| visit.0);

        self.waiting.drain(..visits.len());
        for (_, visit) in visits {
            self.work += visit.work;
            if visit.found.is_some() {
                return Ok(visit.found);
            }
            self.children.extend(visit.children);
        }
        self.children.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.children.truncate(width);
        if self.waiting.is_empty() {
            self.waiting.extend(self.children.drain(..).map(|child| child.0));
        }
        Ok(None)
    }
}

fn visit(node: &Node, brancher: &mut Brancher, leaf: &mut LeafSearch, player: &dyn Player) -> Visit {
    let mut visit = Visit::default();
    match brancher.step(node) {
        Step::DeadEnd => {}
        Step::Complete => visit.found = Some(brancher.position.placed.clone()),
        Step::Small => {
            let mut found = Vec::new();
            leaf.load(&brancher.position);
            visit.work = player.advance(leaf, MAX_LEAF_MOVES, Some(&mut found)).0;
            visit.found = found.pop();
        }
        Step::Split(children) => {
            let entropy = brancher.relaxation.entropy();
            visit.children =
                children.into_iter().map(|(node, chance)| (node, entropy + libm::log2(chance))).collect();
        }
    }
    visit.work += std::mem::take(&mut brancher.work);
    visit
}
