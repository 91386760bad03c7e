/// With the system's, a short command spends a sixth of its time growing the heap a page at a time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    qilife_cli::main()
}
