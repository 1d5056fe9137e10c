//! What a season's box scores add up to, beyond the batting line: for the real one, or a replay.

use serde::{Deserialize, Serialize};

use crate::{
    game::{Event, PlayKind},
    manager::Habits,
    scoring::{Stat, TeamBox, Totals},
};

/// The totals of all clubs together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counts {
    /// Each game counts once for each of its two clubs.
    pub team_games: u32,
    pub earned_runs: u32,
    pub errors: u32,
    pub hit_by_pitch: u32,
    pub wild_pitches: u32,
    pub passed_balls: u32,
    pub balks: u32,
    pub stolen_bases: u32,
    pub caught_stealing: u32,
    /// The double plays that batters grounded into.
    pub double_plays: u32,
    /// The double plays in which a runner was doubled off his base.
    pub doubled_off: u32,
    pub sacrifice_hits: u32,
    pub sacrifice_flies: u32,
    pub intentional_walks: u32,
    pub outfield_assists: u32,
    pub pitchers_used: u32,
}

impl Counts {
    /// The mean of `count` for one club in one game.
    pub fn a_team_game(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.team_games.max(1))
    }

    /// Each figure for one club in one game, with its key in JSON and its heading in a table.
    pub fn rates(&self) -> [(&'static str, &'static str, f64); 13] {
        [
            ("earnedRuns", "ER", self.earned_runs),
            ("errors", "E", self.errors),
            ("hitByPitch", "HBP", self.hit_by_pitch),
            ("wildPitches", "WP", self.wild_pitches),
            ("passedBalls", "PB", self.passed_balls),
            ("balks", "BK", self.balks),
            ("stolenBases", "SB", self.stolen_bases),
            ("caughtStealing", "CS", self.caught_stealing),
            ("doublePlays", "GIDP", self.double_plays),
            ("sacrificeHits", "SH", self.sacrifice_hits),
            ("sacrificeFlies", "SF", self.sacrifice_flies),
            ("intentionalWalks", "IBB", self.intentional_walks),
            ("pitchersUsed", "P", self.pitchers_used),
        ]
        .map(|(key, heading, count)| (key, heading, self.a_team_game(count)))
    }

    /// Adds the counts of a game that are in no box score.
    pub(super) fn add_plays(&mut self, events: &[Event]) {
        for event in events {
            let Event::Played(play) = event else { continue };
            if let [thrower, _, ..] = play.fielders.positions() {
                self.outfield_assists += u32::from(thrower.is_outfield());
            }
            self.doubled_off += u32::from(play.kind == PlayKind::LineOut);
        }
    }

    /// Adds one side's box score.
    pub(super) fn add(&mut self, team: &TeamBox) {
        let mut totals = Totals::default();
        for (_, line) in team.totals() {
            totals += line;
        }
        let count = |stat| totals[stat] as u32;
        self.team_games += 1;
        self.earned_runs += u32::from(team.earned_runs_allowed);
        self.errors += count(Stat::Errors);
        self.hit_by_pitch += count(Stat::HitByPitch);
        self.wild_pitches += count(Stat::WildPitches);
        self.passed_balls += count(Stat::PassedBalls);
        self.balks += count(Stat::Balks);
        self.stolen_bases += count(Stat::StolenBases);
        self.caught_stealing += count(Stat::CaughtStealing);
        self.double_plays += count(Stat::DoublePlays);
        self.sacrifice_hits += count(Stat::SacrificeHits);
        self.sacrifice_flies += count(Stat::SacrificeFlies);
        self.intentional_walks += count(Stat::IntentionalWalks);
        self.pitchers_used += count(Stat::GamesPitched);
    }
}

/// What set a real season's games and scoring apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Customs {
    pub extra_innings_runner: bool,
    pub sacrifice_flies: SacrificeFlies,
    pub habits: Habits,
}

/// How a season's scorers counted a fly ball that brought a run home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SacrificeFlies {
    /// It was no at-bat, and counted against OBP.
    #[default]
    Apart,
    /// It was a sacrifice hit, like a bunt.
    WithBunts,
    /// It was an ordinary at-bat.
    AtBats,
}
