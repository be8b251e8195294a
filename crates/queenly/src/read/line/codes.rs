//! A Star Battle in one word, which has a bit for each border: a puzz.link address, or Star Battle Notation (SBN).

use crate::Regions;
use crate::board::pieces;
use crate::read::Cause;

const SBN_DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/// The length of the code of a 5 x 5 board.
const SHORTEST: usize = 11;
/// Lines of boards and numbers may be far longer than a code with a title.
const LONGEST_LINE: usize = 1 << 14;

pub(in crate::read) struct Code {
    pub(in crate::read) regions: Regions,
    pub(in crate::read) stars: u32,
    /// How many squares a player has marked.
    pub(in crate::read) marks: usize,
}

/// The one word of a line that is such a code, and what it holds.
pub(in crate::read) fn find(text: &str) -> Option<(&str, Result<Code, Cause>)> {
    let words = Some(text)
        .filter(|text| text.len() < LONGEST_LINE)?
        .split([' ', '\t', ',', '"', '\'', '<', '>', '(', ')']);
    let mut codes = words.filter(|word| word.len() >= SHORTEST).filter_map(|word| {
        let code = word.trim_end_matches(['.', ';']);
        Some((word, puzz_link(code).or_else(|| sbn(code))?))
    });
    let (word, code) = codes.next()?;
    Some((word, codes.next().map_or(code, |_| Err(Cause::CouldBeBoard { text: text.into() }))))
}

/// `https://puzz.link/p?starbattle/WIDTH/HEIGHT/STARS/BORDERS`, from any site that runs the same player.
fn puzz_link(word: &str) -> Option<Result<Code, Cause>> {
    let (site, query) = word.split_once('?')?;
    let query = query.split(['#', '&']).next()?;
    let parts: Vec<&str> =
        query.trim_end_matches('/').split('/').filter(|part| !part.starts_with("v:")).collect();
    let game = parts.first()?.trim_end_matches("_edit").trim_end_matches("_play");
    let decode = || {
        let [_, width, _, stars, digits] = parts[..] else { return None };
        let size: usize =
            width.parse().ok().filter(|size| (2..=Regions::MAX_SIZE as usize).contains(size))?;
        let (bits, half) = (bits(digits.chars().map(|digit| digit.to_digit(32)), 5)?, size * (size - 1));
        let (upright, level) = bits.split_at_checked(half.next_multiple_of(5))?;
        let borders = upright[..half].iter().chain(level.get(..half)?).copied();
        let stars = stars.parse().ok().filter(|_| level.len() == upright.len())?;
        Some(code(size, borders, stars, 0))
    };
    let side = |at: usize| parts.get(at)?.parse::<u32>().ok();
    let is_player = site.contains("puzz.link") || site.contains("pzv.jp");
    Some(match (game, side(1).zip(side(2))) {
        ("starbattle", Some((width, height))) if width != height => {
            Err(Cause::AddressShape { width, height })
        }
        ("starbattle", _) if parts.len() > 1 => {
            decode().unwrap_or(Err(Cause::DamagedCode { text: word.into() }))
        }
        // The site's other pages, such as its database, hold no puzzle.
        _ if is_player && (1..parts.len()).any(|at| side(at).is_some()) => {
            Err(Cause::OtherGame { text: game.into() })
        }
        _ => return None,
    })
}

/// The size twice, the stars, `W` or `e`, and the borders. After an `e`, a player's marks follow, and after `~` moves.
fn sbn(word: &str) -> Option<Result<Code, Cause>> {
    let value = |digit: &u8| SBN_DIGITS.iter().position(|known| known == digit).map(|value| value as u32);
    let [side, again, stars @ b'1'..=b'9', flag @ (b'W' | b'e'), digits @ ..] =
        word.split('~').next()?.as_bytes()
    else {
        return None;
    };
    let size = value(side).filter(|size| side == again && (5..=25).contains(size))? as usize;
    // With an `e`, it may be a hash in hexadecimal.
    let must_be_code = *flag == b'W' && !ends_word(digits);
    let (bits, half) = (bits(digits.iter().map(value), 6)?, size * (size - 1));
    let split = bits.split_at_checked((2 * half).next_multiple_of(6));
    let Some((borders, marks)) = split.filter(|(_, marks)| *flag == b'e' || marks.is_empty()) else {
        return must_be_code.then(|| Err(Cause::DamagedCode { text: word.into() }));
    };
    // Zeros fill the first digit, and the level borders run column by column.
    let (upright, level) = borders[borders.len() - 2 * half..].split_at(half);
    let borders =
        upright.iter().copied().chain((0..half).map(|at| level[at % size * (size - 1) + at / size]));
    let marks = marks.chunks(2).filter(|square| square.contains(&true)).count();
    Some(code(size, borders, (stars - b'0').into(), marks)).filter(|code| must_be_code || code.is_ok())
}

/// Whether this is the rest of a title such as `MM2Winter2025`, after its `W`.
fn ends_word(rest: &[u8]) -> bool {
    let letters = rest.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |last| last + 1);
    matches!(rest, [b'a' | b'e' | b'h' | b'i' | b'o' | b'r' | b'u', b'a'..=b'z', b'a'..=b'z', ..])
        && !rest[..letters].iter().any(u8::is_ascii_digit)
}

fn bits(digits: impl Iterator<Item = Option<u32>>, width: u32) -> Option<Vec<bool>> {
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    Some(digits.iter().flat_map(|digit| (0..width).rev().map(move |bit| digit >> bit & 1 == 1)).collect())
}

fn code(size: usize, borders: impl Iterator<Item = bool>, stars: u32, marks: usize) -> Result<Code, Cause> {
    let pieces = pieces::within(size as u32, borders);
    let regions = Regions::new(&pieces.chunks(size).collect::<Vec<_>>());
    Ok(Code {
        regions: regions.map_err(|_| Cause::RegionCount { found: pieces::count(&pieces), size })?,
        stars,
        marks,
    })
}
