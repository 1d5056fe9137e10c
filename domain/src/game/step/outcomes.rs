//! Every way in which a choice can turn out, with its chance. The rules are the step's own, and no
//! die is rolled.

use super::{
    Step,
    luck::{Branches, Luck},
    record::Entry,
};
use crate::{
    card::Outcome,
    dice::Roll,
    game::{Choice, Contest, Event, Game, Misplay, PerSide, PlayKind, Sign},
    matchup::Odds,
};

/// The chance of each thing that a call to swing can lead to. Together they come to 1.
pub(crate) struct PitchOdds {
    /// The chance that the runners are given a base, with no swing.
    slip: f64,
    /// The chance that the man on first is caught, with no swing.
    pick_off: f64,
    /// The chance of a swing with each outcome.
    pub swings: Odds,
}

impl Game {
    /// Calls `visit` with the chance of each game that may follow `choice`, and with that game.
    ///
    /// `choice` must be an option, and no lineup change. A penalty roll that is owed is ignored,
    /// and so are the icons that could answer a swing.
    pub fn outcomes(&self, choice: &Choice, mut visit: impl FnMut(f64, &Game)) {
        let mut events = Vec::new();
        let mut search = |chance: f64, play: &dyn Fn(&mut Step)| {
            if chance > 0.0 {
                self.search(play, &mut events, |branch, next| {
                    visit(chance * branch, next)
                });
            }
        };
        let Some(odds) = self.pitch_odds(choice) else {
            return search(1.0, &|step| step.play(choice));
        };
        search(odds.slip, &|step| {
            step.give_runners_a_base(Entry::misplayed(PlayKind::WildPitch, Misplay::WildPitch));
        });
        search(odds.pick_off, &|step| step.pick_off());
        let sign = Sign::of(choice);
        for outcome in Outcome::ALL {
            search(odds.swings[outcome], &|step| {
                step.play_outcome(sign, outcome)
            });
        }
    }

    /// The game after a lineup change, if it is legal.
    pub fn after_change(&self, choice: &Choice) -> Option<Game> {
        let side = self.decision()?.side;
        let lineup = self.lineup_after(choice).ok()?;
        let mut changed = None;
        let change = |step: &mut Step| step.change_lineup(side, lineup);
        self.search(&change, &mut Vec::new(), |_, game| {
            changed = Some(game.clone())
        });
        changed
    }

    /// The chances of what `choice` leads to, if it is a call to swing.
    pub(crate) fn pitch_odds(&self, choice: &Choice) -> Option<PitchOdds> {
        if !matches!(choice, Choice::SwingAway | Choice::HitAndRun | Choice::Bunt) {
            return None;
        }
        let pitch = self.pitch_contest(choice);
        let mut for_batter = pitch.map_or(0.0, Contest::safe_chance);
        let mut for_pitcher = 1.0 - for_batter;
        let mut slip = 0.0;
        let mut pick_off = 0.0;
        if let Some(pitch) = pitch {
            // A pitch that leads to a play on the bases gives nobody the advantage.
            let mut set_aside = |roll, chance: f64| {
                if pitch.defence_wins(roll) {
                    for_pitcher -= chance;
                } else {
                    for_batter -= chance;
                }
                chance
            };
            if self.may_slip()
                && let Some(gloves) = self.gloves()
            {
                slip = set_aside(Roll::LOWEST, gloves.chance_of_a_slip() / 20.0);
            }
            if self.pick_off_limit(Roll::HIGHEST) > 0 {
                let chance_on = |roll| f64::from(self.pick_off_limit(roll)) / 400.0;
                pick_off = Roll::all()
                    .map(|roll| set_aside(roll, chance_on(roll)))
                    .sum();
            }
        }
        let batter = self.batter_card();
        let pitcher = self.pitcher_card();
        let alignment = self.state.turn.alignment;
        let swings = Odds::of_charts([for_batter, for_pitcher], batter, pitcher, alignment);
        Some(PitchOdds {
            slip,
            pick_off,
            swings,
        })
    }

    /// Runs `play` on a copy of the game once for each way that it can go, and visits each.
    fn search(
        &self,
        play: &dyn Fn(&mut Step),
        events: &mut Vec<Event>,
        mut visit: impl FnMut(f64, &Game),
    ) {
        let mut branches = Branches::new();
        loop {
            let mut game = self.clone();
            game.state.owes_penalty = PerSide::default();
            events.clear();
            play(&mut Step {
                game: &mut game,
                luck: Luck::Search(&mut branches),
                events,
            });
            visit(branches.chance, &game);
            if !branches.advance() {
                return;
            }
        }
    }
}
