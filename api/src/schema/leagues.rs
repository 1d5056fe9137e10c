use async_graphql::{Context, ID, Object, SimpleObject};
use service::{cards, leagues, teams::TeamList};

use super::{
    cards::CardSet,
    context::{Request, nullable},
    cost,
    games::TimeControl,
    inbox::WebhookStatus,
    market::LeagueEconomy,
    teams::{Team, TeamConnection},
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct LeagueQuery;

#[Object]
impl LeagueQuery {
    /// The server's leagues, by slug. At most 100.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn leagues(&self, context: &Context<'_>) -> Result<Vec<League>> {
        Ok(leagues::all(context.app()).await?.into_iter().map(League).collect())
    }

    /// The league with this slug, or null if there is none.
    async fn league(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Such as `dynasty`.")] slug: String,
    ) -> Option<Result<League>> {
        nullable(leagues::by_slug(context.app(), &slug).await, League)
    }
}

pub(super) struct League(pub leagues::League);

/// A set of rules and cards, and the teams that play by them.
#[Object]
impl League {
    /// The league's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Its short, unique name.
    async fn slug(&self) -> &str {
        &self.0.rules.slug
    }

    /// Its name for people.
    async fn name(&self) -> &str {
        &self.0.rules.name
    }

    /// The number of the current version of its rules, from 1.
    async fn version(&self) -> i32 {
        self.0.version
    }

    /// How its games are played.
    async fn game_rules(&self) -> GameRules {
        self.0.rules.game.into()
    }

    /// What makes a deck legal.
    async fn deck_rules(&self) -> DeckRules {
        let deck = self.0.rules.deck;
        DeckRules {
            points_cap: deck.points_cap,
            max_cards: deck.max_cards,
            min_pitchers: deck.min_pitchers,
        }
    }

    /// The clock of a LIVE game that sets none.
    async fn live_clock(&self) -> TimeControl {
        self.0.rules.clock.live.into()
    }

    /// The clock of an ASYNC game that sets none.
    async fn async_clock(&self) -> TimeControl {
        self.0.rules.clock.correspondence.into()
    }

    /// The set that its cards come from.
    async fn card_set(&self, context: &Context<'_>) -> Result<CardSet> {
        Ok(CardSet(cards::set_of(context.app(), &self.0).await?))
    }

    #[graphql(flatten)]
    async fn economy(&self) -> LeagueEconomy<'_> {
        LeagueEconomy(&self.0)
    }

    /// Whether it has a Discord channel for notifications. Null for all but its commissioners.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn webhook_status(&self, context: &Context<'_>) -> Option<Result<WebhookStatus>> {
        nullable(
            leagues::webhook::status(context.app(), context.viewer()?, self.0.id).await,
            Into::into,
        )
    }

    /// Its teams, by name.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn teams(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<TeamConnection> {
        page_of!(TeamConnection, Team::new, context, TeamList(self.0.id), first, after)
    }
}

/// The settings that change play.
#[derive(SimpleObject)]
pub(super) struct GameRules {
    /// The length of a game without extra innings.
    innings: u16,
    /// Whether a DH bats in place of the pitcher.
    designated_hitter: bool,
    /// Whether each extra half starts with a man on second.
    extra_innings_runner: bool,
}

impl From<domain::league::GameRules> for GameRules {
    fn from(rules: domain::league::GameRules) -> Self {
        Self {
            innings: rules.innings,
            designated_hitter: rules.designated_hitter,
            extra_innings_runner: rules.extra_innings_runner,
        }
    }
}

/// A league's limits on a deck. Every deck also needs nine hitters.
#[derive(SimpleObject)]
struct DeckRules {
    /// The most points. Null if there is no cap.
    points_cap: Option<u32>,
    /// The most cards.
    max_cards: usize,
    /// The fewest pitchers.
    min_pitchers: usize,
}
