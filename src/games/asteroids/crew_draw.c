#include "games/asteroids/crew_draw.h"

#include "games/asteroids/crew.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/score.h"
#include "games/asteroids/styles.h"
#include "text/utf8.h"

static void label_ship(const Asteroids *field, int seat, bool own, Scene *scene)
{
    char text[SCENE_WORD_SIZE] = "YOU";
    if (!own)
        utf8_format(text, sizeof text, asteroids_is_wreck(field, seat) ? "SOS" : "P%d", seat + 1);
    scene_label(scene, SHIP_ROLES[seat], field->ships[seat].body.pos, text);
}

static void draw_wreck(const Asteroids *field, int seat, Scene *scene)
{
    const Vec pos = field->ships[seat].body.pos;
    const char digit = (char)('1' + seat);
    scene_add(scene, (Shape){SHAPE_GLYPH, SHIP_ROLES[seat], pos, .glyph = (uint32_t)digit,
                             .ascii_char = digit, .marked = true});
    if (field->status == STATUS_PLAYING)
        scene_ring(scene, SHIP_ROLES[seat], pos, RESCUE_REACH, '.');
}

/* The viewer's own wreck matters more than a friend's. */
static void advise(const Asteroids *field, const View *view, Caption *advice)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const Role role = SHIP_ROLES[seat];
        if (!asteroids_is_wreck(field, seat))
            continue;
        if (asteroids_nearest_ship(field, field->ships[seat].body.pos) == NO_SEAT)
            return;
        if (crew_rescuer(field, seat) != NO_SEAT)
            scene_caption(advice, role, "rescuing P%d: stay in the ring", seat + 1);
        else
            scene_caption(advice, role, "fly to [%d] to rescue %s", seat + 1,
                          view->seats[seat].name);
        if (view->seats[seat].controls) {
            scene_caption(advice, role, "a friend who flies to [%d] rescues you", seat + 1);
            return;
        }
    }
}

void crew_draw_arena(const Asteroids *field, const View *view, Scene *scene)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            draw_wreck(field, seat, scene);
    if (field->status != STATUS_PLAYING)
        return;
    /* The viewer's label comes first, so that no other takes its place. */
    for (int own = 1; own >= 0; own--)
        for (int seat = 0; seat < asteroids_ship_count(field); seat++)
            if ((view->seats[seat].controls != NULL) == own && field->ships[seat].jump_ticks == 0)
                label_ship(field, seat, own, scene);
    advise(field, view, &scene->advice);
}

/* Beside the points: for a wreck, the seconds that are left to rescue it for nothing. */
static void describe_ship(const Asteroids *field, int seat, bool own, char text[SCENE_WORD_SIZE])
{
    const int ticks = field->ships[seat].away_ticks;
    const bool counts = ticks > 1 && field->status == STATUS_PLAYING &&
                        asteroids_rulebook(field)->waves && !asteroids_is_last_stand(field);
    if (counts)
        utf8_format(text, SCENE_WORD_SIZE, "down %d", styles_seconds(ticks));
    else if (asteroids_is_wreck(field, seat))
        utf8_format(text, SCENE_WORD_SIZE, "down");
    else
        utf8_format(text, SCENE_WORD_SIZE, "%s", own ? "YOU" : "");
}

void crew_draw_list(const Asteroids *field, const View *view, Panel *panel)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        char remark[SCENE_WORD_SIZE];
        describe_ship(field, seat, view->seats[seat].controls != NULL, remark);
        scene_panel(panel, SHIP_ROLES[seat], "P%d %s", seat + 1, view->seats[seat].name);
        scene_panel(panel, asteroids_is_wreck(field, seat) ? ROLE_WARNING : ROLE_PLAIN, "%-6s %7d",
                    remark, score_share(field, seat));
    }
}
