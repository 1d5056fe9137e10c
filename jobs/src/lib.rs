//! Runs the background work. Each task only calls `service`, and is safe to repeat.

mod senders;
mod sweep;
mod worker;

use std::{thread, time::Duration};

use service::{
    App,
    economy::{
        jobs::{AnswerOffer, ExpireListing, ExpireOffer, GeneratePack, PayWeeklyHand},
        market, packs, trades,
    },
    games::{
        self,
        jobs::{CheckDeadline, CloseChallenges, NotifyOfGame, PackGame},
    },
    holdings::{
        jobs::{AdvanceDraft, CheckScheduledDecks},
        webhooks,
    },
    league_life::{
        competitions, discord, drafts, feats,
        jobs::{
            AdvanceCompetition, RecordResult, ReviewGames, RewardGame, SimulateGames, UpdatePots,
            UpdateRace,
        },
        matchmaking, notifications, pots, progression, race, results, simulation, stats,
        submissions,
    },
    operating::{demo, upkeep},
    people::{
        accounts, inbox,
        jobs::{MailConfirmation, MailPasswordReset, Notify, SendNotification},
    },
};
use tokio::{
    sync::{Notify as Signal, Semaphore},
    time::{self, MissedTickBehavior},
};
use tokio_util::sync::CancellationToken;
use worker::Workers;

const SWEEP_EVERY: Duration = Duration::from_millis(250);
const SIMULATIONS_AT_ONCE: usize = 2;
const PAIR_EVERY: Duration = Duration::from_secs(1);
const LEAGUE_BUSINESS_EVERY: Duration = Duration::from_secs(1);
/// A game's message is edited at most this often, which keeps within Discord's limit for a channel.
const POST_TO_DISCORD_EVERY: Duration = Duration::from_secs(2);
const DEMO_EVERY: Duration = Duration::from_millis(500);
const UPKEEP_EVERY: Duration = Duration::from_secs(600);

/// Runs everything until `shutdown`.
pub async fn run(app: App, shutdown: CancellationToken) {
    tokio::join!(run_queues(&app, &shutdown), run_timers(&app, &shutdown));
}

/// Runs an apalis worker for each queue until `shutdown`.
pub async fn run_queues(app: &App, shutdown: &CancellationToken) {
    let cores = thread::available_parallelism().map_or(2, |cores| cores.get().max(2));
    // A burst of these would take every connection and core from the turns, and no one is kept waiting for them.
    let limited = Workers::new(app, shutdown, cores);
    // Someone waits for these, so none of them waits for another queue's jobs.
    let urgent = Workers::new(app, shutdown, Semaphore::MAX_PERMITS);
    // A simulation runs for seconds and uses every core, so it has places of its own.
    let seasons = Workers::new(app, shutdown, SIMULATIONS_AT_ONCE);
    // Nobody waits for these, and each takes a core for a while. Neither queue holds up the other.
    let reviews = Workers::new(app, shutdown, 1);
    let races = Workers::new(app, shutdown, 1);
    tokio::join!(
        reviews.run(|app, job: ReviewGames| async move {
            stats::reviews::store(&app, &job.games).await
        }),
        races.run(|app, job: UpdateRace| async move { race::update(&app, job.competition).await }),
        urgent.run(
            |app, job: CheckDeadline| async move { games::check_deadline(&app, job.game).await }
        ),
        limited.run(|app, job: GeneratePack| async move { packs::generate(&app, job.pack).await }),
        limited.run(|app, job: RewardGame| async move {
            progression::reward_game(&app, job.game).await
        }),
        limited.run(|app, job: RecordResult| async move {
            results::record_result(&app, job.game).await
        }),
        urgent.run(|app, job: AdvanceCompetition| async move {
            competitions::advance_after(&app, job.after).await
        }),
        limited.run(|app, job: Notify| async move { inbox::deliver(&app, job).await }),
        limited.run(|app, job: NotifyOfGame| async move { games::notify(&app, job).await }),
        urgent
            .run(|app, job: SendNotification| async move { notifications::send(&app, job).await }),
        urgent.run(|app, job: MailPasswordReset| async move {
            accounts::mail_password_reset(&app, job.user).await
        }),
        urgent.run(|app, job: MailConfirmation| async move {
            accounts::mail_confirmation(&app, job.user).await
        }),
        limited.run(|app, job: CheckScheduledDecks| async move {
            games::warn_of_broken_decks(&app, job.team).await
        }),
        limited.run(|app, job: CloseChallenges| async move {
            games::close_challenges(&app, job.team).await
        }),
        limited.run(|app, job: PackGame| async move { games::pack(&app, job.game).await }),
        limited.run(|app, job: PayWeeklyHand| async move { feats::pay(&app, job.week).await }),
        urgent.run(|app, job: UpdatePots| async move { pots::update(&app, job.game).await }),
        limited
            .run(|app, job: ExpireListing| async move { market::expire(&app, job.listing).await }),
        limited
            .run(|app, job: AdvanceDraft| async move { drafts::advance(&app, job.league).await }),
        limited.run(|app, job: AnswerOffer| async move {
            trades::answer_for_computer(&app, job.offer).await
        }),
        seasons.run(|app, job: SimulateGames| async move {
            simulation::run(&app, job.competition).await
        }),
        limited.run(|app, job: ExpireOffer| async move { trades::expire(&app, job).await }),
    );
}

