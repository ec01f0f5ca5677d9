//! Advice for a name that a registry lacks.

use super::{Definition, Registry};
use crate::diagnostic::nearest;

const MOST_SUGGESTIONS: usize = 5;

impl Registry {
    /// What the user may have meant, and why a pass can be missing.
    pub(in crate::pass) fn hints(&self, name: &str) -> Vec<String> {
        if name.contains('.') || name == "any" {
            return vec![format!("an anchor takes its passes in parentheses: {name}(…)")];
        }
        let similar = self.similar(name.trim_start_matches('-'));
        let quoted: Vec<_> =
            similar.iter().take(MOST_SUGGESTIONS).map(|it| format!("'{it}'")).collect();
        let mut hints = Vec::from_iter(match (&quoted[..], similar.len() - quoted.len()) {
            ([], _) => None,
            ([one], _) => Some(format!("did you mean {one}?")),
            ([most @ .., last], 0) => Some(format!("did you mean {} or {last}?", most.join(", "))),
            (_, more) => {
                Some(format!("did you mean {}, or one of {more} more?", quoted.join(", ")))
            }
        });
        if self.table.is_global {
            hints.push(
                "if it is a pass of another crate, link that with `use that_crate as _;`".into(),
            );
        }
        hints
    }

    /// The arguments that `word` is a misspelling or a part of, best first.
    fn similar(&self, word: &str) -> Vec<&str> {
        // People also write a pass as its struct.
        if let Some(meant) = self.visible().find(|it| it.name().eq_ignore_ascii_case(word)) {
            return vec![meant.argument()];
        }
        let arguments: Vec<_> = self.visible().map(Definition::argument).collect();
        let misspelt = nearest(word, arguments.iter().copied());
        let word = word.to_lowercase();
        let has_all_parts = |argument: &&str| {
            word.len() > 2 && word.split(['-', '_']).all(|part| argument.contains(part))
        };
        let mut longer: Vec<_> = arguments.into_iter().filter(has_all_parts).collect();
        longer.sort_by_key(|argument| (!argument.contains(&word), argument.len()));
        longer.retain(|argument| Some(*argument) != misspelt);
        misspelt.into_iter().chain(longer).collect()
    }
}
