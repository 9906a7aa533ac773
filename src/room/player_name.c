#include "room/player_name.h"

#include "games/pilot.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

/* Returns the size in bytes of the text's leading printable characters, up to `max_length` of
 * them. */
static int printable_prefix_size(const char *text, int max_length)
{
    const char *end = text;
    for (const char *next = text; *next && max_length-- > 0; end = next) {
        const uint32_t code = utf8_next(&next);
        if (code == UTF8_INVALID || !utf8_printable(code) || next - text >= PLAYER_NAME_SIZE - 2)
            break;
    }
    return (int)(end - text);
}

bool player_name_parse(PlayerName *name, const char *text, Error *error)
{
    const char *start = text + strspn(text, " ");
    size_t size = strlen(start);
    while (size > 0 && start[size - 1] == ' ')
        size--;
    if (size == 0 || (size_t)printable_prefix_size(start, PLAYER_NAME_LENGTH) < size)
        return error_usage(error, "`%.60s` is not a name; expected 1 to %d printable characters",
                           text, PLAYER_NAME_LENGTH);
    if (size == strlen(PILOT_PERSON_NAME) && choice_same_start(start, PILOT_PERSON_NAME, size))
        return error_usage(error, "`%s` is what the game calls everybody; expected another name",
                           PILOT_PERSON_NAME);
    *name = (PlayerName){.chosen = true};
    memcpy(name->text, start, size);
    return true;
}

PlayerName player_name_default(const char *text)
{
    char start[PLAYER_NAME_SIZE];
    PlayerName name = {"player"};
    Error ignored;
    utf8_format(start, sizeof start, "%.*s", printable_prefix_size(text, PLAYER_NAME_LENGTH), text);
    player_name_parse(&name, start, &ignored);
    name.chosen = false;
    return name;
}

void player_name_number(const char *name, int number, char out[PLAYER_NAME_SIZE])
{
    const int room = PLAYER_NAME_LENGTH - 2;
    if (number == 1)
        utf8_format(out, PLAYER_NAME_SIZE, "%s", name);
    else
        utf8_format(out, PLAYER_NAME_SIZE, "%.*s %d",
                    int_min(printable_prefix_size(name, room), utf8_fit(name, room)), name, number);
}
