//! The computer answers an offer to a club that it runs.

use domain::franchise::{
    Player, RosterLimits,
    computer::{Market, PickOnOffer, TradeOffer, TradeVerdict},
};
use entity::{
    draft_pick,
    id::{OfferId, PickId},
    trade_offer::{Goods, Status},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{answers, exchange::LockedOffer};
use crate::{
    App, Error, Result,
    holdings::{
        rosters::{Franchise, Roster, RosterPlayer},
        teams::profiles,
    },
};

/// Accepts or declines, with a reason. It leaves an offer that is not the computer's to answer.
pub async fn answer_for_computer(app: &App, id: OfferId) -> Result<()> {
    let mut trade = LockedOffer::load(app, id).await?;
    let is_autopilot = profiles::get(&trade.txn, trade.offer.to_team_id)
        .await?
        .is_autopilot;
    if !is_autopilot || trade.require_status(&[Status::Open]).is_err() {
        return Ok(());
    }

    // The proposer's coins are checked too, since nobody is there to hear of a refusal.
    let (is_accepted, answer) = match trade.check_goods(Some(trade.offer.from_team_id)).await {
        Ok(()) => {
            let verdict = judge(&trade).await?;
            (
                verdict == TradeVerdict::Accepted,
                verdict.reason().to_owned(),
            )
        }
        Err(refusal @ Error::Refused(_)) => (false, refusal.to_string()),
        Err(failure) => return Err(failure),
    };
    trade.offer.answer = Some(answer);
    if is_accepted {
        answers::agree(trade).await?;
    } else {
        trade.offer.status = Status::Declined;
        trade.commit().await?;
    }
    Ok(())
}

async fn judge(trade: &LockedOffer) -> Result<TradeVerdict> {
    let offer = trade.offer.clone();
    let franchise = Franchise::lock(&trade.app, &trade.txn, offer.league_id).await?;
    let own = franchise.roster(offer.to_team_id).await?;
    let other = franchise.roster(offer.from_team_id).await?;
    let picks_given = picks(&franchise, &offer.requested.picks).await?;
    let picks_received = picks(&franchise, &offer.offered.picks).await?;
    let season_left = franchise.year.season_left(&trade.txn).await?;
    let teams = franchise.teams.len();
    let set = franchise.set.clone();
    let rules = franchise.league.rules.clone();

    let weigh = move || {
        let given: Vec<_> = named_in(&own, &offer.requested)
            .map(|held| &held.player)
            .collect();
        // Nobody knows when an injured player will have a place again, so one counts for nothing.
        let fit_received = named_in(&other, &offer.offered).filter(|held| held.games_out.is_none());
        let received: Vec<_> = fit_received.map(|held| &held.player).collect();
        let stays = |player: &&Player| given.iter().all(|gone| gone.id() != player.id());
        let after: Vec<_> = own
            .fit()
            .into_iter()
            .filter(stays)
            .chain(received.clone())
            .collect();
        let trade = TradeOffer {
            before: &own.fit(),
            after: &after,
            players_given: &given,
            players_received: &received,
            picks_given: &picks_given,
            picks_received: &picks_received,
            coins_given: offer.requested.coins,
            season_left,
        };
        trade.judge(
            &RosterLimits::of(&rules),
            &Market::new(&rules, teams, set.players()),
        )
    };
    trade.app.quick_cores.run(weigh).await
}

fn named_in<'a>(roster: &'a Roster, goods: &Goods) -> impl Iterator<Item = &'a RosterPlayer> {
    roster
        .players
        .iter()
        .filter(|held| held.is_on_any(&goods.cards))
}

async fn picks(franchise: &Franchise<'_>, ids: &[PickId]) -> Result<Vec<PickOnOffer>> {
    let picks =
        draft_pick::Entity::find().filter(draft_pick::Column::Id.eq_any(ids.iter().copied()));
    let on_offer = |pick: draft_pick::Model| PickOnOffer {
        year: pick.year,
        round: pick.round.try_into().unwrap_or(u8::MAX),
    };
    Ok(picks
        .all(franchise.txn)
        .await?
        .into_iter()
        .map(on_offer)
        .collect())
}
