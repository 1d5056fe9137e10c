//! New teams. A user's main team in a league is the one that gets the starting coins, cards and
//! deck.

use chrono::{DateTime, Utc};
use domain::deck::draw_starter_pack;
use entity::{
    card::Origin,
    card_template,
    id::{CardId, LeagueId, TeamId, UserId},
    ledger_transfer::Reason,
    team, team_manager,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait,
    IntoActiveModel, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    holdings::{
        cards::{self, NewCard},
        decks,
        leagues::{self, League},
        ledger::{self, Party, Transfer},
        teams::{
            self, claims,
            seats::{self, MOST_TEAMS},
        },
    },
    people::accounts::Viewer,
    platform::{error::broken_constraint, idempotency::Attempt, sql, text},
};

pub struct NewTeam {
    pub league: String,
    pub name: String,
    pub idempotency_key: Option<String>,
}

/// Founds the viewer's main team in a league. A founder whose team was removed gets that one back,
/// under the new name.
pub async fn create_team(app: &App, viewer: &Viewer, input: NewTeam) -> Result<team::Model> {
    let id = TeamId::generate();
    let name = text::name("name", &input.name)?;
    let league = leagues::named(app, &input.league).await?;
    let founding = Founding::prepare(app, id, league, name).await?;

    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let removed = removed_team_of(&txn, viewer.user, founding.league.id).await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "teamCreate",
        key: input.idempotency_key.as_deref(),
        input: (&input.league, &input.name),
    };
    let outcome = removed.unwrap_or(id);
    if let Some(first) = attempt.first_result(&txn, &outcome, now).await? {
        let team = team::Entity::find_by_id(first).one(&txn).await?;
        return team.ok_or_else(|| Error::missing(first));
    }
    if viewer.teams.len() >= MOST_TEAMS {
        return Err(seats::too_many_teams().into());
    }
    if claims::has_claimed_in(&txn, viewer.user, founding.league.id).await? {
        let message = format!(
            "You have been given a team in {} already.",
            founding.league.rules.name
        );
        return Err(Code::TeamExists.at("league", message).into());
    }
    super::admit(&txn, viewer, &founding.league).await?;
    let team = match removed {
        Some(removed) => restore(&txn, removed, viewer.user, founding.name).await?,
        None => founding.found(&txn, viewer.user, now).await?,
    };
    txn.commit().await?;
    Ok(team)
}

fn new_row(id: TeamId, league: &League, name: String, now: DateTime<Utc>) -> team::Model {
    team::Model {
        id,
        league_id: league.id,
        founder_id: None,
        name,
        rating: league.rules.new_team.rating.into(),
        created_at: now,
        standing_orders: team::OrdersByMode::default(),
        upstream_id: None,
        is_brought_over: false,
        removed_at: None,
        merged_into_id: None,
    }
}

/// Makes a team that comes from a sheet or the league's own service. It has no managers, coins or
/// cards yet.
pub(crate) async fn bring_over(
    txn: &DatabaseTransaction,
    league: &League,
    name: String,
    upstream_id: Option<String>,
    now: DateTime<Utc>,
) -> Result<team::Model> {
    let team = team::Model {
        upstream_id,
        is_brought_over: true,
        ..new_row(TeamId::generate(), league, name, now)
    };
    let team = team.into_active_model().insert(txn).await?;
    ledger::open_team_account(txn, league.id, team.id).await?;
    Ok(team)
}

/// Makes a franchise team with its starting coins. The computer runs it until it has a manager.
pub(crate) async fn add_club(
    txn: &DatabaseTransaction,
    league: &League,
    name: String,
    division: Option<String>,
    now: DateTime<Utc>,
) -> Result<team::Model> {
    let team = new_row(TeamId::generate(), league, name, now)
        .into_active_model()
        .insert(txn)
        .await?;
    open_account(txn, league, team.id, now).await?;
    let hand_to_the_computer = |profile: &mut entity::team_profile::Model| {
        profile.is_autopilot = true;
        profile.division = division;
    };
    teams::profiles::edit(txn, team.id, hand_to_the_computer).await?;
    Ok(team)
}

