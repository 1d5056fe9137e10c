//! The box score, worked out from a game's events.

mod earned_runs;
mod fielding;
mod lines;
mod pitchers_of_record;
mod play_by_play;
mod splits;
mod stat_table;
mod stats;

pub use earned_runs::{Liability, Run, runs};
pub use fielding::FieldingLine;
pub use lines::{BattingLine, PitchingLine, TeamBox};
pub use pitchers_of_record::Credit;
pub use play_by_play::play_by_play;
pub use splits::{Split, SplitCount, split_counts};
pub use stat_table::StatTable;
pub use stats::{Rate, Stat, Terms, Totals};

use crate::game::{Base, CarryOver, Event, Fate, Misplay, PerSide, Play, PlayKind, Setup, Side};

/// What each man of both sides has done in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoxScore {
    pub teams: PerSide<TeamBox>,
}

impl BoxScore {
    /// The box score after `events`, which must be the game's record from its start.
    pub fn new<'a>(setup: &Setup, events: impl IntoIterator<Item = &'a Event>) -> Self {
        Self::play_by_play(setup, events, |_, _| {})
    }

    /// The same, with a call of `after_play` for each play. Earned runs are added only at the end.
    fn play_by_play<'a>(
        setup: &Setup,
        events: impl IntoIterator<Item = &'a Event>,
        mut after_play: impl FnMut(&Self, &'a Play),
    ) -> Self {
        let mut score = Self {
            teams: PerSide::from_fn(|side| TeamBox::new(setup.rosters[side].starting_lineup())),
        };
        if let Some(carry_over) = &setup.carry_over {
            score.add_carry_over(carry_over);
        }
        let mut lead = pitchers_of_record::LeadTracker::default();
        let mut plays: Vec<&Play> = Vec::new();
        // This is where the parts of the scorer's current play begin in `plays`.
        let mut first_part = 0;
        for event in crate::game::standing(events) {
            match event {
                Event::Played(play) => {
                    if plays.last().is_none_or(|earlier| !play.continues(earlier)) {
                        first_part = plays.len();
                    }
                    plays.push(play);
                    score.add_play(play);
                    score.teams[play.half.batting().opponent()].add_fielding(&plays[first_part..]);
                    lead.add_play(play, &score);
                    after_play(&score, play);
                }
                Event::LineupChanged {
                    side,
                    substitutions,
                } => {
                    for substitution in substitutions {
                        score.teams[*side].substitute(substitution);
                    }
                }
                Event::HalfEnded {
                    half, left_on_base, ..
                } => score.teams[half.batting()].left_on_base += u16::from(*left_on_base),
                Event::Ended { result, .. } if result.ending.is_played_out() => {
                    lead.give_credit(&mut score, result.winner, setup.rules.innings);
                    score.note_shutouts(setup.rules.innings);
                }
                _ => {}
            }
        }
        score.add_earned_runs(&plays);
        score
    }

    fn add_earned_runs(&mut self, plays: &[&Play]) {
        for run in runs(plays) {
            let team = &mut self.teams[plays[run.play].half.batting().opponent()];
            team.pitcher(run.pitcher).earned_runs +=
                u16::from(run.liability != Liability::Unearned);
            team.earned_runs_allowed += u16::from(run.liability == Liability::Earned);
        }
    }

    fn add_carry_over(&mut self, carry_over: &CarryOver) {
        for side in Side::BOTH {
            let so_far = carry_over.sides[side];
            let team = &mut self.teams[side];
            team.earlier_runs = so_far.runs;
            team.earlier_hits = so_far.hits;
            team.batters_reached = so_far.hits.max(so_far.runs);
        }
    }

    fn add_play(&mut self, play: &Play) {
        let batting = play.half.batting();
        self.add_batting(batting, play);
        self.add_running(batting, play);
        self.add_pitching(batting.opponent(), play);
    }

    fn add_batting(&mut self, side: Side, play: &Play) {
        let batter = self.teams[side].batter(play.batter);
        batter.plate_appearances += u16::from(play.kind.is_plate_appearance());
        batter.hits += u16::from(play.kind.is_hit());
        match play.kind {
            PlayKind::Double => batter.doubles += 1,
            PlayKind::Triple => batter.triples += 1,
            PlayKind::HomeRun => batter.home_runs += 1,
            PlayKind::Walk => batter.walks += 1,
            PlayKind::IntentionalWalk => {
                batter.walks += 1;
                batter.intentional_walks += 1;
            }
            PlayKind::Strikeout => batter.strikeouts += 1,
            PlayKind::SacrificeBunt => batter.sacrifice_hits += 1,
            PlayKind::TagUp if play.runs() > 0 => batter.sacrifice_flies += 1,
            PlayKind::DoublePlay => batter.double_plays += 1,
            PlayKind::HitByPitch => batter.hit_by_pitch += 1,
            PlayKind::ReachedOnError => batter.reached_on_error += 1,
            PlayKind::Interference => batter.reached_on_interference += 1,
            _ => {}
        }
        for advance in &play.advances {
            batter.runs_batted_in += u16::from(play.bats_in(advance));
        }
    }

    fn add_running(&mut self, side: Side, play: &Play) {
        let team = &mut self.teams[side];
        for advance in &play.advances {
            let is_batter = advance.from.is_none();
            // A batter who is out trying for more has reached all the same.
            if is_batter && !matches!(advance.fate, Fate::Out | Fate::OutAt(Base::First)) {
                team.batters_reached += 1;
            }
            let runner = team.batter(advance.runner.player);
            runner.runs += u16::from(advance.scores());
            match play.kind {
                PlayKind::Steal if advance.is_out() => runner.caught_stealing += 1,
                // A man who is picked off on his way to the next base is caught stealing it.
                PlayKind::PickOff
                    if advance.from.map(|from| Fate::OutAt(from.next())) == Some(advance.fate) =>
                {
                    runner.caught_stealing += 1;
                }
                // When one man is caught on a double steal, the other has not stolen a base.
                PlayKind::Steal | PlayKind::TakesSecond if play.outs() == 0 => {
                    runner.stolen_bases += 1
                }
                _ => {}
            }
        }
    }

    fn add_pitching(&mut self, side: Side, play: &Play) {
        let team = &mut self.teams[side];
        let pitcher = team.pitcher(play.pitcher);
        pitcher.entered.get_or_insert(play.before);
        pitcher.outs += play.outs();
        pitcher.batters_faced += u16::from(play.kind.is_plate_appearance());
        pitcher.hits += u16::from(play.kind.is_hit());
        match play.kind {
            PlayKind::Walk | PlayKind::IntentionalWalk => pitcher.walks += 1,
            PlayKind::Strikeout => pitcher.strikeouts += 1,
            PlayKind::HomeRun => pitcher.home_runs += 1,
            PlayKind::HitByPitch => pitcher.hit_batters += 1,
            _ => {}
        }
        pitcher.wild_pitches += u16::from(play.misplay == Some(Misplay::WildPitch));
        pitcher.balks += u16::from(play.misplay == Some(Misplay::Balk));

        for advance in play.advances.iter().filter(|advance| advance.scores()) {
            team.pitcher(advance.runner.charge.pitcher).runs += 1;
        }
    }

    /// Notes shutouts, no-hitters and perfect games.
    ///
    /// Each takes a whole game's innings, which visitors who lose do not get to pitch.
    fn note_shutouts(&mut self, innings: u16) {
        for side in Side::BOTH {
            let opponent = &self.teams[side.opponent()];
            let runs = opponent.runs();
            let hits = opponent.hits();
            let reached = opponent.batters_reached;
            let team = &mut self.teams[side];
            let outs: u16 = team.pitching.iter().map(|(_, line)| line.outs).sum();
            if outs >= 3 * innings {
                team.is_shutout = runs == 0;
                team.is_no_hitter = hits == 0;
                team.is_perfect_game = reached == 0;
            }
        }
    }
}
