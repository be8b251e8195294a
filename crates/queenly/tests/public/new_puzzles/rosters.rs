//! Rosters as people save them, and the pages that are made from them.

use queenly::check::Roster;

use crate::folder::Folder;

fn students(file: impl AsRef<[u8]>) -> Vec<String> {
    Roster::read(file.as_ref()).unwrap().students.iter().map(ToString::to_string).collect()
}

#[test]
fn a_roster_is_read_as_it_is_saved() {
    for file in [
        "Ann Lee\nBen Okafor\n李明",
        "\u{feff}Name\r\n Ann  Lee \r\n\r\n\"Ben Okafor\"\r\n李明\r\n",
        "Students of Algorithms\n\nAnn Lee\nBen Okafor\n李明\n",
        "Class 3B\rAnn Lee\rBen Okafor\r李明",
        "Class list,,\n,,\nNo.,First name,Last name\n1,Ann,Lee\n,,\n2,Ben,Okafor\n3,明,李",
        "sep=;\nNachname;Vorname;Gruppe\nLee;Ann;A, B\nOkafor;Ben;B\n李;明;C",
        "Group\tStudent name\nA\tAnn Lee\nB\tBen Okafor\nA\t李明",
        "1,Ann Lee\n2,Ben Okafor\n3,李明",
    ] {
        assert_eq!(students(file), ["Ann Lee", "Ben Okafor", "李明"], "{file}");
        let wide = "\u{feff}".encode_utf16().chain(file.trim_start_matches('\u{feff}').encode_utf16());
        assert_eq!(students(Vec::from_iter(wide.flat_map(u16::to_le_bytes))), students(file));
    }
    for file in [
        "Student,ID,SIS User ID,Section\n    Points Possible,,,\n\"Lee, Ann\",7,0012,A\n\"Last, Ben\",8,0013,A",
        "Opiskelija;Numero\nLee, Ann;0012\nLast, Ben;0013"
            .replace("0012", "s0012")
            .replace("0013", "s0013")
            .as_str(),
    ] {
        assert_eq!(students(file).join("|").replace("(s", "("), "Lee, Ann (0012)|Last, Ben (0013)", "{file}");
    }
    assert_eq!(students("Ann\nAnn\nAnn (2)"), ["Ann", "Ann (2)", "Ann (2) (2)"]);
    for (file, cause) in
        [(&b"Name\n"[..], "a name for each"), (b"Ann\nJos\xe9", "line 2"), (b"PK\x03\x04", "save it as CSV")]
    {
        assert!(Roster::read(file).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn each_student_gets_a_page_on_which_names_stay_text() {
    let names = ["<script>alert(1)</script>", "</metadata> ]]> & “2 stars”", "Max Corner\u{202e}\u{ffff}"];
    let folder = Folder::with(&[("roster", &names.join("\n"))]);
    let options = "puzzle 8 --roster roster --count 2 --seed 1";
    let sheet = folder.run(&format!("{options} --format svg --title <b>Week&3 --key key")).answer();
    assert_eq!(sheet.matches(">&lt;b&gt;Week&amp;3</text>").count(), 3);
    assert_eq!(
        [">Name: ", "class=\"coordinates\"", "</metadata>"].map(|part| sheet.matches(part).count()),
        [3, 6, 1]
    );
    for text in [&sheet, &folder.text("key")] {
        assert!(!["<script", "]]>", "\u{202e}", "\u{ffff}"].iter().any(|part| text.contains(part)));
    }
    let records = folder.run(&format!("{options} --json")).answer();
    let read = |text: &str| {
        queenly::Puzzle::read_labelled(text.as_bytes(), Default::default(), Default::default()).unwrap()
    };
    let (puzzles, labels, _) = read(&sheet);
    assert_eq!(read(&records), (puzzles.clone(), labels.clone(), Vec::new()));
    assert_eq!(read(&folder.run(options).answer()).0, puzzles);
    assert_eq!(Vec::from_iter(labels.iter().step_by(2).map(|label| &label.student.name)), names);
    assert!(puzzles.iter().all(|puzzle| sheet.contains(&format!(">id {}<", puzzle.id()))));
}

#[test]
fn the_number_of_puzzles_on_a_page_can_be_chosen() {
    let folder = Folder::with(&[]);
    for (per_page, pages) in [(1, 20), (3, 7), (20, 1)] {
        let sheet = folder.run(&format!("puzzle 8 --count 20 --format svg --per-page {per_page}")).answer();
        assert_eq!(sheet.matches(">Name: __").count(), pages);
    }
    folder.run("puzzle 8 --format svg --per-page 21").assert_refused("20");
    folder.run("puzzle 8 --per-page 2").assert_refused("--format svg");
}
