//! The buttons. Each carries all that it means in its id, so that nothing is stored for it and it outlives a restart.

use std::fmt;

use entity::id::{DraftId, GameId, OfferId, TeamId, TemplateId};

use super::{Asker, claims, drafting, playing, trading};
use crate::{
    Result,
    games::DecisionId,
    platform::discord::{Button, Emphasis, Readers, RichText},
};

/// What a press asks for. Whoever presses is checked as if they had asked by the API.
#[derive(Clone, Copy)]
pub(super) enum Press {
    /// The option is named by its place in the decision's list, since its own id may be too long.
    Decide {
        decision: DecisionId,
        option: usize,
    },
    ShowGame(GameId),
    PlayGame(GameId),
    DeclineGame(GameId),
    ShowOffer(OfferId),
    AcceptOffer {
        offer: OfferId,
        version: i32,
    },
    DeclineOffer {
        offer: OfferId,
        version: i32,
    },
    Pick {
        draft: DraftId,
        number: i32,
        template: TemplateId,
    },
    Unqueue {
        team: TeamId,
        template: TemplateId,
    },
    /// A player may be claimed twice with different drops, so the rank says which.
    Unclaim {
        team: TeamId,
        template: TemplateId,
        rank: i32,
    },
}

/// Messages that are in Discord already hold these ids, so a form may be added but never changed.
impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decide { decision, option } => write!(f, "decide/{decision}/{option}"),
            Self::ShowGame(game) => write!(f, "game/{game}"),
            Self::PlayGame(game) => write!(f, "play/{game}"),
            Self::DeclineGame(game) => write!(f, "decline/{game}"),
            Self::ShowOffer(offer) => write!(f, "offer/{offer}"),
            Self::AcceptOffer { offer, version } => write!(f, "trade/{offer}/{version}"),
            Self::DeclineOffer { offer, version } => write!(f, "no-trade/{offer}/{version}"),
            Self::Pick {
                draft,
                number,
                template,
            } => write!(f, "pick/{draft}/{number}/{template}"),
            Self::Unqueue { team, template } => write!(f, "unqueue/{team}/{template}"),
            Self::Unclaim {
                team,
                template,
                rank,
            } => write!(f, "unclaim/{team}/{template}/{rank}"),
        }
    }
}

impl Press {
    pub fn parse(id: &str) -> Option<Self> {
        Some(match id.split('/').collect::<Vec<_>>()[..] {
            ["decide", decision, option] => Self::Decide {
                decision: decision.parse().ok()?,
                option: option.parse().ok()?,
            },
            ["game", game] => Self::ShowGame(game.parse().ok()?),
            ["play", game] => Self::PlayGame(game.parse().ok()?),
            ["decline", game] => Self::DeclineGame(game.parse().ok()?),
            ["offer", offer] => Self::ShowOffer(offer.parse().ok()?),
            ["trade", offer, version] => Self::AcceptOffer {
                offer: offer.parse().ok()?,
                version: version.parse().ok()?,
            },
            ["no-trade", offer, version] => Self::DeclineOffer {
                offer: offer.parse().ok()?,
                version: version.parse().ok()?,
            },
            ["pick", draft, number, template] => Self::Pick {
                draft: draft.parse().ok()?,
                number: number.parse().ok()?,
                template: template.parse().ok()?,
            },
            ["unqueue", team, template] => Self::Unqueue {
                team: team.parse().ok()?,
                template: template.parse().ok()?,
            },
            ["unclaim", team, template, rank] => Self::Unclaim {
                team: team.parse().ok()?,
                template: template.parse().ok()?,
                rank: rank.parse().ok()?,
            },
            _ => return None,
        })
    }

    pub fn button(self, label: impl Into<String>, emphasis: Emphasis) -> Button {
        Button {
            id: self.to_string(),
            label: label.into(),
            emphasis,
        }
    }

    /// Gives what is to take the place of the button's message, which `readers` can see.
    pub async fn run(self, asker: &Asker<'_>, readers: Readers) -> Result<RichText> {
        match self {
            Self::Decide { decision, option } => {
                Box::pin(playing::decide(asker, decision, option, readers)).await
            }
            Self::ShowGame(game) => playing::show(asker, game, readers).await,
            Self::PlayGame(game) => Box::pin(playing::start(asker, game, readers)).await,
            Self::DeclineGame(game) => Box::pin(playing::decline(asker, game, readers)).await,
            Self::ShowOffer(offer) => trading::show(asker, offer).await,
            Self::AcceptOffer { offer, version } => {
                Box::pin(trading::accept(asker, offer, version)).await
            }
            Self::DeclineOffer { offer, version } => {
                Box::pin(trading::decline(asker, offer, version)).await
            }
            Self::Pick {
                draft,
                number,
                template,
            } => Box::pin(drafting::pick_by_button(asker, draft, number, template)).await,
            Self::Unqueue { team, template } => {
                Box::pin(drafting::unqueue(asker, team, template)).await
            }
            Self::Unclaim {
                team,
                template,
                rank,
            } => Box::pin(claims::withdraw(asker, team, template, rank)).await,
        }
    }
}
