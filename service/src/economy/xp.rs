//! Gives a user XP, with the levels and packs that follow from it.

use crate::{
    App, Result,
    economy::packs,
    holdings::leagues::League,
    people::jobs::{Notify, Recipient},
    platform::{
        queue,
        sql::{self},
    },
};
use domain::progression::{CardSource, pack_for_level};
use entity::{
    id::{CardId, PackId, TeamId},
    notification::Kind,
    pack::Origin,
    user,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel,
};

/// A change of curve could otherwise make one award do unbounded work. The rest come with the next.
const MOST_LEVELS_AT_ONCE: usize = 50;

/// Each level that this gains gives a pack to the team that earned it. The caller has locked that team and the user.
pub(crate) async fn award_xp(
    app: &App,
    txn: &DatabaseTransaction,
    user: user::Model,
    xp: i32,
    (team, league): (TeamId, &League),
) -> Result<()> {
    let xp = user.xp.saturating_add(xp);
    let mut level = user.level;
    for gained in app
        .level_curve
        .levels_gained(level, xp)
        .take(MOST_LEVELS_AT_ONCE)
    {
        level = gained;
        if league.rules.packs.enabled {
            packs::give(
                txn,
                PackId::generate(),
                team,
                pack_for_level(level),
                Origin::LevelUp,
                app.clock.now(),
            )
            .await?;
        }
    }
    if level > user.level {
        let message = format!("You have reached level {level}.");
        queue::enqueue(
            txn,
            Notify {
                to: Recipient::User(user.id),
                kind: Kind::LevelUp,
                subject: user.id.to_string(),
                serial: level,
                message,
            },
        )
        .await?;
    }
    user::ActiveModel {
        xp: Set(xp),
        level: Set(level),
        ..user.into_active_model()
    }
    .update(txn)
    .await?;
    Ok(())
}

/// Who made `cards`, and the set that the league draws packs and the computer's clubs from.
pub(crate) async fn card_source(
    db: &impl ConnectionTrait,
    league: &League,
    cards: Vec<CardId>,
) -> Result<CardSource> {
    let own_sets = "SELECT FROM card_sets WHERE league_id IS NOT NULL AND (slug = $1 OR id IN (
        SELECT set_id FROM cards JOIN card_templates ON card_templates.id = template_id WHERE cards.id = ANY ($2)
    ))";
    let cards: Vec<_> = cards.into_iter().map(|card| card.0).collect();
    let values = [league.rules.card_set.as_str().into(), cards.into()];
    let has_own = sql::count(db, own_sets, values).await? > 0;
    Ok(if has_own {
        CardSource::League
    } else {
        CardSource::Server
    })
}
