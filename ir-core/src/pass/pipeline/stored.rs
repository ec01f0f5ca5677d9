//! Pipelines in files, and through serde.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{ANY, Pipeline};
use crate::diagnostic::Diagnostic;
use crate::pass::Registry;
use crate::pass::option::Source;

const MOST_MEBIBYTES: u64 = 16;

/// The text of a file, with its line ends made plain.
#[derive(Clone, Debug)]
pub(in crate::pass) struct PipelineFile {
    name: String,
    text: String,
}

impl PipelineFile {
    pub(in crate::pass) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        match read_text(path) {
            Ok(text) => Ok(Self { name, text: text.replace("\r\n", "\n") }),
            Err(error) => Err(format!("cannot read the pipeline in '{name}': {error}").into()),
        }
    }

    /// `root` is the anchor to advise if the text has none.
    pub(in crate::pass) fn parse(
        &self,
        registry: &Registry,
        root: &str,
    ) -> Result<Pipeline, Diagnostic> {
        let mut source = Source::new(&self.text, registry.clone());
        source.file = Some(self.name.as_str().into());
        Pipeline::parse_source(&source, root)
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let limit = MOST_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it is over the limit of {MOST_MEBIBYTES} MiB")));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text"))
}

impl Pipeline {
    /// As [`parse`](Self::parse), for the text of a file. Errors give its name, line and column.
    pub fn parse_file(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Registry::global()?.parse_file(path)
    }
}

impl Registry {
    /// As [`parse`](Self::parse), for the text of a file. Errors give its name, line and column.
    pub fn parse_file(&self, path: impl AsRef<Path>) -> Result<Pipeline, Diagnostic> {
        PipelineFile::read(path.as_ref())?.parse(self, ANY)
    }
}

/// As its text.
#[cfg(feature = "serde")]
impl serde::Serialize for Pipeline {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From its text, with the passes of the global registry.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Pipeline {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <String as serde::Deserialize>::deserialize(deserializer)?;
        Self::parse(&text).map_err(serde::de::Error::custom)
    }
}
