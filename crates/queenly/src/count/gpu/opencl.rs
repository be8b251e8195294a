//! The OpenCL launcher. It needs OpenCL 1.2.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_GPU, Device};
use opencl3::error_codes::{CL_PLATFORM_NOT_FOUND_KHR, ClError, DLOPEN_RUNTIME_LOAD_FAILED};
use opencl3::event::{Event, release_event, wait_for_events};
use opencl3::kernel::Kernel;
use opencl3::memory::{self, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use super::launcher::{Attempt, ENTRY, Launcher, SOURCE, during};
use super::layout::Buffer;
use super::shape::{Limits, MAX_LANES, Shape};

/// Drivers align a kernel's local arguments, by up to this much, without counting it in advance.
const ALIGNMENT_BYTES: usize = 256;

fn devices() -> Attempt<Vec<Device>> {
    // While PoCL sets up its devices for one thread, it tells the others that it has none.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let platforms = opencl3::platform::get_platforms().map_err(|error| match error.0 {
        DLOPEN_RUNTIME_LOAD_FAILED => "no OpenCL library is installed".into(),
        CL_PLATFORM_NOT_FOUND_KHR => "no OpenCL driver is installed".into(),
        _ => during("list the OpenCL drivers")(error),
    })?;
    let mut devices = Vec::new();
    for platform in platforms {
        let ids = platform.get_devices(CL_DEVICE_TYPE_ALL).map_err(during("list the OpenCL devices"))?;
        devices.extend(ids.into_iter().map(Device::new));
    }
    Ok(devices)
}

/// Each device's name, and whether it is a GPU.
pub(super) fn list() -> Attempt<Vec<(String, bool)>> {
    let describe = |device: Device| Ok((device.name()?, device.dev_type()? & CL_DEVICE_TYPE_GPU != 0));
    devices()?.into_iter().map(describe).collect::<Result<_, ClError>>().map_err(during("name a device"))
}

/// Nothing is released before the process ends. Only a launcher that has failed is dropped, a lost device
/// may refuse a release, and `opencl3` panics at that.
struct OpenCl {
    queue: ManuallyDrop<CommandQueue>,
    kernel: ManuallyDrop<Kernel>,
    buffers: ManuallyDrop<Vec<memory::Buffer<u8>>>,
    limits: Limits,
}

pub(super) fn open(index: usize) -> Attempt<Box<dyn Launcher>> {
    let device = *devices()?.get(index).ok_or("the device has gone")?;
    let context = ManuallyDrop::new(Context::from_device(&device).map_err(during("open the device"))?);
    let queue =
        ManuallyDrop::new(CommandQueue::create_default(&context, 0).map_err(during("open the device"))?);
    let program = Program::create_and_build_from_source(&context, SOURCE, "-cl-std=CL1.2 -w");
    let program = ManuallyDrop::new(program.map_err(during("compile the kernel"))?);
    let kernel = ManuallyDrop::new(Kernel::create(&program, ENTRY).map_err(during("load the kernel"))?);
    let limits = limits(device, &kernel).map_err(during("read the device's limits"))?;
    let mut buffers = Vec::new();
    for (argument, bytes) in (0..).zip(Buffer::lengths(limits.groups())) {
        // SAFETY: no host memory is lent.
        let buffer = unsafe { memory::Buffer::create(&context, CL_MEM_READ_WRITE, bytes, null_mut()) };
        let buffer = buffer.map_err(during("allocate device memory"))?;
        // SAFETY: the kernel's first arguments are these buffers, which are never released.
        unsafe { kernel.set_arg(argument, &buffer.get()) }.map_err(during("load the kernel"))?;
        buffers.push(buffer);
    }
    Ok(Box::new(OpenCl { queue, kernel, buffers: ManuallyDrop::new(buffers), limits }))
}

fn limits(device: Device, kernel: &Kernel) -> Result<Limits, ClError> {
    let local_bytes = device.local_mem_size()? as usize;
    Ok(Limits {
        processors: device.max_compute_units()? as usize,
        lanes: kernel.get_work_group_size(device.id())?.min(MAX_LANES),
        local_bytes,
        overhead_bytes: kernel.get_local_mem_size(device.id())? as usize + ALIGNMENT_BYTES,
        table_bytes: local_bytes,
    })
}

fn complete(command: Result<Event, ClError>) -> Result<(), ClError> {
    let event = ManuallyDrop::new(command?).get();
    wait_for_events(&[event])?;
    // SAFETY: this is the one reference to the event, and its wrapper is not dropped.
    Ok(unsafe { release_event(event) }?)
}

impl Launcher for OpenCl {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn write(&mut self, buffer: Buffer, bytes: &[u8]) -> Attempt<()> {
        let buffer = &mut self.buffers[buffer as usize];
        // SAFETY: the call blocks, so `bytes` outlives it. The driver checks the length.
        complete(unsafe { self.queue.enqueue_write_buffer(buffer, CL_BLOCKING, 0, bytes, &[]) })
            .map_err(during("write to the device"))
    }

    fn read(&mut self, buffer: Buffer, bytes: &mut [u8]) -> Attempt<()> {
        let buffer = &self.buffers[buffer as usize];
        // SAFETY: as for `write`.
        complete(unsafe { self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[]) })
            .map_err(during("read from the device"))
    }

    fn launch(&mut self, shape: Shape) -> Attempt<()> {
        let (kernel, table, all_lanes) =
            (&self.kernel, self.buffers.len() as u32, shape.groups * shape.lanes);
        // SAFETY: the table is the argument after the buffers, and there is one size for the one dimension.
        complete(unsafe {
            kernel.set_arg_local_buffer(table, shape.table_bytes).and_then(|()| {
                self.queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &all_lanes, &shape.lanes, &[])
            })
        })
        .map_err(during("run the kernel"))
    }
}
