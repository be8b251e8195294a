//! A seed names one puzzle, however it is asked for.

use queenly::write::Export;
use queenly::{Control, Puzzle};
use serde_json::Value;

use crate::common::queenly;

#[test]
fn a_seed_gives_the_first_puzzle_of_its_set_with_any_option() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let key = format!("--key {}", folder.path().join("key").display());
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    for (size, seed) in [(1, 0), (4, 3), (8, 1), (8, 2), (20, 7)] {
        let run = |options: &str| queenly(&format!("puzzle {size} --seed {seed} {options}")).answer();
        let bare = run("");
        assert_eq!([run("--count 1"), run(&key)], [&*bare; 2]);
        assert!(size == 1 || run("--count 3").starts_with(&bare));

        let puzzle = Puzzle::generate(size, seed, &control).unwrap().unwrap();
        assert_eq!(bare.parse::<Puzzle>().unwrap(), puzzle);
        let file = json(&puzzle.export_to_string(Export::Json, &control).unwrap());
        assert_eq!(json(&run("--format json")), file);
        assert_eq!(json(&run("--json"))["puzzle"], file);
    }
}

#[test]
fn a_board_without_a_solution_is_a_no_and_too_few_puzzles_are_incomplete() {
    for (arguments, code, words) in [
        ("2", 1, "no puzzle"),
        ("3 --count 1", 1, "no puzzle"),
        ("3 --count 5 --json", 1, "no puzzle"),
        ("8 --rules toroidal", 1, "multiple of 2"),
        ("6 --rules super", 1, "no puzzle"),
        ("4 --difficulty hard", 3, "there is no such puzzle of size 4"),
        ("8 --level 4", 3, "there is no such puzzle of size 8 and level 4"),
        ("1 --impossible", 3, "many tries found no such puzzle"),
    ] {
        let run = queenly(&format!("puzzle {arguments}"));
        assert_eq!((run.code, run.stdout.as_str()), (code, ""), "{arguments}");
        assert!(run.stderr.contains(words), "{arguments}: {}", run.stderr);
    }
}
