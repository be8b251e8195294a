//! Solutions in lexicographic order.
//!
//! The exact search picks its own rows, which is what makes it fast, so its solutions come in no useful
//! order. To order them, ask it for a handful: if that is all there are, sort them; if not, fix the first
//! open row in each possible way and ask again. Solutions already in hand spare the question.

use super::exact::{Decision, EarlyFinder, Model, Node, Placement, Search};
use crate::{Control, Result};

/// What is left to list.
pub(super) struct Prefixes {
    /// A stack, with the earliest on top.
    pending: Vec<Pending>,
    /// The search for one solution of the earliest, once it has begun.
    pub finder: Option<EarlyFinder>,
}

/// The first open rows fixed, and some of the solutions that begin so, each sorted.
struct Pending {
    node: Node,
    known: Vec<Placement>,
}

impl Prefixes {
    pub(super) fn new(root: Node) -> Self {
        Self { pending: vec![Pending { node: root, known: Vec::new() }], finder: None }
    }

    /// Leaves out the solutions whose open rows come before those with these columns.
    pub(super) fn starting_at(model: &Model, start: &[u32]) -> Self {
        let mut prefixes = Self::new(Node::root(model));
        for (&row, &column) in model.open_rows().iter().zip(start) {
            let Some(Pending { node, .. }) = prefixes.pending.pop() else { break };
            let square = |node: &Node| model.square(node.queen().expect("a child has a queen").square);
            let mut children = node.split_first_row(model);
            children.retain(|child| square(child).row == row && square(child).column >= column);
            let goes_on = children.first().is_some_and(|child| square(child).column == column);
            prefixes
                .pending
                .extend(children.into_iter().rev().map(|node| Pending { node, known: Vec::new() }));
            if !goes_on {
                break;
            }
        }
        prefixes
    }

    /// All before it is listed or ruled out.
    pub(super) fn earliest(&self) -> Option<&Node> {
        self.pending.last().map(|pending| &pending.node)
    }

    /// The earliest solution in hand.
    pub(super) fn known(&self) -> Option<&Placement> {
        self.pending.iter().rev().find_map(|pending| pending.known.first())
    }

    /// Takes a sorted solution in hand.
    pub(super) fn learn(&mut self, solution: Placement) {
        let begins_it = |node: &Node| solution.starts_with(&node.placed().collect::<Vec<_>>());
        if let Some(pending) = self.pending.iter_mut().find(|pending| begins_it(&pending.node)) {
            pending.known = vec![solution];
        }
    }

    /// Works for a short time if `handful` is 1. Once it has them, it gives all the solutions of the next prefix
    /// that has some, but not many more than a handful. At the end it gives none.
    pub(super) fn advance(
        &mut self,
        model: &Model,
        handful: usize,
        control: &Control,
    ) -> Result<Option<Vec<Placement>>> {
        control.check()?;
        let Some(Pending { node, known }) = self.pending.last_mut() else { return Ok(Some(Vec::new())) };
        let depth = node.placed().count();
        if known.len() < handful {
            *known = match handful {
                1 => match self
                    .finder
                    .get_or_insert_with(|| EarlyFinder::new(node.clone()))
                    .advance(model, control)?
                {
                    Decision::Open => return Ok(None),
                    Decision::Found(placement) => vec![placement],
                    Decision::Impossible => Vec::new(),
                },
                _ => Search::new(node.clone()).find(model, handful, control)?,
            };
            known.iter_mut().for_each(|placement| placement.sort_unstable());
            known.sort_unstable();
        }
        let (node, mut known) = (node.clone(), std::mem::take(known));
        self.pending.pop();
        if known.is_empty() && self.pending.is_empty() {
            // The finder stays, and tells a search that goes on from here that nothing is left.
            return Ok(Some(known));
        }
        self.finder = None;
        if known.len() < handful || depth == model.rows() {
            return Ok(Some(known).filter(|known| !known.is_empty()));
        }
        for node in node.split_first_row(model).into_iter().rev() {
            let square = node.queen().map(|queen| queen.square);
            let known = known.split_off(known.partition_point(|placement| Some(placement[depth]) < square));
            self.pending.push(Pending { node, known });
        }
        Ok(None)
    }
}
