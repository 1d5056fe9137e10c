//! The box score, worked out from a game's events.

mod lines;
mod pitchers_of_record;
mod play_by_play;
mod stats;

pub use lines::{BattingLine, PitchingLine, TeamBox};
pub use pitchers_of_record::Credit;
pub use play_by_play::play_by_play;
pub use stats::{Rate, Stat, Terms, Totals};

use crate::game::{Event, PerSide, Play, PlayKind, Setup, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoxScore {
    pub teams: PerSide<TeamBox>,
}

impl BoxScore {
    /// The box score after `events`, which must be the game's record from its start.
    pub fn new<'a>(setup: &Setup, events: impl IntoIterator<Item = &'a Event>) -> Self {
        let mut score = Self {
            teams: PerSide::from_fn(|side| TeamBox::new(setup.rosters[side].starting_lineup())),
        };
        for (side, so_far) in setup
            .carry_over
            .iter()
            .flat_map(|game| Side::BOTH.map(|side| (side, game.sides[side])))
        {
            let team = &mut score.teams[side];
            team.earlier_runs = so_far.runs;
            team.earlier_hits = so_far.hits;
            team.batters_reached = so_far.hits.max(so_far.runs);
        }
        let mut lead = pitchers_of_record::LeadTracker::default();
        for event in crate::game::standing(events) {
            match event {
                Event::Played(play) => {
                    score.add_play(play);
                    lead.add_play(play, &score);
                }
                Event::LineupChanged {
                    side,
                    substitutions,
                } => substitutions
                    .iter()
                    .for_each(|substitution| score.teams[*side].substitute(substitution)),
                Event::HalfEnded {
                    half, left_on_base, ..
                } => score.teams[half.batting()].left_on_base += u16::from(*left_on_base),
                Event::Ended {
                    result, innings, ..
                } if result.ending.is_played_out() => {
                    lead.give_credit(&mut score, result.winner, *innings);
                    score.note_feats(setup.rules.innings);
                }
                _ => {}
            }
        }
        score
    }

    fn add_play(&mut self, play: &Play) {
        let batting = play.half.batting();
        self.add_batting(batting, play);
        self.add_pitching(batting.opponent(), play);
    }

    fn add_batting(&mut self, side: Side, play: &Play) {
        use PlayKind::*;

        let team = &mut self.teams[side];
        let is = |kinds: &[PlayKind]| u16::from(kinds.contains(&play.kind));
        let batter = team.batter(play.batter);
        batter.plate_appearances += u16::from(play.kind.is_plate_appearance());
        batter.hits += u16::from(play.kind.is_hit());
        batter.doubles += is(&[Double]);
        batter.triples += is(&[Triple]);
        batter.home_runs += is(&[HomeRun]);
        batter.walks += is(&[Walk, IntentionalWalk]);
        batter.intentional_walks += is(&[IntentionalWalk]);
        batter.strikeouts += is(&[Strikeout]);
        batter.sacrifice_hits += is(&[SacrificeBunt]);
        batter.sacrifice_flies += is(&[TagUp]) * play.runs().min(1);
        batter.double_plays += is(&[DoublePlay]);
        batter.runs_batted_in += (1 - is(&[DoublePlay])) * play.runs();

        for advance in &play.advances {
            team.batters_reached += u16::from(advance.from.is_none() && !advance.is_out());
            let runner = team.batter(advance.runner.player);
            runner.runs += u16::from(advance.scores());
            runner.caught_stealing += is(&[Steal]) * u16::from(advance.is_out());
            // When one man is caught on a double steal, the other has not stolen a base.
            runner.stolen_bases += is(&[Steal, TakesSecond]) * u16::from(play.outs() == 0);
        }
    }

    fn add_pitching(&mut self, side: Side, play: &Play) {
        let team = &mut self.teams[side];
        let pitcher = team.pitcher(play.pitcher);
        pitcher.entered.get_or_insert(play.before);
        pitcher.outs += play.outs();
        pitcher.batters_faced += u16::from(play.kind.is_plate_appearance());
        pitcher.hits += u16::from(play.kind.is_hit());
        pitcher.walks += u16::from(matches!(
            play.kind,
            PlayKind::Walk | PlayKind::IntentionalWalk
        ));
        pitcher.strikeouts += u16::from(play.kind == PlayKind::Strikeout);
        pitcher.home_runs += u16::from(play.kind == PlayKind::HomeRun);

        for advance in play.advances.iter().filter(|advance| advance.scores()) {
            let charged = team.pitcher(advance.runner.charge.pitcher);
            charged.runs += 1;
            charged.earned_runs += u16::from(advance.runner.charge.earned);
        }
    }

    /// A feat takes a whole game's innings, which visitors who lose do not get to pitch.
    fn note_feats(&mut self, innings: u16) {
        for side in Side::BOTH {
            let opponent = &self.teams[side.opponent()];
            let runs = opponent.runs();
            let hits = opponent.hits();
            let reached = opponent.batters_reached;
            let team = &mut self.teams[side];
            if team.pitching.iter().map(|(_, line)| line.outs).sum::<u16>() >= 3 * innings {
                team.is_shutout = runs == 0;
                team.is_no_hitter = hits == 0;
                team.is_perfect_game = reached == 0;
            }
        }
    }
}
