//! The lines of a ledger, as `docs/ledger-format.md` defines them. Files in the wild depend on every byte.

use serde_json::json;

use super::{Shard, Sum};
use crate::count::PlanKind;
use crate::count::blocks::Blocks;
use crate::{Diagonal, Place, Puzzle, Square, Symmetry};

pub(super) const TITLE: &str = "queenly ledger ";
/// Longer than the problem line of the fullest puzzle, and than a record of the largest map.
pub(super) const LONGEST_LINE: u64 = 1 << 20;
/// More bytes than the header of the fullest puzzle.
pub(super) const LONGEST_HEADER: u64 = 1 << 21;
pub(super) const HEADER_LINES: usize = 4;
const LONGEST_ENGINE: usize = 32;
/// No block comes near this, and the sums of all blocks below it cannot overflow.
const SUM_LIMIT: u128 = 1 << 100;

/// One finished block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Record<'a> {
    pub block: usize,
    pub sum: Sum,
    /// Since the record before it in the same run, so that a run's records add up to its length.
    pub milliseconds: u64,
    pub engine: &'a str,
}

/// A line below the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Entry<'a> {
    Record(Record<'a>),
    /// A run took on this shard.
    Shard(Shard),
}

/// How the ledgers of one problem are written.
pub(super) struct Format {
    /// Every line of the header, each with its line feed.
    pub header: String,
    problem_checksum: u32,
    /// Later checksums go on from it, so they fail in the ledger of another problem or plan.
    seed: u32,
    blocks: usize,
    /// The numbers in a sum.
    width: usize,
}

impl Format {
    pub(super) fn new(puzzle: &Puzzle, plan: PlanKind, blocks: &dyn Blocks) -> Self {
        let problem = format!("problem {}", describe(puzzle));
        let (problem_checksum, name) =
            (checksum(&problem, 0), if plan == PlanKind::Ranks { "colour-split" } else { plan.name() });
        let seed = seed(problem_checksum, plan);
        let header: [_; HEADER_LINES] = [
            format!("{}\n", title(plan)),
            seal(&problem, 0),
            seal(&format!("plan {name} blocks={} {}", blocks.count(), blocks.details()), seed),
            seal("fields block sum milliseconds engine crc32", seed),
        ];
        Self {
            header: header.concat(),
            problem_checksum,
            seed,
            blocks: blocks.count(),
            width: blocks.width(),
        }
    }

    pub(super) fn write(&self, entry: &Entry) -> String {
        let text = match entry {
            Entry::Record(Record { block, sum, milliseconds, engine }) => {
                format!("{block} {sum} {milliseconds} {engine}")
            }
            Entry::Shard(shard) => format!("shard {shard}"),
        };
        seal(&text, self.seed)
    }

    /// What a line says, unless it is damaged.
    pub(super) fn read<'a>(&self, line: &'a str) -> Option<Entry<'a>> {
        let text = unseal(line, self.seed)?;
        if let Some(shard) = text.strip_prefix("shard ") {
            return shard.parse().ok().map(Entry::Shard);
        }
        let mut fields = text.splitn(4, ' ');
        let record = Record {
            block: fields.next()?.parse().ok()?,
            sum: fields.next()?.parse().ok()?,
            milliseconds: fields.next()?.parse().ok()?,
            engine: fields.next()?,
        };
        self.admits(&record).then_some(Entry::Record(record))
    }

    /// Whether a line is the intact plan of some ledger of this problem.
    pub(super) fn is_plan(&self, line: &str) -> bool {
        let is_intact = |plan| unseal(line, seed(self.problem_checksum, plan)).is_some();
        line.starts_with("plan ") && PlanKind::ALL.into_iter().any(is_intact)
    }

    pub(super) fn admits(&self, record: &Record) -> bool {
        let is_word = (1..=LONGEST_ENGINE).contains(&record.engine.len())
            && record.engine.bytes().all(|byte| byte.is_ascii_graphic());
        let numbers = record.sum.numbers();
        let is_sum = numbers.len() == self.width && numbers.iter().all(|&number| number < SUM_LIMIT);
        record.block < self.blocks && is_sum && is_word
    }
}

