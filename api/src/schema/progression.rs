//! Achievements, a game's rewards, and a card's career.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use domain::progression::{self, Career, Shortfall};
use entity::game_reward;
use futures_util::{FutureExt, Stream, StreamExt};
use service::games::GameRecord;

use super::{
    context::{RequestContext, nullable, parse_id},
    games::{Game, Side},
    list::List,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct ProgressionQuery;

#[Object]
impl ProgressionQuery {
    /// Every achievement that can be earned, by key.
    async fn achievements(&self) -> List<Achievement> {
        let all = progression::achievements().iter();
        let all = all.map(|(key, achievement)| Achievement {
            key,
            name: &achievement.name,
            counter: achievement.counter.into(),
            needed: achievement.needed,
            xp: achievement.xp,
        });
        all.collect()
    }
}

#[derive(Default)]
pub(super) struct ProgressionSubscription;

#[async_graphql::Subscription]
impl ProgressionSubscription {
    /// The game, once, when its `rewards` have been paid or if they already are. A game that is called off sends nothing.
    async fn game_rewards(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Result<impl Stream<Item = Result<Game>> + use<>> {
        let app = context.app();
        let onlooker = context.onlooker(&share_code);
        let game = parse_id(&game_id);
        let paid = service::league_life::progression::await_rewards(app, onlooker, game).await?;
        let paid = paid.into_stream();
        Ok(paid.filter_map(|paid| async { nullable(paid, Game) }))
    }
}

/// Something that a user can earn.
#[derive(SimpleObject)]
struct Achievement {
    /// Such as `first_trade`.
    key: &'static str,
    /// Its name for people.
    name: &'static str,
    /// What it counts.
    counter: AchievementCounter,
    /// The count that earns it.
    needed: i32,
    /// What its holder may claim, once.
    xp: i32,
}

/// What one side got for a game.
#[derive(SimpleObject)]
pub(super) struct GameReward {
    /// The side.
    side: Side,
    /// To each of its managers who acted in the game.
    xp: i32,
    /// All that its team got, `gauntletCoins` included.
    coins: i32,
    /// The part of `coins` that a gauntlet paid for the win.
    gauntlet_coins: i32,
    /// What its rating gained or lost. 0 unless the game was ranked.
    rating_change: i32,
    /// Whether it got no XP or coins for the game itself, because it had been paid for enough games against this opponent that day.
    is_over_daily_limit: bool,
    /// Why it got less than is usual, as a sentence for its managers. Null if it did not.
    note: Option<&'static str>,
}

impl GameReward {
    pub fn list(game: &GameRecord, rows: &[game_reward::Model]) -> List<Self> {
        let rewards = domain::game::Side::BOTH.into_iter().filter_map(|side| {
            let team = game.team(side)?;
            let row = rows.iter().find(|row| row.team_id == team)?;
            Some(Self::new(side.into(), row))
        });
        rewards.collect()
    }

    fn new(side: Side, row: &game_reward::Model) -> Self {
        let shortfall = match &row.shortfall {
            Some(stored) => Some(stored.0),
            // Older rows say only whether they were over the limit.
            None if row.is_over_daily_limit => Some(Shortfall::DailyLimit),
            None => None,
        };
        Self {
            side,
            xp: row.xp,
            coins: row.coins,
            gauntlet_coins: row.gauntlet_coins,
            note: shortfall.map(Shortfall::explanation),
            rating_change: row.rating_change,
            is_over_daily_limit: row.is_over_daily_limit,
        }
    }
}

/// One copy's totals over its completed games, whoever owned it. Games in which a manager selected a result are left out.
#[derive(SimpleObject)]
pub(super) struct CardCareer {
    /// G.
    games: u32,
    /// AB.
    at_bats: u32,
    /// R.
    runs: u32,
    /// H.
    hits: u32,
    /// 2B.
    doubles: u32,
    /// 3B.
    triples: u32,
    /// HR.
    home_runs: u32,
    /// RBI.
    runs_batted_in: u32,
    /// BB.
    walks: u32,
    /// SO.
    strikeouts: u32,
    /// SB.
    stolen_bases: u32,
    /// Outs made while he pitched.
    outs_pitched: u32,
    /// H allowed.
    hits_allowed: u32,
    /// ER.
    earned_runs: u32,
    /// BB allowed.
    walks_allowed: u32,
    /// SO thrown.
    strikeouts_thrown: u32,
    /// W.
    wins: u32,
    /// L.
    losses: u32,
    /// SV.
    saves: u32,
}

impl From<Career> for CardCareer {
    fn from(career: Career) -> Self {
        Self {
            games: career.games,
            at_bats: career.at_bats,
            runs: career.runs,
            hits: career.hits,
            doubles: career.doubles,
            triples: career.triples,
            home_runs: career.home_runs,
            runs_batted_in: career.runs_batted_in,
            walks: career.walks,
            strikeouts: career.strikeouts,
            stolen_bases: career.stolen_bases,
            outs_pitched: career.outs_pitched,
            hits_allowed: career.hits_allowed,
            earned_runs: career.earned_runs,
            walks_allowed: career.walks_allowed,
            strikeouts_thrown: career.strikeouts_thrown,
            wins: career.wins,
            losses: career.losses,
            saves: career.saves,
        }
    }
}

/// What an achievement counts. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "progression::Counter")]
pub(super) enum AchievementCounter {
    /// Signing up.
    Logins,
    /// Completed trades, between teams that have had no grants.
    Trades,
    /// Crafts that gave XP.
    Crafts,
    /// Games that gave XP.
    Games,
    /// Wins among those.
    Wins,
    /// Home runs in those, under the server's own rules and cards.
    HomeRuns,
}
