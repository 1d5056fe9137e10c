//! What a craft or a trade gives beyond its league. What a commissioner has made easy gives nothing.

use chrono::{DateTime, Utc};
use domain::{
    card::Rarity,
    progression::{self as rules, CardSource, Counter},
};
use entity::{
    admin_entry::{self, Action, Column},
    id::{TeamId, UserId},
};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter,
};

use crate::{
    App, Result,
    economy::xp::{award_xp, card_source},
    holdings::{leagues::League, teams},
    people::{
        accounts,
        counters::{count, counted},
    },
};

/// The acts by which a commissioner gives a team something. The log's subject for each is the team that received it.
const GIFTS: [Action; 3] = [Action::GrantCoins, Action::GrantPacks, Action::MoveCards];

/// The XP that `user` would get for crafting a card of this rarity. `None` if the craft would not count at all.
pub(crate) async fn craft_xp(
    db: &impl ConnectionTrait,
    user: UserId,
    team: TeamId,
    league: &League,
    rarity: Rarity,
) -> Result<Option<i32>> {
    let crafts = counted(db, user, Counter::Crafts).await?;
    let games = counted(db, user, Counter::Games).await?;
    if rules::may_earn_craft_xp(crafts, games)
        && have_earned_their_goods(db, &[team], league).await?
    {
        Ok(Some(rules::craft_xp(league.rules.crafting, rarity)))
    } else {
        Ok(None)
    }
}

/// Gives the user the XP of a craft, and counts it towards their achievements. The caller has locked the team.
pub(crate) async fn reward_craft(
    app: &App,
    txn: &DatabaseTransaction,
    user: UserId,
    team: TeamId,
    league: &League,
    rarity: Rarity,
) -> Result<()> {
    let account = accounts::lock(txn, user).await?;
    if let Some(xp) = craft_xp(txn, user, team, league, rarity).await? {
        award_xp(app, txn, account, xp, team, league).await?;
        count(txn, user, Counter::Crafts, 1, app.clock.now()).await?;
    }
    Ok(())
}

/// Counts a trade towards the achievements of both teams' managers. The caller has locked the teams.
pub(crate) async fn count_trade(
    txn: &DatabaseTransaction,
    traders: [TeamId; 2],
    league: &League,
    now: DateTime<Utc>,
) -> Result<()> {
    if have_earned_their_goods(txn, &traders, league).await? {
        for user in teams::manager_ids(txn, &traders).await? {
            count(txn, user, Counter::Trades, 1, now).await?;
        }
    }
    Ok(())
}

/// Whether these teams came by their coins and cards as they would have in a shipped league.
async fn have_earned_their_goods(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
    league: &League,
) -> Result<bool> {
    if !league.rules.has_standard_economy()
        || card_source(db, league, Vec::new()).await? == CardSource::League
    {
        return Ok(false);
    }
    let gift_to_these = Condition::all()
        .add(Column::Action.is_in(GIFTS))
        .add(Column::Subject.is_in(teams.iter().map(TeamId::to_string)));
    let handout = admin_entry::Entity::find()
        .filter(Column::LeagueId.eq(league.id))
        .filter(
            Condition::any()
                .add(gift_to_these)
                .add(Column::Action.eq(Action::ImportLeague)),
        )
        .one(db)
        .await?;
    Ok(handout.is_none())
}
