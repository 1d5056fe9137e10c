//! A finished game in a headline and a short paragraph.

use super::{half_inning, higher_first, listed, ordinal, sentences};
use crate::{
    game::{Ending, Event, Final, PerSide, Play, PlayKind, RosterSlot, Setup, Side, standing},
    scoring::{BattingLine, BoxScore, Credit, PitchingLine},
    tension,
};

const DEFICIT_OF_A_COMEBACK: i32 = 3;
const MARGIN_OF_A_CLOSE_GAME: i32 = 3;
const MARGIN_OF_A_ROUT: i32 = 7;
/// A play is a turning point if it moved the game by this much.
const LEAST_TURNING_POINT: f64 = 0.15;
/// A batter's day is told if his hits and runs batted in come to this.
const LEAST_GOOD_DAY: u16 = 3;

/// The story of a game as it was played, whatever a commissioner has corrected since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recap {
    pub headline: String,
    pub text: String,
}

impl Recap {
    /// It is `None` until the game has a result.
    pub fn of(setup: &Setup, events: &[&Event]) -> Option<Self> {
        Some(Played::of(setup, events)?.recap())
    }
}

/// What a recap is written from. It is in the past tense, which suits a team's name of any number.
pub(super) struct Played<'a> {
    pub setup: &'a Setup,
    pub result: Final,
    pub box_score: BoxScore,
    plays: Vec<&'a Play>,
    score: PerSide<u16>,
    innings: u16,
}

