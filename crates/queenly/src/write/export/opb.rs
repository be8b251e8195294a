//! A puzzle as linear constraints in the OPB format.
//!
//! Proofs rest on this model, so it states the rules and draws no conclusion from them: every square has a variable.

use std::io::{self, Write};

use crate::board::{Family, Orbit};
use crate::error::check_size;
use crate::write::veripb::{Literal, Name};
use crate::{Control, Puzzle, Result, Square};

/// What the second line of every model starts with.
pub(crate) const HEADING: &str = "* An N-Queens puzzle";

/// What a model asks to make least.
#[derive(Default)]
pub(crate) struct Objective {
    /// Lines of comment.
    pub meaning: String,
    pub terms: String,
    /// How many more variables it has after those of the squares.
    pub variables: usize,
    /// For those: if the first literal holds, so does the second.
    pub implications: Vec<[Literal; 2]>,
}

/// Where a proof finds the model's constraints. Of a pair, the first gives the least, and the second the most.
#[derive(Default)]
pub(crate) struct Numbers {
    /// Constraints that add up to the number of queens. There are none if any number will do.
    pub total: [Vec<Name>; 2],
    /// For each family and group, the most queens.
    pub groups: Vec<Vec<Name>>,
    /// The least queens, for a family that has an equation for each group.
    pub filled_groups: Vec<Vec<Name>>,
    /// For each square that has an earlier image, the first image less itself is 0.
    pub images: Vec<[Name; 2]>,
}

struct Constraints<'a> {
    out: &'a mut dyn Write,
    control: &'a Control,
    lines: u64,
    /// An equation takes two numbers.
    numbered: i64,
}

impl Constraints<'_> {
    /// Writes a comment first, if there is anything to write.
    fn each<T>(
        &mut self,
        comment: &str,
        items: impl IntoIterator<Item = T>,
        mut add: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            writeln!(self.out, "* {comment}")?;
        }
        items.try_for_each(|item| add(self, item))
    }

    fn add(
        &mut self,
        terms: impl IntoIterator<Item = (i8, Literal)>,
        relation: &str,
        bound: i64,
    ) -> Result<Name> {
        self.control.check()?;
        terms.into_iter().try_for_each(|(factor, variable)| write!(self.out, "{factor:+} {variable} "))?;
        writeln!(self.out, "{relation} {bound} ;")?;
        (self.lines, self.numbered) = (self.lines + 1, self.numbered + 1);
        Ok(Name::Number(self.numbered))
    }

    fn equation(&mut self, terms: impl IntoIterator<Item = (i8, Literal)>, sum: u32) -> Result<[Name; 2]> {
        let least = self.add(terms, "=", sum.into())?;
        self.numbered += 1;
        Ok([least, Name::Number(self.numbered)])
    }

    fn at_most(&mut self, variables: impl IntoIterator<Item = Literal>, most: u32) -> Result<Name> {
        self.add(variables.into_iter().map(|variable| (-1, variable)), ">=", -i64::from(most))
    }
}

impl Puzzle {
    /// Refuses a board with too many squares for a model.
    pub(crate) fn check_opb_size(&self) -> Result<()> {
        let squares = u64::from(self.height()) * u64::from(self.width());
        let limit = Self::MAX_EXPORTED_SQUARES as u64 / if self.is_classic() { 1 } else { 10 };
        check_size("the number of squares in an OPB model", squares, limit)
    }

    pub(crate) fn write_opb(
        &self,
        objective: Option<&Objective>,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<Numbers> {
        self.check_opb_size()?;
        // The header needs the number of constraints, so they are made twice and never held.
        let mut counted = Constraints { out: &mut io::sink(), control, lines: 0, numbered: 0 };
        self.write_constraints(objective, &mut counted)?;
        let (width, more) = (self.width(), objective.map_or(0, |objective| objective.variables));
        writeln!(
            out,
            "* #variable= {} #constraint= {}",
            (self.height() * width) as usize + more,
            counted.lines
        )?;
        writeln!(out, "{HEADING} on {self}.")?;
        writeln!(
            out,
            "* The variable x({width} * (R - 1) + C) is a queen in row R and column C, counted from 1."
        )?;
        if let Some(Objective { meaning, terms, .. }) = objective {
            meaning.lines().try_for_each(|line| writeln!(out, "* {line}"))?;
            writeln!(out, "min: {terms};")?;
        }
        self.write_constraints(objective, &mut Constraints { out, control, lines: 0, numbered: 0 })
    }

    fn write_constraints(&self, objective: Option<&Objective>, model: &mut Constraints) -> Result<Numbers> {
        let (geometry, mut numbers) = (&self.geometry, Numbers::default());
        let queen = |square: Square| Literal::queen(square, geometry.width);
        for &family in geometry.families() {
            let (most, mut groups, mut filled_groups) = (geometry.most(), Vec::new(), Vec::new());
            let is_diagonal = matches!(family, Family::Diagonals | Family::AntiDiagonals);
            let is_filled = !is_diagonal && geometry.walls().is_empty() && geometry.least(family) > 0;
            let part = if geometry.walls().is_empty() { "" } else { ", between walls" };
            let comment = format!(
                "{} {most} in each {}{part}.",
                if is_filled { "Exactly" } else { "At most" },
                family.rule()
            );
            model.each(&comment, geometry.groups(family), |model, squares| {
                let queens = squares.into_iter().map(queen);
                if is_filled {
                    let [least, most] = model.equation(queens.map(|queen| (1, queen)), most)?;
                    filled_groups.push(least);
                    groups.push(most);
                } else {
                    groups.push(model.at_most(queens, most)?);
                }
                Ok(())
            })?;
            if is_filled && numbers.total[0].is_empty() {
                numbers.total = [filled_groups.clone(), groups.clone()];
            }
            numbers.groups.push(groups);
            numbers.filled_groups.push(filled_groups);
        }
        let unstated = geometry.queens().filter(|_| numbers.total[0].is_empty());
        model.each("The number of queens.", unstated, |model, queens| {
            let all = geometry.squares().map(|square| (1, queen(square)));
            numbers.total = model.equation(all, queens)?.map(|half| vec![half]);
            Ok(())
        })?;
        let pairs = geometry.squares().flat_map(|square| {
            geometry.neighbours(square).filter(move |&other| other > square).map(move |other| [square, other])
        });
        let comment =
            if geometry.rules.knights { "No two are a knight's move apart." } else { "No two touch." };
        model.each(comment, pairs, |model, pair| model.at_most(pair.map(queen), 1).map(drop))?;

        let images =
            geometry.squares().map(|square| [Orbit::of(square, geometry, geometry.turns())[0], square]);
        let images = images.filter(|[first, square]| first != square);
        model.each("The turn leaves the queens unchanged.", images, |model, [first, square]| {
            numbers.images.push(model.equation([(1, queen(first)), (-1, queen(square))], 0)?);
            Ok(())
        })?;
        model.each("The given queens.", self.queens(), |model, given| {
            model.add([(1, queen(given))], ">=", 1).map(drop)
        })?;
        let forbidden = geometry.squares().filter(|&square| self.forbids(square));
        model.each("Squares that take no queen.", forbidden, |model, square| {
            model.at_most([queen(square)], 0).map(drop)
        })?;

        let implications = objective.into_iter().flat_map(|objective| &objective.implications);
        model.each("The objective's own variables.", implications, |model, &[cause, effect]| {
            model.add([(-1, cause), (1, effect)], ">=", 0).map(drop)
        })?;
        Ok(numbers)
    }
}
