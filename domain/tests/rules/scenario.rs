//! Runs the cases in `cases/*.toml`. `cases/README.md` gives their format.

use std::collections::{BTreeMap, VecDeque};

use dugout_domain::{
    card::{Chart, Outcome, Ratings},
    commentary,
    dice::{Dice, Roll},
    game::*,
    scoring::BoxScore,
};
use serde::Deserialize;

use crate::{
    clubs,
    shipped::{CLASSIC, DYNASTY},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    given: Given,
    #[serde(default)]
    play: Vec<String>,
    then: BTreeMap<String, toml::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Given {
    pub classic: bool,
    pub inning: Option<u16>,
    pub half: Option<Half>,
    pub outs: u8,
    pub bases: String,
    pub away: u16,
    pub home: u16,
    pub due_up: Option<BattingSlot>,
    pub runs_charged: u16,
    pub speed: BTreeMap<String, u8>,
    pub fielding: BTreeMap<String, String>,
    pub used: Vec<u8>,
}

struct Script(VecDeque<u8>);

impl Dice for Script {
    fn roll(&mut self, _index: u32) -> Roll {
        self.0
            .pop_front()
            .expect("a die was rolled that the case does not give")
            .try_into()
            .unwrap()
    }
}

pub struct Table {
    pub game: Game,
    pub events: Vec<Event>,
    runs_at_start: u16,
    refusal: Option<Refusal>,
}

impl Table {
    pub fn new(given: &Given) -> Self {
        let league = if given.classic { &CLASSIC } else { &DYNASTY };
        let mut cards = clubs::cards();
        for card in &mut cards {
            if let Ratings::Hitter(hitter) = &mut card.ratings {
                hitter.speed = given.speed.get(&card.key).copied().unwrap_or(hitter.speed);
                hitter.fielding = given
                    .fielding
                    .get(&card.key)
                    .map_or(hitter.fielding, |text| text.parse().unwrap());
            }
        }
        let setup = league.setup(
            clubs::roster("Home", &cards, &league.rules),
            clubs::roster("Away", &cards, &league.rules),
        );
        let mut state = Game::start(setup.clone()).0.state().clone();
        state.inning = given.inning.unwrap_or(1);
        state.half = given.half.unwrap_or(Half::Top);
        state.outs = given.outs;
        state.teams.away.runs_by_inning = vec![given.away];
        state.teams.home.runs_by_inning = vec![given.home];
        let batting = state.batting();
        let fielding = state.fielding();
        let pitcher = state.pitcher();
        state.teams[fielding].outing.runs = given.runs_charged;

        let team = &mut state.teams[batting];
        team.due_up = given.due_up.unwrap_or(BattingSlot::LEADOFF);
        let lineup = team.lineup;
        for &player in &given.used {
            team.set_lineup(Lineup {
                order: [Spot {
                    player: RosterSlot(player),
                    ..lineup.order[0]
                }; 9],
                ..lineup
            });
            team.set_lineup(lineup);
        }
        // The men on base are the last three to have batted.
        let mut slot = team.due_up;
        for (base, mark) in [Base::First, Base::Second, Base::Third]
            .into_iter()
            .zip(given.bases.chars())
        {
            slot = slot.previous();
            state.bases.set(
                base,
                (mark != '-').then_some(Runner {
                    player: lineup[slot].player,
                    charge: Charge {
                        pitcher,
                        earned: true,
                    },
                }),
            );
        }
        Self {
            game: Game::resume(setup, state),
            events: Vec::new(),
            runs_at_start: given.away + given.home,
            refusal: None,
        }
    }

    pub fn play(&mut self, line: &str) {
        assert_eq!(self.refusal, None, "a step before `{line}` was refused");
        let mut words: VecDeque<_> = line.split(' ').collect();
        if words[0].parse::<Outcome>().is_ok() {
            words.push_front("swing-away");
        }
        let key = words.pop_front().unwrap();
        let is_offences = ["swing", "bunt", "hit-and", "steal", "pinch"]
            .iter()
            .any(|start| key.starts_with(start));
        if is_offences && self.game.state().phase == Phase::Defence {
            self.play("pitch-normal");
        }
        let (choice, dice) = if key == "substitute" {
            (substitution(words), VecDeque::new())
        } else {
            let option = self.game.options().find(|option| option.key() == key);
            (
                option.unwrap_or_else(|| panic!("`{key}` is not among {}", self.fact("options"))),
                words.into_iter().flat_map(dice).collect(),
            )
        };
        let mut dice = Script(dice);
        match self.game.step(&choice, &mut dice) {
            Ok((game, events)) => {
                self.game = game;
                self.events.extend(events);
            }
            Err(refusal) => self.refusal = Some(refusal),
        }
        assert!(dice.0.is_empty(), "`{line}` leaves dice unrolled");
    }

    /// One of the things that a case can expect, as text.
    pub fn fact(&self, name: &str) -> String {
        let game = &self.game;
        let state = self.game.state();
        let join = |parts: Vec<String>| parts.join(" ");
        let options = |changes| {
            join(
                game.options()
                    .filter(|option| option.is_lineup_change() == changes)
                    .map(|option| option.key())
                    .collect(),
            )
        };
        let side = |word: &str| {
            if word == "home" {
                Side::Home
            } else {
                Side::Away
            }
        };
        let plays = || {
            self.events
                .iter()
                .filter(|event| matches!(event, Event::Played(_) | Event::LineupChanged { .. }))
        };
        match name.split('_').collect::<Vec<_>>()[..] {
            ["bases"] => state.bases.to_string(),
            ["runners"] => join(
                state
                    .bases
                    .runners()
                    .map(|(_, runner)| runner.player.0.to_string())
                    .collect(),
            ),
            ["outs"] => state.outs.to_string(),
            ["runs"] => (state.score().home + state.score().away - self.runs_at_start).to_string(),
            ["inning"] => format!("{:?} {}", state.half, state.inning).to_lowercase(),
            ["asks"] => game.decision().map_or("nobody".into(), |decision| {
                format!("{:?} {:?}", decision.side, decision.kind)
            }),
            ["options"] => options(false),
            ["changes"] => options(true),
            ["result"] => state.result().map_or("none".into(), |result| {
                format!("{:?} {:?}", result.winner, result.ending)
            }),
            ["refused"] => self.refusal.map_or("no".into(), |refusal| {
                format!("{refusal:?}")
                    .replace("IllegalChange", "")
                    .replace("RosterSlot", "")
                    .replace('(', " ")
                    .replace([')', ','], "")
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            }),
            ["said"] => join(
                plays()
                    .map(|event| commentary::describe(event, Some(game.setup())))
                    .collect(),
            ),
            ["infield"] => game.double_play_contest().rating.to_string(),
            ["up", team] => state.teams[side(team)].due_up.number().to_string(),
            ["tiredness", team] => game.tiredness(side(team)).to_string(),
            ["order", team] => join(
                state.teams[side(team)]
                    .lineup
                    .order
                    .iter()
                    .map(|spot| format!("{}:{}", spot.player.0, spot.position))
                    .collect(),
            ),
            [what @ ("batting" | "pitching"), team, player] => {
                let score = BoxScore::new(game.setup(), &self.events);
                crate::scoring::line(
                    &score.teams[side(team)],
                    what,
                    RosterSlot(player.parse().unwrap()),
                )
            }
            _ => panic!("`{name}` is not a fact"),
        }
    }
}

/// A number is one die. A result is the pitch and the swing that give it.
fn dice(word: &str) -> Vec<u8> {
    match word.parse() {
        Ok(Outcome::PopUp) => vec![20, 1],
        Ok(outcome) => vec![
            1,
            clubs::HITTER_CHART
                .parse::<Chart>()
                .unwrap()
                .ranges()
                .iter()
                .find(|range| range.outcome == outcome)
                .unwrap()
                .from,
        ],
        Err(_) => vec![word.parse().unwrap()],
    }
}

fn substitution(words: VecDeque<&str>) -> Choice {
    let mut change = LineupChange::default();
    for word in words {
        match word.split(':').collect::<Vec<_>>()[..] {
            ["mound", player] => change.pitcher = Some(RosterSlot(player.parse().unwrap())),
            [slot, player, position] => {
                let spot = Spot {
                    player: RosterSlot(player.parse().unwrap()),
                    position: position.parse().unwrap(),
                };
                change
                    .spots
                    .push((slot.parse::<u8>().unwrap().try_into().unwrap(), spot));
            }
            _ => panic!("`{word}` is not part of a change"),
        }
    }
    Choice::Substitute(change)
}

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
    let mut table = Table::new(&case.given);
    case.play.iter().for_each(|line| table.play(line));
    assert!(
        case.then.contains_key("refused") || table.refusal.is_none(),
        "refused: {:?}",
        table.refusal
    );
    for (name, expected) in &case.then {
        assert_eq!(
            table.fact(name),
            expected
                .as_str()
                .map_or(expected.to_string(), str::to_owned),
            "{name}, after {:?}",
            case.play
        );
    }
}

macro_rules! case_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            run(include_str!(concat!("cases/", stringify!($name), ".toml")));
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
    endings
);
