//! A table with a row for each student, as a spreadsheet, a form or a course's web site saves it.

use super::names::words;
use crate::read::Cause;
use crate::{Result, Student};

/// A header stands among so many first rows.
const MOST_ROWS_ABOVE: usize = 12;

/// A row that is not empty, with its line.
pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Name,
    GivenName,
    Surname,
    Id,
    /// A login, or the `ID` that a form gives each row. It counts where no column is plainly the student's id.
    OtherId,
    Email,
    Time,
    Other,
}

/// The words of headers, without accents. A header has the first role that has one of its words, or the whole of it.
const HEADERS: [(Role, &str); 7] = [
    (
        Role::Time,
        "timestamp time date submitted started completed zeitstempel horodateur marcatemporal 时间戳记 提交时间 提交答卷时间 отметкавремени",
    ),
    (Role::Email, "email emailaddress emailadresse mail courriel correo 邮箱 电子邮件 电子邮件地址 почта"),
    (Role::GivenName, "first firstname given forename vorname prenom 名 имя"),
    (Role::Surname, "last lastname family surname nachname apellido apellidos cognome 姓 фамилия"),
    (
        Role::Id,
        "studentid studentnumber studentno idnumber sisuserid sid matriculation matrikelnummer matricula roll candidate 学号 學號 学籍番号 학번",
    ),
    (Role::OtherId, "id username login netid userid"),
    (
        Role::Name,
        "name names fullname student students pupil participant learner nom nombre nome naam 姓名 名字 学生 学生姓名 您的姓名 你的姓名 氏名 名前 이름 фио",
    ),
];
/// What may stand beside those words. A title such as `Students of Algorithms 101` has others.
const BESIDE: &str = "your what is s please enter the full number no address e sis user of on start completion modified preferred university school and";

impl Role {
    fn of(header: &str) -> Self {
        // Survey sites number their questions.
        let words: Vec<String> =
            words(header).into_iter().skip_while(|word| word.parse::<u8>().is_ok()).collect();
        let has = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let is_known = |word: &String| has(BESIDE, word) || HEADERS.iter().any(|(_, list)| has(list, word));
        let joined: Vec<String> = words.windows(2).map(<[_]>::concat).collect();
        let whole = words.concat();
        let role = HEADERS.iter().find(|(_, list)| has(list, &whole)).or_else(|| {
            let mut roles = HEADERS.iter().filter(|_| words.iter().all(is_known));
            roles.find(|(_, list)| words.iter().chain(&joined).any(|word| has(list, word)))
        });
        role.map_or(Self::Other, |&(role, _)| role)
    }

    pub(super) fn is_of_student(self) -> bool {
        !matches!(self, Self::Time | Self::Other)
    }
}

pub(super) struct Table {
    /// The lines that stand above the header.
    pub titles: Vec<Row>,
    pub header: Option<Row>,
    pub roles: Vec<Role>,
    pub rows: Vec<Row>,
}

impl Table {
    /// Names in another encoding would come out garbled.
    pub(super) fn demand_utf8(text: &str) -> Result<()> {
        let Some(at) = text.find([char::REPLACEMENT_CHARACTER, '\0']) else { return Ok(()) };
        Err(Cause::OtherEncoding.at(text[..at].matches('\n').count() as u64 + 1))
    }

    /// The separator is the one that shows a header, or else the one that parts the most rows.
    pub(super) fn parse(text: &str) -> Self {
        let merit = |table: &Self| {
            let parted = table.rows.iter().filter(|row| row.cells.len() > 1).count();
            (table.roles.iter().filter(|&&role| role != Role::Other).count(), parted)
        };
        // Of equals the last wins, and a bar or a comma is likelier to stand inside a cell.
        let tables = [b'|', b',', b';', b'\t'].into_iter().map(|separator| Self::parted(text, separator));
        tables.max_by_key(merit).expect("there are three")
    }

