//! `solve --method first` stopped and taken up again, and the files of `--proof`. That the proofs hold is
//! tested with their checkers, in tools/.

use std::fs;
use std::time::Duration;

use queenly::proof::Claim;
use queenly::{Checkpoint, Control, Outcome, Puzzle, Solution};

use crate::common::{command, queenly, queenly_reading};

#[test]
fn the_first_solution_takes_128_open_rows() {
    queenly("solve 129 --method first").assert_refused("up to 128");
    queenly("solve 130 --queen 1,1 --method first").assert_refused("up to 128");
    assert_eq!(queenly("solve 128 --method first --timeout 0.05").code, 3);
}

#[test]
fn a_search_starts_from_a_prefix() {
    assert_eq!(queenly("solve 8 --method first --start 1,6,9").code, 2);
    assert_eq!(queenly("solve 8 --method first --start 1,6").answer(), "1 6 8 3 7 4 2 5\n");
    assert_eq!(queenly("solve 8 --method first --start [1,8]").answer(), "2 4 6 8 3 1 7 5\n");
    assert_eq!(queenly("solve 8 --method first --queen 1,2 --start 7").answer(), "2 7 3 6 8 5 1 4\n");
    let none = queenly("solve 8 --method first --start 8,5");
    assert_eq!((none.code, none.stderr.as_str()), (1, "no solution starts with 8 5 or comes after it\n"));
    queenly("solve 4 --method first --start 1,2,3,4,1").assert_refused("has 4 open rows");
    queenly("solve 8 --method first --start 0,2").assert_refused("count from 1");
    queenly("solve 8 --method first --start 1,x").assert_refused("such as 1,3,5");
    assert_eq!(
        queenly_reading("solve --from grid --method first", ".Q..\n....\n....\n....").answer(),
        "2 4 1 3\n"
    );
    queenly("solve 8 --start 1").assert_refused("--method first");
}

#[test]
fn a_stopped_search_says_how_to_go_on() {
    let (mut from, mut stops) = (String::new(), 0);
    let answer = loop {
        let run =
            queenly(&format!("solve 56 --method first --timeout {} {from}", 0.05 * 1.5_f64.powi(stops)));
        if run.code != 3 {
            break run.answer();
        }
        stops += 1;
        from = run.stderr.lines().find_map(|line| line.split_once("use ")).map_or(from, |line| line.1.into());
    };
    assert!(from.starts_with("--start 1,3,5"), "{from}");
    assert_eq!(answer, queenly("solve 56 --method first").answer());
}

#[test]
fn a_killed_search_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("first");
    let arguments = format!("solve 127 --method first --quiet --checkpoint {}", path.display());
    let reached = || -> Vec<u32> {
        let text = fs::read_to_string(&path).unwrap_or_default();
        text.lines().nth(2).unwrap_or("").split(' ').filter_map(|word| word.parse().ok()).collect()
    };
    let mut child = command(&arguments).spawn().unwrap();
    while reached().len() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let before = reached();
    assert!(before.starts_with(&[1, 3, 5]), "{before:?}");
    queenly(&format!("{arguments} --timeout 0.05"));
    assert!(reached() >= before);
}

/// Each run is stopped after so many slices of work. It gives the answer, and the slices of all the runs.
fn first_in_runs(puzzle: &Puzzle, slices_a_run: usize) -> (Outcome, usize) {
    let (folder, mut slices) = (tempfile::tempdir().unwrap(), 0);
    loop {
        let control = Control::new().with_threads(1);
        let count = |_: &[u32]| {
            slices += usize::from(!control.is_stopped());
            (slices % slices_a_run == 0).then(|| control.stop());
        };
        let checkpoint = Checkpoint::open(&folder.path().join("first"), puzzle).unwrap();
        match checkpoint.search(count, |error| panic!("{error}"), &control).unwrap() {
            Outcome::GaveUp => assert!(slices < 2000, "the runs make no progress"),
            outcome => return (outcome, slices),
        }
    }
}

#[test]
fn the_shortest_runs_do_no_more_work_than_one_long_run() {
    let mut impossible = Puzzle::classic(8).unwrap();
    for (row, column) in [(0, 0), (1, 2)] {
        impossible.give_queen(queenly::Square::new(row, column)).unwrap();
    }
    for puzzle in [Puzzle::classic(46).unwrap(), Puzzle::classic(1).unwrap(), impossible] {
        let (outcome, slices) = first_in_runs(&puzzle, usize::MAX);
        assert_eq!(outcome, puzzle.first(&Control::new()).unwrap());
        assert_eq!(first_in_runs(&puzzle, 1), (outcome, slices));
    }
}

