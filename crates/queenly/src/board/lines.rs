/// A set of parallel lines, a bit each.
pub(crate) struct LineSet {
    words: Vec<u64>,
}

impl LineSet {
    /// An empty set, for lines numbered below `lines`.
    pub(crate) fn new(lines: usize) -> Self {
        Self { words: vec![0; lines.div_ceil(64)] }
    }

    #[inline]
    pub(crate) fn contains(&self, line: u32) -> bool {
        self.words[line as usize / 64] >> (line % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert_if(&mut self, line: u32, wanted: bool) {
        self.words[line as usize / 64] |= u64::from(wanted) << (line % 64);
    }

    /// Adds a line, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, line: u32) -> bool {
        let word = &mut self.words[line as usize / 64];
        let before = *word;
        *word |= 1 << (line % 64);
        *word != before
    }
}

/// Past this many lines a set outgrows the caches, and sorting into bands first saves a third of the time.
const CACHED_LINES: usize = 1 << 25;
const BANDS: usize = 256;

/// Whether no line comes twice. They are numbered below `lines`.
pub(super) fn all_differ(mut numbers: impl Iterator<Item = u32>, lines: usize) -> bool {
    if lines > CACHED_LINES {
        return all_differ_by_bands(numbers, lines);
    }
    let mut seen = LineSet::new(lines);
    numbers.all(|number| seen.insert(number))
}

/// Lets numbers wait with their neighbours, so that each visit to a part of the set does much work.
fn all_differ_by_bands(mut numbers: impl Iterator<Item = u32>, lines: usize) -> bool {
    let mut seen = LineSet::new(lines);
    let shift = lines.div_ceil(BANDS).next_power_of_two().ilog2();
    // As much memory again as the set, which gives 16 numbers to each of its cache lines.
    let capacity = (lines / 32 / BANDS).max(1);
    let mut bands = vec![Vec::new(); BANDS];
    let mut empty = |band: &mut Vec<u32>| band.drain(..).all(|number| seen.insert(number));
    numbers.all(|number| {
        let band = &mut bands[number as usize >> shift];
        band.push(number);
        band.len() < capacity || empty(band)
    }) && bands.iter_mut().all(empty)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_find_a_repeat_wherever_it_is() {
        let mut draws = fastrand::Rng::with_seed(1);
        for lines in [2, 255, 256, 257, 70_001] {
            let mut numbers: Vec<u32> = (0..lines).collect();
            draws.shuffle(&mut numbers);
            assert!(all_differ_by_bands(numbers.iter().copied(), lines as usize));
            for _ in 0..50 {
                let mut repeating = numbers.clone();
                repeating.insert(draws.usize(..=numbers.len()), draws.u32(..lines));
                assert!(!all_differ_by_bands(repeating.into_iter(), lines as usize));
            }
        }
    }
}
