//! A user founds a league from a few answers, and is its commissioner.

mod clubs;

use std::str::FromStr;

use domain::{
    franchise::MOST_TEAMS,
    league::{LeagueKind, LeagueRules},
};
use entity::{
    commissioner,
    id::{LeagueId, TeamId},
    league, league_founder,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, TransactionTrait,
};
use serde::Serialize;

pub use clubs::real_clubs;

use crate::{
    App, Code, Error, Result,
    holdings::{
        cards,
        league_versions::{
            self,
            form::{self, TypedSetting},
        },
        leagues::{self, League, MOST_LEAGUES},
        membership::{Founding, links},
        rosters::Franchise,
    },
    people::{
        accounts::{self, Viewer},
        admin_log::Official,
        roles,
    },
    platform::{idempotency::Attempt, text},
};

const COLLECTING_FILE: &str = include_str!("../../../../data/leagues/dynasty.toml");
const FRANCHISE_FILE: &str = include_str!("../../../../data/founding/franchise.toml");

const USUAL_TEAMS: i32 = 16;
const MOST_DIVISIONS: i32 = 8;

/// Users cannot take the server's last places for leagues.
const KEPT_FOR_ADMINS: u64 = 10;

/// This leaves room in a slug for a number.
const LONGEST_SLUG_STEM: usize = 50;

/// How many leagues one user may found. With 0, only admins may, and they have no limit.
#[derive(Clone, Copy)]
pub struct LeaguesAUser(pub u16);

impl Default for LeaguesAUser {
    fn default() -> Self {
        Self(3)
    }
}

impl FromStr for LeaguesAUser {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Where a new league's teams and rosters come from.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Start {
    /// The founder has a team. In a franchise, the computer has the rest, and a draft waits.
    #[default]
    NewTeams,
    /// Each club of the card set has its own players, and there is no cap.
    RealClubs,
    /// There are no teams, since they are to be imported.
    Sheets,
}

/// A founder's answers. What is `None` has a default.
#[derive(Default, Serialize)]
pub struct NewLeague {
    pub name: String,
    pub kind: LeagueKind,
    pub start: Start,
    pub teams: Option<i32>,
    pub divisions: Option<i32>,
    /// With real clubs, this names the founder's.
    pub team_name: Option<String>,
    pub settings: Vec<TypedSetting>,
}

/// Whether anyone but an admin may found a league.
pub fn is_open_to_users(app: &App) -> bool {
    app.leagues_a_user.0 > 0
}

/// Whether the viewer may found another league.
pub async fn may_found(app: &App, viewer: &Viewer) -> Result<bool> {
    Ok(viewer.may_act()
        && obstacle(&app.db, viewer, app.leagues_a_user)
            .await?
            .is_none())
}

async fn obstacle(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    LeaguesAUser(most): LeaguesAUser,
) -> Result<Option<String>> {
    let founded =
        league_founder::Entity::find().filter(league_founder::Column::UserId.eq(viewer.user));
    if roles::is_admin(db, viewer).await? {
        return Ok(None);
    }
    if most == 0 {
        return Ok(Some(
            "On this server, only an admin can found a league.".into(),
        ));
    }
    if founded.count(db).await? >= most.into() {
        return Ok(Some(format!(
            "One user can found {} here.",
            text::counted(most, "league")
        )));
    }
    let is_full = league::Entity::find().count(db).await? >= MOST_LEAGUES - KEPT_FOR_ADMINS;
    Ok(is_full.then(|| "This server has no room for another league.".into()))
}

/// The rules that a new league has unless its founder changes them.
pub fn usual_rules(kind: LeagueKind, start: Start, teams: Option<i32>) -> Result<LeagueRules> {
    LeagueRules::parse(&usual_file(kind, start, teams)?).map_err(Error::internal)
}

fn usual_file(kind: LeagueKind, start: Start, teams: Option<i32>) -> Result<String> {
    let mut settings = vec![TypedSetting::new("membership.admission", "invitation")];
    let file = if kind == LeagueKind::Franchise {
        FRANCHISE_FILE
    } else {
        COLLECTING_FILE
    };
    if kind == LeagueKind::Franchise && start == Start::RealClubs {
        settings.extend(clubs::REAL_SEASON.map(|(key, value)| TypedSetting::new(key, value)));
    } else if kind == LeagueKind::Franchise {
        let half = teams.unwrap_or(USUAL_TEAMS) / 2;
        settings.push(TypedSetting::new("season.playoff_teams", half.clamp(2, 8)));
    }
    form::with_settings(
        file,
        &LeagueRules::parse(file).map_err(Error::internal)?,
        &settings,
    )
}

/// Founds a league with its teams, its commissioner and a link to join by, or none of them.
pub async fn found(
    app: &App,
    viewer: &Viewer,
    new: NewLeague,
    key: Option<&str>,
) -> Result<League> {
    found_within(app, viewer, new, key, app.leagues_a_user).await
}

