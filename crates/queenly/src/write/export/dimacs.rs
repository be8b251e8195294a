//! A puzzle as a CNF formula, linear in its open squares.

use std::io::Write;
use std::sync::OnceLock;

use crate::board::Family;
use crate::{Control, Puzzle, Result, Square};

/// Lines of up to this many squares get a clause for each pair, which is no more than a ladder needs.
const PAIRWISE: usize = 8;

type Emit<'a> = &'a mut dyn FnMut(&[i32]) -> Result<()>;

/// The variables of a puzzle's formula, each part found when a solver's answer first needs it.
pub(crate) struct Variables {
    pub(crate) puzzle: Puzzle,
    squares: OnceLock<Option<Vec<Square>>>,
    count: OnceLock<Option<i32>>,
}

impl Variables {
    pub(crate) fn of(puzzle: Puzzle) -> Self {
        Self { puzzle, squares: OnceLock::new(), count: OnceLock::new() }
    }

    /// The squares of the first variables, if there are so many variables in all.
    pub(crate) fn squares(&self, count: u32) -> Option<&[Square]> {
        let control = &Control::new();
        let squares = self.squares.get_or_init(|| self.puzzle.candidates(control).ok()).as_deref()?;
        let encode = || self.puzzle.encode(squares, control, &mut |_| Ok(())).ok();
        (squares.len() <= count as usize && *self.count.get_or_init(encode) == Some(count as i32))
            .then_some(squares)
    }
}

impl Puzzle {
    /// Variable i + 1 is a queen on `candidates[i]`.
    pub(super) fn write_dimacs(
        &self,
        candidates: &[Square],
        out: &mut impl Write,
        control: &Control,
    ) -> Result<()> {
        let encode = |emit: Emit| self.encode(candidates, control, emit);
        let subject =
            if self.is_classic() { format!("of size {}", self.size()) } else { format!("on {self}") };
        // The header needs the totals, so the clauses are made twice and never held.
        let mut clauses = 0_u64;
        let variables = encode(&mut |_| {
            clauses += 1;
            Ok(())
        })?;
        writeln!(out, "c An N-Queens puzzle {subject}, with one model for each solution.")?;
        writeln!(out, "c Lines 'c square VARIABLE ROW COLUMN' name the queens, counted from 1.")?;
        for (variable, square) in (1..).zip(candidates) {
            control.check()?;
            writeln!(out, "c square {variable} {} {}", square.row + 1, square.column + 1)?;
        }
        writeln!(out, "p cnf {variables} {clauses}")?;
        encode(&mut |clause| {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            Ok(out.write_all(b"0\n")?)
        })?;
        Ok(())
    }

    /// Gives the clauses, and returns the number of variables.
    fn encode(&self, candidates: &[Square], control: &Control, emit: Emit) -> Result<i32> {
        let (geometry, mut variables) = (&self.geometry, candidates.len() as i32);
        let variable_of =
            |square: Square| candidates.binary_search(&square).ok().map(|index| index as i32 + 1);
        self.queens().try_for_each(|queen| emit(variable_of(queen).as_slice()))?;
        let group = |family, variable: &i32| geometry.group(family, candidates[*variable as usize - 1]);
        let (mut order, most) = (Vec::from_iter(1..=variables), geometry.most());
        for &family in geometry.families() {
            order.sort_by_cached_key(|variable| (group(family, variable), *variable));
            let (least, mut groups) = (geometry.least(family), 0);
            for queens in order.chunk_by(|one, other| group(family, one) == group(family, other)) {
                control.check()?;
                groups += 1;
                if most > 1 {
                    between([least, most], queens.chunks(1), &mut variables, emit)?;
                    continue;
                }
                if least == 1 {
                    emit(queens)?;
                }
                at_most_one(queens, &mut variables, emit)?;
            }
            if least > 0 && groups < geometry.group_count(family) {
                emit(&[])?;
            }
        }
        for (queen, &square) in (1_i32..).zip(candidates) {
            let mut later =
                geometry.neighbours(square).filter(|&neighbour| neighbour > square).filter_map(variable_of);
            later.try_for_each(|neighbour| emit(&[-queen, -neighbour]))?;
            if let Some(image) = geometry
                .turns()
                .get(1)
                .map(|&turn| geometry.image(turn, square))
                .filter(|&image| image != square)
            {
                emit(&[&[-queen], variable_of(image).as_slice()].concat())?;
            }
        }
        let is_counted = geometry.families().iter().any(|&family| geometry.least(family) > 0);
        if let Some(queens) = geometry.queens().filter(|_| !is_counted) {
            order.sort_by_cached_key(|variable| (group(Family::Rows, variable), *variable));
            let sets = order
                .chunk_by(|one, other| most == 1 && group(Family::Rows, one) == group(Family::Rows, other));
            between([queens; 2], sets, &mut variables, emit)?;
        }
        // By its number of variables, a reader tells a solver's answer from one with just a variable for each square.
        let squares = i64::from(geometry.height) * i64::from(geometry.width);
        while i64::from(variables) == squares && candidates.len() as i64 != squares
            || i64::from(variables) != squares && variables.isqrt().pow(2) == variables
        {
            variables += 1;
            emit(&[variables])?;
        }
        Ok(variables)
    }
}

/// On long lines, a ladder of variables that each equal "a queen so far", and so add no models.
fn at_most_one(queens: &[i32], variables: &mut i32, emit: Emit) -> Result<()> {
    if queens.len() <= PAIRWISE {
        let mut pairs =
            queens.iter().enumerate().flat_map(|(index, a)| queens[..index].iter().map(move |b| [-b, -a]));
        return pairs.try_for_each(|pair| emit(&pair));
    }
    let mut before = queens[0];
    for &queen in &queens[1..] {
        *variables += 1;
        let so_far = *variables;
        for clause in
            [&[-before, -queen][..], &[-before, so_far], &[-queen, so_far], &[-so_far, before, queen]]
        {
            emit(clause)?;
        }
        before = so_far;
    }
    Ok(())
}

/// Demands a number of queens among sets that each hold at most one. Each new variable equals "at least k so far",
/// and adds no models.
fn between<'a>(
    [least, most]: [u32; 2],
    sets: impl Iterator<Item = &'a [i32]>,
    variables: &mut i32,
    emit: Emit,
) -> Result<()> {
    let (least, most, mut fresh) = (least as usize, most as usize, || {
        *variables += 1;
        *variables
    });
    let yes = fresh();
    emit(&[yes])?;
    let mut at_least = vec![yes];
    for set in sets {
        let has_queen = fresh();
        set.iter().try_for_each(|&queen| emit(&[-queen, has_queen]))?;
        emit(&[set, &[-has_queen]].concat())?;
        let mut now = vec![yes];
        for count in 1..=at_least.len().min(most + 1) {
            let (reached, before, one_fewer) =
                (fresh(), at_least.get(count).copied().unwrap_or(-yes), at_least[count - 1]);
            for clause in [
                &[-before, reached][..],
                &[-one_fewer, -has_queen, reached],
                &[-reached, before, has_queen],
                &[-reached, one_fewer],
            ] {
                emit(clause)?;
            }
            now.push(reached);
        }
        at_least = now;
    }
    emit(at_least.get(least).copied().as_slice())?;
    emit(&[at_least.get(most + 1).map_or(yes, |more| -more)])
}
