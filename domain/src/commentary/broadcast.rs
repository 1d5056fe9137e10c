//! A game's plays as a broadcast would tell them. Each line depends only on the plays up to its own.

use std::collections::{HashMap, HashSet};

use super::{calls, half_inning, higher_first, listed, ordinal, play::clauses, sentence};
use crate::game::{Half, PerSide, Play, PlayKind, RosterSlot, Setup, Side};

const STREAK_WORTH_TELLING: u32 = 3;
const HITS_WORTH_TELLING: u16 = 3;
const STRIKEOUTS_WORTH_TELLING: u16 = 7;
/// A pitcher's run of outs is told at each multiple of this.
const RETIRED_IN_A_ROW: u16 = 7;
/// The tying and the winning run are pointed out in the last so many innings.
const LATE_INNINGS: u16 = 2;

/// What a game means in its season or tournament, as it begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stakes {
    /// Each side's wins in a row, or its losses as a negative number.
    pub streaks: PerSide<i32>,
    /// Whether a win gives the side its playoff series.
    pub can_win_series: PerSide<bool>,
}

/// A line for each of `plays`, which are those of a game that stand, from its first.
pub fn broadcast(setup: &Setup, stakes: Stakes, plays: &[&Play]) -> Vec<String> {
    let mut announcer = Announcer {
        setup,
        stakes,
        said: HashSet::new(),
        uses: HashMap::new(),
        days: HashMap::new(),
        hits: PerSide::from_fn(|side| {
            setup
                .carry_over
                .as_ref()
                .map_or(0, |so_far| so_far.sides[side].hits)
        }),
        last_half: None,
    };
    plays.iter().map(|play| announcer.tell(play)).collect()
}

/// What one man has done so far.
#[derive(Clone, Copy, Default)]
struct Day {
    hits: u16,
    home_runs: u16,
    strikeouts_thrown: u16,
    retired_in_a_row: u16,
}

struct Announcer<'a> {
    setup: &'a Setup,
    stakes: Stakes,
    /// Every sentence so far, so that it says something else when it can.
    said: HashSet<String>,
    /// How often each verb has been used.
    uses: HashMap<&'static str, usize>,
    days: HashMap<(Side, RosterSlot), Day>,
    hits: PerSide<u16>,
    last_half: Option<(u16, Half)>,
}

