//! The `{-# ... #-}` section.

use super::Printer;
use crate::ir::{FileMetadata, Name, Resource};

/// A group, a key and a value.
type Entry<'a> = (Name, Name, &'a Resource);

impl Printer<'_> {
    /// Writes the section, unless it is empty. Of builtin resources, only those in use are kept.
    pub(super) fn metadata_section(&mut self, metadata: &FileMetadata) {
        let builtin = Name::new("builtin");
        let resources = &metadata.dialect_resources;
        let used = self.numbering.resources.iter();
        let used = used.filter_map(|&key| Some((builtin, key, resources.get(builtin, key)?)));
        let of_dialects = used.chain(resources.iter().filter(|entry| entry.0 != builtin)).collect();
        let of_tools = metadata.external_resources.iter().collect();
        let mut sections: [(_, Vec<Entry>); 2] =
            [("dialect_resources", of_dialects), ("external_resources", of_tools)];
        if sections.iter().all(|(_, entries)| entries.is_empty()) {
            return;
        }
        if let Some(limit) = self.options.elide_resources_above {
            for (_, entries) in &mut sections {
                entries.retain(|(_, _, value)| text_length(value) as u64 <= limit);
            }
        }
        self.text("\n{-#\n");
        let sections = sections.iter().filter(|(_, entries)| !entries.is_empty());
        for (index, (name, entries)) in sections.enumerate() {
            self.text(if index == 0 { "  " } else { ",\n  " });
            self.text(name);
            self.text(": {");
            for (index, group) in entries.chunk_by(|a, b| a.0 == b.0).enumerate() {
                self.text(if index == 0 { "\n    " } else { ",\n    " });
                self.resource_group(group);
            }
            self.text("\n  }");
        }
        self.text("\n#-}\n");
    }

    fn resource_group(&mut self, entries: &[Entry]) {
        self.text(entries[0].0.as_str());
        self.text(": {");
        for (index, &(_, key, value)) in entries.iter().enumerate() {
            self.text(if index == 0 { "\n      " } else { ",\n      " });
            self.key(key);
            self.text(": ");
            match value {
                Resource::Bool(value) => self.text(if *value { "true" } else { "false" }),
                Resource::String(text) => self.string(text.as_bytes()),
                Resource::Blob { alignment, data } => {
                    self.text("\"0x");
                    self.hex(&alignment.to_le_bytes());
                    self.bulk_hex(data.clone());
                    self.text("\"");
                }
            }
        }
        self.text("\n    }");
    }
}

/// How long the resource is in print, found without encoding it.
fn text_length(resource: &Resource) -> usize {
    let escaped = |&byte: &u8| match byte {
        b'\\' => 2,
        b' '..=b'~' if byte != b'"' => 1,
        _ => 3,
    };
    match resource {
        Resource::Bool(value) => value.to_string().len(),
        Resource::String(text) => 2 + text.as_bytes().iter().map(escaped).sum::<usize>(),
        Resource::Blob { alignment, data } => 4 + 2 * (size_of_val(alignment) + data.len()),
    }
}
