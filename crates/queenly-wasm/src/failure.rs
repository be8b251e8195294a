//! Failures as data, so that the page can word them in its own language.

use queenly::Error;
use queenly::read::{Cause, Note};
use serde::Serialize;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Failure {
    Size { limit: u32 },
    TooLong { limit: usize },
    NoSolution { size: u32 },
    NoSuchPuzzle { size: u32 },
    RegionsSize { least: u32, most: u32 },
    Impossible,
    Unreached,
    OtherRules,
    NotOneBoard,
    NotOneQueenARow,
    ProductTooLarge { size: u64, limit: u32 },
    Unreadable { line: u64, message: Message<Cause> },
    Other { cause: String },
}

/// What the reader says, by kind for translation, and in its own English.
#[derive(Debug, Serialize)]
pub(crate) struct Message<T> {
    english: String,
    #[serde(flatten)]
    fields: T,
}

impl From<Cause> for Message<Cause> {
    fn from(fields: Cause) -> Self {
        Self { english: fields.without_options(), fields }
    }
}

impl From<Note> for Message<Note> {
    fn from(fields: Note) -> Self {
        Self { english: fields.to_string(), fields }
    }
}

impl Failure {
    pub(crate) fn other(cause: impl ToString) -> Self {
        Self::Other { cause: cause.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Unreadable { line, cause } => Self::Unreadable { line, message: cause.into() },
            error => Self::other(error),
        }
    }
}

pub(crate) fn check_size(size: u32, limit: u32) -> Result<u32> {
    if (1..=limit).contains(&size) { Ok(size) } else { Err(Failure::Size { limit }) }
}
