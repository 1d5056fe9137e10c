//! What a completed game gives.

use std::{collections::BTreeMap, ops::Range, pin::pin, sync::Arc};

use chrono::{DateTime, Utc};
use domain::{
    feats::Feat,
    game::{Decider, DecisionKind, Event, Side},
    progression::{Counter, Reward},
    scoring::BoxScore,
};
use entity::{
    game::Status,
    game_reward::{self, Column},
    id::{GameId, TeamId},
    ledger_transfer::Reason,
};
use futures_util::{StreamExt, TryStreamExt};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, TransactionTrait,
};

use super::{award_xp, careers, count};
use crate::{
    App, Error, Result,
    announcements::{self, Announcement, announce},
    demo, feats,
    games::{self, EventRange, GameRecord, Onlooker},
    leagues,
    ledger::{self, Party, Transfer},
    sql::statement,
    teams,
};

pub async fn rewards(app: &App, games: &[GameId]) -> Result<Vec<game_reward::Model>> {
    Ok(game_reward::Entity::find()
        .filter(Column::GameId.eq_any(games.iter().copied()))
        .all(&app.db)
        .await?)
}

/// Checks now that the viewer may see the game. The future gives it once its rewards are paid, or `None` if it ends without any.
pub async fn await_rewards(
    app: &App,
    onlooker: Onlooker<'_>,
    id: GameId,
) -> Result<impl Future<Output = Result<Option<Arc<GameRecord>>>> + use<>> {
    let announced = announcements::follow(app, move |news| {
        matches!(news, Announcement::Rewards { game } if game == id).then_some(())
    })
    .await?;
    let (states, app) = (games::watch_state(app, onlooker, id).await?.1, app.clone());
    Ok(async move {
        let last = states.fold(None, |_, state| async { Some(state) });
        let paid = async {
            if rewards(&app, &[id]).await?.is_empty() {
                pin!(announced).try_next().await?;
            }
            Ok::<_, Error>(())
        };
        // The announcements are read all the while, so that a long game does not overrun them.
        let (mut last, mut paid) = (pin!(last), pin!(paid));
        tokio::select! {
            last = &mut last => match last.filter(|game| game.row.status == Status::Completed) {
                Some(game) => paid.await.map(|()| Some(game)),
                None => Ok(None),
            },
            paid = &mut paid => Ok(paid.map(|()| last)?.await),
        }
    })
}

