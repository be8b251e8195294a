//! A JSON object among answers becomes a line `key: value` for each member, which is read as any other line is.

use std::collections::VecDeque;

use logos::Logos;

use super::literal::{Code, DEEPEST, Literal, Node};
use super::{Sign, Text};
use crate::Result;
use crate::read::vocabulary::Senses;

/// Opens the objects that start on a line, and returns the lines that it took and did not use.
pub(super) fn open(
    first: Text,
    mut next: impl FnMut() -> Result<Option<Text>>,
    out: &mut VecDeque<Text>,
) -> Result<Vec<Text>> {
    let (mut text, mut taken) = (first.text.clone(), Vec::<Text>::new());
    // Where each line that was taken starts in the text, and how much of the text is done with.
    let (mut starts, mut done, mut line) = (Vec::new(), 0, first.line);
    while let Some(start) =
        text[done..starts.first().copied().unwrap_or(text.len())].find('{').map(|at| done + at)
    {
        let mut depth = depth_of(&text[start..], 0);
        while (1..=DEEPEST).contains(&depth) && is_object(&text[start..]) != Some(false) {
            let Some(more) = next()? else { break };
            depth = depth_of(&more.text, depth);
            if more.line > taken.last().map_or(line, |last| last.line) {
                text.push('\n');
            }
            starts.push(text.len());
            text.push_str(&more.text);
            taken.push(more);
        }
        let parsed = (is_object(&text[start..]) == Some(true)).then(|| Literal::parse(&text[start..], line));
        let Some(Ok((literal, length))) = parsed else { break };
        push(&text[done..start], line, out);
        flatten("", literal.root(), out);
        done = start + length;
        line = taken.last().map_or(line, |last| last.line);
        (starts, taken) = Default::default();
    }
    let rest = text[done..starts.first().copied().unwrap_or(text.len())].trim_end_matches('\n');
    if done == 0 {
        out.push_back(first)
    } else {
        push(rest, line, out)
    }
    Ok(taken)
}

fn push(text: &str, line: u64, out: &mut VecDeque<Text>) {
    if text.contains(|character| !", ".contains(character)) {
        out.push_back(Text { line, text: text.into(), is_member: true, sign: None });
    }
}

/// How many brackets are open after this text, or 0 as soon as none is.
fn depth_of(text: &str, mut depth: usize) -> usize {
    for code in Code::lexer(text) {
        match code {
            Ok(Code::Open) => depth += 1,
            Ok(Code::Close) if depth <= 1 => return 0,
            Ok(Code::Close) => depth -= 1,
            _ => {}
        }
    }
    depth
}

/// Whether a brace is followed by a name and a colon, if there is enough text to tell.
fn is_object(text: &str) -> Option<bool> {
    let lexemes = Code::lexer(text).spanned().map(|(code, span)| (code, &text[span]));
    let mut lexemes = lexemes.filter(|&(code, slice)| code != Ok(Code::Comment) && slice != "\n").skip(1);
    Some(matches!(lexemes.next()?.0, Ok(Code::String | Code::Name)) && lexemes.next()?.1 == ":")
}

/// A `level` beside a `score` says how hard a puzzle is. Alone, it is the puzzle's number.
pub(crate) fn drop_rating(members: &mut Vec<(String, Node)>) {
    if members.iter().any(|(key, _)| key.eq_ignore_ascii_case("score")) {
        members.retain(|(key, _)| !key.eq_ignore_ascii_case("level"));
    }
}

fn flatten(key: &str, node: Node, out: &mut VecDeque<Text>) {
    let place = Text { line: node.line(), is_member: true, ..Text::default() };
    let has = |key: &str, senses| Senses::of_key(key).has(senses);
    if let Some(mut members) = node.members() {
        let names = |senses| members.iter().any(|(key, value)| has(key, senses) && value.scalar().is_some());
        if names(Senses::ROW) && names(Senses::COLUMN) {
            let member =
                |(key, value): &(String, Node)| format!("{key}: {}, ", value.scalar().unwrap_or_default());
            return out.push_back(place.with(members.iter().map(member).collect::<String>()));
        }
        drop_rating(&mut members);
        // A record with a prompt has its solution again, as the answer that the prompt asks for.
        if ["prompt", "answer"].iter().all(|wanted| members.iter().any(|(key, _)| key == wanted)) {
            members.retain(|(key, _)| key != "solution");
        }
        // Beside its answer, the question is not one. A size or a number holds for the whole object, and of the
        // rest the answer comes last.
        let has_answer = members.iter().any(|(key, _)| has(key, Senses::REPLY));
        let is_number = |value: &Node| value.json.parse::<u32>().is_ok();
        members.retain(|(key, value)| {
            !(has_answer && has(key, Senses::TASK) && !has(key, Senses::REPLY)) || is_number(value)
        });
        members.sort_by_key(|(key, value)| {
            let is_serial =
                has(key, Senses::TASK | Senses::SERIAL) && !has(key, Senses::REPLY) && is_number(value);
            (!has(key, Senses::SIZE) && !is_serial, key.ends_with("answer"))
        });
        members.into_iter().for_each(|(key, value)| flatten(&key, value, out));
        out.push_back(place.with_sign(Sign::GroupCloses));
    } else if let Some(items) = node.items().filter(|_| node.json.contains(['{', '\\'])) {
        items.for_each(|item| flatten(key, item, out));
        out.push_back(place.with_sign(Sign::GroupCloses));
    } else {
        let value = node.scalar().unwrap_or_else(|| node.json.replace('\n', " "));
        let is_lacking = matches!(&value[..], "null" | "[]" | "");
        match value.contains('\n') {
            _ if is_lacking && !has(key, Senses::REPLY) => {}
            _ if is_lacking => out.push_back(place.with("[]")),
            true => out.extend(value.lines().map(|line| place.with(line))),
            false => out.push_back(place.with(format!("{}: {value}", key.replace('_', " ")))),
        }
    }
}
