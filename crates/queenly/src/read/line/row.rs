//! A line as a row of cells, whatever separates them. Nearly any line is one; the table decides if it counts.

use crate::read::symbols;
use crate::read::vocabulary::Senses;
use crate::write::WALL;

/// A wider row holds no regions, so its empty squares are not kept.
const WIDEST_KEPT: usize = 128;
const BARS: [char; 4] = ['|', '│', '║', '¦'];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::read) enum Cell {
    Blank,
    Number(u32),
    Symbol(char),
    /// One symbol several times, as in `###`.
    Run(char),
    Word(Box<str>),
    /// A piece, or a dot for none, beside the letter of its region, as on a terminal.
    Labelled {
        label: char,
        piece: char,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Style {
    Compact,
    Spaced,
    /// Commas, semicolons or tabs, where empty cells may be padding.
    Sheet,
    /// Bars or brackets around each cell.
    Boxed,
}

pub(in crate::read) struct Row {
    pub(in crate::read) style: Style,
    pub(in crate::read) width: usize,
    /// The cells that are not blank, with their places.
    pub(in crate::read) cells: Vec<(usize, Cell)>,
    /// How many boards stand side by side in it.
    pub(in crate::read) parts: usize,
}

impl Cell {
    pub(in crate::read) fn of(text: &str) -> Self {
        if let [digit @ b'0'..=b'9'] = *text.as_bytes() {
            return Self::Number((digit - b'0').into());
        }
        let text = text.trim().trim_matches(['"', '\'']).trim();
        let mut characters = text.chars();
        let Some(first) = characters.next() else { return Self::Blank };
        let digits = text
            .split_once('.')
            .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
            .map_or(text, |(digits, _)| digits);
        if let (true, Ok(number)) = (first.is_ascii_digit(), digits.parse()) {
            return Self::Number(number);
        }
        let others = || text.chars().filter(|&other| !symbols::is_queen(other));
        match characters.next() {
            None => Self::Symbol(first),
            _ if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") => {
                Self::Number((text.len() == 4).into())
            }
            _ if text.chars().all(|other| other == first) => Self::Run(first),
            // A queen on a shaded square, or in brackets.
            _ if others().count() + 1 == text.chars().count()
                && matches!(others().count(), 1 | 2 | 4)
                && others()
                    .all(|other| !other.is_alphanumeric() && other != ' ' || symbols::is_cross(other)) =>
            {
                Self::Symbol('Q')
            }
            _ => Self::Word(text.into()),
        }
    }

    #[inline]
    pub(in crate::read) fn of_character(character: char) -> Self {
        character.to_digit(10).map_or(Self::Symbol(character), Self::Number)
    }

    pub(in crate::read) fn symbol(&self) -> Option<char> {
        match *self {
            Self::Symbol(symbol) | Self::Run(symbol) | Self::Labelled { piece: symbol, .. } => Some(symbol),
            Self::Number(number) => char::from_digit(number, 10),
            _ => None,
        }
    }

    pub(in crate::read) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// `Q`, or `Q3`.
    pub(in crate::read) fn is_queen(&self) -> bool {
        match self {
            Self::Word(word) => {
                word.strip_prefix(['Q', 'q']).is_some_and(|number| number.parse::<u32>().is_ok())
            }
            _ => self.symbol().is_some_and(symbols::is_queen),
        }
    }

    /// Whether it is a square of a drawn board, without the help of a legend.
    pub(in crate::read) fn is_square(&self) -> bool {
        match self {
            Self::Blank | Self::Number(_) | Self::Labelled { .. } => true,
            Self::Run(symbol) => !symbol.is_alphabetic() || symbols::is_square(*symbol),
            Self::Symbol(symbol) => symbols::is_square(*symbol),
            Self::Word(_) => self.is_queen(),
        }
    }

    /// What it counts as on an edge: `3`, `c`, `3:`, `Row 3` or `Col C`.
    pub(in crate::read) fn index(&self) -> Option<u32> {
        let letter = |letter: char| {
            letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() as u32 - 'a' as u32 + 1)
        };
        match self {
            Self::Number(number) => Some(*number),
            Self::Symbol(symbol) => letter(*symbol),
            Self::Word(word) => {
                let word = word.strip_suffix(['.', ':']).unwrap_or(word).trim_matches(['(', ')', '[', ']']);
                let (name, index) =
                    word.split_at(word.find(|c: char| c.is_ascii_digit()).or(word.rfind(' ')).unwrap_or(0));
                let is_name = name.is_empty()
                    || Senses::of(name.trim_end_matches([' ', '_']))
                        .has(Senses::HOLDS_QUEENS - Senses::PLACE);
                index.parse().ok().or_else(|| letter(index.trim().parse().ok()?)).filter(|_| is_name)
            }
            _ => None,
        }
    }

    pub(in crate::read) fn text(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Number(number) => number.to_string(),
            Self::Symbol(symbol) | Self::Labelled { label: symbol, .. } => symbol.to_string(),
            Self::Run(symbol) => symbol.to_string().repeat(2),
            Self::Word(word) => word.to_string(),
        }
    }
}

