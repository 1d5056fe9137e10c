//! Suggests names as they are typed, and finds what a command's name means.
//!
//! A suggestion's value is an id. A user may also send what they typed, which must then fit one name alone.

use std::collections::{HashMap, HashSet};

use entity::{
    card_template,
    id::{CardId, CardSetId, TeamId},
    team,
};
use formats::card_picture::skills;

use super::{Asker, Command, drafting, refusal, setup};
use crate::{
    App, Result,
    holdings::{
        cards::{self, Filter, Sort, SortField, TemplateList},
        leagues::League,
        rosters::{self, FreeAgentList},
        teams::{self, TeamSearch},
        upstream,
    },
    platform::{
        discord::{Arguments, Suggestion},
        paging::{Direction, PageRequest},
        text,
    },
};

const MOST_FOUND: i32 = 25;
const COMPUTER: &str = "The computer";

/// Whom a player's name is looked for among.
#[derive(Clone, Copy)]
pub(super) enum Pool {
    Everyone,
    FreeAgents,
}

pub(super) async fn suggest(
    asker: &Asker<'_>,
    command: Command,
    arguments: &Arguments<'_>,
) -> Result<Vec<Suggestion>> {
    let Some((option, typed)) = arguments.focused() else {
        return Ok(Vec::new());
    };
    if option == "league" {
        return setup::suggest_leagues(asker, typed).await;
    }
    let app = &asker.reader;
    let league = asker.league().await?;
    Ok(match option {
        "team" => find_teams(app, &league, typed)
            .await?
            .iter()
            .map(suggest_team)
            .collect(),
        "opponent" => {
            let viewer = asker.viewer()?;
            let teams = find_teams(app, &league, typed).await?;
            let others = teams.iter().filter(|team| !viewer.manages(team.id));
            let computer = contains(COMPUTER, typed).then(|| Suggestion {
                label: COMPUTER.into(),
                value: COMPUTER.into(),
            });
            others.map(suggest_team).chain(computer).collect()
        }
        "drop" => {
            let team = asker.team_in(&league).await?;
            let own = find_own_players(app, team.id, typed).await?;
            let suggest = |(card, name): (CardId, String)| Suggestion {
                label: name,
                value: card.to_string(),
            };
            own.into_iter().map(suggest).collect()
        }
        _ => {
            let pool = if command == Command::Player {
                Pool::Everyone
            } else {
                Pool::FreeAgents
            };
            let up_for_bids = match arguments.subcommand {
                Some("bid") => drafting::player_up_for_bids(app, &league).await?,
                _ => None,
            };
            let players = match up_for_bids {
                Some(player) => vec![player],
                None => find_players(app, &league, pool, typed).await?,
            };
            players.iter().map(suggest_player).collect()
        }
    })
}

fn suggest_team(team: &team::Model) -> Suggestion {
    Suggestion {
        label: team.name.clone(),
        value: team.id.to_string(),
    }
}

fn suggest_player(template: &card_template::Model) -> Suggestion {
    let card = &template.card.0;
    Suggestion {
        label: format!(
            "{} · {} pts · {} · {}",
            card.name,
            card.points,
            skills(card),
            card.club
        ),
        value: template.id.to_string(),
    }
}

/// Whether `typed` is part of `name`, whatever their letter case and accents.
pub(super) fn contains(name: &str, typed: &str) -> bool {
    text::searchable(name).contains(&text::searchable(typed))
}

/// The one of `found` that `typed` names: the only one, or else the only one with just that name.
pub(super) fn only<T>(
    mut found: Vec<T>,
    typed: &str,
    noun: &str,
    name: impl Fn(&T) -> &str,
) -> Result<T> {
    let is_exact = |item: &T| text::searchable(name(item)) == text::searchable(typed);
    if found.iter().any(is_exact) {
        found.retain(is_exact);
    }
    if found.len() > 1 {
        let names = text::few_names(&found.iter().map(name).collect::<Vec<_>>());
        let message = format!("“{typed}” fits {names}. Choose one from the list as you type.");
        return Err(refusal(message));
    }
    found
        .pop()
        .ok_or_else(|| refusal(format!("No {noun} is named “{typed}”.")))
}

