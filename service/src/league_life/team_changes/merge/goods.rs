//! Moves what a merged team owns. The logs must then show an import that the team that stays was given what the other was.

use std::collections::HashSet;

use chrono::{DateTime, Utc};
use entity::{
    card::Origin,
    card_template, card_transfer, deck, feat_week, gauntlet,
    id::{CardId, TemplateId},
    ledger_transfer, pack,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, QueryOrder,
};

use super::Merge;
use crate::{
    Code, Error, Result,
    holdings::{
        cards::{self, NewCard},
        decks::{self, MOST_DECKS},
        ledger::{self, Party, Transfer},
    },
    league_life::{
        gauntlets,
        team_changes::imported_goods::{self, ImportedCard},
    },
};

impl Merge {
    pub(super) async fn move_goods(
        &self,
        txn: &DatabaseTransaction,
        now: DateTime<Utc>,
    ) -> Result<()> {
        // A deck is judged while its team still has its cards.
        self.move_decks(txn, now).await?;
        self.move_cards(txn, now).await?;
        self.move_coins(txn, now).await?;
        self.move_packs(txn).await?;
        self.move_gauntlets(txn).await?;
        self.move_feats(txn).await
    }

    async fn move_decks(&self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        let of_team = |team| {
            let decks = deck::Entity::find().filter(deck::Column::TeamId.eq(team));
            decks.order_by_asc(deck::Column::Id).all(txn)
        };
        let moved = of_team(self.goes.id).await?;
        let own = of_team(self.stays.id).await?;
        if (moved.len() + own.len()) as u64 > MOST_DECKS {
            let message = format!(
                "{} and {} have more than the {MOST_DECKS} decks that one team may keep.",
                self.goes.name, self.stays.name
            );
            return Err(Code::LimitReached.at("intoTeamId", message).into());
        }
        // A team plays the deck that it changed last, which should be a roster rather than a starter deck that nobody chose.
        let has_only_a_starter_deck = !self.stays.is_brought_over
            && own
                .iter()
                .all(|deck| deck.updated_at == self.stays.created_at);
        let usual = decks::usual(txn, self.goes.id).await?;
        let to_play = match usual {
            Some(deck) if has_only_a_starter_deck && self.goes.is_brought_over => Some(deck.row.id),
            _ => None,
        };

        let mut names: HashSet<_> = own.into_iter().map(|deck| deck.name).collect();
        for mut deck in moved {
            deck.team_id = self.stays.id;
            deck.name = unused_name(&deck.name, &names);
            if to_play == Some(deck.id) {
                deck.updated_at = now;
            }
            names.insert(deck.name.clone());
            deck.into_active_model().reset_all().update(txn).await?;
        }
        Ok(())
    }

    async fn move_cards(&self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        use card_transfer::Reason;

        let goes = self.goes.id;
        let stays = self.stays.id;
        let imported = imported_goods::cards(txn, goes).await?;
        let held_by = |team| {
            let held = imported.iter().filter(|card| card.holder == Some(team));
            held.map(|card| card.id).collect::<Vec<_>>()
        };
        // Those that were moved over by hand go back first, so that they too arrive as imported.
        let moved_by_hand = held_by(stays);
        cards::hand_over_many(txn, &moved_by_hand, stays, Some(goes), Reason::Merge, now).await?;
        let as_imported = [held_by(goes), moved_by_hand].concat();
        cards::hand_over_many(txn, &as_imported, goes, Some(stays), Reason::Import, now).await?;

        let rest: Vec<_> = cards::of_team(txn, goes)
            .await?
            .iter()
            .map(|card| card.row.id)
            .collect();
        cards::hand_over_many(txn, &rest, goes, Some(stays), Reason::Merge, now).await?;

        let is_gone =
            |card: &&ImportedCard| card.holder != Some(goes) && card.holder != Some(stays);
        for card in imported.iter().filter(is_gone) {
            self.record_as_given(txn, card.template_id, now).await?;
        }
        Ok(())
    }

    /// The log of a card that was sold or used up cannot be added to, so a copy that is used up at once stands for it.
    async fn record_as_given(
        &self,
        txn: &DatabaseTransaction,
        template: TemplateId,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let found = card_template::Entity::find_by_id(template).one(txn).await?;
        let found = found.ok_or_else(|| Error::internal(format!("{template} is missing")))?;
        let copy = CardId::generate();
        let team = self.stays.id;
        let copies = vec![NewCard::of(copy, found)];
        cards::issue(txn, team, Origin::Import, copies, now).await?;
        cards::hand_over(txn, &[copy], team, None, card_transfer::Reason::Merge, now).await
    }

