//! New teams. A user's main team in a league is the one that gets the starting coins, cards and deck.

use chrono::{DateTime, Utc};
use domain::deck::draw_starter_pack;
use entity::{
    card::Origin,
    card_template,
    id::{CardId, TeamId, UserId},
    ledger_transfer::Reason,
    team, team_manager,
};
use sea_orm::{
    ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, TransactionTrait,
};

use super::{
    claims, removal,
    seats::{self, MOST_TEAMS},
};
use crate::{
    App, Code, Error, Result,
    accounts::Viewer,
    cards::{self, NewCard},
    decks,
    error::broken_constraint,
    idempotency::Attempt,
    leagues::{self, League, membership},
    ledger::{self, Party, Transfer},
    text,
};

pub struct NewTeam {
    pub league: String,
    pub name: String,
    pub idempotency_key: Option<String>,
}

/// A founder whose team was removed gets that one back, under the new name.
pub async fn create(app: &App, viewer: &Viewer, input: NewTeam) -> Result<team::Model> {
    let id = TeamId::generate();
    let name = text::name("name", &input.name)?;
    let founding =
        Founding::prepare(app, id, leagues::named(app, &input.league).await?, name).await?;

    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let removed = removal::removed_team_of(&txn, viewer.user, founding.league.id).await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "teamCreate",
        key: input.idempotency_key.as_deref(),
        input: (&input.league, &input.name),
    };
    if let Some(first) = attempt
        .first_result(&txn, &removed.unwrap_or(id), now)
        .await?
    {
        return team::Entity::find_by_id(first)
            .one(&txn)
            .await?
            .ok_or_else(|| Error::internal(format!("{first} is missing")));
    }
    if viewer.teams.len() >= MOST_TEAMS {
        return Err(seats::too_many_teams().into());
    } else if claims::has_claimed_in(&txn, viewer.user, founding.league.id).await? {
        let message = format!(
            "You have been given a team in {} already.",
            founding.league.rules.name
        );
        return Err(Code::TeamExists.at("league", message).into());
    }
    membership::admit(&txn, viewer, &founding.league).await?;
    let team = match removed {
        Some(removed) => removal::restore(&txn, removed, viewer.user, founding.name).await?,
        None => founding.found(&txn, viewer.user, now).await?,
    };
    txn.commit().await?;
    Ok(team)
}

fn blank(id: TeamId, league: &League, name: String, now: DateTime<Utc>) -> team::Model {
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

/// A team from a sheet or the league's own service. It has no managers, coins or cards yet.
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
        ..blank(TeamId::generate(), league, name, now)
    };
    let team = team.into_active_model().insert(txn).await?;
    ledger::open_team_account(txn, league.id, team.id).await?;
    Ok(team)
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
        let set = cards::loaded_set(app, &app.db, &league).await?;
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
        let rules = league.rules.new_team;
        let team = team::Model {
            founder_id: Some(founder),
            ..blank(id, &league, name, now)
        };
        let team = team
            .into_active_model()
            .insert(txn)
            .await
            .map_err(|error| match broken_constraint(&error) {
                Some("teams_founder_key") => Code::TeamExists
                    .at(
                        "league",
                        format!("You have founded a team in {} already.", league.rules.name),
                    )
                    .into(),
                _ => Error::from(error),
            })?;
        team_manager::Model {
            team_id: id,
            user_id: founder,
        }
        .into_active_model()
        .insert(txn)
        .await?;

        ledger::open_team_account(txn, league.id, id).await?;
        Transfer {
            from: Party::Mint(league.id),
            to: Party::Team(id),
            amount: rules.coins.into(),
            reason: Reason::StartingCoins,
            subject: None,
        }
        .post(txn, now)
        .await?;
        let copies = pack.into_iter().map(|template| NewCard {
            is_tradeable: false,
            ..NewCard::of(CardId::generate(), template)
        });
        let cards = cards::issue(txn, id, Origin::StarterPack, copies.collect(), now).await?;
        decks::create_starter_deck(txn, id, &league, cards, now).await?;
        Ok(team)
    }
}
