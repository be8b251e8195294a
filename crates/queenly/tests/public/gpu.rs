//! `--device` and `queenly devices`, as a user meets them.
//!
//! `QUEENLY_TEST_DEVICES` makes a missing OpenCL device a failure. `QUEENLY_TEST_MOCK_CUDA` names a library
//! path with NVRTC and the driver built from `mock_cuda/`.

use crate::common::{Run, command, queenly, skip};
use queenly::count::gpu::Api;

fn has_opencl(test: &str) -> bool {
    let Err(error) = Api::OpenCl.devices() else { return true };
    assert!(std::env::var("QUEENLY_TEST_DEVICES").is_err(), "{error}");
    skip(test, &error.to_string());
    false
}

fn queenly_with(variables: &[(&str, &str)], arguments: &str) -> Run {
    let output = command(arguments).envs(variables.iter().copied()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().expect("killed by a signal"), stdout, stderr }
}

/// Runs the program on the mock driver, with a fault or with "".
fn mock_cuda(test: &str) -> Option<impl Fn(&str, &str) -> Run> {
    let Ok(path) = std::env::var("QUEENLY_TEST_MOCK_CUDA") else {
        skip(test, "QUEENLY_TEST_MOCK_CUDA is not set; .ci/suites/gpu.sh builds the mock driver");
        return None;
    };
    Some(move |fault: &str, arguments: &str| {
        queenly_with(&[("LD_LIBRARY_PATH", &path), ("MOCK_CUDA_FAULT", fault)], arguments)
    })
}

#[test]
fn a_device_that_is_misnamed_is_refused() {
    for (device, cause) in [
        ("metal", "there are cuda and opencl"),
        ("cuda:", "no device index"),
        ("cuda:-1", "no device index"),
        ("cuda:99999999999999999999999", "no device index"),
        ("opencl:lanes=0", "lanes goes from 1 to 640"),
        ("opencl:groups=5", "groups goes from 1 to 4"),
        ("opencl:speed=9", "no setting is called 'speed'"),
        ("cuda --kernel scalar", "cannot be used with"),
    ] {
        queenly(&format!("count 8 --device {device}")).assert_refused(cause);
    }
}

#[test]
fn a_missing_device_is_an_error_and_never_the_processor() {
    for api in Api::ALL {
        let cause = api.devices().map_or_else(|error| error.to_string(), |_| "there is no device".into());
        queenly(&format!("count 8 --device {}:4000", api.name())).assert_refused(&cause);
    }
}

#[test]
fn devices_lists_every_kernel_and_api() {
    let listing = queenly("devices").answer();
    for name in ["scalar", "cuda", "opencl"] {
        assert!(listing.contains(name), "{listing}");
    }
    let report: serde_json::Value = serde_json::from_str(&queenly("devices --json").answer()).unwrap();
    assert_eq!(report["kernels"][0], "scalar");
}

#[test]
fn opencl_counts_boards_classes_and_puzzles() {
    if has_opencl("opencl_counts_boards_classes_and_puzzles") {
        for (problem, count) in [("1", 1), ("3", 0), ("15", 2279184), ("8 --unique", 12), ("8 --queen a8", 4)]
        {
            assert_eq!(queenly(&format!("count {problem} --device opencl")).answer(), format!("{count}\n"));
        }
        let report = queenly("count 8 --device opencl --threads 7 --json").answer();
        assert!(report.contains(r#""kernel":"opencl","threads":0,"#), "{report}");
        assert!(queenly("count 10 --device opencl --dry-run").answer().ends_with("(opencl)\n"));
        queenly("count 33 --queen 1,1 --device opencl").assert_refused("goes up to 32");
    }
}

#[test]
fn shards_of_a_device_and_the_processor_merge_and_audit_each_other() {
    if has_opencl("shards_of_a_device_and_the_processor_merge_and_audit_each_other") {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name).display().to_string());
        queenly(&format!("count 14 --shard 1/2 --ledger {first} --device opencl")).answer();
        queenly(&format!("count 14 --shard 2/2 --ledger {second}")).answer();
        assert_eq!(queenly(&format!("ledger merge {first} {second}")).answer(), "365596\n");
        queenly(&format!("ledger audit --all {first}")).answer();
        queenly(&format!("ledger audit --all {first} {second} --device opencl")).answer();
    }
}

