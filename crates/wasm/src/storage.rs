//! Projects whose files the host keeps. Names are only keys there, so none can reach anything else.

use std::io;
use std::sync::Arc;

use unpuzzle_app::jigsaw::{Entry, Storage};
use unpuzzle_app::{Error, Result};
use unpuzzle_jigsaw::project::Store;

use crate::host::Message;

pub struct HostStorage;

impl Storage for HostStorage {
    fn list(&self) -> Vec<Entry> {
        let projects: Vec<(String, u64)> = Message::List.ask();
        projects.into_iter().map(|(id, modified)| Entry { id, modified }).collect()
    }

    fn create(&self, id: &str) -> Result<Arc<dyn Store>> {
        Ok(Arc::new(HostStore { id: id.to_owned() }))
    }

    fn open(&self, id: &str) -> Result<Arc<dyn Store>> {
        let exists = self.list().iter().any(|entry| entry.id == id);
        if exists { self.create(id) } else { Err(Error::no_such_project()) }
    }

    fn delete(&self, id: &str) -> Result<()> {
        Message::Remove { id, name: None }.send(&[]).map(drop).ok_or_else(Error::no_such_project)
    }
}

/// It takes no locks, as the host holds the project's for the whole of a change.
struct HostStore {
    id: String,
}

fn found(message: Message) -> io::Result<Vec<u8>> {
    message.send(&[]).ok_or_else(|| io::ErrorKind::NotFound.into())
}

impl Store for HostStore {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        found(Message::Read { id: &self.id, name, length: None })
    }

    fn read_start(&self, name: &str, length: usize) -> io::Result<Vec<u8>> {
        found(Message::Read { id: &self.id, name, length: Some(length) })
    }

    fn write(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        Message::Write { id: &self.id, name }.send(contents);
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        found(Message::Remove { id: &self.id, name: Some(name) }).map(drop)
    }
}
