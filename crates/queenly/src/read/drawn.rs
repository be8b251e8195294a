//! Lines that draw a row of squares: `.Q..`, `- * - -`, `| |Q| | |`, `,Q,,`, `[ ][Q]`, `3 . Q . .`.

use super::row::{Row, Symbol, WIDEST};
use super::word::{self, is_digits};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Whether a line is only the edge of a table, or a rule that no row of squares looks like.
pub(super) fn is_border(text: &str) -> bool {
    let is_box = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    let is_edge =
        |character: char| "+=~".contains(character) || (is_box(character) && !BARS.contains(&character));
    text.chars()
        .all(|character| is_edge(character) || BARS.contains(&character) || "-_: ".contains(character))
        && (text.contains(is_edge) || (text.contains("--") && text.contains(['|', ' '])))
}

/// The top of Queenly's own board, which has the column numbers in it.
pub(super) fn is_frame_top(text: &str) -> bool {
    text.starts_with("┌─")
        && text.ends_with('┐')
        && text.contains(|character: char| character.is_ascii_digit())
}

/// A row of Queenly's own board: three characters a square, of which the middle one counts.
pub(super) fn framed_row(text: &str) -> Option<Row> {
    let squares = text.split_once('│')?.1.strip_suffix('│')?;
    let symbol = |middle| match middle {
        ' ' | '━' | '┃' | '╲' | '╱' | '╳' => Some(Symbol::Blank),
        _ => Symbol::of(middle),
    };
    squares.chars().skip(1).step_by(3).map(symbol).collect()
}

/// Rows joined by slashes, as in chess's FEN, where a number stands for so many empty squares.
pub(super) fn slashed_rows(text: &str) -> Option<Vec<Row>> {
    let board = text.split(' ').next().filter(|board| board.contains('/') && board.contains(['Q', 'q']))?;
    let row = |mut rank: &str| {
        let mut symbols = Vec::new();
        while let Some(first) = rank.chars().next() {
            let digits = rank.bytes().take_while(u8::is_ascii_digit).count();
            match digits {
                0 => symbols.push(Symbol::of(first)?),
                1 | 2 => symbols.extend(std::iter::repeat_n(Symbol::Dot, rank[..digits].parse().ok()?)),
                _ => return None,
            }
            rank = &rank[digits.max(first.len_utf8())..];
        }
        Some(Row::from_iter(symbols))
    };
    board.split('/').map(row).collect()
}

/// The row of squares that a line draws. A line of nothing but numbers is left to the reader of lists.
pub(super) fn row(text: &str) -> Option<Row> {
    let fields = fields(text)?;
    let is_number = |field: &&str| word::value(field).is_some();
    let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    if filled.is_empty() {
        return Some(Row { filler: Some(Symbol::Blank), ..fields.iter().map(|_| Symbol::Blank).collect() });
    }
    if filled.iter().all(is_number) && !is_run_of_squares(&filled) {
        // Ones among empty cells are queens.
        let is_grid = filled.iter().all(|&field| field == "1") && fields.len() > 2 * filled.len();
        return is_grid.then(|| Some(Row { numeric: true, ..of_fields(&fields)? }))?;
    }
    // Where empty squares have a symbol, empty fields around them are a spreadsheet's margin.
    let is_whole = |row: &Row| row.width > filled.len() || (row.symbols.has_empty() && filled.len() > 1);
    of_fields(&filled).filter(is_whole).or_else(|| of_fields(&fields))
}

/// Whether a word such as `.1..` or `1.` was only mistaken for a number.
fn is_run_of_squares(fields: &[&str]) -> bool {
    matches!(fields, [run] if run.starts_with('.') && !run.contains('0'))
}

/// Cuts a line at bars, brackets, commas, semicolons or tabs, which keep empty fields, or else at spaces.
fn fields(text: &str) -> Option<Vec<&str>> {
    let trimmed = text.trim();
    let fields: Vec<&str> = if trimmed.contains(BARS) {
        barred_fields(trimmed)
    } else if let Some(inner) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let fields: Vec<&str> =
            inner.split(']').map(|field| field.trim_start().trim_start_matches('[')).collect();
        (fields.len() > 1 && fields.iter().all(|field| field.trim().chars().count() <= 1))
            .then_some(fields)?
    } else if let Some(separator) = [';', ',', '\t'].into_iter().find(|&separator| text.contains(separator)) {
        let fields: Vec<&str> = text.split(separator).take(WIDEST + 3).collect();
        let mut filled = fields.iter().map(|field| unquoted(field)).filter(|field| !field.is_empty());
        match (filled.next(), filled.next()) {
            // A whole row in one cell, or indented by a tab.
            (Some(only), None) if only.contains(' ') => only.split_whitespace().collect(),
            _ => fields,
        }
    } else {
        unquoted(trimmed).split_whitespace().take(WIDEST + 3).collect()
    };
    (fields.len() <= WIDEST + 2).then(|| fields.into_iter().map(unquoted).collect())
}

