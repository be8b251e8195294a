//! Puzzles or their answers as pages to print.

use std::io::{self, Write};

use super::instructions::Task;
use super::svg::{self, INK, Picture};
use super::{Export, Format, Language, Writer};
use crate::error::check_size;
use crate::words::ascii_json;
use crate::{Board, Control, Puzzle, Result, Student};

/// A4, at four units to the millimetre.
const PAGE: [u32; 2] = [840, 1188];
const MARGIN: u32 = 56;
const HEADING: u32 = 124;
const FOOT: u32 = 56;
/// The room around a board: above for its caption and coordinates, on its left for those, and below for its id.
const ABOVE: u32 = 42;
const LEFT: u32 = 20;
const BELOW: u32 = 26;
const GREY: &str = "#555";

/// The lines between which a sheet keeps its puzzles as JSON.
const SET_TAGS: [&str; 2] = ["<metadata id=\"queenly-set\">", "</metadata>"];

/// One SVG document of A4 pages below one another, which a browser prints page by page. Each page states its
/// rules and its student, so a puzzle with others starts a new one. The document reads back as its puzzles.
///
/// ```
/// use queenly::Puzzle;
/// use queenly::write::{Language, Worksheet};
///
/// let puzzle: Puzzle = ".Q..\n....\n....\n....".parse()?;
/// let mut sheet = Worksheet::new(Language::English).title("Week 3");
/// sheet.add_puzzle(&puzzle, "easy")?;
/// let mut svg = Vec::new();
/// sheet.write(&mut svg)?;
/// assert_eq!(Puzzle::read(&svg[..], Default::default())?, puzzle);
/// # Ok::<(), queenly::Error>(())
/// ```
#[derive(Clone)]
pub struct Worksheet {
    language: Language,
    title: String,
    per_page: Option<u32>,
    student: Student,
    items: Vec<Item>,
    has_answers: bool,
}

#[derive(Clone)]
struct Item {
    puzzle: Puzzle,
    board: Board,
    caption: String,
    student: Student,
}

/// How the boards of a page are arranged.
#[derive(Clone, Copy)]
struct Layout {
    across: u32,
    /// From one board to the next, to the right and downwards.
    steps: [u32; 2],
    side: u32,
}

impl Layout {
    /// The arrangement that makes so many boards largest.
    fn of(boards: u32) -> Self {
        let layout = |across| {
            let down = boards.div_ceil(across);
            let steps = [(PAGE[0] - 2 * MARGIN) / across, (PAGE[1] - MARGIN - HEADING - FOOT) / down];
            let side = (steps[0] - LEFT - 12).min(steps[1].saturating_sub(ABOVE + BELOW));
            Self { across, steps, side }
        };
        (2..=5).map(layout).fold(layout(1), |best, next| if next.side > best.side { next } else { best })
    }
}

impl Worksheet {
    /// The most boards on a page.
    pub const MAX_PER_PAGE: u32 = 20;

    /// An empty one, which takes up to [`Format::MAX_SHEET`] boards.
    pub fn new(language: Language) -> Self {
        let (title, per_page, student, items) = Default::default();
        Self { language, title, per_page, student, items, has_answers: false }
    }

    /// Heads each page with this.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Puts so many boards on a page, in place of as many as their size allows.
    pub fn per_page(self, boards: u32) -> Result<Self> {
        check_size("the number of boards on a page", boards.into(), Self::MAX_PER_PAGE.into())?;
        Ok(Self { per_page: Some(boards), ..self })
    }

    /// Gives the puzzles that follow to this student.
    pub fn set_student(&mut self, student: &Student) {
        self.student = student.clone();
    }

    /// Adds a puzzle. Its caption is its number and this text.
    pub fn add_puzzle(&mut self, puzzle: &Puzzle, caption: &str) -> Result<()> {
        let boards = self.items.len() as u64 + 1;
        check_size("the number of boards in a picture", boards, Format::MAX_SHEET as u64)?;
        check_size("the board size for a worksheet", puzzle.size().into(), 200)?;
        let (board, student) = (puzzle.to_board_blocking_diagonals()?, self.student.clone());
        self.items.push(Item { puzzle: puzzle.clone(), board, caption: caption.into(), student });
        Ok(())
    }

    /// Adds a puzzle with its solution, in which the given queens stand out, or with the words that it has none.
    pub fn add_answer(&mut self, puzzle: &Puzzle, solution: Option<&Board>) -> Result<()> {
        let name = self.student.known().next().map(|(_, name)| name);
        let caption: Vec<_> =
            name.into_iter().chain(solution.is_none().then(|| self.language.no_solution())).collect();
        self.add_puzzle(puzzle, &caption.join(": "))?;
        self.has_answers = true;
        if let Some((item, solution)) = self.items.last_mut().zip(solution) {
            item.board = solution.clone().with_blocks(item.board.blocks().to_vec())?;
        }
        Ok(())
    }

