//! `check --one-each`, and the numbers by which answers go with a set's puzzles.

use serde_json::{Value, json};

use super::objects;
use crate::common::{Run, command};
use crate::folder::Folder;

pub(super) const ROSTER: &str = "Name,Student ID,Email\nAnn Lee,s1001,ann@x.org\nAnn Lee,s1002,lee@x.org\nJosé Núñez,s1003,j@x.org\n李明,s1004,m@x.org\n";

/// A folder with `set`, made with these options, and the answers to its puzzles.
pub(super) fn class(options: &str) -> (Folder, Vec<String>) {
    let folder = Folder::with(&[("roster", ROSTER)]);
    folder.write("set", &folder.run(&format!("puzzle 8 --seed 1 --distinct-answers {options}")).answer());
    let answers = folder.run("solve set").answer().lines().map(String::from).collect();
    (folder, answers)
}

fn check(folder: &Folder, files: &[(impl AsRef<str>, String)], options: &str) -> Run {
    files.iter().for_each(|(name, text)| folder.write(name.as_ref(), text));
    let names = files.iter().map(|(name, _)| name.as_ref());
    folder.run_command(command(&format!("check --problem set {options}")).args(names))
}

/// The verdict of each, with its first puzzle and what paired it with that.
pub(super) fn pairs(run: &Run) -> Value {
    objects(&run.stdout).iter().map(|it| json!([it["verdict"], it["puzzles"][0], it["paired_by"]])).collect()
}

#[test]
fn a_number_in_the_name_or_the_text_finds_the_puzzle_and_otherwise_the_order() {
    let (folder, answers) = class("--count 12");
    for (name, text, by) in [
        ("hw2_student@.txt", "", "number in the name"),
        ("@-2026.txt", "Problem 1\n", "number in the name"),
        ("%.txt", "Solution 1:\n", "number in the name"),
        ("&.txt", "Puzzle @\n", "puzzle number"),
        ("&.txt", "@. ", "number in the text"),
        ("2026&.txt", "", "order"),
    ] {
        let order = if by == "order" { Vec::from_iter(1..=12) } else { vec![10, 11, 1, 3, 2, 4, 5, 6, 7, 9] };
        let file = |&number: &usize| {
            let fill = |form: &str| {
                let letter = char::from(b'm' - number as u8).to_string();
                form.replace('@', &number.to_string())
                    .replace('%', &(number - 1).to_string())
                    .replace('&', &letter)
            };
            (fill(name), fill(text) + &answers[number - 1])
        };
        let run = check(&folder, &Vec::from_iter(order.iter().map(file)), "--one-each --json-summary");
        assert_eq!(
            pairs(&run),
            Value::from_iter(order.iter().map(|number| json!(["right", number, by]))),
            "{name}"
        );
        assert!(
            run.code == 0 && run.stderr.contains(&format!("paired {} by {by}", order.len())),
            "{}",
            run.stderr
        );
        assert_eq!(run.stderr.contains("nothing was handed in for puzzle 8; puzzle 12"), by != "order");
    }
}

#[test]
fn a_student_is_found_however_the_name_is_written_and_the_set_is_saved() {
    for format in ["--format svg", "--json", "--format grid", "--prompt"] {
        let (folder, answers) = class(&format!("--roster roster {format}"));
        for (name, text, number, by) in [
            ("lee_ann_S1002.txt", "", 2, "name"),
            ("nunezjose_77_4410_hw.txt", "", 3, "name"),
            ("Jose\u{301} Nun\u{303}ez.txt", "", 3, "name"),
            ("作业李明.txt", "", 4, "name"),
            ("nunez.txt", "", 3, "part of a name"),
            ("upload.txt", "From: ann@x.org\n", 1, "name in the text"),
        ] {
            let run = check(
                &folder,
                &[(name, format!("{text}{}", answers[number - 1]))],
                "--one-each --json-summary",
            );
            assert_eq!(pairs(&run), json!([["right", number, by]]), "{format} {name}");
        }
        let run = check(&folder, &[("ann lee.txt", answers[0].clone())], "--one-each");
        assert!(run.code == 2 && run.stdout.contains("nothing shows which puzzle"), "{}", run.stdout);
    }
}

