//! The choices that a person makes in a plan. A league's are kept for its next import.

use entity::{
    id::LeagueId,
    import_choices::{self, Answers, Column, ImportKind},
};
use formats::plan::Choices;
use sea_orm::{
    ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, sea_query::OnConflict,
};

use crate::{Code, Result, platform::text};

const MOST_CHOICES: usize = 5000;
const LONGEST_KEY_OR_ANSWER: usize = 2000;

/// What a person says of a plan that they have seen.
#[derive(Default)]
pub struct Corrections {
    pub choices: Vec<Choice>,
    /// The digest of the plan that they agreed to.
    pub expected_plan: Option<String>,
}

/// The answer to one of a plan's questions.
pub struct Choice {
    pub key: String,
    /// `None` forgets a remembered answer.
    pub answer: Option<String>,
}

/// The choices that are remembered, overruled by those that are given.
pub(crate) async fn choices_for(
    db: &impl ConnectionTrait,
    league: Option<LeagueId>,
    kind: ImportKind,
    corrections: &Corrections,
) -> Result<Choices> {
    if corrections.choices.len() > MOST_CHOICES {
        let message = format!("Give at most {MOST_CHOICES} choices.");
        return Err(Code::LimitReached.at("choices", message).into());
    }
    let mut choices = Choices::default();
    if let Some(league) = league {
        let stored = import_choices::Entity::find_by_id((league, kind))
            .one(db)
            .await?;
        choices.0 = stored.map(|row| row.answers.0).unwrap_or_default();
    }
    for choice in &corrections.choices {
        let key = text::plain("choices", &choice.key, LONGEST_KEY_OR_ANSWER)?;
        choices.0.remove(key);
    }
    // Old answers make room for new ones. Their questions are only asked again.
    while choices.0.len() + corrections.choices.len() > MOST_CHOICES {
        choices.0.pop_first();
    }
    for Choice { key, answer } in &corrections.choices {
        if let Some(answer) = answer {
            let answer = text::plain("choices", answer, LONGEST_KEY_OR_ANSWER)?;
            choices.0.insert(key.clone(), answer.to_owned());
        }
    }
    Ok(choices)
}

pub(crate) async fn remember_choices(
    txn: &DatabaseTransaction,
    league: LeagueId,
    kind: ImportKind,
    choices: Choices,
) -> Result<()> {
    let row = import_choices::Model {
        league_id: league,
        kind,
        answers: Answers(choices.0),
    };
    let replace = OnConflict::columns([Column::LeagueId, Column::Kind])
        .update_column(Column::Answers)
        .to_owned();
    import_choices::Entity::insert(row.into_active_model())
        .on_conflict(replace)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}
