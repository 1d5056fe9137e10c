//! The `Node` interface, and fetching anything by its id.

use async_graphql::{Context, ID, Interface, Object};
use entity::id::{
    CardId, CardSetId, CompetitionId, DeckId, DisputeId, DraftId, FixtureId, GameId, GauntletId,
    LeagueId, ListingId, NewsId, OfferId, PackId, PickId, TeamId, TemplateId, TicketId, UserId,
    WebhookId,
};
use service::Error;

use super::{
    accounts::User,
    cards::{Card, CardSet, CardTemplate},
    competitions::{Competition, Fixture},
    context::{RequestContext, nullable},
    decks::Deck,
    drafts::{Draft, DraftPick},
    games::{Dispute, Game},
    gauntlets::Gauntlet,
    integrations::Webhook,
    leagues::League,
    loaders::find,
    market::Listing,
    matchmaking::MatchTicket,
    packs::Pack,
    site::NewsItem,
    teams::Team,
    trades::TradeOffer,
};
use crate::fault::Result;

/// Anything that can be fetched by its id alone.
#[derive(Interface)]
#[graphql(field(name = "id", ty = "ID", desc = "Unique across all types."))]
#[expect(
    clippy::large_enum_variant,
    reason = "a node is only resolved, and never kept"
)]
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
    Draft(Draft),
    DraftPick(DraftPick),
    NewsItem(NewsItem),
    Webhook(Webhook),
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

/// Finds the node with this id. An id's text says what type of thing it names.
pub(super) async fn fetch(context: &Context<'_>, id: &str) -> service::Result<Option<Node>> {
    let app = context.app();
    let viewer = context.viewer();
    let signed_in = || viewer.ok_or(Error::Unauthenticated);
    if let Ok(id) = id.parse::<UserId>() {
        let found = find(context, id).await?;
        return Ok(found.map(User).map(Node::from));
    }
    if let Ok(id) = id.parse::<LeagueId>() {
        let found = find(context, id).await?;
        return Ok(found.map(League).map(Node::from));
    }
    if let Ok(id) = id.parse::<TeamId>() {
        let found = find(context, id).await?;
        return Ok(found.map(Team::new).map(Node::from));
    }
    if let Ok(id) = id.parse::<CardSetId>() {
        let found = find(context, id).await?;
        return Ok(found.map(CardSet).map(Node::from));
    }
    if let Ok(id) = id.parse::<TemplateId>() {
        let found = service::holdings::cards::template(app, id).await?;
        return Ok(found.map(CardTemplate).map(Node::from));
    }
    if let Ok(id) = id.parse::<CardId>() {
        let found = service::holdings::cards::by_id(app, id).await?;
        return Ok(found.map(Card).map(Node::from));
    }
    if let Ok(id) = id.parse::<DeckId>() {
        let found = service::holdings::decks::by_id(app, signed_in()?, id).await?;
        return Ok(found.map(Deck).map(Node::from));
    }
    if let Ok(id) = id.parse::<GameId>() {
        let found = service::games::by_id(app, viewer, id).await?;
        return Ok(found.map(Game).map(Node::from));
    }
    if let Ok(id) = id.parse::<ListingId>() {
        let found = find(context, id).await?;
        return Ok(found.map(Listing).map(Node::from));
    }
    if let Ok(id) = id.parse::<PackId>() {
        let found = service::economy::packs::by_id(app, signed_in()?, id).await?;
        return Ok(found.map(Pack).map(Node::from));
    }
    if let Ok(id) = id.parse::<OfferId>() {
        let found = service::economy::trades::by_id(app, signed_in()?, id).await?;
        return Ok(found.map(TradeOffer).map(Node::from));
    }
    if let Ok(id) = id.parse::<WebhookId>() {
        let found = service::holdings::webhooks::by_id(app, signed_in()?, id).await?;
        return Ok(found.map(Webhook).map(Node::from));
    }
    if let Ok(id) = id.parse::<TicketId>() {
        let found = service::league_life::matchmaking::by_id(app, signed_in()?, id).await?;
        return Ok(found.map(MatchTicket).map(Node::from));
    }
    if let Ok(id) = id.parse::<CompetitionId>() {
        let found = find(context, id).await?;
        return Ok(found.map(Competition::new).map(Node::from));
    }
    if let Ok(id) = id.parse::<FixtureId>() {
        let found = find(context, id).await?;
        return Ok(found.map(Fixture).map(Node::from));
    }
    if let Ok(id) = id.parse::<GauntletId>() {
        let found = service::league_life::gauntlets::by_id(app, id).await?;
        return Ok(found.map(Gauntlet).map(Node::from));
    }
    if let Ok(id) = id.parse::<DisputeId>() {
        let found = service::games::disputes::by_id(app, signed_in()?, id).await?;
        return Ok(found.map(Dispute).map(Node::from));
    }
    if let Ok(id) = id.parse::<DraftId>() {
        let found = find(context, id).await?;
        return Ok(found.map(Draft::new).map(Node::from));
    }
    if let Ok(id) = id.parse::<PickId>() {
        let found = find(context, id).await?;
        return Ok(found.map(DraftPick).map(Node::from));
    }
    if let Ok(id) = id.parse::<NewsId>() {
        let found = find(context, id).await?;
        return Ok(found.map(NewsItem).map(Node::from));
    }
    Ok(None)
}
