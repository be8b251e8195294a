//! What a file says of its puzzles beside the puzzles themselves: their numbers, and whose they are.

use crate::read::text::drop_rating;
use crate::read::text::literal::Node;
use crate::{Label, Student};

/// The student on lines such as `student: Ann Lee`, with the last of those lines.
pub(super) type Stated = (u64, Student);

fn field(key: &str) -> Option<usize> {
    let key = key.trim_end().replace(' ', "_");
    Student::KEYS.iter().position(|known| known.eq_ignore_ascii_case(&key))
}

fn stated_field(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.strip_prefix(['s', 'S']).and(line.split_once(':'))?;
    Some((field(key)?, value.trim()))
}

pub(super) fn names_students(text: &str) -> bool {
    text.lines().any(|line| stated_field(line).is_some())
}

/// Empties the lines that name students, since a name may hold any word.
pub(super) fn take_students(text: &mut String) -> Vec<Stated> {
    let (mut rest, mut students) = (String::new(), Vec::<(u64, [String; 3])>::new());
    for (number, line) in (1..).zip(text.lines()) {
        match stated_field(line) {
            Some((field, value)) => {
                let above = students.pop_if(|(above, _)| *above + 1 == number);
                let mut fields = above.unwrap_or_default().1;
                fields[field] = value.into();
                students.push((number, fields));
            }
            None => rest.push_str(line),
        }
        rest.push('\n');
    }
    *text = rest;
    students.into_iter().map(|(line, fields)| (line, Student::new(fields))).collect()
}

/// The student who is named last above a line.
pub(super) fn student_above(students: &[Stated], line: u64) -> Option<Student> {
    students[..students.partition_point(|&(at, _)| at < line)].last().map(|(_, student)| student.clone())
}

/// The label among an object's members. A record loses those that only describe its `puzzle`.
pub(super) fn take_label(members: &mut Vec<(String, Node)>) -> Label {
    drop_rating(members);
    let value = |key: &str| {
        let (_, node) = members.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        node.scalar().filter(|_| node.json != "null")
    };
    let label = Label {
        number: ["number", "id", "level"].into_iter().find_map(|key| value(key)?.parse().ok()),
        title: value("name").or_else(|| value("title")).unwrap_or_default(),
        student: Student::new(Student::KEYS.map(|key| value(key).unwrap_or_default())),
    };
    if members.iter().any(|(key, node)| key == "puzzle" && node.json.starts_with('{')) {
        members.retain(|(key, _)| field(key).is_none() && !["id", "prompt", "split"].contains(&&key[..]));
    }
    label
}