#[test]
fn an_id_finds_its_puzzle_and_a_copied_answer_shows() {
    let (folder, answers) = class("--roster roster --json");
    let id = objects(&folder.text("set"))[2]["id"].as_str().unwrap().to_owned();
    assert_eq!(folder.run(&format!("solve set --id {}", id.to_uppercase())).answer().trim(), answers[2]);
    folder.run("solve set --id bbbb").assert_refused("no puzzle in set has the id");
    let text = format!("id {id}\n{}", answers[2]);
    let run = check(&folder, &[("a.txt", text.clone()), ("s1004.txt", text)], "--one-each --json-summary");
    assert_eq!(pairs(&run), json!([["right", 3, "puzzle id"], ["wrong", 4, "name"]]));
    assert!(
        run.stdout.contains("it solves puzzle 3") && run.stderr.contains("its puzzle id is that of José")
    );
}

#[test]
fn a_student_may_have_several_puzzles_by_their_printed_numbers_or_in_order() {
    let (folder, answers) = class("--roster roster --count 2 --format svg");
    let files = [
        ("s1002.txt", format!("4. {}\n3. {}", answers[3], answers[2])),
        ("s1003.txt", format!("1. {}\n2. {}", answers[4], answers[5])),
        ("s1004.txt", answers[6].clone()),
    ];
    let marks = objects(&check(&folder, &files, "--one-each --json-summary").stdout);
    assert_eq!(
        Value::from_iter(marks.iter().map(|mark| mark["scores"].clone())),
        json!([[1.0, 1.0], [1.0, 1.0], [1.0, null]])
    );
    assert_eq!(marks[2]["score"], 0.5);
}

#[test]
fn without_the_option_answers_to_different_puzzles_get_a_warning() {
    let (folder, answers) = class("--count 3");
    let files = [0, 1, 2].map(|at| (format!("{at}.txt"), answers[at].clone()));
    let run = check(&folder, &files, "--csv --quiet");
    assert!(run.stderr.contains("--one-each") && run.stdout.contains("it solves puzzle 3"), "{}", run.stderr);
    assert!(run.stdout.starts_with(
        "file,verdict,boards,valid,wrong,missing,repeated,reason,notes,score,puzzle_1,puzzle_2,puzzle_3\n"
    ));
    let whole = [("a.txt", answers.join("\n")), ("b.txt", answers[..2].join("\n"))];
    let run = check(&folder, &whole, "--csv --quiet");
    assert!(run.stderr.is_empty() && run.stdout.ends_with(",0.6667,1,1,\"\"\n"), "{}", run.stdout);
}

#[test]
fn answers_go_with_the_numbers_in_the_headings_of_a_set_in_any_order() {
    let (folder, answers) = class("--count 3");
    let grids: Vec<String> = folder.text("set").trim().split("\n\n").map(String::from).collect();
    let headed = |numbers: [u32; 3]| {
        folder.write(
            "set",
            &String::from_iter(
                numbers.iter().zip(&grids).map(|(it, grid)| format!("Puzzle {it}\n{grid}\n\n")),
            ),
        );
    };
    let [a, b, c] = &answers[..] else { panic!() };
    for (numbers, text, code, words) in [
        ([3, 1, 2], format!("1. {b}\n2. {c}\n3. {a}"), 0, "all valid"),
        ([101, 105, 102], format!("Puzzle 102\n{c}\nPuzzle 101\n{a}\n{b}"), 0, "all valid"),
        ([101, 105, 102], format!("1. {a}\n2. {b}\n3. {c}"), 0, "all valid"),
        ([2, 3, 4], format!("{a}\n?\n{c}"), 1, "2 valid, 0 wrong, 1 missing"),
        ([2, 3, 4], format!("1. {a}"), 2, "no puzzle of the set has"),
        ([1, 2, 3], format!("2. {b}\n2. {b}"), 2, "a second answer to puzzle 2"),
    ] {
        headed(numbers);
        let run = check(&folder, &[("answers", text.clone())], "");
        assert!(run.code == code && (run.stdout + &run.stderr).contains(words), "{text}\n{}", run.stderr);
    }
}

#[test]
fn a_name_above_each_grid_finds_its_file() {
    let set = "Ann\n.Q..\n....\n....\n....\n\nBen Okafor\n..Q.\n....\n....\n....\n";
    let files = [("okafor.txt", "Try 1 2 3 4\n3 1 4 2".to_owned()), ("ann.txt", "2 4 1 3".into())];
    let run = check(&Folder::with(&[("set", set)]), &files, "--one-each --last --json-summary");
    assert_eq!(pairs(&run), json!([["right", 2, "part of a name"], ["right", 1, "name"]]));
}
