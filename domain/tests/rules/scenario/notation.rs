//! Reads the words of a step: its dice, a lineup change or a declared play.

use std::collections::VecDeque;

use dugout_domain::{
    card::{Chart, Outcome, Position},
    game::*,
};

use crate::clubs;

/// The dice that a word stands for. A number is one die, and a result is a pitch and a swing that
/// give it.
pub fn faces_for(word: &str) -> Vec<u8> {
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
pub fn substitution(words: VecDeque<&str>) -> Choice {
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
pub fn scorecard(mut words: VecDeque<&str>) -> Scorecard {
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
