//! The last answer of a long reply, without reading all the reasoning above it.
//!
//! The reader takes a millisecond for 2 kB of a model's prose. So an ending of the text is read first, and its answer
//! stands if no word above could outrank it or change its meaning.

use super::mark::{Mark, MarkedBoard};
use super::marker::{Marker, Scope};
use crate::Result;
use crate::read::{Origin, last_tagged, line_starts};

/// A shorter text is read whole.
const SHORTEST: usize = 400;

impl Marker<'_> {
    /// As [`mark`](Self::mark), and much faster for the [last](Scope::Last) answer of a long text. The notes and
    /// the board's number may then leave out what stands above that answer.
    pub fn mark_text(&self, text: &str) -> Result<(Mark, Vec<MarkedBoard>)> {
        let is_worth_it = self.scope == Scope::Last && text.len() >= SHORTEST && self.checker.shape.is_some();
        if is_worth_it && !self.is_tagged && !self.options.strict {
            for (start, is_clean) in starts(text) {
                let (above, ending) = text.split_at(start);
                let (mut mark, mut boards) = self.mark(ending.as_bytes())?;
                if let [last] = &mut boards[..]
                    && mark.unreadable.is_none()
                    && (is_clean || is_whole(last))
                    && stands(last, &ending[last.span(ending)], &Above::of(above))
                {
                    mark.move_down(last, line_starts(above).count() as u64);
                    return Ok((mark, boards));
                }
            }
        }
        self.mark(text.as_bytes())
    }
}

/// Where an ending may start: at the last tag, and then at sentences ever further from the end. With each, whether it
/// is sure to cut no board in two, as one that places a queen could.
fn starts(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let tag = last_tagged(text).and_then(|inside| text[..inside.start].rfind(['<', '[', '\\']));
    let has_data = |text: &str| text.contains(|it: char| it.is_ascii_digit() || it == 'Q');
    let (mut end, mut length) = (text.len(), 0);
    let sentences = text.split_inclusive('\n').rev().filter_map(move |line| {
        end -= line.len();
        let is_sentence =
            |&(at, _): &(usize, &str)| line[at + 2..].starts_with(|it: char| it.is_uppercase() && it != 'Q');
        let sentence = line.rmatch_indices(". ").find(is_sentence).map_or(0, |(at, _)| at + 2);
        let words =
            line[sentence..].split(' ').filter(|word| word.len() > 1 && word.contains(char::is_lowercase));
        let start = end + sentence;
        let is_due = text.len() - start > 3 * length && words.count() > 1 && has_data(&text[start..]);
        length = if is_due { text.len() - start } else { length };
        is_due.then(|| (start, !has_data(line) && !line.contains(['[', '(', '{'])))
    });
    let is_above_tag = move |&(start, _): &(usize, bool)| tag.is_none_or(|tag| start < tag);
    let sentences = sentences.filter(is_above_tag).take_while(|&(start, _)| start > text.len() / 3);
    tag.map(|tag| (tag, true)).into_iter().chain(sentences)
}

/// Whether no part of a board can stand in the sentences above it.
fn is_whole(marked: &MarkedBoard) -> bool {
    match marked.origin {
        Origin::List { .. } => true,
        Origin::Grid => marked.last_line - marked.line + 1 >= marked.board.height().into() && marked.line > 1,
        _ => false,
    }
}

/// What the text above an ending may say. Each is true in any doubt.
#[derive(Default)]
struct Above {
    calls_final: bool,
    calls_answer: bool,
    states_base: bool,
    states_order: bool,
    is_open: bool,
}

impl Above {
    fn of(text: &str) -> Self {
        let (mut above, mut before) = (Self::default(), &b""[..]);
        for word in
            text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
        {
            let is = |word: &[u8], any: &[&str]| {
                any.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word))
            };
            let is_answer = is(word, &["answer", "ans", "finalanswer"]);
            above.calls_answer |= is_answer;
            above.calls_final |= is(word, &["boxed"])
                || (is_answer || is(word, &["solution", "board"]))
                    && is(before, &["final", "corrected", "correct", "revised", "updated"]);
            above.states_base |= is(word, &["based", "indexed", "base", "indexing"]);
            above.states_order |= is(word, &["row", "rows", "r", "y", "rank", "first"])
                && is(before, &["column", "columns", "col", "cols", "c", "x", "file"]);
            before = if is(word, &["the", "then", "and"]) { before } else { word };
        }
        above.calls_final |= text.contains('案') || last_tagged(text).is_some();
        above.states_order |= text.contains('列');
        above.is_open = text.matches('{').count() != text.matches('}').count();
        above
    }
}

/// Whether the answer of an ending, which is written so, is that of the whole text.
fn stands(marked: &MarkedBoard, written: &str, above: &Above) -> bool {
    let board = &marked.board;
    // Only one base puts a queen in the last column.
    let has_base = !above.states_base || board.queens().any(|queen| queen.column + 1 == board.width());
    let is_clear = match marked.origin {
        Origin::Grid => written.contains(['Q', '1']),
        Origin::List { .. } => has_base,
        _ => has_base && !above.states_order,
    };
    is_clear && !above.is_open && (marked.is_final || !above.calls_final && !above.calls_answer)
}
