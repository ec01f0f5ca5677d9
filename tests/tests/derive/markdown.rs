//! Doc comments as help, however they are written.

use clap::Args;
use ir_core::pass::{Definition, PipelineArgs, Registry};
use ir_core::prelude::*;

/// The definition of a pass with these attributes.
macro_rules! documented {
    ($(#[$attribute:meta])*) => {{
        #[derive(Pass)]
        #[pass(unregistered)]
        $(#[$attribute])*
        struct Documented;
        idle!(Documented);
        Definition::pass::<Documented>()
    }};
}

#[test]
fn the_frame_of_a_block_comment_stays_out() {
    let starred = documented! {
        /**
         * Folds what is known.
         *
         * * A list
         */
    };
    assert_eq!(starred.description(), "Folds what is known.\n\n* A list");
    let plain = documented! {
        /** Folds what
            is known.

            More. */
    };
    assert_eq!(plain.description(), "Folds what is known.\n\nMore.");
}

#[test]
fn text_from_a_macro_or_a_file_is_reflowed_too() {
    let mixed = documented! {
        /// Folds what is
        /// known.
        ///
        #[doc = concat!("Since version ", "3.")]
    };
    assert_eq!(mixed.summary(), "Folds what is known.");
    assert_eq!(mixed.description(), "Folds what is known.\n\nSince version 3.");
    let from_windows = documented!(#[doc = include_str!("included.md")]);
    assert_eq!(from_windows.description(), "Folds what is known.\n\n* one\n* two");
}

#[test]
fn lists_code_and_tables_keep_their_lines() {
    let definition = documented! {
        /// Folds:
        /// + one
        ///   and more
        /// + two
        ///
        /// 1) one
        /// 2) two
        ///
        /// ~~~text
        /// a
        ///
        /// # b
        /// ~~~
        ///
        /// | a | b |
        /// |---|---|
        ///
        /// > One
        /// > quote.
    };
    assert_eq!(definition.summary(), "Folds:");
    assert_eq!(
        definition.description(),
        "Folds:\n+ one and more\n+ two\n\n1) one\n2) two\n\n~~~text\na\n\n# b\n~~~\n\n\
         | a | b |\n|---|---|\n\n> One quote."
    );
}

#[test]
fn what_only_rustdoc_reads_stays_out() {
    let definition = documented! {
        /// Runs before [`Counter`](ir_core::pass::Counter), [`Pipeline`] and [the
        /// rest][rest] on a[i], {n} \*, &lt;x&gt; and tensor<4xf32>; see <https://example.org>.
        ///
        /// <!-- A remark. -->
        ///
        /// ```
        /// # let hidden_setup = 1;
        /// #[derive(Clone)]
        /// struct Shown;
        /// ```
        ///
        /// [rest]: https://example.org/rest
    };
    let summary = "Runs before `Counter`, `Pipeline` and the rest on a[i], {n} *, <x> and \
                   tensor<4xf32>; see https://example.org.";
    assert_eq!(definition.summary(), summary);
    assert_eq!(
        definition.description(),
        format!("{summary}\n\n```\n#[derive(Clone)]\nstruct Shown;\n```")
    );

    let mut registry = Registry::new();
    registry.add(definition).unwrap();
    let page = registry.markdown();
    assert!(
        page.contains(
            "`Counter`, `Pipeline` and [the rest](https://example.org/rest) on a[i], {n} \\*"
        ),
        "{page}"
    );
    let flags = PipelineArgs::augment_args(clap::Command::new("t")).render_long_help().to_string();
    for shown in [page, flags, definition.help()] {
        assert!(!shown.contains("ir_core::pass") && !shown.contains("hidden_setup"), "{shown}");
    }
}

#[test]
fn a_footnote_is_no_link() {
    let definition = documented! {
        /// Reads x[0][^1] once.
        ///
        /// [^1]: Usually.
    };
    assert_eq!(definition.description(), "Reads x[0][^1] once.\n\n[^1]: Usually.");
}

#[test]
fn help_can_come_from_a_key() {
    let definition = documented! {
        /// For rustdoc.
        #[pass(help = "Folds.

            ```mlir
            #map = affine_map<(i) -> (i)>
              indented
            ```")]
    };
    assert_eq!(
        definition.description(),
        "Folds.\n\n```mlir\n#map = affine_map<(i) -> (i)>\n  indented\n```"
    );
}
