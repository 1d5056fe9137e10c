//! What the clubs say to challenges and trade offers.

use domain::{game::Side, orders::StandingOrders};
use entity::{
    game::Status,
    id::{GameId, TeamId},
    trade_offer,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::clubs::{Club, Clubs};
use crate::{
    App, Error, Result,
    economy::trades,
    games::{self, Preparation},
    platform::sql::statement,
};

const ANSWERS_A_ROUND: u64 = 10;

/// The oldest challenges that wait for one of the teams in `$1`.
const CHALLENGES: &str = "SELECT id, home_team_id, away_team_id FROM games
    WHERE away_team_id = ANY ($1) AND status = 'pending' AND waits_for && $1 ORDER BY created_at LIMIT $2";

/// Accepts challenges from people and from other clubs.
///
/// One that cannot be played, as when the challenger's deck is gone, is declined.
pub(super) async fn accept_challenges(app: &App, clubs: &Clubs) -> Result<()> {
    let waiting = statement(CHALLENGES, [clubs.teams(), (ANSWERS_A_ROUND as i64).into()]);
    for row in app.db.query_all_raw(waiting).await? {
        let (game, home, away): (GameId, TeamId, TeamId) = row.try_get_many_by_index()?;
        let Some(away) = clubs.get(away) else {
            continue;
        };
        match accept(app, game, clubs.get(home), away).await {
            Err(Error::Refused(_)) => {
                ignore_refusal(games::decline(app, &away.manager(), game).await)?
            }
            accepted => accepted?,
        }
    }
    Ok(())
}

/// Accepts a challenge and gets the clubs in it ready. `home` is `None` if a person made it.
async fn accept(app: &App, game: GameId, home: Option<&Club>, away: &Club) -> Result<()> {
    // Against a person the coach answers at once. An exhibition waits for its next play.
    let orders = if home.is_some() {
        StandingOrders::Always
    } else {
        StandingOrders::Never
    };
    let preparation = Preparation {
        orders: Some(orders),
        ..Preparation::default()
    };
    let deck = away.deck(app).await?;
    let record = games::accept(app, &away.manager(), game, None, deck, preparation).await?;
    for (side, club) in [(Side::Away, Some(away)), (Side::Home, home)] {
        let is_awaited = record.row.status == Status::Pending && !record.seat(side).is_ready;
        if let Some(club) = club
            && is_awaited
        {
            games::ready(app, &club.manager(), game, None).await?;
        }
    }
    Ok(())
}

pub(super) async fn decline_offers(app: &App, clubs: &Clubs) -> Result<()> {
    let offers = trade_offer::Entity::find()
        .filter(trade_offer::Column::ToTeamId.eq_any(clubs.team_ids()))
        .filter(trade_offer::Column::Status.eq(trade_offer::Status::Open))
        .filter(trade_offer::Column::ExpiresAt.gt(app.clock.now()))
        .order_by_asc(trade_offer::Column::CreatedAt)
        .limit(ANSWERS_A_ROUND)
        .all(&app.db)
        .await?;
    for offer in offers {
        if let Some(club) = clubs.get(offer.to_team_id) {
            ignore_refusal(trades::decline(app, &club.manager(), offer.id).await)?;
        }
    }
    Ok(())
}

/// A refused answer is no fault, since whoever asked may have withdrawn meanwhile.
fn ignore_refusal<T>(answered: Result<T>) -> Result<()> {
    match answered {
        Ok(_) | Err(Error::Refused(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
