//! `--key FILE`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use queenly::Student;
use queenly::generate::Graded;
use queenly::saved::{Destination, Draft};
use queenly::write::{Style, Worksheet, Writer};

pub(super) struct Key {
    path: PathBuf,
    destination: Destination,
    style: Style,
    pages: Option<Worksheet>,
    /// From the first answer on, and until a write fails.
    begun: Option<(Writer<File>, Draft)>,
}

impl Key {
    pub(super) fn open(path: &Path, style: Style, pages: Option<Worksheet>) -> Result<Self> {
        let is_key = |start: &str| Worksheet::is_key(start) || start.lines().all(is_answer);
        let destination =
            Destination::open(path, "key", is_key).with_context(|| format!("--key {}", path.display()))?;
        Ok(Self { path: path.into(), destination, style, pages, begun: None })
    }

    pub(super) fn add(&mut self, graded: &Graded, student: &Student) -> Result<()> {
        let mut add = || {
            let (mut writer, draft) = match self.begun.take() {
                Some(begun) => begun,
                None => {
                    let draft = self.destination.draft()?;
                    let writer = Writer::new(draft.file().try_clone()?, self.style);
                    (self.pages.iter().cloned().fold(writer, Writer::on_pages), draft)
                }
            };
            if self.pages.is_some() {
                writer.student(student)?;
            }
            writer.answer(&graded.puzzle, graded.solution.as_ref())?;
            self.begun = Some((writer, draft));
            Ok(())
        };
        add().map_err(|error| not_saved(&self.path, error))
    }

    /// Without any answer, the file stays as it was.
    pub(super) fn finish(self) -> Result<()> {
        let Some((writer, draft)) = self.begun else { return Ok(()) };
        writer.finish().and_then(|()| Ok(draft.keep()?)).map_err(|error| not_saved(&self.path, error))
    }
}

/// As text, since a closed pipe is forgiven only on standard output.
fn not_saved(path: &Path, error: queenly::Error) -> anyhow::Error {
    anyhow!("no key was saved in {}: {error}", path.display())
}

/// Whether a key could have this line, under any rules: each column once, counted from 1, or the stars as pairs.
fn is_answer(line: &str) -> bool {
    let mut columns: Vec<usize> = line.split(' ').map(|column| column.parse().unwrap_or(0)).collect();
    columns.sort_unstable();
    let is_stars = serde_json::from_str::<Vec<[u32; 2]>>(line).is_ok();
    line == "no solution" || is_stars || columns.iter().copied().eq(1..=columns.len())
}
