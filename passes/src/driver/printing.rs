//! The flags that shape printed IR, in the result and in dumps.

use clap::{Args, value_parser};
use ir_core::text::PrintOptions;

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "Printing")]
pub(super) struct PrintArgs {
    /// Keep the names that values and blocks have in the input.
    #[arg(long, conflicts_with = "mlir_print_unique_ssa_ids")]
    pub(super) keep_names: bool,

    /// Print ops in generic form.
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print no aliases.
    #[arg(long)]
    mlir_print_local_scope: bool,

    /// Print locations.
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Print locations for people, in a form that cannot be read back.
    #[arg(long)]
    mlir_pretty_debuginfo: bool,

    /// Leave out the data of attributes with more elements than this.
    #[arg(long, value_name = "N")]
    mlir_elide_elementsattrs_if_larger: Option<u64>,

    /// Leave out resources whose text is longer than this.
    #[arg(long, value_name = "N")]
    mlir_elide_resource_strings_if_larger: Option<u64>,

    /// Print attributes with more elements than this in hex; 100 by default, and -1 for never.
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i64).range(-1..))]
    mlir_print_elementsattrs_with_hex_if_larger: Option<i64>,

    /// Print custom forms without checking that the ops are valid.
    #[arg(long)]
    mlir_print_assume_verified: bool,

    /// Print {...} in place of each region.
    #[arg(long)]
    mlir_print_skip_regions: bool,

    /// Give no two values the same number, also in different regions.
    #[arg(long)]
    mlir_print_unique_ssa_ids: bool,

    /// List the users of each value in a comment.
    #[arg(long)]
    mlir_print_value_users: bool,

    /// Name each value after its location, if that has a name.
    #[arg(long)]
    mlir_use_nameloc_as_prefix: bool,
}

impl PrintArgs {
    pub(super) fn options(&self) -> PrintOptions {
        let hex_limit = self.mlir_print_elementsattrs_with_hex_if_larger;
        let mut options = PrintOptions::default();
        options.generic = self.mlir_print_op_generic;
        options.local_scope = self.mlir_print_local_scope;
        options.debug_info = self.mlir_print_debuginfo;
        options.pretty_debug_info = self.mlir_pretty_debuginfo;
        options.elide_elements_above = self.mlir_elide_elementsattrs_if_larger;
        options.elide_resources_above = self.mlir_elide_resource_strings_if_larger;
        options.hex_elements_above = hex_limit.map(|limit| limit.try_into().unwrap_or(u64::MAX));
        options.assume_verified = self.mlir_print_assume_verified;
        options.skip_regions = self.mlir_print_skip_regions;
        options.unique_ids = self.mlir_print_unique_ssa_ids;
        options.value_users = self.mlir_print_value_users;
        options.name_locations_as_prefix = self.mlir_use_nameloc_as_prefix;
        options
    }
}
