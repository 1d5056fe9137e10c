//! Seeded games of the shipped leagues, as scoresheets.

use std::sync::{Arc, LazyLock};

use chrono::DateTime;
use domain::{
    card::{CardSet, Position},
    deck,
    dice::RandomDice,
    game::*,
    league::LeagueRules,
    manager::{Computer, Manager},
    simulation,
};
use dugout_formats::export::{Scoresheet, Team};
use rand::{Rng, RngExt, seq::IteratorRandom};

pub static LEAGUES: LazyLock<[(LeagueRules, CardSet); 2]> = LazyLock::new(|| {
    [
        (
            include_str!("../../../data/leagues/dynasty.toml"),
            include_str!("../../../data/cards/season-2025.json"),
        ),
        (
            include_str!("../../../data/leagues/classic.toml"),
            include_str!("../../../data/cards/season-2000.json"),
        ),
    ]
    .map(|(rules, set)| {
        (
            LeagueRules::parse(rules).unwrap(),
            serde_json::from_str(set).unwrap(),
        )
    })
});

/// The leagues take turns. The AI plays, but for many odd choices, undos and now and then a concession.
/// In one game of three, both sides hold the same cards.
pub fn scoresheet(number: u32) -> Scoresheet {
    let (rules, set) = &LEAGUES[number as usize % 2];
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
        let choice = match rng.random_range(0..100) {
            0..3 => game.options().choose(&mut rng),
            3..6 => Some(odd_change(&game, side, &mut rng))
                .filter(|change| game.after_change(change).is_some()),
            6..30 => game
                .calls()
                .filter(|call| *call != Choice::IntentionalWalk)
                .choose(&mut rng),
            _ => None,
        };
        let choice = choice.or_else(|| coach.choose(&game)).unwrap();
        let (next, more) = game.step(&choice, &mut dice).unwrap();
        let undo = game
            .undo_for(&choice, &next, &more)
            .filter(|_| rng.random_ratio(1, 20));
        events.push(Event::Decided {
            side,
            kind,
            label: choice.key(),
            choice,
            by: Decider::Manager,
        });
        events.extend(more);
        match undo {
            Some(undo) => events.push(next.undo(&undo).1),
            None => game = next,
        }
    }
    let team = |number| {
        Some(Team {
            id: format!("team_{number}"),
            number,
            card_ids: Vec::new(),
        })
    };
    Scoresheet {
        id: format!("game_{number}"),
        league: rules.slug.clone(),
        mode: "live".into(),
        is_ranked: false,
        ended_at: DateTime::from_timestamp_secs(1_767_225_600 + i64::from(number % 300) * 86_400)
            .unwrap(),
        number_in_day: number / 300,
        result: game.state().result().unwrap(),
        score: game.state().score(),
        is_corrected: false,
        teams: PerSide {
            home: team(1 + number % 2),
            away: team(3).filter(|_| !number.is_multiple_of(5)),
        },
        setup: game.setup().clone(),
        events,
    }
}

/// A swap of positions, a double switch, or the DH taking the field. It may not be legal.
fn odd_change(game: &Game, side: Side, rng: &mut impl Rng) -> Choice {
    let lineup = game.state().teams[side].lineup;
    let [(a, first), (b, second)] = lineup.spots().sample(rng, 2)[..] else {
        unreachable!()
    };
    let bench = game.bench(side).choose(rng);
    let arm = game.bullpen(side).choose(rng);
    let spot = |player, position| Spot { player, position };
    let spots = match (
        lineup.slot_at(Position::Pitcher),
        lineup.slot_at(Position::DesignatedHitter),
        bench.zip(arm),
    ) {
        _ if rng.random() => {
            vec![
                (a, spot(first.player, second.position)),
                (b, spot(second.player, first.position)),
            ]
        }
        (Some(old), _, Some((bench, arm))) => {
            vec![
                (old, spot(bench, first.position)),
                (a, spot(arm, Position::Pitcher)),
            ]
        }
        (_, Some(dh), _) => vec![
            (dh, spot(lineup[dh].player, first.position)),
            (a, spot(lineup.pitcher, Position::Pitcher)),
        ],
        _ => Vec::new(),
    };
    Choice::Substitute(LineupChange {
        spots,
        pitcher: None,
    })
}
