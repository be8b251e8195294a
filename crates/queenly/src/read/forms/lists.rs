//! Lines of numbers. Each function here is one of the ways in which they can belong together.

use super::{Context, Value, Values, columns, queens};
use crate::read::claim::Claim;
use crate::read::entry::Origin;
use crate::read::line::lists::{Axis, List};
use crate::read::line::queens::Spelling;
use crate::read::line::row::{Cell, Row};
use crate::read::line::statements::Statement;
use crate::read::line::{Data, Header, Line};
use crate::read::numbers::{self, NO_QUEEN};
use crate::read::squares::Squares;
use crate::read::vocabulary::Senses;
use crate::read::window::Window;
use crate::read::{Cause, Entry, Form, Purpose};
use crate::{Result, Square, memory};

type Reading = Option<Result<Values>>;

/// The numbers of a line that has a list, or a bare pair.
fn numbers_of(line: &Line) -> Option<Vec<u32>> {
    match &line.data {
        Data::List(list) if list.numbers.len() < 1 << 16 => Some(list.numbers.clone()),
        Data::Queens(queens)
            if matches!(queens.spelling, Spelling::Pair { .. }) && queens.squares.len() == 1 =>
        {
            queens.squares.iter().next().map(|pair| vec![pair.row, pair.column])
        }
        _ => None,
    }
}

fn take_list(window: &mut dyn Window) -> (u64, List) {
    let line = window.take();
    (line.number, if let Data::List(list) = line.data { list } else { List::default() })
}

fn board(list: List, lines: [u64; 2], context: &mut Context) -> Result<Values> {
    Ok(vec![(lines[0], Value::Board(columns::board(list, lines, context)?))])
}

fn of_pairs(
    pairs: impl Iterator<Item = [u32; 2]>,
    line: u64,
    spelling: Spelling,
    context: &Context,
) -> Result<Values> {
    let mut squares = Squares::default();
    pairs
        .filter(|pair| !pair.contains(&NO_QUEEN))
        .try_for_each(|[row, column]| squares.push(Square::new(row, column)))?;
    Ok(vec![(line, Value::Board(queens::board(squares, 0, spelling, context.known_shape(), line, context)?))])
}

/// Numbers below a header such as `n count time` or `Queen Row Column`.
pub(in crate::read) fn under_header(window: &mut dyn Window, context: &mut Context) -> Reading {
    let Data::Header(header) = &window.peek(0)?.data else { return None };
    let axes = match header {
        Header::Axes(axes) => Some(axes.clone()),
        Header::Figures => None,
        Header::Serial => {
            let first = window
                .after_gaps(1)
                .and_then(|at| numbers_of(window.peek(at)?))
                .filter(|numbers| numbers.len() > 4)?;
            let is_serial = numbers::is_on_board(&first[1..])
                && window.lines()[0].row.as_ref()?.cells.len() == first.len();
            context.serial = is_serial.then_some((first[0], first.len()));
            return is_serial.then(|| window.skip(1)).map(|()| Ok(Vec::new()));
        }
    };
    let (start, mut rows) = (window.after_gaps(1).filter(|&at| at < 3)?, Vec::new());
    let mut end = start;
    while let Some(line) = window
        .after_gaps(end)
        .filter(|&at| at < end + 2 && axes.is_some() || at == end)
        .and_then(|at| Some((at, window.peek(at)?)))
    {
        let is_row = |row: &Vec<u32>| {
            axes.as_ref().map_or(row.len() < 4 || !numbers::is_on_board(row), |axes| row.len() == axes.len())
        };
        let Some(row) = numbers_of(line.1).filter(is_row) else { break };
        end = line.0 + 1;
        rows.push(row);
    }
    let line = window.peek(start).filter(|_| !rows.is_empty())?.number;
    let Some(axes) = axes else {
        // A title that happens to name a size does not make figures of a board below it.
        let column =
            |at: usize| rows.iter().map(|row| row.get(at).copied().unwrap_or(NO_QUEEN)).collect::<Vec<_>>();
        let is_board = rows.iter().all(|row| row.len() < 3)
            && numbers::is_on_board(&column(rows[0].len() - 1))
            || rows.len() < 2;
        return (!is_board).then(|| window.skip(end)).map(|()| Ok(vec![(line, Value::PassedOver)]));
    };
    let find = |axis| axes.iter().position(|&other| other == Some(axis));
    let [row, column] = [Axis::Row, Axis::Column].map(|axis| find(axis).or(find(Axis::Index)).unwrap_or(0));
    let spelling =
        if find(Axis::Row).and(find(Axis::Column)).is_some() { Spelling::Named } else { Spelling::Variable };
    // Bare pairs may be many boards, so they are left to the form that tells them apart.
    if axes.len() == 2 {
        window.skip(1);
        return Some(Ok(vec![(line, Value::Statement(Statement::Claim(Claim::ColumnFirst(column < row))))]));
    }
    window.skip(end);
    let board = |rows: &[Vec<u32>]| {
        of_pairs(rows.iter().map(|numbers| [numbers[row], numbers[column]]), line, spelling, context)
    };
    let boards = rows.chunk_by(|one, next| find(Axis::Board).is_none_or(|at| one[at] == next[at])).map(board);
    Some(boards.collect::<Result<Vec<_>>>().map(|boards| boards.into_iter().flatten().collect()))
}

