//! `reedout practice`.

use std::{
    io::{ErrorKind, Write},
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    time::SystemTime,
};

use reedout_harmonica::Book;
use reedout_practice::Engine;

use crate::{
    console::{Console, Outcome},
    fonts,
    input::Input,
    practice,
    report::{Report, Severity},
    songs::{SongArgs, pictures},
};

/// A browser keeps what a page saves apart for each port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7424;

/// Open the practice page: see what to play, hear it, and play while it listens
///
/// The page is served to this computer only, and needs no network. Ctrl-C stops it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reedout practice\n  reedout practice song.mid --part 2 --key G")]
pub struct Args {
    /// A song to start with, or a picture of one
    #[arg(value_name = "SONG")]
    file: Option<PathBuf>,
    /// The port; 0 takes any that is free [default: 7424, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// A font for the characters that the built-in one lacks; may be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    #[command(flatten)]
    song: SongArgs,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let mut engine = Engine::default();
    engine.run = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string();
    engine.lang = console.chosen_lang;
    engine.fit = args.song.fit_options(console)?;
    engine.tune = args.song.read.tune;
    engine.file_name = args.file.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
    if let Some(input) = args.file.as_deref().map(|path| Input::new(Some(path))) {
        let bytes = input.bytes(Book::MAX_BYTES as u64, console)?;
        if let Some(text) = pictures::notation(&bytes, &input.label(), console)? {
            engine.start_with_picture(bytes, text);
        } else {
            let opened = engine.start_with(bytes, &args.song.read.options(console)?);
            for notice in opened.map_err(|error| console.about(&input.label(), &error))? {
                console.report(Severity::Notice, &console.about(&input.label(), &notice));
            }
        }
    }
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let socket = args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(|error| {
        let hint = match error.kind() {
            ErrorKind::AddrInUse => console.pick("leave out --port, or give another", "请去掉 --port，或换一个端口"),
            _ => console.pick("give --port a number above 1023", "--port 请填大于 1023 的数"),
        };
        Report::new(console.pick(format!("cannot listen on that port: {error}"), format!("无法使用这个端口：{error}")))
            .hint(hint)
    })?;
    let address = format!("http://{}/", socket.local_addr()?);
    if args.port.is_none() && socket.local_addr()?.port() != USUAL_PORT {
        engine.usual_address = Some(format!("http://{}:{USUAL_PORT}/", Ipv4Addr::LOCALHOST));
        console.report(Severity::Warning, &other_port(console));
    }
    let fonts = fonts::load(&args.font, true, console)?;
    writeln!(console.out, "{address}")?;
    console.out.flush()?;
    let text = match !args.no_open && open::that_detached(&address).is_ok() {
        true => console.pick(
            "the page is opening in your browser; Ctrl-C here stops it",
            "练习页正在浏览器中打开；在这里按 Ctrl-C 结束",
        ),
        false => console.pick(
            "open that address in a browser; Ctrl-C here stops it",
            "请在浏览器中打开上面的地址；在这里按 Ctrl-C 结束",
        ),
    };
    console.report(Severity::Notice, &Report::new(text));
    Ok(practice::serve(socket, engine, fonts).map_err(|error| Report::new(format!("the server stopped: {error}")))?)
}

fn other_port(console: &Console) -> Report {
    let problem = console.pick(
        format!("port {USUAL_PORT} is taken, so the page will not show the songs that you saved before"),
        format!("端口 {USUAL_PORT} 已被占用，所以练习页不会显示你以前保存的曲子"),
    );
    let hint = console.pick(
        "they are not lost: stop the program that has that port, which may be another reedout, and start again",
        "曲子没有丢失：请关闭占用该端口的程序（可能是另一个 reedout），再重新运行",
    );
    Report::new(problem).hint(hint).code("other-port")
}
