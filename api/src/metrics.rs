//! Prometheus metrics: what this node counts as it goes, and what is read at each scrape.

use std::{sync::atomic::AtomicU64, time::Duration};

use async_graphql::Response;
use async_graphql_parser::types::OperationType;
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};
use service::{App, health};

use crate::fault;

const LATENCY_BUCKETS: [f64; 12] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0,
];

type Labels = Vec<(&'static str, String)>;

pub(crate) struct Metrics {
    operations: Family<Labels, Histogram, fn() -> Histogram>,
    errors: Family<Labels, Counter>,
    sockets: Gauge,
    subscriptions: Gauge,
    subscription_runs: Counter,
}

/// Counts as one in a gauge for as long as it lives.
pub(crate) struct Counted(Gauge);

impl Counted {
    fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Default for Metrics {
    fn default() -> Self {
        let errors = Family::<Labels, Counter>::default();
        // An alert on a rate misses the first error of a series that was not there before.
        drop(errors.get_or_create(&vec![("code", "INTERNAL".into())]));
        Self {
            operations: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            errors,
            sockets: Gauge::default(),
            subscriptions: Gauge::default(),
            subscription_runs: Counter::default(),
        }
    }
}

impl Metrics {
    pub fn time_operation(&self, kind: OperationType, field: &str, took: Duration) {
        let labels = vec![("kind", kind.to_string()), ("field", field.into())];
        self.operations
            .get_or_create(&labels)
            .observe(took.as_secs_f64());
    }

    pub fn count_errors(&self, response: &Response) {
        if let Some(code) = response.errors.first().and_then(fault::code_of) {
            self.errors
                .get_or_create(&vec![("code", <&str>::from(code).into())])
                .inc();
        }
    }

    pub fn count_socket(&self) -> Counted {
        Counted::new(&self.sockets)
    }

    pub fn count_subscription(&self) -> Counted {
        Counted::new(&self.subscriptions)
    }

    pub fn count_subscription_run(&self) {
        self.subscription_runs.inc();
    }

    /// In the OpenMetrics text format.
    pub async fn scrape(&self, app: &App) -> Result<String, std::fmt::Error> {
        let mut page = Page(Registry::with_prefix("dugout"));
        let latency = "The time to run a query or a mutation, by its first field";
        page.0
            .register("operation_seconds", latency, self.operations.clone());
        page.0.register(
            "errors",
            "Replies with a top-level error",
            self.errors.clone(),
        );
        page.0.register(
            "sockets",
            "Open WebSockets and event streams",
            self.sockets.clone(),
        );
        page.0.register(
            "subscriptions",
            "Running subscriptions",
            self.subscriptions.clone(),
        );
        let runs = "Runs of a document for a game's new state or event";
        page.0
            .register("subscription_runs", runs, self.subscription_runs.clone());
        page.add_node(app);

        let (is_database_up, is_redis_up, figures) = tokio::join!(
            health::is_database_up(app),
            health::is_redis_up(app),
            health::figures(app)
        );
        let takes_writes = is_database_up && health::can_store_turns(app);
        page.one(
            "database_up",
            "Whether the database takes writes",
            takes_writes.into(),
        );
        if let Some(is_up) = is_redis_up {
            page.one("redis_up", "Whether Redis answers", is_up.into());
        }
        match figures {
            Ok(figures) => page.add_shared(&figures),
            Err(error) => tracing::warn!(%error, "cannot read the metrics of games and jobs"),
        }
        let mut text = String::new();
        encode(&mut text, &page.0).map(|()| text)
    }
}

struct Page(Registry);

impl Page {
    fn add_node(&mut self, app: &App) {
        let tasks = tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks();
        self.one("tasks", "Live async tasks", tasks as f64);
        self.one(
            "watched_games",
            "Games with a subscriber",
            health::watched_games(app) as f64,
        );
        let pool = app.pool();
        let open = f64::from(pool.size());
        let idle = pool.num_idle() as f64;
        let states = [("busy", (open - idle).max(0.0)), ("idle", idle)];
        let states = states.map(|(state, count)| (vec![("state", state.into())], count));
        self.many("pool_connections", "Connections to the database", states);
        let most = pool.options().get_max_connections();
        self.one(
            "pool_size",
            "The most connections to the database",
            most.into(),
        );
    }

    fn add_shared(
        &mut self,
        health::Figures {
            games,
            queues,
            last_backup,
        }: &health::Figures,
    ) {
        let counts = games.iter().map(|games| {
            (
                vec![
                    ("status", games.status.clone()),
                    ("mode", games.mode.clone()),
                ],
                games.count as f64,
            )
        });
        self.many("games", "Unfinished games", counts);
        let late = games
            .iter()
            .map(|games| games.seconds_late)
            .fold(0.0, f64::max);
        self.one(
            "deadline_lateness_seconds",
            "How long the oldest deadline has been past",
            late,
        );

        let by_queue = |value: fn(&health::Queue) -> f64| {
            queues
                .iter()
                .map(move |queue| (vec![("queue", queue.name.clone())], value(queue)))
        };
        let waiting = by_queue(|q| q.waiting as f64);
        let failed = by_queue(|q| q.failed as f64);
        self.many(
            "queue_depth",
            "Jobs that are due and not yet running",
            waiting,
        );
        self.many(
            "queue_failed",
            "Jobs that have used up their attempts",
            failed,
        );
        let lateness = by_queue(|queue| queue.seconds_late);
        self.many(
            "queue_lateness_seconds",
            "How long the oldest due job has waited",
            lateness,
        );
        if let Some(at) = last_backup {
            let help = "When the last backup was made";
            self.one("last_backup_timestamp_seconds", help, at.timestamp() as f64);
        }
    }

    fn one(&mut self, name: &str, help: &str, value: f64) {
        let gauge = Gauge::<f64, AtomicU64>::default();
        gauge.set(value);
        self.0.register(name, help, gauge);
    }

    fn many(&mut self, name: &str, help: &str, values: impl IntoIterator<Item = (Labels, f64)>) {
        let family = Family::<Labels, Gauge<f64, AtomicU64>>::default();
        for (labels, value) in values {
            family.get_or_create(&labels).set(value);
        }
        self.0.register(name, help, family);
    }
}
