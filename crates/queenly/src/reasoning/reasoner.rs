//! Takes the simplest step that there is, again and again.

use std::ops::ControlFlow::Break;

use super::arguments::{Argument, Finding};
use super::bits::squares;
use super::position::{Groups, Position};
use super::technique::Technique;
use super::{Grade, Step};
use crate::{Control, Result, Square};

/// Says whether the queens so far lead to a solution with one more on a square.
pub(crate) type Oracle<'a> = &'a mut dyn FnMut(Square) -> Result<bool>;

impl Position<'_> {
    /// Reasons to a solution or a contradiction, and gives each step to `visit`.
    pub(crate) fn reason(
        mut self,
        oracle: Oracle,
        visit: &mut dyn FnMut(Step),
        control: &Control,
    ) -> Result<Grade> {
        let rating = self.clone().rate_until(Technique::Trial, &|| control.is_stopped());
        let mut grade = Grade::new(rating, self.layout.stars);
        while let Some((_, argument)) = control.check().and_then(|()| self.simplest(oracle))? {
            let step = self.step(argument);
            let is_last = matches!(step, Step::Contradiction { .. });
            grade.add(&step);
            visit(step);
            if is_last {
                break;
            }
        }
        Ok(grade)
    }

    /// The simplest argument that finds something, with its technique. There is none on a complete board.
    pub(super) fn simplest(&self, oracle: Oracle) -> Result<Option<(Technique, Argument)>> {
        let Some((tightest, _)) = self.tightest() else { return Ok(None) };
        let argued = Technique::Counting.up_to(self.layout.stars).find_map(|technique| {
            let mut first = None;
            _ = self.find(technique, &mut |argument, _| {
                first = Some((technique, argument));
                Break(())
            });
            first
        });
        match argued.or_else(|| Some((Technique::Trial, self.shortest_trial()?))) {
            None => Ok(Some((Technique::Trial, self.searched(tightest, oracle)?))),
            found => Ok(found),
        }
    }

    /// Takes one step: a queen if the finding has any, and otherwise its squares.
    pub(super) fn take(&mut self, finding: &Finding) {
        let Finding::Progress { struck, .. } = finding else { return };
        match finding.queen() {
            Some(queen) => self.place(queen),
            None => self.open.iter_mut().zip(struck).for_each(|(open, struck)| *open &= !struck),
        }
    }

    /// The shortest trial that fails, in the tightest group that has one.
    fn shortest_trial(&self) -> Option<Argument> {
        let mut untried = self.clone();
        self.tightest_first().find_map(|group| {
            let new: Vec<Square> = untried.squares_of(group).collect();
            new.iter().for_each(|&square| untried.strike(square));
            let failed = new.into_iter().filter_map(|square| Some((self.follow(square)?.0.len(), square)));
            failed.min().map(|(_, square)| Argument::Trial(square))
        })
    }

    /// If more squares of a group lead to a solution than it needs queens, there are several solutions.
    fn searched(&self, group: Groups, oracle: Oracle) -> Result<Argument> {
        let squares: Vec<Square> = self.squares_of(group).take(self.needs(group) as usize + 1).collect();
        for &square in &squares {
            if !oracle(square)? {
                return Ok(Argument::Search(square));
            }
        }
        Ok(Argument::Choice(group, squares[0]))
    }
}

impl Finding {
    /// The first queen that it places.
    pub(super) fn queen(&self) -> Option<Square> {
        let Self::Progress { queens, .. } = self else { return None };
        squares(queens).next()
    }
}
