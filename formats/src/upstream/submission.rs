//! What a league's own service is told of a finished game.

use chrono::{DateTime, Utc};
use domain::{
    commentary,
    game::{Ending, Event, Game, PerSide, Play, Side, Situation, standing},
    scoring::{BoxScore, Stat},
};
use serde_json::{Value, json};

/// A finished game, with its official result.
pub struct Submission<'a> {
    pub game_id: String,
    /// How often a commissioner has corrected it.
    pub revision: i32,
    pub league: &'a str,
    pub ended_at: DateTime<Utc>,
    pub team_ids: PerSide<String>,
    pub winner: Side,
    pub runs: PerSide<u16>,
    pub ending: Ending,
    pub game: &'a Game,
    pub score: BoxScore,
}

impl Submission<'_> {
    /// The key is the same for each try, and new for each correction.
    pub fn idempotency_key(&self) -> String {
        format!("{}:{}", self.game_id, self.revision)
    }

    /// Gives the result and the box score.
    pub fn to_json(&self) -> Value {
        json!({
            "gameId": self.game_id,
            "revision": self.revision,
            "league": self.league,
            "endedAt": self.ended_at,
            "winner": self.winner,
            "ending": self.ending,
            "home": self.side_json(Side::Home),
            "away": self.side_json(Side::Away),
        })
    }

    /// Gives the same with the game's plays. Those that were taken back are left out.
    pub fn to_json_with_plays<'e>(&self, events: impl IntoIterator<Item = &'e Event>) -> Value {
        let plays = standing(events).into_iter().filter_map(Event::play);
        let mut body = self.to_json();
        body["plays"] = plays.map(|play| self.play_json(play)).collect();
        body
    }

    fn play_json(&self, play: &Play) -> Value {
        let batting = play.half.batting();
        let batter = self.game.card(batting, play.batter);
        let pitcher = self.game.card(batting.opponent(), play.pitcher);
        json!({
            "inning": play.inning,
            "half": play.half,
            "batterId": batter.ids.upstream_id,
            "pitcherId": pitcher.ids.upstream_id,
            "kind": play.kind,
            "runs": play.runs(),
            "before": situation_json(play.before),
            "after": situation_json(play.after),
            "text": commentary::describe_play(play, self.game.setup()),
        })
    }

    fn side_json(&self, side: Side) -> Value {
        let mut players = Vec::new();
        for (slot, totals) in self.score.teams[side].totals() {
            let card = self.game.card(side, slot);
            let stats = Value::from_iter(Stat::all().map(|stat| (stat.name(), totals[stat])));
            players.push(json!({
                "playerId": card.ids.upstream_id,
                "name": card.name,
                "stats": stats,
            }));
        }
        let team = &self.game.state().teams[side];
        json!({
            "teamId": self.team_ids[side],
            "runs": self.runs[side],
            "hits": team.hits,
            "runsByInning": team.runs_by_inning,
            "players": players,
        })
    }
}

fn situation_json(situation: Situation) -> Value {
    json!({
        "outs": situation.outs,
        "bases": situation.bases.to_string(),
        "homeRuns": situation.score.home,
        "awayRuns": situation.score.away,
    })
}
