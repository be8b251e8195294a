//! Ids, distinct answers, independent requests and splits.

use std::collections::{HashMap, HashSet};

use queenly::{Board, Puzzle};
use serde_json::Value;

use crate::common::queenly;

fn records(options: &str) -> Vec<Value> {
    let text = queenly(&format!("puzzle {options} --json")).stdout;
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn answers(options: &str) -> HashSet<String> {
    records(options).iter().map(|record| record["solution"].to_string()).collect()
}

#[test]
fn an_id_follows_from_the_puzzle_and_never_changes() {
    let id = |text: &str| text.parse::<Puzzle>().unwrap().id();
    assert_eq!(id(r#"{"n": 8, "queens": [[2, 6], [1, 0]]}"#), "rbdp-phpb-hdmm");
    let regions = "AABBCC\nABBBDC\nAABDDC\nAAADDD\nAAEEDD\nAAEFFD";
    assert_eq!([id(regions), id(&regions.replace('A', "Z"))], ["kfpp-zmtp-krjj"; 2]);
    let kinds = ["queens", "blocks", "walls", "diags"].map(|list| format!(r#""{list}": [[0, 1]]"#));
    let rules = [r#""rules": "semi""#, r#""stars": 2"#, r#""place": 3"#, r#""symmetry": "half-turn""#];
    let files =
        kinds.iter().map(String::as_str).chain(rules).map(|part| id(&format!(r#"{{"n": 9, {part}}}"#)));
    assert_eq!(files.collect::<HashSet<_>>().len(), 8);
}

#[test]
fn answers_are_distinct_until_there_are_no_more() {
    assert_eq!(answers("8 --count 30 --seed 1 --distinct-answers").len(), 30);
    let run = queenly("puzzle 7 --count 50 --seed 1 --distinct-answers");
    assert!(run.code == 3 && run.stderr.contains("has only 40 with different answers"), "{}", run.stderr);
    queenly("puzzle 8 --impossible --distinct-answers").assert_refused("no answers");
}

#[test]
fn different_requests_with_one_seed_are_independent() {
    let kinds = ["", "--difficulty easy", "--difficulty hard", "--givens 5-8"];
    let sets = kinds.map(|kind| answers(&format!("12 --count 40 --seed 1 {kind}")));
    // Of 14,200 solutions, hardly any come twice by chance.
    assert!(sets.iter().flatten().collect::<HashSet<_>>().len() > 150);
}

#[test]
fn the_parts_of_a_split_share_no_class_of_answers_even_across_sets() {
    let (mut parts, mut in_test) = (HashMap::new(), 0);
    for kind in ["--seed 1", "--seed 2 --difficulty easy"] {
        for record in records(&format!("10 --count 300 --split train=75,test=25 {kind}")) {
            let solution =
                Board::from_columns(serde_json::from_value(record["solution"].clone()).unwrap()).unwrap();
            for image in solution.class().unwrap() {
                assert_eq!(parts.entry(image).or_insert(record["split"].clone()), &record["split"]);
            }
            in_test += usize::from(record["split"] == "test");
        }
    }
    assert!((75..240).contains(&in_test), "{in_test}");
    for split in ["80,20", "a=1", "a=1,a=2", "a=1,b=0", "a=1,b=nan"] {
        assert_eq!(queenly(&format!("puzzle 8 --split {split}")).code, 2, "{split}");
    }
}
