//! Writes a new game: in its lobby, or under way if both sides are there already.

use std::sync::Arc;

use chrono::TimeDelta;
use domain::{
    clock::{GameClock, TimeControl},
    deck,
    game::{PerSide, Roster, Setup, Side},
    manager::{Computer, Level, Manager},
};
use entity::{
    game::{self, Mode, Seat, Seats, SecretSeed, Status, StoredClock, Terms, Visibility},
    game_setup::Copies,
    id::{GameId, TeamId},
    notification::Kind,
};
use rand::RngExt;
use sea_orm::{ActiveModelTrait, DatabaseTransaction, IntoActiveModel};

use super::{
    FORMAT, GameRecord,
    draft::Draft,
    seating::{self, Entrant},
    store,
};
use crate::{
    App, Error, Result,
    cards::{self, LoadedSet},
    decks::CheckedDeck,
    leagues::League,
    queue::{self, NotifyOfGame},
};

/// The computer plays the one of so many starter packs that is nearest its opponent in points.
const COMPUTER_DECKS_DRAWN: usize = 5;

pub(crate) enum Opponent {
    /// Whoever accepts.
    Open,
    Challenged(TeamId),
    Computer(Level),
    Matched(Box<Entrant>),
}

pub(crate) struct Opening {
    pub id: GameId,
    pub home: Entrant,
    pub opponent: Opponent,
    pub mode: Mode,
    pub visibility: Visibility,
    /// In place of the league's.
    pub clock: Option<TimeControl>,
    pub is_ranked: bool,
    pub rematch_of: Option<GameId>,
}

impl Opening {
    /// After the commit, call [`get_going`](super::get_going).
    pub async fn open(self, app: &App, txn: &DatabaseTransaction) -> Result<Arc<GameRecord>> {
        let row = self.row(app).into_active_model().insert(txn).await?;
        let mut draft = Draft::new(GameRecord::new(row, None), app.clock.now());
        let (home, mut news) = (&self.home.deck, Vec::new());
        match &self.opponent {
            Opponent::Open => {}
            Opponent::Challenged(_) => news.push((Kind::Challenge, Side::Away)),
            Opponent::Computer(level) => {
                draft.start(against_computer(app, txn, home, *level).await?)
            }
            Opponent::Matched(away) => {
                draft.start(seating::copy(home, &away.deck)?);
                news.extend(Side::BOTH.map(|side| (Kind::MatchFound, side)));
            }
        }
        for (kind, side) in news {
            queue::enqueue(txn, NotifyOfGame { game: self.id, kind, side, serial: 0 }).await?;
        }
        draft.close();
        store::save(txn, &mut draft).await?;
        Ok(Arc::new(draft.record))
    }

    fn row(&self, app: &App) -> game::Model {
        let (league, now) = (self.home.deck.league(), app.clock.now());
        let (rules, absence) = (&league.rules, league.rules.absence);
        let (usual_clock, lobby) = match self.mode {
            Mode::Live => {
                (Some(rules.clock.live), TimeDelta::minutes(absence.live_lobby_minutes.into()))
            }
            Mode::Async => {
                (Some(rules.clock.correspondence), TimeDelta::days(absence.async_lobby_days.into()))
            }
            Mode::VsAi => (None, TimeDelta::zero()),
        };
        let ready = Seat { is_ready: true, ..Seat::default() };
        let (away_team_id, away, level) = match &self.opponent {
            Opponent::Open => (None, Seat::default(), None),
            Opponent::Challenged(team) => (Some(*team), Seat::default(), None),
            Opponent::Computer(level) => (None, ready, Some(*level)),
            Opponent::Matched(away) => {
                (Some(away.deck.team.id), Seat { is_ready: true, ..away.seat.clone() }, None)
            }
        };
        let home =
            Seat { is_ready: self.mode != Mode::Live || away.is_ready, ..self.home.seat.clone() };
        let hides_advice = self.is_ranked && rules.ranked.hide_advice;
        let is_private = self.visibility == Visibility::Private;
        game::Model {
            id: self.id,
            league_id: league.id,
            league_version: league.version,
            mode: self.mode,
            visibility: self.visibility,
            status: Status::Pending,
            home_team_id: self.home.deck.team.id,
            away_team_id,
            seed: SecretSeed(app.rng().random::<[u8; 32]>().into()),
            format: FORMAT,
            seats: Seats(PerSide { home, away }),
            clock: self.clock.or(usual_clock).map(|control| StoredClock(GameClock::new(control))),
            state: None,
            version: 0,
            sequence: 0,
            decision: 0,
            deadline: Some(now + lobby),
            check_at: None,
            created_at: now,
            started_at: None,
            ended_at: None,
            terms: Terms {
                absence,
                hides_advice,
                level: level.unwrap_or_default(),
                was_open: matches!(self.opponent, Opponent::Open),
            },
            is_ranked: self.is_ranked,
            share_code: is_private.then(|| hex::encode(rand::random::<[u8; 16]>())),
            rematch_of: self.rematch_of,
            undo: None,
            is_warned: false,
            waits_for: Vec::new(),
        }
    }
}

async fn against_computer(
    app: &App,
    txn: &DatabaseTransaction,
    deck: &CheckedDeck,
    level: Level,
) -> Result<Copies> {
    let (league, home) = (deck.league(), deck.to_roster("deckId")?);
    let away =
        computer_roster(app, &*cards::loaded_set(app, txn, league).await?, league, home.points())?;
    let mut setup = Setup { rules: league.rules.game, rosters: PerSide { home, away } };
    // It is short, and does not queue for a core, since a transaction is open.
    let line_up = move || {
        setup.rosters.away = Computer::new(level).line_up(&setup, Side::Away);
        Arc::new(setup)
    };
    Ok(Copies {
        setup: tokio::task::spawn_blocking(line_up).await.map_err(Error::internal)?,
        cards: PerSide { home: deck.row.contents.0.cards.clone(), away: Vec::new() },
    })
}

fn computer_roster(app: &App, set: &LoadedSet, league: &League, points: u32) -> Result<Roster> {
    let packs = (0..COMPUTER_DECKS_DRAWN).filter_map(|_| {
        deck::draw_starter_pack(&set.cards, league.rules.starter_pack, &mut app.rng()).ok()
    });
    let pack = packs
        .min_by_key(|pack| deck::points(pack.iter().copied()).abs_diff(points))
        .ok_or_else(|| Error::internal(deck::NoStarterPack))?;
    deck::roster_of("Computer", &pack, &league.rules)
        .map_err(|faults| Error::internal(format!("the computer's deck is not valid: {faults:?}")))
}
