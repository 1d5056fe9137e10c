//! Daily feats, and the weekly hands that they make.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use domain::feats::{self as rules, Hand};
use entity::feat_week;
use service::league_life::feats::{self, WeekList};

use super::{
    connection::Connection,
    context::{RequestContext, nullable, parse_id},
    cost,
    list::List,
    loaders::load,
    teams::Team,
};
use crate::fault::Result;

/// These fields are flattened into `Team`. Only its managers see them, since feats tell of private games and trades.
pub(super) struct TeamFeats<'a>(pub &'a Team);

#[Object]
impl TeamFeats<'_> {
    /// This week's feats so far. Null unless the viewer manages it, and in a league without feats.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn feat_week(&self, context: &Context<'_>) -> Option<Result<FeatWeek>> {
        let team = self.0.if_managed(context)?;
        let league = match load(context, team.league_id).await {
            Ok(league) => league,
            Err(fault) => return Some(Err(fault)),
        };
        let week = feats::this_week(context.app(), team.id, &league).await;
        nullable(week, FeatWeek)
    }

    /// The weeks in which it has had a feat, newest first. Null unless the viewer manages it.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn feat_weeks(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<Connection<FeatWeek>>> {
        let weeks = WeekList(self.0.if_managed(context)?.id);
        Some(page_of!(context, weeks, FeatWeek, first, after).await)
    }
}

pub(crate) struct FeatWeek(feat_week::Model);

/// A team's feats from Monday to Sunday, in its league's time zone.
#[Object]
impl FeatWeek {
    /// Its first day, as YYYY-MM-DD.
    async fn monday(&self) -> String {
        self.0.monday.to_string()
    }

    /// When Sunday ends. It is paid a quarter of an hour later.
    async fn ends_at(&self) -> DateTime<Utc> {
        self.0.ends_at
    }

    /// Its seven days.
    async fn days(&self) -> List<FeatDay> {
        let days = self.0.monday.iter_days().zip(&self.0.days.0.0);
        let days = days.map(|(date, day)| FeatDay {
            date: date.to_string(),
            feat: day.feat.map(Into::into),
            done: day.done.iter().map(|&feat| feat.into()).collect(),
        });
        days.collect()
    }

    /// The best hand that its feats make. Null until they make one.
    async fn hand(&self) -> Option<WeeklyHand> {
        self.0.days.0.hand().map(Into::into)
    }

    /// What it paid. Null until it is paid.
    async fn coins(&self) -> Option<i32> {
        self.0.coins
    }
}

/// One day of a team's week.
#[derive(SimpleObject)]
struct FeatDay {
    /// The day, as YYYY-MM-DD.
    date: String,
    /// The one that counts: the first that was done, unless a manager chose another.
    feat: Option<Feat>,
    /// All that the team did that day.
    done: List<Feat>,
}

/// Something that a team can do each day. This is the order of a royal flush.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "rules::Feat")]
enum Feat {
    /// Win a game.
    Win,
    /// Hit a home run.
    HomeRun,
    /// Steal a base.
    StolenBase,
    /// Strike out ten batters in one game.
    TenStrikeouts,
    /// Complete a trade, or craft a card.
    TradeOrCraft,
}

/// What a week's feats make, from the least to the best.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "Hand")]
enum WeeklyHand {
    /// One feat twice.
    Pair,
    /// Two feats twice each.
    TwoPair,
    /// One feat three times.
    ThreeOfAKind,
    /// All five feats, on five days running.
    Straight,
    /// One feat three times, and another twice.
    FullHouse,
    /// One feat four times.
    FourOfAKind,
    /// One feat five times.
    Flush,
    /// One feat on five days running.
    StraightFlush,
    /// All five feats in their order, on five days running.
    RoyalFlush,
}

/// What a hand pays in a league.
#[derive(SimpleObject)]
pub(super) struct HandPay {
    /// The hand.
    hand: WeeklyHand,
    /// Its coins.
    coins: i32,
}

impl HandPay {
    pub fn list(rules: rules::FeatRules) -> List<Self> {
        if !rules.enabled {
            return List::empty();
        }
        let pay = |hand: Hand| Self {
            hand: hand.into(),
            coins: rules.pays(hand),
        };
        Hand::all().map(pay).collect()
    }
}

#[derive(Default)]
pub(super) struct FeatMutation;

#[Object]
impl FeatMutation {
    /// Makes another of the feats that a team has done today the one that counts.
    async fn feat_choose(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: FeatChooseInput,
    ) -> Result<FeatChoosePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let chosen = feats::choose(app, viewer, team, input.feat.into());
        FeatChoosePayload::of(chosen.await.map(FeatWeek))
    }
}

/// Today's feat.
#[derive(InputObject)]
struct FeatChooseInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// One that it has done today.
    feat: Feat,
}

payload! {
    /// The result of `featChoose`.
    FeatChoosePayload {
        /// The week afterwards.
        week: FeatWeek,
    }
}
