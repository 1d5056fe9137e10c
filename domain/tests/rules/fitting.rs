//! Fitted cards, checked by working out their lines again from the printed faces.

use dugout_domain::{
    card::{Card, Hand, Outcome, Position, Role},
    fit::{self, Batting, Defence, Pitching, PlayerSeason, Season, Tally},
};

fn tally(walks: u32, hits: u32, home_runs: u32) -> Tally {
    Tally {
        plate_appearances: 600,
        strikeouts: 120,
        walks,
        hits,
        doubles: 25,
        triples: 2,
        home_runs,
        sacrifice_flies: 0,
    }
}

fn player(id: &str) -> PlayerSeason {
    let (batting, pitching, defence, stints) = Default::default();
    PlayerSeason {
        id: id.into(),
        name: id.into(),
        club: "Club".into(),
        bats: Hand::Left,
        throws: Hand::Right,
        batting,
        pitching,
        defence,
        stints,
    }
}

fn hitter(id: &str, tally: Tally, stolen_bases: u32) -> PlayerSeason {
    let defence = [(
        Position::Shortstop,
        Defence {
            games: 150,
            assists: 400,
            ..Defence::default()
        },
    )]
    .into();
    PlayerSeason {
        batting: Batting {
            tally,
            stolen_bases,
            ..Batting::default()
        },
        defence,
        ..player(id)
    }
}

fn pitcher(id: &str, hits: u32, [games, starts, saves, outs]: [u32; 4]) -> PlayerSeason {
    let tally = Tally {
        doubles: 0,
        triples: 0,
        ..tally(55, hits, 18)
    };
    PlayerSeason {
        pitching: Pitching {
            tally,
            games,
            starts,
            saves,
            outs,
            double_plays: 0,
        },
        ..player(id)
    }
}

fn season() -> Season {
    let players = vec![
        hitter("slugger", tally(95, 160, 45), 0),
        hitter("average", tally(55, 135, 18), 5),
        hitter("slap", tally(30, 125, 2), 50),
        pitcher("ace", 105, [22, 22, 0, 460]),
        pitcher("journeyman", 165, [26, 26, 0, 390]),
        pitcher("closer", 130, [70, 0, 35, 210]),
        PlayerSeason {
            pitching: pitcher("", 135, [20, 20, 0, 300]).pitching,
            ..hitter("two-way", tally(55, 135, 18), 5)
        },
        PlayerSeason {
            pitching: pitcher("", 135, [5, 0, 0, 33]).pitching,
            ..hitter("mop-up", tally(55, 135, 18), 5)
        },
        PlayerSeason {
            batting: Batting {
                tally: tally(5, 60, 1),
                ..Batting::default()
            },
            ..pitcher("batting-pitcher", 135, [30, 30, 0, 540])
        },
    ];
    Season {
        games: 162,
        clubs: Default::default(),
        players,
    }
}

fn cards_of(season: &Season) -> Vec<Card> {
    fit::cards(season, |_| {
        unreachable!("a season without clubs is not replayed")
    })
    .unwrap()
    .0
}

fn card<'a>(cards: &'a [Card], key: &str) -> &'a Card {
    cards.iter().find(|card| card.key == key).unwrap()
}

#[test]
fn hitters_come_close_to_their_lines_against_the_seasons_pitchers() {
    let season = season();
    let cards = cards_of(&season);
    let pitchers: Vec<_> = cards.iter().filter(|card| card.is_pitcher()).collect();
    for player in &season.players[..3] {
        let batter = card(&cards, &format!("{}-h", player.id));
        let rate = |worth: fn(Outcome) -> u8| {
            let on = |card: &Card| {
                card.chart
                    .faces()
                    .iter()
                    .map(|&face| f64::from(worth(face)))
                    .sum::<f64>()
                    / 20.0
            };
            let against = |pitcher: &&Card| {
                let advantage = f64::from(
                    batter.hitter().unwrap().on_base - pitcher.pitcher().unwrap().control,
                ) / 20.0;
                advantage * on(batter) + (1.0 - advantage) * on(pitcher)
            };
            pitchers.iter().map(against).sum::<f64>() / pitchers.len() as f64
        };
        let real = player.batting.tally;
        let total_bases = real.hits + real.doubles + 2 * real.triples + 3 * real.home_runs;
        assert!(
            (rate(|face| (!face.is_out()).into()) - f64::from(real.hits + real.walks) / 600.0)
                .abs()
                < 0.01,
            "{batter:?}"
        );
        assert!(
            (rate(Outcome::bases) - f64::from(total_bases) / 600.0).abs() < 0.02,
            "{batter:?}"
        );
    }
}

#[test]
fn only_a_true_two_way_player_gets_two_cards() {
    let cards = cards_of(&season());
    let keys = |player: &str| {
        cards
            .iter()
            .filter(|card| card.player == player)
            .map(|card| card.key.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(keys("two-way"), ["two-way-h", "two-way-p"]);
    assert_eq!(keys("mop-up"), ["mop-up-h"]);
    assert_eq!(keys("batting-pitcher"), ["batting-pitcher-p"]);
}

#[test]
fn ratings_and_points_follow_the_season() {
    let cards = cards_of(&season());
    let workload = |key| {
        card(&cards, key)
            .pitcher()
            .map(|pitcher| (pitcher.role, pitcher.ip))
            .unwrap()
    };
    assert_eq!(
        [
            workload("ace-p"),
            workload("journeyman-p"),
            workload("closer-p")
        ],
        [(Role::Starter, 7), (Role::Starter, 5), (Role::Closer, 1)]
    );
    assert!(card(&cards, "slap-h").speed() > card(&cards, "slugger-h").speed());
    assert!(card(&cards, "slugger-h").rarity > card(&cards, "average-h").rarity);
    assert!(card(&cards, "ace-p").points > card(&cards, "journeyman-p").points);
}
