/* What Visual C++ has beyond the standard, for a source that does not compile without it. A name with no
   underscore, such as itoa, is mapped here by a flag only if the source lacks it: many define their own.
   It includes little, so that it takes few names, and it compiles as C89 and as C++98. */
#ifndef JUDGE_VISUAL_C_H
#define JUDGE_VISUAL_C_H
#pragma GCC system_header

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#define JUDGE_INLINE static __inline__ __attribute__((unused))
#define JUDGE_ALWAYS_INLINE JUDGE_INLINE __attribute__((always_inline))

typedef int errno_t;
typedef size_t rsize_t;
#define __int64 long long
#define __int32 int
#define _TRUNCATE ((size_t)-1)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define printf_s printf
#define fprintf_s fprintf
#define _strdup __builtin_strdup
#define _stricmp __builtin_strcasecmp
#define _strcmpi __builtin_strcasecmp
#define _strnicmp __builtin_strncasecmp
#ifndef __cplusplus
#define _max(a, b) ((a) > (b) ? (a) : (b))
#define _min(a, b) ((a) < (b) ? (a) : (b))
#endif

/* Visual C++ also ends the program. */
JUDGE_INLINE void judge_require_room(const char* function, int has_room) {
    if (has_room) return;
    fprintf(stderr, "Error: %s: the buffer is too small\n", function);
    __builtin_abort();
}

/* Reading */

enum { judge_most_targets = 32 };

/* Where the conversion that starts after a % ends. */
JUDGE_INLINE const char* judge_conversion_end(const char* format) {
    format += __builtin_strspn(format, "*0123456789hlLjztI");
    if (*format != '[') return format;
    format += format[1] == '^' ? 2 : 1;
    if (*format == ']') ++format;
    return format + __builtin_strcspn(format, "]");
}

JUDGE_INLINE int judge_count_targets(const char* format) {
    int count = 0;
    while ((format = __builtin_strchr(format, '%')) != NULL) {
        const char* end = judge_conversion_end(format + 1);
        count += *end != '%' && format[1] != '*';
        format = end + (*end != '\0');
    }
    return count;
}

/* Turns each size that follows a %s or %[ into a width, and drops the one after a %c. A call that has no
   sizes at all, which often works by luck, is read as scanf would. */
JUDGE_INLINE int judge_scan(FILE* stream, const char* text, const char* format, int given, ...) {
    void* t[judge_most_targets] = {0};
    char* const plain = (char*)__builtin_alloca(__builtin_strlen(format) * 8 + 1);
    char* out = plain;
    const int wanted = judge_count_targets(format);
    int sizes = given - wanted;
    int count = 0;
    va_list arguments;
    judge_require_room("scanf_s", wanted <= judge_most_targets);
    va_start(arguments, given);
    while (*format != '\0') {
        const char* end;
        unsigned width = 0;
        if ((*out++ = *format++) != '%') continue;
        end = judge_conversion_end(format);
        if (*end != '%' && *format != '*') {
            for (; *format >= '0' && *format <= '9'; ++format) width = width * 10 + (unsigned)(*format - '0');
            t[count++] = va_arg(arguments, void*);
            if ((*end == 's' || *end == ']' || *end == 'c') && sizes-- > 0) {
                const unsigned size = va_arg(arguments, unsigned);
                if (*end != 'c' && size > 1 && size < 1U << 31 && (width == 0 || width >= size))
                    width = size - 1;
            }
            if (width > 0) out += sprintf(out, "%u", width);
            if (__builtin_strncmp(format, "I64", 3) == 0) {
                out += sprintf(out, "ll");
                format += 3;
            }
        }
        while (format <= end && *format != '\0') *out++ = *format++;
    }
    va_end(arguments);
    *out = '\0';
#define JUDGE_EIGHT(i) \
    t[(i)], t[(i) + 1], t[(i) + 2], t[(i) + 3], t[(i) + 4], t[(i) + 5], t[(i) + 6], t[(i) + 7]
#define JUDGE_TARGETS JUDGE_EIGHT(0), JUDGE_EIGHT(8), JUDGE_EIGHT(16), JUDGE_EIGHT(24)
    return stream != NULL ? fscanf(stream, plain, JUDGE_TARGETS) : sscanf(text, plain, JUDGE_TARGETS);
}