/// Founds the demo's league, which the operator's limit is not meant for.
pub(crate) async fn found_beyond_limit(
    app: &App,
    viewer: &Viewer,
    new: NewLeague,
) -> Result<League> {
    found_within(app, viewer, new, None, LeaguesAUser(u16::MAX)).await
}

async fn found_within(
    app: &App,
    viewer: &Viewer,
    new: NewLeague,
    key: Option<&str>,
    limit: LeaguesAUser,
) -> Result<League> {
    let name = text::name("name", &new.name)?;
    let team_name = new
        .team_name
        .as_deref()
        .map(|name| text::name("teamName", name))
        .transpose()?;
    let (teams, divisions) = checked_size(&new)?;
    let usual = usual_file(new.kind, new.start, new.teams)?;
    let settings = [new.settings.as_slice(), &[TypedSetting::new("name", &name)]].concat();
    let source = form::with_settings(
        &usual,
        &LeagueRules::parse(&usual).map_err(Error::internal)?,
        &settings,
    )?;

    let txn = app.db.begin().await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "leagueFound",
        key,
        input: &new,
    };
    if let Some(Some(first)) = attempt
        .first_result(&txn, &None::<LeagueId>, app.clock.now())
        .await?
    {
        return leagues::get(&txn, first).await;
    }
    // Foundings take turns under this lock, so the count and the slug stay true.
    cards::lock_sets(&txn).await?;
    if let Some(obstacle) = obstacle(&txn, viewer, limit).await? {
        return Err(Code::LimitReached.at("", obstacle).into());
    }
    let source = with_free_slug(&txn, &source, &name).await?;
    let league = league_versions::create_within(app, &txn, Official::user(viewer), source).await?;
    attempt.settle(&txn, &Some(league.id)).await?;

    let founder = league_founder::Model {
        league_id: league.id,
        user_id: viewer.user,
    };
    founder.into_active_model().insert(&txn).await?;
    let role = commissioner::Model {
        league_id: league.id,
        user_id: viewer.user,
    };
    role.into_active_model().insert(&txn).await?;
    links::renew(&txn, league.id).await?;

    let username = accounts::get(&txn, viewer.user).await?.username;
    match (new.kind, new.start) {
        (_, Start::Sheets) => {}
        (LeagueKind::Collecting, _) => {
            let team = Founding::prepare_within(
                app,
                &txn,
                TeamId::generate(),
                league.clone(),
                team_name.unwrap_or(username),
            )
            .await?;
            team.found(&txn, viewer.user, app.clock.now()).await?;
        }
        (LeagueKind::Franchise, Start::NewTeams) => {
            let mut franchise = Franchise::lock(app, &txn, league.id).await?;
            clubs::add_new_clubs(
                &mut franchise,
                viewer.user,
                team_name.unwrap_or(username),
                teams,
                divisions,
            )
            .await?;
        }
        (LeagueKind::Franchise, Start::RealClubs) => {
            let mut franchise = Franchise::lock(app, &txn, league.id).await?;
            clubs::add_real_clubs(&mut franchise, viewer.user, team_name.as_deref(), divisions)
                .await?;
        }
    }
    txn.commit().await?;
    Ok(league)
}

/// Gives the numbers of teams and of divisions.
fn checked_size(new: &NewLeague) -> Result<(usize, usize)> {
    let teams = new.teams.unwrap_or(USUAL_TEAMS);
    let divisions = new.divisions.unwrap_or((teams / 4).clamp(1, 4));
    if new.kind == LeagueKind::Collecting && new.start == Start::RealClubs {
        return Err(Code::NotAFranchise
            .at(
                "start",
                "Only a franchise league can start with the real clubs.",
            )
            .into());
    }
    if !(2..=MOST_TEAMS as i32).contains(&teams) {
        return Err(Code::InvalidInput
            .at(
                "teams",
                format!("A league starts with 2 to {MOST_TEAMS} teams."),
            )
            .into());
    }
    let most = (teams / 2).min(MOST_DIVISIONS);
    if !(0..=most).contains(&divisions) {
        return Err(Code::InvalidInput
            .at(
                "divisions",
                format!(
                    "{teams} teams can have at most {}.",
                    text::counted(most, "division")
                ),
            )
            .into());
    }
    Ok((teams as usize, divisions as usize))
}

/// The file with a slug that comes from the league's name, and that no league has.
async fn with_free_slug(txn: &DatabaseTransaction, source: &str, name: &str) -> Result<String> {
    let plain = text::searchable(name);
    let words: Vec<_> = plain
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut stem = words.join("-");
    stem.truncate(LONGEST_SLUG_STEM);
    let stem = match stem.trim_end_matches('-') {
        "" => "league",
        stem => stem,
    };

    let mut slug = stem.to_owned();
    for number in 2.. {
        let taken = entity::league::Entity::find().filter(entity::league::Column::Slug.eq(&slug));
        if taken.count(txn).await? == 0 {
            break;
        }
        slug = format!("{stem}-{number}");
    }
    let mut file: toml_edit::DocumentMut = source.parse().map_err(Error::internal)?;
    file["slug"] = toml_edit::value(slug);
    Ok(file.to_string())
}
