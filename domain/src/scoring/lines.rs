//! One side's box score, and each man's line in it.

use super::{Credit, FieldingLine};
use crate::{
    card::Position,
    game::{BattingSlot, Lineup, RosterSlot, Situation, Spot, Substitution, SubstitutionRole},
};

/// One side's half of a box score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamBox {
    /// The batters by batting slot, and within one in order of appearance.
    pub batting: Vec<(RosterSlot, BattingLine)>,
    /// The pitchers in order of appearance.
    pub pitching: Vec<(RosterSlot, PitchingLine)>,
    /// The men who had a chance in the field, in order of their first.
    pub fielding: Vec<(RosterSlot, FieldingLine)>,
    /// The earned runs against the side as a whole. Its pitchers' own can add up to more.
    pub earned_runs_allowed: u16,
    pub left_on_base: u16,
    /// Whether this side's pitchers allowed no run. Only a game played to its end has this or the
    /// next two.
    pub is_shutout: bool,
    /// Whether they allowed no hit.
    pub is_no_hitter: bool,
    /// Whether they let no batter reach base.
    pub is_perfect_game: bool,
    /// How many of this side's own batters reached base.
    pub(super) batters_reached: u16,
    /// The runs from before the game was carried over, which are on no man's line.
    pub(super) earlier_runs: u16,
    /// The hits from before the game was carried over.
    pub(super) earlier_hits: u16,
    /// Who is in the batting order now, and where he plays.
    pub(super) order: Vec<Spot>,
}

/// What one man did at bat and on the bases in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BattingLine {
    /// His place in the order.
    pub slot: Option<BattingSlot>,
    /// Each job that he had, in order: pinch hitter and then left field, for example.
    pub roles: Vec<SubstitutionRole>,
    pub plate_appearances: u16,
    pub runs: u16,
    pub hits: u16,
    pub doubles: u16,
    pub triples: u16,
    pub home_runs: u16,
    pub runs_batted_in: u16,
    /// His walks, with the intentional ones.
    pub walks: u16,
    pub intentional_walks: u16,
    pub strikeouts: u16,
    pub sacrifice_hits: u16,
    pub sacrifice_flies: u16,
    pub stolen_bases: u16,
    pub caught_stealing: u16,
    /// The double plays that he grounded into.
    pub double_plays: u16,
    pub hit_by_pitch: u16,
    pub reached_on_error: u16,
    pub reached_on_interference: u16,
}

impl BattingLine {
    pub fn at_bats(&self) -> u16 {
        let awards = self.walks + self.hit_by_pitch + self.reached_on_interference;
        self.plate_appearances - awards - self.sacrifice_hits - self.sacrifice_flies
    }
}

/// What one man did on the mound in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PitchingLine {
    pub outs: u16,
    pub batters_faced: u16,
    pub hits: u16,
    pub runs: u16,
    pub earned_runs: u16,
    pub walks: u16,
    pub strikeouts: u16,
    pub home_runs: u16,
    pub hit_batters: u16,
    pub wild_pitches: u16,
    pub balks: u16,
    pub credit: Option<Credit>,
    /// How things stood before his first play.
    pub(super) entered: Option<Situation>,
}

impl TeamBox {
    pub(super) fn new(lineup: &Lineup) -> Self {
        let mut team = Self {
            order: lineup.order.into(),
            ..Self::default()
        };
        team.pitcher(lineup.pitcher);
        for (slot, spot) in lineup.spots() {
            team.substitute(&Substitution {
                player: spot.player,
                replaces: None,
                slot: Some(slot),
                role: SubstitutionRole::Fielder(spot.position),
            });
        }
        team
    }

    /// The runs that the side scored.
    pub fn runs(&self) -> u16 {
        self.earlier_runs + self.batting.iter().map(|(_, line)| line.runs).sum::<u16>()
    }

    /// The hits that the side made.
    pub fn hits(&self) -> u16 {
        self.earlier_hits + self.batting.iter().map(|(_, line)| line.hits).sum::<u16>()
    }

    /// The home runs that the side hit.
    pub fn home_runs(&self) -> u16 {
        self.batting.iter().map(|(_, line)| line.home_runs).sum()
    }

    /// The batters whom the side's pitchers struck out.
    pub fn strikeouts_thrown(&self) -> u16 {
        self.pitching.iter().map(|(_, line)| line.strikeouts).sum()
    }

    /// Gives a man who comes in or moves the lines that he needs.
    pub(super) fn substitute(&mut self, substitution: &Substitution) {
        if substitution.role == SubstitutionRole::Fielder(Position::Pitcher) {
            self.pitcher(substitution.player);
        }
        if let Some(slot) = substitution.slot {
            // A pinch hitter or runner holds the position of the man whom he replaces.
            let spot = &mut self.order[slot.index()];
            spot.player = substitution.player;
            if let SubstitutionRole::Fielder(position) = substitution.role {
                spot.position = position;
            }
            let line = self.batter(substitution.player);
            line.slot = substitution.slot;
            line.roles.push(substitution.role);
            self.batting.sort_by_key(|(_, line)| line.slot);
        }
    }

    pub(super) fn batter(&mut self, player: RosterSlot) -> &mut BattingLine {
        line_of(&mut self.batting, player)
    }

    pub(super) fn pitcher(&mut self, player: RosterSlot) -> &mut PitchingLine {
        line_of(&mut self.pitching, player)
    }
}

/// The line of `player`, which is added at the end if he has none yet.
pub(super) fn line_of<Line: Default>(
    lines: &mut Vec<(RosterSlot, Line)>,
    player: RosterSlot,
) -> &mut Line {
    let index = match lines.iter().position(|&(other, _)| other == player) {
        Some(index) => index,
        None => {
            lines.push((player, Line::default()));
            lines.len() - 1
        }
    };
    &mut lines[index].1
}
