//! A form's export is marked as it is saved.

use serde_json::{Value, json};

use super::class::{class, pairs};
use super::objects;

#[test]
fn each_row_gets_a_score_for_each_puzzle_however_the_table_is_saved() {
    let (folder, answers) = class("--count 2");
    let grid = folder.run("solve set --format grid").answer();
    let (first, second) = (grid.split("\n\n").next().unwrap(), answers[1].replace(' ', ", "));
    let rows = [
        [
            "Timestamp",
            "Your name",
            "Score",
            "3. Puzzle 2 (8 queens)",
            "4. Puzzle 1 (8 queens)",
            "Any comments?",
        ],
        ["1/5/2026 8:06:37", "Lee, Ann", "0 / 2", &second, first, "I tried 1 2 3 4 first"],
        ["", "", "", "", "", ""],
        ["1/5/2026 9:15:24", "=1+1", "0 / 2", "", &answers[0], ""],
        ["1/5/2026 9:16:00", "李明", "0 / 2", &answers[1], "[1, 2,", ""],
    ];
    for (start, separator, end) in
        [("", ",", "\n"), ("\u{feff}Week 3;;\r\n\r\n", ";", "\r\n"), ("", "\t", "\r"), ("sep=;\n", ";", "\n")]
    {
        let line = |row: &[&str; 6]| row.map(|cell| format!("\"{cell}\"")).join(separator) + end;
        folder.write("form.csv", &(start.to_owned() + &String::from_iter(rows.iter().map(line))));
        let run = folder.run("check form.csv --problem set --json-summary");
        let marks = objects(&run.stdout)
            .into_iter()
            .map(|it| json!([it["student"], it["verdict"], it["scores"], it["score"]]));
        let expected = json!([
            ["Lee, Ann", "right", [1.0, 1.0], 1.0],
            ["=1+1", "wrong", [1.0, null], 0.5],
            ["李明", "unreadable", [0.0, 1.0], 0.5]
        ]);
        assert_eq!(Value::from_iter(marks), expected, "{start:?}");
    }
    let sheet = folder.run("check form.csv --problem set --csv").stdout;
    assert!(
        sheet.contains(",score,line,student,puzzle_1,puzzle_2\n") && sheet.contains(",12,\"'=1+1\",1,\"\"\n"),
        "{sheet}"
    );
}

#[test]
fn a_row_finds_its_own_puzzle_by_any_cell() {
    let (folder, answers) = class("--roster roster --format svg");
    let [a, b, c, d] = &answers[..] else { panic!() };
    let spread = |answer: &String| answer.replace(' ', ",");
    for (form, by) in [
        (
            format!(
                "ID,Start time,Email,Name,Your answer\n1,1/5/26 8:06,lee@x.org,,{b}\n2,1/5/26 8:07,anonymous,NUNEZ JOSE,{c}"
            ),
            "name",
        ),
        (format!("Name;Puzzle number;Board\nX;2;{b}\nY;3;{c}"), "puzzle number"),
        (format!("Kuka,Vastaus\nAnn Lee s1002,{b}\nJosé Núñez,{c}"), "name"),
        (format!("s1002,{b}\nJosé Núñez,{c}").replace("s1002", "Lee s1002"), "name"),
        (format!("Student ID,R1,R2,R3,R4,R5,R6,R7,R8\ns1002,{}\ns1003,{}", spread(b), spread(c)), "name"),
    ] {
        folder.write("form.csv", &form);
        let run = folder.run("check form.csv --problem set --one-each --json-summary");
        assert_eq!(pairs(&run), json!([["right", 2, by], ["right", 3, by]]), "{form}\n{}", run.stdout);
    }
    folder.write("form.csv", &format!("Name,Answer\nAnn Lee,{a}\n李明,{d}\n"));
    assert!(folder.run("check form.csv --problem set").stderr.contains("--one-each"));
    assert!(
        folder
            .run("check form.csv --problem 8")
            .answer()
            .ends_with("2 rows: 2 right, 0 wrong, 0 unreadable\n")
    );
}
