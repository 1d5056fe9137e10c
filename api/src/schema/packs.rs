//! Packs of cards: their odds, and buying and opening them.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use domain::economy::PackRules;
use entity::pack;
use service::economy::packs::{self, PackPurchase};

use super::{
    cards::{Card, Rarity},
    context::{RequestContext, parse_id},
    list::List,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct PackMutation;

#[Object]
impl PackMutation {
    /// Buys a sealed pack with the team's coins.
    async fn pack_buy(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PackBuyInput,
    ) -> Result<PackBuyPayload> {
        let purchase = PackPurchase {
            team: parse_id(&input.team_id),
            kind: input.kind.into(),
            confirmed_price: input.confirmed_price,
        };
        let key = input.idempotency_key.as_deref();
        let pack = packs::buy_as_quoted(context.app(), context.signed_in()?, purchase, key).await;
        PackBuyPayload::of(pack.map(Pack))
    }

    /// Puts a pack's cards into its team's collection. Opening it again shows the same cards.
    async fn pack_open(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PackOpenInput,
    ) -> Result<PackOpenPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let pack = parse_id(&input.pack_id);
        let cards = packs::open(app, viewer, pack).await;
        PackOpenPayload::of(cards.map(|cards| cards.into_iter().map(Card).collect()))
    }
}

/// The pack to buy.
#[derive(InputObject)]
struct PackBuyInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Which kind.
    kind: PackKind,
    /// The price that the buyer saw. Any other is refused with PRICE_CHANGED.
    confirmed_price: Option<i32>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// The pack to open.
#[derive(InputObject)]
struct PackOpenInput {
    /// A pack of one of the viewer's teams.
    pack_id: ID,
}

payload! {
    /// The result of `packBuy`.
    PackBuyPayload {
        /// The sealed pack.
        pack: Pack,
    }
}

payload! {
    /// The result of `packOpen`.
    PackOpenPayload {
        /// The cards. Null if the mutation was refused.
        cards: List<Card>,
    }
}

pub(super) struct Pack(pub pack::Model);

/// A pack of cards. Only its team's managers can see it.
#[Object]
impl Pack {
    /// The pack's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Which kind.
    async fn kind(&self) -> PackKind {
        self.0.kind.0.into()
    }

    /// How the team got it.
    async fn origin(&self) -> PackOrigin {
        self.0.origin.into()
    }

    /// When the team got it.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }

    /// When it was opened. Null while it is sealed.
    async fn opened_at(&self) -> Option<DateTime<Utc>> {
        self.0.opened_at
    }
}

/// A kind of pack that a league sells.
#[derive(SimpleObject)]
pub(super) struct PackOffer {
    /// The kind.
    kind: PackKind,
    /// In coins.
    price: u16,
    /// How many cards it holds.
    cards: u8,
    /// For each card of the pack. Within a rarity, every template is as likely.
    odds: List<RarityOdds>,
}

/// The chance of one rarity.
#[derive(SimpleObject)]
struct RarityOdds {
    /// The rarity.
    rarity: Rarity,
    /// From 0 to 1.
    chance: f64,
}

impl PackOffer {
    pub fn all(rules: PackRules) -> List<Self> {
        if !rules.enabled {
            return List::empty();
        }
        let offer = |kind: PackKind| {
            let offer = rules.offer(kind.into());
            let odds = domain::card::Rarity::ALL
                .into_iter()
                .map(|rarity| RarityOdds {
                    rarity: rarity.into(),
                    chance: offer.chance(rarity),
                });
            Self {
                kind,
                price: offer.price,
                cards: rules.cards,
                odds: odds.collect(),
            }
        };
        let kinds = [PackKind::Standard, PackKind::Premium];
        kinds.into_iter().map(offer).collect()
    }
}

/// A kind of pack. `League.packOffers` has their prices and odds.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::economy::PackKind")]
pub(super) enum PackKind {
    /// The cheaper one.
    Standard,
    /// With better odds.
    Premium,
}

/// How a team got a pack. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "pack::Origin")]
pub(super) enum PackOrigin {
    /// It was bought.
    Purchase,
    /// A manager gained a level.
    LevelUp,
    /// An admin gave it.
    Grant,
}
