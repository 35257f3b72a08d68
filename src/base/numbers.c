// Decimal numbers. A host program may have set any locale, so the C library never sees a decimal point from here.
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

static double value_of(decimal *number) {
    if (!number->count)
        return 0;
    if (number->count <= EXACT_DIGITS && labs(number->exponent) <= EXACT_POWER) {
        double power = powers_of_ten[labs(number->exponent)];
        return number->exponent < 0 ? (double)number->whole / power : (double)number->whole * power;
    }
    snprintf(number->digits + number->count, DIO_NUMBER_TEXT, "e%ld", number->exponent);
    return strtod(number->digits, NULL);
}

// The short way, for a few digits with no exponent. Returns null for any other number.
static const char *read_short(const char *at, double *number) {
    const char *first = at, *point = NULL;
    uint64_t whole = 0;
    for (;; at++) {
        if (is_digit(*at))
            whole = whole * 10 + (uint64_t)(*at - '0');
        else if (*at == '.' && !point)
            point = at + 1;
        else
            break;
    }
    if (at - first > EXACT_DIGITS || *at == 'e' || *at == 'E')
        return NULL;
    *number = point ? (double)(int64_t)whole / powers_of_ten[at - point] : (double)(int64_t)whole;
    return at;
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
    const char *end = read_short(at, number);
    if (!end)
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

static size_t print_shortest(double number, bool single, char text[DIO_NUMBER_TEXT]) {
    if (fabs(number) < 1e15 && number == floor(number))
        return (size_t)snprintf(text, DIO_NUMBER_TEXT, "%lld", (long long)number);
    for (int digits = single ? 6 : 15;; digits++) {
        size_t length = print_digits(number, digits, text);
        double again = 0;
        if (digits == 17 || (dio_parse_number(text, &again) && (single ? (float)again : again) == number))
            return length;
    }
}

size_t dio_print_double(double number, char text[DIO_NUMBER_TEXT]) {
    return print_shortest(number, false, text);
}

size_t dio_print_float(float number, char text[DIO_NUMBER_TEXT]) {
    return print_shortest(number, true, text);
}
