//! What every command shares: threads, the time limit, signals and notes.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use queenly::Control;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::{self, Interruption};

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct CommonOptions {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "T", allow_negative_numbers = true,
          value_parser = clap::value_parser!(u16).range(1..=Control::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Give up after so many seconds, or a time such as 1h, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    timeout: Option<Duration>,
    /// No progress bar and no notes
    #[arg(long, short, global = true)]
    quiet: bool,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // To humantime a capital M is a month, which nobody who types 5M means.
    let with_units = || humantime::parse_duration(&text.to_lowercase()).ok();
    seconds
        .or_else(with_units)
        .ok_or("expected a number of seconds, such as 10 or 0.5, or a time such as 90m or 1h")
}

pub(crate) struct Context {
    /// Stops at the time limit, SIGINT or SIGTERM.
    pub control: Control,
    pub quiet: bool,
    interruption: Arc<OnceLock<Interruption>>,
}

static IS_QUIET: AtomicBool = AtomicBool::new(false);

const WATCH_EVERY: Duration = Duration::from_millis(10);
/// A command that is stuck in a read or write cannot see the stop, and is ended after this long.
const GRACE: Duration = Duration::from_millis(700);

impl Context {
    pub(crate) fn start(options: CommonOptions) -> Result<Self> {
        let control = Control::new().with_threads(options.threads.unwrap_or(0).into());
        IS_QUIET.store(options.quiet, Ordering::Relaxed);
        let interruption = Arc::new(OnceLock::new());
        let signal = Arc::new(AtomicUsize::new(0));
        for number in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        // With a handler, a limit on file size fails a write instead of killing the program.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let context =
            Self { control: control.clone(), quiet: options.quiet, interruption: interruption.clone() };
        thread::Builder::new().spawn(move || {
            let why = *interruption.get_or_init(|| wait_for_interruption(&signal, options.timeout));
            control.stop();
            thread::sleep(GRACE);
            std::process::exit(why.report().into());
        })?;
        Ok(context)
    }

    pub(crate) fn interruption(&self) -> Option<Interruption> {
        self.interruption.get().copied()
    }

    /// The user's seed, or a new one that is noted.
    pub(crate) fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 16;
            self.note(format_args!("seed: {seed}"));
            seed
        })
    }

    /// Tells the user one line beside the answer, unless `--quiet`.
    pub(crate) fn note(&self, message: impl Display) {
        note(message);
    }
}

/// As [`Context::note`], for the code that reads arguments.
pub(crate) fn note(message: impl Display) {
    if !IS_QUIET.load(Ordering::Relaxed) {
        exit::say(&queenly::printable(&message.to_string()));
    }
}

fn wait_for_interruption(signal: &AtomicUsize, timeout: Option<Duration>) -> Interruption {
    let started = Instant::now();
    loop {
        match signal.load(Ordering::Relaxed) as i32 {
            SIGINT => return Interruption::Interrupt,
            SIGTERM => return Interruption::Terminate,
            _ if timeout.is_some_and(|limit| started.elapsed() >= limit) => return Interruption::Timeout,
            _ => thread::sleep(WATCH_EVERY),
        }
    }
}
