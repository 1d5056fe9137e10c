//! Writes a table of batting, pitching or fielding as CSV.

use domain::scoring::{StatTable, Totals};

use crate::text::csv_line;

/// One player's or team's row.
pub struct StatRow {
    pub id: String,
    pub name: String,
    /// The teams that a player played for in these games.
    pub teams: Vec<String>,
    pub games: u64,
    pub totals: Totals,
    /// In the table's own role. The fielding table has no such column.
    pub win_probability_added: f64,
}

/// `innings` is the length of the league's games, which ERA is for.
pub fn stat_table(table: StatTable, rows: &[StatRow], innings: u16) -> Vec<u8> {
    let has_impact = table != StatTable::Fielding;
    let mut titles = vec!["id", "name", "teams", "games"];
    titles.extend(table.counts().map(|stat| stat.name()));
    titles.extend(table.rates().iter().map(|&(title, _)| title));
    titles.extend(has_impact.then_some("win_probability_added"));

    let mut csv = csv_line(titles);
    for row in rows {
        let rates = table
            .rates()
            .iter()
            .map(|&(_, rate)| row.totals.rate_in(rate, innings));
        let mut cells = vec![
            row.id.clone(),
            row.name.clone(),
            row.teams.join(", "),
            row.games.to_string(),
        ];
        cells.extend(table.counts().map(|stat| row.totals[stat].to_string()));
        cells.extend(rates.map(|rate| rate.map(|rate| format!("{rate:.3}")).unwrap_or_default()));
        cells.extend(has_impact.then(|| format!("{:.3}", row.win_probability_added)));
        csv.extend(csv_line(cells));
    }
    csv
}