#[test]
fn checkpoints_of_earlier_versions_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("first");
    let (first, start) = (queenly("solve 46 --method first").answer(), "1 3 5 2 4 9 11 13 15 6 8 19 7 22");
    for stored in [include_str!("../data/checkpoints/format-1"), include_str!("../data/checkpoints/format-2")]
    {
        fs::write(&path, stored).unwrap();
        let mut prefixes = Vec::new();
        let puzzle = Puzzle::classic(46).unwrap();
        let checkpoint = Checkpoint::open(&path, &puzzle).unwrap();
        let found = checkpoint.search(|prefix| prefixes.push(prefix.len()), |_| {}, &Control::new()).unwrap();
        let columns: Vec<_> =
            found.solution().unwrap().columns().iter().map(|at| (at + 1).to_string()).collect();
        assert_eq!(columns.join(" "), first.trim());
        assert!(stored.contains(start) && prefixes[0] >= 14, "{prefixes:?}");
    }
}

#[test]
fn a_failed_save_does_not_end_the_search() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), Puzzle::classic(20).unwrap());
    let inner = folder.path().join("inner");
    for is_stopped in [false, true] {
        fs::create_dir(&inner).unwrap();
        let (checkpoint, control) =
            (Checkpoint::open(&inner.join("first"), &puzzle).unwrap(), Control::new());
        fs::remove_dir_all(&inner).unwrap();
        let mut warnings = Vec::new();
        let stop = |_: &[u32]| _ = is_stopped.then(|| control.stop());
        let outcome = checkpoint.search(stop, |error| warnings.push(error.to_string()), &control);
        if is_stopped {
            assert!(outcome.unwrap_err().to_string().starts_with("cannot write the checkpoint"));
        } else {
            assert_eq!(outcome.unwrap(), puzzle.first(&control).unwrap());
            assert!(
                warnings.len() == 1 && warnings[0].starts_with("cannot write the checkpoint"),
                "{warnings:?}"
            );
        }
    }
}

#[test]
fn the_draft_of_a_killed_run_is_removed_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["a.b.7-0.queenly-draft", "a.b.8-0.queenly-draft", "a.7-0.queenly-draft", "a.b.2024.new"];
    let files = names.map(|name| fs::File::create(folder.path().join(name)).unwrap());
    files[1].lock().unwrap();
    queenly(&format!("solve 8 --method first --checkpoint {}", folder.path().join("a.b").display())).answer();
    assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, true, true, true]);
}

