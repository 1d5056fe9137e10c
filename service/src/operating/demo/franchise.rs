//! The demo's franchise league. It drafts and plays one whole year, and half of the next.
//!
//! From there its weeks go by the calendar, and visitors may take over its clubs.

use domain::league::LeagueKind;
use entity::{
    draft,
    id::{LeagueId, TeamId, UserId},
};
use sea_orm::TransactionTrait;

use crate::{
    App, Result,
    holdings::{
        league_versions::form::TypedSetting,
        membership,
        rosters::{self, Phase},
        sign_up::{NewUser, SignInMethod},
    },
    league_life::{
        competitions::{self, SeasonOpening, SimulateUntil},
        drafts,
        founding::{self, NewLeague, Start},
        franchises,
    },
    people::accounts::Viewer,
    platform::sql,
};

const NAME: &str = "Exhibition Franchise";

/// Nobody can register a name with a space, so no person has this one.
const COMMISSIONER: &str = "demo commissioner";

const TEAMS: i32 = 8;
const SETTINGS: [(&str, &str); 6] = [
    ("membership.admission", "open"),
    ("season.games_a_team", "16"),
    ("season.series_games", "2"),
    ("season.division_weeks", "1"),
    ("season.best_of", "3, 5"),
    ("draft.pick_seconds", "120"),
];

/// After its first year, a season is simulated as far as this week.
const MID_SEASON: i32 = 4;

/// Does the one thing that the league needs next. Jobs do the drafting and the playing.
pub(super) async fn take_next_step(app: &App) -> Result<()> {
    let viewer = Viewer::acted_for_by_server(commissioner(app).await?, TeamId::default());
    let own = "SELECT league_id FROM league_founders WHERE user_id = $1";
    let Some(league) = sql::column::<LeagueId>(&app.db, own, [viewer.user.into()])
        .await?
        .pop()
    else {
        return found(app, &viewer).await;
    };
    let Some(year) = rosters::years(app, &[league]).await?.pop() else {
        return Ok(());
    };
    let is_first_year = year.row.year == 1;

    match (year.phase(), year.draft, year.season) {
        (Phase::Draft, Some(draft), _) if draft.status == draft::Status::Pending => {
            hand_over_own_team(app, &viewer, league).await?;
            drafts::start(app, &viewer, draft.id).await?;
        }
        (Phase::Preseason, ..) => {
            let opening = SeasonOpening {
                league,
                ..SeasonOpening::default()
            };
            competitions::open_season(app, &viewer, opening, None).await?;
        }
        (Phase::Season, _, Some(season)) => {
            simulate(app, &viewer, season.id, is_first_year).await?
        }
        (Phase::Offseason, ..) => drop(franchises::roll_over(app, &viewer, league, None).await?),
        _ => {}
    }
    Ok(())
}

async fn commissioner(app: &App) -> Result<UserId> {
    let find = "SELECT id FROM users WHERE lower(username COLLATE \"C\") = $1";
    if let Some(user) = sql::column(&app.db, find, [COMMISSIONER.into()])
        .await?
        .pop()
    {
        return Ok(user);
    }
    let newcomer = NewUser::prepare(app, COMMISSIONER.into(), None, SignInMethod::Email).await?;
    let txn = app.db.begin().await?;
    let user = newcomer.admit(&txn).await?;
    txn.commit().await?;
    Ok(user.id)
}

async fn found(app: &App, viewer: &Viewer) -> Result<()> {
    let new = NewLeague {
        name: NAME.into(),
        kind: LeagueKind::Franchise,
        start: Start::NewTeams,
        teams: Some(TEAMS),
        divisions: Some(2),
        team_name: Some("Lighthouse Keepers".into()),
        settings: SETTINGS
            .map(|(key, value)| TypedSetting::new(key, value))
            .into(),
    };
    founding::found_beyond_limit(app, viewer, new)
        .await
        .map(drop)
}

/// A founder is given a team, and the demo's leaves it to the computer.
async fn hand_over_own_team(app: &App, viewer: &Viewer, league: LeagueId) -> Result<()> {
    let held = "SELECT team_id FROM team_managers WHERE user_id = $1";
    for team in sql::column(&app.db, held, [viewer.user.into()]).await? {
        membership::leave(app, &Viewer::acted_for_by_server(viewer.user, team), league).await?;
    }
    Ok(())
}

/// Asks for the whole of the first season, and for each week of a later one until its middle.
async fn simulate(
    app: &App,
    viewer: &Viewer,
    season: entity::id::CompetitionId,
    is_first_year: bool,
) -> Result<()> {
    let has_no_request_waiting = "SELECT FROM fixtures WHERE competition_id = $1 AND result IS NULL AND NOT is_playoff
        HAVING min(round) <= $2 AND min(round) > (SELECT coalesce(max(round), 0) FROM simulation_requests WHERE competition_id = $1 AND team_id IS NULL)";
    if sql::count(
        &app.db,
        has_no_request_waiting,
        [season.into(), MID_SEASON.into()],
    )
    .await?
        > 0
    {
        let until = if is_first_year {
            SimulateUntil::End
        } else {
            SimulateUntil::Week
        };
        competitions::request_simulation(app, viewer, season, Some(until)).await?;
    }
    Ok(())
}
