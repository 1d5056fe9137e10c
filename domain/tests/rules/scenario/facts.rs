//! The facts that a case can expect, each written as text.

use dugout_domain::{
    commentary,
    game::*,
    scoring::{BattingLine, BoxScore, FieldingLine, PitchingLine},
};

use super::Scenario;

impl Scenario {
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
