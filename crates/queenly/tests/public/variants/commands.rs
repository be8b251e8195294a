//! Other rules through the program.

use crate::common::{data, queenly, queenly_reading};

#[test]
fn the_published_counts_of_variants_are_met() {
    let table = std::fs::read_to_string(data("reference/variants.tsv")).unwrap();
    for (line, last) in table.lines().skip(1).zip([19, 15, 15, 23, 21, 11, 11]) {
        let [arguments, first, counts, _] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let sizes = first.parse::<u32>().unwrap()..=last;
        let expected: String =
            sizes.zip(counts.split(' ')).map(|(size, count)| format!("{size} {count}\n")).collect();
        assert_eq!(queenly(&format!("count {first}-{last} {arguments}")).answer(), expected, "{arguments}");
    }
}

#[test]
fn check_names_the_broken_rule() {
    for (arguments, board, fault) in [
        ("--rules toroidal", "2 4 1 3", "(1,2) and (4,3) share a wrapped anti-diagonal"),
        ("--rules super", "2 4 1 3", "(1,2) and (2,4) are a knight's move apart"),
        ("--rules semi", "4 3 2 1", "share an anti-diagonal"),
        ("--symmetry half-turn", "1 3 5 2 4", "5 queens without an image under the half turn"),
        ("--place 3", "2 4 0 0", "the problem asks for 3 queens"),
        ("--problem 3x5", "1 3 5 2", "1 queen off the board: (4,2)"),
        ("--problem 3x5", "1 3 6", "1 queen off the board"),
        ("--problem regions/letters-7.txt", "1 3 5 7 2 4 6", "(1,1) and (2,3) share a region"),
        ("--problem regions/letters-7.txt", "5 4 6 3 7 1 2", "(1,5) and (2,4) touch"),
    ] {
        let run = queenly_reading(&format!("check {arguments}"), board);
        assert!(run.code == 1 && run.stdout.contains(fault), "{arguments}: {}{}", run.stdout, run.stderr);
    }
    assert_eq!(
        queenly_reading("check --rules semi", "1 2 3 4").answer(),
        "valid: a solution for 4 x 4 (semi)\n"
    );
    let report: serde_json::Value =
        serde_json::from_str(&queenly_reading("check --rules super --json", "2 4 1 3").stdout).unwrap();
    assert_eq!(
        (&report["attacking_pairs"], &report["attacks"][0]["line"]),
        (&4.into(), &"knight's move".into())
    );
}

#[test]
fn pictures_show_regions_and_broken_rules() {
    let solved = queenly("solve regions/letters-7.txt --format svg").answer();
    assert_eq!(
        (solved.matches("class=\"region\"").count(), solved.matches("class=\"attack\"").count()),
        (7, 0)
    );
    for (rules, conflicts, words) in [("toroidal", 2, "wrapped"), ("super", 4, "knight")] {
        let picture = queenly_reading(&format!("check --rules {rules} --format svg"), "2 4 1 3").stdout;
        assert!(
            picture.matches("class=\"attack\"").count() == conflicts && picture.contains(words),
            "{picture}"
        );
    }
}

#[test]
fn an_impossible_variant_gets_its_reason_at_once() {
    for (arguments, reason) in [
        ("1000000 --rules toroidal", "multiple of 2"),
        ("999999 --rules toroidal", "multiple of 3"),
        ("1002 --symmetry quarter-turn", "in fours"),
        ("5x8 --place 6", "outnumber the open rows (5)"),
        ("12 --rules super --queen 1,1 --queen 2,3", "knight's move"),
        ("9 --rules super", "complete search"),
    ] {
        let run = queenly(&format!("solve {arguments}"));
        assert!(run.code == 1 && run.stderr.contains(reason), "{arguments}: {}", run.stderr);
        assert_eq!(queenly(&format!("count {arguments}")).answer(), "0\n");
    }
}

