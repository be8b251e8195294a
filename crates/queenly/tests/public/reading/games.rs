//! Boards of regions as players bring them: pages, addresses, codes and typed rows, with their letters and colours.

use queenly::read::{self, About, Cause, ReadOptions, Reading};
use queenly::write::Export;
use queenly::{Control, Error, Puzzle, Regions, Rules};

use super::pictures::random_rows;
use crate::common::{queenly, queenly_reading};

const ROWS: [&str; 5] = ["AABBB", "ACCBB", "DDCBB", "DDDEE", "DDEEE"];
const ADDRESS: &str = "https://puzz.link/p?starbattle/6/6/1/8d22144tgc47";

/// The regions as the page would get them, lettered as they first appear, or the error.
fn shape(text: &str) -> String {
    match read::answers_or_problem(text) {
        Ok((Reading::Problem(puzzle), _)) if puzzle.regions().is_some() => {
            let mut seen = Vec::new();
            let mut letter = |region: &u8| {
                seen.extend(Some(*region).filter(|region| !seen.contains(region)));
                char::from(b'A' + seen.iter().position(|other| other == region).unwrap() as u8)
            };
            let rows = puzzle.regions().unwrap().rows();
            rows.map(|row| row.iter().map(&mut letter).collect::<String>()).collect::<Vec<_>>().join("-")
        }
        Ok(_) => "no regions".into(),
        Err(error) => error.to_string(),
    }
}

fn regions(text: &str) -> Regions {
    text.parse::<Puzzle>().unwrap().regions().unwrap().clone()
}

/// A text for each square, from its row, its column and its region.
fn squares(square: impl Fn(usize, usize, usize) -> String) -> Vec<String> {
    ROWS.concat()
        .bytes()
        .enumerate()
        .map(|(at, letter)| square(at / 5, at % 5, usize::from(letter - b'A')))
        .collect()
}

#[test]
fn typed_boards_may_have_dates_and_numbers_or_stand_on_one_line() {
    let titles = ["Queens #412 - 16 June 2025", "June 8 Queens", "16.06.25", "2025-06-16", "Mon 3 Feb"];
    let numbered = ["#. ", "#) ", "#.", "# - ", "R# ", "Row #: "].map(|label| {
        (1..)
            .zip(ROWS)
            .map(|(number, row)| format!("{}{row}\n", label.replace('#', &format!("{number}"))))
            .collect()
    });
    let texts = (titles.iter().map(|title| format!("{title}\n{}", ROWS.join("\n"))).chain(numbered))
        .chain(["-", "/", " ", ",", ""].map(|joint| ROWS.join(joint)))
        .chain([",", " "].map(|joint| squares(|_, _, region| (region + 1).to_string()).join(joint)));
    for text in texts {
        assert_eq!(shape(&text), ROWS.join("-"), "{text}");
    }
    assert_eq!(shape("0 0 0 2 0 0 5 0 0 0 0 0 9 0 0 0"), "no regions");
    assert_eq!(
        shape("AABBB-ACCBB-DDCB-DDDEE-DDEEE"),
        "line 1: this row has 4 squares, and the one above has 5"
    );
}

#[test]
fn a_stray_letter_is_named_with_its_row() {
    // E has one square too, and follows on from the other letters.
    for (stray, text) in
        [('Z', "Monday\nAABBB\nACCBB\nDDCZB\nDDDDE\nDDDDD"), ('?', "\nAABBB\nACCBB\nDDC?B\nDDDDE\nDDDDD")]
    {
        let message =
            format!("line 4: this board has 6 regions, and a board of 5 x 5 needs 5: '{stray}' in row 3");
        assert!(shape(text).starts_with(&message), "{}", shape(text));
        queenly_reading("show", text).assert_refused(&message);
    }
}

