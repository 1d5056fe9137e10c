//! Where a franchise league is in its year: the draft, the season, and then the rollover.

use chrono::{DateTime, Utc};
use domain::{franchise::draft as draft_rules, league::LeagueRules};
use entity::{
    competition::{self, Teams},
    draft::{self, Terms},
    draft_pick, franchise,
    game::SecretSeed,
    id::{DraftId, LeagueId, TeamId},
};
use rand::RngExt;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, sea_query::Expr,
};

use super::Franchise;
use crate::{App, Code, Error, Result, holdings::leagues::League, platform::sql};

/// A franchise league's present year.
#[derive(Clone)]
pub struct Year {
    pub row: franchise::Model,
    /// A league that began with its rosters has no draft in its first year.
    pub draft: Option<draft::Model>,
    /// This is `None` until the season is opened, and again if it is called off.
    pub season: Option<competition::Model>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Draft,
    Preseason,
    Season,
    Offseason,
}

impl Year {
    pub fn phase(&self) -> Phase {
        if self
            .draft_status()
            .is_some_and(|status| status != draft::Status::Completed)
        {
            return Phase::Draft;
        }
        match &self.season {
            None => Phase::Preseason,
            Some(season) if season.status == competition::Status::Completed => Phase::Offseason,
            Some(_) => Phase::Season,
        }
    }

    pub(crate) fn draft_status(&self) -> Option<draft::Status> {
        self.draft.as_ref().map(|draft| draft.status)
    }

    /// The terms of this year's draft. Until it starts, they follow the league's rules.
    pub(crate) fn terms(&self, rules: &LeagueRules) -> Terms {
        let fixed = self.draft.as_ref().and_then(|draft| draft.terms.clone());
        fixed.unwrap_or_else(|| Self::usual_terms(rules, self.row.year))
    }

    /// The terms that the draft of `year` would have if it started now.
    pub fn usual_terms(rules: &LeagueRules, year: i32) -> Terms {
        Terms {
            format: rules.draft.format,
            rounds: draft_rules::rounds(rules, year),
            budget: rules.draft.budget,
            drawn_among: Vec::new(),
        }
    }

    /// Whether the trade deadline has yet to pass.
    pub async fn are_trades_open(&self, app: &App, rules: &LeagueRules) -> Result<bool> {
        self.is_before_trade_deadline(&app.db, rules).await
    }

    pub(crate) async fn is_before_trade_deadline(
        &self,
        db: &impl ConnectionTrait,
        rules: &LeagueRules,
    ) -> Result<bool> {
        let week = i32::from(rules.moves.trade_deadline_week);
        let Some(season) = self.season.as_ref().filter(|_| week > 0) else {
            return Ok(true);
        };
        let still_to_play = "SELECT FROM fixtures WHERE competition_id = $1 AND NOT is_playoff AND round <= $2 AND result IS NULL";
        Ok(sql::count(db, still_to_play, [season.id.into(), week.into()]).await? > 0)
    }

    /// The share of the schedule that is still to be played. It is `None` until the draft is over.
    pub(crate) async fn season_left(&self, db: &impl ConnectionTrait) -> Result<Option<f64>> {
        let Some(season) = &self.season else {
            return Ok((self.phase() != Phase::Draft).then_some(1.0));
        };
        let share = "SELECT coalesce(avg((result IS NULL)::integer), 0)::float8 FROM fixtures WHERE competition_id = $1 AND NOT is_playoff";
        Ok(Some(sql::value(db, share, [season.id.into()]).await?))
    }
}

/// The present year of each of these leagues that is a franchise.
pub async fn years(app: &App, leagues: &[LeagueId]) -> Result<Vec<Year>> {
    let rows = franchise::Entity::find()
        .filter(franchise::Column::LeagueId.eq_any(leagues.iter().copied()));
    read(&app.db, rows.all(&app.db).await?).await
}

pub(super) async fn read(
    db: &impl ConnectionTrait,
    rows: Vec<franchise::Model>,
) -> Result<Vec<Year>> {
    let drafts = draft::Entity::find()
        .filter(draft::Column::LeagueId.eq_any(rows.iter().map(|row| row.league_id)))
        .filter(Expr::cust(
            "(league_id, year) IN (SELECT league_id, year FROM franchises)",
        ))
        .all(db)
        .await?;
    let seasons = competition::Entity::find()
        .filter(competition::Column::Id.eq_any(rows.iter().filter_map(|row| row.season_id)))
        .filter(competition::Column::Status.ne(competition::Status::Cancelled))
        .all(db)
        .await?;
    let year = |row: franchise::Model| Year {
        draft: drafts
            .iter()
            .find(|draft| draft.league_id == row.league_id)
            .cloned(),
        season: seasons
            .iter()
            .find(|season| season.league_id == row.league_id)
            .cloned(),
        row,
    };
    Ok(rows.into_iter().map(year).collect())
}

