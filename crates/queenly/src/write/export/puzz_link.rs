//! The address of a Star Battle at puzz.link, which has its borders and nothing else.

use std::io::Write;

use crate::{Error, Puzzle, Result};

impl Puzzle {
    pub(super) fn write_puzz_link(&self, out: &mut impl Write) -> Result<()> {
        let loss =
            |what: &str| Err(Error::Invalid(format!("a puzz.link address cannot hold {what}: use json")));
        let Some(regions) = self.regions() else { return loss("a board without regions") };
        let (size, stars) = (regions.size(), self.rules().stars);
        if self.rules() != Self::from(regions.clone()).rules().with_stars(stars)? {
            return loss("other rules than those of Star Battle");
        } else if self.has_constraints() || !self.walls().is_empty() || regions.has_holes() {
            return loss("given queens, blocked squares, walls or holes");
        } else if regions.piece_starts().len() != size as usize {
            return loss("a region in several pieces");
        }
        write!(out, "https://puzz.link/p?starbattle/{size}/{size}/{stars}/")?;
        // Five borders make a digit. The upright ones come first, and fill their last digit with zeros.
        let borders: Vec<bool> = regions.borders().collect();
        for five in borders.chunks((borders.len() / 2).max(1)).flat_map(|half| half.chunks(5)) {
            let digit = five.iter().zip([16, 8, 4, 2, 1]).map(|(&is_border, bit)| u32::from(is_border) * bit);
            write!(out, "{}", char::from_digit(digit.sum(), 32).unwrap_or('0'))?;
        }
        Ok(writeln!(out)?)
    }
}
