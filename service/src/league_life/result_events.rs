//! Results, as a league's webhooks and its Discord channel of scores hear of them. A private game is told to neither.

use domain::game::{PerSide, Side};
use entity::{game::Visibility, game_result, id::LeagueId, webhook::Event};
use sea_orm::{ActiveEnum, DatabaseTransaction};
use serde_json::json;

use crate::{
    App, Result,
    games::FinishedGame,
    holdings::league_events::{Listeners, team_json},
    league_life::stats,
    platform::sql,
};

/// Has the game's message in Discord posted, or edited once more.
const SHOW_IN_DISCORD: &str = "
    INSERT INTO discord_scores AS old (game_id, league_id, results) VALUES ($1, $2, 1)
    ON CONFLICT (game_id) DO UPDATE SET results = old.results + 1, version = -1, is_settled = false";

/// Tells of some of a league's games, each with its official result.
pub(super) async fn tell(
    app: &App,
    txn: &DatabaseTransaction,
    league: LeagueId,
    event: Event,
    results: &[(&FinishedGame, game_result::Model)],
) -> Result<()> {
    let listeners = Listeners::of(txn, league, event).await?;
    for (game, result) in results {
        let row = &game.record.row;
        if row.visibility != Visibility::Public {
            continue;
        }
        let names = PerSide::from_fn(|side| game.copies.setup.rosters[side].name().to_owned());
        let side_json = |side| {
            let team = game.record.team(side).map(|id| team_json(id, &names[side]));
            json!({ "team": team, "runs": result.score()[side] })
        };
        let data = json!({
            "gameId": row.id.to_string(),
            "url": game.record.url_for(&app.site, None).as_str(),
            "revision": result.corrections,
            "mode": row.mode.to_value(),
            "fixtureId": row.terms.fixture.map(|id| id.to_string()),
            "isSimulated": row.terms.is_simulated,
            "endedAt": game.ended_at,
            "ending": game.result.ending,
            "winner": result.winner(),
            "home": side_json(Side::Home),
            "away": side_json(Side::Away),
        });
        let summary = stats::result_in_words(&names, result.winner(), result.score()) + ".";
        listeners
            .queue_webhooks(txn, &summary, data, app.clock.now())
            .await?;

        if listeners.has_scores_channel && row.away_team_id.is_some() && !row.terms.is_simulated {
            sql::execute(txn, SHOW_IN_DISCORD, [row.id.into(), league.into()]).await?;
        }
    }
    Ok(())
}
