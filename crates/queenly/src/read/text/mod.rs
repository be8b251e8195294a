//! Bytes to plain lines, each with at most one row of a board. Nothing here knows what a queen is.
//!
//! ```text
//! bytes ─ source ─> clean lines ─ objects ─> no JSON objects ─ markup ─> no tags or LaTeX ─ brackets ─> a row a line
//! ```

mod brackets;
pub(super) mod bulk;
pub(super) mod html;
pub(super) mod literal;
mod markup;
mod objects;
pub(super) mod source;
pub(super) mod tagged;

pub(crate) use objects::drop_rating;
use std::collections::VecDeque;
use std::io::Read;

use self::markup::Markup;
use self::source::Source;
use crate::Result;
use crate::read::Cause;

/// A line of the file, a part of one, or several that a bracket holds together.
#[derive(Clone, Default)]
pub(super) struct Text {
    /// Where it starts, from 1.
    pub(super) line: u64,
    pub(super) text: String,
    /// It comes from a JSON object.
    pub(super) is_member: bool,
    /// What stands here in place of text.
    pub(super) sign: Option<Sign>,
}

#[derive(Clone)]
pub(super) enum Sign {
    /// `<answer>`, which must hold the answer, or `\boxed{`, which may.
    AnswerOpens {
        is_tag: bool,
    },
    AnswerCloses,
    /// `</think>`.
    ReasoningEnds,
    /// The end of a list of lists or of an object, which no board runs past.
    GroupCloses,
    Fault(Cause),
}

impl Text {
    /// Other text from the same place.
    fn with(&self, text: impl Into<String>) -> Self {
        Self { line: self.line, text: text.into(), is_member: self.is_member, sign: None }
    }

    fn with_sign(&self, sign: Sign) -> Self {
        Self { sign: Some(sign), ..self.with("") }
    }
}

/// The stages, each with the lines that it has made and the next has not taken.
pub(super) struct Texts<R> {
    pub(super) source: Source<R>,
    clean: VecDeque<Text>,
    members: VecDeque<Text>,
    markup: Markup,
    plain: VecDeque<Text>,
    rows: VecDeque<Text>,
    /// The line on which the last text ends.
    pub(super) last_line: u64,
}

impl<R: Read> Texts<R> {
    pub(super) fn new(source: Source<R>) -> Self {
        let [clean, members, plain, rows] = Default::default();
        Self { source, clean, members, markup: Markup::default(), plain, rows, last_line: 0 }
    }

    pub(super) fn next(&mut self) -> Result<Option<Text>> {
        while self.rows.is_empty() {
            let Some(first) = self.next_plain()? else { break };
            self.last_line = first.line;
            if !first.text.contains(['[', '(', '{', ';', '/', '"', '\'', ']', ')', '.', '_']) {
                return Ok(Some(first));
            }
            let (joined, unused) = brackets::join(first, || self.next_plain())?;
            unused.into_iter().rev().for_each(|text| self.plain.push_front(text));
            self.last_line += joined.text.matches('\n').count() as u64;
            if joined.sign.is_some() {
                return Ok(Some(joined));
            }
            brackets::split(joined, &mut self.rows);
        }
        Ok(self.rows.pop_front())
    }

    fn next_plain(&mut self) -> Result<Option<Text>> {
        while self.plain.is_empty() {
            match self.next_member()? {
                Some(text) => self.markup.strip(text, &mut self.plain),
                None => return Ok(self.markup.finish()),
            }
        }
        Ok(self.plain.pop_front())
    }

    fn next_member(&mut self) -> Result<Option<Text>> {
        if self.members.is_empty() {
            let Self { source, clean, members, .. } = self;
            let mut next = || clean.pop_front().map_or_else(|| source.next(), |text| Ok(Some(text)));
            let Some(first) = next()? else { return Ok(None) };
            if !first.text.contains('{') {
                return Ok(Some(first));
            }
            objects::open(first, next, members)?.into_iter().rev().for_each(|text| clean.push_front(text));
        }
        Ok(self.members.pop_front())
    }
}
