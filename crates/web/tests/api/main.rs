//! The server, on a real loopback socket.

mod client;
mod jigsaw;
mod load;
mod mend;
mod queues;
mod server;
mod sudoku;
