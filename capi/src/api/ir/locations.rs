//! Locations.

use ir_core::ir::Location;
use ir_core::ir::LocationKind::{self, CallSite, File, Fused, Range};

use crate::api::prelude::*;
use crate::builtin::kinds;

macro_rules! kinds {
    ($($name:literal: $is_a:ident $id:ident;)*) => {
        export! {$(
            #[doc = concat!("Whether the location is a `builtin.", $name, "`.")]
            fn $is_a(location: Place) -> bool =
                kinds::of_location(&location.location().kind()) == $name;
            #[doc = concat!("The id of `builtin.", $name, "` attributes.")]
            fn $id() -> TypeId = TypeId::of("#", ("builtin", $name));
        )*}
    };
}

kinds! {
    "file_line_range": mlirLocationIsAFileLineColRange mlirLocationFileLineColRangeGetTypeID;
    "call_site_loc": mlirLocationIsACallSite mlirLocationCallSiteGetTypeID;
    "fused_loc": mlirLocationIsAFused mlirLocationFusedGetTypeID;
    "name_loc": mlirLocationIsAName mlirLocationNameGetTypeID;
}

fn place(context: Context, kind: LocationKind) -> Place {
    context.place(Location::new(kind))
}

/// The file, and the line and column of the start and then of the end.
fn range(place: Place) -> Option<(Name, [u32; 4])> {
    match place.location().kind() {
        File(file, line, column) => Some((file, [line, column, line, column])),
        Range(file, start, end) => Some((file, [start.0, start.1, end.0, end.1])),
        _ => None,
    }
}

fn coordinate(place: Place, index: usize) -> i32 {
    range(place).map_or(-1, |(_, coordinates)| coordinates[index] as i32)
}

/// The callee and the caller.
fn call_site(place: Place) -> (Place, Place) {
    let CallSite { callee, caller } = place.location().kind() else {
        return expect(place.location(), "a call site", None);
    };
    (place.with(callee), place.with(caller))
}

fn fused(place: Place) -> (Vec<Location>, Option<Attribute>) {
    if let Fused(parts, metadata) = place.location().kind() {
        (parts, metadata)
    } else {
        (vec![], None)
    }
}

fn name(place: Place) -> (Name, Location) {
    let LocationKind::Named(name, child) = place.location().kind() else {
        return expect(place.location(), "a name", None);
    };
    (name, child)
}

export! {
    /// No place at all.
    fn mlirLocationUnknownGet(context: Context) -> Place = context.place(Location::UNKNOWN);
    /// Whether the two are the same location.
    fn mlirLocationEqual(one: MlirLocation, other: MlirLocation) -> bool = one == other;
    /// The context that the location is in.
    fn mlirLocationGetContext(location: Place) -> Context = location.context();
    /// Prints `loc(...)`.
    fn mlirLocationPrint(location: Place, callback: Writer, data: Data) =
        callback.send(location.location().to_string(), data);
    /// The location as an attribute.
    fn mlirLocationGetAttribute(location: Place) -> Attr =
        location.context().with(location.location().to_attribute());
    /// The location that a `loc(...)` attribute holds.
    fn mlirLocationFromAttribute(attribute: Attr) -> Place = {
        let location = expect(*attribute, "a location", Location::from_attribute(*attribute));
        attribute.context().place(location)
    };

    /// A line and column in a file.
    fn mlirLocationFileLineColGet(context: Context, file: Name, line: u32, column: u32) -> Place =
        place(context, File(file, line, column));
    /// A range in a file.
    fn mlirLocationFileLineColRangeGet(
        context: Context, file: Name, start_line: u32, start_column: u32, end_line: u32,
        end_column: u32,
    ) -> Place = place(context, Range(file, (start_line, start_column), (end_line, end_column)));
    /// The name of the file.
    fn mlirLocationFileLineColRangeGetFilename(location: Place) -> Identifier =
        location.context().with(expect(location.location(), "in a file", range(location)).0);
    /// The first line, or -1 for another kind of location.
    fn mlirLocationFileLineColRangeGetStartLine(location: Place) -> i32 = coordinate(location, 0);
    /// The first column, or -1 for another kind of location.
    fn mlirLocationFileLineColRangeGetStartColumn(location: Place) -> i32 = coordinate(location, 1);
    /// The last line, or -1 for another kind of location.
    fn mlirLocationFileLineColRangeGetEndLine(location: Place) -> i32 = coordinate(location, 2);
    /// The last column, or -1 for another kind of location.
    fn mlirLocationFileLineColRangeGetEndColumn(location: Place) -> i32 = coordinate(location, 3);

    /// A place in a function, as reached from a call.
    fn mlirLocationCallSiteGet(callee: Place, caller: Place) -> Place =
        place(callee.context(), CallSite { callee: callee.location(), caller: caller.location() });
    /// The place in the function that was called.
    fn mlirLocationCallSiteGetCallee(location: Place) -> Place = call_site(location).0;
    /// The place of the call.
    fn mlirLocationCallSiteGetCaller(location: Place) -> Place = call_site(location).1;

    /// One location for several, without repeats or unknown ones. The metadata may be null.
    fn mlirLocationFusedGet(
        context: Context, count: usize, parts: Array<Place> [count], metadata: Option<Attribute>,
    ) -> Place =
        context.place(Location::fused(parts.into_iter().map(Place::location), metadata));
    /// How many locations are fused, or zero for another kind of location.
    fn mlirLocationFusedGetNumLocations(location: Place) -> u32 = fused(location).0.len() as u32;
    /// Writes the locations that are fused.
    fn mlirLocationFusedGetLocations(location: Place, parts: Out<Place> [fused(location).0.len()]) =
        parts.fill(fused(location).0.into_iter().map(|part| location.with(part)));
    /// The metadata of a fused location, or null.
    fn mlirLocationFusedGetMetadata(location: Place) -> Option<Attr> =
        fused(location).1.map(|it| location.context().with(it));

    /// A name for a location, which may be null.
    fn mlirLocationNameGet(context: Context, name: Name, child: Option<Place>) -> Place =
        place(context, LocationKind::Named(name, child.map_or(Location::UNKNOWN, Place::location)));
    /// The name.
    fn mlirLocationNameGetName(location: Place) -> Identifier =
        location.context().with(name(location).0);
    /// The location that has the name.
    fn mlirLocationNameGetChildLoc(location: Place) -> Place = location.with(name(location).1);
}
