//! The checker and the symmetries, held against pair-by-pair references.

mod class;
mod forms;
mod marking;
mod replies;
mod scores;
mod spreadsheet;

use std::collections::BTreeSet;

use crate::common::{data, queenly, queenly_reading};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenly::check::Checker;
use queenly::{Attack, Board, Solution, Square, Symmetry, Transform};
use serde_json::{Value, json};

fn every_attack(board: &Board) -> Vec<Attack> {
    let queens: Vec<Square> = board.queens().collect();
    let pairs = queens.iter().flat_map(|&first| queens.iter().map(move |&second| (first, second)));
    pairs
        .filter(|(first, second)| first < second)
        .filter_map(|(first, second)| Some(Attack { first, second, line: first.line_to(second)? }))
        .collect()
}

fn every_solution(size: u32) -> Vec<Vec<u32>> {
    (0..size).fold(vec![Vec::new()], |starts, row| {
        let is_free = |start: &[u32], column: u32| {
            (0..).zip(start).all(|(above, &other)| other != column && other.abs_diff(column) != row - above)
        };
        let longer = |start: &Vec<u32>| {
            (0..size)
                .filter(|&column| is_free(start, column))
                .map(|column| [start, &[column][..]].concat())
                .collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}

fn as_lines(solutions: &[Vec<u32>]) -> String {
    solutions.iter().map(|columns| format!("{columns:?}\n")).collect()
}

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_sample_boards_get_their_expected_verdicts() {
    let table = std::fs::read_to_string(data("boards/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, exit, boards, size, pairs] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = queenly(&format!("check boards/{file} --json"));
        if exit == "2" {
            run.assert_refused(&format!("{file}: line "));
            continue;
        }
        let found = objects(&run.stdout);
        assert_eq!([run.code.to_string(), found.len().to_string()], [exit, boards], "{file}");
        for board in found {
            assert_eq!(
                [board["n"].to_string(), board["attacking_pairs"].to_string()],
                [size, pairs],
                "{file}"
            );
            assert_eq!(board["valid"], exit == "0");
        }
    }
}

#[test]
fn verdicts_give_their_reasons() {
    assert_eq!(
        queenly("check boards/two-in-a-row.txt").stdout,
        "not a solution: 4 queens on 4 x 4, 1 attacking pair\n  (1,2) and (1,4) share a row\n  1 row without a queen: 2\n"
    );
    assert_eq!(
        queenly_reading("check", "2 4 1 3\n\n1 3 5 2 4").answer(),
        "board 1 (line 1): valid: a solution for 4, quarter-turn symmetry (class of 2), not toroidal\n\
         board 2 (line 3): valid: a solution for 5, no symmetry (class of 8), toroidal\n\
         2 boards: all valid\n"
    );
    let crowded = queenly("check boards/one-column.txt").stdout;
    assert!(crowded.contains("28 attacking pairs") && crowded.ends_with("and 8 more pairs\n"), "{crowded}");
    let object = &objects(&queenly("check boards/two-in-a-row.txt --json").stdout)[0];
    assert_eq!(object["attacks"], json!([{"queens": [[0, 1], [0, 3]], "line": "row"}]));
    assert_eq!((&object["queens"], &object["empty_rows"]), (&json!(4), &json!([1])));
}

#[test]
fn a_picture_has_standard_output_to_itself() {
    let run = queenly("check boards/four-times-four.txt --format svg");
    assert!(run.code == 1 && run.stdout.starts_with("<svg") && run.stderr.contains("4 attacking pairs"));
}

#[test]
fn boards_before_a_fault_are_still_judged() {
    let run = queenly_reading("check", "2 4 1 3\n2 4 1 9\n");
    assert!(run.code == 2 && run.stdout.contains("valid") && run.stderr.contains("standard input: line 2"));
    queenly("check absent.txt").assert_refused("cannot open absent.txt");
    queenly("check boards").assert_refused("boards");
}

#[test]
fn a_problem_adds_its_demands() {
    let verdict = |options: &str| {
        let run = queenly_reading(&format!("check {options}"), "2 4 1 3");
        (run.code, run.stdout.lines().nth(1).unwrap_or_default().trim().to_owned())
    };
    assert_eq!(verdict("--problem 4 --queen 1,2 --block 1,1"), (0, String::new()));
    assert_eq!(verdict("--problem 8"), (1, "the problem asks for 8 x 8".into()));
    assert_eq!(verdict("--problem 4 --queen 1,3"), (1, "1 given queen missing: (1,3)".into()));
    assert_eq!(
        verdict("--problem 4 --block b4"),
        (1, "1 queen on a blocked square or an excluded diagonal: (1,2)".into())
    );
    assert_eq!(queenly("check boards/grid.txt --problem boards/seven-queens.txt --all").code, 0);
    queenly("check --queen 1,1").assert_refused("need --problem");
    queenly("check --problem -").assert_refused("both");
    queenly("check --problem 100 --all").assert_refused("64");
}

#[test]
fn all_names_what_is_missing_or_repeated() {
    let mut solutions = every_solution(8);
    solutions.reverse();
    let whole = queenly_reading("check --problem 8 --all", as_lines(&solutions)).answer();
    assert!(
        whole.ends_with(
            "92 boards: all valid\ncomplete: the problem has 92 solutions, and each is here once\n"
        )
    );
    solutions[91] = solutions[0].clone();
    let run = queenly_reading("check --problem 8 --all", as_lines(&solutions));
    let faults = "91 of 92 solutions, 1 missing, 1 repeated\n  missing: 1 5 8 6 3 7 2 4\n  \
                  repeated: 8 4 1 3 6 2 7 5 is board 1 and board 92\n";
    assert!(run.code == 1 && run.stdout.ends_with(faults), "{}", run.stdout);
    let few = queenly_reading("check --problem 8 --all", as_lines(&solutions[..2])).stdout;
    assert!(few.contains("2 of 92 solutions, 90 missing") && few.ends_with("and 70 more missing\n"), "{few}");
    assert!(queenly_reading("check --problem 20 --all", "1").stdout.contains("at least 21 missing"));
}

#[test]
fn every_list_that_is_written_is_confirmed() {
    for format in
        ["columns", "json", "tuple", "grid", "stars", "matrix", "board", "stars --lang zh", "tuple --lang zh"]
    {
        let list = queenly(&format!("list 10 --format {format}")).answer();
        let verdict = queenly_reading("check --problem 10 --all", list).answer();
        assert!(verdict.contains("\n724 boards: all valid\ncomplete"), "{format}");
    }
    for classic in ["matrix", "stars", "tuple"] {
        assert_eq!(queenly(&format!("check classic/{classic}-zh-8.txt --problem 8 --all")).code, 0);
    }
}

#[test]
fn millions_of_queens_on_one_line_are_counted() {
    let size = 3_000_000u32;
    let pairs = u64::from(size) * u64::from(size - 1) / 2;
    for columns in [(0..size).collect(), (0..size).rev().collect(), vec![size - 1; size as usize]] {
        let attacks = Board::from_columns(columns).unwrap().attacks(20);
        assert_eq!((attacks.pairs, attacks.listed.len()), (pairs, 20));
    }
}

#[test]
fn symmetry_agrees_with_turning_the_board_by_hand() {
    let turn = |columns: &[u32]| -> Vec<u32> {
        (0..columns.len() as u32)
            .map(|column| columns.iter().rev().position(|&other| other == column).unwrap() as u32)
            .collect()
    };
    for (size, classes, toroidal) in
        [(1, 1, 1), (4, 1, 0), (5, 2, 10), (6, 1, 0), (7, 6, 28), (8, 12, 0), (9, 46, 0), (11, 341, 88)]
    {
        let solutions: Vec<Solution> =
            every_solution(size).into_iter().map(|columns| Solution::new(columns).unwrap()).collect();
        for solution in &solutions {
            let turns =
                std::iter::successors(Some(solution.columns().to_vec()), |columns| Some(turn(columns)))
                    .take(4);
            let class: BTreeSet<Vec<u32>> =
                turns.flat_map(|turned| [turned.iter().rev().copied().collect(), turned]).collect();
            assert!(solution.class().iter().map(Solution::columns).eq(&class));
            assert_eq!(solution.transformed(Transform::QuarterTurn).columns(), turn(solution.columns()));
            assert_eq!(solution.symmetry().class_size() as usize, class.len());
            assert_eq!(solution.least_of_class().columns(), class.first().unwrap());
            assert_eq!(solution.is_least_of_class(), *solution == solution.least_of_class());
        }
        assert_eq!(solutions.iter().filter(|solution| solution.is_least_of_class()).count(), classes);
        assert_eq!(solutions.iter().filter(|solution| solution.is_toroidal()).count(), toroidal);
    }
    assert_eq!(Solution::new(vec![2, 4, 1, 7, 0, 6, 3, 5]).unwrap().symmetry(), Symmetry::HalfTurn);
}

fn any_board() -> impl Strategy<Value = Board> {
    let one_a_row = |size: u32, columns: u32| {
        prop::collection::vec(0..columns, size as usize)
            .prop_map(|columns| Board::from_columns(columns).unwrap())
    };
    let anywhere = |size: u32| {
        let queens = prop::collection::vec(
            (0..size, 0..size).prop_map(|(row, column)| Square::new(row, column)),
            0..30,
        );
        queens.prop_map(move |queens| Board::from_squares(size, queens).unwrap())
    };
    prop_oneof![
        20 => (1..40u32).prop_flat_map(move |size| one_a_row(size, size)),
        20 => (1..20u32).prop_flat_map(anywhere),
        // Lines with around 256 queens, where the byte counters carry.
        1 => one_a_row(512, 2),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

    #[test]
    fn reports_agree_with_looking_at_every_pair(board in any_board(), most in 0..30usize) {
        let (report, attacks) = (Checker::new().listing(most).check(&board), every_attack(&board));
        let empty: Vec<u32> = (0..board.size()).filter(|&row| board.queens().all(|queen| queen.row != row)).collect();
        prop_assert_eq!(report.conflicts.count, attacks.len() as u64);
        prop_assert_eq!(&report.conflicts.listed, &attacks.iter().take(most).map(|&attack| attack.into()).collect::<Vec<_>>());
        prop_assert_eq!(report.empty_rows.count, empty.len() as u64);
        prop_assert_eq!(&report.empty_rows.listed, &empty[..most.min(empty.len())]);
        prop_assert_eq!(report.is_valid(), attacks.is_empty() && empty.is_empty());
        prop_assert_eq!(Solution::try_from(board).is_ok(), report.is_valid());
    }
}
