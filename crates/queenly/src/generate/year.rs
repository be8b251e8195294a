//! A puzzle for each day of a year. They grow from Monday to Sunday.

use std::ops::RangeInclusive;

use super::regions::MAX_SIZE;
use super::{Graded, Puzzles, Recipe};
use crate::{Control, Error, Result, Symmetry};

const MOST_STARS: u32 = (MAX_SIZE as u32 - 1) / 4;

/// The days of a week, with their levels. None needs trial.
const WEEK: [(&str, u8); 7] = [
    ("Monday", 1),
    ("Tuesday", 2),
    ("Wednesday", 2),
    ("Thursday", 3),
    ("Friday", 3),
    ("Saturday", 4),
    ("Sunday", 4),
];

/// A day and its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Daily {
    /// Such as `2027-01-31`.
    pub date: String,
    /// Its name in English.
    pub weekday: &'static str,
    /// Its puzzle.
    pub graded: Graded,
}

impl Daily {
    /// As [`Graded::to_json`], after `date` and `weekday`.
    pub fn to_json(&self) -> Result<String> {
        Ok(format!(
            "{{\"date\":\"{}\",\"weekday\":\"{}\",{}",
            self.date,
            self.weekday,
            &self.graded.to_json()?[1..]
        ))
    }
}

impl Recipe {
    /// Sizes that suit a [year](Self::year) with its stars and symmetry: 7 to 11 with one star, as in the daily game.
    pub fn sizes_of_a_week(&self) -> Result<RangeInclusive<u32>> {
        let stars = self.rules.stars;
        if stars > MOST_STARS {
            return Err(Error::Invalid(format!(
                "a year has up to {MOST_STARS} stars, since boards with more have no room to grow within size {MAX_SIZE}"
            )));
        }
        Ok(match (self.symmetry, stars) {
            // Few sizes have this turn, and the smaller have too few designs.
            (Symmetry::QuarterTurn, ..=1) => 12..=13,
            (Symmetry::QuarterTurn, _) => 4 * stars + 4..=4 * stars + 4,
            (_, ..=1) => 7..=11,
            _ => 4 * stars + 1..=4 * stars + 3,
        })
    }

    /// Why it has no board, though its size and level may have been chosen for the user.
    fn fault(&self, control: &Control) -> Result<Option<String>> {
        self.check().map_or_else(|fault| Ok(Some(fault.to_string())), |()| self.why_no_puzzle(control))
    }

    /// Different puzzles for the days of a year, in order. Each week runs through `sizes` and through levels 1 to 4,
    /// in place of the recipe's own size and level. A size that has no board is refused at once, and it is an error
    /// later if a day's puzzles run out.
    ///
    /// ```
    /// use queenly::{Control, generate::Recipe};
    ///
    /// let mut recipe = Recipe::new(7);
    /// recipe.rules.regions = true;
    /// let first = recipe.year(2024, 7..=11, 1, &Control::new())?.next().unwrap()?;
    /// assert_eq!((first.weekday, first.graded.puzzle.size(), first.graded.grade.level()), ("Monday", 7, 1));
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn year(
        &self,
        year: u32,
        sizes: RangeInclusive<u32>,
        seed: u64,
        control: &Control,
    ) -> Result<impl Iterator<Item = Result<Daily>> + use<>> {
        if !(1..=9999).contains(&year) || sizes.is_empty() {
            return Err(Error::Invalid("a year goes from 1 to 9999, and its sizes run upwards".into()));
        }
        let kinds: [(u32, u8); 7] = std::array::from_fn(|day| {
            let growth = (u64::from(sizes.end() - sizes.start()) * day as u64 + 3) / 6;
            (sizes.start() + growth as u32, WEEK[day].1)
        });
        let of_a_day = |(size, level)| Self { size, level: Some(level), ..self.clone() };
        let (least, most) = self.sizes_of_a_week()?.into_inner();
        // What fails at these sizes too is no fault of a day's size.
        of_a_day((least, 1)).check()?;
        for (kind, (weekday, _)) in kinds.into_iter().zip(WEEK) {
            if let Some(fault) = of_a_day(kind).fault(control)? {
                let range =
                    if least < most { format!("sizes {least}-{most}") } else { format!("size {least}") };
                return Err(Error::Invalid(format!(
                    "{weekday} would have size {}, but {fault}: try {range}",
                    kind.0
                )));
            }
        }
        // Another year has other puzzles, though the seed is the same.
        let seed = seed ^ u64::from(year) << 48;
        let source = |kind| of_a_day(kind).puzzles(seed, control);
        let mut sources = kinds.into_iter().map(source).collect::<Result<Vec<Puzzles>>>()?;
        Ok(days(year).map(move |(date, day)| {
            // Days of one kind share a source, and so never a puzzle.
            let (size, level) = kinds[day];
            let source = &mut sources[kinds.iter().position(|&kind| kind == (size, level)).unwrap_or(day)];
            let ran_out = || {
                Error::Invalid(format!(
                    "the puzzles of size {size} and level {level} ran out on {date}: choose larger sizes"
                ))
            };
            let graded = source.next().ok_or_else(ran_out)??;
            Ok(Daily { date, weekday: WEEK[day].0, graded })
        }))
    }
}

/// The dates of a year, each with its day of the week from Monday as 0.
fn days(year: u32) -> impl Iterator<Item = (String, usize)> {
    let leap_days = |years: u32| years / 4 - years / 100 + years / 400;
    let february = 28 + leap_days(year) - leap_days(year - 1);
    let months = (1..).zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
    let dates = months
        .flat_map(move |(month, days)| (1..=days).map(move |day| format!("{year:04}-{month:02}-{day:02}")));
    // The year 1 began on a Monday, and 365 days are one more than whole weeks.
    dates.zip((year - 1 + leap_days(year - 1)..).map(|days| days as usize % 7))
}

#[cfg(test)]
mod tests {
    #[test]
    fn years_have_their_days() {
        for (year, count, last_day) in [(2000, 366, 6), (2024, 366, 1), (2027, 365, 4), (2100, 365, 4)] {
            let days = Vec::from_iter(super::days(year));
            assert_eq!((days.len(), days.last()), (count, Some(&(format!("{year}-12-31"), last_day))));
        }
    }
}
