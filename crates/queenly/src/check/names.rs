//! Names as people write them: in any letter case, with or without accents, and with any signs between their words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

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
