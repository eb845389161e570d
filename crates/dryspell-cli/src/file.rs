//! Users' files.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use dryspell::{Error, Rules};

use crate::failure::{Failure, Result};

/// Reads a rules file.
pub(crate) fn rules(path: &Path) -> Result<Rules> {
    let (bytes, name) = (bytes(path)?, path.to_string_lossy());
    // A byte-order mark chooses UTF-16, which is what some Windows tools write.
    let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
    if garbled {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        let error = Error::new(format!("line {line} is not UTF-8 text"));
        return Err(Failure::at(&error.with_help("save the file as UTF-8"), &name));
    }
    Rules::parse(&text).map_err(|error| Failure::in_file(&error, &name, &text))
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = |file: File| file.take(Rules::LARGEST as u64 + 1).read_to_end(&mut bytes);
    match File::open(path).and_then(read).map_err(|cause| cannot("read", path, &cause))? {
        ..=Rules::LARGEST => Ok(bytes),
        _ => {
            let message = format!("the file is past the limit of {} MiB", Rules::LARGEST >> 20);
            Err(Failure::at(&Error::new(message), &path.to_string_lossy()))
        }
    }
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, text: &str) -> Result {
    (File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())))
        .map_err(|cause| cannot("create", path, &cause))
}

fn cannot(verb: &str, path: &Path, cause: &io::Error) -> Failure {
    Error::new(format!("cannot {verb} `{}`: {cause}", path.display())).into()
}
