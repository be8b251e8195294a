//! What NVIDIA's compiler makes of the kernel. Faults here cost speed, and no sum shows them.

use std::process::Command;

use crate::count::gpu::launcher::SOURCE;
use crate::count::gpu::nvrtc::Nvrtc;

fn nvrtc() -> Nvrtc {
    Nvrtc::newest_first(13).unwrap().remove(0)
}

#[test]
#[ignore = "needs NVRTC 13; .ci/suites/gpu.sh runs it"]
fn the_kernel_compiles_with_no_stack_and_no_spills() {
    let nvrtc = nvrtc();
    let strict =
        ["-Xptxas=--warn-on-spills", "-Xptxas=--warn-on-local-memory-usage", "-Xptxas=--warning-as-error"];
    for architecture in [(7, 5), (8, 6), (9, 0), (12, 0)] {
        assert!(nvrtc.compile(SOURCE, architecture, &strict).unwrap().starts_with(b"\x7fELF"));
    }
    assert!(nvrtc.knows((9, 0)) && !nvrtc.knows((7, 0)));
    let starved =
        [&strict[..], &["-Xptxas=--override-directive-values", "-Xptxas=--maxrregcount=32"]].concat();
    assert!(nvrtc.compile(SOURCE, (9, 0), &starved).unwrap_err().contains("local memory"));
}

#[test]
#[ignore = "needs NVRTC 13; .ci/suites/gpu.sh runs it"]
fn a_gpu_that_is_newer_than_the_compiler_gets_ptx_and_an_older_one_a_refusal() {
    let nvrtc = nvrtc();
    let ptx = String::from_utf8(nvrtc.compile(SOURCE, (9, 9), &[]).unwrap()).unwrap();
    assert!(ptx.contains("\n.target sm_90\n") && ptx.contains(".entry count(") && ptx.ends_with('\0'));
    assert!(nvrtc.compile(SOURCE, (30, 0), &[]).unwrap().ends_with(b"\0"));
    assert!(nvrtc.compile(SOURCE, (5, 0), &[]).unwrap_err().contains("sm_50"));
}

/// The instructions and labels of the kernel for an H100.
fn disassemble() -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, nvrtc().compile(SOURCE, (9, 0), &[]).unwrap()).unwrap();
    let listing = Command::new("nvdisasm").arg("-c").arg(file.path()).output().unwrap();
    let instruction = |line: &str| line.rsplit("*/").next().unwrap().trim().to_owned();
    String::from_utf8(listing.stdout).unwrap().lines().map(instruction).collect()
}

/// The shortest loop that holds all of these, each as often as it is named, from its label to its branch.
fn loop_with(code: &[String], instructions: &[&str]) -> std::ops::RangeInclusive<usize> {
    let loop_to = |end: usize| {
        let label = code[end].split_once("BRA `(")?.1.split_once(')')?.0;
        Some(code[..end].iter().position(|line| line.strip_suffix(':') == Some(label))?..=end)
    };
    let holds = |lines: &[String]| {
        let named = |name| instructions.iter().filter(|&other| other == name).count();
        instructions.iter().all(|name| lines.iter().filter(|line| line.contains(name)).count() >= named(name))
    };
    let loops = (0..code.len()).filter_map(loop_to).filter(|lines| holds(&code[lines.clone()]));
    loops.min_by_key(|lines| lines.end() - lines.start()).unwrap()
}

/// Lanes that leave a loop at different turns run apart until a `BSYNC`, at a 32nd of the speed.
#[test]
#[ignore = "needs NVRTC 13 and nvdisasm; .ci/suites/gpu.sh runs it"]
fn a_warp_stays_together_in_the_pipeline_and_rejoins_after_a_state_s_children() {
    let code = disassemble();
    for (tallies, most) in [(1, 65), (2, 90), (3, 110)] {
        let wanted = [vec!["ATOMS.POPC.INC"; 4 * tallies], vec!["SEL", "LOP3"]].concat();
        let turn = &code[loop_with(&code, &wanted)];
        let count = |name: &str| turn.iter().filter(|line| line.contains(name)).count();
        assert_eq!((count("ATOMS"), count("BRA")), (4 * tallies, 1), "{turn:#?}");
        assert!(turn.len() <= most, "{turn:#?}");
    }

    let after_children = &code[loop_with(&code, &["ATOMS", "STG.E.128"]).end() + 1..];
    let next = after_children.iter().find(|line| !line.ends_with(':')).unwrap();
    assert!(next.starts_with("BSYNC"), "{next}");
}
