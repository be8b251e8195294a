//! Names as people write them: in any letter case, with or without accents, and with any signs between their words.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Student;

/// No name, id or address has more pieces.
const MOST_PIECES: usize = 16;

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

/// Finds the owners of names in text.
#[derive(Default)]
pub(super) struct Directory {
    whole: HashMap<String, Vec<usize>>,
    parts: HashMap<String, Vec<usize>>,
}

fn add(keys: &mut HashMap<String, Vec<usize>>, text: &str, owner: usize) {
    let mut key = String::new();
    pieces(text).iter().for_each(|piece| extend(&mut key, piece));
    // A short number could be anything.
    if key.len() > if key.chars().all(char::is_numeric) { 3 } else { 1 } {
        let owners = keys.entry(key).or_default();
        owners.extend((owners.last() != Some(&owner)).then_some(owner));
    }
}

impl Directory {
    pub(super) fn add_word(&mut self, word: &str, owner: usize) {
        add(&mut self.whole, word, owner);
    }

    pub(super) fn add_student(&mut self, Student { name, id, email }: &Student, owner: usize) {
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

    /// The one owner whose whole names cover the most of these lines of pieces.
    pub(super) fn find<'a>(&self, lines: impl IntoIterator<Item = &'a [String]>) -> Option<usize> {
        best(&self.whole, lines)
    }

    /// The same, by single words of their names.
    pub(super) fn find_by_parts(&self, line: &[String]) -> Option<usize> {
        best(&self.parts, [line])
    }
}

fn best<'a>(
    keys: &HashMap<String, Vec<usize>>,
    lines: impl IntoIterator<Item = &'a [String]>,
) -> Option<usize> {
    let (mut covered, mut key) = (HashMap::<usize, usize>::new(), String::new());
    for line in lines.into_iter().filter(|_| !keys.is_empty()) {
        for start in 0..line.len() {
            key.clear();
            for piece in line[start..].iter().take(MOST_PIECES) {
                extend(&mut key, piece);
                keys.get(&key)
                    .into_iter()
                    .flatten()
                    .for_each(|&owner| *covered.entry(owner).or_default() += key.len());
            }
        }
    }
    let most = covered.values().max()?;
    let mut owners = covered.iter().filter(|&(_, length)| length == most).map(|(&owner, _)| owner);
    owners.next().filter(|_| owners.next().is_none())
}
