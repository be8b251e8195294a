//! Takes Markdown, LaTeX, tags and the prefixes of logs off a line, and keeps what they say about answers and cells.

use std::collections::VecDeque;

use logos::Logos;

use super::{Sign, Text};
use crate::read::Cause;

#[derive(Logos, Clone, Copy, PartialEq)]
pub(super) enum Mark {
    #[regex(r"(?i)<(final_?)?(answer|solution)>|\[answer\]")]
    AnswerOpens,
    #[regex(r"(?i)</(final_?)?(answer|solution)>|\[/answer\]")]
    AnswerCloses,
    #[regex(r"(?i)</think(ing)?>")]
    ReasoningEnds,
    #[regex(r"(?i)<(svg|img) ")]
    Picture,
    #[regex(r"(?i)<t[dh]( [^<>]*)?>")]
    Cell,
    #[regex(r"(?i)<tr( [^<>]*)?>")]
    RowOpens,
    #[regex(r"(?i)</tr>")]
    RowCloses,
    #[regex(r"(?i)<br ?/?>|</(p|li|div)>")]
    #[token(r"\\")]
    #[token(r"\n")]
    LineEnd,
    #[token(r"\boxed{")]
    Boxed,
    #[regex(r"\\(text[a-z]*|math[a-z]*|mbox)\{|_\{")]
    Group,
    #[regex(r"(\\left ?[\[(])?\\begin\{[a-zA-Z*]+\}(\{([^{}]|\{[^{}]*\})*\})?")]
    Begin,
    #[regex(r"\\end\{[a-zA-Z*]+\}(\\right ?[\])])?")]
    End,
    #[regex(r"</?[a-zA-Z][a-zA-Z_]+[1-6]?/?>|</?[abipu]>|<(table|span|div|p|pre|code) [^<>]*>")]
    #[regex(r"```+[a-z]*|`|\$+|\\(left|right|hline|centering|[bB]ig+)")]
    Nothing,
    #[regex(r"\\([\[\]() ,;!]|q?quad|phantom\{[^{}]*\})|&nbsp;")]
    Space,
    #[regex(r"\\[a-mo-zA-Z][a-zA-Z]*|\\[{}_#%]", priority = 1)]
    Command,
    #[regex(r"[A-Za-z0-9 ,.]+")]
    #[regex(r"[^A-Za-z0-9 ,.]", priority = 0)]
    Other,
}

/// The date, the time, the names and the level that start a line of a log, or Markdown's mark of a quotation.
#[derive(Logos, PartialEq)]
enum Log {
    #[regex(r"\[?[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?Z?\]? ")]
    #[regex(r"\[[0-9]{2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?\] ")]
    #[regex(r"(- [a-z_.]+ - )?\[?(TRACE|DEBUG|INFO|WARN|WARNING|ERROR)\]?(:[a-z_.]+:|:? | - )")]
    #[token("> ")]
    Prefix,
}

/// What is open from one line to the next.
#[derive(Default)]
pub(super) struct Markup {
    /// For each open brace, the mark that opened it.
    braces: Vec<Mark>,
    is_in_latex_table: bool,
    /// A row of an HTML table, which may take several lines.
    row: Option<Text>,
}

