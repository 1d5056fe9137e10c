//! A completed game, read for its rewards.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{DateTime, Utc};
use domain::{
    game::{Decider, Event, Side},
    progression::{self as rules, Conditions, Opponent, ScoredGame},
    scoring::BoxScore,
};
use entity::{
    game_event,
    game_setup::Copies,
    id::{GameId, TeamId, UserId},
};
use sea_orm::DatabaseTransaction;

use super::card_source;
use crate::{
    App, Error, Result, demo,
    games::{self, EventRange, GameRecord},
    leagues::{self, League},
    teams,
};

pub(super) struct FinishedGame {
    pub record: GameRecord,
    pub copies: Arc<Copies>,
    pub scored: ScoredGame,
    pub ended_at: DateTime<Utc>,
    /// With the rules that the game was played under.
    pub league: League,
    /// Days and weeks are the same for all of a league's games, whatever version each began with.
    pub league_today: League,
    pub is_exhibition: bool,
    events: Vec<game_event::Model>,
}

impl FinishedGame {
    pub async fn load(app: &App, id: GameId) -> Result<Self> {
        let not_completed = || Error::internal(format!("{id} is missing, or not completed"));
        let record = games::find(app, id).await?.ok_or_else(not_completed)?;
        let state = record.play.as_ref().ok_or_else(not_completed)?.state();
        let copies = record.copies.clone().ok_or_else(not_completed)?;
        let rows = games::events(app, &[EventRange::for_scoring(&record)])
            .await?
            .concat();
        let events: Vec<_> = rows.iter().map(|row| &row.event.0).collect();
        let league =
            leagues::as_of(&app.db, record.row.league_id, record.row.league_version).await?;

        let cards = [copies.cards.home.as_slice(), &copies.cards.away].concat();
        let cards = card_source(&app.db, &league, cards).await?;
        let opponent = if record.is_computer(Side::Away) {
            Opponent::Computer
        } else {
            Opponent::Team
        };
        let scored = ScoredGame {
            result: state.result().ok_or_else(not_completed)?,
            first_inning: copies
                .setup
                .carry_over
                .as_ref()
                .map_or(1, |so_far| so_far.inning),
            last_inning: state.inning,
            score: BoxScore::new(&copies.setup, events.iter().copied()),
            conditions: Conditions::of(&league.rules, &copies.setup, &events, cards, opponent),
        };
        Ok(Self {
            ended_at: record.row.ended_at.ok_or_else(not_completed)?,
            league_today: leagues::get(&app.db, league.id).await?,
            is_exhibition: demo::is_exhibition(&app.db, id).await?,
            events: rows,
            record,
            copies,
            scored,
            league,
        })
    }

    pub fn id(&self) -> GameId {
        self.record.row.id
    }

    /// The computer's side has no team, and is left out.
    pub fn teams(&self) -> Vec<(Side, TeamId)> {
        Side::BOTH
            .into_iter()
            .filter_map(|side| Some((side, self.record.team(side)?)))
            .collect()
    }

    /// A loser's selections do not void the result, or one image on the bench would dodge any loss.
    pub fn is_rated(&self) -> bool {
        let has_selected = rules::selecting_sides(self.events.iter().map(|row| &row.event.0));
        self.record.row.is_ranked && !has_selected[self.scored.result.winner]
    }

    /// The users who made a decision in it, themselves or by their standing orders, and for which side.
    pub async fn acting_managers(
        &self,
        txn: &DatabaseTransaction,
    ) -> Result<BTreeMap<UserId, Side>> {
        let mut acting = BTreeMap::new();
        for (side, team) in self.teams() {
            let managers = teams::manager_ids(txn, &[team]).await?;
            let users = self.events.iter().filter_map(|row| match row.event.0 {
                Event::Decided { side: decider, .. } if decider != side => None,
                // Orders outlast whoever gave them, and are then those of whoever is left.
                Event::Decided {
                    by: Decider::StandingOrders,
                    ..
                } if !managers.contains(&row.user_id?) => managers.first().copied(),
                Event::Decided { .. } => row.user_id,
                _ => None,
            });
            acting.extend(users.map(|user| (user, side)));
        }
        Ok(acting)
    }
}
