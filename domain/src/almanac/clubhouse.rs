//! Picks a club's men for each game, so that over a season each gets his real share of the work.

use std::collections::HashMap;

use super::{AlmanacError, Club, PlayingTime};
use crate::{
    card::{Card, Position, Ratings},
    field,
    game::{BATTING_SLOTS, Lineup, Roster, RosterSlot, Spot},
    league::GameRules,
    matchup,
    scoring::TeamBox,
};

/// The AI uses the best that it is given, so it is given few.
const BENCH: usize = 3;
/// In plate appearances owed: nobody plays out of position while a man who is listed there can.
const OUT_OF_POSITION: i32 = -100_000;

struct Man<'a> {
    card: &'a Card,
    real: PlayingTime,
    had: PlayingTime,
}

pub(super) struct Clubhouse<'a> {
    pub club: &'a Club,
    men: Vec<Man<'a>>,
}

impl<'a> Clubhouse<'a> {
    pub fn new(club: &'a Club, cards: &HashMap<&str, &'a Card>) -> Result<Self, AlmanacError> {
        let men = club.playing_time.iter().map(|(key, &real)| {
            let card = cards
                .get(key.as_str())
                .ok_or_else(|| AlmanacError::UnknownCard(key.clone()))?;
            Ok(Man {
                card,
                real,
                had: PlayingTime::default(),
            })
        });
        Ok(Self {
            club,
            men: men.collect::<Result<_, _>>()?,
        })
    }

    /// The men of a kind, with how far each is behind his share of `work`. The furthest behind come first.
    fn owed(
        &self,
        is_kind: fn(&Card) -> bool,
        work: fn(PlayingTime) -> u32,
    ) -> Vec<(f64, &'a Card)> {
        let men = || self.men.iter().filter(|man| is_kind(man.card));
        let real: f64 = men().map(|man| f64::from(work(man.real))).sum();
        let had: f64 = men().map(|man| f64::from(work(man.had))).sum();
        let after_today = had + real / f64::from(self.club.games.max(1));
        let behind =
            |man: &Man| after_today * f64::from(work(man.real)) / real - f64::from(work(man.had));
        let mut owed: Vec<_> = men()
            .filter(|man| work(man.real) > 0)
            .map(|man| (behind(man), man.card))
            .collect();
        owed.sort_by(|a, b| b.0.total_cmp(&a.0));
        owed
    }

    /// It grows with the work that the club's real relievers had: three or four men in 1968, and about seven in 2025.
    fn bullpen_size(&self) -> usize {
        let relievers = self.men.iter().filter(|man| man.card.is_pitcher());
        let batters_a_game = relievers.map(|man| f64::from(man.real.turns)).sum::<f64>()
            / f64::from(self.club.games);
        (batters_a_game / 2.0 - 1.25).round().clamp(2.0, 7.0) as usize
    }

    pub fn roster(&self, rules: GameRules) -> Result<Roster, AlmanacError> {
        self.pick(rules)
            .ok_or_else(|| AlmanacError::ShortClub(self.club.name.clone()))
    }

    fn pick(&self, rules: GameRules) -> Option<Roster> {
        let arms = self.owed(Card::is_pitcher, |time| time.turns);
        let starter = self
            .owed(Card::is_pitcher, |time| time.starts)
            .first()
            .or(arms.first())?
            .1;
        let bullpen = arms
            .into_iter()
            .filter(|(_, arm)| arm.key != starter.key)
            .take(self.bullpen_size());

        let hitters = self.owed(Card::is_hitter, |time| time.turns);
        let fielders = field::fill(hitters.len(), |man, position| {
            let (owed, card) = hitters[man];
            Some(
                owed.clamp(-1e4, 1e4) as i32
                    + if card.can_play(position) {
                        0
                    } else {
                        OUT_OF_POSITION
                    },
            )
        })?;
        let mut spare = (0..hitters.len())
            .filter(|man| !fielders.contains(man))
            .map(|man| hitters[man]);
        let mut order: Vec<_> = fielders
            .into_iter()
            .zip(Position::FIELD)
            .map(|(man, position)| (listed_at(hitters[man].1, position), position))
            .collect();
        if rules.designated_hitter {
            order.push((spare.next()?.1.clone(), Position::DesignatedHitter));
        }
        order.sort_by(|a, b| matchup::runs_added(&b.0).total_cmp(&matchup::runs_added(&a.0)));
        order.push((starter.clone(), Position::Pitcher));

        let spots = order.iter().zip(0..).map(|(&(_, position), slot)| Spot {
            player: RosterSlot(slot),
            position,
        });
        let spots: Vec<_> = spots.collect();
        let lineup = Lineup {
            order: *spots.first_chunk::<BATTING_SLOTS>()?,
            pitcher: spots.last()?.player,
        };
        let bench = spare.filter(|&(owed, _)| owed > 0.0).take(BENCH);
        let reserves = bench.chain(bullpen).map(|(_, card)| card.clone());
        let cards = order
            .into_iter()
            .map(|(card, _)| card)
            .chain(reserves)
            .collect();
        Some(Roster::new(self.club.name.clone(), cards, lineup))
    }

    pub fn note_game(&mut self, roster: &Roster, team: &TeamBox) {
        let batters = team
            .batting
            .iter()
            .filter(|(slot, _)| roster.card(*slot).is_hitter());
        let batters = batters.map(|(slot, line)| (slot, line.plate_appearances, 0));
        let pitchers = team
            .pitching
            .iter()
            .enumerate()
            .map(|(index, (slot, line))| {
                if index == 0 {
                    (slot, 0, 1)
                } else {
                    (slot, line.batters_faced, 0)
                }
            });
        for (&slot, turns, starts) in batters.chain(pitchers) {
            if let Some(man) = self
                .men
                .iter_mut()
                .find(|man| man.card.key == roster.card(slot).key)
            {
                man.had.turns += u32::from(turns);
                man.had.starts += starts;
            }
        }
    }
}

/// A club whose real man at a position played too little for a card has another stand in, at +0.
fn listed_at(card: &Card, position: Position) -> Card {
    let mut card = card.clone();
    if let Ratings::Hitter(hitter) = &mut card.ratings
        && hitter.fielding.at(position).is_none()
    {
        hitter.fielding.list(position, 0);
    }
    card
}
