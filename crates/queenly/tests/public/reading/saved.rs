//! Files as people and programs save them, in `tests/data/saved`.

use crate::common::{data, queenly};

#[test]
fn saved_files_get_their_answers_or_a_line_and_a_cause() {
    let (table, mut refused) = (std::fs::read_to_string(data("saved/expected.tsv")).unwrap(), Vec::new());
    for row in table.lines().skip(1) {
        let [file, arguments, exit, output, may_refuse] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let name = file.split('.').next().unwrap();
        let run = queenly(&format!("{} saved/{file}", arguments.replace(name, &format!("saved/{name}"))));
        if run.code == 2 && may_refuse == "yes" {
            assert!(run.stderr.contains(&format!("{file}: line ")), "{}", run.stderr);
            refused.push(name);
        } else {
            let printed = if output == "-" { "-".into() } else { run.stdout.trim().replace('\n', "; ") };
            assert_eq!([&run.code.to_string(), &printed], [exit, output], "{file}: {}", run.stderr);
        }
    }
    assert_eq!(refused, ["size-then-pairs", "in-play", "walls-output", "walls-input", "cell-lists"]);
}
