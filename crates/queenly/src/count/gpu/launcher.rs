//! The little that is asked of a driver.

use super::layout::Buffer;
use super::shape::{Limits, Shape};

/// The kernel, in the common part of OpenCL C and CUDA C++.
pub(super) const SOURCE: &str = concat!(
    include_str!("kernel/dialect.h"),
    include_str!("kernel/layout.h"),
    include_str!("kernel/state.h"),
    include_str!("kernel/seeds.h"),
    include_str!("kernel/tables.h"),
    include_str!("kernel/pipeline.h"),
    include_str!("kernel/terms.h"),
    include_str!("kernel/count.cl"),
);
pub(super) const ENTRY: &str = "count";

/// What failed, in the driver's words.
pub(super) type Attempt<T> = Result<T, String>;

/// One device with the kernel compiled.
pub(super) trait Program: Send + Sync {
    fn launcher(&self) -> Attempt<Box<dyn Launcher>>;
}

/// A stream of work on a device, with buffers of its own. Each call ends before it returns.
pub(super) trait Launcher: Send {
    fn limits(&self) -> Limits;

    /// Overwrites the start of a buffer.
    fn write(&mut self, buffer: Buffer, bytes: &[u8]) -> Attempt<()>;

    /// Reads the start of a buffer.
    fn read(&mut self, buffer: Buffer, bytes: &mut [u8]) -> Attempt<()>;

    /// Runs the kernel, in a shape within [`Self::limits`], on jobs that fit that shape.
    fn launch(&mut self, shape: Shape) -> Attempt<()>;
}

/// Names the step that a driver's error comes from.
pub(super) fn during<E: ToString>(step: &'static str) -> impl Fn(E) -> String {
    move |error| format!("cannot {step}: {}", error.to_string())
}
