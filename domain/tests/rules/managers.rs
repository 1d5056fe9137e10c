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

use crate::shipped::{CLASSIC, DYNASTY, League};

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
        simulation::duel(
            league.rules.game,
            [&first, &second],
            number,
            rng,
            |game, is_first| {
                managers[usize::from(!is_first)]
                    .choose(game)
                    .inspect(|choice| {
                        if is_first {
                            note(choice)
                        }
                    })
            },
        )
    };
    (0..games).map(game).sum()
}

fn assert_beats(level: Level, mut other: impl Manager, games: u64) {
    let tally = duel(
        &DYNASTY,
        games,
        [&mut Computer::new(level), &mut other],
        |_| {},
    );
    assert!(tally.interval()[0] > 0.5, "{tally:?}");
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

/// Brings the infield in and sends the runner whenever it can, and leaves the rest to the hard level.
struct Rash(Computer);

impl Manager for Rash {
    fn choose(&mut self, game: &Game) -> Option<Choice> {
        let is_rash =
            |call: &Choice| matches!(call, Choice::Send(_) | Choice::Pitch(Alignment::InfieldIn));
        game.calls().find(is_rash).or_else(|| self.0.choose(game))
    }
}

#[test]
fn the_hard_level_uses_every_kind_of_option() {
    let mut kinds = BTreeSet::new();
    let mut note = |choice: &Choice| {
        let name = format!("{choice:?}");
        kinds.insert(if matches!(choice, Choice::Pitch(_)) {
            name
        } else {
            name.split('(').next().unwrap().into()
        });
    };
    let tally = duel(
        &CLASSIC,
        500,
        [
            &mut Computer::new(Level::Hard),
            &mut Computer::new(Level::Hard),
        ],
        &mut note,
    );
    // It brings the infield in only for a run that it will then throw for, so others must set this choice up.
    let [mut a, mut b] = [(); 2].map(|()| Rash(Computer::new(Level::Hard)));
    duel(&CLASSIC, 100, [&mut a, &mut b], |choice| {
        if *choice == Choice::TakeOutAtFirst {
            note(choice);
        }
    });
    let all = "Bunt FixLineup HitAndRun Hold IntentionalWalk PinchHit PinchRun Pitch(InfieldIn) Pitch(Normal) \
        Pitch(OutfieldDeep) Pitch(OutfieldShallow) Relieve Send Steal SwingAway TakeOutAtFirst ThrowAt";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
    assert!(
        tally.interval()[0] < 0.5 && 0.5 < tally.interval()[1],
        "{tally:?}"
    );
}

#[test]
fn when_it_matters_asks_a_manager_a_few_times_a_game() {
    const GAMES: u64 = 150;
    for league in [&DYNASTY, &CLASSIC] {
        let mut coach = Computer::bench_coach();
        let mut questions = 0;
        for number in 0..GAMES {
            let mut rng = simulation::rng(4, number);
            let rosters = PerSide::from_fn(|_| league.starter_roster(&mut rng));
            simulation::play(
                Setup::new(league.rules.game, rosters),
                &mut RandomDice(rng),
                |game, _| {
                    StandingOrders::WhenItMatters
                        .delegate(game, &mut coach)
                        .or_else(|| {
                            questions += 1;
                            let options: Vec<_> = game.options().collect();
                            let shown = Forecaster::default().weigh(game, &options);
                            let best = shown.iter().flatten().fold(0.0, |best, it| it.max(best));
                            assert!(best - shown[0].unwrap() >= 0.005, "{options:?}: {shown:?}");
                            coach.choose(game)
                        })
                },
            );
        }
        assert!((2..10).contains(&(questions / 2 / GAMES)), "{questions}");
    }
}
