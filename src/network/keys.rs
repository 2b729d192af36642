//! Keys, salts and hashes, which saves and messages write in hexadecimal.

use anyhow::{Context, Result};
use data_encoding::HEXLOWER_PERMISSIVE as HEX;
use serde::{Deserialize, Serialize};

/// Its `Debug` hides the bytes, since they may be secret.
#[derive(Clone, Copy, derive_more::Debug, PartialEq, Eq, Serialize, Deserialize)]
#[debug("Bytes")]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Bytes<const N: usize>(pub(super) [u8; N]);

pub(super) type Key = Bytes<32>;
pub(super) type Hash = Bytes<32>;

impl<const N: usize> Bytes<N> {
    pub(super) fn random() -> Result<Self> {
        let mut bytes = [0; N];
        getrandom::fill(&mut bytes).ok().context("the system gives no random numbers, which keys need")?;
        Ok(Bytes(bytes))
    }

    /// A hash of `data` that only someone who has these bytes can make. Each `purpose` gives an unrelated one.
    pub(super) fn keyed_hash(&self, purpose: &str, data: &[u8]) -> Hash {
        Bytes(blake3::keyed_hash(&blake3::derive_key(purpose, &self.0), data).into())
    }
}

impl<const N: usize> Default for Bytes<N> {
    fn default() -> Self {
        Bytes([0; N])
    }
}

impl<const N: usize> From<Bytes<N>> for String {
    fn from(bytes: Bytes<N>) -> String {
        HEX.encode(&bytes.0)
    }
}

impl<const N: usize> TryFrom<String> for Bytes<N> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bytes = HEX.decode(text.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.map(Bytes).ok_or_else(|| format!("expected {} hexadecimal digits", 2 * N))
    }
}
