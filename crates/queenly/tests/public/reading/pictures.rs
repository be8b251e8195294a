//! Screenshots, which these tests draw themselves.

use queenly::read::{About, Cause, ReadOptions, Scan};
use queenly::{Colour, Error, Puzzle, Square};

use crate::common::queenly_reading;

const BOARD: [&str; 6] = ["AAABBC", "AAADCC", "AAADDD", "AEEDDD", "AFDDDD", "FFDDDD"];
const WHITE: Colour = [255; 3];
const BLACK: Colour = [0; 3];

type Rows = Vec<Vec<usize>>;

#[derive(Clone)]
struct Look {
    pitch: f32,
    /// Of the usual lines and of borders.
    widths: [f32; 2],
    ink: Colour,
    paper: Colour,
    colours: Vec<Colour>,
    margin: usize,
    /// Squares with a disc, and with a cross.
    queens: Vec<Square>,
    crosses: Vec<Square>,
}

impl Default for Look {
    fn default() -> Self {
        let colours = (0..27).map(|at| [at % 3, at / 3 % 3, at / 9].map(|level| 240 - 55 * level)).collect();
        let (queens, crosses) = Default::default();
        Self {
            pitch: 30.0,
            widths: [1.0, 3.0],
            ink: BLACK,
            paper: WHITE,
            colours,
            margin: 12,
            queens,
            crosses,
        }
    }
}

struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    fn new(width: usize, height: usize, paint: impl FnMut([usize; 2]) -> Colour) -> Self {
        Self { width, pixels: (0..width * height).map(|at| [at % width, at / width]).map(paint).collect() }
    }

    fn of(rows: &Rows, look: &Look) -> Self {
        let side = (rows.len() as f32 * look.pitch) as usize + 2 * look.margin;
        let region = |[x, y]: [f32; 2]| {
            rows.get((y / look.pitch).floor() as isize as usize)?
                .get((x / look.pitch).floor() as isize as usize)
        };
        let square = |point: [f32; 2]| point.map(|at| (at / look.pitch).floor());
        Self::new(side, side, |pixel| {
            let [x, y] = pixel.map(|at| at as f32 + 0.5 - look.margin as f32);
            let around = |width: f32| {
                [[-1., -1.], [1., -1.], [-1., 1.], [1., 1.]]
                    .map(|[a, b]| [x + a * width / 2.0, y + b * width / 2.0])
            };
            let is_border = around(look.widths[1]).iter().any(|&point| region(point) != region([x, y]));
            let Some(&own) = region([x, y]) else { return if is_border { look.ink } else { look.paper } };
            let is_line = around(look.widths[0]).iter().any(|&point| square(point) != square([x, y]));
            let at = Square::new(square([x, y])[1] as u32, square([x, y])[0] as u32);
            let [across, down] = [x, y].map(|at| ((at / look.pitch).fract() - 0.5).abs());
            let is_mark = look.queens.contains(&at) && across.hypot(down) < 0.32
                || look.crosses.contains(&at) && across < 0.2 && (across - down).abs() < 0.06;
            if is_border || is_line || is_mark { look.ink } else { look.colours[own] }
        })
    }

    fn at(&self, [x, y]: [usize; 2]) -> Colour {
        self.pixels[y * self.width + x]
    }

    fn scan(&self) -> queenly::Result<Scan> {
        let rgba: Vec<u8> =
            self.pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        Scan::of_pixels(&rgba, self.width as u32, (self.pixels.len() / self.width) as u32)
    }

    fn refusal(&self) -> Cause {
        match self.scan().and_then(|scan| scan.regions()) {
            Err(Error::Unreadable { line: 0, cause }) => cause,
            other => panic!("{other:?}"),
        }
    }

    fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.width as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        file
    }
}

fn board() -> Rows {
    BOARD.iter().map(|row| row.bytes().map(|letter| usize::from(letter - b'A')).collect()).collect()
}

