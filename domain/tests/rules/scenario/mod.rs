//! Runs the cases in `cases/*.toml`. `cases/README.md` gives their format.

mod facts;
mod given;
mod notation;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use dugout_domain::{
    card::Outcome,
    dice::{Dice, Roll},
    game::*,
};
pub use given::Given;
use notation::{faces_for, scorecard, substitution};
use serde::Deserialize;

use crate::clubs;

/// One known answer: where a game stands, the steps that are played, and the facts that then hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    given: Given,
    #[serde(default)]
    play: Vec<String>,
    then: BTreeMap<String, toml::Value>,
}

/// Dice that give the faces that a step names, in order.
struct ScriptedDice(VecDeque<u8>);

impl Dice for ScriptedDice {
    fn roll(&mut self, _index: u32) -> Roll {
        let face = self.0.pop_front();
        let face = face.expect("a die was rolled that the case does not give");
        face.try_into().unwrap()
    }
}

/// A game between the two test clubs, which is played by lines of text.
pub struct Scenario {
    pub game: Game,
    pub events: Vec<Event>,
    runs_at_start: u16,
    refusal: Option<Refusal>,
}

impl Scenario {
    pub fn new(given: &Given) -> Self {
        let rules = given.rules();
        let cards = given.cards();
        let home = clubs::roster("Home", &cards, &rules);
        let away = clubs::roster("Away", &cards, &rules);
        let setup = Arc::new(Setup::new(rules.game, PerSide { home, away }));
        let (first_pitch, _) = Game::start(setup.clone());
        let mut state = first_pitch.state().clone();
        given.apply(&mut state);
        Self {
            game: Game::resume(setup, state),
            events: Vec::new(),
            runs_at_start: given.away + given.home,
            refusal: None,
        }
    }

    /// Plays one step: an option's key, and then its dice.
    pub fn play(&mut self, line: &str) {
        assert_eq!(self.refusal, None, "a step before `{line}` was refused");
        let mut words: VecDeque<_> = line.split(' ').collect();
        if words[0].parse::<Outcome>().is_ok() {
            words.push_front("swing-away");
        }
        let key = words.pop_front().unwrap();
        let offences_keys = [
            "swing", "bunt", "hit-and", "steal", "pinch", "icon-sb", "declare",
        ];
        let is_offences = offences_keys.iter().any(|start| key.starts_with(start));
        if is_offences && self.game.state().phase == Phase::Defence {
            self.play("pitch-normal");
        }
        let (choice, faces) = if key == "substitute" {
            (substitution(words), VecDeque::new())
        } else if key == "declare" {
            self.roll_for_a_selection();
            (Choice::Score(scorecard(words)), VecDeque::new())
        } else {
            let faces = words.into_iter().flat_map(faces_for).collect();
            (self.option_with_key(key), faces)
        };
        let mut dice = ScriptedDice(faces);
        match self.game.step(&choice, &mut dice) {
            Ok((game, events)) => {
                self.game = game;
                self.events.extend(events);
            }
            Err(refusal) => self.refusal = Some(refusal),
        }
        assert!(dice.0.is_empty(), "`{line}` leaves dice unrolled");
    }

    /// Swings at a card that is only an image. What the dice show does not matter.
    fn roll_for_a_selection(&mut self) {
        let mut dice = ScriptedDice([10; 8].into());
        let (game, events) = self.game.step(&Choice::SwingAway, &mut dice).unwrap();
        self.game = game;
        self.events.extend(events);
    }

    fn option_with_key(&self, key: &str) -> Choice {
        let option = self.game.options().find(|option| option.key() == key);
        option.unwrap_or_else(|| panic!("`{key}` is not among {}", self.fact("options")))
    }
}

/// Runs every case of a file, and names all those that fail.
fn run(file: &str) {
    let cases: BTreeMap<String, Case> = toml::from_str(file).unwrap();
    assert!(!cases.is_empty());
    let failed: Vec<_> = cases
        .iter()
        .filter(|(_, case)| std::panic::catch_unwind(|| check(case)).is_err())
        .map(|(name, _)| name)
        .collect();
    assert!(failed.is_empty(), "failed: {failed:#?}");
}

fn check(case: &Case) {
    let mut scenario = Scenario::new(&case.given);
    for line in &case.play {
        scenario.play(line);
    }
    assert!(
        case.then.contains_key("refused") || scenario.refusal.is_none(),
        "refused: {:?}",
        scenario.refusal
    );
    for (name, expected) in &case.then {
        let expected = match expected.as_str() {
            Some(text) => text.to_owned(),
            None => expected.to_string(),
        };
        assert_eq!(
            scenario.fact(name),
            expected,
            "{name}, after {:?}",
            case.play
        );
    }
}

macro_rules! case_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            run(include_str!(concat!("../cases/", stringify!($name), ".toml")));
        }
    )*};
}

case_files!(
    faults,
    plate_appearance,
    running,
    alignments,
    lineups,
    tiredness,
    endings,
    misplays,
    official_scoring,
    eras,
    icons,
    scorecards
);
