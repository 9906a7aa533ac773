#include "room/messages.h"

#include "text/choice.h"

#include <inttypes.h>
#include <string.h>

static const char NO_CODE[] = "-";
static const char QUESTION[] = "which";
static const char WARNING[] = "warning ";

static const char *const ANSWERS[] = {
    "welcome", "refused garbled", "refused version", "refused code", "refused full", NULL,
};
static const char *const REQUEST_NAMES[] = {
    "input", "ready", "pause", "stalled", "alive", "choose", "lobby", "leave", NULL,
};
static const char *const CHOICE_NAMES[] = {"game",       "seats",    "rules", "ship",
                                           "difficulty", "opponent", NULL};
static const char *const FAREWELLS[] = {"bye open", "bye closed", "bye saved", "bye replaced",
                                        NULL};

/* Starts a reader on the line, and splits the line into words. */
static bool read_line(Reader *reader, const char *line, Error *error)
{
    reader_start(reader, (Source){"the link", line, strlen(line)}, error);
    return reader_next(reader);
}

void message_write_greeting(const Greeting *greeting, Buffer *out)
{
    buffer_printf(out, "join %d %s %s", MESSAGE_VERSION,
                  greeting->code.text[0] ? greeting->code.text : NO_CODE,
                  choice_switch_name(greeting->watch));
    buffer_word(out, greeting->name.text);
    buffer_printf(out, " %s %s %s %" PRIu64 " %d\n", choice_switch_name(greeting->name.chosen),
                  choice_switch_name(greeting->guard), choice_switch_name(greeting->aim),
                  greeting->identity, greeting->names_seat ? greeting->seat : CLAIM_ANY_SEAT);
}

Refusal message_read_greeting(const char *line, Greeting *greeting)
{
    Reader reader;
    Error ignored;
    char name[GREETING_SIZE];
    int version = 0;
    *greeting = (Greeting){0};
    if (!read_line(&reader, line, &ignored) || !reader_is(&reader, "join") || reader.count < 2)
        return REFUSAL_GARBLED;
    if (!reader_int(&reader, 1, "version", MESSAGE_VERSION, MESSAGE_VERSION, &version))
        return REFUSAL_VERSION;
    if (!reader_form(&reader, "join VERSION CODE WATCH NAME CHOSEN GUARD AIM IDENTITY SEAT"))
        return REFUSAL_GARBLED;
    reader_text(&reader, 4, name, sizeof name);
    if (!player_name_parse(&greeting->name, name, &ignored) ||
        !reader_switch(&reader, 3, "watch", &greeting->watch) ||
        !reader_switch(&reader, 5, "chosen", &greeting->name.chosen) ||
        !reader_switch(&reader, 6, "guard", &greeting->guard) ||
        !reader_switch(&reader, 7, "aim", &greeting->aim) ||
        !reader_whole(&reader, 8, "identity", &greeting->identity) ||
        !reader_int(&reader, 9, "seat", CLAIM_NEW_SEAT, MAX_SEATS - 1, &greeting->seat))
        return REFUSAL_GARBLED;
    greeting->names_seat = greeting->seat != CLAIM_ANY_SEAT;
    const bool code_reads = strcmp(reader.words[2], NO_CODE) == 0 ||
                            join_code_parse(&greeting->code, reader.words[2], &ignored);
    return code_reads ? REFUSAL_NONE : REFUSAL_CODE;
}

void message_write_answer(Refusal refusal, Buffer *out)
{
    buffer_printf(out, "%s\n", ANSWERS[refusal]);
}

Refusal message_read_answer(const char *line)
{
    const int found = choice_find(ANSWERS, line);
    return found < 0 ? REFUSAL_GARBLED : (Refusal)found;
}

void message_write_question(const Lobby *lobby, SeatSet seats, Buffer *out)
{
    buffer_put(out, QUESTION);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        buffer_word(out, seats_have(seats, seat) ? lobby->players[seat].name : "");
    buffer_put(out, "\n");
}

bool message_read_question(const char *line, SeatQuestion *question)
{
    Reader reader;
    Error ignored;
    if (!read_line(&reader, line, &ignored) || !reader_is(&reader, QUESTION) ||
        reader.count != 1 + MAX_SEATS)
        return false;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        reader_text(&reader, 1 + seat, question->names[seat], PLAYER_NAME_SIZE);
    return true;
}

void message_write_request(Request request, Buffer *out)
{
    buffer_put(out, REQUEST_NAMES[request.kind]);
    if (request.kind == REQUEST_INPUT) {
        buffer_printf(out, " %d %d", (int)request.input.kind, request.input.action);
        buffer_real(out, request.input.point.x);
        buffer_real(out, request.input.point.y);
    } else if (request.kind == REQUEST_CHOOSE) {
        buffer_printf(out, " %s %s", CHOICE_NAMES[request.choice],
                      choice_switch_name(request.backwards));
    }
    buffer_put(out, "\n");
}

static bool read_input(Reader *reader, Input *input)
{
    int kind = 0;
    const bool read = reader_form(reader, "input KIND ACTION X Y") &&
                      reader_int(reader, 1, "kind", 0, INPUT_KIND_COUNT - 1, &kind) &&
                      reader_int(reader, 2, "action", 0, MAX_ACTIONS - 1, &input->action) &&
                      reader_real(reader, 3, "x", 0, 1, &input->point.x) &&
                      reader_real(reader, 4, "y", 0, 1, &input->point.y);
    input->kind = (InputKind)kind;
    return read;
}

static bool read_choice(Reader *reader, Request *request)
{
    int choice = 0;
    const bool read = reader_form(reader, "choose WHAT BACKWARDS") &&
                      reader_choice(reader, 1, "choice", CHOICE_NAMES, &choice) &&
                      reader_switch(reader, 2, "backwards", &request->backwards);
    request->choice = (LobbyChoice)choice;
    return read;
}

bool message_read_request(const char *line, Request *request)
{
    Reader reader;
    Error ignored;
    int kind = 0;
    *request = (Request){0};
    if (!read_line(&reader, line, &ignored) ||
        !reader_choice(&reader, 0, "request", REQUEST_NAMES, &kind))
        return false;
    request->kind = (RequestKind)kind;
    if (request->kind == REQUEST_INPUT)
        return read_input(&reader, &request->input);
    return request->kind == REQUEST_CHOOSE ? read_choice(&reader, request) : reader.count == 1;
}

void message_write_warning(const Error *warning, Buffer *out)
{
    buffer_printf(out, "%s%s\n", WARNING, warning->message);
}

bool message_read_warning(const char *line, Error *warning)
{
    if (strncmp(line, WARNING, strlen(WARNING)) != 0)
        return false;
    error_set(warning, "%s", line + strlen(WARNING));
    return true;
}

void message_write_farewell(Farewell farewell, Buffer *out)
{
    buffer_printf(out, "%s\n", FAREWELLS[farewell - FAREWELL_OPEN]);
}

Farewell message_read_farewell(const char *line)
{
    return (Farewell)(FAREWELL_OPEN + choice_find(FAREWELLS, line));
}
