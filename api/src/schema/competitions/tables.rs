//! Standings and brackets.

use async_graphql::{ComplexObject, Context, Enum, SimpleObject};
use domain::competition as rules;
use entity::id::TeamId;
use service::league_life::competitions::Competition;

use super::Fixture;
use crate::{
    fault::Result,
    schema::{cost, list::List, loaders::load, teams::Team},
};

/// A team's line in a season's standings.
#[derive(SimpleObject)]
#[graphql(complex)]
pub(super) struct Standing {
    #[graphql(skip)]
    team: TeamId,
    /// From 1. No two teams share one.
    place: usize,
    /// Games won.
    wins: u32,
    /// Games lost.
    losses: u32,
    /// The share won, by which teams are ranked, and then by wins less losses. 0.5 before the first game.
    percentage: f64,
    /// How far it trails the first team. Never negative.
    games_behind: f64,
    /// Runs scored.
    runs_for: u32,
    /// Runs allowed.
    runs_against: u32,
    /// What puts it above the next team. Null unless the two are tied.
    tie_break: Option<TieBreak>,
}

#[ComplexObject]
impl Standing {
    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.team).await?))
    }
}

impl Standing {
    pub fn list(table: &[rules::Standing<TeamId>]) -> List<Self> {
        let lines = table.iter().enumerate().map(|(index, line)| Self {
            team: line.team,
            place: index + 1,
            wins: line.wins,
            losses: line.losses,
            percentage: line.percentage(),
            games_behind: line.games_behind(&table[0]),
            runs_for: line.runs_for,
            runs_against: line.runs_against,
            tie_break: line.tie_break.map(Into::into),
        });
        lines.collect()
    }
}

/// What parts teams with one percentage and the same wins less losses, in the order in which it is tried.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "rules::TieBreak")]
enum TieBreak {
    /// Wins less losses, in the games among all who are tied.
    HeadToHead,
    /// Runs scored less runs allowed.
    RunDifference,
    /// Runs scored.
    RunsScored,
    /// The order in which they were entered.
    Entry,
}

/// Two places in a bracket, and the games between them.
#[derive(SimpleObject)]
pub(super) struct Series {
    /// From 1. The last is the final.
    round: u16,
    /// From 1, down the round. The winners of 1 and 2 meet in the next round's 1.
    number: u16,
    /// The most games that it can take.
    best_of: u8,
    /// Whether its one team goes through without playing.
    is_bye: bool,
    /// The upper place. Null while the series before it is undecided.
    top: Option<SeriesSide>,
    /// The lower place. Null likewise, and in a bye.
    bottom: Option<SeriesSide>,
    /// Its games so far.
    #[graphql(complexity = "cost::list(child_complexity)")]
    fixtures: List<Fixture>,
}

impl Series {
    pub fn list(competition: &Competition) -> List<Self> {
        let series = |series: &rules::Series<TeamId>| {
            let side = |seed: rules::Seed<TeamId>| SeriesSide {
                team: seed.team,
                seed: seed.number,
                wins: seed.wins,
                has_won: series.winner() == Some(seed),
            };
            let [top, bottom] = series.seeds.map(|seed| seed.map(side));
            let games = competition.games_of(series);
            Self {
                round: series.round,
                number: series.number,
                best_of: series.best_of.games(),
                is_bye: series.is_bye(),
                top,
                bottom,
                fixtures: games.cloned().map(Fixture).collect(),
            }
        };
        competition.bracket().series().map(series).collect()
    }
}

/// A team in a series.
#[derive(SimpleObject)]
#[graphql(complex)]
struct SeriesSide {
    #[graphql(skip)]
    team: TeamId,
    /// From 1. The better seed is at home in the odd games.
    seed: usize,
    /// The games of this series that it has won.
    wins: u8,
    /// Whether it has won the series.
    has_won: bool,
}

#[ComplexObject]
impl SeriesSide {
    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.team).await?))
    }
}
