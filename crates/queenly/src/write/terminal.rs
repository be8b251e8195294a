//! The chequered board for a terminal. Without its colours it still says everything, and reads back.
//!
//! ```text
//!   ┌─1──2──3──4─┐
//! 1 │   ░♛░   ░░░│
//! 2 │░░░   ░░░ ♛ │
//! 3 │ ♛ ░░░   ░░░│
//! 4 │░░░   ░♛░   │
//!   └────────────┘
//! ```

use std::io::Write;

use super::buffer::Buffer;
use super::colours;
use super::grid::WALL;
use super::scene::Scene;
use crate::{Colour, Line, Result, Square, Tile};

/// Light and dark squares in the 256-colour palette, which looks the same on every theme.
const WOOD: [u8; 2] = [223, 180];
const TILE: [u8; 2] = [153, 110];
const ODD_TILE: [u8; 2] = [151, 108];
const REGIONS: [u8; 16] = [183, 223, 111, 151, 253, 210, 192, 144, 175, 116, 228, 115, 225, 180, 189, 107];
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const RED: u8 = 160;
const GREY: u8 = 244;
const BRICK: u8 = 94;
const DIM: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Nothing,
    Block,
    Wall,
    Queen,
}

pub(super) fn width(size: u32) -> usize {
    label_width(size) + 3 * size as usize + 3
}

fn label_width(size: u32) -> usize {
    size.max(1).ilog10() as usize + 1
}

pub(super) fn draw(out: &mut Buffer<impl Write>, scene: &Scene, colour: bool) -> Result<()> {
    let board = scene.board;
    let (height, size) = (board.height(), board.width());
    let margin = label_width(height);
    let (dim, reset) = if colour { (DIM, RESET) } else { ("", "") };
    writeln!(out, "{:margin$} {dim}┌{}┐{reset}", "", column_labels(size))?;
    let (mut queens, mut blocks) = (board.queens().peekable(), board.blocks().iter().peekable());
    for row in 0..height {
        out.check_stop(board)?;
        let spans = |start: u64, tile: &Tile, index: u32| {
            start <= index.into() && u64::from(index) - start < tile.size
        };
        let tiles: Vec<&Tile> = scene.tiles.iter().filter(|tile| spans(tile.row, tile, row)).collect();
        write!(out, "{dim}{:margin$} │{reset}", row + 1)?;
        for column in 0..size {
            let square = Square::new(row, column);
            let piece = match (queens.next_if_eq(&square), blocks.next_if_eq(&&square)) {
                (Some(_), _) => Piece::Queen,
                _ if scene.geometry.is_wall(square) => Piece::Wall,
                (_, Some(_)) => Piece::Block,
                _ if scene.geometry.is_hole(square) => Piece::Block,
                _ => Piece::Nothing,
            };
            let tile = tiles.iter().copied().find(|tile| spans(tile.column, tile, column));
            draw_square(out, scene, square, piece, tile, colour)?;
        }
        writeln!(out, "{reset}{dim}│{reset}")?;
    }
    Ok(writeln!(out, "{:margin$} {dim}└{}┘{reset}", "", "───".repeat(size as usize))?)
}

/// The nearest in the palette's cube, whose levels are 0, 95, 135 and so on.
fn nearest(colour: Colour) -> u8 {
    let [red, green, blue] = colour.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    16 + 36 * red + 6 * green + blue
}

/// The top of the frame. Numbers too long for a square stand at every fifth.
fn column_labels(size: u32) -> String {
    let step = if size < 100 { 1 } else { 5 };
    let mut edge = vec!['─'; 3 * size as usize];
    for column in (step..=size).step_by(step as usize) {
        let label = column.to_string();
        let end = 3 * column as usize - usize::from(label.len() < 3);
        edge.splice(end - label.len()..end, label.chars());
    }
    edge.into_iter().collect()
}

fn draw_square(
    out: &mut impl Write,
    scene: &Scene,
    square: Square,
    piece: Piece,
    tile: Option<&Tile>,
    colour: bool,
) -> Result<()> {
    let shade = ((square.row + square.column) % 2) as usize;
    let mut attacks = scene.attacks_through(square);
    let attack = match piece {
        Piece::Queen => scene.is_attacked(square).then_some(Line::Row),
        _ => attacks.next(),
    };
    let region =
        scene.geometry.regions.as_ref().and_then(|regions| Some((regions, regions.of(square)? as usize)));
    // Without colour, only the tiles are chequered, if there are any.
    let (side, middle) = match (shade, tile) {
        _ if colour || scene.geometry.regions.is_some() || (tile.is_none() && !scene.tiles.is_empty()) => {
            (' ', ' ')
        }
        (1, _) => ('░', '░'),
        (_, Some(_)) => (' ', '·'),
        _ => (' ', ' '),
    };
    let mut text = match (piece, attack) {
        (Piece::Queen, Some(_)) => ['[', '♛', ']'],
        (Piece::Queen, None) => [side, '♛', side],
        (Piece::Block, _) => [side, '#', side],
        (Piece::Wall, _) => [side, WALL, side],
        (_, Some(_)) if attacks.next().is_some() => [side, '╳', side],
        (_, Some(Line::Row)) => ['━'; 3],
        (_, Some(Line::Column)) => [side, '┃', side],
        (_, Some(Line::Diagonal)) => [side, '╲', side],
        (_, Some(Line::AntiDiagonal)) => [side, '╱', side],
        (_, None) => [side, middle, side],
    };
    // Beside the middle, a region's letter is never read back as a piece.
    if let Some((regions, region)) = region.filter(|_| text[0] == ' ') {
        text[0] = regions.letters()[region];
    }
    if colour {
        let ground = tile.map_or(WOOD, |tile| if scene.is_odd(tile) { ODD_TILE } else { TILE })[shade];
        let own = region.and_then(|(regions, region)| Some(regions.colours()?[region]));
        let ground =
            region.map_or(ground, |(_, region)| own.map_or(REGIONS[region % REGIONS.len()], nearest));
        let (ink, ground) = match (piece, attack) {
            (Piece::Queen, Some(_)) => (WHITE, RED),
            (Piece::Block, _) => (WHITE, GREY),
            (Piece::Wall, _) => (WHITE, BRICK),
            (_, Some(_)) => (RED, ground),
            (_, None) if own.is_some_and(colours::is_dark) => (WHITE, ground),
            (_, None) => (BLACK, ground),
        };
        write!(out, "\x1b[38;5;{ink};48;5;{ground}m")?;
    }
    for character in text {
        out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())?;
    }
    Ok(())
}
