//! A locked file that only grows, and reaches the disk within a second or so.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const SYNC_EVERY: Duration = Duration::from_secs(1);

/// Opens or creates a file that no other process is writing. Its content stays as it is.
pub(super) fn lock(path: &Path) -> io::Result<File> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::new(ErrorKind::InvalidInput, "a ledger must be an ordinary file"));
    }
    open_alone(path)?
        .ok_or_else(|| io::Error::new(ErrorKind::WouldBlock, "another process is writing this ledger"))
}

/// The file, unless another writer has it.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Cluster file systems without locks fail with ENOLCK, ENOSYS, 524 and more. Two writers there waste
    // work, but cannot spoil a total.
    Ok((!set_lock(&file, true).is_err_and(|cause| cause.kind() == ErrorKind::WouldBlock)).then_some(file))
}

/// It covers one byte far past the end, since SMB lets nobody read what another has locked.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
#[allow(unsafe_code)]
fn set_lock(file: &File, is_wanted: bool) -> io::Result<()> {
    let kind = if is_wanted { libc::F_WRLCK } else { libc::F_UNLCK };
    let range = libc::flock {
        l_type: kind as _,
        l_whence: libc::SEEK_SET as _,
        l_start: 1 << 62,
        l_len: 1,
        l_pid: 0,
    };
    // SAFETY: The descriptor is open, and this command only reads the `flock` that it is pointed to.
    let status =
        unsafe { libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(file), libc::F_OFD_SETLK, &raw const range) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
fn set_lock(file: &File, is_wanted: bool) -> io::Result<()> {
    if is_wanted { Ok(file.try_lock()?) } else { file.unlock() }
}

/// Here a lock would shut out readers, and a file that is opened for appending cannot be cut.
#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .share_mode(FILE_SHARE_READ)
        .open(path)
    {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}

/// Each append goes to the system at once, so a killed process loses none. Only a power cut needs the
/// sync, which runs on a thread of its own so that a slow disk holds up no count.
pub(super) struct Appender {
    file: Arc<File>,
    length: u64,
    syncer: Option<Syncer>,
}

struct Syncer {
    /// Holds a message while there is something to sync.
    dirty: SyncSender<()>,
    /// Dropped to cut the pause between syncs short.
    open: SyncSender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl Appender {
    /// Goes on after the first `length` bytes, and drops the rest.
    pub(super) fn start(mut file: File, path: &Path, length: u64) -> io::Result<Self> {
        if file.metadata()?.len() != length {
            file.set_len(length)?;
        }
        file.seek(SeekFrom::Start(length))?;
        let file = Arc::new(file);
        let ((dirty, changes), (open, closing)) = (mpsc::sync_channel(1), mpsc::sync_channel(0));
        let (synced, path) = (file.clone(), path.canonicalize()?);
        let thread = thread::Builder::new().spawn(move || keep_synced(&synced, &path, &changes, &closing))?;
        Ok(Self { file, length, syncer: Some(Syncer { dirty, open, thread }) })
    }

    /// After one failure, every append fails.
    pub(super) fn append(&mut self, text: &str) -> io::Result<()> {
        let syncer = self.syncer.as_ref().ok_or_else(|| io::Error::other("an earlier write failed"))?;
        if let Err(cause) = self.file.write_all(text.as_bytes()) {
            // Should these fail too, the next reader drops the torn line.
            let _ = self.file.set_len(self.length);
            let _ = self.close();
            return Err(cause);
        }
        self.length += text.len() as u64;
        let _ = syncer.dirty.try_send(());
        if syncer.thread.is_finished() { self.close() } else { Ok(()) }
    }

    /// Waits until everything is on the disk.
    pub(super) fn close(&mut self) -> io::Result<()> {
        let Some(Syncer { dirty, open, thread }) = self.syncer.take() else { return Ok(()) };
        drop((dirty, open));
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        let _ = self.close();
        // A child that is being forked shares the lock, and would hold it past the closing of the file.
        let _ = set_lock(&self.file, false);
    }
}

fn keep_synced(file: &File, path: &Path, changes: &Receiver<()>, closing: &Receiver<()>) -> io::Result<()> {
    // A new file's name is kept in its folder. Not every system can sync one.
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
    while changes.recv().is_ok() {
        file.sync_data()?;
        let _ = closing.recv_timeout(SYNC_EVERY);
    }
    Ok(())
}
