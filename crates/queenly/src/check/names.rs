//! Names as people write them: in any letter case, with or without accents, and with any signs between their words.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::file_name::is_filler;
use crate::Student;

/// No name, id or address has more pieces.
const MOST_PIECES: usize = 16;

/// The words that stand before a puzzle's number.
pub(super) const TASK_WORDS: [&str; 4] = ["puzzle", "problem", "第", "题"];

/// The words of a text, in small letters and without accents.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in text.nfkd().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).nfc() {
        match letter.to_lowercase().next().unwrap_or(letter) {
            // These have no accent to take off.
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            letter if letter.is_alphanumeric() || is_combining_mark(letter) => plain.push(letter),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().map(String::from).collect()
}

/// As [`words`], and cut further where names are run together: in `AnnLee`, `ann07` and `李明`.
pub(super) fn pieces(text: &str) -> Vec<String> {
    let is_ideograph = |letter: char| ('\u{3040}'..='\u{9fff}').contains(&letter);
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in text.nfc() {
        let starts = before.is_lowercase() && letter.is_uppercase()
            || before.is_numeric() != letter.is_numeric()
            || is_ideograph(before)
            || is_ideograph(letter);
        spaced.extend(starts.then_some(' ').into_iter().chain([letter]));
        before = letter;
    }
    words(&spaced)
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(char::is_numeric)
}

/// Adds a piece to a key. Numbers stay apart, so that the columns of a board spell no student's number.
fn extend(key: &mut String, piece: &str) {
    key.extend((key.ends_with(char::is_numeric) && is_number(piece)).then_some(' '));
    key.push_str(piece);
}

fn key(text: &str) -> String {
    let mut key = String::new();
    pieces(text).iter().for_each(|piece| extend(&mut key, piece));
    key
}

/// The letters of a text in their order, with their accents.
fn spelling(text: &str) -> String {
    text.nfc().flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric()).collect()
}

type Keys = HashMap<String, Vec<usize>>;

/// Finds the owners of names in text.
#[derive(Default)]
pub(super) struct Directory {
    whole: Keys,
    parts: Keys,
    /// However short they are, and without leading zeros.
    ids: Keys,
    students: HashMap<usize, Student>,
}

fn add(keys: &mut Keys, text: &str, owner: usize) {
    let key = key(text);
    // A short number could be anything.
    if key.len() > if key.chars().all(char::is_numeric) { 3 } else { 1 } {
        let owners = keys.entry(key).or_default();
        owners.extend((owners.last() != Some(&owner)).then_some(owner));
    }
}

/// The one of these, if there is just one.
pub(super) fn only(owners: &[usize]) -> Option<usize> {
    owners.first().copied().filter(|first| owners.iter().all(|owner| owner == first))
}

impl Directory {
    pub(super) fn add_word(&mut self, word: &str, owner: usize) {
        add(&mut self.whole, word, owner);
    }

    pub(super) fn add_student(&mut self, student: &Student, owner: usize) {
        let Student { name, id, email } = student;
        self.students.insert(owner, student.clone());
        if !id.is_empty() {
            self.ids.entry(key(id).trim_start_matches('0').into()).or_default().push(owner);
        }
        let mut names: Vec<&str> = name.split([' ', ',']).filter(|name| !name.is_empty()).collect();
        // The surname may come first or last.
        for _ in 0..names.len() {
            self.add_word(&names.join(" "), owner);
            add(&mut self.parts, names[0], owner);
            names.rotate_left(1);
        }
        [id, email].into_iter().for_each(|word| self.add_word(word, owner));
        add(&mut self.parts, email.split('@').next().unwrap_or_default(), owner);
    }

    /// A title such as `Puzzle 3: Ann Lee` may hold a name.
    pub(super) fn add_title(&mut self, title: &str, owner: usize) {
        let name = title.rsplit([':', '：']).next().filter(|name| !name.trim().is_empty()).unwrap_or(title);
        let names: Vec<String> = words(name).into_iter().filter(|word| !is_number(word)).collect();
        self.add_student(&Student::new([names.join(" "), String::new(), String::new()]), owner);
    }

    /// The owners whose whole names cover the most of these lines of pieces. Pieces that are `ignored` name nobody by
    /// themselves. Of several owners, one whose name is spelled as in the text is the only one.
    pub(super) fn find<'a>(
        &self,
        text: &str,
        lines: impl IntoIterator<Item = &'a [String]>,
        ignored: &[String],
    ) -> Vec<usize> {
        let owners = best(&self.whole, lines, ignored);
        let spelled = |spell: fn(&str) -> String| {
            let text = spell(text);
            let is_spelled =
                |owner: &usize| self.students.get(owner).is_some_and(|it| text.contains(&spell(&it.name)));
            only(&Vec::from_iter(owners.iter().copied().filter(is_spelled)))
        };
        let exact = (owners.len() > 1).then(|| spelled(spelling).or_else(|| spelled(key))).flatten();
        exact.map_or(owners, |owner| vec![owner])
    }

    /// Those whose name, id or address is the whole of this text.
    pub(super) fn find_alone(&self, text: &str) -> Vec<usize> {
        if self.whole.contains_key(&key(text)) {
            self.find(text, [&pieces(text)[..]], &[])
        } else {
            Vec::new()
        }
    }

    /// Those whose id is the whole of this text.
    pub(super) fn find_id(&self, text: &str) -> Vec<usize> {
        let key = key(text);
        self.ids.get(key.trim_start_matches('0')).filter(|_| !key.is_empty()).cloned().unwrap_or_default()
    }

    /// The one owner of single words of a name, unless another word that is not `ignored` could be someone else's.
    pub(super) fn find_by_parts(&self, line: &[String], ignored: &[String]) -> Option<usize> {
        let owner = only(&best(&self.parts, [line], ignored))?;
        let own = self.students[&owner].fields().join(" ");
        let own = [pieces(&own), words(&own)].concat();
        let fits = |piece: &String| {
            is_filler(piece) || ignored.contains(piece) || own.iter().any(|word| word.starts_with(piece))
        };
        line.iter().all(fits).then_some(owner)
    }
}

fn best<'a>(keys: &Keys, lines: impl IntoIterator<Item = &'a [String]>, ignored: &[String]) -> Vec<usize> {
    let (mut covered, mut key) = (HashMap::<usize, usize>::new(), String::new());
    for line in lines.into_iter().filter(|_| !keys.is_empty()) {
        for start in 0..line.len() {
            key.clear();
            let mut counts = false;
            for piece in line[start..].iter().take(MOST_PIECES) {
                extend(&mut key, piece);
                counts |= !ignored.contains(piece);
                keys.get(&key)
                    .filter(|_| counts)
                    .into_iter()
                    .flatten()
                    .for_each(|&owner| *covered.entry(owner).or_default() += key.len());
            }
        }
    }
    let most = covered.values().max();
    covered.iter().filter(|&(_, length)| Some(length) == most).map(|(&owner, _)| owner).collect()
}
