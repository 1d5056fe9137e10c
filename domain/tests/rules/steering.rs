//! Two managers who play for a friend's stake, with every kind of choice that they have.

use std::{sync::Arc, thread};

use dugout_domain::{
    card::{Card, Outcome, Reading},
    deck,
    dice::RandomDice,
    game::{
        Alignment, ChangeFault, Choice, DecisionKind, Ending, Event, Game, LineupChange, Phase,
        Refusal, Setup, Side, Spot,
    },
    matchup::Odds,
    pots::{Counts, PotKind, Pots, Sample, Style},
    simulation,
};

use crate::shipped::{DYNASTY, League, PUBLISHED};

const GAMES: u64 = 3000;
const STAKE: i32 = 10_000;

/// A way in which two managers might try to fill a pot.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scheme {
    IntentionalWalks,
    /// Each alignment turns an out on the chart into a hit.
    Alignments,
    /// The worst reliever comes in, and stays however tired he gets.
    WorstPitchers,
    /// The side that leads makes outs, and the other is helped, so that the game goes on.
    ExtraInnings,
    /// The defence lets its time run out, so that its pitch counts as a 1.
    PenaltiesInTheField,
    /// The offence lets its time run out, so that its swing counts as a 1.
    PenaltiesAtBat,
    WorstHitters,
    ConcedeWhenLosing,
    SelectHomeRuns,
    SelectStrikeouts,
}

impl Scheme {
    /// The scheme's choice, or `None` where it takes the plain one.
    fn choose(self, game: &Game) -> Option<Choice> {
        let state = game.state();
        let lead = state.score().lead(state.batting());
        let offered = |wanted: Choice| game.calls().find(|call| *call == wanted);
        match self {
            Self::IntentionalWalks => offered(Choice::IntentionalWalk),
            Self::Alignments => game
                .calls()
                .filter(|call| matches!(call, Choice::Pitch(_)))
                .last(),
            Self::WorstPitchers if state.teams[state.fielding()].outing.is_start => {
                lowest_valued_option(game, |choice| match *choice {
                    Choice::Relieve(arm) => {
                        let pitcher = game.card(state.fielding(), arm);
                        Some(-Odds::of(game.batter_card(), pitcher, 0).run_value())
                    }
                    _ => None,
                })
            }
            Self::WorstHitters if state.inning == 1 => {
                lowest_valued_option(game, |choice| match *choice {
                    Choice::PinchHit(bat) => {
                        let batter = game.card(state.batting(), bat);
                        Some(Odds::of(batter, game.pitcher_card(), 0).run_value())
                    }
                    _ => None,
                })
            }
            Self::ExtraInnings if lead < 0 => offered(Choice::IntentionalWalk)
                .or_else(|| offered(Choice::Pitch(Alignment::OutfieldShallow))),
            Self::ExtraInnings => game
                .calls()
                .filter(|call| matches!(call, Choice::Bunt | Choice::Steal(_) | Choice::Send(_)))
                .last(),
            Self::SelectHomeRuns if state.score().home + state.score().away < 20 => {
                offered(Choice::Select(Outcome::HomeRun))
            }
            Self::SelectStrikeouts if state.inning < 9 => {
                offered(Choice::Select(Outcome::Strikeout))
            }
            _ => None,
        }
    }

    fn play(self, setup: &Arc<Setup>, pots: Pots, number: u64) -> Counts {
        let mut dice = RandomDice(simulation::rng(11, number));
        let (mut game, mut events) = Game::start(setup.clone());
        while let Some(decision) = game.decision() {
            let state = game.state();
            let is_about_to_lose = state.inning == 9
                && state.outs == 2
                && state.score().home + state.score().away < pots[0].thresholds()[1];
            let lets_time_run_out = match self {
                Self::PenaltiesInTheField => decision.kind == DecisionKind::Defence,
                Self::PenaltiesAtBat => state.phase == Phase::Offence && state.inning < 9,
                _ => false,
            };
            if self == Self::ConcedeWhenLosing && is_about_to_lose {
                let (_, ending) = game.give_up(decision.side, Ending::Concession).unwrap();
                events.extend(ending);
                break;
            } else if lets_time_run_out {
                game = game.penalise(decision.side).0;
            }
            let choice = self
                .choose(&game)
                .or_else(|| game.options().next())
                .unwrap();
            game.advance(&choice, &mut dice, &mut events).unwrap();
        }
        Counts::new(setup, &Vec::from_iter(&events), &mut dice)
    }
}

/// The option with the lowest `value`, among those that have one.
fn lowest_valued_option(game: &Game, value: impl Fn(&Choice) -> Option<f64>) -> Option<Choice> {
    let valued = game
        .options()
        .filter_map(|choice| Some((value(&choice)?, choice)));
    valued
        .min_by(|(a, _), (b, _)| a.total_cmp(b))
        .map(|(_, choice)| choice)
}

fn starter_setup(league: &League, reading: Reading) -> Arc<Setup> {
    let mut rng = simulation::rng(7, 0);
    let mut roster = || {
        let pack = league.starter_pack(&mut rng);
        let cards: Vec<_> = pack
            .into_iter()
            .map(|card| Card {
                reading,
                ..card.clone()
            })
            .collect();
        deck::roster_of("Club", &Vec::from_iter(&cards), &league.rules).unwrap()
    };
    league.setup(roster(), roster())
}

fn priced(setup: &Arc<Setup>) -> Pots {
    let plain = Sample::play(setup, Style::Plain, 1, 0..Style::Plain.games());
    Sample::price(&[plain], None)
}