#[test]
fn messages_for_the_page_name_no_option() {
    let source = include_str!("../../../src/read/cause.rs");
    let (messages, advice) = source.split_once("pub fn without_options").unwrap();
    let with_options = messages.split("#[error(").skip(1).filter_map(|variant| variant.split_once(")]\n"));
    let names: Vec<_> =
        with_options.filter(|(text, _)| text.contains("--")).map(|(_, rest)| rest.trim_start()).collect();
    assert!(names.len() > 10);
    for name in names.iter().map(|rest| rest.split([' ', ',']).next().unwrap()) {
        assert!(advice.contains(&format!("Self::{name} ")), "{name}");
    }
    assert_eq!(
        Cause::NotRegion { text: "a: b".into() }.without_options(),
        "'a: b' is no label of a region: write the letter of its region, or '#' for a square in none"
    );
}

#[test]
fn pages_of_the_game_and_its_clones() {
    const NAMES: [&str; 5] = ["Lavender", "Peach Orange", "Soft Blue", "Pastel Green", "Light Gray"];
    let styles: [fn(usize, usize, usize) -> String; 6] = [
        |row, column, region| {
            let label =
                format!("Empty cell of color {}, row {}, column {}", NAMES[region], row + 1, column + 1);
            format!("<div class='_4b'\n aria-label=\"{label}\"><div></div><!----></div>")
        },
        |row, column, region| {
            format!("<div class='queens-cell cell-color-{region}' data-cell-idx={}></div>", 5 * row + column)
        },
        |row, column, region| {
            format!(
                "<button data-row={row} data-col={column} style='top: 0; background: #{region}8f'></button>"
            )
        },
        |row, column, region| format!("<div data-r='{row}' data-c='{column}' data-region='{region}'></div>"),
        |_, _, region| format!("<TD BGCOLOR={}>&nbsp;</TD>", ["red", "blue", "gold", "pink", "teal"][region]),
        |_, _, region| format!("<div class='w-8 bg-c{region}-300 hover:bg-white'></div>"),
    ];
    for (at, style) in styles.into_iter().enumerate() {
        let mut squares = squares(style);
        // Squares that give their places may come in any order.
        squares.rotate_left(if at < 4 { 7 } else { 0 });
        let hidden = format!("<script>if (a <b) x = `{0}`</script><!-- {0} -->", squares[0]);
        let page = |squares: &[String]| {
            format!("<!doctype html><html>{hidden}<h1>No. 8</h1>{}</html>", squares.concat())
        };
        assert_eq!(shape(&page(&squares)), ROWS.join("-"), "{}", squares[0]);
        assert!(page(&squares[1..]).parse::<Puzzle>().is_err());
        assert!(page(&[&squares[..]; 4].concat()).parse::<Puzzle>().is_err());
    }
    assert!(shape("<html><body><div id=root></div></body></html>").contains("no squares with colours"));

    let played =
        squares(styles[0]).concat().replacen("Empty cell", "Queen", 1).replacen("<!---->", "<svg></svg>", 3);
    let text = format!("<p>Place 2 stars in each row.</p>{played}");
    let (puzzle, notes) =
        Puzzle::read_with_rules(text.as_bytes(), ReadOptions::default(), Rules::CLASSIC).unwrap();
    assert_eq!(
        (puzzle.queens().len(), puzzle.rules().stars, &notes[0].about),
        (0, 2, &About::Marks { squares: 3 })
    );
}