    /// Whether a text starts as the pages of an answer key do, in any language.
    pub fn is_key(text: &str) -> bool {
        let title = |language: Language| format!("<title>{}</title>", language.sheet_title(true));
        let second_line = text.lines().nth(1).unwrap_or_default();
        text.starts_with("<svg")
            && [Language::English, Language::Chinese]
                .map(title)
                .iter()
                .any(|title| second_line.starts_with(title))
    }

    /// Whether a text starts as a sheet does that holds its puzzles.
    pub(crate) fn holds_set(text: &str) -> bool {
        text.trim_start().starts_with('<') && text.contains(SET_TAGS[0])
    }

    /// The records of a sheet's puzzles, unless it is cut short.
    pub(crate) fn set_in(text: &str) -> Option<&str> {
        Some(text.split_once(SET_TAGS[0])?.1.split_once(SET_TAGS[1])?.0)
    }

    /// Writes it, unless it is empty. `out` needs no buffer.
    pub fn write(&self, out: impl Write) -> Result<()> {
        if self.items.is_empty() {
            return Ok(());
        }
        let (mut out, [width, page_height], per_page) =
            (io::BufWriter::new(out), PAGE, self.boards_on_a_page());
        let pages: Vec<&[Item]> = self.runs().flat_map(|run| run.chunks(per_page as usize)).collect();
        let (title, height) = (self.language.sheet_title(self.has_answers), page_height * pages.len() as u32);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="{}mm" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,sans-serif" fill="{INK}">"#,
            height / 4
        )?;
        writeln!(
            out,
            "<title>{title}</title><style>@page{{size:A4;margin:0}}</style><defs>{}</defs>",
            svg::QUEEN
        )?;
        self.write_set(&mut out)?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        let (layout, mut numbers) = (Layout::of(per_page), 1..);
        for (page, items) in (0..).zip(pages) {
            let top = page * page_height + MARGIN;
            let pictures: Vec<Picture> = items.iter().map(|item| self.picture(item)).collect();
            self.write_heading(&mut out, top, &items[0].student, &pictures)?;
            for ((place, (item, picture)), number) in (0..).zip(items.iter().zip(&pictures)).zip(&mut numbers)
            {
                let Layout { across, steps, side } = layout;
                let x = MARGIN + place % across * steps[0] + (steps[0] + LEFT - side) / 2;
                let y = top + HEADING + place / across * steps[1] + ABOVE;
                writeln!(out, r#"<g class="puzzle" transform="translate({x} {y})">"#)?;
                write_item(&mut out, number, item, picture, side)?;
                writeln!(out, "</g>")?;
            }
        }
        writeln!(out, "</svg>")?;
        Ok(out.flush()?)
    }

    /// The puzzles that may share a page. A key is for one reader.
    fn runs(&self) -> impl Iterator<Item = &[Item]> {
        self.items.chunk_by(|one, next| {
            Task::of(&one.puzzle.geometry) == Task::of(&next.puzzle.geometry)
                && (self.has_answers || one.student == next.student)
        })
    }

    fn boards_on_a_page(&self) -> u32 {
        // Squares stay large enough for a pencil. Those of answers need not.
        let fitting = match (self.has_answers, self.items.iter().map(|item| item.board.size()).max()) {
            (false, Some(..=6)) | (true, Some(..=13)) => 12,
            (false, Some(7..=12)) | (true, Some(14..=22)) => 6,
            (false, Some(13..=18)) | (true, Some(23..=31)) => 4,
            _ => 1,
        };
        let of_student = self.runs().filter(|run| !self.has_answers && !run[0].student.is_unknown());
        self.per_page
            .unwrap_or(of_student.map(|run| run.len() as u32).max().map_or(fitting, |most| most.min(fitting)))
    }

    fn picture(&self, Item { puzzle, board, .. }: &Item) -> Picture {
        let given = puzzle.queens().filter(|_| self.has_answers).collect();
        Picture { board: board.clone(), tiles: Vec::new(), geometry: puzzle.geometry.clone(), given }
    }

