//! A genetic algorithm. A board's genes are its rows, and the fewer attacks it has, the fitter it is.
//!
//! ```text
//! start from a population of random boards
//! while queens attack on the fittest board:
//!     keep that board, and replace each other one by a child:
//!         pick two parents, each the fittest of three random boards
//!         take the rows above a random cut from one, and the rest from the other
//!         perhaps put a random queen on a random square of her row
//! ```

use super::position::Position;
use super::random::Random;
use super::{Cause, Options, Step};
use crate::Square;

const TOURNAMENT: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Genetic {
    size: usize,
    mutation: f64,
    /// The fittest comes first.
    pub population: Vec<Individual>,
}

#[derive(Clone, Debug)]
pub(super) struct Individual {
    pub queens: Vec<Square>,
    pub attacks: u32,
}

impl Individual {
    fn new(queens: Vec<Square>, position: &mut Position) -> Self {
        Self { attacks: position.counters.attacks_among(&position.variables, &queens), queens }
    }
}

impl Genetic {
    pub(super) fn new(options: &Options) -> Self {
        let (size, mutation) = (options.population.unwrap_or(50) as usize, options.mutation.unwrap_or(0.8));
        Self { size, mutation, population: Vec::new() }
    }

    pub(super) fn start(&mut self, position: &mut Position, random: &mut Random) -> Step {
        let individuals =
            (0..self.size).map(|_| Individual::new(position.variables.random_board(random), position));
        self.adopt(individuals.collect(), position)
    }

    pub(super) fn step(&mut self, position: &mut Position, random: &mut Random) -> Result<Step, Cause> {
        position.take_step()?;
        let mut next = Vec::with_capacity(self.size);
        next.extend((1..self.size).map(|_| self.child(position, random)));
        // Last, so that a child that is as fit takes its place, and the search can drift along a plateau.
        next.push(self.population[0].clone());
        Ok(self.adopt(next, position))
    }

    fn child(&self, position: &mut Position, random: &mut Random) -> Individual {
        let (mother, father) = (self.parent(random), self.parent(random));
        // A board of one queen is solved from the start, so there is a place to cut.
        let cut = 1 + random.below(mother.len() - 1);
        let mut queens = [&mother[..cut], &father[cut..]].concat();
        if random.happens(self.mutation) {
            let variable = *random.pick(&position.variables.open);
            queens[variable] = *random.pick(position.variables.squares(variable));
        }
        Individual::new(queens, position)
    }

    /// The population is sorted, so the least place is the fittest board's.
    fn parent(&self, random: &mut Random) -> &[Square] {
        let winner = (0..TOURNAMENT).map(|_| random.below(self.size)).fold(usize::MAX, usize::min);
        &self.population[winner].queens
    }

    /// Makes these boards the population, and shows the fittest.
    fn adopt(&mut self, mut population: Vec<Individual>, position: &mut Position) -> Step {
        population.sort_by_key(|individual| individual.attacks);
        (position.queens, position.attacks) = (population[0].queens.clone(), population[0].attacks);
        let total: u32 = population.iter().map(|individual| individual.attacks).sum();
        self.population = population;
        Step::Generation {
            number: position.counters.steps,
            columns: position.columns(),
            rows: position.rows(),
            attacks: position.attacks,
            mean: f64::from(total) / self.size as f64,
        }
    }
}
