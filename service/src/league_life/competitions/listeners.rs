//! The end of a season or tournament, as the league's webhooks hear of it.

use chrono::{DateTime, Utc};
use entity::{id::TeamId, team, webhook::Event};
use sea_orm::{ActiveEnum, DatabaseTransaction};
use serde_json::json;

use super::Competition;
use crate::{
    Result,
    holdings::league_events::{Listeners, team_json},
};

impl Competition {
    pub(super) async fn tell_listeners_of_end(
        &self,
        txn: &DatabaseTransaction,
        teams: &[team::Model],
        final_order: &[TeamId],
        now: DateTime<Utc>,
    ) -> Result<()> {
        let placed: Vec<_> = final_order
            .iter()
            .filter_map(|&id| teams.iter().find(|team| team.id == id))
            .collect();
        let Some(champion) = placed.first() else {
            return Ok(());
        };
        let places: Vec<_> = placed
            .iter()
            .map(|team| team_json(team.id, &team.name))
            .collect();
        let data = json!({
            "competitionId": self.row.id.to_string(),
            "kind": self.row.kind.to_value(),
            "name": self.row.name,
            "champion": team_json(champion.id, &champion.name),
            "places": places,
        });
        let summary = format!("{} won {}.", champion.name, self.row.name);
        let listeners = Listeners::of(txn, self.row.league_id, Event::SeasonEnded).await?;
        listeners.queue_webhooks(txn, &summary, data, now).await
    }
}
