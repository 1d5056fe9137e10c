//! The d20, and dice that anyone can check once the seed is revealed.

use std::{fmt, str::FromStr};

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::game::DiePurpose;

const LONGEST_NONCE: usize = 64;

/// One face of a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Roll(u8);

/// A number outside 1 to 20, which cannot be a [`Roll`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a face of a d20")]
pub struct NotAFace(u8);

impl Roll {
    /// The number of faces on the die.
    pub const FACES: usize = 20;
    pub const LOWEST: Self = Self(1);
    pub const HIGHEST: Self = Self(20);

    /// The roll that a random byte gives. Bytes from 240 up give none, since they would favour the
    /// low faces.
    pub fn from_byte(byte: u8) -> Option<Self> {
        (byte < 240).then_some(Self(byte % 20 + 1))
    }

    /// Every face, the lowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=20).map(Self)
    }

    /// The number rolled, from 1 to 20.
    pub fn face(self) -> u8 {
        self.0
    }

    /// Reads this roll on a chart's faces.
    pub fn on<T: Copy>(self, faces: &[T; Self::FACES]) -> T {
        faces[usize::from(self.0 - 1)]
    }
}

impl TryFrom<u8> for Roll {
    type Error = NotAFace;

    fn try_from(face: u8) -> Result<Self, Self::Error> {
        if (1..=20).contains(&face) {
            Ok(Self(face))
        } else {
            Err(NotAFace(face))
        }
    }
}

/// Where a game's rolls come from.
pub trait Dice {
    /// Die number `index` of the game, counted from 0.
    fn roll(&mut self, index: u32) -> Roll;

    /// The same, for dice that need to know what the roll is for.
    fn roll_for(&mut self, index: u32, _purpose: DiePurpose) -> Roll {
        self.roll(index)
    }
}

/// Fast dice for simulations, drawn from any generator.
pub struct RandomDice<R>(pub R);

impl<R: rand::Rng> Dice for RandomDice<R> {
    fn roll(&mut self, _index: u32) -> Roll {
        Roll(rand::RngExt::random_range(&mut self.0, 1..=20))
    }
}

/// A game's secret. It has no `Display` or `Serialize`, so it cannot slip into a log or a reply.
#[derive(Clone, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    /// The hex SHA-256 that a game publishes when it is created.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// The seed in hex, to be published once the game is over.
    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl From<[u8; 32]> for Seed {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl FromStr for Seed {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// A side's own contribution to the dice, so that the server cannot pick a seed that it likes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Nonce(String);

/// Text that cannot be a [`Nonce`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("A nonce is up to 64 letters, digits, `_` or `-`.")]
pub struct BadNonce;

impl Nonce {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Nonce {
    type Error = BadNonce;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        if text.len() <= LONGEST_NONCE && text.bytes().all(allowed) {
            Ok(Self(text))
        } else {
            Err(BadNonce)
        }
    }
}

/// The dice of a real game: each roll follows from the seed, both nonces and its index.
#[derive(Clone, Debug)]
pub struct CheckableDice {
    pub seed: Seed,
    pub home_nonce: Nonce,
    pub away_nonce: Nonce,
}

impl CheckableDice {
    fn roll_at(&self, index: u32) -> Roll {
        let mut message =
            format!("{}:{}:{index}", self.home_nonce.0, self.away_nonce.0).into_bytes();
        loop {
            let mac = Hmac::<Sha256>::new_from_slice(&self.seed.0)
                .expect("HMAC takes a key of any length");
            let digest = mac.chain_update(&message).finalize().into_bytes();
            if let Some(roll) = digest.iter().copied().find_map(Roll::from_byte) {
                return roll;
            }
            // All 32 bytes were 240 or more: one chance in 2^128.
            message = digest.to_vec();
        }
    }

    /// Checks a game's published commitment, and its `(index, roll)` record, against these dice.
    pub fn verify(&self, commitment: &str, rolls: &[(u32, Roll)]) -> Result<(), DiceFault> {
        if !self.seed.commitment().eq_ignore_ascii_case(commitment) {
            return Err(DiceFault::Commitment);
        }
        for (expected, &(index, recorded)) in (0..).zip(rolls) {
            if index != expected {
                return Err(DiceFault::OutOfOrder {
                    expected,
                    found: index,
                });
            }
            let derived = self.roll_at(index);
            if derived != recorded {
                return Err(DiceFault::Roll {
                    index,
                    recorded: recorded.0,
                    derived: derived.0,
                });
            }
        }
        Ok(())
    }
}

impl Dice for CheckableDice {
    fn roll(&mut self, index: u32) -> Roll {
        self.roll_at(index)
    }
}

/// How a game's record differs from what its seed gives.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceFault {
    #[error("the seed does not match the commitment")]
    Commitment,
    #[error("die {expected} is missing: die {found} stands in its place")]
    OutOfOrder { expected: u32, found: u32 },
    #[error("die {index} is recorded as {recorded}, but the seed gives {derived}")]
    Roll {
        index: u32,
        recorded: u8,
        derived: u8,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    // These two were worked out with Python's hashlib and hmac.
    const COMMITMENT: &str = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd";
    const ROLLS: [u8; 24] = [
        3, 19, 17, 15, 8, 14, 1, 20, 1, 9, 5, 17, 3, 1, 19, 1, 4, 6, 9, 4, 2, 18, 14, 4,
    ];

    fn dice() -> CheckableDice {
        CheckableDice {
            seed: std::array::from_fn(|byte| byte as u8).into(),
            home_nonce: Nonce("home".into()),
            away_nonce: Nonce("away_1".into()),
        }
    }

    fn record() -> Vec<(u32, Roll)> {
        (0..).zip(ROLLS.map(Roll)).collect()
    }

    #[test]
    fn rolls_match_another_implementation() {
        assert_eq!(dice().verify(COMMITMENT, &record()), Ok(()));
    }

    #[test]
    fn tampering_is_found() {
        assert_eq!(
            dice().verify(&"0".repeat(64), &record()),
            Err(DiceFault::Commitment)
        );

        let mut changed = record();
        changed[3].1 = Roll(ROLLS[3] % 20 + 1);
        assert!(matches!(
            dice().verify(COMMITMENT, &changed),
            Err(DiceFault::Roll { index: 3, .. })
        ));

        let mut skipped = record();
        skipped.remove(5);
        assert_eq!(
            dice().verify(COMMITMENT, &skipped),
            Err(DiceFault::OutOfOrder {
                expected: 5,
                found: 6
            })
        );
    }

    #[test]
    fn every_face_has_as_many_bytes() {
        let rolls: Vec<_> = (0..=255).filter_map(Roll::from_byte).collect();
        assert!((1..=20).all(|face| rolls.iter().filter(|roll| roll.0 == face).count() == 12));
    }

    #[test]
    fn a_nonce_cannot_hold_the_separator() {
        assert_eq!(Nonce::try_from("a:b".to_owned()), Err(BadNonce));
        assert_eq!(Nonce::try_from("a".repeat(65)), Err(BadNonce));
        assert!(Nonce::try_from("a".repeat(64)).is_ok());
    }
}
