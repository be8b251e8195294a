//! Puzzles of given queens or blocked squares: start with enough clues, and take away those that can be spared.

use fastrand::Rng;

use super::generator::Generator;
use super::{Clues, Graded};
use crate::reasoning::bits::squares;
use crate::reasoning::position::Position;
use crate::shuffle::shuffle;
use crate::{Result, Square};

impl Generator {
    pub(super) fn attempt_clues(&self, random: &mut Rng) -> Result<Option<Graded>> {
        let fewest = self.recipe.fewest_clues(random);
        let (clues, solution) = match self.recipe.impossible {
            true => (self.clues_without_solution(fewest, random)?, None),
            false => {
                let Some(mut solution) = self.complete(&self.position(&[]), &[], Some(random))? else {
                    return Ok(None);
                };
                solution.sort_unstable();
                let others =
                    || squares(&self.layout.all()).filter(|square| !solution.contains(square)).collect();
                (
                    Some(if self.recipe.clues == Clues::Queens { solution.clone() } else { others() }),
                    Some(solution),
                )
            }
        };
        let Some(mut clues) = clues else { return Ok(None) };
        shuffle(&mut clues, random);
        // A clue that must stay must stay later too, when there are fewer others, so one pass leaves none to spare.
        for at in (0..clues.len()).rev() {
            if clues.len() <= fewest {
                break;
            }
            let clue = clues.swap_remove(at);
            if !self.can_spare(clue, &clues)? {
                clues.push(clue);
            }
        }
        self.finish_clues(&clues, solution.as_deref())
    }

    fn position(&self, clues: &[Square]) -> Position<'_> {
        let mut position = Position::new(&self.layout, self.layout.all());
        for &clue in clues {
            if self.recipe.clues == Clues::Queens { position.place(clue) } else { position.strike(clue) }
        }
        position
    }

    fn has_solution(&self, position: &Position, clues: &[Square]) -> Result<bool> {
        let queens = if self.recipe.clues == Clues::Queens { clues } else { &[] };
        Ok(self.complete(position, queens, None)?.is_some())
    }

    /// Whether the other clues are still enough.
    fn can_spare(&self, clue: Square, others: &[Square]) -> Result<bool> {
        self.control.check()?;
        let mut position = self.position(others);
        if let Some(ceiling) = self.recipe.ceiling() {
            return Ok(position.is_settled_by(ceiling) && position.is_complete() != self.recipe.impossible);
        }
        // Any new solution goes against the clue.
        if self.recipe.clues == Clues::Queens {
            position.strike(clue);
            return Ok(!self.has_solution(&position, others)?);
        }
        position.place(clue);
        Ok(self.complete(&position, &[clue], None)?.is_none())
    }

    /// Adds random clues until there is no solution, and they are at least so many.
    fn clues_without_solution(&self, fewest: usize, random: &mut Rng) -> Result<Option<Vec<Square>>> {
        let (mut order, mut clues): (Vec<Square>, _) = (squares(&self.layout.all()).collect(), Vec::new());
        shuffle(&mut order, random);
        let mut position = self.position(&[]);
        for square in order {
            if position.is_open(square) {
                clues.push(square);
                position = self.position(&clues);
                let is_enough = || match self.recipe.ceiling() {
                    Some(ceiling) => {
                        let mut end = position.clone();
                        Ok(end.is_settled_by(ceiling) && !end.is_complete())
                    }
                    None => self.has_solution(&position, &clues).map(|has_one| !has_one),
                };
                if clues.len() >= fewest && is_enough()? {
                    return Ok(Some(clues));
                }
            }
        }
        Ok(None)
    }

    fn finish_clues(&self, clues: &[Square], solution: Option<&[Square]>) -> Result<Option<Graded>> {
        if self.recipe.givens.as_ref().is_some_and(|givens| !givens.contains(&(clues.len() as u32))) {
            return Ok(None);
        }
        self.finish(self.position(clues), solution, || {
            let mut puzzle = self.empty_board()?;
            if self.recipe.clues == Clues::Queens { &mut puzzle.queens } else { &mut puzzle.blocks }
                .extend(clues);
            Ok(puzzle)
        })
    }

    /// Every puzzle of given queens that has this solution and meets the recipe, by trying each set of its queens.
    pub(super) fn all_with_solution(&self, solution: &[Square]) -> Result<Vec<Graded>> {
        let (mut is_enough, mut puzzles) = (vec![false; 1 << solution.len()], Vec::new());
        let most = self
            .recipe
            .givens
            .as_ref()
            .map_or(u32::MAX, |givens| *givens.end())
            .min(self.recipe.most_clues());
        for set in (0..is_enough.len()).filter(|set| set.count_ones() <= most) {
            self.control.check()?;
            let members = (0..solution.len()).filter(|at| set >> at & 1 == 1);
            let has_spare = members.clone().any(|at| is_enough[set ^ 1 << at]);
            let clues: Vec<Square> = members.map(|at| solution[at]).collect();
            is_enough[set] = has_spare || self.leads_only_to(solution, &clues)?;
            if is_enough[set] && (!has_spare || self.recipe.givens.is_some()) {
                puzzles.extend(self.finish_clues(&clues, Some(solution))?);
            }
        }
        Ok(puzzles)
    }

    fn leads_only_to(&self, solution: &[Square], clues: &[Square]) -> Result<bool> {
        let (mut position, mut queens) = (self.position(clues), clues.to_vec());
        if let Some(ceiling) = self.recipe.ceiling() {
            return Ok(position.is_settled_by(ceiling));
        }
        // Another solution has a first row in which it differs.
        for &queen in solution.iter().filter(|queen| !clues.contains(queen)) {
            let mut other = position.clone();
            other.strike(queen);
            if self.has_solution(&other, &queens)? {
                return Ok(false);
            }
            position.place(queen);
            queens.push(queen);
        }
        Ok(true)
    }
}
