//! The one [`DynPass`] behind every derived pass.
//!
//! It works from the tables that the derive writes, so that an author's crate compiles only a few
//! one-line functions for each pass.

use std::any::{Any, TypeId};

use super::option::{Given, Options, cast, cast_mut};
use super::registry::{first_paragraph, instance_argument};
use super::{AnalysisKey, Statistic, Unit, UnitType};
use super::{Counter, DynPass, InitContext, PassContext, PassResult, Registry, Run};
use crate::diagnostic::{Diagnostic, Position};

/// What the derives record about a pass or a named pipeline.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct PassInfo {
    pub argument: &'static str,
    pub name: &'static str,
    pub help: &'static str,
    pub anchor: Option<&'static str>,
    /// Each instance of a generic pass is registered under an argument of its own.
    pub generic: bool,
    pub options: Options,
    pub statistics: &'static [StatisticInfo],
    pub site: Site,
}

/// What the derive records about a `#[statistic]` field.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct StatisticInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub get: fn(&dyn Any) -> &Counter,
}

/// The file, line and column of a definition.
#[derive(Clone, Copy, Debug)]
pub struct Site(pub &'static str, pub u32, pub u32);

impl From<Site> for Position {
    fn from(Site(file, line, column): Site) -> Self {
        Self { file: file.into(), line, column }
    }
}

/// The methods of one pass type, on erased values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Methods {
    pub(super) type_id: TypeId,
    accepts: fn(&dyn Unit) -> bool,
    copy: fn(&dyn Any) -> Box<dyn Any + Send>,
    initialize: fn(&mut dyn Any, &mut InitContext) -> PassResult,
    parent_analyses: fn(&dyn Any) -> Vec<AnalysisKey>,
    run: fn(&mut dyn Any, &mut dyn Unit, &mut PassContext) -> Option<PassResult>,
}

impl Methods {
    pub(super) const fn of<P: Run>() -> Self {
        Self {
            type_id: TypeId::of::<P>(),
            accepts: |unit| P::Unit::__cast(unit).is_some_and(P::__accepts),
            copy: |pass| cast::<P>(pass).__copy().__boxed(),
            initialize: |pass, cx| cast_mut::<P>(pass).initialize(cx),
            parent_analyses: |pass| cast::<P>(pass).parent_analyses(),
            run: |pass, unit, cx| Some(cast_mut::<P>(pass).run(P::Unit::__cast_mut(unit)?, cx)),
        }
    }
}

pub(super) struct Derived {
    value: Box<dyn Any + Send>,
    argument: &'static str,
    info: &'static PassInfo,
    methods: Methods,
    given: Given,
    warnings: Vec<Diagnostic>,
    anchors: Vec<String>,
}

pub(super) fn erase<P: Run>(pass: P) -> Box<dyn DynPass> {
    let (info, methods) = (P::INFO, Methods::of::<P>());
    let instance = if info.generic { instance_argument(methods.type_id) } else { None };
    let argument = instance.unwrap_or(info.argument);
    Derived::boxed(pass.__boxed(), argument, info, methods, Given::default())
}

impl Derived {
    pub(super) fn boxed(
        value: Box<dyn Any + Send>,
        argument: &'static str,
        info: &'static PassInfo,
        methods: Methods,
        given: Given,
    ) -> Box<dyn DynPass> {
        Box::new(Self {
            value,
            argument,
            info,
            methods,
            given,
            warnings: Vec::new(),
            anchors: Vec::new(),
        })
    }

    pub(super) fn value(&self) -> &dyn Any {
        &*self.value
    }
}

impl DynPass for Derived {
    fn argument(&self) -> &str {
        self.argument
    }

    fn name(&self) -> &str {
        self.info.name
    }

    fn anchor(&self) -> Option<&str> {
        self.info.anchor
    }

    fn accepts(&self, unit: &dyn Unit) -> bool {
        self.info.anchor.is_none_or(|anchor| anchor == unit.anchor())
            && (self.methods.accepts)(unit)
    }

    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        (self.methods.parent_analyses)(self.value())
    }

    fn options_text(&self) -> String {
        self.info.options.suffix(self.value(), &self.given)
    }

    fn statistics(&self) -> Vec<Statistic> {
        let read = |info: &StatisticInfo| Statistic {
            name: info.name,
            summary: first_paragraph(info.help),
            value: (info.get)(self.value()).get(),
            counter: (info.get)(self.value()).clone(),
        };
        self.info.statistics.iter().map(read).collect()
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        let value = (self.methods.copy)(self.value());
        Self::boxed(value, self.argument, self.info, self.methods, self.given.clone())
    }

    fn initialize(&mut self) -> PassResult {
        let Self { value, argument, info, given, warnings, anchors, .. } = self;
        // Options that were set from Rust have met neither a registry nor their validators yet.
        info.options.finish(&mut **value, argument, given, &Registry::default())?;
        anchors.clear();
        let cx = &mut InitContext { argument, given, warnings, anchors };
        (self.methods.initialize)(&mut **value, cx)
    }

    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    fn __inner_anchors(&self) -> &[String] {
        &self.anchors
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        (self.methods.run)(&mut *self.value, unit, cx)
            .unwrap_or_else(|| Err(format!("'{}' is a pass for another IR", self.argument).into()))
    }
}
