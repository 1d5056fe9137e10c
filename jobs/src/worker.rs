//! An apalis worker, set up so that jobs run on time and nothing ends it for good.
//!
//! A worker polls and beats for as long as it runs, so a queue has one only while it is busy.

use std::{convert::Infallible, sync::Arc, task::Poll, time::Duration};

use apalis::prelude::*;
use apalis_postgres::{Config, PostgresStorage};
use futures_util::{FutureExt, Stream, stream};
use service::{
    App,
    platform::queue::{self, Job},
};
use tokio::{
    sync::Semaphore,
    task::JoinHandle,
    time::{self, MissedTickBehavior},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};
use tracing::Instrument;

const RESTART_AFTER: Duration = Duration::from_secs(1);
/// A worker runs for at least this long, and stays for a job that is due within it.
const LINGER_FOR: Duration = Duration::from_secs(3);
/// A worker that fetches more jobs than it has slots stops its heartbeat, so the two are equal.
const JOBS_AT_ONCE: usize = 16;
const HEARTBEAT_EVERY: Duration = Duration::from_secs(1);
/// A killed worker's jobs go to another after this many missed beats.
const MOST_MISSED_HEARTBEATS: usize = 5;

/// The workers of some queues, which run only so many jobs at once between them.
#[derive(Clone)]
pub(crate) struct Workers {
    app: App,
    shutdown: CancellationToken,
    /// Each running job holds one.
    permits: Arc<Semaphore>,
}

impl Workers {
    pub fn new(app: &App, shutdown: &CancellationToken, most_jobs: usize) -> Self {
        Self {
            app: app.clone(),
            shutdown: shutdown.clone(),
            permits: Arc::new(Semaphore::new(most_jobs)),
        }
    }

    /// Runs `handler` on each `J` until the shutdown. One database error ends an apalis worker, so this starts another.
    pub async fn run<J, F>(&self, handler: fn(App, J) -> F)
    where
        J: Job,
        F: Future<Output = service::Result<()>> + Send + 'static,
    {
        let shutdown = &self.shutdown;
        let until_due = || shutdown.run_until_cancelled(queue::until_due::<J>(&self.app));
        while until_due().await.is_some() {
            // A worker looks for jobs whenever it is polled, so workers that shared a task would never rest.
            let worker = tokio::spawn(self.clone().run_worker(handler));
            let error = match worker.await {
                Ok(Ok(())) => continue,
                Ok(Err(error)) => error.to_string(),
                Err(panic) => panic.to_string(),
            };
            tracing::warn!(
                error,
                queue = J::QUEUE,
                "a worker stopped, and will start again"
            );
            shutdown
                .run_until_cancelled(time::sleep(RESTART_AFTER))
                .await;
        }
    }

    /// Runs one apalis worker until its queue is quiet, the shutdown comes, or it fails.
    async fn run_worker<J, F>(self, handler: fn(App, J) -> F) -> Result<(), WorkerError>
    where
        J: Job,
        F: Future<Output = service::Result<()>> + Send + 'static,
    {
        let config = Config::default()
            .queue(J::QUEUE)
            .batch_size(JOBS_AT_ONCE)
            .heartbeat_interval(HEARTBEAT_EVERY)
            .missed_heartbeats(MOST_MISSED_HEARTBEATS);
        let backend = PostgresStorage::<Vec<u8>>::new(self.app.pool())
            .with_config(config)
            .poll_with_stream(wake_ups(J::LOOK_EVERY))
            .with_codec(Undecoded);
        let quiet = until_quiet(self.app.clone(), J::QUEUE);
        let stop = self.shutdown.clone().run_until_cancelled_owned(quiet);
        // This has a task of its own, since apalis would look for jobs each time that it woke.
        let stop = AbortOnDropHandle::new(tokio::spawn(stop));
        let run = move |payload: Vec<u8>, id: TaskId| {
            let job = self.spawn_job(handler, payload, &id);
            await_job(self.app.clone(), J::QUEUE, id, job)
        };
        // A name that was used before would never get its predecessor's jobs back.
        let name = format!("{}-{}", J::QUEUE, uuid::Uuid::new_v4().simple());
        let worker = WorkerBuilder::new(name)
            .backend(backend)
            .concurrency(JOBS_AT_ONCE)
            .build(run);
        worker
            .run_until(stop.map(|_| Ok::<_, WorkerError>(())))
            .await
    }

    /// Starts a job in a task of its own, so that a panic fails the job instead of leaving it running for good.
    fn spawn_job<J, F>(
        &self,
        handler: fn(App, J) -> F,
        payload: Vec<u8>,
        id: &TaskId,
    ) -> JoinHandle<service::Result<()>>
    where
        J: Job,
        F: Future<Output = service::Result<()>> + Send + 'static,
    {
        let app = self.app.clone();
        let permits = self.permits.clone();
        // The span has the highest level, so that it is there however little is logged.
        let span = tracing::error_span!("job", queue = J::QUEUE, job_id = %id);
        let job = async move {
            let _permit = permits.acquire().await;
            handler(app, serde_json::from_slice(&payload)?).await
        };
        tokio::spawn(job.instrument(span))
    }
}

/// Waits until a queue has no job in hand, and none that is due soon.
async fn until_quiet(app: App, queue_name: &'static str) {
    loop {
        time::sleep(LINGER_FOR).await;
        if let Ok(wait) = queue::time_to_next(&app, queue_name).await
            && wait.is_none_or(|wait| wait > LINGER_FOR)
        {
            return;
        }
    }
}

/// Waits for a job, and puts off its next attempt if it fails.
async fn await_job(
    app: App,
    queue_name: &'static str,
    id: TaskId,
    job: JoinHandle<service::Result<()>>,
) -> service::Result<()> {
    let result = job
        .await
        .unwrap_or_else(|panic| Err(service::Error::Internal(panic.to_string())));
    if let Err(error) = &result {
        tracing::warn!(%error, queue = queue_name, job_id = %id, "a job failed");
        // If this fails too, the job only comes round again sooner.
        queue::back_off(&app, &id.to_string(), error).await.ok();
    }
    result
}

/// Leaves decoding to the handler: a payload that apalis itself cannot decode ends the worker.
#[derive(Clone)]
struct Undecoded;

impl Codec<Vec<u8>> for Undecoded {
    type Error = Infallible;
    type Compact = Vec<u8>;

    fn encode(&self, payload: &Vec<u8>) -> Result<Vec<u8>, Infallible> {
        Ok(payload.clone())
    }

    fn decode(&self, payload: &Vec<u8>) -> Result<Vec<u8>, Infallible> {
        Ok(payload.clone())
    }
}

/// Wakes the worker on every tick and never yields: apalis's own interval loses wake-ups under load.
fn wake_ups(period: Duration) -> impl Stream<Item = ()> + Unpin + Send + 'static {
    let mut ticks = time::interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    stream::poll_fn(move |context| {
        while ticks.poll_tick(context).is_ready() {}
        Poll::Pending
    })
}
