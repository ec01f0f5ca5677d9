//! Files large enough that their functions are read, verified and printed in parallel.

use ir_core::text::PrintOptions;

use super::try_parse;

fn file(last_line: impl Fn(usize) -> &'static str) -> String {
    let function = |number| {
        let sums: String =
            (0..50).map(|i| format!("  %v{} = arith.addi %v{i}, %c : i32\n", i + 1)).collect();
        let constant = format!("%c = arith.constant {number} : i32 // }}");
        format!(
            "func.func @f{number}(%v0: i32) {{\n  {constant}\n{sums}  {}\n}}\n",
            last_line(number)
        )
    };
    (0..200).map(function).collect()
}

/// The one result that 1, 2 and 8 threads give.
fn on_any_threads(work: impl Fn() -> String + Sync) -> String {
    let [one, two, eight] = [1, 2, 8].map(|count| {
        rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(&work)
    });
    assert!(one == two && one == eight);
    one
}

#[test]
fn text_and_locations_do_not_depend_on_threads() {
    let text = file(|_| "return");
    for generic in [false, true] {
        let mut options = PrintOptions::default();
        (options.generic, options.debug_info, options.local_scope) = (generic, true, true);
        let printed = on_any_threads(|| options.print(&try_parse(&text).unwrap()));
        assert!(printed.contains(&format!("loc(\"<input>\":{}:3)", text.lines().count() - 1)));
    }
}

#[test]
fn the_first_error_in_the_file_is_the_one_reported() {
    for fault in ["return %v0 : i32", "return %nothing : i32", "{ return"] {
        let text = file(|number| if number % 60 == 59 { fault } else { "return" });
        let error = on_any_threads(|| try_parse(&text).unwrap_err().to_string());
        assert!(error.starts_with(&format!("<input>:{}:", 60 * 54 - 1)), "{error}");
    }
}
