// The fuzzer's seeds, and every input with which it has found a fault.
#include "fixture.h"
#include "fuzz/targets.h"

#include <glob.h>

static void every_kept_input_keeps_the_promises(void **state) {
    fixture *test = *state;
    const fuzz_target *target;
    for (size_t i = 0; (target = fuzz_target_at(i)); i++) {
        glob_t found = {0};
        const char *pattern = dio_arena_format(&test->arena, DIORAMA_SOURCE "/tests/fuzz/inputs/%s/*", target->name);
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t j = 0; j < found.gl_pathc; j++) {
            print_message("%s\n", found.gl_pathv[j]);
            dio_text_truncate(&test->output, 0);
            assert_true(dio_read_file(found.gl_pathv[j], &test->output, &test->diagnostics));
            target->run(dio_text_string(&test->output), test->output.length);
        }
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(every_kept_input_keeps_the_promises)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
