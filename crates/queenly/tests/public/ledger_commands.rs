//! `count --ledger`, `--shard` and `ledger`, as a user runs them.

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::Run;
use crate::folder::{Folder, finish};
use queenly::count::empty_board;
use queenly::count::ledger::{Recorder, Shard};
use serde_json::{Value, json};

impl Folder {
    fn wait_for_lines(&self, name: &str, lines: usize) {
        let started = Instant::now();
        while self.text(name).lines().count() < lines {
            assert!(started.elapsed() < Duration::from_secs(120), "{name} does not grow");
            sleep(Duration::from_micros(200));
        }
    }

    /// A ledger of 12 whose only record is intact and wrong.
    fn forge(&self, name: &str) {
        let mut recorder = Recorder::open(self.path(name), &empty_board(12).unwrap()).unwrap();
        recorder.record(5, 3_000_003, "faulty").unwrap();
    }
}

#[test]
fn a_count_killed_again_and_again_reaches_the_right_total() {
    let (folder, mut random, mut kills) = (Folder::with(&[]), fastrand::Rng::with_seed(3), 0);
    let spare = Recorder::open(folder.path("spare"), &empty_board(18).unwrap()).unwrap();
    let blocks = spare.ledger().block_count(Shard::WHOLE);
    for round in 0..45 {
        let before = folder.text("l");
        let threads = random.u8(1..4);
        let mut child =
            folder.start(crate::common::command(&format!("count 18 --ledger l --threads {threads}")));
        // Every third kill lands while the program starts or reads, and the others while it counts.
        if round % 3 != 0 && before.lines().count() < 4 + blocks {
            folder.wait_for_lines("l", before.lines().count() + 1);
        }
        sleep(Duration::from_micros(random.u64(..3000)));
        child.kill().unwrap();
        let run = finish(child);
        assert!(["", "666090624\n"].contains(&run.stdout.as_str()), "{}", run.stdout);
        assert!(folder.text("l").starts_with(&before[..before.rfind('\n').unwrap_or(0)]));
        kills += usize::from(run.stdout.is_empty());
    }
    assert!(kills >= 10, "{kills}");
    assert_eq!(folder.run("count 18 --ledger l").answer(), "666090624\n");
    assert_eq!(folder.text("l").lines().count(), 4 + blocks, "no block is done twice");
}

#[test]
fn a_finished_ledger_answers_again_without_a_write() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("count 12 --ledger l").answer(), "14200\n");
    let before = folder.text("l");
    assert_eq!(folder.run("count 12 --ledger l --unique --kernel scalar").answer(), "1787\n");
    assert_eq!(folder.run("ledger merge l --unique").answer(), "1787\n");
    assert_eq!(crate::common::queenly_reading("ledger merge", &before).answer(), "14200\n");
    assert_eq!(folder.text("l"), before);
}

#[test]
fn a_time_limit_saves_the_ledger_and_prints_no_total() {
    let folder = Folder::with(&[]);
    let run = folder.run("count 26 --ledger l --timeout 0.3");
    assert_eq!((run.code, run.stdout.as_str()), (3, ""));
    assert_eq!(folder.run("ledger merge l").code, 3);
}

