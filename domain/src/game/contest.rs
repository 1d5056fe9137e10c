//! The one kind of roll that the defence makes, and the numbers that go into it.

use serde::{Deserialize, Serialize};

use super::{Alignment, Base, Choice, Game, Lineup, Side};
use crate::{
    card::{Card, Position},
    dice::Roll,
};

/// The numbers in the contests, which a league or its card set's era may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContestRules {
    /// What a hit-and-run adds to the pitch.
    pub hit_and_run: i8,
    /// What a runner adds to his Speed when he tries for home on a hit or a fly ball.
    pub going_home: i8,
    /// What a runner adds to his Speed on a hit with two outs.
    pub two_outs: i8,
    /// What the catcher adds to his throw to second.
    pub steal_of_second: i8,
    /// What the catcher adds to his throw to third.
    pub steal_of_third: i8,
    /// What the infield adds to its throw for a double play.
    pub double_play: i8,
    /// What a shallow outfield adds to its throws, and a deep one takes off them.
    pub outfield_shift: i8,
    /// What the outfield adds to its throws after a hit.
    pub extra_base: i8,
    /// What the outfield adds to its throws after a catch.
    pub tag_up: i8,
    /// On how many faces a runner gets the jump that he needs to steal. At 20, none is rolled.
    pub jump: u8,
    /// On how many of 400 pitches a man on first, with second open, breaks early and is caught.
    pub pick_off: u8,
    /// On how many faces the defence gets the lead runner on a bunt. At 0, none is rolled.
    pub bunt: u8,
    /// On how many faces a ball in play is a hard chance, with misplays on.
    pub hard_chance: u8,
    /// On how many faces of his check an infielder turns a hard chance into a line-drive double play.
    pub line_drive: u8,
}

impl ContestRules {
    /// The bonuses of a league that sets none of its own.
    pub const USUAL: Self = Self {
        hit_and_run: 3,
        going_home: 5,
        two_outs: 5,
        steal_of_second: 0,
        steal_of_third: 5,
        double_play: 0,
        outfield_shift: 3,
        extra_base: 0,
        tag_up: 0,
        jump: 20,
        pick_off: 0,
        bunt: 0,
        hard_chance: 2,
        line_drive: 0,
    };

    /// The highest `pick_off`, which takes the top two faces of the pitch.
    pub(crate) const MOST_PICK_OFFS: u8 = 40;
    pub(crate) const MOST_HARD_CHANCES: u8 = 10;
    pub(crate) const MOST_LINE_DRIVES: u8 = 10;

    /// Each number that is out of bounds, by its key in a league's file, with the bound.
    pub(crate) fn out_of_bounds(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let has_jump = (1..=20).contains(&self.jump);
        let has_few_pick_offs = self.pick_off <= Self::MOST_PICK_OFFS;
        let has_few_hard_chances = self.hard_chance <= Self::MOST_HARD_CHANCES;
        [
            (has_jump, "game.contests.jump", "must be from 1 to 20"),
            (
                has_few_pick_offs,
                "game.contests.pick_off",
                "must be at most 40",
            ),
            (self.bunt <= 20, "game.contests.bunt", "must be at most 20"),
            (
                has_few_hard_chances,
                "game.contests.hard_chance",
                "must be at most 10",
            ),
            (
                self.line_drive <= Self::MOST_LINE_DRIVES,
                "game.contests.line_drive",
                "must be at most 10",
            ),
        ]
        .into_iter()
        .filter(|&(holds, ..)| !holds)
        .map(|(_, key, message)| (key, message))
    }

    /// The highest roll of the check that catches a runner after this pitch. At 0, none is rolled.
    pub(crate) fn pick_off_limit(self, pitch: Roll) -> u8 {
        let taken_by_higher_faces = (20 - pitch.face()).saturating_mul(20);
        self.pick_off.saturating_sub(taken_by_higher_faces).min(20)
    }

    /// Whether this roll for a fielder, or of the catcher's throw, can lead to an error.
    pub(crate) fn is_hard_chance(self, roll: Roll) -> bool {
        roll.face() <= self.hard_chance
    }

    /// The throw at the lead runner on a bunt, if the defence makes one.
    pub fn bunt_contest(self) -> Option<Contest> {
        (self.bunt > 0).then_some(Contest {
            rating: self.bunt.into(),
            target: 20,
        })
    }

    /// The lowest roll that gives a runner his jump, if he must roll for one.
    pub fn jump_needed(self) -> Option<u8> {
        (self.jump < 20).then(|| 21 - self.jump)
    }
}

impl Default for ContestRules {
    fn default() -> Self {
        Self::USUAL
    }
}

/// A pitch or a throw. The defence wins if a d20 plus `rating` is strictly above `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    pub rating: i16,
    pub target: i16,
}

impl Contest {
    /// The contest for the advantage. It is `None` against a batting pitcher, to whom no pitch is
    /// rolled.
    pub fn pitch(batter: &Card, pitcher: &Card, tiredness: u16) -> Option<Self> {
        let rating = i16::from(pitcher.pitcher()?.control).saturating_sub_unsigned(tiredness);
        Some(Self {
            rating,
            target: batter.hitter()?.on_base.into(),
        })
    }

    /// The defence's total with this roll.
    pub fn total(self, roll: Roll) -> i16 {
        i16::from(roll.face()) + self.rating
    }

    pub fn defence_wins(self, roll: Roll) -> bool {
        self.total(roll) > self.target
    }

    /// The lowest roll that wins it for the defence: 1 if any does, 21 if none does.
    pub fn roll_needed(self) -> i16 {
        (self.target - self.rating + 1).clamp(1, 21)
    }

