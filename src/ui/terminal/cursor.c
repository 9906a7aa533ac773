#include "ui/terminal/cursor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVE_SIZE = 48, MOST_REPEATS = 3 };

/* Nothing, a few times the control character if there is one, or a sequence. */
static int write_steps(char *out, int count, char control, char final)
{
    if (count == 0 || (control && count <= MOST_REPEATS)) {
        memset(out, control, (size_t)count);
        return count;
    }
    return count == 1 ? snprintf(out, MOVE_SIZE / 2, "\033[%c", final)
                      : snprintf(out, MOVE_SIZE / 2, "\033[%d%c", count, final);
}

static size_t write_move(char out[MOVE_SIZE], const Cursor *from, const Cursor *to)
{
    const int down = to->row - from->row;
    const int right = to->column - from->column;
    int length = down > 0 ? write_steps(out, down, '\n', 'B') : write_steps(out, -down, 0, 'A');
    length += right > 0 ? write_steps(out + length, right, 0, 'C')
                        : write_steps(out + length, -right, '\b', 'D');
    return (size_t)length;
}

static Cursor after_sequence(Cursor cursor, const char *parameters, char final)
{
    char *end;
    const int first = int_max(1, (int)strtol(parameters, &end, 10));
    if (final == 'H')
        return (Cursor){cursor.width, first, *end == ';' ? (int)strtol(end + 1, NULL, 10) : 1};
    if (final == 'G')
        cursor.column = first;
    else if (final == 'd' && cursor.row)
        cursor.row = first;
    else if (final != 'K' && final != 'X')
        cursor.row = 0;
    return cursor;
}

static Cursor after_byte(Cursor cursor, unsigned char byte)
{
    const bool continuation = (byte & 0xc0) == 0x80;
    if (byte == '\b')
        cursor.column--;
    else if (byte < ' ')
        cursor.row = 0;
    else if (!continuation)
        cursor.column++;
    return cursor;
}

void cursor_send(Cursor *cursor, const char *token, size_t length, Buffer *out)
{
    char move[MOVE_SIZE];
    const char final = token[length - 1];
    Cursor next = length > 1 ? after_sequence(*cursor, token + strlen("\033["), final)
                             : after_byte(*cursor, (unsigned char) final);
    /* Terminals differ in where the cursor is after the last column. */
    if (next.column < 1 || next.column > next.width)
        next.row = 0;
    const bool moves = length > 1 && strchr("GHd", final) && cursor->row && next.row;
    const size_t shorter = moves ? write_move(move, cursor, &next) : length;
    buffer_add(out, shorter < length ? move : token, shorter < length ? shorter : length);
    *cursor = next;
}
