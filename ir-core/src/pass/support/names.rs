//! The checks of names that a macro cannot see: constants, and the options of flattened structs.
//!
//! They run when rustc evaluates a table, so a mistake is a compile error.

use crate::pass::option::{Label, Options};

/// The most names and aliases in one struct or enum that has any to check here.
const MOST_NAMES: usize = 2048;

/// Continues a hash with `text`, so that a prefix and a name hash as their concatenation does.
pub(super) const fn hash(mut state: u64, text: &str) -> u64 {
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        state = (state ^ *byte as u64).wrapping_add(1).wrapping_mul(0x0100_0000_01b3);
        rest = tail;
    }
    state
}

/// Lets through a name that pipeline text and a flag can have.
#[track_caller]
pub const fn checked_name(name: &'static str) -> &'static str {
    let mut rest = name.as_bytes();
    let mut is_word = !matches!(rest, [] | [b'-' | b'_', ..]);
    while let [byte, tail @ ..] = rest {
        is_word &= byte.is_ascii_alphanumeric() || !byte.is_ascii() || matches!(byte, b'-' | b'_');
        rest = tail;
    }
    if !is_word {
        fail(["`", name, "` is not a word of letters and digits, with `-` inside"]);
    }
    name
}

/// Lets through a name that a pass can have.
#[track_caller]
pub const fn checked_argument(name: &'static str) -> &'static str {
    assert!(!matches!(name.as_bytes(), b"any"), "`any` is an anchor in pipeline text");
    checked_name(name)
}

/// Lets through options whose names differ.
#[track_caller]
pub const fn distinct_options(options: Options) -> Options {
    Seen::NONE.with_options(0, &options);
    options
}

/// Lets through variants whose names differ.
#[track_caller]
pub const fn distinct_variants(variants: &'static [Label]) -> &'static [Label] {
    let mut seen = Seen::NONE;
    let mut rest = variants;
    while let [label, tail @ ..] = rest {
        seen.add(0, label, "`; rename one of the values");
        rest = tail;
    }
    variants
}

struct Seen {
    hashes: [u64; MOST_NAMES],
    count: usize,
}

impl Seen {
    const NONE: Self = Self { hashes: [0; MOST_NAMES], count: 0 };

    #[track_caller]
    const fn with_options(mut self, prefix: u64, options: &Options) -> Self {
        let mut rest = options.fields;
        while let [field, tail @ ..] = rest {
            let name = field.label.name;
            if let Some(inner) = field.flattened {
                let dash = if Options::needs_dash(name) { "-" } else { "" };
                self = self.with_options(hash(hash(prefix, name), dash), &inner.options);
            } else {
                self.add(prefix, &field.label, "`; rename one, or give `flatten` a `prefix`");
            }
            rest = tail;
        }
        self
    }

    #[track_caller]
    const fn add(&mut self, prefix: u64, label: &Label, advice: &str) {
        let mut name = label.name;
        let mut aliases = label.aliases;
        loop {
            let key = hash(prefix, name);
            let mut index = 0;
            while index < self.count {
                if self.hashes[index] == key {
                    fail(["two are named `", name, advice]);
                }
                index += 1;
            }
            assert!(self.count < MOST_NAMES, "there are more than 2048 names here");
            self.hashes[self.count] = key;
            self.count += 1;
            let [alias, tail @ ..] = aliases else { return };
            name = alias;
            aliases = tail;
        }
    }
}

/// Panics with the parts joined, which `panic!` cannot do in a constant.
#[track_caller]
const fn fail(parts: [&str; 3]) -> ! {
    let mut buffer = [0; 512];
    let mut length = 0;
    let mut rest = parts.as_slice();
    while let [part, tail @ ..] = rest {
        let (_, free) = buffer.split_at_mut(length);
        if let Some((place, _)) = free.split_at_mut_checked(part.len()) {
            place.copy_from_slice(part.as_bytes());
            length += part.len();
        }
        rest = tail;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}
