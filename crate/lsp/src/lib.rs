//! A language server over standard input and output. Each file stands alone, so it reads only what
//! the client has open.

mod colours;
mod document;
mod help;
mod problems;
mod server;

use std::thread;

use lsp_server::Connection;

/// The checker recurses, and a main thread on Windows has only 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// Returns when the client exits or goes away. Says whether it asked for a shutdown first.
pub fn serve() -> Result<bool, String> {
    let (connection, threads) = Connection::stdio();
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| server::run(connection));
    let result =
        server.map_err(|error| error.to_string())?.join().map_err(|_| "the server failed")?;
    // After an error, the reader may still be waiting for input.
    let is_shut_down = result.map_err(|error| error.to_string())?;
    threads.join().map_err(|error| error.to_string())?;
    Ok(is_shut_down)
}
