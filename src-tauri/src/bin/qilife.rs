fn main() -> std::process::ExitCode {
    qilife_cli::main()
}
