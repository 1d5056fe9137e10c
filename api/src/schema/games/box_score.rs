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
        Self {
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
    /// ER, which is all but the extra-innings runner's.
    earned_runs: u16,
    /// BB, with intentional walks.
    walks: u16,
    /// SO.
    strikeouts: u16,
    /// HR.
    home_runs: u16,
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
            credit: line.credit.map(Into::into),
        }
    }
}
