//! Two identical made-up clubs with round numbers, for known-answer tests.
//!
//! Every hitter has On-Base 10 and Speed 12, and every pitcher Control 3. The lineup's Arm is 5,
//! its infield 6 and its outfield 5.
//!
//! | Roster slot | Card |
//! |---|---|
//! | 0-8 | CF SS RF 1B 3B LF 2B C DH, in batting order |
//! | 9, 10, 11 | The bench: a first baseman, an outfielder, and a man listed only as DH |
//! | 12 | The starter, with IP 6. Without a DH he bats ninth, and 8 is on the bench |
//! | 13, 14, 15, 16 | A reliever with IP 1, a starter with IP 7, and two more relievers |

use dugout_domain::{
    card::{
        Card, Hand, Hitter, Icons, MisplayRatings, OutsideIds, Pitcher, Position, Rarity, Ratings,
        Reading, Role,
    },
    deck::{Deck, Holding, LineupEntry},
    game::Roster,
    league::LeagueRules,
};

pub const HITTER_CHART: &str =
    "SO 1-2, GB 3-5, FB 6-7, BB 8-10, 1B 11-14, 1B+ 15, 2B 16-17, 3B 18, HR 19-20";
const PITCHER_CHART: &str = "PU 1-2, SO 3-7, GB 8-12, FB 13-16, BB 17, 1B 18, 2B 19, HR 20";
/// Each hitter's positions.
const HITTERS: [&str; 12] = [
    "CF+2", "SS+2", "RF+2", "1B+1", "3B+1", "LF+1", "2B+2", "C+5", "LF-RF+0", "1B+0", "OF+0", "DH",
];
/// Each pitcher's role and IP.
const PITCHERS: [(Role, u8); 5] = [
    (Role::Starter, 6),
    (Role::Reliever, 1),
    (Role::Starter, 7),
    (Role::Reliever, 1),
    (Role::Closer, 1),
];
/// The roster slot of the starting pitcher.
pub const STARTER: usize = 12;

/// A club's cards, by roster slot.
pub fn cards() -> Vec<Card> {
    let mut cards = Vec::new();
    for positions in HITTERS {
        let hitter = Hitter {
            on_base: 10,
            speed: 12,
            fielding: positions.parse().unwrap(),
        };
        cards.push(card(cards.len(), Ratings::Hitter(hitter), HITTER_CHART));
    }
    for (role, ip) in PITCHERS {
        let pitcher = Pitcher {
            control: 3,
            ip,
            role,
        };
        cards.push(card(cards.len(), Ratings::Pitcher(pitcher), PITCHER_CHART));
    }
    cards
}

fn card(slot: usize, ratings: Ratings, chart: &str) -> Card {
    Card {
        key: slot.to_string(),
        player: slot.to_string(),
        name: format!("#{slot}"),
        club: "Club".into(),
        points: 200,
        rarity: Rarity::Common,
        hand: Hand::Right,
        ratings,
        chart: chart.parse().unwrap(),
        misplays: MisplayRatings::default(),
        icons: Icons::default(),
        image: None,
        reading: Reading::Chart,
        ids: OutsideIds::default(),
    }
}

/// A deck of all of a club's cards, whose ids are their roster slots.
pub fn deck(rules: &LeagueRules) -> Deck<usize> {
    let positions = ["CF", "SS", "RF", "1B", "3B", "LF", "2B", "C", "DH"];
    let mut lineup = Vec::new();
    for (card, position) in positions.into_iter().enumerate() {
        let position = position.parse().unwrap();
        lineup.push(LineupEntry { card, position });
    }
    if !rules.game.designated_hitter {
        lineup[8] = LineupEntry {
            card: STARTER,
            position: Position::Pitcher,
        };
    }
    Deck {
        cards: (0..HITTERS.len() + PITCHERS.len()).collect(),
        lineup,
        starting_pitcher: Some(STARTER),
    }
}

/// The roster of that deck. `cards` are those of [`cards`], which a test may have changed.
pub fn roster(name: &str, cards: &[Card], rules: &LeagueRules) -> Roster {
    deck(rules)
        .to_roster(name, rules, |index| Holding::Owned(&cards[index]))
        .unwrap()
}
