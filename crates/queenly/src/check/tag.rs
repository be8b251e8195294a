//! The answer in a tag, which must hold one and no more.

use std::io::Read;

use super::whole_text::whole_text;
use crate::read::{self, About, Answers, Cause, Entry, Expected, Origin};
use crate::{Control, Result};

/// The inside of the last tag of a text.
#[derive(Default)]
pub(super) struct Tag {
    inside: String,
    lines_above: usize,
}

impl Tag {
    pub(super) fn read(source: impl Read) -> Result<Self> {
        let text = whole_text(source)?;
        let inside = read::last_tagged(&text).ok_or_else(|| Cause::NoTag.at(1))?;
        let lines_above = read::line_starts(&text[..inside.start]).count();
        Ok(Self { inside: text[inside].into(), lines_above })
    }

    /// By itself, on the lines that it had.
    pub(super) fn text(&self) -> String {
        format!("{}<answer>{}</answer>", "\n".repeat(self.lines_above), self.inside)
    }

    /// The board that a reader of [`text`](Self::text) finds. It may be written several times, in any forms.
    pub(super) fn only_board(
        &self,
        reader: &mut Answers<impl Read>,
        expected: Expected,
        control: &Control,
    ) -> Result<Option<Entry>> {
        let mut boards = reader.every(control)?;
        boards.retain(|entry| entry.origin != Origin::NoSolution);
        let Some(last) = boards.last() else { return Ok(None) };
        let differs = |entry: &&Entry| {
            !entry.board.queens().eq(last.board.queens()) || entry.off_board.count != last.off_board.count
        };
        let is_on_board = |line: u64| boards.iter().any(|it| (it.line..=it.last_line).contains(&line));
        let lone_number = reader.notes().into_iter().find(|it| matches!(it.about, About::WrongTotal { .. }));
        let beyond = (boards.iter().find(differs).map(|entry| entry.line))
            .or_else(|| self.rows_of_queens().find(|&line| !is_on_board(line)))
            .or(lone_number.map(|note| note.line))
            .or_else(|| (reader.says_none() || self.denies(expected, control)).then_some(last.line));
        match beyond {
            Some(line) => {
                Err(Cause::Invalid { detail: "the tag holds more than one answer".into() }.at(line))
            }
            None => Ok(boards.pop().map(|mut entry| {
                entry.is_final = true;
                entry
            })),
        }
    }

    /// The lines that hold queens and no words.
    fn rows_of_queens(&self) -> impl Iterator<Item = u64> {
        let is_queen = |sign: char| "Qq♛♕👑".contains(sign);
        let is_row = move |line: &str| {
            line.contains(is_queen) && line.chars().all(|sign| is_queen(sign) || !sign.is_alphanumeric())
        };
        let lines = self.inside.lines().zip(self.lines_above as u64 + 1..);
        lines.filter(move |(line, _)| is_row(line)).map(|(_, number)| number)
    }

    /// Whether its words say that there is no solution. The reader passes over that on the line of a board.
    fn denies(&self, expected: Expected, control: &Control) -> bool {
        let phrases = self.inside.split(|sign: char| sign.is_ascii_digit() || "[]()\n".contains(sign));
        let has_words = |phrase: &&str| phrase.contains(|sign: char| sign.is_alphabetic() && sign != 'Q');
        phrases.filter(has_words).any(|phrase| {
            let mut reader = Answers::of_bytes(phrase.as_bytes(), expected);
            reader.every(control).is_ok() && reader.says_none()
        })
    }
}
