//! Holds playoff odds against seasons that are played in full, game by game.

use rand::{Rng, RngExt};

use super::{
    Player,
    trial::{self, Club, LEFT_OUT},
};
use crate::{
    competition::{
        BestOf, Division, Played, SeriesRules,
        odds::{Contender, Matchups, Odds, Season},
        series_schedule,
    },
    dice::RandomDice,
    game::{PerSide, Side},
    league::LeagueRules,
};

const TEAMS_A_DIVISION: usize = 4;
/// Odds are taken at the start of each of so many equal parts of the schedule.
const PARTS_OF_A_SEASON: usize = 4;

/// One team's odds at one point of a season, and what then happened, as 1 or 0.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub odds: Odds,
    pub outcome: Odds,
}

/// A drafted league, which can play any number of seasons.
pub struct DraftedLeague<'a> {
    rules: &'a LeagueRules,
    clubs: Vec<Club>,
    matchups: Matchups,
    opening_day: Season,
}

impl<'a> DraftedLeague<'a> {
    /// One club drafts by price, and the computer drafts the rest.
    ///
    /// It is `None` if the set cannot fill the rosters, or the games cannot be scheduled.
    pub fn draft(
        rules: &'a LeagueRules,
        players: &[Player],
        teams: usize,
        rng: &mut impl Rng,
    ) -> Option<Self> {
        let pool = players
            .iter()
            .filter(|_| !rng.random_bool(LEFT_OUT))
            .collect();
        let rosters = trial::drafted(rules, pool, teams, Some(rng.random_range(0..teams)));
        let clubs = rosters
            .iter()
            .map(|players| Club::of(rules, players))
            .collect::<Option<Vec<_>>>()?;
        let contender =
            |club: &Club| Some(Contender::new(&club.roster, club.rotation.clone(), rules));
        let contenders: Vec<_> = clubs.iter().map(contender).collect();
        Some(Self {
            rules,
            matchups: Matchups::of(&contenders, rules),
            opening_day: opening_day(rules, teams)?,
            clubs,
        })
    }

    /// Plays a season and its playoffs, and gives every forecast that was made on the way.
    pub fn play_season(&self, rng: &mut impl Rng) -> Vec<Forecast> {
        let mut clubs = self.clubs.clone();
        let mut season = self.opening_day.clone();
        let games_a_part = season.unplayed.len().div_ceil(PARTS_OF_A_SEASON);
        let mut all_odds = Vec::new();
        while !season.unplayed.is_empty() {
            all_odds.push(season.odds(&self.matchups, rng));
            let part = season
                .unplayed
                .drain(..games_a_part.min(season.unplayed.len()));
            season
                .played
                .extend(part.map(|teams| self.play_game(&mut clubs, teams, rng)));
        }

        let mut outcomes = vec![Odds::default(); clubs.len()];
        season
            .finish(|teams| self.play_game(&mut clubs, teams, rng))
            .add_to(&mut outcomes);
        let forecasts = all_odds
            .into_iter()
            .flat_map(|odds| odds.into_iter().zip(&outcomes));
        forecasts
            .map(|(odds, &outcome)| Forecast { odds, outcome })
            .collect()
    }

    fn play_game(
        &self,
        clubs: &mut [Club],
        teams: PerSide<usize>,
        rng: &mut impl Rng,
    ) -> Played<usize> {
        let [home, away] = clubs
            .get_disjoint_mut([teams.home, teams.away])
            .expect("no team plays itself");
        let end = trial::play_game(self.rules, PerSide { home, away }, &mut RandomDice(rng));
        Played {
            teams,
            runs: end.state().score(),
            winner: end
                .state()
                .result()
                .map_or(Side::Home, |result| result.winner),
        }
    }
}

fn opening_day(rules: &LeagueRules, teams: usize) -> Option<Season> {
    let indexes: Vec<_> = (0..teams).collect();
    let division = |teams: &[usize]| Division {
        name: String::new(),
        teams: teams.into(),
    };
    let divisions: Vec<_> = indexes.chunks(TEAMS_A_DIVISION).map(division).collect();
    let weeks = series_schedule(&indexes, &divisions, &rules.season).ok()?;
    let games = weeks
        .iter()
        .flatten()
        .flat_map(|series| std::iter::repeat_n(series.teams, series.games.into()));
    Some(Season {
        teams,
        unplayed: games.collect(),
        divisions,
        playoff_teams: usize::from(rules.season.playoff_teams).min(teams / 2),
        series_rules: SeriesRules {
            best_of: rules
                .season
                .best_of
                .iter()
                .filter_map(|&games| BestOf::new(games.into()))
                .collect(),
            home_patterns: rules.season.home_patterns.clone(),
        },
        ..Season::default()
    })
}
