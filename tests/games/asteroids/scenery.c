#include "games/asteroids/scenery.h"

#include "games/asteroids/opening.h"
#include "games/asteroids/rules.h"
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
    const Command commands[MOST_SHIPS] = {command};
    for (int i = 0; i < ticks; i++)
        asteroids_step(field, commands);
}
