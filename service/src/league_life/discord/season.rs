//! The commands that show how a league stands: its standings, scores and schedule.

use std::collections::HashMap;

use domain::competition::RaceLine;
use entity::{fixture, id::TeamId};

use super::{Asker, game_message, names, refusal};
use crate::{
    App, Result,
    games::{GameFilter, GameList, ResultList},
    holdings::{leagues::League, teams::RatingList},
    league_life::{
        competitions::{self, Competition, seasons},
        stats,
    },
    platform::{
        discord::{Arguments, RichText, code_block, escape, fit_lines, relative_time},
        paging::PageRequest,
        text::shortened,
    },
};

/// This leaves room for a heading within a message.
const ROOM: usize = 1750;
/// A row of a table then fits on a phone.
const NAME_WIDTH: usize = 16;
const MOST_GAMES: i32 = 10;
const MOST_FIXTURES: usize = 15;
const MOST_RATED: i32 = 30;

pub(super) async fn current_season(app: &App, league: &League) -> Result<Option<Competition>> {
    match seasons::of_leagues(app, &[league.id]).await?.pop() {
        Some(row) => Ok(Some(competitions::whole(app, row).await?)),
        None => Ok(None),
    }
}

/// The current season's standings. A league that has had no season shows its ratings.
pub(super) async fn standings(asker: &Asker<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let Some(season) = current_season(app, &league).await? else {
        return ratings(asker, &league).await;
    };
    let names = names::of_teams(app, &season.row.teams.0).await?;
    let mut race = season.race();
    race.sort_by_key(|line| (line.division, line.division_place));
    let mut rows = Vec::new();
    for division in race.chunk_by(|one, other| one.division == other.division) {
        let named = division[0]
            .division
            .and_then(|index| season.row.terms.divisions.get(index));
        let title = named.map_or("", |division| &division.name);
        rows.push(table_row(title, ["W", "L", "GB"].map(String::from)));
        rows.extend(division.iter().map(|line| standing_row(line, &names)));
    }
    let content = format!(
        "**{}**\n{}",
        escape(&season.row.name),
        code_block(&rows, ROOM)
    );
    let page = asker
        .app
        .site
        .page(&format!("competitions/{}", season.row.id));
    Ok(RichText::new(content).with_link("Full standings", page))
}

fn table_row(name: &str, [first, second, third]: [String; 3]) -> String {
    let name = shortened(name, NAME_WIDTH);
    let row = format!("{name:NAME_WIDTH$} {first:>4}{second:>4}{third:>5}");
    row.trim_end().into()
}

fn standing_row(line: &RaceLine<TeamId>, names: &HashMap<TeamId, String>) -> String {
    let standing = &line.standing;
    let behind = if line.division_games_behind > 0.0 {
        line.division_games_behind.to_string()
    } else {
        "-".into()
    };
    let name = names.get(&standing.team).map_or("", String::as_str);
    table_row(
        name,
        [
            standing.wins.to_string(),
            standing.losses.to_string(),
            behind,
        ],
    )
}

async fn ratings(asker: &Asker<'_>, league: &League) -> Result<RichText> {
    let request = PageRequest::new(Some(MOST_RATED), None)?;
    let teams = RatingList(league.id)
        .page(&asker.reader, &request)
        .await?
        .items;
    let row = |(_, team): &(String, entity::team::Model)| {
        table_row(
            &team.name,
            [team.rating.to_string(), String::new(), String::new()],
        )
    };
    let rows: Vec<_> = teams.iter().map(row).collect();
    let name = escape(&league.rules.name);
    let content = format!(
        "**{name}** has had no season, so these are its ratings.\n{}",
        code_block(&rows, ROOM)
    );
    Ok(RichText::new(content).with_link("Open the league", asker.page(league, "league")))
}

/// The public games in play, and the latest to have ended.
pub(super) async fn scores(asker: &Asker<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let request = PageRequest::new(Some(MOST_GAMES), None)?;
    let in_play = GameList::in_play(Some(league.id))
        .page(app, &request)
        .await?
        .items;
    let filter = GameFilter {
        league: Some(league.id),
        ..GameFilter::default()
    };
    let ended = ResultList(filter).page(app, &request).await?.items;
    let ids: Vec<_> = ended.iter().map(|(_, record)| record.row.id).collect();
    let results = stats::results(app, &ids).await?;

    let lines = in_play.iter().chain(&ended).filter_map(|(_, record)| {
        let official = results
            .iter()
            .find(|result| result.game_id == record.row.id);
        Some(game_message::score_line(
            record,
            record.play.as_ref()?,
            official,
        ))
    });
    let lines: Vec<_> = lines.collect();
    let content = if lines.is_empty() {
        format!(
            "No game has been played in {} yet.",
            escape(&league.rules.name)
        )
    } else {
        fit_lines(&lines, ROOM)
    };
    Ok(RichText::new(content).with_link("Watch", asker.page(&league, "watch")))
}

/// The next fixtures of the current season, of one team or of all.
pub(super) async fn schedule(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let app = &asker.reader;
    let league = asker.league().await?;
    let season = current_season(app, &league).await?;
    let season =
        season.ok_or_else(|| refusal(format!("{} has had no season yet.", league.rules.name)))?;
    let team = match arguments.text("team") {
        Some(typed) => Some(names::team(app, &league, typed).await?.id),
        None => None,
    };
    let names = names::of_teams(app, &season.row.teams.0).await?;
    let ahead = season
        .fixtures
        .iter()
        .filter(|fixture| fixture.result.is_none());
    let ahead = ahead.filter(|fixture| team.is_none_or(|team| fixture.has(team)));
    let lines: Vec<_> = ahead
        .take(MOST_FIXTURES)
        .map(|fixture| fixture_line(fixture, &names))
        .collect();
    let games = if lines.is_empty() {
        "No game is left to play.".into()
    } else {
        fit_lines(&lines, ROOM)
    };
    let content = format!("**{}**\n{games}", escape(&season.row.name));
    let page = asker
        .app
        .site
        .page(&format!("competitions/{}", season.row.id));
    Ok(RichText::new(content).with_link("Full schedule", page))
}

fn fixture_line(fixture: &fixture::Model, names: &HashMap<TeamId, String>) -> String {
    let name = |team| {
        names
            .get(&team)
            .map(|name| escape(name))
            .unwrap_or_default()
    };
    let stage = if fixture.is_playoff {
        format!("Playoffs, game {}", fixture.number)
    } else {
        format!("Round {}", fixture.round)
    };
    let due = fixture
        .deadline
        .map(|at| format!(", due {}", relative_time(at)));
    let away = name(fixture.away_team_id);
    let home = name(fixture.home_team_id);
    format!("{stage}: {away} at {home}{}", due.unwrap_or_default())
}