fn barred_fields(text: &str) -> Vec<&str> {
    let mut fields: Vec<&str> = text.split(BARS).map(str::trim).collect();
    if fields.len() <= 3 && fields.iter().any(|field| field.chars().count() > 1 && !is_digits(field)) {
        // The bars are a frame, not walls between squares.
        return fields.into_iter().flat_map(str::split_whitespace).collect();
    }
    if fields.last().is_some_and(|last| last.is_empty()) {
        fields.pop();
    }
    if fields.first().is_some_and(|first| first.is_empty()) {
        fields.remove(0);
    }
    fields.into_iter().map(|field| field.trim_matches('_')).collect()
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

fn of_fields(fields: &[&str]) -> Option<Row> {
    let is_label = |field: &str| {
        let field = field.trim_end_matches([':', '.', ')']);
        let is_letter = field.len() == 1 && field.bytes().all(|byte| byte.is_ascii_alphabetic());
        (is_digits(field) && field.len() <= 6) || is_letter
    };
    let symbol = |field: &str| {
        let number = || word::value(field).filter(|&value| value == 0.0 || value == 1.0);
        Symbol::of_word(field).or_else(|| Symbol::of_number(number()? as u32))
    };
    let run = |run: &str| Row::of_run(run).filter(|row| row.width > 1 && !is_digits(run));
    match *fields {
        [only] if word::chess_square(only).is_some() => return None,
        [only] => {
            let mut row =
                Symbol::of_word(only).map_or_else(|| Row::of_run(only), |one| Some(Row::from_iter([one])))?;
            let is_rule =
                |mark| only.chars().all(|character| character == mark) && (row.width > 2 || only == "#");
            row.filler = ['-', '_', '*', '#'].into_iter().find(|&mark| is_rule(mark)).and_then(Symbol::of);
            return Some(row);
        }
        [label, squares] | [label, squares, _] if is_label(label) && run(squares).is_some() => {
            return run(squares).filter(|_| fields.len() == 2 || fields[2] == label);
        }
        _ => {}
    }
    let last = fields.len().checked_sub(1)?;
    let labelled = [0, last].map(|end| symbol(fields[end]).is_none() && is_label(fields[end]));
    let symbols = fields.iter().enumerate().map(|(index, field)| match labelled {
        [true, _] if index == 0 => Some(Symbol::Label),
        [_, true] if index == last => Some(Symbol::Label),
        _ => symbol(field),
    });
    let row = Row { labelled, ..symbols.collect::<Option<Row>>()? };
    // `8 x 8` is a title, and `2 1 x 3` a slip.
    let squares = &fields[usize::from(labelled[0])..fields.len() - usize::from(labelled[1])];
    let is_plausible = squares.len() > 1
        && !(squares.contains(&"1") && squares.iter().all(|field| ["0", "1", "x"].contains(field)));
    (labelled == [false; 2] || is_plausible).then_some(row)
}

/// The stray character that spoils what is otherwise a row of squares.
pub(super) fn stray_character(text: &str) -> Option<char> {
    let is_heading = ["--- ", "*** ", "### "].iter().any(|rule| text.contains(rule));
    let has_word =
        text.split(|character: char| !character.is_alphabetic()).any(|word| word.chars().count() > 2);
    let characters =
        text.chars().filter(|&character| !word::is_separator(character) && !BARS.contains(&character));
    let (known, stray): (Vec<char>, Vec<char>) =
        characters.partition(|&character| Symbol::of(character).is_some());
    let is_drawing = known.iter().filter(|character| !character.is_alphanumeric()).count() >= 2;
    (is_drawing && !is_heading && !has_word && known.len() >= 3 * stray.len())
        .then(|| stray.first().copied())?
}
