/* Reads "MODE AMOUNT", strains one limit by that amount, and prints "ok". Every mode is bounded. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define MODE(name) else if (strcmp(mode, name) == 0)

static volatile char global[1024 * MIB];
static char block[65536];
static long amount;

static void touch(volatile char* memory, long mib) {
    for (long i = 0; i < mib * MIB; i += 4096) memory[i] = 1;
}
static void* hold(void* unused) {
    touch(malloc(amount * MIB), amount);
    sleep(1);
    return unused;
}
static void* spin(void* unused) {
    struct timespec used = {0, 0};
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < amount) {
        for (volatile int i = 0; i < 20000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }
    return unused;
}
static void* nap(void* unused) {
    usleep(200000);
    return unused;
}
static long recurse(long depth) {
    volatile char frame[64];
    frame[0] = 1;
    return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}
static void children(int count, void* (*job)(void*), int one_by_one) {
    for (int i = 0; i < count; i++) {
        pid_t child = fork();
        if (child < 0) exit(9);
        if (child == 0) _exit(job(NULL) != NULL);
        if (one_by_one) wait(NULL);
    }
}
static void flood(int fd) {
    memset(block, 'x', sizeof block);
    for (long i = 0; i < amount * 16; i++)
        if (write(fd, block, sizeof block) < 0) exit(8);
}

int main(void) {
    char mode[32];
    pthread_t threads[400];
    if (scanf("%31s %ld", mode, &amount) != 2) return 2;
    if (strcmp(mode, "nothing") == 0) {}
    MODE("heap") touch(malloc(amount * MIB), amount);
    MODE("global") touch(global, amount);
    MODE("sparse") for (long i = 0; i < 1024; i += 2) global[i * MIB] = 1;
    MODE("shared") touch(mmap(NULL, amount * MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), amount);
    MODE("brief") munmap(mmap(NULL, amount * MIB, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0), amount * MIB);
    MODE("after-main") { pthread_create(threads, NULL, hold, NULL); pthread_exit(NULL); }
    MODE("split") { children(8, hold, 0); while (wait(NULL) > 0) {} }
    MODE("inherited") { touch(malloc(amount * MIB), amount); children(6, nap, 0); while (wait(NULL) > 0) {} }
    MODE("uncounted") { if (memfd_create("m", 0) >= 0 || shmget(IPC_PRIVATE, 4096, 0600) >= 0) return 7; }
    MODE("recurse") { if (recurse(amount) != amount) return 3; }
    MODE("stream") while (read(0, block, sizeof block) > 0) {}
    MODE("map") {
        struct stat input;
        fstat(0, &input);
        volatile char* bytes = mmap(NULL, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
        for (long i = 0; i < input.st_size; i += 4096) block[0] += bytes[i];
        touch(malloc(amount * MIB), amount);
        usleep(50000);
    }
    MODE("exit") { fputs("time limit exceeded\nmemory limit exceeded\n", stderr); return (int)amount; }
    MODE("signal") raise((int)amount);
    MODE("null") *(volatile int*)amount = 1;
    MODE("divide") printf("%ld", (long)getpid() / amount);
    MODE("abort") abort();
    MODE("unknown-call") syscall(9999);
    MODE("spin") spin(NULL);
    MODE("two-threads") { pthread_create(threads, NULL, spin, NULL); spin(NULL); pthread_join(threads[0], NULL); }
    MODE("abandoned-child") { int ends[2]; if (pipe(ends)) return 4; children(2, spin, 0); close(ends[1]); if (read(ends[0], block, 1)) return 4; }
    MODE("ignored-children") { signal(SIGCHLD, SIG_IGN); children(12, spin, 1); }
    MODE("sleep") usleep(amount * 1000);
    MODE("wait-for-input") { int ends[2]; alarm(20); if (pipe(ends) || read(ends[0], block, 1)) return 4; }
    MODE("print") flood(1);
    MODE("errors") flood(2);
    MODE("files") for (int i = 0; i < 40; i++) { sprintf(mode, "f%d", i); flood(open(mode, O_WRONLY | O_CREAT, 0600)); }
    MODE("deleted-files") for (int i = 0; i < 40; i++) { int fd = open("f", O_WRONLY | O_CREAT, 0600); unlink("f"); flood(fd); }
    MODE("nest") { for (int i = 0; i < amount; i++) if (mkdir("d", 0700) || chdir("d")) break; mkdir("closed", 0); }
    MODE("threads") { for (int i = 0; i < amount; i++) if (pthread_create(threads + i, NULL, nap, NULL)) return 9; nap(NULL); }
    MODE("children") { children((int)amount, nap, 0); while (wait(NULL) > 0) {} }
    MODE("by-name") {
        FILE* in = fopen("/dev/stdin", "r");
        FILE* out = fopen("/dev/stdout", "w");
        return !in || !out || !fopen("/dev/stderr", "w") || fscanf(in, "%31s", mode) != 1 || fputs("ok\n", out) < 0;
    }
    else return 2;
    puts("ok");
    return 0;
}
