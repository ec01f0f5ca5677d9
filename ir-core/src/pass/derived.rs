//! The one [`DynPass`] behind every derived pass.
//!
//! It works from the tables that the derive writes, so that an author's crate compiles only a few
//! one-line functions for each pass.

use std::any::Any;
use std::borrow::Cow;

use super::erased::ErasedPass;
use super::info::PassInfo;
use super::option::{Given, OptionSet, cast};
use super::registry::argument_of;
use super::{AnalysisKey, Counter, DynPass, InitContext, PassContext, PassResult, Registry};
use super::{Run, Statistic, Unit};
use crate::diagnostic::Diagnostic;

pub(super) struct Derived {
    value: Box<dyn ErasedPass>,
    argument: Cow<'static, str>,
    info: &'static PassInfo,
    given: Given,
    warnings: Vec<Diagnostic>,
    anchors: Vec<String>,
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
        Box::new(Self { value, argument, info, given, warnings: Vec::new(), anchors: Vec::new() })
    }

    fn from_rust(value: Box<dyn ErasedPass>, info: &'static PassInfo) -> Box<dyn DynPass> {
        let argument = argument_of(info, (&*value as &dyn Any).type_id());
        Self::boxed(value, argument, info, Given::none(info.options))
    }

    pub(super) fn value(&self) -> &dyn Any {
        &*self.value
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
        self.info.anchor.is_none_or(|anchor| anchor == unit.anchor()) && self.value.accepts(unit)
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
        Self::boxed(self.value.copy(), self.argument.clone(), self.info, self.given.clone())
    }

    fn initialize(&mut self) -> PassResult {
        let Self { value, argument, info, given, warnings, anchors } = self;
        // Options that were set from Rust have met neither a registry nor their validators yet.
        let registry = Registry::new();
        OptionSet::new(info.options).check(
            &mut **value,
            &info.owner(argument, &registry),
            given,
        )?;
        anchors.clear();
        value.initialize(&mut InitContext { argument, given, warnings, anchors })
    }

    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    fn __inner_anchors(&self) -> &[String] {
        &self.anchors
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        self.value
            .run(unit, cx)
            .unwrap_or_else(|| Err(format!("'{}' is a pass for another IR", self.argument).into()))
    }
}
