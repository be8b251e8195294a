//! The colours of regions.

use crate::{Colour, Regions};

/// Light enough for a dark queen. Past these, colours repeat, and the borders tell regions apart.
const USUAL: [u32; 16] = [
    0xbba3e2, 0xffc992, 0x96beff, 0xb3dfa0, 0xdfdfdf, 0xff9b85, 0xe6f388, 0xb9b29e, 0xdfa0bf, 0xa3d2d8,
    0xffe680, 0x7fcdb0, 0xf7cfe0, 0xd9b77a, 0xcfe0ff, 0xa8b86a,
];

pub(crate) fn from_hex(number: u32) -> Colour {
    let [_, colour @ ..] = number.to_be_bytes();
    colour
}

/// Those of regions that have none of their own, without end.
pub(crate) fn usual() -> impl Iterator<Item = Colour> {
    USUAL.into_iter().cycle().map(from_hex)
}

pub(super) fn of(regions: &Regions) -> Vec<Colour> {
    regions.colours().map_or_else(|| usual().take(regions.size() as usize).collect(), Vec::from)
}

/// Whether white shows better on it than black.
pub(super) fn is_dark(colour: Colour) -> bool {
    let [red, green, blue] = colour.map(u32::from);
    3 * red + 6 * green + blue < 1100
}
