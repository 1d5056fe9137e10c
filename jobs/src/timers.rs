//! The work that goes by a timer rather than the queue, so that it works even when the queue does not.

use std::time::Duration;

use service::{
    App, Result, games,
    holdings::webhooks,
    league_life::{competitions, discord, drafts, franchises::claims, matchmaking, submissions},
    operating::{demo, upkeep},
    platform::wakeups,
};
use tokio::{
    sync::Notify,
    time::{self, MissedTickBehavior},
};
use tokio_util::sync::CancellationToken;

use crate::{senders, sweep};

/// An outage can be measured only by beats that are missing, so an idle server still makes them.
const HEARTBEAT_EVERY: Duration = Duration::from_secs(1);
const DEMO_EVERY: Duration = Duration::from_millis(500);
const UPKEEP_EVERY: Duration = Duration::from_secs(600);

const REST_AFTER_DEADLINES: Duration = Duration::from_millis(250);
const REST_AFTER_BUSINESS: Duration = Duration::from_secs(1);
/// A game's message is edited at most this often, which keeps within Discord's limit for a channel.
const REST_AFTER_POSTING: Duration = Duration::from_secs(2);

/// Runs every timer until `shutdown`.
pub async fn run_timers(app: &App, shutdown: &CancellationToken) {
    let heartbeat = every(HEARTBEAT_EVERY, "the heartbeat", || async {
        games::keep_heartbeat(app).await.map(drop)
    });
    let upkeep = every(UPKEEP_EVERY, "upkeep", || upkeep::clear_expired(app));
    let deadlines = when_due(
        "the deadline sweep",
        || games::until_overdue(app),
        || sweep::overdue_games(app),
        REST_AFTER_DEADLINES,
    );
    let picks = when_due(
        "the drafts' sweep",
        || drafts::until_due(app),
        || sweep::due_drafts(app),
        REST_AFTER_DEADLINES,
    );
    let pairing = when_due(
        "matchmaking",
        || matchmaking::until_due(app),
        || matchmaking::pair_all(app),
        REST_AFTER_BUSINESS,
    );
    let fixtures = when_due(
        "the fixtures' sweep",
        || competitions::until_due(app),
        || sweep::due_competitions(app),
        REST_AFTER_BUSINESS,
    );
    let claims = when_due(
        "the claims' sweep",
        || claims::until_due(app),
        || sweep::due_claims(app),
        REST_AFTER_BUSINESS,
    );
    let results = when_due(
        "submitting results",
        || submissions::until_due(app),
        || submissions::submit_due(app),
        REST_AFTER_BUSINESS,
    );
    let all = async {
        tokio::join!(
            wakeups::listen(app),
            heartbeat,
            upkeep,
            deadlines,
            picks,
            pairing,
            fixtures,
            claims,
            results,
            send_webhooks(app),
            post_to_discord(app),
            Box::pin(discord::register_commands(app))
        )
    };
    shutdown.run_until_cancelled(Box::pin(all)).await;
}

async fn send_webhooks(app: &App) {
    if !webhooks::can_be_sent(app) {
        return;
    }
    let until_due = || webhooks::until_due(app);
    let claim = |most| webhooks::claim_due(app, most);
    let send = |webhook| {
        let app = app.clone();
        async move { webhooks::send_due(&app, webhook).await }
    };
    senders::run(
        "sending a webhook",
        until_due,
        claim,
        send,
        REST_AFTER_BUSINESS,
    )
    .await;
}

async fn post_to_discord(app: &App) {
    if !discord::is_set_up(app) {
        return;
    }
    let until_due = || discord::channels::until_due(app);
    let claim = |most| discord::channels::claim_due(app, most);
    let post = |channel| {
        let app = app.clone();
        async move { discord::channels::post_due(&app, channel).await }
    };
    senders::run(
        "posting to Discord",
        until_due,
        claim,
        post,
        REST_AFTER_POSTING,
    )
    .await;
}

/// Runs the demo's clubs until `shutdown`, and signals the end of each round.
pub async fn run_demo(app: &App, shutdown: &CancellationToken, round_is_over: &Notify) {
    let rounds = every(DEMO_EVERY, "the demo", || async {
        let outcome = demo::run_round(app).await;
        round_is_over.notify_one();
        outcome
    });
    let tidying = every(UPKEEP_EVERY, "tidying the demo", || demo::tidy(app));
    shutdown
        .run_until_cancelled(async { tokio::join!(rounds, tidying) })
        .await;
}

/// Runs a task for ever, once in each period.
async fn every<F: Future<Output = Result<()>>>(period: Duration, name: &str, task: impl Fn() -> F) {
    let mut ticks = time::interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        run_and_log(name, task()).await;
    }
}

/// Runs a task for ever, whenever it is due. It rests after each run, since work that fails stays due.
async fn when_due<Waiting: Future, Working: Future<Output = Result<()>>>(
    name: &str,
    until_due: impl Fn() -> Waiting,
    task: impl Fn() -> Working,
    rest: Duration,
) {
    loop {
        until_due().await;
        run_and_log(name, task()).await;
        time::sleep(rest).await;
    }
}

fn run_and_log(name: &str, task: impl Future<Output = Result<()>>) -> impl Future<Output = ()> {
    // Boxed, since these are large, and all of them are joined into one future.
    let task = Box::pin(task);
    async move {
        if let Err(error) = task.await {
            tracing::warn!(%error, "{name} failed, and will run again");
        }
    }
}
