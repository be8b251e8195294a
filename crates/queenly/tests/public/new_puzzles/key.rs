//! `--key FILE` replaces only a key, and only with a key.

use crate::folder::Folder;

#[test]
fn a_file_that_is_no_key_is_left_as_it_is() {
    let folder = Folder::with(&[]);
    let [set, sheet] = ["grid", "svg"].map(|format| folder.run(&format!("puzzle 8 -f {format}")).answer());
    for text in ["My thesis\n", "2 4 1 3\nmy notes\n", "12 15 9\n", "\n", &set, &sheet, &"x".repeat(1 << 17)]
    {
        folder.write("mine", text);
        for format in ["grid", "svg"] {
            folder.run(&format!("puzzle 8 --seed 1 -f {format} --key mine")).assert_refused("holds no key");
        }
        assert_eq!((folder.text("mine").as_str(), folder.file_count()), (text, 1));
    }
    folder.run("puzzle 8 --key no/such/folder").assert_refused("--key no/such/folder");
    folder.run("puzzle 8 --key new/").assert_refused("names no file");
}

#[test]
fn a_key_of_any_kind_is_replaced() {
    let folder = Folder::with(&[("key", "")]);
    let solution = {
        folder.write("puzzle", &folder.run("puzzle 8 --seed 1").answer());
        folder.run("solve puzzle").answer()
    };
    for kind in [
        "9 --rules regions",
        "9 --stars 2 --level 1",
        "7 --rules semi --count 4",
        "8 --impossible --count 2",
        "8 --format svg",
        "8 --format svg --lang zh --count 200",
        "12 --count 3000",
    ] {
        folder.run(&format!("puzzle {kind} --seed 2 --key key")).answer();
        assert_ne!(folder.text("key"), solution);
        folder.run("puzzle 8 --seed 1 --key key").answer();
        assert_eq!((folder.text("key"), folder.file_count()), (solution.clone(), 2), "{kind}");
    }
}

#[test]
fn without_a_puzzle_no_key_is_made_or_emptied() {
    let folder = Folder::with(&[("old", "2 4 1 3\n")]);
    for (kind, code) in
        [("3", 1), ("4 --difficulty hard", 3), ("8 --givens 9", 2), ("20 --rules regions --timeout 0.01", 3)]
    {
        for name in ["old", "new"] {
            assert_eq!(folder.run(&format!("puzzle {kind} --seed 1 --key {name}")).code, code, "{kind}");
        }
        assert_eq!((folder.text("old").as_str(), folder.file_count()), ("2 4 1 3\n", 1), "{kind}");
    }
}

#[test]
fn puzzles_that_run_out_still_have_their_key() {
    let folder = Folder::with(&[]);
    let run = folder.run("puzzle 4 --count 100 --seed 1 --key key");
    folder.write("set", &run.stdout);
    assert_eq!((run.code, folder.text("key")), (3, folder.run("solve set").answer()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_may_go_to_a_stream_and_a_failed_one_is_an_error() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("puzzle 1 --seed 1 --key /dev/stderr").stderr, "1\n");
    let run = folder.run("puzzle 8 --seed 1 --key /dev/full");
    assert!(run.code == 2 && run.stderr.contains("no key was saved"), "{}", run.stderr);
}
