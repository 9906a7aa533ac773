#include "ui/terminal/decoder.h"
#include "engine/rng.h"
#include "support/test.h"
#include "text/util.h"

#include <math.h>
#include <stdio.h>

enum { MAX_EVENTS = 16 };

typedef struct {
    Event at[MAX_EVENTS];
    int count;
} Events;

static const struct {
    const char *bytes;
    Event event;
} SAMPLES[] = {
    {"w", {EVENT_TAP, 'w'}},
    {"W", {EVENT_TAP, 'w'}},
    {"\n", {EVENT_TAP, KEY_RETURN}},
    {"é", {EVENT_TAP, U'é'}},
    {"\033[A", {EVENT_TAP, KEY_ARROW_UP}},
    {"\033OD", {EVENT_TAP, KEY_ARROW_LEFT}},
    {"\033[1;5C", {EVENT_TAP, KEY_ARROW_RIGHT}},
    {"\033[6~", {EVENT_TAP, KEY_PAGE_DOWN}},
    {"\033Ox", {EVENT_TAP, '8'}},
    {"\033[119;1:2u", {EVENT_REPEAT, 'w'}},
    {"\033[1;1:3B", {EVENT_RELEASE, KEY_ARROW_DOWN}},
    {"\033[99;5u", {EVENT_TAP, KEY_CTRL_C}},
    {"\033[99;69u", {EVENT_TAP, KEY_CTRL_C}}, /* with Caps Lock */
    {"\033[99;5:3u", {EVENT_RELEASE, 'c'}},
    {"\033[47:63;2u", {EVENT_TAP, '?'}},
    {"\033[1094::119u", {EVENT_TAP, U'ц', 'w'}},
    {"\033[<0;300;7M", {EVENT_MOUSE_DOWN, .x = 299, .y = 6}},
    {"\033[<32;1;1M", {EVENT_MOUSE_DRAG}},
    {"\033[<0;2;3m", {EVENT_MOUSE_UP, .x = 1, .y = 2}},
    {"\033[M q!", {EVENT_MOUSE_DOWN, .x = 80}},
    {"\033[<64;1;1M", {EVENT_WHEEL_UP}},
    {"\033[<69;1;1M", {EVENT_WHEEL_DOWN}}, /* with Shift */
    {"\033[Ma!!", {EVENT_WHEEL_DOWN}},
    {"з", {EVENT_TAP, U'з', 'p'}},
    {"Ц", {EVENT_TAP, U'Ц', 'w'}},
    {"\033[1094u", {EVENT_TAP, U'ц', 'w'}},
    {"\033[57403;129u", {EVENT_TAP, '4'}}, /* the keypad, with Num Lock */
    {"\033[57414u", {EVENT_TAP, KEY_RETURN}},
    {"\033[57417u", {EVENT_TAP, KEY_ARROW_LEFT}}, /* the keypad, without Num Lock */
    {"\033[57418u", {EVENT_TAP, KEY_ARROW_RIGHT}},
    {"\033[57419u", {EVENT_TAP, KEY_ARROW_UP}},
    {"\033[57420;1:3u", {EVENT_RELEASE, KEY_ARROW_DOWN}},
    {"\033[57421u", {EVENT_TAP, KEY_PAGE_UP}},
    {"\033[57422u", {EVENT_TAP, KEY_PAGE_DOWN}},
    {"\033[57423u", {EVENT_TAP, KEY_FIRST}},
    {"\033[3~", {EVENT_TAP, KEY_DELETE}},
    {"\033[57426u", {EVENT_TAP, KEY_DELETE}},
    {"\033[57424u", {EVENT_TAP, KEY_LAST}},
    {"\033[57427~", {EVENT_TAP, '5'}},
    {"\033[O", {EVENT_FOCUS_LOST}},
    {"\033[0n", {EVENT_STATUS_REPLY}},
    {"\033[?62;22c", {EVENT_IDENTITY_REPLY}},
    {"\033[?2026;2$y", {EVENT_FEATURE_REPLY}},
    {"\033P>|kitty(0.26.5)\033\\", {EVENT_FEATURE_REPLY}},
    {"\033P1$r0;38:2::1:2:3m\033\\", {EVENT_FEATURE_REPLY}},
    {"\033P0+r524742\033\\", {EVENT_FEATURE_REPLY}},
    {"\033]4;0;rgb:0000/0000/0000\a", {EVENT_COLOR_REPLY}},
};

