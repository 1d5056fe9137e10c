//! Works out, stores and reads a season's playoff odds.

use std::collections::HashMap;

use domain::{
    competition::{
        Division, Played, RaceLine,
        odds::{Matchups, Odds, Season, SeriesWins},
    },
    game::PerSide,
};
use entity::{
    competition::{Kind, Status},
    fixture,
    id::{CompetitionId, TeamId},
    season_odds::{Column, Entity, Model},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};

use crate::{
    App, Result, games::simulated::SimulatedSide, holdings::leagues,
    league_life::competitions::Competition, platform::sql,
};

/// Each team's odds in one season.
pub type OddsByTeam = HashMap<TeamId, Odds>;

/// The latest odds of these seasons. One that has had none worked out is left out.
pub async fn latest_odds(
    app: &App,
    seasons: &[CompetitionId],
) -> Result<Vec<(CompetitionId, OddsByTeam)>> {
    let rows = Entity::find()
        .filter(Column::CompetitionId.eq_any(seasons.iter().copied()))
        .all(&app.db)
        .await?;
    Ok(rows
        .into_iter()
        .map(|row| (row.competition_id, by_team(row)))
        .collect())
}

fn by_team(row: Model) -> OddsByTeam {
    let odds = row.playoffs.into_iter().zip(row.divisions).zip(row.titles);
    let odds = odds.map(|((playoffs, division), title)| Odds {
        playoffs,
        division,
        title,
    });
    row.team_ids.into_iter().map(TeamId).zip(odds).collect()
}

/// What a team won, as 1 or 0, if its season is over.
pub fn outcome(competition: &Competition, line: &RaceLine<TeamId>) -> Option<Odds> {
    let row = &competition.row;
    let team = line.standing.team;
    (row.status == Status::Completed).then(|| Odds {
        playoffs: row.seeds.0.contains(&team).into(),
        division: (line.division_place == 1).into(),
        title: (row.champion_id == Some(team)).into(),
    })
}

pub(super) async fn update(app: &App, competition: &Competition) -> Result<()> {
    let row = &competition.row;
    if row.kind != Kind::Season || row.status != Status::Active {
        return Ok(());
    }
    let basis = super::basis_of(competition)?;
    let stored = Entity::find_by_id(row.id).one(&app.db).await?;
    if stored.is_some_and(|stored| stored.basis == basis) {
        return Ok(());
    }

    let mut rules = leagues::get(&app.db, row.league_id).await?.rules;
    row.terms.own_rules.apply_to(&mut rules);
    let mut contenders = Vec::new();
    for &team in &row.teams.0 {
        let side = SimulatedSide::rested(app, team, row.terms.own_rules).await?;
        contenders.push(side.map(|side| side.contender()).transpose()?);
    }
    let season = season_of(competition);
    // The same results and decks give the same odds.
    let simulate = move || {
        season.odds(
            &Matchups::of(&contenders, &rules),
            &mut ChaCha8Rng::from_seed(basis),
        )
    };
    let odds = app.league_life.odds_cores.run(simulate).await?;

    let Some(txn) = super::lock_if_unchanged(app, competition).await? else {
        return Ok(());
    };
    let new = Model {
        competition_id: row.id,
        basis: basis.into(),
        team_ids: row.teams.0.iter().map(|team| team.0).collect(),
        playoffs: odds.iter().map(|odds| odds.playoffs).collect(),
        divisions: odds.iter().map(|odds| odds.division).collect(),
        titles: odds.iter().map(|odds| odds.title).collect(),
    };
    sql::upsert(&txn, new.into_active_model()).await?;
    Ok(txn.commit().await?)
}

/// The season with each team named by its index.
fn season_of(competition: &Competition) -> Season {
    let row = &competition.row;
    let indexes: HashMap<_, _> = row.teams.0.iter().copied().zip(0..).collect();
    let of_all = |teams: &[TeamId]| {
        teams
            .iter()
            .filter_map(|team| indexes.get(team).copied())
            .collect()
    };
    let sides = |game: &fixture::Model| {
        Some(PerSide {
            home: *indexes.get(&game.home_team_id)?,
            away: *indexes.get(&game.away_team_id)?,
        })
    };
    let played = |game: &fixture::Model| {
        let result = game.result?;
        Some(Played {
            teams: sides(game)?,
            runs: result.runs,
            winner: result.winner,
        })
    };

    let mut series_wins = SeriesWins::new();
    for (game, played) in competition
        .playoffs()
        .filter_map(|game| Some((game, played(game)?)))
    {
        *series_wins
            .entry((game.round as u16, played.teams[played.winner]))
            .or_default() += 1;
    }
    let divisions = row.terms.divisions.iter().map(|division| Division {
        name: division.name.clone(),
        teams: of_all(&division.teams),
    });
    Season {
        teams: indexes.len(),
        divisions: divisions.collect(),
        played: competition.schedule().filter_map(played).collect(),
        unplayed: competition
            .schedule()
            .filter(|game| game.result.is_none())
            .filter_map(sides)
            .collect(),
        playoff_teams: row.terms.playoff_teams.into(),
        seeds: of_all(&row.seeds.0),
        series_wins,
        elimination: row.terms.elimination,
        series_rules: row.terms.series_rules(),
    }
}
