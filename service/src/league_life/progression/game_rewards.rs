//! What a completed game gives.

use std::ops::Range;

use chrono::{DateTime, Utc};
use domain::{
    feats::Feat,
    game::{PerSide, Side},
    progression::{Conditions, Counter, Earnings, Shortfall},
};
use entity::{
    game_reward::{self, Column, StoredShortfall},
    id::{GameId, TeamId},
    ledger_transfer::Reason,
    team, user, xp_game,
};
use sea_orm::{
    ActiveModelTrait,
    ActiveValue::{Set, Unchanged},
    ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter,
    TransactionTrait,
};

use super::{careers, rewardable::RewardableGame};
use crate::{
    App, Result,
    economy::{feat_weeks, xp::award_xp},
    holdings::{
        ledger::{self, Party, Transfer},
        teams,
    },
    league_life::{
        daily_limits::{GamesThatDay, may_earn_xp},
        gauntlets,
    },
    people::{accounts, counters::count},
    platform::{
        announcements::{Announcement, announce},
        sql,
    },
};

/// Pays both sides in one transaction, once however often it runs.
pub async fn reward_game(app: &App, id: GameId) -> Result<()> {
    let game = RewardableGame::load(app, id).await?;
    let sides = game.finished.teams();
    let team_ids: Vec<_> = sides.into_iter().map(|(_, team)| team).collect();

    let txn = app.db.begin().await?;
    let locked_teams = teams::lock(&txn, &team_ids).await?;
    let gauntlet_coins =
        gauntlets::count_game(app, &txn, &game.finished.record.row, &game.scored).await?;
    let earlier_rewards = game_reward::Entity::find().filter(Column::GameId.eq(id));
    if earlier_rewards.count(&txn).await? == 0 {
        let payment = Payment {
            app,
            txn: &txn,
            game: &game,
            now: app.clock.now(),
        };
        payment.make(&locked_teams, gauntlet_coins).await?;
        announce(&txn, Announcement::Rewards { game: id }).await?;
    }
    Ok(txn.commit().await?)
}

/// Pays the team's games that ended in `span`, ahead of their jobs.
pub(crate) async fn reward_waiting_games(
    app: &App,
    team: TeamId,
    span: &Range<DateTime<Utc>>,
) -> Result<()> {
    let waiting = "SELECT id FROM games
        WHERE (home_team_id = $1 OR away_team_id = $1) AND status = 'completed' AND NOT terms ? 'is_simulated' AND ended_at >= $2 AND ended_at < $3
            AND NOT EXISTS (SELECT FROM game_rewards WHERE game_id = games.id)
        ORDER BY ended_at";
    let values = [team.into(), span.start.into(), span.end.into()];
    for game in sql::column(&app.db, waiting, values).await? {
        reward_game(app, game).await?;
    }
    Ok(())
}

/// The paying of one game, under its teams' locks.
struct Payment<'a> {
    app: &'a App,
    txn: &'a DatabaseTransaction,
    game: &'a RewardableGame,
    now: DateTime<Utc>,
}

/// The managers who acted for one side, locked.
#[derive(Default)]
struct ActingManagers {
    within_xp_limit: Vec<user::Model>,
    is_any_over_xp_limit: bool,
}

