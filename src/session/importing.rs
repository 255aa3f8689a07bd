//! Reading a file to import, which is done before the lock is taken.

use super::open_party::Session;
use crate::actions::Target;
use crate::exchange::{self, Clash, Decimal, MergeImport};
use crate::party::{Result, text};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct ImportFile {
    pub path: PathBuf,
    pub into: Option<Target>,
    pub clash: Clash,
    /// For a sheet that leaves it in doubt.
    pub decimal: Option<Decimal>,
}

impl Session {
    pub fn read_import(&self, file: &ImportFile) -> Result<MergeImport> {
        self.check_may_use_files()?;
        Ok(MergeImport {
            import: Arc::new(exchange::read_file(
                &file.path,
                self.ledger(),
                file.decimal,
            )?),
            file: text::clean(&file.path.file_name().unwrap_or_default().to_string_lossy()),
            into: file.into,
            clash: file.clash,
        })
    }
}