impl Announcer<'_> {
    fn tell(&mut self, play: &Play) -> String {
        let mut line = self.openings(play);
        line.extend(self.late_drama(play));
        line.push(self.call(play));
        line.extend(self.new_score(play));
        line.extend(self.milestones(play));
        line.extend(self.end_of_half(play));
        self.last_half = Some((play.inning, play.half));

        let line: Vec<_> = line.into_iter().map(sentence).collect();
        self.said.extend(line.iter().cloned());
        line.join(" ")
    }

    fn is_new(&self, clause: &str) -> bool {
        !self.said.contains(&sentence(clause.into()))
    }

    fn team(&self, side: Side) -> &str {
        self.setup.rosters[side].name()
    }

    fn pitcher(&self, play: &Play) -> &str {
        &self
            .setup
            .card(play.half.batting().opponent(), play.pitcher)
            .name
    }

    /// The score, such as "Herons ahead 3–2".
    fn standing(&self, score: PerSide<u16>) -> String {
        match Side::BOTH.into_iter().find(|&side| score.lead(side) > 0) {
            Some(leader) => format!("{} ahead {}", self.team(leader), higher_first(score)),
            None if score.home == 0 => "no score".into(),
            None => format!("tied at {}", score.home),
        }
    }

    /// What is said before the first play of the game, or of a half.
    fn openings(&self, play: &Play) -> Vec<String> {
        match self.last_half {
            None => self.stakes_in_words(),
            Some(last) if last == (play.inning, play.half) => Vec::new(),
            Some(_) => {
                let half = half_inning(play.half, play.inning);
                vec![format!("{half}, {}", self.standing(play.before.score))]
            }
        }
    }

    fn stakes_in_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        match self.stakes.can_win_series {
            PerSide {
                home: true,
                away: true,
            } => words.push("The winner today takes the series".into()),
            PerSide {
                home: false,
                away: false,
            } => {}
            PerSide { home, .. } => {
                let side = if home { Side::Home } else { Side::Away };
                words.push(format!("{} can take the series today", self.team(side)));
            }
        }
        for side in [Side::Away, Side::Home] {
            let streak = self.stakes.streaks[side];
            let results = if streak > 0 { "wins" } else { "losses" };
            if streak.unsigned_abs() >= STREAK_WORTH_TELLING {
                words.push(format!(
                    "It has been {} {results} in a row for {}",
                    streak.abs(),
                    self.team(side)
                ));
            }
        }
        words
    }

    /// Points out the tying or the deciding run, late in a close game.
    fn late_drama(&self, play: &Play) -> Option<String> {
        let innings = self.setup.rules.innings;
        if !play.kind.is_plate_appearance() || play.inning + LATE_INNINGS <= innings {
            return None;
        }
        let deficit = -play.before.score.lead(play.half.batting());
        let runners = i32::from(play.before.bases.count());
        let can_end_it = play.half == Half::Bottom && play.inning >= innings;
        let deciding_run = if can_end_it { "winning" } else { "go-ahead" };
        let drama = match deficit {
            ..0 => return None,
            0 if runners == 0 => return None,
            _ if deficit < runners => format!("The {deciding_run} run is on base"),
            _ if deficit == runners => "The tying run is on base".into(),
            _ if deficit == runners + 1 => "The tying run is at the plate".into(),
            _ => return None,
        };
        let outs = ["nobody out", "one out", "two out"].get(usize::from(play.before.outs))?;
        if self.last_half != Some((play.inning, play.half)) {
            // The opening of the half has just named the inning.
            return Some(drama);
        }
        let drama = format!("{drama}, with {outs} in the {}", ordinal(play.inning));
        self.is_new(&drama).then_some(drama)
    }

    /// The play itself, by the least used verb that makes a new sentence.
    fn call(&mut self, play: &Play) -> String {
        let setup = self.setup;
        let with_verb = |verb| listed(clauses(play, setup, verb));
        let verbs = calls::verbs(play).into_iter();
        let verb =
            verbs.min_by_key(|&verb| (!self.is_new(&with_verb(Some(verb))), self.uses.get(verb)));
        if let Some(verb) = verb {
            *self.uses.entry(verb).or_default() += 1;
        }
        let call = with_verb(verb);
        if play.kind == PlayKind::HomeRun {
            call + "!"
        } else {
            call
        }
    }

    fn new_score(&self, play: &Play) -> Option<String> {
        if play.after.score == play.before.score {
            return None;
        }
        let side = play.half.batting();
        let team = self.team(side);
        let score = higher_first(play.after.score);
        let can_end_it = play.half == Half::Bottom && play.inning >= self.setup.rules.innings;
        Some(
            match (play.before.score.lead(side), play.after.score.lead(side)) {
                (_, 1..) if can_end_it => format!("A walk-off win for {team}, {score}!"),
                (..=0, 1..) => format!("That puts {team} ahead, {score}"),
                (_, 1..) => format!("It is now {score} for {team}"),
                (_, 0) => format!("That ties it at {}", play.after.score[side]),
                (_, ..0) => format!("That cuts the lead to {score}"),
            },
        )
    }

    /// Counts the play for its batter and its pitcher, and tells what is worth telling of them.
    fn milestones(&mut self, play: &Play) -> Vec<String> {
        if !play.kind.is_plate_appearance() {
            return Vec::new();
        }
        let batting = play.half.batting();
        let (batter, pitcher) = self.count(play);
        let batters_name = &self.setup.card(batting, play.batter).name;
        let pitchers_name = self.pitcher(play);

        let mut words = Vec::new();
        if play.kind == PlayKind::HomeRun && batter.home_runs > 1 {
            words.push(format!(
                "That is the {} home run of the day for {batters_name}",
                ordinal(batter.home_runs)
            ));
        } else if play.kind.is_hit() && batter.hits >= HITS_WORTH_TELLING {
            words.push(format!("{batters_name} has {} hits today", batter.hits));
        }
        if play.kind.is_hit() && self.hits[batting] == 1 && self.is_past_halfway(play.inning - 1) {
            words.push("There goes the no-hitter".into());
        }
        if play.kind == PlayKind::Strikeout && pitcher.strikeouts_thrown >= STRIKEOUTS_WORTH_TELLING
        {
            words.push(format!(
                "That is {} strikeouts for {pitchers_name}",
                pitcher.strikeouts_thrown
            ));
        } else if pitcher.retired_in_a_row > 0
            && pitcher.retired_in_a_row.is_multiple_of(RETIRED_IN_A_ROW)
        {
            words.push(format!(
                "{pitchers_name} has retired {} in a row",
                pitcher.retired_in_a_row
            ));
        }
        words
    }

    /// Adds a plate appearance to the batter's day and to the pitcher's, and gives both.
    fn count(&mut self, play: &Play) -> (Day, Day) {
        let batting = play.half.batting();
        self.hits[batting] += u16::from(play.kind.is_hit());
        let batter = self.days.entry((batting, play.batter)).or_default();
        batter.hits += u16::from(play.kind.is_hit());
        batter.home_runs += u16::from(play.kind == PlayKind::HomeRun);
        let batter = *batter;

        let is_batter_out = play
            .advances
            .iter()
            .any(|advance| advance.from.is_none() && advance.is_out());
        let pitcher = self
            .days
            .entry((batting.opponent(), play.pitcher))
            .or_default();
        pitcher.strikeouts_thrown += u16::from(play.kind == PlayKind::Strikeout);
        pitcher.retired_in_a_row = if is_batter_out && !play.kind.is_hit() {
            pitcher.retired_in_a_row + 1
        } else {
            0
        };
        (batter, *pitcher)
    }

    fn is_past_halfway(&self, innings_played: u16) -> bool {
        2 * innings_played > self.setup.rules.innings
    }

    fn end_of_half(&self, play: &Play) -> Option<String> {
        if play.after.outs < 3 {
            return None;
        }
        let batting = play.half.batting();
        let score = play.after.score;
        let is_decided = match play.half {
            Half::Top => score.home > score.away,
            Half::Bottom => score.home != score.away,
        };
        if is_decided && play.inning >= self.setup.rules.innings {
            let winner = if score.home > score.away {
                Side::Home
            } else {
                Side::Away
            };
            let prize = if self.stakes.can_win_series[winner] {
                "the game and the series"
            } else {
                "the game"
            };
            return Some(format!(
                "And that is {prize} for {}, {}",
                self.team(winner),
                higher_first(score)
            ));
        }
        if self.hits[batting] == 0 && self.is_past_halfway(play.inning) {
            return Some(format!(
                "No hits for {} through {} innings",
                self.team(batting),
                play.inning
            ));
        }
        let has_left_them_loaded = play.before.bases.are_full() && play.runs() == 0;
        has_left_them_loaded.then(|| {
            format!(
                "{} gets out of a bases-loaded jam in the {}",
                self.pitcher(play),
                ordinal(play.inning)
            )
        })
    }
}
