//! With misplays on: who fields a ball in play, and whether he makes an error on it.

use super::{Step, luck::Luck, record::Entry};
use crate::{
    card::Position,
    dice::Roll,
    game::{
        Ball, Base, DiePurpose, Fate, Finding, Game, Gloves, Misplay, PlayKind, bats_left,
        step::ground_ball::GroundBallHold,
    },
};

/// An error on a ball in play.
#[derive(Clone, Copy)]
pub(super) struct Blunder {
    pub misplay: Misplay,
    /// The bases that it gives everyone.
    pub bases: u8,
}

/// What becomes of a ball in play.
#[derive(Clone, Copy)]
enum Chance {
    FieldedBy(Position),
    Misplayed(Blunder),
    /// What would be a ground ball is caught on a line, with a runner to double off.
    LineDrive(Position),
}

impl Game {
    fn may_double_off(&self) -> bool {
        self.state.outs < 2 && !self.state.bases.is_empty()
    }

    /// Each way in which `ball` can turn out for the runners, after its chance.
    ///
    /// One fielder stands for all those whose play comes to the same.
    fn ways_of_fielding(&self, gloves: &Gloves, ball: Ball) -> [(f64, Chance); 6] {
        let is_left_handed = bats_left(self.batter_card(), self.pitcher_card());
        let errors = gloves.error_odds(ball, is_left_handed);
        let error = |bases| {
            let misplay = Misplay::FieldingError(Position::Shortstop);
            Chance::Misplayed(Blunder { misplay, bases })
        };
        let holds = if ball == Ball::Ground && self.may_hold_runners() {
            GroundBallHold::shares(is_left_handed)
        } else {
            [1.0, 0.0, 0.0]
        };
        let line_drive = if ball == Ball::Ground && self.may_double_off() {
            gloves.chance_of_a_line_drive(is_left_handed)
        } else {
            0.0
        };
        let clean = 1.0 - errors.any() - line_drive;
        [
            (line_drive, Chance::LineDrive(Position::Shortstop)),
            (clean * holds[0], Chance::FieldedBy(Position::SecondBase)),
            (clean * holds[1], Chance::FieldedBy(Position::Shortstop)),
            (clean * holds[2], Chance::FieldedBy(Position::ThirdBase)),
            (errors.one_base, error(1)),
            (errors.two_bases, error(2)),
        ]
    }
}

impl Step<'_> {
    /// Finds who fields `ball`, and how. With misplays off, no die is rolled.
    fn field(&mut self, ball: Ball) -> Option<Chance> {
        if !self.game.setup.rules.misplays {
            return None;
        }
        let chance = match &mut self.luck {
            Luck::Search(branches) => {
                branches.pick(&self.game.ways_of_fielding(&self.game.gloves()?, ball))
            }
            Luck::Dice(_) => self.roll_for_fielder(ball)?,
        };
        if let Chance::FieldedBy(position) | Chance::LineDrive(position) = chance {
            self.game.state.turn.fielder = Some(position);
        }
        Some(chance)
    }

    /// Fields a hit, and gives the error on it if there is one.
    pub(super) fn field_hit(&mut self, bases: u8) -> Option<Blunder> {
        // Only a single or a double is fielded, and not if it ends the game.
        let winning_runner = self.game.winning_runner();
        let ends_game = winning_runner.is_some_and(|base| base.bases_to_score() <= bases);
        if bases > 2 || ends_game {
            return None;
        }
        match self.field(Ball::Hit)? {
            Chance::Misplayed(blunder) => Some(blunder),
            Chance::FieldedBy(_) | Chance::LineDrive(_) => None,
        }
    }

    fn roll_for_fielder(&mut self, ball: Ball) -> Option<Chance> {
        let is_left_handed = bats_left(self.game.batter_card(), self.game.pitcher_card());
        let roll = self.roll(DiePurpose::Fielder, |roll| roll);
        if !self.game.setup.rules.contests.is_hard_chance(roll) {
            let position = ball.fielder(is_left_handed, roll);
            self.note_fielder(roll, position);
            return Some(Chance::FieldedBy(position));
        }
        let gloves = self.game.gloves()?;
        self.note(roll, Finding::HardChance);
        let roll = self.roll(DiePurpose::Fielder, |roll| roll);
        let position = ball.fielder_of_hard_chance(is_left_handed, roll);
        self.note_fielder(roll, position);
        let limit = gloves.error_rating(position);
        let roll = self.roll(DiePurpose::Misplay, |roll| roll);
        self.note(roll, self.glove_finding(position, limit));
        let chance = if roll.face() <= limit {
            let (misplay, bases) = ball.error(position, roll);
            Chance::Misplayed(Blunder { misplay, bases })
        } else if ball == Ball::Ground && self.game.may_double_off() && gloves.is_line_drive(roll) {
            Chance::LineDrive(position)
        } else {
            Chance::FieldedBy(position)
        };
        Some(chance)
    }

    fn note_fielder(&mut self, roll: Roll, position: Position) {
        let player = self.game.fielder_at(position);
        self.note(roll, Finding::Fielder { player, position });
    }

    /// Whether the man at `position` makes an error on a hard throw.
    pub(super) fn throws_wildly(&mut self, gloves: &Gloves, position: Position) -> bool {
        let limit = gloves.error_rating(position);
        self.check(limit, self.glove_finding(position, limit))
    }

    fn glove_finding(&self, position: Position, limit: u8) -> Finding {
        Finding::Glove {
            player: self.game.fielder_at(position),
            position,
            limit,
        }
    }

    /// Fields a ball that should be an out. It is false if the play was an error or a line drive
    /// instead, which ends the batter's turn.
    pub(super) fn field_for_an_out(&mut self, ball: Ball) -> bool {
        match self.field(ball) {
            None | Some(Chance::FieldedBy(_)) => return true,
            Some(Chance::Misplayed(blunder)) => self.reach_on_error(blunder),
            Some(Chance::LineDrive(_)) => self.line_into_double_play(),
        }
        self.next_batter();
        false
    }

    /// The batter lines out, and the last of the runners is doubled off.
    fn line_into_double_play(&mut self) {
        self.record(
            self.fielded(PlayKind::LineOut, &[]),
            [self.batter(Fate::Out)],
        );
        if let Some((base, _)) = self.game.state.bases.runners().last() {
            let caught = self.runners(move |from| (from == base).then_some(Fate::OutAt(base)));
            self.record(self.fielded(PlayKind::TagUp, &[base]), caught);
        }
    }

    fn reach_on_error(&mut self, blunder: Blunder) {
        let bases = self.game.bases_that_count(blunder.bases);
        let runners = self.runners(move |from| Some(Fate::Safe(from.plus(bases))));
        let batter = self.batter(Fate::Safe(Base::numbered(bases)));
        let entry = Entry::misplayed(PlayKind::ReachedOnError, blunder.misplay);
        self.record(entry, runners.chain([batter]));
    }

    /// Everyone on base takes one more, on an error that follows a play.
    pub(super) fn advance_on_error(&mut self, misplay: Misplay) {
        let runners = self.runners(|from| Some(Fate::Safe(from.next())));
        self.record(Entry::misplayed(PlayKind::Error, misplay), runners);
    }
}
