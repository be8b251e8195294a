# Users install this profile, which links differently and has no overflow checks.
cargo run --locked --release -- count 12 --expect 14200
