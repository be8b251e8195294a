//! The search that learns, in the steps of VeriPB.
//!
//! Each lesson follows from the formula and the earlier lessons by propagation. So the work is to derive the
//! formula, with its added variables, from the plain model.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use super::fact::Fact;
use super::formula::{Addition, Cover, Formula};
use super::{Event, search_formula};
use crate::board::{Family, Residual};
use crate::general::matching;
use crate::general::model::Model;
use crate::general::quotas::Quotas;
use crate::general::search::{Node, Task, Walk};
use crate::write::export::opb::Numbers;
use crate::write::veripb::{Literal, Name, Script};
use crate::{Control, Error, Result, Square};

/// Refutes cases of one puzzle.
pub(crate) struct Refuter<'a> {
    numbers: &'a Numbers,
    model: Model,
    formula: Formula,
}

impl<'a> Refuter<'a> {
    /// Derives the formula.
    pub(crate) fn new(root: &Residual, numbers: &'a Numbers, script: &mut Script) -> Result<Self> {
        let too_large =
            || Error::Invalid("this board has too many open squares for a proof by search".into());
        let model = Model::if_small(root).ok_or_else(too_large)?;
        let quotas = Quotas::new(root, &model.orbits);
        let (formula, additions) = Formula::for_proof(&model, &quotas);
        let refuter = Self { numbers, model, formula };
        refuter.derive_least_stars(&quotas, script);
        let place =
            |family| root.geometry().families().iter().position(|&other| other == family).unwrap_or(0);
        let equation = |family, group: usize| {
            [&numbers.filled_groups, &numbers.groups].map(|side| side[place(family)][group])
        };
        let total =
            (root.left.is_some() && root.geometry().most() == 1).then(|| refuter.derive_total(root, script));
        for (number, addition) in additions.iter().enumerate() {
            match addition {
                Addition::Blocks { region, cover } => {
                    refuter.derive_cover(
                        cover,
                        equation(Family::Regions, *region),
                        script,
                        |squares, script| {
                            refuter.derive_at_most_one(squares, script);
                        },
                    );
                }
                Addition::Groups { family, cover } => {
                    refuter.derive_cover(
                        cover,
                        total.expect("their queens have a number"),
                        script,
                        |squares, script| {
                            let group = numbers.groups[place(*family)]
                                [root.geometry().group(*family, squares[0]) as usize];
                            let empty = squares.iter().map(|&square| !refuter.queen(square));
                            script.weaken(Name::SCRATCH, group, empty, squares.len() - 1);
                        },
                    );
                }
                Addition::Band { family, line, places, stars } => {
                    let lines = [*line, line + 1].map(|line| equation(*family, line));
                    refuter.derive_band(number, places, stars, lines, script);
                }
            }
        }
        Ok(refuter)
    }

    fn queen(&self, square: Square) -> Literal {
        Literal::queen(square, self.model.geometry.width)
    }

    fn literal(&self, fact: Fact) -> Literal {
        let orbit = self.model.orbits.get(fact.variable());
        orbit.map_or(Literal::new("v", fact.variable()), |orbit| self.queen(orbit[0])).holding(fact.is_true())
    }

    /// Where groups take several stars and need not be full, each takes what the rest of its family cannot.
    fn derive_least_stars(&self, quotas: &Quotas, script: &mut Script) {
        if self.model.geometry.most() == 1 {
            return;
        }
        let (numbers, mut quotas) = (self.numbers, quotas.all.iter());
        for (groups, filled) in numbers.groups.iter().zip(&numbers.filled_groups) {
            let family: Vec<_> = groups.iter().zip(quotas.by_ref()).enumerate().collect();
            for (own, _) in family.iter().filter(|(_, (_, quota))| filled.is_empty() && quota.least > 0) {
                let others = family.iter().filter(|(other, (_, quota))| {
                    other != own && (quota.most as usize) < quota.options.len()
                });
                script.add(None, others.map(|(_, (name, _))| *name).chain(&numbers.total[0]).copied());
            }
        }
    }

