//! The board reader: each kind of form, what it refuses, and that everything written reads back.

mod accounting;
mod games;
mod literals;
mod numbered;
mod pictures;
mod saved;
mod styles;
mod tables;
mod written;

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenly::check::{Checker, Marker, Scope};
use queenly::puzzle::Puzzle;
use queenly::read::{self, Base, Form, Options, Reader, Star};
use queenly::write::{self, Format, Language, Style, Writer};
use queenly::{Board, Error, Square, build};

/// Each board as `2413`, or as its grid with slashes, or else the error.
fn read_with(text: &str, options: Options) -> String {
    let brief = |board: &Board| match write::to_string(board, Format::Columns) {
        Ok(columns) => columns.replace([' ', '\n'], ""),
        Err(_) => write::to_string(board, Format::Grid).unwrap().trim().replace('\n', "/"),
    };
    match read::boards(text, options) {
        Ok(boards) => boards.iter().map(brief).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

/// Reports every text that reads otherwise, not just the first.
#[track_caller]
fn assert_each(cases: impl IntoIterator<Item = (&'static str, &'static str)>) {
    let misread: Vec<String> = cases
        .into_iter()
        .map(|(text, expected)| (text, expected, read_with(text, Options::default())))
        .filter(
            |(_, expected, got)| {
                if expected.starts_with("line") { !got.starts_with(expected) } else { got != expected }
            },
        )
        .map(|(text, expected, got)| format!("{text:?}\n    expected {expected}, got {got}"))
        .collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

/// The board in most cases here has no symmetry, so that a turned or mirrored reading shows.
#[track_caller]
fn assert_all_are_13524(texts: &[&'static str]) {
    assert_each(texts.iter().map(|&text| (text, "13524")));
}

#[test]
fn lists_of_columns() {
    assert_all_are_13524(&[
        "1 3 5 2 4",
        "0 2 4 1 3",
        "  1\t3\t5\t2\t4  \r\n",
        "1,3,5,2,4,",
        "1;3;5;2;4",
        "1, 3, 5, 2, 4.",
        "| 1 | 3 | 5 | 2 | 4 |",
        "1-3-5-2-4",
        "1 -> 3 -> 5 -> 2 -> 4",
        "1、3、5、2、4",
        "１　３　５　２　４",
        "1\u{a0}3\u{a0}5\u{a0}2\u{a0}4",
        "01 03 05 02 04",
        "\"1\",\"3\",\"5\",\"2\",\"4\"",
        "\"1 3 5 2 4\"",
        ",,1,3,5,2,4,,",
        "1.0 3.0 5.0 2.0 4.0",
        "[0. 2. 4. 1. 3.]",
        "0.000e+00 2.000e+00 4.000e+00 1.000e+00 3.000e+00",
        "[0 2 4\n 1 3]",
        "[\n  0,\n  2,\n  4,\n  1,\n  3\n]",
        "[[0, 2, 4, 1, 3]]",
        "[[1], [3], [5], [2], [4]]",
        "[1; 3; 5; 2; 4]",
        "['0', '2', '4', '1', '3']",
        "array([0, 2, 4, 1, 3], dtype=int32)",
        "[np.int64(0), np.int64(2), np.int64(4), np.int64(1), np.int64(3)]",
        "int q[5] = {0, 2, 4, 1, 3};",
        "[1] 1 3 5 2 4",
        "{\"name\": \"my 5 queens\", \"solution\": [0, 2, 4, 1, 3], \"seconds\": 0.5, \"ok\": true}",
        "13524",
        "02413",
        "1\n3\n5\n2\n4",
        "1\r3\r5\r2\r4\r",
        "1\n\n3\n\n5\n\n2\n\n4\n",
        "1,\n3,\n5,\n2,\n4",
        "column,,\n1,,\n3,,\n5,,\n2,,\n4,,\n,,",
        "Row 1: 1\nRow 2: 3\nRow 3: 5\nRow 4: 2\nRow 5: 4",
        "q[0] = 0\nq[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3",
        "```\n1 3 5 2 4\n```",
    ]);
}

#[test]
fn titles_labels_and_remarks() {
    assert_all_are_13524(&[
        "Solution 1: 1 3 5 2 4",
        "Solution 12 [0, 2, 4, 1, 3]",
        "Solution (5 queens): 1 3 5 2 4",
        "Solution 7: 13524",
        "No. 7: 1 3 5 2 4",
        "12: 1 3 5 2 4",
        "12. 1 3 5 2 4",
        "12) 1 3 5 2 4",
        "12 (0, 2, 4, 1, 3)",
        "alice,1,3,5,2,4",
        "q = [1, 3, 5, 2, 4];\n----------\n==========",
        "board=[0,2,4,1,3] time=3",
        "[0, 2, 4, 1, 3] is a solution for 5",
        "1 3 5 2 4  # by hand",
        "# by Jo\n// for 5\n% part 2 of 3\n1 3 5 2 4",
        "5\n1 3 5 2 4",
        "n = 5\n1 3 5 2 4\nTotal solutions: 10\nTime: 0.003 s",
        "5-Queens, 5 x 5\n2024-01-05\nFri Jan  5 12:48:41 UTC 2024\n1 3 5 2 4",
        "Found 10 solutions for 5 queens in 3 ms (220 nodes)\n1 3 5 2 4",
        "Solutions for n=5: 10\n[INFO] done\n1 3 5 2 4",
        "q1,q2,q3,q4,q5\n1,3,5,2,4",
        "Q1\n1 3 5 2 4",
        "- 1 3 5 2 4",
        "solution,q1,q2,q3,q4,q5\n7,1,3,5,2,4",
        "sep=;\nMy answer;;;;\n;;;;\n1;3;5;2;4\n;;;;",
        "**********\n1 3 5 2 4\n**********",
        "--- 2 ---\n#1\n1 3 5 2 4",
        "第1种方法：1 3 5 2 4",
        "\u{feff}1 3 5 2 4\n\x1a",
    ]);
}

#[test]
fn coordinates_and_chess_squares() {
    assert_all_are_13524(&[
        "1 1\n2 3\n3 5\n4 2\n5 4",
        "5\n4 3\n0 0\n2 4\n1 2\n3 1",
        "row,column\n1,1\n2,3\n\n3,5\n4,2\n5,4",
        "queen,row,col\n1,0,0\n2,1,2\n3,2,4\n4,3,1\n5,4,3",
        "col;row\n1;1\n3;2\n5;3\n2;4\n4;5",
        "[(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)]",
        "(1,1) (2,3) (3,5) (4,2) (5,4)",
        "(1,1)\n(2,3)\n(3,5)\n(4,2)\n(5,4)",
        "1,1 2,3 3,5 4,2 5,4",
        "1,1; 2,3; 3,5; 4,2; 5,4",
        "{0: 0, 1: 2, 2: 4, 3: 1, 4: 3}",
        "{\"0\": 0, \"1\": 2, \"2\": 4, \"3\": 1, \"4\": 3}",
        "{\"n\": 5, \"blocks\": [], \"queens\": [[0,0],[1,2],[2,4],[3,1],[4,3]]}",
        "[{\"col\":0,\"row\":0},{\"col\":2,\"row\":1},{\"col\":4,\"row\":2},{\"col\":1,\"row\":3},{\"col\":3,\"row\":4}]",
        "Answer: 1\nqueen(1,1) queen(2,3) queen(3,5) queen(4,2) queen(5,4)\nSATISFIABLE",
        "q(1,1). q(2,3). q(3,5).\nq(4,2). q(5,4).",
        "Queen 1: (0, 0)\nQueen 2: (1, 2)\nQueen 3: (2, 4)\nQueen 4: (3, 1)\nQueen 5: (4, 3)",
        "Row 1, column 1\nRow 2, column 3\nRow 3, column 5\nRow 4, column 2\nRow 5, column 4",
        "0 -> 0\n1 -> 2\n2 -> 4\n3 -> 1\n4 -> 3",
        "a5 c4 e3 b2 d1",
        "Qa5, Qc4, Qe3, Qb2, Qd1",
        "Queens: A5 B2 C4 D1 E3",
        "a5\nb2\nc4\nd1\ne3",
        "[\"a5\", \"c4\", \"e3\", \"b2\", \"d1\"]",
        "Q4/2Q2/4Q/1Q3/3Q1 w - - 0 1",
    ]);
}

#[test]
fn grids_and_matrices() {
    assert_all_are_13524(&[
        "Q....\n..Q..\n....Q\n.Q...\n...Q.",
        "Q....\n\n..Q..\n\n....Q\n\n.Q...\n\n...Q.",
        "5\nQ....\n..Q..\n....Q\n.Q...\n...Q.",
        "Q..../..Q../....Q/.Q.../...Q.",
        "-----\nQ----\n--Q--\n----Q\n-Q---\n---Q-\n-----",
        "\tQ . . . .\n\t. . Q . .\n\t. . . . Q\n\t. Q . . .\n\t. . . Q .",
        "Q 0 0 0 0\n0 0 Q 0 0\n0 0 0 0 Q\n0 Q 0 0 0\n0 0 0 Q 0",
        "Q * * * *\n* * Q * *\n* * * * Q\n* Q * * *\n* * * Q *",
        "1....\n..1..\n....1\n.1...\n...1.",
        "👑⬛⬜⬛⬜\n⬛⬜👑⬜⬛\n⬜⬛⬜⬛👑\n⬛👑⬛⬜⬛\n⬜⬛⬜♛\u{fe0e}⬜",
        "\x1b[31mQ\x1b[0m....\n..Q..\n....Q\n.Q...\n...Q.",
        "['10000', '00100', '00001', '01000', '00010']",
        "Q . . . . // first\n. . Q . .\n. . . . Q\n. Q . . .\n. . . Q . # last",
        "10000\n00100\n00001\n01000\n00010",
        "1 0 0 0 0\n\n0 0 1 0 0\n0 0 0 0 1\n\n0 1 0 0 0\n0 0 0 1 0",
        "[1 0 0 0 0; 0 0 1 0 0; 0 0 0 0 1; 0 1 0 0 0; 0 0 0 1 0]",
        "A = [1 0 0 0 0\n0 0 1 0 0\n0 0 0 0 1\n0 1 0 0 0\n0 0 0 1 0];",
        "[[1. 0. 0. 0. 0.]\n [0. 0. 1. 0. 0.]\n [0. 0. 0. 0. 1.]\n [0. 1. 0. 0. 0.]\n [0. 0. 0. 1. 0.]]",
        "[1, 0, 0, 0, 0]\n[0, 0, 1, 0, 0]\n[0, 0, 0, 0, 1]\n[0, 1, 0, 0, 0]\n[0, 0, 0, 1, 0]",
        ",0,1,2,3,4\n0,1,0,0,0,0\n1,0,0,1,0,0\n2,0,0,0,0,1\n3,0,1,0,0,0\n4,0,0,0,1,0",
        "A,B,C,D,E\n1,0,0,0,0\n0,0,1,0,0\n0,0,0,0,1\n0,1,0,0,0\n0,0,0,1,0",
        "Q,,,,\n,,Q,,\n,,,,Q\n,Q,,,\n,,,Q,\n,,,,\n,,,,",
        "Mine,,,,\n,,,,\nQ,,,,\n,,Q,,\n,,,,\n,,,,Q\n,Q,,,\n,,,Q,",
        "Q,,,,,\n,,Q,,,\n,,,,Q,\n,Q,,,,\n,,,Q,,",
        ",Q,,,,,\n,,,Q,,,\n,,,,,Q,\n,,Q,,,,\n,,,,Q,,",
        "1;;;;\n;;1;;\n;;;;1\n;1;;;\n;;;1;",
        "Q\t\t\t\t\n\t\tQ\t\t\n\t\t\t\tQ\n\tQ\t\t\t\n\t\t\tQ\t",
        "\"Q\",\"\",\"\",\"\",\"\"\n\"\",\"\",\"Q\",\"\",\"\"\n\"\",\"\",\"\",\"\",\"Q\"\n\"\",\"Q\",\"\",\"\",\"\"\n\"\",\"\",\"\",\"Q\",\"\"",
        ",Q,.,.,.,.,\n,.,.,Q,.,.,\n,.,.,.,.,Q,\n,.,Q,.,.,.,\n,.,.,.,Q,.,",
        "[Q][ ][ ][ ][ ]\n[ ][ ][Q][ ][ ]\n[ ][ ][ ][ ][Q]\n[ ][Q][ ][ ][ ]\n[ ][ ][ ][Q][ ]",
        "|Q|_|_|_|_|\n|_|_|Q|_|_|\n|_|_|_|_|Q|\n|_|Q|_|_|_|\n|_|_|_|Q|_|",
        "+-----------+\n| Q . . . . |\n| . . Q . . |\n| . . . . Q |\n| . Q . . . |\n| . . . Q . |\n+-----------+",
        "| | a | b | c | d | e |\n|---|---|---|---|---|---|\n|5|Q| | | | |\n|4| | |Q| | |\n|3| | | | |Q|\n|2| |Q| | | |\n|1| | | |Q| |",
        "  1 2 3 4 5\n ┌─┬─┬─┬─┬─┐\n1│♛│ │ │ │ │\n ├─┼─┼─┼─┼─┤\n2│ │ │♛│ │ │\n3│ │ │ │ │♛│\n4│ │♛│ │ │ │\n5│ │ │ │♛│ │\n └─┴─┴─┴─┴─┘\n  1 2 3 4 5",
        "5 Q . . . . 5\n4 . . Q . . 4\n3 . . . . Q 3\n2 . Q . . . 2\n1 . . . Q . 1\n  a b c d e",
        "  0 1 2 3 4\n0 Q . . . .\n1 . . Q . .\n2 . . . . Q\n3 . Q . . .\n4 . . . Q .",
        "1 Q....\n2 ..Q..\n3 ....Q\n4 .Q...\n5 ...Q.",
        "Row 1: Q....\nRow 2: ..Q..\nRow 3: ....Q\nRow 4: .Q...\nRow 5: ...Q.",
        "['Q....', '..Q..', '....Q', '.Q...', '...Q.']",
        "Output: [[Q...., ..Q.., ....Q, .Q..., ...Q.]]",
        "[\n \"Q . . . .\",\n \". . Q . .\",\n \". . . . Q\",\n \". Q . . .\",\n \". . . Q .\"\n]",
        "['Q', ' ', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', ' ', 'Q']\n[' ', 'Q', ' ', ' ', ' ']\n[' ', ' ', ' ', 'Q', ' ']",
    ]);
    assert_each([
        ("[[false, true], [True, False]]", "21"),
        ("0 1\n1 0", "21"),
        ("Q#\nx.", "Q#/#."),
        ("----\n-Q--\n----\n----", "..../.Q../..../...."),
        (",,\nQ,,\n,,Q", ".../Q../..Q"),
        ("Q,,\n,,Q\n,,\n,,", "Q../..Q/..."),
        ("###\nQ..\n...", "###/Q../..."),
        ("4\n1 2\n2 4", ".Q../...Q/..../...."),
        ("{\"n\": 3, \"queens\": [[1, 2]]}", ".../..Q/..."),
    ]);
}

#[test]
fn several_boards() {
    let texts = [
        "2 4 1 3\n3 1 4 2",
        "2 4 1 3\n3 1 4 2\n2",
        "[[1,3,0,2],[2,0,3,1]]",
        "(1, 3, 0, 2) (2, 0, 3, 1)",
        "2 4 1 3; 3 1 4 2",
        "2413\n3142",
        "2\n2 4 1 3\n3 1 4 2",
        "1.\n.Q..\n...Q\nQ...\n..Q.\n2.\n..Q.\nQ...\n...Q\n.Q..",
        "2\n4\n1\n3\n\n3\n1\n4\n2",
        "[[(0,1),(1,3),(2,0),(3,2)],[(0,2),(1,0),(2,3),(3,1)]]",
        "(1,2) (2,4) (3,1) (4,3)\n(1,3) (2,1) (3,4) (4,2)",
        "4\n1 2\n2 4\n3 1\n4 3\n4\n1 3\n2 1\n3 4\n4 2",
        "b4 d3 a2 c1\nc4 a3 d2 b1",
        ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
        ".Q..\n...Q\nQ...\n..Q.\n----\n..Q.\nQ...\n...Q\n.Q..",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n,,Q,\nQ,,,\n,,,Q\n,Q,,",
        "0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n3 1 4 2",
    ];
    assert_each(texts.map(|text| (text, "2413 3142")));
    assert_each([
        ("1 2 3 4\n0 1 2 3\n0 0 0 0\n1 1 1 1\n2 4 1 3", "1234 1234 1111 1111 2413"),
        ("0 0 0\n0 0 1\n0 0 2", "111 112 113"),
        ("1 2\n2 1", "12 21"),
        ("1\n2 4 1 3", "1 2413"),
        ("1 2 3\n\n.Q.\n...\nQ..", "123 .Q./.../Q.."),
    ]);
}

#[test]
fn faults_are_named_with_their_line() {
    assert_each([
        ("", "line 1: found no board: the input is empty"),
        ("\nhello\nworld", "line 2: found no board: 'hello' is not one"),
        ("2 4 1 3\n2 4 1 9", "line 2: column 9 is off the board"),
        ("0 4 1 3", "line 1: column 4 is off the board"),
        ("2\n4\n7\n3", "line 3: column 7 is off the board"),
        ("8", "line 1: column 8 is off the board: a lone number"),
        ("NaN,4,1,3", "line 1: expected a number, and found 'NaN'"),
        ("2 4 1 3\n#DIV/0!;4;1;3", "line 2: expected a number, and found '#DIV/0!'"),
        ("2 4 1 3\n2 4 x y", "line 2: expected a number, and found 'x'"),
        ("2 4 1 3\n3\n3 1 4 2", "line 2: column 3 is off the board"),
        ("<svg width=\"9\">", "line 1: this is a picture"),
        ("2 4 -1 3", "line 1: '-1' is negative"),
        ("2 4 1.5 3", "line 1: '1.5' is not a whole number"),
        ("2 4 1 3\n2 4 l 3", "line 2: expected a number, and found 'l'"),
        ("Solution 2: 2 4 x 3", "line 1: expected a number, and found 'x'"),
        ("2 1 x 3", "line 1: expected a number, and found 'x'"),
        ("[1, 3, None, 2]", "line 1: expected a number, and found 'None'"),
        ("2,4,,1,3", "line 1: a number is missing before '1'"),
        ("\n[1, 3,\n0, 2", "line 2: a bracket opens here and is never closed"),
        ("[1, 3, 0, 2)", "line 1: ')' closes no bracket"),
        (".Q..\n...Q\nQ..\n..Q.", "line 3: this row has 3 squares, and the one above has 4"),
        (".Q..\n...Q\nQ.Z.\n..Q.", "line 3: 'Z' is not a square"),
        (".Q..\n...Q\nQ...", "line 1: the grid that starts here is not square: it has 3 rows of 4"),
        (
            ".Q..\n...Q\nQ...\n..Q.\n....",
            "line 1: the grid that starts here is not square: it has 5 rows of 4",
        ),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0", "line 1: the grid that starts here is not square: it has 3 rows of 4"),
        ("0 1 0 0\n0 0 0 1\n1 0 0\n0 0 1 0", "line 3: this row has 3 squares"),
        (",,\n,,\nQ,,\n,,Q\n,,\n,,", "line 1: the grid that starts here is not square"),
        ("4\n1 2\n2 4\n3 1\n4 7", "line 5: 7 is off the 4 x 4 board"),
        ("1 2\n2 4\n2 4\n4 3", "line 1: the queens that start here name one square twice"),
        ("letting n = 8\nletting init = [[3,1],[4,3],[5,5]]", "line 1: 'letting' belongs to a puzzle file"),
        ("{\"n\": 4, \"blocks\": [[0,0],[1,1],[2,2]]}", "line 1: 'blocks' belongs to a puzzle file"),
        ("num(1). num(2).", "line 1: 'num' belongs to a puzzle file"),
        ("1 2 99999999999999999999", "line 1: '99999999999999999999' is too large"),
        ("1000000000000000000000000000000", "line 1: '100000000000000000000000000000...' is too large"),
        ("4\n\0\0", "line 2: this is not a text file"),
    ]);
}

#[test]
fn options_overrule_the_rules() {
    let with = |text, form, base, star| {
        let mut options = Options::default();
        (options.form, options.base, options.star) = (form, base, star);
        read_with(text, options)
    };
    assert_eq!(with("0 1\n1 0", Some(Form::Columns), None, Star::Queen), "12 21");
    assert_eq!(with("0 1\n1 0", Some(Form::Coordinates), None, Star::Queen), "21");
    assert_eq!(with("1 2 2 4 3 1 4 3", Some(Form::Coordinates), None, Star::Queen), "2413");
    assert!(
        with("2 4 1 3", Some(Form::Grid), None, Star::Queen).starts_with("line 1: a matrix holds only 0")
    );
    assert_eq!(with("1 2 1", None, Some(Base::Zero), Star::Queen), "232");
    assert!(with("1 3 0 2", None, Some(Base::One), Star::Queen).contains("column 0 is off the board"));
    assert_eq!(with("*.\n..", None, None, Star::Queen), "Q./..");
    assert_eq!(with("*.\n..", None, None, Star::Blocked), "#./..");
    assert_eq!(with("* -\n- -", None, None, Star::Ask), "Q./..");
    assert!(with("..\n*.", None, None, Star::Ask).starts_with("line 2: '*' is a queen in some puzzles"));
}

/// From `Solution 1234:` on, the number in a heading could be a board itself.
#[test]
fn the_headings_of_a_long_list_are_no_boards() {
    for options in ["--format stars", "--format matrix --lang zh"] {
        let listed = crate::common::queenly(&format!("list 11 {options}")).answer();
        let run = crate::common::queenly_reading("check --problem 11 --all --strict", listed);
        assert!(run.answer().contains("2680 boards: all valid"));
    }
}

#[test]
fn serial_numbers_and_indices_of_any_length_are_no_boards() {
    let run = crate::common::queenly_reading;
    let listed = crate::common::queenly("list 11").answer();
    for dress in [". ", " ", ": "] {
        let numbered: String =
            (1..).zip(listed.lines()).map(|(at, line)| format!("{at}{dress}{line}\n")).collect();
        run("check --problem 11 --all", numbered).answer();
    }
    let columns = crate::common::queenly("solve 1100").answer();
    for dress in ["q[R] = C\n", "row R: C\n", "row R, column C\n", "QR = C, "] {
        let queen = |(row, column): (u32, &str)| dress.replace('R', &row.to_string()).replace('C', column);
        run("check --problem 1100", (1..).zip(columns.split_whitespace()).map(queen).collect::<String>())
            .answer();
    }
}

#[test]
fn endless_rubbish_is_refused() {
    for (byte, cause) in
        [(b'9', "over a million"), (b'[', "over a million"), (0, "not a text file"), (0xff, "over a million")]
    {
        let error = Reader::new(io::repeat(byte), Options::default()).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for opening in ["[", "[\n", "{\"a\":", "{\"a\":\n", "\\boxed{", "<tr>\n", "/* "] {
        let text = opening.repeat(20_000);
        assert!(
            read::boards(&text, Options::default()).is_err() && text.parse::<Puzzle>().is_err(),
            "{opening}"
        );
    }
}

#[test]
fn a_vast_and_nearly_empty_board_stays_small() {
    let boards = read::boards("1000000000\n1 1\n5 9\n1000000000 1000000000", Options::default()).unwrap();
    assert_eq!((boards[0].size(), boards[0].attacks(0).pairs), (1_000_000_000, 1));
}

#[test]
fn lines_longer_than_the_buffer() {
    let board = build::formula(400_000).unwrap().unwrap().to_board().unwrap();
    let columns = write::to_string(&board, Format::Columns).unwrap();
    let pairs: String = board.queens().map(|queen| format!("{queen} ")).collect();
    let mut texts = vec![
        format!("Solution 1: {columns}"),
        columns.replace(' ', "\r\n"),
        columns.replace(' ', "，"),
        pairs,
    ];
    texts.extend([Format::Json, Format::Tuple].map(|format| write::to_string(&board, format).unwrap()));
    for text in texts {
        assert!(
            read::boards(&text, Options::default()).unwrap() == [board.clone()],
            "{}",
            text.lines().next().unwrap().len()
        );
    }
}

#[test]
fn coordinates_in_any_order_make_the_same_board() {
    let solution = build::formula(50_000).unwrap().unwrap().to_board().unwrap();
    let mut queens: Vec<Square> = solution.queens().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut queens);
    let doubled_row = [&queens[1..], &[Square::new(queens[1].row, queens[0].column)]].concat();
    for queens in [&queens[..], &queens[1..], &doubled_row] {
        let text: String =
            queens.iter().map(|queen| format!("{} {}\n", queen.row + 1, queen.column + 1)).collect();
        let expected = Board::from_squares(50_000, queens.iter().copied()).unwrap();
        assert!(read::boards(&text, Options::default()).unwrap() == [expected]);
    }
    let variables: String =
        queens.iter().map(|queen| format!("q_{} = {},\n", queen.row, queen.column)).collect();
    assert!(read::boards(&variables.repeat(2), Options::default()).unwrap() == [solution.clone(), solution]);
}

#[test]
fn wide_drawings_read_back_with_their_tiles() {
    for size in [10, 21, 100, 122] {
        let built = build::divide(size).unwrap().unwrap();
        let (board, tiles) = (built.to_board().unwrap(), built.tiles().collect::<Vec<_>>());
        let matrix = write::to_string(&board, Format::Matrix).unwrap();
        for text in
            [write::to_string_with_tiles(&board, &tiles, Format::Board).unwrap(), matrix.replace(' ', "")]
        {
            assert_eq!(read::boards(&text, Options::default()).unwrap(), std::slice::from_ref(&board));
        }
    }
}

/// Hands out a byte at a time, so that every boundary falls inside something.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn any_board() -> impl Strategy<Value = Board> {
    (2..13u32).prop_flat_map(|size| {
        let squares = || {
            prop::collection::vec(
                (0..size, 0..size).prop_map(|(row, column)| Square::new(row, column)),
                0..20,
            )
        };
        (squares(), squares(), any::<bool>()).prop_map(move |(queens, mut blocks, has_blocks)| {
            blocks.retain(|block| has_blocks && !queens.contains(block));
            Board::from_squares(size, queens).unwrap().with_blocks(blocks).unwrap()
        })
    })
}

fn any_permutation() -> impl Strategy<Value = Board> {
    (3..14u32)
        .prop_flat_map(|size| Just((0..size).collect::<Vec<_>>()).prop_shuffle())
        .prop_map(|columns| Board::from_columns(columns).unwrap())
}

fn text_of(
    boards: &[Board],
    format: Format,
    (is_list, chinese, colour): (bool, bool, bool),
) -> Result<Vec<u8>, Error> {
    let mut style = Style::from(format);
    style.colour = colour;
    style.language = if chinese { Language::Chinese } else { Language::English };
    let mut text = Vec::new();
    let mut writer = if is_list { Writer::list(&mut text, style) } else { Writer::new(&mut text, style) };
    boards.iter().try_for_each(|board| writer.board(board))?;
    writer.finish()?;
    Ok(text)
}

fn read_bytes(source: impl Read) -> Result<Vec<Board>, String> {
    Reader::new(source, Options::default()).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

const FRAGMENTS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "4",
    "10",
    "1000000000",
    "0100",
    "2413",
    " ",
    " ",
    ",",
    ";",
    "\n",
    "\n",
    "\n\n",
    "\t",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "\"",
    "'",
    ":",
    "=",
    "|",
    "│",
    "┌─1─┐",
    "Q",
    ".",
    "-",
    "*",
    "#",
    "x",
    "_",
    "/",
    "a1",
    "d4",
    "n",
    "row",
    "col",
    "♛",
    "é",
    "e9",
    "1 2 3",
    "a b c",
    "0 1 0",
    "---",
    "\x1b[",
    "\r",
    "-1",
    "?",
    "q1",
    "queen(",
    "Answer",
    "<b>",
    "**",
    "\\",
    "\\boxed{",
    "->",
    "###",
    "v ",
    "define-fun ",
    " and ",
    "第",
    "12345",
    "4294967295",
    "  ",
    "..",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn lists_read_back_in_every_text_format(boards in prop::collection::vec(any_permutation(), 1..5), style: (bool, bool, bool)) {
        for &format in Format::ALL.iter().filter(|&&format| format != Format::Svg) {
            let text = text_of(&boards, format, style).unwrap();
            prop_assert_eq!(read_bytes(Trickle(&text)), Ok(boards.clone()), "{}", format);
        }
    }

    #[test]
    fn wrong_boards_read_back_in_every_drawing(boards in prop::collection::vec(any_board(), 1..4), style: (bool, bool, bool)) {
        for format in [Format::Grid, Format::Board, Format::Stars, Format::Matrix] {
            match text_of(&boards, format, style) {
                Ok(text) => prop_assert_eq!(read_bytes(&text[..]), Ok(boards.clone()), "{}", String::from_utf8_lossy(&text)),
                Err(error) => prop_assert!(error.to_string().contains("cannot show blocked squares")),
            }
        }
    }

    #[test]
    fn any_bytes_give_boards_or_an_error_with_a_line(
        bytes: Vec<u8>,
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(FRAGMENTS), 0..24), 100),
    ) {
        for text in texts.iter().map(|fragments| fragments.concat().into_bytes()).chain([bytes]) {
            // Answers of a known size and puzzles take other paths, which must not panic either.
            let _ = Marker::new(Checker::for_size(4)).scope(Scope::Last).read(&text[..]).unwrap().finish();
            let _ = Puzzle::read(&text[..], Default::default());
            let result = read_bytes(&text[..]);
            prop_assert!(result.as_ref().map_or_else(|error| error.starts_with("line "), |boards| !boards.is_empty()), "{:?}", result);
        }
    }
}
