//! Wording that messages share.

/// `1 queen`, `2 queens`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

/// Text that is safe to print: control characters, and those that turn the direction of writing, are escaped.
///
/// ```
/// assert_eq!(queenly::printable("red\x1b[31m\n"), r"red\u{1b}[31m\n");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown.extend(character.escape_unicode()),
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// A JSON string of plain ASCII, which no reader's cleaning changes and which may stand in XML.
pub(crate) fn ascii_json(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit).map(char::from) {
        Ok(plain @ ' '..='~') if !"\"\\<>&".contains(plain) => plain.into(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", text.encode_utf16().map(escaped).collect::<String>())
}
