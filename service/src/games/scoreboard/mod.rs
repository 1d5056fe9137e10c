//! A league's public games in play. All its subscribers on a node read one board, which holds each game once.

mod board;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

pub use board::Detail;
use board::{Board, ScoreLine};
use chrono::{DateTime, TimeDelta, Utc};
use domain::tension;
use entity::{
    game::{self, Column, Visibility},
    id::{GameId, LeagueId},
};
use futures_util::{Stream, stream};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, Select, sea_query::Expr};
use tokio::sync::{OnceCell, watch};

use super::{list::GameList, record::GameRecord, storage};
use crate::{App, Result, holdings::leagues, platform::paging::LARGEST_PAGE};

/// A league with more games in play shows its newest.
const MOST_GAMES: u64 = 500;
/// A game can begin and end on another node between two checks, so this far back is looked at too.
const LOOK_BACK: TimeDelta = TimeDelta::seconds(10);

/// The boards that have a subscriber on this node.
#[derive(Default)]
pub(crate) struct Scoreboards(Mutex<HashMap<LeagueId, Weak<SharedBoard>>>);

struct SharedBoard {
    league: LeagueId,
    opened_at: DateTime<Utc>,
    is_loaded: OnceCell<()>,
    board: watch::Sender<Board>,
}

impl Scoreboards {
    /// Puts a committed change on its league's board, if anyone is watching that.
    pub(super) fn publish(&self, record: &Arc<GameRecord>) {
        let shared = self
            .boards()
            .get(&record.row.league_id)
            .and_then(Weak::upgrade);
        if let Some(shared) = shared {
            shared.put(record);
        }
    }

    fn open(&self, league: LeagueId, now: DateTime<Utc>) -> Arc<SharedBoard> {
        let mut boards = self.boards();
        if let Some(shared) = boards.get(&league).and_then(Weak::upgrade) {
            return shared;
        }
        let shared = Arc::new(SharedBoard {
            league,
            opened_at: now,
            is_loaded: OnceCell::new(),
            board: watch::Sender::default(),
        });
        boards.insert(league, Arc::downgrade(&shared));
        shared
    }

    fn watched(&self) -> Vec<Arc<SharedBoard>> {
        let mut boards = self.boards();
        boards.retain(|_, shared| shared.strong_count() > 0);
        boards.values().filter_map(Weak::upgrade).collect()
    }

    fn boards(&self) -> MutexGuard<'_, HashMap<LeagueId, Weak<SharedBoard>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SharedBoard {
    fn put(&self, record: &Arc<GameRecord>) {
        let row = &record.row;
        if row.visibility == Visibility::Public && record.play.is_some() {
            self.board
                .send_if_modified(|board| board.put(record, 2 * MOST_GAMES as usize));
        }
    }

    /// Reads the games that the board lacks, or has an old version of.
    async fn refresh(&self, app: &App) -> Result<()> {
        let now = app.clock.now();
        let (known, unfinished) = {
            let board = self.board.borrow();
            (board.versions(), board.unfinished())
        };
        let just_ended = game::Entity::find()
            .filter(Column::LeagueId.eq(self.league))
            .filter(Column::EndedAt.gt(self.opened_at.max(now - LOOK_BACK)))
            .filter(Expr::cust(
                "visibility = 'public' AND started_at IS NOT NULL AND NOT terms ? 'is_simulated'",
            ))
            .limit(MOST_GAMES);

        let mut versions =
            versions_of(app, GameList::in_play(Some(self.league)).newest(MOST_GAMES)).await?;
        versions.extend(versions_of(app, just_ended).await?);
        let left_out = unfinished
            .into_iter()
            .filter(|game| !versions.contains_key(game));
        let changed = versions
            .iter()
            .filter(|&(game, version)| known.get(game) < Some(version));
        let to_read: Vec<_> = changed.map(|(&game, _)| game).chain(left_out).collect();
        if !to_read.is_empty() {
            for record in storage::many_readable(app, to_read).await? {
                self.put(&Arc::new(record));
            }
        }
        self.board.send_if_modified(|board| {
            board.forget_old_results(now);
            false
        });
        Ok(())
    }
}

async fn versions_of(app: &App, games: Select<game::Entity>) -> Result<HashMap<GameId, i32>> {
    let versions = games
        .select_only()
        .columns([Column::Id, Column::Version])
        .into_tuple();
    Ok(versions.all(&app.db).await?.into_iter().collect())
}

/// Brings other nodes' changes to this one's boards.
pub(super) async fn recheck(app: &App) -> Result<()> {
    for shared in app.games.scoreboards.watched() {
        shared.refresh(app).await?;
    }
    Ok(())
}

/// Streams each of the league's public games in play, and then any whose line changes. A slow reader skips to a game's newest.
pub async fn watch(
    app: &App,
    league: LeagueId,
    detail: Detail,
) -> Result<impl Stream<Item = Arc<GameRecord>> + use<>> {
    let shared = app.games.scoreboards.open(league, app.clock.now());
    let load = async || {
        leagues::found(app, league).await?;
        Box::pin(shared.refresh(app)).await
    };
    shared.is_loaded.get_or_try_init(load).await?;

    let board = shared.board.subscribe();
    let joined_at = board.borrow().last_change();
    let reader = BoardReader {
        board,
        _shared: shared,
        detail,
        joined_at,
        seen: 0,
        sent: HashMap::new(),
    };
    Ok(stream::unfold(reader, |mut reader| async move {
        Some((reader.next().await?, reader))
    }))
}

/// One subscriber's place on a board.
struct BoardReader {
    board: watch::Receiver<Board>,
    /// This keeps the board open.
    _shared: Arc<SharedBoard>,
    detail: Detail,
    /// The numbers of the board's last change when it joined, and of the last that it has looked at.
    joined_at: u64,
    seen: u64,
    /// What it was last sent of each game in play.
    sent: HashMap<GameId, ScoreLine>,
}

impl BoardReader {
    async fn next(&mut self) -> Option<Arc<GameRecord>> {
        loop {
            let change = self.board.borrow_and_update().change_after(self.seen);
            let Some((number, record)) = change else {
                self.board.changed().await.ok()?;
                continue;
            };
            self.seen = number;
            let is_news = if record.is_over() {
                self.sent.remove(&record.row.id);
                number > self.joined_at
            } else {
                let line = ScoreLine::of(&record, self.detail);
                self.sent.insert(record.row.id, line) != Some(line)
            };
            if is_news {
                return Some(record);
            }
        }
    }
}

/// The newest public games in play, of one league or of all, with the tensest first.
pub async fn tensest(app: &App, league: Option<LeagueId>) -> Result<Vec<Arc<GameRecord>>> {
    let rows = GameList::in_play(league)
        .newest(LARGEST_PAGE.into())
        .all(&app.db)
        .await?;
    let mut games: Vec<_> = storage::readable(app, rows)
        .await?
        .into_iter()
        .map(Arc::new)
        .collect();
    games.sort_by(|one, other| tension_of(other).total_cmp(&tension_of(one)));
    Ok(games)
}

/// How much hangs on a game's present turn at bat, where 1 is usual. It is 0 unless the game is in play.
pub fn tension_of(record: &GameRecord) -> f64 {
    let game = record.in_play();
    game.map_or(0.0, |game| {
        tension::tension(game.state(), game.setup().rules.innings)
    })
}
