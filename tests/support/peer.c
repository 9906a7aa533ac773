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

int peer_call(const JoinCode *code, const char *text)
{
    char name[SOCKET_NAME_SIZE];
    signals_survive_writes();
    join_code_socket_name(code->text[0] ? join_code_socket(code) : JOIN_CODE_KIOSK_SOCKET, name);
    const int fd = socket_connect(name);
    REQUIRE(fd >= 0 && peer_send(fd, text), "cannot call at %s", name);
    return fd;
}

int peer_greet(const JoinCode *code, const char *offered)
{
    char greeting[MESSAGE_LINE_SIZE];
    snprintf(greeting, sizeof greeting, "join %d %s on on\n", MESSAGE_VERSION, offered);
    return peer_call(code, greeting);
}

Guest peer_sit(int fd)
{
    Guest guest = {.fd = fd};
    char line[MESSAGE_LINE_SIZE];
    ck_assert_int_eq(stream_line(fd, &guest.received, line, sizeof line), STREAM_OK);
    ASSERT_CONTAINS(line, "welcome ");
    guest.seat = line[strlen("welcome ")] - '0';
    return guest;
}

JoinCode peer_read_code(const char *screen)
{
    static const char lead[] = "spaceballs join ";
    char text[JOIN_CODE_SIZE];
    JoinCode code;
    Error error;
    ASSERT_CONTAINS(screen, lead);
    snprintf(text, sizeof text, "%s", strstr(screen, lead) + strlen(lead));
    REQUIRE(join_code_parse(&code, text, &error), "%s", error.message);
    return code;
}
