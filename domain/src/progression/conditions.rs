//! How far a game's result can be trusted outside its league, and why a side gets less than usual.

use serde::{Deserialize, Serialize};

use crate::{
    game::{Decider, DecisionKind, Event, PerSide, Setup},
    league::LeagueRules,
};

/// What a game was played under. Where several apply, it is the last of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conditions {
    /// The server's own cards and rules.
    Standard,
    /// The league's rules or cards could have swelled the box score.
    HouseRules,
    /// A commissioner set the score that it began with.
    CarriedOver,
    /// A manager said what a card's image showed, and only the other side could dispute it.
    SelfSelected,
    /// A manager said what a card's image showed, with nobody there to dispute it.
    SelfSelectedAgainstComputer,
}

/// Who made the cards of a game or a league.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSource {
    /// They are all from the server's own sets.
    Server,
    /// At least one is from a set that a commissioner can edit.
    League,
}

/// Whom a game was played against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Team,
    Computer,
}

/// For each side, whether one of its managers selected a result.
pub fn selecting_sides<'a>(events: impl IntoIterator<Item = &'a Event>) -> PerSide<bool> {
    let mut has_selected = PerSide::default();
    for event in events {
        if let Event::Decided {
            side,
            kind: DecisionKind::SelectResult,
            by: Decider::Manager,
            ..
        } = event
        {
            has_selected[*side] = true;
        }
    }
    has_selected
}

/// Whether a manager of either side selected a result.
pub fn is_self_selected<'a>(events: impl IntoIterator<Item = &'a Event>) -> bool {
    let has_selected = selecting_sides(events);
    has_selected.home || has_selected.away
}

impl Conditions {
    /// The conditions of a game, from its league, its setup and its `events`.
    pub fn of(
        league: &LeagueRules,
        setup: &Setup,
        events: &[&Event],
        cards: CardSource,
        opponent: Opponent,
    ) -> Self {
        // A side that lets its time run out on purpose could turn any of its dice into a 1.
        let has_penalty_rolls = events
            .iter()
            .any(|event| matches!(event, Event::Penalised { .. }));
        if is_self_selected(events.iter().copied()) {
            match opponent {
                Opponent::Team => Self::SelfSelected,
                Opponent::Computer => Self::SelfSelectedAgainstComputer,
            }
        } else if setup.carry_over.is_some() {
            Self::CarriedOver
        } else if cards == CardSource::League || has_penalty_rolls || !league.has_standard_play() {
            Self::HouseRules
        } else {
            Self::Standard
        }
    }

    /// Whether a manager read results off a card's image, against anyone.
    pub fn is_self_selected(self) -> bool {
        matches!(self, Self::SelfSelected | Self::SelfSelectedAgainstComputer)
    }
}

/// Why a side got less for a game than is usual. The names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shortfall {
    NoInningPlayed,
    GaveUpEarly,
    EndedEarly,
    DailyLimit,
    DailyXpLimit,
    NoManagerPlayed,
    HouseRules,
    CarriedOver,
    SelfSelected,
    SelfSelectedAgainstComputer,
    Exhibition,
}

impl Shortfall {
    /// A sentence for the side's managers.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::NoInningPlayed => "No reward: the game ended before an inning was played.",
            Self::GaveUpEarly => "No reward for giving up this early.",
            Self::EndedEarly => "A smaller reward, because the game was given up early.",
            Self::DailyLimit => "The usual reward is used up for today against this opponent.",
            Self::DailyXpLimit => "No XP: you have reached today's limit.",
            Self::NoManagerPlayed => "No XP: the bench coach played this game without a manager.",
            Self::HouseRules => "No bonus XP under a league's own rules or cards.",
            Self::CarriedOver => "No XP for a game that was begun elsewhere.",
            Self::SelfSelected => "No XP when managers read the results off the cards.",
            Self::SelfSelectedAgainstComputer => {
                "No reward: the computer cannot check results that you read off the cards."
            }
            Self::Exhibition => "No reward for a demonstration game.",
        }
    }
}
