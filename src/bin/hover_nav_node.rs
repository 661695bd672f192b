fn main() -> std::process::ExitCode {
    hover_nav::node_main()
}
