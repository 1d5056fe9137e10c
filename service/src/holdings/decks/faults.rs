//! A deck's faults, in the terms of the input that made it.

use domain::deck::{DeckFault, DeckPart, DeckReport, DeckWarning};
use entity::id::CardId;

use crate::{Code, UserError};

/// What a check of a deck has found. The deck is valid if there are no errors.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub points: u32,
    pub errors: Vec<UserError>,
    pub warnings: Vec<DeckWarning>,
}

impl From<DeckReport<CardId>> for Verdict {
    fn from(report: DeckReport<CardId>) -> Self {
        Self {
            points: report.points,
            errors: report.faults.iter().map(user_error).collect(),
            warnings: report.warnings,
        }
    }
}

pub(super) fn user_error(fault: &DeckFault<CardId>) -> UserError {
    let code = match fault {
        DeckFault::CardNotFound { .. } => Code::CardNotFound,
        DeckFault::CardNotOwned { .. } => Code::CardNotOwned,
        DeckFault::DuplicateCard { .. } | DeckFault::DuplicateInLineup { .. } => {
            Code::DuplicateCards
        }
        DeckFault::TooRare { .. } => Code::CardTooRare,
        DeckFault::PointsExceeded { .. } => Code::PointsExceeded,
        DeckFault::TooManyCards { .. } => Code::TooManyCards,
        DeckFault::InsufficientPitchers { .. } => Code::InsufficientPitchers,
        DeckFault::InsufficientStarters { .. } => Code::InsufficientStarters,
        DeckFault::InsufficientHitters { .. } => Code::InsufficientHitters,
        DeckFault::InvalidLineupSize { .. } => Code::InvalidLineupSize,
        DeckFault::LineupCardNotInDeck { .. } => Code::CardNotInDeck,
        DeckFault::PitcherInLineup { .. } => Code::PitcherInLineup,
        DeckFault::InvalidPosition { .. } | DeckFault::PositionTaken { .. } => {
            Code::InvalidPosition
        }
        DeckFault::InvalidStartingPitcher | DeckFault::StartingPitcherNotBatting => {
            Code::InvalidStartingPitcher
        }
    };
    let field = match fault.part() {
        DeckPart::Cards => "cardIds".into(),
        DeckPart::Card(index) => format!("cardIds.{index}"),
        DeckPart::Lineup => "lineup".into(),
        DeckPart::LineupEntry(index) => format!("lineup.{index}"),
        DeckPart::StartingPitcher => "startingPitcherId".into(),
    };
    UserError {
        card: fault.card(),
        valid_positions: fault.valid_positions().map(<[_]>::to_vec),
        ..code.at(&field, fault)
    }
}
