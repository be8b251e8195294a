//! How the program ends: its exit codes and its last words.

use std::io::{self, Write};
use std::process::ExitCode;

/// How a command that ran to its end answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// Found, valid or counted.
    Yes = 0,
    /// Proved impossible, not a solution, or an audit disagrees.
    No = 1,
    /// Work is still missing.
    Incomplete = 3,
}

/// Why a command was told to stop. The value is the exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    Timeout = 3,
    Interrupt = 130,
    Terminate = 143,
}

impl Interruption {
    pub fn report(self) -> u8 {
        say(match self {
            Self::Timeout => "gave up at the time limit, before the answer was complete",
            Self::Interrupt | Self::Terminate => "stopped before the answer was complete",
        });
        self as u8
    }
}

const BAD_USAGE: u8 = 2;

pub fn conclude(result: anyhow::Result<Answer>, interruption: Option<Interruption>) -> ExitCode {
    ExitCode::from(match (result, interruption) {
        (Ok(answer), _) => answer as u8,
        (Err(error), _) if error.chain().any(is_closed_pipe) => 0,
        (Err(error), Some(why)) if matches!(error.downcast_ref(), Some(queenly::Error::Stopped)) => {
            why.report()
        }
        (Err(error), _) => {
            say(&format!("error: {error:#}"));
            BAD_USAGE
        }
    })
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let io_error = match cause.downcast_ref() {
        Some(queenly::Error::Io(error)) => Some(error),
        _ => cause.downcast_ref::<io::Error>(),
    };
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