impl Row {
    pub(in crate::read) fn new(style: Style, cells: impl IntoIterator<Item = Cell>) -> Self {
        let (mut row, mut dropped) = (Self { style, width: 0, cells: Vec::new(), parts: 1 }, None);
        let is_empty = |cell: &Cell| {
            matches!(*cell, Cell::Number(0))
                || matches!(*cell, Cell::Symbol(symbol) if symbols::is_plainly_empty(symbol))
        };
        for cell in cells {
            match cell {
                Cell::Blank => {}
                _ if row.width >= WIDEST_KEPT && is_empty(&cell) => dropped = Some((row.width, cell)),
                _ => row.cells.push((row.width, cell)),
            }
            row.width += 1;
        }
        if row.width > WIDEST_KEPT {
            // The cells at both ends stay, to show how far the row reaches.
            row.cells.retain(|(at, cell)| *at < 2 || !is_empty(cell));
            row.cells.extend(dropped.filter(|(at, _)| at + 1 == row.width));
            row.cells.shrink_to_fit();
        }
        row
    }

    pub(in crate::read) fn of(text: &str) -> Option<Self> {
        let text = text.trim_matches(' ');
        let trimmed = text.trim().trim_end_matches([',', ';']);
        let row = match () {
            _ if text.contains(BARS) => with_bars(text),
            _ if text.contains("][") || text.contains("] [") => {
                let cells = text.split(']').flat_map(|part| {
                    part.split_once('[')
                        .map_or([Some(part), None], |(label, cell)| [Some(label), Some(cell)])
                        .into_iter()
                        .enumerate()
                });
                Self::new(
                    Style::Boxed,
                    cells
                        .filter_map(|(at, cell)| cell.filter(|cell| at == 1 || !cell.trim().is_empty()))
                        .map(Cell::of),
                )
            }
            _ if trimmed.starts_with(['[', '(', '{']) && trimmed.ends_with([']', ')', '}']) => {
                let inside = trimmed.trim_matches(|c| "[](){}, ".contains(c));
                if inside.contains(',') {
                    Self::new(Style::Boxed, fields(inside, ',').iter().map(|cell| Cell::of(cell)))
                } else {
                    loose(inside)?
                }
            }
            _ => {
                match [';', '\t', ','].into_iter().find(|&separator| without_remark(text).contains(separator))
                {
                    Some('\t')
                        if !text.trim().contains('\t')
                            && text.trim().chars().count() > 2
                            && Cell::of(text).index().is_none()
                            && !text.ends_with('\t') =>
                    {
                        loose(text)?
                    }
                    Some(_)
                        if trimmed.starts_with(['"', '\''])
                            && trimmed.matches(['"', '\'']).count() == 2
                            && text.len() < trimmed.len() + 2
                            && !trimmed.contains(',') =>
                    {
                        loose(trimmed)?
                    }
                    Some(separator) => of_parts(&fields(text, separator), Style::Sheet),
                    None => loose(text)?,
                }
            }
        };
        Some(row).filter(|row| row.width > 0)
    }

    /// Whether its letters are a known word, as those of a title in capitals may be.
    pub(in crate::read) fn spells_word(&self) -> bool {
        let is_short = self.style == Style::Compact && (4..12).contains(&self.width);
        is_short && !Senses::of(&self.values().filter_map(Cell::symbol).collect::<String>()).is_empty()
    }

