#include "coded.h"

void load_with_code(fixture *test, const dio_system_code *codes, size_t count) {
    dio_game_destroy(test->game);
    dio_diagnostics_free(&test->diagnostics);
    test->game = dio_game_load(&test->desc, &test->diagnostics);
    if (!test->game)
        fail_msg("%s", test->diagnostics.list.items[0]->remark.message);
    test->world = dio_game_world(test->game);
    for (size_t i = 0; i < count; i++)
        assert_true(dio_implement_system(test->game, &codes[i], test, &test->diagnostics));
}

void start_with_code(fixture *test, const dio_system_code *codes, size_t count) {
    load_with_code(test, codes, count);
    assert_true(dio_game_start(test->game, NULL, &test->diagnostics));
}
