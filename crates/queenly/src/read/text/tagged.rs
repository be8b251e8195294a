//! Where a reply has its tagged answer.

use std::ops::Range;

use logos::Logos;

use super::markup::Mark;

/// The inside of the tag or `\boxed{}` that closes last, unless it is a part of the reasoning in `<think>`.
pub(crate) fn last_tagged(text: &str) -> Option<Range<usize>> {
    // Where the open tag's inside starts, and that of each open brace if it is a box.
    let (mut tag, mut braces, mut last) = (None, Vec::new(), None);
    for (mark, span) in Mark::lexer(text).spanned() {
        let start = match (mark.unwrap_or(Mark::Other), &text[span.clone()]) {
            (Mark::AnswerOpens, _) => tag.replace(span.end).and(None),
            (Mark::AnswerCloses, _) => tag.take(),
            (Mark::ReasoningEnds, _) => {
                (tag, last) = (None, None);
                braces.clear();
                None
            }
            (mark @ (Mark::Boxed | Mark::Group), _) | (mark @ Mark::Other, "{") => {
                braces.push((mark == Mark::Boxed).then_some(span.end));
                None
            }
            (Mark::Other, "}") => braces.pop().flatten(),
            _ => None,
        };
        // Words such as "between <answer> and </answer>" only speak of the tag.
        let is_used = |inside: &Range<usize>| {
            !["and", "...", "…", "和", "与"]
                .contains(&text[inside.clone()].trim_matches([' ', '`', '"', '\'']))
        };
        last = start.map(|start| start..span.start).filter(is_used).or(last);
    }
    last
}

/// Where each line after the first starts. They end where the reader ends them.
pub(crate) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}']);
    ends.filter(|&(at, _)| !text[at..].starts_with("\r\n")).map(|(at, end)| at + end.len())
}
