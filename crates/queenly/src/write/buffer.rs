use std::io::{self, Write};

use crate::{Board, Control, Result};

/// What a pipe takes at once on Linux.
const FULL: usize = 1 << 16;
/// The most that one call of `room` may be used for.
pub(super) const ROOM: usize = 1 << 10;

/// An output buffer that, unlike `BufWriter`, lets digits be stored straight into it.
pub(super) struct Buffer<W> {
    out: W,
    bytes: Vec<u8>,
    used: usize,
    pub(super) control: Control,
}

impl<W: Write> Buffer<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out, bytes: vec![0; FULL + ROOM], used: 0, control: Control::new() }
    }

    /// Lets `fill` store some bytes and say how many it means to keep.
    #[inline]
    pub(super) fn room(&mut self, fill: impl FnOnce(&mut [u8]) -> usize) -> io::Result<()> {
        if self.used > FULL {
            self.drain()?;
        }
        self.used += fill(&mut self.bytes[self.used..][..ROOM]);
        Ok(())
    }

    /// Gives up on a large drawing once told to stop. A small one is finished, so that lists end cleanly.
    pub(super) fn check_stop(&self, board: &Board) -> Result<()> {
        if board.size() > 1000 { self.control.check() } else { Ok(()) }
    }

    fn drain(&mut self) -> io::Result<()> {
        let used = std::mem::take(&mut self.used);
        self.out.write_all(&self.bytes[..used])
    }
}

impl<W: Write> Write for Buffer<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(ROOM);
        self.room(|room| {
            room[..length].copy_from_slice(&bytes[..length]);
            length
        })?;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        self.out.flush()
    }
}