/// Starts a new franchise league's first year, with a draft that waits to start.
pub(crate) async fn open_franchise(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    now: DateTime<Utc>,
) -> Result<()> {
    let row = franchise::Model {
        league_id: league.id,
        year: 1,
        season_id: None,
        claims_at: league
            .rules
            .moves
            .next_claims_at(league.rules.calendar, now),
    };
    row.into_active_model().insert(txn).await?;
    Franchise::lock(app, txn, league.id)
        .await?
        .open_draft(Vec::new())
        .await
}

/// Brings a franchise in line with its new rules, and refuses those under which a team loses its legal deck.
pub(crate) async fn follow_rules(app: &App, txn: &DatabaseTransaction, old: &League) -> Result<()> {
    let mut franchise = Franchise::lock(app, txn, old.id).await?;
    let rules = &franchise.league.rules;
    let limits_have_changed = !rules.plays_like(&old.rules) || rules.roster != old.rules.roster;
    if rules.moves != old.rules.moves || rules.calendar != old.rules.calendar {
        franchise.schedule_claims().await?;
    }
    franchise.deal_picks().await?;
    if !limits_have_changed || franchise.year.phase() == Phase::Draft {
        return Ok(());
    }
    let old_limits = domain::franchise::RosterLimits::of(&old.rules);
    for team in franchise.team_ids() {
        let was_legal = old_limits
            .arrange(&franchise.roster(team).await?.fit(), None)
            .is_ok();
        if let Err(fault) = franchise.settle(team).await?
            && was_legal
        {
            return Err(franchise.illegal(team, &fault, "source").into());
        }
    }
    Ok(())
}

impl Franchise<'_> {
    async fn save_year(&self) -> Result<()> {
        self.year
            .row
            .clone()
            .into_active_model()
            .reset_all()
            .update(self.txn)
            .await?;
        Ok(())
    }

    /// Sets the time of the next claims.
    pub async fn schedule_claims(&mut self) -> Result<()> {
        let rules = &self.league.rules;
        self.year.row.claims_at = rules.moves.next_claims_at(rules.calendar, self.now);
        self.save_year().await
    }

    /// Begins the next year, with no draft yet.
    pub async fn begin_next_year(&mut self) -> Result<()> {
        self.year.row.year += 1;
        self.year.row.season_id = None;
        self.year.season = None;
        self.year.draft = None;
        self.save_year().await
    }

    /// Makes this year's draft, which waits to start. `order` is empty if it is still to be drawn.
    pub async fn open_draft(&mut self, order: Vec<TeamId>) -> Result<()> {
        let row = draft::Model {
            id: DraftId::generate(),
            league_id: self.league.id,
            year: self.year.row.year,
            status: draft::Status::Pending,
            terms: None,
            teams: Teams(order),
            seed: SecretSeed(self.app.rng().random::<[u8; 32]>().into()),
            sequence: 0,
            pick_number: None,
            clock_team_id: None,
            lot_template_id: None,
            deadline: None,
            paused_with_ms: None,
            created_at: self.now,
        };
        self.year.draft = Some(row.into_active_model().insert(self.txn).await?);
        self.deal_picks().await
    }

    /// Drops the first draft of a league whose teams have their rosters already.
    pub async fn skip_first_draft(&mut self) -> Result<()> {
        let is_first =
            |draft: &mut draft::Model| draft.year == 1 && draft.status == draft::Status::Pending;
        if let Some(draft) = self.year.draft.take_if(is_first) {
            let its_picks = draft_pick::Entity::delete_many()
                .filter(draft_pick::Column::LeagueId.eq(self.league.id))
                .filter(draft_pick::Column::Year.eq(draft.year));
            its_picks.exec(self.txn).await?;
            draft::Entity::delete_by_id(draft.id).exec(self.txn).await?;
        }
        Ok(())
    }

    /// Checks that a competition may begin. The year's first season of all its teams becomes its own.
    pub async fn admit_competition(&mut self, competition: &competition::Model) -> Result<()> {
        self.require_drafted()?;
        let mut faults = Vec::new();
        for roster in super::read_rosters(self.txn, &competition.teams.0).await? {
            if let Err(fault) = self.limits().arrange(&roster.fit(), None) {
                faults.push(self.illegal(roster.team, &fault, ""));
            }
        }
        Error::refuse_any(faults)?;

        let is_whole_season = competition.kind == competition::Kind::Season
            && competition.teams.0.len() == self.teams.len();
        if is_whole_season && self.year.phase() == Phase::Preseason {
            self.year.row.season_id = Some(competition.id);
            self.save_year().await?;
        }
        Ok(())
    }

    /// Refuses a second season in one year.
    pub fn require_no_season(&self) -> Result<()> {
        match &self.year.season {
            Some(season) => {
                let message = format!(
                    "This year has {}. Roll the league over once that has ended.",
                    season.name
                );
                Err(Code::WrongPhase.at("", message).into())
            }
            None => Ok(()),
        }
    }
}
