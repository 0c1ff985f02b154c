/* Relays a dialogue between a run and its peer, a process outside our limits.
 *
 * Standing between the two lets us count the run's output, keep a transcript,
 * and see which side ended first. Neither learns of the other's end before we
 * have noted it: the run gets end of file from us, and the peer gets it from
 * the judge, which holds the peer's pipes until it has our reply.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Lines are cut, so that the transcript always holds the start of one. */
enum { LONGEST_NOTED_LINE = TAIL_BYTES / 2 - 8 };

/* The judge sends a request's descriptors over a socket; see cmsg(3). */
void receive_peer(Request *request, int socket) {
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(sizeof request->peer)];
    } control;
    char byte;
    struct iovec data = {&byte, 1};
    size_t size = request->peer_count * sizeof *request->peer;
    struct msghdr message = {.msg_iov = &data,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (recvmsg(socket, &message, 0) != 1 || message.msg_flags & MSG_CTRUNC)
        fail("recvmsg");
    memcpy(request->peer, CMSG_DATA(&control.header), size);
    for (int i = 0; i < request->peer_count; i++)
        private_fd(request->peer[i], "recvmsg");
}

/* Keeps us, and the run that we are about to start, on one core, or frees us
 * again. Waking each other across cores would triple the run's CPU time. */
void share_a_core(bool shares) {
#if ON_LINUX
    static cpu_set_t allowed;
    cpu_set_t here;
    int core = sched_getcpu();
    if (!shares) {
        sched_setaffinity(0, sizeof allowed, &allowed);
    } else if (core >= 0 && !sched_getaffinity(0, sizeof allowed, &allowed)) {
        CPU_ZERO(&here);
        CPU_SET(core, &here);
        sched_setaffinity(0, sizeof here, &here);
    }
#endif
    (void)shares;
}

static void open_relay(Relay *relay, int from, int to, char mark) {
    relay->from = from;
    relay->to = to;
    relay->mark = mark;
    relay->start = relay->end = 0;
    fcntl(from, F_SETFL, O_NONBLOCK);
    fcntl(to, F_SETFL, O_NONBLOCK);
}

void open_dialogue(Dialogue *dialogue, const int *peer, int feed, int out) {
    open_relay(&dialogue->said, out, peer[PEER_INPUT], '>');
    open_relay(&dialogue->heard, peer[PEER_OUTPUT], feed, '<');
    dialogue->stop = peer[PEER_STOP];
    dialogue->peer_ended = dialogue->stopped = dialogue->has_cut_line = false;
    dialogue->transcript.end = dialogue->column = dialogue->excused_us = 0;
}

/* Adds to the transcript, where each line begins with its speaker's mark. */
static void note(Dialogue *dialogue, const Relay *relay) {
    static char text[3 * CHUNK + 8];
    char *end = text;
    if (dialogue->column > 0 && dialogue->speaker != relay->mark) {
        *end++ = '\n';
        dialogue->column = 0;
    }
    dialogue->speaker = relay->mark;
    for (size_t i = 0; i < relay->end; i++) {
        char byte = relay->bytes[i];
        if (dialogue->column++ == 0) {
            *end++ = relay->mark;
            *end++ = ' ';
        }
        if (byte == '\n')
            dialogue->column = 0;
        if (dialogue->column <= LONGEST_NOTED_LINE)
            *end++ = byte;
        if (dialogue->column == LONGEST_NOTED_LINE + 1) {
            end = stpcpy(end, "...");
            dialogue->has_cut_line = true;
        }
    }
    add_to_tail(&dialogue->transcript, text, end - text);
}

/* Replaces what the relay holds with the speaker's next bytes, if any. */
size_t refill_relay(Dialogue *dialogue, Relay *relay) {
    ssize_t length = read(relay->from, relay->bytes, sizeof relay->bytes);
    relay->start = 0;
    relay->end = length > 0 ? length : 0;
    if (length > 0)
        note(dialogue, relay);
    if (length == 0 && relay == &dialogue->heard)
        dialogue->peer_ended = true;
    return relay->end;
}

static void watch_relay(const Relay *relay, fd_set *readable,
                        fd_set *writable) {
    if (relay->start < relay->end)
        FD_SET(relay->to, writable);
    else
        FD_SET(relay->from, readable);
}

void watch_dialogue(const Dialogue *dialogue, fd_set *readable,
                    fd_set *writable) {
    FD_SET(dialogue->stop, readable);
    watch_relay(&dialogue->said, readable, writable);
    if (!dialogue->peer_ended)
        watch_relay(&dialogue->heard, readable, writable);
}

/* Returns how many new bytes the speaker had. */
static size_t serve_relay(Dialogue *dialogue, Relay *relay,
                          const fd_set *readable) {
    size_t taken =
        FD_ISSET(relay->from, readable) ? refill_relay(dialogue, relay) : 0;
    size_t held = relay->end - relay->start;
    if (held > 0) {
        ssize_t given = write(relay->to, relay->bytes + relay->start, held);
        if (given >= 0)
            relay->start += given;
        else if (errno == EPIPE) /* nobody listens any more */
            relay->start = relay->end;
    }
    return taken;
}

/* The judge writes '+' while the peer sleeps. All else stops the run. */
static void hear_the_judge(Dialogue *dialogue) {
    char word = 0;
    if (read(dialogue->stop, &word, 1) == 1 && word == '+')
        dialogue->excused_us += EXCUSE_US;
    else
        dialogue->peer_ended = dialogue->stopped = true;
}

/* Returns how many new bytes the run has said. */
size_t serve_dialogue(Dialogue *dialogue, const fd_set *readable) {
    size_t said = serve_relay(dialogue, &dialogue->said, readable);
    serve_relay(dialogue, &dialogue->heard, readable);
    if (FD_ISSET(dialogue->stop, readable))
        hear_the_judge(dialogue);
    return said;
}

void send_transcript(const Dialogue *dialogue) {
    const char *text = tail_start(&dialogue->transcript);
    size_t length = tail_length(&dialogue->transcript);
    bool is_full = length == TAIL_BYTES;
    const char *line_end = is_full ? memchr(text, '\n', length) : NULL;
    size_t skipped = line_end ? line_end + 1 - text : 0;
    printf("talk %d %d %zu\n", dialogue->peer_ended,
           is_full || dialogue->has_cut_line, length - skipped);
    fwrite(text + skipped, 1, length - skipped, stdout);
}