    /// The number of queens, over the given and the open squares alone. The checker slows with the square of a
    /// constraint's length.
    fn derive_total(&self, root: &Residual, script: &mut Script) -> [Name; 2] {
        let (geometry, total) = (root.geometry(), [0, 1].map(|side| Name::Label("total", side)));
        let (live, closed): (Vec<_>, Vec<_>) = geometry
            .squares()
            .partition(|&square| root.is_given(square) || root.open_orbit(square).is_some());
        let empty = |squares: &[Square]| Vec::from_iter(squares.iter().map(|&square| !self.queen(square)));
        script.propagate(Name::SCRATCH, empty(&closed), closed.len());
        script.add(total[0], self.numbers.total[0].iter().copied().chain([Name::SCRATCH]));
        script.add(Name::SCRATCH, self.numbers.total[1].iter().copied());
        let spare = live.len().saturating_sub(geometry.queens().unwrap_or(0) as usize);
        script.weaken(total[1], Name::SCRATCH, empty(&live), spare);
        script.delete([Name::SCRATCH]);
        total
    }

    /// Of squares that all exclude each other, at most one has a queen. That gets the scratch label.
    fn derive_at_most_one(&self, squares: &[Square], script: &mut Script) {
        let (empty, all_but_one) =
            (squares.iter().map(|&square| !self.queen(square)), squares.len().saturating_sub(1));
        script.deny_at_least(empty.clone(), all_but_one);
        empty.skip(2).for_each(|empty| script.propagate(None, [empty], 1));
        script.contradict();
        script.add(Name::SCRATCH, [Name::LAST]);
    }

    /// `whole` counts the queens of all the blocks, and `at_most_one` gives a block's bound the scratch label.
    fn derive_cover(
        &self,
        cover: &Cover,
        whole: [Name; 2],
        script: &mut Script,
        at_most_one: impl Fn(&[Square], &mut Script),
    ) {
        let [mut lower, mut upper] = whole.map(|half| vec![half]);
        for (has_queen, squares) in cover.iter().filter(|(_, squares)| squares.len() > 1) {
            let (variable, queens) =
                (self.literal(*has_queen), Vec::from_iter(squares.iter().map(|&at| self.queen(at))));
            at_most_one(squares, script);
            script.define_count(variable, &queens, Name::SCRATCH);
            lower.push(variable.if_false());
            upper.push(variable.if_true());
        }
        script.add(None, lower);
        script.add(None, upper);
    }

    /// Each variable is defined as a bound on the stars up to a place, and each rule is the sum of two definitions.
    /// `stars` has the facts from star -1 on, and for each from place -1 to two past the last.
    fn derive_band(
        &self,
        band: usize,
        places: &[[Square; 2]],
        stars: &[Vec<Fact>],
        lines: [[Name; 2]; 2],
        script: &mut Script,
    ) {
        let is_constant = |fact: Fact| fact.variable() == self.formula.truth.variable();
        let (rows, length) = (stars.len(), stars[0].len());
        let by = |star: usize, place: usize| match stars[star][place] {
            fact if is_constant(fact) => Literal::new("t", (band * rows + star) * length + place),
            fact => self.literal(fact),
        };
        let squares =
            |from: usize, to: usize| places[from.min(places.len())..to.min(places.len())].as_flattened();
        let all = || (0..length).flat_map(|place| (0..rows).map(move |star| (star, place)));
        for (star, place) in all() {
            let queens: Vec<_> = squares(0, place).iter().map(|&square| self.queen(square)).collect();
            script.define(by(star, place), &queens, star as i64);
        }
        for (star, place) in all() {
            if star == 0 {
                self.derive_at_most_one(squares(place, place + 2), script);
            }
            let mut implies = |cause: (usize, usize), effect: (usize, usize), also: Option<Name>| {
                if cause.0.max(effect.0) < rows && cause.1.max(effect.1) < length {
                    let halves = [by(cause.0, cause.1).if_true(), by(effect.0, effect.1).if_false()];
                    script.add(None, halves.into_iter().chain(also));
                }
            };
            implies((star, place), (star, place + 1), None);
            implies((star + 1, place + 2), (star, place), Some(Name::SCRATCH));
            implies((star, place + 1), (star, place), None);
            implies((star, place), (star + 1, place + 1), None);
        }
        let ends = [by(rows - 2, places.len()).if_false(), by(rows - 1, length - 1).if_true()];
        (0..2).for_each(|side| script.add(None, [ends[side], lines[0][side], lines[1][side]]));
        for (star, place) in all().filter(|&(star, place)| is_constant(stars[star][place])) {
            script.propagate(None, [by(star, place).holding(stars[star][place].is_true())], 1);
        }
        // They are long, and would slow every later step.
        script
            .delete(all().flat_map(|(star, place)| [by(star, place).if_true(), by(star, place).if_false()]));
    }

