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
