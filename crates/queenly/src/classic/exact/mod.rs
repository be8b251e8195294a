//! The exact search, over the open squares only.
//!
//! Near the root a node is worth thought: [`branch`] plays forced squares, tries to refute it by the
//! [`sums`] of whole diagonals and by the fractions of [`relax`], and splits it by a [`quota`] or on a line.
//! Small subproblems go to [`leaf`], which thinks little and moves fast. [`search`] shares the tree among
//! threads, and [`find`] gives it a [`beam`] as a rival when one solution will do.
//! [`stored`] keeps that search for a checkpoint, and [`log`] and [`veripb`] write its steps as a proof.

mod beam;
mod branch;
mod estimate;
mod find;
mod flips;
mod leaf;
mod log;
mod matrix;
mod model;
mod newton;
mod node;
mod position;
mod prices;
mod quota;
mod relax;
mod search;
mod self_check;
mod split;
mod stored;
mod sums;
#[cfg(test)]
mod tests;
mod turn;
mod veripb;

pub(super) use estimate::seconds_to_count;
pub(super) use find::{EarlyFinder, find_one};
pub use log::ProofFormat;
pub(super) use model::{Model, Placement};
pub(super) use node::Node;
pub(super) use search::{Decision, Search};
pub(super) use stored::StoredFinder;
pub(super) use sums::cannot_reach_sums;
pub(crate) use veripb::Refuter;
