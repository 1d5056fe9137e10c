//! The games that the clubs play against each other, for people to watch.

use chrono::{DateTime, TimeDelta, Utc};
use domain::orders::StandingOrders;
use entity::{
    game::{Mode, Status, Visibility},
    id::{GameId, TeamId},
};
use rand::seq::SliceRandom;
use sea_orm::FromQueryResult;

use super::clubs::Clubs;
use crate::{
    App, Result,
    games::{self, NewGame, Preparation},
    platform::sql::{self, statement},
};

/// The time between plays. It is a little under 4 s, since the play then waits for the next round.
const PLAY_EVERY: TimeDelta = TimeDelta::milliseconds(3750);
/// A league with fewer finished exhibitions than this has more played out at once.
const GAMES_OF_HISTORY: u64 = 3;
/// How many plays a new game starts with; an inning has about nine. Each further game gets more, so that they end
/// apart.
const HEAD_START: usize = 22;
const FURTHER_HEAD_START: usize = 13;
/// A game that follows another so soon starts from its first pitch.
const REPLACES_WITHIN: TimeDelta = TimeDelta::minutes(1);

#[derive(FromQueryResult)]
struct Exhibition {
    id: GameId,
    status: Status,
    home_team_id: TeamId,
    away_team_id: TeamId,
    is_at_first_pitch: bool,
    moved_at: DateTime<Utc>,
}

/// Has idle clubs challenge each other until `wanted` games are on, and one more while history is lacking.
pub(super) async fn schedule(app: &App, clubs: &Clubs, wanted: usize) -> Result<()> {
    let under_way = unfinished(app, clubs).await?;
    let lacks_history = ended_since(app, clubs, DateTime::UNIX_EPOCH).await? < GAMES_OF_HISTORY;
    let wanted = if lacks_history { wanted + 1 } else { wanted };
    let missing = wanted.saturating_sub(under_way.len());
    let is_playing = |team| {
        under_way
            .iter()
            .any(|game| [game.home_team_id, game.away_team_id].contains(&team))
    };
    let mut idle: Vec<_> = clubs
        .all
        .iter()
        .filter(|club| !is_playing(club.team))
        .collect();
    idle.shuffle(&mut rand::rng());
    let (pairs, _) = idle.as_chunks();
    for [home, away] in pairs.iter().take(missing) {
        let game = NewGame {
            deck: home.deck(app).await?,
            opponent: Some(away.team),
            mode: Mode::Live,
            visibility: Visibility::Public,
            clock: None,
            is_ranked: false,
            level: None,
            preparation: Preparation {
                orders: Some(StandingOrders::Always),
                ..Preparation::default()
            },
            idempotency_key: None,
        };
        games::create(app, &home.manager(), game).await?;
    }
    Ok(())
}

/// Makes each play that is due. A game beyond the `wanted` is played out, for history.
pub(super) async fn play(app: &App, clubs: &Clubs, wanted: usize) -> Result<()> {
    let under_way = unfinished(app, clubs).await?;
    let now = app.clock.now();
    for (index, game) in under_way.iter().enumerate() {
        if game.status != Status::Active {
            continue;
        }
        let plays = if index >= wanted {
            usize::MAX
        } else if game.is_at_first_pitch
            && ended_since(app, clubs, now - REPLACES_WITHIN).await? == 0
        {
            HEAD_START + index * FURTHER_HEAD_START
        } else if now - game.moved_at >= PLAY_EVERY {
            1
        } else {
            continue;
        };
        games::play_both_sides(app, game.id, plays).await?;
    }
    Ok(())
}

/// The clubs' exhibitions that have not ended, oldest first.
async fn unfinished(app: &App, clubs: &Clubs) -> Result<Vec<Exhibition>> {
    let unfinished = "
        SELECT id, status, home_team_id, away_team_id, exhibitions.decision <= 1 AS is_at_first_pitch,
               coalesce(turn.created_at, last.created_at, exhibitions.created_at) AS moved_at
        FROM exhibitions LEFT JOIN game_events AS last ON last.game_id = id AND last.sequence = exhibitions.sequence
            LEFT JOIN game_turns AS turn ON turn.game_id = id AND turn.last_sequence = exhibitions.sequence
        WHERE home_team_id = ANY ($1) AND ended_at IS NULL ORDER BY exhibitions.created_at, id";
    Ok(
        Exhibition::find_by_statement(statement(unfinished, [clubs.teams()]))
            .all(&app.db)
            .await?,
    )
}

async fn ended_since(app: &App, clubs: &Clubs, since: DateTime<Utc>) -> Result<u64> {
    let ended = "SELECT FROM exhibitions WHERE home_team_id = ANY ($1) AND ended_at >= $2";
    sql::count(&app.db, ended, [clubs.teams(), since.into()]).await
}
