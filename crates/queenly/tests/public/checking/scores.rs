//! Partial credit, held against its rule as the manual words it.

use queenly::check::{Checker, Marker, Scope};
use queenly::{Control, Place, Puzzle, Symmetry};

use crate::variants::reference::{Case, Queens, all_cases};

fn by_the_rule(case: &Case, queens: &Queens) -> f64 {
    if case.is_solved_by(queens) {
        return 1.0;
    }
    let added: Queens = queens.iter().filter(|queen| !case.given.contains(queen)).copied().collect();
    let mut all = [&added[..], &case.given].concat();
    all.sort_unstable();
    all.dedup();
    let (stars, given) = (case.rules.stars as usize, all.len() - added.len());
    let region = |(row, column): (i64, i64)| Some(case.regions.as_ref()?[row as usize][column as usize]);
    let is_safe = |&&queen: &&(i64, i64)| {
        let fits = |is_beside: &dyn Fn((i64, i64)) -> bool| {
            stars == 1 || all.iter().filter(|&&it| is_beside(it)).count() <= stars
        };
        !case.blocked.contains(&queen)
            && all.iter().all(|&other| other == queen || !case.attacks(queen, other))
            && fits(&|other| other.0 == queen.0)
            && fits(&|other| other.1 == queen.1)
            && fits(&|other| region(queen).is_some() && region(other) == region(queen))
            && (case.rules.symmetry == Symmetry::None
                || all.contains(&(case.height - 1 - queen.0, case.width - 1 - queen.1)))
    };
    let wanted = match case.rules.place {
        Place::Exactly(queens) => (queens as usize).saturating_sub(given),
        Place::Any => added.len(),
        _ => (case.height.min(case.width) as usize * stars).saturating_sub(given),
    };
    let safe = added.iter().filter(is_safe).count().min(wanted);
    let left_out = all.len() - queens.len();
    safe as f64 / (added.len().max(wanted) + left_out).max(safe + 1) as f64
}

#[test]
fn random_boards_under_any_rules_get_the_score_of_the_rule() {
    let (mut random, mut partial) = (fastrand::Rng::with_seed(1), 0);
    for case in all_cases() {
        let (puzzle, rules) = (case.variant(), case.rules);
        if rules.place == Place::Most || rules.symmetry == Symmetry::QuarterTurn {
            continue;
        }
        let squares = (0..case.height).flat_map(|row| (0..case.width).map(move |column| (row, column)));
        let bare = Case { blocked: Vec::new(), ..case.clone() }.variant();
        let has_ground =
            |&(row, column): &(i64, i64)| !bare.forbids(queenly::Square::new(row as u32, column as u32));
        if !case.given.iter().all(has_ground) {
            continue;
        }
        for odds in [3, 6, 12] {
            let queens: Queens =
                squares.clone().filter(has_ground).filter(|_| random.u8(..odds) == 0).collect();
            let (checker, board) = (Checker::for_puzzle(&puzzle), case.board(&queens));
            let score = checker.score(&board, &checker.check(&board));
            assert_eq!(score, by_the_rule(&case, &queens), "{case:?} {queens:?}");
            partial += usize::from(score > 0.0 && score < 1.0);
        }
    }
    assert!(partial > 500, "{partial}");
}

#[test]
fn a_table_of_columns_gets_the_same_scores() {
    let mut random = fastrand::Rng::with_seed(2);
    for given in [vec![], vec![(0, 1)]] {
        let case = Case { given, ..Case::empty(6, 6, Default::default(), None) };
        let (puzzle, columns) = (case.variant(), Vec::from_iter((0..6000).map(|_| random.i32(-1..6))));
        let scores = Checker::for_puzzle(&puzzle).score_all(&columns, 6, &Control::new()).unwrap();
        for (board, found) in columns.chunks(6).zip(scores) {
            let queens =
                (0..).zip(board).filter(|it| *it.1 >= 0).map(|(row, &at)| (row, at.into())).collect();
            assert_eq!(found.score, by_the_rule(&case, &queens), "{board:?}");
        }
    }
}

fn score(puzzle: &str, scope: Scope, answer: &str) -> f64 {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    Marker::new(Checker::for_puzzle(&puzzle)).scope(scope).mark(answer.as_bytes()).unwrap().0.score()
}

#[test]
fn no_queens_and_too_many_earn_nothing() {
    let puzzle = ".Q..\n....\n....\n....";
    for (answer, expected) in [
        ("2 4 1 3", 1.0),
        ("....\n....\n....\n....", 0.0),
        (puzzle, 0.0),
        ("QQQQ\nQQQQ\nQQQQ\nQQQQ", 0.0),
        ("no solution", 0.0),
        ("hello", 0.0),
        (".Q..\n...Q\nQ...\n....", 2.0 / 3.0),
        ("....\n...Q\nQ...\n..Q.", 0.75),
        ("2 4 1 3 9 9", 0.6),
        (".Q..\n...Q\nQ...\n..Q.\n....", 0.75),
        ("2 4 1 3\n2 2 2 2", 0.5),
    ] {
        assert_eq!(score(puzzle, Scope::Each, answer), expected, "{answer}");
    }
    assert_eq!(score(r#"{"n": 4, "place": 2}"#, Scope::Each, ".Q..\n...Q\nQ...\n..Q."), 0.5);
    assert_eq!(score("4", Scope::All, "2 4 1 3"), 0.5);
    assert_eq!(score("4", Scope::All, "2 4 1 3\n3 1 4 2\n2 4 1 3\n1 2 3 4"), 0.5);
}

#[test]
fn a_board_that_stops_short_is_wrong_in_every_form() {
    let columns = [0, 4, 7, 5, 2];
    let rows = |[empty, queen, gap]: [&str; 3]| {
        columns.map(|column| {
            (0..8).map(|at| if at == column { queen } else { empty }).collect::<Vec<_>>().join(gap)
        })
    };
    let mut forms = Vec::from(
        [
            "1 5 8 6 3",
            "[0, 4, 7, 5, 2]",
            "15863",
            "1\n5\n8\n6\n3",
            "a8 e7 h6 f5 c4",
            "Q7/4Q3/7Q/5Q2/2Q5",
            "(1,1) (2,5) (3,8) (4,6) (5,3)",
        ]
        .map(String::from),
    );
    for cells in
        [[".", "Q", ""], ["_", "Q", " "], ["0", "1", " "], ["0", "1", ""], ["", "Q", ","], ["-", "*", " "]]
    {
        forms.push(rows(cells).join("\n"));
    }
    forms.push(format!("{:?}", rows([".", "Q", ""])));
    forms.push(format!("[[{}]]", rows(["0", "1", ","]).join("],[")));
    forms.push(format!("| {} |", rows([" ", "Q", " | "]).join(" |\n| ")));
    forms.push(rows([".", "Q", ""]).join("\n") + "\n....");
    for (form, scope) in forms.iter().flat_map(|form| [(form, Scope::Each), (form, Scope::Last)]) {
        let (mark, boards) = Marker::new(Checker::for_size(8)).scope(scope).mark(form.as_bytes()).unwrap();
        assert_eq!((mark.verdict(), mark.score()), ("wrong", 0.625), "{form}\n{mark}");
        assert_eq!(boards[0].report.empty_rows.listed, [5, 6, 7], "{form}");
    }
}
