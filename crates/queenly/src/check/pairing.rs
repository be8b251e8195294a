//! Which puzzles of a set each student has answered.

use std::collections::HashMap;
use std::fmt;

use super::file_name;
use super::names::{Directory, TASK_WORDS, only, pieces};
use super::set::Set;
use crate::Student;
use crate::read::{Answers, Expected};

/// So many bytes at the start of a file are searched for its student.
const SEARCHED: usize = 1 << 14;
/// A longer line is a sentence, in which a word such as `Mark` names nobody.
const LONGEST_NAME_LINE: usize = 12;

/// What paired an answer with its puzzle. Where two disagree, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PairedBy {
    /// The student's name, id or email address, in the file's name or in a form's row.
    Name,
    /// The same, in the file, or in a row that has another name as well.
    NameInText,
    /// The puzzle's id.
    Id,
    /// Words such as `Puzzle 7`.
    Heading,
    /// A part of a name that fits only one student.
    PartOfName,
    /// A number in the file's name.
    NumberInName,
    /// A number before the answer.
    NumberInText,
    /// Its place among the files.
    Order,
}

impl fmt::Display for PairedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Name => "name",
            Self::NameInText => "name in the text",
            Self::Id => "puzzle id",
            Self::Heading => "puzzle number",
            Self::PartOfName => "part of a name",
            Self::NumberInName => "number in the name",
            Self::NumberInText => "number in the text",
            Self::Order => "order",
        })
    }
}

/// The places of each student's puzzles. A puzzle that has no student is a share by itself.
pub(super) struct Shares<'a> {
    set: &'a Set<'a>,
    pub places: Vec<Vec<usize>>,
    share_of_place: Vec<usize>,
}

/// What an answer came with.
#[derive(Default)]
pub(super) struct Clues<'a> {
    /// Its row's student, its file's name and its folders, in the order in which they count.
    pub names: Vec<&'a str>,
    /// In a form, whose row it is, and the cells that are neither that nor answers.
    pub row: Option<(&'a Student, &'a [String])>,
    /// Its place shows only when it was sent.
    pub is_timed: bool,
    pub text: &'a str,
}

impl Clues<'_> {
    /// Those whom the first name that fits anyone fits best. `common` is what all the files' names have.
    fn owners(&self, people: &Directory, common: &[String]) -> Vec<usize> {
        let mut tied = Vec::new();
        for (at, &name) in self.names.iter().enumerate() {
            let mut owners = people.find(name, [&pieces(name)[..]], if at == 0 { common } else { &[] });
            if owners.is_empty() {
                owners = people.find_id(match self.row {
                    Some((student, _)) if at == 0 => &student.id,
                    _ => name.split('.').next().unwrap_or(name),
                });
            }
            owners.retain(|owner| tied.is_empty() || tied.contains(owner));
            if owners.len() == 1 {
                // A folder does not overrule a part of the file's own name.
                let by_part = people.find_by_parts(&pieces(self.names[0]), common).filter(|_| at > 0);
                owners.retain(|&owner| by_part.is_none_or(|other| other == owner));
                return owners;
            }
            tied = if owners.is_empty() { tied } else { owners };
        }
        tied
    }

    /// A row's name, if it has one, speaks for all its fields.
    fn owner_by_parts(&self, people: &Directory, common: &[String]) -> Option<usize> {
        let by_parts = |name: &str| people.find_by_parts(&pieces(name), common);
        match self.row {
            Some((student, _)) if !student.is_unknown() => {
                by_parts(student.known().next()?.1.split('@').next()?)
            }
            _ => self.names.iter().find_map(|name| by_parts(name)),
        }
    }

    /// Where its puzzle's number could stand.
    fn numbered(&self) -> String {
        match self.row {
            Some((student, _)) if !student.is_unknown() => format!("{} {}", student.name, student.id),
            _ => Vec::from_iter(self.names.iter().rev().copied()).join(" "),
        }
    }
}

impl<'a> Shares<'a> {
    pub(super) fn of(set: &'a Set<'a>) -> Self {
        let (mut places, mut known) = (Vec::<Vec<usize>>::new(), HashMap::new());
        let share = |place: usize| {
            let student = set.student(place);
            let share = student.map_or(places.len(), |student| *known.entry(student).or_insert(places.len()));
            places.resize(places.len().max(share + 1), Vec::new());
            places[share].push(place);
            share
        };
        let share_of_place = (0..set.puzzles.len()).map(share).collect();
        Self { set, places, share_of_place }
    }

