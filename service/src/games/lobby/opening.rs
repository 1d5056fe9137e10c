//! Writes a new game: in its lobby, or under way if both sides are there already.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use domain::{
    clock::{GameClock, TimeControl},
    deck,
    game::{PerSide, Roster, Setup, Side},
    manager::{Computer, Level, Manager},
};
use entity::{
    game::{self, Mode, Seat, Seats, SecretSeed, Status, StoredClock, Terms, Visibility},
    game_setup::Copies,
    id::{GameId, GauntletId, TeamId, UserId},
    team,
};
use rand::RngExt;
use sea_orm::DatabaseTransaction;

use super::seating::{self, Entrant};
use crate::{
    App, Error, Result,
    games::{
        change::{Effect, GameChange, Occasion},
        commit,
        record::GameRecord,
        storage::{self, FORMAT},
    },
    holdings::{
        cards::{self, LoadedSet},
        decks::CheckedDeck,
        leagues::League,
    },
};

/// The computer plays the one of so many starter packs that is nearest its opponent in points.
const COMPUTER_DECKS_DRAWN: usize = 5;

pub(crate) enum Opponent {
    /// Any team of the league may accept.
    Open,
    Challenged(TeamId),
    Computer(Level),
    Matched(Box<Entrant>),
}

/// A game that is about to be made.
pub(crate) struct Opening {
    pub id: GameId,
    pub home: Entrant,
    pub opponent: Opponent,
    pub mode: Mode,
    pub visibility: Visibility,
    /// A time control in place of the league's.
    pub clock: Option<TimeControl>,
    pub is_ranked: bool,
    pub rematch_of: Option<GameId>,
}

impl Opening {
    /// Writes the game. After the commit, call `play_first_decisions`.
    pub async fn open(self, app: &App, txn: &DatabaseTransaction) -> Result<Arc<GameRecord>> {
        let home = &self.home.deck;
        let copies = match &self.opponent {
            Opponent::Open | Opponent::Challenged(_) => None,
            Opponent::Computer(level) => Some(against_computer(app, txn, home, *level).await?),
            Opponent::Matched(away) => Some(seating::copy(home, &away.deck)?),
        };
        let occasion = match &self.opponent {
            Opponent::Open | Opponent::Computer(_) => Occasion::Requested,
            Opponent::Challenged(_) => Occasion::Challenged,
            Opponent::Matched(_) => Occasion::Matched,
        };
        write(app, txn, self.row(app), copies, occasion).await
    }

    fn row(&self, app: &App) -> game::Model {
        let league = self.home.deck.league();
        let usual = blank(app, league, self.home.deck.team.id, self.mode);
        let absence = league.rules.absence;
        let lobby = match self.mode {
            Mode::Live => TimeDelta::minutes(absence.live_lobby_minutes.into()),
            Mode::Async => TimeDelta::days(absence.async_lobby_days.into()),
            Mode::VsAi => TimeDelta::zero(),
        };
        let ready = Seat {
            is_ready: true,
            ..Seat::default()
        };
        let (away_team_id, away, level) = match &self.opponent {
            Opponent::Open => (None, Seat::default(), None),
            Opponent::Challenged(team) => (Some(*team), Seat::default(), None),
            Opponent::Computer(level) => (None, ready, Some(*level)),
            Opponent::Matched(away) => (
                Some(away.deck.team.id),
                Seat {
                    is_ready: true,
                    ..away.seat.clone()
                },
                None,
            ),
        };
        let home = Seat {
            is_ready: self.mode != Mode::Live || away.is_ready,
            ..self.home.seat.clone()
        };
        let is_private = self.visibility == Visibility::Private;
        game::Model {
            id: self.id,
            visibility: self.visibility,
            away_team_id,
            seats: Seats(PerSide { home, away }),
            clock: self
                .clock
                .map(|control| StoredClock(GameClock::new(control)))
                .or(usual.clock.clone()),
            deadline: Some(usual.created_at + lobby),
            terms: Terms {
                hides_advice: self.is_ranked && league.rules.ranked.hide_advice,
                level: level.unwrap_or_default(),
                was_open: matches!(self.opponent, Opponent::Open),
                is_matched: matches!(self.opponent, Opponent::Matched(_)),
                ..usual.terms
            },
            is_ranked: self.is_ranked,
            share_code: is_private.then(|| hex::encode(rand::random::<[u8; 16]>())),
            rematch_of: self.rematch_of,
            ..usual
        }
    }
}

pub(crate) fn usual_clock(league: &League, mode: Mode) -> Option<StoredClock> {
    let control = match mode {
        Mode::Live => league.rules.clock.live,
        Mode::Async => league.rules.clock.correspondence,
        Mode::VsAi => return None,
    };
    Some(StoredClock(GameClock::new(control)))
}

