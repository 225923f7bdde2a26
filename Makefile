LINT := go tool -modfile=.tools/go.mod golangci-lint
NPM := npm --prefix web

.PHONY: test test-go test-checksums test-web test-browser lint tools static pgo bench soak fuzz site release

# Everything. Each part can also be made alone.
test: tools lint test-go test-checksums test-web test-browser

tools: web/node_modules
	@.ci/install-tools

web/node_modules: web/package-lock.json
	$(NPM) ci
	@touch $@

lint: web/node_modules
	go mod tidy -diff
	$(LINT) run
	GOOS=darwin go vet .
	GOOS=windows go vet .
	GOOS=js GOARCH=wasm go vet ./server/wasm
	$(NPM) run types
	$(NPM) run lint

# Go tests several packages at once. This test needs the machine to itself, so it comes after them.
ALONE := TestRealInterpretersThrashAndFormConvoysOnIdleCores
test-go:
	pythons=$$(cpython/pythons.sh) && export GILSCOPE_TEST_PYTHONS=$$pythons && \
	go test -race -skip $(ALONE) ./... && \
	go test -race -run $(ALONE) -v ./cpython

test-checksums:
	@.ci/compare-checksums

test-web: web/node_modules
	$(NPM) test
	$(NPM) run fresh

test-browser: tools
	$(NPM) run e2e

# Rebuilds what is generated from Go and TypeScript, and committed.
static: web/node_modules
	go generate ./server/wire
	$(NPM) run build

# Renews the profile with which Go optimises the binary. It changes no result.
pgo:
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	go test ./server/runs -trimpath -o $$work/test -run '^$$' -bench Countdown -benchtime 3s -cpuprofile $$work/sim && \
	go test ./sim/model -trimpath -o $$work/test -run '^$$' -bench Model -benchtime 2s -cpuprofile $$work/model && \
	go test ./trace/importer -trimpath -o $$work/test -run '^$$' -bench OpenChromeExport -benchtime 2s -cpuprofile $$work/importer && \
	go test ./python/vm -trimpath -o $$work/test -run '^$$' -bench Programs -benchtime 0.3s -cpuprofile $$work/python && \
	go test ./sim/explore -trimpath -o $$work/test -run '^$$' -bench 'Search/3x3' -benchtime 2s -cpuprofile $$work/explore && \
	go tool pprof -proto -output default.pgo $$work/sim $$work/model $$work/importer $$work/python $$work/explore

# docs/evidence/performance.md lists the parts. With no SEED, it draws one and prints it.
bench: web/node_modules
	@$(NPM) run --silent bench -- --seed=$(SEED) --rounds=$(ROUNDS) --keep=$(abspath $(KEEP)) $(PARTS)

SOAK ?= 10m
soak:
	GILSCOPE_SOAK=$(SOAK) go test ./server -run '^TestSoak$$' -count=1 -timeout=0 -v

FUZZ ?= 20s
fuzz:
	@set -e; for file in $$(git grep -l '^func Fuzz' -- '*_test.go'); do \
		for name in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\).*/\1/p' $$file); do \
			go test ./$$(dirname $$file) -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZ) -fuzzminimizetime 20x; \
		done; \
	done

# The whole app as a folder for any static host. It needs only Go.
site:
	go run ./release site dist/site

release:
	.ci/release dist
	.ci/try-install dist
