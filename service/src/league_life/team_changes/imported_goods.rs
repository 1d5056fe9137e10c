//! What a league's sheets have given a team. An import reads that from the logs of cards and coins, so as to give nothing twice.

use entity::id::{CardId, TeamId, TemplateId};
use sea_orm::{ConnectionTrait, FromQueryResult};

use crate::{Result, platform::sql::statement};

#[derive(FromQueryResult)]
pub(super) struct ImportedCard {
    pub id: CardId,
    pub template_id: TemplateId,
    /// Who has it now. `None` if it has been used up.
    pub holder: Option<TeamId>,
}

/// The cards whose latest import gave them to the team.
pub(super) async fn cards(db: &impl ConnectionTrait, team: TeamId) -> Result<Vec<ImportedCard>> {
    let find = "SELECT cards.id, template_id, team_id AS holder
        FROM card_transfers AS given JOIN cards ON cards.id = card_id
        WHERE to_team_id = $1 AND reason = 'import' AND NOT EXISTS (
            SELECT FROM card_transfers WHERE card_id = given.card_id AND reason = 'import' AND id > given.id)
        ORDER BY cards.id";
    let cards = ImportedCard::find_by_statement(statement(find, [team.into()]));
    Ok(cards.all(db).await?)
}

#[derive(Clone, Copy, Default, FromQueryResult)]
pub(super) struct ImportedCoins {
    /// The coins that imports have given, less what they have taken back.
    pub from_sheets: i64,
    /// The starting coins, which an import counts towards the balance that a sheet names.
    pub at_founding: i64,
    pub has_a_sheet_balance: bool,
}

impl ImportedCoins {
    /// The balance that the last sheet named, or else the starting coins.
    pub fn total(self) -> i64 {
        self.from_sheets + self.at_founding
    }
}

pub(super) async fn coins(db: &impl ConnectionTrait, team: TeamId) -> Result<ImportedCoins> {
    let sum = "SELECT coalesce(sum(change) FILTER (WHERE reason = 'import'), 0) AS from_sheets,
            coalesce(sum(change) FILTER (WHERE reason = 'starting_coins'), 0) AS at_founding,
            coalesce(bool_or(reason = 'import'), false) AS has_a_sheet_balance
        FROM (
            SELECT reason, CASE account.id WHEN to_account_id THEN amount ELSE -amount END AS change
            FROM ledger_accounts AS account JOIN ledger_transfers ON account.id IN (from_account_id, to_account_id)
            WHERE team_id = $1
        ) AS changes";
    let coins = ImportedCoins::find_by_statement(statement(sum, [team.into()]))
        .one(db)
        .await?;
    Ok(coins.unwrap_or_default())
}
