//! Picks a club's men for each game, so that over a season each gets his real share of the work.

use std::{cmp::Reverse, collections::HashMap};

use super::{AlmanacError, Club, PlayingTime, Rosters};
use crate::{
    card::{Card, Position, Ratings},
    field,
    game::{BATTING_SLOTS, Game, Lineup, RestRules, Roster, RosterSlot, Side, Spot, Workload},
    league::GameRules,
    matchup,
    scoring::TeamBox,
};

/// The most hitters on a bench. The AI uses the best that it is given, so it is given few.
const BENCH: usize = 3;
/// The most plate appearances, owed or overdrawn, that count for or against a fielder.
const MOST_OWED: f64 = 1e4;
/// This outweighs any that are owed, so nobody plays out of position while a listed man can.
const OUT_OF_POSITION: i32 = -100_000;

/// The hitters, starters and relievers of a roster that stays the same all season.
const FIXED_ROSTER: [usize; 3] = [13, 5, 8];

type BattingOrder = Vec<(Card, Position)>;

/// One of a club's men, with his playing time in the real season and so far in the replay.
struct Man<'a> {
    card: &'a Card,
    real: PlayingTime,
    replayed: PlayingTime,
}

/// A man, and how far he would be behind his share of some work if he sat out today.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    card: &'a Card,
    owed: f64,
}

/// A club's men, and the work that each has had in a replay.
pub(super) struct Clubhouse<'a> {
    pub club: &'a Club,
    men: Vec<Man<'a>>,
    rosters: Rosters,
    /// The club's last games, latest first.
    recent: Vec<Workload>,
}

impl<'a> Clubhouse<'a> {
    pub fn new(
        club: &'a Club,
        cards: &HashMap<&str, &'a Card>,
        rosters: Rosters,
    ) -> Result<Self, AlmanacError> {
        let mut men = Vec::new();
        for (key, &real) in &club.playing_time {
            let card = cards
                .get(key.as_str())
                .ok_or_else(|| AlmanacError::UnknownCard(key.clone()))?;
            men.push(Man {
                card,
                real,
                replayed: PlayingTime::default(),
            });
        }
        if rosters == Rosters::Fixed {
            men = regulars(men);
        }
        Ok(Self {
            club,
            men,
            rosters,
            recent: Vec::new(),
        })
    }

    /// The men of a kind who did any of `work`, with those furthest behind their share first.
    fn candidates(
        &self,
        is_kind: fn(&Card) -> bool,
        work: fn(PlayingTime) -> u32,
    ) -> Vec<Candidate<'a>> {
        let men = || self.men.iter().filter(|man| is_kind(man.card));
        let real_total: f64 = men().map(|man| f64::from(work(man.real))).sum();
        let replayed_total: f64 = men().map(|man| f64::from(work(man.replayed))).sum();
        let total_after_today = replayed_total + real_total / f64::from(self.club.games.max(1));

