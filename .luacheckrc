-- Scripts have the sandbox's globals, and their handlers are globals that only the engine reads.
std = "lua54"
not_globals = {"os", "io", "debug", "package", "load", "loadfile", "dofile", "collectgarbage", "warn"}
read_globals = {"navigation", "picking",
  "Entity", "Vector", "animation", "camera", "copy", "draw", "game", "gui", "input", "log", "physics",
  "models", "profile", "random", "saves", "scene", "sound", "tiles", "vec", "window"}
allow_defined_top = true
ignore = {"131"}

files["**/tests/*.lua"].read_globals = {
  "click", "control", "expect", "expect_error", "expect_log", "has_quit", "press", "release", "step", "tap", "test",
  "wait", "wait_until",
}
files["modules/script/api/*.lua"] = {new_read_globals = {}, unused_args = false, ignore = {"241"}}
