//! `--level`, and the options for boards of regions: `--stars`, `--symmetry` and `--year`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use queenly::Symmetry;
use queenly::generate::Recipe;

use crate::context::Context;
use crate::exit::Answer;
use crate::progress::Progress;

const USUAL_TURN: &str = "half-turn";

#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// From 1 to 5, by the hardest technique that it needs; only 5 needs trial
    #[arg(long, value_name = "1-5", allow_negative_numbers = true)]
    level: Option<u8>,
    /// Star Battle: regions with K queens in each row, column and region
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    stars: Option<u32>,
    /// Regions that a half-turn or a quarter-turn leaves unchanged [alone: half-turn]
    #[arg(long, value_name = "TURN", num_args = 0..=1, default_missing_value = USUAL_TURN)]
    symmetry: Option<String>,
    /// Print a JSON object for each day of this year, with regions that grow from Monday to Sunday in size and level [N: 7-11]
    #[arg(
        long,
        value_name = "YEAR",
        allow_negative_numbers = true,
        conflicts_with_all = [
            "count", "level", "difficulty", "impossible", "distinct_answers", "format", "key", "roster", "title",
            "per_page", "prompt", "split",
        ]
    )]
    pub year: Option<u32>,
}

impl BoardArgs {
    pub(super) fn add_to(&self, recipe: &mut Recipe) -> Result<()> {
        (recipe.level, recipe.symmetry) =
            (self.level, Recipe::symmetry_named(self.symmetry.as_deref().unwrap_or("none"))?);
        recipe.rules.regions |=
            self.stars.is_some() || recipe.symmetry != Symmetry::None || self.year.is_some();
        recipe.rules = self.stars.map_or(Ok(recipe.rules), |stars| recipe.rules.with_stars(stars))?;
        Ok(())
    }

    /// The size in `--symmetry 9`, which the option has taken for its value.
    pub(super) fn take_size(&mut self) -> Option<String> {
        let value =
            self.symmetry.as_mut().filter(|value| value.starts_with(|first: char| first.is_ascii_digit()))?;
        Some(std::mem::replace(value, USUAL_TURN.into()))
    }

    /// Those of a year for which none are named.
    pub(super) fn usual_sizes(&self) -> Result<std::ops::RangeInclusive<u64>> {
        let mut recipe = Recipe::new(1);
        self.add_to(&mut recipe)?;
        ensure!(self.year.is_some(), "name a board size, such as 8");
        let (least, most) = recipe.sizes_of_a_week()?.into_inner();
        Ok(least.into()..=most.into())
    }
}

/// There is a recipe for each size.
pub(super) fn print_year(year: u32, recipes: &[Recipe], seed: u64, context: &Context) -> Result<Answer> {
    let sizes = recipes[0].size..=recipes[recipes.len() - 1].size;
    let days = recipes[0].year(year, sizes, seed, &context.control)?;
    let progress = (!io::IsTerminal::is_terminal(&io::stdout())).then(|| Progress::start(context));
    for (done, daily) in (1..).zip(days) {
        writeln!(io::stdout(), "{}", daily?.to_json()?)?;
        progress.as_ref().inspect(|progress| progress.set(f64::from(done) / 366.0));
    }
    Ok(Answer::Yes)
}
