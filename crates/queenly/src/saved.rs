//! Files that a job saves. Each is replaced whole or not at all, and only by one of its own kind.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use same_file::Handle;

use crate::{Error, Result};

/// A draft is named after its file, with a number of its own and then this.
const DRAFT_ENDING: &str = ".queenly-draft";

fn demand(holds: bool, complaint: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(complaint.into())) }
}

/// What is printed there would be lost when the file is replaced, or be mixed into it.
pub fn refuse_own_output(path: &Path) -> Result<()> {
    if path.is_file() {
        let file = Handle::from_path(path)?;
        for (name, stream) in [("output", Handle::stdout()), ("error", Handle::stderr())] {
            let is_another = !stream.is_ok_and(|stream| stream == file);
            demand(is_another, format!("standard {name} goes to this file: name another"))?;
        }
    }
    Ok(())
}

/// A plain file, which need not exist yet.
#[derive(Debug)]
pub struct SavedFile {
    /// Past any links, so that they stay.
    path: PathBuf,
}

impl SavedFile {
    /// With up to `most` of the bytes that it starts with. It fails now if it could not be replaced later.
    pub(crate) fn open(path: &Path, most: usize) -> Result<(Self, Vec<u8>)> {
        refuse_own_output(path)?;
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (mut path, mut start) = (std::path::absolute(path)?, Vec::new());
        if path.exists() || path.is_symlink() {
            path = path.canonicalize()?;
            demand(path.is_file(), "this is no plain file")?;
            // Renaming asks only the folder's leave, so the file's own is asked here.
            File::options().read(true).write(true).open(&path)?.take(most as u64).read_to_end(&mut start)?;
        }
        demand(path.file_name().is_some() && !names_folder, "this names no file")?;
        let file = Self { path };
        file.remove_abandoned_drafts();
        file.draft()?;
        Ok((file, start))
    }

    /// A draft is locked for as long as its process lives, so one that can be locked was left by a killed run.
    fn remove_abandoned_drafts(&self) {
        let is_draft = |path: &PathBuf| {
            path.to_string_lossy().ends_with(DRAFT_ENDING)
                && path.with_extension("").with_extension("") == self.path
        };
        let neighbours = self.path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
        for path in neighbours.flatten().map(|entry| entry.path()).filter(is_draft) {
            if path.is_file()
                && File::options().write(true).open(&path).is_ok_and(|file| file.try_lock().is_ok())
            {
                let _ = fs::remove_file(path);
            }
        }
    }

    pub(crate) fn draft(&self) -> io::Result<Draft> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let mut path = self.path.clone().into_os_string();
        path.push(format!(".{}-{number}{DRAFT_ENDING}", std::process::id()));
        let draft = Draft { file: File::create(&path)?, renaming: Some([path.into(), self.path.clone()]) };
        // Where locks fail, they also fail for whoever would remove the draft.
        let _ = draft.file.try_lock();
        if let Ok(old) = fs::metadata(&self.path) {
            copy_access(&old, &draft.file)?;
        }
        Ok(draft)
    }
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to a group of their own.
        let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    }
    // Some file systems refuse any change, and give all their files the same permissions.
    if new.metadata()?.permissions() == old.permissions() {
        Ok(())
    } else {
        new.set_permissions(old.permissions())
    }
}

/// A place that is known to be writable before the work starts.
#[derive(Debug)]
pub enum Destination {
    /// It is replaced once the new contents are whole.
    Plain(SavedFile),
    /// Such as a pipe to a compressor.
    Stream(File),
}

impl Destination {
    /// Refuses a file that is not empty, unless `is_own_kind` knows its start for that of an earlier `kind`.
    pub fn open(path: &Path, kind: &str, is_own_kind: fn(&str) -> bool) -> Result<Self> {
        const START: usize = 1 << 16;
        if path.exists() && !path.is_file() {
            return Ok(Self::Stream(File::options().write(true).open(path)?));
        }
        let (file, mut start) = SavedFile::open(path, START)?;
        if let Some(end) = start.iter().rposition(|&byte| byte == b'\n').filter(|_| start.len() == START) {
            // The last line is cut short.
            start.truncate(end + 1);
        }
        let may_replace = start.is_empty() || is_own_kind(&String::from_utf8_lossy(&start));
        demand(may_replace, format!("this file holds no {kind}, so it is left as it is"))?;
        Ok(Self::Plain(file))
    }

    /// Starts new contents.
    pub fn draft(&self) -> io::Result<Draft> {
        match self {
            Self::Plain(file) => file.draft(),
            Self::Stream(file) => Ok(Draft { file: file.try_clone()?, renaming: None }),
        }
    }
}

/// New contents. Unless they are kept, a plain file stays as it was.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// From where to where. A stream is written in place.
    renaming: Option<[PathBuf; 2]>,
}

impl Draft {
    /// Where to write them.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts them in the place of the old contents.
    pub fn keep(mut self) -> io::Result<()> {
        if let Some([from, to]) = &self.renaming {
            self.file.sync_all()?;
            fs::rename(from, to)?;
        }
        self.renaming = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some([path, _]) = &self.renaming {
            let _ = fs::remove_file(path);
        }
    }
}