#[test]
fn a_time_limit_ends_a_long_count_with_no_total() {
    if has_opencl("a_time_limit_ends_a_long_count_with_no_total") {
        let run = queenly("count 27 --device opencl --timeout 2");
        assert_eq!((run.code, run.stdout.as_str()), (3, ""), "{}", run.stderr);
    }
}

#[test]
fn the_ladder_checks_sizes_and_settings() {
    if has_opencl("the_ladder_checks_sizes_and_settings") {
        let table = queenly("devices --ladder opencl --seconds 0.2").answer();
        for part in ["14200", "groups=1", "pace=2", "30"] {
            assert!(table.contains(part), "{table}");
        }
    }
}

#[test]
fn cuda_counts_on_every_device_or_those_named() {
    if let Some(run) = mock_cuda("cuda_counts_on_every_device_or_those_named") {
        assert!(run("", "devices").answer().contains("cuda:1"));
        assert_eq!(run("", "count 13 --device cuda:lanes=32").answer(), "73712\n");
        assert_eq!(run("", "count 10 --device cuda:1").answer(), "724\n");
        run("", "count 8 --device cuda:2").assert_refused("only cuda:0 (Mock H100), cuda:1");
    }
}

#[test]
fn each_cuda_failure_is_a_clear_error() {
    if let Some(run) = mock_cuda("each_cuda_failure_is_a_clear_error") {
        for (fault, cause) in [
            ("no-device", "CUDA_ERROR_NO_DEVICE"),
            ("old-architecture", "cannot compile the kernel for sm_30 with NVRTC 13.0"),
            ("no-memory", "cannot allocate device memory"),
            ("wrong-sum", "failed its self-check"),
            // Any call on the device may be the first to meet it.
            ("watchdog", "CUDA_ERROR_LAUNCH_TIMEOUT"),
            ("idle", "a launch did no work"),
            ("skipped-job", "left a job undone"),
            ("full-cell", "more placements than a 32-bit table entry holds"),
        ] {
            run(fault, "count 15 --device cuda:lanes=8").assert_refused(cause);
        }
        run("small-shared-memory", "count 31 --device cuda:0,lanes=8").assert_refused("too little memory");
    }
}

#[test]
fn a_gpu_that_is_newer_than_nvrtc_counts_through_ptx() {
    if let Some(run) = mock_cuda("a_gpu_that_is_newer_than_nvrtc_counts_through_ptx") {
        assert_eq!(run("new-architecture", "count 10 --device cuda:0,lanes=8").answer(), "724\n");
    }
}

#[test]
fn the_newest_nvrtc_that_suits_the_driver_is_used_and_named() {
    const TEST: &str = "the_newest_nvrtc_that_suits_the_driver_is_used_and_named";
    if mock_cuda(TEST).is_none() {
        return;
    }
    let (path, toolkit) = (std::env::var("QUEENLY_TEST_MOCK_CUDA").unwrap(), tempfile::tempdir().unwrap());
    let (driver, old) = (path.split(':').next().unwrap(), toolkit.path().display());
    let run = |path: &str, fault: &str, arguments: &str| {
        queenly_with(&[("LD_LIBRARY_PATH", path), ("MOCK_CUDA_FAULT", fault)], arguments)
    };
    std::fs::copy(format!("{driver}/libcuda.so"), format!("{old}/libnvrtc.so")).unwrap();
    assert!(run(&format!("{old}:{path}"), "", "devices").answer().contains("Mock H100, with NVRTC 13.0"));

    let without_nvrtc = run(driver, "", "count 8 --device cuda");
    if without_nvrtc.code == 0 {
        return skip(TEST, "this system has NVRTC installed, so the tests without it are left out");
    }
    without_nvrtc.assert_refused("not on the library path as libnvrtc.so.13 or");
    run(&format!("{old}:{driver}"), "", "count 8 --device cuda").assert_refused("NVRTC 11.0 does not suit");
    run(&path, "old-driver", "count 8 --device cuda")
        .assert_refused("not on the library path as libnvrtc.so.12 or");
}
