//! A card's real season, to set beside its line in a league.

use async_graphql::SimpleObject;
use domain::almanac::Batted;

/// What a hitter did in a real season, or what batters did against a pitcher.
#[derive(SimpleObject)]
pub(super) struct RealSeason {
    /// PA, without sacrifice bunts.
    plate_appearances: u64,
    /// AB.
    at_bats: u32,
    /// H.
    hits: u32,
    /// BB and HBP together.
    walks: u32,
    /// AVG.
    average: f64,
    /// OBP.
    on_base: f64,
    /// SLG. A pitcher's is an estimate, since the doubles and triples off him were not recorded.
    slugging: f64,
}

impl From<Batted> for RealSeason {
    fn from(line: Batted) -> Self {
        let rates = line.slash_line();
        Self {
            plate_appearances: line.turns() as u64,
            at_bats: line.at_bats,
            hits: line.hits,
            walks: line.walks,
            average: rates.avg,
            on_base: rates.obp,
            slugging: rates.slg,
        }
    }
}
