//! Writes the `start`, `sub` and `play` records of one game.

use domain::{
    card::Position,
    game::{
        BattingSlot, Event, Half, Lineup, PerSide, Play, RosterSlot, Side, Spot, Substitution,
        SubstitutionRole,
    },
    scoring::{Liability, Run},
};

use super::{names, notation, player_id};
use crate::export::Scoresheet;
/// The play that stands before a substitution, and at the end of a game that was not played out.
const NO_PLAY: &str = "NP";

/// The lines of one game so far, and as much of its state as the next lines need.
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
    /// Every run of the game.
    runs: Vec<Run>,
    /// How many of the game's plays have been written, counting each part.
    plays_written: usize,
}

pub(super) fn plays_among<'a>(events: &[&'a Event]) -> Vec<&'a Play> {
    let plays = events.iter().filter_map(|event| match event {
        Event::Played(play) => Some(play),
        _ => None,
    });
    plays.collect()
}

fn side_number(side: Side) -> u8 {
    match side {
        Side::Away => 0,
        Side::Home => 1,
    }
}

fn position_number(role: SubstitutionRole) -> u8 {
    match role {
        SubstitutionRole::Fielder(position) => position.number(),
        SubstitutionRole::PinchHitter => 11,
        SubstitutionRole::PinchRunner => 12,
    }
}

impl<'a> Record<'a> {
    /// Adds both starting lineups to `lines`.
    pub fn start(game: &'a Scoresheet, lines: Vec<String>, runs: Vec<Run>) -> Self {
        let mut record = Self {
            game,
            lines,
            inning: 1,
            half: Half::Top,
            lineups: PerSide::from_fn(|side| *game.setup.rosters[side].starting_lineup()),
            due_up: PerSide::from_fn(|_| BattingSlot::LEADOFF),
            off_the_bench: PerSide::default(),
            may_mischarge: false,
            runs,
            plays_written: 0,
        };
        for side in [Side::Away, Side::Home] {
            let lineup = record.lineups[side];
            for (slot, spot) in lineup.spots() {
                let role = SubstitutionRole::Fielder(spot.position);
                record.enter("start", side, spot.player, Some(slot), role);
            }
            if lineup.slot_of(lineup.pitcher).is_none() {
                let role = SubstitutionRole::Fielder(Position::Pitcher);
                record.enter("start", side, lineup.pitcher, None, role);
            }
        }
        record
    }

    /// Adds one event, or the several that make up one play.
    pub fn add(&mut self, events: &[&Event]) {
        match events[0] {
            Event::HalfStarted { inning, half } => {
                self.inning = *inning;
                self.half = *half;
                self.may_mischarge = false;
            }
            Event::RunnerPlaced { side, player } => {
                let runner = player_id(self.game, *side, *player);
                self.lines.push(format!("radj,{runner},2"));
                self.may_mischarge = true;
            }
            Event::LineupChanged {
                side,
                substitutions,
            } => {
                for substitution in substitutions {
                    self.substitute(*side, substitution);
                }
            }
            Event::Played(_) => self.play(&plays_among(events)),
            _ => {}
        }
    }

    /// Ends with a comment that gives the official result.
    pub fn finish(mut self) -> Vec<String> {
        let game = self.game;
        let result = self.game.result;
        if !result.ending.is_played_out() {
            self.write_play(NO_PLAY);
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

    fn play(&mut self, parts: &[&Play]) {
        let play = parts[0];
        let batting = self.half.batting();
        self.give_positions(batting.opponent());
        self.charge_runners(play);
        let indexes = self.plays_written..self.plays_written + parts.len();
        self.plays_written = indexes.end;
        let liability = |runner| {
            let mut runs = self.runs.iter().filter(|run| indexes.contains(&run.play));
            let run = runs.find(|run| run.runner == runner);
            run.map_or(Liability::Earned, |run| run.liability)
        };
        self.write_play(&notation::of(parts, liability));
        if play.kind.is_plate_appearance() {
            self.due_up[batting] = self.due_up[batting].next();
        }
    }

    /// Puts the side's pinch hitters and runners in the field, now that it is there.
    fn give_positions(&mut self, side: Side) {
        for slot in std::mem::take(&mut self.off_the_bench[side]) {
            let Spot { player, position } = self.lineups[side][slot];
            if position != Position::DesignatedHitter {
                self.write_play(NO_PLAY);
                let role = SubstitutionRole::Fielder(position);
                self.enter("sub", side, player, Some(slot), role);
            }
        }
    }

    /// Says which pitcher answers for each runner, wherever a reader might think otherwise.
    ///
    /// After a force, official scoring shifts the charge down the line of runners. These rules give it to the batter.
    fn charge_runners(&mut self, play: &Play) {
        let bases = &play.before.bases;
        self.may_mischarge |= bases
            .runners()
            .any(|(_, runner)| runner.charge.pitcher != play.pitcher);
        if !self.may_mischarge {
            return;
        }
        let fielding = self.half.batting().opponent();
        for (base, runner) in bases.runners() {
            let pitcher = player_id(self.game, fielding, runner.charge.pitcher);
            self.lines.push(format!("presadj,{pitcher},{}", base as u8));
        }
    }

    fn substitute(&mut self, side: Side, substitution: &Substitution) {
        let Substitution {
            player, slot, role, ..
        } = *substitution;
        self.write_play(NO_PLAY);
        self.enter("sub", side, player, slot, role);
        let Some(slot) = slot else { return };
        self.lineups[side][slot].player = player;
        self.off_the_bench[side].retain(|&other| other != slot);
        match role {
            SubstitutionRole::Fielder(position) => self.lineups[side][slot].position = position,
            _ => self.off_the_bench[side].push(slot),
        }
    }

    /// Writes a `start` or a `sub` record.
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
        let side = side_number(side);
        self.lines
            .push(format!("{record},{id},\"{name}\",{side},{slot},{position}"));
    }

    /// The man who is due up is named, so the free base of a 1B+ is stolen while the next one bats.
    fn write_play(&mut self, event: &str) {
        let side = self.half.batting();
        let batter = self.lineups[side][self.due_up[side]].player;
        let batter = player_id(self.game, side, batter);
        let inning = self.inning;
        let side = side_number(side);
        self.lines
            .push(format!("play,{inning},{side},{batter},??,,{event}"));
    }
}
