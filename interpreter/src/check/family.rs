//! A function together with those that it may call.

use ir_core::ir::Name;
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

use super::snapshot::{is_function, references};
use crate::Program;

/// This bounds the work for each function of a large module.
const MOST_MEMBERS: usize = 32;

pub(super) struct Family<'a> {
    /// The checked function comes first.
    members: Vec<&'a IsolatedOp>,
    /// False if it may call further functions.
    pub(super) is_whole: bool,
}

impl<'a> Family<'a> {
    /// `peers` are the functions that run before and after it.
    pub(super) fn of(function: &'a IsolatedOp, peers: &[Name], program: &Program<'a>) -> Self {
        let mut members = vec![function];
        let mut seen = FxHashSet::from_iter(function.symbol_name(function.root()));
        members
            .extend(peers.iter().filter(|&&it| seen.insert(it)).filter_map(|&it| program.unit(it)));
        let mut next = 0;
        while let Some(&member) = members.get(next).filter(|_| members.len() <= MOST_MEMBERS) {
            let names = references(member, member.root()).into_iter().filter(|&it| seen.insert(it));
            members.extend(names.filter_map(|it| program.unit(it)).filter(|it| is_function(it)));
            next += 1;
        }
        let is_whole = members.len() <= MOST_MEMBERS;
        members.truncate(MOST_MEMBERS);
        Self { members, is_whole }
    }

    pub(super) fn checked(&self) -> &'a IsolatedOp {
        self.members[0]
    }

    pub(super) fn members(&self) -> &[&'a IsolatedOp] {
        &self.members
    }

    pub(super) fn ops(&self) -> impl Iterator<Item = (&'a IsolatedOp, Op)> {
        self.members.iter().flat_map(|&ir| ir.descendants_deep(ir.root()))
    }
}
