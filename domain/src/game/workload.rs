//! The rest rule by workload: a pitcher rests by the outs that he recorded, whatever his role.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{GAMES_REMEMBERED, Game, Roster, RosterSlot, Side, Work};
use crate::card::{Card, Ratings};

/// The longest rotation that a league may set.
pub const LONGEST_ROTATION: u8 = 5;
/// Rest that is owed can be carried from one outing to the next, so this is twice the longest.
const GAMES_OF_WORKLOAD: usize = 8;
/// So many outs in those games is a pace of 80 innings in a full season.
const HARD_WORK_IN_OUTS: u16 = 12;
/// A pitcher may relieve while he owes so many games of rest.
const MOST_OWED_TO_RELIEVE: u8 = 1;
/// A pitcher may not relieve after so many outings in his side's last [`GAMES_OF_A_WEEK`].
const MOST_OUTINGS_A_WEEK: usize = 4;
const GAMES_OF_A_WEEK: usize = 7;
/// A pitcher who has to start before he is rested loses so many IP for each game that he owes.
const IP_LOST_A_GAME: u8 = 2;
/// The outs that a starter and a reliever are taken to have recorded in a game that kept no count.
const USUAL_OUTS_OF_A_START: u16 = 18;
const USUAL_OUTS_IN_RELIEF: u16 = 3;

/// How a league's pitchers rest between the games of a season or tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RestRules {
    pub rule: RestRule,
    /// By workload, a pitcher who works a full start can start one game in so many.
    pub rotation: u8,
}

/// What a pitcher's rest goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RestRule {
    /// Whether he started, and how many starters his deck has.
    Starts,
    /// The outs that he recorded.
    Workload,
}

impl Default for RestRules {
    fn default() -> Self {
        Self {
            rule: RestRule::Workload,
            rotation: LONGEST_ROTATION,
        }
    }
}

/// Who pitched for a side in one game, and for how many outs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Workload {
    pub work: Work,
    /// The outs by player. It is empty for a game that kept no count.
    pub outs: Vec<(String, u16)>,
}

impl Workload {
    /// The outs that `card`'s player recorded, or `None` if he did not pitch.
    fn outs_of(&self, card: &Card) -> Option<u16> {
        let counted = self.outs.iter().find(|(player, _)| *player == card.player);
        if let Some(&(_, outs)) = counted {
            Some(outs)
        } else if !self.work.includes(card) {
            None
        } else if self.outs.is_empty() && self.work.was_started_by(card) {
            Some(USUAL_OUTS_OF_A_START)
        } else {
            Some(USUAL_OUTS_IN_RELIEF)
        }
    }
}

impl Game {
    /// Who has pitched for `side` in this game, and for how many outs.
    pub fn workload(&self, side: Side) -> Workload {
        let outs = self.state.teams[side].outs_pitched.iter();
        let outs = outs.map(|&(pitcher, outs)| (self.card(side, pitcher).player.clone(), outs));
        Workload {
            work: self.work(side),
            outs: outs.collect(),
        }
    }
}

/// In all of these, `recent` is the side's last games, latest first.
impl RestRules {
    pub fn is_by_workload(self) -> bool {
        self.rule == RestRule::Workload
    }

    /// How many of a side's last games bear on its pitchers.
    pub fn games_remembered(self) -> usize {
        match self.rule {
            RestRule::Starts => GAMES_REMEMBERED,
            RestRule::Workload => GAMES_OF_WORKLOAD,
        }
    }

    /// The pitchers of `roster` who may not start its next game.
    pub fn resting(self, roster: &Roster, recent: &[Workload]) -> Vec<RosterSlot> {
        if !self.is_by_workload() {
            return roster.resting(&works(recent));
        }
        let least = self.least_owed(roster, recent);
        let owes_more = |card: &Card| card.is_pitcher() && self.games_owed(card, recent) > least;
        roster.slots_where(owes_more).collect()
    }

    /// The starter whose turn it is: the first after the last of `rotation` to start, who is rested.
    pub fn next_in_rotation(
        self,
        roster: &Roster,
        rotation: &[RosterSlot],
        recent: &[Workload],
    ) -> Option<RosterSlot> {
        let place_of_starter = |game: &Workload| {
            rotation
                .iter()
                .position(|&slot| game.work.was_started_by(roster.card(slot)))
        };
        let next = recent
            .iter()
            .find_map(place_of_starter)
            .map_or(0, |last| last + 1);
        let resting = self.resting(roster, recent);
        let mut in_turn = rotation[next..].iter().chain(&rotation[..next]).copied();
        in_turn.find(|starter| !resting.contains(starter))
    }

