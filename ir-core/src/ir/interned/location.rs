//! Where an op came from.

use std::cell::Cell;

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{Attribute, AttributeKind, Name, Part};
use crate::diagnostic::Position;

/// Where an op or a block argument came from.
///
/// Nearly every op has a line and column of its own, so those are held inline and not interned.
/// That goes for the callee's in a call site too, so all the ops inlined at one call share one base.
///
/// ```
/// use ir_core::ir::{Location, LocationKind};
///
/// let [callee, call] = [3, 9].map(|line| Location::new(LocationKind::File("a.c".into(), line, 1)));
/// assert_eq!(callee.called_from(call).position().unwrap().to_string(), "a.c:3:1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file's name as a string, a location attribute, or nothing for `unknown`.
    pub(in crate::ir) base: Option<Attribute>,
    pub(in crate::ir) line: u32,
    pub(in crate::ir) column: u32,
}

/// What a [`Location`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationKind {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`: a file, a line and a column.
    File(Name, u32, u32),
    /// `"file":1:2 to 3:4`: a file, and a line and column each for the start and the end.
    Range(Name, (u32, u32), (u32, u32)),
    /// `"name"("file":1:2)`.
    Named(Name, Location),
    /// `callsite("callee":1:2 at "caller":3:4)`.
    CallSite {
        /// The place in the function that was called.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<"why">["a":1:2, "b":3:4]`.
    Fused(Vec<Location>, Option<Attribute>),
}

impl Location {
    /// No place at all.
    pub const UNKNOWN: Self = Self { base: None, line: 0, column: 0 };

    /// A location of any kind.
    pub fn new(kind: LocationKind) -> Self {
        let (base, line, column) = match kind {
            LocationKind::Unknown => return Self::UNKNOWN,
            LocationKind::File(file, line, column) => (Attribute::string(file), line, column),
            LocationKind::Range(file, start, end) if start == end => {
                (Attribute::string(file), start.0, start.1)
            }
            LocationKind::CallSite { callee, caller } if callee.interned().is_none() => {
                let shared = LocationKind::CallSite { callee: callee.moved_to(0, 0), caller };
                (Attribute::new(AttributeKind::Location(shared)), callee.line, callee.column)
            }
            other => (Attribute::new(AttributeKind::Location(other)), 0, 0),
        };
        Self { base: Some(base), line, column }
    }

    /// One location for several, without repeats, unknown ones or needless nesting.
    pub fn fused(locations: impl IntoIterator<Item = Self>, metadata: Option<Attribute>) -> Self {
        let mut parts = Vec::new();
        for location in locations {
            match location.kind() {
                LocationKind::Fused(inner, same) if same == metadata => parts.extend(inner),
                LocationKind::Unknown => {}
                _ => parts.push(location),
            }
        }
        let mut seen = FxHashSet::default();
        parts.retain(|&part| seen.insert(part));
        match (&parts[..], metadata) {
            ([], None) => Self::UNKNOWN,
            ([only], None) => *only,
            ([], Some(_)) => Self::new(LocationKind::Fused(vec![Self::UNKNOWN], metadata)),
            _ => Self::new(LocationKind::Fused(parts, metadata)),
        }
    }

    /// The most frames that [`called_from`](Self::called_from) keeps.
    pub const MAX_FRAMES: usize = 32;

    /// This location as it is after being inlined at a call: one chain of call sites, of which each
    /// has the rest as its caller. Past [`MAX_FRAMES`](Self::MAX_FRAMES), frames in the middle go.
    pub fn called_from(self, caller: Self) -> Self {
        /// With a frame deeper than this, the chain might not read back.
        const MAX_FRAME_DEPTH: u16 = 512;
        const HALF: usize = Location::MAX_FRAMES / 2;
        if caller == Self::UNKNOWN {
            return self;
        }
        let outwards = self.frames(false).chain(caller.frames(false));
        let mut frames: SmallVec<[Self; 8]> = outwards.take(Self::MAX_FRAMES + 1).collect();
        if frames.len() > Self::MAX_FRAMES {
            frames.truncate(HALF);
            frames.extend(caller.frames(true).chain(self.frames(true)).take(HALF));
            frames[HALF..].reverse();
        }
        if frames.iter().filter_map(|it| it.base).any(|it| it.summary().depth > MAX_FRAME_DEPTH) {
            return self;
        }
        let link = |caller, callee| Self::new(LocationKind::CallSite { callee, caller });
        frames.into_iter().rev().reduce(link).unwrap_or(self)
    }

    /// [`called_from`](Self::called_from) for all the locations of a body. It builds the chain once for
    /// each run of locations that differ only in their own line and column.
    pub fn inlined_at(call: Self) -> impl Fn(Self) -> Self {
        let last = Cell::new(None::<(Self, Self)>);
        move |location| match last.get() {
            Some((old, new)) if old == location => new,
            Some((old, new)) if old.base == location.base => {
                new.moved_to(location.line, location.column)
            }
            _ => {
                let new = location.called_from(call);
                last.set(Some((location, new)));
                new
            }
        }
    }

