//! A server inside the test, with a database and a clock of its own.

use std::sync::{Arc, Mutex};

use chrono::TimeDelta;
use sea_orm::{ConnectionTrait, DatabaseTransaction, DbErr, TransactionTrait};
use service::{
    App, Clock, Database, Options, Site,
    operating::admin::{self, Appointment},
    people::admin_log::Official,
    platform::{announcements, rate_limits::RateLimits},
};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::{Client, Json, Manager, Socket, Value, database::TestDatabase, eventually, json};

#[derive(Clone, Copy)]
pub enum Workers {
    All,
    Queues,
    Timers,
}

pub struct Setup {
    pub service: Options,
    pub api: api::Settings,
}

pub struct Server {
    pub clock: Clock,
    pub shutdown: CancellationToken,
    pub app: App,
    url: String,
    db: Database,
    database: Arc<TestDatabase>,
    /// The statements that the server has made, while a test records them.
    statements: Arc<Mutex<Option<Vec<String>>>>,
}

impl Server {
    /// Starts the API alone, on a stopped clock, with seeded cards and dice and no rate limits.
    pub async fn start() -> Self {
        Self::start_with(|_| {}).await
    }

    pub async fn start_with(adjust: impl FnOnce(&mut Setup)) -> Self {
        Self::node(Arc::new(TestDatabase::new()), Clock::stopped(), 1, adjust).await
    }

    /// Starts the API on a database that has its data already.
    pub async fn start_on(database: TestDatabase) -> Self {
        service::prepare(&database.connect().await).await.unwrap();
        Self::node(Arc::new(database), Clock::stopped(), 1, |_| {}).await
    }

    /// Starts another node on the same database and clock.
    pub async fn sibling(&self, redis: Option<redis::Client>) -> Self {
        self.sibling_with(|setup| setup.service.redis = redis).await
    }

    pub async fn sibling_with(&self, adjust: impl FnOnce(&mut Setup)) -> Self {
        Self::node(self.database.clone(), self.clock.clone(), 2, adjust).await
    }

    async fn node(
        database: Arc<TestDatabase>,
        clock: Clock,
        seed: u64,
        adjust: impl FnOnce(&mut Setup),
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let site = Site::at(
            format!("http://{}", listener.local_addr().unwrap())
                .parse()
                .unwrap(),
        );
        let url = site.route("graphql").into();
        let service = Options {
            clock: clock.clone(),
            seed: Some(seed),
            rate_limits: RateLimits::Off,
            site,
            ..Options::default()
        };
        let mut setup = Setup {
            service,
            api: api::Settings::default(),
        };
        adjust(&mut setup);

        let mut db = database.connect().await;
        let shutdown = CancellationToken::new();
        let statements = Arc::new(Mutex::new(None::<Vec<_>>));
        let heard = statements.clone();
        db.set_metric_callback(move |info| {
            if let Some(heard) = heard.lock().unwrap().as_mut() {
                heard.push(info.statement.to_string());
            }
        });
        let app = App::new(db.clone(), setup.service).await.unwrap();
        tokio::spawn(api::serve(
            listener,
            app.clone(),
            setup.api,
            shutdown.clone(),
        ));
        Self {
            clock,
            shutdown,
            app,
            url,
            db,
            database,
            statements,
        }
    }

    /// Prepares the database, as a starting node does.
    pub async fn prepare(&self) {
        service::prepare(&self.db).await.unwrap();
    }

    /// Gives a user a role, as the operator would.
    pub async fn appoint(&self, username: &str, commissioner_of: Option<&str>) {
        let user = service::people::accounts::by_username(&self.app, username)
            .await
            .unwrap()
            .unwrap()
            .id;
        admin::set_role(
            &self.app,
            Official::OPERATOR,
            user,
            Appointment::Grant,
            commissioner_of,
        )
        .await
        .unwrap();
    }

    pub async fn run(&self, workers: Workers) {
        self.renew_heartbeat().await;
        let app = self.app.clone();
        let shutdown = self.shutdown.clone();
        tokio::spawn(async move {
            match workers {
                Workers::All => jobs::run(app, shutdown).await,
                Workers::Queues => jobs::run_queues(&app, &shutdown).await,
                Workers::Timers => jobs::run_timers(&app, &shutdown).await,
            }
        });
    }

    /// Renews the heartbeat, so that the time in which a test ran no timer is not an outage.
    pub async fn renew_heartbeat(&self) {
        self.sql("UPDATE heartbeat SET beat_at = now() + interval '1 hour'; UPDATE nodes SET seen_at = now() + interval '1 hour'").await.unwrap();
    }

    /// Updates presence, as a real node does every second.
    pub async fn update_presence(&self) {
        self.renew_heartbeat().await;
        service::operating::presence_updates::update_presence(&self.app)
            .await
            .unwrap();
        self.renew_heartbeat().await;
    }

    /// Closes a socket, and calls the roll once this node has noticed.
    pub async fn drop_socket(&self, socket: Socket) {
        let open = async || self.stranger().metrics().await["sockets"];
        let before = open().await;
        drop(socket);
        eventually("the socket is gone", async || {
            (open().await < before).then_some(())
        })
        .await;
        self.update_presence().await;
    }

