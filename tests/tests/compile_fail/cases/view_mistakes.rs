use ir_core::pass::View;

#[derive(View)]
struct Unordered<'a, 'b>(&'a str, &'b str); // error

#[derive(View)]
struct Three<'a, 'b, 'c>(&'a &'b &'c str); // error

fn main() {}
