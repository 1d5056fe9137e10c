//! What a completed game gives.

use std::{collections::BTreeMap, ops::Range};

use chrono::{DateTime, Utc};
use domain::{
    feats::Feat,
    game::{Decider, DecisionKind, Event, Side},
    progression::{Counter, Reward},
    scoring::BoxScore,
};
use entity::{
    game_reward::{self, Column},
    id::{GameId, TeamId},
    ledger_transfer::Reason,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, TransactionTrait,
};

use super::{award_xp, careers, count};
use crate::{
    App, Error, Result, accounts,
    announcements::{Announcement, announce},
    demo, feats,
    games::{self, EventRange},
    leagues,
    ledger::{self, Party, Transfer},
    sql::{self, statement},
    teams,
};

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
        let account = accounts::lock(&txn, user).await?;
        if account.deleted_at.is_some() {
            continue;
        }
        award_xp(app, &txn, account, xp, (team, &league)).await?;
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

/// Pays the team's games that ended in `span`, ahead of their jobs.
pub(crate) async fn reward_waiting_games(
    app: &App,
    team: TeamId,
    span: &Range<DateTime<Utc>>,
) -> Result<()> {
    let waiting = "SELECT id FROM games
        WHERE (home_team_id = $1 OR away_team_id = $1) AND status = 'completed' AND ended_at >= $2 AND ended_at < $3
            AND NOT EXISTS (SELECT FROM game_rewards WHERE game_id = games.id)
        ORDER BY ended_at";
    let values = [team.into(), span.start.into(), span.end.into()];
    for game in sql::column(&app.db, waiting, values).await? {
        reward_game(app, game).await?;
    }
    Ok(())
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
