#include "base/process.h"

#include "base/date.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OUTPUT_LIMIT = 64 << 20,
    POLL_MILLISECONDS = 20,
};

enum channel {
    TO_STDIN,
    FROM_STDOUT,
    FROM_STDERR,
    START_ERROR, /* carries errno when the child cannot exec */
    LIFELINE,    /* open for as long as groom lives */
    CHANNELS,
};

struct child {
    int ours[CHANNELS];
    int theirs[CHANNELS];
    pid_t guard; /* leads the process group */
    pid_t pid;
    struct str input;
    struct buf output[2];
};

void close_from(int first)
{
#if defined(__linux__) && defined(SYS_close_range)
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    long limit = sysconf(_SC_OPEN_MAX);

    for (int fd = first; fd < (limit > 0 && limit < 65536 ? limit : 65536); fd++)
        close(fd);
}

static void close_end(int *fd)
{
    fd_cleanup(fd);
    *fd = -1;
}

static int reap(pid_t pid)
{
    int status = 0;

    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        ;
    return status;
}

static void child_cleanup(struct child *child)
{
    if (child->guard > 0) {
        kill(-child->guard, SIGKILL);
        reap(child->guard);
    }
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        reap(child->pid);
    }
    for (int i = 0; i < CHANNELS; i++) {
        close_end(&child->ours[i]);
        close_end(&child->theirs[i]);
    }
}

static bool open_channels(struct child *child)
{
    for (int i = 0; i < CHANNELS; i++)
        child->ours[i] = child->theirs[i] = -1;
    for (int i = 0; i < CHANNELS; i++) {
        bool we_write = i == TO_STDIN || i == LIFELINE;
        int ends[2];

        if (pipe(ends) != 0)
            return false;
        child->ours[i] = ends[we_write];
        child->theirs[i] = ends[!we_write];
        if (fcntl(ends[0], F_SETFD, FD_CLOEXEC) != 0 || fcntl(ends[1], F_SETFD, FD_CLOEXEC) != 0 ||
            (i <= FROM_STDERR && fcntl(child->ours[i], F_SETFL, O_NONBLOCK) != 0))
            return false;
    }
    return true;
}

/* Outlives a groom that was killed just long enough to end the group. */
static _Noreturn void be_guard(int lifeline)
{
    sigset_t all;
    char byte;

    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    if (setpgid(0, 0) != 0 || dup2(lifeline, STDIN_FILENO) < 0)
        _exit(1);
    close_from(STDIN_FILENO + 1);
    while (read(STDIN_FILENO, &byte, 1) > 0)
        ;
    kill(0, SIGKILL);
    _exit(0);
}

static bool enter_child(const struct child *child, const struct process *process)
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (setpgid(0, child->guard) != 0 || (process->folder && chdir(process->folder) != 0))
        return false;
    for (int fd = TO_STDIN; fd <= FROM_STDERR; fd++) {
        if (dup2(child->theirs[fd], fd) < 0)
            return false;
    }
    EACH (entry, &process->environment) {
        if ((strchr(*entry, '=') ? putenv((char *)*entry) : unsetenv(*entry)) != 0)
            return false;
    }
    return !process->prepare || process->prepare(process->context);
}

/* False leaves the cause in errno. */
static bool start(struct child *child, const struct process *process)
{
    int code = 0;

    if (!open_channels(child) || (child->guard = fork()) < 0)
        return false;
    if (child->guard == 0)
        be_guard(child->theirs[LIFELINE]);
    setpgid(child->guard, child->guard);
    if ((child->pid = fork()) < 0)
        return false;
    if (child->pid == 0) {
        if (enter_child(child, process))
            execvp(process->argv[0], (char *const *)process->argv);
        code = errno;
        _exit(write(child->theirs[START_ERROR], &code, sizeof code) > 0 ? 127 : 126);
    }
    for (int i = 0; i < CHANNELS; i++)
        close_end(&child->theirs[i]);
    if (read(child->ours[START_ERROR], &code, sizeof code) <= 0)
        return true;
    errno = code;
    return false;
}

static void feed(struct child *child)
{
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    ssize_t written = write(child->ours[TO_STDIN], child->input.ptr, child->input.len);
    bool broken = written < 0 && errno != EAGAIN && errno != EINTR;

    signal(SIGPIPE, before);
    if (written > 0)
        child->input = str_slice(child->input, (size_t)written, child->input.len);
    if (broken || !child->input.len)
        close_end(&child->ours[TO_STDIN]);
}

/* True when it kept some output. */
static bool collect(struct child *child, enum channel channel)
{
    struct buf *output = &child->output[channel - FROM_STDOUT];
    char bytes[64 << 10];

    if (child->ours[channel] < 0)
        return false;

    ssize_t got = read(child->ours[channel], bytes, sizeof bytes);

    if (got == 0)
        close_end(&child->ours[channel]);
    if (got <= 0 || output->len >= OUTPUT_LIMIT)
        return false;
    buf_add(output, (struct str){bytes, (size_t)got});
    return true;
}

/* The pipes cannot tell when the program ends, because its own children may hold them open. */
static void exchange(struct child *child)
{
    struct pollfd polled[] = {
        {.fd = child->ours[TO_STDIN], .events = POLLOUT},
        {.fd = child->ours[FROM_STDOUT], .events = POLLIN},
        {.fd = child->ours[FROM_STDERR], .events = POLLIN},
    };
    bool silent = polled[FROM_STDOUT].fd < 0 && polled[FROM_STDERR].fd < 0;

    if (poll(polled, COUNT_OF(polled), silent ? 1 : POLL_MILLISECONDS) <= 0)
        return;
    if (polled[TO_STDIN].revents)
        feed(child);
    collect(child, FROM_STDOUT);
    collect(child, FROM_STDERR);
}

bool process_run(struct arena *arena, const struct process *process, struct process_result *out,
                 struct error *err)
{
    CLEANUP(child_cleanup)
    struct child child = {.input = str_slice(process->input, 0, SIZE_MAX),
                          .output = {{.arena = arena}, {.arena = arena}}};
    double deadline = time_monotonic() + process->seconds;
    int status = 0;

    *out = (struct process_result){.out = str_of(""), .errors = str_of("")};
    /* A caller that ignores SIGCHLD would make the exit status vanish. */
    signal(SIGCHLD, SIG_DFL);
    if (!start(&child, process))
        return FAIL_ERRNO(err, "cannot run %s", process->argv[0]);
    while (waitpid(child.pid, &status, WNOHANG) == 0) {
        if (process->seconds > 0 && time_monotonic() > deadline) {
            out->timed_out = true;
            kill(child.pid, SIGKILL);
        }
        exchange(&child);
    }
    child.pid = 0;
    kill(-child.guard, SIGKILL);
    while (collect(&child, FROM_STDOUT) || collect(&child, FROM_STDERR))
        ;
    out->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    out->out = buf_str(&child.output[0]);
    out->errors = buf_str(&child.output[1]);
    return true;
}