static const char *const JUNK[] = {
    "\033[200~quit\033[A\033\033[201q\033[201~",
    "\033]11;rgb:ffff/ffff/ffff\a",
    "\033Pquux\033\\",
    "\033[<66;5;5M", /* the wheel, sideways */
    "\033[<2;5;5M",  /* the right button */
    "\033[[A",       /* F1 on the Linux console */
    "\033[57441;2u", /* Shift by itself */
    "\033[99999999999999999999u",
    "\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1A",
    "\033[I",
    "\033[57425u", /* the keypad's Insert */
    "\x80\xbf",
};

static Events feed(Decoder *decoder, const char *bytes)
{
    Events events = {0};
    for (; *bytes && events.count < MAX_EVENTS; bytes++)
        events.count += decoder_feed(decoder, (unsigned char)*bytes, &events.at[events.count]);
    return events;
}

static void assert_gives(Decoder *decoder, const char *bytes, Event expected)
{
    const Events events = feed(decoder, bytes);
    const Event *got = &events.at[0];
    REQUIRE(events.count == 1 && got->kind == expected.kind && got->key == expected.key &&
                got->base == expected.base && got->x == expected.x && got->y == expected.y,
            "...%s gives %d events, first kind %d, key %u", bytes + 1, events.count, got->kind,
            got->key);
}

TEST(a_sequence_may_be_split_anywhere)
{
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        for (size_t cut = 0; cut < strlen(SAMPLES[i].bytes); cut++) {
            Decoder decoder = {0};
            char head[MAX_SEQUENCE_BYTES] = "";
            memcpy(head, SAMPLES[i].bytes, cut);
            ck_assert_int_eq(feed(&decoder, head).count, 0);
            ck_assert(isfinite(decoder_timeout(&decoder)) == (cut > 0));
            assert_gives(&decoder, SAMPLES[i].bytes + cut, SAMPLES[i].event);
        }
    }
}

TEST(a_capital_is_its_small_letters_key_and_says_how_it_was_typed)
{
    Decoder decoder = {0};
    const Events events = feed(&decoder, "Ww\033[119:87;2u\033[119u?");
    ck_assert_int_eq(events.count, 5);
    for (int i = 0; i < events.count; i++)
        ck_assert(events.at[i].capital == (i == 0 || i == 2));
}

