/* Watches the files that a run writes, and whether the machine has room. */
#include "launcher.h"

#include <ftw.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <utime.h>

enum { ENTRY_BYTES = 512 /* what a file costs, however empty */ };

static int64_t folder_room; /* global, because nftw() takes no context */

static int charge_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *place) {
    (void)path;
    if (place->level > 0)
        folder_room -= ENTRY_BYTES + (kind == FTW_F ? status->st_size : 0);
    return folder_room < 0;
}

bool folder_is_overfull(const Request *request) {
    folder_room = request->folder_bytes;
    nftw(request->folder, charge_entry, 8, FTW_PHYS);
    return folder_room < 0;
}

/* Tells whether the disk, or a limit that we inherited, allows less than the
 * request does. A file system without a limit reports a total of 0. */
static bool room_is_short(const Request *request) {
    uint64_t wanted = request->folder_bytes;
    struct statvfs disk;
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_max < wanted)
        return true;
    return statvfs(request->folder, &disk) == 0 && disk.f_blocks > 0 &&
           (uint64_t)disk.f_bavail * disk.f_frsize < wanted;
}

/* Call this before a run. Making a file, even one that is deleted again,
 * renews the folder's date, so an old date will show that there was none. */
bool note_short_room(const Request *request) {
    return room_is_short(request) &&
           utime(request->folder, &(struct utimbuf){0, 0}) == 0;
}

bool has_made_files(const Request *request) {
    struct stat status;
    return stat(request->folder, &status) == 0 && status.st_mtime != 0;
}
