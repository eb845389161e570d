//! Users' files.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use dryspell::{Error, Game, Result, Rules, Save};
use dryspell_sheets::Source;

const BINARY_SAVE: &[u8; 4] = b"DRYS";

/// How a file is read.
#[derive(Args)]
pub(crate) struct Reading {
    /// Set a fact. For a spreadsheet alone, this also declares it
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub(crate) fact: Vec<(String, String)>,
    /// Say what a spreadsheet calls one of its columns, as in item=Drop
    #[arg(long, value_name = "KEY=NAME", value_parser = pair)]
    header: Vec<(String, String)>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it has no `=`")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl Reading {
    /// Reads a rules file or a spreadsheet, and lists every file that went into it.
    pub(crate) fn source(&self, path: &Path) -> crate::failure::Result<(Source, Vec<PathBuf>)> {
        let (own, name) = (bytes(path)?, path.to_string_lossy());
        let mut read = vec![path.into()];
        let open = |sheet: &str| {
            read.push(path.with_file_name(sheet));
            bytes(&path.with_file_name(sheet))
        };
        let source = Source::read(&name, &own, &self.header, &self.fact, open)?;
        source.notes().iter().for_each(|note| crate::show::note(note));
        Ok((source, read))
    }
}

/// Refuses to write over a file that was read.
pub(crate) fn spare(read: &[PathBuf], output: &Path) -> Result<()> {
    match read.iter().any(|path| path.canonicalize().ok() == output.canonicalize().ok()) {
        true => Err(Error::new("the output would replace a file that it comes from")),
        false => Ok(()),
    }
}

/// A file's bytes, unless it is past the limit.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = |file: File| file.take(Rules::LARGEST as u64 + 1).read_to_end(&mut bytes);
    match File::open(path).and_then(read).map_err(|cause| cannot("read", path, &cause))? {
        ..=Rules::LARGEST => Ok(bytes),
        _ => Err(Error::new(format!(
            "`{}` is past the limit of {} MiB",
            path.display(),
            Rules::LARGEST >> 20
        ))),
    }
}

/// Goes on from a save, in JSON or bytes, and tells the user what was adapted.
pub(crate) fn game(path: &Path, rules: &Rules) -> Result<Game> {
    let bytes = bytes(path)?;
    let save = match bytes.starts_with(BINARY_SAVE) {
        true => Save::from_bytes(&bytes),
        false => Save::from_json(&String::from_utf8_lossy(&bytes)),
    };
    let here = |error: Error| Error::new(format!("{}: {error}", path.display()));
    let (game, changes) = save.and_then(|save| Game::load(rules, &save)).map_err(here)?;
    changes.iter().for_each(|change| crate::show::note(&change.to_string()));
    Ok(game)
}

pub(crate) fn save(path: &Path, game: &Game) -> Result<()> {
    let save = game.save();
    replace(path, &if is_binary(path) { save.to_bytes() } else { save.to_json().into_bytes() })
}

/// A save is written back in the form that it came in, and a new one as JSON.
fn is_binary(path: &Path) -> bool {
    File::open(path)
        .and_then(|mut file| {
            let mut magic = [0; 4];
            file.read_exact(&mut magic).map(|()| magic == *BINARY_SAVE)
        })
        .unwrap_or(false)
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, text: &str) -> Result<()> {
    (File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())))
        .map_err(|cause| cannot("create", path, &cause))
}

/// Writes a file whole or not at all.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = |mut file: atomic_write_file::AtomicWriteFile| {
        file.write_all(bytes).and_then(|()| file.commit())
    };
    // Renaming over a link would cut it, and leave the real file as it was.
    atomic_write_file::AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
        .and_then(write)
        .map_err(|cause| cannot("write", path, &cause))
}

fn cannot(verb: &str, path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot {verb} `{}`: {cause}", path.display()))
}
