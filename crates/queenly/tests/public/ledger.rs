//! The ledger as a library: whatever happens to a file, its total is right or refused.

use std::fs;
use std::path::{Path, PathBuf};

use queenly::count::ledger::{Ledger, Recorder, Selection, Shard};
use queenly::count::{Counter, PlanKind, empty_board};
use queenly::{Control, Diagonal, Error, Kernel, Puzzle, Result, Square};
use tempfile::TempDir;

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.ledger");
    (folder, path)
}

fn resume(path: &Path, puzzle: &Puzzle, shard: Shard) -> Result<Ledger> {
    let mut recorder = Recorder::open(path, puzzle)?;
    Counter::new(puzzle).resume(&mut recorder, shard)?;
    recorder.close()
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(crate::common::data("ledgers").join(name)).unwrap()
}

fn read(bytes: &[u8]) -> Result<Ledger> {
    Ledger::read("memory", bytes)
}

/// The samples were written by the first release. Never regenerate them.
#[test]
fn the_samples_of_format_1_open_and_recompute() {
    for (name, total) in
        [("10.ledger", 724), ("15.ledger", 2_279_184), ("16.ledger", 14_772_512), ("puzzle.ledger", 67)]
    {
        let ledger = read(&sample(name)).unwrap();
        assert_eq!((ledger.total().unwrap(), ledger.damage()), (Some(total), &[][..]), "{name}");
        let audit = Counter::new(ledger.puzzle()).audit(&ledger, Selection::All, |wrong| panic!("{wrong}"));
        assert_eq!(audit.unwrap().blocks, ledger.block_count(Shard::WHOLE));
    }
}

/// From the first release's ledgers, at sizes whose families are split.
#[test]
fn the_sums_of_large_blocks_never_change() {
    for (size, block, sum) in [
        (19, 96, 122_520),
        (19, 296, 40_675_168),
        (20, 300, 10_194_172),
        (20, 900, 131_892_288),
        (21, 500, 154_534_536),
        (22, 776, 4_140_935_604),
        (22, 2176, 1_743_569_464),
        (23, 899, 7_533_295_428),
    ] {
        let sums = Counter::new(&empty_board(size).unwrap()).block_sums(PlanKind::Ranks, &[block]).unwrap();
        assert_eq!(sums.by_block[&block].numbers(), [sum]);
    }
}

#[test]
fn the_plans_of_large_boards_never_change() {
    let (_folder, path) = scratch();
    let blocks = (20..=32).map(|size| {
        let recorder = Recorder::open_with(&path, &empty_board(size).unwrap(), Some(PlanKind::Ranks));
        let ledger = recorder.unwrap().close().unwrap();
        fs::remove_file(&path).unwrap();
        ledger.block_count(Shard::WHOLE)
    });
    assert_eq!(
        blocks.collect::<Vec<_>>(),
        [1478, 1167, 2862, 1654, 3875, 5033, 23984, 32966, 160928, 114090, 286030, 210036, 525596]
    );
}

#[test]
fn the_ledger_of_30_stays_under_100_megabytes() {
    let (_folder, path) = scratch();
    let mut recorder = Recorder::open(&path, &empty_board(30).unwrap()).unwrap();
    let (blocks, header) = (recorder.ledger().block_count(Shard::WHOLE), fs::read(&path).unwrap().len());
    // No block's sum exceeds three times the total, which is below 10^22.
    recorder.record(blocks - 1, 3 * 10_u128.pow(22), "avx512").unwrap();
    let longest = fs::read(&path).unwrap().len() - header + "31557600000".len();
    assert!(blocks * longest < 50_000_000, "{blocks} records of {longest} bytes");
}

