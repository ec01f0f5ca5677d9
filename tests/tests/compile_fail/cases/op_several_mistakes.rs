ir_core::op! {
    pub Broken "toy.broken" {} // error

    pub Many = "toy.many" {
        operands inputs: [ANY]; // error
        operand lhs ANY; // error
        operand rhs: &ANY; // error
        result sum = lhs;
        attribute first as "key": i64;
        attribute second as "key": i64; // error
        trait_list: PURE; // error
        traits: PURE;
        traits: COMMUTATIVE; // error
        syntax: "$lhs, $rhs attr-dict";
    }

    pub Orphan = "toy.orphan": Missing {} // error

    pub Omits = "toy.omits" {
        omit: set_nothing; // error
    }

    pub Fine = "toy.fine" {}
}

ir_core::keyword_enum! {
    pub enum Side: I32 {
        Left = "left",
        Right = "left", // error
    }
}

// What was right is still there.
fn main() {
    let _ = (Many::sum, Orphan::build, Fine::build, Side::ALL);
}
