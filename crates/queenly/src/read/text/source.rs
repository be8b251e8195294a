//! Bytes to clean lines.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Text;
use super::bulk::{self, Bulks, Run};
use crate::read::Cause;
use crate::{Error, Result};

const CHUNK: usize = 1 << 16;
/// A longer line is cut between two brackets, if it has any.
const LONG_LINE: usize = 1 << 20;

/// Turns UTF-8, or UTF-16 with a byte order mark, into valid UTF-8 without the mark.
///
/// Bytes of any other encoding become U+FFFD, which does no harm in a title and is an error in a board.
///
/// ```
/// let text = std::io::read_to_string(queenly::read::decode(&b"\xff\xfe4\x00"[..]))?;
/// assert_eq!(text, "4");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode(bytes: impl Read) -> impl Read {
    decoder(bytes)
}

type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

fn decoder<R: Read>(bytes: R) -> Decoder<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(bytes, vec![0; CHUNK / 8])
        .expect("the buffer holds more than four bytes")
}

enum Input<R> {
    /// Valid UTF-8.
    Text(R),
    /// The decoder is called through a pointer, so that a program that reads only text, as the web page does,
    /// leaves out its tables.
    Bytes(Box<Decoder<R>>, fn(&mut Decoder<R>, &mut [u8]) -> io::Result<usize>),
}

pub(in crate::read) struct Source<R> {
    input: Input<R>,
    chunk: Vec<u8>,
    /// How many bytes of the chunk are not yet in `text`, because a character is cut in two.
    kept: usize,
    cleaner: Cleaner,
    text: String,
    /// Where the next line starts in `text`, and how far from there it has no line end.
    start: usize,
    searched: usize,
    /// From here on, `text` may be the start of a bulk.
    held: usize,
    line: u64,
    /// The line ends inside the bulks of the next line.
    lines_in_bulk: u64,
    is_exhausted: bool,
    pub(in crate::read) bulks: Bulks,
}

impl<R: Read> Source<R> {
    pub(in crate::read) fn of_bytes(bytes: R) -> Self {
        Self::new(Input::Bytes(decoder(bytes).into(), Decoder::read))
    }

    /// The bytes must be valid UTF-8.
    pub(in crate::read) fn of_text(text: R) -> Self {
        Self::new(Input::Text(text))
    }

    fn new(input: Input<R>) -> Self {
        let (chunk, cleaner, text, bulks) = Default::default();
        let [kept, start, searched, held] = [0; 4];
        let (line, lines_in_bulk) = (1, 0);
        Self {
            input,
            chunk,
            kept,
            cleaner,
            text,
            start,
            searched,
            held,
            line,
            lines_in_bulk,
            is_exhausted: false,
            bulks,
        }
    }

    /// Reads on until about so many bytes are held, and returns all that is. No line may have been taken yet.
    pub(in crate::read) fn head(&mut self, length: usize) -> Result<&mut String> {
        while self.text.len() < length && self.refill()? {}
        Ok(&mut self.text)
    }

    pub(super) fn next(&mut self) -> Result<Option<Text>> {
        let (length, ends_line) = loop {
            let end = if self.is_exhausted { self.text.len() } else { self.held };
            let rest = &self.text[self.start..end.max(self.start)];
            let from = self.searched.min(rest.len());
            if let Some(offset) = memchr::memchr(b'\n', &rest.as_bytes()[from..]) {
                break (from + offset, true);
            }
            match rest.len() {
                0 if self.is_exhausted => return Ok(None),
                length if self.is_exhausted => break (length, false),
                length => self.searched = length,
            }
            if let Some(cut) = cut(rest, self.line)? {
                break (cut, false);
            }
            self.text.drain(..std::mem::take(&mut self.start));
            self.refill()?;
            self.take_bulk()?;
        };
        let text =
            Text { line: self.line, text: self.text[self.start..][..length].into(), ..Text::default() };
        (self.start, self.searched) = (self.start + length + usize::from(ends_line), 0);
        if self.lines_in_bulk > 0 && text.text.contains(bulk::is_mark) {
            self.line += std::mem::take(&mut self.lines_in_bulk);
        }
        self.line += u64::from(ends_line);
        Ok(Some(text))
    }

