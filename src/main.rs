fn main() -> std::process::ExitCode {
    nhaudit::run_command_line()
}
