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
static const SchemaLine SCHEMA[] = {
    SCHEMA_LINE("head", HEAD), SCHEMA_LIST("point", POINT, Sample, points, count), {0}};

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
        ck_assert_uint_eq(schema_hash(SCHEMA, &copy, 1), schema_hash(SCHEMA, &sample, 1));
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
        ck_assert_uint_ne(schema_hash(SCHEMA, &changed[i], 1), schema_hash(SCHEMA, &base, 1));
}

TEST(a_missing_line_is_named)
{
    ck_assert(!read_sample("end", 3, &(Sample){0}));
    ASSERT_CONTAINS(error.message, "expected `head`");
}

/* Sample, as it may be two versions later. */
typedef struct {
    Sample sample;
    double weight;
    int level;
    bool muted;
    Vec extras[2];
    int extra_count;
} Grown;

static const Field GROWN_HEAD[] = {
    SWITCH_FIELD("on", Grown, sample.on),
    INT_FIELD("small", Grown, sample.small, -5, 5),
    WHOLE_FIELD("large", Grown, sample.large),
    TEXT_FIELD("name", Grown, sample.name),
    REAL_FIELD("weight", Grown, weight, 0, 9, .since = 2, .older = 1.5, .hashed_from = 2),
    SWITCH_FIELD("muted", Grown, muted, .since = 3, .older = true),
    {0},
};
static const Field LEVEL[] = {INT_FIELD("level", Grown, level, 1, 9, .older = 4), {0}};
static const SchemaLine GROWN_SCHEMA[] = {
    SCHEMA_LINE("head", GROWN_HEAD),
    SCHEMA_LIST("point", POINT, Grown, sample.points, sample.count),
    SCHEMA_LINE("level", LEVEL, .since = 3, .hashed_from = 3),
    SCHEMA_LIST("extra", POINT, Grown, extras, extra_count, .since = 3, .hashed_from = 3),
    {0},
};

static bool read_grown(const char *text, int version, bool typed, Grown *grown)
{
    Reader reader;
    *grown = (Grown){0};
    reader_start(&reader, (Source){"file", text, strlen(text)}, &error);
    reader.version = version;
    return (typed ? schema_read_typed : schema_read)(GROWN_SCHEMA, grown, &reader);
}

TEST(a_schema_that_has_gained_fields_reads_its_older_files_to_the_same_hash)
{
    Rng rng = {13};
    for (int trial = 0; trial < 100; trial++) {
        const Sample sample = random_sample(&rng);
        Grown grown;
        Grown again;
        Buffer text = {0};
        schema_write(SCHEMA, &sample, &text);
        REQUIRE(read_grown(text.data, 1, false, &grown), "%s", error.message);
        ck_assert(grown.weight == 1.5 && grown.muted && grown.level == 4 && !grown.extra_count);
        ck_assert_uint_eq(schema_hash(GROWN_SCHEMA, &grown, 1), schema_hash(SCHEMA, &sample, 1));

        buffer_clear(&text);
        schema_write(GROWN_SCHEMA, &grown, &text);
        REQUIRE(read_grown(text.data, 3, false, &again), "%s", error.message);
        ck_assert_uint_eq(schema_hash(GROWN_SCHEMA, &again, 3),
                          schema_hash(GROWN_SCHEMA, &grown, 3));
        buffer_free(&text);
    }
}

TEST(an_added_field_enters_the_hash_with_its_revision)
{
    const Grown changed[] = {{.weight = 1}, {.level = 1}, {.extra_count = 1}, {.muted = true}};
    const int first_revision[] = {2, 3, 3, 99};
    for (int i = 0; i < COUNT_OF(changed); i++)
        for (int revision = 1; revision <= 4; revision++)
            ck_assert_int_eq(schema_hash(GROWN_SCHEMA, &changed[i], revision) !=
                                 schema_hash(GROWN_SCHEMA, &(Grown){0}, revision),
                             revision >= first_revision[i]);
}

TEST(a_stored_file_must_have_exactly_the_fields_of_its_version)
{
    Grown grown;
    ck_assert(read_grown("head on 0 0 a 2\nend", 2, false, &grown) && grown.weight == 2);
    ck_assert(!read_grown("head on 0 0 a\nend", 2, false, &grown));
    ASSERT_CONTAINS(error.message, "file:1: `head` has 4 values; expected 5");
    ck_assert(!read_grown("head on 0 0 a 2\nend", 1, false, &grown));
    ASSERT_CONTAINS(error.message, "file:1: `head` has 5 values; expected 4");
    ck_assert(!read_grown("head on 0 0 a 2\nlevel 1\nend", 2, false, &grown));
    ASSERT_CONTAINS(error.message, "file:2: unknown keyword `level`");
    ck_assert(!read_grown("head on 0 0 a 2 on\nend", 3, false, &grown));
    ASSERT_CONTAINS(error.message, "expected `level`");
}

TEST(a_typed_file_may_use_what_was_added_without_a_new_header)
{
    Grown grown;
    ck_assert(read_grown("head on 0 0 a", 1, true, &grown) && grown.weight == 1.5);
    ck_assert(read_grown("head on 0 0 a 2\nextra 0 1", 1, true, &grown));
    ck_assert(grown.weight == 2 && grown.muted && grown.extra_count == 1);
}
