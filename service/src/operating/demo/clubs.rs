//! The clubs and their users.

use entity::id::{DeckId, TeamId, UserId};
use sea_orm::{ConnectionTrait, FromQueryResult, TransactionTrait, Value};

use crate::holdings::sign_up::{Newcomer, Proven};
use crate::{
    App, Error, Result,
    holdings::{decks, leagues::League, sign_up::FirstTeam},
    people::accounts::{self, Viewer},
    platform::sql::statement,
};

#[derive(FromQueryResult)]
pub(super) struct Club {
    pub team: TeamId,
    user: UserId,
    name: String,
}

impl Club {
    pub fn manager(&self) -> Viewer {
        Viewer::played_by_the_server(self.user, self.team)
    }

    pub async fn deck(&self, app: &App) -> Result<DeckId> {
        let deck = decks::of_teams(app, &[self.team]).await?.pop();
        Ok(deck
            .ok_or_else(|| Error::internal(format!("{} has no deck", self.team)))?
            .row
            .id)
    }
}

/// Those of one league.
pub(super) struct Clubs {
    pub league: League,
    pub all: Vec<Club>,
}

impl Clubs {
    /// Founds whichever of `names` are missing.
    pub async fn found(app: &App, league: League, names: &[&str]) -> Result<Self> {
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
        let all = r#"SELECT team_id AS team, user_id AS "user", name FROM demo_clubs WHERE league_id = $1 ORDER BY name"#;
        let all = Club::find_by_statement(statement(all, [league.id.into()]))
            .all(&app.db)
            .await?;
        Ok(Self { league, all })
    }

    pub fn get(&self, team: TeamId) -> Option<&Club> {
        self.all.iter().find(|club| club.team == team)
    }

    /// Their teams' ids, as a parameter.
    pub fn teams(&self) -> Value {
        self.all
            .iter()
            .map(|club| club.team.0)
            .collect::<Vec<_>>()
            .into()
    }
}

/// Always with a new user. If a person takes the username meanwhile, this fails, and the next round picks another.
async fn found_club(app: &App, league: &League, name: &str) -> Result<()> {
    let mut username = name.to_lowercase().replace(' ', "-");
    if accounts::by_username(app, &username).await?.is_some() {
        username = format!("{username}-{:06x}", rand::random::<u32>() >> 8);
    }
    let team = FirstTeam {
        league: Some(league.rules.slug.clone()),
        name: Some(name.into()),
    };
    let newcomer = Newcomer::prepare(app, username, Some(team), Proven::Email).await?;

    let txn = app.db.begin().await?;
    let user = newcomer.admit(&txn).await?;
    let mark = "INSERT INTO demo_clubs SELECT id, founder_id, league_id, name FROM teams WHERE founder_id = $1";
    txn.execute_raw(statement(mark, [user.id.into()])).await?;
    Ok(txn.commit().await?)
}