#[test]
fn a_ledger_cut_at_any_byte_resumes_to_the_right_total() {
    let ((_folder, path), whole, puzzle) = (scratch(), sample("10.ledger"), empty_board(10).unwrap());
    for length in 0..whole.len() {
        let cut = &whole[..length];
        assert!(!matches!(read(cut).and_then(|ledger| ledger.total()), Ok(Some(_))), "cut at {length}");
        fs::write(&path, cut).unwrap();
        assert_eq!(resume(&path, &puzzle, Shard::WHOLE).unwrap().total().unwrap(), Some(724));
        let reread = Ledger::open(&path).unwrap();
        assert_eq!((reread.total().unwrap(), reread.damage()), (Some(724), &[][..]), "cut at {length}");
        let kept = cut.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        assert!(fs::read(&path).unwrap().starts_with(&cut[..kept]));
    }
}

#[test]
fn a_tail_of_zeros_from_a_power_cut_is_dropped() {
    let ((_folder, path), mut bytes) = (scratch(), sample("10.ledger"));
    bytes.truncate(bytes.len() - 30);
    bytes.extend([0; 200_000]);
    fs::write(&path, bytes).unwrap();
    resume(&path, &empty_board(10).unwrap(), Shard::WHOLE).unwrap();
    let ledger = Ledger::open(&path).unwrap();
    assert_eq!((ledger.total().unwrap(), ledger.damage()), (Some(724), &[][..]));
}

#[test]
fn no_change_of_one_byte_goes_unseen() {
    let whole = sample("10.ledger");
    for (place, byte) in (0..whole.len()).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
        let mut bytes = whole.clone();
        bytes[place] = byte;
        let Ok(ledger) = read(&bytes) else { continue };
        assert_eq!(ledger.total().unwrap(), (bytes == whole).then_some(724), "byte {place} as {byte}");
        // Without its last line feed, a file is torn and not damaged.
        if bytes != whole && place != whole.len() - 1 {
            let line = whole[..place].iter().filter(|&&byte| byte == b'\n').count() as u64 + 1;
            let named = ledger.damage()[0].line();
            assert!(named == line || (byte == b'\n' && named == line + 1), "byte {place} as {byte}");
        }
    }
}

#[test]
fn a_mangled_ledger_is_mended_or_refused_untouched() {
    let ((_folder, path), whole, puzzle) = (scratch(), sample("10.ledger"), empty_board(10).unwrap());
    let (mut random, mut mended) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => bytes[place] ^= 1 << random.u8(..8),
                1 => drop(bytes.drain(place..bytes.len().min(place + random.usize(1..60)))),
                _ => bytes.insert(place, random.u8(..)),
            }
        }
        fs::write(&path, &bytes).unwrap();
        if resume(&path, &puzzle, Shard::WHOLE).is_ok() {
            assert_eq!(Ledger::open(&path).unwrap().total().unwrap(), Some(724));
            mended += 1;
        } else {
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
    assert!((50..280).contains(&mended), "{mended}");
}

#[test]
fn a_ledger_survives_editors_and_concatenation() {
    let text = String::from_utf8(sample("10.ledger")).unwrap();
    for variant in [text.replace('\n', "\r\n"), format!("\u{feff}{text}\n\n"), text.repeat(2)] {
        let ledger = read(variant.as_bytes()).unwrap();
        assert_eq!((ledger.total().unwrap(), ledger.damage()), (Some(724), &[][..]));
    }
}

#[test]
fn records_pasted_from_another_problem_are_damage() {
    let header: String =
        String::from_utf8(sample("10.ledger")).unwrap().split_inclusive('\n').take(4).collect();
    let ledger = read(&[header.into_bytes(), sample("16.ledger")].concat()).unwrap();
    assert_eq!(ledger.missing(Shard::WHOLE).count(), ledger.block_count(Shard::WHOLE));
    assert_eq!(ledger.damage()[0].line(), 6);
}

#[test]
fn shards_partition_the_blocks_by_remainder() {
    let (_folder, path) = scratch();
    let ledger = resume(&path, &empty_board(14).unwrap(), Shard::new(2, 3).unwrap()).unwrap();
    let blocks = ledger.block_count(Shard::WHOLE);
    assert!(ledger.missing(Shard::WHOLE).eq((0..blocks).filter(|block| block % 3 != 1)));
    assert_eq!(ledger.block_count(Shard::new(4_000_000_000, 4_000_000_000).unwrap()), 0);
}

