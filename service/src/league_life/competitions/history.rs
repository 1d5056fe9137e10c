//! What is kept of a season when it ends: its awards and leaders, and each team's record and cards.

use std::collections::HashMap;

use domain::{
    competition::honours::{self, Honour},
    scoring::{Stat, Totals},
};
use entity::{
    competition::{self, Kind},
    id::{CardId, CompetitionId, LeagueId, TeamId},
    season_honour, season_roster,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, sea_query::Expr,
};

use super::Competition;
use crate::{
    App, Result,
    holdings::rosters,
    platform::sql::{self, statement},
};

/// The most entries in each list of all-time records.
const MOST_RECORDS: u64 = 10;

/// A card's stats in a season, and the team that it last played for.
#[derive(Clone, Copy)]
struct SeasonPlayer {
    card: CardId,
    team: TeamId,
}

impl Competition {
    pub(super) async fn keep_history(&self, txn: &DatabaseTransaction) -> Result<()> {
        if self.row.kind != Kind::Season {
            return Ok(());
        }
        let players = self.players(txn).await?;
        for (honour, winner, value) in honours::winners(&players) {
            let row = season_honour::Model {
                competition_id: self.row.id,
                honour: <&str>::from(honour).into(),
                team_id: winner.team,
                card_id: winner.card,
                value,
            };
            row.into_active_model().insert(txn).await?;
        }

        let mut cards = self.final_rosters(txn, &players).await?;
        for &team_id in &self.row.teams.0 {
            let card_ids = cards
                .remove(&team_id)
                .unwrap_or_default()
                .iter()
                .map(|card| card.0)
                .collect();
            let row = season_roster::Model {
                competition_id: self.row.id,
                team_id,
                wins: 0,
                losses: 0,
                card_ids,
            };
            row.into_active_model().insert(txn).await?;
        }
        self.keep_records(txn).await
    }

    /// Writes each team's wins and losses, which a later correction may change.
    pub(super) async fn keep_records(&self, txn: &DatabaseTransaction) -> Result<()> {
        let write = "UPDATE season_rosters SET wins = $3, losses = $4 WHERE competition_id = $1 AND team_id = $2";
        for line in self.standings() {
            let values = [
                self.row.id.into(),
                line.team.into(),
                (line.wins as i32).into(),
                (line.losses as i32).into(),
            ];
            sql::execute(txn, write, values).await?;
        }
        Ok(())
    }

    /// The totals of the schedule's games, for each card that played.
    async fn players(&self, txn: &DatabaseTransaction) -> Result<Vec<(SeasonPlayer, Totals)>> {
        let sums: Vec<_> = Stat::all()
            .map(|stat| format!("sum({0}) AS {0}", stat.name()))
            .collect();
        let query = format!(
            "SELECT card_id, (array_agg(team_id ORDER BY round DESC, number DESC))[1] AS team_id, {}
            FROM stat_lines JOIN fixtures USING (game_id)
            WHERE competition_id = $1 AND NOT is_playoff AND card_id IS NOT NULL GROUP BY card_id ORDER BY card_id",
            sums.join(", ")
        );
        let mut players = Vec::new();
        for row in txn
            .query_all_raw(statement(&query, [self.row.id.into()]))
            .await?
        {
            let player = SeasonPlayer {
                card: row.try_get("", "card_id")?,
                team: row.try_get("", "team_id")?,
            };
            let totals = Totals::try_from_fn(|stat| {
                row.try_get::<i64>("", stat.name()).map(i64::unsigned_abs)
            })?;
            players.push((player, totals));
        }
        Ok(players)
    }

    /// A franchise's whole rosters. A collecting team's decks are private, so it has the cards that played.
    async fn final_rosters(
        &self,
        txn: &DatabaseTransaction,
        players: &[(SeasonPlayer, Totals)],
    ) -> Result<HashMap<TeamId, Vec<CardId>>> {
        let mut cards = HashMap::<_, Vec<_>>::new();
        if entity::franchise::Entity::find_by_id(self.row.league_id)
            .one(txn)
            .await?
            .is_some()
        {
            for roster in rosters::read_rosters(txn, &self.row.teams.0).await? {
                cards.insert(
                    roster.team,
                    roster.players.iter().map(|held| held.card.row.id).collect(),
                );
            }
        } else {
            for (player, _) in players {
                cards.entry(player.team).or_default().push(player.card);
            }
        }
        Ok(cards)
    }
}

