//! A franchise's transactions, as its webhooks and its Discord channel hear of them.

use entity::{card_template, draft_pick, roster_move::Kind, webhook::Event};
use sea_orm::{ActiveEnum, EntityTrait};
use serde_json::json;

use super::{Franchise, Transaction};
use crate::{
    Result,
    holdings::league_events::{Listeners, Move, pick_json, player_json, team_json},
    platform::text,
};

impl Franchise<'_> {
    pub(super) async fn tell_listeners(&self, entry: &Transaction) -> Result<()> {
        let event = match entry.kind {
            // A trade is told once, as a whole.
            Kind::Traded => return Ok(()),
            Kind::Drafted => Event::DraftPick,
            _ => Event::Transaction,
        };
        let listeners = Listeners::of(self.txn, self.league.id, event).await?;
        if !listeners.are_any() {
            return Ok(());
        }
        let template = match entry.player {
            Some((_, id)) => card_template::Entity::find_by_id(id).one(self.txn).await?,
            None => None,
        };
        let pick = match entry.pick {
            Some(id) => draft_pick::Entity::find_by_id(id).one(self.txn).await?,
            None => None,
        };
        let subject = template
            .as_ref()
            .map_or("a draft pick", |template| &template.card.0.name);
        let summary = self.in_words(entry, subject, pick.as_ref());
        let team = |id| team_json(id, self.team_name(id));
        let only_move = Move {
            team: team(entry.team),
            from_team: entry.from.map(team),
            player: template.as_ref().map(player_json),
            pick: pick.as_ref().map(pick_json),
            amount: entry.amount,
        };
        let data = json!({ "kind": entry.kind.to_value(), "moves": [only_move] });
        listeners
            .queue_webhooks(self.txn, &summary, data, self.now)
            .await?;

        // These come by the dozen, and would bury the channel's news.
        let is_routine = matches!(
            entry.kind,
            Kind::Assigned | Kind::Kept | Kind::Activated | Kind::Reserved
        );
        if !is_routine {
            listeners
                .queue_transaction_line(self.txn, &summary, self.now)
                .await?;
        }
        Ok(())
    }

    fn in_words(
        &self,
        entry: &Transaction,
        subject: &str,
        pick: Option<&draft_pick::Model>,
    ) -> String {
        let team = self.team_name(entry.team);
        let number = pick.and_then(|pick| pick.number).unwrap_or_default();
        let source = entry
            .from
            .map(|from| format!(" from {}", self.team_name(from)));
        let source = source.unwrap_or_default();
        let clause = match (entry.kind, entry.amount) {
            (Kind::Drafted, Some(price)) => {
                format!("Lot {number}: {team} won {subject} for {price}")
            }
            (Kind::Drafted, None) => format!("Pick {number}: {team} drafted {subject}"),
            (Kind::Signed, _) => format!("{team} signed {subject}"),
            (Kind::Claimed, _) => format!("{team} claimed {subject}"),
            (Kind::Assigned, _) => format!("{team} began with {subject}"),
            (Kind::Traded | Kind::Moved, _) => format!("{team} got {subject}{source}"),
            (Kind::Kept, _) => format!("{team} kept {subject}"),
            (Kind::Dropped, _) => format!("{team} dropped {subject}"),
            (Kind::Released, _) => format!("{team} released {subject}"),
            (Kind::Retired, _) => format!("{subject} of {team} retired"),
            (Kind::PickTakenBack, _) => format!("The pick of {subject} by {team} was taken back"),
            (Kind::Injured, games) => {
                let games = text::counted(games.unwrap_or_default(), "game");
                format!("{team} lost {subject} for {games}")
            }
            (Kind::Recovered, _) => format!("{team} got {subject} back from injury"),
            (Kind::Activated, _) => format!("{team} activated {subject}"),
            (Kind::Reserved, _) => format!("{team} moved {subject} to reserve"),
        };
        format!("{}.", clause.trim_end_matches('.'))
    }
}
