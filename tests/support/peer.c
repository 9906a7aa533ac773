#include "support/peer.h"

#include "os/signals.h"
#include "os/socket.h"
#include "os/stream.h"
#include "support/test.h"

#include <stdio.h>
#include <unistd.h>

bool peer_send(int fd, const char *text)
{
    return write(fd, text, strlen(text)) == (ssize_t)strlen(text);
}

int peer_call(const Code *code, const char *text)
{
    char name[CODE_DOOR_NAME_SIZE];
    signals_survive_writes();
    code_door_name(code->text[0] ? code_door(code) : CODE_ARCADE_DOOR, name);
    const int fd = socket_connect(name);
    REQUIRE(fd >= 0 && peer_send(fd, text), "cannot call at %s", name);
    return fd;
}

int peer_greet(const Code *code, const char *offered)
{
    char greeting[WIRE_LINE_SIZE];
    snprintf(greeting, sizeof greeting, "join %d %s on on\n", WIRE_VERSION, offered);
    return peer_call(code, greeting);
}

Guest peer_sit(int fd)
{
    Guest guest = {.fd = fd};
    char line[WIRE_LINE_SIZE];
    ck_assert_int_eq(stream_line(fd, &guest.received, line, sizeof line), STREAM_OK);
    ASSERT_CONTAINS(line, "welcome ");
    guest.seat = line[strlen("welcome ")] - '0';
    return guest;
}

Code peer_read_code(const char *screen)
{
    static const char lead[] = "spaceballs join ";
    char text[CODE_SIZE];
    Code code;
    Error error;
    ASSERT_CONTAINS(screen, lead);
    snprintf(text, sizeof text, "%s", strstr(screen, lead) + strlen(lead));
    REQUIRE(code_parse(&code, text, &error), "%s", error.message);
    return code;
}
