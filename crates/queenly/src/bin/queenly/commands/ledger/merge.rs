use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use queenly::count::PlanKind;
use queenly::count::ledger::Shard;
use serde_json::json;

use super::status::what_is_missing;
use super::{Files, name_damage, note_check, recorder};
use crate::commands::count::map;
use crate::context::Context;
use crate::exit::{self, Answer};
use crate::expect::ExpectArgs;

/// Print the total or the map, if every block is there
#[derive(clap::Args)]
pub(super) struct Args {
    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    /// On a torus, also count as one the solutions that are shifts of each other
    #[arg(long, requires = "unique")]
    shifts: bool,
    /// How to write a map [default: table]
    #[arg(long, short, value_name = "F", value_enum, ignore_case = true, conflicts_with_all = ["json", "unique"])]
    format: Option<map::Format>,
    /// Also gather the records in this one ledger, which a count can resume
    #[arg(long, value_name = "FILE")]
    into: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    expect: ExpectArgs,
    #[command(flatten)]
    files: Files,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Answer> {
    let mut ledger = args.files.read(context)?;
    name_damage(&ledger);
    let is_map = ledger.plan() == PlanKind::Map && !args.unique;
    ensure!(
        is_map || args.format.is_none(),
        "--format is for the ledger of a map, and this is that of a count"
    );
    if let Some(path) = &args.into {
        // Records that disagree are refused before a file is made.
        ledger.total()?;
        let mut recorder = recorder(path, ledger.puzzle(), Some(ledger.plan()))?;
        recorder.copy_from(&ledger)?;
        ledger = recorder.close()?;
    }
    note_check(&ledger, context);
    let answer = match args.unique {
        true if args.shifts => {
            let classes = |total| ledger.puzzle().classes_with_shifts(total, &context.control);
            ledger.total()?.map(classes).transpose()?
        }
        true => ledger.classes(&context.control)?.map(|classes| classes.unique()),
        false => ledger.checked_total(&context.control)?,
    };
    let Some(answer) = answer else {
        exit::say(&format!("no total yet: {ledger} lacks {}", what_is_missing(&ledger)));
        return Ok(Answer::Incomplete);
    };
    let map = if is_map { ledger.map()? } else { None };
    let written = if args.json {
        let mut report = json!({
            "n": ledger.puzzle().size(),
            "solutions": answer.to_string(),
            "unique": args.unique,
            "blocks": ledger.block_count(Shard::WHOLE),
            "seconds": ledger.time_spent().as_secs_f64(),
        });
        if let Some(map) = &map {
            report["map"] = map::to_json(map);
        }
        writeln!(io::stdout(), "{report}")
    } else if let Some(map) = &map {
        write!(io::stdout(), "{}", args.format.unwrap_or_default().text(map))
    } else {
        writeln!(io::stdout(), "{answer}")
    };
    args.expect.verdict(Some(answer), written)
}
