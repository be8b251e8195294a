//! The searches that take any puzzle.
//!
//! Squares fall into *groups*, such as a row or a region, that take a least and a most number of queens. A queen
//! also excludes her *neighbours*, such as the squares a knight's move away.

mod leaf;
mod learning;
mod linear;
mod listing;
pub(crate) mod matching;
pub(crate) mod model;
mod quota_leaf;
pub(crate) mod quotas;
pub(crate) mod search;
mod solve;

pub(crate) use self::learning::Refuter;
pub(crate) use self::listing::Listing;
pub(crate) use self::solve::find;