/// Runs the work that goes by a timer rather than the queue, so that it works even when the queue does not.
pub async fn run_timers(app: &App, shutdown: &CancellationToken) {
    let sweep = every(SWEEP_EVERY, "the deadline sweep", || {
        sweep::overdue_games(app)
    });
    let upkeep = every(UPKEEP_EVERY, "upkeep", || upkeep::clear_expired(app));
    let pairing = every(PAIR_EVERY, "matchmaking", || matchmaking::pair_all(app));
    let fixtures = every(LEAGUE_BUSINESS_EVERY, "the fixtures' sweep", || {
        sweep::due_competitions(app)
    });
    let franchises = every(LEAGUE_BUSINESS_EVERY, "the franchises' sweep", || {
        sweep::due_franchises(app)
    });
    let results = every(LEAGUE_BUSINESS_EVERY, "submitting results", || {
        submissions::submit_due(app)
    });
    shutdown
        .run_until_cancelled(async {
            tokio::join!(
                sweep,
                pairing,
                upkeep,
                fixtures,
                franchises,
                results,
                send_webhooks(app),
                post_to_discord(app),
                Box::pin(discord::register_commands(app))
            )
        })
        .await;
}

async fn send_webhooks(app: &App) {
    if !webhooks::can_be_sent(app) {
        return;
    }
    let claim = |most| webhooks::claim_due(app, most);
    let send = |webhook| {
        let app = app.clone();
        async move { webhooks::send_due(&app, webhook).await }
    };
    senders::run(LEAGUE_BUSINESS_EVERY, "sending a webhook", claim, send).await;
}

async fn post_to_discord(app: &App) {
    if !discord::is_set_up(app) {
        return;
    }
    let claim = |most| discord::channels::claim_due(app, most);
    let post = |channel| {
        let app = app.clone();
        async move { discord::channels::post_due(&app, channel).await }
    };
    senders::run(POST_TO_DISCORD_EVERY, "posting to Discord", claim, post).await;
}

/// Runs the demo's clubs until `shutdown`, and signals the end of each round.
pub async fn run_demo(app: &App, shutdown: &CancellationToken, round_is_over: &Signal) {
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

/// Runs a task for ever, once in each period, and logs its failures.
async fn every<F: Future<Output = service::Result<()>>>(
    period: Duration,
    name: &str,
    task: impl Fn() -> F,
) {
    let mut ticks = time::interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        // Boxed, since these are large, and all of them are joined into one future on the stack.
        if let Err(error) = Box::pin(task()).await {
            tracing::warn!(%error, "{name} failed, and will run again");
        }
    }
}
