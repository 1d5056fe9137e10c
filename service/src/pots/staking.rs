use domain::{game::Side, pots::Bid};
use entity::{
    id::{GameId, TeamId},
    ledger_transfer::Reason,
    stake::{self, Model, Pot, Status},
};
use sea_orm::{ActiveEnum, ActiveModelTrait, EntityTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Error, Result,
    accounts::Viewer,
    games,
    idempotency::Attempt,
    ledger::{self, Party, Transfer},
    sql, teams,
};

/// The lock keeps the game from starting, or being called off, until the stake is in. It comes before the team's.
const HOLD_OPEN: &str = "
    SELECT FROM games WHERE id = $1 AND status = 'pending' AND id IN (SELECT game_id FROM pots) FOR SHARE";

pub struct NewStake {
    pub game: GameId,
    pub team: TeamId,
    pub pot: Pot,
    pub bid: Bid,
    pub idempotency_key: Option<String>,
}

pub async fn stake(app: &App, viewer: &Viewer, input: NewStake) -> Result<Model> {
    let NewStake { game, team, pot, bid, .. } = input;
    let record = games::by_id(app, Some(viewer), game).await?.ok_or_else(games::not_found)?;
    let (txn, now) = (app.db.begin().await?, app.clock.now());
    let attempt = Attempt {
        user: viewer.user,
        mutation: "potStake",
        key: input.idempotency_key.as_deref(),
        input: (game, team, pot.to_value(), bid),
    };
    let earlier = || stake::Entity::find_by_id((game, team, pot)).one(&txn);
    if attempt.first_result(&txn, &game, now).await?.is_some() {
        return earlier().await?.ok_or_else(|| Error::internal("a stake is gone"));
    }

    let is_open = sql::count(&txn, HOLD_OPEN, [game.into()]).await? > 0;
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let refuse = |code: Code, field, message: &str| Err(code.at(field, message).into());
    if league.id != record.row.league_id {
        return refuse(Code::WrongLeague, "teamId", "This team plays in another league.");
    } else if !league.rules.pots.enabled {
        return refuse(Code::FeatureDisabled, "", "This league has no prediction pots.");
    } else if !is_open {
        return refuse(
            Code::PotsClosed,
            "gameId",
            "Pots are open only in the lobby of a scheduled game.",
        );
    }
    for playing in Side::BOTH.into_iter().filter_map(|side| record.team(side)) {
        if viewer.manages(playing) || teams::share_a_manager(&txn, &[team, playing]).await? {
            return refuse(
                Code::CannotStakeOnOwnGame,
                "gameId",
                "A team with a manager in the game cannot stake on it.",
            );
        }
    }
    if earlier().await?.is_some() {
        return refuse(Code::StakeExists, "pot", "The team has had its one stake on this pot.");
    }
    let rules = league.rules.pots;
    let Some(amount) = rules.amount(bid, ledger::balance(&txn, team).await?) else {
        let bounds = format!(
            "A raise is more than {} coins, and at most {}.",
            rules.call, rules.largest_stake
        );
        return refuse(Code::InvalidInput, "amount", &bounds);
    };

    let (from, to) = (Party::Team(team), Party::Pots(league.id));
    Transfer { from, to, amount, reason: Reason::Stake, subject: Some(game.to_string()) }
        .post(&txn, now)
        .await?;
    let row = Model {
        game_id: game,
        team_id: team,
        pot,
        bid: bid.into(),
        amount,
        status: Status::Held,
        payout: None,
        created_at: now,
    };
    let row = row.into_active_model().insert(&txn).await?;
    txn.commit().await?;
    Ok(row)
}
