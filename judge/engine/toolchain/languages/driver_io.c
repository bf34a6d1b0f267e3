/* Reads the arguments and writes the result for the C and C++ drivers. It compiles as either language.
   The linker makes __wrap_main the entry, which leaves any main of the submission's own uncalled. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"

enum { result_descriptor = 3 };

static struct judge_value arguments;
static char* cursor;
static FILE* result;
static int needs_comma;

static void* grow(void* block, size_t size) {
    block = realloc(block, size + 1);
    if (block == NULL) abort();
    return block;
}

/* Unescapes in place. The judge writes no \u escape but for control characters. */
static void read_string(struct judge_value* value) {
    static const char letters[] = "bfnrt";
    char* end = value->judge_text = ++cursor;
    for (; *cursor != '"'; ++cursor) {
        if (*cursor != '\\') {
            *end++ = *cursor;
        } else if (*++cursor == 'u') {
            char digits[5] = {0};
            memcpy(digits, cursor + 1, 4);
            *end++ = (char)strtol(digits, NULL, 16);
            cursor += 4;
        } else {
            const char* known = strchr(letters, *cursor);
            *end++ = *(known == NULL ? cursor : &"\b\f\n\r\t"[known - letters]);
        }
    }
    ++cursor;
    *end = '\0';
}

static void read_items(struct judge_value* list) {
    while (cursor += strspn(cursor, " \t\r\n,"), *cursor != ']' && *cursor != '\0') {
        struct judge_value* item;
        const size_t length = list->judge_length++;
        if ((length & (length - 1)) == 0) {
            list->judge_items = (struct judge_value*)grow(list->judge_items, (2 * length + 1) * sizeof *item);
        }
        item = &list->judge_items[length];
        memset(item, 0, sizeof *item);
        if (*cursor == '[') {
            ++cursor;
            read_items(item);
            ++cursor;
        } else if (*cursor == '"') {
            read_string(item);
        } else {
            item->judge_whole = *cursor == 't' ? 1 : strtoll(cursor, NULL, 10);
            item->judge_fraction = strtod(cursor, NULL);
            cursor += strcspn(cursor, " \t\r\n,]");
        }
    }
}

/* Runs before the submission's own initialisers, which may read standard input too. */
__attribute__((constructor(101))) static void read_arguments(void) {
    size_t size;
    fseek(stdin, 0, SEEK_END);
    size = (size_t)ftell(stdin);
    fseek(stdin, 0, SEEK_SET);
    cursor = (char*)grow(NULL, size);
    JUDGE_KEEP(cursor);
    cursor[fread(cursor, 1, size, stdin)] = '\0';
    fseek(stdin, 0, SEEK_SET);
    read_items(&arguments);
}

const struct judge_value* judge_argument(int index) { return &arguments.judge_items[index]; }

void* judge_array(const struct judge_value* list, enum judge_kind kind, int rank) {
    void* array = grow(NULL, list->judge_length * 8);
    size_t i;
    JUDGE_KEEP(array);
    for (i = 0; i < list->judge_length; ++i) {
        const struct judge_value* item = &list->judge_items[i];
        if (rank == 2) {
            ((void**)array)[i] = judge_array(item, kind, 1);
            continue;
        }
        switch (kind) {
            case judge_int: ((int*)array)[i] = (int)item->judge_whole; break;
            case judge_long: ((judge_integer*)array)[i] = item->judge_whole; break;
            case judge_real: ((double*)array)[i] = item->judge_fraction; break;
            case judge_bool: ((char*)array)[i] = (char)item->judge_whole; break;
            case judge_string: ((char**)array)[i] = item->judge_text; break;
        }
    }
    return array;
}

static FILE* next_value(void) {
    if (needs_comma) fputc(',', result);
    needs_comma = 1;
    return result;
}

void judge_put_judge_int(judge_integer value) { fprintf(next_value(), "%lld", value); }
void judge_put_judge_long(judge_integer value) { judge_put_judge_int(value); }
void judge_put_judge_real(double value) { fprintf(next_value(), "%.15g", value); }
void judge_put_judge_bool(judge_integer value) { fputs(value != 0 ? "true" : "false", next_value()); }

void judge_put_judge_string(const char* value) {
    fputs(value == NULL ? "null" : "\"", next_value());
    if (value == NULL) return;
    JUDGE_KEEP(value);
    for (; *value != '\0'; ++value) {
        if (*value == '"' || *value == '\\') fputc('\\', result);
        fprintf(result, (unsigned char)*value < ' ' ? "\\u%04x" : "%c", *value);
    }
    fputc('"', result);
}

void judge_open_list(void) {
    fputc('[', next_value());
    needs_comma = 0;
}

void judge_close_list(void) {
    fputc(']', result);
    needs_comma = 1;
}

int judge_main(void) __asm__("__wrap_main");
int judge_main(void) {
    result = fdopen(result_descriptor, "w");
    judge_call();
    fputc('\n', result);
    return fclose(result);
}
