//! Catches any deadline that its job missed, and those of fixtures, drafts and claims, which have none.

use futures_util::{StreamExt, stream};
use service::{
    App, Result, games,
    league_life::{competitions, drafts, franchises::claims},
};

const GAMES_AT_ONCE: usize = 4;

pub(crate) async fn overdue_games(app: &App) -> Result<()> {
    let check = |game| async move {
        // One game that cannot be played must not hold up the others.
        if let Err(error) = games::check_deadline(app, game).await {
            tracing::error!(%game, %error, "cannot play an overdue decision");
        }
    };
    stream::iter(games::overdue(app).await?)
        .for_each_concurrent(GAMES_AT_ONCE, check)
        .await;
    Ok(())
}

pub(crate) async fn due_competitions(app: &App) -> Result<()> {
    for competition in competitions::due(app).await? {
        if let Err(error) = competitions::advance(app, competition).await {
            tracing::error!(%competition, %error, "cannot advance a competition");
        }
    }
    Ok(())
}

pub(crate) async fn due_drafts(app: &App) -> Result<()> {
    for league in drafts::due(app).await? {
        if let Err(error) = drafts::advance(app, league).await {
            tracing::error!(%league, %error, "cannot advance a draft");
        }
    }
    Ok(())
}

pub(crate) async fn due_claims(app: &App) -> Result<()> {
    for league in claims::due(app).await? {
        if let Err(error) = claims::settle_if_due(app, league).await {
            tracing::error!(%league, %error, "cannot settle a league's claims");
        }
    }
    Ok(())
}
