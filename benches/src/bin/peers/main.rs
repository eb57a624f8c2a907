//! The comparison's worker for the other libraries, each through the fastest calls that it has.

mod haitaka_jobs;
mod rsshogi_jobs;
mod shunsai_jobs;

fn main() {
    rsshogi::board::init();
    shogi_benches::serve(|request| match request.library {
        "haitaka" => haitaka_jobs::prepare(request),
        "rsshogi" => rsshogi_jobs::prepare(request),
        "shunsai" => shunsai_jobs::prepare(request),
        _ => None,
    });
}