#[test]
fn addresses_and_codes_read_back() {
    const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
    let mut random = fastrand::Rng::with_seed(1);
    for size in 5..=25 {
        let (rows, stars) = (random_rows(size, &mut random), size as u32 / 4);
        let puzzle = Puzzle::from(Regions::new(&rows).unwrap())
            .with_rules(Rules::CLASSIC.with_stars(stars).unwrap())
            .unwrap();
        let pairs = || (0..size).flat_map(|line| (1..size).map(move |at| (line, at)));
        let borders = (pairs().map(|(row, at)| rows[row][at - 1] != rows[row][at]))
            .chain(pairs().map(|(column, at)| rows[at - 1][column] != rows[at][column]));
        let mut bits: Vec<usize> = borders.map(usize::from).collect();
        while !bits.len().is_multiple_of(6) {
            bits.insert(0, 0);
        }
        let digit = |value: usize| char::from(DIGITS[value]);
        let digits: String =
            bits.chunks(6).map(|six| digit(six.iter().fold(0, |sum, bit| 2 * sum + bit))).collect();
        let sbn = format!("{0}{0}{stars}W{digits}", digit(size));
        for code in [puzzle.export_to_string(Export::PuzzLink, &Control::new()).unwrap().trim(), &sbn] {
            for text in [code.into(), format!("Today's board: {code}"), format!("{{\"code\": \"{code}\"}}")] {
                assert_eq!(text.parse::<Puzzle>().unwrap(), puzzle, "{text}");
            }
            for damaged in [&code[..code.len() - 1], &format!("{code}0")] {
                assert!(matches!(damaged.parse::<Puzzle>(), Err(Error::Unreadable { .. })), "{damaged}");
            }
        }
    }
}

#[test]
fn the_program_takes_and_writes_addresses() {
    assert_eq!(queenly(&format!("export {ADDRESS} --to puzzlink")).answer().trim(), ADDRESS);
    assert_eq!(queenly("solve 661W4nY5626k5A").answer(), "5 3 1 4 6 2\n");
    assert_eq!(queenly(&format!("show {}", ROWS.join("-"))).answer().trim(), ROWS.join("\n"));
    assert_eq!(queenly_reading("count", format!("{ADDRESS}\n661W4nY5626k5A\n")).answer(), "1\n1\n");
    queenly(&format!("solve {ADDRESS} --stars 2")).assert_refused("stars is given twice");
    queenly_reading("solve", ADDRESS.replace("starbattle", "lits")).assert_refused("a 'lits' puzzle");
    queenly(&format!("export {ADDRESS} --queen 1,3 --to puzzlink"))
        .assert_refused("cannot hold given queens");
    queenly("export 8 --to puzzlink").assert_refused("without regions");
    queenly_reading("export --to puzzlink", "AABB\nACCB\nDDCB\nDDDA").assert_refused("several pieces");
}

#[test]
fn a_board_keeps_its_letters_and_stays_the_same_board() {
    let own = "ggppp\ngqqpp\nxxqpp\nxxxyy\nxxyyy\n";
    assert_eq!(regions(own), regions(&ROWS.join("\n")));
    assert_eq!(queenly_reading("show", own).answer().trim(), own.trim());
    let drawn = queenly_reading("show --format board --queen 1,1", own).answer();
    assert_eq!(regions(&drawn).letters(), ['g', 'p', 'q', 'x', 'y']);
    let svg = queenly_reading("show --format svg", own).answer();
    assert!(svg.contains("<title>Region q</title>") && svg.contains(">q</text>"));
    let run = queenly_reading("solve --block 2,2 --block 2,3 --block 3,3", own);
    assert!(run.stderr.contains("region q has no open square"), "{}", run.stderr);
}

