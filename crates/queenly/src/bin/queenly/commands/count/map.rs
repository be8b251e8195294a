//! `count --map`.

use queenly::count::Map;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    /// A heat map
    Svg,
}

impl Format {
    pub(crate) fn text(self, map: &Map) -> String {
        let csv_line = |row: &[u128]| row.iter().map(u128::to_string).collect::<Vec<_>>().join(",") + "\n";
        match self {
            Self::Table => map.to_string(),
            Self::Csv => map.rows().map(csv_line).collect(),
            Self::Svg => map.to_svg(),
        }
    }
}

pub(crate) fn to_json(map: &Map) -> serde_json::Value {
    map.rows().map(|row| serde_json::json!(row)).collect()
}
