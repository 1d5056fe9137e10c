//! Takes a team's stake on one of a game's pots.

use domain::{game::Side, pots::Bid};
use entity::{
    id::{GameId, TeamId},
    ledger_transfer::Reason,
    stake::{self, Model, Pot, Status},
};
use sea_orm::{
    ActiveEnum, ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    games::{self, GameRecord},
    holdings::{
        leagues::League,
        ledger::{self, Party, Transfer},
        teams,
    },
    people::accounts::Viewer,
    platform::{idempotency::Attempt, sql},
};

/// The lock keeps the game from starting, or being called off, until the stake is in. It comes before the team's.
const HOLD_OPEN: &str = "
    SELECT FROM games WHERE id = $1 AND status = 'pending' AND id IN (SELECT game_id FROM pots) FOR SHARE";

/// A team's request to stake on a pot.
pub struct NewStake {
    pub game: GameId,
    pub team: TeamId,
    pub pot: Pot,
    pub bid: Bid,
    pub idempotency_key: Option<String>,
}

/// Stakes coins on a pot of a game that has not started.
pub async fn stake(app: &App, viewer: &Viewer, input: NewStake) -> Result<Model> {
    stake_as_shown(app, viewer, input, None).await
}

/// As [`stake()`], but refuses a bid that comes to anything but `shown_amount`, as one does once the team's coins or
/// the league's terms change.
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
    if attempt.first_result(&txn, &game, now).await?.is_some() {
        let first = input.find_stored(&txn).await?;
        return first
            .ok_or_else(|| Error::internal(format!("a stake of {team} on {game} is gone")));
    }

    let is_open = sql::count(&txn, HOLD_OPEN, [game.into()]).await? > 0;
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let name = teams::get(&txn, team).await?.name;
    if league.id != record.row.league_id {
        let message = format!("{name} plays in another league.");
        return Err(Code::WrongLeague.at("teamId", message).into());
    }
    if !league.rules.pots.enabled {
        let message = "This league has no prediction pots.";
        return Err(Code::FeatureDisabled.at("", message).into());
    }
    if !is_open {
        let message =
            "Stakes are taken only before the first pitch of a season or tournament game.";
        return Err(Code::PotsClosed.at("gameId", message).into());
    }
    if has_a_manager_playing(&txn, viewer, team, &record).await? {
        let message = format!(
            "{name} cannot stake on this game, because one of its managers is playing in it."
        );
        return Err(Code::CannotStakeOnOwnGame.at("gameId", message).into());
    }
    if input.find_stored(&txn).await?.is_some() {
        let message = format!("{name} has already made its one stake on this pot.");
        return Err(Code::StakeExists.at("pot", message).into());
    }
    let amount = input.amount(&txn, &league, shown_amount).await?;

    let payment = Transfer {
        from: Party::Team(team),
        to: Party::Pots(league.id),
        amount,
        reason: Reason::Stake,
        subject: Some(game.to_string()),
    };
    payment.post(&txn, now).await?;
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

async fn has_a_manager_playing(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    team: TeamId,
    game: &GameRecord,
) -> Result<bool> {
    for playing in Side::BOTH.into_iter().filter_map(|side| game.team(side)) {
        if viewer.manages(playing) || teams::share_a_manager(txn, &[team, playing]).await? {
            return Ok(true);
        }
    }
    Ok(false)
}

impl NewStake {
    /// The stake that the team has already made on this pot.
    async fn find_stored(&self, txn: &DatabaseTransaction) -> Result<Option<Model>> {
        let key = (self.game, self.team, self.pot);
        Ok(stake::Entity::find_by_id(key).one(txn).await?)
    }

    /// The coins that the bid comes to, if the league allows that and it is what the manager was shown.
    async fn amount(
        &self,
        txn: &DatabaseTransaction,
        league: &League,
        shown: Option<i32>,
    ) -> Result<i32> {
        let rules = league.rules.pots;
        let balance = ledger::balance(txn, self.team).await?;
        let Some(amount) = rules.amount(self.bid, balance) else {
            let message = format!(
                "Stake more than {} coins, and at most {}.",
                rules.call, rules.largest_stake
            );
            return Err(Code::InvalidInput.at("amount", message).into());
        };
        if shown.is_some_and(|shown| shown != amount) {
            let message = format!("This would now stake {amount} coins, so nothing was staked.");
            let mut changed = Code::PriceChanged.at("confirmedAmount", message);
            changed.current_price = Some(amount);
            return Err(changed.into());
        }
        Ok(amount)
    }
}
