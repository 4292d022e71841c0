//! What a handler takes and gives. Each type knows both how it travels and how it is described.

use serde::Serialize;
use serde::de::DeserializeOwned;
use unpuzzle_sudoku::format::Notation;
use utoipa::openapi::path::ParameterIn;
use utoipa::{IntoParams, ToSchema};

use super::description::{Content, Sketch};
use crate::error::{ErrorKind, Result};
use crate::file::File;

/// What an empty body stands for, where JSON is expected.
const NO_BODY: &[u8] = b"{}";

/// A request, past its address.
pub struct Request {
    /// The variable parts of the path and then the query, as one query string.
    pub params: String,
    pub body: Vec<u8>,
}

/// What a job gives back.
pub enum Answer {
    /// UTF-8 text.
    Json(Vec<u8>),
    /// Anything else.
    File(File),
}

/// The variable parts of the path, and the query.
pub struct Params<T>(pub T);

/// A body or an answer in JSON.
pub struct Json<T>(pub T);

/// An answer in JSON about a Sudoku, written in that puzzle's own symbols.
pub struct Spelled<T>(pub T, pub Notation);

/// A file, sent as the whole body.
pub struct Upload(pub Vec<u8>);

/// What a handler can take.
pub trait Input: Sized {
    /// Whether the body is a file, and so may be large.
    const IS_UPLOAD: bool = false;

    fn take(request: &mut Request) -> Result<Self>;
    fn describe(sketch: &mut Sketch);
}

/// What a handler can give.
pub trait Output {
    fn into_answer(self) -> Result<Answer>;
    fn describe(sketch: &mut Sketch);
}

impl Input for () {
    fn take(_: &mut Request) -> Result<Self> {
        Ok(())
    }

    fn describe(_: &mut Sketch) {}
}

impl<A: Input, B: Input> Input for (A, B) {
    const IS_UPLOAD: bool = A::IS_UPLOAD || B::IS_UPLOAD;

    fn take(request: &mut Request) -> Result<Self> {
        Ok((A::take(request)?, B::take(request)?))
    }

    fn describe(sketch: &mut Sketch) {
        A::describe(sketch);
        B::describe(sketch);
    }
}

impl<T: DeserializeOwned + IntoParams> Input for Params<T> {
    fn take(request: &mut Request) -> Result<Self> {
        let pairs = form_urlencoded::parse(request.params.as_bytes());
        let params = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs));
        let fault = |error| format!("the address is not as expected: {error}");
        params.map(Self).map_err(|error| ErrorKind::Malformed.because(fault(error)))
    }

    fn describe(sketch: &mut Sketch) {
        sketch.params.extend(T::into_params(|| Some(ParameterIn::Query)));
    }
}

impl<T: DeserializeOwned + ToSchema> Input for Json<T> {
    fn take(request: &mut Request) -> Result<Self> {
        let body = if request.body.is_empty() { NO_BODY } else { &request.body[..] };
        let fault = |error| format!("the body is not the JSON expected: {error}");
        let value = serde_json::from_slice(body);
        value.map(Self).map_err(|error| ErrorKind::Malformed.because(fault(error)))
    }

    fn describe(sketch: &mut Sketch) {
        sketch.body = Some(sketch.json::<T>());
        sketch.is_body_optional = serde_json::from_slice::<T>(NO_BODY).is_ok();
    }
}

impl Input for Upload {
    const IS_UPLOAD: bool = true;

    fn take(request: &mut Request) -> Result<Self> {
        Ok(Self(std::mem::take(&mut request.body)))
    }

    fn describe(sketch: &mut Sketch) {
        sketch.body = Some(Content::File);
    }
}

impl<T: Serialize + ToSchema> Output for Json<T> {
    fn into_answer(self) -> Result<Answer> {
        json_answer(&self.0)
    }

    fn describe(sketch: &mut Sketch) {
        sketch.answer = sketch.json::<T>();
    }
}

impl<T: Serialize + ToSchema> Output for Spelled<T> {
    fn into_answer(self) -> Result<Answer> {
        json_answer(&self.1.spelled(self.0))
    }

    fn describe(sketch: &mut Sketch) {
        <Json<T> as Output>::describe(sketch);
    }
}

fn json_answer(value: &impl Serialize) -> Result<Answer> {
    serde_json::to_vec(value).map(Answer::Json).map_err(|error| ErrorKind::Internal.because(error))
}

impl Output for File {
    fn into_answer(self) -> Result<Answer> {
        Ok(Answer::File(self))
    }

    fn describe(sketch: &mut Sketch) {
        sketch.answer = Content::File;
    }
}