#[cfg(unix)]
#[test]
fn a_second_writer_is_refused_and_signals_save_the_ledger() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let folder = Folder::with(&[]);
        let child = folder.start(crate::common::command("count 21 --ledger l --threads 1"));
        // The first blocks are too light to set a pace.
        folder.wait_for_lines("l", 20);
        let (second, status) = (folder.run("count 21 --ledger l --timeout 5"), folder.run("ledger status l"));
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        let run = finish(child);
        second.assert_refused("another process is writing");
        assert!(status.answer().contains("time left  about"));
        assert_eq!((run.code, run.stdout.as_str()), (code, ""));
        assert!(folder.text("l").ends_with('\n'));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_a_clear_error_and_the_count_goes_on_afterwards() {
    let folder = Folder::with(&[]);
    for limit in [0, 1, 2] {
        let mut limited = Command::new("sh");
        let script = format!("ulimit -f {limit}; exec \"$0\" count 16 --ledger l");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_queenly")]);
        finish(folder.start(limited)).assert_refused("cannot write the ledger l: ");
    }
    let run = folder.run("count 16 --ledger l");
    assert!(run.stderr.starts_with("resuming") && !run.stderr.contains("damaged"), "{}", run.stderr);
    assert_eq!(run.answer(), "14772512\n");
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let folder = Folder::with(&[]);
    folder.run("count 9 --ledger nine").answer();
    folder.run("count 8 --block a1 --ledger blocked").answer();
    let nine = folder.text("nine");
    for (content, cause) in [
        (nine.clone(), "another problem: n=9, not n=8"),
        (folder.text("blocked"), "another problem: n=8 with 1 blocked square, not n=8"),
        (nine.replace("ledger 1", "ledger 4"), "format 4"),
        (nine.replace("\"n\":9", "\"n\":8"), "damaged header, on line 2"),
        ("my thesis, without a line feed".into(), "is no ledger"),
        ("\0".repeat(1_000_000), "is no ledger"),
    ] {
        fs::write(folder.path("l"), &content).unwrap();
        folder.run("count 8 --ledger l").assert_refused(cause);
        assert_eq!(folder.text("l"), content);
    }
    folder.run("count 8 --block a2 --ledger blocked").assert_refused("on other squares");
    folder.run("ledger merge nine blocked").assert_refused("blocked is the ledger of another problem");
    folder.run("ledger status absent").assert_refused("cannot open absent");
    folder.run("count 8 --ledger .").assert_refused("ordinary file");
    folder.run("count 8 --ledger no/such/folder").assert_refused("no/such/folder");
}

#[test]
fn bad_usage_makes_no_file() {
    let folder = Folder::with(&[]);
    for (arguments, cause) in [
        ("8 --shard 0/4", "from 1 to 4"),
        ("8 --shard 5/4", "from 1 to 4"),
        ("8 --shard 1/0", "at least 1"),
        ("8 --shard -1/4", "I/K"),
        ("8 --shard 3", "I/K"),
        ("8 --shard 1/2 --unique", "--unique"),
        ("33", "32"),
        ("40 --queen 1,1 --plan ranks", "32"),
        ("200 --queen 1,1", "128"),
    ] {
        folder.run(&format!("count {arguments} --ledger l")).assert_refused(cause);
    }
    folder.run("count 8 --shard 1/2").assert_refused("--ledger");
    assert!(!folder.path("l").exists());
}

#[test]
fn shards_print_no_number_and_merge_only_when_all_are_there() {
    let folder = Folder::with(&[]);
    for number in [1, 4] {
        assert_eq!(folder.run(&format!("count 14 --shard {number}/4 --ledger s{number}")).answer(), "");
    }
    let merge = folder.run("ledger merge s1 s4 s1");
    assert_eq!((merge.code, merge.stdout.as_str()), (3, ""));
    assert!(merge.stderr.contains("in shards 2-3 of 4"), "{}", merge.stderr);
    let status: Value = folder.run("ledger status s1 s4 --json").answer().parse().unwrap();
    assert_eq!((&status["complete"], &status["unfinished_shards"]), (&json!(false), &json!([2, 3])));

    let shard: Value = folder.run("count 14 --shard 2/4 --ledger s2 --json").answer().parse().unwrap();
    assert_eq!((&shard["shard"], shard.get("solutions")), (&json!("2/4"), None));
    // Another cut overlaps the first, and its repeats count once.
    folder.run("count 14 --shard 1/2 --ledger half").answer();
    fs::write(folder.path("empty"), "").unwrap();
    folder.run("ledger merge empty").assert_refused("empty is empty");
    assert_eq!(folder.run("ledger merge empty s1 s2 s4 half").answer(), "365596\n");
    assert!(folder.run("ledger status s1 s2 s4 half").answer().contains("missing    nothing"));

    assert_eq!(folder.run("ledger merge s1 s4 --into all").code, 3);
    let rest = folder.run("count 14 --ledger all");
    assert!(rest.stderr.starts_with("resuming"));
    assert_eq!(rest.answer(), "365596\n");
}

#[test]
fn damage_is_named_everywhere_and_redone() {
    let folder = Folder::with(&[]);
    folder.run("count 12 --ledger l").answer();
    let mut lines: Vec<String> = folder.text("l").lines().map(|line| format!("{line}\n")).collect();
    lines[6] = lines[6].replacen(' ', " 3", 1);
    fs::write(folder.path("l"), lines.concat()).unwrap();
    for (arguments, code) in [
        ("ledger status l", 0),
        ("ledger merge l", 3),
        ("ledger audit l --all", 1),
        ("count 12 --ledger l --quiet", 0),
        ("ledger merge l", 0),
        ("ledger audit l --all", 0),
    ] {
        let run = folder.run(arguments);
        assert_eq!(run.code, code, "{arguments}");
        assert!((run.stdout + &run.stderr).contains("l, line 7"), "{arguments}");
    }
    assert_eq!(folder.run("ledger merge l").answer(), "14200\n");
}