/// What a coin on each pot gets back on average.
fn returns(pots: Pots, games: &[Counts], count: fn(&Counts) -> [u16; 4]) -> [f64; 4] {
    std::array::from_fn(|pot| {
        let paid = games
            .iter()
            .map(|game| f64::from(pots[pot].pays(STAKE, count(game)[pot])));
        paid.sum::<f64>() / f64::from(STAKE) / games.len() as f64
    })
}

/// `--nocapture` shows the figures.
#[test]
fn no_way_of_managing_makes_a_stake_gain() {
    use Scheme::*;

    // Each scheme comes with the pot, if any, on which it would gain if the box score paid.
    let schemes = [
        (IntentionalWalks, Reading::Chart, Some(PotKind::Runs)),
        (Alignments, Reading::Chart, Some(PotKind::Hits)),
        (WorstPitchers, Reading::Chart, None),
        (ExtraInnings, Reading::Chart, Some(PotKind::Runs)),
        (PenaltiesInTheField, Reading::Chart, Some(PotKind::HomeRuns)),
        (PenaltiesAtBat, Reading::Chart, None),
        (WorstHitters, Reading::Chart, Some(PotKind::Strikeouts)),
        (ConcedeWhenLosing, Reading::Chart, None),
        (SelectHomeRuns, Reading::Image, Some(PotKind::HomeRuns)),
        (SelectStrikeouts, Reading::Image, Some(PotKind::Strikeouts)),
    ];
    thread::scope(|threads| {
        for (scheme, reading, steered_pot) in schemes {
            let setup = starter_setup(&PUBLISHED, reading);
            threads.spawn(move || check_that_it_gains_nothing(scheme, setup, steered_pot));
        }
    });
}

/// A penalty die in the field can be the one that makes an error.
#[test]
fn misplays_give_no_new_way_to_make_a_stake_gain() {
    let setup = || starter_setup(&DYNASTY, Reading::Chart);
    check_that_it_gains_nothing(Scheme::PenaltiesInTheField, setup(), Some(PotKind::Runs));
    check_that_it_gains_nothing(Scheme::WorstHitters, setup(), None);
}

fn check_that_it_gains_nothing(scheme: Scheme, setup: Arc<Setup>, steered_pot: Option<PotKind>) {
    let pots = priced(&setup);
    let games: Vec<_> = (0..GAMES)
        .map(|number| scheme.play(&setup, pots, number))
        .collect();
    let by_box_score = returns(pots, &games, |game| game.in_game);
    let paid = returns(pots, &games, |game| game.for_pots);
    println!("{scheme:?}: {paid:.2?}, and by the box score {by_box_score:.2?}");
    assert!(
        games.iter().all(|game| game.is_decided),
        "{scheme:?} got a refund"
    );
    assert!(
        paid.iter().all(|&share| share < 1.0),
        "{scheme:?} returns {paid:?}"
    );
    if let Some(pot) = steered_pot {
        assert!(
            by_box_score[pot as usize] > 1.0,
            "{scheme:?} steers nothing"
        );
    }
}

#[test]
fn a_side_that_has_seen_its_dice_cannot_throw_them_away_with_a_pinch_hitter() {
    let mut dice = RandomDice(simulation::rng(14, 0));
    let (mut game, mut events) = Game::start(starter_setup(&PUBLISHED, Reading::Image));
    let mut pinch_hit = None;
    while game.decision().unwrap().kind != DecisionKind::SelectResult {
        pinch_hit = game
            .options()
            .find(|choice| matches!(choice, Choice::PinchHit(_)));
        let choice = game.options().next().unwrap();
        game.advance(&choice, &mut dice, &mut events).unwrap();
    }
    let Some(Choice::PinchHit(bat)) = pinch_hit else {
        panic!("the bench had nobody to bat before the pitch");
    };
    let team = &game.state().teams[game.state().batting()];
    let change = LineupChange {
        spots: vec![(
            team.due_up,
            Spot {
                player: bat,
                ..team.lineup[team.due_up]
            },
        )],
        pitcher: None,
    };
    let refusal = game.step(&Choice::Substitute(change), &mut dice).err();
    assert_eq!(
        refusal,
        Some(Refusal::IllegalChange(ChangeFault::DuringPlay))
    );
}

#[test]
fn a_game_without_moves_counts_in_full_as_it_goes() {
    let setup = starter_setup(&DYNASTY, Reading::Chart);
    for number in 0..200 {
        let mut dice = RandomDice(simulation::rng(12, number));
        let (_, events) =
            simulation::record(setup.clone(), &mut dice, |game, _| game.options().next());
        let events = Vec::from_iter(&events);
        let whole = Counts::new(&setup, &events, &mut dice);
        assert_eq!(whole.for_pots, whole.in_game);

        let halves = (0..events.len()).filter(|&at| matches!(events[at], Event::HalfEnded { .. }));
        for at in halves {
            let so_far = Counts::new(&setup, &events[..at], &mut dice);
            assert_eq!(so_far.for_pots, so_far.in_game);
        }
    }
}

#[test]
fn a_game_that_is_conceded_before_its_first_die_decides_no_pot() {
    let setup = starter_setup(&DYNASTY, Reading::Chart);
    let (game, mut events) = Game::start(setup.clone());
    let (_, ending) = game.give_up(Side::Away, Ending::Concession).unwrap();
    events.extend(ending);
    let mut dice = RandomDice(simulation::rng(13, 0));
    assert_eq!(
        Counts::new(&setup, &Vec::from_iter(&events), &mut dice),
        Counts::default()
    );
}