JUDGE_ALWAYS_INLINE int scanf_s(const char* format, ...) {
    return judge_scan(stdin, NULL, format, __builtin_va_arg_pack_len(), __builtin_va_arg_pack());
}
JUDGE_ALWAYS_INLINE int fscanf_s(FILE* stream, const char* format, ...) {
    return judge_scan(stream, NULL, format, __builtin_va_arg_pack_len(), __builtin_va_arg_pack());
}
JUDGE_ALWAYS_INLINE int sscanf_s(const char* text, const char* format, ...) {
    return judge_scan(NULL, text, format, __builtin_va_arg_pack_len(), __builtin_va_arg_pack());
}

JUDGE_INLINE char* gets_s(char* line, size_t size) {
    size_t length = 0;
    int next = getchar();
    if (next == EOF) return NULL;
    for (; next != EOF && next != '\n'; next = getchar()) {
        judge_require_room("gets_s", length + 1 < size);
        line[length++] = (char)next;
    }
    line[length] = '\0';
    return line;
}
JUDGE_INLINE char* _gets(char* line) { return gets_s(line, (size_t)-1); }
JUDGE_INLINE int _getch(void) { return getchar(); }
JUDGE_INLINE int _getche(void) { return getchar(); }
JUDGE_INLINE int _kbhit(void) { return 1; }

/* Files */

JUDGE_INLINE errno_t fopen_s(FILE** file, const char* name, const char* mode) {
    return (*file = fopen(name, mode)) != NULL ? 0 : errno;
}
JUDGE_INLINE errno_t freopen_s(FILE** file, const char* name, const char* mode, FILE* stream) {
    return (*file = freopen(name, mode, stream)) != NULL ? 0 : errno;
}
JUDGE_INLINE size_t fread_s(void* to, size_t room, size_t size, size_t count, FILE* stream) {
    judge_require_room("fread_s", size * count <= room);
    return fread(to, size, count, stream);
}

/* Text */

JUDGE_INLINE errno_t strncpy_s(char* to, size_t size, const char* from, size_t most) {
    size_t length = 0;
    while (length < most && from[length] != '\0') ++length;
    if (most == _TRUNCATE && length >= size) length = size - 1;
    judge_require_room("strcpy_s", length < size);
    __builtin_memmove(to, from, length);
    to[length] = '\0';
    return 0;
}
JUDGE_INLINE errno_t strncat_s(char* to, size_t size, const char* from, size_t most) {
    const size_t length = __builtin_strlen(to);
    judge_require_room("strcat_s", length < size);
    return strncpy_s(to + length, size - length, from, most);
}

/* The judge looks for these words, to see whether the text would fit in CP949. */
static __attribute__((unused, noinline, warning("the text is too long for its array"))) void judge_overflow(
    void) {
    __asm__("");
}
JUDGE_ALWAYS_INLINE errno_t strcpy_s(char* to, size_t size, const char* from) {
    if (__builtin_constant_p(__builtin_strlen(from) >= size) && __builtin_strlen(from) >= size)
        judge_overflow();
    return strncpy_s(to, size, from, _TRUNCATE - 1);
}
JUDGE_INLINE errno_t strcat_s(char* to, size_t size, const char* from) {
    return strncat_s(to, size, from, _TRUNCATE - 1);
}
JUDGE_INLINE size_t strnlen_s(const char* text, size_t most) {
    size_t length = 0;
    while (text != NULL && length < most && text[length] != '\0') ++length;
    return length;
}
JUDGE_INLINE char* strtok_s(char* text, const char* separators, char** rest) {
    if (text == NULL) text = *rest;
    text += __builtin_strspn(text, separators);
    *rest = text + __builtin_strcspn(text, separators);
    if (*text == '\0') return NULL;
    if (**rest != '\0') *(*rest)++ = '\0';
    return text;
}
JUDGE_INLINE errno_t memmove_s(void* to, size_t size, const void* from, size_t count) {
    judge_require_room("memcpy_s", count <= size);
    __builtin_memmove(to, from, count);
    return 0;
}
#define memcpy_s memmove_s