/// One number a line. A single one is a size or a total, and a run of digits is a list by itself.
pub(in crate::read) fn one_a_line(window: &mut dyn Window, context: &mut Context) -> Reading {
    let is_single = |line: &mut Line| {
        line.list().is_some_and(|list| {
            list.is_one_a_line || list.numbers.len() == 1 && (list.is_alone || list.digits.is_none())
        })
    };
    window.peek(0).filter(|line| line.list().is_some()).is_some_and(is_single).then_some(())?;
    let (line, mut list) = take_list(window);
    let is_run = |digits: &Vec<u32>| {
        let size = context.expected.size().unwrap_or(0);
        let stops_short = size < 10
            && digits.len() < size as usize
            && digits.iter().all(|&digit| digit <= size)
            && (1..digits.len()).all(|at| !digits[..at].contains(&digits[at]));
        numbers::is_on_board(digits) || digits.len() == size as usize || stops_short
    };
    // Each line as a run of digits, for as long as all could be.
    let mut runs = list
        .digits
        .take()
        .filter(|_| !context.expected.is_problem() || list.numbers[0] > 1000)
        .map(|digits| vec![(line, digits)]);
    let (mut worst, mut paragraph) =
        ((numbers::bounds(list.numbers.iter().copied()).1, line), list.numbers.len());
    while let Some(next) = (0..3).find(|&at| !window.peek(at).is_some_and(|line| line.is_blank())) {
        let is_whole = next > 0
            && (paragraph > 1 && numbers::is_on_board(&list.numbers)
                || runs.as_ref().is_some_and(|runs| is_run(&runs[0].1)));
        let starts_runs = |line: &mut Line| {
            next > 0 && list.numbers.len() < 100 && line.list().is_some_and(|list| list.digits.is_some())
        };
        if is_whole
            || !window.peek(next).is_some_and(|line| is_single(line) && !line.states() && !starts_runs(line))
        {
            break;
        }
        window.skip(next);
        let (line, mut more) = take_list(window);
        runs = runs.zip(more.digits).map(|(mut runs, digits)| {
            runs.push((line, digits));
            runs
        });
        let (at, &most) = more.numbers.iter().enumerate().max_by_key(|&(_, number)| number)?;
        worst = worst.max((most, line + at as u64));
        paragraph = if next > 0 { 1 } else { paragraph + 1 };
        if let Err(error) =
            memory::reserve(&mut more.numbers, list.numbers.len()).and(memory::reserve(&mut list.numbers, 1))
        {
            return Some(Err(error));
        }
        // The longer part stays where it is.
        if more.numbers.len() > list.numbers.len() {
            std::mem::swap(&mut more.numbers, &mut list.numbers);
            list.numbers.splice(..0, more.numbers);
        } else {
            list.numbers.extend(more.numbers);
        }
        list.lacks = list.lacks.or(more.lacks);
    }
    let is_list = list.numbers.len() > 1 && numbers::is_on_board(&list.numbers);
    let runs = runs.filter(|runs| {
        !is_list
            && (runs.len() > 1
                || is_run(&runs[0].1)
                || numbers::is_permutation(&runs[0].1[1..])
                || runs[0].1.iter().all(|&digit| digit as usize <= runs[0].1.len() + 1)
                    && !context.expected.is_problem())
    });
    Some(match (runs, &list.numbers[..]) {
        (Some(runs), _) => {
            let board = |(line, numbers)| {
                columns::board(List { numbers, ..List::default() }, [line; 2], context)
                    .map(|entry| (line, Value::Board(entry)))
            };
            runs.into_iter().map(board).collect()
        }
        (None, &[number]) if !is_board_of_one(number, &list, window, context) => {
            Ok(vec![(line, Value::Number(number))])
        }
        _ => board(list, [line, worst.1], context),
    })
}

