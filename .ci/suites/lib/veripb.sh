# Puts VeriPB on the path. The samples are small, so it is built quickly and not to be fast.
veripb_root=$PWD/target/veripb
mkdir -p "$veripb_root"
CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
  flock "$veripb_root" cargo install --quiet --locked --root "$veripb_root" veripb@3.0.2
export PATH=$veripb_root/bin:$PATH
