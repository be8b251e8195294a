//! The CUDA launcher. It needs the driver and NVRTC, both of CUDA 11.2 or later.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::sync::Arc;
use std::thread;

use cudarc::driver::sys::CUdevice_attribute::*;
use cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
use cudarc::driver::{
    self, CudaContext, CudaFunction, CudaSlice, CudaStream, DriverError, LaunchConfig, PushKernelArg,
};
use cudarc::nvrtc::result::NvrtcError;
use cudarc::nvrtc::{self, Ptx};

use super::launcher::{Attempt, ENTRY, Launcher, SOURCE, during};
use super::layout::Buffer;
use super::shape::{Limits, MAX_LANES, Shape};

/// Shared memory is handed out in pieces of up to this size.
const GRANULE_BYTES: usize = 256;

/// Each device's name, and that it is a GPU.
pub(super) fn list() -> Attempt<Vec<(String, bool)>> {
    // SAFETY: loading NVIDIA's library runs only its initialisers. Without it, any other call would panic.
    if !unsafe { driver::sys::is_culib_present() } {
        return Err("no NVIDIA driver is installed".into());
    }
    let describe = |index| Ok((driver::result::device::get_name(driver::result::device::get(index)?)?, true));
    CudaContext::device_count()
        .and_then(|count| (0..count).map(describe).collect())
        .map_err(during("list the CUDA devices"))
}

/// Machine code for one architecture. Unlike PTX, it loads on any driver of the same major version.
fn compile((major, minor): (i32, i32), options: &[&str]) -> Attempt<Vec<u8>> {
    // SAFETY: as for the driver.
    if !unsafe { nvrtc::sys::is_culib_present() } {
        return Err("NVRTC, the CUDA toolkit's compiler library, is not on the library path; \
                    add it, or count through OpenCL"
            .into());
    }
    let (mut version, source) = ((0, 0), CString::new(SOURCE).expect("the kernel is text"));
    // SAFETY: both pointers are to integers.
    let _ = unsafe { nvrtc::sys::nvrtcVersion(&mut version.0, &mut version.1) };
    if version < (11, 2) {
        return Err(format!("NVRTC {}.{} is too old: 11.2 or later is needed", version.0, version.1));
    }
    let target = format!("--gpu-architecture=sm_{major}{minor}");
    let program = nvrtc::result::create_program(&source, Some(c"count.cl")).map_err(during("start NVRTC"))?;
    // SAFETY: the program lives until the last line, and each buffer has the size that NVRTC asks for.
    unsafe {
        let build = || -> Result<Vec<u8>, NvrtcError> {
            nvrtc::result::compile_program(program, &[&[&*target], options].concat())?;
            let mut size = 0;
            nvrtc::sys::nvrtcGetCUBINSize(program, &mut size).result()?;
            let mut code = vec![0u8; size];
            nvrtc::sys::nvrtcGetCUBIN(program, code.as_mut_ptr().cast()).result()?;
            Ok(code)
        };
        let code = build().map_err(|error| {
            let log = nvrtc::result::get_program_log(program).unwrap_or_default();
            let log = CStr::from_bytes_until_nul(bytemuck::cast_slice(&log)).unwrap_or_default();
            format!("cannot compile the kernel for sm_{major}{minor}: {error}: {}", log.to_string_lossy())
        });
        let _ = nvrtc::result::destroy_program(program);
        code
    }
}

struct Cuda {
    stream: Arc<CudaStream>,
    kernel: CudaFunction,
    buffers: Vec<CudaSlice<u8>>,
    limits: Limits,
}

