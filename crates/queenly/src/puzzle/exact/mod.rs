//! The exact search, over the open squares only.
//!
//! Near the root a node is worth thought: [`branch`] plays forced squares, tries to refute it with the
//! fractional relaxation of [`relax`], and splits on the tightest line, likeliest square first. Small subproblems go to
//! [`sweep`], which thinks little and moves fast. [`search`] shares the tree among threads.

mod branch;
mod estimate;
mod model;
mod node;
mod position;
mod relax;
mod search;
mod sweep;

pub use estimate::seconds_to_count;
pub use model::{Model, Placement};
pub use node::Node;
pub use search::Search;
