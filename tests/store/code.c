#include "store/code.h"

#include "engine/rng.h"
#include "games/assets.h"
#include "os/file.h"
#include "store/compress.h"
#include "store/document_load.h"
#include "store/primers.h"
#include "support/test.h"
#include "text/utf8.h"

#define FIXTURES SOURCE_ROOT "/tests/fixtures/"

static const char ALPHABET[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

static Document loaded(const char *word)
{
    Document document;
    Error error;
    REQUIRE(document_load(&document, word, &error), "%s", error.message);
    return document;
}

static Buffer code_of(const Document *document)
{
    Buffer code = {0};
    Error error;
    REQUIRE(code_write(document, &code, &error), "%s", error.message);
    REQUIRE(strspn(code.data, ALPHABET) == code.size, "%s is not one word", code.data);
    return code;
}

static void assert_holds(const char *text, const Document *wanted)
{
    Document found;
    Error error;
    REQUIRE(code_is_meant(text), "%.200s does not look like a code", text);
    REQUIRE(code_read(&found, text, &error), "%.200s: %s", text, error.message);
    REQUIRE(found.kind == wanted->kind && strcmp(found.name, wanted->name) == 0 &&
                strcmp(buffer_text(&found.text), buffer_text(&wanted->text)) == 0,
            "%s came back as %s:\n%.900s", wanted->name, found.name, buffer_text(&found.text));
    document_free(&found);
}

/* Returns the length of the code. */
static size_t assert_round_trip(const Document *document)
{
    Buffer code = code_of(document);
    const size_t length = code.size;
    assert_holds(code.data, document);
    buffer_free(&code);
    return length;
}

static void assert_refused(const char *text, const char *reason)
{
    Document document;
    Error error;
    REQUIRE(!code_read(&document, text, &error), "%.200s was read", text);
    REQUIRE(strstr(error.message, reason) && !document.text.data, "%.200s: %s", text,
            error.message);
}

static void assert_not_written(const Document *document, const char *reason)
{
    Buffer code = {0};
    Error error;
    ck_assert(!code_write(document, &code, &error));
    ASSERT_CONTAINS(error.message, reason);
    ck_assert_uint_eq(code.size, 0);
}

TEST(every_built_in_map_and_mission_comes_back_unchanged_and_most_levels_are_short)
{
    for (DocumentKind kind = 0; kind <= DOCUMENT_MISSION; kind++) {
        int count = 0, short_ones = 0;
        for (; assets_at(document_folder(kind), count); count++) {
            Document document;
            Error error;
            ck_assert(document_of_source(&document, kind, *assets_at(document_folder(kind), count),
                                         &error));
            short_ones += assert_round_trip(&document) <= 200;
            document_free(&document);
        }
        ck_assert_int_gt(count, 0);
        ck_assert(kind != DOCUMENT_LEVEL || short_ones > count * 3 / 4);
    }
}

/* If this fails, the model or a primer has changed, and players' codes no longer open. */
TEST(a_code_of_each_kind_from_version_1_still_opens)
{
    static const char *const files[DOCUMENT_KIND_COUNT] = {
        "v2.level", "v2.arena", "v2.mission", "v8-voyage.save", "v1-options.challenge"};
    for (int kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        char path[FILE_PATH_SIZE];
        utf8_format(path, sizeof path, FIXTURES "v1-%s.code", files[kind]);
        Document document = loaded(path);
        utf8_format(path, sizeof path, FIXTURES "%s", files[kind]);
        ck_assert_int_eq(document.kind, kind);
        ck_assert_str_eq(document.text.data, test_read_file(path));
        document_free(&document);
    }
}

TEST(any_plain_text_comes_back_byte_for_byte)
{
    static const char *const pieces[] = {"fuel",
                                         " ",
                                         "  ",
                                         "\t",
                                         "\n",
                                         "\r\n",
                                         "\r",
                                         "0.5",
                                         "7",
                                         "#",
                                         "é",
                                         "\xe9",
                                         "\xff",
                                         "◆",
                                         "\xef\xbb\xbf",
                                         "👩\u200d🚀",
                                         "zzzzzzzzzzzzzzzzzzzzzzzz",
                                         "1 2 3 4 5 6 7 8 9 10 11 12 "};
    Rng rng = {1};
    for (int i = 0; i < 40; i++) {
        Document document = {DOCUMENT_ARENA};
        utf8_format(document.name, sizeof document.name, "%.*s", i + 8,
                    i ? "Ann's ◆ ../ a name that is as long as one can be" : "");
        for (int count = i * i / 4; count > 0; count--)
            buffer_put(&document.text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        assert_round_trip(&document);
        document_free(&document);
    }
}

TEST(a_code_survives_chat_and_mail)
{
    /* What comes before the code, after every few characters of it, and after it. */
    static const char *const manglings[][3] = {
        {"try this: ", "", ", it is hard"},
        {"spaceballs open ", " \\\n  ", "\n"},
        {"On Monday, Ann wrote:\r\n> > ", "\r\n> > ", ".\r\n> Bye"},
        {"“", "\u00a0", "”."},
        {"\"", "\u200b", "\""},
        {"'", "\u00ad", "'"},
        {"```text\n", "\n", "\n```"},
        {"`", "=\n", "`"},
        {"My USB1 cable, SB1 and SB2 aside: **_", "-\n", "_**!"},
    };
    Document document = loaded("hoops");
    Buffer code = code_of(&document), text = {0};
    for (int i = 0; i < COUNT_OF(manglings); i++) {
        for (size_t width = 1; width < code.size; width *= 6) {
            buffer_clear(&text);
            for (size_t at = 0; at < code.size; at += width)
                buffer_printf(&text, "%s%.*s", manglings[i][at > 0], (int)width, code.data + at);
            buffer_put(&text, manglings[i][2]);
            assert_holds(text.data, &document);
        }
    }
    buffer_free(&text);
    buffer_free(&code);
    document_free(&document);
}

/* Puts `added` in the place of `dropped` characters. */
static void assert_edit_is_damage(const char *code, size_t at, size_t dropped, const char *added)
{
    char text[512];
    utf8_format(text, sizeof text, "%.*s%s%s", (int)at, code, added, code + at + dropped);
    if (strcmp(text, code) == 0)
        return;
    REQUIRE(code_is_meant(text), "%s does not look like a code", text);
    assert_refused(text, "damaged");
}

TEST(every_character_changed_dropped_added_or_swapped_is_damage)
{
    Document document = loaded("lob");
    Buffer code = code_of(&document);
    for (size_t at = 0; at <= code.size; at++) {
        for (const char *c = ALPHABET; *c; c++) {
            assert_edit_is_damage(code.data, at, 0, (char[]){*c, '\0'});
            assert_edit_is_damage(code.data, at, at < code.size, (char[]){*c, '\0'});
        }
        assert_edit_is_damage(code.data, at, at < code.size, "");
        if (at + 1 < code.size)
            assert_edit_is_damage(code.data, at, 2,
                                  (char[]){code.data[at + 1], code.data[at], '\0'});
    }
    buffer_free(&code);
    document_free(&document);
}

TEST(a_cut_code_and_one_in_small_letters_say_so)
{
    Document document = loaded("lob");
    Buffer code = code_of(&document), small = {0};
    for (const char *c = code.data; *c; c++)
        buffer_printf(&small, "%c", *c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    assert_refused(small.data, "damaged: its capitals have become small letters");
    while (code.size > strlen("SB1")) {
        buffer_truncate(&code, code.size - 1);
        assert_refused(code.data, "damaged: it is cut short");
    }
    buffer_free(&small);
    buffer_free(&code);
    document_free(&document);
}

TEST(names_paths_and_pilots_do_not_look_like_codes)
{
    static const char *const words[] = {"",
                                        "slalom",
                                        "sb1",
                                        "SB1.level",
                                        "maps/SB1",
                                        "MyVeryLongLevelNameIndeed",
                                        "guard:ace",
                                        "USB1 cable",
                                        "13116925321296626889",
                                        "exec:/tmp/aB3dE6gH9jK2mN5pQ8/run"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        REQUIRE(!code_is_meant(words[i]), "%s looks like a code", words[i]);
        assert_refused(words[i], "there is no code here");
    }
}

/* Seals a body of the kind, the size, and `count` digits of 1. */
static void assert_forgery_refused(int version, int kind, int size, size_t count,
                                   const char *reason)
{
    const int base = COMPRESS_BASE;
    const char head[] = {(char)kind, (char)(size / base / base), (char)(size / base % base),
                         (char)(size % base)};
    Buffer body = {0}, code = {0};
    buffer_add(&body, head, sizeof head);
    while (count-- > 0)
        buffer_put(&body, "\1");
    code_seal(version, &body, &code);
    assert_refused(code.data, reason);
    buffer_free(&body);
    buffer_free(&code);
}

TEST(a_later_version_or_kind_needs_a_newer_spaceballs)
{
    assert_forgery_refused(CODE_VERSION + 1, DOCUMENT_LEVEL, 9, 9, "this code needs a newer");
    assert_forgery_refused(CODE_VERSION, DOCUMENT_KIND_COUNT, 9, 9, "this code needs a newer");
}

TEST(a_code_that_claims_too_much_or_holds_nonsense_is_refused)
{
    assert_forgery_refused(1, DOCUMENT_LEVEL, CODE_MAX_TEXT + 100, 9, "expected at most 32768");
    assert_forgery_refused(1, DOCUMENT_SAVE, CODE_MAX_SAVE + 100, 9, "expected at most 131072");
    assert_forgery_refused(1, DOCUMENT_SAVE, 9, CODE_MAX_LENGTH, "to 100000");
    assert_forgery_refused(1, DOCUMENT_LEVEL, 9, 0, "damaged");
    assert_forgery_refused(1, DOCUMENT_LEVEL, 9, 500, "does not unpack");
    assert_forgery_refused(1, DOCUMENT_LEVEL, 9000, 2, "does not unpack");
}

TEST(the_largest_text_has_a_code_and_a_byte_more_has_none)
{
    Document document = {DOCUMENT_LEVEL, "a name that is as long as any name can ever be."};
    buffer_printf(&document.text, "%*s", CODE_MAX_TEXT, "");
    assert_round_trip(&document);
    buffer_put(&document.text, " ");
    assert_not_written(&document, "it has 32769 bytes; expected at most 32768");
    document_free(&document);
}

TEST(control_characters_go_into_no_code_and_come_out_of_none)
{
    static const char *const controls[] = {"\033[2J", "\a", "\x7f", "\x9b", "\xc2\x9b", "\xc0\x9b"};
    for (int i = 0; i < COUNT_OF(controls); i++) {
        Document document = {DOCUMENT_LEVEL};
        Buffer body = {0}, code = {0};
        buffer_printf(&document.text, "name\n# %s\n", controls[i]);
        assert_not_written(&document, "line 2 of the level has the control character");
        buffer_add(&body, (char[]){DOCUMENT_LEVEL, 0, 0, (char)document.text.size}, 4);
        compress_text(PRIMERS[DOCUMENT_LEVEL], &document.text, &body);
        code_seal(CODE_VERSION, &body, &code);
        assert_refused(code.data, "line 1 of the level has the control character");
        buffer_free(&body);
        buffer_free(&code);
        document_free(&document);
    }
}
