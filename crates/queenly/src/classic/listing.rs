//! Every solution of a classic puzzle, a batch at a time.

use super::exact::{Model, Node, Placement, Search};
use super::order::Prefixes;
use crate::board::Residual;
use crate::{Control, Reason, Result, Solution};

/// The most solutions asked for at once. The first request is for one, so that it comes soon.
const MAX_HANDFUL: usize = 1 << 14;
/// A batch ends once it has so many columns, since a vast board's solutions take far more room than their placements.
const BATCH_COLUMNS: usize = 1 << 14;

pub(crate) struct Listing {
    order: Order,
    model: Model,
    ready: std::vec::IntoIter<Placement>,
    handful: usize,
}

enum Order {
    Lexicographic(Prefixes),
    Any(Search),
}

impl Listing {
    pub(crate) fn new(residual: &Residual, is_in_order: bool, control: &Control) -> Result<Self> {
        let model = residual.model(control)?;
        let root = Node::root(&model);
        let order = if is_in_order {
            Order::Lexicographic(Prefixes::new(root))
        } else {
            Order::Any(Search::new(root))
        };
        Ok(Self { order, model, ready: Vec::new().into_iter(), handful: 1 })
    }

    pub(crate) fn reason_for_none(&self) -> Reason {
        self.model.reason_for_none()
    }

    /// The columns of the next solutions, one after another.
    pub(crate) fn next_batch(&mut self, control: &Control) -> Result<Option<Vec<u32>>> {
        if self.ready.len() == 0 {
            let found = match &mut self.order {
                Order::Lexicographic(prefixes) => loop {
                    if let Some(found) = prefixes.advance(&self.model, self.handful, control)? {
                        break found;
                    }
                },
                Order::Any(search) => search.find(&self.model, self.handful, control)?,
            };
            self.handful = MAX_HANDFUL.min(self.handful + found.len().div_ceil(4));
            self.ready = found.into_iter();
        }
        let mut solutions = self.ready.by_ref().map(|placement| self.model.solution(&placement));
        let Some(mut batch) = solutions.next().map(Solution::into_columns) else { return Ok(None) };
        while batch.len() < BATCH_COLUMNS
            && let Some(solution) = solutions.next()
        {
            batch.extend(solution.columns());
        }
        Ok(Some(batch))
    }
}
