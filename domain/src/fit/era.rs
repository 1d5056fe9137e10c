//! Fits a season's own numbers: each is moved by what a replay missed of the real count that it
//! governs. **Runs are never looked at.** They are the check on all the rest.

use super::{
    Season,
    misplays::{MeanRatings, group_of},
};
use crate::{
    almanac::{Chances, Counts, SeasonReplay, SlashLine},
    card::{Outcome, Position},
    game::{ContestRules, DefaultRatings},
    manager::Habits,
};

/// On so many faces the defence gets the lead runner on a bunt. With pop-ups, a bunt then works
/// about seven times in ten, as a real one does.
const BUNT: u8 = 4;
/// What a hit-and-run adds to the pitch. At the published 3 it pays nearly every time, and takes
/// away the double play. At this, it is called about as often as a real one.
const HIT_AND_RUN: i8 = 7;
/// Hard chances are made more common until no position's mean Error rating is above this.
const HIGHEST_MEAN_ERROR: f64 = 14.0;
/// The jump is kept within these faces, by making the catcher's throws easier or harder.
const JUMPS: std::ops::RangeInclusive<f64> = 4.0..=19.0;
/// How many times as many steals are worth trying when the catcher's throw is one point weaker.
const STEALS_A_POINT: f64 = 1.35;
/// How many times as many sacrifice flies come of outfield throws that are one point weaker.
const SACRIFICE_FLIES_A_POINT: f64 = 1.1;
/// How many times as many runners are thrown out by outfield throws that are one point stronger.
const ASSISTS_A_POINT: f64 = 1.2;
/// Past this, runners stop trying, and fewer are thrown out again. Throws are never made weaker than
/// the published ones, with which the AI already takes as many bases as real runners do.
const MOST_EXTRA_BASE: i8 = 3;
/// How much more a manager must like a call, in ten-thousandths, to make it 2.7 times as often.
const LIKING_FOR_MORE: f64 = 55.0;
const MOST_LIKING: f64 = 500.0;
/// The most that a hitter is moved from his own line for the league's sake.
const LARGEST_CORRECTION: SlashLine = SlashLine {
    avg: 0.012,
    obp: 0.012,
    slg: 0.024,
};

/// All that is fitted by replaying the season.
#[derive(Clone, Debug)]
pub(super) struct Era {
    pub contests: ContestRules,
    pub ratings: MeanRatings,
    pub habits: Habits,
    /// What is added to each hitter's line, since tiredness and managing move a league's.
    pub correction: SlashLine,
}

impl Era {
    /// Where every season's fit starts.
    pub fn first_guess() -> Self {
        let usual = DefaultRatings::default();
        let errors =
            Position::NUMBERED.map(|position| (group_of(position), usual.infield_error.into()));
        Self {
            contests: ContestRules {
                jump: 8,
                bunt: BUNT,
                hit_and_run: HIT_AND_RUN,
                line_drive: 5,
                tag_up: -2,
                ..ContestRules::USUAL
            },
            ratings: MeanRatings {
                errors: errors.into(),
                wild_pitch: usual.wild_pitch.into(),
                balk: usual.balk.into(),
                passed_ball: usual.passed_ball.into(),
            },
            habits: Habits {
                bunts: 60,
                intentional_walks: 40,
            },
            correction: SlashLine::default(),
        }
    }

    /// Moves every number by what `replay`, which was played with them, missed of `season`.
    pub fn refine(&mut self, season: &Season, real_line: SlashLine, replay: &SeasonReplay) {
        let gap = Gap {
            real: season.counts,
            replayed: replay.counts,
            chances: &replay.chances,
        };
        self.refine_misplays(season, &gap);
        self.refine_steals(&gap);
        self.refine_throws(&gap);
        self.refine_habits(&gap);

        let missed = real_line.minus(line_without_luck(replay));
        let SlashLine { avg, obp, slg } = self.correction;
        let most = LARGEST_CORRECTION;
        self.correction = SlashLine {
            avg: (avg + missed.avg).clamp(-most.avg, most.avg),
            obp: (obp + missed.obp).clamp(-most.obp, most.obp),
            slg: (slg + missed.slg).clamp(-most.slg, most.slg),
        };
    }

    fn refine_misplays(&mut self, season: &Season, gap: &Gap) {
        let faces_for = |real: u32, checks: u32| 20.0 * gap.wanted(real) / f64::from(checks.max(1));
        let ratings = &mut self.ratings;
        ratings.wild_pitch = faces_for(gap.real.wild_pitches, gap.chances.control_checks);
        ratings.balk = faces_for(gap.real.balks, gap.chances.control_checks);
        ratings.passed_ball = faces_for(gap.real.passed_balls, gap.chances.control_checks);
        for (&group, mean) in &mut ratings.errors {
            let positions = Position::NUMBERED
                .into_iter()
                .filter(|&other| group_of(other) == group);
            let faces = positions
                .map(|position| gap.chances.error_faces[position as usize])
                .sum();
            // Men out of position have no rating of their own, so the mean is scaled and not solved for.
            *mean *= faces_for(season.errors.get(&group).copied().unwrap_or(0), faces);
        }

        let before = f64::from(self.contests.hard_chance);
        let highest = ratings.errors.values().copied().fold(0.0, f64::max);
        let needed = (before * highest / HIGHEST_MEAN_ERROR).ceil();
        let after = needed.clamp(before, ContestRules::MOST_HARD_CHANCES.into());
        self.contests.hard_chance = after as u8;
        for mean in ratings.errors.values_mut() {
            *mean *= before / after;
        }
    }

