//! The fault run. `scripts/chaos` makes a long one.
//!
//! The seed fixes the order of the faults and the players' choices. The dice, and the very moment at which a fault strikes, differ from run to run.

mod checker;
mod crowd;
mod drafters;
mod fleet;
mod listeners;
mod season;

use std::{
    collections::BTreeMap,
    future,
    time::{Duration, Instant},
};

use checker::Checker;
use crowd::Crowd;
use fleet::{Fault, Fleet, OUTAGE};
use futures_util::future::join_all;
use listeners::Listener;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use season::Season;
use tokio::sync::watch;

use crate::support::*;

const MOST_TEAMS: usize = 40;
const MOST_SEASON_TEAMS: usize = 6;
/// Nine innings take at least this many, so every fault comes while there is play.
const FEWEST_TURNS: usize = 100;
const IDLE_CLOCK: Duration = Duration::from_secs(86_400);
const COUNTS: [&str; 4] = ["sockets", "subscriptions", "watched_games", "tasks"];

fn setting(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |text| {
        text.parse()
            .unwrap_or_else(|_| panic!("{name} must be a number"))
    })
}

/// Draws the order of the faults. The nodes live through the last two, so that a leak would still
/// be there to count.
fn schedule(rounds: usize, seed: u64) -> (Vec<Fault>, [Fault; 2]) {
    use Fault::*;

    let round = [
        KillNode(0),
        KillNode(1),
        StopNode(0),
        KillBothNodes,
        KillWorker,
        CrashPostgres,
        StopPostgres,
        RestartRedis,
        FillDisk,
        HeavyReader,
    ];
    let mut faults = round.repeat(rounds);
    faults.shuffle(&mut StdRng::seed_from_u64(seed));
    (faults, [RestartRedis, CrashPostgres])
}

async fn start_games(client: &Client, count: usize) -> (Vec<Manager>, Vec<Match>) {
    let mut teams = Vec::new();
    for number in 0..count.clamp(2, MOST_TEAMS) {
        teams.push(client.register(&format!("team{number}"), "dynasty").await);
    }
    let mut games = Vec::new();
    // The extra one is left idle.
    for number in 0..=count {
        let gap = 1 + number / teams.len() % (teams.len() - 1);
        let [home, away] = [number, number + gap].map(|index| teams[index % teams.len()].clone());
        let mode = if number < count { "LIVE" } else { "ASYNC" };
        let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": mode, "visibility": "PUBLIC" });
        let id = home.call("Challenge", input).await.ok()["game"]["id"].take();
        games.push(Match { home, away, id }.started_asking_always().await);
    }
    games.pop();
    (teams, games)
}

async fn counts(urls: &[String; 2]) -> Vec<BTreeMap<&'static str, f64>> {
    let of_node = async |url: &String| {
        let metrics = Client::new(url).metrics().await;
        COUNTS.map(|name| (name, metrics[name])).into()
    };
    join_all(urls.iter().map(of_node)).await
}

