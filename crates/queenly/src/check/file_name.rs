//! What the paths of a class's files say, apart from what they say by chance.

use super::names::pieces;

/// The number after one of these counts the exercises or the drafts.
const COUNTERS: &str =
    "v ver version rev draft copy attempt try hw homework week lab ex exercise assignment task";
/// Other words in a file's name that are nobody's name.
const FILLERS: &str = "answer answers ans solution solutions sol submission upload final late my n q queen queens \
                       nqueens puzzle puzzles problem sheet txt text md csv tsv json jsonl out log 作 业 答 案";

fn is_in(list: &str, piece: &str) -> bool {
    list.split(' ').any(|word| word == piece)
}

pub(super) fn is_filler(piece: &str) -> bool {
    piece.starts_with(char::is_numeric) || is_in(COUNTERS, piece) || is_in(FILLERS, piece)
}

/// For each path, its file's name and then its folders, from the inside out. Folders that all are in are left out,
/// but a file by itself keeps the nearest.
pub(super) fn own_parts<'a>(paths: &[&'a str]) -> Vec<Vec<&'a str>> {
    let paths: Vec<Vec<&str>> = paths.iter().map(|path| path.rsplit(['/', '\\']).collect()).collect();
    let is_shared = |folder: &str| paths.iter().all(|path| path[1..].contains(&folder));
    let own = |path: &Vec<&'a str>| match paths.len() {
        1 => path.iter().copied().take(2).collect(),
        _ => path[..1].iter().chain(path[1..].iter().filter(|folder| !is_shared(folder))).copied().collect(),
    };
    paths.iter().map(own).collect()
}

/// Takes out of several names what all of them have, such as `hw2`.
pub(super) fn without_common(mut names: Vec<Vec<String>>) -> Vec<Vec<String>> {
    for piece in names.first().filter(|_| names.len() > 1).cloned().unwrap_or_default() {
        let places: Option<Vec<usize>> =
            names.iter().map(|name| name.iter().position(|it| *it == piece)).collect();
        names.iter_mut().zip(places.into_iter().flatten()).for_each(|(name, at)| drop(name.remove(at)));
    }
    names
}

/// The pieces that all names have, unless nothing else could name anyone, as in two drafts by one student.
pub(super) fn common(names: &[Vec<String>]) -> Vec<String> {
    let is_common = |piece: &&String| names.iter().all(|name| name.contains(piece));
    let common: Vec<String> = names.first().into_iter().flatten().filter(is_common).cloned().collect();
    let differ = names.iter().flatten().any(|piece| !common.contains(piece) && !is_filler(piece));
    if differ { common } else { Vec::new() }
}

/// The numbers in each name that could be its puzzle's. Those of drafts, copies and exercises count only where the
/// names differ in nothing else, and dates never do.
pub(super) fn numbers(names: &[String]) -> Vec<Vec<u64>> {
    let undated = |name: &String| without_date(pieces(&name.replace('(', " copy ")));
    let names: Vec<Vec<String>> = names.iter().map(undated).collect();
    let mut rests = without_common(names.clone());
    if names.len() < 2 || rests.iter().any(|rest| rest.len() != 1) {
        let uncounted = |name: &Vec<String>| {
            let is_own = |&at: &usize| at == 0 || !is_in(COUNTERS, &name[at - 1]);
            (0..name.len()).filter(is_own).map(|at| name[at].clone()).collect()
        };
        rests = without_common(names.iter().map(uncounted).collect());
    }
    rests.iter().map(|rest| rest.iter().filter_map(|piece| piece.parse().ok()).collect()).collect()
}

/// A date has its year first or last, and a time may follow it.
fn without_date(mut name: Vec<String>) -> Vec<String> {
    let is_year = |piece: &String| matches!(piece.parse(), Ok(1990..2100_u32));
    let is_short = |piece: &String| piece.len() < 3 && piece.parse::<u8>().is_ok();
    let find = |is_date: &dyn Fn(&[String]) -> bool| name.windows(3).position(is_date);
    let start = find(&|it| is_year(&it[0]) && it[1..].iter().all(is_short))
        .or_else(|| find(&|it| is_year(&it[2]) && it[..2].iter().all(is_short)));
    if let Some(start) = start {
        let time = name[start + 3..].iter().take_while(|it| is_short(it) || is_in("t at", it)).count();
        name.drain(start..start + 3 + if time > 1 { time } else { 0 });
    }
    name
}
