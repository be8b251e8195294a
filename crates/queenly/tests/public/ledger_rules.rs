//! Long counts and maps under other rules, as the program runs them.

use std::collections::BTreeSet;

use queenly::count::ledger::{Ledger, Recorder, Shard};
use queenly::count::{Counter, PlanKind};
use queenly::{Board, Control, Puzzle, Square, Transform};
use serde_json::Value;

use crate::folder::Folder;

const PROBLEMS: [(&str, &str); 12] = [
    ("12 --rules super", "prefixes"),
    ("6x9 --wall 2,3 --place 5", "prefixes"),
    ("9 --stars 2", "prefixes"),
    ("regions.txt", "prefixes"),
    ("6 --rules toroidal --place most", "prefixes"),
    ("17 --rules toroidal", "torus"),
    ("15 --rules semi", "semi"),
    ("16 --symmetry half-turn", "half-turn"),
    ("8 --place any", "partial"),
    ("12 --map", "map"),
    ("8 --rules semi --map", "map"),
    ("11 --rules super --block 1,2 --map", "map"),
];

fn folder() -> Folder {
    Folder::with(&[("regions.txt", "AABBBC\nAABBCC\nDDDBCC\nDEEEEC\nDEFFEC\nFFFFFF\n")])
}

#[test]
fn shards_merge_resume_and_audit_under_every_rule() {
    for (problem, plan) in PROBLEMS {
        let folder = folder();
        let expected = folder.run(&format!("count {problem}")).stdout;
        folder.run(&format!("count {problem} --shard 2/2 --ledger 2")).answer();
        assert_eq!(folder.run("ledger merge 2 --into all").code, 3, "{problem}");
        let status: Value = serde_json::from_str(&folder.run("ledger status all --json").answer()).unwrap();
        assert_eq!(status["plan"], plan, "{problem}");
        assert_eq!(folder.run(&format!("count {problem} --ledger all")).stdout, expected, "{problem}");
        assert_eq!(folder.run("ledger merge 2 all").stdout, expected, "{problem}");
        folder.run(&format!("count {problem} --dry-run=0 --shard 1/3")).answer();
        if plan != "semi" {
            assert!(folder.run("ledger audit all --sample 2 --seed 1").answer().ends_with("no mismatch\n"));
        }
    }
}

/// They were written by the first release with this format. Never regenerate them.
#[test]
fn the_samples_of_format_3_open_and_are_written_the_same() {
    for (problem, stored) in [
        ("10 --rules super", include_str!("../data/ledgers/10-super.ledger")),
        ("13 --rules toroidal", include_str!("../data/ledgers/13-toroidal.ledger")),
        ("6 --map", include_str!("../data/ledgers/6-map.ledger")),
    ] {
        let folder = Folder::with(&[("stored", stored)]);
        let expected = folder.run(&format!("count {problem}")).answer();
        assert_eq!(folder.run(&format!("count {problem} --ledger new")).answer(), expected);
        assert!(folder.text("new").lines().take(4).eq(stored.lines().take(4)));
        assert_eq!(folder.run("ledger merge stored").answer(), expected);
        assert_eq!(folder.run("ledger merge stored new").answer(), expected);
    }
}

#[test]
fn a_ledger_that_is_cut_or_damaged_anywhere_goes_on() {
    let (folder, stored) = (folder(), include_str!("../data/ledgers/10-super.ledger"));
    let puzzle = Puzzle::new(10, 10, "super".parse().unwrap()).unwrap();
    let header: usize = stored.split_inclusive('\n').take(4).map(str::len).sum();
    let damaged = (header..header + 30).map(|at| format!("{}?{}", &stored[..at], &stored[at + 1..]));
    for text in (0..header + 30).map(|length| stored[..length].to_owned()).chain(damaged) {
        folder.write("l", &text);
        let mut recorder = Recorder::open(folder.path("l"), &puzzle).unwrap();
        Counter::new(&puzzle).resume(&mut recorder, Shard::WHOLE).unwrap();
        assert_eq!(recorder.close().unwrap().total().unwrap(), Some(4), "{text}");
    }
}

