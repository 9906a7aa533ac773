#include "room/join_code.h"

#include "engine/rng.h"
#include "os/entropy.h"

#include <stdio.h>
#include <string.h>

enum { LETTERS = 8, DASH_AT = 4 };

static const char ALPHABET[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"; /* Crockford's base 32 */

static void set_letter(JoinCode *code, int index, char letter)
{
    code->text[DASH_AT] = '-';
    code->text[index + (index >= DASH_AT)] = letter;
}

bool join_code_generate(JoinCode *code, Error *error)
{
    unsigned char bytes[LETTERS];
    *code = (JoinCode){0};
    if (!entropy_fill(bytes, sizeof bytes))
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

bool join_code_parse(JoinCode *code, const char *text, Error *error)
{
    const char *rest = text;
    int count = 0;
    *code = (JoinCode){0};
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

int join_code_socket(const JoinCode *code)
{
    Rng mixer = {rng_hash(0, code->text)};
    return rng_below(&mixer, JOIN_CODE_SOCKETS);
}

void join_code_socket_name(int number, char out[SOCKET_NAME_SIZE])
{
    if (number >= JOIN_CODE_SOCKETS)
        snprintf(out, SOCKET_NAME_SIZE, "visitor-%d", number - JOIN_CODE_SOCKETS);
    else
        snprintf(out, SOCKET_NAME_SIZE, "room-%d", number);
}
