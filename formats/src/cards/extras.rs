//! Reads a row's icons and its ratings for misplays. A table needs none of them.

use domain::card::{
    ErrorRatings, HIGHEST_MISPLAY_RATING, Icons, MisplayRatings, Position, Ratings,
};

use super::{RowError, cell::whole_number, field::Field, row::CardRow};

impl CardRow<'_> {
    /// The icons in all of the row's columns of icons.
    ///
    /// A word that names none is passed over, since fans keep marks of their own there.
    pub fn icons(&self) -> Icons {
        let mut icons = Icons::default();
        let cells = self.filled(Field::Icons);
        let words =
            cells.flat_map(|cell| cell.text.split(|letter: char| !letter.is_alphanumeric()));
        for icon in words.filter_map(|word| word.parse().ok()) {
            icons.add(icon);
        }
        icons
    }

    pub fn misplays(&self, ratings: &Ratings) -> Result<MisplayRatings, RowError> {
        Ok(MisplayRatings {
            errors: self.error_ratings(ratings)?,
            hit_by_pitch: self.misplay_rating(Field::HitByPitch)?,
            wild_pitch: self.misplay_rating(Field::WildPitch)?,
            balk: self.misplay_rating(Field::Balk)?,
            passed_ball: self.misplay_rating(Field::PassedBall)?,
        })
    }

    fn misplay_rating(&self, field: Field) -> Result<Option<u8>, RowError> {
        let Some(cell) = self.agreed(&[field])?.filter(|cell| !cell.says_none()) else {
            return Ok(None);
        };
        let rating = whole_number(cell.text).filter(|&rating| rating <= HIGHEST_MISPLAY_RATING);
        rating
            .map(Some)
            .ok_or_else(|| cell.is_not("a rating from 0 to 20"))
    }

    /// A lone number rates every position that the row lists.
    fn error_ratings(&self, ratings: &Ratings) -> Result<ErrorRatings, RowError> {
        let mut errors = ErrorRatings::default();
        let Some(cell) = self.agreed(&[Field::ErrorRating])? else {
            return Ok(errors);
        };
        if cell.text.contains(char::is_alphabetic) && !cell.says_none() {
            let expected = "a rating from 0 to 20, or a list such as `SS 7, 2B 5`";
            return cell.text.parse().map_err(|_| cell.is_not(expected));
        }
        let Some(rating) = self.misplay_rating(Field::ErrorRating)? else {
            return Ok(errors);
        };
        match ratings {
            Ratings::Pitcher(_) => errors.set(Position::Pitcher, rating),
            Ratings::Hitter(hitter) => {
                for (position, _) in hitter.fielding.listed() {
                    errors.set(position, rating);
                }
            }
        }
        Ok(errors)
    }
}
