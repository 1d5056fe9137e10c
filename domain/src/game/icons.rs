//! Which icons may be used now, and what those in use add to the contests.

use serde::{Deserialize, Serialize};

use super::{Advantage, Base, Choice, Contest, Game, Phase, RosterSlot, RunningPlay, Side, Sign};
use crate::card::{Icon, Outcome, Position};

/// What a 20 or an RP icon adds to Control.
const CONTROL_BONUS: i16 = 3;
/// What a G icon adds to a throw.
const THROW_BONUS: i16 = 10;
/// An RP icon may be used only after this inning.
const LAST_INNING_WITHOUT_RELIEF: u16 = 6;

/// One use of an icon in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IconUse {
    pub player: RosterSlot,
    pub icon: Icon,
    pub inning: u16,
}

/// A swing that has been rolled, and has yet to be played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RolledSwing {
    pub sign: Sign,
    /// Whose chart it was read on.
    pub chart: Advantage,
    pub outcome: Outcome,
}

/// A point in a play at which the game stops only because a side could use an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IconMoment {
    /// The pitcher may answer the swing.
    PitchersAnswer(RolledSwing),
    /// The batter may improve the swing.
    BattersAnswer(RolledSwing),
    /// The infield is about to throw for a double play.
    Relay,
}

impl IconMoment {
    pub(super) fn side(self, batting: Side) -> Side {
        match self {
            Self::BattersAnswer(_) => batting,
            Self::PitchersAnswer(_) | Self::Relay => batting.opponent(),
        }
    }
}

impl Game {
    /// The options of the pending decision that use an icon.
    pub fn icon_options(&self) -> impl Iterator<Item = Choice> {
        let mut options = Vec::new();
        if self.setup.rules.icons
            && let Some(decision) = self.decision()
        {
            options = self.icons_that_apply();
            options.retain(|&(icon, player)| self.has_icon_left(decision.side, player, icon));
        }
        let options = options.into_iter();
        options.map(|(icon, player)| Choice::UseIcon(icon, player))
    }

    /// Each icon that would do something now, with the man who would need to have it.
    fn icons_that_apply(&self) -> Vec<(Icon, RosterSlot)> {
        let state = &self.state;
        match state.phase {
            Phase::Defence => self.pitching_icons(),
            Phase::Offence => self.stealing_icons(),
            Phase::Throw { play, .. } => self.gold_gloves(match play {
                RunningPlay::Steal | RunningPlay::MissedHitAndRun => &[Position::Catcher],
                RunningPlay::OnContact => &Position::INFIELD,
                _ => &Position::OUTFIELD,
            }),
            Phase::Icon(IconMoment::Relay) => self.gold_gloves(&Position::INFIELD),
            Phase::Icon(IconMoment::PitchersAnswer(swing)) => match swing.outcome {
                Outcome::Strikeout => Vec::new(),
                _ => vec![(Icon::Strikeout, state.pitcher())],
            },
            Phase::Icon(IconMoment::BattersAnswer(swing)) => match swing.outcome {
                Outcome::Single | Outcome::SinglePlus => vec![(Icon::Slugger, state.batter())],
                Outcome::Double | Outcome::Triple => vec![(Icon::HomeRun, state.batter())],
                Outcome::Walk | Outcome::HomeRun => Vec::new(),
                _ => vec![(Icon::MostValuable, state.batter())],
            },
            Phase::FixLineup | Phase::Select(_) | Phase::Send { .. } | Phase::Over(_) => Vec::new(),
        }
    }

    fn pitching_icons(&self) -> Vec<(Icon, RosterSlot)> {
        let state = &self.state;
        let mut icons = Vec::new();
        // No pitch is rolled against a batting pitcher.
        if self.batter_card().is_hitter() && !state.turn.has_pitch_icon {
            icons.push((Icon::TwentyWins, state.pitcher()));
        }
        if state.inning > LAST_INNING_WITHOUT_RELIEF {
            icons.push((Icon::Relief, state.pitcher()));
        }
        icons
    }

    fn stealing_icons(&self) -> Vec<(Icon, RosterSlot)> {
        let bases = self.state.bases;
        bases
            .runners()
            .filter(|&(base, _)| base != Base::Third && !bases.has(base.next()))
            .map(|(_, runner)| (Icon::StolenBase, runner.player))
            .collect()
    }

    /// The men at `positions`, unless one has put his icon into this throw already.
    fn gold_gloves(&self, positions: &[Position]) -> Vec<(Icon, RosterSlot)> {
        if self.state.turn.has_throw_icon {
            return Vec::new();
        }
        let fielders = positions.iter().map(|&position| self.fielder_at(position));
        fielders.map(|player| (Icon::GoldGlove, player)).collect()
    }

    fn has_icon_left(&self, side: Side, player: RosterSlot, icon: Icon) -> bool {
        if !self.card(side, player).icons.has(icon) {
            return false;
        }
        let mut uses = self.uses_of(side, player, icon);
        match icon {
            Icon::TwentyWins => uses.all(|used| used.inning != self.state.inning),
            Icon::MostValuable => uses.count() < 2,
            _ => uses.count() < 1,
        }
    }

    fn uses_of(
        &self,
        side: Side,
        player: RosterSlot,
        icon: Icon,
    ) -> impl Iterator<Item = &IconUse> {
        let uses = self.state.teams[side].icons_used.iter();
        uses.filter(move |used| used.player == player && used.icon == icon)
    }

    /// What icons add to the next pitch.
    pub(super) fn control_from_icons(&self) -> i16 {
        let state = &self.state;
        let has_relief_icon = self
            .uses_of(state.fielding(), state.pitcher(), Icon::Relief)
            .any(|used| used.inning == state.inning);
        CONTROL_BONUS * (i16::from(has_relief_icon) + i16::from(state.turn.has_pitch_icon))
    }

    /// The throw, with a G icon added if one is in use.
    pub(super) fn with_gold_glove(&self, mut throw: Contest) -> Contest {
        if self.state.turn.has_throw_icon {
            throw.rating += THROW_BONUS;
        }
        throw
    }
}