async fn open_account(
    txn: &DatabaseTransaction,
    league: &League,
    team: TeamId,
    now: DateTime<Utc>,
) -> Result<()> {
    ledger::open_team_account(txn, league.id, team).await?;
    let starting_coins = Transfer {
        from: Party::Mint(league.id),
        to: Party::Team(team),
        amount: league.rules.new_team.coins.into(),
        reason: Reason::StartingCoins,
        subject: None,
    };
    starting_coins.post(txn, now).await
}

/// A team with its starter pack drawn, ready to be written.
pub(crate) struct Founding {
    id: TeamId,
    league: League,
    name: String,
    pack: Vec<card_template::Model>,
}

impl Founding {
    pub async fn prepare(app: &App, id: TeamId, league: League, name: String) -> Result<Self> {
        Self::prepare_within(app, &app.db, id, league, name).await
    }

    /// Does what [`Self::prepare`] does, on a connection that may be in a transaction.
    pub async fn prepare_within(
        app: &App,
        db: &impl ConnectionTrait,
        id: TeamId,
        league: League,
        name: String,
    ) -> Result<Self> {
        league.require_collecting(
            "A franchise league has no starter teams. Join it to take over one of its clubs.",
        )?;
        let set = cards::loaded_set(app, db, &league).await?;
        let pack = draw_starter_pack(&set.cards, league.rules.starter_pack, &mut app.rng())
            .map_err(Error::internal)?;
        Ok(Self {
            id,
            name,
            pack: pack
                .into_iter()
                .map(|card| set.template(card).clone())
                .collect(),
            league,
        })
    }

    /// Writes the team with its founder, coins, cards and deck.
    pub async fn found(
        self,
        txn: &DatabaseTransaction,
        founder: UserId,
        now: DateTime<Utc>,
    ) -> Result<team::Model> {
        let Self {
            id,
            league,
            name,
            pack,
        } = self;
        let team = team::Model {
            founder_id: Some(founder),
            ..new_row(id, &league, name, now)
        };
        let inserted = team.into_active_model().insert(txn).await;
        let team = inserted.map_err(|error| already_founded(error, &league))?;
        let manager = team_manager::Model {
            team_id: id,
            user_id: founder,
        };
        manager.into_active_model().insert(txn).await?;

        open_account(txn, &league, id, now).await?;

        let copies = pack.into_iter().map(|template| NewCard {
            is_tradeable: false,
            ..NewCard::of(CardId::generate(), template)
        });
        let cards = cards::issue(txn, id, Origin::StarterPack, copies.collect(), now).await?;
        decks::create_starter_deck(txn, id, &league, cards, now).await?;
        Ok(team)
    }
}

/// A constraint keeps each user to one main team in a league.
fn already_founded(error: DbErr, league: &League) -> Error {
    if broken_constraint(&error) != Some("teams_founder_key") {
        return error.into();
    }
    let message = format!("You have founded a team in {} already.", league.rules.name);
    Code::TeamExists.at("league", message).into()
}

/// The team that the user founded in the league, or the one that it was merged into, if that has
/// been removed.
async fn removed_team_of(
    db: &impl ConnectionTrait,
    founder: UserId,
    league: LeagueId,
) -> Result<Option<TeamId>> {
    let find = "SELECT heir.id FROM teams AS founded JOIN teams AS heir ON heir.id = coalesce(founded.merged_into_id, founded.id)
        WHERE founded.founder_id = $1 AND founded.league_id = $2 AND heir.removed_at IS NOT NULL";
    let mut found = sql::column(db, find, [founder.into(), league.into()]).await?;
    Ok(found.pop())
}

/// Puts a removed team back in its league under `name`, as it was left.
async fn restore(
    txn: &DatabaseTransaction,
    id: TeamId,
    founder: UserId,
    name: String,
) -> Result<team::Model> {
    let locked = teams::lock(txn, &[id]).await?.pop();
    let team = locked.filter(|team| team.removed_at.is_some());
    let team = team.ok_or_else(|| Error::Unavailable(format!("{id} has just been restored")))?;
    let restored = team::ActiveModel {
        removed_at: Set(None),
        name: Set(name),
        ..team.into_active_model()
    };
    let restored = restored.update(txn).await?;
    seats::seat(txn, id, founder).await??;
    Ok(restored)
}
