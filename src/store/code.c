#include "store/code.h"

#include "store/compress.h"
#include "store/primers.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

static const char ALPHABET[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
static const char PREFIX[] = "SB";

enum {
    BASE = COMPRESS_BASE,
    NUMBER_DIGITS = 3, /* of the length, and of the size */
    CHECKSUM_DIGITS = 6,

    /* The places of the fields. */
    AT_VERSION = sizeof PREFIX - 1,
    AT_LENGTH = AT_VERSION + 1,
    AT_BODY = AT_LENGTH + NUMBER_DIGITS + 1,
    AT_KIND = AT_BODY,
    AT_SIZE = AT_KIND + 1,
    AT_TEXT = AT_SIZE + NUMBER_DIGITS,
};

/* Read as one number, the head of a code is a multiple of the first of these primes, and the whole
 * code a multiple of the second. Damage within any five neighbouring characters always changes the
 * remainder, and other damage does so in all but one case of 2^35. */
#define HEAD_PRIME UINT64_C(61)
#define CODE_PRIME UINT64_C(35104476227)

/* Digits are kept in a Buffer as their values, and become characters only at the end. */

static uint64_t remainder_of(const char *digits, size_t count, uint64_t divisor)
{
    uint64_t remainder = 0;
    for (size_t i = 0; i < count; i++)
        remainder = (remainder * BASE + (uint8_t)digits[i]) % divisor;
    return remainder;
}

static size_t number_at(const char *digits)
{
    return (size_t)remainder_of(digits, NUMBER_DIGITS, UINT64_MAX);
}

static void add_number(Buffer *digits, uint64_t number, int count)
{
    char made[CHECKSUM_DIGITS];
    for (int i = count - 1; i >= 0; i--, number /= BASE)
        made[i] = (char)(number % BASE);
    buffer_add(digits, made, (size_t)count);
}

/* Appends the digits that make the whole a multiple of the prime. */
static void add_check(Buffer *digits, int count, uint64_t prime)
{
    uint64_t remainder = remainder_of(digits->data, digits->size, prime);
    for (int i = 0; i < count; i++)
        remainder = remainder * BASE % prime;
    add_number(digits, (prime - remainder) % prime, count);
}

static bool is_between(char c, char first, char last)
{
    return c >= first && c <= last;
}

/* Returns the character's value as a digit, or -1. */
static int digit_of(char c)
{
    if (is_between(c, '0', '9'))
        return c - '0';
    if (is_between(c, 'A', 'Z'))
        return c - 'A' + 10;
    return is_between(c, 'a', 'z') ? c - 'a' + 36 : -1;
}

void code_seal(int version, const Buffer *body, Buffer *out)
{
    Buffer digits = {0};
    for (const char *c = PREFIX; *c; c++)
        add_number(&digits, (uint64_t)digit_of(*c), 1);
    add_number(&digits, (uint64_t)version, 1);
    add_number(&digits, AT_BODY + body->size + CHECKSUM_DIGITS, NUMBER_DIGITS);
    add_check(&digits, 1, HEAD_PRIME);
    for (size_t i = 0; i < body->size; i++)
        add_number(&digits, (uint8_t)body->data[i], 1);
    add_check(&digits, CHECKSUM_DIGITS, CODE_PRIME);
    for (size_t i = 0; i < digits.size; i++)
        buffer_add(out, &ALPHABET[(uint8_t)digits.data[i]], 1);
    out->failed = out->failed || body->failed || digits.failed;
    buffer_free(&digits);
}

static size_t max_text_size(DocumentKind kind)
{
    return kind == DOCUMENT_SAVE ? CODE_MAX_SAVE : CODE_MAX_TEXT;
}

static bool refuse_size(DocumentKind kind, size_t size, Error *error)
{
    return error_set(error,
                     "the %s is too large for a code: it has %zu bytes; expected at most %zu",
                     DOCUMENT_KINDS[kind], size, max_text_size(kind));
}

static bool check_text(const Document *document, Error *error)
{
    return document->text.size <= max_text_size(document->kind)
               ? document_check_plain(document, error)
               : refuse_size(document->kind, document->text.size, error);
}

bool code_write(const Document *document, Buffer *out, Error *error)
{
    char name[sizeof document->name];
    Buffer plain = {0}, body = {0};
    if (!check_text(document, error))
        return false;
    utf8_format(name, sizeof name, "%s", document->name);
    buffer_printf(&plain, "%s\n%s", name, buffer_text(&document->text));
    body.failed = plain.failed;
    add_number(&body, document->kind, 1);
    add_number(&body, plain.size, NUMBER_DIGITS);
    compress_text(PRIMERS[document->kind], &plain, &body);
    const size_t length = AT_BODY + body.size + CHECKSUM_DIGITS;
    if (length <= CODE_MAX_LENGTH)
        code_seal(CODE_VERSION, &body, out);
    buffer_free(&plain);
    buffer_free(&body);
    if (length > CODE_MAX_LENGTH)
        return error_set(error, "the code would have %zu characters; expected at most %d", length,
                         CODE_MAX_LENGTH);
    return !out->failed || error_system(error, "cannot make a code");
}

/* Returns the next digit and moves past it, skipping all else. Returns -1 at the text's end. */
static int next_digit(const char **text)
{
    while (**text && digit_of(**text) < 0)
        ++*text;
    return **text ? digit_of(*(*text)++) : -1;
}

/* A word is a run of letters and digits. Returns the first one from `text` on, or NULL. */
static const char *find_word(const char *text)
{
    return next_digit(&text) >= 0 ? text - 1 : NULL;
}

static const char *word_end(const char *word)
{
    while (digit_of(*word) >= 0)
        word++;
    return word;
}

/* Returns the length that a code states, or 0 unless the text starts with a sound head. */
static size_t read_head(const char *text)
{
    char head[AT_BODY];
    for (int i = 0; i < AT_BODY; i++) {
        const int digit = next_digit(&text);
        if (digit < 0 || (i < AT_VERSION && digit != digit_of(PREFIX[i])) ||
            (i == AT_VERSION && (digit < 1 || digit > 9)))
            return 0;
        head[i] = (char)digit;
    }
    return remainder_of(head, AT_BODY, HEAD_PRIME) == 0 ? number_at(head + AT_LENGTH) : 0;
}

static const char *find_code(const char *text)
{
    const char *word = find_word(text);
    while (word && read_head(word) == 0)
        word = find_word(word_end(word));
    return word;
}

/* Whether the word may be a code whose head is damaged: it starts as one does, or it is a long
 * jumble of capitals and small letters. A part of a path is neither. */
static bool resembles_code(const char *text, const char *word)
{
    enum { LONG_WORD = 16, CASE_CHANGES = 6 };
    const char *end = word_end(word);
    int changes = 0;
    if ((word > text && word[-1] == '/') || *end == '/' || (*end == '.' && digit_of(end[1]) >= 0))
        return false;
    if (choice_same_start(word, PREFIX, AT_VERSION) && is_between(word[AT_VERSION], '0', '9'))
        return end - word >= LONG_WORD || strncmp(word, PREFIX, AT_VERSION) == 0;
    for (const char *c = word + 1; c < end; c++)
        changes += is_between(c[-1], 'a', 'z') != is_between(*c, 'a', 'z');
    return end - word >= LONG_WORD && changes >= CASE_CHANGES &&
           strcspn(word, "0123456789") < (size_t)(end - word);
}

static const char *find_damaged_code(const char *text)
{
    const char *word = find_word(text);
    while (word && !resembles_code(text, word))
        word = find_word(word_end(word));
    return word;
}

bool code_is_meant(const char *text)
{
    return find_code(text) || find_damaged_code(text);
}

static bool refuse_damaged(Error *error, const char *how)
{
    return error_set(error, "the code is damaged: %s", how);
}

/* Says what is wrong with a text in which no code has a sound head. */
static bool refuse_headless(const char *text, Error *error)
{
    const char *word = find_damaged_code(text);
    if (!word)
        return error_set(error, "there is no code here; expected one that starts with %s%d", PREFIX,
                         CODE_VERSION);
    if (!choice_same_start(word, PREFIX, AT_VERSION))
        return refuse_damaged(error, "its start is missing or changed");
    if (strncmp(word, PREFIX, AT_VERSION) != 0)
        return refuse_damaged(error, "its capitals have become small letters");
    if (word_end(word) - word < AT_BODY && !find_word(word_end(word)))
        return refuse_damaged(error, "it is cut short");
    return refuse_damaged(error, is_between(word[AT_VERSION], '1' + CODE_VERSION, '9')
                                     ? "its start has changed, unless it needs a newer spaceballs"
                                     : "its start has changed");
}

/* Collects the digits of the code that starts the text, if they are all there and unchanged. */
static bool collect_digits(const char *text, Buffer *digits, Error *error)
{
    const size_t length = read_head(text);
    if (length > CODE_MAX_LENGTH || length <= AT_TEXT + CHECKSUM_DIGITS)
        return error_set(error,
                         "the code is damaged, or needs a newer spaceballs: it claims %zu "
                         "characters; expected %d to %d",
                         length, AT_TEXT + CHECKSUM_DIGITS + 1, CODE_MAX_LENGTH);
    for (size_t count = 0; count < length; count++) {
        const int digit = next_digit(&text);
        if (digit < 0)
            return error_set(error,
                             "the code is damaged: it is cut short, with %zu of its %zu characters",
                             count, length);
        add_number(digits, (uint64_t)digit, 1);
    }
    if (digits->failed)
        return error_system(error, "cannot read the code");
    if (remainder_of(digits->data, length, CODE_PRIME) != 0)
        return refuse_damaged(error, "characters have been changed, lost or added");
    return digit_of(*text) < 0 || refuse_damaged(error, "characters have been added at its end");
}

/* Moves the first line of the document's text to its name. */
static bool take_name(Document *document)
{
    const char *text = buffer_text(&document->text);
    const size_t length = strcspn(text, "\n");
    if (text[length] != '\n' || length >= sizeof document->name)
        return false;
    utf8_format(document->name, sizeof document->name, "%.*s", (int)length, text);
    buffer_drop_front(&document->text, length + 1);
    return true;
}

static bool expand(Document *document, const Buffer *digits, Error *error)
{
    const char *code = buffer_text(digits);
    const int version = (uint8_t)code[AT_VERSION], kind = (uint8_t)code[AT_KIND];
    const size_t size = number_at(code + AT_SIZE);
    if (version > CODE_VERSION || kind >= DOCUMENT_KIND_COUNT)
        return error_set(error, "this code needs a newer spaceballs than " SPACEBALLS_VERSION);
    document->kind = (DocumentKind)kind;
    if (size > max_text_size(document->kind) + sizeof document->name)
        return refuse_size(document->kind, size, error);
    if (compress_expand(PRIMERS[kind], code + AT_TEXT, digits->size - AT_TEXT - CHECKSUM_DIGITS,
                        size, &document->text) &&
        take_name(document))
        return check_text(document, error);
    return document->text.failed ? error_system(error, "cannot read the code")
                                 : refuse_damaged(error, "what it holds does not unpack");
}

bool code_read(Document *document, const char *text, Error *error)
{
    const char *code = find_code(text);
    Buffer digits = {0};
    *document = (Document){0};
    if (!code)
        return refuse_headless(text, error);
    const bool read = collect_digits(code, &digits, error) && expand(document, &digits, error);
    buffer_free(&digits);
    if (!read)
        document_free(document);
    return read;
}
