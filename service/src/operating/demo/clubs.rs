//! The clubs and their users.

use entity::{
    demo_club,
    id::{DeckId, TeamId, UserId},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, TransactionTrait, Value,
};

use crate::{
    App, Error, Result,
    holdings::{
        decks,
        leagues::League,
        sign_up::{FirstTeam, NewUser, SignInMethod},
    },
    people::accounts::{self, Viewer},
    platform::sql::statement,
};

/// A team that the demo runs, with the user that it acts as.
pub(super) struct Club {
    pub team: TeamId,
    user: UserId,
    name: String,
}

impl Club {
    pub fn manager(&self) -> Viewer {
        Viewer::acted_for_by_server(self.user, self.team)
    }

    pub async fn deck(&self, app: &App) -> Result<DeckId> {
        let deck = decks::of_teams(app, &[self.team]).await?.pop();
        let deck = deck.ok_or_else(|| Error::internal(format!("{} has no deck", self.team)))?;
        Ok(deck.row.id)
    }
}

/// The demo's clubs in one league.
pub(super) struct Clubs {
    pub league: League,
    pub all: Vec<Club>,
}

impl Clubs {
    /// Loads the league's clubs, after founding whichever of `names` are missing.
    pub async fn load_or_found(app: &App, league: League, names: &[&str]) -> Result<Self> {
        let clubs = Self::load(app, league).await?;
        let mut missing = names.to_vec();
        missing.retain(|&name| clubs.all.iter().all(|club| club.name != name));
        for name in &missing {
            found_club(app, &clubs.league, name).await?;
        }
        if missing.is_empty() {
            Ok(clubs)
        } else {
            Self::load(app, clubs.league).await
        }
    }

    async fn load(app: &App, league: League) -> Result<Self> {
        let rows = demo_club::Entity::find()
            .filter(demo_club::Column::LeagueId.eq(league.id))
            .order_by_asc(demo_club::Column::Name)
            .all(&app.db)
            .await?;
        let all = rows
            .into_iter()
            .map(|row| Club {
                team: row.team_id,
                user: row.user_id,
                name: row.name,
            })
            .collect();
        Ok(Self { league, all })
    }

    pub fn get(&self, team: TeamId) -> Option<&Club> {
        self.all.iter().find(|club| club.team == team)
    }

    /// Their teams' ids, as a parameter.
    pub fn team_ids(&self) -> Vec<TeamId> {
        self.all.iter().map(|club| club.team).collect()
    }

    /// The ids of the clubs' teams, as a parameter of an SQL statement.
    pub fn teams(&self) -> Value {
        let ids: Vec<_> = self.all.iter().map(|club| club.team.0).collect();
        ids.into()
    }
}

/// Founds a club, always with a new user. If a person takes the username meanwhile, this fails, and the next round
/// picks another.
async fn found_club(app: &App, league: &League, name: &str) -> Result<()> {
    let mut username = name.to_lowercase().replace(' ', "-");
    if accounts::by_username(app, &username).await?.is_some() {
        username = format!("{username}-{:06x}", rand::random::<u32>() >> 8);
    }
    let team = FirstTeam {
        league: Some(league.rules.slug.clone()),
        name: Some(name.into()),
    };
    let newcomer = NewUser::prepare(app, username, Some(team), SignInMethod::Email).await?;

    let txn = app.db.begin().await?;
    let user = newcomer.admit(&txn).await?;
    let mark = "INSERT INTO demo_clubs (team_id, user_id, league_id, name)
        SELECT id, founder_id, league_id, name FROM teams WHERE founder_id = $1";
    txn.execute_raw(statement(mark, [user.id.into()])).await?;
    Ok(txn.commit().await?)
}
