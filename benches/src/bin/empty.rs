//! The program that the others are weighed against.

fn main() {
    println!("{}", std::env::args().collect::<String>());
}