/// Pays both sides in one transaction, once however often it runs.
pub async fn reward_game(app: &App, id: GameId) -> Result<()> {
    let record =
        games::find(app, id).await?.ok_or_else(|| Error::internal(format!("{id} is missing")))?;
    let ended = || {
        Some((
            record.play.as_ref()?.state(),
            record.play.as_ref()?.state().result()?,
            record.copies.as_ref()?,
            record.row.ended_at?,
        ))
    };
    let (state, result, copies, ended_at) =
        ended().ok_or_else(|| Error::internal(format!("{id} is not completed")))?;
    let events = games::events(app, &[EventRange::for_scoring(&record)]).await?.concat();
    let score = BoxScore::new(&copies.setup, events.iter().map(|row| &row.event.0));
    let league = leagues::as_of(&app.db, record.row.league_id, record.row.league_version).await?;
    // Days are the same for all of a league's games, whatever version each began with.
    let today = leagues::get(&app.db, league.id).await?;
    let day = today.rules.calendar.span(today.rules.calendar.day_of(ended_at), 1);

    let (txn, now) = (app.db.begin().await?, app.clock.now());
    let sides: Vec<_> =
        Side::BOTH.into_iter().filter_map(|side| Some((side, record.team(side)?))).collect();
    let locked = teams::lock(&txn, &sides.iter().map(|side| side.1).collect::<Vec<_>>()).await?;
    if game_reward::Entity::find().filter(Column::GameId.eq(id)).count(&txn).await? > 0 {
        return Ok(());
    }

    // The computer cannot dispute what its opponent reads off a card.
    let is_on_trust = record.is_computer(Side::Away)
        && events.iter().any(|row| {
            matches!(
                row.event.0,
                Event::Decided { kind: DecisionKind::SelectResult, by: Decider::Manager, .. }
            )
        });
    // Nor does the demo pay, or the ledger would grow for as long as it runs.
    let is_unpaid = is_on_trust || demo::is_exhibition(&txn, id).await?;
    let mut over_limit = Vec::new();
    for &(side, team) in &sides {
        let paid = paid_that_day(&txn, team, record.team(side.opponent()), &day).await?;
        over_limit.extend((paid >= league.rules.rewards.games_a_day.into()).then_some(side));
    }
    // If either side is over its limit, neither rating moves, so that points are never made or lost.
    let rating = |side| {
        locked.iter().find(|team| Some(team.id) == record.team(side)).map(|team| team.rating)
    };
    let ratings = rating(result.winner).zip(rating(result.winner.opponent()));
    let ratings = ratings.filter(|_| record.row.is_ranked && over_limit.is_empty());
    let stake = ratings.map_or(0, |(winner, loser)| league.rules.ranked.stake(winner, loser));

    // By user, which is the order in which users are locked.
    let mut earners = BTreeMap::new();
    for (side, team) in sides {
        let (opponent_id, is_over_daily_limit) =
            (record.team(side.opponent()), over_limit.contains(&side));
        let rating_change = if side == result.winner { stake } else { -stake };
        if rating_change != 0 {
            let rate = "UPDATE teams SET rating = rating + $2 WHERE id = $1";
            txn.execute_raw(statement(rate, [team.into(), rating_change.into()])).await?;
        }
        let Reward { xp, coins } = if is_over_daily_limit || is_unpaid {
            Reward::default()
        } else {
            league.rules.rewards.reward(side, result, state.inning, &score)
        };
        let coins = ledger::what_fits(&txn, team, coins).await?;
        game_reward::Model {
            game_id: id,
            team_id: team,
            opponent_id,
            xp,
            coins,
            is_over_daily_limit,
            ended_at,
            rating_change,
        }
        .into_active_model()
        .insert(&txn)
        .await?;
        Transfer {
            from: Party::Mint(league.id),
            to: Party::Team(team),
            amount: coins,
            reason: Reason::GameReward,
            subject: Some(id.to_string()),
        }
        .post(&txn, now)
        .await?;

        if xp > 0 {
            feats::note(&txn, team, &today, &Feat::of_game(side, result, &score), ended_at, now)
                .await?;
        }

        let managers = teams::manager_ids(&txn, &[team]).await?;
        let actors = events.iter().filter_map(|row| match row.event.0 {
            Event::Decided { side: decider, .. } if decider != side => None,
            // Orders outlast whoever gave them, and are then those of whoever is left.
            Event::Decided { by: Decider::StandingOrders, .. }
                if !managers.contains(&row.user_id?) =>
            {
                managers.first().copied()
            }
            _ => row.user_id,
        });
        earners.extend(actors.filter(|_| xp > 0).map(|user| (user, (side, team, xp))));
    }
    for (user, (side, team, xp)) in earners {
        award_xp(app, &txn, user, xp, (team, &league)).await?;
        for (counter, more) in [
            (Counter::Games, 1),
            (Counter::Wins, (result.winner == side).into()),
            (Counter::HomeRuns, score.teams[side].home_runs().into()),
        ] {
            count(&txn, user, counter, more, now).await?;
        }
    }
    careers::add_game(&txn, copies, &score).await?;
    announce(&txn, Announcement::Rewards { game: id }).await?;
    Ok(txn.commit().await?)
}

/// The games against `opponent`, or the computer, that paid `team` on that day.
async fn paid_that_day(
    txn: &DatabaseTransaction,
    team: TeamId,
    opponent: Option<TeamId>,
    day: &Range<DateTime<Utc>>,
) -> Result<u64> {
    let that_day = game_reward::Entity::find()
        .filter(Column::EndedAt.gte(day.start))
        .filter(Column::EndedAt.lt(day.end));
    let against =
        opponent.map_or(Column::OpponentId.is_null(), |opponent| Column::OpponentId.eq(opponent));
    Ok(that_day
        .filter(Column::TeamId.eq(team))
        .filter(against)
        .filter(Column::Xp.gt(0))
        .count(txn)
        .await?)
}
