//! Nobody gets another's work or puzzle in silence.

use super::objects;
use crate::common::{Run, command};
use crate::folder::Folder;

const ROSTER: &str = "Name,Student ID\nAnn Lee,s1001\nBen Okafor,s1002\nCy Wu,s1003";

/// Marks files in which `@1` is the answer to puzzle 1. Without a roster, the set has three puzzles.
fn check(roster: &str, count: u32, files: &[(&str, String)]) -> Run {
    let folder = Folder::with(&[("roster", roster)]);
    let options =
        if roster.is_empty() { "--count 3".into() } else { format!("--roster roster --count {count}") };
    folder.write(
        "set",
        &folder.run(&format!("puzzle 8 --seed 1 --distinct-answers --json {options}")).answer(),
    );
    let answers = folder.run("solve set").answer();
    for (name, text) in files {
        let fill = |text: String, (answer, number)| text.replace(&format!("@{number}"), answer);
        folder.write(name, &answers.lines().zip(1..).fold(text.clone(), fill));
    }
    let names = files.iter().map(|(name, _)| name);
    folder.run_command(command("check --problem set --one-each --json-summary --quiet").args(names))
}

/// The first puzzle of each, or 0.
fn puzzles(run: &Run) -> Vec<u64> {
    objects(&run.stdout).iter().map(|it| it["puzzles"][0].as_u64().unwrap_or(0)).collect()
}

#[test]
fn a_file_goes_to_its_own_student_or_to_nobody() {
    let years = "Name,Student ID\nAnn Lee,2025\nBen Okafor,2026\nCy Wu,2027";
    for (roster, names, expected) in [
        (ROSTER, "Ann Lee|Ben Okafor|Dora Smith", &[1, 2, 0][..]),
        (ROSTER, "Ann Lee|Ben Okafor|README", &[1, 2, 0]),
        (ROSTER, "Ann Lee|Ben Smith", &[1, 0]),
        (ROSTER, "Ann Smith|Ben Smith", &[0, 0]),
        (ROSTER, "Ann Lee|okafor_b_hw3", &[1, 2]),
        (ROSTER, "Ann Lee|answer (2)", &[1, 0]),
        (ROSTER, "hw2", &[0]),
        (ROSTER, "benokafor/marking/Ann Lee|benokafor/marking/Cy Wu", &[1, 3]),
        (ROSTER, "s1003/answer|okafor/answer", &[3, 2]),
        (ROSTER, "benokafor/lee", &[1]),
        (years, "2026/lee|2026/wu", &[1, 3]),
        (years, "2026_lee|2026_wu", &[1, 3]),
        ("Name\nMark\nAnn\nBen", "to-mark/Ann|to-mark/Ben|to-mark/Mark", &[2, 3, 1]),
        ("Name,Student ID\nAnn Lee,3\nBen Okafor,1\nCy Wu,2", "1|02|3", &[2, 3, 1]),
        ("Name\nWang Li\nLi Wang", "Li Wang|Wang Li", &[2, 1]),
        ("Name\nLê Văn Hùng\nLê Văn Hưng", "Lê Văn Hưng|Lê Văn Hùng", &[2, 1]),
        ("Name\nLê Văn Hùng\nLê Văn Hưng", "Le Van Hung|le_van_hung_2", &[0, 0]),
        ("", "a_2026-01-03|b_2026-01-01|c_2026-01-02", &[1, 2, 3]),
        ("", "s3_v1|s1_v2|s2_v3", &[3, 1, 2]),
        ("", "hw3|hw1", &[3, 1]),
    ] {
        let names = Vec::from_iter(names.split('|').map(|name| format!("{name}.txt")));
        let files =
            names.iter().zip(expected).map(|(name, number)| (&name[..], format!("@{}", number.max(&1))));
        let run = check(roster, 1, &Vec::from_iter(files));
        assert_eq!(puzzles(&run), expected, "{names:?}");
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
}

#[test]
fn a_row_goes_by_its_names_and_its_answers_by_their_cells() {
    let microsoft = |question: &str, [one, other]: [&str; 2]| {
        format!(
            "ID,Start time,Email,Name,{question},Answer\n1,8:06,anonymous,,{one},@3\n2,8:07,anonymous,,{other},@1"
        )
    };
    let google = |headers: &str, rest: &str| {
        format!("Timestamp,Name,{headers}\n8:06,Cy Wu,@3{rest}\n8:07,Ann Lee,@1{rest}")
    };
    for (roster, form, expected) in [
        (ROSTER, microsoft("Who are you?", ["Cy Wu", "Ann Lee"]), [3, 1]),
        (ROSTER, microsoft("Name2", ["Cy Wu", "Dora"]), [3, 0]),
        ("", microsoft("Which number is on your sheet?", ["3", "1"]), [3, 1]),
        ("", microsoft("Was it fun?", ["yes", "no"]), [0, 0]),
        (ROSTER, google("Your answer (10 points)", ""), [3, 1]),
        (ROSTER, google("你的答案（用空格分隔）", ""), [3, 1]),
        (ROSTER, google("Your answer,How did you find your solution?", ",By hand"), [3, 1]),
        (ROSTER, google("Answer,Answer [Score],Answer [Feedback]", ",1.00 / 1,@2"), [3, 1]),
        (ROSTER, google("Answer", "").replace("Ann Lee", "Ann Smith"), [3, 0]),
    ] {
        let run = check(roster, 1, &[("form.csv", form.clone())]);
        assert_eq!(puzzles(&run), expected, "{form}");
        for (mark, puzzle) in objects(&run.stdout).iter().zip(expected) {
            assert_eq!(mark["verdict"], if puzzle > 0 { "right" } else { "unreadable" }, "{form}");
        }
    }
    for (cells, score) in [("@5,@6", 1.0), (",@6", 0.5), ("no idea,@6", 0.5)] {
        let form = format!("Timestamp,Name,Puzzle 1 (5 points),Puzzle 2\n8:06,Cy Wu,{cells}");
        assert_eq!(objects(&check(ROSTER, 2, &[("form.csv", form)]).stdout)[0]["score"], score, "{cells}");
    }
}

#[test]
fn doubts_are_told_even_when_quiet() {
    let run = check("", 1, &[("1.txt", "@2".into()), ("3.txt", "@3".into())]);
    assert!(run.stderr.contains(
        "warning: 1.txt goes with puzzle 1 by number in the name, but its answer is right for puzzle 2"
    ));
    let run = check(ROSTER, 1, &[("a.txt", "@1".into()), ("b.txt", "@2".into()), ("c.txt", "@3".into())]);
    assert!(run.stderr.contains("not paired by their own names: a.txt with Ann Lee"), "{}", run.stderr);
    let run = check(ROSTER, 1, &[("form.csv", "Name,Answer\nAnn Lee,@1\nAnn Lee,@1".into())]);
    assert!(run.stderr.contains("has 2 submissions") && run.stderr.contains("nothing was handed in for Ben"));
}

#[test]
fn records_with_prompts_answer_their_own_puzzles_once() {
    let folder = Folder::with(&[]);
    folder.write("set", &folder.run("puzzle 8 --count 3 --seed 1 --prompt").answer());
    assert!(folder.run("check set --problem set").answer().ends_with("3 boards: all valid\n"));
}
