use std::sync::Arc;

use domain::{
    dice::{CheckableDice, Seed},
    game::{Decision, Game, Side},
};
use entity::{
    game::{self, Mode, Seat, Status, Visibility},
    game_setup::Copies,
    id::TeamId,
};

use super::DecisionId;
use crate::{Error, Result, accounts::Viewer};

/// A game as it was committed.
#[derive(Clone, Debug)]
pub struct GameRecord {
    /// Its `state` has been moved into `play`.
    pub row: game::Model,
    /// Both are `None` until the game starts.
    pub play: Option<Game>,
    pub copies: Option<Arc<Copies>>,
}

impl GameRecord {
    pub(super) fn new(mut row: game::Model, copies: Option<Arc<Copies>>) -> Self {
        let play = copies
            .as_ref()
            .zip(row.state.take())
            .map(|(copies, state)| Game::resume(copies.setup.clone(), state.0));
        Self { row, play, copies }
    }

    /// `None` for the computer's side.
    pub fn team(&self, side: Side) -> Option<TeamId> {
        match side {
            Side::Home => Some(self.row.home_team_id),
            Side::Away => self.row.away_team_id,
        }
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.row.seats.0[side]
    }

    pub fn is_computer(&self, side: Side) -> bool {
        self.row.mode == Mode::VsAi && side == Side::Away
    }

    pub fn has_accepted(&self, side: Side) -> bool {
        self.is_computer(side) || self.seat(side).deck.is_some()
    }

    pub fn side_of(&self, viewer: &Viewer) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.team(side).is_some_and(|team| viewer.manages(team)))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.row.status, Status::Completed | Status::Abandoned)
    }

    /// The game on the field, unless it has yet to start, has ended or was abandoned part way.
    pub fn in_play(&self) -> Option<&Game> {
        self.play.as_ref().filter(|_| self.row.status == Status::Active)
    }

    pub fn decision(&self) -> Option<Decision> {
        self.in_play()?.decision()
    }

    /// The id of the pending decision, if there is one.
    pub fn decision_id(&self) -> DecisionId {
        DecisionId { game: self.row.id, number: self.row.decision }
    }

    pub fn commitment(&self) -> String {
        self.seed().commitment()
    }

    /// The seed in hex, once no die is left to roll.
    pub fn revealed_seed(&self) -> Option<String> {
        self.is_over().then(|| self.seed().reveal())
    }

    pub(super) fn dice(&self) -> CheckableDice {
        CheckableDice {
            seed: self.seed(),
            home_nonce: self.seat(Side::Home).nonce.clone(),
            away_nonce: self.seat(Side::Away).nonce.clone(),
        }
    }

    fn seed(&self) -> Seed {
        <[u8; 32]>::try_from(self.row.seed.0.as_slice())
            .expect("the table holds a seed to 32 bytes")
            .into()
    }

    pub(super) fn check_visible_to(&self, viewer: Option<&Viewer>) -> Result<()> {
        match (self.row.visibility, viewer) {
            (Visibility::Public, _) => Ok(()),
            (Visibility::Private, None) => Err(Error::Unauthenticated),
            (Visibility::Private, Some(viewer)) => {
                self.side_of(viewer).map(drop).ok_or(Error::Forbidden("This game is private."))
            }
        }
    }

    /// The side that the viewer may act for.
    pub(super) fn managed_side(&self, viewer: &Viewer) -> Result<Side> {
        self.side_of(viewer).ok_or(Error::Forbidden("You do not manage a team in this game."))
    }
}
