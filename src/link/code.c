#include "link/code.h"

#include "engine/rng.h"
#include "os/clock.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LETTERS = 8, DASH_AT = 4 };

static const char ALPHABET[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"; /* Crockford's base 32 */

static void set_letter(Code *code, int index, char letter)
{
    code->text[DASH_AT] = '-';
    code->text[index + (index >= DASH_AT)] = letter;
}

bool code_invent(Code *code, Error *error)
{
    unsigned char bytes[LETTERS];
    *code = (Code){0};
    if (!clock_entropy(bytes, sizeof bytes))
        return error_system(error, "cannot make a code");
    for (int i = 0; i < LETTERS; i++)
        set_letter(code, i, ALPHABET[bytes[i] % strlen(ALPHABET)]);
    return true;
}

static char plain_letter(char typed)
{
    const char upper = (char)(typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed);
    if (upper == 'I' || upper == 'L')
        return '1';
    return (char)(upper == 'O' ? '0' : upper);
}

bool code_parse(Code *code, const char *text, Error *error)
{
    const char *rest = text;
    int count = 0;
    *code = (Code){0};
    for (; *rest; rest++) {
        if (*rest == '-' || *rest == ' ')
            continue;
        if (count == LETTERS || !strchr(ALPHABET, plain_letter(*rest)))
            break;
        set_letter(code, count++, plain_letter(*rest));
    }
    return (count == LETTERS && !*rest) || error_set(error,
                                                     "`%.40s` is not a game's code; expected the "
                                                     "eight letters and digits that the host sees",
                                                     text);
}

int code_door(const Code *code)
{
    Rng mixer = {0};
    for (const char *letter = code->text; *letter; letter++)
        mixer.state = rng_next(&mixer) ^ (uint64_t)*letter;
    return rng_below(&mixer, CODE_DOORS);
}

void code_door_name(int door, char out[CODE_DOOR_NAME_SIZE])
{
    if (door == CODE_ARCADE_DOOR)
        snprintf(out, CODE_DOOR_NAME_SIZE, "spaceballs/arcade/%lu", (unsigned long)geteuid());
    else
        snprintf(out, CODE_DOOR_NAME_SIZE, "spaceballs/door/%d", door);
}
