//! The searches that are tuned to the classic rules: `sweeps` lists an empty board, and `exact` takes any constraints.

mod endings;
mod exact;
mod first;
mod listing;
mod openings;
mod order;
mod proof;
mod refute;
mod solve;
mod sweeps;

pub use self::exact::ProofFormat;
pub(crate) use self::exact::Refuter;
pub(crate) use self::first::{FirstSearch, Progress};
pub(crate) use self::listing::Listing;
pub(crate) use self::openings::MAX_SIZE as MAX_SWEPT_SIZE;
pub(crate) use self::solve::find;
pub(crate) use self::sweeps::Sweeps;