    /// The locations in a tree of call sites, from the innermost callee or from the outermost caller.
    fn frames(self, from_outside: bool) -> impl Iterator<Item = Self> {
        let mut pending: SmallVec<[Self; 4]> = smallvec![self];
        std::iter::from_fn(move || {
            let mut location = pending.pop()?;
            while let Some((callee, caller)) = location.as_call_site() {
                pending.push(if from_outside { callee } else { caller });
                location = if from_outside { caller } else { callee };
            }
            Some(location)
        })
    }

    /// The callee and the caller. Unlike [`kind`](Self::kind), it never copies a list.
    fn as_call_site(self) -> Option<(Self, Self)> {
        match *self.base?.kind() {
            AttributeKind::Location(LocationKind::CallSite { callee, caller }) => {
                let is_inline = callee.interned().is_none();
                Some((
                    if is_inline { callee.moved_to(self.line, self.column) } else { callee },
                    caller,
                ))
            }
            _ => None,
        }
    }

    /// The location that a `loc(...)` attribute holds.
    pub fn from_attribute(attribute: Attribute) -> Option<Self> {
        match attribute.kind() {
            // This kind is never held inline, and may be long.
            AttributeKind::Location(LocationKind::Fused(..)) => {
                Some(Self { base: Some(attribute), ..Self::UNKNOWN })
            }
            AttributeKind::Location(kind) => Some(Self::new(kind.clone())),
            _ => None,
        }
    }

    /// The location as an attribute.
    pub fn to_attribute(self) -> Attribute {
        let whole = self.interned().filter(|_| (self.line, self.column) == (0, 0));
        whole.unwrap_or_else(|| Attribute::new(AttributeKind::Location(self.kind())))
    }

    /// The attribute behind a location that is not held inline.
    pub(crate) fn interned(self) -> Option<Attribute> {
        self.base.filter(|base| matches!(base.kind(), AttributeKind::Location(_)))
    }

    /// Another place in the file of this plain file location.
    #[inline]
    pub(crate) fn moved_to(self, line: u32, column: u32) -> Self {
        Self { line, column, ..self }
    }

    /// What the location is made of.
    pub fn kind(self) -> LocationKind {
        if let Some((callee, caller)) = self.as_call_site() {
            return LocationKind::CallSite { callee, caller };
        }
        match self.base.map(Attribute::kind) {
            Some(AttributeKind::String(file, _)) => {
                LocationKind::File(*file, self.line, self.column)
            }
            Some(AttributeKind::Location(kind)) => kind.clone(),
            _ => LocationKind::Unknown,
        }
    }

    /// The first place in a file that the location holds, which is where a diagnostic points, with
    /// the places of its callers.
    pub fn position(self) -> Option<Position> {
        /// Call sites that share their parts can stand for any number.
        const MAX_CALLERS: usize = 256;
        let mut frames = vec![self];
        let mut places = std::iter::from_fn(|| {
            loop {
                if let Some(place) = frames.pop()?.first_place(&mut frames) {
                    return Some(place);
                }
            }
        });
        let mut position = places.next()?;
        position.callers.extend(places.take(MAX_CALLERS));
        Some(position)
    }

    /// Finds the first place in a file, and pushes the callers of the call sites around it.
    fn first_place(self, callers: &mut Vec<Self>) -> Option<Position> {
        // Each location, and whether it is a caller.
        let mut pending = vec![(self, false)];
        let mut seen = FxHashSet::default();
        while let Some((location, _)) = pending.pop() {
            if !seen.insert(location) {
                continue;
            }
            match location.kind() {
                LocationKind::Unknown => {}
                LocationKind::File(file, line, column)
                | LocationKind::Range(file, (line, column), _) => {
                    let around = pending.into_iter().filter(|&(_, is_caller)| is_caller);
                    callers.extend(around.map(|(caller, _)| caller));
                    return Some(Position::new(file.as_str(), line, column));
                }
                LocationKind::Named(_, inner) => pending.push((inner, false)),
                LocationKind::CallSite { callee, caller } => {
                    pending.extend([(caller, true), (callee, false)]);
                }
                LocationKind::Fused(parts, _) => {
                    pending.extend(parts.into_iter().rev().map(|part| (part, false)));
                }
            }
        }
        None
    }
}

impl LocationKind {
    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        let (locations, metadata): (&[Location], _) = match self {
            Self::Unknown | Self::File(..) | Self::Range(..) => return,
            Self::Named(_, inner) => (&[*inner], None),
            Self::CallSite { callee, caller } => (&[*callee, *caller], None),
            Self::Fused(parts, metadata) => (parts, *metadata),
        };
        let bases = locations.iter().filter_map(|location| location.base);
        metadata.into_iter().chain(bases).map(Part::Attribute).for_each(visit);
    }
}
