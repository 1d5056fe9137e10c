//! The scouting data, ratings and probabilities that a league's own service gives with a player.

use domain::card::ScoutingEntry;
use entity::{
    id::TemplateId,
    scouting_report::{Column, Entity, Entries, Model},
};
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter};

use crate::{App, Result};

/// Replaces the reports of these templates. The caller holds the lock of their set.
pub(crate) async fn store(
    txn: &DatabaseTransaction,
    reports: Vec<(TemplateId, Vec<ScoutingEntry>)>,
) -> Result<()> {
    Entity::delete_many()
        .filter(Column::TemplateId.eq_any(reports.iter().map(|&(template, _)| template)))
        .exec(txn)
        .await?;
    let rows = reports
        .into_iter()
        .filter(|(_, entries)| !entries.is_empty())
        .map(|(template_id, entries)| Model {
            template_id,
            entries: Entries(entries),
        });
    let rows: Vec<_> = rows.map(IntoActiveModel::into_active_model).collect();
    if !rows.is_empty() {
        Entity::insert_many(rows)
            .exec_without_returning(txn)
            .await?;
    }
    Ok(())
}

/// The reports of those of these templates that have one.
pub async fn of_templates(app: &App, templates: &[TemplateId]) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::TemplateId.eq_any(templates.iter().copied()))
        .all(&app.db)
        .await?)
}
