//! The steps of a proof in format 3.0 of VeriPB. It knows nothing of any search.

use std::fmt::{self, Arguments, Display};
use std::io;

use crate::Square;

/// A variable, or its negation.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Literal {
    stem: &'static str,
    number: usize,
    is_true: bool,
}

impl Literal {
    pub(crate) fn new(stem: &'static str, number: usize) -> Self {
        Self { stem, number, is_true: true }
    }

    /// That a square of a board so wide has a queen.
    pub(crate) fn queen(square: Square, width: u32) -> Self {
        Self::new("x", square.row as usize * width as usize + square.column as usize + 1)
    }

    /// Itself, or else its negation.
    pub(crate) fn holding(self, holds: bool) -> Self {
        if holds { self } else { !self }
    }

    /// Of a [defined](Script::define) variable: if it is true, its sum is reached.
    pub(crate) fn if_true(self) -> Name {
        Name::Half(self, "_true")
    }

    /// If it is false, its sum is not reached.
    pub(crate) fn if_false(self) -> Name {
        Name::Half(self, "_false")
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_true: !self.is_true, ..self }
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", if self.is_true { "" } else { "~" }, self.stem, self.number)
    }
}

/// How a step refers to a constraint.
#[derive(Clone, Copy)]
pub(crate) enum Name {
    /// Those of the model count from 1, and the latest back from -1.
    Number(i64),
    /// A label stands for the latest constraint that was given it.
    Label(&'static str, usize),
    /// A label for half of a variable's definition.
    Half(Literal, &'static str),
}

impl Name {
    pub(crate) const LAST: Self = Self::Number(-1);
    /// For a constraint that only the next few steps need.
    pub(crate) const SCRATCH: Self = Self::Label("scratch", 0);
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Label(stem, number) => write!(f, "@{stem}{number}"),
            Self::Half(variable, half) => write!(f, "@{variable}{half}"),
        }
    }
}

/// Steps that are not sent yet. Each that derives a constraint may give it a label.
#[derive(Default)]
pub(crate) struct Script(String);

impl Script {
    /// For `write!`, which then cannot fail.
    pub(crate) fn write_fmt(&mut self, words: Arguments) {
        fmt::Write::write_fmt(&mut self.0, words).expect("a string takes anything");
    }

    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }

    pub(crate) fn send(&mut self, out: &mut dyn io::Write) -> io::Result<()> {
        out.write_all(self.take().as_bytes())
    }

    fn start(&mut self, label: impl Into<Option<Name>>, rule: &str) {
        label.into().inspect(|label| write!(self, "{label} "));
        write!(self, "{rule}");
    }

    fn constraint(&mut self, literals: impl IntoIterator<Item = Literal>, least: usize) {
        literals.into_iter().for_each(|literal| write!(self, " 1 {literal}"));
        write!(self, " >= {least}");
    }

    /// So many of the literals hold, since otherwise propagation ends in a conflict.
    pub(crate) fn propagate(
        &mut self,
        label: impl Into<Option<Name>>,
        literals: impl IntoIterator<Item = Literal>,
        least: usize,
    ) {
        self.start(label, "rup");
        self.constraint(literals, least);
        writeln!(self, ";");
    }

    /// So many of the literals hold, since `stronger` says so of them and some more.
    pub(crate) fn weaken(
        &mut self,
        label: Name,
        stronger: Name,
        literals: impl IntoIterator<Item = Literal>,
        least: usize,
    ) {
        self.start(label, "ia");
        self.constraint(literals, least);
        writeln!(self, " : {stronger};");
    }

    /// Assumes that a clause is false, until that is [contradicted](Self::contradict).
    pub(crate) fn deny(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.deny_at_least(clause, 1);
    }

    pub(crate) fn deny_at_least(&mut self, literals: impl IntoIterator<Item = Literal>, least: usize) {
        self.start(None, "pbc");
        self.constraint(literals, least);
        writeln!(self, " : subproof");
    }

    /// Ends the latest assumption by propagation. Of all the steps since, only what it denied is left.
    pub(crate) fn contradict(&mut self) {
        writeln!(self, "rup >= 1;\nqed : -1;");
    }

    /// Adds up constraints.
    pub(crate) fn add(&mut self, label: impl Into<Option<Name>>, names: impl IntoIterator<Item = Name>) {
        self.sum(label, names.into_iter().map(|name| (name, 1)));
    }

    /// Adds up multiples of constraints.
    pub(crate) fn sum(
        &mut self,
        label: impl Into<Option<Name>>,
        terms: impl IntoIterator<Item = (Name, u64)>,
    ) {
        self.sum_over(1, label, terms);
    }

    /// The same, divided by a number and rounded up.
    pub(crate) fn sum_over(
        &mut self,
        divisor: u64,
        label: impl Into<Option<Name>>,
        terms: impl IntoIterator<Item = (Name, u64)>,
    ) {
        let mut terms = terms.into_iter().filter(|&(_, factor)| factor > 0).peekable();
        if terms.peek().is_none() {
            return self.propagate(label, [], 0);
        }
        self.start(label, "pol");
        // An addition costs the checker the length of both parts, so they are added in pairs, then in fours and so on.
        let mut count = 0_u64;
        for (name, factor) in terms {
            write!(self, " {name}");
            if factor > 1 {
                write!(self, " {factor} *");
            }
            count += 1;
            (0..count.trailing_zeros()).for_each(|_| write!(self, " +"));
        }
        (1..count.count_ones()).for_each(|_| write!(self, " +"));
        if divisor > 1 {
            write!(self, " {divisor} d");
        }
        writeln!(self, ";");
    }

    /// Nothing may be assumed at the time.
    pub(crate) fn delete(&mut self, names: impl IntoIterator<Item = Name>) {
        names.into_iter().for_each(|name| writeln!(self, "del id {name};"));
    }

    /// Makes a new variable say whether at least so many of the literals hold. Nothing may be assumed at the time.
    pub(crate) fn define(&mut self, variable: Literal, literals: &[Literal], least: i64) {
        let most_false = literals.len() as i64 - least;
        for (name, head, is_true, degree) in [
            (variable.if_true(), !variable, true, least),
            (variable.if_false(), variable, false, most_false + 1),
        ] {
            write!(self, "{name} red {} {head}", degree.max(1));
            literals.iter().for_each(|&literal| write!(self, " 1 {}", literal.holding(is_true)));
            writeln!(self, " >= {degree} : {variable} -> {};", u8::from(!is_true));
        }
    }

    /// Makes a new variable equal the sum of literals of which at most one holds.
    pub(crate) fn define_count(&mut self, variable: Literal, literals: &[Literal], at_most_one: Name) {
        let (name, length) = (variable.if_false(), literals.len() as u64);
        self.define(variable, literals, 1);
        self.sum_over(length, name, [(name, 1), (at_most_one, length - 1)]);
    }
}
