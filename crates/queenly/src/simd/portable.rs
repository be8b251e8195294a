//! Plain Rust for any processor, and the standard that the other kernels are held against.

use std::array::from_fn;

use bytemuck::cast;

use super::{Simd, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct Words([u32; 4]);

impl Simd for Portable {
    type Vector = Words;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Words {
        Words([word; 4])
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> Words {
        let words = &words[..4];
        Words([words[0], words[1], words[2], words[3]])
    }

    #[inline(always)]
    fn load_pieces(self, piece: impl Fn(usize) -> [u32; 4]) -> Words {
        Words(piece(0))
    }
}

impl Words {
    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |word, _| change(word))
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        let (a, b) = (self.0, other.0);
        Self([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }

    #[inline(always)]
    fn zip_halves(self, other: Self, join: impl Fn(u16, u16) -> u16) -> Self {
        let (a, b): ([u16; 8], [u16; 8]) = (cast(self.0), cast(other.0));
        Self(cast::<[u16; 8], _>(from_fn(|at| join(a[at], b[at]))))
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 16] {
        cast(self.0)
    }

    #[inline(always)]
    fn from_bytes(byte: impl Fn(usize) -> u8) -> Self {
        Self(cast::<[u8; 16], _>(from_fn(byte)))
    }
}

impl Vector for Words {
    const WORDS: usize = 4;

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..4].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.map(|word| word << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.map(|word| word >> bits)
    }

    #[inline(always)]
    fn shift_each_right(self, bits: Self) -> Self {
        self.zip(bits, |word, bits| word >> bits)
    }

    #[inline(always)]
    fn bit_position(self) -> Self {
        self.map(u32::trailing_zeros)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..4).fold(0, |lanes, lane| lanes | u32::from(self.0[lane] == 0) << lane)
    }

    #[inline(always)]
    fn compress(self, lanes: u32) -> Self {
        let mut front = [0; 4];
        for lane in (0..4).rev() {
            let pushed = [self.0[lane], front[0], front[1], front[2]];
            front =
                from_fn(|at| std::hint::select_unpredictable(lanes >> lane & 1 == 1, pushed[at], front[at]));
        }
        Self(front)
    }

    #[inline(always)]
    fn multiply_halves_low(self, other: Self) -> Self {
        self.zip_halves(other, u16::wrapping_mul)
    }

    #[inline(always)]
    fn multiply_halves_high(self, other: Self) -> Self {
        self.zip_halves(other, |a, b| (u32::from(a).wrapping_mul(b.into()) >> 16) as u16)
    }

    #[inline(always)]
    fn min_halves(self, other: Self) -> Self {
        self.zip_halves(other, u16::min)
    }

    #[inline(always)]
    fn zero_halves(self) -> Self {
        self.zip_halves(self, |half, _| if half == 0 { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn add_byte_products(self, a: Self, b: Self) -> Self {
        let product = |a: u32, b: u32, byte: u32| (a >> (8 * byte) & 0xff) * (b >> (8 * byte) & 0xff);
        self.wrapping_add(a.zip(b, |a, b| (0..4).map(|byte| product(a, b, byte)).sum()))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let both = [self.bytes(), other.bytes()];
        [Self::from_bytes(|at| both[at % 2][at / 2]), Self::from_bytes(|at| both[at % 2][8 + at / 2])]
    }
}
