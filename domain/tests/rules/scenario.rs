//! Runs the cases in `cases/*.toml`. `cases/README.md` gives their format.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use dugout_domain::{
    card::{Card, Chart, Outcome, Position, Ratings, Reading},
    commentary,
    dice::{Dice, Roll},
    game::*,
    league::LeagueRules,
    scoring::{BattingLine, BoxScore, FieldingLine, PitchingLine},
};
use serde::Deserialize;

use crate::{
    clubs,
    shipped::{CLASSIC, PUBLISHED},
};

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

/// How a scenario differs from the first pitch of a game by the published rules, with a DH.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Given {
    /// Whether the rules are those of `classic` instead.
    pub classic: bool,
    pub misplays: bool,
    /// Whether every card is only an image, so that results are declared.
    pub images: bool,
    /// The league's numbers for the contests.
    pub contests: ContestRules,
    /// The innings of a game.
    pub innings: Option<u16>,
    pub bench_from_inning: Option<u16>,
    /// Icons, by roster slot. With any, the league has icons on.
    pub icons: BTreeMap<String, String>,
    /// Error ratings, by roster slot.
    pub errors: BTreeMap<String, String>,
    pub inning: Option<u16>,
    pub half: Option<Half>,
    pub outs: u8,
    /// The occupied bases, such as `1-3`.
    pub bases: String,
    /// The visitors' runs.
    pub away: u16,
    /// The home side's runs.
    pub home: u16,
    pub due_up: Option<BattingSlot>,
    /// The runs that the man on the mound has given up.
    pub runs_charged: u16,
    /// Hitters' Speeds, by roster slot.
    pub speed: BTreeMap<String, u8>,
    /// Hitters' positions, by roster slot.
    pub fielding: BTreeMap<String, String>,
    /// The roster slots of the batting side's men who have already left the game.
    pub used: Vec<u8>,
}

impl Given {
    /// The test club's cards, with the given ratings.
    fn cards(&self) -> Vec<Card> {
        let mut cards = clubs::cards();
        for card in &mut cards {
            if self.images {
                card.reading = Reading::Image;
            }
            if let Some(icons) = self.icons.get(&card.key) {
                card.icons = icons.parse().unwrap();
            }
            if let Some(errors) = self.errors.get(&card.key) {
                card.misplays.errors = errors.parse().unwrap();
            }
            let Ratings::Hitter(hitter) = &mut card.ratings else {
                continue;
            };
            if let Some(&speed) = self.speed.get(&card.key) {
                hitter.speed = speed;
            }
            if let Some(positions) = self.fielding.get(&card.key) {
                hitter.fielding = positions.parse().unwrap();
            }
        }
        cards
    }

    fn rules(&self) -> LeagueRules {
        let league = if self.classic { &CLASSIC } else { &PUBLISHED };
        let mut rules = league.rules.clone();
        let game = &mut rules.game;
        game.misplays = self.misplays;
        game.contests = self.contests;
        game.icons = !self.icons.is_empty();
        game.innings = self.innings.unwrap_or(game.innings);
        game.bench_from_inning = self.bench_from_inning.unwrap_or(1);
        rules
    }

    fn apply(&self, state: &mut State) {
        state.inning = self.inning.unwrap_or(1);
        state.half = self.half.unwrap_or(Half::Top);
        state.outs = self.outs;
        state.teams.away.runs_by_inning = vec![self.away];
        state.teams.home.runs_by_inning = vec![self.home];
        let batting = state.batting();
        let fielding = state.fielding();
        state.teams[fielding].outing.runs = self.runs_charged;
        state.teams[batting].due_up = self.due_up.unwrap_or(BattingSlot::LEADOFF);
        self.use_up_players(&mut state.teams[batting]);
        self.place_runners(state);
    }

    /// Puts each used man into the lineup and takes him out again.
    fn use_up_players(&self, team: &mut TeamState) {
        let lineup = team.lineup;
        for &player in &self.used {
            let mut with_him = lineup;
            with_him.order[0].player = RosterSlot(player);
            team.set_lineup(with_him);
        }
        team.set_lineup(lineup);
    }

    /// The men on base are the last three to have batted.
    fn place_runners(&self, state: &mut State) {
        let charge = Charge {
            pitcher: state.pitcher(),
            earned: true,
        };
        let team = &state.teams[state.batting()];
        let mut slot = team.due_up;
        let bases = [Base::First, Base::Second, Base::Third];
        for (base, mark) in bases.into_iter().zip(self.bases.chars()) {
            slot = slot.previous();
            if mark != '-' {
                let player = team.lineup[slot].player;
                state.bases.set(base, Some(Runner { player, charge }));
            }
        }
    }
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

