//! Counts that survive a crash, spread over machines, and can be checked.
//!
//! A count is cut into numbered blocks. A [`Recorder`] appends each block's sum to a file, a [`Ledger`] is
//! what any number of such files say, and a [`Shard`] is one machine's share of the blocks.
//!
//! ```
//! use queenly::count::Counter;
//! use queenly::count::ledger::{Ledger, Recorder, Shard};
//!
//! let folder = tempfile::tempdir()?;
//! let (path, puzzle) = (folder.path().join("12.ledger"), queenly::count::empty_board(12)?);
//! for number in [1, 2] {
//!     let mut recorder = Recorder::open(&path, &puzzle)?;
//!     assert_eq!(recorder.ledger().total()?, None);
//!     Counter::new(&puzzle).resume(&mut recorder, Shard::new(number, 2)?)?;
//!     recorder.close()?;
//! }
//! assert_eq!(Ledger::open(&path)?.total()?, Some(14_200));
//! # Ok::<(), queenly::Error>(())
//! ```

mod audit;
mod counting;
mod file;
mod format;
mod read;
mod recorder;
mod shard;
mod status;

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, io};

pub use self::audit::{Audit, Mismatch, Selection};
pub use self::counting::BlockSums;
use self::format::{Format, Record};
pub use self::read::is_unstarted;
pub use self::recorder::Recorder;
pub use self::shard::Shard;
pub use super::blocks::Sum;
use super::blocks::{self, Blocks};
use super::run::thresholds::largest_team;
use super::run::worker::Method;
use super::{Classes, MAX_SIZE, Map, PlanKind};
use crate::error::check_size;
use crate::words::counted;
use crate::{Control, Error, Puzzle, Result};

/// What one or more ledger files of the same problem hold. It displays as the problem, in words.
pub struct Ledger {
    puzzle: Puzzle,
    plan: PlanKind,
    blocks: Arc<dyn Blocks>,
    format: Format,
    /// The modelled cost of every block, which takes a pass over them all.
    whole_cost: OnceLock<f64>,
    /// The first record of each block.
    claims: Vec<Option<Claim>>,
    /// Later records that disagree with the first.
    rivals: Vec<(usize, Claim)>,
    damage: Vec<Place>,
    shards: BTreeSet<Shard>,
    engines: HashSet<Arc<str>>,
}

#[derive(Clone)]
struct Claim {
    sum: Sum,
    milliseconds: u64,
    engine: Arc<str>,
    place: Place,
}

/// A line of a ledger file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    file: Arc<str>,
    line: u64,
}

impl Place {
    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// Two intact records of one block that give different sums.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The block's number.
    pub block: usize,
    /// Each record's sum and place.
    pub records: [(Sum, Place); 2],
}

impl Ledger {
    /// The longest side of a board. The plans of ranks and necklaces take less.
    pub const MAX_SIZE: u32 = blocks::MAX_SIZE;

    fn new(puzzle: &Puzzle, plan: PlanKind) -> Result<Self> {
        let limit = if plan.is_colour_split() { MAX_SIZE } else { Self::MAX_SIZE };
        check_size("the board size for a ledger", puzzle.size().into(), limit.into())?;
        let blocks = blocks::of(puzzle, plan)?;
        Ok(Self {
            puzzle: puzzle.clone(),
            format: Format::new(puzzle, plan, &*blocks),
            claims: vec![None; blocks.count()],
            plan,
            blocks,
            whole_cost: OnceLock::new(),
            rivals: Vec::new(),
            damage: Vec::new(),
            shards: BTreeSet::new(),
            engines: HashSet::new(),
        })
    }

    /// The problem that is being counted.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How the count is cut into blocks.
    pub fn plan(&self) -> PlanKind {
        self.plan
    }

    /// The most threads of a processor that work on one block together. They share most of their memory.
    pub fn threads_per_block(&self) -> usize {
        largest_team(self.plan(), self.puzzle.size(), Method::Fastest)
    }

    /// The number of solutions, once every block is there. Records that disagree are an error.
    pub fn total(&self) -> Result<Option<u128>> {
        self.sums()?.map(|sums| self.blocks.total(&sums)).transpose()
    }

    /// The solutions through each square, once every block is there. Only [`PlanKind::Map`] has them.
    pub fn map(&self) -> Result<Option<Map>> {
        self.demand_plan("a map", PlanKind::Map)?;
        self.sums()?.and_then(|sums| self.blocks.map(&sums)).transpose()
    }

    fn sums(&self) -> Result<Option<Vec<&Sum>>> {
        self.demand_agreement()?;
        Ok(self.claims.iter().map(|claim| Some(&claim.as_ref()?.sum)).collect())
    }

    /// The [`total`](Self::total), which for an empty classic board must also divide into [`classes`](Self::classes).
    ///
    /// That catches any error that is no multiple of 8, and takes minutes from n = 28.
    pub fn checked_total(&self, control: &Control) -> Result<Option<u128>> {
        match self.puzzle.is_classic() && self.puzzle.is_plain() {
            true => Ok(self.classes(control)?.map(|classes| classes.solutions())),
            false => self.total(),
        }
    }

    /// The [`total`](Self::total), split into classes by a far shorter search.
    pub fn classes(&self, control: &Control) -> Result<Option<Classes>> {
        self.total()?.map(|total| Classes::of(&self.puzzle, total, control)).transpose()
    }

    /// How many blocks a shard has, recorded or not.
    pub fn block_count(&self, shard: Shard) -> usize {
        shard.blocks(self.claims.len()).len()
    }

