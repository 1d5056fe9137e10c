//! Gives a user XP, with the levels and packs that follow from it.

use domain::progression::{CardSource, pack_for_level};
use entity::{
    id::{CardId, PackId, TeamId},
    notification::Kind,
    pack::Origin,
    user,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, IntoActiveModel,
};

use crate::{
    App, Result,
    economy::packs,
    holdings::leagues::League,
    people::jobs::{Notify, Recipient},
    platform::{queue, sql},
};

/// A change of curve could otherwise make one award do unbounded work. The rest come with the next.
const MOST_LEVELS_AT_ONCE: usize = 50;

/// Adds to a user's XP. Each level that this gains gives a pack to the team that earned it.
///
/// The caller has locked that team and the user.
pub(crate) async fn award_xp(
    app: &App,
    txn: &DatabaseTransaction,
    user: user::Model,
    xp: i32,
    team: TeamId,
    league: &League,
) -> Result<()> {
    let total_xp = user.xp.saturating_add(xp);
    let levels_gained = app.level_curve.levels_gained(user.level, total_xp);
    let mut level = user.level;
    for gained in levels_gained.take(MOST_LEVELS_AT_ONCE) {
        level = gained;
        if league.rules.packs.enabled {
            let kind = pack_for_level(level);
            let now = app.clock.now();
            packs::give(txn, PackId::generate(), team, kind, Origin::LevelUp, now).await?;
        }
    }
    if level > user.level {
        let news = Notify {
            to: Recipient::User(user.id),
            kind: Kind::LevelUp,
            subject: user.id.to_string(),
            serial: level,
            message: format!("You have reached level {level}."),
        };
        queue::enqueue(txn, news).await?;
    }
    let mut user = user.into_active_model();
    user.xp = Set(total_xp);
    user.level = Set(level);
    user.update(txn).await?;
    Ok(())
}

/// Whether a league made any of `cards`, or the set that this league draws packs and the computer's clubs from.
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
    if sql::count(db, own_sets, values).await? > 0 {
        Ok(CardSource::League)
    } else {
        Ok(CardSource::Server)
    }
}
