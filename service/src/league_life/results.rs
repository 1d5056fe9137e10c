//! A game's official result and its stat lines: written once when it ends, and corrected by a commissioner.

use domain::{
    game::{PerSide, Side},
    scoring::Stat,
};
use entity::{
    admin_entry::Action,
    game,
    game_result::{Entity, Model},
    id::GameId,
    notification::{Kind, subject_with_topic},
    stat_line,
};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IdenStatic,
    IntoActiveModel, Iterable, QuerySelect, TransactionTrait, TryInsertResult,
};
use serde_json::{Value, json};

use crate::{
    App, Code, Result,
    games::{self, FinishedGame},
    holdings::leagues,
    league_life::{
        competitions,
        stats::{self, feed, totals},
        submissions,
    },
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{queue, sql::statement},
};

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

/// Writes a completed game's result and stat lines: once, however often it runs.
pub async fn record_result(app: &App, id: GameId) -> Result<()> {
    // The demo deletes its old games.
    let Some(finished) = FinishedGame::find(app, id).await? else {
        return Ok(());
    };
    let game = &finished.record.row;
    let lines = stat_lines(&finished);
    let league = leagues::as_of(&app.db, game.league_id, game.league_version).await?;

    let txn = app.db.begin().await?;
    let result = Model::new(id, finished.result.winner, finished.game.state().score());
    let inserted = Entity::insert(result.clone().into_active_model())
        .on_conflict_do_nothing()
        .exec_without_returning(&txn)
        .await?;
    if matches!(inserted, TryInsertResult::Inserted(1)) {
        insert_stat_lines(&txn, lines, &league.rules.card_set).await?;
        totals::count_in(&txn, &finished).await?;
        publish(app, &txn, game, &result).await?;
    }
    Ok(txn.commit().await?)
}

/// A JSON object for each man who played, with the columns of `stat_lines` and his card's key.
fn stat_lines(finished: &FinishedGame) -> Vec<Value> {
    let score = finished.box_score();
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
            });
            for stat in Stat::all() {
                line[stat.name()] = totals[stat].into();
            }
            lines.push(line);
        }
    }
    lines
}

async fn insert_stat_lines(
    txn: &DatabaseTransaction,
    lines: Vec<Value>,
    card_set: &str,
) -> Result<()> {
    let columns: Vec<_> = stat_line::Column::iter()
        .map(|column| column.as_str())
        .collect();
    let columns = columns.join(", ");
    let insert = format!("INSERT INTO stat_lines ({columns}) SELECT {columns} FROM {GIVEN_LINES}");
    let values = [Value::Array(lines).into(), card_set.into()];
    txn.execute_raw(statement(&insert, values)).await?;
    Ok(())
}

/// Passes a new or corrected result to all that depends on it.
async fn publish(
    app: &App,
    txn: &DatabaseTransaction,
    game: &game::Model,
    result: &Model,
) -> Result<()> {
    competitions::take_result(app, txn, game, result).await?;
    submissions::queue_result(app, txn, game, result).await?;
    feed::append(app, txn, result).await
}

/// The result that a commissioner says a game should have, and why.
pub struct Correction {
    pub game: GameId,
    pub winner: Side,
    pub score: PerSide<u16>,
    pub reason: String,
}

/// Changes a game's official result. The plays, the players' lines, the rewards and the ratings stay as they were.
pub async fn correct_result(app: &App, viewer: &Viewer, correction: Correction) -> Result<Model> {
    let Correction {
        game: id,
        winner,
        score,
        reason,
    } = correction;
    let record = games::get(app, id).await?;
    let by = roles::require_commissioner(app, viewer, record.row.league_id).await?;
    if record.row.status != game::Status::Completed {
        let message = "Only a completed game has a result.";
        return Err(Code::GameNotCompleted.at("gameId", message).into());
    }
    stats::check_score(score)?;
    let names = PerSide {
        home: games::names::of_side(&app.db, &record, Side::Home).await?,
        away: games::names::of_side(&app.db, &record, Side::Away).await?,
    };
    let in_words = stats::result_in_words(&names, winner, score);
    let summary = format!("Corrected a result: {in_words}.");
    let act = by
        .log_entry(app, Action::CorrectResult, id, summary)
        .in_league(record.row.league_id)
        .because(&reason)?;
    record_result(app, id).await?;

    let txn = app.db.begin().await?;
    let old = Entity::find_by_id(id)
        .lock_exclusive()
        .one(&txn)
        .await?
        .ok_or_else(games::not_found)?;
    let mut new = Model {
        corrections: old.corrections,
        ..Model::new(id, winner, score)
    };
    if new != old {
        new.corrections += 1;
        let changed = new.clone().into_active_model().reset_all();
        changed.update(&txn).await?;
        act.log(&txn).await?;
        for team in Side::BOTH.into_iter().filter_map(|side| record.team(side)) {
            let news = Notify {
                to: Recipient::Team(team),
                kind: Kind::ResultCorrected,
                subject: subject_with_topic(id, "result"),
                serial: new.corrections,
                message: format!("A commissioner corrected a result: {in_words}."),
            };
            queue::enqueue(&txn, news).await?;
        }
        publish(app, &txn, &record.row, &new).await?;
    }
    txn.commit().await?;
    Ok(new)
}
