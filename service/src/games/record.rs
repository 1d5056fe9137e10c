//! A game as it was committed, and what can be told from it without the database.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use domain::{
    dice::{CheckableDice, Seed},
    game::{Decision, Game, Side},
    orders::StandingOrders,
    scoring::BoxScore,
};
use entity::{
    game::{self, Mode, Seat, Status, StoredUndo, Visibility},
    game_event,
    game_setup::Copies,
    id::{TeamId, UserId},
};

use sha2::{Digest, Sha256};
use url::Url;

use crate::{Error, Result, Site, games::ids::DecisionId, people::accounts::Viewer};

/// An undo costs no time when there is no clock, so their number is bounded too.
const MOST_UNDOS: u8 = 50;

const NOT_A_MANAGER: Error = Error::Forbidden("You do not manage a team in this game.");

/// Someone who asks to see a game.
#[derive(Clone, Copy)]
pub struct Onlooker<'a> {
    pub viewer: Option<&'a Viewer>,
    pub share_code: Option<&'a str>,
}

impl<'a> From<Option<&'a Viewer>> for Onlooker<'a> {
    fn from(viewer: Option<&'a Viewer>) -> Self {
        Self {
            viewer,
            share_code: None,
        }
    }
}

/// A game as it was committed.
#[derive(Clone, Debug)]
pub struct GameRecord {
    /// The game's row. Its `state` has been moved into `play`.
    pub row: game::Model,
    /// The game on the field. It is `None` until the game starts.
    pub play: Option<Game>,
    /// The rules and both sides' cards. They are `None` until the game starts.
    pub copies: Option<Arc<Copies>>,
}

impl GameRecord {
    pub(super) fn new(mut row: game::Model, copies: Option<Arc<Copies>>) -> Self {
        let play = match (&copies, row.state.take()) {
            (Some(copies), Some(state)) => Some(Game::resume(copies.setup.clone(), state.0)),
            _ => None,
        };
        Self { row, play, copies }
    }

