//! The one [`DynPass`] behind every derived pass.
//!
//! It works from the tables that the derive writes, so that an author's crate compiles only a few
//! one-line functions for each pass.

use std::any::{Any, TypeId};
use std::borrow::Cow;

use super::erased::ErasedPass;
use super::info::PassInfo;
use super::option::{Given, OptionSet, Visitor, cast};
use super::registry::argument_of;
use super::session::Session;
use super::{AnalysisKey, Counter, DynPass, InitContext, PassContext, PassResult, Registry};
use super::{Run, StageChange, Statistic, Unit};

pub(super) struct Derived {
    value: Box<dyn ErasedPass>,
    argument: Cow<'static, str>,
    info: &'static PassInfo,
    given: Given,
    unit_type: Option<TypeId>,
    /// It says so, or it runs a pass that is.
    is_required: bool,
}

pub(super) fn erase<P: Run>(pass: P) -> Box<dyn DynPass> {
    Derived::from_rust(pass.__erase(), P::INFO)
}

impl Derived {
    pub(super) fn boxed(
        value: Box<dyn ErasedPass>,
        argument: Cow<'static, str>,
        info: &'static PassInfo,
        given: Given,
    ) -> Box<dyn DynPass> {
        let unit_type = value.unit_type();
        Box::new(Self { value, argument, info, given, unit_type, is_required: info.is_required })
    }

    fn from_rust(value: Box<dyn ErasedPass>, info: &'static PassInfo) -> Box<dyn DynPass> {
        let argument = argument_of(info, (&*value as &dyn Any).type_id());
        Self::boxed(value, argument, info, Given::none(info.options))
    }

    pub(super) fn value(&self) -> &dyn Any {
        &*self.value
    }

    /// The table of a pass, if it is derived.
    pub(super) fn info_of(pass: &dyn DynPass) -> Option<&'static PassInfo> {
        (pass as &dyn Any).downcast_ref::<Self>().map(|derived| derived.info)
    }

    /// Options that were set from Rust have met neither a registry nor their validators yet.
    pub(super) fn check_options(
        &mut self,
        session: &Session,
        visitor: Option<Visitor<'_>>,
    ) -> PassResult {
        let mut registry = Registry::new();
        registry.session = session.clone();
        let mut owner = self.info.owner(&self.argument, &registry);
        owner.scope.visitor = visitor.map(|visitor| visitor as _);
        OptionSet::new(self.info.options).check(&mut *self.value, &owner, &self.given)
    }
}

impl DynPass for Derived {
    fn argument(&self) -> &str {
        &self.argument
    }

    fn name(&self) -> &str {
        self.info.name
    }

    fn anchor(&self) -> Option<&str> {
        self.info.anchor
    }

    fn accepts(&self, unit: &dyn Unit) -> bool {
        self.info.anchor.is_none_or(|anchor| anchor == unit.anchor())
            && self.unit_type.is_none_or(|own| own == unit.__address().type_id)
            && (!self.info.has_predicate || self.value.meets_predicate(unit))
    }

    fn has_predicate(&self) -> bool {
        self.info.has_predicate
    }

    fn unit_type(&self) -> Option<TypeId> {
        self.unit_type
    }

    fn is_required(&self) -> bool {
        self.is_required
    }

    fn is_idempotent(&self) -> bool {
        self.info.is_idempotent
    }

    fn needs(&self) -> Vec<&str> {
        self.info.needs.to_vec()
    }

    fn establishes(&self) -> Vec<&str> {
        self.info.establishes.to_vec()
    }

    fn destroys(&self) -> Vec<&str> {
        self.info.destroys.to_vec()
    }

    fn stage_change(&self) -> Option<StageChange> {
        self.info.stage_change
    }

    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        self.value.parent_analyses()
    }

    fn options_text(&self) -> String {
        OptionSet::new(self.info.options).suffix(&*self.value, &self.given)
    }

    fn statistics(&self) -> Vec<Statistic> {
        let fields = self.info.statistics.iter().zip(self.info.options.fields.len()..);
        let read =
            |(label, index)| Statistic::new(label, cast::<Counter>(self.value.__field(index)));
        fields.map(read).collect()
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        Box::new(Self {
            value: self.value.copy(),
            argument: self.argument.clone(),
            given: self.given.clone(),
            ..*self
        })
    }

    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        self.check_options(cx.session, None)?;
        let Self { value, argument, info, given, .. } = self;
        let mut cx = InitContext::new(argument, cx.session, cx.findings);
        cx.given = Some(given);
        value.initialize(&mut cx)?;
        self.is_required = info.is_required || cx.runs_required_pass;
        Ok(())
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        self.value
            .run(unit, cx)
            .unwrap_or_else(|| Err(format!("'{}' is a pass for another IR", self.argument).into()))
    }
}