    fn parted(text: &str, separator: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(separator);
        let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
        for record in reader.from_reader(text.as_bytes()).records().flatten() {
            // A record's position is that of the empty lines before it.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
            let passed = &text[std::mem::replace(&mut counted, start)..start];
            line += passed.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
            let mut cells: Vec<String> = record.iter().map(unquoted).collect();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            // A rule of dashes or a fence is no row.
            let has_text =
                cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) && !cells[0].starts_with("```");
            let is_for_excel = rows.is_empty() && cells.first().is_some_and(|cell| cell.starts_with("sep="));
            rows.extend((has_text && !is_for_excel).then_some(Row { line, cells }));
        }
        let roles = |row: &Row| row.cells.iter().map(|cell| Role::of(cell)).collect::<Vec<_>>();
        let known = |at: &usize| roles(&rows[*at]).iter().filter(|&&role| role != Role::Other).count();
        let is_header = |at: &usize| {
            let (cells, below) = (&rows[*at].cells, rows.get(at + 1).map_or(0, |below| below.cells.len()));
            let has_data =
                cells.iter().any(|cell| cell.contains('@') || cell.parse::<u64>().is_ok_and(|it| it > 999));
            // One word may be a part of a title, or the name of a student among others.
            let stands_out = match cells.len() {
                1 => *at < 3 && below < 3,
                width => rows[..*at].iter().all(|above| above.cells.len() != width),
            };
            !has_data && (known(at) > 1 || known(at) == 1 && stands_out)
        };
        let firsts = (0..rows.len().min(MOST_ROWS_ABOVE)).rev();
        let Some(at) = firsts.filter(is_header).max_by_key(|at| (known(at), rows[*at].cells.len())) else {
            return Self { titles: Vec::new(), header: None, roles: Vec::new(), rows };
        };
        let mut titles = rows;
        let (rows, header) = (titles.split_off(at + 1), titles.pop());
        Self { titles, roles: header.iter().flat_map(roles).collect(), header, rows }
    }

    /// Without a header that is known, what the cells hold tells the columns apart. Those that are `taken` hold none.
    pub(super) fn guess_roles(&mut self, taken: &[usize]) {
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let role = |column: usize| {
            let cells: Vec<&str> = self.rows.iter().map(|row| row.cell(column)).collect();
            let mostly =
                |is: fn(&str) -> bool| 2 * cells.iter().filter(|cell| is(cell)).count() > cells.len();
            match () {
                _ if taken.contains(&column) || self.roles.get(column) == Some(&Role::Time) => Role::Other,
                _ if mostly(|cell| cell.contains('@')) => Role::Email,
                _ if mostly(|cell| cell.contains([':', '/']) && cell.starts_with(char::is_numeric)) => {
                    Role::Time
                }
                _ if width > 1 && mostly(|cell| has_digit(cell) && !cell.contains(' ')) => Role::OtherId,
                _ => Role::GivenName,
            }
        };
        self.roles = (0..width).map(role).collect();
    }

    pub(super) fn student(&self, row: &Row) -> Student {
        let cells = |wanted: Role| {
            let columns = (0..self.roles.len()).filter(move |&column| self.roles[column] == wanted);
            columns.map(|column| row.cell(column)).filter(|cell| !cell.is_empty())
        };
        let parts: Vec<&str> = match cells(Role::Surname).next().and(cells(Role::GivenName).next()) {
            Some(_) => cells(Role::GivenName).chain(cells(Role::Surname)).collect(),
            None => cells(Role::GivenName)
                .chain(cells(Role::Name).next_back())
                .chain(cells(Role::Surname))
                .collect(),
        };
        let is_chinese =
            parts.iter().all(|part| part.chars().all(|it| ('\u{3400}'..='\u{9fff}').contains(&it)));
        let name = match cells(Role::Surname).next() {
            Some(_) if is_chinese => parts.into_iter().rev().collect(),
            _ => parts.join(" "),
        };
        // A short number beside a name only counts the rows.
        let is_id = |cell: &&str| {
            !cell.contains('@')
                && (name.is_empty() || !cell.trim_end_matches('.').parse::<u32>().is_ok_and(|it| it < 1000))
        };
        let id = cells(Role::Id).next().or_else(|| cells(Role::OtherId).find(is_id));
        let email = cells(Role::Email).chain(cells(Role::OtherId)).find(|cell| cell.contains('@'));
        let fields = [&name[..], id.unwrap_or_default(), email.unwrap_or_default()];
        Student::new(fields.map(|field| field.split_whitespace().collect::<Vec<_>>().join(" ")))
    }
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

/// A space after the separator hides a cell's quotes from the CSV reader.
fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(cell).into()
}
