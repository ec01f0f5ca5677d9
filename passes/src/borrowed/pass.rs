//! A pass of another program. Neighbours from one program share a run of it.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::Arc;

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::IsolatedOp;
use ir_core::pass::{
    AnchorKind, Batch, BatchMember, BatchPass, DynPass, PassContext, PassResult, Unit,
};

use super::exchange::{Lender, Reply};

#[derive(Clone)]
pub(super) struct Borrowed {
    pub(super) lender: Arc<Lender>,
    pub(super) argument: String,
    /// What the program calls it.
    pub(super) own_name: String,
    pub(super) anchor: Option<String>,
    /// What was between the braces.
    pub(super) options: String,
}

impl DynPass for Borrowed {
    fn argument(&self) -> &str {
        &self.argument
    }

    fn name(&self) -> &str {
        &self.argument
    }

    fn anchor(&self) -> Option<&str> {
        self.anchor.as_deref()
    }

    fn accepts(&self, unit: &dyn Unit) -> bool {
        unit.downcast_ref::<IsolatedOp>().is_some()
            && self.anchor().is_none_or(|anchor| anchor == unit.anchor())
    }

    fn unit_type(&self) -> Option<TypeId> {
        Some(TypeId::of::<IsolatedOp>())
    }

    fn options_text(&self) -> String {
        if self.options.is_empty() { String::new() } else { format!("{{{}}}", self.options) }
    }

    fn as_batch_pass(&self) -> Option<&dyn BatchPass> {
        Some(self)
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        Box::new(self.clone())
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        Batch::of(self.clone_pass()).run(unit, cx)
    }
}

impl BatchPass for Borrowed {
    fn can_join(&self, later: &dyn DynPass) -> bool {
        later.downcast_ref::<Self>().is_some_and(|later| later.lender == self.lender)
    }

    fn run_batch(&self, batch: &Batch, root: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        let Some(ir) = root.downcast_mut::<IsolatedOp>() else {
            return Err(
                format!("'{}' needs a root of the MLIR-compatible IR", self.argument).into()
            );
        };
        let elements: Vec<_> = batch.members().iter().map(element).collect();
        let mut reply = self.lender.exchange(ir, &elements.join(","), batch.argument(), cx)?;
        if reply.ir.is_none() && elements.len() > 1 {
            reply = self.find_culprit(batch, ir, cx)?.unwrap_or(reply);
        }
        if let Some(new) = reply.pass_on(cx) {
            warn_of_misspelt_anchors(batch, [ir, &new], cx);
            ir.replace_with(new);
        }
        Ok(())
    }
}

impl Borrowed {
    /// Runs the members of a failed batch one by one on a copy, since a program that crashes does
    /// not say where. Gives the reply of the first that fails, after the words of those before it.
    fn find_culprit(
        &self,
        batch: &Batch,
        ir: &mut IsolatedOp,
        cx: &mut PassContext,
    ) -> PassResult<Option<Reply>> {
        let mut copy = None;
        let mut earlier: Vec<Reply> = Vec::new();
        for (index, member) in batch.members().iter().enumerate() {
            let input = copy.as_mut().unwrap_or(&mut *ir);
            let argument = member.pass.argument();
            let mut reply = self.lender.exchange(input, &element(member), argument, cx)?;
            copy = reply.ir.take();
            if copy.is_none() {
                batch.blame(index);
                earlier.into_iter().for_each(|reply| _ = reply.pass_on(cx));
                return Ok(Some(reply));
            }
            earlier.push(reply);
        }
        Ok(None)
    }
}

/// The program may know anchors that we do not, so only one that is close to one of ours and is in
/// the IR neither before nor after looks like a mistake.
fn warn_of_misspelt_anchors(batch: &Batch, states: [&IsolatedOp; 2], cx: &mut PassContext) {
    let anchors: BTreeSet<_> = batch.members().iter().flat_map(|member| &member.anchors).collect();
    for anchor in anchors.into_iter().filter(|&anchor| anchor != "any") {
        let is_in = |root: &IsolatedOp| {
            root.descendants_deep(root.root()).any(|(ir, op)| ir.name(op).as_str() == anchor)
        };
        if let AnchorKind::Unknown { nearest: Some(meant) } = states[0].classify_anchor(anchor)
            && !states.into_iter().any(is_in)
        {
            let warning = format!("'{anchor}(...)' ran on nothing: the input has none");
            cx.emit(Diagnostic::warning(warning).note(format!("did you mean '{meant}'?")));
        }
    }
}

/// The member as the program's own pipeline text.
fn element(member: &BatchMember) -> String {
    let pass = member.pass.downcast_ref::<Borrowed>().expect("only borrowed passes can join");
    member.nest(format!("{}{}", pass.own_name, pass.options_text()))
}