    /// One of the things that a case can expect, as text.
    pub fn fact(&self, name: &str) -> String {
        let game = &self.game;
        let state = game.state();
        match name.split('_').collect::<Vec<_>>()[..] {
            ["bases"] => state.bases.to_string(),
            ["runners"] => spaced(state.bases.runners().map(|(_, runner)| runner.player.0)),
            ["outs"] => state.outs.to_string(),
            ["runs"] => (state.score().home + state.score().away - self.runs_at_start).to_string(),
            ["inning"] => format!("{:?} {}", state.half, state.inning).to_lowercase(),
            ["asks"] => match game.decision() {
                Some(Decision { side, kind }) => format!("{side:?} {kind:?}"),
                None => "nobody".into(),
            },
            ["options"] => keys(game.options().filter(|option| !option.is_lineup_change())),
            ["changes"] => keys(game.options().filter(Choice::is_lineup_change)),
            ["result"] => match state.result() {
                Some(Final { winner, ending }) => format!("{winner:?} {ending:?}"),
                None => "none".into(),
            },
            ["refused"] => self.refusal.map_or("no".into(), refusal_in_words),
            ["said"] => self.commentary(),
            ["infield"] => game.double_play_contest().rating.to_string(),
            ["up", team] => state.teams[side_named(team)].due_up.number().to_string(),
            ["tiredness", team] => game.tiredness(side_named(team)).to_string(),
            ["order", team] => {
                let order = state.teams[side_named(team)].lineup.order;
                spaced(order.map(|spot| format!("{}:{}", spot.player.0, spot.position)))
            }
            ["batting", team, player] => {
                let team = &self.box_score().teams[side_named(team)];
                batting_figures(line_of(&team.batting, player))
            }
            ["pitching", team, player] => {
                let team = &self.box_score().teams[side_named(team)];
                pitching_figures(line_of(&team.pitching, player))
            }
            ["fielding", team] => {
                fielding_figures(&self.box_score().teams[side_named(team)].fielding)
            }
            ["earned", team] => self.box_score().teams[side_named(team)]
                .earned_runs_allowed
                .to_string(),
            ["errors", team] => state.teams[side_named(team)].errors.to_string(),
            ["ip", team] => state.teams[side_named(team)].outing.extra_ip.to_string(),
            ["control"] => game
                .pitch_contest(&Choice::SwingAway)
                .unwrap()
                .rating
                .to_string(),
            _ => panic!("`{name}` is not a fact"),
        }
    }

    pub fn box_score(&self) -> BoxScore {
        BoxScore::new(self.game.setup(), &self.events)
    }

    /// What was said of the plays and the lineup changes.
    fn commentary(&self) -> String {
        let is_told =
            |event: &&Event| matches!(event, Event::Played(_) | Event::LineupChanged { .. });
        let events = self.events.iter().filter(is_told);
        spaced(events.map(|event| commentary::describe(event, Some(self.game.setup()))))
    }
}

fn side_named(word: &str) -> Side {
    if word == "home" {
        Side::Home
    } else {
        Side::Away
    }
}

fn spaced(parts: impl IntoIterator<Item = impl ToString>) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(" ")
}

fn keys(options: impl Iterator<Item = Choice>) -> String {
    spaced(options.map(|option| option.key()))
}

/// Writes `IllegalChange(CannotPlay(RosterSlot(9), Catcher))` as `CannotPlay 9 Catcher`.
fn refusal_in_words(refusal: Refusal) -> String {
    let text = format!("{refusal:?}");
    let words = text.split(['(', ')', ',', ' ']);
    spaced(words.filter(|word| !["", "IllegalChange", "RosterSlot"].contains(word)))
}

fn line_of<'a, Line>(lines: &'a [(RosterSlot, Line)], player: &str) -> &'a Line {
    let player = RosterSlot(player.parse().unwrap());
    let (_, line) = lines.iter().find(|(other, _)| *other == player).unwrap();
    line
}