async fn find_teams(app: &App, league: &League, typed: &str) -> Result<Vec<team::Model>> {
    let search = TeamSearch {
        league: league.id,
        part: typed.into(),
    };
    let page = search
        .page(app, &PageRequest::new(Some(MOST_FOUND), None)?)
        .await?;
    Ok(page.items.into_iter().map(|(_, team)| team).collect())
}

pub(super) async fn team(app: &App, league: &League, typed: &str) -> Result<team::Model> {
    let mut found = match typed.parse() {
        Ok(id) => teams::by_ids(app, &[id]).await?,
        Err(_) => find_teams(app, league, typed).await?,
    };
    found.retain(|team| team.league_id == league.id);
    only(found, typed, "team of this league", |team| &team.name)
}

/// The team to challenge, or `None` for the computer.
pub(super) async fn opponent(app: &App, league: &League, typed: &str) -> Result<Option<TeamId>> {
    if [COMPUTER, "computer"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(typed))
    {
        return Ok(None);
    }
    Ok(Some(team(app, league, typed).await?.id))
}

/// The names of these teams, as plain text.
pub(super) async fn of_teams(app: &App, ids: &[TeamId]) -> Result<HashMap<TeamId, String>> {
    let teams = teams::by_ids(app, ids).await?;
    Ok(teams.into_iter().map(|team| (team.id, team.name)).collect())
}

/// A league with a service of its own plays with that service's players.
async fn set_of(app: &App, league: &League) -> Result<CardSetId> {
    match cards::set_by_slug(app, &upstream::set_slug(league)).await? {
        Some(own) if league.rules.upstream.is_some() => Ok(own.id),
        _ => Ok(cards::set_of(app, league).await?.id),
    }
}

/// The dearest players whose names fit.
async fn find_players(
    app: &App,
    league: &League,
    pool: Pool,
    typed: &str,
) -> Result<Vec<card_template::Model>> {
    let templates = TemplateList {
        set: set_of(app, league).await?,
        filter: Filter {
            search: Some(typed.into()),
            ..Filter::default()
        },
        sort: Sort {
            field: SortField::Points,
            direction: Direction::Descending,
        },
    };
    let request = PageRequest::new(Some(MOST_FOUND), None)?;
    let page = match pool {
        Pool::Everyone => templates.page(app, &request).await?,
        Pool::FreeAgents => {
            let free_agents = FreeAgentList {
                league: league.id,
                templates,
                is_on_waivers: None,
            };
            free_agents
                .page(app, &request)
                .await?
                .map(|agent| agent.template)
        }
    };
    Ok(page
        .items
        .into_iter()
        .map(|(_, template)| template)
        .collect())
}

/// An id is taken whoever owns its player, so that the use case can say who does.
pub(super) async fn player(
    app: &App,
    league: &League,
    pool: Pool,
    typed: &str,
) -> Result<card_template::Model> {
    let mut found = match typed.parse() {
        Ok(id) => cards::templates(app, &[id]).await?,
        Err(_) => find_players(app, league, pool, typed).await?,
    };
    // A two-way player has two cards, and the dearer stands for him.
    let mut seen = HashSet::new();
    found.retain(|template| seen.insert(template.card.0.player.clone()));
    let noun = match pool {
        Pool::Everyone => "player",
        Pool::FreeAgents => "free agent",
    };
    only(found, typed, noun, |template| &template.card.0.name)
}

/// The cards of a franchise team's players whose names fit, each with the name.
async fn find_own_players(app: &App, team: TeamId, typed: &str) -> Result<Vec<(CardId, String)>> {
    let rosters = rosters::of_teams(app, &[team]).await?;
    let players = rosters.iter().flat_map(|roster| &roster.players);
    let players = players.map(|held| (held.card.row.id, held.player.name().to_owned()));
    Ok(players
        .filter(|(card, name)| contains(name, typed) || card.to_string() == typed)
        .collect())
}

pub(super) async fn own_player(app: &App, team: TeamId, typed: &str) -> Result<CardId> {
    let found = find_own_players(app, team, typed).await?;
    Ok(only(found, typed, "player of yours", |(_, name)| name)?.0)
}
