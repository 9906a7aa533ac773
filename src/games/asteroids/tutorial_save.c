#include "games/asteroids/tutorial_save.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/sentry.h"
#include "text/choice.h"

/* It counts in pixels with y down, pixels per frame, and radians clockwise from up. */
#define PIXELS 400.0
#define FRAMES_PER_SECOND 60.0
#define FASTEST_PIXELS 200.0

typedef enum { LINE_SHIP, LINE_ASTEROID, LINE_BULLET } Line;

static const char *const KEYWORDS[] = {"ship", "asteroid", "bullet", NULL};
static const char *const FORMS[] = {"ship X Y VX VY ANGLE", "asteroid X Y VX VY DIAMETER",
                                    "bullet X Y VX VY"};

static bool read_body(Reader *reader, Body *body)
{
    Vec pos = {0};
    Vec vel = {0};
    const bool read = reader_real(reader, 1, "positions", -PIXELS, 2 * PIXELS, &pos.x) &&
                      reader_real(reader, 2, "positions", -PIXELS, 2 * PIXELS, &pos.y) &&
                      reader_real(reader, 3, "speeds", -FASTEST_PIXELS, FASTEST_PIXELS, &vel.x) &&
                      reader_real(reader, 4, "speeds", -FASTEST_PIXELS, FASTEST_PIXELS, &vel.y);
    body->pos = vec(pos.x / PIXELS, 1 - pos.y / PIXELS);
    body->vel = vec(vel.x * FRAMES_PER_SECOND / PIXELS, -vel.y * FRAMES_PER_SECOND / PIXELS);
    return read;
}

static void read_object(Reader *reader, Asteroids *field, int *ships)
{
    int line = 0;
    double last = 0;
    Body body;
    if (!reader_choice(reader, 0, "keyword", KEYWORDS, &line) ||
        !reader_form(reader, FORMS[line]) || !read_body(reader, &body))
        return;
    const Body wrapped = {torus_wrap(body.pos), body.vel};
    if (line == LINE_SHIP && (*ships)++ > 0)
        reader_fail(reader, "a second `ship`; expected one");
    else if (line == LINE_SHIP && reader_real(reader, 5, "angles", -1e6, 1e6, &last))
        field->ships[0] =
            (Ship){.body = wrapped, .heading = angle_wrap(90 - last * 180 / ANGLE_PI)};
    else if ((line == LINE_ASTEROID && field->rock_count == MAX_ROCKS) ||
             (line == LINE_BULLET && field->bullet_count == MAX_BULLETS))
        reader_fail(reader, "too many; expected at most %d asteroids and %d bullets", MAX_ROCKS,
                    MAX_BULLETS);
    else if (line == LINE_ASTEROID && reader_real(reader, 5, "diameters", 1, PIXELS / 2, &last))
        field->rocks[field->rock_count++] =
            (Rock){wrapped, last / 2 / PIXELS, ROCK_SMALL, field->next_id++};
    else if (line == LINE_BULLET && vec_equal(body.pos, wrapped.pos)) /* past an edge it is dead */
        field->bullets[field->bullet_count++] = (Bullet){body, false};
}

bool tutorial_import(void *state, Reader *reader)
{
    Asteroids *field = state;
    int ships = 0;
    if (!reader_next(reader) || choice_find(KEYWORDS, reader->words[0]) < 0)
        return false;
    asteroids_start(field, &(Setup){.rule_set = RULES_CLASSIC});
    field->rock_count = field->enemy_count = 0;
    do
        read_object(reader, field, &ships);
    while (reader_next(reader));
    if (ships == 0)
        return reader_fail(reader, "there is no ship; expected `%s`", FORMS[LINE_SHIP]);
    enemy_add(field, sentry_new(field)); /* the file holds none, and the classic game has one */
    return !reader->failed;
}
