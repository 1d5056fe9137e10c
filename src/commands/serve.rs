//! `dugout serve` and `dugout worker`, which run until they are told to stop.

use std::time::Duration;

use anyhow::Context;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use service::{
    App, NodeKind, Options, games, operating::admin::first_admin, operating::presence_updates,
    platform::announcements,
};
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
    sync::Notify,
    time,
};
use tokio_util::sync::CancellationToken;

use crate::{
    backup, front_end,
    settings::Settings,
    storage::{self, Storage},
};

/// How long requests and jobs get to finish after a signal.
const DRAIN_WITHIN: Duration = Duration::from_secs(10);
const WAIT_FOR_DEMO: Duration = Duration::from_secs(4);
/// So many open files are kept from clients, for the database, Redis, Discord and the mail server.
const SPARE_FILES: u64 = 100;
const MOST_FILES: u64 = 1 << 20;

/// Runs the API, the workers and the daily backup.
pub async fn serve(mut settings: Settings) -> anyhow::Result<()> {
    let front_end = front_end::choose(settings.web_dir.as_deref())?;
    let claimed = storage::claim(&settings)?;
    let listener = TcpListener::bind(settings.listen).await;
    let listener = listener.with_context(|| {
        format!(
            "cannot listen on {}; choose another address with --listen or DUGOUT_LISTEN",
            settings.listen
        )
    })?;
    settings.listen = listener.local_addr()?;
    warn_of_local_links(&settings);
    let storage = Storage::open(&settings, claimed).await?;
    let app = &storage.app(settings.service_options()?).await?;
    let shutdown = stop_on_signal()?;
    // Before the first request, so that no answer is timed against a clock that ran during an outage.
    games::keep_heartbeat(app).await?;

    let api = api::Settings {
        most_connections: most_client_connections(&settings),
        front_end,
        ..settings.api.clone()
    };
    let api = tokio::spawn(api::serve(listener, app.clone(), api, shutdown.clone()));
    let backups = async {
        if settings.backups_kept > 0 {
            backup::daily::run(
                &storage.db,
                &storage.tools,
                &settings.backup_dir,
                settings.backups_kept,
            )
            .await;
        }
    };
    let background = shutdown.run_until_cancelled(async {
        tokio::join!(
            games::follow_other_nodes(app.clone()),
            announcements::relay(app.clone()),
            presence_updates::keep_updating(app),
            backups
        )
    });
    let welcome = welcome(app, &settings, &shutdown);
    let all = async {
        tokio::join!(
            welcome,
            api,
            background,
            Box::pin(jobs::run(app.clone(), shutdown.clone()))
        )
    };
    until_drained(Box::pin(all), &shutdown).await;
    Ok(())
}

/// Prints the addresses. With the demo it runs that too, and prints them once there are games to watch.
async fn welcome(app: &App, settings: &Settings, shutdown: &CancellationToken) {
    if !settings.is_demo {
        return print_addresses(app, settings).await;
    }
    let round_is_over = Notify::new();
    tokio::join!(jobs::run_demo(app, shutdown, &round_is_over), async {
        let wait = time::timeout(WAIT_FOR_DEMO, round_is_over.notified());
        if shutdown.run_until_cancelled(wait).await.is_some() {
            print_addresses(app, settings).await;
        }
    });
}

async fn print_addresses(app: &App, settings: &Settings) {
    let admin_link = first_admin::link(app).await;
    let address = settings.local_address();
    println!("Dugout is running. Stop it with Ctrl-C.");
    println!("  Front end         http://{address}/");
    println!("  API and explorer  http://{address}/graphql");
    println!("  Subscriptions     ws://{address}/graphql");
    if settings.database.is_none() {
        println!("  Data folder       {}", settings.data_dir.display());
    }
    match admin_link {
        Ok(Some(link)) => println!(
            "This server has no admin. To become one, open this link within a day:\n  {link}"
        ),
        Ok(None) => {}
        Err(error) => tracing::warn!(%error, "cannot make the link for a first admin"),
    }
}

fn warn_of_local_links(settings: &Settings) {
    if settings.lacks_public_url() {
        tracing::warn!(
            "links in emails and on Discord lead to http://{}, which only this machine can open; set --public-url or DUGOUT_PUBLIC_URL",
            settings.local_address()
        );
    }
}

/// Runs the workers alone.
pub async fn work(settings: &Settings) -> anyhow::Result<()> {
    warn_of_local_links(settings);
    let storage = Storage::share(settings).await?;
    let options = Options {
        node_kind: NodeKind::Worker,
        ..settings.service_options()?
    };
    let app = storage.app(options).await?;
    let shutdown = stop_on_signal()?;
    println!("The Dugout workers are running. Stop them with Ctrl-C.");
    until_drained(jobs::run(app, shutdown.clone()), &shutdown).await;
    Ok(())
}

/// Raises the limit on open files, which is often 1,024, as far as this process may, and gives the clients' share.
fn most_client_connections(settings: &Settings) -> Option<usize> {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE).ok()?;
    let wanted = hard.min(MOST_FILES).max(soft);
    let files = match setrlimit(Resource::RLIMIT_NOFILE, wanted, hard) {
        Ok(()) => wanted,
        Err(_) => soft,
    };
    let spare = SPARE_FILES + u64::from(settings.database_connections);
    files.saturating_sub(spare).max(files / 2).try_into().ok()
}

fn stop_on_signal() -> anyhow::Result<CancellationToken> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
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

/// Waits for the work to end, but for no more than [`DRAIN_WITHIN`] after the shutdown.
async fn until_drained(work: impl Future, shutdown: &CancellationToken) {
    let time_is_up = async {
        shutdown.cancelled().await;
        time::sleep(DRAIN_WITHIN).await;
    };
    tokio::select! {
        _ = work => {}
        () = time_is_up => tracing::warn!("some requests or jobs did not finish in time"),
    }
}