    pub(in crate::read) fn cell(&self, at: usize) -> &Cell {
        self.cells.binary_search_by_key(&at, |&(at, _)| at).map_or(&Cell::Blank, |index| &self.cells[index].1)
    }

    pub(in crate::read) fn values(&self) -> impl DoubleEndedIterator<Item = &Cell> + Clone {
        self.cells.iter().map(|(_, cell)| cell)
    }
}

fn fields(text: &str, separator: char) -> Vec<std::borrow::Cow<'_, str>> {
    if !text.contains('"') {
        return text.split(separator).map(Into::into).collect();
    }
    // A space before a quote is no part of CSV, but it is of lists in code.
    let text = text.replace(&format!("{separator} \""), &format!("{separator}\""));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator as u8)
        .buffer_capacity(256)
        .from_reader(text.as_bytes());
    reader
        .records()
        .flatten()
        .take(1)
        .flat_map(|record| record.iter().map(|field| field.to_owned().into()).collect::<Vec<_>>())
        .collect()
}

/// A cell for each part, unless one part is a whole row between its labels.
fn of_parts(parts: &[impl AsRef<str>], style: Style) -> Row {
    let parts = || parts.iter().map(|part| part.as_ref().trim());
    let is_label = |part: &str| {
        part.is_empty()
            || Some(Cell::of(part)).is_some_and(|cell| {
                cell.index().is_some() && (part.len() < 3 || matches!(cell, Cell::Word(_)))
            })
    };
    let mut others = parts().enumerate().filter(|&(_, part)| !is_label(part));
    if let (true, Some((at, inner)), None) = (parts().count() < 4, others.next(), others.next())
        && let Some(inner) = loose(inner).filter(|inner| inner.width > 2)
    {
        let labels = |range: std::ops::Range<usize>| {
            parts().take(range.end).skip(range.start).filter(|part| !part.is_empty()).map(Cell::of)
        };
        let cells =
            labels(0..at).chain((0..inner.width).map(|at| inner.cell(at).clone())).chain(labels(at + 1..3));
        return Row { parts: inner.parts, ..Row::new(inner.style, cells) };
    }
    Row::new(style, parts().map(Cell::of))
}

fn with_bars(text: &str) -> Row {
    let mut parts: Vec<&str> = text.split(BARS).collect();
    if let [left, inside, right] = parts[..]
        && let Some(row) = [3, 2].into_iter().find_map(|width| of_fixed_width([left, right], inside, width))
    {
        return row;
    }
    parts.pop_if(|last| last.trim().is_empty());
    of_parts(&parts[usize::from(parts[0].trim().is_empty())..], Style::Boxed)
}

/// Squares of several characters each with nothing between them, as on a terminal: shading, a piece, a line of
/// attack, or the letter of a region.
fn of_fixed_width(labels: [&str; 2], inside: &str, width: usize) -> Option<Row> {
    let characters: Vec<char> = inside.chars().collect();
    let is_shade = |c: char| matches!(c, ' ' | '░' | '▒' | '▓' | '█' | '#' | ':' | '/' | '━');
    // Among blank squares, a letter is a piece.
    let has_regions = characters.chunks(3).all(|square| square.iter().any(|&c| c != ' '))
        && characters.chunks(3).any(|square| {
            square[0].is_alphabetic() && (!symbols::is_square(square[0]) || square.get(1) == Some(&'♛'))
        });
    let cell = |square: &[char]| match *square {
        [left, middle, right]
            if (is_shade(left) || left == '[' || left.is_alphabetic())
                && (is_shade(right) || right == ']') =>
        {
            match middle {
                '♛' | '#' if left.is_alphabetic() => Some(Cell::Labelled { label: left, piece: middle }),
                _ if symbols::is_queen(middle) => Some(Cell::Symbol('♛')),
                WALL if "░ ".contains(left) && left == right => Some(Cell::Symbol(WALL)),
                '#' => Some(if left == '#' { Cell::Run('#') } else { Cell::Symbol('#') }),
                _ if !is_shade(middle) && !"·┃╲╱╳".contains(middle) => None,
                _ if left.is_alphabetic() && middle != ' ' && is_shade(middle) => None,
                _ if left.is_alphabetic() && has_regions => Some(Cell::Labelled { label: left, piece: '.' }),
                _ if left.is_alphabetic() => Some(Cell::Symbol(left)),
                _ => Some(Cell::Blank),
            }
        }
        [one, other]
            if symbols::is_queen(one) && is_shade(other) || symbols::is_queen(other) && is_shade(one) =>
        {
            Some(Cell::Symbol('♛'))
        }
        [one, other] if one == other && is_shade(one) => {
            Some(if one == ' ' { Cell::Blank } else { Cell::Run(one) })
        }
        _ => None,
    };
    let is_whole = !characters.is_empty()
        && characters.chunks(width).all(|square| square.len() == width && cell(square).is_some());
    let label = |label: &str| Some(Cell::of(label)).filter(|cell| *cell != Cell::Blank);
    let cells =
        label(labels[0]).into_iter().chain(characters.chunks(width).filter_map(cell)).chain(label(labels[1]));
    is_whole.then(|| Row::new(Style::Boxed, cells))
}