#[test]
fn what_cannot_serve_other_rules_says_why() {
    for (arguments, cause) in [
        ("count 8 --rules super --plan ranks --ledger never.ledger", "takes the colour split"),
        ("count 5x8 --symmetry quarter-turn", "needs a square board"),
        ("count 8 --rules bishops", "no rules are called"),
        ("count 8 --place -1", "no number of queens"),
        ("count 35 --rules toroidal", "goes up to 32"),
        ("count 1-36 --rules toroidal", "goes up to 32"),
        ("count 23 --rules semi", "goes up to 22"),
        ("count 68 --symmetry quarter-turn", "goes up to 64"),
        ("list 200 --rules super", "goes up to 128"),
        ("solve 10 --rules super --proof never.proof", "classic rules"),
        ("solve 10 --rules super --method divide", "classic boards only"),
        ("solve 5x8 --queen 6,1", "off the board"),
        ("trace 4 --place any", "a variable for each queen"),
        ("compare 6 --place 4 --symmetry half-turn", "two queens at a time"),
        ("solve 10 --rules super --method first --start 2", "classic rules"),
        ("solve 0x8", "at least 1"),
    ] {
        queenly(arguments).assert_refused(cause);
    }
    #[cfg(feature = "gpu")]
    queenly("count 8 --rules super --device cuda").assert_refused("takes the colour split");
    assert!(!data("never.ledger").exists() && !data("never.proof").exists());
    assert_eq!(queenly("count 26 --rules super --timeout 0.1").code, 3);
}

#[test]
fn few_queens_on_a_large_board_meet_the_formula() {
    // Of all pairs of squares, n^2 (n - 1) share a row or a column, and n (n - 1) (2 n - 1) / 3 a diagonal.
    let n = 100_u64;
    let pairs = n * n * (n * n - 1) / 2 - n * n * (n - 1) - n * (n - 1) * (2 * n - 1) / 3;
    assert_eq!(queenly("count 100 --place 2").answer(), format!("{pairs}\n"));
    assert_eq!(
        queenly("count 100 --place 2 --rules super").answer(),
        format!("{}\n", pairs - 4 * (n - 1) * (n - 2))
    );
}

#[test]
fn the_first_list_decides_what_a_file_counts_from() {
    let run = queenly_reading("check --problem 3x5", "1 3 0\n1 3 5\n");
    assert!(run.stdout.contains("1 valid, 1 wrong"), "{}", run.stdout);
    queenly_reading("check --problem 5x2 --all", queenly("list 5x2 --format matrix").answer()).answer();
}

#[test]
fn what_show_writes_has_the_same_counts() {
    let stars = std::fs::read_to_string(data("regions/two-stars-9.txt")).unwrap();
    let plain = "5 5 1\nAABBB\nACCBB\nACCDB\nEEDDB\nEEEDD\n";
    for (text, counts) in [
        (format!("9 9 2\n{stars}\n{plain}"), "1\n3\n"),
        (format!("{plain}\n9 9 2\n{stars}"), "3\n1\n"),
        (r#"[{"n": 7}, {"n": 7, "rules": "toroidal"}]"#.into(), "40\n28\n"),
        (r#"{"height": 5, "width": 1}"#.into(), "5\n"),
        (r#"{"height": 5, "width": 1, "blocks": [[0,0]]}"#.into(), "4\n"),
        (r#"{"height": 5, "width": 1, "queens": [[0,0]]}"#.into(), "1\n"),
        (r#"{"height": 5, "width": 2}"#.into(), "12\n"),
    ] {
        for format in ["grid", "board"] {
            let shown = queenly_reading(&format!("show --format {format}"), &text).stdout;
            assert_eq!(queenly_reading("count --quiet", &shown).stdout, counts, "{shown}");
        }
    }
}

#[test]
fn a_framed_row_keeps_its_squares() {
    let shown = queenly("show 1x5 --block 1,1 --format board").stdout;
    assert_eq!(queenly_reading("count --quiet", &shown).stdout, "4\n", "{shown}");
}

#[test]
fn show_takes_sizes() {
    assert_eq!(queenly("show 2-3").stdout, "..\n..\n\n...\n...\n...\n\n");
    assert_eq!(queenly("show 2x3 --wall 2,2").stdout, "walls: W\n...\n.W.\n\n");
}

#[test]
fn given_queens_in_conflict_end_a_trace_of_as_many_as_fit() {
    let run = queenly("trace 4 --place most --queen 1,1 --queen 1,2");
    assert!(run.code == 1 && run.stdout.contains("attack each other"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_count_in_json_lists_the_walls() {
    assert!(queenly("count 5 --wall 2,3 --json").stdout.contains(r#""walls":[[1,2]]"#));
}
