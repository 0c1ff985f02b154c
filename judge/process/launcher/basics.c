/* What all the other files need: failing, descriptors and a stream's tail. */
#include "launcher.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *what) {
    perror(what);
    exit(EXIT_FAILURE);
}

int private_fd(int fd, const char *what) {
    if (fd < 0 || fcntl(fd, F_SETFD, FD_CLOEXEC) != 0)
        fail(what);
    return fd;
}

/* The bytes slide back only once the spare half is used up, since a dialogue
 * adds many short lines. */
void add_to_tail(Tail *tail, const char *bytes, size_t length) {
    size_t added = length < TAIL_BYTES ? length : TAIL_BYTES;
    if (tail->end + added > sizeof tail->bytes) {
        memmove(tail->bytes, tail_start(tail), TAIL_BYTES);
        tail->end = TAIL_BYTES;
    }
    memcpy(tail->bytes + tail->end, bytes + length - added, added);
    tail->end += added;
}

size_t tail_length(const Tail *tail) {
    return tail->end < TAIL_BYTES ? tail->end : TAIL_BYTES;
}

const char *tail_start(const Tail *tail) {
    return tail->bytes + tail->end - tail_length(tail);
}