/// Connected regions, numbered as they first appear.
pub(super) fn random_rows(size: usize, random: &mut fastrand::Rng) -> Rows {
    let mut owners: Vec<_> = (0..size * size).map(|at| (at < size).then_some(at)).collect();
    random.shuffle(&mut owners);
    while owners.contains(&None) {
        let (line, at, is_level) = (random.usize(..size), random.usize(1..size), random.bool());
        let [one, other] = [at - 1, at].map(|at| if is_level { line * size + at } else { at * size + line });
        (owners[one], owners[other]) = (owners[one].or(owners[other]), owners[other].or(owners[one]));
    }
    let mut seen = Vec::new();
    let mut number = |owner| {
        seen.extend(Some(owner).filter(|owner| !seen.contains(owner)));
        seen.iter().position(|&other| other == owner).unwrap()
    };
    owners.chunks(size).map(|row| row.iter().map(|&owner| number(owner)).collect()).collect()
}

#[test]
fn boards_in_random_styles_read_as_they_were_drawn() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..24 {
        let size = random.usize(5..12);
        let (rows, mut look) = (random_rows(size, &mut random), Look::default());
        (look.pitch, look.margin) = (24.0 + 12.0 * random.f32(), random.usize(3..30));
        if case % 2 == 1 {
            (look.ink, look.paper) = ([235; 3], [20; 3]);
            look.colours.iter_mut().for_each(|colour| *colour = colour.map(|value| value - 110));
        }
        match case / 2 % 4 {
            0 => look.colours = vec![look.paper; size],
            1 => look.widths = [random.u8(1..4).into(); 2],
            2 => {
                look.colours = (0..size as u8)
                    .map(|at| [at % 3, at / 3 % 2, at / 6].map(|level| 130 + 10 * level))
                    .collect()
            }
            _ => {}
        }
        let mut marked = Vec::new();
        for square in (0..size * size).map(|at| Square::new((at / size) as u32, (at % size) as u32)) {
            if case % 3 == 0 && random.bool() {
                marked.push(square);
                if random.usize(..5) == 0 { look.queens.push(square) } else { look.crosses.push(square) }
            }
        }
        let mut canvas = Canvas::of(&rows, &look);
        canvas
            .pixels
            .as_flattened_mut()
            .iter_mut()
            .for_each(|value| *value = value.saturating_sub(random.u8(..3)));
        let scan = canvas.scan().unwrap_or_else(|error| panic!("case {case}: {error}"));
        assert_eq!((scan.fault, scan.rows, scan.marked), (None, rows, marked), "case {case}");
    }
}

#[test]
fn a_board_is_found_on_a_screen_beside_a_small_example() {
    let [large, small] = [60.0, 20.0].map(|pitch| Canvas::of(&board(), &Look { pitch, ..Look::default() }));
    let screen = Canvas::new(420, 900, |[x, y]| match (x, y) {
        (20..404, 150..534) => large.at([x - 20, y - 150]),
        (20..164, 600..744) => small.at([x - 20, y - 600]),
        _ if y % 40 < 12 && x % 9 < 2 => BLACK,
        _ => [240; 3],
    });
    let regions = screen.scan().unwrap().regions().unwrap();
    assert_eq!(Puzzle::from(regions.clone()), BOARD.join("\n").parse().unwrap());
    assert_eq!(regions.colours(), Some(&Look::default().colours[..6]));
}

#[test]
fn one_colour_may_serve_two_regions_and_one_region_lie_in_two_places() {
    let mut look = Look::default();
    look.colours[5] = look.colours[2];
    assert_eq!(
        Canvas::of(&board(), &look).scan().map(|scan| (scan.rows, scan.fault)).unwrap(),
        (board(), None)
    );
    let mut rows = board();
    rows[5][5] = 1;
    let scan = Canvas::of(&rows, &Look::default()).scan().unwrap();
    assert_eq!((scan.rows, scan.fault), (rows, None));
}

