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

/// The functions' names, each with the line that it is on.
fn lines_of_functions(text: &str) -> Vec<(String, u32)> {
    fn collect(ir: &ir_core::ir::IsolatedOp, found: &mut Vec<(String, u32)>) {
        for (op, unit) in ir.isolated_ops() {
            let line = ir.location(op).position().unwrap().line;
            found.extend(ir.symbol_name(op).map(|name| (name.to_string(), line)));
            collect(unit, found);
        }
    }
    let mut found = Vec::new();
    collect(&try_parse(text).unwrap(), &mut found);
    found
}

#[test]
fn no_layout_misleads_the_cuts_between_functions() {
    let plain = file(|_| "return");
    let (first, second) = plain.split_at(plain.find("func.func @f100(").unwrap());
    let indented = |text: &str| text.replace('\n', "\n  ");
    let layouts = [
        format!("module {{\n  {}\n}}\nmodule {{\n  {}\n}}", indented(first), indented(second)),
        format!("module {{\n{first}}}\nmodule {{\n{second}}}"),
        format!("{}{}", format!("module {{\n{first}").repeat(4), "}\n".repeat(4)),
        format!("{first}#late = 1\nmodule attributes {{a.b = #late}} {{}}\n{second}"),
        format!("{first}%top = arith.constant 1 : i8\n{second}"),
        plain
            .replace("\nfunc.func", "\nmemref.global \"private\" @g : memref<i8>\nfunc.func")
            .split("@g")
            .enumerate()
            .map(|(n, part)| if n == 0 { part.to_owned() } else { format!("@g{n}{part}") })
            .collect(),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
    ];
    for text in layouts {
        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        let name_on =
            |line: &str| Some(line.split_once("func.func @")?.1.split('(').next()?.into());
        let expected: Vec<(String, u32)> =
            lines.lines().zip(1..).filter_map(|(line, at)| Some((name_on(line)?, at))).collect();
        assert_eq!(lines_of_functions(&text), expected);
        on_any_threads(|| try_parse(&text).unwrap().to_string());
    }
}

#[test]
fn a_name_from_the_top_level_cannot_be_given_again_far_below() {
    let plain = file(|_| "return");
    let text = plain.replace("func.func @f150(", "%c = arith.constant 1 : i8\nfunc.func @f150(");
    let error = on_any_threads(|| try_parse(&text).unwrap_err().to_string());
    assert!(error.contains("redefinition of value '%c'"), "{error}");
}