/// `index` is one that [`list`] gave.
pub(super) fn open(index: usize) -> Attempt<Box<dyn Launcher>> {
    let architecture = architecture(index).map_err(during("open the device"))?;
    // Each takes a good part of a second, and neither needs the other.
    let (context, code) = thread::scope(|scope| {
        let compiler = thread::Builder::new().spawn_scoped(scope, || compile(architecture, &[]));
        let compiler = compiler.map_err(during("start a thread"))?;
        let context = CudaContext::new(index).map_err(during("open the device"));
        let code = compiler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Attempt::Ok((context?, code?))
    })?;
    // SAFETY: every buffer is used on one stream only.
    unsafe { context.disable_event_tracking() };
    let module = context.load_module(Ptx::from_binary(code)).map_err(during("load the kernel"))?;
    let kernel = module.load_function(ENTRY).map_err(during("load the kernel"))?;
    let limits = limits(&context, &kernel).map_err(during("read the device's limits"))?;
    // A kernel must ask for shared memory past 48 KiB.
    kernel
        .set_attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, limits.table_bytes as i32)
        .map_err(during("reserve shared memory"))?;
    let stream = context.default_stream();
    let buffers = Buffer::lengths(limits.groups()).into_iter().map(|bytes| stream.alloc_zeros(bytes));
    let buffers = buffers.collect::<Result<_, _>>().map_err(during("allocate device memory"))?;
    Ok(Box::new(Cuda { stream, kernel, buffers, limits }))
}

fn architecture(index: usize) -> Result<(i32, i32), DriverError> {
    let device = driver::result::device::get(index as i32)?;
    // SAFETY: the driver has just named this device.
    let ask = |attribute| unsafe { driver::result::device::get_attribute(device, attribute) };
    Ok((
        ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?,
        ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
    ))
}

fn limits(context: &CudaContext, kernel: &CudaFunction) -> Result<Limits, DriverError> {
    let ask = |attribute| context.attribute(attribute).map(|value| value as usize);
    let declared = kernel.shared_size_bytes()? as usize;
    Ok(Limits {
        processors: ask(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
        lanes: MAX_LANES.min(kernel.max_threads_per_block()? as usize),
        local_bytes: ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)?,
        overhead_bytes: declared + ask(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)? + GRANULE_BYTES,
        table_bytes: ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?.saturating_sub(declared),
    })
}

impl Cuda {
    /// `cudarc` only queues a copy, even one that borrows host memory.
    fn complete(&self, queued: Result<(), DriverError>) -> Result<(), DriverError> {
        queued.and_then(|()| self.stream.synchronize())
    }
}

impl Launcher for Cuda {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn write(&mut self, buffer: Buffer, bytes: &[u8]) -> Attempt<()> {
        let queued = self.stream.memcpy_htod(bytes, &mut self.buffers[buffer as usize]);
        self.complete(queued).map_err(during("write to the device"))
    }

    fn read(&mut self, buffer: Buffer, bytes: &mut [u8]) -> Attempt<()> {
        let queued = self.stream.memcpy_dtoh(&self.buffers[buffer as usize].slice(..bytes.len()), bytes);
        self.complete(queued).map_err(during("read from the device"))
    }

    fn launch(&mut self, shape: Shape) -> Attempt<()> {
        let mut launch = self.stream.launch_builder(&self.kernel);
        for buffer in &mut self.buffers {
            launch.arg(buffer);
        }
        let config = LaunchConfig {
            grid_dim: (shape.groups as u32, 1, 1),
            block_dim: (shape.lanes as u32, 1, 1),
            shared_mem_bytes: shape.table_bytes as u32,
        };
        // SAFETY: the buffers are the kernel's arguments in order, and are sized for any shape in the limits.
        let queued = unsafe { launch.launch(config) }.map(drop);
        self.complete(queued).map_err(during("run the kernel"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[ignore = "needs NVRTC 13; .ci/suites/gpu.sh runs it"]
    fn the_kernel_compiles_with_no_stack_and_no_spills() {
        let strict = [
            "-Xptxas=--warn-on-spills",
            "-Xptxas=--warn-on-local-memory-usage",
            "-Xptxas=--warning-as-error",
        ];
        for architecture in [(7, 5), (8, 6), (9, 0), (12, 0)] {
            assert!(super::compile(architecture, &strict).unwrap().starts_with(b"\x7fELF"));
        }
        let starved =
            [&strict[..], &["-Xptxas=--override-directive-values", "-Xptxas=--maxrregcount=32"]].concat();
        assert!(super::compile((9, 0), &starved).unwrap_err().contains("local memory"));
    }
}