    /// Where some regions lie within as many rows, those rows are theirs. That is one sum, and a vast number of lessons.
    fn narrow_by_pairings(&self, node: &mut Node, clause: &[Literal], script: &mut Script) {
        let (model, geometry) = (&self.model, &self.model.geometry);
        let Some(left) = node.left.filter(|_| geometry.regions.is_some() && geometry.most() == 1) else {
            return;
        };
        let kept = matching::narrow(model, &mut node.open, left, |[from, to], open, partners| {
            let place = |option: u32, family: usize| {
                model.groups(option)[family] as usize - model.families[family].1.start
            };
            let (square, has_queen) =
                (|option: u32| model.orbits[option as usize][0], |group| Name::Label("group", group));
            let groups = || (0..partners.len()).filter(|&group| partners[group] != 0);
            for group in groups() {
                let queens = open
                    .iter()
                    .filter(|&&option| place(option, from) == group)
                    .map(|&option| self.queen(square(option)));
                script.propagate(has_queen(group), queens.chain(clause.iter().copied()), 1);
            }
            let (family, mut at_most_one) = (model.families[to].0, BTreeMap::new());
            for &option in open {
                at_most_one.insert(
                    place(option, to),
                    self.numbers.groups[to][geometry.group(family, square(option)) as usize],
                );
            }
            for set in matching::tight_sets(partners) {
                let within = groups().filter(|&group| partners[group] & !set == 0).map(has_queen);
                let theirs =
                    at_most_one.iter().filter(|&(partner, _)| set >> partner & 1 == 1).map(|(_, &name)| name);
                script.add(None, within.chain(theirs));
            }
        });
        node.open.truncate(kept);
    }

    /// Derives the clause, whose denial leaves `case`. False if that has a solution.
    pub(crate) fn refute(
        &self,
        case: &Residual,
        clause: &[Literal],
        script: &mut Script,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<bool> {
        let first_square = |option: &u32| self.model.orbits[*option as usize][0];
        let mut node = Node {
            placed: self.model.options().filter(|option| case.is_given(first_square(option))).collect(),
            open: self
                .model
                .options()
                .filter(|option| case.open_orbit(first_square(option)).is_some())
                .collect(),
            left: case.left,
        };
        self.narrow_by_pairings(&mut node, clause, script);
        let (mut kept, mut sent, label) =
            (BTreeSet::new(), Ok(()), |lesson: u32| Name::Label("lesson", lesson as usize));
        let mut record = |event: Event| {
            match event {
                Event::Learnt(lesson, facts) => {
                    let denied = facts.iter().map(|&fact| !self.literal(fact));
                    script.propagate(label(lesson), denied.chain(clause.iter().copied()), 1);
                    kept.insert(lesson);
                }
                Event::Forgot(lessons) => {
                    script.delete(lessons.iter().filter_map(|lesson| kept.take(lesson)).map(label))
                }
            }
            sent = script.send(out);
            sent.is_ok()
        };
        let mut is_wanted = |_: &[u32]| false;
        let mut walk = Walk::new(Task { visit: Some(&mut is_wanted), ..Task::default() }, &node, control);
        let is_refuted = search_formula(&self.formula, &node, &mut walk, &mut record);
        sent?;
        control.check()?;
        script.propagate(None, clause.iter().copied(), 1);
        script.delete(kept.into_iter().map(label));
        Ok(is_refuted)
    }
}
