//! Prediction pots, and the stakes on them.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use domain::pots::{self as rules, THRESHOLDS};
use entity::stake;
use service::{
    games::{EventRange, GameRecord},
    league_life::pots::{self, NewStake, Standing},
};

use super::{
    context::{RequestContext, parse_id},
    cost,
    list::List,
    loaders::{PotsOf, find, load},
};
use crate::fault::Result;

/// These fields are flattened into `Game`.
pub(super) struct GamePots<'a>(pub &'a GameRecord);

#[Object]
impl GamePots<'_> {
    /// Its four prediction pots, as full as it has made them so far. Empty unless it is scheduled, in a league that has them, and for some seconds after its lobby opens.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn pots(&self, context: &Context<'_>) -> Result<List<Pot>> {
        let record = self.0;
        if !record.row.terms.has_pots {
            return Ok(List::empty());
        }
        let Some(stored) = find(context, PotsOf(record.row.id)).await? else {
            return Ok(List::empty());
        };
        let events = load(context, EventRange::all(record)).await?;
        let league = load(context, record.row.league_id).await?;
        let standings = pots::standings(record, &league, &stored, &events);
        Ok(standings.map(Into::into).collect())
    }

    /// The stakes of the viewer's teams on it.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn viewer_stakes(&self, context: &Context<'_>) -> Result<List<Stake>> {
        if !self.0.row.terms.has_pots {
            return Ok(List::empty());
        }
        let Some(viewer) = context.viewer() else {
            return Ok(List::empty());
        };
        let stakes = pots::stakes_of(context.app(), self.0.row.id, &viewer.teams).await?;
        Ok(stakes.into_iter().map(Into::into).collect())
    }
}

/// A count of both sides together, on which spectators stake.
#[derive(SimpleObject)]
struct Pot {
    /// What it counts.
    kind: PotKind,
    /// How many count for stakes. It is never more than the game's dice would have given the starting lineups with no moves, so no manager can raise it. Those dice also finish a game that is conceded or forfeited.
    count: u16,
    /// How many the box score has.
    count_in_game: u16,
    /// The count that fills it.
    target: u16,
    /// Lowest first. A stake pays by the highest that is reached, and nothing if none is.
    thresholds: List<PotThreshold>,
    /// Whether it takes stakes. It closes at the first pitch.
    is_open: bool,
    /// Whether its multipliers are those that will be paid. They are worked out again, some seconds after the first pitch, for the cards that took the field.
    is_final: bool,
}

impl From<Standing> for Pot {
    fn from(standing: Standing) -> Self {
        let pot = standing.pot;
        let threshold = |place: usize| PotThreshold {
            percent: THRESHOLDS[place],
            count: pot.thresholds()[place],
            // Multipliers are kept in hundredths.
            multiplier: f64::from(pot.multipliers[place]) / 100.0,
            is_reached: pot.reached(standing.count) >= Some(place),
        };
        Self {
            kind: standing.kind.into(),
            count: standing.count,
            count_in_game: standing.count_in_game,
            target: pot.target,
            thresholds: (0..THRESHOLDS.len()).map(threshold).collect(),
            is_open: standing.is_open,
            is_final: standing.is_final,
        }
    }
}

/// A mark on a pot.
#[derive(SimpleObject)]
struct PotThreshold {
    /// Of the pot's target.
    percent: u16,
    /// The count that reaches it.
    count: u16,
    /// What each coin staked then gets back, the coin itself included.
    multiplier: f64,
    /// Whether the game has reached it.
    is_reached: bool,
}

/// A team's one stake on a pot.
#[derive(SimpleObject)]
pub(super) struct Stake {
    /// The team.
    team_id: ID,
    /// The pot.
    pot: PotKind,
    /// How it was made.
    bid: Bid,
    /// The coins put in.
    amount: i32,
    /// Where it stands.
    status: StakeStatus,
    /// The coins that came back. Null while it is HELD.
    payout: Option<i32>,
}

impl From<stake::Model> for Stake {
    fn from(row: stake::Model) -> Self {
        Self {
            team_id: row.team_id.into(),
            pot: row.pot.into(),
            bid: row.bid.into(),
            amount: row.amount,
            status: row.status.into(),
            payout: row.payout,
        }
    }
}

/// What a pot counts.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "stake::Pot")]
enum PotKind {
    /// Runs.
    Runs,
    /// Hits.
    Hits,
    /// Strikeouts.
    Strikeouts,
    /// Home runs.
    HomeRuns,
}

/// How much a team stakes.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "stake::Bid")]
enum Bid {
    /// Nothing. It is still the one stake on that pot.
    Fold,
    /// The league's `call`.
    Call,
    /// An `amount` above that.
    Raise,
    /// All that the team has, up to the league's `largestStake`.
    AllIn,
}

/// Where a stake stands.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "stake::Status")]
enum StakeStatus {
    /// Its game has yet to end.
    Held,
    /// The game had a winner, after at least one die was rolled.
    Settled,
    /// The game was called off, or given up before its first die.
    Refunded,
}

/// A league's terms for prediction pots.
#[derive(SimpleObject)]
pub(super) struct PotRules {
    /// The coins that a CALL stakes.
    pub call: u16,
    /// The most that a team can stake on one pot.
    pub largest_stake: u16,
}

#[derive(Default)]
pub(super) struct PotMutation;

#[Object]
impl PotMutation {
    /// Stakes a team's coins on a pot of a game that none of its managers is in. They are held until the game ends.
    async fn pot_stake(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PotStakeInput,
    ) -> Result<PotStakePayload> {
        let bid = match input.bid {
            Bid::Fold => rules::Bid::Fold,
            Bid::Call => rules::Bid::Call,
            Bid::Raise => rules::Bid::Raise(input.amount.unwrap_or(0)),
            Bid::AllIn => rules::Bid::AllIn,
        };
        let stake = NewStake {
            game: parse_id(&input.game_id),
            team: parse_id(&input.team_id),
            pot: input.pot.into(),
            bid,
            idempotency_key: input.idempotency_key,
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = pots::stake_as_shown(app, viewer, stake, input.confirmed_amount).await;
        PotStakePayload::of(result.map(Into::into))
    }
}

/// A stake.
#[derive(InputObject)]
struct PotStakeInput {
    /// A scheduled game that has yet to start.
    game_id: ID,
    /// A team of its league that the viewer manages.
    team_id: ID,
    /// The pot.
    pot: PotKind,
    /// How much.
    bid: Bid,
    /// The coins of a RAISE. Other bids ignore it.
    amount: Option<i32>,
    /// The coins that the manager was shown. If the bid comes to any other amount, it is refused with PRICE_CHANGED.
    confirmed_amount: Option<i32>,
    /// Makes a repeat give the first result.
    idempotency_key: Option<String>,
}

payload! {
    /// The result of `potStake`.
    PotStakePayload {
        /// The stake.
        stake: Stake,
    }
}
