//! The colours that the labels of regions name.

use crate::Colour;
use crate::write::colours::{self, from_hex};

/// Each in a shade that suits a board, with its names in English, in Chinese and as emoji.
const NAMED: [(u32, &str); 31] = [
    (0xf2685f, "red 红 🟥 🔴"),
    (0xffb366, "orange 橙 🟧 🟠"),
    (0xffe680, "yellow 黄 🟨 🟡"),
    (0xb3dfa0, "green 绿 🟩 🟢"),
    (0x96beff, "blue 蓝 🟦 🔵"),
    (0xb48ce0, "purple 紫 🟪 🟣"),
    (0xb98b64, "brown 棕 🟫 🟤"),
    (0x4a4a4a, "black 黑 ⬛ ⚫"),
    (0xffffff, "white 白 ⬜ ⚪"),
    (0xdfdfdf, "grey gray 灰"),
    (0xf7b5d2, "pink 粉"),
    (0x7fe8e8, "cyan aqua 青"),
    (0xbba3e2, "lavender lilac"),
    (0xffc992, "peach apricot"),
    (0xff7b60, "coral"),
    (0xffa08f, "salmon"),
    (0xe6f388, "lime"),
    (0xb9b29e, "beige taupe"),
    (0xd2b48c, "tan sand khaki"),
    (0xdfa0bf, "rose"),
    (0x95cbcf, "teal"),
    (0x55ebe2, "turquoise"),
    (0xa8e6c4, "mint"),
    (0xd6a0d6, "plum orchid"),
    (0xee9ae5, "violet"),
    (0xf575e0, "magenta fuchsia"),
    (0xf0c846, "gold amber"),
    (0xc0c0c0, "silver"),
    (0xa8b86a, "olive"),
    (0x4f63a8, "navy indigo"),
    (0xa84a5a, "maroon crimson"),
];

/// What may stand before a name without a space, as in the names of CSS.
const QUALIFIERS: &str = "light dark pale deep medium soft pastel bright vibrant warm hot dim sky sea steel slate royal \
    powder dodger cornflower cadet midnight forest spring lawn lime yellow green blue orange peach violet indian \
    sandy saddle rosy color colour region";

/// The colour of each label, if most have one. A name that is unknown, or whose colour is taken, gets a spare one.
pub(super) fn of_labels(labels: &[String]) -> Option<Vec<Colour>> {
    let own: Vec<_> = labels
        .iter()
        .map(|label| label.to_lowercase())
        .map(|label| of_css(&label).or_else(|| of_name(&label)))
        .collect();
    let is_spare = |colour: &Colour| !own.contains(&Some(*colour));
    let mut spare = colours::usual().take(4 * labels.len()).filter(is_spare).chain(colours::usual());
    let colour = |at: usize| own[at].filter(|_| !own[..at].contains(&own[at])).or_else(|| spare.next());
    (0..own.len()).map(colour).collect::<Option<_>>().filter(|_| 2 * own.iter().flatten().count() > own.len())
}

/// `#f80`, `#ff8800` or `rgb(255, 136, 0)`. Any alpha is dropped.
pub(super) fn of_css(label: &str) -> Option<Colour> {
    if let Some(digits) = label.strip_prefix('#') {
        let digits = if digits.len() < 6 {
            digits.chars().flat_map(|digit| [digit; 2]).collect()
        } else {
            digits.to_owned()
        };
        return u32::from_str_radix(digits.get(..6)?, 16).ok().map(from_hex);
    }
    let parts = label.strip_prefix("rgb")?.split(['a', '(', ',', ' ', ')']).filter(|part| !part.is_empty());
    parts.take(3).map(|part| part.parse().ok()).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

/// The first colour in a name such as `Peach Orange` or `lightblue`.
fn of_name(label: &str) -> Option<Colour> {
    let is_letter = |letter: char| letter.is_ascii_alphabetic();
    let is_whole = |name: &str, at: usize| {
        let before = label[..at].rsplit(|letter| !is_letter(letter)).next().unwrap_or_default();
        let starts_word = before.is_empty() || QUALIFIERS.split(' ').any(|word| before.ends_with(word));
        !name.is_ascii() || starts_word && !label[at + name.len()..].starts_with(is_letter)
    };
    let places = NAMED.iter().flat_map(|&(colour, names)| {
        let found = names.split(' ').flat_map(|name| label.match_indices(name));
        found.filter(|&(at, name)| is_whole(name, at)).map(move |(at, _)| (at, colour))
    });
    let shade = |value: u8| match () {
        _ if label.contains("dark") || label.contains("deep") => value / 3 * 2,
        _ if label.contains("light") || label.contains("pale") => value + (255 - value) / 3,
        _ => value,
    };
    places.min().map(|(_, colour)| from_hex(colour).map(shade))
}
