//! OpenAPI schemas of the types whose JSON is not their fields.

use std::borrow::Cow;

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::state::Cell;

impl PartialSchema for Cell {
    fn schema() -> RefOr<Schema> {
        let description = "Row and column, from 1, as in r3c4; r0 and c0 lie just outside a group";
        ObjectBuilder::new().schema_type(Type::String).description(Some(description)).into()
    }
}

impl ToSchema for Cell {
    /// Sudoku has a `Cell` too.
    fn name() -> Cow<'static, str> {
        "JigsawCell".into()
    }
}