/// Whether a lone 0 or 1 is the board of one square.
fn is_board_of_one(number: u32, list: &List, window: &mut dyn Window, context: &Context) -> bool {
    let expected = &context.expected;
    let next = window.after_gaps(0).and_then(|at| window.peek(at));
    let is_above_other = next
        .is_some_and(|line| line.list().is_none() && line.statements.is_empty() || expected.shape.is_some());
    let is_first = context.queens_above.is_none() || context.shape == Some([1; 2]);
    let has_one_row = expected.shape.is_some_and(|[height, _]| height == 1);
    has_one_row
        || number == NO_QUEEN
        || number < 2 && (list.is_bracketed || !expected.is_problem() && is_first && !is_above_other)
}

/// `Row: 1 2 3 4` above `Column: 2 4 1 3`, or the other way round.
pub(in crate::read) fn rows_and_columns(window: &mut dyn Window, context: &mut Context) -> Reading {
    let (axis, length) = window.peek(0)?.list().and_then(|list| Some((list.axis?, list.numbers.len())))?;
    let next = window.after_gaps(1).filter(|&at| at < 3);
    let is_partner = |list: &List| list.numbers.len() == length && !list.is_alone && list.axis != Some(axis);
    let partner =
        next.and_then(|at| window.peek(at)?.list().filter(|list| is_partner(list)).map(|list| list.axis));
    let is_in_order = numbers::is_in_order(&window.lines()[0].list()?.numbers);
    let Some(other) = partner.filter(|other| other.is_some() || is_in_order) else {
        if axis != Axis::Row {
            return None;
        }
        // The row of each column's queen.
        let (line, list) = take_list(window);
        let pairs = (1..).zip(list.numbers).map(|(column, row)| [row, column]);
        return Some(if is_in_order {
            Err(Cause::RowNumbers.at(line))
        } else {
            of_pairs(pairs, line, Spelling::Variable, context)
        });
    };
    let (line, first) = take_list(window);
    window.skip(next? - 1);
    let is_row_first = axis == Axis::Row || axis == Axis::Index && other != Some(Axis::Row);
    let pairs = first
        .numbers
        .into_iter()
        .zip(take_list(window).1.numbers)
        .map(|(one, other)| if is_row_first { [one, other] } else { [other, one] });
    Some(of_pairs(pairs, line, Spelling::Variable, context))
}