impl Payment<'_> {
    /// `gauntlet_coins` have been paid already, to the one team that a gauntlet's game has.
    async fn make(&self, locked_teams: &[team::Model], gauntlet_coins: i32) -> Result<()> {
        let game = self.game;
        let is_self_selected = game.scored.conditions.is_self_selected();
        let rating_stake = self.rating_stake(locked_teams).await?;
        let managers = self.lock_acting_managers().await?;
        for locked_team in locked_teams {
            let team = locked_team.id;
            let side = game.finished.record.side_of_team(team);
            let earnings = self.earnings(side, team, &managers[side]).await?;
            let coins = self.pay_coins(team, earnings.reward.coins).await?;
            let rating_change = if side == game.scored.result.winner {
                rating_stake
            } else {
                -rating_stake
            };
            self.change_rating(locked_team, rating_change).await?;
            if earnings.is_paid && !is_self_selected {
                self.note_feats(side, team).await?;
            }
            if earnings.reward.xp > 0 {
                for manager in &managers[side].within_xp_limit {
                    self.give_xp(manager, side, team, earnings.reward.xp)
                        .await?;
                }
            }
            let row = game_reward::Model {
                game_id: game.finished.id(),
                team_id: team,
                opponent_id: game.opponent_of(side),
                xp: earnings.reward.xp,
                coins: coins + gauntlet_coins,
                is_over_daily_limit: earnings.shortfall == Some(Shortfall::DailyLimit),
                ended_at: game.finished.ended_at,
                rating_change,
                gauntlet_coins,
                shortfall: earnings.shortfall.map(StoredShortfall),
                is_paid_without_xp: earnings.is_paid && earnings.reward.xp == 0,
            };
            row.into_active_model().insert(self.txn).await?;
        }
        if !is_self_selected {
            careers::add_games(self.txn, [(&game.finished, &game.scored.score)]).await?;
        }
        Ok(())
    }

    fn games_that_day(&self, side: Side, team: TeamId) -> GamesThatDay {
        GamesThatDay {
            team,
            opponent: self.game.opponent_of(side),
            calendar: self.game.league_today.rules.calendar,
            time: self.game.finished.ended_at,
        }
    }

    /// The rating that goes from the loser to the winner. A concession moves it however early it is, or it would dodge a match.
    async fn rating_stake(&self, locked_teams: &[team::Model]) -> Result<i32> {
        let game = self.game;
        let winning_side = game.scored.result.winner;
        let team_of = |side| {
            locked_teams
                .iter()
                .find(|team| Some(team.id) == game.finished.record.team(side))
        };
        let (Some(winner), Some(loser)) = (team_of(winning_side), team_of(winning_side.opponent()))
        else {
            return Ok(0);
        };
        if !game.is_rated() {
            return Ok(0);
        }
        let earlier = self
            .games_that_day(winning_side, winner.id)
            .count_all(self.txn)
            .await?;
        if earlier >= game.league.rules.rewards.games_a_day.into() {
            return Ok(0);
        }
        Ok(game.league.rules.ranked.stake(winner.rating, loser.rating))
    }

    /// Locks the managers in the order of their ids, which is the order in which users are always locked.
    async fn lock_acting_managers(&self) -> Result<PerSide<ActingManagers>> {
        let mut managers = PerSide::<ActingManagers>::default();
        for (user, side) in self.game.acting_managers(self.txn).await? {
            let account = accounts::lock(self.txn, user).await?;
            if account.deleted_at.is_some() {
                continue;
            }
            let opponent = self.game.opponent_of(side);
            if may_earn_xp(self.txn, user, opponent, self.game.finished.ended_at).await? {
                managers[side].within_xp_limit.push(account);
            } else {
                managers[side].is_any_over_xp_limit = true;
            }
        }
        Ok(managers)
    }

    /// What the game is worth to `side`, less what the daily limits hold back.
    async fn earnings(
        &self,
        side: Side,
        team: TeamId,
        managers: &ActingManagers,
    ) -> Result<Earnings> {
        // If the demo paid, the ledger would grow for as long as it runs.
        if self.game.is_exhibition {
            return Ok(Earnings::nothing(Shortfall::Exhibition));
        }
        let rules = self.game.league.rules.rewards;
        let earnings = rules.earnings(side, &self.game.scored);
        let paid_games = self.games_that_day(side, team).count_paid(self.txn).await?;
        if earnings.is_paid && paid_games >= rules.games_a_day.into() {
            Ok(Earnings::nothing(Shortfall::DailyLimit))
        } else if !managers.within_xp_limit.is_empty() {
            Ok(earnings)
        } else if managers.is_any_over_xp_limit {
            Ok(earnings.with_xp_cut_to(0, Shortfall::DailyXpLimit))
        } else {
            Ok(earnings.with_xp_cut_to(0, Shortfall::NoManagerPlayed))
        }
    }

    /// Pays as much of `coins` as the team's balance can hold, and gives how much that was.
    async fn pay_coins(&self, team: TeamId, coins: i32) -> Result<i32> {
        let amount = ledger::what_fits(self.txn, team, coins).await?;
        let transfer = Transfer {
            from: Party::Mint(self.game.league.id),
            to: Party::Team(team),
            amount,
            reason: Reason::GameReward,
            subject: Some(self.game.finished.id().to_string()),
        };
        transfer.post(self.txn, self.now).await?;
        Ok(amount)
    }

    async fn change_rating(&self, team: &team::Model, change: i32) -> Result<()> {
        if change != 0 {
            let rated = team::ActiveModel {
                id: Unchanged(team.id),
                rating: Set(team.rating + change),
                ..Default::default()
            };
            rated.update(self.txn).await?;
        }
        Ok(())
    }

    async fn note_feats(&self, side: Side, team: TeamId) -> Result<()> {
        let game = self.game;
        let done = Feat::of_game(side, game.scored.result, &game.scored.score);
        feat_weeks::note(
            self.txn,
            team,
            &game.league_today,
            &done,
            game.finished.ended_at,
            self.now,
        )
        .await
    }

    /// Gives a manager the game's XP, with the levels and achievements that follow from it.
    async fn give_xp(&self, user: &user::Model, side: Side, team: TeamId, xp: i32) -> Result<()> {
        let game = self.game;
        award_xp(self.app, self.txn, user.clone(), xp, team, &game.league).await?;
        let towards_limit = xp_game::Model {
            user_id: user.id,
            ended_at: game.finished.ended_at,
            game_id: game.finished.id(),
            opponent_id: game.opponent_of(side),
        };
        towards_limit.into_active_model().insert(self.txn).await?;

        count(self.txn, user.id, Counter::Games, 1, self.now).await?;
        if game.scored.result.winner == side {
            count(self.txn, user.id, Counter::Wins, 1, self.now).await?;
        }
        if game.scored.conditions == Conditions::Standard {
            let home_runs = game.scored.score.teams[side].home_runs().into();
            count(self.txn, user.id, Counter::HomeRuns, home_runs, self.now).await?;
        }
        Ok(())
    }
}
