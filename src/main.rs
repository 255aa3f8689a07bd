fn main() -> std::process::ExitCode {
    drudge::shell::main()
}
