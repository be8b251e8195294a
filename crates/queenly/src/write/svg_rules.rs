//! What a picture shows of other rules: regions, walls, and conflicts that are no straight lines.

use std::io::{self, Write};

use super::colours;
use super::scene::{self, Path, Scene};
use super::svg::{INK, RED, draw_blocks};
use crate::board::pieces;
use crate::board::regions::Regions;
use crate::board::rules::Rule;
use crate::{Conflict, Puzzle, Square};

/// Borders and letters tell the regions apart without their colours.
pub(super) fn draw_regions(out: &mut impl Write, regions: &Regions, pixel: f64) -> io::Result<()> {
    let (size, colours) = (regions.size(), colours::of(regions));
    let squares = || Square::all(size, size);
    for (region, ([red, green, blue], letter)) in (0..).zip(colours.iter().zip(regions.letters())) {
        write!(
            out,
            r##"<path class="region" fill="#{red:02x}{green:02x}{blue:02x}" shape-rendering="crispEdges" d=""##
        )?;
        squares()
            .filter(|&square| regions.of(square) == Some(region))
            .try_for_each(|Square { row, column }| write!(out, "M{column} {row}h1v1h-1z"))?;
        writeln!(out, r#""><title>Region {letter}</title></path>"#)?;
    }
    draw_blocks(out, &squares().filter(|&square| regions.of(square).is_none()).collect::<Vec<_>>())?;
    write!(out, r#"<path stroke="{INK}" stroke-opacity=".3" stroke-width="{pixel:.3}" d=""#)?;
    (1..size).try_for_each(|line| write!(out, "M0 {line}H{size}M{line} 0V{size}"))?;
    write!(out, r#""/>"#)?;
    let borders = pieces::neighbours(size).zip(regions.borders()).filter(|(_, is_border)| *is_border);
    let path: String = borders
        .map(|([one, Square { row, column }], _)| {
            format!("M{column} {row}{}1", if one.row < row { 'h' } else { 'v' })
        })
        .collect();
    // Between dark colours, a border needs a light edge.
    let has_dark = colours.iter().copied().any(colours::is_dark);
    for (stroke, scale) in has_dark.then_some(("white", 1.8)).into_iter().chain([(INK, 1.0)]) {
        let width = scale * (2.0 * pixel).max(0.06);
        writeln!(
            out,
            r#"<path class="borders" stroke="{stroke}" stroke-linecap="square" stroke-width="{width:.3}" d="{path}"/>"#
        )?;
    }
    // Browsers draw very small type badly, however far it is enlarged.
    write!(out, r#"<g class="letters" transform="scale(.01)" font-size="20" text-anchor="middle">"#)?;
    for (Square { row, column }, region) in regions.piece_starts() {
        let (letter, colour) = (regions.letters()[region as usize], colours[region as usize]);
        let (x, y, ink) =
            (100 * column + 13, 100 * row + 21, if colours::is_dark(colour) { "white" } else { INK });
        write!(out, r#"<text x="{x}" y="{y}" fill="{ink}">{letter}</text>"#)?;
    }
    writeln!(out, "</g>")
}

/// Bricks, so that a wall differs from a blocked square even without colour.
pub(super) fn draw_walls(out: &mut impl Write, walls: &[Square]) -> io::Result<()> {
    if walls.is_empty() {
        return Ok(());
    }
    write!(out, r##"<path class="walls" fill="#7d4a35" d=""##)?;
    walls.iter().try_for_each(|Square { row, column }| write!(out, "M{column} {row}h1v1h-1z"))?;
    write!(out, r##""/><path stroke="#e8d5c0" stroke-width=".04" d=""##)?;
    walls.iter().try_for_each(|Square { row, column }| {
        write!(
            out,
            "M{column} {row}.33h1m-1 .34h1M{column}.5 {row}v.33m0 .34v.33M{column}.25 {row}.33v.34m.5 0v-.34"
        )
    })?;
    writeln!(out, r#""/>"#)
}

pub(super) fn draw_conflicts(out: &mut impl Write, scene: &Scene, pixel: f64) -> io::Result<()> {
    for (conflict, path) in &scene.conflicts {
        let width = (1.5 * pixel).max(0.09);
        let dashes = if conflict.rule == Rule::Region { r#" stroke-dasharray=".15 .15""# } else { "" };
        write!(
            out,
            r#"<path class="attack" fill="none" stroke="{RED}" stroke-opacity=".85" stroke-width="{width:.3}" stroke-linejoin="round"{dashes} d=""#
        )?;
        writeln!(out, r#"{}"><title>{conflict}</title></path>"#, line_of_attack(*conflict, path))?;
    }
    Ok(())
}

impl Puzzle {
    /// The way from one queen of a conflict to the other, as the data of an SVG path over squares of side 1.
    ///
    /// ```
    /// use queenly::{Conflict, Puzzle, Rule, Square};
    ///
    /// let leap = Conflict { first: Square::new(0, 0), second: Square::new(2, 1), rule: Rule::KnightsMove };
    /// let path = Puzzle::new(5, 5, "super".parse()?)?.line_of_attack(leap);
    /// assert!(path.starts_with("M0.5 0.5L0.5 1.5L0.5 2.5L1.5 2.5"));
    /// # Ok::<(), queenly::Error>(())
    /// ```
    pub fn line_of_attack(&self, conflict: Conflict) -> String {
        line_of_attack(conflict, &scene::path(&self.geometry, conflict))
    }
}

/// It leaves the board at one edge and comes back at the other where it wraps.
fn line_of_attack(Conflict { first, second, .. }: Conflict, path: &Path) -> String {
    let (mut data, mut from) = (format!("M{}.5 {}.5", first.column, first.row), first);
    for &([down, right], to) in path {
        let [down, right] = [down, right].map(|step| f64::from(step) / 2.0);
        let [row, column] = [to.row, to.column].map(f64::from);
        if row != f64::from(from.row) + 2.0 * down || column != f64::from(from.column) + 2.0 * right {
            data += &format!("l{right} {down}M{} {}", column + 0.5 - right, row + 0.5 - down);
        }
        data += &format!("L{}.5 {}.5", to.column, to.row);
        from = to;
    }
    data + &format!("L{}.5 {}.5", second.column, second.row)
}