impl<'a> Played<'a> {
    pub fn of(setup: &'a Setup, events: &[&'a Event]) -> Option<Self> {
        let events = standing(events.iter().copied());
        let (result, score, innings) = events.iter().rev().find_map(|event| match **event {
            Event::Ended {
                result,
                score,
                innings,
            } => Some((result, score, innings)),
            _ => None,
        })?;
        let plays = events.iter().filter_map(|event| event.play());
        Some(Self {
            setup,
            result,
            plays: plays.collect(),
            box_score: BoxScore::new(setup, events),
            score,
            innings,
        })
    }

    pub fn recap(&self) -> Recap {
        let mut told: Vec<_> = self
            .turning_point()
            .into_iter()
            .chain(self.winning_play())
            .collect();
        told.sort_unstable();

        let mut text = vec![self.result_in_words()];
        text.extend(
            told.into_iter()
                .map(|index| self.play_in_words(self.plays[index])),
        );
        text.extend(self.best_batter());
        text.extend(self.pitchers_of_record());
        Recap {
            headline: self.headline(),
            text: sentences(text),
        }
    }

    pub fn team(&self, side: Side) -> &str {
        self.setup.rosters[side].name()
    }

    pub fn last_batter(&self) -> Option<RosterSlot> {
        Some(self.plays.last()?.batter)
    }

    fn headline(&self) -> String {
        let side = self.result.winner;
        let winner = self.team(side);
        let loser = self.team(side.opponent());
        let score = higher_first(self.score);
        let pitching = &self.box_score.teams[side];
        let winning_play = self
            .winning_play()
            .map(|index| self.deed(self.plays[index]));
        let deficit = self.largest_deficit();

        match (self.result.ending, winning_play) {
            (Ending::Concession, _) => format!("A win for {winner}, conceded by {loser}"),
            (Ending::Forfeit, _) => format!("A win for {winner}, forfeited by {loser}"),
            _ if pitching.is_no_hitter => format!("{}, {score}", self.no_hitter_headline(side)),
            (Ending::WalkOff, Some(deed)) => {
                format!("{} walks it off for {winner}, {score}", capitalised(&deed))
            }
            _ if deficit >= DEFICIT_OF_A_COMEBACK => {
                format!("From {deficit} runs down, {winner} beat {loser} {score}")
            }
            _ if self.innings > self.setup.rules.innings => {
                format!(
                    "{winner} outlasted {loser} {score} in {} innings",
                    self.innings
                )
            }
            _ if pitching.is_shutout => format!("{winner} shut out {loser}, {score}"),
            _ if self.score.lead(side) >= MARGIN_OF_A_ROUT => {
                format!("{winner} routed {loser}, {score}")
            }
            (_, Some(deed)) if self.score.lead(side) <= MARGIN_OF_A_CLOSE_GAME => format!(
                "{} lifts {winner} past {loser}, {score}",
                capitalised(&deed)
            ),
            _ => format!("{winner} beat {loser}, {score}"),
        }
    }

    /// Names the no-hitter that `side` has thrown.
    pub fn no_hitter_headline(&self, side: Side) -> String {
        let team = &self.box_score.teams[side];
        let feat = if team.is_perfect_game {
            "perfect game"
        } else {
            "no-hitter"
        };
        let opponent = self.team(side.opponent());
        match team.pitching[..] {
            [(pitcher, _)] => format!(
                "{} throws a {feat} against {opponent}",
                self.setup.card(side, pitcher).name
            ),
            _ => format!(
                "A combined {feat} for {} against {opponent}",
                self.team(side)
            ),
        }
    }

    fn result_in_words(&self) -> String {
        let side = self.result.winner;
        let winner = self.team(side);
        let loser = self.team(side.opponent());
        let given_up = |how| {
            let inning = ordinal(self.innings);
            let winners_runs = self.score[side];
            let losers_runs = self.score[side.opponent()];
            format!(
                "{loser} {how} in the {inning}, with the score {winner} {winners_runs}, {loser} {losers_runs}"
            )
        };
        let place = if side == Side::Home {
            "at home"
        } else {
            "on the road"
        };
        let score = higher_first(self.score);
        match self.result.ending {
            Ending::Concession => given_up("conceded"),
            Ending::Forfeit => given_up("forfeited"),
            _ if self.innings > self.setup.rules.innings => {
                format!(
                    "{winner} beat {loser} {score} {place}, in {} innings",
                    self.innings
                )
            }
            _ => format!("{winner} beat {loser} {score} {place}"),
        }
    }

    fn largest_deficit(&self) -> i32 {
        let deficits = self
            .plays
            .iter()
            .map(|play| -play.after.score.lead(self.result.winner));
        deficits.max().unwrap_or(0)
    }

    /// The index of the play that put the winner ahead for good.
    fn winning_play(&self) -> Option<usize> {
        let side = self.result.winner;
        let index = self
            .plays
            .iter()
            .rposition(|play| play.before.score.lead(side) <= 0)?;
        (self.plays[index].after.score.lead(side) > 0).then_some(index)
    }

    /// The index of the other scoring play that moved the game the most.
    fn turning_point(&self) -> Option<usize> {
        let winning_play = self.winning_play();
        let scoring = self
            .plays
            .iter()
            .enumerate()
            .filter(|&(index, play)| play.runs() > 0 && Some(index) != winning_play);
        let swings =
            scoring.map(|(index, play)| (index, tension::swing_of(play, self.setup.rules.innings)));
        let (index, swing) = swings.max_by(|(_, one), (_, other)| one.total_cmp(other))?;
        (swing >= LEAST_TURNING_POINT).then_some(index)
    }

    fn play_in_words(&self, play: &Play) -> String {
        let side = play.half.batting();
        let team = self.team(side);
        let score = higher_first(play.after.score);
        let effect = match (play.before.score.lead(side), play.after.score.lead(side)) {
            (..=0, 1..) => format!("put {team} ahead {score}"),
            (_, 1..) => format!("made it {score} for {team}"),
            (_, 0) => format!("tied it at {} for {team}", play.after.score[side]),
            (_, ..0) => format!("brought {team} back to {score}"),
        };
        let half = half_inning(play.half, play.inning).to_lowercase();
        format!("In the {half}, {} {effect}", self.deed(play))
    }

    /// Names a play on which a run scored, such as "Aaron Judge's 2-run homer".
    fn deed(&self, play: &Play) -> String {
        let name = |player| &self.setup.card(play.half.batting(), player).name;
        let batters = |deed: &str| format!("{}'s {deed}", name(play.batter));
        let hit = |hit: &str| match play.runs() {
            1 => batters(hit),
            runs => batters(&format!("{runs}-run {hit}")),
        };
        let runner = play
            .advances
            .first()
            .map_or(play.batter, |lead| lead.runner.player);
        match play.kind {
            PlayKind::HomeRun if play.before.bases.are_full() => batters("grand slam"),
            PlayKind::HomeRun => hit("homer"),
            PlayKind::Triple => hit("triple"),
            PlayKind::Double => hit("double"),
            PlayKind::Single => hit("single"),
            PlayKind::Walk | PlayKind::IntentionalWalk => batters("walk"),
            PlayKind::TagUp | PlayKind::FlyOut | PlayKind::LineOut | PlayKind::PopOut => {
                batters("fly ball")
            }
            PlayKind::SacrificeBunt | PlayKind::BuntPopOut => batters("bunt"),
            PlayKind::GroundOut
            | PlayKind::FieldersChoice
            | PlayKind::DoublePlay
            | PlayKind::TriplePlay => batters("ground ball"),
            PlayKind::ExtraBase => batters("run-scoring hit"),
            PlayKind::Steal | PlayKind::TakesSecond | PlayKind::Strikeout | PlayKind::PickOff => {
                format!("{}'s dash home", name(runner))
            }
            PlayKind::HitByPitch => "a hit batsman".into(),
            PlayKind::ReachedOnError | PlayKind::Error | PlayKind::Interference => {
                "an error".into()
            }
            PlayKind::WildPitch => "a wild pitch".into(),
            PlayKind::PassedBall => "a passed ball".into(),
            PlayKind::Balk => "a balk".into(),
        }
    }

    fn best_batter(&self) -> Option<String> {
        let side = self.result.winner;
        let worth = |line: &BattingLine| line.hits + line.runs_batted_in;
        let (batter, line) = self.box_score.teams[side]
            .batting
            .iter()
            .max_by_key(|(_, line)| worth(line))?;
        if worth(line) < LEAST_GOOD_DAY {
            return None;
        }
        let counts = [
            (line.home_runs, "home run", "home runs"),
            (line.runs_batted_in, "run batted in", "runs batted in"),
        ];
        let feats = counts.into_iter().filter(|&(count, ..)| count > 0);
        let feats = listed(
            feats
                .map(|(count, one, many)| counted(count, one, many))
                .collect(),
        );
        let with_feats = if feats.is_empty() {
            feats
        } else {
            format!(", with {feats}")
        };
        let name = &self.setup.card(side, *batter).name;
        Some(format!(
            "{name} went {} for {}{with_feats}",
            line.hits,
            line.at_bats()
        ))
    }

    fn pitchers_of_record(&self) -> Vec<String> {
        let side = self.result.winner;
        let in_words = |(pitcher, line): &(_, PitchingLine)| {
            let name = &self.setup.card(side, *pitcher).name;
            match line.credit? {
                Credit::Win => {
                    let mut work = vec![counted(line.runs, "run", "runs") + " allowed"];
                    if line.strikeouts > 0 {
                        work.push(counted(line.strikeouts, "strikeout", "strikeouts"));
                    }
                    let innings = innings_in_words(line.outs);
                    Some(format!(
                        "{name} got the win, with {} in {innings}",
                        listed(work)
                    ))
                }
                Credit::Save => Some(format!("{name} got the save")),
                Credit::Loss => None,
            }
        };
        self.box_score.teams[side]
            .pitching
            .iter()
            .filter_map(in_words)
            .collect()
    }
}

fn counted(count: u16, one: &str, many: &str) -> String {
    match count {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    }
}

fn innings_in_words(outs: u16) -> String {
    let thirds = ["", "⅓", "⅔"][usize::from(outs % 3)];
    match outs {
        1 | 2 => format!("{thirds} of an inning"),
        3 => "1 inning".into(),
        _ => format!("{}{thirds} innings", outs / 3),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
