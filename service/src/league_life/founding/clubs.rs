//! The teams that a franchise league is founded with: new clubs, or the real ones of its card set.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use domain::franchise::{MOST_TEAMS, Player};
use entity::{
    id::{TeamId, UserId},
    roster_move::Kind,
};
use serde::Deserialize;

use crate::{
    App, Code, Result,
    holdings::{
        cards, membership,
        rosters::{self, Franchise, Transaction},
        teams::{profiles, seats},
    },
    platform::{sql, text},
};

/// A real season has no cap, and room for everyone whom a club used.
pub(super) const REAL_SEASON: [(&str, &str); 8] = [
    ("deck.points_cap", ""),
    ("deck.min_pitchers", "5"),
    ("deck.min_starters", "0"),
    ("roster.reserve", "34"),
    ("roster.keepers", "26"),
    ("season.games_a_team", "162"),
    ("season.series_games", "3"),
    ("season.division_weeks", "15"),
];

/// A set's club with fewer players than this is no club, as where a sheet has mistyped one.
const FEWEST_PLAYERS_OF_A_CLUB: usize = 14;

#[derive(Deserialize)]
struct Names {
    /// The names of the divisions, for each number of them from two.
    divisions: Vec<Vec<String>>,
    /// Each has a name, an abbreviation, and its two colours.
    clubs: Vec<[String; 4]>,
    /// The real clubs by season and division.
    real: BTreeMap<String, BTreeMap<String, Vec<String>>>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../data/founding/clubs.toml"))
        .expect("a test founds a league with these names")
});

/// The division of the club with this index, where the divisions are filled one after another.
fn division_of(index: usize, teams: usize, divisions: usize) -> Option<String> {
    let names = NAMES
        .divisions
        .iter()
        .find(|names| names.len() == divisions)?;
    Some(names[index * divisions / teams].clone())
}

async fn add(
    franchise: &mut Franchise<'_>,
    name: String,
    division: Option<String>,
) -> Result<TeamId> {
    let team = membership::add_club(
        franchise.txn,
        &franchise.league,
        name,
        division,
        franchise.now,
    )
    .await?;
    Ok(franchise.teams.push_mut(team).id)
}

/// Adds the founder's team, and the computer's clubs.
pub(super) async fn add_new_clubs(
    franchise: &mut Franchise<'_>,
    founder: UserId,
    team_name: String,
    teams: usize,
    divisions: usize,
) -> Result<()> {
    let others = NAMES
        .clubs
        .iter()
        .filter(|[name, ..]| *name != team_name)
        .take(teams - 1);
    let own = add(
        franchise,
        team_name.clone(),
        division_of(0, teams, divisions),
    )
    .await?;
    seats::seat(franchise.txn, own, founder).await??;

    for (index, club) in (1..).zip(others) {
        let [name, abbreviation, primary_color, accent_color] = club.clone();
        let team = add(franchise, name, division_of(index, teams, divisions)).await?;
        profiles::edit(franchise.txn, team, |profile| {
            profile.abbreviation = Some(abbreviation);
            profile.primary_color = Some(primary_color);
            profile.accent_color = Some(accent_color);
        })
        .await?;
    }
    franchise.deal_picks().await
}

fn clubs_among(players: &[Player]) -> BTreeMap<&str, Vec<&Player>> {
    let mut clubs = BTreeMap::<_, Vec<_>>::new();
    for player in players {
        clubs
            .entry(player.main_card().club.as_str())
            .or_default()
            .push(player);
    }
    clubs.retain(|name, players| !name.is_empty() && players.len() >= FEWEST_PLAYERS_OF_A_CLUB);
    clubs
}

/// The clubs that a real season of this set would have, by name.
pub async fn real_clubs(app: &App, set: entity::id::CardSetId) -> Result<Vec<String>> {
    let clubs =
        "SELECT card ->> 'club' FROM card_templates WHERE set_id = $1 AND card ->> 'club' <> ''
        GROUP BY 1 HAVING count(DISTINCT card ->> 'player') >= $2 ORDER BY 1 LIMIT $3";
    let values = [
        set.into(),
        (FEWEST_PLAYERS_OF_A_CLUB as i64).into(),
        (MOST_TEAMS as i64).into(),
    ];
    sql::column(&app.db, clubs, values).await
}