#[tokio::test(flavor = "multi_thread")]
async fn faults_lose_nothing() {
    let count = setting("CHAOS_GAMES", 6);
    let seed = setting("CHAOS_SEED", 1) as u64;
    let (first_faults, last_faults) = schedule(setting("CHAOS_ROUNDS", 1), seed);
    let fault_count = first_faults.len() + last_faults.len();
    let mut listeners = [
        Listener::start().await,
        Listener::start().await,
        Listener::start().await,
    ];
    let hosts = listeners
        .each_ref()
        .map(|listener| listener.receiver.url.as_str());
    let mut fleet = Fleet::start(&hosts).await;
    let urls = fleet.urls.subscribe();
    let baseline = counts(&urls.borrow().clone()).await;
    let db = fleet.connect().await;
    let app = service::App::new(db.clone(), service::Options::default())
        .await
        .unwrap();
    let first_node = Client::new(&urls.borrow()[0].clone());
    let [of_games, of_draft, of_season] = &mut listeners;
    of_games.listen_to_dynasty(&app, &first_node).await;
    // This comes before the games, whose clocks run from their start.
    let season_teams = (count / 16 * 2).clamp(2, MOST_SEASON_TEAMS);
    let season = Season::open(&first_node, season_teams, fault_count, of_season).await;
    let (teams, games) = start_games(&first_node, count).await;
    // So that the traders never run short.
    for team in &teams {
        let by = service::people::admin_log::Official::OPERATOR;
        let team = team.team.text().parse().unwrap();
        let grant = service::operating::admin::Grant {
            by,
            team,
            reason: "To trade with".into(),
            idempotency_key: None,
        };
        service::operating::admin::grant_coins(&app, grant, 1_000_000)
            .await
            .unwrap();
    }

    let crowd = Crowd {
        urls: urls.clone(),
        journal: Default::default(),
        turns: watch::Sender::default(),
    };
    let is_over = watch::Sender::new(false);
    let are_kills_over = watch::Sender::new(false);
    // The draft takes the first half of the faults, and days of claims the rest.
    let pace = count * FEWEST_TURNS / 2 / drafters::PICKS_BY_HAND;
    let drafters =
        drafters::Drafters::found(&first_node, db.clone(), pace, is_over.subscribe(), of_draft)
            .await;
    drop(first_node);
    let began = Instant::now();
    let players = async {
        join_all(
            games
                .iter()
                .zip(seed..)
                .map(|(game, seed)| crowd.play(game, seed)),
        )
        .await;
        is_over.send_replace(true);
    };
    let mut faults_in_simulation = 0;
    let mut faults_in_delivery = 0;
    let faults = async {
        let play_reaches = async |wanted: usize| {
            let mut turns = crowd.turns.subscribe();
            let mut is_over = is_over.subscribe();
            tokio::select! {
                _ = turns.wait_for(|&turns| turns >= wanted) => {}
                _ = is_over.wait_for(|&is_over| is_over) => {}
            }
        };
        let turns_so_far = || *crowd.turns.borrow();
        for (number, &fault) in first_faults.iter().chain(&last_faults).enumerate() {
            are_kills_over.send_replace(number >= first_faults.len());
            let next = count * FEWEST_TURNS * (number + 1) / (fault_count + 1);
            play_reaches(next.max(turns_so_far() + 1)).await;
            let until = if number + 1 < fault_count {
                "WEEK"
            } else {
                "END"
            };
            faults_in_simulation += usize::from(season.simulate(&crowd, number, until).await);
            faults_in_delivery += usize::from(listeners::are_deliveries_waiting(&db).await);
            println!("{fault:?} after {} turns", turns_so_far());
            fleet
                .suffer(fault, async {
                    play_reaches(turns_so_far() + 2 * count).await
                })
                .await;
            listeners.iter().for_each(Listener::answer);
            listeners::shorten_leases(&db).await;
        }
    };
    let on_each_node = games.iter().flat_map(|game| [(game, 0), (game, 1)]);
    let spectators =
        join_all(on_each_node.map(|(game, node)| crowd.watch(game, node, "", future::ready(()))));
    // Its backlog is larger than the sockets' buffers, and it reads on only when all play is over.
    let bulk: String = (0..200)
        .map(|number| format!("a{number:0>120}: commentary "))
        .collect();
    let stalled = async {
        are_kills_over
            .subscribe()
            .wait_for(|&are_over| are_over)
            .await
            .map(drop)
            .unwrap();
        let stall = async {
            is_over
                .subscribe()
                .wait_for(|&is_over| is_over)
                .await
                .map(drop)
        };
        crowd.watch(&games[0], 0, &bulk, stall).await;
    };
    let pairs = teams.chunks_exact(2).take(4);
    let traders =
        join_all(pairs.map(|pair| crowd.trade(&pair[0], &pair[1], count * 2, is_over.subscribe())));
    tokio::join!(
        players,
        faults,
        spectators,
        stalled,
        traders,
        drafters.run(&crowd)
    );
    let took = began.elapsed();
    let journal = crowd.journal.into_inner().unwrap();
    let ids: Vec<String> = games
        .into_iter()
        .map(|game| game.id.text().into())
        .collect();
    let scheduled_games = season.scheduled_games;
    // Their connections would count as the nodes' tasks.
    drop((teams, season));

    assert!(faults_in_simulation > 0, "no fault met a simulation");
    assert!(faults_in_delivery > 0, "no fault met a delivery");
    let checker = Checker(db);
    checker.season_ends().await;
    checker.rewards_are_paid_once(&ids).await;
    checker.nothing_is_lost_or_doubled(&journal).await;
    checker.picks_and_claims_are_made_once(&journal).await;
    checker.games_are_whole(&journal, &ids).await;
    let simulated_games = checker.fixtures_are_decided_once(scheduled_games).await;
    checker.stats_add_up().await;
    let misplays = checker.misplays_occur_and_are_counted(&ids).await;
    let events = checker.every_event_is_delivered(&listeners).await;
    let outages = first_faults.iter().filter(|fault| {
        matches!(
            fault,
            Fault::KillBothNodes | Fault::StopPostgres | Fault::FillDisk
        )
    });
    checker
        .no_outage_is_charged(IDLE_CLOCK, OUTAGE * outages.count() as u32)
        .await;
    let audit = outcome(fleet.command().arg("audit")).await.unwrap();
    let urls = urls.borrow().clone();
    let at_rest = eventually("the counts are back at their baseline", async || {
        let now = counts(&urls).await;
        let is_back = now
            .iter()
            .zip(&baseline)
            .all(|(now, before)| COUNTS.iter().all(|name| now[name] <= before[name]));
        is_back.then_some(now)
    })
    .await;

    println!(
        "\n{count} games, {} turns and {} sales in {took:.0?}, through {fault_count} faults and {} retries.",
        journal.answers.len(),
        journal.purchases.len(),
        journal.retries
    );
    println!(
        "Nothing acknowledged is lost or doubled, and {} spectators saw every event once, in order.",
        journal.watched.len()
    );
    println!(
        "{} draft picks and {} claims each gave one owner.",
        journal.picks.len(),
        journal.claims.len()
    );
    println!("The games had {misplays} misplays, and the stats count each once.");
    println!(
        "{faults_in_simulation} faults met a simulation, and each of the season's {simulated_games} fixtures was decided once."
    );
    let arrivals: usize = listeners
        .iter()
        .map(|listener| listener.receiver.seen().events.len())
        .sum();
    println!(
        "{faults_in_delivery} faults met a delivery, and all {events} webhook events arrived, with {} repeats.",
        arrivals - events
    );
    println!("Every game equals its replay and was paid once. No clock was charged for an outage.");
    print!("{audit}");
    println!("Counts before: {baseline:?}\nCounts after:  {at_rest:?}");
    println!(
        "The slowest of {} starts of a node answered after {:.2?}.",
        fleet.starts.len(),
        fleet.starts.iter().max().unwrap()
    );
}
