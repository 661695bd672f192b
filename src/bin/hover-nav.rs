fn main() -> std::process::ExitCode {
    hover_nav::cli_main()
}
