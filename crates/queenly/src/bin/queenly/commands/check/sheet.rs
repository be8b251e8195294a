//! A row for each file, for a spreadsheet.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use queenly::check::Coverage;
use queenly::{Label, Student, printable};

use super::Problem;
use super::printer::{Row, numbers};
use crate::input;

const COLUMNS: [&str; 10] =
    ["file", "verdict", "boards", "valid", "wrong", "missing", "repeated", "reason", "notes", "score"];
/// These follow if any row has them.
const OPTIONAL: [&str; 6] =
    ["line", Student::KEYS[0], Student::KEYS[1], Student::KEYS[2], "puzzle", "paired_by"];

/// What a spreadsheet may part cells at, whatever the file's own separator. A tab is escaped before that.
const SEPARATORS: [char; 4] = [',', ';', '|', ':'];
/// What starts a formula, also in East Asian editions.
const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The rows wait for the last one, since any of them may call for a column or a byte order mark.
pub(super) struct Sheet {
    /// The numbers of the puzzles that all students share.
    numbers: Vec<u64>,
    rows: Vec<Vec<String>>,
}

impl Sheet {
    pub(super) fn new(problem: &Problem, is_one_each: bool) -> Self {
        let numbers = match problem {
            Problem::Puzzles(puzzles, labels) if puzzles.len() > 1 && !is_one_each => {
                Label::numbers(labels, puzzles.len())
            }
            _ => Vec::new(),
        };
        Self { numbers, rows: Vec::new() }
    }

    pub(super) fn add(&mut self, Row { path, line, marked, .. }: &Row) {
        let (mark, is_read) = (&marked.mark, marked.mark.unreadable.is_none());
        let cell = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        let all = |count: fn(&Coverage) -> u64| cell(mark.coverage.as_ref().map(count));
        let notes: Vec<String> = mark.notes.iter().map(ToString::to_string).collect();
        let mut cells = vec![as_text(path), mark.verdict().into()];
        cells.extend(
            [mark.boards, mark.valid, mark.boards - mark.valid].map(|count| cell(is_read.then_some(count))),
        );
        cells.extend([all(|coverage| coverage.missing.count), all(|coverage| coverage.repeated.count)]);
        cells.extend([mark.to_string(), notes.join("; "), rounded(mark.score()), cell(*line)]);
        cells.extend(marked.student.fields().map(String::from));
        cells.extend([
            numbers(&marked.puzzles),
            marked.paired_by.map(|by| by.to_string()).unwrap_or_default(),
        ]);
        cells.extend(mark.scores.iter().map(|score| score.map(rounded).unwrap_or_default()));
        self.rows.push(cells);
    }

    pub(super) fn write(self, out: &mut impl Write) -> Result<()> {
        let mut header: Vec<String> = COLUMNS.iter().chain(&OPTIONAL).map(|&name| name.into()).collect();
        // With puzzles of their own, each student's are numbered from 1.
        let own = self.rows.iter().map(|row| row.len() - header.len()).max().unwrap_or(0) as u64;
        let numbers = if self.numbers.is_empty() { (1..=own).collect() } else { self.numbers };
        let is_shown = |&column: &usize| {
            !(COLUMNS.len()..COLUMNS.len() + OPTIONAL.len()).contains(&column)
                || self.rows.iter().any(|row| !row[column].is_empty())
        };
        header.extend(numbers.iter().map(|number| format!("puzzle_{number}")));
        let columns: Vec<usize> = (0..header.len()).filter(is_shown).collect();
        // Quotes keep a cell whole where the spreadsheet parts at commas and at other signs too.
        let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
        for row in &self.rows {
            let cell =
                |&column: &usize| without_formulas(&printable(row.get(column).map_or("", |cell| cell)));
            writer.write_record(columns.iter().map(cell))?;
        }
        let (rows, names) =
            (writer.into_inner()?, Vec::from_iter(columns.iter().map(|&column| &header[column][..])));
        // Without a byte order mark, Excel reads other scripts in the system's own encoding.
        writeln!(out, "{}{}", if rows.is_ascii() { "" } else { "\u{feff}" }, names.join(","))?;
        Ok(out.write_all(&rows)?)
    }
}

/// To four places, and never up to 1.
fn rounded(score: f64) -> String {
    ((score * 1e4).round().min(if score < 1.0 { 9999.0 } else { 1e4 }) / 1e4).to_string()
}

/// Puts `'` before each sign that could start a cell. Quotes are no guard: a spreadsheet that does not part at commas
/// takes them as closed, and cuts the text at its own separator.
fn without_formulas(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if SIGNS.contains(&character) {
            let before =
                text[..at].trim_end_matches(|padding: char| padding.is_whitespace() || padding == '"');
            let follows_space = text[before.len()..at].contains(char::is_whitespace);
            if before.is_empty()
                || before.ends_with(SEPARATORS)
                || follows_space && !starts_plain_word(&text[at..])
            {
                safe.push('\'');
            }
        }
        safe.push(character);
    }
    safe
}

/// A lone sign, or an option such as `--base`: a cell that ends at the next space computes nothing with it.
fn starts_plain_word(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or(text).trim_end_matches([',', ';', '.']);
    let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
    word.chars().count() == 1 || word.strip_prefix("--").is_some_and(is_name)
}

/// A name such as `=1+1`, `007` or `MAR1` would become a formula, a number or a date. With `./` before it, it
/// stays text, and still names the file.
fn as_text(path: &Path) -> String {
    let name = input::name(path);
    let has_extension = path
        .extension()
        .is_some_and(|extension| extension.to_string_lossy().starts_with(char::is_alphabetic));
    let is_text = name.starts_with(char::is_alphabetic) && has_extension
        || path.has_root()
        || path.starts_with(".")
        || path.starts_with("..")
        || input::is_standard_input(path);
    if is_text { name } else { format!("./{name}") }
}

#[cfg(test)]
mod tests {
    use super::without_formulas;

    #[test]
    fn a_sign_that_could_start_a_cell_is_quoted() {
        for (text, safe) in [
            ("=1+1", "'=1+1"),
            ("x;=1+1;y", "x;'=1+1;y"),
            ("x; \"= 1+1\"", "x; \"'= 1+1\""),
            ("x|@SUM(A1),-2+3:+A1", "x|'@SUM(A1),'-2+3:'+A1"),
            ("x =1+1 --A1", "x '=1+1 '--A1"),
            ("x;＝1", "x;'＝1"),
        ] {
            assert_eq!(without_formulas(text), safe);
        }
    }

    #[test]
    fn ordinary_words_are_unchanged() {
        for text in
            ["Jo - week 2.txt", "n = 8", "use --base 1 or --from, please", "an anti-diagonal", "jo@school"]
        {
            assert_eq!(without_formulas(text), text);
        }
    }
}
