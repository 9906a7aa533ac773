#include "games/asteroids/scenery.h"

#include "games/asteroids/opening.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/schema.h"
#include "store/game_lines.h"
#include "support/test.h"

void scenery_open(Asteroids *field, Rules rules, const char *text)
{
    const Source map = {"field", text, strlen(text)};
    Error error;
    REQUIRE(opening_read(field, &(Setup){.rule_set = (int)rules, .seed = 1, .map = &map}, &error),
            "%s", error.message);
}

void scenery_run(Asteroids *field, Command command, int ticks)
{
    const Command commands[MAX_SHIPS] = {command};
    for (int i = 0; i < ticks; i++)
        asteroids_step(field, commands);
}

void scenery_assert_saves(const Asteroids *field)
{
    static Asteroids copy;
    Buffer text = {0};
    Reader reader;
    Error error;
    copy = (Asteroids){0};
    schema_write(ASTEROIDS_SCHEMA, field, &text);
    reader_start(&reader, (Source){"state", text.data, text.size}, &error);
    reader.version = GAME_FORMAT_VERSION;
    REQUIRE(schema_read(ASTEROIDS_SCHEMA, &copy, &reader), "%s", error.message);
    REQUIRE(schema_hash(ASTEROIDS_SCHEMA, &copy, field->revision) ==
                schema_hash(ASTEROIDS_SCHEMA, field, field->revision),
            "tick %d differs", field->tick);
    buffer_free(&text);
}