#[test]
fn a_checkpoint_serves_its_own_problem_and_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("first");
    let run =
        |problem: &str| queenly(&format!("solve {problem} --method first --checkpoint {}", path.display()));
    for _ in 0..2 {
        assert_eq!(run("8").answer(), "1 5 8 6 3 7 2 4\n");
    }
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.contains("\nreached 1 5 8 6 3 7 2 4\n"), "{saved}");
    run(&format!("8 --proof {}", path.display())).assert_refused("holds no proof");
    run("9").assert_refused("another problem");
    run("8 --block 8,8").assert_refused("another problem");
    fs::write(&path, saved.replace('\n', "\r\n")).unwrap();
    assert_eq!(run("8").answer(), "1 5 8 6 3 7 2 4\n");
    for (text, cause) in [
        (&*saved.replace("1 5", "1 6"), "damaged"),
        (&saved[..40], "damaged"),
        ("8", "no checkpoint"),
        (&saved.replace("checkpoint 2", "checkpoint 3"), "later version"),
        (&saved.replace("null", "[]"), "damaged"),
    ] {
        fs::write(&path, text).unwrap();
        run("8").assert_refused(cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_proof_replaces_only_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let run = |problem: &str| queenly(&format!("solve {problem} --proof {}", path.display()));
    assert!(run("8 --queen b5").stderr.contains("no proof is written") && !path.exists());
    assert_eq!(run("8 --method first").answer(), "1 5 8 6 3 7 2 4\n");
    assert!(fs::read_to_string(&path).unwrap().starts_with("queenly proof 1\nfirst 0 4 7 5 2 6 1 3\n"));
    let saved = fs::read(&path).unwrap();
    assert!(run("8 --method first --start 2").stderr.contains("another solution comes before"));
    assert_eq!(fs::read(&path).unwrap(), saved);
    assert_eq!(run("3").code, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "queenly proof 1\nimpossible\nsearch\n");
    fs::write(&path, "n = 3").unwrap();
    run("3").assert_refused("holds no proof");
    assert_eq!(fs::read_to_string(&path).unwrap(), "n = 3");
    queenly("solve 3 --proof no/such/folder").assert_refused("--proof no/such/folder");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_model_goes_beside_its_proof_and_replaces_only_a_model() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, model] = ["9.pbp", "9.opb"].map(|name| folder.path().join(name));
    let run = |problem: &str| {
        queenly(&format!("solve {problem} --proof {} --proof-format veripb", proof.display()))
    };
    for problem in ["3", "9 --rules toroidal"] {
        assert_eq!(run(problem).code, 1);
        assert_eq!(
            fs::read_to_string(&model).unwrap(),
            queenly(&format!("export {problem} --to opb")).answer()
        );
    }
    let saved = fs::read(&proof).unwrap();
    queenly(&format!("solve 2 --proof {} --proof-format veripb", folder.path().join("9.other").display()))
        .assert_refused("9.pbp needs that file");
    run("65 --wall 1,1 --place 3 --method first").assert_refused("up to 4096");
    assert!(
        run("8").stderr.contains("more than one") && run("8 --queen b5").stderr.contains("more than one")
    );
    run("10^6").assert_refused("goes up to");
    for own in [fs::read_to_string(&model).unwrap() + "+1 x1 >= 1 ;\n", "* mine\n".into()] {
        fs::write(&model, &own).unwrap();
        run("3").assert_refused("holds no model");
        assert_eq!(fs::read_to_string(&model).unwrap(), own);
    }
    assert_eq!(fs::read(&proof).unwrap(), saved);
    queenly(&format!("solve 3 --proof {} --proof-format veripb", folder.path().join("3.opb").display()))
        .assert_refused("needs another");
    queenly("solve 3 --proof-format veripb").assert_refused("--proof");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    for option in ["proof", "checkpoint"] {
        let [link, file] = ["link", "file"].map(|name| folder.path().join(format!("{option}-{name}")));
        std::os::unix::fs::symlink(&file, &link).unwrap();
        let run = || queenly(&format!("solve 8 --method first --{option} {}", link.display()));
        run().assert_refused(option);
        fs::write(&file, "").unwrap();
        run().answer();
        assert!(
            link.is_symlink() && fs::read_to_string(&file).unwrap().starts_with(&format!("queenly {option}"))
        );
    }
}

#[test]
fn a_proof_is_the_same_on_any_number_of_threads_and_never_of_a_falsehood() {
    let (puzzle, control) = (Puzzle::classic(40).unwrap(), Control::new());
    let first = puzzle.first(&control).unwrap().solution().unwrap();
    let proof = |threads| {
        let mut proof = Vec::new();
        let control = Control::new().with_threads(threads);
        puzzle.prove_first(&first, &mut proof, &control).unwrap();
        puzzle
            .prove_for_veripb(Claim::First(&first), Vec::new(), &mut proof, &control)
            .map(|()| proof)
            .unwrap()
    };
    assert!(proof(1) == proof(4));

    let eight = Puzzle::classic(8).unwrap();
    let second: Solution = queenly::list(8).unwrap().nth(1).unwrap().unwrap();
    let refusal = |result: queenly::Result<()>| result.unwrap_err().to_string();
    assert!(refusal(eight.prove_first(&second, Vec::new(), &control)).contains("comes before"));
    assert!(refusal(eight.prove_first(&first, Vec::new(), &control)).contains("does not solve"));
    assert!(refusal(eight.prove_impossible(Vec::new(), &control)).contains("has a solution"));
    for puzzle in [eight, Puzzle::new(7, 7, "toroidal".parse().unwrap()).unwrap()] {
        let second = puzzle.solutions(&control).unwrap().nth(1).unwrap().unwrap();
        for (claim, cause) in [
            (Claim::Impossible, "has a solution"),
            (Claim::First(&second), "comes before"),
            (Claim::Only(&second), "another solution"),
            (Claim::Only(&first), "does not solve"),
        ] {
            assert!(
                refusal(puzzle.prove_for_veripb(claim, Vec::new(), Vec::new(), &control)).contains(cause)
            );
        }
    }
}
