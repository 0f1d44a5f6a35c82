//! HTTP round the practice page's engine, which is the crate `reedout-practice`.

mod connections;
mod files;
mod guard;
mod host;
mod live;
mod room;
mod routes;
mod socket;
mod sound;

use std::{io, net::TcpListener};

use axum::middleware;
use reedout_harmonica::Fonts;
use reedout_practice::Engine;

/// Serves until the program is stopped.
pub fn serve(socket: TcpListener, engine: Engine, fonts: Fonts) -> io::Result<()> {
    let port = socket.local_addr()?.port();
    let routes =
        routes::routes(host::Host::new(engine, fonts)).layer(middleware::from_fn_with_state(port, guard::check));
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    runtime.block_on(connections::serve(socket, routes))
}
