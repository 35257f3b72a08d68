// Changes to folders, through inotify.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for leases
#include "notices.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

int open_notices(void) {
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

int watch_folder(int channel, const char *location) {
    return inotify_add_watch(channel, location,
                             IN_ONLYDIR | IN_EXCL_UNLINK | IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE |
                                 IN_DELETE | IN_ATTRIB);
}

static notice_kind kind_of(uint32_t mask) {
    if (mask & IN_Q_OVERFLOW)
        return NOTICE_LOST;
    if (mask & IN_ATTRIB)
        return NOTICE_TOUCHED;
    return mask & (IN_CREATE | IN_MODIFY) && !(mask & IN_ISDIR) ? NOTICE_WRITING : NOTICE_CHANGED;
}

void take_notices(int channel, void (*take)(void *context, const notice *taken), void *context) {
    alignas(struct inotify_event) char buffer[16 * 1024];
    for (ssize_t length; (length = read(channel, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + length;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            if (event->len || event->mask & IN_Q_OVERFLOW)
                take(context,
                     &(notice){kind_of(event->mask), event->wd, event->len ? event->name : "", event->mask & IN_ISDIR});
            at += sizeof *event + event->len;
        }
    }
}

// A lease for reading is granted only if there is no writer. One who comes meanwhile raises a signal, which must be
// one that does nothing.
bool has_no_writer(const char *location) {
    int descriptor = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT;
    bool leased = fcntl(descriptor, F_SETSIG, SIGURG) == 0 && fcntl(descriptor, F_SETLEASE, F_RDLCK) == 0;
    close(descriptor);
    return leased;
}
