//! The `dryspell` command.

fn main() -> std::process::ExitCode {
    dryspell_cli::run(std::env::args_os()).into()
}
