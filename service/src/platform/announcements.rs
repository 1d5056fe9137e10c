//! Tells subscribers on every node what has changed off the field.
//!
//! Announcements go through Postgres's NOTIFY, so they are sent if and only if their transaction
//! commits. They are not stored: a stream that may have missed one ends with an error.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use chrono::{DateTime, Utc};
use entity::id::{
    CompetitionId, DraftId, GameId, LeagueId, ListingId, NotificationId, OfferId, TeamId, TicketId,
    UserId,
};
use futures_util::{Stream, stream};
use sea_orm::{DatabaseTransaction, sqlx};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{broadcast, watch},
    time,
};

use crate::{
    App, Error, Result,
    platform::{database::Listener, sql},
};

const CHANNEL: &str = "dugout";
/// A subscriber may fall this far behind.
const BACKLOG: usize = 1024;
const WAIT_FOR_LISTENER: Duration = Duration::from_secs(10);

/// A change that subscribers may want to hear of. It names what changed, and they read the rest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Announcement {
    Notification {
        user: UserId,
        id: NotificationId,
    },
    Offer {
        teams: [TeamId; 2],
        id: OfferId,
    },
    Listing {
        league: LeagueId,
        id: ListingId,
        activity: MarketActivity,
    },
    Rewards {
        game: GameId,
    },
    Chat {
        game: GameId,
    },
    /// The spectators' chat has reached this revision.
    SpectatorChat {
        game: GameId,
        revision: i32,
    },
    Competition {
        id: CompetitionId,
    },
    Draft {
        id: DraftId,
    },
    /// A ticket has stopped waiting.
    Ticket {
        id: TicketId,
    },
    /// A side has left, or has come back if there is no `return_by`.
    Attendance {
        game: GameId,
        team: TeamId,
        return_by: Option<DateTime<Utc>>,
    },
    Audience {
        game: GameId,
        spectators: u32,
    },
}

/// What has happened to a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarketActivity {
    Listed,
    Repriced,
    Sold,
    Cancelled,
    Expired,
}

/// Passes the announcements that this node hears on to its subscribers.
#[derive(Default)]
pub(crate) struct Announcer {
    /// This holds a sender for as long as the node is listening.
    channel: watch::Sender<Option<broadcast::Sender<Announcement>>>,
    has_lost_connection: AtomicBool,
}

/// Sends an announcement to every node when `txn` commits.
pub(crate) async fn announce(txn: &DatabaseTransaction, announcement: Announcement) -> Result<()> {
    let payload = serde_json::to_string(&announcement)?;
    let values = [CHANNEL.into(), payload.into()];
    sql::execute(txn, "SELECT pg_notify($1, $2)", values).await?;
    Ok(())
}

/// Streams what `pick` finds in each announcement from now on.
pub(crate) async fn follow<T, F: Fn(Announcement) -> Option<T>>(
    app: &App,
    pick: F,
) -> Result<impl Stream<Item = Result<T>> + use<T, F>> {
    let receiver = subscribe(app).await.ok_or_else(lost)?;
    Ok(stream::try_unfold(
        (receiver, pick),
        |(mut receiver, pick)| async move {
            loop {
                let announcement = receiver.recv().await.map_err(|_| lost())?;
                if let Some(found) = pick(announcement) {
                    return Ok(Some((found, (receiver, pick))));
                }
            }
        },
    ))
}

/// Gives `None` if the node does not start listening in time.
async fn subscribe(app: &App) -> Option<broadcast::Receiver<Announcement>> {
    let mut channel = app.announcer.channel.subscribe();
    let waiting = time::timeout(WAIT_FOR_LISTENER, channel.wait_for(Option::is_some));
    let sender = waiting.await.ok()?.ok()?;
    sender.as_ref().map(broadcast::Sender::subscribe)
}

fn lost() -> Error {
    Error::Unavailable("announcements were lost".into())
}

/// How many streams this node is feeding.
pub fn followers(app: &App) -> usize {
    app.announcer
        .channel
        .borrow()
        .as_ref()
        .map_or(0, broadcast::Sender::receiver_count)
}

/// Whether this node has been listening, and cannot just now.
pub fn has_lost_connection(app: &App) -> bool {
    app.announcer.has_lost_connection.load(Ordering::SeqCst)
}

/// Listens to Postgres, and reconnects as needed, for as long as the node serves subscribers.
pub async fn relay(app: App) {
    loop {
        let error = listen(&app).await.err().map(tracing::field::display);
        app.announcer.channel.send_replace(None);
        app.announcer
            .has_lost_connection
            .store(true, Ordering::SeqCst);
        tracing::warn!(error, "lost the connection that announcements come by");
        time::sleep(Listener::RECONNECT_AFTER).await;
    }
}

async fn listen(app: &App) -> sqlx::Result<()> {
    let mut listener = Listener::open(app.pool(), CHANNEL).await?;
    let channel = broadcast::Sender::new(BACKLOG);
    app.announcer.channel.send_replace(Some(channel.clone()));
    app.announcer
        .has_lost_connection
        .store(false, Ordering::SeqCst);
    while let Some(notification) = listener.next().await? {
        // One that does not parse is from a newer node, and of a kind that this one does not serve.
        if let Ok(announcement) = serde_json::from_str(notification.payload()) {
            channel.send(announcement).ok();
        }
    }
    Ok(())
}
