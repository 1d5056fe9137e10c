//! A game's box score.

use async_graphql::SimpleObject;
use domain::{
    game::{BattingSlot, Event, Side},
    scoring,
};

use super::{
    enums::PitchingCredit,
    play::Role,
    player::{GamePlayer, Players},
};
use crate::schema::list::List;

/// The official scoring of a game.
#[derive(SimpleObject)]
pub(super) struct BoxScore {
    /// The home side's half.
    home: TeamBoxScore,
    /// The visitors' half.
    away: TeamBoxScore,
}

impl BoxScore {
    pub fn new<'a>(players: &Players, events: impl Iterator<Item = &'a Event>) -> Self {
        let score = scoring::BoxScore::new(players.setup(), events);
        Self {
            home: TeamBoxScore::new(players, &score, Side::Home),
            away: TeamBoxScore::new(players, &score, Side::Away),
        }
    }
}

/// One side's lines. The feats are its pitchers', and false unless the game was played to its end.
#[derive(SimpleObject)]
struct TeamBoxScore {
    /// By batting slot, and within one in order of appearance.
    batting: List<BattingLine>,
    /// In order of appearance.
    pitching: List<PitchingLine>,
    /// The men who had a chance in the field. Empty if the game names no fielders.
    fielding: List<FieldingLine>,
    /// E.
    errors: u16,
    /// ER against the side as a whole. Its pitchers' can add up to more, since a reliever gets no benefit of earlier errors.
    earned_runs_allowed: u16,
    /// LOB.
    left_on_base: u16,
    /// The other side did not score.
    is_shutout: bool,
    /// The other side had no hit.
    is_no_hitter: bool,
    /// No batter of the other side reached base.
    is_perfect_game: bool,
}

impl TeamBoxScore {
    fn new(players: &Players, score: &scoring::BoxScore, side: Side) -> Self {
        let team = &score.teams[side];
        let batting = team.batting.iter();
        let batting = batting.map(|(slot, line)| BattingLine::new(players.get(side, *slot), line));
        let pitching = team.pitching.iter();
        let pitching =
            pitching.map(|(slot, line)| PitchingLine::new(players.get(side, *slot), line));
        let fielding = team.fielding.iter();
        let fielding =
            fielding.map(|(slot, line)| FieldingLine::new(players.get(side, *slot), line));
        Self {
            fielding: fielding.collect(),
            errors: team.errors(),
            earned_runs_allowed: team.earned_runs_allowed,
            batting: batting.collect(),
            pitching: pitching.collect(),
            left_on_base: team.left_on_base,
            is_shutout: team.is_shutout,
            is_no_hitter: team.is_no_hitter,
            is_perfect_game: team.is_perfect_game,
        }
    }
}

/// One man's batting and running.
#[derive(SimpleObject)]
struct BattingLine {
    /// The man.
    player: GamePlayer,
    /// Where he batted, from 1 to 9.
    batting_slot: u8,
    /// What he did in the game, in order.
    roles: List<Role>,
    /// AB.
    at_bats: u16,
    /// PA.
    plate_appearances: u16,
    /// R.
    runs: u16,
    /// H.
    hits: u16,
    /// 2B.
    doubles: u16,
    /// 3B.
    triples: u16,
    /// HR.
    home_runs: u16,
    /// RBI.
    runs_batted_in: u16,
    /// BB, with intentional walks.
    walks: u16,
    /// IBB.
    intentional_walks: u16,
    /// SO.
    strikeouts: u16,
    /// SH.
    sacrifice_hits: u16,
    /// SF.
    sacrifice_flies: u16,
    /// SB.
    stolen_bases: u16,
    /// CS.
    caught_stealing: u16,
    /// GIDP.
    double_plays: u16,
    /// HBP.
    hit_by_pitch: u16,
    /// Times that he reached on an error, each of which is an at-bat.
    reached_on_error: u16,
    /// Times that he reached on catcher's interference.
    reached_on_interference: u16,
}

impl BattingLine {
    fn new(player: GamePlayer, line: &scoring::BattingLine) -> Self {
        Self {
            player,
            batting_slot: line.slot.map_or(0, BattingSlot::number),
            roles: line.roles.iter().copied().map(Into::into).collect(),
            at_bats: line.at_bats(),
            plate_appearances: line.plate_appearances,
            runs: line.runs,
            hits: line.hits,
            doubles: line.doubles,
            triples: line.triples,
            home_runs: line.home_runs,
            runs_batted_in: line.runs_batted_in,
            walks: line.walks,
            intentional_walks: line.intentional_walks,
            strikeouts: line.strikeouts,
            sacrifice_hits: line.sacrifice_hits,
            sacrifice_flies: line.sacrifice_flies,
            stolen_bases: line.stolen_bases,
            caught_stealing: line.caught_stealing,
            double_plays: line.double_plays,
            hit_by_pitch: line.hit_by_pitch,
            reached_on_error: line.reached_on_error,
            reached_on_interference: line.reached_on_interference,
        }
    }
}

/// One man's pitching.
#[derive(SimpleObject)]
struct PitchingLine {
    /// The man.
    player: GamePlayer,
    /// Outs made while he pitched; three are an inning.
    outs: u16,
    /// BF.
    batters_faced: u16,
    /// H.
    hits: u16,
    /// R, charged to the pitcher who put the runner on.
    runs: u16,
    /// ER: the runs that would have scored without errors, passed balls or the extra-innings runner.
    earned_runs: u16,
    /// BB, with intentional walks.
    walks: u16,
    /// SO.
    strikeouts: u16,
    /// HR.
    home_runs: u16,
    /// HBP.
    hit_batters: u16,
    /// WP.
    wild_pitches: u16,
    /// BK.
    balks: u16,
    /// His win, loss or save, if he has one. A conceded game gives none.
    credit: Option<PitchingCredit>,
}

impl PitchingLine {
    fn new(player: GamePlayer, line: &scoring::PitchingLine) -> Self {
        Self {
            player,
            outs: line.outs,
            batters_faced: line.batters_faced,
            hits: line.hits,
            runs: line.runs,
            earned_runs: line.earned_runs,
            walks: line.walks,
            strikeouts: line.strikeouts,
            home_runs: line.home_runs,
            hit_batters: line.hit_batters,
            wild_pitches: line.wild_pitches,
            balks: line.balks,
            credit: line.credit.map(Into::into),
        }
    }
}

/// One man's fielding, at all his positions together.
#[derive(SimpleObject)]
struct FieldingLine {
    /// The man.
    player: GamePlayer,
    /// PO.
    putouts: u16,
    /// A.
    assists: u16,
    /// E.
    errors: u16,
    /// DP in which he had a putout or an assist.
    double_plays: u16,
    /// PB.
    passed_balls: u16,
}

impl FieldingLine {
    fn new(player: GamePlayer, line: &scoring::FieldingLine) -> Self {
        Self {
            player,
            putouts: line.putouts,
            assists: line.assists,
            errors: line.errors,
            double_plays: line.double_plays,
            passed_balls: line.passed_balls,
        }
    }
}
