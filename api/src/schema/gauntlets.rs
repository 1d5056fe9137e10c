//! Gauntlets: runs with a drafted deck against the computer.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use domain::league::LeagueRules;
use entity::gauntlet;
use service::league_life::gauntlets;

use super::{
    cards::CardTemplate,
    context::{RequestContext, nullable, parse_id},
    cost,
    games::Game,
    list::List,
    loaders::{PublicGame, find, load, load_all},
    teams::Team,
};
use crate::fault::Result;

pub(crate) struct Gauntlet(pub gauntlet::Model);

/// A team's run with a drafted deck against ever stronger computer clubs. The team never owns these cards.
#[Object]
impl Gauntlet {
    /// The gauntlet's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// Where it stands.
    async fn status(&self) -> GauntletStatus {
        self.0.status.into()
    }

    /// The terms that it began with.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn rules(&self, context: &Context<'_>) -> Result<GauntletRules> {
        let league = gauntlets::league_of(context.app(), &self.0).await?;
        Ok(GauntletRules::of(&league.rules))
    }

    /// The cards drafted so far, in order.
    #[graphql(complexity = "cost::box_score(child_complexity)")]
    async fn picks(&self, context: &Context<'_>) -> Result<List<CardTemplate>> {
        let picks = load_all(context, &self.0.picks.0).await?;
        Ok(picks.into_iter().map(CardTemplate).collect())
    }

    /// The cards to pick the next one from. Empty unless it is DRAFTING.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn offer(&self, context: &Context<'_>) -> Result<List<CardTemplate>> {
        let offered = load_all(context, &self.0.offer.0).await?;
        Ok(offered.into_iter().map(CardTemplate).collect())
    }

    /// Games won.
    async fn wins(&self) -> i32 {
        self.0.wins
    }

    /// Games lost.
    async fn losses(&self) -> i32 {
        self.0.losses
    }

    /// The game that it is in. Null from a moment after that ends, when its result is counted.
    async fn game(&self, context: &Context<'_>) -> Option<Result<Game>> {
        nullable(find(context, PublicGame(self.0.game_id?)).await, Game)
    }

    /// All the coins that its next win would pay today, by the daily limit. A game in which a manager selects a result pays none. Null once it is over.
    #[graphql(complexity = "cost::read(cost::read(child_complexity))")]
    async fn next_win_coins(&self, context: &Context<'_>) -> Option<Result<i32>> {
        let found = gauntlets::next_win_coins(context.app(), &self.0).await;
        nullable(found, |coins| coins)
    }

    /// When it began.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// Where a gauntlet stands.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "gauntlet::Status")]
enum GauntletStatus {
    /// Its deck is being picked.
    Drafting,
    /// Its deck is whole.
    Playing,
    /// It reached the last win.
    Won,
    /// It lost too often.
    Lost,
    /// A manager ended it.
    Retired,
}

/// A league's terms for a gauntlet.
#[derive(SimpleObject)]
pub(super) struct GauntletRules {
    /// The cards that are drafted.
    picks: usize,
    /// So many wins end it.
    wins: u8,
    /// So do so many losses.
    losses: u8,
    /// The coins that it costs.
    entry_fee: u16,
    /// The coins for each win, on top of a game's usual rewards. The daily limit does not hold them back.
    win_coins: u16,
    /// The coins that any game usually pays its winner.
    usual_win_coins: i32,
    /// The coins that any game usually pays its loser.
    usual_loss_coins: u16,
    /// How many games against the computer pay those in a day, in a gauntlet or not.
    paid_games_a_day: u16,
}

impl GauntletRules {
    pub fn of(league: &LeagueRules) -> Self {
        Self {
            picks: domain::gauntlet::needs(league).count(),
            wins: league.gauntlet.wins,
            losses: league.gauntlet.losses,
            entry_fee: league.gauntlet.entry_fee,
            win_coins: league.gauntlet.win_coins,
            usual_win_coins: league.rewards.coins_for_a_win(),
            usual_loss_coins: league.rewards.coins,
            paid_games_a_day: league.rewards.games_a_day,
        }
    }
}

#[derive(Default)]
pub(super) struct GauntletMutation;

#[Object]
impl GauntletMutation {
    /// Pays the fee, and offers the first pick. A team is in one gauntlet at a time.
    async fn gauntlet_start(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GauntletStartInput,
    ) -> Result<GauntletStartPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let result = gauntlets::start_as_shown(app, viewer, team, input.confirmed_fee).await;
        GauntletStartPayload::of(result.map(Gauntlet))
    }

    /// Drafts one of the cards on offer. Repeating it changes nothing.
    async fn gauntlet_pick(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GauntletPickInput,
    ) -> Result<GauntletPickPayload> {
        let id = parse_id(&input.gauntlet_id);
        let template = parse_id(&input.template_id);
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = gauntlets::pick_as_shown(app, viewer, id, template, input.pick_number).await;
        GauntletPickPayload::of(result.map(Gauntlet))
    }

    /// Starts a gauntlet's next game, or gives the one that it is in.
    async fn gauntlet_play(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GauntletPlayInput,
    ) -> Result<GauntletPlayPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let gauntlet = parse_id(&input.gauntlet_id);
        let result = gauntlets::play(app, viewer, gauntlet).await;
        GauntletPlayPayload::of(result.map(Game))
    }

    /// Ends a gauntlet. The fee is not given back.
    async fn gauntlet_retire(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GauntletRetireInput,
    ) -> Result<GauntletRetirePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let gauntlet = parse_id(&input.gauntlet_id);
        let result = gauntlets::retire(app, viewer, gauntlet).await;
        GauntletRetirePayload::of(result.map(Gauntlet))
    }
}

/// Who enters.
#[derive(InputObject)]
struct GauntletStartInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// The fee that the manager was shown. Any other is refused with PRICE_CHANGED.
    confirmed_fee: Option<i32>,
}

/// A pick.
#[derive(InputObject)]
struct GauntletPickInput {
    /// The gauntlet.
    gauntlet_id: ID,
    /// One of its `offer`.
    template_id: ID,
    /// Which pick this is, from 1. If the draft is at any other, it is refused with STALE_PICK.
    pick_number: Option<i32>,
}

/// The gauntlet to play on in.
#[derive(InputObject)]
struct GauntletPlayInput {
    /// The gauntlet.
    gauntlet_id: ID,
}

/// The gauntlet to end.
#[derive(InputObject)]
struct GauntletRetireInput {
    /// The gauntlet.
    gauntlet_id: ID,
}

payload! {
    /// The result of `gauntletStart`.
    GauntletStartPayload {
        /// The new gauntlet.
        gauntlet: Gauntlet,
    }
}

payload! {
    /// The result of `gauntletPick`.
    GauntletPickPayload {
        /// The gauntlet.
        gauntlet: Gauntlet,
    }
}

payload! {
    /// The result of `gauntletPlay`.
    GauntletPlayPayload {
        /// The game, against the computer.
        game: Game,
    }
}

payload! {
    /// The result of `gauntletRetire`.
    GauntletRetirePayload {
        /// The gauntlet.
        gauntlet: Gauntlet,
    }
}
