//! The rolls that are read against a table or a rating.

use async_graphql::Enum;
use domain::game::{Check, Finding};

use crate::schema::games::player::{GamePlayer, Players};

/// What a roll was checked for. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub(in crate::schema) enum CheckKind {
    /// The ball in play is a hard one.
    HardChance,
    /// Who fields the ball.
    Fielder,
    /// Whether he makes an error.
    Error,
    /// Whether a walk is a hit batsman.
    HitByPitch,
    /// Whether a pitch of 1 is a wild pitch, a passed ball or a balk.
    Control,
    /// Whether the man on first is picked off.
    PickOff,
    /// Whether a runner gets the jump to steal.
    Jump,
}

/// What was checked, and the man whom it was about.
pub(super) fn kind_and_subject(check: Check, players: &Players) -> (CheckKind, Option<GamePlayer>) {
    let on_offence = |player| Some(players.get(check.batting, player));
    let in_the_field = |player| Some(players.get(check.batting.opponent(), player));
    match check.finding {
        Finding::HardChance => (CheckKind::HardChance, None),
        Finding::Fielder { player, .. } => (CheckKind::Fielder, in_the_field(player)),
        Finding::Glove { player, .. } => (CheckKind::Error, in_the_field(player)),
        Finding::HitBatter { batter, .. } => (CheckKind::HitByPitch, on_offence(batter)),
        Finding::Control { pitcher, .. } => (CheckKind::Control, in_the_field(pitcher)),
        Finding::PickOff { runner, .. } => (CheckKind::PickOff, on_offence(runner)),
        Finding::Jump { runner, .. } => (CheckKind::Jump, on_offence(runner)),
    }
}
