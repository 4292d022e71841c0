//! Binding, routing and running.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::middleware;
use axum::serve::ListenerExt;

use crate::access::{self, Access};
use crate::page;
use crate::relay::Relay;

/// How to serve.
#[derive(Clone, Debug)]
pub struct Options {
    projects: PathBuf,
    port: u16,
    lan: bool,
    samples: BTreeMap<&'static str, &'static [u8]>,
}

impl Options {
    /// Serves this computer only, on a free port, and keeps jigsaw projects in folders under
    /// `projects`.
    pub fn new(projects: impl Into<PathBuf>) -> Self {
        Self { projects: projects.into(), port: 0, lan: false, samples: BTreeMap::new() }
    }

    /// Chooses the port. 0 picks a free one.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Opens the server to the local network. Every request then needs the random token in
    /// [`Server::url`].
    pub fn lan(self, lan: bool) -> Self {
        Self { lan, ..self }
    }

    /// Gives the page two JPEG files to offer as samples.
    pub fn samples(mut self, sudoku: &'static [u8], jigsaw: &'static [u8]) -> Self {
        self.samples.extend([("/samples/sudoku.jpg", sudoku), ("/samples/jigsaw.jpg", jigsaw)]);
        self
    }

    /// Gives the page a JPEG file of a torn letter to offer beside those.
    pub fn letter_sample(mut self, letter: &'static [u8]) -> Self {
        self.samples.insert("/samples/letter.jpg", letter);
        self
    }

    /// Starts listening. Requests wait until [`Server::run`].
    pub fn bind(self) -> io::Result<Server> {
        let listener = TcpListener::bind((
            if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST },
            self.port,
        ))?;
        let port = listener.local_addr()?.port();
        let access = if self.lan { Access::lan(port)? } else { Access::loopback(port) };
        Ok(Server { listener, access: Arc::new(access), options: self })
    }
}

/// A server that is listening.
pub struct Server {
    listener: TcpListener,
    access: Arc<Access>,
    options: Options,
}

impl Server {
    /// The address to open, with the token if one is needed.
    pub fn url(&self) -> String {
        self.access.urls().next().unwrap_or_default()
    }

    /// Every address that the server answers at, [`Self::url`] first. A computer may be on several
    /// networks.
    pub fn urls(&self) -> Vec<String> {
        self.access.urls().collect()
    }

    /// Answers requests until the process ends.
    pub fn run(self) -> io::Result<()> {
        let Options { projects, samples, .. } = self.options;
        let routes = (Relay::new(projects).into_routes())
            .merge(page::routes(&samples))
            .layer(middleware::from_fn_with_state(self.access, access::guard));
        self.listener.set_nonblocking(true)?;
        // One thread is plenty for moving bytes: all real work goes to the lanes.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
        })
    }
}