/// The text before a remark such as `<- row 1`, `(row 3, column 5)` or `// first`, if it is a drawn row.
fn without_remark(text: &str) -> &str {
    let Some(word) = text.find(|c: char| c.is_alphabetic() && !symbols::is_square(c)) else { return text };
    let start =
        [" <-", " ←", " //", " # ", " (", "  "].iter().filter_map(|mark| text[..word].rfind(mark)).max();
    let (row, remark) = text.split_at(start.unwrap_or(0));
    let is_harmless = remark.matches(|c: char| c.is_ascii_digit()).count() < 4
        && remark.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    let row = row.trim_end_matches([' ', '<']);
    if is_harmless && row.matches(symbols::is_square).count() > 2 { row } else { text }
}

/// The number and the letters of `3) AABBC`, `3.AABBC`, `3 - AABBC` or `R3 AABBC`.
fn numbered_letters(text: &str) -> Option<(Option<Cell>, &str)> {
    let text = text.strip_prefix('R').unwrap_or(text);
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let letters = rest.trim_start_matches(['.', ')', '-', ' ']);
    let is_row = letters.len() < rest.len() && letters.len() > 3;
    let is_one_case = [u8::is_ascii_uppercase, u8::is_ascii_lowercase]
        .iter()
        .any(|is_case| letters.as_bytes().iter().all(is_case));
    (is_row && is_one_case && Senses::of(letters).is_empty())
        .then_some((Some(Cell::Number(number.parse().ok()?)), letters))
}

/// Cells with spaces between them, or nothing.
fn loose(text: &str) -> Option<Row> {
    let text = without_remark(text).trim().trim_matches(['"', '\'']);
    // A label is kept only if it numbers the row.
    let (label, text) = match text
        .rsplit_once(':')
        .or_else(|| text.split_at_checked(text.strip_prefix("Row ")?.find(' ')? + 4))
    {
        Some((label, row))
            if label.contains(char::is_alphanumeric) && !label.contains(':') && !row.trim().is_empty() =>
        {
            let is_number = label.len() < 3 || label.trim().to_lowercase().starts_with("row");
            (Cell::of(label).index().filter(|_| is_number).map(Cell::Number), row.trim())
        }
        _ => (None, text),
    };
    let (label, text) = numbered_letters(text).filter(|_| label.is_none()).unwrap_or((label, text));
    let is_run = |part: &str| part.chars().count() > 3 && part.chars().all(symbols::is_square);
    if !text.contains([' ', '\t']) {
        return Some(Row::new(Style::Compact, label.into_iter().chain(text.chars().map(Cell::of_character))));
    }
    let parts: Vec<&str> = text.split_ascii_whitespace().collect();
    let is_mixed = |part: &&str| !matches!(Cell::of(part), Cell::Run(_));
    if parts.iter().all(|part| is_run(part)) && parts.iter().any(is_mixed) {
        let cells = parts.iter().flat_map(|part| part.chars().map(Cell::of_character));
        return Some(Row { parts: parts.len(), ..Row::new(Style::Compact, cells) });
    }
    let row = match label {
        None if parts.len() < 4 => of_parts(&parts, Style::Spaced),
        label => Row::new(Style::Spaced, label.into_iter().chain(parts.iter().map(|part| Cell::of(part)))),
    };
    Some(Row { parts: text.split("  ").filter(|part| part.trim().contains(' ')).count().max(1), ..row })
}
