//! A table of teams: their balances and ratings, and their GMs.

use std::collections::{HashMap, HashSet};

use entity::{id::TeamId, ledger_transfer::Reason};
use formats::{league::TeamRow, names::team_key, sheet::Place, text::quoted};
use sea_orm::ConnectionTrait;

use super::{
    Importer,
    managers::{NamedManagers, NamedUsers},
};
use crate::{
    Result,
    holdings::teams::profiles,
    holdings::{
        imports::ChangeKind,
        ledger::{self, Party, Transfer},
    },
    platform::{
        sql::{self, statement},
        text,
    },
};

impl Importer<'_> {
    pub(super) async fn load_teams(
        &mut self,
        rows: Vec<(Place, TeamRow)>,
        usernames: &HashMap<String, Vec<String>>,
        users: &NamedUsers,
    ) -> Result<()> {
        let mut seen = HashSet::new();
        for (place, row) in rows {
            let Some(team) = self.team_named(&row.name, &place) else {
                continue;
            };
            if !seen.insert(team) {
                let message = format!("An earlier row has the team {} too.", quoted(&row.name));
                self.report(place, message);
                continue;
            }
            let owed = match row.coins {
                Some(coins) => coins - self.coins_given(team).await?,
                None => 0,
            };
            if ledger::balance(self.txn, team).await? < -owed {
                let name = quoted(&row.name);
                let message = format!(
                    "This row would take {} coins from {name}, which has fewer than that left.",
                    -owed
                );
                self.report(place, message);
                continue;
            }

            self.move_coins(team, owed).await?;
            let mut is_changed = owed != 0;
            if let Some(snowflakes) = &row.gms {
                let usernames = usernames
                    .get(&team_key(&row.name))
                    .map_or(&[][..], Vec::as_slice);
                let named = NamedManagers {
                    place: &place,
                    snowflakes,
                    usernames,
                };
                is_changed |= self.update_managers(team, named, users).await?;
            }
            if let Some(rating) = row.rating {
                is_changed |= self.set_rating(team, rating.into()).await?;
            }
            if is_changed && !self.teams.get(team).is_new {
                self.done.teams_updated += 1;
            }
        }
        Ok(())
    }

    /// Puts teams in the divisions that the sheets give them.
    pub(super) async fn load_divisions(
        &mut self,
        divisions: &[(Place, String, String)],
    ) -> Result<()> {
        for (place, team, division) in divisions {
            let Some(team) = self.team_named(team, place) else {
                continue;
            };
            if profiles::get(self.txn, team).await?.division.as_ref() != Some(division) {
                profiles::edit(self.txn, team, |profile| {
                    profile.division = Some(division.clone())
                })
                .await?;
                let name = self.teams.name(team);
                self.plan.add(
                    ChangeKind::Division,
                    &name,
                    format!("{name} is in the division {division}."),
                );
            }
        }
        Ok(())
    }

    /// The coins that the team has had from imports and at its founding.
    ///
    /// A sheet moves the balance by its difference from this, so what was earned or spent here stays.
    async fn coins_given(&self, team: TeamId) -> Result<i32> {
        let sum = "SELECT coalesce(sum(CASE account.id WHEN to_account_id THEN amount ELSE -amount END), 0)::integer
            FROM ledger_accounts AS account JOIN ledger_transfers ON account.id IN (from_account_id, to_account_id)
            WHERE team_id = $1 AND reason IN ('import', 'starting_coins')";
        let total = sql::column(self.txn, sum, [team.into()]).await?.pop();
        Ok(total.unwrap_or(0))
    }

    async fn move_coins(&mut self, team: TeamId, owed: i32) -> Result<()> {
        if owed == 0 {
            return Ok(());
        }
        let mint = Party::Mint(self.league.id);
        let own = Party::Team(team);
        let (from, to, verb) = if owed > 0 {
            (mint, own, "gets")
        } else {
            (own, mint, "gives up")
        };
        let transfer = Transfer {
            from,
            to,
            amount: owed.abs(),
            reason: Reason::Import,
            subject: None,
        };
        transfer.post(self.txn, self.app.clock.now()).await?;
        let name = self.teams.name(team);
        let amount = text::counted(owed.abs(), "coin");
        let balance = ledger::balance(self.txn, team).await?;
        let description = format!("{name} {verb} {amount}, and then has {balance}.");
        self.plan.add(ChangeKind::Coins, &name, description);
        Ok(())
    }

    /// Sets the team's rating, unless it has played for one here. Gives true if it changed.
    async fn set_rating(&mut self, team: TeamId, rating: i32) -> Result<bool> {
        if self.teams.get(team).row.rating == rating {
            return Ok(false);
        }
        let rate = "UPDATE teams SET rating = $2 WHERE id = $1
            AND NOT EXISTS (SELECT FROM games WHERE $1 IN (home_team_id, away_team_id) AND is_ranked AND status = 'completed')";
        let rated = self
            .txn
            .execute_raw(statement(rate, [team.into(), rating.into()]))
            .await?;
        let name = self.teams.name(team);
        let is_set = rated.rows_affected() > 0;
        if is_set {
            let description = format!("{name} is rated {rating}.");
            self.plan.add(ChangeKind::Rating, &name, description);
        } else {
            let description = format!("{name} keeps the rating that it has played for here.");
            self.plan.add(ChangeKind::Kept, &name, description);
        }
        Ok(is_set)
    }
}
