//! A game's official result and its stat lines: written once when it ends, and corrected by a commissioner.

use crate::games::FinishedGame;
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
};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    QuerySelect, TransactionTrait, TryInsertResult,
};
use serde_json::{Value, json};

use crate::{
    App, Code, Result,
    games::{self},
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

/// The computer's men are no one's cards, so their templates are found by key in the league's set.
const ADD_LINES: &str = "
    INSERT INTO stat_lines
    SELECT line.* FROM jsonb_array_elements($1) AS given, jsonb_populate_record(NULL::stat_lines, given || jsonb_build_object(
        'template_id', coalesce(
            (SELECT template_id FROM cards WHERE id = (given ->> 'card_id')::uuid),
            (SELECT id FROM card_templates WHERE key = given ->> 'key' AND set_id = (SELECT id FROM card_sets WHERE slug = $2))
        )
    )) AS line";

/// Once, however often it runs.
pub async fn record_result(app: &App, id: GameId) -> Result<()> {
    // The demo deletes its old games.
    let Some(finished) = FinishedGame::find(app, id).await? else {
        return Ok(());
    };
    let FinishedGame {
        record,
        game,
        copies,
        result,
        ..
    } = &finished;
    let score = finished.box_score();
    let men = Side::BOTH.into_iter().flat_map(|side| {
        score.teams[side]
            .totals()
            .into_iter()
            .map(move |man| (side, man))
    });
    let lines = men.map(|(side, (slot, totals))| {
        let mut line = json!({
            "game_id": id, "is_home": side == Side::Home, "roster_slot": slot, "league_id": record.row.league_id,
            "team_id": record.team(side), "card_id": copies.cards[side].get(usize::from(slot.0)), "key": game.card(side, slot).key,
        });
        Stat::all().for_each(|stat| line[stat.name()] = totals[stat].into());
        line
    });
    let lines = Value::from_iter(lines);
    let set = leagues::as_of(&app.db, record.row.league_id, record.row.league_version)
        .await?
        .rules
        .card_set;

    let txn = app.db.begin().await?;
    let row = Model::new(id, result.winner, game.state().score());
    let inserted = Entity::insert(row.clone().into_active_model())
        .on_conflict_do_nothing()
        .exec_without_returning(&txn)
        .await?;
    if matches!(inserted, TryInsertResult::Inserted(1)) {
        txn.execute_raw(statement(ADD_LINES, [lines.into(), set.into()]))
            .await?;
        totals::count_in(&txn, &finished).await?;
        publish(app, &txn, &record.row, &row).await?;
    }
    Ok(txn.commit().await?)
}

/// To all that depends on it.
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

pub struct Correction {
    pub game: GameId,
    pub winner: Side,
    pub score: PerSide<u16>,
    pub reason: String,
}

/// The plays, the players' lines, the rewards and the ratings stay as they were.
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
        return Err(Code::GameNotCompleted
            .at("gameId", "Only a completed game has a result.")
            .into());
    }
    stats::check_score(score)?;
    let names = PerSide {
        home: games::names::of_side(&app.db, &record, Side::Home).await?,
        away: games::names::of_side(&app.db, &record, Side::Away).await?,
    };
    let in_words = stats::result_in_words(&names, winner, score);
    let summary = format!("Corrected a result: {in_words}.");
    let act = by
        .did(app, Action::CorrectResult, id, summary)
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
        new.clone()
            .into_active_model()
            .reset_all()
            .update(&txn)
            .await?;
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