/// An honour, and who won it in which season.
pub struct HonourWon {
    pub honour: Honour,
    pub row: season_honour::Model,
}

fn in_order(rows: Vec<season_honour::Model>) -> Vec<HonourWon> {
    let won = |honour: Honour| {
        let row = rows.iter().find(|row| row.honour == <&str>::from(honour))?;
        Some(HonourWon {
            honour,
            row: row.clone(),
        })
    };
    Honour::ALL.into_iter().filter_map(won).collect()
}

/// A finished season's awards, and then its leaders.
pub async fn honours(app: &App, season: CompetitionId) -> Result<Vec<HonourWon>> {
    let rows =
        season_honour::Entity::find().filter(season_honour::Column::CompetitionId.eq(season));
    Ok(in_order(rows.all(&app.db).await?))
}

/// One team's record and cards at the end of a season.
pub async fn roster(
    app: &App,
    season: CompetitionId,
    team: TeamId,
) -> Result<Option<season_roster::Model>> {
    Ok(season_roster::Entity::find_by_id((season, team))
        .one(&app.db)
        .await?)
}

/// A league's all-time records.
pub struct Records {
    /// The best season that anyone has had, for each honour. Of two equal ones, it is the earlier.
    pub players: Vec<HonourWon>,
    /// The seasons with the most wins.
    pub teams: Vec<season_roster::Model>,
    /// The teams that have won the most seasons, with how many.
    pub titles: Vec<(TeamId, i64)>,
}

pub async fn records(app: &App, league: LeagueId) -> Result<Records> {
    let of_league = || {
        Expr::cust_with_values(
            "competition_id IN (SELECT id FROM competitions WHERE league_id = $1)",
            [league],
        )
    };
    let players = season_honour::Entity::find()
        .filter(of_league())
        .distinct_on([season_honour::Column::Honour])
        .order_by_asc(season_honour::Column::Honour)
        .order_by_desc(season_honour::Column::Value)
        .order_by_asc(season_honour::Column::CompetitionId);
    let teams = season_roster::Entity::find()
        .filter(of_league())
        .order_by_desc(season_roster::Column::Wins)
        .order_by_asc(season_roster::Column::Losses)
        .order_by_asc(season_roster::Column::CompetitionId)
        .order_by_asc(season_roster::Column::TeamId)
        .limit(MOST_RECORDS);
    let titles = competition::Entity::find()
        .filter(competition::Column::LeagueId.eq(league))
        .filter(competition::Column::Kind.eq(Kind::Season))
        .filter(competition::Column::ChampionId.is_not_null())
        .select_only()
        .column(competition::Column::ChampionId)
        .expr(Expr::cust("count(*)"))
        .group_by(competition::Column::ChampionId)
        .order_by_desc(Expr::cust("count(*)"))
        .order_by_asc(competition::Column::ChampionId)
        .limit(MOST_RECORDS);
    Ok(Records {
        players: in_order(players.all(&app.db).await?),
        teams: teams.all(&app.db).await?,
        titles: titles.into_tuple().all(&app.db).await?,
    })
}

/// The key of the most wins by a team, among the honours of [`records_before`].
pub(crate) const TEAM_WINS: &str = "team_wins";

/// The best value of each honour in the league's seasons before this one.
pub(crate) async fn records_before(
    app: &App,
    season: &competition::Model,
) -> Result<HashMap<String, f64>> {
    const BEST: &str = "SELECT honour, max(value) FROM (
            SELECT competition_id, honour, value FROM season_honours
            UNION ALL SELECT competition_id, $3, wins FROM season_rosters
        ) AS marks JOIN competitions ON id = competition_id
        WHERE league_id = $1 AND id < $2 GROUP BY honour";

    let values = [season.league_id.into(), season.id.into(), TEAM_WINS.into()];
    let rows = app.db.query_all_raw(statement(BEST, values)).await?;
    rows.iter()
        .map(|row| Ok(row.try_get_many_by_index()?))
        .collect()
}