impl Markup {
    pub(super) fn strip(&mut self, mut text: Text, out: &mut VecDeque<Text>) {
        let mut log = Log::lexer(&text.text);
        let prefix = std::iter::from_fn(|| log.next()?.ok().map(|_| log.span().end)).last();
        text.text.drain(..prefix.unwrap_or(0));
        // An item of YAML.
        if let Some(item) = text.text.trim_start().strip_prefix("- ")
            && (item.starts_with('[') || item.len() > 3 && item.bytes().all(|byte| byte.is_ascii_uppercase()))
        {
            text.text = item.into();
        }
        if text.text.contains("**") {
            text.text = without_bold(&text.text);
        }
        let is_open = !self.braces.is_empty() || self.is_in_latex_table || self.row.is_some();
        let has_marks = text.text.contains(['<', '\\', '`', '$', '{']) || text.text.contains("ANSWER]");
        if text.sign.is_some() || !is_open && !has_marks {
            return out.push_back(text);
        }
        let (mut lexer, mut is_in_row) = (Mark::lexer(&text.text), self.row.is_some());
        let mut line = self.row.take().unwrap_or_else(|| text.with(""));
        let before = out.len();
        while let Some(mark) = lexer.next() {
            let (mark, slice) = (mark.unwrap_or(Mark::Other), lexer.slice());
            let mut end_line = |markup: &Self, sign: Option<Sign>| {
                markup.push(std::mem::replace(&mut line, text.with("")), out);
                out.extend(sign.map(|sign| text.with_sign(sign)));
            };
            match (mark, slice) {
                (Mark::AnswerOpens, _) => end_line(self, Some(Sign::AnswerOpens { is_tag: true })),
                (Mark::AnswerCloses, _) => end_line(self, Some(Sign::AnswerCloses)),
                (Mark::ReasoningEnds, _) => end_line(self, Some(Sign::ReasoningEnds)),
                (Mark::Boxed, _) => end_line(self, Some(Sign::AnswerOpens { is_tag: false })),
                (Mark::Picture, _) => end_line(self, Some(Sign::Fault(Cause::Picture))),
                (Mark::LineEnd | Mark::Begin | Mark::End | Mark::RowOpens, _) => end_line(self, None),
                (Mark::RowCloses, _) => {
                    line.text.push('|');
                    self.push(std::mem::replace(&mut line, text.with("")), out);
                }
                (Mark::Cell, _) => line.text.push('|'),
                (Mark::Other, "}") => match self.braces.pop() {
                    Some(Mark::Boxed) => end_line(self, Some(Sign::AnswerCloses)),
                    Some(Mark::Group) => {}
                    _ => line.text.push('}'),
                },
                (Mark::Space, _) => line.text.push(' '),
                (Mark::Command, _) => line.text.push_str(command(&slice[1..])),
                (Mark::Other, _) => line.text.push_str(slice),
                (Mark::Group | Mark::Nothing, _) => {}
            }
            match mark {
                Mark::Boxed | Mark::Group => self.braces.push(mark),
                Mark::Other if slice == "{" && !self.braces.is_empty() => self.braces.push(mark),
                Mark::Begin | Mark::End => self.is_in_latex_table = mark == Mark::Begin,
                Mark::RowOpens | Mark::RowCloses => is_in_row = mark == Mark::RowOpens,
                _ => {}
            }
        }
        match is_in_row {
            true => self.row = Some(line),
            // A fence or the like ends a board as a blank line does.
            false if out.len() == before && line.text.trim().is_empty() && !self.is_in_latex_table => {
                out.push_back(line)
            }
            false => self.push(line, out),
        }
    }

    /// A row that was never closed.
    pub(super) fn finish(&mut self) -> Option<Text> {
        self.row.take()
    }

    fn push(&self, mut line: Text, out: &mut VecDeque<Text>) {
        if self.is_in_latex_table && line.text.contains('&') {
            line.text = format!("|{}|", line.text.replace('&', "|"));
        }
        out.extend(Some(line).filter(|line| !line.text.trim().is_empty()));
    }
}

/// The plain text for a command of LaTeX.
fn command(name: &str) -> &str {
    match name {
        "cdot" | "square" | "Box" | "circ" => ".",
        "times" => "x",
        "to" | "rightarrow" | "mapsto" | "Rightarrow" => "->",
        "langle" => "<",
        "rangle" => ">",
        "bullet" | "symqueen" | "queen" => "Q",
        _ => name,
    }
}

/// Stars in pairs go, unless the line could be a row of a grid that is drawn with them.
fn without_bold(text: &str) -> String {
    let is_paired = text.matches("**").count().is_multiple_of(2) && !text.contains("***");
    let has_word = text.contains(|character: char| character.is_alphanumeric() && character != 'Q');
    let is_wrapped =
        text.starts_with("**") && text.trim_end().ends_with("**") && text.contains(['.', '_', '-']);
    let is_bold = is_paired && (has_word || text.contains('Q') && (is_wrapped || text.trim().contains(' ')));
    if is_bold { text.replace("**", "") } else { text.into() }
}
