//! A game's official result and its stat lines: written once when it ends, and corrected by a commissioner.

use std::collections::HashMap;

use chrono::TimeDelta;
use domain::game::{PerSide, Side};
use entity::{
    admin_entry::Action,
    game,
    game_result::{Entity, Model},
    id::GameId,
    notification::{Kind, subject_with_topic},
    webhook::Event,
};
use sea_orm::{
    ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QuerySelect,
    TransactionTrait,
};

use crate::{
    App, Code, Result,
    games::{self, FinishedGame},
    holdings::{leagues, leagues::League, rosters},
    league_life::{
        competitions, game_news,
        jobs::ReviewGames,
        progression, result_events,
        stats::{self, feed, lines, totals},
        submissions,
    },
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{queue, sql},
};

/// A simulated game's review waits, so that the rest of its season has the cores.
const REVIEW_SIMULATED_AFTER: TimeDelta = TimeDelta::seconds(30);

/// Writes a completed game's result and stat lines: once, however often it runs.
pub async fn record_result(app: &App, id: GameId) -> Result<()> {
    // The demo deletes its old games.
    let Some(finished) = FinishedGame::find(app, id).await? else {
        return Ok(());
    };
    let game = &finished.record.row;
    let league = leagues::as_of(&app.db, game.league_id, game.league_version).await?;

    let txn = app.db.begin().await?;
    let result = result_of(&finished);
    if sql::insert_if_absent(&txn, result.clone().into_active_model()).await? {
        competitions::take_result(app, &txn, game, &result).await?;
        count(app, &txn, std::slice::from_ref(&finished), &league).await?;
    }
    Ok(txn.commit().await?)
}

/// Does the same for simulated games that `txn` has stored. The caller decides their fixtures.
pub(crate) async fn record_simulated(
    app: &App,
    txn: &DatabaseTransaction,
    games: &[FinishedGame],
    league: &League,
) -> Result<()> {
    if games.is_empty() {
        return Ok(());
    }
    let results = games.iter().map(|game| result_of(game).into_active_model());
    Entity::insert_many(results)
        .exec_without_returning(txn)
        .await?;
    count(app, txn, games, league).await
}

fn result_of(finished: &FinishedGame) -> Model {
    Model::new(
        finished.id(),
        finished.result.winner,
        finished.game.state().score(),
    )
}

/// Counts new results in all that follows from them. Their competition has been locked, if they have one.
async fn count(
    app: &App,
    txn: &DatabaseTransaction,
    games: &[FinishedGame],
    league: &League,
) -> Result<()> {
    let mut scheduled_games = HashMap::new();
    for game in games
        .iter()
        .filter(|game| game.record.is_scheduled() && league.rules.is_franchise())
    {
        for (_, team) in game.teams() {
            *scheduled_games.entry(team).or_default() += 1;
        }
    }
    if !scheduled_games.is_empty() {
        rosters::count_games_out(app, txn, league.id, &scheduled_games).await?;
    }

    let scores: Vec<_> = games.iter().map(FinishedGame::box_score).collect();
    let scored = || games.iter().zip(&scores);
    lines::insert(txn, scored(), &league.rules.card_set).await?;
    // Any other game reaches its cards' careers with its rewards.
    let simulated: Vec<_> = scored()
        .filter(|(game, _)| game.record.row.terms.is_simulated)
        .collect();
    if !simulated.is_empty() {
        progression::add_to_careers(txn, simulated).await?;
    }
    game_news::publish(txn, games).await?;
    queue_review(txn, games).await?;
    let results: Vec<_> = games.iter().map(|game| (game, result_of(game))).collect();
    result_events::tell(app, txn, league.id, Event::GameCompleted, &results).await?;
    totals::count_in(txn, games).await?;
    for (game, result) in &results {
        publish(app, txn, &game.record.row, result).await?;
    }
    Ok(())
}

async fn queue_review(txn: &DatabaseTransaction, games: &[FinishedGame]) -> Result<()> {
    let is_simulated = games.iter().all(|game| game.record.row.terms.is_simulated);
    let wait = if is_simulated {
        REVIEW_SIMULATED_AFTER
    } else {
        TimeDelta::zero()
    };
    let games = games.iter().map(FinishedGame::id).collect();
    queue::enqueue_after(txn, ReviewGames { games }, wait).await
}

/// Passes a new or corrected result to the league's own service, and to the feed.
async fn publish(
    app: &App,
    txn: &DatabaseTransaction,
    game: &game::Model,
    result: &Model,
) -> Result<()> {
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
    let finished = FinishedGame::get(app, id).await?;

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
        competitions::take_result(app, &txn, &record.row, &new).await?;
        game_news::follow_correction(&txn, &finished, &new).await?;
        let corrected = [(&finished, new.clone())];
        result_events::tell(
            app,
            &txn,
            record.row.league_id,
            Event::GameCorrected,
            &corrected,
        )
        .await?;
        publish(app, &txn, &record.row, &new).await?;
    }
    txn.commit().await?;
    Ok(new)
}
