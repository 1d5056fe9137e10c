//! Leagues and their rules.

mod commissioner;
mod founding;
mod import;
mod membership;
mod play_rules;
mod settings;
mod upstream;
mod versions;

use async_graphql::{Context, Enum, ID, MergedObject, Object, SimpleObject};
pub(super) use founding::{FoundingMutation, FoundingQuery};
pub(super) use play_rules::GameRules;
use play_rules::{DeckRules, RestRules};
use service::{
    games::GameList,
    holdings::{
        cards, leagues,
        teams::{self, TeamList, TeamSearch},
    },
};

use super::{
    cards::CardSet,
    competitions::LeagueCompetitions,
    connection::Connection,
    context::{RequestContext, nullable},
    cost,
    feats::HandPay,
    games::{Game, GameMode, LeagueRoll, TimeControl},
    inbox::WebhookStatus,
    list::List,
    market::LeagueEconomy,
    pots::PotRules,
    stats::LeagueStats,
    teams::Team,
};
use crate::fault::Result;

#[derive(Default, MergedObject)]
pub(super) struct LeagueMutation(
    versions::RulesMutation,
    membership::MembershipMutation,
    import::LeagueImportMutation,
    upstream::UpstreamMutation,
);

#[derive(Default)]
pub(super) struct LeagueQuery;

#[Object]
impl LeagueQuery {
    /// The server's leagues, by slug. At most 100.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn leagues(&self, context: &Context<'_>) -> Result<List<League>> {
        let leagues = leagues::all(context.app()).await?;
        Ok(leagues.into_iter().map(League).collect())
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

    /// How its teams come by their players.
    async fn kind(&self) -> founding::LeagueKind {
        self.0.rules.kind.into()
    }

    /// Its main rules, each with its explanation, for a form or a page of rules.
    #[graphql(complexity = "cost::search(cost::list(child_complexity))")]
    async fn settings(&self, context: &Context<'_>) -> Result<List<settings::LeagueSettingGroup>> {
        settings::LeagueSettingGroup::list(context, &self.0.rules, Some(self.0.id)).await
    }