JUDGE_INLINE int vsprintf_s(char* to, size_t size, const char* format, va_list arguments) {
    const int length = __builtin_vsnprintf(to, size, format, arguments);
    judge_require_room("sprintf_s", (size_t)length < size);
    return length;
}
JUDGE_INLINE __attribute__((format(printf, 3, 4))) int sprintf_s(char* to, size_t size, const char* format,
                                                                 ...) {
    va_list arguments;
    int length;
    va_start(arguments, format);
    length = vsprintf_s(to, size, format, arguments);
    va_end(arguments);
    return length;
}

JUDGE_INLINE char* _strrev(char* text) {
    char* low = text;
    char* high = text + __builtin_strlen(text);
    while (high - low > 1) {
        const char kept = *low;
        *low++ = *--high;
        *high = kept;
    }
    return text;
}
JUDGE_INLINE char* judge_change_case(char* text, char from, char to) {
    char* at;
    for (at = text; *at != '\0'; ++at) {
        if (*at >= from && *at < from + 26) *at = (char)(*at - from + to);
    }
    return text;
}
JUDGE_INLINE char* _strupr(char* text) { return judge_change_case(text, 'a', 'A'); }
JUDGE_INLINE char* _strlwr(char* text) { return judge_change_case(text, 'A', 'a'); }
JUDGE_INLINE errno_t _strupr_s(char* text, size_t size) { return size == 0 || _strupr(text) == NULL; }
JUDGE_INLINE errno_t _strlwr_s(char* text, size_t size) { return size == 0 || _strlwr(text) == NULL; }

JUDGE_INLINE errno_t _itoa_s(int value, char* to, size_t size, int base) {
    char digits[34] = {0};
    char* end = digits;
    const int is_negative = value < 0 && base == 10;
    unsigned rest = is_negative ? 0U - (unsigned)value : (unsigned)value;
    if (base < 2 || base > 36) return EINVAL;
    do {
        *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
    } while ((rest /= (unsigned)base) > 0);
    if (is_negative) *end = '-';
    return strncpy_s(to, size, _strrev(digits), sizeof digits);
}
JUDGE_INLINE char* _itoa(int value, char* to, int base) {
    _itoa_s(value, to, 34, base);
    return to;
}

#ifdef __cplusplus
/* In C++ the size of an array may be left out. */
template <size_t size>
char* gets_s(char (&line)[size]) {
    return gets_s(line, size);
}
template <size_t size>
JUDGE_ALWAYS_INLINE errno_t strcpy_s(char (&to)[size], const char* from) {
    return strcpy_s(to, size, from);
}
template <size_t size>
errno_t strcat_s(char (&to)[size], const char* from) {
    return strcat_s(to, size, from);
}
template <size_t size>
errno_t strncpy_s(char (&to)[size], const char* from, size_t most) {
    return strncpy_s(to, size, from, most);
}
template <size_t size>
errno_t strncat_s(char (&to)[size], const char* from, size_t most) {
    return strncat_s(to, size, from, most);
}
template <size_t size>
JUDGE_ALWAYS_INLINE int sprintf_s(char (&to)[size], const char* format, ...) {
    return sprintf_s(&to[0], size, format, __builtin_va_arg_pack());
}
template <size_t size>
errno_t _strupr_s(char (&text)[size]) {
    return _strupr_s(text, size);
}
template <size_t size>
errno_t _strlwr_s(char (&text)[size]) {
    return _strlwr_s(text, size);
}
template <size_t size>
errno_t _itoa_s(int value, char (&to)[size], int base) {
    return _itoa_s(value, to, size, base);
}
#endif

#endif
