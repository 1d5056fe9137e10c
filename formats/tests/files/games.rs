//! Seeded games of the shipped leagues, as scoresheets.

use std::sync::{Arc, LazyLock};

use chrono::DateTime;
use domain::review::Review;
use domain::{
    card::{Card, CardSet, Position, Reading},
    deck,
    dice::RandomDice,
    game::*,
    league::LeagueRules,
    manager::{Computer, Manager},
    simulation,
};
use dugout_formats::export::{Schedule, Scoresheet, Team};
use rand::{Rng, RngExt, rngs::ChaCha8Rng, seq::IteratorRandom};

use crate::made_up;

pub static LEAGUES: LazyLock<[(LeagueRules, CardSet); 2]> = LazyLock::new(|| {
    [
        (
            include_str!("../../../data/leagues/dynasty.toml"),
            include_str!("../../../data/cards/season-2025-2.json"),
        ),
        (
            include_str!("../../../data/leagues/classic.toml"),
            include_str!("../../../data/cards/season-2000.json"),
        ),
    ]
    .map(|(rules, set)| {
        let mut rules = LeagueRules::parse(rules).unwrap();
        let set: CardSet = serde_json::from_str(set).unwrap();
        rules.take_era(set.era);
        (rules, set)
    })
});

/// `dynasty` with icons on, and with a third of its cards only images, whose plays are declared.
static OWN_CARDS: LazyLock<(LeagueRules, CardSet)> = LazyLock::new(|| {
    let (mut rules, mut set) = LEAGUES[0].clone();
    rules.game.icons = true;
    rules.game.contests.pick_off = 20;
    let hitters = set.cards.iter_mut().filter(|card| Card::is_hitter(card));
    for (index, card) in hitters.enumerate() {
        match index % 3 {
            0 => card.reading = Reading::Image,
            1 => card.icons = "G HR S V SB".parse().unwrap(),
            _ => {}
        }
    }
    (rules, set)
});

/// The start of 2026, from which the games are dated.
const NEW_YEAR: i64 = 1_767_225_600;
const SECONDS_A_DAY: i64 = 86_400;
/// The games are spread over so many days.
const DAYS: u32 = 300;

/// Plays the game of this number. The leagues take turns, and in one game of three both sides hold the same cards.
pub fn scoresheet(number: u32) -> Scoresheet {
    let (rules, set) = &LEAGUES[number as usize % 2];
    let (game, events) = if number % 8 == 4 {
        let (rules, set) = &*OWN_CARDS;
        play(number, rules, set)
    } else {
        play(number, rules, set)
    };
    let team = |number| Team {
        id: format!("team_{number}"),
        number,
        card_ids: Vec::new(),
    };
    let is_against_computer = number.is_multiple_of(5);
    let ended_at = NEW_YEAR + i64::from(number % DAYS) * SECONDS_A_DAY;
    let numbered: Vec<_> = (1..).zip(&events).collect();
    let review = Review::of(game.setup().clone(), &numbered).map(|(review, _)| review);
    Scoresheet {
        id: format!("game_{number}"),
        league: rules.slug.clone(),
        mode: "live".into(),
        is_ranked: false,
        ended_at: DateTime::from_timestamp_secs(ended_at).unwrap(),
        number_in_day: number / DAYS,
        result: game.state().result().unwrap(),
        score: game.state().score(),
        is_corrected: false,
        teams: PerSide {
            home: Some(team(1 + number % 2)),
            away: if is_against_computer {
                None
            } else {
                Some(team(3))
            },
        },
        setup: game.setup().clone(),
        events,
        schedule: number.is_multiple_of(3).then(|| Schedule {
            competition_id: "competition_1".into(),
            competition: "Spring, \"the first\"".into(),
            is_playoff: number.is_multiple_of(2),
        }),
        review,
    }
}

/// The AI plays, but for many odd choices, undos and now and then a concession. Game 1 is conceded at once.
fn play(number: u32, rules: &LeagueRules, set: &CardSet) -> (Game, Vec<Event>) {
    let mut rng = simulation::rng(7, number.into());
    let home = deck::random_roster(&set.cards, rules, &mut rng).unwrap();
    let away = if number.is_multiple_of(3) {
        home.clone()
    } else {
        deck::random_roster(&set.cards, rules, &mut rng).unwrap()
    };
    let (mut game, mut events) =
        Game::start(Arc::new(Setup::new(rules.game, PerSide { home, away })));
    let mut dice = RandomDice(simulation::rng(8, number.into()));
    let mut coach = Computer::bench_coach();
    while let Some(Decision { side, kind }) = game.decision() {
        if rng.random_ratio(1, 4000) || number == 1 {
            let (end, last) = game.give_up(side, Ending::Concession).unwrap();
            game = end;
            events.extend(last);
            break;
        }
        let choice = declared_play(&game, &mut rng)
            .or_else(|| odd_choice(&game, side, &mut rng))
            .or_else(|| coach.choose(&game))
            .unwrap();
        let (next, more) = game.step(&choice, &mut dice).unwrap();
        let undo = game.undo_for(&choice, &next, &more);
        events.push(Event::Decided {
            side,
            kind,
            label: choice.key(),
            choice,
            by: Decider::Manager,
        });
        events.extend(more);
        match undo {
            Some(undo) if rng.random_ratio(1, 20) => {
                let (_, undone) = next.undo(&undo);
                events.push(undone);
            }
            _ => game = next,
        }
    }
    (game, events)
}

/// Makes up a play that could happen, if one is to be declared.
fn declared_play(game: &Game, rng: &mut ChaCha8Rng) -> Option<Choice> {
    game.selection()?;
    loop {
        let choice = Choice::Score(made_up::scorecard(game, rng));
        if game.step(&choice, &mut RandomDice(&mut *rng)).is_ok() {
            return Some(choice);
        }
    }
}

/// Now and then, gives a legal choice that the AI would hardly make.
fn odd_choice(game: &Game, side: Side, rng: &mut impl Rng) -> Option<Choice> {
    match rng.random_range(0..100) {
        0..3 => game.options().choose(rng),
        3..6 => {
            Some(odd_change(game, side, rng)).filter(|change| game.after_change(change).is_some())
        }
        6..30 => game
            .calls()
            .filter(|call| *call != Choice::IntentionalWalk)
            .choose(rng),
        _ => None,
    }
}

/// Makes a swap of positions, a double switch, or the DH taking the field. It may not be legal.
fn odd_change(game: &Game, side: Side, rng: &mut impl Rng) -> Choice {
    let lineup = game.state().teams[side].lineup;
    let [(a, first), (b, second)] = lineup.spots().sample(rng, 2)[..] else {
        unreachable!()
    };
    let bench = game.bench(side).choose(rng);
    let arm = game.bullpen(side).choose(rng);
    let spot = |player, position| Spot { player, position };
    let spots = if rng.random() {
        vec![
            (a, spot(first.player, second.position)),
            (b, spot(second.player, first.position)),
        ]
    } else if let Some(old) = lineup.slot_at(Position::Pitcher)
        && let Some(bench) = bench
        && let Some(arm) = arm
    {
        vec![
            (old, spot(bench, first.position)),
            (a, spot(arm, Position::Pitcher)),
        ]
    } else if let Some(dh) = lineup.slot_at(Position::DesignatedHitter) {
        vec![
            (dh, spot(lineup[dh].player, first.position)),
            (a, spot(lineup.pitcher, Position::Pitcher)),
        ]
    } else {
        Vec::new()
    };
    Choice::Substitute(LineupChange {
        spots,
        pitcher: None,
    })
}
