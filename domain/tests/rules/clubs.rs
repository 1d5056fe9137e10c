//! Two identical made-up clubs with round numbers, for known-answer tests.
//!
//! | Roster slot | Card |
//! |---|---|
//! | 0-8 | CF SS RF 1B 3B LF 2B C DH, in batting order. On-Base 10, Speed 12. Arm 5, infield 6, outfield 5 |
//! | 9, 10, 11 | The bench: a first baseman, an outfielder, and a man listed only as DH |
//! | 12 | The starter: Control 3, IP 6. Without a DH he bats ninth, and 8 is on the bench |
//! | 13, 14, 15, 16 | A reliever with IP 1, a starter with IP 7, and two more relievers |

use dugout_domain::{
    card::{Card, Hand, Hitter, Pitcher, Position, Rarity, Ratings, Role},
    deck::{Deck, Holding, LineupEntry},
    game::Roster,
    league::LeagueRules,
};

pub const HITTER_CHART: &str =
    "SO 1-2, GB 3-5, FB 6-7, BB 8-10, 1B 11-14, 1B+ 15, 2B 16-17, 3B 18, HR 19-20";
const PITCHER_CHART: &str = "PU 1-2, SO 3-7, GB 8-12, FB 13-16, BB 17, 1B 18, 2B 19, HR 20";
const HITTERS: [&str; 12] = [
    "CF+2", "SS+2", "RF+2", "1B+1", "3B+1", "LF+1", "2B+2", "C+5", "LF-RF+0", "1B+0", "OF+0", "DH",
];
const PITCHERS: [(Role, u8); 5] = [
    (Role::Starter, 6),
    (Role::Reliever, 1),
    (Role::Starter, 7),
    (Role::Reliever, 1),
    (Role::Closer, 1),
];
pub const STARTER: usize = 12;

pub fn cards() -> Vec<Card> {
    let hitters = HITTERS.map(|fielding| {
        (
            Ratings::Hitter(Hitter {
                on_base: 10,
                speed: 12,
                fielding: fielding.parse().unwrap(),
            }),
            HITTER_CHART,
        )
    });
    let pitchers = PITCHERS.map(|(role, ip)| {
        (
            Ratings::Pitcher(Pitcher {
                control: 3,
                ip,
                role,
            }),
            PITCHER_CHART,
        )
    });
    let card = |(slot, (ratings, chart)): (usize, (Ratings, &str))| Card {
        key: slot.to_string(),
        player: slot.to_string(),
        name: format!("#{slot}"),
        club: "Club".into(),
        points: 200,
        rarity: Rarity::Common,
        hand: Hand::Right,
        ratings,
        chart: chart.parse().unwrap(),
        image: None,
        reading: Default::default(),
        ids: Default::default(),
    };
    hitters
        .into_iter()
        .chain(pitchers)
        .enumerate()
        .map(card)
        .collect()
}

pub fn deck(rules: &LeagueRules) -> Deck<usize> {
    let positions = ["CF", "SS", "RF", "1B", "3B", "LF", "2B", "C", "DH"];
    let mut lineup: Vec<_> = positions
        .into_iter()
        .enumerate()
        .map(|(card, position)| LineupEntry {
            card,
            position: position.parse().unwrap(),
        })
        .collect();
    if !rules.game.designated_hitter {
        lineup[8] = LineupEntry {
            card: STARTER,
            position: Position::Pitcher,
        };
    }
    Deck {
        cards: (0..17).collect(),
        lineup,
        starting_pitcher: Some(STARTER),
    }
}

pub fn roster(name: &str, cards: &[Card], rules: &LeagueRules) -> Roster {
    deck(rules)
        .to_roster(name, rules, |index| Holding::Owned(&cards[index]))
        .unwrap()
}