    /// The whole balance moves. So much of it is booked as imported that the same sheet would then change nothing.
    async fn move_coins(&self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        use ledger_transfer::Reason;

        let balance = ledger::balance(txn, self.goes.id).await?;
        let to_book = self.coins_to_book_as_imported(txn).await?;
        let imported = to_book.clamp(0, balance);
        let goes = Party::Team(self.goes.id);
        let stays = Party::Team(self.stays.id);
        let mint = Party::Mint(self.stays.league_id);
        let post = |from, to, amount, reason| {
            let subject = Some(self.goes.id.to_string());
            let transfer = Transfer {
                from,
                to,
                amount,
                reason,
                subject,
            };
            transfer.post(txn, now)
        };
        post(goes, stays, imported, Reason::Import).await?;
        post(goes, stays, balance - imported, Reason::Merge).await?;

        // What the balance cannot cover is booked by a pair of transfers that cancel out.
        let uncovered = to_book - imported;
        let (paid_in_as, paid_out_as) = if uncovered > 0 {
            (Reason::Import, Reason::Merge)
        } else {
            (Reason::Merge, Reason::Import)
        };
        post(mint, stays, uncovered.saturating_abs(), paid_in_as).await?;
        post(stays, mint, uncovered.saturating_abs(), paid_out_as).await
    }

    /// This is negative if the sheet named fewer coins than the team that stays started with.
    async fn coins_to_book_as_imported(&self, txn: &DatabaseTransaction) -> Result<i32> {
        let inherited = imported_goods::coins(txn, self.goes.id).await?;
        let own = imported_goods::coins(txn, self.stays.id).await?;
        let difference = inherited.total() - own.total();
        let to_book = match (inherited.has_a_sheet_balance, own.has_a_sheet_balance) {
            (false, _) => 0,
            (true, false) => difference,
            (true, true) => difference.max(0),
        };
        i32::try_from(to_book).map_err(Error::internal)
    }

    async fn move_packs(&self, txn: &DatabaseTransaction) -> Result<()> {
        pack::Entity::update_many()
            .set(pack::ActiveModel {
                team_id: Set(self.stays.id),
                ..Default::default()
            })
            .filter(pack::Column::TeamId.eq(self.goes.id))
            .filter(pack::Column::OpenedAt.is_null())
            .exec(txn)
            .await?;
        Ok(())
    }

    /// Moves a run that has been paid for and has had no game yet.
    async fn move_gauntlets(&self, txn: &DatabaseTransaction) -> Result<()> {
        let is_under_way = gauntlet::Column::Status.is_in(gauntlets::UNDER_WAY);
        let of_either = gauntlet::Column::TeamId.is_in([self.goes.id, self.stays.id]);
        let runs = gauntlet::Entity::find()
            .filter(is_under_way.clone())
            .filter(of_either);
        if runs.count(txn).await? > 1 {
            let message = format!(
                "{} and {} are both in a gauntlet. One of them must retire from it first.",
                self.goes.name, self.stays.name
            );
            return Err(Code::GauntletUnderWay.at("intoTeamId", message).into());
        }
        gauntlet::Entity::update_many()
            .set(gauntlet::ActiveModel {
                team_id: Set(self.stays.id),
                ..Default::default()
            })
            .filter(gauntlet::Column::TeamId.eq(self.goes.id))
            .filter(is_under_way)
            .exec(txn)
            .await?;
        Ok(())
    }

    /// Moves the feats of the weeks that are still to be paid.
    async fn move_feats(&self, txn: &DatabaseTransaction) -> Result<()> {
        use feat_week::{Column, Entity};

        let of_team = |team| Entity::find().filter(Column::TeamId.eq(team));
        let unpaid = of_team(self.goes.id).filter(Column::Coins.is_null());
        for mut week in unpaid.all(txn).await? {
            let own = of_team(self.stays.id)
                .filter(Column::Monday.eq(week.monday))
                .one(txn)
                .await?;
            let Some(mut own) = own else {
                week.team_id = self.stays.id;
                week.into_active_model().reset_all().update(txn).await?;
                continue;
            };
            Entity::delete_by_id(week.id).exec(txn).await?;
            if own.coins.is_none() {
                for (own_day, day) in own.days.0.0.iter_mut().zip(&week.days.0.0) {
                    own_day.add(&day.done);
                }
                own.into_active_model().reset_all().update(txn).await?;
            }
        }
        Ok(())
    }
}

/// `name`, with a number if it is taken.
fn unused_name(name: &str, taken: &HashSet<String>) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while taken.contains(&candidate) {
        number += 1;
        let stem: String = name.chars().take(formats::text::LONGEST_NAME - 3).collect();
        candidate = format!("{stem} {number}");
    }
    candidate
}
