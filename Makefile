# A thin front for CMake; CMakePresets.json has the configurations.
EXAMPLE ?= examples/platformer
PREFIX ?= /usr/local

.PHONY: all run test install package test-shipping sanitize threads fuzz soak lint format reference bench clean

all:
	@scripts/setup build
	@test -f build/build.ninja || cmake --preset release --log-level=WARNING
	@cmake --build build

run: all
	build/diorama run $(EXAMPLE)

test: all
	@scripts/setup test page
	@cmake --build build --target tests
	ctest --test-dir build --output-on-failure --parallel 2

install: all
	cmake --install build --prefix "$(PREFIX)"

package: all
	@scripts/setup package
	cd build && cpack

test-shipping:
	scripts/test-shipping

sanitize:
	@scripts/setup build test
	@cmake --preset sanitize --log-level=WARNING
	@cmake --build build/sanitize --target all tests
	ASAN_OPTIONS=handle_sigill=1:handle_sigtrap=1:abort_on_error=1 ctest --test-dir build/sanitize --output-on-failure --parallel 2

threads:
	@scripts/setup build test
	@cmake --preset threads --log-level=WARNING
	@cmake --build build/threads --target test_scheduler
	TSAN_OPTIONS=halt_on_error=1 build/threads/tests/test_scheduler

fuzz:
	scripts/fuzz

soak: all
	@cmake --build build --target diorama-soak
	scripts/soak

lint:
	@scripts/setup build lint page
	scripts/lint

format:
	git ls-files '*.c' '*.h' '*.cpp' | xargs clang-format -i
	@scripts/setup page
	npm run --silent format

reference:
	@scripts/setup test
	scripts/reference.py

bench: all
	@cmake --preset release --log-level=WARNING
	@cmake --build build --target diorama-bench
	build/diorama-bench
	build/diorama-bench scaling
	bench/examples.py build/diorama

clean:
	rm -rf build
