//! The one kind of roll that the defence makes, and the numbers that go into it.

use serde::{Deserialize, Serialize};

use super::{Alignment, Base, Choice, Game, Lineup, Side};
use crate::{
    card::{Card, Position},
    dice::Roll,
};

/// The bonuses in the contests, which a league may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContestRules {
    /// To the pitch.
    pub hit_and_run: i8,
    /// These two are to the runner's Speed.
    pub going_home: i8,
    pub two_outs: i8,
    /// The rest are to the throw.
    pub steal_of_second: i8,
    pub steal_of_third: i8,
    pub double_play: i8,
    /// Added when the outfield is shallow, and taken off when it is deep.
    pub outfield_shift: i8,
}

impl ContestRules {
    pub const USUAL: Self = Self {
        hit_and_run: 3,
        going_home: 5,
        two_outs: 5,
        steal_of_second: 0,
        steal_of_third: 5,
        double_play: 0,
        outfield_shift: 3,
    };
}

impl Default for ContestRules {
    fn default() -> Self {
        Self::USUAL
    }
}

/// The defence wins if a d20 plus `rating` is strictly above `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    pub rating: i16,
    pub target: i16,
}

impl Contest {
    /// For the advantage. `None` against a batting pitcher, to whom no pitch is rolled.
    pub fn pitch(batter: &Card, pitcher: &Card, tiredness: u16) -> Option<Self> {
        let rating = i16::from(pitcher.pitcher()?.control).saturating_sub_unsigned(tiredness);
        Some(Self {
            rating,
            target: batter.hitter()?.on_base.into(),
        })
    }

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

    /// The offence's chance.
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
    /// As after a hit, and then the batter may take second.
    AfterSinglePlus,
    TagUp,
    /// The man on third, on a ground ball with the infield in.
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
    pub const ORDINARY: Self = Self {
        arm: 6,
        infield: 7,
        outfield: 3,
        bonuses: ContestRules::USUAL,
    };

    pub(crate) fn plus(self, arm: i16, infield: i16, outfield: i16) -> Self {
        Self {
            arm: self.arm + arm,
            infield: self.infield + infield,
            outfield: self.outfield + outfield,
            ..self
        }
    }

    /// `outs` are those when the runner sets off.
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
        let bonus = |applies, bonus| if applies { i16::from(bonus) } else { 0 };
        match play {
            RunningPlay::Steal | RunningPlay::MissedHitAndRun => Contest {
                rating: self.arm
                    + bonus(from == Base::First, bonuses.steal_of_second)
                    + bonus(from == Base::Second, bonuses.steal_of_third),
                target: speed,
            },
            RunningPlay::AfterHit | RunningPlay::AfterSinglePlus | RunningPlay::TagUp => {
                // A hit makes no out, so the outs now are the outs before the swing.
                let two_out_hit = play != RunningPlay::TagUp && outs == 2;
                Contest {
                    rating: self.outfield + alignment.outfield_bonus(bonuses.outfield_shift.into()),
                    target: speed
                        + bonus(from.next() == Base::Home, bonuses.going_home)
                        + bonus(two_out_hit, bonuses.two_outs),
                }
            }
            RunningPlay::OnContact => Contest {
                rating: self.infield,
                target: speed,
            },
        }
    }

    /// For the second out of a double play.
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
            rating: pitch.rating + bonus,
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
        self.defence().against_runner(
            play,
            from,
            runner.map_or(0, Card::speed),
            state.outs,
            state.turn.alignment,
        )
    }

    pub fn double_play_contest(&self) -> Contest {
        self.defence().against_batter(self.batter_card().speed())
    }

    fn defence(&self) -> Defence {
        let side = self.state.fielding();
        self.defence_of(side, &self.state.teams[side].lineup)
    }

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
            *unit += self
                .card(side, spot.player)
                .fielding_at(spot.position)
                .map_or(0, i16::from);
        }
        defence
    }
}