#[test]
fn a_square_of_another_colour_is_a_guess_to_correct() {
    let mut rows = board();
    rows[5][5] = 6;
    let scan = Canvas::of(&rows, &Look::default()).scan().unwrap();
    assert!(scan.regions().is_err());
    assert_eq!((scan.rows, scan.fault), (rows, Some(Cause::GridRegions { found: 7, size: 6 })));
}

#[test]
fn other_pictures_are_refused_with_the_reason() {
    let (mut random, whole) = (fastrand::Rng::with_seed(2), Canvas::of(&board(), &Look::default()));
    let table = |size: usize, region: fn(usize, usize) -> usize, look: Look| {
        Canvas::of(
            &(0..size).map(|row| (0..size).map(|column| region(row, column)).collect()).collect(),
            &look,
        )
    };
    let plain = Look { colours: vec![WHITE; 9], ..Look::default() };
    let covered = |[x, y]: [usize; 2]| {
        if (42..102).contains(&x) && (102..132).contains(&y) { [90; 3] } else { whole.at([x, y]) }
    };
    let cases = [
        (Canvas::new(200, 200, |_| [random.u8(..); 3]), Cause::NoGrid),
        (Canvas::new(1, 1, |_| WHITE), Cause::NoGrid),
        (Canvas::new(3, 900, |_| WHITE), Cause::NoGrid),
        (
            table(8, |row, column| (row + column) % 2, Look::default()),
            Cause::GridRegions { found: 2, size: 8 },
        ),
        (table(9, |row, column| row / 3 * 3 + column / 3, plain), Cause::Sudoku),
        (table(6, |row, _| row, Look::default()), Cause::Sudoku),
        (Canvas::new(204, 150, |pixel| whole.at(pixel)), Cause::GridShape { height: 4, width: 6 }),
        (Canvas::new(175, 175, |pixel| whole.at(pixel)), Cause::GridCutOff),
        (Canvas::new(159, 159, |pixel| whole.at(pixel)), Cause::GridCutOff),
        (Canvas::new(500, 204, |[x, y]| whole.at([(x % 250).min(203), y])), Cause::SeveralGrids),
        (Canvas::new(204, 204, covered), Cause::UnclearSquare { row: 4, column: 2 }),
    ];
    for (canvas, cause) in cases {
        assert_eq!(canvas.refusal(), cause);
    }
    assert!(Scan::of_pixels(&[0; 15], 2, 2).is_err() && Scan::of_pixels(&[], 0, 9).is_err());
}

#[test]
fn the_program_shows_files_and_leaves_out_a_wrong_queen() {
    let canvas = Canvas::of(&board(), &Look { queens: vec![Square::new(0, 0)], ..Look::default() });
    let (mut webp, side) = (Vec::new(), canvas.width as u32);
    let encoder = image_webp::WebPEncoder::new(&mut webp);
    encoder.encode(canvas.pixels.as_flattened(), side, side, image_webp::ColorType::Rgb8).unwrap();
    for file in [canvas.png(), webp] {
        assert_eq!(queenly_reading("show", &file).answer().trim(), BOARD.join("\n"));
        let run = queenly_reading("solve", &file);
        assert!(run.stderr.contains("left out the marks on 1 square"), "{}", run.stderr);
        assert_eq!(run.answer(), "4 6 1 3 5 2\n");
        queenly_reading("solve", &file[..file.len() / 2]).assert_refused("damaged or cut short");
        queenly_reading("check", &file).assert_refused("this is a picture");
    }
    queenly_reading("solve", "GIF89a and so on").assert_refused("this is a GIF picture");
}

#[test]
fn black_and_white_has_a_note_unless_the_stars_are_given() {
    let rows = random_rows(8, &mut fastrand::Rng::with_seed(3));
    let file = Canvas::of(&rows, &Look { colours: vec![WHITE; 8], ..Look::default() }).png();
    assert!(queenly_reading("show", &file).stderr.contains("number of stars"));
    let run = queenly_reading("show --stars 2", &file);
    assert!(run.stderr.is_empty() && run.stdout.starts_with("stars: 2\n"), "{}", run.stderr);
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, 50_000, 50_000).write_header().unwrap());
    let error = Puzzle::read(&file[..], ReadOptions::default()).unwrap_err();
    assert!(matches!(error, Error::TooLarge { limit: Scan::MAX_PIXELS, .. }), "{error}");
}

