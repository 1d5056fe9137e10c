//! What the clubs say to challenges and trade offers.

use domain::{game::Side, orders::StandingOrders};
use entity::{
    game::Status,
    id::{GameId, OfferId, TeamId},
};
use sea_orm::ConnectionTrait;

use super::clubs::{Club, Clubs};
use crate::{
    App, Error, Result,
    economy::trades,
    games::{self, Preparation},
    platform::sql::statement,
};

const CHALLENGES: &str = "SELECT id, home_team_id, away_team_id FROM games
    WHERE away_team_id = ANY ($1) AND status = 'pending' AND waits_for && $1 ORDER BY created_at LIMIT 10";
const OFFERS: &str = "SELECT id, to_team_id FROM trade_offers
    WHERE to_team_id = ANY ($1) AND status = 'open' AND expires_at > $2 ORDER BY created_at LIMIT 10";

/// From people and from each other. One that cannot be played, as when the challenger's deck is gone, is declined.
pub(super) async fn take_challenges(app: &App, clubs: &Clubs) -> Result<()> {
    for row in app
        .db
        .query_all_raw(statement(CHALLENGES, [clubs.teams()]))
        .await?
    {
        let (game, home, away): (GameId, TeamId, TeamId) = row.try_get_many_by_index()?;
        let Some(away) = clubs.get(away) else {
            continue;
        };
        match take(app, game, clubs.get(home), away).await {
            Err(Error::Refused(_)) => {
                unless_too_late(games::decline(app, &away.manager(), game).await)?
            }
            taken => taken?,
        }
    }
    Ok(())
}

async fn take(app: &App, game: GameId, home: Option<&Club>, away: &Club) -> Result<()> {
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
    let record = games::accept(
        app,
        &away.manager(),
        game,
        None,
        away.deck(app).await?,
        preparation,
    )
    .await?;
    for (side, club) in [(Side::Away, Some(away)), (Side::Home, home)] {
        let is_awaited = record.row.status == Status::Pending && !record.seat(side).is_ready;
        if let Some(club) = club.filter(|_| is_awaited) {
            games::ready(app, &club.manager(), game, None).await?;
        }
    }
    Ok(())
}

pub(super) async fn decline_offers(app: &App, clubs: &Clubs) -> Result<()> {
    for row in app
        .db
        .query_all_raw(statement(OFFERS, [clubs.teams(), app.clock.now().into()]))
        .await?
    {
        let (offer, team): (OfferId, TeamId) = row.try_get_many_by_index()?;
        let Some(club) = clubs.get(team) else {
            continue;
        };
        unless_too_late(trades::decline(app, &club.manager(), offer).await)?;
    }
    Ok(())
}

/// Whoever asked may have withdrawn meanwhile.
fn unless_too_late<T>(answered: Result<T>) -> Result<()> {
    match answered {
        Ok(_) | Err(Error::Refused(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