TEST(caps_lock_makes_capitals_and_shift_undoes_it)
{
    static const struct {
        const char *bytes;
        bool capital;
    } cases[] = {
        {"\033[97;65u", true},     {"\033[97;193u", true},  {"\033[97;65:2u", true},
        {"\033[97:65;130u", true}, {"\033[97;129u", false}, {"\033[97:65;66u", false},
        {"\033[49;65u", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Events events = feed(&(Decoder){0}, cases[i].bytes);
        REQUIRE(events.count == 1 && events.at[0].capital == cases[i].capital, "case %d", i);
    }
}

/* Lets that many seconds pass with no input, and returns how many events they make. */
static int wait_seconds(Decoder *decoder, double seconds)
{
    Event event;
    int count = 0;
    while (decoder_timeout(decoder) <= seconds)
        count += decoder_expire(decoder, &event);
    return count;
}

TEST(a_reply_that_is_due_may_pause_after_any_byte)
{
    static const char *const replies[] = {"\033[0n",
                                          "\033[12;2R",
                                          "\033[?62;22c",
                                          "\033[?2026;2$y",
                                          "\033P>|foot(1.20.2)\033\\",
                                          "\033]4;0;rgb:0/0/0\a"};
    for (int i = 0; i < COUNT_OF(replies); i++) {
        Decoder decoder = {.reply_timeout = 5, .strings_due = true};
        Event event;
        const char *byte = replies[i];
        for (; byte[1]; byte++) {
            ck_assert(!decoder_expires_before(&decoder, (unsigned char)*byte));
            ck_assert(!decoder_feed(&decoder, (unsigned char)*byte, &event));
            ck_assert_int_eq(wait_seconds(&decoder, 4), 0);
        }
        ck_assert(decoder_feed(&decoder, (unsigned char)*byte, &event));
        ck_assert_int_ge(event.kind, EVENT_STATUS_REPLY);
    }
}

TEST(while_a_reply_is_due_escape_acts_with_the_next_byte_or_when_the_reply_is_lost)
{
    for (const char *next = "\033qOP"; *next; next++) {
        Decoder decoder = {.reply_timeout = 5};
        Event event;
        feed(&decoder, "\033");
        ck_assert_int_eq(wait_seconds(&decoder, 1), 0);
        ck_assert(decoder_expires_before(&decoder, (unsigned char)*next));
        ck_assert(decoder_expire(&decoder, &event) && event.key == KEY_ESCAPE);
    }
    Decoder lost = {.reply_timeout = 5};
    feed(&lost, "\033");
    ck_assert_int_eq(wait_seconds(&lost, 5), 1);
    Decoder none_due = {0};
    feed(&none_due, "\033");
    ck_assert_int_eq(wait_seconds(&none_due, 0.2), 1);
}

TEST(a_string_reply_presses_no_key_however_late_long_or_odd)
{
    Rng rng = {3};
    for (int round = 0; round < 200; round++) {
        Decoder decoder = {.strings_due = true};
        Event event;
        feed(&decoder, "\033");
        wait_seconds(&decoder, 10);
        int events = feed(&decoder, "P>|").count;
        for (int left = rng_below(&rng, 3 * MAX_SEQUENCE_BYTES); left > 0; left--) {
            const int byte = rng_below(&rng, 256);
            if (byte != KEY_ESCAPE && byte != '\a' && byte != KEY_CTRL_C)
                events += decoder_feed(&decoder, (unsigned char)byte, &event) +
                          wait_seconds(&decoder, 30);
        }
        ck_assert_int_eq(events, 0);
        assert_gives(&decoder, "\033\\", (Event){EVENT_FEATURE_REPLY});
        assert_gives(&decoder, "q", (Event){EVENT_TAP, 'q'});
    }
    assert_gives(&(Decoder){0}, "\033P>|name\003", (Event){EVENT_TAP, KEY_CTRL_C});
}

TEST(junk_between_keys_is_dropped_whole)
{
    Rng rng = {1};
    Decoder decoder = {0};
    for (int i = 0; i < 20000; i++) {
        const char *junk = JUNK[rng_below(&rng, COUNT_OF(JUNK))];
        const int sample = rng_below(&rng, COUNT_OF(SAMPLES));
        REQUIRE(feed(&decoder, junk).count == 0, "...%s gives an event", junk + 1);
        assert_gives(&decoder, SAMPLES[sample].bytes, SAMPLES[sample].event);
    }
}

TEST(a_paste_is_one_event_however_slowly_it_comes)
{
    Buffer paste = {0};
    Decoder decoder = {.paste = &paste};
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(feed(&decoder, "\033[200~Quit\r").count + wait_seconds(&decoder, 30), 0);
        const Events events = feed(&decoder, "é[201~\033[201~q");
        ck_assert(events.count == 2 && events.at[0].kind == EVENT_PASTE && events.at[1].key == 'q');
        ck_assert_str_eq(events.at[0].text, "Quit\ré[201~");
    }
    buffer_free(&paste);
}

TEST(an_endless_paste_takes_bounded_memory_and_ctrl_c_ends_it)
{
    Buffer paste = {0};
    Decoder decoder = {.paste = &paste};
    Event event;
    feed(&decoder, "\033[200~");
    for (int i = 0; i < MAX_PASTE_BYTES + 10; i++)
        REQUIRE(!decoder_feed(&decoder, 'q', &event), "byte %d is an event", i);
    ck_assert_uint_eq(paste.size, MAX_PASTE_BYTES);
    assert_gives(&decoder, "\003", (Event){EVENT_TAP, KEY_CTRL_C});
    buffer_free(&paste);
}

TEST(after_any_bytes_and_a_silence_keys_work_again)
{
    static const char alphabet[] = "\033\033\033[[[O]P>|$y0120;:<?~uMm\\\xc3\xe2\x82\xff";
    Rng rng = {2};
    for (int round = 0; round < 20000; round++) {
        Decoder decoder = {0};
        Event event;
        for (int left = rng_below(&rng, 40); left > 0; left--)
            decoder_feed(&decoder, (unsigned char)alphabet[rng_below(&rng, COUNT_OF(alphabet))],
                         &event);
        if (isfinite(decoder_timeout(&decoder)))
            decoder_expire(&decoder, &event);
        assert_gives(&decoder, "q", (Event){EVENT_TAP, 'q'});
    }
}

