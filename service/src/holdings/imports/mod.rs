//! What the imports of cards and of leagues share: a plan, the choices that correct it, and taking
//! turns.

mod choices;
mod plan;
mod turns;

pub use choices::{Choice, Corrections};
pub(crate) use choices::{choices_for, remember_choices};
pub use plan::{Change, ChangeKind, Plan};
pub(crate) use turns::Imports;
pub use turns::{Upload, begin_upload};
