#include "text/schema.h"
#include "engine/rng.h"
#include "support/test.h"
#include "text/utf8.h"

typedef struct {
    bool on;
    int small;
    uint64_t large;
    char name[SCHEMA_TEXT_SIZE];
    Vec points[3];
    int count;
} Sample;

static const Field HEAD[] = {
    SWITCH_FIELD("on", Sample, on),
    INT_FIELD("small", Sample, small, -5, 5),
    WHOLE_FIELD("large", Sample, large),
    TEXT_FIELD("name", Sample, name),
    {0},
};
static const Field POINT[] = {VEC_FIELDS("coordinates", Vec, x, 0, 1), {0}};
static const Record SCHEMA[] = {
    RECORD("head", HEAD), RECORD_LIST("point", POINT, Sample, points, count), {0}};

static Error error;

static Sample random_sample(Rng *rng)
{
    static const char *const names[] = {"", "two words", "#1 100%41", "Jörg"};
    Sample sample = {.on = rng_below(rng, 2)};
    sample.small = rng_below(rng, 11) - 5;
    sample.large = rng_next(rng);
    utf8_format(sample.name, sizeof sample.name, "%s", names[rng_below(rng, COUNT_OF(names))]);
    sample.count = rng_below(rng, 4);
    for (int i = 0; i < sample.count; i++)
        sample.points[i] = rng_point(rng, 0, 1);
    return sample;
}

static bool read_sample(const char *text, size_t size, Sample *sample)
{
    Reader reader;
    *sample = (Sample){0};
    reader_start(&reader, (Source){"file", text, size}, &error);
    return schema_read(SCHEMA, sample, &reader);
}

TEST(what_is_written_reads_back_and_no_part_of_it_does)
{
    Rng rng = {11};
    for (int trial = 0; trial < 100; trial++) {
        const Sample sample = random_sample(&rng);
        Sample copy;
        Buffer text = {0};
        schema_write(SCHEMA, &sample, &text);
        REQUIRE(read_sample(text.data, text.size, &copy), "%s", error.message);
        ck_assert_uint_eq(schema_hash(SCHEMA, &copy), schema_hash(SCHEMA, &sample));
        ck_assert_str_eq(copy.name, sample.name);
        for (size_t size = 0; size + 1 < text.size; size++)
            REQUIRE(!read_sample(text.data, size, &copy), "took %zu bytes of %s", size, text.data);
        buffer_free(&text);
    }
}

TEST(damaged_text_is_read_in_range_or_refused_in_printable_words)
{
    Rng rng = {12};
    for (int trial = 0; trial < 5000; trial++) {
        Sample sample = random_sample(&rng);
        Buffer text = {0};
        schema_write(SCHEMA, &sample, &text);
        const int place = rng_below(&rng, (int)text.size);
        text.data[place] = (char)rng_below(&rng, 256);
        if (read_sample(text.data, text.size, &sample)) {
            REQUIRE(sample.small >= -5 && sample.small <= 5, "took %s", text.data);
        } else {
            REQUIRE(strstr(error.message, "file:") == error.message, "%s", error.message);
            for (const char *rest = error.message; *rest;)
                REQUIRE(utf8_printable(utf8_next(&rest)), "%s", error.message);
        }
        buffer_free(&text);
    }
}

TEST(every_field_reaches_the_hash)
{
    const Sample base = {.count = 1};
    const Sample changed[] = {{.count = 2},
                              {.count = 1, .on = true},
                              {.count = 1, .small = -1},
                              {.count = 1, .large = UINT64_C(1) << 63},
                              {.count = 1, .name = "a"},
                              {.count = 1, .points = {{0, 1e-300}}}};
    for (int i = 0; i < COUNT_OF(changed); i++)
        ck_assert_uint_ne(schema_hash(SCHEMA, &changed[i]), schema_hash(SCHEMA, &base));
}

TEST(a_missing_line_is_named)
{
    ck_assert(!read_sample("end", 3, &(Sample){0}));
    ASSERT_CONTAINS(error.message, "expected `head`");
}