    pub async fn advance(&self, by: TimeDelta) {
        self.clock.advance(by);
        self.hasten_jobs(by).await;
    }

    /// Makes the jobs due sooner. The queue goes by the database's time, which a test cannot move.
    pub async fn hasten_jobs(&self, by: TimeDelta) {
        self.sql(&format!(
            "UPDATE apalis.jobs SET run_at = run_at - interval '{} ms' WHERE status IN ('Pending', 'Failed')",
            by.num_milliseconds()
        ))
        .await
        .unwrap();
    }

    /// Waits until every job that is due has run, and none has failed.
    pub async fn queue_rests(&self) {
        let busy = "SELECT FROM apalis.jobs WHERE status <> 'Done' AND NOT (status = 'Pending' AND run_at > now())";
        eventually("the queue rests", async || {
            self.rows(busy).await.list().is_empty().then_some(())
        })
        .await;
    }

    /// Edits the leagues' files in place. Their stored rules are dropped, so that they play by the files.
    pub async fn amend_league(&self, from: &str, to: &str) {
        self.sql(&format!(
            "ALTER TABLE league_versions DISABLE TRIGGER append_only;
             ALTER TABLE league_rules DISABLE TRIGGER append_only;
             UPDATE league_versions SET source = replace(source, '{from}', '{to}');
             DELETE FROM league_rules"
        ))
        .await
        .unwrap();
    }

    /// Starts a subscription that is fed by announcements, and waits until it is listening.
    pub async fn follow(&self, client: &Client, query: &str) -> Socket {
        let before = announcements::followers(&self.app);
        if before == 0 {
            tokio::spawn(announcements::relay(self.app.clone()));
        }
        let socket = client.socket().await.start(json!({ "query": query })).await;
        eventually("the subscription listens", async || {
            (announcements::followers(&self.app) > before).then_some(())
        })
        .await;
        socket
    }

    pub async fn audit_is_clean(&self) {
        assert_eq!(
            service::operating::audit::run(&self.app)
                .await
                .unwrap()
                .differences,
            [""; 0]
        );
    }

    /// Checks what `dugout verify` checks, and that each export can be made.
    pub async fn record_is_sound(&self, game: &Value) {
        let id = game.text().parse().unwrap();
        assert_eq!(service::games::replay(&self.app, id).await.unwrap(), Ok(()));
        assert!(
            service::games::verify_dice(&self.app, id)
                .await
                .unwrap()
                .is_ok()
        );
        for file in ["games.json", "plays.csv", "retrosheet.zip"] {
            let export = self
                .stranger()
                .route(&format!("/export/games/{id}/{file}"))
                .send()
                .await;
            assert_ne!(
                export
                    .unwrap()
                    .error_for_status()
                    .unwrap()
                    .bytes()
                    .await
                    .unwrap(),
                ""
            );
        }
    }

    pub fn db(&self) -> &Database {
        &self.db
    }

    pub fn database_url(&self) -> String {
        self.database.url().to_string()
    }

    pub fn stranger(&self) -> Client {
        Client::new(&self.url)
    }

    pub async fn register(&self, username: &str) -> Manager {
        self.stranger().register(username, "dynasty").await
    }

    pub async fn sql(&self, sql: &str) -> Result<(), DbErr> {
        self.db.execute_unprepared(sql).await.map(drop)
    }

    /// Lists the statements that this node makes during `work`, with their values written in.
    pub async fn statements_of(&self, work: impl Future) -> Vec<String> {
        self.statements.lock().unwrap().replace(Vec::new());
        work.await;
        self.statements.lock().unwrap().take().unwrap()
    }

    /// Lists the statements that this node makes, until `count` of them are of a kind.
    pub async fn statements_until(
        &self,
        count: usize,
        is_of_kind: fn(&str) -> bool,
    ) -> Vec<String> {
        let enough = eventually("the statements are made", async || {
            let heard = self.statements.lock().unwrap();
            let of_kind = heard.iter().flatten().filter(|heard| is_of_kind(heard));
            (of_kind.count() >= count).then_some(())
        });
        self.statements_of(enough).await
    }

    pub async fn begin(&self) -> DatabaseTransaction {
        self.db.begin().await.unwrap()
    }

    pub async fn rows(&self, query: &str) -> Value {
        super::rows(&self.db, query).await
    }

    /// Gives the events of all the server's games.
    pub async fn events(&self) -> Vec<entity::game_event::Model> {
        super::all_events(&self.app, &self.db).await
    }

    /// Gives everything that users have stored, to show that a refusal changed none of it.
    pub async fn snapshot(&self) -> Vec<Value> {
        let mut tables = Vec::new();
        for table in [
            "users",
            "teams",
            "ledger_accounts",
            "cards",
            "decks",
            "games",
            "game_turns",
            "idempotency_keys",
            "packs",
            "listings",
            "trade_offers",
            "ledger_transfers",
            "card_transfers",
        ] {
            tables.push(
                self.rows(&format!(
                    "SELECT md5(string_agg(row::text, '' ORDER BY row::text)) FROM {table} AS row"
                ))
                .await,
            );
        }
        tables
    }
}
