//! Totals by split, and the form in which a line's splits are stored.
//!
//! Each count is one number: the count times 65536, plus the split's number times 256, plus the stat's place in its list.

use std::collections::HashMap;

use domain::scoring::{Split, SplitCount, Stat};
use sea_orm::{
    ConnectionTrait,
    sea_query::{Expr, Func, Query},
};
use uuid::Uuid;

use super::{Group, Scope, Stats, scope::Detail, totals::count};
use crate::{App, Result};

/// One subject's stats in each split that it has any in.
pub type Splits = HashMap<Split, Stats>;

pub(super) fn packed(counts: &[SplitCount]) -> Vec<i32> {
    let pack = |&SplitCount { split, stat, count }: &SplitCount| {
        (count.min(i16::MAX as u32) as i32) << 16 | (split as i32) << 8 | stat as i32
    };
    counts.iter().map(pack).collect()
}

/// Gives `None` for a split or a stat that only a later release knows.
fn unpacked(cell: u64) -> Option<(Split, Stat)> {
    let split = Split::all().find(|&split| split as u64 == cell >> 8)?;
    Some((split, Stat::all().nth(usize::from(cell as u8))?))
}

/// The splits of each of these subjects, in two statements. One that has not played is left out.
pub async fn splits(
    app: &App,
    group: Group,
    ids: &[Uuid],
    scope: &Scope,
) -> Result<HashMap<Uuid, Splits>> {
    let mut all = HashMap::<_, Splits>::new();

    let mut by_side = scope.sums_by_side(group)?;
    by_side.and_where(group.is_among(ids));
    for row in app.db.query_all(&by_side).await? {
        let (subject, stats) = Stats::read(&row)?;
        let split = if row.try_get("", "is_home")? {
            Split::Home
        } else {
            Split::Away
        };
        all.entry(subject).or_default().insert(split, stats);
    }

    let mut rows = scope.rows(group, Detail::Subjects)?;
    rows.expr_as(Expr::col(group.column()), "subject")
        .expr_as(Func::cust("unnest").arg(Expr::col("splits")), "packed")
        .and_where(group.is_among(ids));
    let mut cells = Query::select();
    cells
        .from_subquery(rows, "lines")
        .column("subject")
        .expr_as(Expr::cust("(packed & 65535)::bigint"), "cell")
        .expr_as(Expr::cust("sum((packed >> 16)::integer)"), "total")
        .group_by_columns(["subject", "cell"]);
    for row in app.db.query_all(&cells).await? {
        if let Some((split, stat)) = unpacked(count(&row, "cell")?) {
            let splits = all.entry(row.try_get("", "subject")?).or_default();
            splits.entry(split).or_default().totals[stat] = count(&row, "total")?;
        }
    }
    Ok(all)
}
