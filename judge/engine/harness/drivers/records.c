/* The functions of records.h. It compiles as C or as C++, and calls none of the string functions that
   students are set to write. */
#define _POSIX_C_SOURCE 200809L
#include "records.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

static FILE* records;

int judge_start(void) {
    const char* number = getenv("JUDGE_TEST");
    int test = 0;
    records = fdopen(fcntl(1, F_DUPFD, 10), "w");
    fseek(stdin, 0, SEEK_SET); /* an initialiser may have read it */
    judge_open_record("{\"loaded\":true");
    judge_close_record("}");
    for (; number != NULL && *number != '\0'; ++number) test = test * 10 + (*number - '0');
    return test;
}

void judge_finish(void) { _Exit(0); }

void judge_open_record(const char* start) {
    fflush(NULL);
    fprintf(records, "\036judge:%s", start);
}

void judge_close_record(const char* end) {
    fprintf(records, "%s\n", end);
    fflush(records);
}

void judge_write(const char* json) { fputs(json, records); }

void judge_write_text(const char* text, long length) {
    fputc('"', records);
    for (; length < 0 ? *text != '\0' : length-- > 0; ++text) {
        const int is_plain = (unsigned char)*text >= ' ' && *text != '"' && *text != '\\';
        fprintf(records, is_plain ? "%c" : "\\u%04x", *text);
    }
    fputc('"', records);
}

static void write_number(int kind, const void* value, unsigned long size) {
    if (kind == 'f') {
        const double real = size == sizeof(float)    ? *(const float*)value
                            : size == sizeof(double) ? *(const double*)value
                                                     : (double)*(const long double*)value;
        fprintf(records, "{\"real\":\"%.*g\"}", size == sizeof(float) ? 7 : 17, real);
    } else {
        const long whole = size == 1   ? *(const signed char*)value
                           : size == 2 ? *(const short*)value
                           : size == 4 ? *(const int*)value
                                       : *(const long*)value;
        if (kind == 'u')
            fprintf(records, "%lu", (unsigned long)whole & (~0UL >> (8 * (sizeof whole - size))));
        if (kind != 'u') fprintf(records, kind == 'c' ? "{\"char\":%ld}" : "%ld", whole);
    }
}

static void write_array(int kind, const char* items, long array_size) {
    const long size = kind == 'I' ? (long)sizeof(int) : (long)sizeof(long);
    long at;
    judge_write("[");
    for (at = 0; at < array_size; at += size) {
        judge_write(at > 0 ? "," : "");
        write_number(kind == 'D' ? 'f' : 'i', items + at, (unsigned long)size);
    }
    judge_write("]");
}

void judge_write_value(int kind, const void* value, unsigned long size, long array_size) {
    const int is_array = array_size >= 0 && (kind == 'I' || kind == 'L' || kind == 'D');
    if (kind == 'b') {
        judge_write(*(const char*)value != 0 ? "true" : "false");
    } else if (kind == 'c' || kind == 'i' || kind == 'u' || kind == 'f') {
        write_number(kind, value, size);
    } else if (kind != '?' && *(const char* const*)value == NULL) {
        judge_write("null");
    } else if (kind == 's') {
        JUDGE_KEEP(*(const char* const*)value);
        judge_write_text(*(const char* const*)value, -1);
    } else if (is_array) {
        write_array(kind, *(const char* const*)value, array_size);
    } else {
        judge_write(kind == '?' ? "{\"opaque\":\"struct\"}" : "{\"opaque\":\"pointer\"}");
    }
}

void judge_left_out(const char* cause) {
    if (records == NULL) judge_start();
    judge_open_record("{\"left_out\":");
    judge_write_text(cause, -1);
    judge_close_record("}");
    judge_finish();
}
