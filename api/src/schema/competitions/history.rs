//! What is kept of a season when it ends, and a league's all-time records.

use async_graphql::{Context, Enum, Object, SimpleObject};
use entity::{
    id::{CardId, TeamId},
    season_roster,
};
use service::league_life::competitions::history::{HonourWon, Records};

use super::Competition;
use crate::{
    fault::Result,
    schema::{
        cards::Card,
        cost,
        list::List,
        loaders::{load, load_cards},
        teams::Team,
    },
};

pub(super) struct Honour(pub HonourWon);

/// An award or a lead that a player won in a season, by the games of its schedule.
#[Object]
impl Honour {
    /// What he won.
    async fn kind(&self) -> HonourKind {
        self.0.honour.into()
    }

    /// The season.
    async fn competition(&self, context: &Context<'_>) -> Result<Competition> {
        Ok(Competition::new(
            load(context, self.0.row.competition_id).await?,
        ))
    }

    /// His card. For his stats, give the season in its `filter`.
    async fn card(&self, context: &Context<'_>) -> Result<Card> {
        Ok(Card(load(context, self.0.row.card_id).await?))
    }

    /// The team that he last played for in it.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.row.team_id).await?))
    }

    /// The count, or for an award the runs, by which he won.
    async fn value(&self) -> f64 {
        self.0.row.value
    }
}

/// An award, or the lead in a count. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::competition::honours::Honour")]
enum HonourKind {
    /// The most runs added at bat and by steals, over an average hitter.
    BestHitter,
    /// The most runs saved over a spare pitcher, by one who started at least half his games.
    BestStarter,
    /// The same, by any other pitcher.
    BestReliever,
    /// Hits.
    MostHits,
    /// Home runs.
    MostHomeRuns,
    /// Runs batted in.
    MostRunsBattedIn,
    /// Stolen bases.
    MostStolenBases,
    /// Wins by a pitcher.
    MostWins,
    /// Strikeouts by a pitcher.
    MostStrikeouts,
    /// Saves.
    MostSaves,
}

pub(in crate::schema) struct TeamSeason(pub season_roster::Model);

/// One team as it ended a season.
#[Object]
impl TeamSeason {
    /// The season.
    async fn competition(&self, context: &Context<'_>) -> Result<Competition> {
        Ok(Competition::new(
            load(context, self.0.competition_id).await?,
        ))
    }

    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// Its wins in the schedule.
    async fn wins(&self) -> i32 {
        self.0.wins
    }

    /// Its losses in the schedule.
    async fn losses(&self) -> i32 {
        self.0.losses
    }

    /// A franchise team's whole roster. For a collecting team, the cards that played.
    #[graphql(complexity = "cost::page(Some(32), child_complexity)")]
    async fn cards(&self, context: &Context<'_>) -> Result<List<Card>> {
        let ids: Vec<_> = self.0.card_ids.iter().copied().map(CardId).collect();
        load_cards(context, &ids).await
    }
}

struct TitleCount {
    team: TeamId,
    titles: i64,
}

/// How many seasons a team has won.
#[Object]
impl TitleCount {
    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.team).await?))
    }

    /// At least 1.
    async fn titles(&self) -> i64 {
        self.titles
    }
}

/// A league's all-time records. For whole careers, see its `leaders`.
#[derive(SimpleObject)]
pub(super) struct LeagueRecords {
    /// The best season that any player has had, for each kind of honour.
    #[graphql(complexity = "cost::list(child_complexity)")]
    players: List<Honour>,
    /// The 10 seasons with the most wins.
    #[graphql(complexity = "cost::list(child_complexity)")]
    teams: List<TeamSeason>,
    /// The 10 teams with the most titles.
    #[graphql(complexity = "cost::list(child_complexity)")]
    titles: List<TitleCount>,
}

impl From<Records> for LeagueRecords {
    fn from(records: Records) -> Self {
        Self {
            players: records.players.into_iter().map(Honour).collect(),
            teams: records.teams.into_iter().map(TeamSeason).collect(),
            titles: records
                .titles
                .into_iter()
                .map(|(team, titles)| TitleCount { team, titles })
                .collect(),
        }
    }
}
