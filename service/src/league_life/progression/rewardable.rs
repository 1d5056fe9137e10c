//! A finished game, with what its rewards also depend on.

use crate::{economy::xp, games::FinishedGame};
use std::collections::BTreeMap;

use domain::{
    game::{Decider, Event, Side},
    progression::{self as rules, Conditions, Opponent, ScoredGame},
};
use entity::id::{GameId, UserId};
use sea_orm::DatabaseTransaction;

use crate::{
    App, Result,
    games::{self},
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
    /// Days and weeks are the same for all of a league's games, whatever version each began with.
    pub league_today: League,
    pub is_exhibition: bool,
}

impl RewardableGame {
    pub async fn load(app: &App, id: GameId) -> Result<Self> {
        let finished = FinishedGame::get(app, id).await?;
        let FinishedGame { record, copies, .. } = &finished;
        let league =
            leagues::as_of(&app.db, record.row.league_id, record.row.league_version).await?;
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
            let users = self
                .finished
                .history
                .iter()
                .filter_map(|row| match row.event.0 {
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
