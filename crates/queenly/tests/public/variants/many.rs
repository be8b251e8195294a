//! Ranges of sizes and files of many puzzles, which every command takes, and puzzles in `show`.

use crate::common::{queenly, queenly_reading};

const SET: &str =
    "{\"n\": 4, \"queens\": [[0,1]]}\n{\"n\": 5, \"rules\": \"toroidal\", \"queens\": [[0,0]]}\n";
const REGIONS: &str = "AABB\nCABB\nCCDB\nCDDD\n";

#[test]
fn a_range_answers_as_each_of_its_sizes_does() {
    for command in ["count", "estimate --seed 1"] {
        let each = |size| format!("{size} {}", queenly(&format!("{command} {size} --queen 1,1")).answer());
        assert_eq!(
            queenly(&format!("{command} 4-8 --queen 1,1")).answer(),
            (4..=8).map(each).collect::<String>()
        );
    }
    for command in
        ["solve", "solve --method first", "solve --rules semi", "export --to json", "puzzle --seed 3"]
    {
        let each = |size| queenly(&format!("{command} {size}")).answer();
        assert_eq!(
            queenly(&format!("{command} 5-8")).answer(),
            (5..=8).map(each).collect::<String>(),
            "{command}"
        );
    }
    for command in ["list", "sample --seed 2 --count 2", "trace --limit 1", "count --map"] {
        let each = |size| format!("Size {size}:\n{}", queenly(&format!("{command} {size}")).answer());
        assert_eq!(
            queenly(&format!("{command} 4-6")).answer(),
            (4..=6).map(each).collect::<String>(),
            "{command}"
        );
    }
    assert_eq!(
        queenly("compare 5-7 --rules toroidal -a mrv --json").answer().matches("\"impossible\":true").count(),
        1
    );
}

#[test]
fn a_size_without_a_solution_keeps_its_place() {
    let run = queenly("solve 3-5 --method first");
    assert_eq!((run.code, &run.stdout[..]), (1, "no solution\n2 4 1 3\n1 3 5 2 4\n"));
    queenly_reading("check --problem 3-5", &run.stdout).answer();
    let run = queenly("puzzle 3-4 --seed 1");
    assert!(
        run.code == 1 && run.stdout.lines().count() == 5 && run.stderr.contains("size 3: there is no puzzle")
    );
    queenly("count 4-8 --queen 5,1").assert_refused("off the board");
    queenly("list 4-5 --format svg").assert_refused("not a range");
}

#[test]
fn a_set_is_listed_exported_and_estimated() {
    assert_eq!(
        queenly_reading("list", SET).answer(),
        "Puzzle 1:\n2 4 1 3\nPuzzle 2:\n1 3 5 2 4\n1 4 2 5 3\n"
    );
    assert!(
        queenly_reading("list --json", SET)
            .answer()
            .starts_with("{\"puzzle\": 1}\n[1,3,0,2]\n{\"puzzle\": 2}\n")
    );
    assert_eq!(queenly_reading("estimate", SET).answer(), "exactly 1\nexactly 2\n");
    assert_eq!(
        queenly_reading("count", queenly_reading("export --to json", SET).answer()).answer(),
        "1\n2\n"
    );
    let models = queenly_reading("export --to dimacs", SET).answer();
    assert!(models.starts_with("c Puzzle 1\n") && models.matches("\np cnf ").count() == 2);
}

#[test]
fn a_board_of_regions_is_shown_mapped_sampled_and_traced() {
    assert_eq!(
        queenly_reading("show", REGIONS.to_lowercase()).answer().trim_end(),
        REGIONS.to_lowercase().trim_end()
    );
    assert_eq!(queenly_reading("show --format svg", REGIONS).answer().matches("class=\"region\"").count(), 4);
    let solution = queenly("solve regions/letters-9.txt").answer();
    let picture = queenly_reading("show --problem regions/letters-9.txt --format svg", solution).answer();
    assert_eq!(picture.matches("class=\"region\"").count(), 9);

    let only = queenly_reading("list", REGIONS).answer();
    assert_eq!(queenly_reading("sample", REGIONS).answer(), only);
    assert!(queenly_reading("trace", REGIONS).answer().contains(&format!("solution 1: {only}")));
    assert_eq!(queenly_reading("count --map", REGIONS).answer().matches('1').count(), 4);
}

#[test]
fn a_dry_run_times_a_count_under_other_rules() {
    assert!(queenly("count 8 --place 3 --dry-run").answer().starts_with("under a second"));
    assert!(queenly("count 22 --rules super --dry-run=0.1").answer().starts_with("about "));
}
