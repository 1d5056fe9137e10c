//! What in a finished game is news for its whole league.

use super::recap::Played;
use crate::{
    game::{Ending, Event, RosterSlot, Setup, Side},
    scoring::BattingLine,
};

const HOME_RUNS_OF_A_BIG_GAME: u16 = 3;
const STRIKEOUTS_OF_A_BIG_GAME: u16 = 15;

/// Why a game is news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryKind {
    WalkOff,
    NoHitter,
    /// One man hit for the cycle, or had a great many home runs or strikeouts.
    BigGame,
}

/// One piece of news from a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub kind: StoryKind,
    /// The side whose deed it was, and the man, if it was one man's.
    pub side: Side,
    pub player: Option<RosterSlot>,
    pub headline: String,
    /// The game's recap.
    pub text: String,
}

/// The news of a finished game. Most have none.
pub fn stories(setup: &Setup, events: &[&Event]) -> Vec<Story> {
    let Some(game) = Played::of(setup, events) else {
        return Vec::new();
    };
    let recap = game.recap();
    let mut stories = Vec::new();
    let mut add = |kind, side, player, headline| {
        stories.push(Story {
            kind,
            side,
            player,
            headline,
            text: recap.text.clone(),
        });
    };

    for side in Side::BOTH {
        let team = &game.box_score.teams[side];
        let name = |player| &setup.card(side, player).name;
        let opponent = game.team(side.opponent());
        if team.is_no_hitter {
            let pitcher = (team.pitching.len() == 1).then(|| team.pitching[0].0);
            add(
                StoryKind::NoHitter,
                side,
                pitcher,
                game.no_hitter_headline(side),
            );
        } else if game.result.ending == Ending::WalkOff && game.result.winner == side {
            add(
                StoryKind::WalkOff,
                side,
                game.last_batter(),
                recap.headline.clone(),
            );
        }
        for (batter, line) in &team.batting {
            if let Some(feat) = batting_feat(line) {
                add(
                    StoryKind::BigGame,
                    side,
                    Some(*batter),
                    format!("{} {feat} against {opponent}", name(*batter)),
                );
            }
        }
        for (pitcher, line) in &team.pitching {
            if line.strikeouts >= STRIKEOUTS_OF_A_BIG_GAME {
                let headline = format!(
                    "{} strikes out {} against {opponent}",
                    name(*pitcher),
                    line.strikeouts
                );
                add(StoryKind::BigGame, side, Some(*pitcher), headline);
            }
        }
    }
    stories
}

fn batting_feat(line: &BattingLine) -> Option<String> {
    let singles = line.hits - line.doubles - line.triples - line.home_runs;
    if line.home_runs >= HOME_RUNS_OF_A_BIG_GAME {
        Some(format!("hits {} home runs", line.home_runs))
    } else if [singles, line.doubles, line.triples, line.home_runs].contains(&0) {
        None
    } else {
        Some("hits for the cycle".into())
    }
}
