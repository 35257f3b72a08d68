// Decimal numbers. A host program may have set any locale, so the C library never sees a decimal point from here.
#include "short_numbers.h"

#include <diorama/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Up to here a power of ten and a run of digits are both exact doubles, so one operation rounds correctly.
enum { EXACT_POWER = 22, EXACT_DIGITS = 15, KEPT_DIGITS = 96 };

static const double powers_of_ten[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// Beyond that, whole numbers of 128 bits keep the arithmetic exact for as many digits as 64 bits hold.
enum { WIDE_DIGITS = 19 };
__extension__ typedef unsigned __int128 wide;

static uint64_t power_of_five(int exponent) {
    return (uint64_t)(powers_of_ten[exponent] / (double)(1 << exponent));
}

// The number digits * 10^exponent, with no leading zeros.
typedef struct decimal {
    char digits[KEPT_DIGITS + DIO_NUMBER_TEXT];
    int count;
    long exponent;
    uint64_t whole; // the digits' value, while there are few enough
} decimal;

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static const char *read_digits(const char *at, decimal *number, bool fraction) {
    for (; is_digit(*at); at++) {
        if (number->count == KEPT_DIGITS) {
            number->exponent += !fraction;
            continue;
        }
        number->exponent -= fraction;
        if (number->count || *at != '0') {
            number->digits[number->count++] = *at;
            number->whole = number->whole * 10 + (uint64_t)(*at - '0');
        }
    }
    return at;
}

static const char *read_exponent(const char *at, decimal *number) {
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit))
        return at;
    long exponent = 0;
    for (; is_digit(*digit); digit++)
        if (exponent < 100000000)
            exponent = exponent * 10 + (*digit - '0');
    number->exponent += at[1] == '-' ? -exponent : exponent;
    return digit;
}

// whole / 10^places. The quotient has bits to spare, and the last says whether anything was left over.
static double divide_exactly(uint64_t whole, int places) {
    uint64_t divisor = power_of_five(places);
    int shift = __builtin_clzll(whole) + 63 - __builtin_clzll(divisor);
    wide dividend = (wide)whole << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    return ldexp((double)(quotient | ((wide)quotient * divisor != dividend)), -shift - places);
}

static double value_of(decimal *number) {
    if (!number->count)
        return 0;
    if (number->count <= EXACT_DIGITS && labs(number->exponent) <= EXACT_POWER) {
        double power = powers_of_ten[labs(number->exponent)];
        return number->exponent < 0 ? (double)number->whole / power : (double)number->whole * power;
    }
    if (number->count <= WIDE_DIGITS && number->exponent <= 0 && number->exponent >= -EXACT_POWER)
        return divide_exactly(number->whole, (int)-number->exponent);
    snprintf(number->digits + number->count, DIO_NUMBER_TEXT, "e%ld", number->exponent);
    return strtod(number->digits, NULL);
}

__attribute__((noinline)) static const char *read_long(const char *at, double *number) {
    decimal read;
    read.count = 0;
    read.exponent = 0;
    read.whole = 0;
    at = read_digits(at, &read, false);
    if (*at == '.')
        at = read_digits(at + 1, &read, true);
    at = read_exponent(at, &read);
    *number = value_of(&read);
    return at;
}

const char *dio_parse_number(const char *text, double *number) {
    const char *at = text + (*text == '-' || *text == '+');
    if (!is_digit(*at) && !(*at == '.' && is_digit(at[1])))
        return NULL;
    const char *end = read_short_number(at, number);
    if (!end || *end == 'e' || *end == 'E')
        end = read_long(at, number);
    if (*text == '-')
        *number = -*number;
    return end;
}

static size_t print_digits(double number, int digits, char text[DIO_NUMBER_TEXT]) {
    char local[2 * DIO_NUMBER_TEXT];
    snprintf(local, sizeof local, "%.*g", digits, number);
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789+-einfa", *at))
            text[length++] = *at;
        else if (length && text[length - 1] != '.')
            text[length++] = '.';
    }
    text[length] = '\0';
    return length;
}

// Writes whole / 10^places, with no zeros at the end of its fraction.
static size_t print_fixed(bool is_negative, uint64_t whole, int places, char text[DIO_NUMBER_TEXT]) {
    for (; places && whole % 10 == 0; places--)
        whole /= 10;
    char backwards[DIO_NUMBER_TEXT], *end = backwards + sizeof backwards, *at = end;
    for (int place = 0; whole || place <= places; place++, whole /= 10) {
        if (place && place == places)
            *--at = '.';
        *--at = (char)('0' + whole % 10);
    }
    if (is_negative)
        *--at = '-';
    memcpy(text, at, (size_t)(end - at));
    text[end - at] = '\0';
    return (size_t)(end - at);
}

// size * 10^places, rounded to the nearest and from a half to the even.
static uint64_t scale_exactly(double size, int places) {
    int exponent;
    wide scaled = (wide)(uint64_t)(frexp(size, &exponent) * 0x1p53) * power_of_five(places);
    int shift = 53 - exponent - places;
    return (uint64_t)((scaled + ((wide)1 << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift);
}

static bool is_same(double again, double number, bool single) {
    return (single ? (float)again : again) == number;
}

// As few digits as give the number back, in the form of `%g`. For the sizes that are common, the C library is spared.
static size_t print_shortest(double number, bool single, char text[DIO_NUMBER_TEXT]) {
    enum { MOST_DIGITS = 17 };
    double size = fabs(number), again = 0;
    if (size < 1e15 && number == floor(number))
        return print_fixed(number < 0, (uint64_t)size, 0, text);
    int digits = single ? 6 : 15;
    if (size >= 1e-3 && size < 1e5) {
        int before_point = size < 1 ? -(size < 0.1) - (size < 0.01) : 1;
        while (size >= 1 && size >= powers_of_ten[before_point])
            before_point++;
        for (int places = digits - before_point;; places++) {
            uint64_t whole = scale_exactly(size, places);
            if (places + before_point == MOST_DIGITS || is_same(divide_exactly(whole, places), size, single))
                return print_fixed(number < 0, whole, places, text);
        }
    }
    for (;; digits++) {
        size_t length = print_digits(number, digits, text);
        if (digits == MOST_DIGITS || (dio_parse_number(text, &again) && is_same(again, number, single)))
            return length;
    }
}

size_t dio_print_double(double number, char text[DIO_NUMBER_TEXT]) {
    return print_shortest(number, false, text);
}

size_t dio_print_float(float number, char text[DIO_NUMBER_TEXT]) {
    return print_shortest(number, true, text);
}
