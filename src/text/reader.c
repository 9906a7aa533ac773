#include "text/reader.h"

#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char QUOTES[] = "\"'“”„‘’";
static const char MARKS[] = "()[]{}<>,;:=|（），、；：\u3000";
static const char NUMERALS[] = "0123456789+-.,eE";

static size_t leading_character_size(const char *characters, const char *text)
{
    const char *rest = text;
    const uint32_t code = *text ? utf8_next(&rest) : 0;
    while (*characters)
        if (utf8_next(&characters) == code)
            return (size_t)(rest - text);
    return 0;
}

size_t punctuation_at(const char *text)
{
    return leading_character_size(QUOTES, text) + leading_character_size(MARKS, text);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Whether the numerals that start at `run` may hold decimal commas. Numerals with a decimal point
 * do not. */
static bool may_have_decimal_commas(const char *run)
{
    return !memchr(run, '.', strspn(run, NUMERALS));
}

void punctuation_blank(char *line, int words)
{
    char *c = line + strspn(line, " ");
    const char *run_end = c;
    bool decimal = false; /* the current run of numerals may hold decimal commas */
    /* The line is like `fuel,1,0`, where every comma is a separator. */
    bool comma_separated = false;
    bool in_word = false;
    bool after_value = false; /* a quote or a bracket has just ended a value, as in `"1",0` */
    if (leading_character_size(MARKS, c) && c[strspn(c, ",; ")])
        return;
    for (int ended = 0; *c && ended < words;) {
        if (c >= run_end) {
            decimal = may_have_decimal_commas(c);
            run_end = c + strspn(c, NUMERALS);
        }
        const bool kept =
            *c == ',' && is_digit(c[1]) && decimal && ended > 0 && !comma_separated && !after_value;
        const size_t mark = kept ? 0 : punctuation_at(c);
        comma_separated =
            comma_separated || (ended == 0 && *c == ',' && c[1] && strchr(NUMERALS, c[1]));
        after_value = leading_character_size(QUOTES, c) || strchr(")]}>", *c);
        memset(c, ' ', mark);
        ended += in_word && *c == ' ';
        in_word = *c != ' ';
        c += mark ? mark : 1;
    }
}

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const char NO_BREAK_SPACE[] = "\xc2\xa0";
static const char HEADER_PREFIX[] = "spaceballs-";

static bool begins_with(Source source, const char *prefix)
{
    return source.size >= strlen(prefix) && memcmp(source.text, prefix, strlen(prefix)) == 0;
}

void reader_start(Reader *reader, Source source, Error *error)
{
    reader->source = source;
    reader->error = error;
    reader->failed = false;
    reader->typed = false;
    reader->hash_colors = false;
    reader->whole_lines = false;
    reader->verbatim = NULL;
    reader->prose = NULL;
    reader->version = 1;
    reader->count = 0;
    reader->start =
        (ReaderPosition){begins_with(source, BYTE_ORDER_MARK) ? 3 : 0, source.lines_before};
    reader->end = reader->start;
    if (begins_with(source, "\xff\xfe") || begins_with(source, "\xfe\xff"))
        reader_fail(reader, "the text is UTF-16; expected UTF-8");
}

void reader_start_typed(Reader *reader, Source source, Error *error)
{
    reader_start(reader, source, error);
    reader->typed = true;
}

static bool fail_at_current_line(Reader *reader)
{
    reader->failed = true;
    reader->error->usage = false;
    if (!reader->source.name)
        return false;
    return error_prefix(reader->error, "%s:%d", reader->source.name, int_max(1, reader->end.line));
}

bool reader_fail(Reader *reader, const char *format, ...)
{
    if (reader->failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(reader->error->message, ERROR_SIZE, format, arguments);
    va_end(arguments);
    return fail_at_current_line(reader);
}

bool reader_refuse(Reader *reader, const char *what, const char *word, const char *const *choices)
{
    if (strchr(word, '\033'))
        error_set(reader->error, "found a terminal's colour code; expected plain text");
    else
        choice_refuse(reader->error, what, word, choices);
    return fail_at_current_line(reader);
}

static bool copy_line(Reader *reader)
{
    const char *text = reader->source.text + reader->end.offset;
    const size_t left = reader->source.size - reader->end.offset;
    size_t length = 0;
    reader->start = reader->end;
    reader->end.line++;
    for (; length < left && text[length] != '\n' && text[length] != '\r'; length++) {
        if (text[length] == '\0')
            return reader_fail(reader, "found a zero byte; expected plain text");
        if (length == READER_MAX_LINE)
            return reader_fail(reader, "the line is too long; expected at most 4096 bytes");
        reader->line[length] = text[length];
    }
    reader->line[length] = '\0';
    if (length + 1 < left && text[length] == '\r' && text[length + 1] == '\n')
        length++;
    reader->end.offset += length + (length < left);
    return true;
}

/* Whether this `#` starts a colour and not a comment. A mistyped colour counts too, so that it is
 * reported and not silently dropped. */
static bool starts_color(const Reader *reader, const char *hash)
{
    const size_t hex = strspn(hash + 1, "0123456789abcdefABCDEF");
    const bool has_digit = strcspn(hash + 1, "0123456789") < hex;
    return reader->hash_colors && reader->to > 0 &&
           (has_digit || (hex >= 3 && !isalpha((unsigned char)hash[1 + hex])));
}

static void make_plain_space(char *c)
{
    if (c[0] == NO_BREAK_SPACE[0] && c[1] == NO_BREAK_SPACE[1])
        c[0] = c[1] = ' ';
    if (*c == '\t')
        *c = ' ';
}

/* Cuts off the line's comment, and turns tabs and no-break spaces into spaces. */
static void trim_line(Reader *reader)
{
    char *c = reader->line;
    reader->from = reader->to = 0;
    for (; *c && (*c != '#' || starts_color(reader, c)); c++) {
        make_plain_space(c);
        if (*c != ' ' && reader->to == 0)
            reader->from = (int)(c - reader->line);
        if (*c != ' ')
            reader->to = (int)(c - reader->line) + 1;
    }
    *c = '\0';
}

static void blank_punctuation(Reader *reader)
{
    const char *keyword = reader->line + reader->from;
    const size_t length = reader->verbatim ? strlen(reader->verbatim) : 0;
    const bool verbatim = length > 0 && choice_same_start(keyword, reader->verbatim, length);
    punctuation_blank(reader->line, verbatim ? 2 : INT_MAX);
}

static bool split_line(Reader *reader)
{
    bool in_word = false;
    reader->count = 0;
    for (char *c = reader->line; c < reader->line + reader->to; c++) {
        if (*c == ' ')
            *c = '\0';
        if (*c && !in_word && reader->count == READER_MAX_WORDS)
            return reader->whole_lines ||
                   reader_fail(reader, "too many words; expected a keyword and its values");
        if (*c && !in_word)
            reader->words[reader->count++] = c;
        in_word = *c != '\0';
    }
    reader->line[reader->to] = '\0';
    return true;
}

/* Whether the `#` at that offset starts a comment, in a line of prose whose text begins at `from`.
 * People write "Level #1", "C#" and "press # to stop", so only a comment that is set apart is one.
 */
static bool starts_comment_in_prose(const Reader *reader, size_t from, size_t hash)
{
    const char *line = reader->source.text + reader->start.offset; /* with its tabs */
    const char next = reader->line[hash + 1];
    if (hash == from)
        return next == ' ' || next == '\0';
    const bool set_apart =
        line[hash - 1] == '\t' || (line[hash - 1] == ' ' && strchr(" \t", line[hash - 2]));
    return set_apart && !is_digit(next);
}

/* Returns the closing quote if the whole text is in quotes, apart from a comment; else NULL. */
static char *closing_quote(char *text)
{
    char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
    return quote && strchr("#", quote[1 + strspn(quote + 1, " ,;")]) ? quote : NULL;
}

/* Cuts the comment off the text of a line of prose, and returns what is left. `separator` is the
 * character after the keyword, with which a spreadsheet also pads the line. */
static char *trim_prose(Reader *reader, char *text, char separator)
{
    const size_t from = (size_t)(text - reader->line);
    char *end = closing_quote(text);
    if (end) {
        *end = '\0';
        return text + 1;
    }
    size_t to = from;
    for (size_t at = from; reader->line[at]; at++) {
        const char c = reader->line[at];
        if (c == '#' && starts_comment_in_prose(reader, from, at))
            break;
        if (c != ' ' && (c != separator || !strchr(",;", c)))
            to = at + 1;
    }
    reader->line[to] = '\0';
    return text;
}

/* If the line's keyword is in `prose`, splits the line into that keyword and one value, and returns
 * true. */
static bool split_prose(Reader *reader)
{
    for (char *c = reader->line; *c; c++)
        make_plain_space(c);
    char *keyword = reader->line + strspn(reader->line, " \"");
    const size_t length = strcspn(keyword, " \":=,;|");
    const char *const *known = reader->prose;
    while (*known && !(strlen(*known) == length && choice_same_start(keyword, *known, length)))
        known++;
    if (!*known)
        return false;
    char *gap = keyword + length + (keyword[length] == '"' && keyword > reader->line);
    if (*gap == '"')
        return false;
    const char *text = trim_prose(reader, gap + strspn(gap, " :=,;|"), *gap);
    reader->from = (int)(keyword - reader->line);
    reader->to = (int)(text + strlen(text) - reader->line);
    reader->words[0] = keyword;
    reader->words[1] = text;
    reader->count = *text ? 2 : 1;
    keyword[length] = '\0';
    return true;
}

static bool read_line(Reader *reader)
{
    if (!copy_line(reader))
        return false;
    if (reader->prose && split_prose(reader))
        return true;
    trim_line(reader);
    if (reader->typed)
        blank_punctuation(reader);
    return split_line(reader);
}

bool reader_next(Reader *reader)
{
    while (!reader->failed && reader->end.offset < reader->source.size)
        if (read_line(reader) && reader->count > 0)
            return true;
    reader->count = 0;
    return false;
}

void reader_back(Reader *reader)
{
    reader->end = reader->start;
}

bool reader_skip_to(Reader *reader, const char *const *keywords)
{
    while (reader->end.offset < reader->source.size) {
        reader->failed = false;
        if (reader_next(reader) && choice_find(keywords, reader->words[0]) >= 0)
            return true;
        /* copy_line() failed before the line's end. */
        if (reader->failed && reader->end.offset == reader->start.offset)
            return false;
    }
    return false;
}

void reader_split_at_commas(Reader *reader)
{
    for (int i = 0; i < reader->to; i++)
        if (reader->line[i] == ',')
            reader->line[i] = ' ';
    split_line(reader);
}

bool reader_check_commas(Reader *reader)
{
    for (int i = 1; i < reader->count; i++)
        if (strchr(reader->words[i], ','))
            return reader_fail(reader,
                               "`%.40s` is ambiguous: a comma between digits may be a decimal one, "
                               "or part two values; expected a space between values",
                               reader->words[i]);
    return true;
}

void reader_copy_line(const Reader *reader, char out[READER_MAX_LINE + 1])
{
    const char *line = reader->source.text + reader->start.offset;
    size_t length = reader->end.offset - reader->start.offset;
    while (length > 0 && (line[length - 1] == '\n' || line[length - 1] == '\r'))
        length--;
    memcpy(out, line, length);
    out[length] = '\0';
    for (char *c = out; *c; c++)
        make_plain_space(c);
}

const char *reader_comment(const Reader *reader)
{
    const char *line = reader->source.text + reader->start.offset;
    return memchr(line, '#', reader->end.offset - reader->start.offset);
}

Source reader_rest(const Reader *reader)
{
    const Source *whole = &reader->source;
    const ReaderPosition at = reader->end;
    return (Source){whole->name, whole->text + at.offset, whole->size - at.offset, at.line};
}

int reader_find_line(Source source, const char *keyword, int index)
{
    Reader reader;
    Error ignored;
    for (reader_start_typed(&reader, source, &ignored); reader_next(&reader);)
        if (reader_is(&reader, keyword) && index-- == 0)
            break;
    return reader.end.line;
}

bool reader_is(const Reader *reader, const char *keyword)
{
    return reader->count > 0 && choice_same(reader->words[0], keyword);
}

bool reader_form(Reader *reader, const char *form)
{
    int values = 0;
    for (const char *c = form; *c; c++)
        values += *c == ' ';
    if (reader->count - 1 == values)
        return true;
    if (reader->typed && reader->count - 1 < values && !reader_check_commas(reader))
        return false;
    return reader_fail(reader, "found %d value%s; expected `%s`", reader->count - 1,
                       plural(reader->count - 1), form);
}

bool reader_expect(Reader *reader, const char *form)
{
    char keyword[32];
    utf8_format(keyword, sizeof keyword, "%.*s", (int)strcspn(form, " "), form);
    if (!reader_next(reader))
        return reader_fail(reader, "the file is cut short here; expected `%s`", form);
    if (!reader_is(reader, keyword))
        return reader_fail(reader, "found `%.40s`; expected `%s`", reader->words[0], form);
    return reader_form(reader, form);
}

bool reader_expect_nothing(Reader *reader)
{
    if (reader_next(reader))
        return reader_fail(reader, "found `%.40s`; expected the end of the file", reader->words[0]);
    return !reader->failed;
}

/* Returns a hint for a save or a replay given to the wrong command. Such files are sent to friends,
 * who may not know which kind they have. */
static const char *how_to_open(const Reader *reader)
{
    if (reader_is(reader, "spaceballs-save"))
        return "; a save opens with `spaceballs resume`";
    return reader_is(reader, "spaceballs-replay") ? "; a replay opens with `spaceballs replay`"
                                                  : "";
}

bool reader_header(Reader *reader, const char *kind, int newest, bool required)
{
    char keyword[32];
    char found[sizeof HEADER_PREFIX];
    utf8_format(keyword, sizeof keyword, "%s%s", HEADER_PREFIX, kind);
    if (!reader_next(reader)) {
        if (required)
            reader_fail(reader, "the file is empty; expected `%s %d`", keyword, newest);
        return !reader->failed;
    }
    if (!reader_is(reader, keyword)) {
        utf8_format(found, sizeof found, "%s", reader->words[0]);
        if (required || choice_same(found, HEADER_PREFIX))
            return reader_fail(reader, "found `%.40s`; expected `%s %d`%s", reader->words[0],
                               keyword, newest, how_to_open(reader));
        reader_back(reader);
        return true;
    }
    int stated = 0;
    if (reader->count != 2 || !number_parse_int(reader->words[1], &stated) || stated < 1)
        return reader_fail(reader, "no format version; expected `%s %d`", keyword, newest);
    if (stated > newest)
        return reader_fail(reader, "format version %d is from a newer spaceballs; expected %d",
                           stated, newest);
    reader->version = stated;
    return true;
}

bool reader_real(Reader *reader, int index, const char *name, double low, double high, double *out)
{
    assert(index < reader->count);
    const char *word = reader->words[index];
    double value;
    if (strchr(word, ',') != strrchr(word, ','))
        return reader_check_commas(reader);
    if (!number_parse_real(word, &value))
        return reader_fail(reader, "`%.40s` is not a finite number; expected one such as 0.5",
                           word);
    if (value < low || value > high)
        return reader_fail(reader, "`%.40s` is out of range: %s run%s from %g to %g", word, name,
                           name[strlen(name) - 1] == 's' ? "" : "s", low, high);
    *out = value;
    return true;
}

bool reader_int(Reader *reader, int index, const char *name, int low, int high, int *out)
{
    assert(index < reader->count);
    int value;
    if (!number_parse_int(reader->words[index], &value) || value < low || value > high)
        return reader_fail(reader, "%s is `%.40s`; expected a whole number from %d to %d", name,
                           reader->words[index], low, high);
    *out = value;
    return true;
}

bool reader_whole(Reader *reader, int index, const char *name, uint64_t *out)
{
    return number_parse_whole(reader->words[index], out) ||
           reader_fail(reader, "%s is `%.40s`; expected a whole number below 2^64", name,
                       reader->words[index]);
}

bool reader_choice(Reader *reader, int index, const char *name, const char *const *list, int *out)
{
    assert(index < reader->count);
    const int found = choice_find(list, reader->words[index]);
    if (found < 0)
        return reader_refuse(reader, name, reader->words[index], list);
    *out = found;
    return true;
}

bool reader_switch(Reader *reader, int index, const char *name, bool *out)
{
    static const char *const positions[] = {"off", "on", NULL};
    assert(index < reader->count);
    return choice_switch(reader->words[index], out) ||
           reader_refuse(reader, name, reader->words[index], positions);
}

void reader_text(const Reader *reader, int index, char *out, size_t size)
{
    assert(index < reader->count);
    char plain[READER_MAX_LINE + 1];
    size_t length = 0;
    for (const char *c = reader->words[index]; *c; c++) {
        if (c[0] == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            plain[length++] = (char)strtol((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        } else {
            plain[length++] = *c;
        }
    }
    plain[length] = '\0';
    utf8_format(out, size, "%s", plain);
}
