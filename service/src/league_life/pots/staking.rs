use domain::{game::Side, pots::Bid};
use entity::{
    id::{GameId, TeamId},
    ledger_transfer::Reason,
    stake::{self, Model, Pot, Status},
};
use sea_orm::{ActiveEnum, ActiveModelTrait, EntityTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Error, Result, UserError, games,
    holdings::{
        ledger::{self, Party, Transfer},
        teams,
    },
    people::accounts::Viewer,
    platform::{idempotency::Attempt, sql},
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
    stake_as_shown(app, viewer, input, None).await
}

/// Refuses a bid that comes to anything but `shown_amount`, as one does once the team's coins or the league's terms change.
pub async fn stake_as_shown(
    app: &App,
    viewer: &Viewer,
    input: NewStake,
    shown_amount: Option<i32>,
) -> Result<Model> {
    let NewStake {
        game,
        team,
        pot,
        bid,
        ..
    } = input;
    let record = games::by_id(app, Some(viewer), game)
        .await?
        .ok_or_else(games::not_found)?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "potStake",
        key: input.idempotency_key.as_deref(),
        input: (game, team, pot.to_value(), bid),
    };
    let earlier = || stake::Entity::find_by_id((game, team, pot)).one(&txn);
    if attempt.first_result(&txn, &game, now).await?.is_some() {
        return earlier()
            .await?
            .ok_or_else(|| Error::internal(format!("a stake of {team} on {game} is gone")));
    }

    let is_open = sql::count(&txn, HOLD_OPEN, [game.into()]).await? > 0;
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let name = teams::get(&txn, team).await?.name;
    let refuse = |code: Code, field, message: &str| Err(code.at(field, message).into());
    if league.id != record.row.league_id {
        return refuse(
            Code::WrongLeague,
            "teamId",
            &format!("{name} plays in another league."),
        );
    } else if !league.rules.pots.enabled {
        return refuse(
            Code::FeatureDisabled,
            "",
            "This league has no prediction pots.",
        );
    } else if !is_open {
        return refuse(
            Code::PotsClosed,
            "gameId",
            "Stakes are taken only before the first pitch of a season or tournament game.",
        );
    }
    for playing in Side::BOTH.into_iter().filter_map(|side| record.team(side)) {
        if viewer.manages(playing) || teams::share_a_manager(&txn, &[team, playing]).await? {
            return refuse(
                Code::CannotStakeOnOwnGame,
                "gameId",
                &format!(
                    "{name} cannot stake on this game, because one of its managers is playing in it."
                ),
            );
        }
    }
    if earlier().await?.is_some() {
        return refuse(
            Code::StakeExists,
            "pot",
            &format!("{name} has already made its one stake on this pot."),
        );
    }
    let rules = league.rules.pots;
    let Some(amount) = rules.amount(bid, ledger::balance(&txn, team).await?) else {
        let bounds = format!(
            "Stake more than {} coins, and at most {}.",
            rules.call, rules.largest_stake
        );
        return refuse(Code::InvalidInput, "amount", &bounds);
    };

    if shown_amount.is_some_and(|shown| shown != amount) {
        let changed = Code::PriceChanged.at(
            "confirmedAmount",
            format!("This would now stake {amount} coins, so nothing was staked."),
        );
        return Err(UserError {
            current_price: Some(amount),
            ..changed
        }
        .into());
    }

    let from = Party::Team(team);
    let to = Party::Pots(league.id);
    Transfer {
        from,
        to,
        amount,
        reason: Reason::Stake,
        subject: Some(game.to_string()),
    }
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
