#include "ui/game/logbook.h"

#include "play/attempt.h"
#include "text/utf8.h"

/* Names the ships and the highest level among the finds. Returns false if there are none. */
static bool name_opened(const GameVoyage *voyage, Finds finds, char out[SCENE_TEXT_SIZE])
{
    out[0] = '\0';
    for (int i = 0; i < CATALOG_MAX_ITEMS; i++)
        if (finds.bits[CATALOG_SHIPS] >> i & 1)
            utf8_append(out, SCENE_TEXT_SIZE, "%s%s", out[0] ? ", " : "the ",
                        voyage->item(CATALOG_SHIPS, i).name);
    for (int i = 0; i < CATALOG_MAX_ITEMS; i++)
        if (finds.bits[CATALOG_LEVELS] >> i == 1)
            utf8_append(out, SCENE_TEXT_SIZE, "%s%s", out[0] ? ", " : "",
                        voyage->item(CATALOG_LEVELS, i).name);
    return out[0] != '\0';
}

void logbook_update(Logbook *logbook, App *app, const Session *session, int seat)
{
    const GameVoyage *voyage = session->game->voyage;
    const Attempt *attempt = session->attempt;
    char names[SCENE_TEXT_SIZE];
    uint64_t any = 0;
    if (!voyage_is_played(session->game, session->state) || (attempt && !attempt->in_campaign))
        return;
    if (logbook->over && !session_over(session))
        logbook->opened = (Finds){0};
    logbook->over = session_over(session);
    Finds finds = voyage->finds(session->state, seat);
    if (attempt)
        finds.bits[CATALOG_SHIPS] = finds.bits[CATALOG_LEVELS] = 0;
    for (int section = 0; section < CATALOG_SECTIONS; section++) {
        finds.bits[section] &= ~logbook->seen.bits[section];
        logbook->seen.bits[section] |= finds.bits[section];
        any |= finds.bits[section];
    }
    if (!any)
        return;
    if (!logbook->loaded)
        result_store_load(&app->results);
    logbook->loaded = true;
    finds = result_store_add_finds(&app->results, voyage, finds);
    for (int section = 0; section < CATALOG_SECTIONS; section++)
        logbook->opened.bits[section] |= finds.bits[section];
    if (!logbook->over && name_opened(voyage, finds, names))
        app_notify(app, "Opened for your next voyage: %s.", names);
}

void logbook_draw(const Logbook *logbook, const Session *session, Scene *scene)
{
    char names[SCENE_TEXT_SIZE];
    if (session_over(session) && voyage_is_played(session->game, session->state) &&
        name_opened(session->game->voyage, logbook->opened, names))
        scene_banner(scene, ROLE_FUEL, "opened: %s", names);
}
