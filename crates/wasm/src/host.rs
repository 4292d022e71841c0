//! All that passes between a module and its JavaScript host: a message in JSON with some bytes, and
//! bytes in reply.

#![expect(unsafe_code, reason = "imports and exports can be declared in no other way")]

use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Only reads both ranges. Gives the length of the reply, or -1 if there is none.
    fn send(message: *const u8, message_len: usize, data: *const u8, data_len: usize) -> isize;
    /// Copies the last reply here.
    fn receive(reply: *mut u8);
}

/// What a module can say. Those about files count only once the job has answered.
#[derive(Serialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
pub enum Message<'a> {
    /// Tells, once and in JSON, which routes the module has.
    Routes,
    /// Asks for the request, as JSON.
    Request,
    /// Asks for the request's body.
    Body,
    /// Ends the request. The data is the answer's body.
    Answer {
        status: u16,
        media_type: &'a str,
    },
    /// Says why the module is about to stop for good.
    Panic {
        reason: &'a str,
    },
    Progress {
        stage: &'a str,
        done: usize,
        total: usize,
    },
    /// Asks for the projects' ids and times, as JSON.
    List,
    /// Asks for a file, or for so many of its first bytes.
    Read {
        id: &'a str,
        name: &'a str,
        length: Option<usize>,
    },
    Write {
        id: &'a str,
        name: &'a str,
    },
    /// Removes a file, or with no name a whole project. Has no reply if there is no such thing.
    Remove {
        id: &'a str,
        name: Option<&'a str>,
    },
    /// Hands the data to a decoder module. The reply is that one's answer.
    Decode {
        module: &'a str,
        page: Option<usize>,
    },
}

impl Message<'_> {
    /// Sends it with some bytes, and gives the reply.
    pub fn send(&self, data: &[u8]) -> Option<Vec<u8>> {
        let message = serde_json::to_vec(self).expect("messages are plain data");
        // SAFETY: each pointer comes with the length of its own slice.
        let length = unsafe { send(message.as_ptr(), message.len(), data.as_ptr(), data.len()) };
        let mut reply = vec![0; usize::try_from(length).ok()?];
        // SAFETY: the host writes as many bytes as it has just announced.
        unsafe { receive(reply.as_mut_ptr()) };
        Some(reply)
    }

    /// Sends a question that the host always answers in JSON.
    pub fn ask<T: DeserializeOwned>(&self) -> T {
        let reply = self.send(&[]).unwrap_or_default();
        serde_json::from_slice(&reply).expect("the host is of the same version")
    }
}

static HANDLER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has `handler` called for each request from now on.
pub fn on_request(handler: impl Fn() + Send + Sync + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        Message::Panic { reason: &panic.to_string() }.send(&[]);
    }));
    HANDLER.get_or_init(|| Box::new(handler));
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    HANDLER.get().expect("the host calls main first")();
}