#[test]
fn an_audit_finds_a_wrong_sum_under_a_right_checksum() {
    let folder = Folder::with(&[]);
    folder.forge("l");
    folder.run("count 12 --ledger l").assert_refused("symmetric solutions");
    for options in ["--all", "--sample 1000", "--all --kernel scalar"] {
        let run = folder.run(&format!("ledger audit l {options}"));
        assert_eq!(run.code, 1);
        assert!(run.stdout.starts_with("l, line 5: block 5 is recorded as 3000003"), "{}", run.stdout);
    }
    let outcomes = (0..12).map(|seed| folder.run(&format!("ledger audit l --sample 20 --seed {seed}")).code);
    assert_eq!(outcomes.collect::<std::collections::BTreeSet<_>>(), [0, 1].into());
}

#[test]
fn repeats_that_disagree_are_refused_and_an_audit_names_the_wrong_one() {
    let folder = Folder::with(&[]);
    folder.forge("bad");
    folder.run("count 12 --ledger good").answer();
    folder.run("ledger merge good bad").assert_refused("block 5 disagree");
    folder.run("ledger merge bad --into good").assert_refused("block 5 disagree");
    assert!(folder.run("ledger status good bad").answer().contains("conflict"));
    let run = folder.run("ledger audit good bad --sample 1");
    assert_eq!(run.code, 1);
    assert!(run.stdout.starts_with("bad, line 5: ") && !run.stdout.contains("good"), "{}", run.stdout);

    fs::write(folder.path("both"), folder.text("good") + &folder.text("bad")).unwrap();
    folder.run("count 12 --ledger both").assert_refused("block 5 disagree");
}

/// The ledger with a line changed, and its checksum made right again.
fn resealed(ledger: &str, number: usize, change: impl Fn(&str) -> String) -> String {
    let mut lines: Vec<String> = ledger.lines().map(String::from).collect();
    let seed = u32::from_str_radix(lines[1].rsplit(' ').next().unwrap(), 16).unwrap();
    let text = change(lines[number].rsplit_once(' ').unwrap().0);
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(text.as_bytes());
    lines[number] = format!("{text} {:08x}", hasher.finalize());
    lines.join("\n") + "\n"
}

#[test]
fn a_total_that_the_symmetric_solutions_disprove_is_never_printed() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("count 11 --ledger right").answer(), "2680\n");
    for error in [2, 4] {
        let forged = resealed(&folder.text("right"), 6, |record| {
            let fields: Vec<&str> = record.splitn(3, ' ').collect();
            format!("{} {} {}", fields[0], fields[1].parse::<u32>().unwrap() + error, fields[2])
        });
        fs::write(folder.path("forged"), forged).unwrap();
        folder.run("ledger merge forged").assert_refused("symmetric solutions");
        folder.run("count 11 --ledger forged").assert_refused("symmetric solutions");
    }
}

#[test]
fn an_unexpected_total_is_exit_code_1() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("count 11 --ledger 11 --expect 2,680").answer(), "2680\n");
    assert_eq!(folder.run("ledger merge 11 --unique --expect 341").answer(), "341\n");
    for command in ["count 11 --expect 2688", "ledger merge 11 --expect 2688"] {
        let Run { code, stdout, stderr } = folder.run(command);
        assert_eq!((code, &*stdout, &*stderr), (1, "2680\n", "expected 2688, and counted 2680: 8 fewer\n"));
    }
    folder.run("count 11 --shard 1/2 --ledger half --expect 2680").assert_refused("cannot be used with");
}

