//! A map of solutions as a picture.

use std::fmt::Write;

/// From the least used square to the most used. They darken steadily, so the picture also reads in grey.
const SHADES: [[f64; 3]; 3] = [[255.0, 244.0, 208.0], [240.0, 140.0, 60.0], [122.0, 20.0, 38.0]];
const UNUSED: &str = "#dcdcdc";
const INK: &str = "#22201e";
const MARGIN: usize = 34;
/// The room below the board, and the least width that its caption needs.
const LEGEND: [usize; 2] = [74, 340];
/// A larger board has no room for numbers in its squares.
const LARGEST_NUMBERED: usize = 32;

pub(crate) struct HeatMap<'a> {
    pub width: usize,
    /// Row by row.
    pub values: &'a [f64],
    pub caption: String,
    /// A value as a tooltip shows it, as the scale does, and as it fits a square.
    pub in_full: &'a dyn Fn(f64) -> String,
    pub on_scale: &'a dyn Fn(f64) -> String,
    pub in_brief: &'a dyn Fn(f64) -> String,
}

impl HeatMap<'_> {
    pub(crate) fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("a string takes any text");
        svg
    }

    fn draw(&self, svg: &mut String) -> std::fmt::Result {
        let Self { width: columns, values, ref caption, in_full, on_scale, in_brief } = *self;
        let rows = values.len() / columns;
        let size = rows.max(columns);
        let used = || values.iter().copied().filter(|&value| value > 0.0);
        let (least, most) = (used().reduce(f64::min).unwrap_or(0.0), used().fold(0.0, f64::max));
        let square = if size <= LARGEST_NUMBERED { 44 } else { (1200 / size).max(1) };
        let (across, down) = (columns * square, rows * square);
        let (width, height) = (across.max(LEGEND[1]) + 2 * MARGIN, down + MARGIN + LEGEND[0]);
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,sans-serif" font-size="12" text-anchor="middle" fill="{INK}">"#
        )?;
        writeln!(
            svg,
            r#"<title>Queens on each square, in {caption}</title><rect width="{width}" height="{height}" fill="white"/>"#
        )?;
        writeln!(svg, r#"<g transform="translate({} {MARGIN})">"#, (width - across) / 2)?;
        writeln!(svg, r#"<rect width="{across}" height="{down}" fill="{UNUSED}"/>"#)?;
        let step = 30_usize.div_ceil(square);
        for line in (step..=size).step_by(step) {
            let middle = line * square - square / 2;
            if line <= columns {
                write!(svg, r#"<text x="{middle}" y="-8">{line}</text>"#)?;
            }
            if line <= rows {
                write!(svg, r#"<text x="-16" y="{}">{line}</text>"#, middle + 4)?;
            }
            writeln!(svg)?;
        }
        for (row, values) in values.chunks_exact(columns).enumerate() {
            for (column, &value) in values.iter().enumerate().filter(|(_, value)| **value > 0.0) {
                let heat = if most > least { (value - least) / (most - least) } else { 0.5 };
                let (x, y) = (column * square, row * square);
                write!(
                    svg,
                    r#"<rect x="{x}" y="{y}" width="{square}" height="{square}" fill="{}"><title>({},{}): {}</title></rect>"#,
                    shade(heat),
                    row + 1,
                    column + 1,
                    in_full(value)
                )?;
                if size <= LARGEST_NUMBERED {
                    let text = in_brief(value);
                    let (x, y, ink) =
                        (x + square / 2, y + square / 2 + 4, if heat > 0.68 { "white" } else { INK });
                    write!(svg, r#"<text x="{x}" y="{y}" fill="{ink}" pointer-events="none">{text}</text>"#)?;
                }
                writeln!(svg)?;
            }
        }
        writeln!(svg, "</g>\n<g transform=\"translate({} {})\">", width / 2, MARGIN + down)?;
        if most > least {
            draw_scale(svg, &on_scale(least), &on_scale(most))?;
        }
        writeln!(svg, r#"<text y="56" font-size="14">{caption}</text></g></svg>"#)
    }
}

fn draw_scale(svg: &mut String, least: &str, most: &str) -> std::fmt::Result {
    let stops =
        [0.0, 0.5, 1.0].map(|heat| format!(r#"<stop offset="{heat}" stop-color="{}"/>"#, shade(heat)));
    writeln!(svg, r#"<linearGradient id="queenly-heat">{}</linearGradient>"#, stops.concat())?;
    writeln!(svg, r#"<rect x="-80" y="16" width="160" height="14" fill="url(#queenly-heat)"/>"#)?;
    writeln!(
        svg,
        r#"<text x="-88" y="28" text-anchor="end">{least}</text><text x="88" y="28" text-anchor="start">{most}</text>"#
    )
}

/// `heat` runs from 0 to 1.
fn shade(heat: f64) -> String {
    let (from, along) = if heat < 0.5 { (0, 2.0 * heat) } else { (1, 2.0 * heat - 1.0) };
    let [red, green, blue] =
        [0, 1, 2].map(|at| (SHADES[from][at] + (SHADES[from + 1][at] - SHADES[from][at]) * along) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
