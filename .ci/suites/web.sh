# The web page: types, lint, the build, and tests of the built file in headless Chromium and Firefox.
bash -euo pipefail .ci/suites/lib/web-build.sh

# Some tests compare the page with the program.
source .ci/suites/lib/program.sh

cd web
npm run --silent lint
npm test
