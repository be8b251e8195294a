# Builds the program as the tests do. `cargo build` would compile the library again, with other features.
cargo test --locked --quiet --no-run
export QUEENLY=$PWD/target/debug/queenly