    /// For each answer, the shares that it points to, with the one that counts first.
    pub(super) fn pair(&self, answers: &[Clues], expected: Expected) -> Vec<Vec<(PairedBy, usize)>> {
        let (people, ids) = self.directories();
        let files = answers.iter().filter(|answer| answer.row.is_none());
        let files: Vec<Vec<String>> = files.map(|answer| pieces(answer.names[0])).collect();
        let common = file_name::common(&files);
        // Two files may share a surname by chance.
        let excused = if files.len() > 2 { &common[..] } else { &[] };
        let mut is_tied = vec![false; answers.len()];
        let mut found = vec![Vec::new(); answers.len()];
        let texts = || answers.iter().map(|answer| &answer.text[..answer.text.floor_char_boundary(SEARCHED)]);
        let lines: Vec<Vec<Vec<String>>> = texts().map(|text| text.lines().map(pieces).collect()).collect();
        for (at, (answer, text)) in answers.iter().zip(texts()).enumerate() {
            let (found, all_lines) = (&mut found[at], || lines[at].iter().map(|line| &line[..]));
            let owners = answer.owners(&people, if answer.row.is_none() { &common } else { &[] });
            is_tied[at] = owners.len() > 1 && self.set.has_students();
            found.extend(only(&owners).map(|share| (PairedBy::Name, share)));
            if let Some((student, cells)) = answer.row.filter(|_| found.is_empty()) {
                let by = if student.name.is_empty() { PairedBy::Name } else { PairedBy::NameInText };
                let named = Vec::from_iter(cells.iter().flat_map(|cell| people.find_alone(cell)));
                found.extend(only(&named).map(|share| (by, share)));
            }
            let short_lines = all_lines().filter(|line| line.len() <= LONGEST_NAME_LINE);
            found.extend(
                only(&people.find(text, short_lines, &[])).map(|share| (PairedBy::NameInText, share)),
            );
            let name = pieces(&answer.names.join(" "));
            let by_id = ids.find("", all_lines().chain([&name[..]]), &[]);
            found.extend(only(&by_id).map(|share| (PairedBy::Id, share)));
        }
        let of_puzzle = |number: u64| self.set.place(number).map(|place| self.share_of_place[place]);
        let headings = lines.iter().map(|lines| lines.iter().find_map(|line| self.heading(line))).collect();
        // On a student's own page, `Puzzle 1` may be the first of several.
        add_numbers(
            &mut found,
            PairedBy::Heading,
            headings,
            of_puzzle,
            usize::from(!self.are_single()) * answers.len(),
        );
        let taken: Vec<usize> = found.iter().filter_map(|found| Some(found.first()?.1)).collect();
        for (at, answer) in answers.iter().enumerate().filter(|&(at, _)| !is_tied[at]) {
            let share = answer.owner_by_parts(&people, excused).filter(|share| !taken.contains(share));
            let share = share.filter(|_| found[at].is_empty());
            found[at].extend(share.map(|share| (PairedBy::PartOfName, share)));
        }
        // Where answers go by their students' names, one that names nobody may be a stranger's.
        let is_name = |by| matches!(by, PairedBy::Name | PairedBy::NameInText | PairedBy::PartOfName);
        let go_by_names = is_tied.contains(&true) || found.iter().flatten().any(|&(by, _)| is_name(by));
        if !go_by_names {
            self.add_numbers_in_names(&mut found, &Vec::from_iter(answers.iter().map(Clues::numbered)));
        }
        let label = |text: &str| Answers::of_bytes(text.as_bytes(), expected).next().ok()??.label;
        add_numbers(
            &mut found,
            PairedBy::NumberInText,
            texts().map(label).collect(),
            of_puzzle,
            answers.len(),
        );
        let is_out_of_order = |(answer, found): (&Clues, &Vec<_>)| match self.set.has_students() {
            true => answer.row.is_some() || !found.is_empty(),
            false => answer.is_timed && found.is_empty(),
        };
        if !go_by_names && !answers.iter().zip(&found).any(is_out_of_order) {
            self.add_order(&mut found);
        }
        found
    }

    fn are_single(&self) -> bool {
        self.places.len() == self.set.puzzles.len()
    }

