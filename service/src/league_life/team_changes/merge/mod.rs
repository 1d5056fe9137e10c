//! A commissioner merges a team that has not played into another, which gets all that it had.

mod goods;

use chrono::{DateTime, Utc};
use entity::{
    admin_entry::Action,
    id::{TeamId, UserId},
    notification::Kind,
    team,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, IntoActiveModel,
    TransactionTrait,
};

use super::winding_up;
use crate::{
    App, Code, Result,
    holdings::teams::{self, appointments, claims, closing, seats::MOST_MANAGERS},
    league_life::competitions::Entries,
    people::{accounts::Viewer, inbox},
    platform::sql::{self, statement},
};

/// Statements that pass on the rows which tie people or sheets to a team.
///
/// Each takes the team that goes and the team that stays. Where both have a row, the one that stays keeps its own.
const INHERIT_TIES: [&str; 6] = [
    "WITH moved AS (DELETE FROM team_claims WHERE team_id = $1 RETURNING snowflake, claimed_by)
     INSERT INTO team_claims AS own (team_id, snowflake, claimed_by) SELECT $2, snowflake, claimed_by FROM moved
     ON CONFLICT (team_id, snowflake) DO UPDATE SET claimed_by = coalesce(own.claimed_by, excluded.claimed_by)",
    "WITH moved AS (DELETE FROM departures WHERE team_id = $1 RETURNING user_id)
     INSERT INTO departures (user_id, team_id) SELECT user_id, $2 FROM moved
     WHERE user_id NOT IN (SELECT user_id FROM team_managers WHERE team_id = $2) ON CONFLICT DO NOTHING",
    "UPDATE imported_teams SET team_id = $2 WHERE team_id = $1 AND NOT EXISTS (SELECT FROM imported_teams WHERE team_id = $2)",
    "UPDATE roster_decks SET team_id = $2 WHERE team_id = $1 AND NOT EXISTS (SELECT FROM roster_decks WHERE team_id = $2)",
    "WITH forgotten AS (DELETE FROM roster_decks WHERE team_id = $1) DELETE FROM imported_teams WHERE team_id = $1 AND team_id <> $2",
    "UPDATE teams SET merged_into_id = $2 WHERE merged_into_id = $1",
];

/// The two teams of a merge, both locked.
struct Merge {
    goes: team::Model,
    stays: team::Model,
}

/// Merges the team `id` into another, and gives the team that stays, which may have played.
pub async fn merge(
    app: &App,
    viewer: &Viewer,
    id: TeamId,
    into: TeamId,
    reason: &str,
) -> Result<team::Model> {
    let by = teams::require_commissioner_over(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let entries = Entries::lock(&txn, id).await?;
    winding_up::hold_lobbies(&txn, id).await?;
    teams::lock(&txn, &[id, into]).await?;
    let merge = Merge {
        goes: teams::present(&txn, id, "teamId").await?,
        stays: teams::present(&txn, into, "intoTeamId").await?,
    };
    merge.check(&txn).await?;
    let description = merge.in_words(&txn).await?;

    entries
        .hand_over(&txn, &merge.goes, &merge.stays, now)
        .await?;
    let managers = winding_up::wind_up(&txn, &merge.goes, now).await?;
    merge.move_goods(&txn, now).await?;
    merge.move_managers(&txn, &managers).await?;
    for write in INHERIT_TIES {
        txn.execute_raw(statement(write, [id.into(), into.into()]))
            .await?;
    }
    if claims::of_team(&txn, into).await?.contains(&None) {
        closing::reopen(&txn, into).await?;
    }

    let message = format!("A commissioner merged {description}.");
    inbox::tell_team(&txn, into, Kind::TeamChanged, message).await?;
    let summary = format!("Merged {description}.");
    by.log_entry(app, Action::MergeTeams, into, summary)
        .in_league(merge.stays.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    let merged = merge.save(&txn, now).await?;
    txn.commit().await?;
    Ok(merged)
}

impl Merge {
    async fn check(&self, txn: &DatabaseTransaction) -> Result<()> {
        let Self { goes, stays } = self;
        let refuse = |code: Code, message: String| Err(code.at("intoTeamId", message).into());
        if goes.id == stays.id {
            let message = format!("{} cannot be merged into itself.", goes.name);
            return refuse(Code::InvalidInput, message);
        }
        if goes.league_id != stays.league_id {
            let message = format!("{} is in another league.", stays.name);
            return refuse(Code::WrongLeague, message);
        }
        let league = crate::holdings::leagues::get(txn, goes.league_id).await?;
        league
            .require_collecting("Franchise teams cannot be merged. Remove one of them instead.")?;
        winding_up::require_free_to_go(txn, goes).await?;

        let both = format!("{} and {}", goes.name, stays.name);
        let mut managers = teams::manager_ids(txn, &[goes.id, stays.id]).await?;
        managers.dedup();
        if managers.len() > MOST_MANAGERS {
            let message = format!(
                "{both} have {} managers between them, and a team may have {MOST_MANAGERS}. Replace some first.",
                managers.len()
            );
            return refuse(Code::LimitReached, message);
        }
        if goes.upstream_id.is_some() && stays.upstream_id.is_some() {
            let message = format!("{both} are two teams of the league's own service.");
            return refuse(Code::InvalidInput, message);
        }
        Ok(())
    }

    /// Words the merge with the managers, as in "Herons (no manager) into Herons (ann)", since the two often have one
    /// name.
    async fn in_words(&self, txn: &DatabaseTransaction) -> Result<String> {
        let goes = teams::namesakes::distinct_name_of(txn, &self.goes).await?;
        let stays = teams::namesakes::distinct_name_of(txn, &self.stays).await?;
        Ok(format!("{goes} into {stays}"))
    }

    async fn move_managers(&self, txn: &DatabaseTransaction, managers: &[UserId]) -> Result<()> {
        for &manager in managers {
            appointments::appoint(txn, self.stays.id, manager).await??;
        }
        Ok(())
    }

    /// Marks the one as merged, and gives the other its place in the sheets or the league's own service.
    async fn save(self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<team::Model> {
        let Self { goes, stays } = self;
        let ranked_games = "SELECT FROM games
            WHERE (home_team_id = $1 OR away_team_id = $1) AND is_ranked AND status = 'completed' LIMIT 1";
        let has_earned_its_rating = sql::count(txn, ranked_games, [stays.id.into()]).await? > 0;
        let takes_rating = goes.is_brought_over && !stays.is_brought_over && !has_earned_its_rating;
        let heir = team::Model {
            rating: if takes_rating {
                goes.rating
            } else {
                stays.rating
            },
            upstream_id: stays.upstream_id.clone().or(goes.upstream_id.clone()),
            is_brought_over: stays.is_brought_over || goes.is_brought_over,
            ..stays
        };
        let merged = team::ActiveModel {
            removed_at: Set(Some(now)),
            merged_into_id: Set(Some(heir.id)),
            upstream_id: Set(None),
            is_brought_over: Set(false),
            ..goes.into_active_model()
        };
        merged.update(txn).await?;
        Ok(heir.into_active_model().reset_all().update(txn).await?)
    }
}