/// Lines that count up before what is a board without that number, perhaps below the numbers of their rows.
pub(in crate::read) fn numbered(window: &mut dyn Window, context: &mut Context) -> Reading {
    let due = context.serial.take();
    let list = window.peek(0)?.list().filter(|list| (4..1 << 16).contains(&list.numbers.len()))?;
    let (first, length, is_header) =
        (list.numbers[0], list.numbers.len(), numbers::is_in_order(&list.numbers));
    let is_numbered =
        |numbers: &[u32]| numbers::is_permutation(&numbers[1..]) && !numbers::is_permutation(numbers);
    let is_for_set = context.expected.purpose == Purpose::AnswersToSet;
    let is_due = due.is_some_and(|(serial, above)| {
        serial == first && (above == length || !numbers::is_permutation(&list.numbers))
    }) || is_for_set
        && context.expected.size() == Some(length as u32 - 1)
        && first > 0
        && is_numbered(&list.numbers);
    if !is_due && (first > 1 || context.expected.has_empty_lines()) {
        return None;
    }
    let starts = is_numbered(&list.numbers);
    if !is_due && !starts && !is_header {
        return None;
    }
    let next = window.after_gaps(1).filter(|&at| at < 3).and_then(|at| window.peek(at));
    let is_label = next.as_ref().is_some_and(|line| {
        line.list().is_some_and(|list| !list.is_alone)
            || line.statements.len() == 1
            || line.row.as_ref().is_some_and(|row| row.cells.len() == length + 1)
    });
    let next = next.and_then(|line| numbers_of(line)).unwrap_or_default();
    if is_header && !is_due {
        let is_above_numbered = next.len() == length + 1 && next[0] < 2 && is_numbered(&next);
        context.serial = is_above_numbered.then(|| (next[0], next.len()));
        let heads = is_above_numbered
            || next.len() == length
                && is_label
                && (window.lines()[0].is_comment || has_corner(window.lines()[0].row.as_ref()?, length));
        return heads.then(|| window.skip(1)).map(|()| Ok(Vec::new()));
    }
    let counts_on = next.len() == length && next[0] == first + 1 && numbers::is_on_board(&next[1..]);
    if !is_due && !counts_on {
        return None;
    }
    let (line, mut list) = take_list(window);
    context.serial = Some((list.numbers.remove(0).saturating_add(1), length));
    let number = (line, Value::Statement(Statement::Number { number: first, is_weak: false }));
    let is_label = is_for_set && first > 0;
    Some(
        board(list, [line; 2], context)
            .map(|board| is_label.then_some(number).into_iter().chain(board).collect()),
    )
}

/// Whether the numbers of the rows come after a word such as `id` or `row`, and not after somebody's name.
fn has_corner(row: &Row, numbers: usize) -> bool {
    let corner =
        row.values().next().filter(|_| row.cells.len() > numbers).map(Cell::text).unwrap_or_default();
    corner == "#" || Senses::of(&corner).has(Senses::SERIAL | Senses::HOLDS_QUEENS | Senses::TASK)
}

/// Lines that are no boards alone, and together have each column once.
pub(in crate::read) fn wrapped(window: &mut dyn Window, context: &mut Context) -> Reading {
    let list = window
        .peek(0)?
        .list()
        .filter(|list| !list.is_bracketed && list.lacks.is_none() && list.numbers.len() < 1 << 16)?;
    let is_short = context.expected.size().is_some_and(|size| list.numbers.len() < size as usize);
    if numbers::is_on_board(&list.numbers) && !is_short || context.expected.has_empty_lines() {
        return None;
    }
    let (mut numbers, mut seen, mut end) = (Vec::new(), std::collections::HashSet::new(), 0);
    let is_heading = |line: &mut Line| line.is_gap() || line.heads_columns;
    let mut most = 0;
    while end < 2
        || most as usize > numbers.len() - usize::from(seen.contains(&0))
        || context.expected.size() > Some(numbers.len() as u32)
    {
        let at = (end..end + 5).find(|&at| !window.peek(at).is_some_and(is_heading))?;
        let more = window
            .peek(at)
            .filter(|line| at == 0 || !line.states() && line.list().is_none_or(|list| list.is_alone))
            .and_then(|line| numbers_of(line))?;
        more.iter().all(|&number| seen.insert(number)).then_some(())?;
        most = more.iter().fold(most, |most, &number| most.max(number));
        numbers.extend(more);
        end = at + 1;
    }
    let line = window.lines()[0].number;
    window.skip(end);
    Some(board(List { numbers, ..List::default() }, [line; 2], context))
}

