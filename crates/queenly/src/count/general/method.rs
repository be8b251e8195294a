//! Which method counts a puzzle, and how large a puzzle may be.

use super::colours::Colours;
use super::units::Job;
use super::{cases, half_turn, partial, semi, sweep, torus};
use crate::board::Residual;
use crate::general::model::Model;
use crate::general::search::{Node, Search, Task};
use crate::{Result, Symmetry};

/// With fewer of its crossings open than this, a board is searched by its tightest group.
const LEAST_OPEN_SHARE: f64 = 0.6;
/// With so few queens, the search is the quickest, since it counts the last two without placing them.
pub(super) const FEW_QUEENS: u32 = 4;
/// How many parts a search is cut into, for the threads and the progress.
const PARTS: usize = 2048;
/// The search that learns would learn the same in every part, so it is cut only if it finds more solutions.
const FEW_SOLUTIONS: u32 = 1000;
const MOST_OPTIONS_IN_PARTS: usize = 1 << 23;

/// Sums the solutions of residuals, each times its weight.
type CountCases = fn(&[(Residual, u32)], Job) -> Result<u128>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Search,
    Torus,
    Semi,
    HalfTurn,
    Partial,
    Sweep,
}

impl Method {
    /// The quickest first.
    pub(super) const ALL: [Self; 6] =
        [Self::Torus, Self::Semi, Self::HalfTurn, Self::Partial, Self::Sweep, Self::Search];

    pub(super) fn choose(residual: &Residual) -> Result<Self> {
        let (what, limit) = limit(residual);
        residual.check_lines(what, limit)?;
        if !residual.geometry().has_one_a_line() {
            return Ok(Self::Search);
        }
        let open = residual.crossings().filter(|&square| residual.open_orbit(square).is_some()).count();
        let is_open = open as f64 >= LEAST_OPEN_SHARE * (residual.rows.len() * residual.columns.len()) as f64;
        let is_worth_more = is_open && residual.left.is_none_or(|left| left > FEW_QUEENS);
        // Sums over the subsets of more columns cost more than searching for one queen beyond the few.
        let is_wide = residual.rows.len().min(residual.columns.len()) > 16;
        let repays = |method| method != Self::Partial || !is_wide || residual.left != Some(FEW_QUEENS + 1);
        Ok(Self::ALL
            .into_iter()
            .find(|&method| is_worth_more && repays(method) && method.can_count(residual))
            .unwrap_or(Self::Search))
    }

    pub(super) fn can_count(self, residual: &Residual) -> bool {
        let colours = || Colours::of(residual, &Model::new(residual));
        match self {
            Self::Search => true,
            _ if !residual.geometry().has_one_a_line() => false,
            Self::Torus => torus::can_count(residual),
            Self::Semi => semi::can_count(residual),
            Self::HalfTurn => half_turn::can_count(residual) && colours().is_some(),
            Self::Partial => {
                !residual.geometry().is_full()
                    && colours().is_some_and(|colours| partial::can_count(&colours))
            }
            Self::Sweep => sweep::can_count(residual),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Torus => "torus",
            Self::Semi => "semi",
            Self::HalfTurn => "half-turn",
            Self::Partial => "partial",
            Self::Sweep => "sweep",
        }
    }

    /// It must be able to.
    pub(super) fn count(self, residual: &Residual, job: Job) -> Result<u128> {
        let by_cases = |count: CountCases| {
            let (cases, mut residuals) = (cases::of(residual.puzzle)?, Vec::new());
            for (case, weight) in &cases {
                residuals.extend(Residual::of(case, job.control)?.map(|residual| (residual, *weight)));
            }
            count(&residuals, job)
        };
        match self {
            Self::Search if !repays_cases(residual) => by_search(&[(residual.clone(), 1)], job),
            Self::Search => by_cases(by_search),
            Self::Sweep => by_cases(sweep::count),
            Self::Torus => torus::count(residual, job),
            Self::Semi => semi::count(residual, job),
            Self::HalfTurn => half_turn::count(residual, colours(residual), job),
            Self::Partial => partial::count(&colours(residual), job),
        }
    }
}

pub(super) fn colours(residual: &Residual) -> Colours {
    Colours::of(residual, &Model::new(residual)).expect("the method was chosen for its colours")
}

/// With few queens on a large board, the top row is mostly empty, and the cases spend little symmetry.
fn repays_cases(residual: &Residual) -> bool {
    residual.left.is_none_or(|left| {
        left > FEW_QUEENS * residual.symmetry.len() as u32 && 3 * left > residual.rows.len() as u32
    })
}

/// What is limited, and the most open rows or columns.
fn limit(residual: &Residual) -> (&'static str, u32) {
    let (rules, shorter) = (residual.puzzle.rules(), residual.rows.len().min(residual.columns.len()) as u32);
    match rules.symmetry {
        _ if residual.left.unwrap_or(shorter) <= 6 => ("the open side for counting up to 6 queens", 128),
        _ if !residual.geometry().has_one_a_line() => ("the side for counting with walls or stars", 128),
        _ if rules.regions => ("the open side for counting among regions", 64),
        Symmetry::QuarterTurn => ("the open side for counting with a quarter turn", 64),
        Symmetry::None if rules.semi && !rules.toroidal => {
            ("the open side for counting semi-queens", semi::MAX_SIZE)
        }
        _ => ("the open side for counting under these rules", 32),
    }
}

/// The weighted sum of the solutions of these residuals, by the exact search.
pub(super) fn by_search(cases: &[(Residual, u32)], job: Job) -> Result<u128> {
    let models: Vec<Model> = cases.iter().map(|(residual, _)| Model::new(residual)).collect();
    let (mut units, mut uncut) = (Vec::new(), 0);
    for (case, model) in models.iter().enumerate() {
        let mut search = Search::new(model, job.kernel, job.control)?;
        let whole = match job.wants_units() {
            true => count_if_few(model, &mut search)?,
            false => search.run(&Node::root(model), Task::default())?,
        };
        match whole {
            Some(solutions) => uncut += u128::from(solutions) * u128::from(cases[case].1),
            None => {
                units.extend(parts(model, &mut search, models.len()).into_iter().map(|node| (case, node)))
            }
        }
    }
    let in_parts = job.sum(units.len(), &|| {
        Ok(Box::new(|unit| {
            let (case, node) = &units[unit];
            let solutions =
                Search::new(&models[*case], job.kernel, job.control)?.run(node, Task::default())?;
            Ok(u128::from(solutions.unwrap_or(0)) * u128::from(cases[*case].1))
        }))
    })?;
    Ok(uncut + in_parts)
}

/// The solutions of a model with quotas, if they are so few that it is better not to cut it.
pub(super) fn count_if_few(model: &Model, search: &mut Search) -> Result<Option<u64>> {
    let mut found = 0;
    let mut is_few = |_: &[u32]| {
        found += 1;
        found <= FEW_SOLUTIONS
    };
    let task = Task { visit: Some(&mut is_few), ..Task::default() };
    if model.quotas.is_some() { search.run(&Node::root(model), task) } else { Ok(None) }
}

/// The units of one of so many models.
pub(super) fn parts(model: &Model, search: &mut Search, models: usize) -> Vec<Node> {
    let wanted = PARTS.min(MOST_OPTIONS_IN_PARTS / model.orbits.len().max(1)) / models;
    search.split(Node::root(model), wanted, None)
}
