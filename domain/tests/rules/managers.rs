//! The AI's levels, and standing orders. `dugout sim` makes the long runs.

use std::collections::BTreeSet;

use dugout_domain::{
    dice::RandomDice,
    forecast::Forecaster,
    game::*,
    manager::{Computer, Level, Manager, Plain},
    orders::StandingOrders,
    simulation::{self, Tally},
};

use crate::{
    scenario::{Given, Scenario},
    shipped::{CLASSIC, DYNASTY, League},
};

/// The first manager's results, where both have the same starter deck. `note` is shown the first
/// one's choices.
fn duel(
    league: &League,
    games: u64,
    mut managers: [&mut dyn Manager; 2],
    mut note: impl FnMut(&Choice),
) -> Tally {
    let game = |number| {
        let mut rng = simulation::rng(3, number);
        let roster = league.starter_roster(&mut rng);
        let setup = league.setup(roster.clone(), roster);
        let [first, second] = managers
            .each_mut()
            .map(|manager| manager.line_up(&setup, Side::Home));
        let choose = |game: &Game, is_first: bool| {
            let [first_manager, second_manager] = &mut managers;
            if !is_first {
                return second_manager.choose(game);
            }
            let choice = first_manager.choose(game)?;
            note(&choice);
            Some(choice)
        };
        simulation::duel(league.rules.game, [&first, &second], number, rng, choose)
    };
    (0..games).map(game).sum()
}

fn assert_beats(level: Level, mut other: impl Manager, games: u64) {
    let mut computer = Computer::new(level);
    let tally = duel(&DYNASTY, games, [&mut computer, &mut other], |_| {});
    let [lowest_win_rate, _] = tally.interval();
    assert!(lowest_win_rate > 0.5, "{tally:?}");
}

#[test]
fn easy_beats_plain_play() {
    assert_beats(Level::Easy, Plain, 800);
}

#[test]
fn normal_beats_easy() {
    assert_beats(Level::Normal, Computer::new(Level::Easy), 1500);
}

#[test]
fn hard_beats_normal() {
    assert_beats(Level::Hard, Computer::new(Level::Normal), 1500);
}

/// A manager who brings the infield in and sends the runner whenever he can, and leaves the rest to
/// the AI.
struct Rash(Computer);

impl Manager for Rash {
    fn choose(&mut self, game: &Game) -> Option<Choice> {
        let is_rash =
            |call: &Choice| matches!(call, Choice::Send(_) | Choice::Pitch(Alignment::InfieldIn));
        game.calls().find(is_rash).or_else(|| self.0.choose(game))
    }
}

/// The name of a choice's variant. Each alignment of a pitch counts as a kind of its own.
fn kind_of(choice: &Choice) -> String {
    let name = format!("{choice:?}");
    match choice {
        Choice::Pitch(_) => name,
        _ => name.split('(').next().unwrap().into(),
    }
}

#[test]
fn the_hard_level_uses_every_kind_of_option() {
    let mut kinds = BTreeSet::new();
    let mut note = |choice: &Choice| {
        kinds.insert(kind_of(choice));
    };
    let hard = || Computer::new(Level::Hard);
    let tally = duel(&CLASSIC, 500, [&mut hard(), &mut hard()], &mut note);
    // It brings the infield in only for a run that it will then throw for, so others must set this
    // choice up.
    let mut first = Rash(hard());
    let mut second = Rash(hard());
    duel(&CLASSIC, 100, [&mut first, &mut second], |choice| {
        if *choice == Choice::TakeOutAtFirst {
            note(choice);
        }
    });
    let all = "Bunt FixLineup HitAndRun Hold IntentionalWalk PinchHit PinchRun Pitch(InfieldIn) Pitch(Normal) \
        Pitch(OutfieldDeep) Pitch(OutfieldShallow) Relieve Send Steal SwingAway TakeOutAtFirst ThrowAt";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
    let [lowest_win_rate, highest_win_rate] = tally.interval();
    assert!(lowest_win_rate < 0.5 && 0.5 < highest_win_rate, "{tally:?}");
}

#[test]
fn when_it_matters_asks_a_manager_a_few_times_a_game() {
    const GAMES: u64 = 150;
    for league in [&DYNASTY, &CLASSIC] {
        let mut coach = Computer::bench_coach();
        let mut questions = 0;
        for number in 0..GAMES {
            let mut rng = simulation::rng(4, number);
            let setup = league.starter_setup(&mut rng);
            simulation::play(setup, &mut RandomDice(rng), |game, _| {
                if let Some(choice) = StandingOrders::WhenItMatters.delegate(game, &mut coach) {
                    return Some(choice);
                }
                questions += 1;
                assert_an_option_is_shown_to_gain(game);
                coach.choose(game)
            });
        }
        assert!((2..10).contains(&(questions / 2 / GAMES)), "{questions}");
    }
}

fn assert_an_option_is_shown_to_gain(game: &Game) {
    let options: Vec<_> = game.options().collect();
    let shown = Forecaster::default().weigh(game, &options);
    let best = shown.iter().flatten().copied().fold(0.0, f64::max);
    assert!(best - shown[0].unwrap() >= 0.005, "{options:?}: {shown:?}");
}

#[test]
fn the_bench_coach_spends_a_k_icon_on_a_home_run_and_not_on_a_fly_ball() {
    let answer_to = |swing| {
        let mut scenario = Scenario::new(&Given {
            icons: [("12".into(), "K".into())].into(),
            ..Given::default()
        });
        scenario.play(swing);
        Computer::bench_coach()
            .choose(&scenario.game)
            .unwrap()
            .key()
    };
    assert_eq!(answer_to("HR"), "icon-k-12");
    assert_eq!(answer_to("FB"), "keep-icons");
}

#[test]
fn in_a_season_a_tired_starter_with_a_no_hitter_stays_in() {
    let mut scenario = Scenario::new(&Given {
        inning: Some(9),
        home: 1,
        ..Given::default()
    });
    let mut setup = Setup::clone(scenario.game.setup());
    setup.counts_workload = true;
    let mut state = scenario.game.state().clone();
    let mut call_with = |hits| {
        state.teams.away.hits = hits;
        scenario.game = Game::resume(setup.clone().into(), state.clone());
        Computer::bench_coach()
            .choose(&scenario.game)
            .unwrap()
            .key()
    };
    assert_eq!(call_with(0), "pitch-normal");
    assert_eq!(call_with(8), "relieve-16");
}