#[test]
fn a_board_keeps_the_colours_that_its_labels_name() {
    let text = |names: [&str; 5]| {
        squares(|_, column, region| format!("{}{}", names[region], if column < 4 { ";" } else { "\n" }))
            .concat()
    };
    let codes = text(["#102030", "#f00", "rgb(1, 2, 3)", "rgb(4 5 6)", "rgba(7,8,9,1)"]);
    assert_eq!(
        regions(&codes).colours().unwrap(),
        [[16, 32, 48], [255, 0, 0], [1, 2, 3], [4, 5, 6], [7, 8, 9]]
    );
    assert!(queenly_reading("show --format svg", &codes).answer().contains(r##"fill="#102030""##));

    let named = regions(&text(["blue", "Dark Blue", "Soft Blue", "puce", "red"]));
    let colours = named.colours().unwrap();
    assert!(colours[0][2] > colours[0][0] && colours[3][0] > colours[3][2] && colours[1][2] < colours[0][2]);
    assert!((1..5).all(|at| !colours[..at].contains(&colours[at])));
    assert_eq!(regions(&text(["rectangle", "covered", "standard", "prose", "red"])).colours(), None);
    assert!(regions(&text(["lightblue", "darkred", "skyblue", "north", "south"])).colours().is_some());
    assert_eq!(regions(&text(["north", "south", "east", "west", "red"])).colours(), None);
}

/// A square that has only a colour, and these further attributes.
fn coloured(region: usize, style: &str, attributes: &str) -> String {
    format!("<div class=cell style='{style};background:#{region}8f' {attributes}></div>")
}

fn plain_squares() -> Vec<String> {
    squares(|_, _, region| coloured(region, "", ""))
}

#[test]
fn squares_stand_where_their_styles_and_ids_put_them() {
    let places: [fn(usize, usize) -> [String; 2]; 5] = [
        |row, column| [format!("grid-row:{};grid-column:{} / span 1", row + 1, column + 1), String::new()],
        |row, column| [format!("grid-area: {} / {}", row + 1, column + 1), String::new()],
        |row, column| [format!("top:{}px;left:{}.5%", 40 * row as i32 - 80, 20 * column), String::new()],
        |row, column| [format!("transform:translate({}px, {}px)", 40 * column, 40 * row), String::new()],
        |row, column| [String::new(), format!("id=cell-{row}-{column}")],
    ];
    let drawn = |place: fn(usize, usize) -> [String; 2]| {
        squares(|row, column, region| {
            let [style, attributes] = place(row, column);
            coloured(region, &style, &attributes)
        })
    };
    for mut squares in places.map(drawn) {
        squares.rotate_left(7);
        assert_eq!(shape(&squares.concat()), ROWS.join("-"), "{}", squares[0]);
    }
    let unclear = [
        drawn(|row, column| [format!("bottom:{row}em;right:{column}em"), String::new()]).concat(),
        drawn(|row, column| [String::new(), format!("id=cell-{column}-{row}")]).concat(),
        format!("<div style='grid-auto-flow: column'>{}</div>", plain_squares().concat()),
    ];
    for page in unclear {
        assert!(shape(&page).contains("unclear where the page puts"), "{page}");
    }
}

#[test]
fn a_named_region_outranks_the_colour_of_a_mistake() {
    // All of C and a square of D are red.
    let page = squares(|row, column, region| {
        let colour = if region == 2 || [row, column] == [3, 2] { 9 } else { region };
        coloured(colour, "", &format!("data-region={region}"))
    });
    assert_eq!(shape(&page.concat()), ROWS.join("-"));
    let regions = regions(&page.concat());
    let region = usize::from(regions.rows().nth(3).unwrap()[2]);
    assert_eq!(regions.colours().unwrap()[region], [0x33, 0x88, 0xff]);
}

#[test]
fn stars_on_a_page_are_believed_only_in_its_rules() {
    let stars = |words: &str| match format!("{}{words}", plain_squares().concat()).parse::<Puzzle>() {
        Ok(puzzle) => Some(puzzle.rules().stars),
        Err(Error::Unreadable { cause: Cause::StarsInDoubt { stars: 2 }, .. }) => None,
        Err(error) => panic!("{words}: {error}"),
    };
    assert_eq!(stars("<p>Each row, column and region must contain <b>2</b> stars.</p>"), Some(2));
    assert_eq!(stars("<p>Place <em>two</em>\n stars in each row.</p>"), Some(2));
    assert_eq!(stars("<p>Level 2</p><p>Start</p>"), Some(1));
    assert_eq!(stars("<p>Also try Star Battle, with 2 stars in each row and column!</p>"), None);
    assert_eq!(stars("<p>Put a queen in each row.</p><p>Star Battle has 2 stars per row.</p>"), None);
}

#[test]
fn a_page_without_a_coloured_board_is_read_as_text_or_has_its_own_fault() {
    let paragraphs = ROWS.map(|row| format!("<p>{row}</p>\n")).concat();
    let script = format!("<script>\nconst regions = {ROWS:?};\n</script>");
    for body in [paragraphs, script] {
        assert_eq!(shape(&format!("<html><body>\n{body}</body></html>")), ROWS.join("-"), "{body}");
    }
    assert!(shape("<html><body>\n<h1>8x8</h1>\n</body></html>").contains("no squares with colours"));
    assert!(shape(&format!("<html>{}</html>", plain_squares().concat().repeat(2))).contains("50 coloured"));

    let cell = |at: usize| match at {
        1 => ("gold", 'Q'),
        10 => ("red", '#'),
        _ => (["white", "gray"][(at + at / 4) % 2], '.'),
    };
    let cells = (0..16).map(cell).map(|(colour, sign)| format!("<td bgcolor={colour}>{sign}</td>"));
    let rows: String =
        cells.collect::<Vec<_>>().chunks(4).map(|row| format!("<tr>{}</tr>\n", row.concat())).collect();
    let puzzle: Puzzle = format!("<table>{rows}</table>").parse().unwrap();
    assert_eq!(puzzle, ".Q..\n....\n..#.\n....".parse().unwrap());
}

#[test]
fn titles_are_no_codes_and_a_grid_may_have_its_own_address() {
    let grid = ROWS.join("\n");
    let address =
        grid.parse::<Puzzle>().unwrap().export_to_string(Export::PuzzLink, &Control::new()).unwrap();
    for title in ["MM2Winter2025", "id 551Wednesday", "BB2Walkthrough", "from https://puzz.link/db/?page=new"]
    {
        assert_eq!(shape(&format!("{title}\n{grid}")), ROWS.join("-"), "{title}");
    }
    for text in [format!("# {address}{grid}"), format!("{grid}\n{address}")] {
        assert_eq!(shape(&text), ROWS.join("-"), "{text}");
    }
    assert_eq!(queenly_reading("count", address.repeat(2)).answer().lines().count(), 2);
}

#[test]
fn an_argument_with_a_slip_gets_the_error_of_the_reader() {
    for ending in ["#x", "&a=b"] {
        assert_eq!(queenly(&format!("solve {ADDRESS}{ending}")).answer(), "3 1 5 2 6 4\n");
    }
    queenly("solve AABBB-ACCBB-DDCB-DDDEE-DDEEE").assert_refused("this row has 4 squares");
    queenly("show 661W4nY5626k5").assert_refused("cut short");
    queenly("solve https://puzz.link/p?lits/6/6/8d22144tgc47").assert_refused("a 'lits' puzzle");
    queenly("solve https://puzz.link/p?starbattle/8/9/1/8d").assert_refused("is 8 x 9");
    queenly("solve some-file-that-is-missing").assert_refused("neither a board size nor a file");
}

#[test]
fn a_coloured_table_with_a_stray_colour_is_no_empty_board() {
    let table = |text: fn(usize) -> char| {
        let cells = squares(|row, column, region| {
            format!("<td bgcolor=#{}8f>{}</td>", if row + column == 0 { 9 } else { region }, text(region))
        });
        format!(
            "<table>{}</table>",
            cells.chunks(5).map(|row| format!("<tr>{}</tr>\n", row.concat())).collect::<String>()
        )
    };
    queenly_reading("show", table(|_| '.')).assert_refused("has 6 regions");
    assert!(shape(&table(|_| '.')).contains("has 6 regions"));
    assert_eq!(shape(&table(|region| char::from(b'A' + region as u8))), ROWS.join("-"));
}
