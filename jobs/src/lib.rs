//! Runs the background work. Each task only calls `service`, and is safe to repeat.

mod senders;
mod sweep;
mod timers;
mod worker;

use std::thread;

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
    holdings::jobs::{AdvanceDraft, CheckScheduledDecks},
    league_life::{
        competitions, drafts, feats,
        jobs::{
            AdvanceCompetition, RecordResult, ReviewGames, RewardGame, SimulateGames, UpdatePots,
            UpdateRace,
        },
        notifications, pots, progression, race, results, simulation, stats,
    },
    people::{
        accounts, inbox,
        jobs::{MailConfirmation, MailPasswordReset, Notify, SendNotification},
    },
    platform::wakeups,
};
pub use timers::{run_demo, run_timers};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use worker::Workers;

const SIMULATIONS_AT_ONCE: usize = 2;

/// Runs everything until `shutdown`.
pub async fn run(app: App, shutdown: CancellationToken) {
    tokio::join!(run_queues(&app, &shutdown), run_timers(&app, &shutdown));
}

/// Runs the jobs of every queue until `shutdown`.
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
        shutdown.run_until_cancelled(wakeups::listen(app)),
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
