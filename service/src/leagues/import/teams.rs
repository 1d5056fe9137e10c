//! Teams, with their GMs, balances and ratings.

use std::collections::HashSet;

use entity::{id::TeamId, ledger_transfer::Reason};
use formats::{league::TeamRow, sheet::Place, text::quoted};
use sea_orm::ConnectionTrait;

use super::Importer;
use crate::{
    Result,
    ledger::{self, Party, Transfer},
    sql::{self, statement},
    teams::{self, claims},
    text,
};

const MOST_TEAMS: usize = 200;

impl Importer<'_> {
    pub(super) async fn load_teams(&mut self, rows: Vec<(Place, TeamRow)>) -> Result<()> {
        let mut seen = HashSet::new();
        for (place, row) in rows {
            let name = text::searchable(&row.name);
            let known = self.teams.get(&name).map(|team| team.id);
            let owed = match (known, row.coins) {
                (Some(team), Some(coins)) => coins - self.coins_imported(team).await?,
                (_, coins) => coins.unwrap_or(0),
            };
            let team = match known {
                _ if !seen.insert(name.clone()) => {
                    Err(format!("An earlier row has the team {} too.", quoted(&row.name)))
                }
                Some(team) if ledger::balance(self.txn, team).await? < -owed => Err(format!(
                    "This row would take {} coins from {}, which has fewer than that left.",
                    -owed,
                    quoted(&row.name)
                )),
                Some(team) => Ok(team),
                None if self.teams.len() >= MOST_TEAMS => {
                    Err(format!("A league may import at most {MOST_TEAMS} teams."))
                }
                None => {
                    let team = teams::bring_over(
                        self.txn,
                        self.league,
                        row.name.clone(),
                        None,
                        self.app.clock.now(),
                    )
                    .await?;
                    Ok(self.teams.entry(name).or_insert(team).id)
                }
            };
            match team {
                Err(message) => self.report(place, message),
                Ok(team) => {
                    let is_changed = self.update(team, &row, owed).await?;
                    self.done.teams_added += usize::from(known.is_none());
                    self.done.teams_updated += usize::from(known.is_some() && is_changed);
                }
            }
        }
        Ok(())
    }

    /// A later sheet moves the balance by its difference from this, so what was earned or spent here stays.
    async fn coins_imported(&self, team: TeamId) -> Result<i32> {
        let sum = "SELECT sum(CASE account.id WHEN to_account_id THEN amount ELSE -amount END)::integer
            FROM ledger_accounts AS account JOIN ledger_transfers ON account.id IN (from_account_id, to_account_id)
            WHERE team_id = $1 AND reason = 'import'";
        Ok(sql::column::<Option<i32>>(self.txn, sum, [team.into()])
            .await?
            .pop()
            .flatten()
            .unwrap_or(0))
    }

    async fn update(&self, team: TeamId, row: &TeamRow, owed: i32) -> Result<bool> {
        let (mint, own) = (Party::Mint(self.league.id), Party::Team(team));
        let (from, to) = if owed > 0 { (mint, own) } else { (own, mint) };
        Transfer { from, to, amount: owed.abs(), reason: Reason::Import, subject: None }
            .post(self.txn, self.app.clock.now())
            .await?;
        let has_new_gms = match &row.gms {
            Some(gms) => claims::set(self.txn, team, gms).await?,
            None => false,
        };
        // A rating that has been played for here stays.
        let rate = "UPDATE teams SET rating = $2 WHERE id = $1 AND rating <> $2
            AND NOT EXISTS (SELECT FROM games WHERE $1 IN (home_team_id, away_team_id) AND is_ranked AND status = 'completed')";
        let rated = self
            .txn
            .execute_raw(statement(rate, [team.into(), row.rating.map(i32::from).into()]))
            .await?;
        Ok(owed != 0 || has_new_gms || rated.rows_affected() > 0)
    }
}
