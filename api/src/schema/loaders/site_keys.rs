//! What the pages of a league's site look up in batches, besides stats.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use domain::{almanac::Batted, card::ScoutingEntry};
use entity::{
    achievement, competition,
    id::{CompetitionId, GameId, LeagueId, NewsId, TeamId, TemplateId, UserId},
};
use service::{
    App,
    games::GameRecord,
    holdings::{
        cards::{real_lines, scouting},
        news,
    },
    league_life::{
        broadcasts::{self, Broadcast},
        competitions::seasons,
        race::{self, OddsByTeam},
        stats::reviews::{self, GameReview},
    },
    people::accounts,
};

use super::{Found, Key, grouped, ids, keyed};

impl Key for NewsId {
    type Value = entity::news::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(news::by_ids(app, ids).await?, |row| row.id))
    }
}

/// Asks for a league's current season.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct SeasonOfLeague(pub LeagueId);

impl Key for SeasonOfLeague {
    type Value = competition::Model;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let seasons = seasons::of_leagues(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(seasons, |season| Self(season.league_id)))
    }
}

/// Asks for a team's current season.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct SeasonOfTeam(pub TeamId);

impl Key for SeasonOfTeam {
    type Value = competition::Model;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let seasons = seasons::of_teams(app, &ids(keys, |key| key.0)).await?;
        Ok(seasons
            .into_iter()
            .map(|(team, season)| (Self(team), season))
            .collect())
    }
}

/// Asks for a season's latest playoff odds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct OddsOf(pub CompetitionId);

impl Key for OddsOf {
    type Value = Arc<OddsByTeam>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let odds = race::latest_odds(app, &ids(keys, |key| key.0)).await?;
        Ok(odds
            .into_iter()
            .map(|(season, odds)| (Self(season), odds.into()))
            .collect())
    }
}

/// Asks for a completed game's review.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ReviewOf(pub GameId);

impl Key for ReviewOf {
    type Value = Arc<GameReview>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let reviews = reviews::of_games(app, &ids(keys, |key| key.0)).await?;
        Ok(reviews
            .into_iter()
            .map(|(game, review)| (Self(game), review))
            .collect())
    }
}

/// Asks what a template's player did in the real season.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct RealLineOf(pub TemplateId);

impl Key for RealLineOf {
    type Value = Batted;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let lines = real_lines::of_templates(app, &ids(keys, |key| key.0)).await?;
        Ok(lines
            .into_iter()
            .map(|(template, line)| (Self(template), line))
            .collect())
    }
}

/// Asks what a league's own service says of a template's player.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ScoutingOf(pub TemplateId);

impl Key for ScoutingOf {
    type Value = Vec<ScoutingEntry>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let reports = scouting::of_templates(app, &ids(keys, |key| key.0)).await?;
        Ok(reports
            .into_iter()
            .map(|report| (Self(report.template_id), report.entries.0))
            .collect())
    }
}

/// Asks whether a bot plays for a team. One that has none is not found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct BotOf(pub TeamId);

impl Key for BotOf {
    type Value = TeamId;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let teams = accounts::api_tokens::bots_among(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(teams, |&team| Self(team)))
    }
}

/// Asks for the achievements that a user has earned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct AchievementsOf(pub UserId);

impl Key for AchievementsOf {
    type Value = Vec<achievement::Model>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let earned = accounts::achievements_of(app, &ids(keys, |key| key.0)).await?;
        Ok(grouped(
            keys,
            earned.into_iter().map(|row| (Self(row.user_id), row)),
        ))
    }
}

/// Asks for the broadcast of a game, as far as this record of it goes.
#[derive(Clone)]
pub(in crate::schema) struct BroadcastOf(pub Arc<GameRecord>);

impl BroadcastOf {
    fn moment(&self) -> (GameId, i32) {
        (self.0.row.id, self.0.row.sequence)
    }
}

impl PartialEq for BroadcastOf {
    fn eq(&self, other: &Self) -> bool {
        self.moment() == other.moment()
    }
}

impl Eq for BroadcastOf {}

impl Hash for BroadcastOf {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moment().hash(state);
    }
}

impl Key for BroadcastOf {
    type Value = Arc<Broadcast>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let broadcasts = broadcasts::of_games(app, &ids(keys, |key| key.0.clone())).await?;
        Ok(keys.iter().cloned().zip(broadcasts).collect())
    }
}
