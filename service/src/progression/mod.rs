//! XP, levels, achievements and career lines.

mod careers;
mod collecting;
mod daily_limits;
mod finished_game;
mod game_rewards;
mod watch;

pub use careers::careers;
use chrono::{DateTime, Utc};
pub(crate) use collecting::{count_trade, craft_xp, reward_craft};
pub(crate) use daily_limits::GamesThatDay;
use domain::progression::{CardSource, Counter, achievements, pack_for_level};
use entity::{
    achievement,
    id::{CardId, PackId, TeamId, UserId},
    notification::Kind,
    pack::Origin,
    user,
};
pub use game_rewards::reward_game;
pub(crate) use game_rewards::reward_waiting_games;
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, TryInsertResult,
};
pub use watch::{await_rewards, rewards};

use crate::{
    App, Result, accounts,
    inbox::Recipient,
    leagues::League,
    packs,
    queue::{self, Notify},
    sql::{self, statement},
};

/// A change of curve could otherwise make one award do unbounded work. The rest come with the next.
const MOST_LEVELS_AT_ONCE: usize = 50;

/// Each level that this gains gives a pack to the team that earned it. The caller has locked that team and the user.
async fn award_xp(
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
async fn card_source(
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

async fn counted(db: &impl ConnectionTrait, user: UserId, counter: Counter) -> Result<i32> {
    let value = "SELECT value FROM user_counters WHERE user_id = $1 AND counter = $2";
    let values = [user.into(), <&str>::from(counter).into()];
    Ok(sql::column(db, value, values).await?.pop().unwrap_or(0))
}

/// Adds to one of a user's counters, and gives the achievements that it then reaches.
pub(crate) async fn count(
    txn: &DatabaseTransaction,
    user: UserId,
    counter: Counter,
    more: i32,
    now: DateTime<Utc>,
) -> Result<()> {
    accounts::lock(txn, user).await?;
    let add = "INSERT INTO user_counters AS old (user_id, counter, value) VALUES ($1, $2, $3)
        ON CONFLICT (user_id, counter) DO UPDATE SET value = old.value + $3 RETURNING value";
    let row = txn
        .query_one_raw(statement(
            add,
            [user.into(), <&str>::from(counter).into(), more.into()],
        ))
        .await?;
    let value: i32 = row.map_or(Ok(0), |row| row.try_get("", "value"))?;

    for (key, achievement) in achievements()
        .iter()
        .filter(|(_, achievement)| achievement.counter == counter && achievement.needed <= value)
    {
        let earned = achievement::Entity::insert(
            achievement::Model {
                user_id: user,
                key: key.clone(),
                earned_at: now,
            }
            .into_active_model(),
        );
        if let TryInsertResult::Inserted(1) = earned
            .on_conflict_do_nothing()
            .exec_without_returning(txn)
            .await?
        {
            let message = format!("Achievement: {}.", achievement.name);
            queue::enqueue(
                txn,
                Notify {
                    to: Recipient::User(user),
                    kind: Kind::Achievement,
                    subject: key.clone(),
                    serial: 0,
                    message,
                },
            )
            .await?;
        }
    }
    Ok(())
}
