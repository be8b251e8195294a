//! `count --dry-run`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use queenly::Kernel;
use queenly::count::Counter;
use serde_json::json;

use super::Args;
use crate::context::Context;
use crate::exit::Answer;
use crate::problems::Label;
use crate::progress::{Progress, rough};

pub(super) fn run(
    counter: Counter,
    sampling: Duration,
    size: u32,
    label: Label,
    &Args { shard, json, map, .. }: &Args,
    context: &Context,
) -> Result<Answer> {
    let kernel = if shard.is_some() { counter.block_engine_name() } else { counter.engine_name() };
    let (threads, bytes) = (context.control.threads(), counter.memory().filter(|_| !map));
    let progress = Progress::start(context);
    let counter = counter.on_progress(move |done| progress.set(done));
    let time = match shard {
        Some(shard) => counter.estimate_shard(shard, sampling)?,
        None if map => counter.estimate_map(sampling)?,
        None => counter.estimate(sampling)?,
    };
    drop(counter);
    let core_hours = time.as_secs_f64() * threads as f64 / 3600.0;
    let on_processor = kernel == "search" || kernel.parse::<Kernel>().is_ok();
    let report = if json {
        let seconds = time.as_secs_f64();
        let mut report = json!({"n": size, "expected_seconds": seconds, "kernel": kernel});
        if on_processor {
            report["core_hours"] = core_hours.into();
            report["threads"] = threads.into();
        }
        if let Some(bytes) = bytes {
            report["memory_bytes"] = bytes.into();
        }
        if let Some(shard) = shard {
            report["shard"] = shard.to_string().into();
        }
        report.to_string()
    } else {
        let time =
            if time.as_secs() == 0 { "under a second".into() } else { format!("about {}", rough(time)) };
        let cost = if core_hours < 1.5 { String::new() } else { format!(", {core_hours:.0} core-hours") };
        let room = bytes
            .filter(|_| size >= 24)
            .map(|bytes| format!(", up to {}", memory(bytes)))
            .unwrap_or_default();
        let cores = format!(", {threads} thread{}{cost}{room}", if threads == 1 { "" } else { "s" });
        let whose = shard.map(|shard| format!(" for shard {shard}")).unwrap_or_default();
        format!("{}{time}{whose} ({kernel}{})", label.prefix(), if on_processor { &cores } else { "" })
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(Answer::Yes)
}

pub(super) fn memory(bytes: u64) -> String {
    format!("{:.1} GB", bytes as f64 / 1e9)
}