    #[graphql(flatten)]
    async fn franchise_fields(&self) -> super::franchises::LeagueFranchise<'_> {
        super::franchises::LeagueFranchise(&self.0)
    }

    #[graphql(flatten)]
    async fn integrations(&self) -> super::integrations::LeagueIntegrations {
        super::integrations::LeagueIntegrations(self.0.id)
    }

    /// How a front end should dress it.
    async fn theme(&self, context: &Context<'_>) -> LeagueTheme {
        let theme = &self.0.rules.theme;
        let logo = context.app().image_hosts.show(theme.logo.as_ref());
        LeagueTheme {
            primary_color: theme.primary_color.to_string(),
            accent_color: theme.accent_color.to_string(),
            logo_url: logo.map(Into::into),
        }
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
        self.0.rules.deck.into()
    }

    /// How its pitchers rest between the games of a season or tournament.
    async fn rest_rules(&self) -> RestRules {
        self.0.rules.rest.into()
    }

    /// The further rolls that its managers may call for in a game.
    async fn rolls(&self) -> List<LeagueRoll> {
        let rolls = self.0.rules.rolls.iter();
        rolls
            .map(|(name, dice)| LeagueRoll::new(name, dice))
            .collect()
    }

    /// How many copies its two recipes take.
    async fn crafting_rules(&self) -> CraftingRules {
        let rules = self.0.rules.crafting;
        CraftingRules {
            copies_for_one: rules.copies_for_one,
            copies_for_two: rules.copies_for_two,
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

    /// The IANA name of the zone by which its days and weeks go.
    async fn time_zone(&self) -> &str {
        self.0.rules.calendar.time_zone()
    }

    /// Its date in that zone, as YYYY-MM-DD.
    async fn today(&self, context: &Context<'_>) -> String {
        let now = context.app().clock.now();
        self.0.rules.calendar.day_of(now).to_string()
    }

    /// What each weekly hand pays, from the least. Empty if it has no feats.
    async fn hand_pay(&self) -> List<HandPay> {
        HandPay::list(self.0.rules.feats)
    }

    /// Null if it has no prediction pots.
    async fn pot_rules(&self) -> Option<PotRules> {
        let rules = self.0.rules.pots;
        rules.enabled.then_some(PotRules {
            call: rules.call,
            largest_stake: rules.largest_stake,
        })
    }

    /// The set that its cards come from.
    async fn card_set(&self, context: &Context<'_>) -> Result<CardSet> {
        Ok(CardSet(cards::set_of(context.app(), &self.0).await?))
    }

    #[graphql(flatten)]
    async fn economy(&self) -> LeagueEconomy<'_> {
        LeagueEconomy(&self.0)
    }

    #[graphql(flatten)]
    async fn league_stats(&self) -> LeagueStats<'_> {
        LeagueStats(&self.0)
    }

    #[graphql(flatten)]
    async fn site_fields(&self) -> super::site::LeagueSite<'_> {
        super::site::LeagueSite(&self.0)
    }

    #[graphql(flatten)]
    async fn membership(&self) -> membership::LeagueMembership<'_> {
        membership::LeagueMembership(&self.0)
    }

    #[graphql(flatten)]
    async fn commissioner_fields(&self) -> commissioner::LeagueCommissionerFields<'_> {
        commissioner::LeagueCommissionerFields(&self.0)
    }

    #[graphql(flatten)]
    async fn league_competitions(&self) -> LeagueCompetitions<'_> {
        LeagueCompetitions(&self.0)
    }

    /// Whether it has a Discord channel for notifications. Null for all but its commissioners.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn webhook_status(&self, context: &Context<'_>) -> Option<Result<WebhookStatus>> {
        let found = leagues::webhook::status(context.app(), context.viewer()?, self.0.id).await;
        nullable(found, Into::into)
    }

    /// What it does about managers who do not answer.
    async fn absence_rules(&self) -> AbsenceRules {
        let rules = self.0.rules.absence;
        AbsenceRules {
            on_expiry: rules.on_expiry.into(),
            live_expiries: rules.live_expiries,
            async_expiries: rules.async_expiries,
            return_seconds: rules.return_seconds,
        }
    }

    /// Whether win probability is null until a ranked game is over.
    async fn hides_ranked_advice(&self) -> bool {
        self.0.rules.ranked.hide_advice
    }

    /// Its public games that any of its teams may accept, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn open_games(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only games of this mode.")] mode: Option<GameMode>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Game>> {
        let list = GameList::open(self.0.id).only(None, mode.map(Into::into));
        page_of!(context, list, Game, first, after).await
    }

    /// Its teams that have this name, but for case, accents and spaces. Oldest first, and at most 10. A form can warn of them.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn teams_named(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Up to 60 characters.")] name: String,
    ) -> Result<List<Team>> {
        let teams = teams::named(context.app(), self.0.id, &name).await?;
        Ok(teams.into_iter().map(Team::new).collect())
    }

    /// Its teams, by name.
    #[graphql(complexity = "teams_cost(search.as_deref(), first, child_complexity)")]
    async fn teams(
        &self,
        context: &Context<'_>,
        #[graphql(
            desc = "Only those with this in their name or a manager's username, in any letter case."
        )]
        search: Option<String>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Team>> {
        match search {
            Some(part) => {
                let list = TeamSearch {
                    league: self.0.id,
                    part,
                };
                page_of!(context, list, Team::new, first, after).await
            }
            None => page_of!(context, TeamList(self.0.id), Team::new, first, after).await,
        }
    }
}

fn teams_cost(search: Option<&str>, first: Option<i32>, inside: usize) -> usize {
    match search {
        Some(_) => cost::USERNAME_SEARCH + cost::page(first, inside),
        None => cost::page(first, inside),
    }
}

/// A league's colours and logo.
#[derive(SimpleObject)]
struct LeagueTheme {
    /// For headers and other large areas, as `#rrggbb`.
    primary_color: String,
    /// For highlights, as `#rrggbb`.
    accent_color: String,
    /// Null if it has none, or if the operator does not allow its host.
    logo_url: Option<String>,
}

/// The copies of one card that a craft takes.
#[derive(SimpleObject)]
struct CraftingRules {
    /// For one rarity more: the THREE_COPIES recipe.
    copies_for_one: u8,
    /// For two more: the FIVE_COPIES recipe.
    copies_for_two: u8,
}

/// What a league does about managers who do not answer.
#[derive(SimpleObject)]
struct AbsenceRules {
    /// What happens when a side's time runs out.
    on_expiry: ExpiryPolicy,
    /// So many times in a row forfeit a game that is not ASYNC.
    live_expiries: u8,
    /// After so many in a row, the bench coach plays an ASYNC game until the manager returns.
    async_expiries: u8,
    /// How long a side that drops from a LIVE game has to return.
    return_seconds: u16,
}

/// What happens when a side's time runs out.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::clock::ExpiryPolicy")]
enum ExpiryPolicy {
    /// The AI decides for it.
    BenchCoach,
    /// It takes the plain choice, and its next die counts as a 1.
    PenaltyRoll,
    /// It loses the game.
    Forfeit,
}
