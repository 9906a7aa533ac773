#include "room/member.h"

#include "os/descriptor.h"

/* Credit is in requests. A held key or a moving mouse stays well below a thousand a second. A
 * choice sends everybody a save, so it costs as much as a held key can just afford. */
enum { MAX_CREDIT = 2000, CREDIT_PER_SECOND = 1000, CHOICE_COST = 20 };

/* Some seconds of play. Beyond this a save is the quicker way to catch up. */
enum { MAX_STEP_BYTES = 32768 };

void member_open(Member *member, PendingClient *client, int seat, double now)
{
    *member = (Member){client->fd,        client->account,
                       client->received,  .owed = {.save = true, .seat = seat},
                       .behind = true,    .credit = MAX_CREDIT,
                       .credited_at = now};
    *client = (PendingClient){.fd = -1};
    message_write_answer(REFUSAL_NONE, &member->pending);
}

void member_close(Member *member, Farewell farewell)
{
    if (member->fd >= 0 && farewell != FAREWELL_NONE) {
        message_write_farewell(farewell, &member->pending);
        stream_send(member->fd, &member->pending);
    }
    descriptor_close(&member->fd);
    buffer_free(&member->received);
    buffer_free(&member->pending);
    buffer_free(&member->owed.steps);
    *member = (Member){.fd = -1};
}

MemberStatus member_read(Member *member, double now, Request *request)
{
    char line[REQUEST_SIZE];
    const StreamStatus status = stream_line(member->fd, &member->received, line, sizeof line);
    if (status == STREAM_WAITING && !member->closed)
        return MEMBER_SILENT;
    if (status != STREAM_OK || !message_read_request(line, request))
        return MEMBER_LOST;
    const double earned = (now - member->credited_at) * CREDIT_PER_SECOND;
    member->credit = lesser(member->credit + earned, MAX_CREDIT) -
                     (request->kind == REQUEST_CHOOSE ? CHOICE_COST : 1);
    member->credited_at = now;
    member->blocked_at = member->answer_by = 0; /* it is alive, at least */
    member->owed.heard++;
    member->behind = true;
    return member->credit > 0 ? MEMBER_ASKS : MEMBER_LOST;
}

void member_add_step(Member *member, const Buffer *lines)
{
    FrameContents *owed = &member->owed;
    owed->save = owed->save || owed->steps.size > MAX_STEP_BYTES;
    if (!owed->save)
        buffer_add(&owed->steps, lines->data, lines->size);
    member->behind = true;
}

void member_warn(Member *member, const Error *warning)
{
    if (member->pending.size < MAX_STEP_BYTES)
        message_write_warning(warning, &member->pending);
}

void member_send(Member *member, const LiveGame *live, const Lobby *lobby, bool due, double now)
{
    StreamStatus status = stream_send(member->fd, &member->pending);
    if (status == STREAM_OK && due && member->behind) {
        frame_write(&member->owed, live, lobby, &member->pending);
        member->behind = false;
        status = stream_send(member->fd, &member->pending);
    }
    if (status == STREAM_OK)
        member->blocked_at = 0;
    else if (member->blocked_at == 0)
        member->blocked_at = now;
    member->closed = status == STREAM_CLOSED;
}

void member_add_polls(const Member *member, PollSet *polls)
{
    poll_set_read(polls, member->fd);
    poll_set_write(polls, member->pending.size > 0 ? member->fd : -1);
    if (member->closed)
        poll_set_until(polls, 0);
}