/// A public, friendly game on the league's usual terms, with nobody seated.
pub(crate) fn blank(app: &App, league: &League, home: TeamId, mode: Mode) -> game::Model {
    let seed = SecretSeed(app.rng().random::<[u8; 32]>().into());
    blank_with_seed(league, home, mode, seed, app.clock.now())
}

pub(crate) fn blank_with_seed(
    league: &League,
    home: TeamId,
    mode: Mode,
    seed: SecretSeed,
    now: DateTime<Utc>,
) -> game::Model {
    game::Model {
        id: GameId::generate(),
        league_id: league.id,
        league_version: league.version,
        mode,
        visibility: Visibility::Public,
        status: Status::Pending,
        home_team_id: home,
        away_team_id: None,
        seed,
        format: FORMAT,
        seats: Seats(PerSide::default()),
        clock: usual_clock(league, mode),
        state: None,
        version: 0,
        sequence: 0,
        decision: 0,
        deadline: None,
        check_at: None,
        created_at: now,
        started_at: None,
        ended_at: None,
        terms: Terms {
            absence: league.rules.absence,
            ..Terms::default()
        },
        is_ranked: false,
        share_code: None,
        rematch_of: None,
        undo: None,
        is_warned: false,
        waits_for: Vec::new(),
        is_paused: false,
        is_archived: false,
        snapshot: None,
    }
}

/// Writes a new game's row and its first change. With `copies`, the game starts at once.
pub(crate) async fn write(
    app: &App,
    txn: &DatabaseTransaction,
    row: game::Model,
    copies: Option<Copies>,
    occasion: Occasion,
) -> Result<Arc<GameRecord>> {
    storage::insert(txn, &row).await?;
    let mut change = GameChange::new(GameRecord::new(row, None), app.clock.now());
    change.effects.push(Effect::Opened(occasion));
    if let Some(copies) = copies {
        change.start(copies);
    }
    commit::save_first_change(app, txn, change).await
}

/// Starts a gauntlet's game, in which neither side's cards are anyone's own. After the commit, call `play_first_decisions`.
pub(crate) async fn open_gauntlet_game(
    app: &App,
    txn: &DatabaseTransaction,
    (league, team, manager): (&League, &team::Model, UserId),
    (gauntlet, level): (GauntletId, Level),
    rosters: PerSide<Roster>,
) -> Result<Arc<GameRecord>> {
    let mut row = blank(app, league, team.id, Mode::VsAi);
    let away = Seat {
        is_ready: true,
        ..Seat::default()
    };
    let home = Seat {
        orders: team.standing_orders.of(row.mode),
        manager: Some(manager),
        ..away.clone()
    };
    row.seats = Seats(PerSide { home, away });
    row.terms.gauntlet = Some(gauntlet);
    row.terms.level = level;
    let copies = Copies {
        setup: lined_up(league, rosters, level).await?,
        cards: PerSide::default(),
    };
    write(app, txn, row, Some(copies), Occasion::Requested).await
}

async fn against_computer(
    app: &App,
    txn: &DatabaseTransaction,
    deck: &CheckedDeck,
    level: Level,
) -> Result<Copies> {
    let league = deck.league();
    let home = deck.to_roster("deckId")?;
    let away = computer_roster(
        app,
        &*cards::loaded_set(app, txn, league).await?,
        league,
        home.points(),
    )?;
    Ok(Copies {
        setup: lined_up(league, PerSide { home, away }, level).await?,
        cards: PerSide {
            home: deck.row.contents.0.cards.clone(),
            away: Vec::new(),
        },
    })
}

/// The computer sets its own lineup. That is short, and does not queue for a core, since a transaction is open.
async fn lined_up(league: &League, rosters: PerSide<Roster>, level: Level) -> Result<Arc<Setup>> {
    let mut setup = Setup::in_league(&league.rules, rosters);
    let line_up = move || {
        setup.rosters.away = Computer::new(level).line_up(&setup, Side::Away);
        Arc::new(setup)
    };
    tokio::task::spawn_blocking(line_up)
        .await
        .map_err(Error::internal)
}

fn computer_roster(app: &App, set: &LoadedSet, league: &League, points: u32) -> Result<Roster> {
    // A franchise's rules for a deck are for whole rosters, which no starter pack could meet.
    let mut rules = league.rules.clone();
    if rules.is_franchise() {
        rules.deck = Default::default();
        rules.starter_pack = Default::default();
    }
    let packs = (0..COMPUTER_DECKS_DRAWN).filter_map(|_| {
        deck::draw_starter_pack(&set.cards, rules.starter_pack, &mut app.rng()).ok()
    });
    let pack = packs
        .min_by_key(|pack| deck::points(pack.iter().copied()).abs_diff(points))
        .ok_or_else(|| {
            crate::Code::CardSetUnfit.at(
                "",
                "The league's set has too few cards to give the computer a deck.",
            )
        })?;
    deck::roster_of("Computer", &pack, &rules)
        .map_err(|faults| Error::internal(format!("the computer's deck is not valid: {faults:?}")))
}
