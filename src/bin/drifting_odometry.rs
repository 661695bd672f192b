fn main() -> std::process::ExitCode {
    hover_nav::drift_main()
}