        let mut candidates = Vec::new();
        for man in men().filter(|man| work(man.real) > 0) {
            let share = total_after_today * f64::from(work(man.real)) / real_total;
            let owed = share - f64::from(work(man.replayed));
            candidates.push(Candidate {
                card: man.card,
                owed,
            });
        }
        candidates.sort_by(|a, b| b.owed.total_cmp(&a.owed));
        candidates
    }

    /// The bullpen grows with the work that the club's real relievers had: three or four men in
    /// 1968, and about seven in 2025.
    fn bullpen_size(&self) -> usize {
        let pitchers = self.men.iter().filter(|man| man.card.is_pitcher());
        let batters_in_relief: f64 = pitchers.map(|man| f64::from(man.real.turns)).sum();
        let batters_a_game = batters_in_relief / f64::from(self.club.games);
        (batters_a_game / 2.0 - 1.25).round().clamp(2.0, 7.0) as usize
    }

    /// The club's roster for its next game.
    pub fn roster(&self, rules: GameRules) -> Result<Roster, AlmanacError> {
        let roster = self.pick_roster(rules);
        let roster = roster.ok_or_else(|| AlmanacError::ShortClub(self.club.name.clone()))?;
        Ok(match self.rosters {
            Rosters::ByPlayingTime => RestRules::default().bullpen_after(roster, &self.recent),
            Rosters::Fixed => RestRules::default().roster_after(roster, &self.recent),
        })
    }

    fn pick_roster(&self, rules: GameRules) -> Option<Roster> {
        let (starter, bullpen) = self.pick_pitchers()?;
        let (mut order, bench) = self.pick_hitters(rules)?;
        // He comes last, and so bats ninth unless there is a DH.
        order.push((starter.clone(), Position::Pitcher));

        let mut cards = Vec::new();
        let mut spots = Vec::new();
        for (player, (card, position)) in (0..).map(RosterSlot).zip(order) {
            cards.push(card);
            spots.push(Spot { player, position });
        }
        cards.extend(bench.into_iter().chain(bullpen).cloned());
        let lineup = Lineup {
            order: *spots.first_chunk::<BATTING_SLOTS>()?,
            pitcher: spots.last()?.player,
        };
        Some(Roster::new(self.club.name.clone(), cards, lineup))
    }

    /// Today's starter, and the bullpen.
    fn pick_pitchers(&self) -> Option<(&'a Card, Vec<&'a Card>)> {
        if self.rosters == Rosters::Fixed {
            let cards = self.men.iter().map(|man| man.card);
            let mut pitchers = cards.filter(|card| card.is_pitcher());
            return Some((pitchers.next()?, pitchers.collect()));
        }
        let starters = self.candidates(Card::is_pitcher, |time| time.starts);
        let relievers = self.candidates(Card::is_pitcher, |time| time.turns);
        let starter = starters.first().or(relievers.first())?.card;
        let bullpen = relievers
            .into_iter()
            .map(|reliever| reliever.card)
            .filter(|reliever| reliever.key != starter.key)
            .filter(|reliever| RestRules::default().may_relieve(reliever, &self.recent))
            .take(self.bullpen_size());
        Some((starter, bullpen.collect()))
    }

    /// Today's hitters with the best bat first, and the bench.
    fn pick_hitters(&self, rules: GameRules) -> Option<(BattingOrder, Vec<&'a Card>)> {
        let hitters = self.candidates(Card::is_hitter, |time| time.turns);
        let fielders = field::fill(hitters.len(), |man, position| {
            let Candidate { card, owed } = hitters[man];
            let penalty = if card.can_play(position) {
                0
            } else {
                OUT_OF_POSITION
            };
            Some(owed.clamp(-MOST_OWED, MOST_OWED) as i32 + penalty)
        })?;
        let mut order: BattingOrder = fielders
            .into_iter()
            .zip(Position::FIELD)
            .map(|(man, position)| (listed_at(hitters[man].card, position), position))
            .collect();
        let mut spare = (0..hitters.len())
            .filter(|man| !fielders.contains(man))
            .map(|man| hitters[man]);
        if rules.designated_hitter {
            order.push((spare.next()?.card.clone(), Position::DesignatedHitter));
        }
        order.sort_by(|(a, _), (b, _)| matchup::runs_added(b).total_cmp(&matchup::runs_added(a)));
        let bench = spare
            .filter(|man| man.owed > 0.0)
            .map(|man| man.card)
            .take(BENCH);
        Some((order, bench.collect()))
    }

    /// Adds the work that each man had in a game.
    pub fn note_game(&mut self, game: &Game, side: Side, team: &TeamBox) {
        let roster = &game.setup().rosters[side];
        if game.setup().counts_workload {
            self.recent.insert(0, game.workload(side));
            self.recent
                .truncate(RestRules::default().games_remembered());
        }
        for (slot, line) in &team.batting {
            let card = roster.card(*slot);
            if card.is_hitter()
                && let Some(time) = self.replayed_time_of(card)
            {
                time.turns += u32::from(line.plate_appearances);
            }
        }
        for (index, (slot, line)) in team.pitching.iter().enumerate() {
            let Some(time) = self.replayed_time_of(roster.card(*slot)) else {
                continue;
            };
            let is_starter = index == 0;
            if is_starter {
                time.starts += 1;
            } else {
                time.turns += u32::from(line.batters_faced);
            }
        }
    }

    fn replayed_time_of(&mut self, card: &Card) -> Option<&mut PlayingTime> {
        let man = self.men.iter_mut().find(|man| man.card.key == card.key)?;
        Some(&mut man.replayed)
    }
}

/// The hitters, the starters and the relievers who played the most, each in that order.
fn regulars(mut men: Vec<Man>) -> Vec<Man> {
    let kind = |man: &Man| match man.card {
        card if card.is_hitter() => 0,
        card if card.is_starter() => 1,
        _ => 2,
    };
    men.sort_by_key(|man| {
        let work = if man.card.is_starter() {
            man.real.starts
        } else {
            man.real.turns
        };
        (kind(man), Reverse(work))
    });
    let mut places = FIXED_ROSTER;
    men.retain(|man| {
        let left = &mut places[kind(man)];
        let has_place = *left > 0;
        *left = left.saturating_sub(1);
        has_place
    });
    men
}

/// A copy of `card` that may play `position`, at +0 if he could not before.
///
/// A club needs such a stand-in where its real man played too little to have a card.
fn listed_at(card: &Card, position: Position) -> Card {
    let mut card = card.clone();
    if let Ratings::Hitter(hitter) = &mut card.ratings
        && hitter.fielding.at(position).is_none()
    {
        hitter.fielding.list(position, 0);
    }
    card
}
