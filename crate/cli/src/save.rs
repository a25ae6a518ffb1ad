//! Writing a file so that it is never seen or left half written.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The file that [`replace`] would write, or why it could not.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let path = resolve(path)?;
    beside(&path).map(|_| path)
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => fs::canonicalize(path),
        Err(_) => {
            let path = std::path::absolute(path)?;
            match (path.parent().filter(|folder| folder.is_dir()), path.file_name()) {
                (Some(folder), Some(name)) => Ok(fs::canonicalize(folder)?.join(name)),
                _ => Err(io::Error::other("its folder does not exist")),
            }
        }
    }
}

fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".skulk").make_in(path.parent().unwrap_or(path), create)
}

/// Writes beside the file and renames. One that exists keeps its owner and its permissions, and a
/// link stays a link: the file that it leads to is replaced.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = resolve(path)?;
    let mut file = beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but anyone may keep it in a group of theirs.
            let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(file.as_file(), None, Some(old.gid())));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
