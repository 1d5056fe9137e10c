//! A finished game, with what its rewards also depend on.

use std::collections::BTreeMap;

use domain::{
    game::{Decider, Event, Side},
    progression::{self as rules, Conditions, Opponent, ScoredGame},
};
use entity::id::{GameId, TeamId, UserId};
use sea_orm::DatabaseTransaction;

use crate::{
    App, Result,
    economy::xp,
    games::{self, FinishedGame},
    holdings::{
        leagues::{self, League},
        teams,
    },
};

pub(super) struct RewardableGame {
    pub finished: FinishedGame,
    pub scored: ScoredGame,
    /// The league with the rules that the game was played under.
    pub league: League,
    /// The league as it is now. Days and weeks are the same for all of its games, whatever version each began with.
    pub league_today: League,
    pub is_exhibition: bool,
}

impl RewardableGame {
    pub async fn load(app: &App, id: GameId) -> Result<Self> {
        let finished = FinishedGame::get(app, id).await?;
        let FinishedGame { record, copies, .. } = &finished;
        let mut league =
            leagues::as_of(&app.db, record.row.league_id, record.row.league_version).await?;
        record.row.terms.own_rules.apply_to(&mut league.rules);
        let cards = [copies.cards.home.as_slice(), &copies.cards.away].concat();
        let card_source = xp::card_source(&app.db, &league, cards).await?;
        let opponent = if record.is_computer(Side::Away) {
            Opponent::Computer
        } else {
            Opponent::Team
        };
        let events: Vec<_> = finished.events().collect();
        let scored = ScoredGame {
            result: finished.result,
            first_inning: copies
                .setup
                .carry_over
                .as_ref()
                .map_or(1, |so_far| so_far.inning),
            last_inning: finished.game.state().inning,
            score: finished.box_score(),
            conditions: Conditions::of(
                &league.rules,
                &copies.setup,
                &events,
                card_source,
                opponent,
            ),
        };
        Ok(Self {
            league_today: leagues::get(&app.db, league.id).await?,
            is_exhibition: games::is_exhibition(&app.db, id).await?,
            finished,
            scored,
            league,
        })
    }

    /// The team that `side` played against, or `None` for the computer.
    pub fn opponent_of(&self, side: Side) -> Option<TeamId> {
        self.finished.record.team(side.opponent())
    }

    /// Whether the game moves ratings.
    ///
    /// A loser's selections do not void the result, or one image on the bench would dodge any loss.
    pub fn is_rated(&self) -> bool {
        let has_selected = rules::selecting_sides(self.finished.events());
        self.finished.record.row.is_ranked && !has_selected[self.scored.result.winner]
    }

    /// The users who made a decision in it, themselves or by their standing orders, and for which side.
    pub async fn acting_managers(
        &self,
        txn: &DatabaseTransaction,
    ) -> Result<BTreeMap<UserId, Side>> {
        let mut acting = BTreeMap::new();
        for (side, team) in self.finished.teams() {
            let managers = teams::manager_ids(txn, &[team]).await?;
            for row in &self.finished.history {
                let Event::Decided {
                    side: deciding_side,
                    by,
                    ..
                } = &row.event.0
                else {
                    continue;
                };
                let Some(user) = row.user_id else {
                    continue;
                };
                if *deciding_side != side {
                    continue;
                }
                // Orders outlast whoever gave them, and are then those of whoever is left.
                let has_left = matches!(by, Decider::StandingOrders) && !managers.contains(&user);
                if !has_left {
                    acting.insert(user, side);
                } else if let Some(&successor) = managers.first() {
                    acting.insert(successor, side);
                }
            }
        }
        Ok(acting)
    }
}
