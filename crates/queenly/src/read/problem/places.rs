//! Where a page puts the squares of its board.

use crate::read::text::html::Element;

/// A row and a column. Only their order counts, so they may be pixels.
type Place = [u32; 2];

/// Whether an element says which square it is.
pub(super) fn is_stated(element: &Element) -> bool {
    stated(element).is_some() || index(element).is_some()
}

/// The places of a board's squares, which are among `all` the elements, unless they are in doubt.
pub(super) fn of(all: &[Element], squares: &[&Element], size: usize) -> Option<Vec<Place>> {
    let in_rows = |at: u32| [at / size as u32, at % size as u32];
    let in_order = || (0..squares.len() as u32).map(in_rows);
    let first = squares.iter().filter_map(|element| index(element)).min().unwrap_or(0);
    let by_index = |element: &Element| Some(in_rows(index(element)? - first));
    // What is the same for every square places none of them.
    let read = |place: &dyn Fn(&Element) -> Option<Place>| {
        let places: Vec<_> = squares.iter().map(|element| place(element)).collect();
        places.iter().any(|place| *place != places[0]).then(|| places.into_iter().collect::<Option<Vec<_>>>())
    };
    let styled = || read(&in_grid).or_else(|| read(&offset));
    if let Some(places) = read(&stated).or_else(styled).or_else(|| read(&by_index)) {
        return places;
    }
    let varies =
        |name: &str| squares.iter().any(|element| element.style(&[name]) != squares[0].style(&[name]));
    let is_moved = MOVES.split(' ').any(varies);
    let container = all.iter().take_while(|element| !std::ptr::eq(*element, squares[0])).last();
    let runs_down = container.is_some_and(|element| {
        element.style(&["grid-auto-flow", "flex-direction"]).is_some_and(|flow| flow.starts_with("column"))
            || element.get("class").is_some_and(|class| class.contains("grid-flow-col"))
    });
    match read(&in_id) {
        _ if is_moved || runs_down => None,
        // These may be rows and columns that run down the page, or x and y that run across it.
        Some(Some(places)) if places.is_sorted_by_key(|&[one, other]| [other, one]) => None,
        Some(Some(places)) => Some(places),
        _ => Some(in_order().collect()),
    }
}

/// The rules of a style that move an element.
const MOVES: &str = "top left right bottom inset translate order grid-area grid-row grid-column grid-row-start \
    grid-column-start";

/// What follows one of these words in a label such as `Empty cell of color Lavender, row 1, column 2`.
pub(super) fn spoken(element: &Element, words: &[&str]) -> Option<String> {
    let label = element.get("aria-label")?.to_lowercase();
    let (_, rest) = words.iter().find_map(|word| label.split_once(word))?;
    Some(rest.split([',', '.']).next()?.trim().into())
}

fn stated(element: &Element) -> Option<Place> {
    let number = |names: &[&str], word| {
        let said = || spoken(element, &[word])?.split(' ').next()?.parse().ok();
        element.data(names).map_or_else(said, |number| number.parse().ok())
    };
    Some([number(&["row", "r", "y"], "row ")?, number(&["col", "column", "c", "x"], "column ")?])
}

fn index(element: &Element) -> Option<u32> {
    element.data(&["cell-idx", "cell-index", "idx", "index"])?.parse().ok()
}

fn in_grid(element: &Element) -> Option<Place> {
    let part = |value: Option<&str>, at: usize| value?.split('/').nth(at)?.trim().parse().ok();
    let line = |names: &[&str], at| part(element.style(names), 0).or(part(element.style(&["grid-area"]), at));
    Some([line(&["grid-row", "grid-row-start"], 0)?, line(&["grid-column", "grid-column-start"], 1)?])
}

/// `top` and `left`, or `transform: translate(x, y)`.
fn offset(element: &Element) -> Option<Place> {
    let length = |value: &str| {
        let number: f32 = value.trim().trim_end_matches(|unit: char| !unit.is_ascii_digit()).parse().ok()?;
        Some(((100.0 * number) as i32).cast_unsigned() ^ 1 << 31)
    };
    let moved = || {
        let (_, rest) = element.style(&["transform"])?.split_once("translate")?.1.split_once('(')?;
        let mut lengths = rest.split([',', ')']).map(length);
        let (x, y) = (lengths.next()??, lengths.next().flatten());
        Some([y.or(length("0"))?, x])
    };
    moved().or_else(|| Some([length(element.style(&["top"])?)?, length(element.style(&["left"])?)?]))
}

/// `cell-2-5` or `r2c5`.
fn in_id(element: &Element) -> Option<Place> {
    let parts = element.get("id")?.split(|letter: char| !letter.is_ascii_digit());
    parts.filter_map(|part| part.parse().ok()).collect::<Vec<_>>().try_into().ok()
}
