//! Plays the fixtures that may be simulated, a week at a time. It is safe to run any number of times.
//!
//! A week is played in memory with nothing locked. One transaction then stores and counts all of it,
//! unless one of its fixtures has changed meanwhile.

use std::collections::HashMap;

use domain::game::{PerSide, Side};
use entity::{
    fixture::{self, Forfeit, Outcome},
    id::{CompetitionId, TeamId},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use sea_orm::TransactionTrait;

use super::{
    competitions::{
        self, Competition,
        simulating::{self, Consents},
    },
    franchises, results,
};
use crate::{
    App, Result,
    games::{
        self,
        lobby::scheduled::{self, Enforced, Lateness},
        simulated::{self, SimulatedGame, SimulatedSide},
    },
    holdings::{leagues, rosters},
    platform::{cores, sql},
};

/// One job plays so many runs of games, and then leaves the rest to another. So leagues take turns.
const MOST_RUNS: usize = 8;

/// A fixture with its result, and its game unless it was forfeited.
struct Decided {
    before: fixture::Model,
    after: fixture::Model,
    game: Option<SimulatedGame>,
}

/// Simulates what is due in a competition, unless another worker is doing so.
pub async fn run(app: &App, id: CompetitionId) -> Result<()> {
    // This transaction only holds the lock. The work is done in others.
    let lock_holder = app.db.begin().await?;
    let try_lock = "SELECT WHERE pg_try_advisory_xact_lock(hashtextextended($1, 0))";
    if sql::count(&lock_holder, try_lock, [format!("simulating {id}").into()]).await? == 0 {
        return Ok(());
    }
    let mut has_played = false;
    for _ in 0..MOST_RUNS {
        if !play_next_run(app, id).await? {
            break;
        }
        has_played = true;
        simulating::advance_after_results(app, id).await?;
    }
    lock_holder.commit().await?;

    // Any job that was queued meanwhile found the lock taken, so this queues one again.
    if has_played || has_waves(app, id).await? {
        simulating::advance_after_results(app, id).await?;
    }
    Ok(())
}

async fn read(app: &App, id: CompetitionId) -> Result<(Competition, Consents)> {
    let competition = competitions::whole(app, competitions::get(app, id).await?).await?;
    let consents = Consents::read(&app.db, &competition, app.clock.now()).await?;
    Ok((competition, consents))
}

async fn has_waves(app: &App, id: CompetitionId) -> Result<bool> {
    let (competition, consents) = read(app, id).await?;
    Ok(!competition.waves_to_simulate(&consents).is_empty())
}

/// Gives false if there was nothing to play.
async fn play_next_run(app: &App, id: CompetitionId) -> Result<bool> {
    let (competition, consents) = read(app, id).await?;
    let has_finished_any = finish_open_games(app, &competition, &consents).await?;
    if has_finished_any {
        return Ok(true);
    }
    let mut waves = competition.waves_to_simulate(&consents);
    let Some(first) = waves.first().and_then(|wave| wave.first()).cloned() else {
        return Ok(false);
    };
    // The rosters are read once for the run, so it ends when an injured player is due back.
    waves.truncate(rosters::games_until_a_return(&app.db, &competition.row.teams.0).await?);

    let decided = play_waves(app, &competition, waves).await?;
    let Some(competition) = store(app, id, decided).await? else {
        return Ok(true);
    };
    let is_week_over = competition
        .fixtures
        .iter()
        .all(|other| other.is_playoff || other.round != first.round || other.result.is_some());
    if is_week_over && consents.cover_week_of(&competition, &first) {
        franchises::claims::settle_after_simulated_week(app, &competition.row).await?;
    }
    Ok(true)
}

/// Has the AI play out the fixtures that have a lobby or a game in play. Gives whether any ended.
async fn finish_open_games(
    app: &App,
    competition: &Competition,
    consents: &Consents,
) -> Result<bool> {
    let mut has_finished_any = false;
    for game in competition
        .open_games_to_simulate(consents)
        .iter()
        .filter_map(|fixture| fixture.game_id)
    {
        match scheduled::play_for_absent(app, game, Lateness::Agreed).await? {
            Enforced::Done if games::completed_at(app, game).await?.is_some() => {
                results::record_result(app, game).await?;
                has_finished_any = true;
            }
            // Once its lobby has lapsed, the fixture is forfeited like any other that has none.
            Enforced::Forfeited { .. } => {
                let txn = app.db.begin().await?;
                scheduled::close_lobby(&txn, game, app.clock.now()).await?;
                txn.commit().await?;
            }
            Enforced::Done | Enforced::NotYet => {}
        }
    }
    Ok(has_finished_any)
}

async fn play_waves(
    app: &App,
    competition: &Competition,
    waves: Vec<Vec<fixture::Model>>,
) -> Result<Vec<Decided>> {
    let own_rules = competition.row.terms.own_rules;
    let mut sides = HashMap::<TeamId, Option<SimulatedSide>>::new();
    let mut decided = Vec::new();
    for wave in waves {
        for fixture in &wave {
            for team in [fixture.home_team_id, fixture.away_team_id] {
                if !sides.contains_key(&team) {
                    sides.insert(
                        team,
                        SimulatedSide::load(app, fixture, team, own_rules).await?,
                    );
                }
            }
        }
        let games: Vec<_> = wave
            .into_iter()
            .map(|fixture| decide(app, competition, fixture, &sides))
            .collect();
        let played: Vec<Decided> = stream::iter(games)
            .buffer_unordered(cores::all())
            .try_collect()
            .await?;
        for game in played.iter().filter_map(|decided| decided.game.as_ref()) {
            for (side, team) in game.finished.teams() {
                if let Some(Some(simulated)) = sides.get_mut(&team) {
                    simulated.note(&game.finished, side);
                }
            }
        }
        decided.extend(played);
    }
    Ok(decided)
}

async fn decide(
    app: &App,
    competition: &Competition,
    before: fixture::Model,
    sides: &HashMap<TeamId, Option<SimulatedSide>>,
) -> Result<Decided> {
    let side_of = |team| sides.get(&team).and_then(Option::as_ref);
    let (winner, forfeit) = match (side_of(before.home_team_id), side_of(before.away_team_id)) {
        (Some(home), Some(away)) => {
            let own_rules = competition.row.terms.own_rules;
            if let Some(game) =
                simulated::play(app, &before, PerSide { home, away }, own_rules).await?
            {
                let finished = &game.finished;
                let result = Outcome {
                    winner: finished.result.winner,
                    runs: finished.game.state().score(),
                };
                let after = fixture::Model {
                    game_id: Some(finished.id()),
                    result: Some(result),
                    ..before.clone()
                };
                return Ok(Decided {
                    before,
                    after,
                    game: Some(game),
                });
            }
            (Side::Home, Forfeit::Awarded)
        }
        (Some(_), None) => (Side::Home, Forfeit::NoDeck),
        (None, Some(_)) => (Side::Away, Forfeit::NoDeck),
        (None, None) => (Side::Home, Forfeit::NoDeckOnEitherSide),
    };
    let after = fixture::Model {
        result: Some(Outcome {
            winner,
            runs: PerSide::default(),
        }),
        forfeit: Some(forfeit),
        awarded_at: Some(app.clock.now()),
        ..before.clone()
    };
    Ok(Decided {
        before,
        after,
        game: None,
    })
}

/// Gives the competition with its new results, or `None` if they have been thrown away.
async fn store(app: &App, id: CompetitionId, decided: Vec<Decided>) -> Result<Option<Competition>> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let mut competition = competitions::lock(&txn, id).await?;
    let consents = Consents::read(&txn, &competition, now).await?;
    let still_wanted = competition.waves_to_simulate(&consents).concat();
    if !decided
        .iter()
        .all(|decided| still_wanted.contains(&decided.before))
    {
        return Ok(None);
    }

    let (fixtures, games): (Vec<_>, Vec<_>) = decided
        .into_iter()
        .map(|decided| (decided.after, decided.game))
        .unzip();
    let games = simulated::store(&txn, games.into_iter().flatten().collect()).await?;
    competition.take_simulated(&txn, fixtures, now).await?;
    let league = leagues::get(&txn, competition.row.league_id).await?;
    results::record_simulated(app, &txn, &games, &league).await?;
    txn.commit().await?;
    Ok(Some(competition))
}
