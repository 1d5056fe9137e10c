//! Adds up the whole season, and estimates the figures that its scorers did not keep.

use std::collections::BTreeMap;

use domain::{
    almanac::{Counts, Customs, SacrificeFlies},
    card::Position,
};

use super::table::{LahmanError, Table};

/// A figure that is known for this share of the season is scaled up to the whole.
const ENOUGH_KNOWN: f64 = 0.2;
/// The runners caught for each base stolen, in the early seasons that kept both.
const CAUGHT_A_STEAL: f64 = 0.8;
/// The share of a club's double plays that batters grounded into, in the seasons that kept both.
const GROUNDED_SHARE: f64 = 0.78;
/// The share of the other double plays in which a runner is taken to have been doubled off.
const DOUBLED_OFF_SHARE: f64 = 0.6;
/// A club's intentional walks in a game, about their mean in the seasons that kept them.
const INTENTIONAL_WALKS_A_GAME: f64 = 0.25;
/// The sacrifice flies for each hit, which is much the same in all the seasons that kept them.
const SACRIFICE_FLIES_A_HIT: f64 = 0.032;

pub(super) fn counts(
    teams: &Table,
    batting: &Table,
    pitching: &Table,
    fielding: &Table,
    customs: Customs,
) -> Result<Counts, LahmanError> {
    let stolen_bases = batting.total("SB")?;
    let caught_stealing = scaled_total(batting, "CS", "SB")?;
    let double_plays = scaled_total(batting, "GIDP", "AB")?;
    let all_double_plays = f64::from(teams.total("DP")?);
    let mut outfield_assists = 0;
    for row in fielding.rows() {
        if row.text("POS")?.eq_ignore_ascii_case("OF") {
            outfield_assists += row.count("A")?;
        }
    }
    let double_plays = double_plays.unwrap_or(all_double_plays * GROUNDED_SHARE);
    let team_games = teams.total("G")?;
    let intentional_walks = scaled_total(batting, "IBB", "AB")?.filter(|&walks| walks > 0.0);
    let usual_walks = f64::from(team_games) * INTENTIONAL_WALKS_A_GAME;
    let mut sacrifice_hits = batting.total("SH")?;
    let mut sacrifice_flies = batting.total("SF")?;
    if customs.sacrifice_flies != SacrificeFlies::Apart {
        sacrifice_flies = (f64::from(batting.total("H")?) * SACRIFICE_FLIES_A_HIT) as u32;
    }
    if customs.sacrifice_flies == SacrificeFlies::WithBunts {
        sacrifice_hits = sacrifice_hits.saturating_sub(sacrifice_flies);
    }
    Ok(Counts {
        team_games,
        earned_runs: teams.total("ER")?,
        errors: fielding.total("E")?,
        hit_by_pitch: batting.total("HBP")?,
        wild_pitches: pitching.total("WP")?,
        passed_balls: fielding.total("PB")?,
        balks: pitching.total("BK")?,
        stolen_bases,
        caught_stealing: caught_stealing.unwrap_or(f64::from(stolen_bases) * CAUGHT_A_STEAL) as u32,
        double_plays: double_plays as u32,
        doubled_off: ((all_double_plays - double_plays) * DOUBLED_OFF_SHARE) as u32,
        sacrifice_hits,
        sacrifice_flies,
        intentional_walks: intentional_walks.unwrap_or(usual_walks) as u32,
        outfield_assists,
        pitchers_used: pitching.total("G")?,
    })
}

/// The total of `column`, scaled up by `measure` from the rows that know it to all of them.
///
/// It is `None` if too few do. For decades, only one of the two leagues kept some figures.
fn scaled_total(
    table: &Table,
    column: &'static str,
    measure: &'static str,
) -> Result<Option<f64>, LahmanError> {
    let mut total = 0;
    let mut known = 0;
    for row in table.rows() {
        if let Some(count) = row.known(column)? {
            total += count;
            known += row.count(measure)?;
        }
    }
    let share_known = f64::from(known) / f64::from(table.total(measure)?.max(1));
    Ok((share_known >= ENOUGH_KNOWN).then(|| f64::from(total) / share_known))
}

/// The errors at each position, with the whole outfield's under center field.
pub(super) fn errors_by_position(fielding: &Table) -> Result<BTreeMap<Position, u32>, LahmanError> {
    let mut errors = BTreeMap::new();
    for row in fielding.rows() {
        let position = match row.text("POS")?.to_uppercase().as_str() {
            "OF" | "LF" | "RF" => Ok(Position::CenterField),
            name => name.parse(),
        };
        if let Ok(position) = position {
            *errors.entry(position).or_default() += row.count("E")?;
        }
    }
    Ok(errors)
}

/// The rules of `year` that the tables do not state.
pub(super) fn customs(year: u16) -> Customs {
    let sacrifice_flies = match year {
        1908..=1930 | 1939 => SacrificeFlies::WithBunts,
        1954.. => SacrificeFlies::Apart,
        _ => SacrificeFlies::AtBats,
    };
    Customs {
        extra_innings_runner: year >= 2020,
        sacrifice_flies,
        ..Customs::default()
    }
}