TEST(escape_alone_is_a_key_and_a_late_tail_is_not_typed)
{
    Decoder decoder = {0};
    Event event;
    feed(&decoder, "\033");
    ck_assert(decoder_expire(&decoder, &event));
    ck_assert_uint_eq(event.key, KEY_ESCAPE);
    assert_gives(&decoder, "[0n", (Event){EVENT_STATUS_REPLY});
}

TEST(ctrl_c_breaks_into_an_unfinished_sequence)
{
    assert_gives(&(Decoder){0}, "\033[1;\003", (Event){EVENT_TAP, KEY_CTRL_C});
    assert_gives(&(Decoder){0}, "\033]title\003", (Event){EVENT_TAP, KEY_CTRL_C});
}

TEST(keys_are_held_only_once_the_terminal_promises_releases)
{
    Decoder decoder = {0};
    assert_gives(&decoder, "\033[?1u\033[119u", (Event){EVENT_TAP, 'w'});
    assert_gives(&decoder, "\033[?15u\033[119u", (Event){EVENT_PRESS, 'w'});
    assert_gives(&decoder, "\033[A", (Event){EVENT_PRESS, KEY_ARROW_UP});
}

TEST(a_key_is_released_as_it_was_pressed_whatever_has_changed_since)
{
    static const struct {
        const char *press, *later;
        Key key, base;
    } cases[] = {
        {"231:57:57;2", "231:57:57;2", '9', '9'}, /* Shift and ç on AZERTY */
        {"231:57:57;2", "231::57;1", '9', '9'},   /* Shift goes up first */
        {"38::49;1", "38:49:49;2", '&', '1'},     /* Shift comes down meanwhile */
        {"47:63;2", "47;1", '?', KEY_NONE},
        {"1094::119;1", "119;1", U'ц', 'w'}, /* the layout is switched */
    };
    Decoder decoder = {.keyboard.reports_releases = true};
    for (int round = 0; round < 2 * MAX_HELD_KEYS; round++) {
        const int i = round % COUNT_OF(cases);
        char bytes[MAX_SEQUENCE_BYTES];
        feed(&decoder, "\033[120u"); /* another key stays down */
        snprintf(bytes, sizeof bytes, "\033[%su", cases[i].press);
        assert_gives(&decoder, bytes, (Event){EVENT_PRESS, cases[i].key, cases[i].base});
        snprintf(bytes, sizeof bytes, "\033[%s:2u", cases[i].later);
        assert_gives(&decoder, bytes, (Event){EVENT_REPEAT, cases[i].key, cases[i].base});
        snprintf(bytes, sizeof bytes, "\033[%s:3u", cases[i].later);
        assert_gives(&decoder, bytes, (Event){EVENT_RELEASE, cases[i].key, cases[i].base});
    }
}

TEST(letters_of_other_scripts_name_the_keys_that_they_sit_on)
{
    static const char *const cases[][2] = {
        {"йцфывзь", "qwasdpm"},
        {"ЙЦФЫВЗЬ", "qwasdpm"},
        {"іїє", "s]'"},
        {"یکپ", "d;m"},
        {"ქწასდპმ", "qwasdpm"},
        {"ςασδπμ", "wasdpm"},
        {"ΑΣΔΠ", "asdp"},
        {"שדגפצ", "asdpm"},
        {"ضصشسيحة", "qwasdpm"},
        {"ๆไฟหกยท", "qwasdpm"},
        {"ㅂㅈㅁㄴㅇㅔㅡ", "qwasdpm"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Events events = feed(&(Decoder){0}, cases[i][0]);
        ck_assert_int_eq(events.count, strlen(cases[i][1]));
        for (int k = 0; k < events.count; k++)
            REQUIRE(events.at[k].base == (Key)cases[i][1][k], "letter %d of %s", k, cases[i][0]);
    }
}

TEST(the_arrows_of_a_terminal_from_before_ansi_are_arrows)
{
    Decoder vt52 = {.arrows = {{"\033A", "\033B", "\033C", "\033D"}}};
    Decoder wyse = {.arrows = {{"\v", "\n", "\f", "\b"}}};
    assert_gives(&vt52, "\033D", (Event){EVENT_TAP, KEY_ARROW_LEFT});
    assert_gives(&vt52, "D", (Event){EVENT_TAP, 'd'});
    assert_gives(&wyse, "\n", (Event){EVENT_TAP, KEY_ARROW_DOWN});
    assert_gives(&wyse, "\r", (Event){EVENT_TAP, KEY_RETURN});
}
