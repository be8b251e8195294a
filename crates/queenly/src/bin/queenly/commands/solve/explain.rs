//! `solve --explain` and `solve --hint`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use queenly::reasoning::{Grade, Hint, Step};
use queenly::write::{Format, Language};
use queenly::{Puzzle, Square};

use super::Args;
use crate::context::Context;
use crate::exit::{self, Answer};
use crate::problems::Problems;

/// The steps for each puzzle, and then its answer.
pub(super) fn explain_each(problems: &Problems, args: &Args, context: &Context) -> Result<Answer> {
    let (language, mut gap) = (language(args, "--explain")?, "");
    problems.each(|problem, label| {
        let puzzle = &*problem.to_puzzle()?;
        let (explanation, mut out) = (puzzle.explain(&context.control)?, io::stdout().lock());
        let answer = if explanation.outcome.is_ok() { Answer::Yes } else { Answer::No };
        if args.output.is_json() {
            writeln!(out, "{}", explanation.to_json_in(language))?;
            return Ok(answer);
        }
        if let Some(title) = label.title() {
            writeln!(out, "{}{title}:", std::mem::replace(&mut gap, "\n"))?;
        }
        print_steps(puzzle, &explanation.steps, args, context)?;
        match (&explanation.outcome, explanation.rated()) {
            (Err(reason), None) => {
                let heading = if language == Language::Chinese { "无解：" } else { "impossible: " };
                exit::say(&format!("{heading}{}", reason.words(language)));
            }
            (_, grade) => writeln!(out, "{}", verdict(grade, language))?,
        }
        if let Ok(board) = &explanation.outcome {
            let mut output = args.output.for_problem(problem, false, context)?;
            output.board(board)?;
            output.finish()?;
        }
        Ok(answer)
    })
}

/// The steps to the next queen, or the player's mistake.
pub(super) fn hint(args: &Args, context: &Context) -> Result<Answer> {
    let language = language(args, "--hint")?;
    let (puzzle, [queens, crosses]) = args.problem.in_play("--hint takes")?;
    let advice = puzzle.hint_with_marks(&queens, &crosses, &context.control)?;
    if args.output.is_json() {
        writeln!(io::stdout(), "{}", advice.to_json_in(language))?;
    } else {
        let mut played = puzzle;
        queens.into_iter().try_for_each(|queen| played.give_queen(queen))?;
        crosses.into_iter().try_for_each(|cross| played.block(cross))?;
        print_steps(&played, &advice.steps, args, context)?;
        writeln!(io::stdout(), "{}", advice.hint.words(language))?;
        if let Hint::Place { square } = advice.hint {
            let heading = if language == Language::Chinese {
                "要看下一条提示，请加上："
            } else {
                "for the next hint, add: "
            };
            context.note(format_args!("{heading}{}", options_after(played, square, &advice.steps)?));
        }
    }
    Ok(if matches!(advice.hint, Hint::Place { .. } | Hint::Solved) { Answer::Yes } else { Answer::No })
}

/// The options that tell the next hint of this one, so that it repeats no step.
fn options_after(mut played: Puzzle, queen: Square, steps: &[Step]) -> Result<String> {
    played.give_queen(queen)?;
    let mut crosses = BTreeSet::from_iter(steps.iter().flat_map(Step::struck));
    if !crosses.is_empty() {
        played.attacked_squares().for_each(|square| _ = crosses.remove(&square));
    }
    let typed = |square: &Square| format!("{},{}", square.row + 1, square.column + 1);
    let crosses = Vec::from_iter(crosses.into_iter().map(typed)).join("/");
    Ok(format!("--queen {}{}{crosses}", typed(&queen), if crosses.is_empty() { "" } else { " --block " }))
}

fn language(args: &Args, option: &str) -> Result<Language> {
    ensure!(args.output.format != Some(Format::Svg), "{option} gives words, which a picture has no room for");
    Ok(args.output.style(Format::Board).language)
}

fn print_steps(puzzle: &Puzzle, steps: &[Step], args: &Args, context: &Context) -> Result<()> {
    // The steps call regions by letters, which a picture or a file of numbers does not show.
    if puzzle.regions().is_some() {
        let mut output = args.output.open(Format::Board, context);
        output.set_puzzle(puzzle);
        output.board(&puzzle.to_board()?)?;
        output.finish()?;
    }
    let (language, mut out) = (args.output.style(Format::Board).language, io::stdout().lock());
    for (number, step) in (1..).zip(steps) {
        writeln!(out, "{number:>2}. {}", step.words(language))?;
    }
    Ok(())
}

fn verdict(grade: Option<Grade>, language: Language) -> String {
    let grade = grade.map(|grade| (grade.difficulty().name(language), grade.level(), grade.score()));
    match (grade, language) {
        (Some((name, level, score)), Language::Chinese) => {
            format!("难度：{name}\n等级：{level}（共 5 级），评分 {score:.3}")
        }
        (Some((name, level, score)), _) => {
            format!("Difficulty: {name}\nLevel: {level} of 5, score {score:.3}")
        }
        (None, Language::Chinese) => "解不止一个。这是其中之一：".into(),
        (None, _) => "There is more than one solution. This is one:".into(),
    }
}
