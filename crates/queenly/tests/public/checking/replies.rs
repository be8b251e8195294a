//! The replies of language models: prompts, tags, and where an answer stands.

use queenly::Control;
use queenly::check::{Checker, Marker, Scope};
use queenly::write::Language;

use crate::variants::reference::all_cases;

#[test]
fn under_any_rules_the_answer_that_a_prompt_asks_for_scores_1() {
    let (control, mut failures, mut solved) = (Control::new().with_threads(1), Vec::new(), 0);
    for (case, language) in
        all_cases().into_iter().step_by(3).zip([Language::English, Language::Chinese].into_iter().cycle())
    {
        let puzzle = case.variant();
        let solution = puzzle.solve(&control).unwrap().solution().map(queenly::Board::from);
        let answer = puzzle.prompt_answer(solution.as_ref(), language);
        let echo = format!("{}\n\n{answer}", puzzle.prompt(language).unwrap());
        let marker = Marker::new(Checker::for_puzzle(&puzzle)).control(&control);
        for (marker, reply) in [(marker.clone().tagged(true), &echo), (marker.scope(Scope::Last), &answer)] {
            let (mark, _) = marker.mark(reply.as_bytes()).unwrap();
            failures.extend((mark.score() < 1.0).then(|| format!("{puzzle}\n{answer}\n{mark}")));
        }
        solved += usize::from(solution.is_some());
    }
    assert!(
        failures.is_empty(),
        "{} such as:\n{}",
        failures.len(),
        failures[..failures.len().min(20)].join("\n")
    );
    assert!(solved > 500, "{solved}");
}

#[test]
fn a_prompt_states_what_its_puzzle_has() {
    for (file, words) in [
        (r#"{"n": 5, "rules": "toroidal"}"#, "wrap around"),
        (r#"{"n": 9, "stars": 2}"#, "Have 2 queens in each row and column. No two may touch"),
        (r#"{"n": 4, "walls": [[0, 1]], "place": 5}"#, ". W . .\n"),
        (r#"{"n": 4, "diags": [[1, 1]]}"#, ". # . .\n# . . .\n"),
        ("AABB\nACCB\nDDCB\nDDDB", "A C C B\n"),
    ] {
        let prompt = file.parse::<queenly::Puzzle>().unwrap().prompt(Language::English).unwrap();
        assert!(prompt.contains(words), "{prompt}");
    }
}

#[test]
fn only_the_last_tag_outside_the_reasoning_is_judged() {
    for (reply, verdict) in [
        ("2 4 1 3", "unreadable"),
        ("Final answer: 2 4 1 3", "unreadable"),
        ("<answer>2 4 1 3", "unreadable"),
        ("<answer></answer> 2 4 1 3", "unreadable"),
        ("<think><answer>2 4 1 3</answer></think> I give up.", "unreadable"),
        ("<answer>2 4 1 3</answer> or <answer>1 2 3 4</answer>", "wrong"),
        ("<answer>1 2 3 4</answer>\nFinal answer: 2 4 1 3", "wrong"),
        ("<answer>no solution</answer>", "wrong"),
        ("n = 5\n[1, 2,\n\0 I use <answer> tags: <ANSWER>2 4 1 3</ANSWER> in <answer> tags", "right"),
        ("So $\\boxed{\\text{[1, 3, 0, 2]}}$, not 1 2 3 4.", "right"),
    ] {
        let (mark, _) = Marker::new(Checker::for_size(4)).tagged(true).mark(reply.as_bytes()).unwrap();
        assert_eq!(mark.verdict(), verdict, "{reply}: {mark}");
    }
}

#[test]
fn a_board_knows_where_it_stood() {
    for (before, board, after) in [
        ("Try 1 2 3 4.\r\nNo.\r\n\r\n  ", ".Q..\r\n...Q\r\nQ...\r\n..Q.", "\r\n\r\nDone."),
        ("Voilà: <answer> ", "2 4 1 3", " </answer> là"),
        ("<answer>\n", ". Q . .\n. . . Q\nQ . . .\n. . Q .", "\n</answer>"),
        ("1 2 3 4\n", "[1,\n3,\n0,\n2]", "\nThat is all."),
        ("Here:\n", "Row 1: 2\nRow 2: 4\nRow 3: 1\nRow 4: 3", "\n\nBye"),
    ] {
        let text = [before, board, after].concat();
        for is_tagged in [false, before.contains('<')] {
            let marker = Marker::new(Checker::for_size(4)).scope(Scope::Last).tagged(is_tagged);
            let (_, boards) = marker.mark(text.as_bytes()).unwrap();
            assert_eq!(&text[boards[0].span(&text)], board);
        }
    }
}

#[test]
fn a_long_reply_gets_the_same_answer_from_its_ending_as_from_all_of_it() {
    let parts = [
        "Let me think about it once more. There are some rows to fill, and no two queens may attack each other.\n",
        "Checking (1,2) against (3,4): they share a diagonal, so that cannot be.\n",
        "I will count in a 0-indexed way.\n",
        "Each pair below is (column, row).\n",
        "The final answer is:\n",
        "Answer: ",
        "So we get this. ",
        "The queen of row 3 is safe in column 1. ",
        "Put a queen in row 1, column 2.\nPut a queen in row 2, column 4.\nPut a queen in row 3, column 1.\nPut a queen in row 4, column 3.\n",
        "<think>",
        "</think>\n",
        "\n",
        "[1, 3, 0, 2]\n",
        "[1, 2, 3, 1]\n",
        "(1,2) (2,4) (3,1) (4,3)\n",
        "Row 1: column 3\nRow 2: column 1\nRow 3: column 4\nRow 4: column 2\n",
        "Q . . .\n\n. . Q .\n\n. . . Q\n\n. Q . .\n",
        "<answer>3 1 4 2</answer>\n",
        "$\\boxed{[0, 1, 2, 3]}$\n",
        "There is no solution.\n",
    ];
    let (mut random, marker) =
        (fastrand::Rng::with_seed(3), Marker::new(Checker::for_size(4)).scope(Scope::Last));
    let mut shortened = 0;
    for _ in 0..600 {
        let text = parts[0].repeat(4)
            + &String::from_iter((0..random.usize(1..9)).map(|_| *random.choice(&parts).unwrap()));
        let text = format!("Step 1 of 2, then\n{text}");
        let [quick, whole] = [marker.mark_text(&text), marker.mark(text.as_bytes())].map(Result::unwrap);
        shortened += usize::from(quick.0.notes != whole.0.notes);
        let [quick, whole] = [quick, whole]
            .map(|(mark, mut boards)| (mark.verdict(), boards.pop().map(|it| (it.board, it.line))));
        assert_eq!(quick, whole, "{text}");
    }
    assert!(shortened > 100, "{shortened}");
}
