//! The server, on a real loopback socket.

mod client;
mod jigsaw;
mod load;
mod queues;
mod server;
mod sudoku;
