//! The two commands that run until they are told to stop.

use std::time::Duration;

use anyhow::Context;
use axum::serve::ListenerExt;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
    time,
};
use tokio_util::sync::CancellationToken;

use crate::{
    settings::Settings,
    storage::{self, Storage},
};

/// How long requests and jobs get to finish after a signal.
const DRAIN_WITHIN: Duration = Duration::from_secs(10);

pub async fn serve(settings: &Settings) -> anyhow::Result<()> {
    let claimed = storage::claim(settings)?;
    let listener = TcpListener::bind(settings.listen).await;
    let listener = listener.with_context(|| {
        format!(
            "cannot listen on {}; choose another address with --listen or DUGOUT_LISTEN",
            settings.listen
        )
    })?;
    let address = listener.local_addr()?;
    let storage = Storage::open(settings, claimed).await?;
    let (app, shutdown) = (&storage.app, stop_on_signal()?);
    // Before the first request, so that no answer is timed against a clock that ran during an outage.
    service::games::keep_heartbeat(app).await?;

    println!("Dugout is running. Stop it with Ctrl-C.");
    println!("  API and explorer  http://{address}/graphql");
    println!("  Subscriptions     ws://{address}/graphql");
    if settings.database.is_none() {
        println!("  Data folder       {}", settings.data_dir.display());
    }

    // Events go out one small frame at a time, and must not wait for each other.
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    let api = axum::serve(listener, api::router(app.clone(), shutdown.clone()))
        .with_graceful_shutdown(shutdown.clone().cancelled_owned());
    let relay = shutdown.run_until_cancelled(async {
        tokio::join!(
            service::games::follow_other_nodes(app.clone()),
            service::announcements::relay(app.clone())
        )
    });
    let all = async {
        tokio::join!(api.into_future(), relay, jobs::run(app.clone(), shutdown.clone())).0
    };
    Ok(until_drained(all, &shutdown).await.transpose().map(drop)?)
}

pub async fn work(settings: &Settings) -> anyhow::Result<()> {
    let (storage, shutdown) = (Storage::share(settings).await?, stop_on_signal()?);
    println!("The Dugout workers are running. Stop them with Ctrl-C.");
    until_drained(jobs::run(storage.app.clone(), shutdown.clone()), &shutdown).await;
    Ok(())
}

fn stop_on_signal() -> anyhow::Result<CancellationToken> {
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let shutdown = CancellationToken::new();
    let cancel = shutdown.clone();
    tokio::spawn(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        tracing::info!("stopping");
        cancel.cancel();
    });
    Ok(shutdown)
}

/// `None` if `work` was cut short.
async fn until_drained<T>(
    work: impl Future<Output = T>,
    shutdown: &CancellationToken,
) -> Option<T> {
    let time_is_up = async {
        shutdown.cancelled().await;
        time::sleep(DRAIN_WITHIN).await;
    };
    tokio::select! {
        result = work => Some(result),
        () = time_is_up => None,
    }
}