fn batting_figures(line: &BattingLine) -> String {
    figures_above_zero(&[
        ("AB", line.at_bats()),
        ("R", line.runs),
        ("H", line.hits),
        ("2B", line.doubles),
        ("3B", line.triples),
        ("HR", line.home_runs),
        ("RBI", line.runs_batted_in),
        ("BB", line.walks),
        ("IBB", line.intentional_walks),
        ("SO", line.strikeouts),
        ("SH", line.sacrifice_hits),
        ("SF", line.sacrifice_flies),
        ("SB", line.stolen_bases),
        ("CS", line.caught_stealing),
        ("GIDP", line.double_plays),
        ("HBP", line.hit_by_pitch),
        ("ROE", line.reached_on_error),
        ("CI", line.reached_on_interference),
    ])
}

fn pitching_figures(line: &PitchingLine) -> String {
    figures_above_zero(&[
        ("O", line.outs),
        ("BF", line.batters_faced),
        ("H", line.hits),
        ("R", line.runs),
        ("ER", line.earned_runs),
        ("BB", line.walks),
        ("SO", line.strikeouts),
        ("HR", line.home_runs),
        ("HB", line.hit_batters),
        ("WP", line.wild_pitches),
        ("BK", line.balks),
    ])
}

/// Each fielder's roster slot and figures, such as `1: A 1; 3: PO 1`.
fn fielding_figures(lines: &[(RosterSlot, FieldingLine)]) -> String {
    let mut lines = lines.to_vec();
    lines.sort_by_key(|&(player, _)| player);
    let figures = lines.iter().map(|(player, line)| {
        let figures = figures_above_zero(&[
            ("PO", line.putouts),
            ("A", line.assists),
            ("E", line.errors),
            ("DP", line.double_plays),
            ("PB", line.passed_balls),
        ]);
        format!("{}: {figures}", player.0)
    });
    figures.collect::<Vec<_>>().join("; ")
}

fn figures_above_zero(figures: &[(&str, u16)]) -> String {
    let figures: Vec<_> = figures
        .iter()
        .filter(|&&(_, count)| count > 0)
        .map(|(name, count)| format!("{name} {count}"))
        .collect();
    figures.join(", ")
}

/// The dice that a word stands for. A number is one die, and a result is a pitch and a swing that
/// give it.
fn faces_for(word: &str) -> Vec<u8> {
    match word.parse() {
        // Only the pitcher's chart has a pop-up, so he must win the pitch.
        Ok(Outcome::PopUp) => vec![20, 1],
        Ok(outcome) => {
            let chart: Chart = clubs::HITTER_CHART.parse().unwrap();
            let range = chart.ranges().iter().find(|range| range.outcome == outcome);
            // A pitch of 1 could be a wild one.
            vec![2, range.unwrap().from]
        }
        Err(_) => vec![word.parse().unwrap()],
    }
}

/// Reads a free-form change, such as `4:9:1B mound:13`.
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
                let slot = BattingSlot::try_from(slot.parse::<u8>().unwrap()).unwrap();
                change.spots.push((slot, spot));
            }
            _ => panic!("`{word}` is not part of a change"),
        }
    }
    Choice::Substitute(change)
}

/// Reads a declared play, such as `1B 2>4 1x3 batter>2 by:85 error:CF`.
fn scorecard(mut words: VecDeque<&str>) -> Scorecard {
    let first = words.pop_front().unwrap();
    let result = match first.parse() {
        Ok(outcome) => ScoredResult::Swing(outcome),
        Err(_) => serde_json::from_value(first.into()).unwrap(),
    };
    let mut scorecard = Scorecard {
        result,
        moves: Vec::new(),
        batter: None,
        fielders: Fielders::default(),
        error: None,
    };
    let base = |number: &str| Base::numbered(number.parse().unwrap());
    for word in words {
        if let Some(numbers) = word.strip_prefix("by:") {
            let position = |number| Position::NUMBERED[usize::from(number - b'1')];
            let positions: Vec<_> = numbers.bytes().map(position).collect();
            scorecard.fielders = Fielders::new(&positions).unwrap();
        } else if let Some(position) = word.strip_prefix("error:") {
            scorecard.error = Some(position.parse().unwrap());
        } else {
            let is_out = word.contains('x');
            match word.split_once(['>', 'x']).unwrap() {
                ("batter", to) if is_out => scorecard.batter = Some(Fate::OutAt(base(to))),
                ("batter", to) => scorecard.batter = Some(Fate::Safe(base(to))),
                (from, to) => scorecard.moves.push(Move {
                    from: base(from),
                    to: base(to),
                    is_out,
                }),
            }
        }
    }
    scorecard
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
    endings,
    misplays,
    official_scoring,
    eras,
    icons,
    scorecards
);
