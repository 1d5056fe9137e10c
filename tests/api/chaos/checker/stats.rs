//! Checks that the stats of all games, played or simulated, add up.

use std::collections::BTreeMap;

use domain::game::{Play, PlayKind};

use super::{Checker, api_id};

const SUMS: &str = "sum(plate_appearances), sum(hits), sum(runs), sum(outs_pitched), sum(runs_allowed), sum(errors)";

fn misplays_in(play: &Play) -> usize {
    usize::from(play.kind == PlayKind::HitByPitch) + usize::from(play.misplay.is_some())
}

impl Checker {
    pub async fn stats_add_up(&self) {
        let by_results = "SELECT concat_ws(' ', game_id, is_home, scored, allowed) FROM game_results,
            LATERAL (VALUES (true, home_runs, away_runs), (false, away_runs, home_runs)) AS sides (is_home, scored, allowed)";
        let by_lines = "SELECT concat_ws(' ', game_id, is_home, sum(runs), sum(runs_allowed))
            FROM stat_lines GROUP BY game_id, is_home";
        self.agree("runs", by_results, by_lines).await;

        let by_lines = format!(
            "SELECT concat_ws(' ', team_id, count(DISTINCT game_id), {SUMS}) FROM stat_lines GROUP BY team_id"
        );
        let by_parts = format!(
            "SELECT concat_ws(' ', team_id, sum(games), {SUMS}) FROM stat_parts WHERE kind = 'team' GROUP BY team_id"
        );
        self.agree("the teams' parts", &by_lines, &by_parts).await;

        // The year 0 stands for all time.
        let by_totals = format!(
            "SELECT concat_ws(' ', subject, sum(games), {SUMS}) FROM stat_totals
             WHERE kind = 'team_id' AND year = 0 GROUP BY subject"
        );
        self.agree("the teams' totals", &by_lines, &by_totals).await;
    }

    /// Gives the number of misplays in the games that were played by hand, of which there are about two a game.
    pub async fn misplays_occur_and_are_counted(&self, played: &[String]) -> usize {
        let mut by_game = BTreeMap::<String, usize>::new();
        for row in self.events().await {
            let count = row.event.0.play().map_or(0, misplays_in);
            if count > 0 {
                *by_game.entry(row.game_id.to_string()).or_default() += count;
            }
        }
        let by_events = by_game
            .iter()
            .map(|(game, count)| format!("{game} {count}"));
        let game = api_id("game", "game_id");
        let count = "sum(errors + hit_batters + wild_pitches + passed_balls + balks)";
        let by_lines = format!(
            "SELECT {game} || ' ' || {count} FROM stat_lines GROUP BY game_id HAVING {count} > 0"
        );
        self.same("misplays", by_events, &by_lines).await;

        let by_hand = played.iter().filter_map(|id| by_game.get(id)).sum();
        assert!(by_hand > 0, "no game that was played by hand had a misplay");
        by_hand
    }
}
