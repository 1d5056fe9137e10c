//! Standings and brackets.

use async_graphql::{ComplexObject, Context, Enum, SimpleObject};
use domain::competition::{self as rules, odds::Odds};
use entity::{
    competition::Status,
    id::{CompetitionId, TeamId},
};
use service::league_life::{competitions::Competition, race::outcome};

use super::{
    Fixture,
    terms::{BracketPart, HomePattern},
};
use crate::{
    fault::Result,
    schema::{
        context::nullable,
        cost,
        list::List,
        loaders::{OddsOf, find, load},
        teams::{Division, Team},
    },
};

/// A team's line in a season's standings.
#[derive(SimpleObject)]
#[graphql(complex)]
pub(in crate::schema) struct Standing {
    #[graphql(skip)]
    team: TeamId,
    #[graphql(skip)]
    odds: OddsSource,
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
    /// Its division in this season. Null if there are none.
    division: Option<Division>,
    /// Its place in its division, from 1. Without divisions, the same as `place`.
    division_place: usize,
    /// How far it trails the first team of its division.
    division_games_behind: f64,
    /// Its wins in a row, or its losses in a row as a negative number.
    streak: i32,
    /// Its wins in its last ten games.
    last_ten_wins: usize,
    /// Its losses in those games.
    last_ten_losses: usize,
    /// For the leader of a division, or of a season without any: its wins and its nearest rival's losses that together make it sure of first place. Null for other teams, and once it is sure.
    magic_number: Option<u32>,
    /// Whether it is sure of the playoffs, or without playoffs of the title. It is false wherever a tie could still decide.
    has_clinched: bool,
    /// Whether it is sure to miss them. Only a corrected result can take either mark back.
    is_eliminated: bool,
}

#[ComplexObject]
impl Standing {
    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.team).await?))
    }

    /// Its chances, which a job works out a moment after each result. Null until the season has started, and if it is called off.
    async fn odds(&self, context: &Context<'_>) -> Option<Result<PlayoffOdds>> {
        let odds = match self.odds {
            OddsSource::Known(odds) => Ok(odds),
            OddsSource::LatestOf(season) => {
                let latest = find(context, OddsOf(season)).await;
                latest.map(|latest| latest?.get(&self.team).copied())
            }
        };
        nullable(
            odds,
            |Odds {
                 playoffs,
                 division,
                 title,
             }| PlayoffOdds {
                playoffs,
                division,
                title,
            },
        )
    }
}

#[derive(Clone, Copy)]
enum OddsSource {
    Known(Option<Odds>),
    LatestOf(CompetitionId),
}

/// A team's chances from 0 to 1, from simulating the rest of the season with each team's deck. Each adds up to the places that there are.
#[derive(SimpleObject)]
struct PlayoffOdds {
    /// Of reaching the playoffs. 0 in a season that has none.
    playoffs: f64,
    /// Of winning its division, or of first place in a season that has none.
    division: f64,
    /// Of the title.
    title: f64,
}

impl Standing {
    pub fn of_team(competition: &Competition, team: TeamId) -> Option<Self> {
        Self::all(competition)
            .into_iter()
            .find(|line| line.team == team)
    }

    pub fn all(competition: &Competition) -> Vec<Self> {
        let table = competition.race();
        let divisions = &competition.row.terms.divisions;
        let lines = table.iter().enumerate().map(|(index, race)| {
            let line = race.standing;
            Self {
                team: line.team,
                odds: match competition.row.status {
                    Status::Active => OddsSource::LatestOf(competition.row.id),
                    _ => OddsSource::Known(outcome(competition, race)),
                },
                place: index + 1,
                wins: line.wins,
                losses: line.losses,
                percentage: line.percentage(),
                games_behind: line.games_behind(&table[0].standing),
                runs_for: line.runs_for,
                runs_against: line.runs_against,
                tie_break: line.tie_break.map(Into::into),
                division: race.division.map(|index| Division {
                    name: divisions[index].name.clone(),
                }),
                division_place: race.division_place,
                division_games_behind: race.division_games_behind,
                streak: race.streak,
                last_ten_wins: race.recent_wins,
                last_ten_losses: race.recent_losses,
                magic_number: race.magic_number,
                has_clinched: race.has_clinched,
                is_eliminated: race.is_eliminated,
            }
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
    /// Wins less losses, in each one's games within its own division.
    DivisionRecord,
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
    /// From 1, in the order of play. The last is the final.
    round: u16,
    /// From 1, down the round. In single elimination, the winners of 1 and 2 meet in the next round's 1.
    number: u16,
    /// The most games that it can take.
    best_of: u8,
    /// Where in the bracket it is.
    part: BracketPart,
    /// Which of its games the better seed hosts.
    home_pattern: HomePattern,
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
                part: series.part.into(),
                home_pattern: series.home_pattern.into(),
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
    /// From 1, which is the best.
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