/// A list by itself: of columns, or where its length shows it, of pairs or of squares.
pub(in crate::read) fn alone(window: &mut dyn Window, context: &mut Context) -> Reading {
    window.peek(0)?.list()?;
    let ((line, list), expected) = (take_list(window), context.expected);
    let (numbers, form) = (&list.numbers[..], expected.options.form);
    let is_binary = || numbers.iter().all(|&number| number < 2);
    let is_matrix = |&side: &usize| match (form, expected.size()) {
        (None, None) => {
            side > 3 && list.is_bracketed && is_binary() && numbers.iter().sum::<u32>() as usize == side
        }
        (None, Some(size)) => side == size as usize && side > 1 && is_binary(),
        (form, _) => form == Some(Form::Grid) && is_binary(),
    };
    let pairs = || numbers.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
    let is_flat_pairs = |size: u32| {
        numbers.len() == 2 * size as usize
            && numbers::is_permutation(&pairs().map(|pair| pair[0]).collect::<Vec<_>>())
    };
    Some(match *numbers {
        // The header of a Star Battle file.
        [height, width, stars] if expected.is_problem() && height == width && height > 3 => {
            let shape = Statement::Shape { shape: [height; 2], is_alone: true };
            let statements = [shape, Statement::Claim(Claim::SpeaksOfStars(stars))];
            Ok(statements.map(|statement| (line, Value::Statement(statement))).into())
        }
        _ if numbers::side_of(numbers.len()).filter(is_matrix).is_some() => {
            let side = numbers.len().isqrt() as u32;
            let queens = (0..)
                .zip(numbers)
                .filter(|&(_, &number)| number == 1)
                .map(|(at, _)| Square::new(at / side, at % side));
            Entry::of_queens([side; 2], queens, line, Origin::Grid)
                .map(|entry| vec![(line, Value::Board(entry))])
        }
        _ if form == Some(Form::Grid) => Err(Cause::NotMatrix.at(line)),
        _ if form == Some(Form::Coordinates) && numbers.len() % 2 == 1 => {
            Err(Cause::NotPair { text: numbers[numbers.len() - 1].to_string()[..].into() }.at(line))
        }
        _ if form == Some(Form::Coordinates)
            || form.is_none() && expected.size().is_some_and(is_flat_pairs) =>
        {
            of_pairs(pairs(), line, Spelling::Pair { is_bracketed: false, could_be_list: true }, context)
        }
        _ => board(list, [line; 2], context),
    })
}

/// The `v` lines of a SAT solver, for the problem's own export or with a variable for each square.
pub(in crate::read) fn model(window: &mut dyn Window, context: &mut Context) -> Reading {
    let (line, mut count, mut queens) = (window.peek(0)?.number, 0, Vec::new());
    let mut is_open = matches!(window.peek(0)?.data, Data::Model(_)).then_some(true)?;
    while is_open && window.peek(0).is_some_and(|line| matches!(line.data, Data::Model(_))) {
        let Data::Model(model) = window.take().data else { break };
        is_open = model.last().is_none_or(|&(variable, _)| variable > 0);
        count = model.iter().fold(count, |count, &(variable, _)| count.max(variable));
        queens.extend(
            model
                .iter()
                .filter(|&&(variable, holds)| holds && variable > 0)
                .map(|&(variable, _)| variable - 1),
        );
    }
    let has_a_square_each = |&[height, width]: &[u32; 2]| height.checked_mul(width) == Some(count);
    let problem = context
        .problem
        .as_ref()
        .filter(|problem| !has_a_square_each(&[problem.puzzle.height(), problem.puzzle.width()]));
    let exported = problem.and_then(|problem| problem.squares(count));
    let shape = context.expected.shape.filter(|shape| exported.is_some() || has_a_square_each(shape));
    let shape = shape.or_else(|| numbers::side_of(count as usize).map(|side| [side as u32; 2]));
    let entry =
        shape.ok_or_else(|| Cause::NotSatBoard { count: count as usize }.at(line)).and_then(|shape| {
            let square = |&at: &u32| match &exported {
                Some(squares) => squares.get(at as usize).copied(),
                None => Some(Square::new(at / shape[1], at % shape[1])),
            };
            Entry::of_queens(shape, queens.iter().filter_map(square), line, Origin::Queens)
        });
    Some(entry.map(|entry| vec![(line, Value::Board(entry))]))
}
