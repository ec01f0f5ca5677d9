ir_core::op! {
    pub Unknown = "toy.unknown" {
        syntax: "type($two) attr-dict"; // error
    }

    pub LostInBranch = "toy.branch" {
        flag fast;
        operand limit: INDEX;
        syntax: "(fast$fast^):(up to $limit)? attr-dict"; // error
    }

    pub SameClause = "toy.clauses" {
        flag a;
        flag b;
        syntax: "any-order(with$a | with$b) attr-dict"; // error
    }

    pub LateArguments = "toy.late" {
        region body;
        syntax: "$body over block-args($body) attr-dict"; // error
    }

    pub EarlyReference = "toy.early" {
        attribute count: i64;
        syntax: "custom<Any>(ref($count)) $count attr-dict"; // error
    }

    pub NoSyntax = "toy.no_syntax" {
        region body;
        terminator: Unknown; // error
    }
}

ir_core::define_type! {
    pub Lost = "toy.lost" {
        parameter width: i64;
        parameter height: i64;
        syntax: "<$width>"; // error
    }

    pub NoOperands = "toy.no_operands" {
        operand input: ANY; // error
    }
}

fn main() {}
