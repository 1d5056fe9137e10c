//! Writes each man's line in a game.

use domain::{
    game::{Event, Side, standing},
    review::{self, Review, Role},
    scoring::{BoxScore, Stat, split_counts},
};
use entity::stat_line;
use sea_orm::{DatabaseTransaction, IdenStatic, Iterable};
use serde_json::{Value, json};

use super::{
    splits,
    totals::{PARTS_OF_ONE, impact_columns, summed_columns},
};
use crate::{Result, games::FinishedGame, platform::sql};

/// The rows of `stat_lines` that the JSON array `$1` describes.
///
/// The computer's men are no one's cards, so their templates are found by key in the set whose slug is `$2`.
const GIVEN_LINES: &str = "
    jsonb_array_elements($1) AS given, jsonb_populate_record(NULL::stat_lines, given || jsonb_build_object(
        'template_id', coalesce(
            (SELECT template_id FROM cards WHERE id = (given ->> 'card_id')::uuid),
            (SELECT id FROM card_templates WHERE key = given ->> 'key' AND set_id = (SELECT id FROM card_sets WHERE slug = $2))
        )
    )) AS line";

/// Writes the lines of some games, with their splits. `card_set` is the slug of their league's set.
pub(crate) async fn insert<'a>(
    txn: &DatabaseTransaction,
    games: impl Iterator<Item = (&'a FinishedGame, &'a BoxScore)>,
    card_set: &str,
) -> Result<()> {
    let lines = games
        .flat_map(|(game, score)| as_json(game, score))
        .collect();
    let columns: Vec<_> = stat_line::Column::iter()
        .map(|column| column.as_str())
        .collect();
    let columns = columns.join(", ");
    let insert = format!("INSERT INTO stat_lines ({columns}) SELECT {columns} FROM {GIVEN_LINES}");
    sql::execute(txn, &insert, [Value::Array(lines).into(), card_set.into()]).await?;
    Ok(())
}

/// A JSON object for each man who played, with the columns of `stat_lines` and his card's key.
fn as_json(finished: &FinishedGame, score: &BoxScore) -> Vec<Value> {
    let mut split_counts = split_counts(&finished.copies.setup, finished.events());
    let mut lines = Vec::new();
    for side in Side::BOTH {
        for (slot, totals) in score.teams[side].totals() {
            let mut line = json!({
                "game_id": finished.id(),
                "is_home": side == Side::Home,
                "roster_slot": slot,
                "league_id": finished.record.row.league_id,
                "team_id": finished.record.team(side),
                "card_id": finished.copies.cards[side].get(usize::from(slot.0)),
                "key": finished.game.card(side, slot).key,
                "ended_at": finished.ended_at,
                "splits": splits::packed(&split_counts.remove(&(side, slot)).unwrap_or_default()),
            });
            for column in summed_columns() {
                line[column] = 0.into();
            }
            for stat in Stat::all() {
                line[stat.name()] = totals[stat].into();
            }
            lines.push(line);
        }
    }
    lines
}

/// Writes the splits of a game from before they were kept. Gives whether it was one.
pub(super) async fn fill_in_splits(txn: &DatabaseTransaction, game: &FinishedGame) -> Result<bool> {
    const FILL_IN: &str = "UPDATE stat_lines SET splits = given.splits
        FROM jsonb_to_recordset($2) AS given (is_home boolean, roster_slot smallint, splits integer[])
        WHERE game_id = $1 AND stat_lines.splits IS NULL
            AND (stat_lines.is_home, stat_lines.roster_slot) = (given.is_home, given.roster_slot)";

    let lacking = "SELECT FROM stat_lines WHERE game_id = $1 AND splits IS NULL";
    if sql::count(txn, lacking, [game.id().into()]).await? == 0 {
        return Ok(false);
    }
    let lines = Value::Array(as_json(game, &game.box_score()));
    Ok(sql::execute(txn, FILL_IN, [game.id().into(), lines.into()]).await? > 0)
}

/// Writes each man's win probability added, and his leverage.
pub(super) async fn write_impacts(
    txn: &DatabaseTransaction,
    game: &FinishedGame,
    review: &Review,
) -> Result<()> {
    const WRITE: &str = "UPDATE stat_lines SET
            batting_chance_added = given.batting_chance_added, batting_leverage = given.batting_leverage,
            pitching_chance_added = given.pitching_chance_added, pitching_leverage = given.pitching_leverage
        FROM jsonb_populate_recordset(NULL::stat_lines, $2) AS given
        WHERE stat_lines.game_id = $1 AND (stat_lines.is_home, stat_lines.roster_slot) = (given.is_home, given.roster_slot)";

    let impacts = review::impacts(
        &game.copies.setup,
        review,
        standing(game.events()).into_iter().filter_map(Event::play),
    );
    let in_parts = |figure: f64| Value::from((figure * PARTS_OF_ONE).round() as i32);
    let mut lines = Vec::new();
    for side in Side::BOTH {
        for (slot, _) in game.copies.setup.rosters[side].players() {
            let mut line = json!({ "is_home": side == Side::Home, "roster_slot": slot });
            for role in [Role::Batting, Role::Pitching] {
                let impact = impacts
                    .get(&(side, slot, role))
                    .copied()
                    .unwrap_or_default();
                let [added, leverage] = impact_columns(role);
                line[added] = in_parts(impact.win_probability_added);
                line[leverage] = in_parts(impact.leverage);
            }
            lines.push(line);
        }
    }
    sql::execute(txn, WRITE, [game.id().into(), Value::Array(lines).into()]).await?;
    Ok(())
}