    /// The team that plays on `side`. The computer's side and an open seat have none.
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
        self.seat(side).is_ready || self.seat(side).deck.is_some()
    }

    /// Whether a season or tournament made it.
    pub fn is_scheduled(&self) -> bool {
        self.row.terms.fixture.is_some()
    }

    /// A scheduled game's lobby has no deadline of its own until its fixture closes it.
    pub(super) fn is_open_scheduled_lobby(&self) -> bool {
        self.is_scheduled() && self.row.status == Status::Pending && self.row.deadline.is_none()
    }

    pub fn side_of(&self, viewer: &Viewer) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.team(side).is_some_and(|team| viewer.manages(team)))
    }

    /// The side of a team that plays in this game.
    pub(crate) fn side_of_team(&self, team: TeamId) -> Side {
        if self.row.home_team_id == team {
            Side::Home
        } else {
            Side::Away
        }
    }

    /// Scores the events of `EventRange::for_scoring`. It gives `None` until the game has begun.
    pub fn box_score(&self, events: &[game_event::Model]) -> Option<BoxScore> {
        Some(BoxScore::new(
            self.play.as_ref()?.setup(),
            events.iter().map(|row| &row.event.0),
        ))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.row.status, Status::Completed | Status::Abandoned)
    }

    /// The game on the field, unless it has yet to start, has ended or was abandoned part way.
    pub fn in_play(&self) -> Option<&Game> {
        match self.row.status {
            Status::Active => self.play.as_ref(),
            _ => None,
        }
    }

    pub fn decision(&self) -> Option<Decision> {
        self.in_play()?.decision()
    }

    /// Whether the coach has taken an async game over from a side that keeps running out of time.
    pub fn is_away(&self, side: Side) -> bool {
        self.row.mode == Mode::Async
            && self.seat(side).expiries >= self.row.terms.absence.async_expiries
    }

    pub(super) fn orders(&self, side: Side) -> StandingOrders {
        if self.is_away(side) {
            StandingOrders::Never
        } else {
            self.seat(side).orders
        }
    }

    /// The manager whose play it counts as when the coach follows this side's orders.
    pub(super) fn author_of_orders(&self, side: Side) -> Option<UserId> {
        if self.is_away(side) {
            return None;
        }
        self.seat(side).manager
    }

    /// Whether the computer or standing orders may take the pending decision.
    pub(super) fn may_need_no_person(&self) -> bool {
        let (Some(game), Some(decision)) = (self.in_play(), self.decision()) else {
            return false;
        };
        if self.row.is_paused {
            return false;
        }
        self.is_computer(decision.side) || !self.orders(decision.side).ask_outright(game)
    }

    /// Who must act next. In the lobby, a challenger need not be ready before the challenge is accepted.
    pub fn waiting_sides(&self) -> impl Iterator<Item = Side> {
        Side::BOTH
            .into_iter()
            .filter(|&side| match self.row.status {
                _ if self.row.is_paused => false,
                Status::Pending => {
                    !self.seat(side).is_ready
                        && (self.is_scheduled() || self.has_accepted(side.opponent()))
                }
                _ => self
                    .decision()
                    .is_some_and(|decision| decision.side == side),
            })
    }

    /// When the side to decide is warned that its time is running out, if it is.
    pub fn warning_at(&self) -> Option<DateTime<Utc>> {
        let clock = &self.row.clock.as_ref()?.0;
        let notice = clock.warning(self.decision()?.side)?;
        Some(self.row.deadline? - notice)
    }

    /// When its clock next needs a look.
    pub(super) fn next_check(&self) -> Option<DateTime<Utc>> {
        match self.warning_at() {
            Some(warning) if !self.row.is_warned => Some(warning),
            _ => self.row.deadline,
        }
    }

    /// The answer that `side` may take back. It cannot once the time for that answer would have run out.
    pub fn undo_for(&self, side: Side, now: DateTime<Utc>) -> Option<&StoredUndo> {
        let stored = self.row.undo.as_ref()?;
        let is_own = stored.undo.side == side;
        let has_undos_left = self.seat(side).undos < MOST_UNDOS;
        let is_in_time = stored
            .deadline(self.row.deadline)
            .is_none_or(|deadline| now < deadline);
        (is_own && has_undos_left && is_in_time).then_some(stored)
    }

    /// A side's standing orders, which only its own managers may know.
    pub fn orders_for(&self, viewer: &Viewer, side: Side) -> Option<StandingOrders> {
        let is_own = self.side_of(viewer) == Some(side) && self.has_accepted(side);
        is_own.then(|| self.seat(side).orders)
    }

    /// The code with which others may watch a private game. Only its managers get it.
    pub fn share_code_for(&self, viewer: Option<&Viewer>) -> Option<&str> {
        let viewer = viewer?;
        if !viewer.may_act() || self.side_of(viewer).is_none() {
            return None;
        }
        self.row.share_code.as_deref()
    }

    pub fn url_for(&self, site: &Site, viewer: Option<&Viewer>) -> Url {
        let mut url = site.page(&format!("games/{}", self.row.id));
        if let Some(code) = self.share_code_for(viewer) {
            url.set_fragment(Some(&format!("share={code}")));
        }
        url
    }

    pub fn hides_advice(&self) -> bool {
        self.row.terms.hides_advice && !self.is_over()
    }

    /// The id of the pending decision, if there is one.
    pub fn decision_id(&self) -> DecisionId {
        DecisionId {
            game: self.row.id,
            number: self.row.decision,
        }
    }

    /// The hash of the seed, which is public from the start so that the dice can be checked at the end.
    pub fn commitment(&self) -> String {
        self.seed().commitment()
    }

    /// The seed in hex, once no die is left to roll.
    pub fn revealed_seed(&self) -> Option<String> {
        self.is_over().then(|| self.seed().reveal())
    }

    pub(crate) fn dice(&self) -> CheckableDice {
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

    pub(super) fn check_visible_to(&self, onlooker: Onlooker) -> Result<()> {
        if self.row.visibility == Visibility::Public || self.is_opened_by(onlooker.share_code) {
            return Ok(());
        }
        match onlooker.viewer {
            None => Err(Error::Unauthenticated),
            Some(viewer) if self.side_of(viewer).is_some() => Ok(()),
            Some(_) => Err(Error::Forbidden("This game is private.")),
        }
    }

    fn is_opened_by(&self, share_code: Option<&str>) -> bool {
        let (Some(given), Some(own)) = (share_code, &self.row.share_code) else {
            return false;
        };
        // The codes are hashed, so that the time of the comparison tells nothing.
        Sha256::digest(given) == Sha256::digest(own)
    }

    /// The side that the viewer may act for.
    pub(super) fn managed_side(&self, viewer: &Viewer) -> Result<Side> {
        self.side_of(viewer).ok_or(NOT_A_MANAGER)
    }

    /// The team that the viewer may act for.
    pub(super) fn managed_team(&self, viewer: &Viewer) -> Result<TeamId> {
        self.team(self.managed_side(viewer)?).ok_or(NOT_A_MANAGER)
    }
}