    /// The chance that the offence wins, from 0 to 1.
    pub fn safe_chance(self) -> f64 {
        f64::from(self.roll_needed() - 1) / 20.0
    }

    pub fn is_always_safe(self) -> bool {
        self.roll_needed() == 21
    }

    pub fn is_never_safe(self) -> bool {
        self.roll_needed() == 1
    }
}

/// Why runners are trying for a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunningPlay {
    Steal,
    /// The batter struck out on a hit-and-run, so the runners are stealing.
    MissedHitAndRun,
    AfterHit,
    /// The runners try as after any hit, and then the batter may take second.
    AfterSinglePlus,
    TagUp,
    /// The man on third goes home on a ground ball, with the infield in.
    OnContact,
}

/// The Fielding of a side's men, added up, and the league's bonuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Defence {
    arm: i16,
    infield: i16,
    outfield: i16,
    bonuses: ContestRules,
}

impl Defence {
    /// A typical defence, for rating cards when the real opponent is not known.
    pub const ORDINARY: Self = Self {
        arm: 6,
        infield: 7,
        outfield: 3,
        bonuses: ContestRules::USUAL,
    };

    /// The same men, under other `bonuses`.
    pub(crate) fn under(self, bonuses: ContestRules) -> Self {
        Self { bonuses, ..self }
    }

    pub(crate) fn bonuses(self) -> ContestRules {
        self.bonuses
    }

    pub(crate) fn plus_arm(mut self, more: i16) -> Self {
        self.arm += more;
        self
    }

    pub(crate) fn plus_infield(mut self, more: i16) -> Self {
        self.infield += more;
        self
    }

    pub(crate) fn plus_outfield(mut self, more: i16) -> Self {
        self.outfield += more;
        self
    }

    /// The throw against a runner who leaves `from` for the next base, with `outs` already made.
    pub fn against_runner(
        self,
        play: RunningPlay,
        from: Base,
        speed: u8,
        outs: u8,
        alignment: Alignment,
    ) -> Contest {
        let speed = i16::from(speed);
        let bonuses = self.bonuses;
        let bonus_if = |applies, bonus| if applies { i16::from(bonus) } else { 0 };
        match play {
            RunningPlay::Steal | RunningPlay::MissedHitAndRun => Contest {
                rating: self.arm
                    + bonus_if(from == Base::First, bonuses.steal_of_second)
                    + bonus_if(from == Base::Second, bonuses.steal_of_third),
                target: speed,
            },
            RunningPlay::AfterHit | RunningPlay::AfterSinglePlus | RunningPlay::TagUp => {
                // A hit makes no out, so the outs now are the outs before the swing.
                let two_out_hit = play != RunningPlay::TagUp && outs == 2;
                let era = if play == RunningPlay::TagUp {
                    bonuses.tag_up
                } else {
                    bonuses.extra_base
                };
                let shift = alignment.outfield_bonus(bonuses.outfield_shift.into());
                Contest {
                    rating: self.outfield + shift + i16::from(era),
                    target: speed
                        + bonus_if(from.next() == Base::Home, bonuses.going_home)
                        + bonus_if(two_out_hit, bonuses.two_outs),
                }
            }
            RunningPlay::OnContact => Contest {
                rating: self.infield,
                target: speed,
            },
        }
    }

    /// The throw to first for the second out of a double play.
    pub fn against_batter(self, speed: u8) -> Contest {
        Contest {
            rating: self.infield + i16::from(self.bonuses.double_play),
            target: speed.into(),
        }
    }
}

impl Game {
    /// The pitch that a swing or a hit-and-run faces, if one is rolled.
    pub fn pitch_contest(&self, call: &Choice) -> Option<Contest> {
        let bonus = match call {
            Choice::SwingAway => 0,
            Choice::HitAndRun => self.setup.rules.contests.hit_and_run.into(),
            _ => return None,
        };
        let tiredness = self.tiredness(self.state.fielding());
        let pitch = Contest::pitch(self.batter_card(), self.pitcher_card(), tiredness)?;

        Some(Contest {
            rating: pitch.rating + bonus + self.control_from_icons(),
            ..pitch
        })
    }

    /// The contest that the man on `from` faces if he tries for the next base and draws the throw.
    pub fn runner_contest(&self, play: RunningPlay, from: Base) -> Contest {
        let state = &self.state;
        let runner = state
            .bases
            .on(from)
            .map(|runner| self.card(state.batting(), runner.player));
        self.with_gold_glove(self.defence().against_runner(
            play,
            from,
            runner.map_or(0, Card::speed),
            state.outs,
            state.turn.alignment,
        ))
    }

    /// The throw that the batter faces if he grounds into a force at second.
    pub fn double_play_contest(&self) -> Contest {
        self.with_gold_glove(self.defence().against_batter(self.batter_card().speed()))
    }

    fn defence(&self) -> Defence {
        let side = self.state.fielding();
        self.defence_of(side, &self.state.teams[side].lineup)
    }

    /// The defence that `side` has with `lineup` in the field.
    pub(crate) fn defence_of(&self, side: Side, lineup: &Lineup) -> Defence {
        let mut defence = Defence {
            bonuses: self.setup.rules.contests,
            ..Defence::default()
        };
        for spot in lineup.order {
            let unit = match spot.position {
                Position::Catcher => &mut defence.arm,
                position if Position::INFIELD.contains(&position) => &mut defence.infield,
                position if Position::OUTFIELD.contains(&position) => &mut defence.outfield,
                _ => continue,
            };
            let fielding = self.card(side, spot.player).fielding_at(spot.position);
            *unit += fielding.map_or(0, i16::from);
        }
        defence
    }
}
