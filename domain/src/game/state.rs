use serde::{Deserialize, Serialize};

use super::{
    Alignment, BATTING_SLOTS, Bases, BattingSlot, Half, Lineup, Outing, PerSide, Roster,
    RosterSlot, Runners, RunningPlay, Selection, Setup, Side, Situation,
};

/// Everything about a game that a turn can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub inning: u16,
    pub half: Half,
    pub outs: u8,
    pub bases: Bases,
    pub teams: PerSide<TeamState>,
    pub turn: TurnAtBat,
    /// In this half.
    pub intentional_walks: u8,
    pub dice_rolled: u32,
    /// Whose next die counts as a 1.
    #[serde(default)]
    pub owes_penalty: PerSide<bool>,
    pub phase: Phase,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamState {
    pub lineup: Lineup,
    pub due_up: BattingSlot,
    /// Of the lineup's pitcher.
    pub outing: Outing,
    /// One entry for each half in which the side has batted.
    pub runs_by_inning: Vec<u16>,
    pub hits: u16,
    /// One bit for each roster slot that has been in the game, or may not come in.
    pub(super) appeared: u64,
}

/// What lasts until the batter is done, or the half is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnAtBat {
    pub alignment: Alignment,
    pub lineup_changes: PerSide<u8>,
    /// By batting slot, so a pinch runner does not get a fresh try.
    pub tried_steal: [bool; BATTING_SLOTS],
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The side taking the field has a hole in it, or nobody on the mound.
    FixLineup,
    Defence,
    Offence,
    /// The offence reads the dice off a card.
    Select(Selection),
    /// The offence says which of `runners` go.
    Send {
        play: RunningPlay,
        runners: Runners,
    },
    /// `runners` are going, and the defence picks its throw.
    Throw {
        play: RunningPlay,
        runners: Runners,
    },
    Over(Final),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Final {
    pub winner: Side,
    pub ending: Ending,
}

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
    pub fn is_played_out(self) -> bool {
        matches!(self, Self::LastOut | Self::WalkOff)
    }
}

impl TeamState {
    fn new(roster: &Roster) -> Self {
        let lineup = *roster.starting_lineup();
        let mut team = Self {
            lineup,
            due_up: BattingSlot::LEADOFF,
            outing: Outing::START,
            runs_by_inning: Vec::new(),
            hits: 0,
            appeared: roster
                .unavailable()
                .fold(0, |out, player| out | 1 << player.0),
        };
        team.set_lineup(lineup);
        team
    }

    pub fn set_lineup(&mut self, lineup: Lineup) {
        self.lineup = lineup;
        self.appeared = lineup
            .players()
            .fold(self.appeared, |appeared, player| appeared | 1 << player.0);
    }

    pub fn has_appeared(&self, player: RosterSlot) -> bool {
        self.appeared & 1 << player.0 != 0
    }

    pub fn runs(&self) -> u16 {
        self.runs_by_inning.iter().sum()
    }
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

    pub fn batting(&self) -> Side {
        self.half.batting()
    }

    pub fn fielding(&self) -> Side {
        self.batting().opponent()
    }

    /// The man at the plate. He stays the batter until his play is settled.
    pub fn batter(&self) -> RosterSlot {
        let team = &self.teams[self.batting()];
        team.lineup[team.due_up].player
    }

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
        matches!(
            self.phase,
            Phase::Offence | Phase::Send { .. } | Phase::Throw { .. }
        )
        .then_some(self.turn.alignment)
    }

    pub fn result(&self) -> Option<Final> {
        match self.phase {
            Phase::Over(result) => Some(result),
            _ => None,
        }
    }
}
