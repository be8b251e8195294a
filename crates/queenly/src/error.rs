/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job has no answer. That a puzzle is impossible is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board of size 0.
    #[error("a board needs a size of at least 1")]
    ZeroSize,
    /// The job is past a stated limit.
    #[error("{what} goes up to {limit}, and this is {size}")]
    TooLarge {
        /// What is limited, such as "the board size for counting".
        what: &'static str,
        /// The largest value accepted.
        limit: u64,
        /// The value asked for.
        size: u64,
    },
    /// The arguments do not make sense together. The text says why.
    #[error("{0}")]
    Invalid(String),
    /// A text or a picture that could not be understood.
    #[error("{}{cause}", on_line(*.line))]
    Unreadable {
        /// Where, counted from 1, or 0 in a picture.
        line: u64,
        /// What is wrong there.
        cause: crate::read::Cause,
    },
    /// This machine lacks what was asked for, or it failed its self-check.
    #[error("{0}")]
    Unavailable(String),
    /// A computed answer failed its own check, so the program or the machine is at fault.
    #[error("{0}")]
    FailedCheck(String),
    /// The system refused the memory for a large board or text.
    #[error("out of memory")]
    OutOfMemory,
    /// [`Control::stop`](crate::Control::stop) was called before the job ended.
    #[error("stopped before the end")]
    Stopped,
    /// A read or write failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

fn on_line(line: u64) -> String {
    if line > 0 { format!("line {line}: ") } else { String::new() }
}

/// Refuses a size of 0 or one past `limit`.
pub(crate) fn check_size(what: &'static str, size: u64, limit: u64) -> Result<()> {
    match size {
        0 => Err(Error::ZeroSize),
        _ if size > limit => Err(Error::TooLarge { what, limit, size }),
        _ => Ok(()),
    }
}
