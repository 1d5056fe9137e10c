//! Hashes passwords with Argon2id, off the async threads and only so many at once: each hash takes
//! 19 MB and a core.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};

use crate::{Error, Result, platform::cores::Cores};

#[derive(Default)]
pub(crate) struct Passwords(Cores);

impl Passwords {
    pub async fn hash(&self, password: String) -> Result<String> {
        let work = move || {
            let hash = Argon2::default().hash_password(password.as_bytes());
            hash.map(|hash| hash.to_string())
        };
        self.0.run(work).await?.map_err(Error::internal)
    }

    /// Takes as long without a hash as with one, so that timing does not tell who has an account.
    pub async fn matches(&self, password: String, hash: Option<String>) -> Result<bool> {
        let Some(hash) = hash else {
            self.hash(password).await?;
            return Ok(false);
        };
        let hash = PasswordHash::new(&hash).map_err(Error::internal)?;
        let verify = move || Argon2::default().verify_password(password.as_bytes(), &hash);
        Ok(self.0.run(verify).await?.is_ok())
    }
}
