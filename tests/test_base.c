// Names, numbers, text and containers.
#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fold_alike(const char *one, const char *other) {
    char first[DIO_MAX_NAME], second[DIO_MAX_NAME];
    dio_fold(one, strlen(one), first);
    dio_fold(other, strlen(other), second);
    assert_int_equal(strcmp(first, second) == 0, dio_same_name(one, other));
    return strcmp(first, second) == 0;
}

static void names_are_folded(void **state) {
    (void)state;
    static const char *const same[] = {"LightSource", "light_source", "LIGHT::SOURCE", "LightSourceComponent"};
    static const char *const other[] = {"light source", "light:source", "-light-source", "light", "Component", ""};
    for (size_t i = 0; i < DIO_COUNT(same); i++)
        assert_true(fold_alike("light-source", same[i]));
    for (size_t i = 0; i < DIO_COUNT(other); i++)
        assert_false(fold_alike("light-source", other[i]));
    assert_false(fold_alike("", "Component"));
    assert_false(dio_same_key("type", "TypeComponent"));
}

static const char *suggest(const char *wanted) {
    static const char *const names[] = {"heath-land", "health", "wealth", "hp", "light-source"};
    dio_suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        dio_suggest(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "";
}

static void only_a_close_name_is_suggested(void **state) {
    (void)state;
    assert_string_equal(suggest("helth"), "health");
    assert_string_equal(suggest("ph"), "hp");
    assert_string_equal(suggest("LigthSource"), "light-source");
    assert_string_equal(suggest("mana"), "");
    assert_string_equal(suggest(""), "");
}

static void a_number_ends_where_its_unit_starts(void **state) {
    (void)state;
    double number = 0;
    assert_string_equal(dio_parse_number("-1.5e2deg", &number), "deg");
    assert_true(number == -150);
    assert_string_equal(dio_parse_number(".5em", &number), "em");
    assert_true(number == 0.5);
    assert_null(dio_parse_number("-.", &number));
    assert_null(dio_parse_number("inf", &number));
}

static void long_numbers_read_as_the_c_library_would(void **state) {
    (void)state;
    static const char *const digits[] = {"9007199254740993",    "1000000000000000000", "9223372036854775807",
                                         "9223372036854775808", "9999999999999999999", "18446744073709551615"};
    for (size_t i = 0; i < DIO_COUNT(digits); i++)
        for (int exponent = -24; exponent <= 1; exponent++) {
            char text[DIO_NUMBER_TEXT];
            double number = 0;
            snprintf(text, sizeof text, "%se%d", digits[i], exponent);
            assert_true(dio_parse_number(text, &number) && number == strtod(text, NULL));
        }
}

static void numbers_print_short_and_read_back_exactly(void **state) {
    (void)state;
    char text[DIO_NUMBER_TEXT];
    dio_print_float(0.1F, text);
    assert_string_equal(text, "0.1");
    dio_print_double(1e6, text);
    assert_string_equal(text, "1000000");
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        double number = ldexp(random_below(&seed, UINT32_MAX) / -7.0, (int)random_below(&seed, 160) - 80), again = 0;
        dio_print_double(number, text);
        assert_true(dio_parse_number(text, &again) && again == number && strtod(text, NULL) == number);
        dio_print_float((float)number, text);
        assert_true(dio_parse_number(text, &again) && (float)again == (float)number);
    }
}

static void numbers_print_as_the_c_library_would(void **state) {
    (void)state;
    static const double edges[] = {0.001, 0.01, 0.1, 0.3, 1.0 / 3, 0.1 + 0.2, 0.99999999999999989, 99999.999999999985};
    uint64_t seed = 1;
    for (size_t i = 0; i < 2000; i++) {
        double number = i < DIO_COUNT(edges) ? edges[i] : ldexp(random_below(&seed, UINT32_MAX) / -7.0, -(int)(i % 44));
        char text[DIO_NUMBER_TEXT], expected[DIO_NUMBER_TEXT] = "";
        for (int digits = 15; strtod(expected, NULL) != number; digits++)
            snprintf(expected, sizeof expected, "%.*g", digits, number);
        assert_int_equal(dio_print_double(number, text), strlen(expected));
        assert_string_equal(text, expected);
    }
}

static void invalid_utf8_is_found_where_it_starts(void **state) {
    (void)state;
    static const char *const bad[] = {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80", "\xFF"};
    for (size_t i = 0; i < DIO_COUNT(bad); i++) {
        char text[32];
        int length = snprintf(text, sizeof text, "Zoë is 🙂%s", bad[i]);
        assert_int_equal(dio_utf8_valid_length(text, (size_t)length), 12);
    }
}

static void a_table_agrees_with_an_array(void **state) {
    (void)state;
    uint64_t model[200] = {0}, seed = 2;
    dio_table table = {0};
    for (uint64_t round = 1; round < 20000; round++) {
        uint32_t key = random_below(&seed, DIO_COUNT(model));
        const dio_slot *found = dio_table_find(&table, key);
        assert_int_equal(found ? found->number : 0, model[key]);
        model[key] = random_below(&seed, 2) ? round : 0;
        if (model[key])
            dio_table_insert(&table, key)->number = round;
        else
            dio_table_remove(&table, key);
    }
    dio_table_free(&table);
}

static void a_dictionary_keeps_its_order_as_it_grows(void **state) {
    (void)state;
    dio_dictionary dictionary = {0};
    for (uint32_t i = 0; i < 2000; i++)
        dio_dictionary_insert(&dictionary, &(uint32_t){i % 1000}, sizeof i)->value.number++;
    assert_int_equal(dictionary.words.count, 1000);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_ptr_equal(dio_dictionary_find(&dictionary, &i, sizeof i), &dictionary.words.items[i]);
        assert_int_equal(dictionary.words.items[i].value.number, 2);
    }
    assert_null(dio_dictionary_find(&dictionary, "no", 2));
    dio_dictionary_free(&dictionary);
}

static void rewinding_an_arena_keeps_what_came_before(void **state) {
    (void)state;
    dio_arena arena = {0};
    const char *kept = dio_arena_format(&arena, "%300d", 7);
    dio_arena mark = arena;
    memset(dio_arena_allocate(&arena, 64), 1, 64);
    dio_arena_allocate(&arena, 5000000);
    dio_arena_rewind(&arena, mark);
    assert_int_equal(*(char *)dio_arena_allocate(&arena, 64), 0);
    assert_string_equal(kept + 299, "7");
    dio_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_folded),
        cmocka_unit_test(only_a_close_name_is_suggested),
        cmocka_unit_test(a_number_ends_where_its_unit_starts),
        cmocka_unit_test(long_numbers_read_as_the_c_library_would),
        cmocka_unit_test(numbers_print_short_and_read_back_exactly),
        cmocka_unit_test(numbers_print_as_the_c_library_would),
        cmocka_unit_test(invalid_utf8_is_found_where_it_starts),
        cmocka_unit_test(a_table_agrees_with_an_array),
        cmocka_unit_test(a_dictionary_keeps_its_order_as_it_grows),
        cmocka_unit_test(rewinding_an_arena_keeps_what_came_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