    /// The roster as it takes the field for its next game.
    pub fn roster_after(self, mut roster: Roster, recent: &[Workload]) -> Roster {
        if !self.is_by_workload() {
            return roster.after(&works(recent));
        }
        let starter = self.next_starter(&roster, recent);
        roster = roster.with_starter(starter);
        let card = &mut roster.cards[usize::from(starter.0)];
        let owed = self.games_owed(card, recent);
        if let Ratings::Pitcher(pitcher) = &mut card.ratings {
            pitcher.ip = pitcher.ip.saturating_sub(IP_LOST_A_GAME * owed);
        }
        let is_worn_out = |card: &Card| {
            let week = recent.iter().take(GAMES_OF_A_WEEK);
            let outings = week.filter_map(|game| game.outs_of(card)).count();
            outings >= MOST_OUTINGS_A_WEEK && self.may_relieve(card, recent)
        };
        let worn_out: Vec<_> = roster
            .slots_where(|card| card.is_pitcher() && is_worn_out(card))
            .collect();
        self.bullpen_after(roster, recent).without(worn_out)
    }

    /// The roster with its bullpen held to its rest, and its starter as he is.
    pub(crate) fn bullpen_after(self, mut roster: Roster, recent: &[Workload]) -> Roster {
        // An outing counts as a whole inning at least.
        let work = |card: &Card| -> u16 {
            let outings = recent.iter().filter_map(|game| game.outs_of(card));
            outings.map(|outs| outs.max(3)).sum()
        };
        let is_hard_worked = |card: &Card| card.is_pitcher() && work(card) >= HARD_WORK_IN_OUTS;
        let mut hard_worked: Vec<_> = roster.slots_where(is_hard_worked).collect();
        hard_worked.sort_by_key(|&pitcher| work(roster.card(pitcher)));
        let is_out = |card: &Card| card.is_pitcher() && !self.may_relieve(card, recent);
        let unavailable: Vec<_> = roster.slots_where(is_out).collect();
        roster.hard_worked = hard_worked;
        roster.without(unavailable)
    }

    pub(crate) fn may_relieve(self, card: &Card, recent: &[Workload]) -> bool {
        self.games_owed(card, recent) <= MOST_OWED_TO_RELIEVE
    }

    /// The games that `card`'s player must still sit out to be fully rested.
    ///
    /// An outing earns one for each inning or part of an inning, on top of any that were owed.
    pub fn games_owed(self, card: &Card, recent: &[Workload]) -> u8 {
        let most = u16::from(self.rotation.saturating_sub(1));
        let mut owed = 0_u16;
        for game in recent.iter().take(GAMES_OF_WORKLOAD).rev() {
            owed = match game.outs_of(card) {
                Some(outs) => (owed + outs.div_ceil(3).max(1)).min(most),
                None => owed.saturating_sub(1),
            };
        }
        owed as u8
    }

    /// The least that any pitcher of `roster` owes. Someone must start, even if nobody is rested.
    fn least_owed(self, roster: &Roster, recent: &[Workload]) -> u8 {
        let pitchers = roster.cards.iter().filter(|card| card.is_pitcher());
        let owed = pitchers.map(|card| self.games_owed(card, recent));
        owed.min().unwrap_or(0)
    }

    /// The roster's own starter if he may start. Otherwise it is the starter who has waited
    /// longest, or for want of one the reliever who lasts longest.
    fn next_starter(self, roster: &Roster, recent: &[Workload]) -> RosterSlot {
        let named = roster.starting_lineup().pitcher;
        let resting = self.resting(roster, recent);
        if !resting.contains(&named) {
            return named;
        }
        let claim = |&slot: &RosterSlot| {
            let card = roster.card(slot);
            let last_outing = recent.iter().position(|game| game.outs_of(card).is_some());
            let ip = card.pitcher().map(|pitcher| pitcher.ip);
            let reliever_ip = if card.is_starter() { None } else { ip };
            let games_waited = last_outing.unwrap_or(usize::MAX);
            (
                card.is_starter(),
                reliever_ip,
                games_waited,
                card.points,
                Reverse(slot),
            )
        };
        let rested = roster
            .slots_where(Card::is_pitcher)
            .filter(|slot| !resting.contains(slot));
        rested.max_by_key(claim).unwrap_or(named)
    }
}

fn works(recent: &[Workload]) -> Vec<Work> {
    recent.iter().map(|game| game.work.clone()).collect()
}