#[test]
fn another_header_in_the_middle_is_refused() {
    let folder = Folder::with(&[]);
    folder.run("count 11 --ledger 11").answer();
    let ours = folder.text("11");
    let other_plan = resealed(&ours, 2, |plan| plan.replace("colour-split", "shifts"));
    for other in [other_plan, ours.replace("ledger 1", "ledger 2")] {
        let joined = ours.clone() + &other;
        fs::write(folder.path("joined"), &joined).unwrap();
        for command in ["ledger merge joined", "ledger status joined", "count 11 --ledger joined"] {
            folder.run(command).assert_refused("has the header of another plan or format on line");
        }
        assert_eq!(folder.text("joined"), joined);
    }
    fs::write(folder.path("damaged"), ours.clone() + &ours.replace("colour", "colovr")).unwrap();
    assert_eq!(folder.run("ledger merge damaged").stdout, "2680\n");
}

#[test]
fn a_shard_cut_off_anywhere_in_its_header_is_no_work() {
    let folder = Folder::with(&[]);
    folder.run("count 8 --ledger whole").answer();
    let header: String = folder.text("whole").split_inclusive('\n').take(4).collect();
    for length in (0..header.len()).step_by(4).chain([header.len() - 1]) {
        fs::write(folder.path("cut"), &header[..length]).unwrap();
        let Run { code, stdout, stderr } = folder.run("ledger merge cut whole cut");
        assert_eq!((code, &*stdout), (0, "92\n"), "{length}: {stderr}");
        assert!(stderr.starts_with("note: cut "));
        assert_eq!(folder.run("ledger status cut").code, 2);
    }
    fs::write(folder.path("bare"), header).unwrap();
    let audit = folder.run("ledger audit bare");
    assert_eq!((audit.code, &*audit.stdout), (3, ""));
}

#[test]
fn a_ledger_names_the_version_that_wrote_it_once_a_run() {
    let (folder, version) = (Folder::with(&[]), env!("CARGO_PKG_VERSION"));
    folder.run("count 10 --ledger 10 --kernel scalar").answer();
    assert_eq!(folder.text("10").matches(&format!(" scalar@{version} ")).count(), 1);
    assert!(folder.run("ledger status 10").answer().contains(&format!("written by queenly {version}")));
}

#[test]
fn one_light_block_sets_no_pace() {
    let folder = Folder::with(&[]);
    let mut recorder = Recorder::open(folder.path("24"), &empty_board(24).unwrap()).unwrap();
    recorder.record(0, 0, "scalar").unwrap();
    assert_eq!(recorder.close().unwrap().time_left(Shard::WHOLE), None);
    assert!(folder.run("ledger status 24").answer().contains("time left  not known"));
}

#[test]
fn a_dry_run_is_of_the_shard_that_it_is_given() {
    let folder = Folder::with(&[]);
    let report: Value =
        serde_json::from_str(&folder.run("count 19 --dry-run=0 --shard 999999/999999 --json").answer())
            .unwrap();
    assert_eq!((&report["shard"], &report["expected_seconds"]), (&json!("999999/999999"), &json!(0.0)));
    assert!(folder.run("count 19 --dry-run=0 --shard 1/4").answer().contains(" for shard 1/4 ("));
}

/// A command for which C code stands in for `fcntl` and the like.
#[cfg(target_os = "linux")]
fn with_mock(folder: &Folder, source: &str, arguments: &str) -> crate::common::Run {
    let headers = ["errno", "fcntl", "stdarg", "stdio", "sys/syscall", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"));
    folder.write("mock.c", &(headers.concat() + source));
    let mut compiler = Command::new("cc");
    compiler.args(["-D_GNU_SOURCE", "-shared", "-fPIC", "-o", "mock.so", "mock.c"]);
    assert_eq!(finish(folder.start(compiler)).code, 0);
    let mut command = crate::common::command(arguments);
    command.env("LD_PRELOAD", folder.path("mock.so"));
    finish(folder.start(command))
}

#[cfg(target_os = "linux")]
#[test]
fn the_lock_leaves_the_records_readable_and_is_not_needed() {
    let folder = Folder::with(&[]);
    for errno in [37, 524] {
        let source = format!(
            r#"int fcntl(int file, int command, ...) {{
                va_list rest; va_start(rest, command); struct flock *range = va_arg(rest, void *);
                if (command != F_OFD_SETLK) return syscall(SYS_fcntl, file, command, range);
                fputs(range->l_start > 1L << 40 ? "past the records\n" : "on the records\n", stderr);
                errno = {errno}; return -1;
            }}"#
        );
        let run = with_mock(&folder, &source, &format!("count 8 --ledger {errno}"));
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "92\n", &*"past the records\n".repeat(2)));
    }
}
