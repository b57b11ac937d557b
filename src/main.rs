/// The system allocator hands each batch's buffers back to the kernel, and faulting them in again
/// costs more than filling them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nhaudit::run_command_line(std::env::args_os().collect()).into()
}
