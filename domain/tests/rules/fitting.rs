//! Fitted cards, checked by working out their lines again from the printed faces.

use std::collections::BTreeMap;

use dugout_domain::{
    almanac::{Counts, Customs},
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
    PlayerSeason {
        id: id.into(),
        name: id.into(),
        club: "Club".into(),
        bats: Hand::Left,
        throws: Hand::Right,
        batting: Batting::default(),
        pitching: Pitching::default(),
        defence: BTreeMap::new(),
        stints: BTreeMap::new(),
    }
}

fn hitter(id: &str, tally: Tally, stolen_bases: u32) -> PlayerSeason {
    let at_short = Defence {
        games: 150,
        assists: 400,
        ..Defence::default()
    };
    let defence = BTreeMap::from([(Position::Shortstop, at_short)]);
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

/// A pitcher's season in which he started every game.
fn starts(games: u32, outs: u32, hits: u32) -> Pitching {
    Pitching {
        starts: games,
        ..relief(games, outs, hits)
    }
}

/// A pitcher's season in which he started no game.
fn relief(games: u32, outs: u32, hits: u32) -> Pitching {
    let tally = Tally {
        doubles: 0,
        triples: 0,
        ..tally(55, hits, 18)
    };
    Pitching {
        tally,
        games,
        outs,
        ..Pitching::default()
    }
}

fn pitcher(id: &str, pitching: Pitching) -> PlayerSeason {
    PlayerSeason {
        pitching,
        ..player(id)
    }
}

/// A made-up season, whose first three players only hit.
fn season() -> Season {
    let closing = Pitching {
        saves: 35,
        ..relief(70, 210, 130)
    };
    let weak_batting = Batting {
        tally: tally(5, 60, 1),
        ..Batting::default()
    };
    let players = vec![
        hitter("slugger", tally(95, 160, 45), 0),
        hitter("average", tally(55, 135, 18), 5),
        hitter("slap", tally(30, 125, 2), 50),
        pitcher("ace", starts(22, 460, 105)),
        pitcher("journeyman", starts(26, 390, 165)),
        pitcher("closer", closing),
        PlayerSeason {
            pitching: starts(20, 300, 135),
            ..hitter("two-way", tally(55, 135, 18), 5)
        },
        PlayerSeason {
            pitching: relief(5, 33, 135),
            ..hitter("mop-up", tally(55, 135, 18), 5)
        },
        PlayerSeason {
            batting: weak_batting,
            ..pitcher("batting-pitcher", starts(30, 540, 135))
        },
    ];
    Season {
        games: 162,
        clubs: BTreeMap::new(),
        players,
        counts: Counts::default(),
        errors: BTreeMap::new(),
        customs: Customs::default(),
    }
}

fn cards_of(season: &Season) -> Vec<Card> {
    let play = |_| unreachable!("a season without clubs is not replayed");
    let (cards, _) = fit::cards(season, play).unwrap();
    cards
}

fn card<'a>(cards: &'a [Card], key: &str) -> &'a Card {
    cards.iter().find(|card| card.key == key).unwrap()
}

/// What `batter` gets in a turn against each of `pitchers` alike, where a face is worth `worth`.
fn mean_worth(batter: &Card, pitchers: &[&Card], worth: fn(Outcome) -> u8) -> f64 {
    let on_chart_of = |card: &Card| {
        let faces = card.chart.faces().iter();
        faces.map(|&face| f64::from(worth(face))).sum::<f64>() / 20.0
    };
    let on_base = batter.hitter().unwrap().on_base;
    let mut total = 0.0;
    for pitcher in pitchers {
        let advantage = f64::from(on_base - pitcher.pitcher().unwrap().control) / 20.0;
        total += advantage * on_chart_of(batter) + (1.0 - advantage) * on_chart_of(pitcher);
    }
    total / pitchers.len() as f64
}

#[test]
fn hitters_come_close_to_their_lines_against_the_seasons_pitchers() {
    let season = season();
    let cards = cards_of(&season);
    let pitchers: Vec<_> = cards.iter().filter(|card| card.is_pitcher()).collect();
    for player in &season.players[..3] {
        let batter = card(&cards, &format!("{}-h", player.id));
        let real = player.batting.tally;
        let total_bases = real.hits + real.doubles + 2 * real.triples + 3 * real.home_runs;
        let on_base = mean_worth(batter, &pitchers, |face| u8::from(!face.is_out()));
        let real_on_base = f64::from(real.hits + real.walks) / 600.0;
        assert!((on_base - real_on_base).abs() < 0.01, "{batter:?}");
        let bases = mean_worth(batter, &pitchers, Outcome::bases);
        let real_bases = f64::from(total_bases) / 600.0;
        assert!((bases - real_bases).abs() < 0.02, "{batter:?}");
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
    let role_and_ip = |key| {
        let pitcher = card(&cards, key).pitcher().unwrap();
        (pitcher.role, pitcher.ip)
    };
    assert_eq!(role_and_ip("ace-p"), (Role::Starter, 7));
    assert_eq!(role_and_ip("journeyman-p"), (Role::Starter, 5));
    assert_eq!(role_and_ip("closer-p"), (Role::Closer, 1));
    assert!(card(&cards, "slap-h").speed() > card(&cards, "slugger-h").speed());
    assert!(card(&cards, "slugger-h").rarity > card(&cards, "average-h").rarity);
    assert!(card(&cards, "ace-p").points > card(&cards, "journeyman-p").points);
}