#[test]
fn any_mix_of_shards_threads_kernels_and_stops_gives_the_listed_number() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let size = random.u32(1..=11);
        let mut puzzle = Puzzle::classic(size).unwrap();
        for _ in 0..random.u32(..4) {
            let square = Square::new(random.u32(..size), random.u32(..size));
            match random.u8(..4) {
                0 => puzzle.give_queen(square),
                1 => puzzle.exclude(Diagonal::Sum(square.row + square.column)),
                2 => puzzle.exclude(Diagonal::Difference(square.row + square.column)),
                _ => puzzle.block(square),
            }
            .unwrap();
        }
        let (folder, cut) = (tempfile::tempdir().unwrap(), random.u32(1..5));
        let paths: Vec<_> = (1..=cut).map(|number| folder.path().join(number.to_string())).collect();
        for (number, path) in (1..).zip(&paths) {
            for stop_at in [random.f64(), 2.0] {
                let control = Control::new().with_threads(random.usize(1..4));
                let mut recorder = Recorder::open(path, &puzzle).unwrap();
                let outcome = Counter::new(&puzzle)
                    .kernel([Kernel::Scalar, Kernel::best()][random.usize(..2)])
                    .control(&control)
                    .on_progress(|done| {
                        if done > stop_at {
                            control.stop();
                        }
                    })
                    .resume(&mut recorder, Shard::new(number, cut).unwrap());
                assert!(matches!(outcome, Ok(()) | Err(Error::Stopped)));
            }
        }
        let mut ledger = Ledger::open(&paths[0]).unwrap();
        paths.iter().for_each(|path| ledger.add("again", fs::File::open(path).unwrap()).unwrap());
        let listed = puzzle.solutions(&Control::new()).unwrap().count();
        assert_eq!(ledger.total().unwrap(), Some(listed as u128), "{puzzle:?}");
    }
}

#[test]
fn a_recorder_refuses_what_would_spoil_its_file() {
    let ((_folder, path), puzzle) = (scratch(), empty_board(10).unwrap());
    let mut recorder = Recorder::open(&path, &puzzle).unwrap();
    recorder.record(0, 6, "mine").unwrap();
    let before = fs::read(&path).unwrap();
    recorder.record(0, 6, "again").unwrap();
    for (block, sum, engine) in
        [(0, 9, "mine"), (1000, 0, "mine"), (1, u128::MAX, "mine"), (1, 0, "two\nlines")]
    {
        assert!(matches!(recorder.record(block, sum, engine), Err(Error::Invalid(_))));
    }
    assert!(Counter::new(&empty_board(9).unwrap()).resume(&mut recorder, Shard::WHOLE).is_err());
    assert!(recorder.copy_from(&read(&sample("16.ledger")).unwrap()).is_err());
    assert!(Counter::new(&puzzle).block_sums(PlanKind::Ranks, &[1000]).is_err());
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn time_left_follows_the_recorded_pace() {
    let ((_folder, path), puzzle) = (scratch(), empty_board(16).unwrap());
    let mut recorder = Recorder::open(&path, &puzzle).unwrap();
    assert_eq!(recorder.ledger().time_left(Shard::WHOLE), None);
    std::thread::sleep(std::time::Duration::from_millis(20));
    Counter::new(&puzzle).resume(&mut recorder, Shard::new(1, 3).unwrap()).unwrap();
    let ledger = Ledger::open(&path).unwrap();
    let ratio = ledger.time_left(Shard::WHOLE).unwrap().div_duration_f64(ledger.time_spent());
    assert!((1.6..2.5).contains(&ratio), "{ratio}");
    let left: f64 = ledger.work_left().map(|(_, share)| share).sum();
    assert!((left + ledger.fraction_done() - 1.0).abs() < 1e-9);
}