    /// It holds nothing that the pages do not show, and no solution.
    fn write_set(&self, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}", SET_TAGS[0])?;
        for Item { puzzle, student, .. } in &self.items {
            let file = crate::memory::text(|text| puzzle.write_export(Export::Json, text, &Control::new()))?;
            write!(out, "{{\"puzzle\":{}", file.trim_end().replace(' ', ""))?;
            student.known().try_for_each(|(key, field)| write!(out, ",\"{key}\":{}", ascii_json(field)))?;
            writeln!(out, "}}")?;
        }
        Ok(writeln!(out, "{}", SET_TAGS[1])?)
    }

    fn write_heading(
        &self,
        out: &mut impl Write,
        top: u32,
        student: &Student,
        page: &[Picture],
    ) -> io::Result<()> {
        let (language, room) = (self.language, PAGE[0] - 2 * MARGIN);
        let title = match (&self.title[..], language.sheet_title(self.has_answers)) {
            ("", usual) => usual.into(),
            (title, key) if self.has_answers => format!("{key}: {title}"),
            (title, _) => title.to_owned(),
        };
        let mut line = |y: u32, size: u32, weight: u32, text: &str| {
            let (y, size, text) = (top + y, fitting_size(text, size, room), escaped(text));
            writeln!(
                out,
                r#"<text x="{MARGIN}" y="{y}" font-size="{size:.1}" font-weight="{weight}">{text}</text>"#
            )
        };
        line(20, 24, 600, &title)?;
        if !self.has_answers {
            let name = if student.is_unknown() { "_".repeat(40) } else { student.to_string() };
            line(54, 17, 400, &format!("{}{name}", language.either("Name: ", "姓名：")))?;
        }
        let instructions = Task::of(&page[0].geometry).instructions(page, self.has_answers, language);
        (0..).zip(instructions).try_for_each(|(row, words)| line(80 + 17 * row, 13, 400, &words))
    }
}

/// A board with its top left corner at the origin, and all that stands around it.
fn write_item(
    out: &mut impl Write,
    number: u32,
    item: &Item,
    picture: &Picture,
    side: u32,
) -> io::Result<()> {
    let (board, caption) = (&item.board, escaped(&item.caption));
    let size = fitting_size(&format!("{number}. {}", item.caption), 15, side + LEFT);
    writeln!(
        out,
        r#"<text y="-23" font-size="{size:.1}"><tspan font-weight="600">{number}.</tspan> {caption}</text>"#
    )?;
    svg::draw_for_print(out, picture, side)?;
    let square = f64::from(side) / f64::from(board.size());
    let step = [1, 2, 5, 10].into_iter().find(|&step| f64::from(step) * square >= 11.0).unwrap_or(50);
    write!(
        out,
        r#"<g class="coordinates" font-size="{:.0}" fill="{GREY}">"#,
        (square / 2.0).clamp(8.0, 13.0)
    )?;
    for line in (step..=board.size()).step_by(step as usize) {
        let middle = (f64::from(line) - 0.5) * square;
        if line <= board.width() {
            write!(out, r#"<text x="{middle:.1}" y="-5" text-anchor="middle">{line}</text>"#)?;
        }
        if line <= board.height() {
            write!(out, r#"<text x="-5" y="{middle:.1}" dy=".35em" text-anchor="end">{line}</text>"#)?;
        }
    }
    writeln!(
        out,
        r#"</g><text class="id" y="{:.0}" font-size="12" font-family="monospace" fill="{GREY}">id {}</text>"#,
        square * f64::from(board.height()) + 16.0,
        item.puzzle.id()
    )
}

/// The size of type, up to `size`, at which a text should fit a width. The font is the reader's, so it is a guess.
fn fitting_size(text: &str, size: u32, width: u32) -> f64 {
    let ems: f64 = text.chars().map(|letter| if letter < '\u{1100}' { 0.58 } else { 1.0 }).sum();
    f64::from(size).min(f64::from(width) / ems)
}

/// Text that stays text in XML.
fn escaped(text: &str) -> String {
    let text = crate::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl<W: Write> Writer<W> {
    /// In [`Format::Svg`], puts puzzles and answers on these pages.
    #[must_use]
    pub fn on_pages(self, pages: Worksheet) -> Self {
        Self { pages: Some(pages), ..self }
    }

    /// Gives the puzzles that follow to this student: on [their pages](Self::on_pages), or on lines above them.
    pub fn student(&mut self, student: &Student) -> Result<()> {
        match &mut self.pages {
            Some(pages) => pages.set_student(student),
            None => {
                for (key, field) in student.known() {
                    writeln!(self.out, "{key}: {}", crate::printable(field))?;
                }
            }
        }
        Ok(())
    }
}

impl Language {
    fn sheet_title(self, has_answers: bool) -> &'static str {
        if has_answers {
            self.either("Answer key", "答案")
        } else {
            self.either("Queens puzzles", "皇后谜题")
        }
    }

    pub(super) fn no_solution(self) -> &'static str {
        self.either("no solution", "无解")
    }
}
