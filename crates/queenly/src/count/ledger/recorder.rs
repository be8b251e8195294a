use std::io::{self, Read};
use std::path::Path;
use std::time::Instant;

use super::file::Appender;
use super::format::{Entry, LONGEST_HEADER, Record};
use super::read::{is_unstarted, stated_plan};
use super::{BlockSums, Ledger, Place, Shard, Sum, file, format, in_file};
use crate::count::PlanKind;
use crate::{Control, Error, Puzzle, Result};

/// A ledger file that is open for writing. It holds the file's lock until it is closed or dropped.
pub struct Recorder {
    ledger: Ledger,
    file: Appender,
    last_line: Place,
    opened: Instant,
    milliseconds_recorded: u64,
    has_named_version: bool,
}

impl Recorder {
    /// Starts a ledger, or opens one of the same problem and drops its torn last line, if it has one.
    ///
    /// Any other file, a ledger with records that disagree, and one that another process is writing are
    /// refused and left untouched.
    pub fn open(path: impl AsRef<Path>, puzzle: &Puzzle) -> Result<Self> {
        Self::open_with(path, puzzle, None)
    }

    /// The same, for a ledger that must follow some `plan`. Without one, a ledger keeps the plan that it has, and
    /// a new one gets [the problem's](PlanKind::of).
    pub fn open_with(path: impl AsRef<Path>, puzzle: &Puzzle, plan: Option<PlanKind>) -> Result<Self> {
        let settled = puzzle.settled(&Control::new())?;
        let puzzle = settled.as_ref().unwrap_or(puzzle);
        // A problem that cannot have a ledger must leave no file behind.
        let (path, wanted) =
            (path.as_ref(), Ledger::new(puzzle, plan.unwrap_or_else(|| PlanKind::of(puzzle)))?);
        let name = path.display().to_string();
        let (file, mut start) = (file::lock(path).map_err(in_file(&name))?, Vec::new());
        (&file).take(LONGEST_HEADER).read_to_end(&mut start).map_err(in_file(&name))?;
        // If the problem has no such plan, the file is of another problem, and reading it will say so.
        let other_plan = stated_plan(&start).filter(|&stated| stated != wanted.plan());
        let other = other_plan.and_then(|stated| Ledger::new(puzzle, stated).ok());

        // A run that was killed at once may have written only part of its header, for any plan.
        let is_torn = |ledger: &Ledger| {
            let header = ledger.format.header.as_bytes();
            start.len() < header.len() && header.starts_with(&start)
        };
        let is_plan_torn = is_unstarted(&start) && {
            let mut lines = start.split_inclusive(|&byte| byte == b'\n').skip(1);
            let problem = wanted.format.header.split_inclusive('\n').nth(1).unwrap_or_default().as_bytes();
            lines.next().is_none_or(|line| problem.starts_with(line))
                && lines.all(|line| !line.ends_with(b"\n"))
        };
        let is_new = is_plan_torn || is_torn(&wanted) || other.as_ref().is_some_and(is_torn);
        let mut ledger = other.filter(|_| plan.is_none()).unwrap_or(wanted);
        let header = ledger.format.header.clone();
        let (last_line, length) = match is_new {
            true => (Place { file: name.as_str().into(), line: header.lines().count() as u64 }, 0),
            false => ledger.add_whole_lines(&name, start.chain(&file))?,
        };
        ledger.demand_agreement()?;
        let mut file = Appender::start(file, path, length).map_err(in_file(&name))?;
        if is_new {
            file.append(&header).map_err(|cause| write_failure(&name, &cause))?;
        }
        Ok(Self {
            ledger,
            file,
            last_line,
            opened: Instant::now(),
            milliseconds_recorded: 0,
            has_named_version: false,
        })
    }

    /// What the file holds so far.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Appends sums from [`Counter::block_sums`](crate::count::Counter::block_sums), which must be of its plan.
    pub fn record_all(&mut self, sums: &BlockSums) -> Result<()> {
        self.ledger.demand_plan("a run", sums.plan)?;
        sums.by_block.iter().try_for_each(|(&block, sum)| self.record(block, sum.clone(), &sums.engine))
    }

    /// Appends the sum of a block of its plan. `engine` is one word that names what computed it. A repeat must
    /// agree, and is not written again.
    pub fn record(&mut self, block: usize, sum: impl Into<Sum>, engine: &str) -> Result<()> {
        let milliseconds = self.opened.elapsed().as_millis() as u64 - self.milliseconds_recorded;
        self.milliseconds_recorded += milliseconds;
        // Readers of format 1 take no new kind of line, so a run's first record carries the version.
        let first = format::engine_with_version(engine).filter(|_| !self.has_named_version);
        let line = self.last_line.line;
        self.add(Record {
            block,
            sum: sum.into(),
            milliseconds,
            engine: first.as_deref().unwrap_or(engine),
        })?;
        self.has_named_version |= self.last_line.line > line;
        Ok(())
    }

    /// Appends the records of another ledger of the same problem that this one lacks.
    pub fn copy_from(&mut self, other: &Ledger) -> Result<()> {
        self.ledger.demand_problem(&other.puzzle)?;
        self.ledger.demand_plan("the other ledger", other.plan())?;
        other.demand_agreement()?;
        other.shards().try_for_each(|shard| self.take_on(shard))?;
        other.recorded().try_for_each(|(block, claim)| {
            self.add(Record {
                block,
                sum: claim.sum.clone(),
                milliseconds: claim.milliseconds,
                engine: &claim.engine,
            })
        })
    }

    /// Waits until every record is on the disk, and lets go of the file. Dropping does so too, but silently.
    pub fn close(mut self) -> Result<Ledger> {
        self.file.close().map_err(|cause| write_failure(&self.last_line.file, &cause))?;
        Ok(self.ledger)
    }

    pub(super) fn take_on(&mut self, shard: Shard) -> Result<()> {
        let is_news = shard != Shard::WHOLE && self.ledger.shards.insert(shard);
        if is_news { self.append(&Entry::Shard(shard)) } else { Ok(()) }
    }

    fn add(&mut self, record: Record) -> Result<()> {
        let Record { block, ref sum, engine, .. } = record;
        if !self.ledger.format.admits(&record) {
            return Err(Error::Invalid(format!(
                "block {block} with sum {sum} by '{engine}' cannot be a record of {}",
                self.ledger
            )));
        }
        match &self.ledger.claims[block] {
            Some(first) if first.sum == *sum => {}
            Some(first) => {
                return Err(Error::Invalid(format!(
                    "the records of block {block} disagree: {} ({}) and {sum} (not written)",
                    first.sum, first.place
                )));
            }
            None => {
                self.append(&Entry::Record(record.clone()))?;
                self.ledger.enter(record, self.last_line.clone());
            }
        }
        Ok(())
    }

    fn append(&mut self, entry: &Entry) -> Result<()> {
        let line = self.ledger.format.write(entry);
        self.file.append(&line).map_err(|cause| write_failure(&self.last_line.file, &cause))?;
        self.last_line.line += 1;
        Ok(())
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").field("file", &self.last_line.file).finish_non_exhaustive()
    }
}

fn write_failure(name: &str, cause: &io::Error) -> Error {
    let message =
        format!("cannot write the ledger {name}: {cause}; the work in it is safe, and can be resumed");
    io::Error::new(cause.kind(), message).into()
}
