//! Where a game stands between two decisions.

use serde::{Deserialize, Serialize};

use super::{
    Alignment, BATTING_SLOTS, Bases, BattingSlot, Half, IconMoment, IconUse, Lineup, Outing,
    PerSide, Roster, RosterSlot, Runners, RunningPlay, Selection, Setup, Side, Situation,
};
use crate::{card::Position, is_default};

/// Everything about a game that a turn can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub inning: u16,
    pub half: Half,
    pub outs: u8,
    pub bases: Bases,
    pub teams: PerSide<TeamState>,
    pub turn: TurnAtBat,
    /// The intentional walks given in this half.
    pub intentional_walks: u8,
    /// How many dice have been rolled, which is also the index of the next one.
    pub dice_rolled: u32,
    /// For each side, whether its next die counts as a 1.
    #[serde(default)]
    pub owes_penalty: PerSide<bool>,
    pub phase: Phase,
}

/// One side's part of a game's [`State`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamState {
    pub lineup: Lineup,
    /// The slot that is at bat, or that leads off when the side next bats.
    pub due_up: BattingSlot,
    /// The outing of the lineup's pitcher.
    pub outing: Outing,
    /// One entry for each half in which the side has batted.
    pub runs_by_inning: Vec<u16>,
    pub hits: u16,
    /// One bit for each roster slot that has been in the game, or may not come in.
    pub(super) appeared: u64,
    /// The errors that the side has made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub errors: u16,
    /// The outs that each of its pitchers has recorded. They are kept only where rest goes by them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outs_pitched: Vec<(RosterSlot, u16)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub icons_used: Vec<IconUse>,
}

/// What lasts until the batter is done, or the half is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnAtBat {
    pub alignment: Alignment,
    /// How many changes each side has made in this turn at bat.
    pub lineup_changes: PerSide<u8>,
    /// Who has tried to steal. It goes by batting slot, so a pinch runner gets no fresh try.
    pub tried_steal: [bool; BATTING_SLOTS],
    /// Who has the batted ball, with misplays on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fielder: Option<Position>,
    /// Whether a 20 icon adds to the next pitch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_pitch_icon: bool,
    /// Whether a G icon adds to the next throw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_throw_icon: bool,
    /// How many of the league's own rolls each side has called for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolls_called: PerSide<u8>,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The side taking the field has a hole in it, or nobody on the mound.
    FixLineup,
    /// The defence decides how to face the batter.
    Defence,
    /// The offence gives its sign.
    Offence,
    /// The offence reads the dice off a card.
    Select(Selection),
    /// The offence says which of `runners` go.
    Send { play: RunningPlay, runners: Runners },
    /// `runners` are going, and the defence picks its throw.
    Throw { play: RunningPlay, runners: Runners },
    /// Nothing is left to decide.
    Over(Final),
    /// A side may use an icon before the play goes on.
    Icon(IconMoment),
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Final {
    pub winner: Side,
    pub ending: Ending,
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    LastOut,
    WalkOff,
    Concession,
    /// The loser ran out of time, or left.
    Forfeit,
}

impl Ending {
    /// Whether the game was decided on the field, and not given up.
    pub fn is_played_out(self) -> bool {
        matches!(self, Self::LastOut | Self::WalkOff)
    }
}

impl TeamState {
    fn new(roster: &Roster) -> Self {
        let lineup = *roster.starting_lineup();
        Self {
            lineup,
            due_up: BattingSlot::LEADOFF,
            outing: Outing::START,
            runs_by_inning: Vec::new(),
            hits: 0,
            appeared: bits_of(roster.unavailable()) | bits_of(lineup.players()),
            errors: 0,
            outs_pitched: Vec::new(),
            icons_used: Vec::new(),
        }
    }

    /// Puts `lineup` in the game, and notes that its men have appeared.
    pub fn set_lineup(&mut self, lineup: Lineup) {
        self.lineup = lineup;
        self.appeared |= bits_of(lineup.players());
    }

    /// Whether `player` has been in the game or is unavailable, and so cannot come in.
    pub fn has_appeared(&self, player: RosterSlot) -> bool {
        self.appeared & bits_of([player]) != 0
    }

    pub fn runs(&self) -> u16 {
        self.runs_by_inning.iter().sum()
    }
}

/// A set of roster slots, with one bit for each.
fn bits_of(players: impl IntoIterator<Item = RosterSlot>) -> u64 {
    players
        .into_iter()
        .fold(0, |bits, player| bits | (1 << player.0))
}

impl State {
    pub(super) fn first_pitch(setup: &Setup) -> Self {
        let mut teams = PerSide::from_fn(|side| TeamState::new(&setup.rosters[side]));
        teams.away.runs_by_inning.push(0);
        Self {
            inning: 1,
            half: Half::Top,
            outs: 0,
            bases: Bases::default(),
            teams,
            turn: TurnAtBat::default(),
            intentional_walks: 0,
            dice_rolled: 0,
            owes_penalty: PerSide::default(),
            phase: Phase::Defence,
        }
    }

    /// The side at bat.
    pub fn batting(&self) -> Side {
        self.half.batting()
    }

    /// The side in the field.
    pub fn fielding(&self) -> Side {
        self.batting().opponent()
    }

    /// The man at the plate. He stays the batter until his play is settled.
    pub fn batter(&self) -> RosterSlot {
        let team = &self.teams[self.batting()];
        team.lineup[team.due_up].player
    }

    /// The pitcher of the side in the field.
    pub fn pitcher(&self) -> RosterSlot {
        self.teams[self.fielding()].lineup.pitcher
    }

    pub fn score(&self) -> PerSide<u16> {
        PerSide::from_fn(|side| self.teams[side].runs())
    }

    pub fn situation(&self) -> Situation {
        Situation {
            outs: self.outs,
            bases: self.bases,
            score: self.score(),
        }
    }

    /// Where the defence stands, once it has decided.
    pub fn chosen_alignment(&self) -> Option<Alignment> {
        match self.phase {
            Phase::Offence | Phase::Send { .. } | Phase::Throw { .. } | Phase::Icon(_) => {
                Some(self.turn.alignment)
            }
            Phase::FixLineup | Phase::Defence | Phase::Select(_) | Phase::Over(_) => None,
        }
    }

    /// The result, once the game is over.
    pub fn result(&self) -> Option<Final> {
        match self.phase {
            Phase::Over(result) => Some(result),
            _ => None,
        }
    }

    /// Whether the game is over, and `side` has won it.
    pub(crate) fn is_won_by(&self, side: Side) -> bool {
        self.result().is_some_and(|result| result.winner == side)
    }
}
