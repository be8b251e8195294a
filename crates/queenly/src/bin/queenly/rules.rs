//! `--rules`, `--stars`, `--symmetry` and `--place`.

use anyhow::{Result, bail};
use queenly::{Place, Rules};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Other rules")]
pub(crate) struct RuleArgs {
    /// toroidal: diagonals wrap; super: knight's moves too; semi: anti-diagonals only; no-touch: no
    /// diagonals, and no two touch; regions: the file has regions. Several combine, as in toroidal,super
    #[arg(long, value_name = "RULES")]
    rules: Vec<Rules>,
    /// Star Battle: K queens in each row, column and region, and no two touch
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    stars: Option<u32>,
    /// Only solutions that a half-turn or a quarter-turn leaves unchanged
    #[arg(long, value_name = "TURN", value_parser = |name: &str| Rules::CLASSIC.with_symmetry(name))]
    symmetry: Option<Rules>,
    /// How many queens, any number, or the most that fit [default: as many as the shorter side]
    #[arg(long, value_name = "K|any|most", allow_negative_numbers = true)]
    place: Option<Place>,
}

impl RuleArgs {
    pub(crate) fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::CLASSIC;
        rules.place = self.place.unwrap_or_default();
        let rules = self.stars.map_or(Ok(rules), |stars| rules.with_stars(stars))?;
        Ok(self.rules.iter().chain(&self.symmetry).try_fold(rules, |all, &more| all.and(more))?)
    }

    /// The rules for the reader. Beside `regions`, only `no_touch` shows it that one star was asked for.
    pub(crate) fn told(&self) -> Result<Rules> {
        let mut rules = self.rules()?;
        rules.no_touch |= self.stars.is_some();
        Ok(rules)
    }

    /// Options only add rules, so `classic` and `none` would be ignored beside others.
    pub(crate) fn demand_no_removal(&self, rules: Rules) -> Result<()> {
        if self.rules.contains(&Rules::CLASSIC) && rules.names().next().is_some() {
            bail!("--rules classic cannot take rules away, and these are: {rules}");
        }
        if self.stars == Some(1) && rules.stars > 1 {
            bail!("--stars 1 cannot take rules away, and these are: {rules}");
        }
        if self.symmetry == Some(Rules::CLASSIC) && rules.symmetry != Rules::CLASSIC.symmetry {
            bail!("--symmetry none cannot take rules away, and these are: {rules}");
        }
        Ok(())
    }
}
