//! Reads ledger files, trusting nothing that fails its checksum.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::format::{Entry, HEADER_LINES, LONGEST_LINE, TITLE};
use super::{Ledger, Place, format, in_file};
use crate::count::PlanKind;
use crate::{Error, Puzzle, Result};

/// Whether these are all the bytes of a ledger that is empty or ends within its header, and so holds no work.
///
/// A run that is killed at once, or meets a full disk, leaves such a file.
pub fn is_unstarted(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let (titles, first) = (PlanKind::ALL.map(format::title), lines.next().unwrap_or_default());
    let has_record = lines.clone().any(|line| line.first().is_some_and(u8::is_ascii_digit));
    let whole_lines = lines.count();
    titles.iter().any(|title| match whole_lines {
        0 => title.as_bytes().starts_with(first),
        _ => whole_lines < HEADER_LINES && first.trim_ascii() == title.as_bytes() && !has_record,
    })
}

impl Ledger {
    /// Reads one ledger file. It takes no lock, so a count may be writing it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        Self::read(&name, File::open(path).map_err(in_file(&name))?)
    }

    /// Reads a ledger from any source. `name` stands for it in messages.
    pub fn read(name: &str, source: impl Read) -> Result<Self> {
        let mut lines = Lines::new(name, source);
        let (puzzle, plan) = lines.problem()?;
        let mut ledger = Self::new(&puzzle, plan)?;
        ledger.read_rest(&mut lines)?;
        Ok(ledger)
    }

    /// Merges in another ledger of the same problem and plan.
    pub fn add(&mut self, name: &str, source: impl Read) -> Result<()> {
        self.add_whole_lines(name, source).map(drop)
    }

    /// Returns the last whole line, and the length up to its end. What follows it is torn.
    pub(super) fn add_whole_lines(&mut self, name: &str, source: impl Read) -> Result<(Place, u64)> {
        let mut lines = Lines::new(name, source);
        let (puzzle, plan) = lines.problem()?;
        if puzzle != self.puzzle {
            let (theirs, ours) = (super::title(&puzzle), super::title(&self.puzzle));
            let contrast = if theirs == ours { "on other squares".into() } else { format!("not {ours}") };
            return Err(lines.refuse(format!("is the ledger of another problem: {theirs}, {contrast}")));
        }
        self.demand_plan(name, plan)?;
        self.read_rest(&mut lines)?;
        Ok((lines.place, lines.length))
    }

    fn read_rest(&mut self, lines: &mut Lines<impl Read>) -> Result<()> {
        let header = self.format.header.clone();
        for (number, expected) in header.lines().enumerate().skip(2) {
            if number > 2 && !lines.advance()? || lines.text() != expected {
                return Err(lines.damaged_header());
            }
        }
        while lines.advance()? {
            let text = lines.text();
            match self.format.read(text) {
                Some(Entry::Record(record)) => self.enter(record, lines.place.clone()),
                Some(Entry::Shard(shard)) => drop(self.shards.insert(shard)),
                // Ledgers that were joined end to end repeat their header.
                None if text.is_empty() || header.lines().any(|line| line == text) => {}
                // The records of another plan mean other blocks.
                None if format::is_title(text) || self.format.is_plan(text) => {
                    let line = lines.place.line;
                    return Err(lines.refuse(format!(
                        "has the header of another plan or format on line {line}: split the file there"
                    )));
                }
                None => self.damage.push(lines.place.clone()),
            }
        }
        Ok(())
    }
}

/// The plan of the ledger that begins with these bytes, if they name one.
pub(super) fn stated_plan(start: &[u8]) -> Option<PlanKind> {
    let mut lines = Lines::new("", start);
    let mut next = || lines.advance().is_ok_and(|is_whole| is_whole).then(|| lines.text().to_owned());
    let (first, _, third) = (next()?, next(), next());
    format::plan_of(&first, &third.unwrap_or_default())
}

/// The whole lines of a file, in bounded memory.
struct Lines<R> {
    source: BufReader<R>,
    bytes: Vec<u8>,
    place: Place,
    length: u64,
}

impl<R: Read> Lines<R> {
    fn new(name: &str, source: R) -> Self {
        let place = Place { file: Arc::from(name), line: 0 };
        Self { source: BufReader::new(source), bytes: Vec::new(), place, length: 0 }
    }

    /// Reads the first three lines, and stays on the third.
    fn problem(&mut self) -> Result<(Puzzle, PlanKind)> {
        let is_whole = self.read_piece().map_err(in_file(&self.place.file))?;
        (self.place.line, self.length) = (1, self.bytes.len() as u64);
        let title = self.text().to_owned();
        match (PlanKind::ALL.map(format::title).contains(&title), title.strip_prefix(TITLE)) {
            (true, _) if is_whole => {}
            (_, Some(version)) if is_whole && version.parse::<u32>().is_ok() => {
                return Err(self.refuse(format!(
                    "is a ledger of format {version}, and this release of queenly reads formats 1 to 3"
                )));
            }
            _ if self.bytes.is_empty() => return Err(self.refuse("is empty, so it is no ledger yet")),
            _ => {
                return Err(
                    self.refuse(format!("is no ledger: it does not start with '{}'", TITLE.trim_end()))
                );
            }
        }
        let puzzle = self.advance()?.then(|| format::read_problem(self.text())).flatten();
        let puzzle = puzzle.ok_or_else(|| self.damaged_header())?;
        let plan = self.advance()?.then(|| format::plan_of(&title, self.text())).flatten();
        Ok((puzzle, plan.ok_or_else(|| self.damaged_header())?))
    }

    /// Moves to the next line, if there is one that ends in a line feed.
    fn advance(&mut self) -> Result<bool> {
        let mut length = 0;
        loop {
            let is_whole = self.read_piece().map_err(in_file(&self.place.file))?;
            length += self.bytes.len() as u64;
            if self.bytes.is_empty() {
                return Ok(false);
            }
            if is_whole {
                if length > LONGEST_LINE {
                    self.bytes = b"too long".into();
                }
                self.place.line += 1;
                self.length += length;
                return Ok(true);
            }
        }
    }

    fn read_piece(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        self.source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.bytes)?;
        Ok(self.bytes.ends_with(b"\n"))
    }

    /// The line without what editors and file transfers add.
    fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or("not text").trim_start_matches('\u{feff}').trim_ascii()
    }

    fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        Error::Invalid(format!("{} {cause}", self.place.file))
    }

    fn damaged_header(&self) -> Error {
        match self.bytes.is_empty() {
            true => self.refuse("ends within its header, so it holds no work"),
            false => self.refuse(format!("has a damaged header, on line {}", self.place.line)),
        }
    }
}
