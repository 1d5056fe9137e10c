//! What a game does to its run, and what a win pays.

use domain::{game::Side, progression::ScoredGame};
use entity::{
    game,
    gauntlet::{Model, Status},
    ledger_transfer::Reason,
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, IntoActiveModel};

use super::{Run, UNDER_WAY, league_of, lock};
use crate::{
    App, Result,
    holdings::{
        leagues,
        ledger::{self, Party, Transfer},
    },
    league_life::daily_limits::GamesThatDay,
};

/// Counts a finished game in its run, and gives the coins that the run paid for it.
///
/// This is in the transaction that pays the game, so that its rewards can say all that arrived. A game that is not
/// its run's current one changes nothing, so it is safe to repeat.
pub(crate) async fn count_game(
    app: &App,
    txn: &DatabaseTransaction,
    game: &game::Model,
    scored: &ScoredGame,
) -> Result<i32> {
    let Some(id) = game.terms.gauntlet else {
        return Ok(0);
    };
    let Run {
        mut row, league, ..
    } = lock(txn, id).await?;
    if row.game_id != Some(game.id) {
        return Ok(0);
    }
    row.game_id = None;
    let rules = league.rules.gauntlet;
    let has_won = scored.result.winner == Side::Home;
    if has_won {
        row.wins += 1;
    } else {
        row.losses += 1;
    }
    if row.wins >= rules.wins.into() {
        row.status = Status::Won;
    } else if row.losses >= rules.losses.into() {
        row.status = Status::Lost;
    }
    let due = if has_won && !scored.conditions.is_self_selected() {
        rules.win_coins
    } else {
        0
    };
    let amount = ledger::what_fits(txn, row.team_id, due.into()).await?;
    let payment = Transfer {
        from: Party::Mint(league.id),
        to: Party::Team(row.team_id),
        amount,
        reason: Reason::GauntletWin,
        subject: Some(id.to_string()),
    };
    payment.post(txn, app.clock.now()).await?;
    row.into_active_model().reset_all().update(txn).await?;
    Ok(amount)
}

/// All the coins that the run's next win would pay today. `None` once the run is over.
pub async fn next_win_coins(app: &App, run: &Model) -> Result<Option<i32>> {
    if !UNDER_WAY.contains(&run.status) {
        return Ok(None);
    }
    let league = league_of(app, run).await?;
    let today = GamesThatDay {
        team: run.team_id,
        opponent: None,
        calendar: leagues::get(&app.db, league.id).await?.rules.calendar,
        time: app.clock.now(),
    };
    let rewards = league.rules.rewards;
    let is_within_limit = today.count_paid(&app.db).await? < rewards.games_a_day.into();
    let for_the_game = if is_within_limit {
        rewards.coins_for_a_win()
    } else {
        0
    };
    let for_the_run = i32::from(league.rules.gauntlet.win_coins);
    Ok(Some(for_the_game + for_the_run))
}
