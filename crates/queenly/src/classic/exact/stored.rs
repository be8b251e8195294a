//! A search for one solution as a checkpoint stores it. docs/internals/searching.md describes the format.
//!
//! Each node is a subproblem in full, so it keeps its meaning whatever a later search would make of it.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::find::{EarlyFinder, Turns};
use super::model::{Model, Placement};
use super::node::{Choice, Node, Parent};
use super::quota::Quota;
use super::search::Search;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredFinder {
    parents: Vec<StoredParent>,
    path: Vec<StoredNode>,
    turns: Option<StoredTurns>,
}

#[derive(Serialize, Deserialize)]
struct StoredTurns {
    agenda: Vec<StoredNode>,
    work: u64,
    allowed: u64,
    width: usize,
    beam: Option<StoredBeam>,
}

#[derive(Serialize, Deserialize)]
struct StoredBeam {
    waiting: Vec<StoredNode>,
    /// Each with the bits of its promise.
    children: Vec<(StoredNode, u64)>,
    work: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredParent {
    placed: Placement,
    open: Vec<u64>,
    required: Vec<u32>,
    quotas: Vec<[usize; 2]>,
    /// Their bits, since a search from rounded prices would take another way, and perhaps a far longer one.
    prices: Vec<u64>,
}

/// Its parent's place in the list, and its own queen or quota.
#[derive(Serialize, Deserialize)]
struct StoredNode(usize, Option<u32>, Option<[usize; 2]>);

impl EarlyFinder {
    pub(crate) fn store(&self, model: &Model) -> StoredFinder {
        let (mut parents, mut places) = (Vec::new(), HashMap::new());
        let pair = |quota: &Quota| [quota.end, quota.queens];
        let mut store = |node: &Node| {
            let place = *places.entry(Arc::as_ptr(&node.parent)).or_insert_with(|| {
                parents.push(node.parent.clone());
                parents.len() - 1
            });
            let quota = if let Some(Choice::Quota(quota)) = &node.choice { Some(pair(quota)) } else { None };
            StoredNode(place, node.queen().map(|queen| queen.square), quota)
        };
        let path = self.path.iter().map(&mut store).collect();
        let turns = self.turns.as_ref().map(|Turns { search, allowed, width, beam }| StoredTurns {
            agenda: search.nodes_left(model).iter().map(&mut store).collect(),
            work: search.work(),
            allowed: *allowed,
            width: *width,
            beam: beam.as_ref().map(|beam| StoredBeam {
                waiting: beam.waiting.iter().map(&mut store).collect(),
                children: beam
                    .children
                    .iter()
                    .map(|(node, promise)| (store(node), promise.to_bits()))
                    .collect(),
                work: beam.work,
            }),
        });
        let parents = parents.iter().map(|parent| StoredParent {
            placed: parent.placed.clone(),
            open: parent.open.clone(),
            required: parent.required.clone(),
            quotas: parent.quotas.iter().map(pair).collect(),
            prices: parent.prices.iter().map(|price| price.to_bits()).collect(),
        });
        StoredFinder { parents: parents.collect(), path, turns }
    }
}

impl StoredFinder {
    /// `None` if it names a square or a line that the model lacks.
    pub(crate) fn restore(self, model: &Model) -> Option<EarlyFinder> {
        let parents = self.parents.into_iter().map(|parent| parent.restore(model).map(Arc::new));
        let parents: Vec<_> = parents.collect::<Option<_>>()?;
        let node = |StoredNode(parent, queen, quota)| {
            let choice = match (queen, quota) {
                (Some(square), _) => Some(Choice::Queen(*model.cells.get(square as usize)?)),
                (_, Some(quota)) => Some(Choice::Quota(restore_quota(quota, model)?)),
                _ => None,
            };
            Some(Node { parent: parents.get(parent)?.clone(), choice })
        };
        let nodes = |stored: Vec<StoredNode>| stored.into_iter().map(node).collect::<Option<Vec<_>>>();
        let beam = |StoredBeam { waiting, children, work }| {
            let children =
                children.into_iter().map(|(child, bits)| Some((node(child)?, f64::from_bits(bits))));
            Some(Beam { waiting: nodes(waiting)?, children: children.collect::<Option<_>>()?, work })
        };
        let mut finder = EarlyFinder { path: nodes(self.path)?, turns: None };
        if let Some(StoredTurns { agenda, work, allowed, width, beam: stored }) = self.turns {
            let beam = stored.map_or(Some(None), |stored| beam(stored).map(Some))?;
            finder.turns = Some(Turns { search: Search::resume(nodes(agenda)?, work), allowed, width, beam });
        }
        Some(finder)
    }
}

impl StoredParent {
    fn restore(self, model: &Model) -> Option<Parent> {
        let Self { placed, open, required, quotas, prices } = self;
        let (squares, lines) = (model.cells.len(), model.line_count());
        let fits = placed.len() <= model.rows()
            && placed.iter().all(|&queen| (queen as usize) < squares)
            && open.len() == squares.div_ceil(64)
            && open.last().is_none_or(|last| squares % 64 == 0 || last >> (squares % 64) == 0)
            && required.iter().all(|&line| (line as usize) < lines)
            && prices.len() == lines;
        let quotas = quotas.into_iter().map(|quota| restore_quota(quota, model)).collect::<Option<_>>()?;
        let prices = prices.into_iter().map(f64::from_bits).collect();
        fits.then_some(Parent { placed, open, required, quotas, prices })
    }
}

fn restore_quota([end, queens]: [usize; 2], model: &Model) -> Option<Quota> {
    (model.families[2].start..model.line_count()).contains(&end).then_some(Quota { end, queens })
}
