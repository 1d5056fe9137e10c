//! A trade as the whole league reads of it. It names the players and picks, and never the coins.

use entity::news::{Kind, Model};

use super::exchange::LockedOffer;
use crate::{
    Result,
    holdings::{cards, news},
    platform::text,
};

impl LockedOffer {
    pub(super) async fn make_news(&self) -> Result<()> {
        let mut sentences = Vec::new();
        let mut best = None;
        for side in self.sides() {
            let mut cards = cards::many(&self.txn, side.goods.cards.iter().copied()).await?;
            cards.sort_by_key(|card| std::cmp::Reverse(card.template.points));
            let mut goods: Vec<_> = cards.iter().map(|card| card.name().to_owned()).collect();
            if !side.goods.picks.is_empty() {
                goods.push(text::counted(side.goods.picks.len() as u32, "draft pick"));
            }
            if !goods.is_empty() {
                sentences.push(format!(
                    "{} got {}",
                    self.team_name(side.taker),
                    text::few_names(&goods)
                ));
            }
            let dearest = cards.into_iter().next().map(|card| (card, side.taker));
            best = best
                .into_iter()
                .chain(dearest)
                .max_by_key(|(card, _)| card.template.points);
        }

        let headline = match &best {
            Some((card, taker)) => {
                format!("{} is traded to {}", card.name(), self.team_name(*taker))
            }
            None => format!("A trade of picks between {}", self.team_names()),
        };
        let text = format!("{}.", sentences.join(", and ").trim_end_matches('.'));
        self.tell_listeners(&text).await?;
        let item = Model {
            team_id: Some(self.offer.from_team_id),
            other_team_id: Some(self.offer.to_team_id),
            card_id: best.map(|(card, _)| card.row.id),
            ..news::item(self.league.id, Kind::Trade, headline, text, self.now)
        };
        news::publish(&self.txn, vec![item]).await
    }
}