/// Adds each club of the league's set with its own players. The founder gets `own_club`, or the first.
pub(super) async fn add_real_clubs(
    franchise: &mut Franchise<'_>,
    founder: UserId,
    own_club: Option<&str>,
    divisions: usize,
) -> Result<()> {
    let set = franchise.set.clone();
    let clubs = clubs_among(set.players());
    if !(2..=MOST_TEAMS).contains(&clubs.len()) {
        let message = format!(
            "A real season needs a set with 2 to {MOST_TEAMS} whole clubs, and this has {}.",
            clubs.len()
        );
        return Err(Code::CardSetUnfit.at("start", message).into());
    }
    let is_wanted =
        |name: &&str| own_club.is_none_or(|own| text::searchable(own) == text::searchable(name));
    let own_club =
        clubs.keys().copied().find(is_wanted).ok_or_else(|| {
            Code::TeamNotFound.at("teamName", "The set has no club of this name.")
        })?;
    let real_divisions = real_divisions(franchise, &clubs.keys().copied().collect()).await?;

    for (index, (&name, players)) in clubs.iter().enumerate() {
        let division = match real_divisions {
            Some(real) => real
                .iter()
                .find(|(_, members)| members.iter().any(|member| member == name))
                .map(|(division, _)| division.clone()),
            None => division_of(index, clubs.len(), divisions),
        };
        let team = add(franchise, text::name("start", name)?, division).await?;
        for player in players {
            franchise
                .sign(player, Transaction::new(Kind::Assigned, team))
                .await?;
        }
        if name == own_club {
            seats::seat(franchise.txn, team, founder).await??;
        }
    }
    franchise.skip_first_draft().await?;
    franchise.deal_picks().await?;
    for team in franchise.team_ids() {
        lend_what_is_missing(franchise, team).await?;
        franchise.mend(team).await?;
    }
    for team in franchise.team_ids() {
        franchise.require_legal(team, "start").await?;
    }
    Ok(())
}

/// The real divisions of the set's season, if they are known and hold just these clubs.
async fn real_divisions(
    franchise: &Franchise<'_>,
    clubs: &BTreeSet<&str>,
) -> Result<Option<&'static BTreeMap<String, Vec<String>>>> {
    let set = cards::find_set_by_slug(franchise.txn, &franchise.league.rules.card_set).await?;
    let real = set.and_then(|set| NAMES.real.get(&set.season.to_string()));
    Ok(real.filter(|real| {
        real.values()
            .flatten()
            .map(String::as_str)
            .collect::<BTreeSet<_>>()
            == *clubs
    }))
}

/// A player is listed with one club, so another that he played for may lack his position.
///
/// It gets the cheapest man for it whom some club can spare.
async fn lend_what_is_missing(franchise: &Franchise<'_>, team: TeamId) -> Result<()> {
    let limits = franchise.limits();
    loop {
        let own = franchise.roster(team).await?;
        let needs = limits.needs(&own.fit()).len();
        if needs == 0 {
            return Ok(());
        }
        let rosters = rosters::read_rosters(franchise.txn, &franchise.team_ids()).await?;
        let mut others: Vec<_> = rosters
            .iter()
            .filter(|roster| roster.team != team)
            .flat_map(|roster| roster.players.iter().map(move |held| (roster, held)))
            .collect();
        others.sort_by_key(|(_, held)| held.card.template.points);
        let spare = others.into_iter().find(|(roster, held)| {
            let mut rest = roster.fit();
            rest.retain(|player| player.id() != held.player.id());
            limits
                .needs(&[own.fit(), vec![&held.player]].concat())
                .len()
                < needs
                && limits.needs(&rest).is_empty()
        });
        match spare {
            Some((roster, held)) => {
                franchise
                    .transfer(held, roster.team, team, Kind::Moved)
                    .await?
            }
            None => return Ok(()),
        }
    }
}
