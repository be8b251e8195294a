use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

/// What a block adds to the answer: one number for a count, and several for a map. It displays with commas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum(Box<[u128]>);

impl Sum {
    /// Its numbers.
    pub fn numbers(&self) -> &[u128] {
        &self.0
    }

    /// What it adds to the number of solutions.
    pub(crate) fn first(&self) -> u128 {
        self.0.first().copied().unwrap_or(0)
    }
}

impl From<u128> for Sum {
    fn from(number: u128) -> Self {
        Self([number].into())
    }
}

impl FromIterator<u128> for Sum {
    fn from_iter<T: IntoIterator<Item = u128>>(numbers: T) -> Self {
        Self(numbers.into_iter().collect())
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(u128::to_string)).join(","))
    }
}

impl FromStr for Sum {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.split(',').map(str::parse).collect()
    }
}
