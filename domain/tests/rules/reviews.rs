//! A finished game's luck and skill, and how much hangs on a moment.

use std::sync::Arc;

use dugout_domain::{
    commentary, deck,
    dice::RandomDice,
    game::*,
    manager::{Computer, Manager, Plain},
    matchup,
    review::{Review, ReviewedChoice, Role, costliest, impacts},
    simulation, tension,
};
use proptest::prelude::*;
use rand::Rng;

use crate::{
    random_games::{any_game, seeded},
    scenario::{Given, Scenario},
    shipped::DYNASTY,
};

const ROUNDING: f64 = 1e-9;

fn review(setup: &Arc<Setup>, record: &[Event]) -> (Review, Vec<ReviewedChoice>) {
    let numbered: Vec<_> = (1..).zip(record).collect();
    Review::of(setup.clone(), &numbered).unwrap()
}

fn winner(record: &[Event]) -> Side {
    let winner = |event: &Event| match event {
        Event::Ended { result, .. } => Some(result.winner),
        _ => None,
    };
    record.iter().rev().find_map(winner).unwrap()
}

/// A game between starter decks in which `choose` decides for both sides.
pub fn managed_game(
    number: u64,
    choose: impl FnMut(&Game) -> Option<Choice>,
) -> (Arc<Setup>, Vec<Event>) {
    let mut rng = simulation::rng(5, number);
    play_out(DYNASTY.starter_setup(&mut rng), rng, choose)
}

fn play_out(
    setup: Arc<Setup>,
    rng: impl Rng,
    mut choose: impl FnMut(&Game) -> Option<Choice>,
) -> (Arc<Setup>, Vec<Event>) {
    let mut dice = RandomDice(rng);
    let (mut game, mut record) = Game::start(setup.clone());
    while let Some(decision) = game.decision() {
        let choice = choose(&game).unwrap();
        let (next, events) = game.step(&choice, &mut dice).unwrap();
        record.push(Event::Decided {
            side: decision.side,
            kind: decision.kind,
            label: commentary::label(&game, &choice),
            choice,
            by: Decider::Manager,
        });
        record.extend(events);
        game = next;
    }
    (setup, record)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_review_adds_up(seed: u64) {
        check_review(seed);
    }
}

fn check_review(seed: u64) {
    let (setup, record) = any_game(seed);
    let (review, choices) = review(&setup, &record);
    let result = f64::from(winner(&record) == Side::Home);
    let parts = review.opening + review.dice + review.decisions.home + review.decisions.away;
    assert!((parts - result).abs() < ROUNDING, "{parts} is not {result}");
    assert!(
        review
            .plays
            .iter()
            .all(|play| (-ROUNDING..=1.0 + ROUNDING).contains(&play.chance_after))
    );
    assert!(choices.iter().all(|choice| choice.cost >= 0.0));

    // What one side's men added, the other's gave up, and it is the whole change from an even start.
    let plays: Vec<_> = standing(&record)
        .into_iter()
        .filter_map(Event::play)
        .collect();
    assert_eq!(plays.len(), review.plays.len());
    let impacts = impacts(&setup, &review, plays);
    let added_by = |side| -> f64 {
        let own = impacts.iter().filter(|((of, ..), _)| *of == side);
        own.map(|(_, impact)| impact.win_probability_added).sum()
    };
    if setup.carry_over.is_none() {
        let added = added_by(Side::Home);
        assert!((added - (result - 0.5)).abs() < 1e-3, "{added}");
    }
    assert!((added_by(Side::Home) + added_by(Side::Away)).abs() < ROUNDING);
}

#[test]
fn over_many_games_the_dice_favour_nobody_and_leverage_is_about_one() {
    const GAMES: u64 = 200;
    let mut dice = 0.0;
    let mut leverage = 0.0;
    let mut plate_appearances = 0;
    for number in 0..GAMES {
        let mut coach = Computer::bench_coach();
        let (setup, record) = managed_game(number, |game| coach.choose(game));
        let (review, _) = review(&setup, &record);
        let plays: Vec<_> = record.iter().filter_map(Event::play).collect();
        dice += review.dice;
        plate_appearances += plays
            .iter()
            .filter(|play| play.kind.is_plate_appearance())
            .count();
        let batters = impacts(&setup, &review, plays)
            .into_iter()
            .filter(|((.., role), _)| *role == Role::Batting);
        leverage += batters.map(|(_, impact)| impact.leverage).sum::<f64>();
    }
    // One game's dice are worth about a half either way, so this is three standard errors.
    let mean_dice = dice / GAMES as f64;
    assert!(mean_dice.abs() < 0.106, "{mean_dice}");
    let mean_leverage = leverage / plate_appearances as f64;
    assert!((0.9..1.1).contains(&mean_leverage), "{mean_leverage}");
}