#[test]
fn an_interrupted_count_keeps_its_work() {
    let folder = folder();
    let recorded =
        || Ledger::open(folder.path("l")).map_or(0, |ledger| (ledger.fraction_done() * 1e9) as u64);
    for _ in 0..2 {
        let before = recorded();
        let gains = |seconds: u32| {
            assert_eq!(
                folder
                    .run(&format!("count 25 --rules toroidal --ledger l --timeout {seconds} --threads 1"))
                    .code,
                3
            );
            recorded() > before
        };
        assert!([1, 2, 5].into_iter().any(gains));
    }
}

#[test]
fn a_wrong_record_is_found_and_other_ledgers_are_refused() {
    let (folder, puzzle) = (folder(), Puzzle::new(11, 11, "super".parse().unwrap()).unwrap());
    let mut recorder = Recorder::open(folder.path("wrong"), &puzzle).unwrap();
    recorder.record(3, 800, "avx2").unwrap();
    drop(recorder);
    let audit = folder.run("ledger audit wrong --all");
    assert!(audit.code == 1 && audit.stdout.contains("block 3 is recorded as 800"), "{}", audit.stdout);

    folder.run("count 11 --rules super --ledger right").answer();
    folder.run("count 11 --rules super --map --ledger map").answer();
    folder.run("ledger merge right wrong").assert_refused("disagree");
    folder.run("count 11 --rules semi --ledger right").assert_refused("another problem");
    folder.run("count 11 --rules super --map --ledger right").assert_refused("--map");
    folder.run("count 11 --rules super --plan semi").assert_refused("no plan of semi");
    folder.write("joined", &(folder.text("right") + &folder.text("map")));
    folder.run("ledger merge joined").assert_refused("another plan");
    let mut map = Recorder::open_with(folder.path("map"), &puzzle, Some(PlanKind::Map)).unwrap();
    assert!(map.record(0, 1, "avx2").is_err());
}

#[test]
fn classes_with_shifts_are_those_of_the_list() {
    for (height, width, names, place) in [
        (13, 13, "toroidal", "13"),
        (6, 6, "toroidal", "any"),
        (8, 8, "toroidal", "3"),
        (4, 6, "toroidal", "2"),
        (7, 7, "toroidal,semi", "7"),
        (9, 9, "toroidal,super", "4"),
    ] {
        let mut rules: queenly::Rules = names.parse().unwrap();
        rules.place = place.parse().unwrap();
        let (puzzle, control) = (Puzzle::new(height, width, rules).unwrap(), Control::new());
        let (mut seen, mut classes, mut total) = (BTreeSet::new(), 0, 0);
        for solution in puzzle.solutions(&control).unwrap() {
            let board = Board::from(solution.unwrap());
            let image = |transform: Transform, shift: u32| {
                let shifted =
                    |queen: Square| ((queen.row + shift / width) % height, (queen.column + shift) % width);
                BTreeSet::from_iter(board.transformed(transform).unwrap().queens().map(shifted))
            };
            total += 1;
            if !seen.contains(&image(Transform::Identity, 0)) {
                classes += 1;
                for transform in puzzle.symmetries() {
                    seen.extend((0..height * width).map(|shift| image(transform, shift)));
                }
            }
        }
        assert_eq!(puzzle.classes_with_shifts(total, &control).unwrap(), classes, "{puzzle}");
    }
    // OEIS A053994.
    let folder = folder();
    assert_eq!(folder.run("count 17 --rules toroidal --unique --shifts --ledger l").answer(), "97\n");
    assert_eq!(folder.run("ledger merge l --unique --shifts").answer(), "97\n");
    assert_eq!(folder.run("count 19 --rules toroidal --unique --shifts").answer(), "354\n");
    folder.run("count 30 --unique --shifts").assert_refused("torus");
}
