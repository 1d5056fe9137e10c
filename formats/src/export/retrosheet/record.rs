//! The `start`, `sub` and `play` records of one game.

use domain::{
    card::Position,
    game::{
        BattingSlot, Event, Half, Lineup, PerSide, Play, RosterSlot, Side, Spot, Substitution,
        SubstitutionRole,
    },
};

use super::{names, notation, player_id};
use crate::export::Scoresheet;

pub(super) struct Record<'a> {
    game: &'a Scoresheet,
    lines: Vec<String>,
    inning: u16,
    half: Half,
    lineups: PerSide<Lineup>,
    due_up: PerSide<BattingSlot>,
    /// Pinch hitters and runners, who have yet to be given the positions that they hold.
    off_the_bench: PerSide<Vec<BattingSlot>>,
    /// Whether a reader may have another pitcher answer for some runner than the rules do.
    may_mischarge: bool,
}

fn number(side: Side) -> u8 {
    (side == Side::Home).into()
}

fn position_number(role: SubstitutionRole) -> u8 {
    match role {
        SubstitutionRole::Fielder(Position::Pitcher) => 1,
        SubstitutionRole::Fielder(position) => position as u8 + 2,
        SubstitutionRole::PinchHitter => 11,
        SubstitutionRole::PinchRunner => 12,
    }
}

impl<'a> Record<'a> {
    pub fn start(game: &'a Scoresheet, lines: Vec<String>) -> Self {
        let mut record = Self {
            game,
            lines,
            inning: 1,
            half: Half::Top,
            lineups: PerSide::from_fn(|side| *game.setup.rosters[side].starting_lineup()),
            due_up: PerSide::from_fn(|_| BattingSlot::LEADOFF),
            off_the_bench: PerSide::default(),
            may_mischarge: false,
        };
        for side in [Side::Away, Side::Home] {
            let lineup = record.lineups[side];
            let batters = lineup.spots().map(|(slot, spot)| (Some(slot), spot));
            let pitcher = Spot {
                player: lineup.pitcher,
                position: Position::Pitcher,
            };
            for (slot, spot) in batters.chain(
                lineup
                    .slot_of(lineup.pitcher)
                    .is_none()
                    .then_some((None, pitcher)),
            ) {
                record.enter(
                    "start",
                    side,
                    spot.player,
                    slot,
                    SubstitutionRole::Fielder(spot.position),
                );
            }
        }
        record
    }

    /// `events` are one, or the parts of one play.
    pub fn add(&mut self, events: &[&Event]) {
        let plays = events.iter().filter_map(|event| {
            if let Event::Played(play) = event {
                Some(play)
            } else {
                None
            }
        });
        match *events[0] {
            Event::HalfStarted { inning, half } => {
                (self.inning, self.half, self.may_mischarge) = (inning, half, false)
            }
            Event::RunnerPlaced { side, player } => {
                self.lines
                    .push(format!("radj,{},2", player_id(self.game, side, player)));
                self.may_mischarge = true;
            }
            Event::LineupChanged {
                side,
                ref substitutions,
            } => {
                substitutions
                    .iter()
                    .for_each(|substitution| self.substitute(side, substitution));
            }
            Event::Played(ref play) => self.play(play, &plays.skip(1).collect::<Vec<_>>()),
            _ => {}
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        let game = self.game;
        let result = self.game.result;
        if !result.ending.is_played_out() {
            self.write_play("NP");
        }
        let winner = names::team_id(game, result.winner);
        let correction = if game.is_corrected {
            format!(", corrected to {}-{}", game.score.away, game.score.home)
        } else {
            String::new()
        };
        self.lines.push(format!(
            "com,\"Dugout {}: won by {winner}, {:?}{correction}\"",
            game.id, result.ending
        ));
        self.lines
    }

    fn play(&mut self, play: &Play, sequels: &[&Play]) {
        let batting = self.half.batting();
        let fielding = self.half.batting().opponent();
        for slot in std::mem::take(&mut self.off_the_bench[fielding]) {
            let Spot { player, position } = self.lineups[fielding][slot];
            if position != Position::DesignatedHitter {
                self.write_play("NP");
                self.enter(
                    "sub",
                    fielding,
                    player,
                    Some(slot),
                    SubstitutionRole::Fielder(position),
                );
            }
        }
        // After a force, official scoring shifts the charge down the line of runners, and these rules give it to the batter.
        self.may_mischarge |= play
            .before
            .bases
            .runners()
            .any(|(_, runner)| runner.charge.pitcher != play.pitcher);
        for (base, runner) in play.before.bases.runners().filter(|_| self.may_mischarge) {
            self.lines.push(format!(
                "presadj,{},{}",
                player_id(self.game, fielding, runner.charge.pitcher),
                base as u8
            ));
        }
        self.write_play(&notation::of(play, sequels));
        if play.kind.is_plate_appearance() {
            self.due_up[batting] = self.due_up[batting].next();
        }
    }

    fn substitute(
        &mut self,
        side: Side,
        &Substitution {
            player, slot, role, ..
        }: &Substitution,
    ) {
        self.write_play("NP");
        self.enter("sub", side, player, slot, role);
        let Some(slot) = slot else { return };
        self.lineups[side][slot].player = player;
        self.off_the_bench[side].retain(|&other| other != slot);
        match role {
            SubstitutionRole::Fielder(position) => self.lineups[side][slot].position = position,
            _ => self.off_the_bench[side].push(slot),
        }
    }

    fn enter(
        &mut self,
        record: &str,
        side: Side,
        player: RosterSlot,
        slot: Option<BattingSlot>,
        role: SubstitutionRole,
    ) {
        let id = player_id(self.game, side, player);
        let name = names::plain(&self.game.setup.card(side, player).name);
        let slot = slot.map_or(0, BattingSlot::number);
        let position = position_number(role);
        self.lines.push(format!(
            "{record},{id},\"{name}\",{},{slot},{position}",
            number(side)
        ));
    }

    /// The man who is due up is named, so the free base of a 1B+ is stolen while the next one bats.
    fn write_play(&mut self, event: &str) {
        let side = self.half.batting();
        let batter = player_id(
            self.game,
            side,
            self.lineups[side][self.due_up[side]].player,
        );
        self.lines.push(format!(
            "play,{},{},{batter},??,,{event}",
            self.inning,
            number(side)
        ));
    }
}
