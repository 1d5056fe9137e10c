//! Ways for Postgres to go wrong while it stays up.

use std::path::PathBuf;

use sea_orm::ConnectionTrait;
use service::Database;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream, UnixStream},
    sync::watch,
};
use url::Url;

/// Postgres's answer when a file cannot grow, for new events, users and tables. Updates in place still work, as they do then.
///
/// A small file system of the test's own would need root.
pub async fn fill_disk(db: &Database) {
    for statement in [
        "CREATE FUNCTION refuse_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
        "CREATE FUNCTION refuse_table() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
        "CREATE TRIGGER disk_full BEFORE INSERT ON game_turns FOR EACH ROW EXECUTE FUNCTION refuse_row()",
        "CREATE TRIGGER disk_full BEFORE INSERT ON users FOR EACH ROW EXECUTE FUNCTION refuse_row()",
        "CREATE EVENT TRIGGER disk_full ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION refuse_table()",
    ] {
        db.execute_unprepared(statement).await.unwrap();
    }
}

pub async fn free_disk(db: &Database) {
    for statement in [
        "DROP TRIGGER disk_full ON game_turns",
        "DROP TRIGGER disk_full ON users",
        "DROP FUNCTION refuse_row, refuse_table CASCADE",
    ] {
        db.execute_unprepared(statement).await.unwrap();
    }
}

/// Which connections carry nothing, though they stay open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Silenced {
    None,
    Listeners,
    All,
}

/// The network between a server and its Postgres.
pub struct Network {
    /// The URL that reaches the database through this network.
    pub database_url: String,
    silenced: watch::Sender<Silenced>,
}

impl Network {
    /// `database_url` names a Unix socket's folder as its host.
    pub async fn to(database_url: &str) -> Self {
        let direct: Url = database_url.parse().unwrap();
        let (_, folder) = direct
            .query_pairs()
            .find(|(name, _)| name == "host")
            .unwrap();
        let socket = PathBuf::from(&*folder).join(".s.PGSQL.5432");
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (silenced, state) = watch::channel(Silenced::None);
        tokio::spawn(async move {
            while let Ok((server, _)) = listener.accept().await {
                server.set_nodelay(true).unwrap();
                let postgres = UnixStream::connect(&socket).await.unwrap();
                tokio::spawn(carry(server, postgres, state.clone()));
            }
        });
        Self {
            database_url: format!("postgres://dugout@{address}{}", direct.path()),
            silenced,
        }
    }

    pub fn silence(&self, which: Silenced) {
        self.silenced.send_replace(which);
    }
}

async fn carry(
    mut server: TcpStream,
    mut postgres: UnixStream,
    mut silenced: watch::Receiver<Silenced>,
) -> Option<()> {
    let mut is_listener = false;
    loop {
        let mut request = Vec::with_capacity(8192);
        let mut reply = Vec::with_capacity(8192);
        let read = tokio::select! {
            read = server.read_buf(&mut request) => read,
            read = postgres.read_buf(&mut reply) => read,
        };
        read.ok().filter(|&bytes| bytes > 0)?;
        is_listener |= request.windows(7).any(|word| word == b"LISTEN ");
        let is_open = |silenced: &Silenced| match silenced {
            Silenced::None => true,
            Silenced::Listeners => !is_listener,
            Silenced::All => false,
        };
        silenced.wait_for(is_open).await.ok()?;
        postgres.write_all(&request).await.ok()?;
        server.write_all(&reply).await.ok()?;
    }
}
