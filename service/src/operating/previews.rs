//! What a chat shows for a link to a page. It tells only what anyone may see.

use domain::{
    commentary,
    game::{PerSide, Side},
};
use entity::{
    game::Status,
    id::{CardId, CompetitionId, GameId, TeamId, TemplateId},
};

use crate::{
    App, Result,
    games::{self, GameFilter, GameRecord},
    holdings::{cards, leagues, teams},
    league_life::{competitions, stats},
};

/// A page's title, and a line about it.
pub struct Preview {
    pub title: String,
    pub description: String,
}

/// The preview of the page of whatever has this `id`.
pub async fn of_id(app: &App, id: &str) -> Result<Option<Preview>> {
    if let Ok(id) = id.parse::<GameId>() {
        return match games::public(app, &[id]).await?.pop() {
            Some(record) => of_game(app, &record).await.map(Some),
            None => Ok(None),
        };
    }
    if let Ok(id) = id.parse::<TeamId>() {
        return of_team(app, id).await;
    }
    if let Ok(id) = id.parse::<CompetitionId>() {
        return of_competition(app, id).await;
    }
    let template = if let Ok(id) = id.parse::<TemplateId>() {
        cards::template(app, id).await?
    } else if let Ok(id) = id.parse::<CardId>() {
        cards::by_id(app, id).await?.map(|card| card.template)
    } else {
        None
    };
    Ok(template.map(|template| {
        let card = template.card.0;
        let club = if card.club.is_empty() {
            String::new()
        } else {
            format!("{} · ", card.club)
        };
        Preview {
            title: card.name,
            description: format!("{club}{} points", card.points),
        }
    }))
}

pub async fn of_league(app: &App, slug: &str) -> Result<Option<Preview>> {
    Ok(leagues::by_slug(app, slug).await?.map(|league| Preview {
        title: league.rules.name,
        description: "Scores, standings, leaders and news".into(),
    }))
}

async fn of_game(app: &App, record: &GameRecord) -> Result<Preview> {
    let league = leagues::get(&app.db, record.row.league_id)
        .await?
        .rules
        .name;
    let Some(game) = &record.play else {
        return Ok(Preview {
            title: games::names::of_game(&app.db, record).await?,
            description: league,
        });
    };
    let state = game.state();
    let official = stats::results(app, &[record.row.id]).await?.pop();
    let score = official.map_or(state.score(), |result| result.score());
    let sides = PerSide::from_fn(|side: Side| {
        format!("{} {}", game.setup().rosters[side].name(), score[side])
    });
    let stage = match record.row.status {
        Status::Completed => "Final".into(),
        Status::Abandoned => "Called off".into(),
        Status::Pending | Status::Active => format!(
            "{}, {} out",
            commentary::half_inning(state.half, state.inning),
            state.outs
        ),
    };
    Ok(Preview {
        title: format!("{} at {}", sides.away, sides.home),
        description: format!("{stage} · {league}"),
    })
}

async fn of_team(app: &App, id: TeamId) -> Result<Option<Preview>> {
    let Some(team) = teams::by_ids(app, &[id]).await?.pop() else {
        return Ok(None);
    };
    let season = competitions::seasons::of_teams(app, &[id])
        .await?
        .pop()
        .map(|(_, season)| season);
    let filter = match &season {
        Some(season) => stats::schedule_of(season),
        None => GameFilter::default(),
    };
    let record = stats::records(app, &[id.0], &filter)
        .await?
        .pop()
        .unwrap_or_default()
        .1;
    let place = match season {
        Some(season) => season.name,
        None => leagues::get(&app.db, team.league_id).await?.rules.name,
    };
    Ok(Some(Preview {
        title: team.name,
        description: format!("{}–{} in {place}", record.wins, record.losses),
    }))
}

async fn of_competition(app: &App, id: CompetitionId) -> Result<Option<Preview>> {
    let Some(row) = competitions::by_ids(app, &[id]).await?.pop() else {
        return Ok(None);
    };
    let league = leagues::get(&app.db, row.league_id).await?.rules.name;
    let description = match row.champion_id {
        Some(champion) => format!(
            "Won by {} · {league}",
            teams::get(&app.db, champion).await?.name
        ),
        None => format!("{} teams · {league}", row.teams.0.len()),
    };
    Ok(Some(Preview {
        title: row.name,
        description,
    }))
}
