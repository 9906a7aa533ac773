#include "room/member.h"

#include "os/account.h"
#include "os/descriptor.h"

#include <string.h>

/* A rate limit, counted in requests. A held key or a moving mouse stays well below a thousand a
 * second. A lobby choice sends every member a save, so it costs more: a held key can just afford
 * it. */
enum { MAX_CREDIT = 2000, CREDIT_PER_SECOND = 1000, CHOICE_COST = 20 };

/* Several seconds of play. A client that is further behind catches up sooner from a save. */
enum { MAX_STEP_BYTES = 32768 };

void members_add(Members *members, PendingClient *client, int seat, double now)
{
    Member *member = &members->items[members->count++];
    *member = (Member){client->fd,           client->account,     client->received,
                       .seat = seat,         .unsent.save = true, .needs_frame = true,
                       .credit = MAX_CREDIT, .credited_at = now};
    *client = (PendingClient){.fd = -1};
    message_write_answer(REFUSAL_NONE, &member->pending);
}

void members_remove(Members *members, int index, Farewell farewell)
{
    Member *member = &members->items[index];
    if (farewell != FAREWELL_NONE) {
        message_write_farewell(farewell, &member->pending);
        stream_send(member->fd, &member->pending);
    }
    descriptor_close(&member->fd);
    buffer_free(&member->received);
    buffer_free(&member->pending);
    buffer_free(&member->unsent.steps);
    members->count--;
    memmove(member, member + 1, (size_t)(members->count - index) * sizeof *member);
}

void members_close(Members *members, Farewell farewell)
{
    while (members->count > 0)
        members_remove(members, members->count - 1, farewell);
    buffer_free(&members->step);
}

void members_queue_step(Members *members, const Session *session)
{
    buffer_clear(&members->step);
    frame_write_step(session, members->sent, &members->step);
    for (int i = 0; i < members->count; i++) {
        FrameContents *unsent = &members->items[i].unsent;
        unsent->save = unsent->save || unsent->steps.size > MAX_STEP_BYTES;
        if (!unsent->save)
            buffer_add(&unsent->steps, members->step.data, members->step.size);
        members->items[i].needs_frame = true;
    }
}

void members_queue_save(Members *members)
{
    for (int i = 0; i < members->count; i++)
        members->items[i].unsent.save = members->items[i].needs_frame = true;
}

void members_queue_lobby(Members *members)
{
    for (int i = 0; i < members->count; i++)
        members->items[i].unsent.lobby = members->items[i].needs_frame = true;
}

bool members_send(Members *members, const LiveGame *live, const Lobby *lobby, bool to_all,
                  double now)
{
    const bool due = now >= members->next_frame;
    for (Member *member = members->items; member < members->items + members->count; member++) {
        StreamStatus status = stream_send(member->fd, &member->pending);
        member->needs_frame = member->needs_frame || to_all;
        if (status == STREAM_OK && due && member->needs_frame) {
            /* A save holds no commands, so the next step must state every seat's command. */
            for (int seat = 0; member->unsent.save && seat < MAX_SEATS; seat++)
                members->sent[seat].buttons = -1;
            frame_write(&member->unsent, member->seat, member->request_count, live, lobby,
                        &member->pending);
            member->needs_frame = false;
            status = stream_send(member->fd, &member->pending);
        }
        if (status == STREAM_OK)
            member->blocked_at = 0;
        else if (member->blocked_at == 0)
            member->blocked_at = now;
        member->closed = status == STREAM_CLOSED;
    }
    return due;
}

void members_add_polls(const Members *members, PollSet *polls)
{
    for (int i = 0; i < members->count; i++) {
        const Member *member = &members->items[i];
        poll_set_read(polls, member->fd);
        if (member->pending.size > 0)
            poll_set_write(polls, member->fd);
        else if (member->needs_frame)
            poll_set_until(polls, members->next_frame);
        if (member->closed)
            poll_set_until(polls, 0);
    }
}

MemberStatus member_read(Member *member, double now, Request *request)
{
    char line[REQUEST_SIZE];
    const StreamStatus status = stream_line(member->fd, &member->received, line, sizeof line);
    if (status == STREAM_WAITING && !member->closed)
        return MEMBER_IDLE;
    if (status != STREAM_OK || !message_read_request(line, request))
        return MEMBER_LOST;
    const double earned = (now - member->credited_at) * CREDIT_PER_SECOND;
    member->credit = lesser(member->credit + earned, MAX_CREDIT) -
                     (request->kind == REQUEST_CHOOSE ? CHOICE_COST : 1);
    member->credited_at = now;
    member->blocked_at = member->answer_deadline = 0; /* any request shows that it is alive */
    member->request_count++;
    member->needs_frame = true;
    return member->credit > 0 ? MEMBER_REQUESTED : MEMBER_LOST;
}

void members_warn(void *context, const Error *warning)
{
    Members *members = context;
    for (Member *member = members->items; member < members->items + members->count; member++)
        if (member->account == account_number() && member->pending.size < MAX_STEP_BYTES)
            message_write_warning(warning, &member->pending);
}