    /// If the text ends in a long run of numbers, reads the run to its end and leaves a mark in its place.
    fn take_bulk(&mut self) -> Result<()> {
        self.held = self.text.len();
        let Some(mut run) = Run::ending(&self.text) else { return Ok(()) };
        self.held = run.start;
        if self.text.len() - run.start >= bulk::SHORTEST {
            while run.read(&mut self.text, self.is_exhausted)? {
                self.refill()?;
            }
            self.lines_in_bulk += run.line_ends;
            self.text.insert(run.start, self.bulks.keep(run));
            self.held = self.text.len();
        }
        Ok(())
    }

    /// Adds to the text, unless the input has ended.
    fn refill(&mut self) -> Result<bool> {
        // A short text is not worth clearing a whole chunk for.
        self.chunk.resize((4 * self.chunk.len()).clamp(CHUNK / 64, CHUNK), 0);
        let read = match &mut self.input {
            Input::Bytes(decoder, read) => read(decoder, &mut self.chunk[self.kept..]),
            Input::Text(text) => text.read(&mut self.chunk[self.kept..]),
        };
        let bytes = match read {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            read => &self.chunk[..self.kept + read?],
        };
        self.is_exhausted = bytes.len() == self.kept;
        let whole = str::from_utf8(bytes).or_else(|error| str::from_utf8(&bytes[..error.valid_up_to()]));
        let whole = whole.unwrap_or_default();
        self.text.try_reserve(whole.len()).map_err(|_| Error::OutOfMemory)?;
        if let Err(cause) = self.cleaner.push(whole, &mut self.text) {
            // Decoding has replaced the first bytes of a picture, and left the words among them.
            let start = &whole[..whole.floor_char_boundary(32)];
            if ["IHDR", "JFIF", "Exif", "WEBP"].iter().any(|word| start.contains(word)) {
                return Err(Cause::Picture.in_picture());
            }
            return Err(cause.at(self.line + self.text[self.start..].matches('\n').count() as u64));
        }
        let rest = whole.len()..bytes.len();
        self.kept = rest.len();
        self.chunk.copy_within(rest, 0);
        Ok(!self.is_exhausted)
    }
}

/// Where a long line can be cut without changing what it says.
fn cut(text: &str, line: u64) -> Result<Option<usize>> {
    if text.len() < LONG_LINE {
        return Ok(None);
    }
    if !text[text.floor_char_boundary(text.len() - LONG_LINE)..]
        .contains([' ', ',', '\t', ';', '|', ')', ']'])
    {
        return Err(Cause::RunsOn { text: text.into() }.at(line));
    }
    let tail = text.floor_char_boundary(text.len() - CHUNK);
    Ok(text[tail..].rfind([')', ']', '}']).map(|at| tail + at + 1))
}

/// Makes line ends `\n` and characters plain, and drops terminal colours. It holds what the last character began.
#[derive(Clone, Copy, Default, PartialEq)]
enum Cleaner {
    #[default]
    Text,
    CarriageReturn,
    Escape,
    ColourCode,
}

impl Cleaner {
    fn push(&mut self, chunk: &str, text: &mut String) -> std::result::Result<(), Cause> {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
        // No early exit, so that the test is vectorised.
        if *self == Self::Text && chunk.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            text.push_str(chunk);
            return Ok(());
        }
        for character in chunk.chars() {
            match self.clean(character) {
                Some(control) if control.is_control() && !is_plain(control as u8) => {
                    return Err(Cause::NotText { code: control.into() });
                }
                Some(clean) => text.push(clean),
                None => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn clean(&mut self, character: char) -> Option<char> {
        let (state, clean) = match (*self, character) {
            (Self::Text, ' '..='~') => return Some(character),
            (Self::CarriageReturn, '\n') | (Self::ColourCode, '@'..='~') => (Self::Text, None),
            (Self::Escape, '[') | (Self::ColourCode, ' '..='?') => (Self::ColourCode, None),
            (_, '\x1b') => (Self::Escape, None),
            (_, '\r') => (Self::CarriageReturn, Some('\n')),
            _ => (Self::Text, plain(character)),
        };
        *self = state;
        clean
    }
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        ' '..='~' | '\t' | '\n' => character,
        // Byte order marks of joined files, DOS's end of file, zero widths and emoji selectors.
        '\u{feff}' | '\x1a' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0)?,
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '⟨' | '\u{2329}' | '\u{3008}' | '《' => '<',
        '⟩' | '\u{232a}' | '\u{3009}' | '》' => '>',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '–' | '—' | '−' => '-',
        _ if bulk::is_mark(character) => char::REPLACEMENT_CHARACTER,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
