//! What the players on cards did in their real season.

use std::collections::BTreeMap;

use domain::almanac::Batted;
use entity::{
    id::{CardSetId, TemplateId},
    real_line::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, PaginatorTrait, QueryFilter,
};

use crate::{
    App, Result,
    platform::sql::{self, statement},
};

/// Stores the lines of those keys that the set has a card for.
pub(crate) async fn store(
    db: &impl ConnectionTrait,
    set: CardSetId,
    lines: &BTreeMap<String, Batted>,
) -> Result<()> {
    const STORE: &str = "INSERT INTO real_lines (set_id, key, at_bats, hits, total_bases, walks, sacrifice_flies)
        SELECT set_id, card_templates.key, ab, h, tb, bb, sf
        FROM card_templates JOIN jsonb_each($2) AS given USING (key),
            jsonb_to_record(value) AS line (ab bigint, h bigint, tb bigint, bb bigint, sf bigint)
        WHERE set_id = $1 ORDER BY key
        ON CONFLICT (set_id, key) DO UPDATE SET at_bats = excluded.at_bats, hits = excluded.hits,
            total_bases = excluded.total_bases, walks = excluded.walks, sacrifice_flies = excluded.sacrifice_flies";

    // Postgres refuses text that holds a NUL, and no card has such a key.
    let lines: BTreeMap<_, _> = lines
        .iter()
        .filter(|(key, _)| !key.contains('\0'))
        .collect();
    sql::execute(db, STORE, [set.into(), serde_json::to_value(lines)?.into()]).await?;
    Ok(())
}

pub(crate) async fn exist_for(db: &impl ConnectionTrait, set: CardSetId) -> Result<bool> {
    Ok(Entity::find()
        .filter(Column::SetId.eq(set))
        .count(db)
        .await?
        > 0)
}

/// The real lines of these templates. Only a generated set has any.
pub async fn of_templates(
    app: &App,
    templates: &[TemplateId],
) -> Result<Vec<(TemplateId, Batted)>> {
    let query = "SELECT id, real_lines.* FROM card_templates JOIN real_lines USING (set_id, key) WHERE id = ANY ($1)";
    let ids: Vec<_> = templates.iter().map(|template| template.0).collect();
    let mut lines = Vec::new();
    for row in app.db.query_all_raw(statement(query, [ids.into()])).await? {
        let line = Model::from_query_result(&row, "")?;
        let batted = Batted {
            at_bats: line.at_bats as u32,
            hits: line.hits as u32,
            total_bases: line.total_bases as u32,
            walks: line.walks as u32,
            sacrifice_flies: line.sacrifice_flies as u32,
        };
        lines.push((row.try_get("", "id")?, batted));
    }
    Ok(lines)
}