#[test]
fn a_crop_near_an_inner_line_is_no_smaller_board() {
    // Without its last row and column, it has a region fewer.
    let mut rows: Rows = board().into_iter().map(|row| [&row[..], &row[5..]].concat()).collect();
    rows.push(vec![5, 5, 3, 3, 3, 6, 6]);
    let plain = Look { colours: vec![WHITE; 7], ..Look::default() };
    for look in [Look::default(), Look { widths: [1.0; 2], ..Look::default() }, plain] {
        let whole = Canvas::of(&rows, &look);
        for side in 189..202 {
            assert_eq!(
                Canvas::new(side, side, |pixel| whole.at(pixel)).refusal(),
                Cause::GridCutOff,
                "{side}"
            );
            let turned = Canvas::new(side, side, |pixel| whole.at(pixel.map(|at| side - 1 - at)));
            assert_eq!(turned.refusal(), Cause::GridCutOff, "{side}");
        }
        for margin in [2, 4, 7] {
            assert_eq!(Canvas::of(&rows, &Look { margin, ..look.clone() }).scan().unwrap().rows, rows);
        }
    }
}

#[test]
fn without_borders_the_colours_of_a_game_in_play_are_doubted() {
    let thin = Look { widths: [1.0; 2], ..Look::default() };
    // Two regions have one colour, and a square of a third is under the pointer.
    let (mut rows, mut look) = (board(), thin.clone());
    rows[4][4] = 6;
    (look.colours[5], look.colours[6]) = (look.colours[2], look.colours[3].map(|value| value / 6 * 5));
    assert_eq!(Canvas::of(&rows, &look).refusal(), Cause::UnclearSquare { row: 5, column: 5 });

    let mut look = Look { queens: vec![Square::new(3, 1), Square::new(3, 2)], ..thin.clone() };
    look.colours[4] = [255, 0, 0];
    assert_eq!(Canvas::of(&board(), &look).refusal(), Cause::UnclearSquare { row: 4, column: 2 });

    let mut look = thin.clone();
    look.colours[5] = look.colours[2];
    assert_eq!(Canvas::of(&board(), &look).refusal(), Cause::UnclearColours);

    rows[4][4] = 1;
    let notes = Canvas::of(&rows, &thin).scan().unwrap().notes();
    assert_eq!(notes[0].about, About::Scattered { row: 5, column: 5 });
}

#[test]
fn a_picture_is_turned_as_its_exif_says() {
    let (shown, last) = (Canvas::of(&board(), &Look::default()), 203);
    for code in 1..=8_u8 {
        // Where Exif says that the stored rows and columns are shown.
        let stored = Canvas::new(204, 204, |[x, y]| {
            let (right, down) = (last - x, last - y);
            let all =
                [[x, y], [right, y], [right, down], [x, down], [y, x], [down, x], [down, right], [y, right]];
            shown.at(all[usize::from(code - 1)])
        });
        let value = if code % 2 == 0 { [code, 0, 0, 0] } else { [0, code, 0, 0] };
        let exif = match code % 2 {
            0 => [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &value],
            _ => [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"[..], &value],
        }
        .concat();
        let mut file = Vec::new();
        let mut encoder = image_webp::WebPEncoder::new(&mut file);
        encoder.set_exif_metadata(exif);
        encoder.encode(stored.pixels.as_flattened(), 204, 204, image_webp::ColorType::Rgb8).unwrap();
        let puzzle = Puzzle::read(&file[..], ReadOptions::default()).unwrap();
        assert_eq!(puzzle, BOARD.join("\n").parse().unwrap(), "{code}");
    }
}