    /// The blocks of a shard that have no intact record, ascending.
    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = usize> + '_ {
        shard.blocks(self.claims.len()).filter(|&block| self.claims[block].is_none())
    }

    /// Every missing block with its expected share of the whole count's time, in a good order to hand out:
    /// neighbours are cheaper together, and any stretch is a fair sample.
    pub fn work_left(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        let whole = self.whole_cost().max(f64::MIN_POSITIVE);
        self.blocks
            .order()
            .into_iter()
            .filter(|&block| self.claims[block].is_none())
            .map(move |block| (block, self.blocks.cost(block) / whole))
    }

    /// The expected share of the whole count's time that is done, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        let left = self.cost(self.missing(Shard::WHOLE));
        if left > 0.0 { 1.0 - left / self.whole_cost() } else { 1.0 }
    }

    /// How long the runs took over the recorded blocks. Runs that went side by side add up.
    pub fn time_spent(&self) -> Duration {
        let milliseconds = self.claims.iter().flatten().map(|claim| claim.milliseconds);
        Duration::from_millis(milliseconds.fold(0, u64::saturating_add))
    }

    /// How long one run would take over the rest of a shard, at the mean pace of the records.
    ///
    /// It is `None` while the records are too few or too light to show a pace.
    pub fn time_left(&self, shard: Shard) -> Option<Duration> {
        let done = self.cost(self.recorded().map(|(block, _)| block));
        // The time of a light block is mostly that of starting up.
        if done < self.whole_cost() * (2.0 / self.claims.len() as f64).min(0.1) {
            return self.missing(shard).next().is_none().then_some(Duration::ZERO);
        }
        let seconds = self.time_spent().as_secs_f64() * self.cost(self.missing(shard)) / done;
        Duration::try_from_secs_f64(seconds).ok()
    }

    /// The shards that runs have taken on. A run of the whole count leaves none.
    pub fn shards(&self) -> impl Iterator<Item = Shard> + '_ {
        self.shards.iter().copied()
    }

    /// The versions of Queenly that made its records, where they say so.
    pub fn versions(&self) -> BTreeSet<&str> {
        self.engines.iter().filter_map(|engine| format::split_engine(engine).1).collect()
    }

    /// The lines that fail their checksum or make no sense. They are never summed.
    pub fn damage(&self) -> &[Place] {
        &self.damage
    }

    /// The repeated records that disagree.
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> + '_ {
        self.rivals.iter().filter_map(|(block, rival)| {
            let claims = [self.claims[*block].as_ref()?, rival];
            Some(Conflict {
                block: *block,
                records: claims.map(|claim| (claim.sum.clone(), claim.place.clone())),
            })
        })
    }

    /// Refuses sums of another plan, which `source` has.
    fn demand_plan(&self, source: &str, plan: PlanKind) -> Result<()> {
        if plan == self.plan() {
            return Ok(());
        }
        let option =
            if [plan, self.plan].contains(&PlanKind::Map) { "--map, or none" } else { "the same --plan" };
        Err(Error::Invalid(format!(
            "{source} follows the plan of {plan}, not that of {}: their blocks differ and cannot be added up, \
             so give every run of one count {option}",
            self.plan()
        )))
    }

    fn demand_agreement(&self) -> Result<()> {
        self.conflicts().next().map_or(Ok(()), |conflict| {
            Err(Error::Invalid(format!("{conflict}; `queenly ledger audit` tells which is wrong")))
        })
    }

    fn recorded(&self) -> impl Iterator<Item = (usize, &Claim)> {
        self.claims.iter().enumerate().filter_map(|(block, claim)| Some((block, claim.as_ref()?)))
    }

    fn whole_cost(&self) -> f64 {
        *self.whole_cost.get_or_init(|| self.cost(0..self.claims.len()))
    }

    fn cost(&self, blocks: impl Iterator<Item = usize>) -> f64 {
        blocks.fold(0.0, |sum, block| sum + self.blocks.cost(block))
    }

    fn enter(&mut self, Record { block, sum, milliseconds, engine }: Record, place: Place) {
        let engine = self.engines.get(engine).cloned().unwrap_or_else(|| engine.into());
        self.engines.insert(engine.clone());
        let claim = Claim { sum, milliseconds, engine, place };
        match &self.claims[block] {
            None => self.claims[block] = Some(claim),
            Some(first) if first.sum != claim.sum => self.rivals.push((block, claim)),
            Some(_) => {}
        }
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&title(&self.puzzle))
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ledger").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.file, self.line)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(one, here), (other, there)] = &self.records;
        write!(f, "the records of block {} disagree: {one} ({here}) and {other} ({there})", self.block)
    }
}

/// `n=8 with 2 given queens and 1 blocked square`, or `13 x 13 (toroidal)`
fn title(puzzle: &Puzzle) -> String {
    let constraints = [
        (puzzle.queens().len(), "given queen"),
        (puzzle.blocks().len(), "blocked square"),
        (puzzle.diagonals().len(), "excluded diagonal"),
    ];
    let mut title = if puzzle.is_classic() { format!("n={}", puzzle.size()) } else { puzzle.to_string() };
    for (place, (count, noun)) in constraints.into_iter().filter(|&(count, _)| count > 0).enumerate() {
        title += &format!(" {} {}", if place == 0 { "with" } else { "and" }, counted(count as u64, noun));
    }
    title
}

/// Puts a file's name before an error, and keeps its kind.
fn in_file(name: &str) -> impl Fn(io::Error) -> Error + '_ {
    move |cause| io::Error::new(cause.kind(), format!("{name}: {cause}")).into()
}
