//! Prometheus metrics: what this node counts as it goes, and what is read at each scrape.

use std::{sync::atomic::AtomicU64, time::Duration};

use async_graphql::Response;
use async_graphql_parser::types::OperationType;
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};
use service::{App, operating::health};

use crate::fault;

const LATENCY_BUCKETS: [f64; 12] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0,
];

type Labels = Vec<(&'static str, String)>;

/// What this node counts as it goes.
pub(crate) struct Metrics {
    operations: Family<Labels, Histogram, fn() -> Histogram>,
    errors: Family<Labels, Counter>,
    sockets: Gauge,
    subscriptions: Gauge,
    subscription_runs: Counter,
}

/// Adds one to a gauge for as long as it lives.
pub(crate) struct GaugeGuard(Gauge);

impl GaugeGuard {
    fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for GaugeGuard {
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

    pub fn count_socket(&self) -> GaugeGuard {
        GaugeGuard::new(&self.sockets)
    }

    pub fn count_subscription(&self) -> GaugeGuard {
        GaugeGuard::new(&self.subscriptions)
    }

    pub fn count_subscription_run(&self) {
        self.subscription_runs.inc();
    }

    /// Gives every metric, in the OpenMetrics text format.
    pub async fn scrape(&self, app: &App) -> Result<String, std::fmt::Error> {
        let mut scrape = Scrape {
            registry: Registry::with_prefix("dugout"),
        };
        scrape.add_counted(self);
        scrape.add_node(app);

        let (is_database_up, is_redis_up, figures) = tokio::join!(
            health::is_database_up(app),
            health::is_redis_up(app),
            health::figures(app)
        );
        let takes_writes = is_database_up && health::can_store_turns(app);
        let help = "Whether the database takes writes";
        scrape.gauge("database_up", help, takes_writes.into());
        if let Some(is_up) = is_redis_up {
            scrape.gauge("redis_up", "Whether Redis answers", is_up.into());
        }
        match figures {
            Ok(figures) => {
                scrape.add_games(&figures);
                scrape.add_queues(&figures.queues);
                scrape.add_last_backup(&figures);
            }
            Err(error) => tracing::warn!(%error, "cannot read the metrics of games and jobs"),
        }

        let mut text = String::new();
        encode(&mut text, &scrape.registry)?;
        Ok(text)
    }
}

/// The metrics of one scrape, as they are gathered.
struct Scrape {
    registry: Registry,
}

impl Scrape {
    fn add_counted(&mut self, metrics: &Metrics) {
        let registry = &mut self.registry;
        let help = "The time to run a query or a mutation, by its first field";
        registry.register("operation_seconds", help, metrics.operations.clone());
        let help = "Replies with a top-level error";
        registry.register("errors", help, metrics.errors.clone());
        let help = "Open WebSockets and event streams";
        registry.register("sockets", help, metrics.sockets.clone());
        let help = "Running subscriptions";
        registry.register("subscriptions", help, metrics.subscriptions.clone());
        let help = "Runs of a document for a game's new state or event";
        registry.register("subscription_runs", help, metrics.subscription_runs.clone());
    }

    fn add_node(&mut self, app: &App) {
        let runtime = tokio::runtime::Handle::current().metrics();
        self.gauge(
            "tasks",
            "Live async tasks",
            runtime.num_alive_tasks() as f64,
        );
        let watched = health::watched_games(app) as f64;
        self.gauge("watched_games", "Games with a subscriber", watched);

        let pool = app.pool();
        let open = f64::from(pool.size());
        let idle = pool.num_idle() as f64;
        let states = [("busy", (open - idle).max(0.0)), ("idle", idle)];
        let states = states.map(|(state, count)| (vec![("state", state.into())], count));
        self.gauges("pool_connections", "Connections to the database", states);
        let size = f64::from(pool.options().get_max_connections());
        self.gauge("pool_size", "The most connections to the database", size);
    }

    fn add_games(&mut self, figures: &health::Figures) {
        let counts = figures.games.iter().map(|games| {
            let status = ("status", games.status.clone());
            let mode = ("mode", games.mode.clone());
            (vec![status, mode], games.count as f64)
        });
        self.gauges("games", "Unfinished games", counts);
        let lateness = figures.games.iter().map(|games| games.seconds_late);
        let worst = lateness.fold(0.0, f64::max);
        let help = "How long the oldest deadline has been past";
        self.gauge("deadline_lateness_seconds", help, worst);
    }

    fn add_queues(&mut self, queues: &[health::Queue]) {
        let by_queue = |value: fn(&health::Queue) -> f64| {
            queues
                .iter()
                .map(move |queue| (vec![("queue", queue.name.clone())], value(queue)))
        };
        let help = "Jobs that are due and not yet running";
        self.gauges("queue_depth", help, by_queue(|queue| queue.waiting as f64));
        let help = "Jobs that have used up their attempts";
        self.gauges("queue_failed", help, by_queue(|queue| queue.failed as f64));
        let help = "How long the oldest due job has waited";
        let lateness = by_queue(|queue| queue.seconds_late);
        self.gauges("queue_lateness_seconds", help, lateness);
    }

    fn add_last_backup(&mut self, figures: &health::Figures) {
        if let Some(at) = figures.last_backup {
            let help = "When the last backup was made";
            self.gauge("last_backup_timestamp_seconds", help, at.timestamp() as f64);
        }
    }

    fn gauge(&mut self, name: &str, help: &str, value: f64) {
        let gauge = Gauge::<f64, AtomicU64>::default();
        gauge.set(value);
        self.registry.register(name, help, gauge);
    }

    /// Adds a gauge that has one value for each set of labels.
    fn gauges(&mut self, name: &str, help: &str, values: impl IntoIterator<Item = (Labels, f64)>) {
        let family = Family::<Labels, Gauge<f64, AtomicU64>>::default();
        for (labels, value) in values {
            family.get_or_create(&labels).set(value);
        }
        self.registry.register(name, help, family);
    }
}
