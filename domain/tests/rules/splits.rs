//! A game's counts by situation, and the rates that compare a man with his league.

use dugout_domain::{
    game::{RosterSlot, Side},
    scoring::{BoxScore, Rate, Split, Stat, StatTable, Totals, split_counts},
};
use proptest::prelude::*;

use crate::{
    random_games::{any_game, seeded},
    scenario::Given,
    scoring::scripted,
};

/// The splits that share out a man's plays between them.
fn groups() -> [Vec<Split>; 3] {
    [
        vec![Split::VsLeft, Split::VsRight],
        vec![Split::BasesEmpty, Split::OnlyFirst, Split::ScoringPosition],
        Split::all()
            .filter(|&split| split >= Split::Inning1)
            .collect(),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_split_adds_up_to_its_whole(seed: u64) {
        check_splits(seed);
    }
}

fn check_splits(seed: u64) {
    let (setup, record) = any_game(seed);
    let score = BoxScore::new(&setup, &record);
    let counts = split_counts(&setup, &record);
    for side in Side::BOTH {
        for (slot, whole) in score.teams[side].totals() {
            let own = counts.get(&(side, slot)).cloned().unwrap_or_default();
            for stat in Stat::all().filter(|stat| !stat.is_of_a_whole_game()) {
                for group in groups() {
                    let parts = own
                        .iter()
                        .filter(|part| part.stat == stat && group.contains(&part.split));
                    let sum: u64 = parts.map(|part| u64::from(part.count)).sum();
                    assert_eq!(
                        sum, whole[stat],
                        "{stat:?} of {side:?} {slot:?} in {group:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_hit_goes_by_the_bases_before_it_and_by_its_inning() {
    let halves: [(&str, &[&str]); 2] = [("top 1", &["BB", "HR", "2B", "HR"]), ("top 4", &["HR"])];
    let game = scripted(&Given::default(), &halves);
    let counts = split_counts(game.game.setup(), &game.events);
    let home_runs = |split| -> u32 {
        let visitors = counts.iter().filter(|((side, _), _)| *side == Side::Away);
        let parts = visitors.flat_map(|(_, counts)| counts);
        let wanted = parts.filter(|part| part.split == split && part.stat == Stat::HomeRuns);
        wanted.map(|part| part.count).sum()
    };
    let by_bases = [Split::BasesEmpty, Split::OnlyFirst, Split::ScoringPosition];
    assert_eq!(by_bases.map(home_runs), [1, 1, 1]);
    let by_inning = [Split::Inning1, Split::Inning2, Split::Inning4];
    assert_eq!(by_inning.map(home_runs), [2, 0, 1]);

    let starter = &counts[&(Side::Home, RosterSlot(12))];
    let earned = |split| {
        starter
            .iter()
            .find(|part| part.split == split && part.stat == Stat::EarnedRuns)
    };
    assert_eq!(earned(Split::Inning1).unwrap().count, 4);
    assert_eq!(earned(Split::BasesEmpty).unwrap().count, 1);
}

#[test]
fn the_numbers_that_splits_are_stored_by_never_change() {
    let splits: Vec<_> = Split::all()
        .map(|split| format!("{}={split:?}", split as u8))
        .collect();
    assert_eq!(
        splits.join(" "),
        "0=VsLeft 1=VsRight 2=Home 3=Away 4=BasesEmpty 5=OnlyFirst 6=ScoringPosition 7=Inning1 8=Inning2 \
         9=Inning3 10=Inning4 11=Inning5 12=Inning6 13=Inning7 14=Inning8 15=Inning9 16=Inning10OrLater"
    );
    let stats: Vec<_> = Stat::all().map(Stat::name).collect();
    let stored = "plate_appearances at_bats hits doubles triples home_runs runs_batted_in walks intentional_walks \
         strikeouts sacrifice_hits sacrifice_flies double_plays runs stolen_bases caught_stealing games_pitched \
         games_started outs_pitched batters_faced hits_allowed runs_allowed earned_runs walks_allowed \
         strikeouts_thrown home_runs_allowed wins losses saves hit_by_pitch reached_on_interference hit_batters \
         wild_pitches balks putouts assists errors double_plays_turned passed_balls";
    assert!(stats.join(" ").starts_with(stored), "a new stat goes last");
}

#[test]
fn every_stat_is_in_one_table() {
    let tables = [StatTable::Batting, StatTable::Pitching, StatTable::Fielding];
    let mut stats: Vec<_> = tables.into_iter().flat_map(StatTable::counts).collect();
    stats.sort();
    assert_eq!(stats, Vec::from_iter(Stat::all()));
}

fn totals(counts: &[(Stat, u64)]) -> Totals {
    let mut totals = Totals::default();
    for &(stat, count) in counts {
        totals[stat] = count;
    }
    totals
}

#[test]
fn ops_plus_and_era_plus_are_100_for_the_league_and_higher_for_the_better() {
    let line = |hits, earned_runs| {
        totals(&[
            (Stat::PlateAppearances, 100),
            (Stat::AtBats, 100),
            (Stat::Hits, hits),
            (Stat::OutsPitched, 270),
            (Stat::EarnedRuns, earned_runs),
        ])
    };
    let league = line(25, 40);
    let plus = |own: Totals| {
        [
            own.on_base_plus_slugging_plus(&league),
            own.earned_run_average_plus(&league),
        ]
        .map(|plus| plus.map(f64::round))
    };
    assert_eq!(plus(league), [Some(100.0), Some(100.0)]);
    assert_eq!(plus(line(30, 20)), [Some(140.0), Some(200.0)]);
    assert_eq!(plus(Totals::default()), [None, None]);
}

#[test]
fn a_leader_needs_3_1_plate_appearances_or_an_inning_for_each_game() {
    assert_eq!(Rate::Average.needed_a_team_game(9), Some(3.1));
    assert_eq!(Rate::EarnedRunAverage.needed_a_team_game(9), Some(3.0));
    assert_eq!(Rate::EarnedRunAverage.needed_a_team_game(3), Some(1.0));
    assert_eq!(Rate::EarnedRunAverage.qualifier(), Stat::OutsPitched);
}
