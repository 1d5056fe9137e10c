//! Gives a franchise league's teams their players. Each player has one owner, so a clash is named.
//!
//! An import only fills rosters. It never moves a player whom the league has seen before, since its
//! own moves are then the truth.

use std::collections::HashMap;

use domain::franchise::MOST_TEAMS;
use entity::{id::TeamId, roster_move::Kind};

use super::{Importer, players::RosterLine};
use crate::{
    Code, Result,
    holdings::{
        imports::ChangeKind,
        membership::open_teams,
        rosters::{self, Franchise, Phase, Transaction},
    },
    platform::sql,
};

/// A team may come in with more players than it has room for, and then has to drop some.
const MOST_PLAYERS_A_TEAM: usize = 100;

impl Importer<'_> {
    pub(super) async fn load_franchise_rosters(
        &mut self,
        mut franchise: Franchise<'_>,
        lines: &[RosterLine],
    ) -> Result<()> {
        if franchise.teams.len() > MOST_TEAMS {
            return Err(Code::LimitReached
                .at(
                    "files",
                    format!("A franchise league may have {MOST_TEAMS} teams."),
                )
                .into());
        }
        if franchise.is_draft_under_way() {
            franchise.require_drafted()?;
        }

        let mut listed = HashMap::<&str, (TeamId, &RosterLine)>::new();
        let mut changed = Vec::new();
        for line in lines {
            let Some(team) = self.team_named(&line.team, &line.place) else {
                continue;
            };
            let card = &line.template.card.0;
            match listed.get(card.player.as_str()) {
                // A two-way player may have a row for each of his cards.
                Some(&(first, _)) if first == team => {}
                Some(&(first, earlier)) => {
                    let message = format!(
                        "{} is on two rosters: {} ({}) and {}. A player has one owner.",
                        card.name,
                        self.teams.name(first),
                        earlier.place,
                        self.teams.name(team)
                    );
                    self.report(line.place.clone(), message);
                }
                None if listed.values().filter(|(owner, _)| *owner == team).count()
                    >= MOST_PLAYERS_A_TEAM =>
                {
                    self.report(
                        line.place.clone(),
                        format!("A team may import at most {MOST_PLAYERS_A_TEAM} players."),
                    );
                }
                None => {
                    listed.insert(&card.player, (team, line));
                    if self.assign(&mut franchise, team, line).await? && !changed.contains(&team) {
                        changed.push(team);
                    }
                }
            }
        }
        open_teams::hand_to_computer(self.txn, self.league.id).await?;
        self.line_teams_up(franchise, &changed).await
    }

    /// Gives true if the team has got the player.
    async fn assign(
        &mut self,
        franchise: &mut Franchise<'_>,
        team: TeamId,
        line: &RosterLine,
    ) -> Result<bool> {
        let card = &line.template.card.0;
        let name = self.teams.name(team);
        let has_had_him = "SELECT FROM roster_moves WHERE league_id = $1 AND player = $2 AND team_id = $3 LIMIT 1";
        let values = [
            self.league.id.into(),
            card.player.as_str().into(),
            team.into(),
        ];
        match franchise.owner_of(&card.player).await? {
            Some(owner) if owner == team => return Ok(false),
            _ if sql::count(self.txn, has_had_him, values).await? > 0 => {
                self.pass_over(
                    line.place.clone(),
                    format!("{} has left {name} since.", card.name),
                );
                return Ok(false);
            }
            Some(owner) => {
                let message = format!(
                    "{} belongs to {}, and the sheet lists him for {name}. A player has one owner.",
                    card.name,
                    franchise.team_name(owner)
                );
                self.report(line.place.clone(), message);
                return Ok(false);
            }
            None => {}
        }
        let player = franchise.free_agent(line.template.id, "files").await?;
        franchise
            .sign(&player, Transaction::new(Kind::Assigned, team))
            .await?;
        self.done.cards_added += player.cards().count();
        self.plan.add(
            ChangeKind::CardGiven,
            &name,
            format!("{name} gets {}.", player.name()),
        );
        Ok(true)
    }

    /// A league whose sheets give every team a roster has no first draft. Fewer players are its keepers.
    async fn line_teams_up(
        &mut self,
        mut franchise: Franchise<'_>,
        changed: &[TeamId],
    ) -> Result<()> {
        let rosters = rosters::read_rosters(self.txn, &franchise.team_ids()).await?;
        let fewest = franchise.limits().fewest_players();
        let has_whole_rosters =
            !rosters.is_empty() && rosters.iter().all(|roster| roster.players.len() >= fewest);
        if has_whole_rosters {
            franchise.skip_first_draft().await?;
        }
        franchise.deal_picks().await?;
        if franchise.year.phase() == Phase::Draft {
            if !changed.is_empty() {
                self.done.notes.push(format!("A legal deck takes {fewest} players, and not every team has so many. The draft is to fill the rosters."));
            }
            return Ok(());
        }

        for roster in rosters
            .iter()
            .filter(|roster| roster.deck.is_none() || changed.contains(&roster.team))
        {
            let name = self.teams.name(roster.team);
            match franchise.settle(roster.team).await? {
                Ok(()) => self.plan.add(
                    ChangeKind::Deck,
                    &name,
                    format!("{name} gets its active roster."),
                ),
                Err(fault) => self
                    .done
                    .notes
                    .push(franchise.illegal(roster.team, &fault, "").message),
            }
        }
        Ok(())
    }
}