/// The engine's name with this program's version, if a record has room for both.
pub(super) fn engine_with_version(engine: &str) -> Option<String> {
    let both = format!("{engine}@{}", env!("CARGO_PKG_VERSION"));
    (both.len() <= LONGEST_ENGINE && !engine.is_empty() && !engine.contains('@')).then_some(both)
}

/// The kernel or device that a record names, and any version.
pub(super) fn split_engine(engine: &str) -> (&str, Option<&str>) {
    engine.split_once('@').map_or((engine, None), |(name, version)| (name, Some(version)))
}

/// A ledger's first line. New plans have a format of their own, so that a release which lacks the plan says so.
pub(super) fn title(plan: PlanKind) -> String {
    let version = match plan {
        PlanKind::Ranks => 1,
        PlanKind::Necklaces => 2,
        _ => 3,
    };
    format!("{TITLE}{version}")
}

/// The plan of a ledger with this first line. Where several have that title, the third line names it.
pub(super) fn plan_of(first: &str, third: &str) -> Option<PlanKind> {
    let is_named = |plan: PlanKind| plan.is_colour_split() || third.split(' ').nth(1) == Some(plan.name());
    PlanKind::ALL.into_iter().find(|&plan| title(plan) == first && is_named(plan))
}

fn seed(problem_checksum: u32, plan: PlanKind) -> u32 {
    if plan == PlanKind::Ranks { problem_checksum } else { checksum(plan.name(), problem_checksum) }
}

/// Whether a line is the whole title of some format.
pub(super) fn is_title(line: &str) -> bool {
    line.strip_prefix(TITLE).is_some_and(|version| version.parse::<u32>().is_ok())
}

/// The puzzle on the second line of a header, unless that is damaged.
pub(super) fn read_problem(line: &str) -> Option<Puzzle> {
    unseal(line, 0)?.strip_prefix("problem ")?.parse().ok()
}

/// The puzzle in JSON, without spaces or empty lists.
fn describe(puzzle: &Puzzle) -> String {
    let pair = |square: Square| [square.row, square.column];
    let diagonal = |diagonal| match diagonal {
        Diagonal::Difference(number) => [number, 0],
        Diagonal::Sum(number) => [number, 1],
    };
    let lists: [(_, Vec<_>); 4] = [
        ("walls", puzzle.walls().iter().copied().map(pair).collect()),
        ("queens", puzzle.queens().map(pair).collect()),
        ("blocks", puzzle.blocks().map(pair).collect()),
        ("diags", puzzle.diagonals().map(diagonal).collect()),
    ];
    let (rules, height, width) = (puzzle.rules(), puzzle.height(), puzzle.width());
    let mut problem =
        if height == width { json!({"n": height}) } else { json!({"height": height, "width": width}) };
    let names = Vec::from_iter(rules.names().filter(|_| !rules.regions)).join(",");
    let regions = puzzle.regions().map(|regions| {
        let row = |row| Vec::from_iter((0..width).map(|column| regions.of(Square::new(row, column))));
        json!(Vec::from_iter((0..height).map(row)))
    });
    let place = match rules.place {
        Place::Full => None,
        Place::Exactly(queens) => Some(json!(queens)),
        word => Some(json!(word.to_string())),
    };
    let others = [
        ("rules", (!names.is_empty()).then(|| json!(names))),
        ("stars", (rules.stars > 1).then(|| json!(rules.stars))),
        ("symmetry", (rules.symmetry != Symmetry::None).then(|| json!(rules.symmetry.to_string()))),
        ("place", place),
        ("regions", regions),
    ];
    for (name, value) in others.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        problem[name] = value;
    }
    for (name, mut list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        list.sort_unstable();
        problem[name] = json!(list);
    }
    problem.to_string()
}

fn checksum(text: &str, seed: u32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(text.as_bytes());
    hasher.finalize()
}

fn seal(text: &str, seed: u32) -> String {
    format!("{text} {:08x}\n", checksum(text, seed))
}

fn unseal(line: &str, seed: u32) -> Option<&str> {
    let (text, stated) = line.rsplit_once(' ')?;
    (stated == format!("{:08x}", checksum(text, seed))).then_some(text)
}
