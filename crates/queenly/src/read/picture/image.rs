//! Pixels, and the upright and level edges among them.

use crate::Colour;

/// A larger picture is shrunk to about this, which leaves the screen of a phone as it is.
const MOST_PIXELS: usize = 4_200_000;
/// An edge is averaged over so many pixels along itself, against noise and the gaps of a dashed line.
const ALONG: usize = 5;

/// Points are `[x, y]`, and so is every other pair with a value for each axis.
pub(super) struct Image {
    pub(super) shape: [usize; 2],
    pixels: Vec<Colour>,
}

impl Image {
    /// From grey or RGB, each with or without alpha. What is transparent lies on white.
    pub(super) fn new(bytes: &[u8], [width, height]: [usize; 2]) -> Self {
        fn pixels<const N: usize>(bytes: &[u8], colour: impl Fn([u8; N]) -> Colour) -> Vec<Colour> {
            bytes.as_chunks().0.iter().map(|&pixel| colour(pixel)).collect()
        }
        let on_white = |value: u8, alpha: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
        let pixels = match bytes.len() / (width * height) {
            1 => pixels(bytes, |[grey]| [grey; 3]),
            2 => pixels(bytes, |[grey, alpha]| [on_white(grey, alpha); 3]),
            3 => pixels(bytes, |colour| colour),
            _ => pixels(bytes, |[colour @ .., alpha]: [u8; 4]| colour.map(|value| on_white(value, alpha))),
        };
        let image = Self { shape: [width, height], pixels };
        match (width * height).div_ceil(MOST_PIXELS) {
            1 => image,
            excess => image.shrunk((excess - 1).isqrt() + 1),
        }
    }

    #[cfg(feature = "pictures")]
    pub(super) fn painted(shape: [usize; 2], paint: impl Fn([usize; 2]) -> Colour) -> Self {
        let pixels = (0..shape[0] * shape[1]).map(|at| paint([at % shape[0], at / shape[0]])).collect();
        Self { shape, pixels }
    }

    fn shrunk(&self, by: usize) -> Self {
        let (shape, mut pixels) = (self.shape.map(|side| side / by), Vec::new());
        for rows in self.pixels.chunks_exact(by * self.shape[0]) {
            let mut sums = vec![[0_u16; 3]; self.shape[0]];
            for row in rows.chunks(self.shape[0]) {
                let values = sums.as_flattened_mut().iter_mut().zip(row.as_flattened());
                values.for_each(|(sum, &value)| *sum += u16::from(value));
            }
            pixels.extend(sums.chunks_exact(by).map(|block| {
                [0, 1, 2].map(|at| (block.iter().map(|sum| sum[at]).sum::<u16>() / (by * by) as u16) as u8)
            }));
        }
        Self { shape, pixels }
    }

    /// The pixel at a point, or the nearest one.
    pub(super) fn at(&self, point: [f32; 2]) -> Colour {
        let [x, y] = [0, 1].map(|axis| (point[axis] as usize).min(self.shape[axis] - 1));
        self.pixels[y * self.shape[0] + x]
    }

    /// How far the colour changes along each axis at each pixel. Slanting edges, as of a cross, count for nothing.
    pub(super) fn edges(&self) -> Edges {
        let (width, bytes) = (self.shape[0], self.pixels.as_flattened());
        let mut strengths = [[1, width], [width, 1]].map(|[across, along]| {
            let margin = across + ALONG / 2 * along;
            let mut strengths = vec![0; self.pixels.len()];
            let inner = strengths.get_mut(margin..self.pixels.len().saturating_sub(margin));
            for (start, part) in (0..).step_by(1024).zip(inner.unwrap_or_default().chunks_mut(1024)) {
                let mut sums = [[0_i16; 3]; 1024];
                for first in (0..ALONG).map(|step| 3 * (start + step * along)) {
                    let pairs = bytes[first..].iter().zip(&bytes[first + 6 * across..]);
                    for (sum, (&before, &after)) in sums.as_flattened_mut().iter_mut().zip(pairs) {
                        *sum += i16::from(after) - i16::from(before);
                    }
                }
                for (strength, [red, green, blue]) in part.iter_mut().zip(sums) {
                    *strength = (red.abs().max(green.abs()).max(blue.abs()) / ALONG as i16) as u8;
                }
            }
            strengths
        });
        let [upright, level] = &mut strengths;
        for (one, other) in upright.iter_mut().zip(level) {
            let kept = |own: u8, other: u8| if own > other.saturating_add(other / 2) { own } else { 0 };
            (*one, *other) = (kept(*one, *other), kept(*other, *one));
        }
        Edges { shape: self.shape, strengths }
    }
}

pub(super) struct Edges {
    pub(super) shape: [usize; 2],
    strengths: [Vec<u8>; 2],
}

impl Edges {
    /// The strength of the edge that a walk along `axis` meets, `at` so far and `aside` so far on the other axis.
    /// There is none to tell outside the picture.
    pub(super) fn get(&self, axis: usize, at: usize, aside: usize) -> Option<u8> {
        let [x, y] = if axis == 0 { [at, aside] } else { [aside, at] };
        (x < self.shape[0] && y < self.shape[1]).then(|| self.strengths[axis][y * self.shape[0] + x])
    }
}
