//! Counts what is on sale without reading every listing. A trigger keeps `listing_counts` in step with them.

use entity::{
    card_template,
    id::LeagueId,
    listing::{Column, Entity, Status},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait,
    sea_query::{Expr, ExprTrait, Func, Query, SelectStatement},
};

use crate::{App, Error, Result, holdings::cards::Filter};

/// Leaves one row for each kind of card that is on sale.
const FOLD: &str = "
    WITH folded AS (
        DELETE FROM listing_counts WHERE (league_id, template_id, rarity) IN (
            SELECT league_id, template_id, rarity FROM listing_counts
            GROUP BY league_id, template_id, rarity HAVING count(*) > 1)
        RETURNING *
    )
    INSERT INTO listing_counts (league_id, template_id, rarity, change)
    SELECT league_id, template_id, rarity, sum(change) FROM folded
    GROUP BY league_id, template_id, rarity HAVING sum(change) <> 0";

/// How many listings of such cards can be bought now, at any price.
pub(super) async fn on_sale(app: &App, league: LeagueId, cards: &Filter) -> Result<u64> {
    let active = matching("listing_counts", league, cards)?
        .expr(Expr::cust("coalesce(sum(change), 0)"))
        .take();
    let run_out = matching("listings", league, cards)?
        .expr(Func::count(Expr::val(1)))
        .cond_where(Column::Status.eq(Status::Active))
        .cond_where(Column::ExpiresAt.lte(app.clock.now()))
        .take();
    let difference = Query::select().expr(Expr::from(active).sub(run_out)).take();
    let row = app.db.query_one(&difference).await?;
    let row = row.ok_or_else(|| Error::missing("the count of the market"))?;
    let count: i64 = row.try_get_by_index(0)?;
    Ok(count.try_into().unwrap_or_default())
}

/// The rows of `table` that are of this league and of such cards. It selects nothing yet.
fn matching(table: &'static str, league: LeagueId, cards: &Filter) -> Result<SelectStatement> {
    let template_id = (card_template::Entity, card_template::Column::Id);
    let is_its_template = Column::TemplateId.into_expr().equals(template_id);
    // Either table goes by the name of the listings', which is where the filter looks for a rarity.
    Ok(Query::select()
        .from_as(table, Entity)
        .left_join(card_template::Entity, is_its_template)
        .cond_where(Column::LeagueId.eq(league))
        .cond_where(cards.condition(Column::Rarity)?)
        .take())
}

/// Folds the counts together, so that a count reads few rows however busy the market has been.
pub(crate) async fn fold_counts(app: &App) -> Result<()> {
    app.db.execute_unprepared(FOLD).await?;
    Ok(())
}
