//! A whole table of batting, pitching or fielding as a file.

use std::collections::HashMap;

use domain::scoring::{Stat, StatTable};
use entity::id::{CardId, TeamId, TemplateId};
use formats::export::{StatRow, stat_table};
use uuid::Uuid;

use super::{Group, Measure, Ranking, Scope, teams_played_for};
use crate::{
    App, Code, Result,
    holdings::{cards, leagues::League, teams},
};

const MOST_ROWS: usize = 10_000;

/// The table of a league's public games as CSV, with the busiest first.
pub async fn table_as_csv(
    app: &App,
    league: &League,
    table: StatTable,
    group: Group,
    scope: Scope,
) -> Result<Vec<u8>> {
    let busiest = match table {
        StatTable::Batting => Stat::PlateAppearances,
        StatTable::Pitching => Stat::OutsPitched,
        StatTable::Fielding => Stat::Putouts,
    };
    let scope = scope.for_leaders();
    let mut ranking = Ranking::new(Measure::Count(busiest), group, scope.clone());
    ranking.minimum = Some(0);
    ranking.table = Some(table);
    let leaders = ranking.first(app, MOST_ROWS as u64 + 1).await?;
    if leaders.len() > MOST_ROWS {
        let message = format!(
            "This table has more than {MOST_ROWS} rows. Ask for a season, a team, or `of=templates`."
        );
        return Err(Code::LimitReached.at("", message).into());
    }

    let subjects: Vec<_> = leaders.iter().map(|leader| leader.subject).collect();
    let mut names = names_of(app, group, &subjects).await?;
    let played_for = match group {
        Group::Card | Group::Template => teams_played_for(app, group, &subjects, &scope).await?,
        Group::Team | Group::League => HashMap::new(),
    };
    let team_ids: Vec<_> = played_for.values().flatten().map(|team| team.0).collect();
    let team_names = names_of(app, Group::Team, &team_ids).await?;

    let rows = leaders.iter().map(|leader| {
        let (id, name) = names.remove(&leader.subject).unwrap_or_default();
        let teams = played_for.get(&leader.subject).into_iter().flatten();
        let impact = if table == StatTable::Pitching {
            leader.stats.pitching_impact
        } else {
            leader.stats.batting_impact
        };
        StatRow {
            id,
            name,
            teams: teams
                .filter_map(|team| Some(team_names.get(&team.0)?.1.clone()))
                .collect(),
            games: leader.stats.games,
            totals: leader.stats.totals,
            win_probability_added: impact.win_probability_added,
        }
    });
    let rows: Vec<_> = rows.collect();
    let innings = league.rules.game.innings;
    app.export_cores
        .run(move || stat_table(table, &rows, innings))
        .await
}

/// The public id and the name of each subject.
async fn names_of(
    app: &App,
    group: Group,
    ids: &[Uuid],
) -> Result<HashMap<Uuid, (String, String)>> {
    Ok(match group {
        Group::Card => {
            let cards =
                cards::by_ids(app, &Vec::from_iter(ids.iter().copied().map(CardId))).await?;
            cards
                .iter()
                .map(|card| (card.row.id.0, (card.row.id.to_string(), card.name().into())))
                .collect()
        }
        Group::Template => {
            let templates =
                cards::templates(app, &Vec::from_iter(ids.iter().copied().map(TemplateId))).await?;
            templates
                .into_iter()
                .map(|row| (row.id.0, (row.id.to_string(), row.card.0.name)))
                .collect()
        }
        Group::Team | Group::League => {
            let teams =
                teams::by_ids(app, &Vec::from_iter(ids.iter().copied().map(TeamId))).await?;
            teams
                .into_iter()
                .map(|row| (row.id.0, (row.id.to_string(), row.name)))
                .collect()
        }
    })
}