    /// Those of the students, or of the puzzles' titles if all have one, and of the puzzles' ids.
    fn directories(&self) -> (Directory, Directory) {
        let (mut people, mut ids) = (Directory::default(), Directory::default());
        let has_titles = self.set.labels.iter().all(|label| !label.title.is_empty());
        for (share, places) in self.places.iter().enumerate() {
            places.iter().for_each(|&place| ids.add_word(&self.set.puzzles[place].id(), share));
            match self.set.labels.get(places[0]) {
                Some(label) if !label.student.is_unknown() => people.add_student(&label.student, share),
                Some(label) if has_titles => people.add_title(&label.title, share),
                _ => {}
            }
        }
        (people, ids)
    }

    /// The number in `Puzzle 7`, unless it is a size or the start of a board.
    fn heading(&self, line: &[String]) -> Option<u64> {
        let is_task = |word: &String| TASK_WORDS.contains(&&word[..]);
        let rest = line[line.iter().position(is_task)? + 1..].iter();
        let rest: Vec<&str> = rest
            .map(|word| &word[..])
            .skip_while(|word| ["no", "nr", "number", "id", "目"].contains(word))
            .collect();
        let is_board = rest.iter().filter(|word| word.parse::<u64>().is_ok()).count()
            == self.set.puzzles[0].height() as usize;
        let is_size = rest.get(1).is_some_and(|next| ["x", "queens", "行"].contains(next));
        rest.first().filter(|_| !is_board && !is_size)?.parse().ok()
    }

    /// The first number of each name or the last, whichever pairs more of them. If both do as well, they must agree.
    fn add_numbers_in_names(&self, found: &mut [Vec<(PairedBy, usize)>], names: &[String]) {
        let numbers = file_name::numbers(names);
        let ends = [<[u64]>::first, <[u64]>::last]
            .map(|end| Vec::from_iter(numbers.iter().map(|numbers| end(numbers).copied())));
        let share = |number: u64| match self.are_single() {
            true => self.set.place(number),
            false => (1..=self.places.len() as u64).contains(&number).then(|| number as usize - 1),
        };
        let from_one = |numbers: Vec<Option<u64>>| {
            let is_from_zero = numbers.contains(&Some(0)) && share(0).is_none();
            Vec::from_iter(numbers.into_iter().map(|number| number?.checked_add(is_from_zero.into())))
        };
        let [first, last] = ends.map(from_one);
        let [by_first, by_last] = [&first, &last].map(|numbers| count_own(numbers, share));
        if by_first != by_last || first == last {
            add_numbers(
                found,
                PairedBy::NumberInName,
                if by_first > by_last { first } else { last },
                share,
                0,
            );
        }
    }

    /// The answers that are left take the shares that are left, unless a missing one would shift the others unseen.
    fn add_order(&self, found: &mut [Vec<(PairedBy, usize)>]) {
        let mut is_free = vec![true; self.places.len()];
        found.iter().filter_map(|found| found.first()).for_each(|&(_, share)| is_free[share] = false);
        let free: Vec<usize> = (0..is_free.len()).filter(|&share| is_free[share]).collect();
        let left = found.iter().filter(|found| found.is_empty()).count();
        let has_students = self.set.has_students();
        if left == free.len() || left == found.len() && left < free.len() && !has_students {
            let left = found.iter_mut().filter(|found| found.is_empty());
            left.zip(free).for_each(|(found, share)| found.push((PairedBy::Order, share)));
        }
    }
}

/// How many of the numbers name a share that no other names.
fn count_own(numbers: &[Option<u64>], share: impl Fn(u64) -> Option<usize>) -> usize {
    let mut shares: Vec<usize> = numbers.iter().filter_map(|&number| share(number?)).collect();
    shares.sort_unstable();
    shares.dedup();
    shares.len()
}

/// Numbers count only if most of them tell the answers apart, and more than half of `among` do. Others are those of
/// the exercise, the week or the students.
fn add_numbers(
    found: &mut [Vec<(PairedBy, usize)>],
    by: PairedBy,
    numbers: Vec<Option<u64>>,
    share: impl Fn(u64) -> Option<usize>,
    among: usize,
) {
    if 2 * count_own(&numbers, &share) > among.max(numbers.iter().flatten().count()) {
        for (found, number) in found.iter_mut().zip(numbers) {
            found.extend(number.and_then(&share).map(|share| (by, share)));
        }
    }
}
