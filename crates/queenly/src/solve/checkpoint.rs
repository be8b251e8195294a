//! A file from which a search for the first solution goes on. docs/first-solutions.md has the format.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::classic::{FirstSearch, Progress};
use crate::saved::SavedFile;
use crate::write::Export;
use crate::{Control, Error, Outcome, Puzzle, Result};

const HEADING: &str = "queenly checkpoint";
/// So many bytes show whether a file is a checkpoint.
const START: usize = 1 << 12;
const SAVE_EVERY: Duration = Duration::from_millis(400);
/// On a slow disk, the search gets so many times as long as a save took.
const SEARCH_PER_SAVE: u32 = 10;

/// The search of [`Puzzle::first`], kept in a file so that it outlasts a stop or a crash.
///
/// ```
/// use queenly::{Checkpoint, Control, Puzzle};
///
/// let (folder, puzzle) = (tempfile::tempdir()?, Puzzle::classic(8)?);
/// let checkpoint = Checkpoint::open(&folder.path().join("first"), &puzzle)?;
/// let first = checkpoint.search(|_| {}, |error| eprintln!("{error}"), &Control::new())?;
/// assert_eq!(first.solution().unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), queenly::Error>(())
/// ```
pub struct Checkpoint<'a> {
    puzzle: &'a Puzzle,
    file: SavedFile,
    /// The line that tells one puzzle from another.
    name: String,
    prefix: Vec<u32>,
    progress: Option<Progress>,
}

impl<'a> Checkpoint<'a> {
    /// A new or empty file starts at the beginning. Any other that is not this puzzle's checkpoint is an error.
    pub fn open(path: &Path, puzzle: &'a Puzzle) -> Result<Self> {
        puzzle.demand_resumable()?;
        let mut json = Vec::new();
        puzzle.write_export(Export::Json, &mut json, &Control::new())?;
        let name = format!("puzzle {} {:08x}", puzzle.size(), crc32fast::hash(&json));
        let (file, start) = SavedFile::open(path, START)?;
        let is_worth_reading = String::from_utf8_lossy(&start).contains(HEADING);
        let bytes = if is_worth_reading { std::fs::read(path)? } else { start };
        let (prefix, progress) =
            read(&String::from_utf8_lossy(&bytes), &name).map_err(|why| Error::Invalid(why.into()))?;
        let checkpoint = Self { puzzle, file, name, prefix, progress };
        // From now on, no proof can take its place.
        if bytes.is_empty() {
            checkpoint.save(&[], &Progress::default())?;
        }
        Ok(checkpoint)
    }

    /// Goes on, and tells `reached` how far it is, as [`Puzzle::first_from`] does.
    ///
    /// When saves begin to fail, `warn` is told why, and the search goes on. It is an error only if the search is
    /// stopped and cannot be saved then.
    pub fn search(
        mut self,
        mut reached: impl FnMut(&[u32]),
        mut warn: impl FnMut(&Error),
        control: &Control,
    ) -> Result<Outcome> {
        let (progress, mut due, mut saved) = (self.progress.take(), Instant::now() + SAVE_EVERY, Ok(()));
        let mut watch = |search: &FirstSearch| {
            reached(&search.prefix);
            let now = Instant::now();
            if now >= due || search.is_over || control.is_stopped() {
                let (was_saved, now_saved) = (saved.is_ok(), self.save(&search.prefix, &search.progress()));
                if let (true, false, Err(error)) = (was_saved, control.is_stopped(), &now_saved) {
                    warn(error);
                }
                saved = now_saved;
                due = Instant::now() + SAVE_EVERY.max(SEARCH_PER_SAVE * now.elapsed());
            }
        };
        match Outcome::of(self.puzzle.find_first(&self.prefix, progress, &mut watch, control))? {
            Outcome::GaveUp => saved.map(|()| Outcome::GaveUp),
            outcome => Ok(outcome),
        }
    }

    fn save(&self, prefix: &[u32], progress: &Progress) -> Result<()> {
        let columns: String = prefix.iter().map(|column| format!(" {}", column + 1)).collect();
        let progress = serde_json::to_string(progress).expect("it holds only numbers and lists");
        let body = format!("{}\nreached{columns}\nsearch {progress}", self.name);
        let save = || {
            let draft = self.file.draft()?;
            draft.file().write_all(format!("{HEADING} 2\n{body}\n{}\n", check_line(&body)).as_bytes())?;
            draft.keep()
        };
        save().map_err(|cause| {
            std::io::Error::new(cause.kind(), format!("cannot write the checkpoint: {cause}")).into()
        })
    }
}

fn read(text: &str, own_name: &str) -> Result<(Vec<u32>, Option<Progress>), &'static str> {
    const DAMAGED: &str = "this checkpoint is damaged";
    let lines: Vec<_> =
        text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let Some((heading, rest)) = lines.split_first() else { return Ok((Vec::new(), None)) };
    let format = heading.strip_prefix(HEADING).ok_or("this file is no checkpoint, so it is left as it is")?;
    let (name, reached, search) = match (format.trim().parse::<u32>(), rest) {
        (Ok(1), &[name, reached, _]) => (name, reached, None),
        (Ok(2), &[name, reached, search, _]) => (name, reached, Some(search)),
        (Ok(3..), _) => return Err("this checkpoint is from a later version of Queenly"),
        _ => return Err(DAMAGED),
    };
    let (body, check) = rest.split_at(rest.len() - 1);
    if check[0] != check_line(&body.join("\n")) {
        return Err(DAMAGED);
    }
    if name != own_name {
        return Err("this checkpoint belongs to another problem");
    }
    let prefix = reached.split(' ').skip(1).map(|word| word.parse::<u32>().ok()?.checked_sub(1));
    let progress = search.map(|search| serde_json::from_str(search.trim_start_matches("search"))).transpose();
    prefix.collect::<Option<_>>().zip(progress.ok()).ok_or(DAMAGED)
}

/// A changed digit would skip solutions in silence.
fn check_line(body: &str) -> String {
    format!("check {:08x}", crc32fast::hash(body.as_bytes()))
}
