use async_graphql::{Context, ID, Interface, Object};
use entity::id::{CardSetId, CompetitionId, FixtureId, LeagueId, ListingId, TeamId, UserId};
use service::Error;

use super::{
    accounts::User,
    cards::{Card, CardSet, CardTemplate},
    competitions::{Competition, Fixture},
    context::{Request, nullable},
    decks::Deck,
    games::{Dispute, Game},
    gauntlets::Gauntlet,
    leagues::League,
    loaders::find,
    market::Listing,
    matchmaking::MatchTicket,
    packs::Pack,
    teams::Team,
    trades::TradeOffer,
};
use crate::fault::Result;

/// Anything that can be fetched by its id alone.
#[derive(Interface)]
#[graphql(field(name = "id", ty = "ID", desc = "Unique across all types."))]
pub(super) enum Node {
    User(User),
    League(League),
    Team(Team),
    CardSet(CardSet),
    CardTemplate(CardTemplate),
    Card(Card),
    Deck(Deck),
    Game(Game),
    Pack(Pack),
    Listing(Listing),
    TradeOffer(TradeOffer),
    MatchTicket(MatchTicket),
    Competition(Competition),
    Fixture(Fixture),
    Gauntlet(Gauntlet),
    Dispute(Dispute),
}

#[derive(Default)]
pub(super) struct NodeQuery;

#[Object]
impl NodeQuery {
    /// The object with this id, or null if there is none.
    async fn node(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The id of any `Node`.")] id: ID,
    ) -> Option<Result<Node>> {
        nullable(fetch(context, &id).await, |node| node)
    }
}

pub(super) async fn fetch(context: &Context<'_>, id: &str) -> service::Result<Option<Node>> {
    let app = context.app();
    let viewer = context.viewer();
    Ok(if let Ok(id) = id.parse::<UserId>() {
        find(context, id).await?.map(|user| User(user).into())
    } else if let Ok(id) = id.parse::<LeagueId>() {
        find(context, id).await?.map(|league| League(league).into())
    } else if let Ok(id) = id.parse::<TeamId>() {
        find(context, id).await?.map(|team| Team::new(team).into())
    } else if let Ok(id) = id.parse::<CardSetId>() {
        find(context, id).await?.map(|set| CardSet(set).into())
    } else if let Ok(id) = id.parse() {
        service::cards::template(app, id)
            .await?
            .map(|template| CardTemplate(template).into())
    } else if let Ok(id) = id.parse() {
        service::cards::by_id(app, id)
            .await?
            .map(|card| Card(card).into())
    } else if let Ok(id) = id.parse() {
        service::decks::by_id(app, viewer.ok_or(Error::Unauthenticated)?, id)
            .await?
            .map(|deck| Deck(deck).into())
    } else if let Ok(id) = id.parse() {
        service::games::by_id(app, viewer, id)
            .await?
            .map(|game| Game(game).into())
    } else if let Ok(id) = id.parse::<ListingId>() {
        find(context, id)
            .await?
            .map(|listing| Listing(listing).into())
    } else if let Ok(id) = id.parse() {
        service::packs::by_id(app, viewer.ok_or(Error::Unauthenticated)?, id)
            .await?
            .map(|pack| Pack(pack).into())
    } else if let Ok(id) = id.parse() {
        service::trades::by_id(app, viewer.ok_or(Error::Unauthenticated)?, id)
            .await?
            .map(|offer| TradeOffer(offer).into())
    } else if let Ok(id) = id.parse() {
        service::matchmaking::by_id(app, viewer.ok_or(Error::Unauthenticated)?, id)
            .await?
            .map(|ticket| MatchTicket(ticket).into())
    } else if let Ok(id) = id.parse::<CompetitionId>() {
        find(context, id)
            .await?
            .map(|row| Competition::new(row).into())
    } else if let Ok(id) = id.parse::<FixtureId>() {
        find(context, id).await?.map(|row| Fixture(row).into())
    } else if let Ok(id) = id.parse() {
        service::gauntlets::by_id(app, id)
            .await?
            .map(|row| Gauntlet(row).into())
    } else if let Ok(id) = id.parse() {
        service::games::disputes::by_id(app, viewer.ok_or(Error::Unauthenticated)?, id)
            .await?
            .map(|row| Dispute(row).into())
    } else {
        None
    })
}
