//! The solutions of an empty torus up to shifts, rotations and reflections, by Burnside's lemma: the number of
//! classes is the mean number of solutions that a motion leaves unchanged.

use std::collections::BTreeSet;
use std::iter::successors;

use super::units::Job;
use crate::board::Geometry;
use crate::{Control, Error, Kernel, Puzzle, Result, Square, Symmetry, Transform};

/// A transform, and then a shift that takes the first square to this one.
type Motion = (Transform, Square);

impl Puzzle {
    /// Fails unless a shift takes every solution to a solution.
    pub fn demand_shifts(&self) -> Result<()> {
        let rules = self.rules();
        (rules.toroidal && self.is_plain() && rules.symmetry == Symmetry::None).then_some(()).ok_or_else(
            || {
                Error::Invalid(
                    "only an empty torus with no demanded symmetry looks the same when it is shifted".into(),
                )
            },
        )
    }

    /// How many classes the `total` solutions of an empty torus make, if shifts count as symmetries too.
    ///
    /// ```
    /// use queenly::{Control, Puzzle};
    ///
    /// let torus = Puzzle::new(13, 13, "toroidal".parse()?)?;
    /// assert_eq!(torus.classes_with_shifts(4524, &Control::new())?, 11);
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn classes_with_shifts(&self, total: u128, control: &Control) -> Result<u128> {
        self.demand_shifts()?;
        let settled = self.settled(control)?;
        let geometry = &settled.as_ref().unwrap_or(self).geometry;
        let kinds = &Vec::from_iter(kinds_of_motion(geometry));
        let unchanged = |(motion, alike): (Motion, u128)| match motion {
            _ if total == 0 || motion == (Transform::Identity, Square::new(0, 0)) => Ok(total),
            _ => Ok(alike * unions(geometry, &orbits(geometry, motion), geometry.queens(), control)?),
        };
        let sum = Job::silent(Kernel::Scalar, control)
            .sum(kinds.len(), &|| Ok(Box::new(|kind| unchanged(kinds[kind]))))?;
        let motions: u128 = kinds.iter().map(|(_, alike)| alike).sum();
        sum.is_multiple_of(motions).then_some(sum / motions).ok_or_else(|| {
            Error::FailedCheck(format!("the total {total} does not divide into classes, so it is wrong"))
        })
    }
}

fn moved(geometry: &Geometry, (transform, shift): Motion, square: Square) -> Square {
    let Square { row, column } = geometry.image(transform, square);
    Square::new((row + shift.row) % geometry.height, (column + shift.column) % geometry.width)
}

/// Motions that differ only in where the board begins leave as many solutions unchanged. One of each such kind,
/// with the size of its kind.
fn kinds_of_motion(geometry: &Geometry) -> Vec<(Motion, u128)> {
    let (height, width, mut kinds) = (geometry.height, geometry.width, Vec::new());
    for transform in geometry.transforms() {
        let mut met = BTreeSet::new();
        for shift in geometry.squares() {
            if met.contains(&shift) {
                continue;
            }
            let (before, corner) = (met.len(), geometry.image(transform, Square::new(0, 0)));
            for origin in geometry.squares() {
                let Square { row, column } = moved(geometry, (transform, shift), origin);
                let row = (row + 2 * height - origin.row - corner.row) % height;
                met.insert(Square::new(row, (column + 2 * width - origin.column - corner.column) % width));
            }
            kinds.push(((transform, shift), (met.len() - before) as u128));
        }
    }
    kinds
}

/// The sets of squares that a motion goes round, where their queens are at peace, by their first squares.
fn orbits(geometry: &Geometry, motion: Motion) -> Vec<Vec<Square>> {
    let orbit = |first: Square| {
        let next = |&square: &Square| Some(moved(geometry, motion, square)).filter(|&next| next != first);
        let orbit = Vec::from_iter(successors(Some(first), next));
        orbit[1..].iter().all(|&later| later > first && !geometry.excludes(first, later)).then_some(orbit)
    };
    geometry.squares().filter_map(orbit).collect()
}

/// The ways to place the queens that are `left` on whole orbits.
fn unions<O: AsRef<[Square]>>(
    geometry: &Geometry,
    open: &[O],
    left: Option<u32>,
    control: &Control,
) -> Result<u128> {
    control.check()?;
    let mut ways = u128::from(left.is_none_or(|left| left == 0));
    let (mut rows, mut open_rows) = (vec![false; geometry.height as usize], 0);
    for (at, orbit) in open.iter().map(O::as_ref).enumerate().rev() {
        orbit.iter().for_each(|square| {
            open_rows += u32::from(!std::mem::replace(&mut rows[square.row as usize], true))
        });
        if left.is_none_or(|left| (orbit.len() as u32..=open_rows).contains(&left)) {
            let is_at_peace =
                |other: &&[Square]| other.iter().all(|&square| !geometry.excludes(orbit[0], square));
            let later = Vec::from_iter(open[at + 1..].iter().map(O::as_ref).filter(is_at_peace));
            ways +=
                unions::<&[Square]>(geometry, &later, left.map(|left| left - orbit.len() as u32), control)?;
        }
    }
    Ok(ways)
}
