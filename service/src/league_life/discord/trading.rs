//! Trade offers, and the buttons that answer them.

use entity::{
    id::OfferId,
    notification,
    trade_offer::{Column, Entity, Goods, Model, Status},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{Asker, Press, refusal};
use crate::{
    App, Result,
    economy::trades,
    holdings::{cards, rosters::picks, teams},
    people::accounts::Viewer,
    platform::{
        discord::{Emphasis, LONGEST_MESSAGE, RichText, escape, relative_time},
        text,
    },
};

const MOST_OFFERS: u64 = 10;
const STALE: &str = "That button is out of date, so nothing was changed. This is the offer now.";

/// Shows the oldest offer that waits for the asker, with a button for each of the others.
pub(super) async fn waiting_offers(asker: &Asker<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let viewer = asker.viewer()?;
    let offers = Entity::find()
        .filter(Column::ToTeamId.eq_any(viewer.teams.iter().copied()))
        .filter(Column::Status.eq(Status::Open))
        .order_by_asc(Column::Id)
        .limit(MOST_OFFERS)
        .all(&app.db)
        .await?;
    let Some((first, others)) = offers.split_first() else {
        return Ok(RichText::new("No offer is waiting for your answer.")
            .with_link("Trades", app.site.page("trades")));
    };
    let mut message = message(app, viewer, first).await?;
    for offer in others {
        let label = format!(
            "See the offer from {}",
            teams::get(&app.db, offer.from_team_id).await?.name
        );
        message
            .buttons
            .push(Press::ShowOffer(offer.id).button(label, Emphasis::Plain));
    }
    Ok(message)
}

pub(super) async fn direct_message(
    app: &App,
    viewer: &Viewer,
    news: &notification::Model,
) -> Result<Option<RichText>> {
    let id = news.subject_id().parse().unwrap_or_default();
    match trades::by_id(app, viewer, id).await? {
        Some(offer) if waits_for(viewer, &offer) => Ok(Some(message(app, viewer, &offer).await?)),
        _ => Ok(None),
    }
}

fn waits_for(viewer: &Viewer, offer: &Model) -> bool {
    offer.status == Status::Open && viewer.manages(offer.to_team_id)
}

async fn own_offer(asker: &Asker<'_>, id: OfferId) -> Result<Model> {
    let offer = trades::by_id(asker.app, asker.viewer()?, id).await?;
    offer.ok_or_else(|| refusal("This offer is not yours to answer."))
}

pub(super) async fn show(asker: &Asker<'_>, id: OfferId) -> Result<RichText> {
    message(&asker.reader, asker.viewer()?, &own_offer(asker, id).await?).await
}

/// The offer as it is now, if it has ended or has other terms than the `version` that a button was made for.
async fn show_if_stale(asker: &Asker<'_>, id: OfferId, version: i32) -> Result<Option<RichText>> {
    let offer = own_offer(asker, id).await?;
    if offer.status == Status::Open && offer.version == version {
        return Ok(None);
    }
    Ok(Some(
        message(&asker.reader, asker.viewer()?, &offer)
            .await?
            .under(STALE),
    ))
}

pub(super) async fn accept(asker: &Asker<'_>, id: OfferId, version: i32) -> Result<RichText> {
    if let Some(stale) = show_if_stale(asker, id, version).await? {
        return Ok(stale);
    }
    let offer = trades::accept(asker.app, asker.viewer()?, id, version).await?;
    message(&asker.reader, asker.viewer()?, &offer).await
}

pub(super) async fn decline(asker: &Asker<'_>, id: OfferId, version: i32) -> Result<RichText> {
    if let Some(stale) = show_if_stale(asker, id, version).await? {
        return Ok(stale);
    }
    let offer = trades::decline(asker.app, asker.viewer()?, id).await?;
    message(&asker.reader, asker.viewer()?, &offer).await
}

async fn message(app: &App, viewer: &Viewer, offer: &Model) -> Result<RichText> {
    let from = escape(&teams::get(&app.db, offer.from_team_id).await?.name);
    let to = escape(&teams::get(&app.db, offer.to_team_id).await?.name);
    let state = match offer.status {
        Status::Open => format!(
            "The offer to {to} ends {}.",
            relative_time(offer.expires_at)
        ),
        status => format!("The trade {}.", trades::outcome(status)),
    };
    let offered = goods_in_words(app, &offer.offered).await?;
    let requested = goods_in_words(app, &offer.requested).await?;
    let content = format!("**{from}** gives {offered}\n**{to}** gives {requested}\n{state}");

    let mut message = RichText::new(content);
    // Nobody should accept terms that they cannot see whole.
    if message.content.chars().count() + STALE.len() >= LONGEST_MESSAGE {
        message.content =
            format!("The trade between **{from}** and **{to}** is too long to show here.\n{state}");
    } else if waits_for(viewer, offer) {
        let version = offer.version;
        let offer = offer.id;
        message.buttons = vec![
            Press::AcceptOffer { offer, version }.button("Accept", Emphasis::Main),
            Press::DeclineOffer { offer, version }.button("Decline", Emphasis::Plain),
        ];
    }
    Ok(message.with_link(
        "Open the offer",
        app.site.page(&format!("trades/{}", offer.id)),
    ))
}

async fn goods_in_words(app: &App, goods: &Goods) -> Result<String> {
    let mut items = Vec::new();
    for card in cards::by_ids(app, &goods.cards).await? {
        let rarity = domain::card::Rarity::from(card.row.rarity).name();
        items.push(format!(
            "{} ({} pts, {rarity})",
            card.name(),
            card.template.points
        ));
    }
    for pick in picks::by_ids(app, &goods.picks).await? {
        let owner = teams::get(&app.db, pick.original_team_id).await?.name;
        items.push(format!(
            "the round {} pick of {owner} in year {}",
            pick.round, pick.year
        ));
    }
    if goods.coins > 0 {
        items.push(text::counted(goods.coins, "coin"));
    }
    if items.is_empty() {
        items.push("nothing".into());
    }
    Ok(escape(&items.join(", ")))
}