#[test]
fn the_best_quarter_of_hitters_add_win_probability_and_the_rest_lose_it() {
    let mut hitters = Vec::new();
    for number in 0..300 {
        // The hitters of starter decks are too much alike to tell apart.
        let mut rng = simulation::rng(6, number);
        let mut roster =
            || deck::random_roster(&DYNASTY.set.cards, &DYNASTY.rules, &mut rng).unwrap();
        let setup = DYNASTY.setup(roster(), roster());
        let mut coach = Computer::bench_coach();
        let (setup, record) = play_out(setup, rng, |game| coach.choose(game));
        let (review, _) = review(&setup, &record);
        let plays = record.iter().filter_map(Event::play);
        for ((side, slot, role), impact) in impacts(&setup, &review, plays) {
            if role == Role::Batting {
                let worth = matchup::runs_added(setup.card(side, slot));
                hitters.push((worth, impact.win_probability_added));
            }
        }
    }
    hitters.sort_by(|one, other| one.partial_cmp(other).unwrap());
    let mean =
        |some: &[(f64, f64)]| some.iter().map(|(_, added)| added).sum::<f64>() / some.len() as f64;
    let (rest, best) = hitters.split_at(hitters.len() * 3 / 4);
    let [rest, best, all] = [rest, best, &hitters].map(mean);
    // A quarter's mean has a standard error of about 0.003.
    assert!(best > 0.01 && rest < 0.0, "{best} and {rest}");
    assert!(all.abs() < 0.008, "{all}");
}

#[test]
fn a_runners_extra_base_is_credited_to_the_batter_whose_hit_it_was() {
    let mut coach = Computer::bench_coach();
    let (setup, record) = managed_game(3, |game| coach.choose(game));
    let (review, _) = review(&setup, &record);
    let plays: Vec<_> = record.iter().filter_map(Event::play).collect();
    let extra_base = plays
        .iter()
        .position(|play| play.kind == PlayKind::ExtraBase)
        .unwrap();
    let before = impacts(&setup, &review, plays[..extra_base].to_vec());
    let after = impacts(&setup, &review, plays[..=extra_base].to_vec());

    let hit = plays[extra_base - 1];
    let changed: Vec<_> = after
        .keys()
        .filter(|man| man.2 == Role::Batting && before.get(man) != after.get(man))
        .collect();
    assert_eq!(changed, [&(hit.half.batting(), hit.batter, Role::Batting)]);
}

#[test]
fn a_manager_who_walks_every_batter_is_shown_what_it_cost() {
    let walk_them_all = |game: &Game| {
        let is_early = game.state().inning == 1 && game.state().score().away < 2;
        let is_home = game.decision().unwrap().side == Side::Home;
        let mut walks = game
            .options()
            .filter(|option| *option == Choice::IntentionalWalk);
        walks
            .find(|_| is_early && is_home)
            .or_else(|| Plain.choose(game))
    };
    let (setup, record) = managed_game(1, walk_them_all);
    let (review, choices) = review(&setup, &record);
    assert!(review.decisions.home < -0.15, "{review:?}");

    let worst = costliest(&choices, Side::Home);
    assert_eq!(worst.len(), 3);
    assert!(worst.is_sorted_by(|one, next| one.cost >= next.cost));
    let (chosen, better) = worst[0].labels.clone().unwrap();
    assert!(chosen.to_lowercase().contains("walk"), "{chosen}");
    assert_ne!(chosen, better);
    let decided = &record[worst[0].sequence as usize - 1];
    assert!(matches!(decided, Event::Decided { label, .. } if *label == chosen));
}

#[test]
fn a_game_that_is_not_over_has_no_review() {
    let (setup, record) = managed_game(2, |game| Plain.choose(game));
    let last_step = record
        .iter()
        .rposition(|event| matches!(event, Event::Decided { .. }));
    let numbered: Vec<_> = (1..).zip(&record[..last_step.unwrap()]).collect();
    assert_eq!(Review::of(setup, &numbered), None);
}

/// The game as it stands when `half` begins and `steps` have been played, after a first inning of `first`.
fn game_in(first: &[&str], half: &str, steps: &[&str]) -> Game {
    let mut scenario = Scenario::new(&Given::default());
    first.iter().for_each(|step| scenario.play(step));
    while scenario.fact("inning") != half {
        scenario.play("SO");
    }
    steps.iter().for_each(|step| scenario.play(step));
    scenario.game
}

#[test]
fn a_close_ninth_with_men_on_is_tenser_than_the_first_and_a_rout_is_least_tense() {
    let tension = |game: Game| tension::tension(game.state(), 9);
    let first = tension(game_in(&[], "top 1", &[]));
    let close = tension(game_in(&["HR"], "bottom 9", &["BB", "BB", "SO"]));
    let rout = tension(game_in(&["HR"; 9], "bottom 9", &[]));
    assert!((0.6..1.2).contains(&first), "{first}");
    assert!(close > 4.0, "{close}");
    assert!(rout < 0.05, "{rout}");
}

#[test]
fn a_no_hitter_is_noticed_past_halfway_and_until_the_first_hit() {
    let bid = |half, steps| tension::no_hitter(game_in(&["HR"], half, steps).state(), 9);
    assert_eq!(bid("bottom 5", &[]), None);
    assert_eq!(bid("top 6", &[]), Some(Side::Away));
    assert_eq!(bid("bottom 8", &["BB"]), Some(Side::Away));
    assert_eq!(bid("bottom 8", &["1B"]), None);
}