    /// The jump sets how many bases are stolen, and pick-offs make up the runners who are caught.
    fn refine_steals(&mut self, gap: &Gap) {
        let contests = &mut self.contests;
        let on_a_sign = f64::from(gap.chances.steals_on_a_sign.max(1));
        let missing = gap.missing(|counts| counts.stolen_bases);
        let ratio = ((on_a_sign + missing) / on_a_sign).clamp(0.25, 4.0);
        let mut jump = f64::from(contests.jump) * ratio;
        while !JUMPS.contains(&jump) && contests.steal_of_second.abs() < 10 {
            let step = if jump > *JUMPS.end() { -1 } else { 1 };
            contests.steal_of_second += step;
            contests.steal_of_third += step;
            jump *= STEALS_A_POINT.powi(step.into());
        }
        contests.jump = jump.round().clamp(1.0, 20.0) as u8;

        // About one is caught for every three who steal on a sign.
        let caught_on_a_sign = (ratio - 1.0) * on_a_sign / 3.0;
        let missing = gap.missing(|counts| counts.caught_stealing) - caught_on_a_sign;
        let more = 400.0 * missing / f64::from(gap.chances.pick_off_pitches.max(1));
        let pick_off = (f64::from(contests.pick_off) + more).round();
        contests.pick_off = pick_off.clamp(0.0, ContestRules::MOST_PICK_OFFS.into()) as u8;
    }

    fn refine_throws(&mut self, gap: &Gap) {
        let contests = &mut self.contests;
        let throws = f64::from(gap.chances.double_play_throws.max(1));
        let more = 20.0 * gap.missing(|counts| counts.double_plays) / throws;
        contests.double_play = moved(contests.double_play, more);
        // The surer the double play, the more a hit-and-run gains by staying out of it.
        contests.hit_and_run = HIT_AND_RUN + contests.double_play.max(0) / 2;

        let checks = f64::from(gap.chances.line_drive_checks.max(1));
        let more = 20.0 * gap.missing(|counts| counts.doubled_off) / checks;
        let line_drive = (f64::from(contests.line_drive) + more).round();
        contests.line_drive = line_drive.clamp(0.0, ContestRules::MOST_LINE_DRIVES.into()) as u8;

        let points = gap
            .ratio(|counts| counts.outfield_assists)
            .log(ASSISTS_A_POINT);
        let extra_base = moved(contests.extra_base, points.clamp(-2.0, 2.0));
        contests.extra_base = extra_base.clamp(0, MOST_EXTRA_BASE);

        let points = gap
            .ratio(|counts| counts.sacrifice_flies)
            .log(SACRIFICE_FLIES_A_POINT);
        contests.tag_up = moved(contests.tag_up, -points.clamp(-2.0, 2.0));
    }

    fn refine_habits(&mut self, gap: &Gap) {
        let ratio = gap.ratio(|counts| counts.sacrifice_hits);
        let habits = &mut self.habits;
        habits.bunts = liking_for(habits.bunts, ratio);
        let ratio = gap.ratio(|counts| counts.intentional_walks);
        habits.intentional_walks = liking_for(habits.intentional_walks, ratio);
    }
}

/// The liking with which a manager does a thing `ratio` times as often.
fn liking_for(liking: i16, ratio: f64) -> i16 {
    let more = LIKING_FOR_MORE * ratio.ln().clamp(-1.0, 1.0);
    (f64::from(liking) + more).clamp(-MOST_LIKING, MOST_LIKING) as i16
}

fn moved(bonus: i8, points: f64) -> i8 {
    (f64::from(bonus) + points).round().clamp(-10.0, 10.0) as i8
}

/// A replay's counts beside the real ones. A replay may be of only part of the season.
struct Gap<'a> {
    real: Counts,
    replayed: Counts,
    chances: &'a Chances,
}

impl Gap<'_> {
    /// What the real `count` comes to over as many games as were replayed.
    fn wanted(&self, count: u32) -> f64 {
        self.real.a_team_game(count) * f64::from(self.replayed.team_games)
    }

    fn missing(&self, count: fn(&Counts) -> u32) -> f64 {
        self.wanted(count(&self.real)) - f64::from(count(&self.replayed))
    }

    fn ratio(&self, count: fn(&Counts) -> u32) -> f64 {
        self.wanted(count(&self.real)).max(1.0) / f64::from(count(&self.replayed).max(1))
    }
}

/// The replay's line as it would have been had every swing gone by its odds.
///
/// The dice alone move a season's AVG by .001 or more, which is no fault of the cards.
fn line_without_luck(replay: &SeasonReplay) -> SlashLine {
    let luck = |count: fn(Outcome) -> u8| -> f64 {
        let lucky =
            |outcome: Outcome| replay.chances.luck[outcome as usize] * f64::from(count(outcome));
        Outcome::ALL.into_iter().map(lucky).sum()
    };
    let batting = replay.batting;
    let lucky_walks = luck(|outcome| (outcome == Outcome::Walk).into());
    let hits = f64::from(batting.hits) - luck(|outcome| outcome.bases().min(1));
    let bases = f64::from(batting.total_bases) - luck(Outcome::bases);
    let walks = f64::from(batting.walks) - lucky_walks;
    let at_bats = (f64::from(batting.at_bats) + lucky_walks).max(1.0);
    SlashLine {
        avg: hits / at_bats,
        obp: (hits + walks) / batting.turns().max(1.0),
        slg: bases / at_bats,
    }
}
