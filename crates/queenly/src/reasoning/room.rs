//! How many queens fit in some squares without touching. Players see it by covering them with 2 x 2 blocks.

use super::bits::{add, has, ones, squares};
use super::position::{MAX_SIZE, Position, Squares};
use crate::Square;

/// Past so many nodes the queens are taken to fit, which concludes nothing.
const MOST_NODES: u32 = 20_000;

/// How many 2 x 2 blocks cover two neighbouring rows that have squares in these columns.
fn blocks(mut columns: u64) -> u32 {
    let mut blocks = 0;
    while columns != 0 {
        columns &= !(3 << columns.trailing_zeros());
        blocks += 1;
    }
    blocks
}

fn beside(columns: u64) -> u64 {
    columns | columns << 1 | columns >> 1
}

/// Takes every square that it can in reading order, up to `most`, and says how many that was.
#[inline]
fn pack_greedily(area: &[u64], most: u32, mut take: impl FnMut(usize, u32)) -> u32 {
    let (mut taken, mut above) = (0, 0);
    for (row, &columns) in area.iter().enumerate() {
        let mut free = columns & !beside(std::mem::take(&mut above));
        while free != 0 {
            if taken == most {
                return most;
            }
            let column = free.trailing_zeros();
            take(row, column);
            (free, above, taken) = (free & !(3 << column), above | 1 << column, taken + 1);
        }
    }
    taken
}

/// The exact search, for where the greedy packing falls short.
struct Packing<'a> {
    area: &'a [u64],
    /// For each row, how many blocks cover the area from there down.
    blocks_below: [u16; MAX_SIZE + 2],
    nodes: u32,
}

impl Packing<'_> {
    fn fits(area: &[u64], queens: u32) -> bool {
        let Some(top) = area.iter().position(|&row| row != 0) else { return queens == 0 };
        let area = &area[top..=area.iter().rposition(|&row| row != 0).unwrap_or(top)];
        let mut packing = Packing { area, blocks_below: [0; MAX_SIZE + 2], nodes: MOST_NODES };
        for row in (0..area.len()).rev() {
            let [alone, paired] = [area[row], area[row] | packing.row(row + 1)].map(|row| blocks(row) as u16);
            let below = &mut packing.blocks_below;
            below[row] = (alone + below[row + 1]).min(paired + below[row + 2]);
        }
        queens <= packing.blocks_below[0].into() && packing.search(0, area[0], packing.row(1), queens)
    }

    fn row(&self, row: usize) -> u64 {
        self.area.get(row).copied().unwrap_or(0)
    }

    /// `free` and `next` are what is left of this row and the next.
    fn search(&mut self, row: usize, free: u64, next: u64, queens: u32) -> bool {
        if queens == 0 || self.nodes == 0 {
            return true;
        }
        self.nodes -= 1;
        if row == self.area.len() || blocks(free | next) + u32::from(self.blocks_below[row + 2]) < queens {
            return false;
        }
        if free == 0 {
            return self.search(row + 1, next, self.row(row + 2), queens);
        }
        let first = 1 << free.trailing_zeros();
        self.search(row, free & !beside(first), next & !beside(first), queens - 1)
            || self.search(row, free & !first, next, queens)
    }
}

pub(super) fn fits(area: &[u64], queens: u32) -> bool {
    pack_greedily(area, queens, |_, _| {}) == queens || Packing::fits(area, queens)
}

/// How many queens fit, up to `most`.
pub(super) fn room(area: &[u64], most: u32) -> u32 {
    let least = pack_greedily(area, most, |_, _| {});
    (least..most).find(|&queens| !Packing::fits(area, queens + 1)).unwrap_or(most)
}

/// The squares without which so many queens, which do fit, would not.
pub(crate) fn needed(area: &[u64], queens: u32) -> Squares {
    let (mut needed, mut suspects) = ([0; MAX_SIZE], [0; MAX_SIZE]);
    match pack_greedily(area, queens + 1, |row, column| suspects[row] |= 1 << column) {
        packed if packed > queens => return needed,
        packed if packed < queens => suspects[..area.len()].copy_from_slice(area),
        _ => {}
    }
    let mut rest = [0; MAX_SIZE];
    rest[..area.len()].copy_from_slice(area);
    for square in squares(&suspects[..area.len()]) {
        rest[square.row as usize] &= !(1 << square.column);
        if !fits(&rest[..area.len()], queens) {
            add(&mut needed, square);
        }
        add(&mut rest, square);
    }
    needed
}

impl Position<'_> {
    /// The open squares on which a queen would leave an area no room for so many, which do fit in it now.
    pub(super) fn crowding(&self, area: &Squares, queens: u32) -> Squares {
        let (size, mut suspects) = (self.layout.size, self.open);
        if queens == 1 {
            suspects.iter_mut().zip(&area[..size]).for_each(|(suspects, own)| *suspects &= !own);
            for queen in squares(&area[..size]) {
                let rows = suspects.iter_mut().zip(self.ruled_out(queen));
                let left = rows.fold(0, |left, (suspects, out)| {
                    *suspects &= out;
                    left | *suspects
                });
                if left == 0 {
                    break;
                }
            }
            return suspects;
        }
        // A square is cleared by any one packing that it rules out no queen of. Two from opposite ends clear most.
        let mut rest = [0; MAX_SIZE];
        rest.iter_mut().zip(area[..size].iter().rev()).for_each(|(turned, row)| *turned = row.reverse_bits());
        for (rows, is_turned) in [(area, false), (&rest, true)] {
            let mut threats = [0; MAX_SIZE];
            let packed = pack_greedily(&rows[..size], queens, |row, column| {
                let (row, column) = if is_turned { (size - 1 - row, 63 - column) } else { (row, column) };
                let out = self.ruled_out(Square::new(row as u32, column));
                threats.iter_mut().zip(out).for_each(|(threats, out)| *threats |= out);
            });
            if packed == queens {
                suspects
                    .iter_mut()
                    .zip(&threats[..size])
                    .for_each(|(suspects, threats)| *suspects &= threats);
            }
        }
        for (row, suspects) in suspects[..size].iter_mut().enumerate() {
            for square in ones(*suspects).map(|column| Square::new(row as u32, column as u32)) {
                let rows = rest.iter_mut().zip(area).zip(self.ruled_out(square));
                rows.for_each(|((rest, area), out)| *rest = area & !out);
                if fits(&rest[..size], queens - u32::from(has(area, square))) {
                    *suspects &= !(1 << square.column);
                }
            }
        }
        suspects
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By trying each square in and out.
    fn most(squares: &[Square]) -> u32 {
        let Some((first, rest)) = squares.split_first() else { return 0 };
        let is_apart =
            |other: &Square| other.row.abs_diff(first.row).max(other.column.abs_diff(first.column)) > 1;
        most(rest).max(1 + most(&Vec::from_iter(rest.iter().copied().filter(is_apart))))
    }

    #[test]
    fn room_and_needed_squares_are_exact() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let shift = [0, 30, 59][random.usize(..3)];
            let area: [u64; 5] = std::array::from_fn(|_| random.u64(..32) << shift);
            let all = Vec::from_iter(squares(&area));
            let queens = most(&all);
            assert_eq!((room(&area, 20), fits(&area, queens + 1)), (queens, false), "{area:?}");
            let is_needed = |&at: &usize| most(&[&all[..at], &all[at + 1..]].concat()) < queens;
            let expected = (0..all.len()).filter(is_needed).map(|at| all[at]);
            assert!(squares(&needed(&area, queens)).eq(expected), "{area:?}");
        }
    }
}
