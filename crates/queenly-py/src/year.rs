//! A board of regions for each day of a year.

use pyo3::prelude::*;
use queenly::generate::Recipe;

use crate::job::Job;
use crate::raise;
use crate::rules::Rules;

/// The days' records as JSON.
#[pyfunction]
pub(crate) fn make_year(
    py: Python<'_>,
    year: u32,
    sizes: Option<(u32, u32)>,
    rules: &Rules,
    symmetry: &str,
    seed: u64,
    job: &Job,
) -> PyResult<Vec<String>> {
    let mut recipe = Recipe::new(1);
    (recipe.rules, recipe.symmetry) = (rules.0, Recipe::symmetry_named(symmetry).map_err(raise)?);
    let sizes =
        sizes.map_or_else(|| recipe.sizes_of_a_week(), |(least, most)| Ok(least..=most)).map_err(raise)?;
    job.run(py, move |control| recipe.year(year, sizes, seed, control)?.map(|day| day?.to_json()).collect())
}
