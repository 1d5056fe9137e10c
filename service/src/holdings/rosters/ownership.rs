//! Players join, leave and change teams only here. Each takes his cards with him, and is listed.
//!
//! None of these looks at the rest of the roster. The caller settles that once the whole move is made.

use std::sync::Arc;

use domain::franchise::Player;
use entity::{
    card::Origin,
    card_transfer::Reason,
    id::{CardId, TeamId},
    roster_move::Kind,
    roster_player, waiver,
};
use sea_orm::{ActiveModelTrait, EntityTrait, IntoActiveModel};

use super::{Franchise, RosterPlayer, Transaction};
use crate::{
    Result,
    holdings::cards::{self, NewCard},
    platform::sql,
};

impl Franchise<'_> {
    /// Gives the entry's team a free agent, with a new copy of each of his cards.
    pub async fn sign(&mut self, player: &Player, entry: Transaction) -> Result<()> {
        let owner = roster_player::Model {
            league_id: self.league.id,
            player: player.id().into(),
            team_id: entry.team,
            games_out: None,
        };
        roster_player::Entity::insert(owner.into_active_model())
            .exec_without_returning(self.txn)
            .await?;
        Arc::make_mut(&mut self.owned).insert(player.id().into());

        let copies = player
            .cards()
            .map(|card| NewCard::of(CardId::generate(), self.set.template(card).clone()));
        let issued = cards::issue(
            self.txn,
            entry.team,
            Origin::Signing,
            copies.collect(),
            self.now,
        )
        .await?;
        let ids: Vec<_> = issued.iter().map(|card| card.row.id.0).collect();
        let name_the_player =
            "WITH cleared AS (DELETE FROM waivers WHERE league_id = $3 AND player = $2)
            UPDATE cards SET player = $2 WHERE id = ANY ($1)";
        sql::execute(
            self.txn,
            name_the_player,
            [ids.into(), player.id().into(), self.league.id.into()],
        )
        .await?;

        let template = self.set.template(player.main_card()).id;
        self.list(Transaction {
            player: Some((player.id().into(), template)),
            ..entry
        })
        .await
    }

    /// Takes a player from the entry's team, and uses his cards up. A dropped one goes on waivers.
    pub async fn release(&mut self, held: &RosterPlayer, entry: Transaction) -> Result<()> {
        let player = held.player.id().to_owned();
        cards::hand_over(
            self.txn,
            &held.card_ids(),
            entry.team,
            None,
            Reason::Release,
            self.now,
        )
        .await?;
        roster_player::Entity::delete_by_id((self.league.id, player.clone()))
            .exec(self.txn)
            .await?;
        Arc::make_mut(&mut self.owned).remove(&player);
        if entry.kind == Kind::Dropped {
            let waiver = waiver::Model {
                league_id: self.league.id,
                player,
            };
            sql::insert_if_absent(self.txn, waiver.into_active_model()).await?;
        }
        self.list(entry.about(held)).await
    }

    /// Moves a player between two teams. An injured one stays injured.
    pub async fn transfer(
        &self,
        held: &RosterPlayer,
        from: TeamId,
        to: TeamId,
        kind: Kind,
    ) -> Result<()> {
        let reason = if kind == Kind::Traded {
            Reason::Trade
        } else {
            Reason::Commissioner
        };
        cards::hand_over(self.txn, &held.card_ids(), from, Some(to), reason, self.now).await?;
        self.save_owner(held, to, held.games_out).await?;
        self.list(
            Transaction {
                from: Some(from),
                ..Transaction::new(kind, to)
            }
            .about(held),
        )
        .await
    }

    /// Lists a player as a keeper, and takes him off the injured list.
    pub async fn keep(&self, held: &RosterPlayer, team: TeamId) -> Result<()> {
        self.save_owner(held, team, None).await?;
        self.list(Transaction::new(Kind::Kept, team).about(held))
            .await
    }

    pub(super) async fn save_owner(
        &self,
        held: &RosterPlayer,
        team_id: TeamId,
        games_out: Option<i32>,
    ) -> Result<()> {
        let owner = roster_player::Model {
            league_id: self.league.id,
            player: held.player.id().into(),
            team_id,
            games_out,
        };
        owner
            .into_active_model()
            .reset_all()
            .update(self.txn)
            .await?;
        Ok(())
    }

    /// Makes a team's roster legal by dropping and signing as few as it can, and gives those moves in words.
    pub async fn mend(&mut self, team: TeamId) -> Result<Vec<String>> {
        let roster = self.roster(team).await?;
        let mending = self.weigh(roster.fit_copies(), |limits, players, pool| {
            let (dropped, added) = limits.mend(players, pool)?;
            Some([dropped, added].map(|players| players.into_iter().cloned().collect::<Vec<_>>()))
        });
        let [dropped, added] = mending.await?.unwrap_or_default();

        let mut moves = Vec::new();
        for held in dropped
            .iter()
            .filter_map(|player| roster.player(player.id()))
        {
            self.release(held, Transaction::new(Kind::Released, team))
                .await?;
            moves.push(format!("released {}", held.player.name()));
        }
        for player in &added {
            self.sign(player, Transaction::new(Kind::Signed, team))
                .await?;
            moves.push(format!("signed {}", player.name()));
        }
        Ok(moves)
    }

    /// Takes all of a team's players, its deck and its picks, as it leaves the league.
    pub async fn disband(&mut self, team: TeamId) -> Result<()> {
        if self.is_draft_under_way() {
            self.require_drafted()?;
        }
        for held in &self.roster(team).await?.players {
            self.release(held, Transaction::new(Kind::Released, team))
                .await?;
        }
        self.forget_lineups(team).await?;
        self.return_picks_of(team).await?;
        self.teams.retain(|other| other.id != team);
        self.deal_picks().await
    }
}
